"""What a player must be able to see in Shelldry's cards, measured in their pixels."""

from itertools import combinations

import numpy as np
import pytest
from conftest import run
from measure import difference, text_of
from PIL import Image, ImageFilter, ImageOps

pytestmark = pytest.mark.slow

PAIRS = [("iron", "steel"), ("tin", "pewter"), ("zinc", "brass"), ("copper", "bronze")]
NAMES = [*(name for pair in PAIRS for name in pair), "gold", "atium"]
SIZES = ["standard", "round"]
PER_MM = 5


@pytest.fixture(scope="module")
def sides(tmp_path_factory):
    """Each side by its name, in grey unless `mode` says otherwise."""
    made = {}

    def sides(size, theme="default", mode="L"):
        if (size, theme) not in made:
            out = tmp_path_factory.mktemp("sides")
            options = "--size", size, "--theme", theme, "--dpi", int(25.4 * PER_MM), "--out", out
            run("export", "png", "shelldry", "--bleed", "0", *options)
            made[size, theme] = {
                file.stem[3:] + "-back" * (file.match("backs/*-reference.png")): file
                for file in out.glob("*/*.png")
            }
        return {name: opened(file, mode) for name, file in made[size, theme].items()}

    return sides


def opened(file, mode="L"):
    with Image.open(file) as image:
        return image.convert(mode)


def within(image, x, y, width, height):
    return image.crop([round(PER_MM * n) for n in (x, y, x + width, y + height)])


def from_afar(image):
    return np.asarray(image.filter(ImageFilter.GaussianBlur(1.5 * PER_MM)), int)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(("metal", "alloy"), PAIRS)
def test_a_metal_and_its_alloy_differ_over_much_of_the_face(sides, size, metal, alloy):
    lighter = from_afar(sides(size)[metal]) - from_afar(sides(size)[alloy])
    assert (lighter > 40).mean() > 0.45


@pytest.mark.parametrize("size", SIZES)
def test_no_two_scenes_are_alike(sides, size):
    scenes = [ImageOps.equalize(within(sides(size)[name], 18, 14, 27, 26)) for name in NAMES]
    assert min(difference(a, b) for a, b in combinations(scenes, 2)) > 40


@pytest.mark.parametrize("theme", ["default", "light", "ink-saver"])
def test_the_index_shows_in_either_hand(sides, theme):
    strips = {}
    for name in NAMES:
        face = sides("standard", theme)[name]
        left, right = (within(face, x, 4.4, 7.8, 27) for x in (4.4, 51.3))
        assert difference(left.reduce(3), right.reduce(3)) < 16 < np.asarray(left).std()
        strips[name] = left
    assert min(difference(a, b) for a, b in combinations(strips.values(), 2)) > 12


def test_any_two_symbols_differ_at_four_millimetres(write):
    art = "".join(f'art.{name} = "assets:art/shelldry/{name}.svg"\n' for name in NAMES)
    cards = ", ".join(f'{{ name = "{name}" }}' for name in NAMES)
    face = 'layouts.face.symbol = { type = "image", src = "{name}", box = { size = "4mm" } }'
    game = write(f'sizes = ["20x20mm"]\ncards = [{cards}]\n{art}{face}')
    run("export", "png", game, "--bleed", "0", "--dpi", 127, "--out", "out")
    inks = [within(opened(file), 8, 8, 4, 4) for file in game.parent.glob("out/fronts/*")]
    assert len(inks) == 10
    assert min(difference(a, b) for a, b in combinations(inks, 2)) > 40


@pytest.mark.parametrize("theme", ["default", "light"])
@pytest.mark.parametrize("size", SIZES)
def test_the_back_looks_the_same_either_way_up_from_afar(sides, size, theme):
    """In colour: two halves of equal darkness can still differ in hue."""
    back = sides(size, theme, "RGB")["back"]
    change = np.abs(from_afar(back) - from_afar(back.rotate(180))).max(axis=2)
    assert change.mean() < 3 and (change > 30).mean() < 0.005


@pytest.mark.parametrize("size", SIZES)
def test_every_side_has_one_edge_colour_two_millimetres_in(sides, size):
    for side in sides(size).values():
        width, height = (n / PER_MM for n in side.size)
        edges = within(side, 0, 0, 2.4, height), within(side, 0, height - 2.6, width, 2.4)
        assert all(edge.getextrema() == pytest.approx((23, 23), abs=1) for edge in edges)


@pytest.mark.parametrize("theme", ["light", "ink-saver"])
@pytest.mark.parametrize("size", SIZES)
def test_no_side_of_a_pale_theme_is_a_fifth_dark(sides, size, theme):
    """On a round card, of the circle alone: what lies round it is white."""
    share = np.pi / 4 if size == "round" else 1
    darkness = {n: (1 - np.mean(side) / 255) / share for n, side in sides(size, theme).items()}
    assert max(darkness.values()) < 0.2, darkness


@pytest.mark.parametrize("size", SIZES)
def test_gold_and_atium_say_what_they_do_in_a_tie(size, tmp_path):
    run("export", "pdf", "--size", size, "--out", "out")
    said = {file.stem[3:]: text_of(file) for file in tmp_path.glob("out/fronts/*")}
    assert [name for name in said if "YOU LOSE TIES" in said[name]] == ["gold"]
    assert [name for name in said if "YOU WIN TIES" in said[name]] == ["atium"]
    assert "pairs with Pewter" in said["tin"]
