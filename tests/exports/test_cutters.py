"""Sheets and cut paths for cutting machines."""

from pathlib import Path

import ezdxf
import numpy as np
import pytest
import svgelements
from ezdxf import bbox, recover
from measure import BLACK, BLUE, RED, WHITE, extent, render
from packs import RED_CARD, export, notes_of
from PIL import Image

pytestmark = pytest.mark.slow


def svg_boxes(path):
    """The frame, then the cuts, in millimetres."""
    shapes = [
        s
        for s in svgelements.SVG.parse(path, ppi=25.4).elements()
        if isinstance(s, svgelements.Path)
    ]
    return np.array([shape.bbox() for shape in shapes])


@pytest.mark.parametrize("options", ["--size standard", "--size round --paper letter", "--gap 5mm"])
@pytest.mark.parametrize(("sheets", "paths"), [("cards", "cut"), ("silhouette", "silhouette-cut")])
def test_cut_paths_lie_on_the_printed_cards(make, options, sheets, paths):
    trim = 'layouts.face.e = { type = "%s", box = "trim", fill = "{hue}" }' % (
        "circle" if "round" in options else "rect"
    )
    export("cutter", make(trim, "name,hue\nA,red\nB,blue"), *options.split())
    image = render(next(Path("out").glob(f"{sheets}-*.pdf")), 0, 20)
    printed = np.array([extent(image, color, 20, 100) for color in (RED, BLUE)])
    frame, *cuts = svg_boxes(str(next(Path("out").glob(f"{paths}-*-last.svg"))))
    assert frame[2:] == pytest.approx(np.array(image.size) / 20, abs=0.1)
    assert np.array(cuts) == pytest.approx(printed, abs=0.25)
    drawing = ezdxf.readfile(next(Path("out").glob(f"{paths}-*-last.dxf")))
    entities = drawing.modelspace().query('*[layer=="CUT"]')
    boxes = (bbox.extents([entity]) for entity in entities)
    flipped = [
        (b.extmin.x, frame[3] - b.extmax.y, b.extmax.x, frame[3] - b.extmin.y) for b in boxes
    ]
    assert np.array(flipped) == pytest.approx(np.array(cuts), abs=0.02)
    if "round" not in options:
        arcs = [part for part in entities[0].virtual_entities() if part.dxftype() == "ARC"]
        assert [arc.dxf.radius for arc in arcs] == pytest.approx([3] * 4, abs=0.001)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("size", "count"), [("standard", 4), ("mini", 10)])
def test_cricut_sheets_fit_its_area_and_match_their_paths(make, paper, size, count):
    export("cutter", make(RED_CARD, "name,count\nA,12"), "--paper", paper, "--size", size)
    image = Image.open("out/cricut-sheet-1-fronts.png")
    frame, *cuts = svg_boxes("out/cricut-cut.svg")
    assert len(cuts) == count and all(np.array(image.size) / 300 <= (6.75, 9.25))
    assert frame[2:] == pytest.approx(np.array(image.size) / 300 * 25.4, abs=0.1)
    for left, top, *_ in cuts:
        corner, inside = (
            (int((left + d) * 300 / 25.4), int((top + d) * 300 / 25.4)) for d in (0.4, 1.4)
        )
        assert (image.getpixel(corner)[3], image.getpixel(inside)) == (0, (*RED, 255))


@pytest.mark.parametrize("size", ["standard", "round", "hex:50mm"])
def test_a_dxf_is_sound_and_states_its_units(make, size):
    export("cutter", make(), "--size", size)
    for path in sorted(Path("out").glob("*.dxf")):
        drawing, audit = recover.readfile(path)
        assert (drawing.dxfversion, drawing.units) == ("AC1024", ezdxf.units.MM)
        assert not audit.errors and not audit.fixes
    assert path.name.startswith("silhouette")


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("size", ["standard", "round", "tarot", "20x20mm"])
def test_silhouette_marks_are_as_the_notes_say_with_blank_paper_round_them(make, paper, size):
    export("cutter", make(RED_CARD, "name,count\nA,99"), "--paper", paper, "--size", size)
    page = render(f"out/silhouette-{size}-{paper}.pdf", 0, 20)
    corner = 20 * 35
    top_left = page.crop((0, 0, corner, corner))
    assert extent(top_left, BLACK, 20) == pytest.approx((10, 10, 15, 15), abs=0.1)
    for flip in (Image.Transpose.FLIP_LEFT_RIGHT, Image.Transpose.FLIP_TOP_BOTTOM):
        angle = page.transpose(flip).crop((0, 0, corner - 2, corner - 2))
        assert extent(angle, BLACK, 20) == pytest.approx((9.75, 9.75, 30, 30), abs=0.1)
        assert angle.crop((209, 209, *angle.size)).getcolors()[0][1] == WHITE
        assert len(angle.crop((209, 209, *angle.size)).getcolors()) == 1
    assert len(top_left.crop((303, 0, corner - 2, corner - 2)).getcolors()) == 1
    frame, *cuts = svg_boxes(f"out/silhouette-cut-{size}-{paper}.svg")
    assert page.width < page.height and len(cuts) >= 2
    assert (np.array(cuts)[:, :2] >= 10).all() and (np.array(cuts)[:, 2:] <= frame[2:] - 10).all()
    assert "length 20 mm, the thickness 0.5 mm, and every inset 10 mm" in notes_of("cutter")


@pytest.mark.parametrize(
    ("options", "why"), [("--duplex fold", "folding"), ("--size 190x250mm", "no card fits")]
)
def test_the_notes_say_why_there_are_no_silhouette_sheets(make, options, why):
    export("cutter", make(), *options.split())
    assert not list(Path("out").glob("silhouette*"))
    assert f"no Silhouette sheets: {why}" in notes_of("cutter")
