"""Backs meet fronts in the printed pages. Each card has its own colour and its own back."""

from collections import Counter

import numpy as np
import pytest
from conftest import run
from measure import RED, extent, manifest, page_count, render, stroked, text_of
from PIL import ImageOps

pytestmark = pytest.mark.slow

COLORS = [(40 * n, 255 - 20 * n, 90 * (n % 3)) for n in range(1, 6)]
CARDS = "name,hue,count\n" + "".join(f'c{n},"rgb{color}",1\n' for n, color in enumerate(COLORS))
# Seen through the paper, the back's top right spot lies on the front's top left one.
LAYOUTS = """
layouts.face.spot = { type = "rect", box = ["25%", "20%", "10mm", "6mm"], fill = "{hue}" }
layouts.back.spot = { type = "rect", box = ["75% - 10mm", "20%", "10mm", "6mm"], fill = "{hue}" }
"""


def assert_spots_meet(front, back, colors=COLORS):
    for color in colors:
        assert extent(front, color, 10, 6) == pytest.approx(extent(back, color, 10, 6), abs=0.25)


def turned_over(image, edge):
    sideways = (image.width < image.height) == (edge == "long")
    return ImageOps.mirror(image) if sideways else ImageOps.flip(image)


def build(game, *options):
    run("build", game, "--only", "cards", "--only", "manifest", "--out", "out", *options)
    return [f"out/{file['path']}" for file in manifest("out")["files"] if "pages" in file]


@pytest.mark.parametrize("edge", ["long", "short"])
@pytest.mark.parametrize(
    "options",
    [
        "--size standard --paper a4",
        "--size round --paper letter",
        "--size standard --paper a3",
        "--size round:40mm --paper a4",
        "--size standard --paper letter --gap 6mm",
        "--size standard-landscape --paper a4",
        "--size hex:50mm --paper a4",
        "--size hex:50mm-pointy --paper a4",
        "--size hex:64mm --paper letter --gap 0",
    ],
)
def test_duplex(make, edge, options):
    (pdf,) = build(make(LAYOUTS, CARDS), "--duplex", edge, *options.split())
    assert page_count(pdf) == 2
    assert_spots_meet(render(pdf, 0, 10), turned_over(render(pdf, 1, 10), edge))


@pytest.mark.parametrize(("order", "last"), [("same", 1), ("reversed", 0)])
def test_manual(make, order, last):
    options = "--duplex", "manual", "--back-order", order, "--size", "tarot"
    fronts, backs = build(make(LAYOUTS, CARDS), *options)
    assert fronts.endswith("-fronts.pdf") and backs.endswith("-backs.pdf")
    back = turned_over(render(backs, last, 10), "long")
    assert_spots_meet(render(fronts, 1, 10), back, COLORS[4:])
    assert "feed them again" in text_of("out/manifest.pdf")


def test_hexagons_fed_by_hand_and_turned_for_a_calibrated_printer(make):
    run("calibrate", "--printer", "p", "--duplex", "manual", "--readings", "50,50,50,50")
    fronts, backs = build(make(LAYOUTS, CARDS), "--printer", "p", "--size", "hex:58mm")
    assert manifest("out")["files"][0]["slots"]["front"][0]["rotation"] == 90
    assert_spots_meet(render(fronts, 0, 10), turned_over(render(backs, 0, 10), "long"))


@pytest.mark.parametrize("size", ["standard", "round", "tarot", "60x100mm", "hex:50mm"])
def test_fold(make, size):
    (pdf,) = build(make(LAYOUTS, CARDS), "--duplex", "fold", "--size", size, "--cards", "c0,c1")
    image = render(pdf, 0, 10)
    crease = next(b for b in stroked(pdf) if max(b[2] - b[0], b[3] - b[1]) > 200)
    level = crease[3] - crease[1] < 0.01
    half = (0, 0, image.width, crease[1] * 10) if level else (0, 0, crease[0] * 10, image.height)
    folded = ImageOps.flip(image) if level else ImageOps.mirror(image)
    assert_spots_meet(image.crop(half), folded.crop(half), COLORS[:2])


def test_none_prints_fronts_only(make):
    (pdf,) = build(make(LAYOUTS, CARDS), "--duplex", "none")
    assert page_count(pdf) == 1


def test_offset_moves_only_the_backs(make):
    def spots(*options):
        (pdf,) = build(make(LAYOUTS, CARDS), *options)
        return np.array([extent(render(pdf, n, 10), COLORS[0], 10, 6)[:2] for n in (0, 1)])

    moved = spots("--offset", "2mm,-1mm") - spots()
    assert moved.ravel() == pytest.approx([0, 0, 2, -1], abs=0.11)


def test_a_calibrated_printer_gets_portrait_pages_that_still_meet(make):
    run("calibrate", "--printer", "p", "--paper", "a3", "--readings", "50,50,50,50")
    (pdf,) = build(make(LAYOUTS, CARDS), "--printer", "p")
    front = render(pdf, 0, 10)
    assert front.width < front.height and "a3" in pdf
    assert_spots_meet(front, turned_over(render(pdf, 1, 10), "long"))


def test_art_runs_to_the_bleed_and_no_further(make):
    game = make('layouts.face.all = { type = "rect", box = "bleed", fill = "red" }')
    for options, side in (
        ((), 63.5 + 6.35),
        (("--bleed", "5mm"), 73.5),
        (("--size", "round"), 66.5),
    ):
        (pdf,) = build(game, *options)
        left, _, right, _ = extent(render(pdf, 0, 20), RED, 20, 120)
        assert right - left == pytest.approx(side, abs=0.11)


@pytest.mark.parametrize("count", [1, 8, 9, 10, 27, 28])
def test_every_card_is_printed_exactly_once(make, count):
    names = [f"Card{n}x" for n in range(count)]
    (pdf,) = build(make(cards="name\n" + "\n".join(names)))
    assert Counter(word for word in text_of(pdf).split() if word.endswith("x")) == Counter(names)
    assert page_count(pdf) == 2 * -(-count // 9)


def test_a_reprint():
    build("shelldry", "--cards", "Iron:1,gold,tin", "--size", "round")
    assert manifest("out")["files"][0]["pages"][0]["cards"] == ["iron", "gold", *["tin"] * 4]
    assert 'Did you mean "gold"' in run("build", "--cards", "glod", status=2).err


def test_a_tiny_sheet_still_builds(make):
    (pdf,) = build(make(), "--paper", "40x50mm", "--size", "20x30mm")
    assert "One" in text_of(pdf) and "1 × One" in text_of("out/manifest.pdf")
