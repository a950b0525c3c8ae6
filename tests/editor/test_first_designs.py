"""The starter and a new combination deck print what a newcomer expects of them."""

import io
from pathlib import Path

import pytest
from open_game import OpenGame, changed, studio_on
from PIL import Image, ImageChops

from cardgen.core.diagnostics import InputError

DISC = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle r="1"/></svg>'
RED_SUITS = """
themes = { default.colors.warm = "red", plain.colors.warm = "black" }
layouts.face.title = { type = "text", text = "{name}", box = "safe", color = "{color}" }
[[cards]]
each.suit = [{ suit = "Cups", color = "warm" }, { suit = "Coins", color = "warm" }]
each.rank = [1, 2]
[[cards]]
each = { suit = [{ suit = "Cups", color = "warm" }], rank = ["K"] }
"""


def fronts(game):
    cards = game.game["cards"]
    return {c["name"]: game("picture", card=c["key"], side="front", pixels="400") for c in cards}


def with_suits(size="standard"):
    game = OpenGame.copy_of("blank")
    lists = {"suit": ("Spark", "Leaf", "Thunderstorm"), "rank": ("0", "10", "Queen")}
    lists = [{"column": c, "items": [{c: text} for text in lists[c]]} for c in lists]
    game.edit("add_deck", name="Tides", size=size, lists=lists)
    return game


def test_a_cost_of_nought_is_printed_and_a_blank_one_is_not():
    game = OpenGame.copy_of("blank")

    def coin(cost):
        row = game("tables")[0]["rows"][0]
        game.edit("set_cell", table="main/cards", row=row["key"], column="cost", text=cost)
        picture = Image.open(io.BytesIO(fronts(game)["Lighthouse"])).convert("RGB")
        corner = picture.crop((210, 0, 286, 60))
        return any(color == (0xF0, 0xB8, 0x48) for _, color in corner.getcolors(10_000))

    assert coin("0") and not coin("")
    assert not game.problems()


def test_a_suit_is_recoloured_through_any_of_its_cards():
    game = with_suits()
    before, card = fronts(game), game.card("leaf-10")
    assert card["colorOwners"] == {"color": "Leaf"}
    for value in ("#005500", "#007700"):
        game.edit("set_card_color", card=card["key"], column="color", value=value)
    assert changed(before, fronts(game)) == ["Leaf 0", "Leaf 10", "Leaf Queen"]
    assert game.card("leaf-0")["colors"] == {"color": "#007700"}
    with pytest.raises(InputError) as refusal:
        game.edit("set_card_picture", {"a.svg": DISC}, card=card["key"], column="picture")
    assert refusal.value.message.code == "edit-card-shares-row"


def test_one_of_two_suits_with_a_theme_colour_is_recoloured_alone(write):
    game = OpenGame(write(RED_SUITS))
    before = fronts(game)
    for value in ("#005500", "#007700"):
        game.edit("set_card_color", card=game.card("cups-1")["key"], column="color", value=value)
    assert changed(before, fronts(game)) == ["Cups 1", "Cups 2", "Cups K"]
    colors = [color["name"] for color in game.game["colors"]]
    assert [name for name in colors if "cups" in name] == ["cups-color"]
    cards = game("game", theme="plain")["game"]["cards"]
    assert {card["colors"]["color"] for card in cards} == {"#000000"}


@pytest.mark.parametrize("size", ["standard", "mini", "round", "hex:50mm", "round:25mm"])
def test_a_combination_has_no_faults(size):
    assert not with_suits(size).problems()


def test_suits_of_one_colour_differ_in_the_corner():
    game = with_suits()
    for id in ("thunderstorm-0", "leaf-0"):
        game.edit("set_card_color", card=game.card(id)["key"], column="color", value="#000000")
    pictures = fronts(game)
    one, other = (Image.open(io.BytesIO(pictures[n])) for n in ("Leaf 0", "Thunderstorm 0"))
    assert ImageChops.difference(one, other).convert("RGB").crop((0, 0, 55, 100)).getbbox()


def test_a_new_game_has_the_title_that_was_typed():
    editor, title = studio_on(None), "Moon & Tide?"
    query = {"start": "copy", "source": "blank", "title": title}
    keys = [editor.handle("create", query | {"id": id})["game"] for id in "ab"]
    assert keys == ["mine:Moon & Tide", "mine:Moon & Tide-2"]
    assert OpenGame(Path(keys[0].removeprefix("mine:"))).game["title"] == title
