"""What the studio writes to a table reads back the same, and so does its CSV copy."""

import pytest
from conftest import TITLE, notes, printed, run
from measure import book_of, difference, render, side
from open_game import EditDriver, files_in
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from cardgen.core.diagnostics import InputError

LAYOUT = TITLE.replace("{name}", "{name}={text}")
TABLE = {"table": "main/cards"}


def copied(write, book, layout=LAYOUT):
    """Switch a game to a CSV copy. Return it, what it printed before, and the message."""
    game = write('cards = "cards.xlsx"' + layout)
    (game / "cards.csv").unlink()
    book.save(game / "cards.xlsx")
    before, editor = printed(game), EditDriver(game)
    editor("use_csv_copy", **TABLE)
    assert editor.settings()["cards"] == "cards.csv"
    return game, before, editor.message


def test_typed_pasted_and_heading_cells_are_no_formulas(make):
    editor = EditDriver(game := make(LAYOUT, "name,text\nAxe,Chop\n"))
    editor("set_cell", **TABLE, row=2, column="text", text="+1 Attack")
    editor("paste", **TABLE, rows=[], column="name", text="=1+1\t-2\n'=x\t'Tis")
    editor("add_column", **TABLE, heading="@home")
    editor("set_cell", **TABLE, row=2, column="@home", text="-2 gold")
    lines = ["name,text,'@home", "Axe,'+1 Attack,'-2 gold", "'=1+1,-2", "''=x,'Tis"]
    assert (game / "cards.csv").read_text("utf-8").splitlines() == lines
    assert printed(game) == ["Axe=+1 Attack", "=1+1=-2", "'=x='Tis"]


@pytest.mark.parametrize("label", ["Total", "Deck size", "Anzahl der Karten"])
def test_a_total_that_an_edit_outdates_is_still_no_card(make, label):
    editor = EditDriver(game := make(LAYOUT, f"name,count,text\nAxe,2,a\nBow,3,b\n{label},5,\n"))
    editor("set_cell", **TABLE, row=2, column="count", text="6")
    editor("paste", **TABLE, rows=[], column="name", text="Net\t2\te")
    editor("remove_row", **TABLE, row=3)
    assert printed(game) == ["Axe=a"] * 6 + ["Net=e"] * 2


def test_an_edit_keeps_a_guessed_encoding(make):
    table = "name;text\r\nЛучник;Нанесите два урона\r\nЗелье;Восстановите здоровье\r\n"
    editor = EditDriver(game := make(LAYOUT, table.encode("cp1251")))
    editor("set_cell", **TABLE, row=3, column="name", text="Ёж")
    assert (game / "cards.csv").read_bytes() == table.replace("Зелье", "Ёж").encode("cp1251")
    assert printed(game)[1] == "Ёж=Восстановите здоровье" and "encoding" not in editor.settings()


def test_an_edit_that_would_tip_the_guess_names_the_encoding(make):
    editor = EditDriver(game := make(cards="name\nВозьмите две карты\n".encode("cp1251")))
    editor("set_cell", **TABLE, row=2, column="name", text="Cafй au lait")
    assert editor.settings()["encoding"] == "cp1251" and printed(game) == ["Cafй au lait"]


