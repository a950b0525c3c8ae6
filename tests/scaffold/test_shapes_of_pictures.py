"""A deck of finished pictures takes their commonest shape, and tells of any that do not fit it."""

from pathlib import Path

import pytest
from conftest import problems, run
from PIL import Image

CARD, SQUARE, SIDEWAYS, PHOTO = (750, 1050), (900, 900), (1050, 750), (1200, 1600)


def new_deck(*sizes):
    Path("mine").mkdir()
    for name, size in zip("abcdef", sizes, strict=False):
        Image.new("RGB", size, "red").save(f"mine/{name}.png")
    result = run("new", "game", "--images", "mine")
    return " ".join((result.out + result.err).split())


@pytest.mark.parametrize(
    ("sizes", "wanted"),
    [
        ([SQUARE, CARD, CARD], "standard"),
        ([CARD, SQUARE, SQUARE], "square"),
        ([SQUARE, CARD], "square"),
        ([SQUARE, SQUARE, SIDEWAYS, CARD, CARD], "standard"),
    ],
)
def test_the_commonest_shape_is_the_size(sizes, wanted):
    new_deck(*sizes)
    assert f'sizes = ["{wanted}"]' in Path("game/game.toml").read_text("utf-8")


def test_a_crop_and_another_shape_are_told():
    said = new_deck(SQUARE, CARD, CARD, PHOTO)
    assert "5 mm at each edge of these is taken as bleed, and is cut off: d.png" in said
    assert "their edges are drawn out: a.png" in said


def test_a_zoom_crops_a_whole_card_and_a_blank_one_leaves_it(make):
    Image.new("RGB", SQUARE, "red").save("a.png")
    image = 'layouts.face.a = { type = "image", src = "a.png", fit = "card", zoom = "{zoom}" }'
    game = make(image, "name,zoom\nOne,1\nTwo,\n", {"a.png": Path("a.png").read_bytes()})
    assert [(each["code"], each["card"]) for each in problems(game)] == [
        ("picture-extended", "Two")
    ]
