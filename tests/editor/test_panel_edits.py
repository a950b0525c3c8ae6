"""What edits in the settings panel do to other themes, to the game's pictures and to the backs."""

import io

import numpy as np
import pytest
from open_game import OpenGame, at
from PIL import Image

CARDS = "Name,Type,Attack HP,Copies\nBolt,Spell,1,2\nImp,Creature,4,1\nNova,Spell,5,1\n"
STAR = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0H9V9H0Z"/></svg>'
GAME = """
art.star = { src = "art/star.svg", tint = true }
themes.default.colors = { edge = "navy" }
themes.saver = { grey_pictures = true, colors = { edge = "white" } }
layouts.face.edge = { type = "rect", box = "bleed", fill = "edge" }
layouts.back.edge = { type = "rect", box = "bleed", fill = "edge" }
"""
SPELL = {"column": "type", "value": "Spell"}
RED, GREEN, NAVY, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 128), (255, 255, 255)


@pytest.fixture
def studio(make):
    return OpenGame(make(GAME, CARDS, {"art/star.svg": STAR}))


def on(studio, element="", scope="layout", side="front"):
    return at(studio.card("bolt")["key"], element, scope, side)


def middle(studio, card="bolt", **view):
    image = Image.open(io.BytesIO(studio("picture", card=card, pixels="60", **view)))
    return tuple(np.asarray(image.convert("RGB"))[image.height // 2, image.width // 2].tolist())


def paint(studio, selection, color, key="fill"):
    return studio.edit("set_settings", at=selection, values={key: color})["message"]


@pytest.mark.parametrize("scope", [SPELL, "card", "layout"])
def test_a_picked_colour_leaves_the_ink_saver_white(studio, scope):
    assert "saver has its own" in paint(studio, on(studio, "/edge", scope), "#ff0000")
    assert (middle(studio), middle(studio, theme="saver")) == (RED, WHITE)
    colors = len(studio.game["colors"])
    paint(studio, on(studio, "/edge", scope), "#00ff00")
    assert (middle(studio), middle(studio, theme="saver")) == (GREEN, WHITE)
    assert middle(studio, "imp") == (GREEN if scope == "layout" else NAVY)
    assert middle(studio, side="back") == NAVY
    assert len(studio.game["colors"]) == colors
    assert not studio.problems()


def test_a_kind_does_not_repaint_the_colour_that_it_shares(studio):
    paint(studio, on(studio, "/edge"), "#ff0000")
    paint(studio, on(studio, "/edge", SPELL), "#00ff00")
    assert (middle(studio), middle(studio, "imp")) == (GREEN, RED)


def test_a_colour_picked_in_the_ink_saver_stays_there(studio):
    studio.view["theme"] = "saver"
    paint(studio, on(studio, "/edge", SPELL), "#ff0000")
    assert (middle(studio), middle(studio, theme="default")) == (RED, NAVY)


def test_a_colour_that_no_theme_had_turns_grey(make):
    studio = OpenGame(
        make(GAME.replace('fill = "edge"', 'fill = "gold"'), CARDS, {"art/star.svg": STAR})
    )
    for color, grey in (("#ff0000", 76), ("#00ff00", 150)):
        paint(studio, on(studio, "/edge"), color)
        assert middle(studio, theme="saver") == (grey,) * 3


@pytest.mark.parametrize("is_uploaded", [False, True])
def test_an_icon_is_added_by_its_name_and_takes_a_colour(studio, is_uploaded):
    files, source = ({"star.svg": STAR}, "") if is_uploaded else ({}, "star")
    added = studio.edit("add", files, at=on(studio), kind="image", source=source)["element"]
    assert studio("picture-choices")["pictures"] == ["star"]
    [picture] = studio("side", card="bolt")["elements"][-1]["pictures"]
    paint(studio, on(studio, added), "white", picture["colorSetting"])
    assert (middle(studio), middle(studio, theme="saver")) == (WHITE, (0, 0, 0))


def test_backs_that_begin_to_differ_are_told_of_once(studio):
    def notes(**values):
        result = studio.edit("add", at=on(studio, side="back"), kind="text", **values)
        return [each["text"] for each in result["diagnostics"]]

    assert notes() == []
    assert studio.game["decks"][0]["backDiffersBy"] == []
    [note] = notes(column="attack_hp")
    assert "differ by Attack HP, so they give the cards away" in note
    assert notes(column="name") == []
    assert studio.game["decks"][0]["backDiffersBy"] == ["attack_hp", "name"]


def test_a_back_with_a_colour_for_one_kind_gives_it_away(studio):
    paint(studio, on(studio, "/edge", SPELL, "back"), "red")
    assert studio.game["decks"][0]["backDiffersBy"] == ["type"]


@pytest.mark.parametrize("name", ["shelldry", "poker", "adventure", "blank"])
def test_bundled_backs_give_nothing_away(name):
    decks = OpenGame.copy_of(name).game["decks"]
    assert not any(deck["backDiffersBy"] for deck in decks)
