"""Edits of columns, colours and cards in a game that has a design's settings."""

import tomllib

import pytest
from conftest import printed, problems
from measure import BLUE, RED, color_at, near, saved, side
from open_game import EditDriver
from PIL import Image

GAME = """places = { name = "name", tag = ["Faction", "name"], color = "Faction" }
defaults.hue = "grey"
defaults_by.Faction.Fire.hue = "ember"
art = { imp = "red.png", stock = "blue.png" }
themes.default.colors.ember = "#ff0000"
[layouts.face]
ground = { type = "rect", box = "bleed", fill = "{hue}" }
title = { type = "text", text = "{name}", box = "safe" }
[layouts.face.picture]
type = "image"
src = "{id}-picture"
fallback = ["{name}", "stock"]
box = { size = "20mm" }
"""
MAIN = "main/cards"


@pytest.fixture
def do(make):
    files = {"red.png": RED, "blue.png": BLUE}
    files = {name: saved(Image.new("RGB", (300, 300), color)) for name, color in files.items()}
    return EditDriver(make(GAME, "name,Faction\nImp,Fire\n", files))


def settings(do):
    return tomllib.loads((do.folder / "game.toml").read_text("utf-8"))


def color(do, x=10, y=70):
    return color_at(side(do.folder, "--strict", "--bleed", "0"), x, y)


def test_a_renamed_column_keeps_its_places_and_its_colours(do):
    do("rename_column", table=MAIN, column="faction", heading="Clan")
    assert settings(do)["places"] == {"name": "name", "tag": ["Clan", "name"], "color": "Clan"}
    assert near(color(do), RED)


def test_a_renamed_colour_is_followed_into_the_defaults_of_a_kind(do):
    do("rename_color", name="ember", to="blaze")
    assert near(color(do), RED)


def test_the_column_that_colours_follow_can_be_removed(do):
    do("remove_column", table=MAIN, column="faction")
    assert problems(do.folder) == []


def test_a_renamed_card_keeps_the_picture_that_a_fallback_found_by_its_name(do):
    do("set_cell", table=MAIN, row=2, column="name", text="Sprite")
    assert printed(do.folder) == ["Sprite"]
    assert near(color(do, 32, 44), RED)
