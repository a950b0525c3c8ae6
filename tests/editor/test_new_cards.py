"""A card that has only a name prints, and is told what it still lacks."""

import pytest
from conftest import TITLE, printed, problems
from measure import saved
from open_game import OpenGame
from PIL import Image


def with_new_card(name, table, **view):
    game = OpenGame.copy_of(name, **view)
    with (game.folder / table).open("a", encoding="utf-8") as file:
        file.write("Aluminium\n")
    return game


@pytest.mark.slow
@pytest.mark.parametrize("theme", ["default", "light", "ink-saver"])
def test_a_metal_needs_only_a_name(theme):
    game = with_new_card("shelldry", "cards.csv", theme=theme)
    assert game.problems(size="standard") == game.problems(size="round") == []
    card = game.card("aluminium")
    assert card["colors"] == {"hue": "#000000" if theme == "ink-saver" else "#38616f"}
    assert card["lacks"] == {"pictures": ["symbol", "scene"], "cells": []}
    assert game.game["diagnostics"] == []
    assert "lacks" not in game.card("iron")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "table"),
    [("blank", "cards.csv"), ("adventure", "items.csv"), ("adventure", "places.csv")],
)
def test_so_does_a_card_of_a_game_with_no_suits(name, table):
    game = with_new_card(name, table)
    assert game.problems() == []
    assert game.card("aluminium")["lacks"]


@pytest.mark.parametrize(
    ("name", "lacks"), [("duel", {"pictures": [], "cells": ["suit"]}), ("poker", None)]
)
def test_a_playing_card_has_a_colour_and_is_asked_for_its_suit_unless_a_joker(name, lacks):
    game = with_new_card(name, "cards.csv")
    assert game.card("aluminium")["colors"] == {"color": "#1b1d24"}
    assert game.card("aluminium").get("lacks") == lacks


def test_defaults_fill_only_blank_cells(make):
    toml = 'defaults = { Note = "none", cost = 0 }' + TITLE.replace("{name}", "{note} {cost}")
    assert printed(make(toml, "name,note,cost\nA,own,\nB,,2\n")) == ["own 0", "none 2"]


@pytest.mark.parametrize(("column", "value"), [("count", "2"), ("Qty", "2"), ("back", '"face"')])
def test_a_default_that_cannot_apply_is_reported(make, column, value):
    [warning] = problems(make(f"defaults = {{ {column} = {value} }}" + TITLE, "name\nA\n"))
    assert (warning["code"], warning["key"]) == ("default-for-reserved-column", "defaults")
    assert f'"{column.lower()}"' in warning["cause"]


@pytest.mark.slow
def test_a_picture_placed_on_the_card_is_no_longer_missed():
    game = with_new_card("shelldry", "cards.csv")
    key, photo = game.card("aluminium")["key"], saved(Image.new("RGB", (900, 900), "red"))
    game.edit("place_picture", {"photo.png": photo}, card=key)
    assert game.card("aluminium")["lacks"]["pictures"] == ["symbol"]
    game.edit("set_card_picture", {"sign.png": photo}, card=key, column="symbol")
    assert "lacks" not in game.card("aluminium")
