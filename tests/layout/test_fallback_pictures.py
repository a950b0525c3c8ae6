"""One picture element for cards with a photo, with an icon and with nothing."""

import pytest
from conftest import notes, problems
from measure import BLUE, RED, box_of, color_at, halves, near, saved, side
from PIL import Image, ImageDraw

GAME = """sizes = ["40x60mm"]
[art]
anvil = "art_anvil.png"
stock = "stock.png"
[layouts.face.picture]
type = "image"
src = "{id}-picture"
fallback = ["{art}", "stock"]
box = ["4mm", "4mm", "32mm", "20mm"]
fit = "cover"
icon_size = "50%"
icon_center = ["25%", "50%"]
icon_color = "#00ff00"
"""
GREEN, GOLD = (0, 255, 0), (255, 200, 0)


def flat(color):
    return saved(Image.new("RGB", (600, 600), color))


def square_on(ground, ink, format="PNG"):
    image = Image.new("RGBA" if format == "PNG" else "RGB", (600, 600), ground)
    ImageDraw.Draw(image).rectangle((60, 60, 539, 539), ink)
    return saved(image, format)


def game_with(make, cell, picture=None, toml=GAME, **files):
    files = {"art_anvil.png": picture or flat(RED), "stock.png": flat(BLUE)} | files
    return make(toml, f"name,art\nOne,{cell}\n", files)


def face(game):
    return side(game, "--strict", "--bleed", "0")


@pytest.mark.parametrize("cell", ["anvil", "Anvil", "Anvil.PNG", r"C:\Art\anvil.svg"])
def test_a_cell_finds_a_named_picture(make, cell):
    game = game_with(make, cell)
    assert near(color_at(face(game), 30, 10), RED)
    assert notes(game) == []


def test_a_cell_may_be_a_file(make):
    game = game_with(make, "other.png", **{"other.png": flat(GOLD)})
    assert near(color_at(face(game), 30, 10), GOLD)


def test_a_cards_own_picture_comes_first(make):
    toml = GAME.replace("[art]", '[art]\none-picture = "own.png"')
    game = game_with(make, "anvil", toml=toml, **{"own.png": flat(GOLD)})
    assert near(color_at(face(game), 30, 10), GOLD)


@pytest.mark.parametrize(("cell", "told"), [("", []), ("tongs", ["picture-passed-over"])])
def test_a_card_with_no_picture_takes_the_last(make, cell, told):
    game = game_with(make, cell)
    assert near(color_at(face(game), 30, 10), BLUE)
    assert [note["code"] for note in notes(game)] == told


def test_a_named_picture_whose_file_is_gone_is_an_error(make):
    game = game_with(make, "anvil")
    (game / "art_anvil.png").unlink()
    assert ["art_anvil.png" in each["cause"] for each in problems(game)] == [True]


def test_a_misspelt_fixed_fallback_is_an_error(make):
    game = game_with(make, "", toml=GAME.replace('"stock"]', '"stok"]'))
    assert [each["code"] for each in problems(game)] == ["art-name-unknown"]


@pytest.mark.parametrize(
    ("ground", "ink", "printed"),
    [((0, 0, 0, 0), "black", GREEN), ("black", "white", GREEN), ((0, 0, 0, 0), RED, RED)],
)
def test_an_icon_is_whole_and_tinted_if_it_has_no_colour(make, ground, ink, printed):
    assert box_of(face(game_with(make, "anvil", square_on(ground, ink))), printed) == (
        8,
        10,
        16,
        18,
    )


@pytest.mark.parametrize("picture", [saved(halves()), square_on("white", RED, "JPEG")])
def test_a_scene_or_a_photo_fills_the_box(make, picture):
    assert near(color_at(face(game_with(make, "anvil", picture)), 9, 5), RED)