def test_a_japanese_table_with_one_of_two_codes_for_a_letter_can_be_edited(make):
    table = "name,text\nA,相手にダメージを与える".encode("cp932") + b"\xfb\xfc\nB,b\n"
    editor = EditDriver(game := make(cards=table))
    editor("set_cell", **TABLE, row=3, column="text", text="引く")
    assert (game / "cards.csv").read_bytes().decode("cp932").endswith("与える髙\nB,引く\n")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("deck.json", '[{"name": "Axe", "count": 2}, {"name": "+1 Bow"}]'),
        ("deck.txt", "# Mine\n2x Axe\n1x +1 Bow\n"),
    ],
)
def test_a_list_is_never_rewritten_but_can_be_copied(write, name, text):
    editor = EditDriver(game := write(f'cards = "{name}"' + TITLE, {name: text}))
    before = files_in(game)
    for edit, values in (
        ("set_card_cell", {"card": "axe", "column": "name", "text": "Saw"}),
        ("add_column", {**TABLE, "heading": "cost"}),
        ("remove_row", {**TABLE, "row": 2}),
        ("copy_row", {**TABLE, "row": 2}),
        ("paste", {**TABLE, "rows": [], "column": "name", "text": "Saw"}),
    ):
        with pytest.raises(InputError, match=r"never rewrites a JSON file or a decklist.*CSV copy"):
            editor(edit, **values)
    assert files_in(game) == before
    editor("use_csv_copy", **TABLE)
    editor("set_card_cell", card="axe", column="name", text="Saw")
    assert printed(game) == ["Saw", "Saw", "+1 Bow"] and (game / name).read_text() == text
    assert "'+1 Bow" in (game / "deck.csv").read_text("utf-8")


def test_a_copy_keeps_the_cards_own_notes_and_not_a_side_tables(write):
    rows = [
        ["name", "text", "notes", None, "kind", "notes"],
        ["Axe", "-1 life", "sharp", None, "Arms", "too many"],
        ["Bow", "Aim", "long"],
    ]
    game, before, _ = copied(write, book_of(Cards=rows))
    assert printed(game) == before == ["Axe=-1 life", "Bow=Aim"]
    (game / "game.toml").write_text(
        'format = 1\ncards = "cards.csv"' + TITLE.replace("{name}", "{notes}")
    )
    assert printed(game) == ["sharp", "long"]


def test_a_copy_fills_merged_cells_and_leaves_out_what_is_no_card(write):
    rows = [
        ["name", "text", "count"],
        ["Arms"],
        ["Axe", "Hit", 2],
        ["Bow", None, 1],
        ["Deck", None, 3],
    ]
    book = book_of(Cards=rows)
    book.active.merge_cells("A2:C2")
    book.active.merge_cells("B3:B4")
    game, before, _ = copied(write, book)
    assert printed(game) == before == ["Axe=Hit", "Axe=Hit", "Bow=Hit"] and not notes(game)


def formatted_book():
    struck, raised = InlineFont(strike=True), InlineFont(vertAlign="superscript", b=True)
    text = CellRichText("Pay ", TextBlock(struck, "2"), "3 or 10", TextBlock(raised, "2"))
    return book_of(Cards=[["name", "text"], ["Axe", text]])


def test_a_copy_keeps_formatted_words_where_there_is_markup(write):
    game, _, message = copied(write, formatted_book(), LAYOUT + "markup = true")
    after = render(side(game))
    (game / "game.toml").write_text(f'format = 1\ncards = "cards.xlsx"{LAYOUT}markup = true')
    assert difference(after, render(side(game, "--replace"))) == 0 and "But" not in message


def test_a_copy_says_what_it_cannot_keep(write):
    game, _, message = copied(write, formatted_book())
    assert 'formatting in "text"' in message and printed(game) == ["Axe=Pay 3 or 10²"]


def test_a_copy_keeps_the_form_of_a_number_that_the_game_reads(write):
    book = book_of(Cards=[["name", "share", "size"], ["Axe", 0.25, 12.4]])
    book.active["B2"].number_format, book.active["C2"].number_format = "0%", "0"
    layout = (
        TITLE.replace("{name}", "{name} {size}") + 'when = { share = "25%" }\nsize = "{size}pt"'
    )
    game, before, message = copied(write, book, layout)
    assert printed(game) == before == ["Axe 12"] and 'shown numbers in "size"' in message


def test_a_copy_has_a_name_that_windows_takes(write):
    editor = EditDriver(game := write('cards = "aux.txt"' + TITLE, {"aux.txt": "2 Axe"}))
    editor("use_csv_copy", **TABLE)
    assert (game / "aux_.csv").exists() and run("check", game)
