"""Decks are added, changed, renamed, copied and deleted, and no other card changes with them."""

import io
from pathlib import Path

import pypdfium2
import pytest
from conftest import TITLE, run
from measure import book_of
from open_game import OpenGame, at, bring_back, files_in
from PIL import Image

from cardgen.core.diagnostics import InputError

ID_FACE = """
[layouts.face]
name = { type = "text", text = "{name}", box = "safe" }
part = { type = "group", use = "part" }
[layouts.part]
mark = { type = "text", text = "{id}", box = "safe", valign = "bottom" }
[layouts.own]
extends = "face"
name = { color = "red" }
[themes.plain]
hide = ["part.mark"]
"""
TWO_DECKS = """cards = [{ name = "Ace", value = 1, count = 3 }]
sizes = ["mini"] # small
drawn_for = ["standard"]
decks.more = { cards = [{ name = "Ace", value = 2 }] }
"""


def pictures(game, deck=None):
    cards = (card for card in game.game["cards"] if deck in (None, card["deck"]))
    sides = [(card["key"], side) for card in cards for side in ("front", "back")]
    return [game("picture", card=key, side=side, pixels="120") for key, side in sides]


def names(game, deck):
    return [card["name"] for card in game.game["cards"] if card["deck"] == deck]


def values(column, *texts):
    return {"column": column, "items": [{column: text} for text in texts]}


def refusal(game, edit, /, **arguments):
    before = files_in(game.folder)
    with pytest.raises(InputError) as refused:
        game.edit(edit, **arguments)
    assert files_in(game.folder) == before
    return refused.value.message.code


def workbook(**sheets):
    book_of(**sheets).save(data := io.BytesIO())
    return data.getvalue()


def pdf_text(game, **query):
    with pypdfium2.PdfDocument(game("download", paper="a4", duplex="none", **query).data) as pdf:
        return " ".join(page.get_textpage().get_text_range() for page in pdf)


def test_new_decks_of_any_shape_have_no_fault_and_leave_the_first_alone():
    game = OpenGame.copy_of("blank")
    before = pictures(game)
    sizes = "standard mini-landscape round hex:40mm hex:50mm-pointy round:12mm 20x20mm hex:20mm"
    for number, size in enumerate([*sizes.split(), "250x180mm", "round:190mm", "hex:170mm"]):
        game.edit("add_deck", name=f"Deck {{{number}}}", size=size)
    for number, size in enumerate(["standard", "round:20mm", "hex:45mm", "tarot-landscape"]):
        lists = [values("suit", "Yellow", "Cups"), values("number", "10")]
        game.edit("add_deck", name=f"Suits {number}", size=size, lists=lists)
    for deck in ("main", "deck-2", "deck-4", "deck-8"):
        game.edit("add_reference_card", deck=deck, name="Your turn", text="**Draw**, then play.")
    assert not game.problems()
    assert pictures(game, "main")[: len(before)] == before
    assert refusal(game, "add_deck", name="deck 1!", size="mini") == "edit-deck-name-taken"
    assert refusal(game, "add_deck", name="Tiny", size="round:2mm") == "size-out-of-range"


