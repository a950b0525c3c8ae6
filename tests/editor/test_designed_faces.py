"""The box's faces and the rules' parts are edited as cards are, and the downloads show it."""

import io
import json

import numpy as np
import pypdfium2
import pytest
from conftest import TITLE
from measure import saved
from open_game import OpenGame, at, bring_back, files_in
from PIL import Image

from cardgen.core.diagnostics import InputError
from cardgen.editor.loaded.faces import BOX_FACES, FACES

PER_MM, GREEN = 2, (0, 255, 0)
BLACK_BORDER = """
[layouts.back]
edge = { type = "rect", box = "bleed", fill = "black" }
middle = { type = "rect", box = { inset = "3mm" }, fill = "crimson" }
"""


def key(face):
    return json.dumps([face, ""])


def on(face, element=""):
    return at(key(face), element, "card")


def shown(studio, face):
    png = studio("picture", card=key(face), pixels="300")
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), int)


def downloaded(studio, face):
    """Return the text and the pixels of the first page of the PDF that has a face."""
    kind = "export:box" if face in BOX_FACES else "rules:pdf"
    with pypdfium2.PdfDocument(studio("download", kind=kind).data) as pdf:
        image = pdf[0].render(PER_MM * 25.4 / 72).to_pil().convert("RGB")
        return pdf[0].get_textpage().get_text_range(), np.asarray(image, int)


def green_area(pixels):
    return (np.abs(pixels - GREEN).max(axis=2) < 60).sum() / PER_MM**2


def share_changed(before, after):
    return (np.abs(before - after).max(axis=2) > 100).mean()


@pytest.mark.parametrize("face", FACES)
def test_a_first_layout_looks_as_the_automatic_face_did(face):
    studio = OpenGame.copy_of("blank")
    studio.edit("set_title", key="subtitle", text="A game of lights")
    before = shown(studio, face)
    assert studio("face", card=key(face))["layout"] == ""
    for _ in range(2):  # As a double click would.
        studio.edit("design_face", face=face)
    assert len(studio.game["layouts"]) == 3
    assert studio("side", card=key(face))["elements"]
    assert share_changed(before, shown(studio, face)) < 0.02
    assert not studio.problems()
    studio.edit("add", at=on(face), kind="text")
    assert not studio.loaded.card(key(face)).placed.has_errors
    studio.edit("set_face_layout", face=face, layout="")
    assert (shown(studio, face) == before).all()


def test_a_first_layout_for_the_front_keeps_the_colour_of_the_box(make):
    studio = OpenGame(make(TITLE + BLACK_BORDER))
    before = shown(studio, "lid")
    studio.edit("design_face", face="front")
    assert (shown(studio, "lid") == before).all()


@pytest.mark.parametrize("face", ["front", "left", "wrap", "masthead", "cover", "background"])
def test_the_download_has_what_was_added_at_the_size_that_was_shown(face):
    studio = OpenGame.copy_of("blank")
    studio.edit("design_face", face=face)
    words = studio.edit("add", at=on(face), kind="text")["element"]
    studio.edit("set_settings", at=on(face, words), values={"text": "Mine"})
    assert "Mine" in downloaded(studio, face)[0]
    assert not studio.loaded.card(key(face)).placed.has_errors
    studio.edit("delete", at=on(face, words))
    patch = studio.edit("add", at=on(face), kind="rect")["element"]
    left = "85%" if face == "wrap" else "0"  # The front's card back lies over the wrap.
    box = {"box": [left, "0", "5%", "50%"], "fill": "#00ff00"}
    studio.edit("set_settings", at=on(face, patch), values=box)
    studio.edit("move", at=on(face, patch), change=[2, 2, 0, 0])
    text, pixels = downloaded(studio, face)
    deck = studio("face", card=key(face))["deck"]
    assert "Mine" not in text
    assert green_area(pixels) == pytest.approx(deck["width"] * deck["height"] / 40, rel=0.2)


def test_the_cards_on_a_designed_box_follow_the_deck():
    studio = OpenGame.copy_of("blank")
    studio.edit("design_face", face="rear")

    def preview():
        [page] = studio("pages", kind="export:box")["pages"]
        return studio("page", kind="export:box", file=page["file"], pixels="900")

    before = preview()
    studio.edit("set_card_cell", card=studio.card("night-watch")["key"], column="name", text="Owl")
    assert preview() != before


def test_a_change_to_a_part_on_one_face_reaches_no_card_and_no_other_face(make):
    toml = """
box = { left = "side", right = "side" }
layouts.dot.dot = { type = "circle", box = { size = "5mm" }, fill = "red" }
layouts.face.mark = { type = "group", use = "dot" }
layouts.side.mark = { type = "group", use = "dot" }
"""
    studio = OpenGame(make(toml))
    card = studio("picture", card="one", pixels="99")
    studio.edit("set_settings", at=on("left", "/mark/dot"), values={"fill": "#00ff00"})
    studio.edit("design_face", face="right")
    studio.edit("set_settings", at=on("right", "/mark/dot"), values={"fill": "blue"})
    assert green_area(shown(studio, "left")) > 0 == green_area(shown(studio, "right"))
    assert studio("picture", card="one", pixels="99") == card


def test_a_new_layout_for_a_face_is_given_to_it():
    studio = OpenGame.copy_of("duel")
    before = shown(studio, "lid")
    studio.edit("add_face_layout", face="lid", name="Top", start="based", source="box-end")
    assert studio("face", card=key("lid"))["layout"] == "top"
    assert (shown(studio, "lid") == before).all()


def test_a_picture_on_a_face_is_replaced_and_brought_back(make):
    studio = OpenGame(make(TITLE + BLACK_BORDER))
    studio.edit("design_face", face="front")
    before, green = shown(studio, "front"), saved(Image.new("RGB", (900, 1260), GREEN))
    studio.edit("replace_picture", {"green.png": green}, at=on("front", "/card-back"))
    assert green_area(downloaded(studio, "front")[1]) > 5000
    bring_back("game", "card-back")
    studio("game")
    assert (shown(studio, "front") == before).all()


def test_a_face_has_no_row_and_a_banner_has_a_sensible_height():
    studio = OpenGame.copy_of("blank")
    studio.edit("design_face", face="masthead")
    studio.edit("set_masthead_height", height="50")
    assert studio("face", card=key("masthead"))["deck"]["height"] == 50
    before = files_in("game")
    with pytest.raises(InputError, match="cannot be 900 mm"):
        studio.edit("set_masthead_height", height="900")
    with pytest.raises(InputError, match="not a card"):
        studio.edit("set_card_cell", card=key("masthead"), column="title", text="x")
    assert files_in("game") == before


@pytest.mark.parametrize("face", ["masthead", "cover"])
def test_a_title_with_no_subtitle_stays_where_it_was(face):
    def top_of_title():
        pixels = downloaded(studio, face)[1]
        left = pixels[:, 45:180] if face == "masthead" else pixels[40:-40, 40:-40]
        return np.flatnonzero((left.min(axis=2) < 160).any(axis=1))[0]

    studio = OpenGame.copy_of("blank")
    studio.edit("set_title", key="subtitle", text="")
    if face == "cover":
        studio.edit("set_face_layout", face=face, layout="")
    before = top_of_title()
    studio.edit("design_face", face=face)
    assert top_of_title() == pytest.approx(before, abs=PER_MM)
    assert not studio.problems()
