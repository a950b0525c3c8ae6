"""--art with a picture of a whole face or back."""

from pathlib import Path

import numpy as np
import pytest
from conftest import TITLE, notes, printed, problems, run
from measure import BLUE, GREEN, RED, box_of, color_at, halves, near, render, saved, side, text_of
from PIL import Image, ImageDraw

BACK = 'layouts.back.ground = { type = "rect", box = "bleed", fill = "black" }\n'
TWO = "name,count\nOne,2\nTwo,1"


def art(**pictures):
    Path("mine").mkdir(exist_ok=True)
    for name, picture in pictures.items():
        Path("mine", f"{name.replace('_', '-')}.png").write_bytes(saved(picture))
    return "--art", "mine"


def plain(size=(750, 1050), color=GREEN):
    return Image.new("RGB", size, color)


@pytest.mark.parametrize("size", ["standard", "round"])
def test_a_face_replaces_every_copy_of_one_card(make, size):
    title = 'layouts.face.title = { type = "text", text = "{name} {card_number}", box = { size = "40%" } }'
    game = make(BACK + title, TWO)
    side(game, "--size", size, "--strict", *art(one_face=plain()))
    fronts = sorted(Path("side/fronts").iterdir())
    assert [text_of(pdf) for pdf in fronts] == ["", "", "Two 3"]
    assert [near(color_at(pdf, 30, 3), GREEN) for pdf in fronts] == [True, True, False]


def test_a_face_shows_in_the_rulesheet_and_on_the_box(make):
    game = make(BACK + TITLE, TWO, {"rules.md": "{{cards one}}"})
    run("build", game, "--only", "rules", "--out", "out", *art(one_face=plain()))
    run("export", "box", game, "--out", "out", "--art", "mine")
    for name in ("rules*.pdf", "box*.pdf"):
        pixels = np.asarray(render(next(Path("out").glob(name))), int)
        assert (np.abs(pixels - GREEN).max(axis=2) < 12).sum() > 500


def test_the_games_own_art_or_layout_of_that_name_wins(make):
    badge = 'layouts.face.badge = { type = "image", src = "one-face.png", box = ["9mm", "9mm", "9mm", "9mm"] }'
    game = make(badge, files={"one-face.png": saved(plain((300, 300), RED))})
    assert box_of(side(game, "--strict", *art(one_face=plain((300, 300)))), GREEN) == (9, 9, 18, 18)
    game = make(TITLE.replace("face", "one-face"), "name,layout\nOne,one-face\nTwo,one-face")
    assert printed(game) == ["One", "Two"]
    assert text_of(side(game, "--art", "mine", name="fronts/*two*")) == "Two"


def test_the_list_and_a_misspelling_show_the_name(make):
    game = make(BACK + TITLE, TWO)
    shown = run("list", game).out
    assert "ID-face" in shown and "one-face" in shown and "two-face" not in shown
    (warning,) = problems(game, *art(two_fase=plain()))
    assert 'Did you mean "two-face"?' in warning["remedy"]


def with_a_disc(size):
    """Blue, with a red disc in the middle that is a third of its shorter side across."""
    picture, (x, y), radius = plain(size, BLUE), (size[0] / 2, size[1] / 2), min(size) / 6
    ImageDraw.Draw(picture).ellipse((x - radius, y - radius, x + radius, y + radius), RED)
    return picture


@pytest.mark.parametrize("name", ["back", "one_face"])
@pytest.mark.parametrize(
    ("pixels", "size", "card", "disc", "lost"),
    [
        ((750, 1050), "round", (63.5, 63.5), 69.85 / 3, "9% of its width and 35% of its height"),
        (
            (1200, 1200),
            "standard",
            (63.5, 88.9),
            95.25 / 3,
            "33% of its width and 7% of its height",
        ),
        (
            (1600, 1200),
            "standard",
            (63.5, 88.9),
            95.25 / 3,
            "50% of its width and 7% of its height",
        ),
    ],
)
def test_another_shape_is_cropped_to_cover_the_card(make, name, pixels, size, card, disc, lost):
    game, options = (
        make(BACK + "layouts.face = {}"),
        ("--size", size, *art(**{name: with_a_disc(pixels)})),
    )
    (note,) = notes(game, *options)
    assert f"cropped, and loses {lost}" in note["cause"]
    which = "backs/*" if name == "back" else "fronts/*"
    pdf = side(game, "--strict", "--bleed", "3mm", *options, name=which)
    x, y = (3 + length / 2 for length in card)
    assert box_of(pdf, RED) == (x - disc / 2, y - disc / 2, x + disc / 2, y + disc / 2)
    assert all(near(color_at(pdf, *at), BLUE) for at in ((0.5, y), (x, 0.5), (x, 2 * y - 0.7)))


def test_a_cropped_picture_is_checked_for_resolution(make):
    (warning,) = problems(make(BACK + TITLE), *art(back=plain((1500, 600))))
    assert "prints at 160 dpi" in warning["cause"]


@pytest.mark.parametrize("pixels", [(1050, 750), (1125, 825)])
def test_the_cards_own_shape_is_turned_and_not_cropped(make, pixels):
    game, options = make(BACK + TITLE), art(one_face=halves(pixels))
    (note,) = notes(game, *options)
    assert "turned a quarter" in note["cause"]
    pdf = side(game, "--strict", *options)
    assert near(color_at(pdf, 30, 40), RED) and near(color_at(pdf, 30, 50), BLUE)


def test_a_layouts_own_whole_card_is_never_cropped(make):
    whole = 'layouts.face.art = { type = "image", src = "a.png", fit = "card" }'
    game = make(whole, files={"a.png": saved(plain())})
    (warning,) = problems(game, *art(a=plain((1200, 1200))))
    assert "its edges are drawn out" in warning["cause"]
