"""Each card keeps its own picture through a newer save, whether it is uploaded or saved over."""

from pathlib import Path

import pytest
from conftest import edit, run
from open_game import OpenGame, bring_back
from test_design_edits import png, workbook

from cardgen.editor.edits.decks.same_cards import same_rows
from cardgen.editor.edits.designs.refitting import _Merger
from cardgen.editor.loaded.picture_names import file_behind
from cardgen.editor.loaded.placed_decks import placed_decks

HEADINGS = ["No", "Card Name", "Cost", "Rules"]
ORC, ELF = ["Orc", "1", "It bites whoever is next."], ["Elf", "2", "It hides in the trees."]
IMP, ANT = ["Imp", "3", "It nags until you discard."], ["Ant", "3", "It digs."]


def numbered(*cards, headings=HEADINGS):
    return [headings, *([f"A-{at:02}", *card] for at, card in enumerate(cards, 1))]


def imported(rows, by_number=True):
    Path("p").mkdir()
    for name, color in {"orc": "red", "elf": "green", "imp": "blue"}.items():
        Path(f"p/{name}.png").write_bytes(png(color))
    Path("t.xlsx").write_bytes(workbook(Cards=rows))
    run("new", "game", "--table", "t.xlsx", "--images", "p", "--design", "prototype")
    if by_number and rows[0][0] == "No":  # As the pictures of a table with twins go.
        edit(Path("game/game.toml"), "{id}-", "{no}-")
        for number, name, *_ in rows[1:]:
            edit(Path("game/game.toml"), f"{name.lower()}-picture", f"{number.lower()}-picture")
    return OpenGame("game")


def pictures(game):
    game("game")
    view = game.loaded
    [deck] = placed_decks(view)
    names = map(deck.own_picture, deck.deck.cards)
    has = view.resources.pictures.has
    return [Path(file_behind(view.game, name)).stem if has(name) else "" for name in names]


def upload(game, rows):
    game.edit("replace_deck_table", {"v2.xlsx": workbook(Cards=rows)}, deck="main")


def save_over(game, **sheets):
    game("game")
    Path("game/cards.xlsx").write_bytes(workbook(**sheets))
    return game("game")


@pytest.mark.parametrize(
    ("new", "found"),
    [
        ([ANT, IMP, ["Ogre", *ORC[1:]]], {1: 2, 2: 0}),
        ([["Elf", "1", "Reworded."], ["Orc", "2", ELF[2]]], {0: 1, 1: 0}),
        ([ORC, ELF, ANT], {0: 0, 1: 1}),
        ([["Orc", "7", "A twin."], ["Orc", "5", ORC[2]]], {1: 0}),
    ],
)
def test_rows_are_known_by_their_names_or_else_by_most_of_their_words(new, found):
    old, new = ([dict(zip("ncr", row, strict=True)) for row in t] for t in ([ORC, ELF, IMP], new))
    assert same_rows(old, new, "n") == found


def test_cards_that_were_renumbered_with_the_studio_closed_keep_their_pictures():
    imported(numbered(ORC, ELF, IMP), by_number=False)
    Path("game/cards.xlsx").write_bytes(workbook(Cards=numbered(ANT, IMP, ORC)))
    assert pictures(OpenGame("game")) == ["", "imp", "orc"]


@pytest.mark.parametrize("by_number", [True, False])
def test_pictures_follow_renumbered_cards_and_wait_for_one_that_is_gone(by_number):
    game = imported(numbered(ORC, ELF, IMP), by_number)
    upload(game, numbered(ANT, ["Ogre", *ORC[1:]], ELF))
    assert pictures(game) == ["", "orc", "elf"]
    bring_back("game", "earlier save")
    assert pictures(game) == ["orc", "elf", "imp"]


def test_a_copied_number_gives_no_card_anothers_picture():
    rows = numbered(ORC, ELF, IMP)
    game = imported(rows)
    upload(game, [*rows, ["A-01", *ANT], ["", "Bee", "1", "It stings."]])
    assert pictures(game) == ["orc", "elf", "imp", "", ""]


def test_two_cards_of_one_name_keep_their_own_pictures():
    twin, headings = ["Orc", "4", "It sleeps all day long."], HEADINGS[1:]
    game = imported([headings, ORC, twin, ELF])
    game.edit("place_picture", {"lazy.png": png("pink")}, card=game.card("orc-2")["key"])
    upload(game, [headings, ELF, ["Orc", "9", twin[2]], ["Orc", "4", ORC[2]]])
    assert pictures(game) == ["elf", "lazy", "orc"]


def test_a_save_over_the_file_is_followed_even_if_the_game_then_cannot_be_read():
    game = imported(numbered(ORC, ELF, IMP))
    rows = numbered(ANT, IMP, ORC, headings=["No", "Hero", *HEADINGS[2:]])
    state = save_over(game, Heroes=rows)
    assert state["isSavedOver"] and "Update the design" in state["loadErrors"][0]["text"]
    game.edit("catch_up")
    assert pictures(game) == ["", "imp", "orc"] and game.card("ant")
    assert not game.problems() and not game("design")["isBehind"]
    save_over(game, Heroes=rows)
    assert not game("design")["isBehind"]
    save_over(game, Heroes=numbered(ORC, IMP, headings=rows[0]))
    assert game("design")["isBehind"]
    game.edit("catch_up")
    assert pictures(game) == ["orc", "imp"]


def test_a_new_way_to_write_a_blank_is_found_after_a_restart():
    game = imported(numbered(ORC, ELF, IMP))
    save_over(game, Cards=numbered(ORC, ELF, ["Imp", "", IMP[2]]))
    blank = game("picture", card="imp", pixels="90")
    save_over(game, Cards=numbered(ORC, ELF, ["Imp", "-", IMP[2]]))
    game = OpenGame("game")
    assert game("design")["isBehind"]
    game.edit("catch_up")
    assert game("picture", card="imp", pixels="90") == blank and not game("design")["isBehind"]


def test_a_deleted_layer_comes_back_only_to_print_another_column():
    base = {"cost": {"text": "{cost}", "unless": {"cost": ""}}}
    dashes = {"cost": {"text": "{cost}", "unless": {"cost": ["", "-"]}}}
    gold = {"cost": {"text": "{gold}"}}
    assert [_Merger().merge(base, {}, theirs) for theirs in (dashes, gold)] == [{}, gold]