def test_a_new_decks_card_takes_a_picture_and_a_pointed_tile_has_a_pointed_panel(make):
    game = OpenGame(make())
    game.edit("add_deck", name="Tiles", size="hex:50mm-pointy")
    card = game.card("first")["key"]
    Image.new("RGB", (900, 900), "lime").save(lime := io.BytesIO(), "PNG")
    game.edit("place_picture", {"lime.png": lime.getvalue()}, card=card)
    front = Image.open(io.BytesIO(game("picture", card=card, pixels="200"))).convert("RGB")
    assert front.getpixel((front.width // 2, 100)) == (0, 255, 0) and not game.problems()
    assert front.getpixel((front.width // 2, 176)) != front.getpixel((0, 0))


def test_a_new_deck_never_shares_a_table_with_a_renamed_one(make):
    game = OpenGame(make())
    game.edit("add_deck", name="Coins", size="round:20mm")
    game.edit("rename_deck", deck="coins", name="Gold")
    game.edit("add_deck", name="Coins", size="round:20mm")
    assert len({deck["file"] for deck in game("decks")}) == 3


def test_a_copy_prints_alike_and_shares_nothing(make):
    game = OpenGame(make(ID_FACE, "name,layout\nIron,\n-Tin,own\nIron,\n"))
    game.edit("copy_deck", deck="main", name="Twin")
    assert pictures(game, "twin") == (before := pictures(game, "main"))
    plain = OpenGame(game.folder, theme="plain")
    assert pictures(plain, "twin") == pictures(plain, "main") != before
    mark = at(game.game["cards"][-1]["key"], "/part/mark")
    game.edit("set_settings", at=mark, values={"size": "20pt"})
    assert pictures(game, "main") == before
    assert all(a != b for a, b in zip(pictures(game, "twin")[::2], before[::2], strict=True))
    game.edit("copy_deck", deck="main", name="Like it", every_card=False)
    assert names(game, "like-it") == ["Iron"] and not game.problems()


def test_a_rename_is_followed_everywhere_and_changes_no_card(write):
    folder = write(
        TWO_DECKS
        + 'ranking = { deck = "Main", cards = 1, hands = [{ name = "Any" }] }\n'
        + ID_FACE
        + '[layouts.back]\nall = { type = "text", text = "{value}", box = "safe", '
        + 'repeat = { over = "main" } }\n'
    )
    rules = "# Rules\n\n::: if cards deck={0}\n{{{{total deck={1}}}}} cards, deck=main\n:::\n"
    Path(folder, "rules.md").write_text(rules.format("main", '"Main"'))
    game = OpenGame(folder)
    game.write("printed")
    before = pictures(game)
    for old, name, new in (("main", "Big Ones", "big-ones"), ("big-ones", "Heroes", "heroes")):
        game.edit("rename_deck", deck=old, name=name)
        assert [deck["title"] for deck in game.game["decks"]] == [name, "More"]
        assert Path(folder, "rules.md").read_text() == rules.format(new, new)
        assert pictures(game) == before and not game.problems()
        assert not game("pages", kind="changed", paper="a4")["pages"]
    assert "# small" in Path(folder, "game.toml").read_text()
    assert refusal(game, "rename_deck", deck="heroes", name="Hands") == "edit-deck-name-reserved"
    assert refusal(game, "delete_deck", deck="heroes") == "edit-deck-is-dealt"


@pytest.mark.parametrize("deck", ["main", "more"])
def test_a_deleted_deck_comes_back_from_the_bin(write, deck):
    game = OpenGame(write(TWO_DECKS + ID_FACE))
    before = pictures(game)
    game.edit("delete_deck", deck=deck)
    (other,) = game.game["decks"]
    assert refusal(game, "delete_deck", deck=other["name"]) == "edit-deck-last"
    bring_back(game.folder, deck.title())
    assert pictures(game) == before


def test_a_deleted_deck_leads_to_the_lines_that_name_it_or_its_cards():
    game = OpenGame.copy_of("adventure")
    english, german = game.edit("delete_deck", deck="places")["diagnostics"]
    assert "places" not in [deck["name"] for deck in game.game["decks"]]
    for notice, language in ((english, "original"), (german, "de")):
        texts = [
            (game.folder / file).read_text("utf-8").split("\n")[line - 1]
            for file, line in notice["lines"]
        ]
        assert len(texts) == 2 and "deck=places" in texts[0] and "wispwater" in texts[1]
        assert notice["target"]["language"] == language
    bring_back(game.folder, "Places")
    assert not OpenGame(game.folder).problems()


def test_changing_the_first_deck_leaves_those_that_inherit_from_it(write):
    game = OpenGame(write(TWO_DECKS + ID_FACE))
    first, second = pictures(game, "main"), pictures(game, "more")
    game.edit("set_deck_sizes", deck="main", sizes=["hex:60mm-pointy", "tarot"])
    game.edit("set_deck_scaling", deck="main", sizes=[])
    for key, value in {"layout": "own", "back": "", "safe_margin": "9mm", "paper": "a3"}.items():
        game.edit("set_deck_setting", deck="main", key=key, value=value)
    assert pictures(game, "main") != first and pictures(game, "more") == second
    assert [deck["paper"] for deck in game("decks")] == ["a3", ""]
    wide = {"deck": "more", "key": "safe_margin", "value": "30mm"}
    assert refusal(game, "set_deck_setting", **wide) == "edit-safe-margin-unusable"


def test_a_combination_is_changed_and_split(make):
    game = OpenGame(make())
    lists = [values("suit", "Cups", "Swords"), values("rank", "1", "2", "3")]
    game.edit("add_deck", name="Suits", size="mini", lists=lists)
    (saved,) = game("decks")[1]["combinations"]
    place, (suits, _) = {"table": "suits/cards", "row": saved["row"]}, saved["lists"]
    assert refusal(game, "set_combination", **place, lists=[suits]) == "edit-list-needed"
    game.edit("set_combination", **place, lists=[suits, values("rank", "1", "King")])
    assert names(game, "suits") == ["Cups 1", "Cups King", "Swords 1", "Swords King"]
    before, place["row"] = pictures(game), game("decks")[1]["combinations"][0]["row"]
    game.edit("split_combination", **place)
    assert pictures(game) == before and len(game("tables")[1]["rows"]) == 4


def test_a_table_is_replaced_and_its_sheet_outlasts_a_rename(make):
    game = OpenGame(make())
    game.edit("add_deck", name="Foes", size="standard")
    book = workbook(
        Friends=[["Title", "text"], ["Ann", "a"]], Foes=[["Title", "text"], ["Orc", "b"]]
    )
    assert "picture" in game.edit("replace_deck_table", {"My.xlsx": book}, deck="foes")["message"]
    assert names(game, "foes") == ["Ann"] and not game.problems()
    game.edit("set_deck_setting", deck="foes", key="sheet", value="")
    game.edit("rename_deck", deck="foes", name="Friends")
    assert names(game, "friends") == ["Orc"]
    game.edit("rename_deck", deck="friends", name="Beasts")
    bring_back(game.folder, "earlier cards")
    assert names(game, "beasts") == ["First", "Second", "Third"]


def test_picked_cards_and_decks_are_printed_alone(write):
    coins = 'decks.coins = { cards = [{ name = "Oz" }], sizes = ["round:30mm"], paper = "a5" }\n'
    game = OpenGame(write('cards = [{ name = "Axe" }, { name = "Key" }]\n' + coins + TITLE))
    text = pdf_text(game, cards="key:3")
    assert text.count("Key") == 3 and "Axe" not in text
    pages = game("pages", decks="coins", paper="a4", duplex="long")["pages"]
    assert {page["file"] for page in pages} == {"cards-coins-round-30mm-a5.pdf"}


def test_deleting_a_printer_can_be_undone(make):
    game = OpenGame(make())
    for name in ("home", "work"):
        run("calibrate", "--printer", name, "--readings", "55,50,55,50")
    saved = game("game")["printers"]
    assert list(game.write("delete-printer", name="home")["state"]["printers"]) == ["work"]
    assert game.write("undo")["state"]["printers"] == saved
