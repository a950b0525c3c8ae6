"""A new layer can be read, lands where it was dropped, and has a sensible name."""

import io
import json

import pytest
from conftest import TITLE
from measure import BLUE, RED, near, saved
from open_game import OpenGame, at
from PIL import Image

FRONT = json.dumps(["front", ""])
ON_FRONT = at(FRONT, "", "card")
PHOTO = {"photo.png": saved(Image.new("RGB", (900, 900), RED))}


def layers(studio, card):
    return {each["name"]: each for each in studio("side", card=card)["elements"]}


def picture(studio, operation, **query):
    return Image.open(io.BytesIO(studio(operation, pixels="200", **query))).convert("RGB")


def test_the_box_front_has_the_layers_of_the_back_and_new_words_can_be_read():
    studio = OpenGame.copy_of("blank")
    card = studio.game["cards"][0]["key"]
    back = picture(studio, "picture", card=card, side="back")
    studio.edit("design_face", face="front")
    [title] = (each for each in layers(studio, FRONT).values() if each["type"] == "text")
    studio.edit("set_settings", at=at(FRONT, title["id"], "card"), values={"text": "Boxed"})
    assert picture(studio, "picture", card=card, side="back") == back
    studio.edit("delete", at=at(FRONT, "/emblem", "card"))
    studio.edit("add", at=ON_FRONT, kind="text")
    assert layers(studio, FRONT)["words"]["settings"]["color"] == "white"
    studio.edit("set_settings", at=at(FRONT, "/words", "card"), values={"color": "ink"})
    assert [each["code"] for each in studio("check")["diagnostics"]] == ["text-low-contrast"]


def test_a_back_that_needs_a_cell_stays_a_picture_with_a_thumbnail(make):
    back = '[layouts.back]\nground = { type = "rect", box = "bleed", fill = "{hue}" }\n'
    studio = OpenGame(make(TITLE + back, "name,hue\nOne,#0000ff\n"))
    studio.edit("design_face", face="front")
    assert list(layers(studio, FRONT)) == ["card-back"]
    assert near(picture(studio, "art", source="card-back").getpixel((50, 50)), BLUE)
    for source in ("card-fan", "card-front"):
        assert max(picture(studio, "art", source=source).size) > 150


@pytest.mark.parametrize(("ground", "color"), [("#ffffff", "ink"), ("#101030", "white")])
def test_a_column_starts_in_a_colour_that_suits_the_photograph_under_it(make, ground, color):
    art = 'layouts.face.art = { type = "image", src = "art/a.png", box = { size = "40mm" } }'
    files = {"art/a.png": saved(Image.new("RGB", (600, 600), ground))}
    studio = OpenGame(make(art, "name,type\nOne,Spell\n", files))
    studio.edit("add", at=at(studio.card("one")["key"]), kind="text", column="type")
    assert layers(studio, "one")["type-text"]["settings"]["color"] == color


@pytest.mark.parametrize("is_face", [True, False])
def test_a_dropped_picture_lands_there_and_stays_inside(make, is_face):
    studio = OpenGame(make())
    if is_face:
        studio.edit("design_face", face="front")
        studio.edit("add", PHOTO, at=ON_FRONT, kind="image", centre=[0.99, 0.7])
    else:
        studio.edit("place_picture", PHOTO, card=studio.card("one")["key"], centre=[0.99, 0.7])
    x, y, width, height = layers(studio, FRONT if is_face else "one")["picture"]["copies"][0]["box"]
    assert (x + width, y + height / 2) == pytest.approx((64, 62.5), abs=1.5)
