"""Outlines, gradients, shadows and masks: alike in every format, and searchable once."""

import io
import re

import numpy as np
import pypdf
import pytest
import resvg_py
from conftest import problems
from measure import (
    BLUE,
    GREEN,
    RED,
    WHITE,
    box_of,
    color_at,
    difference,
    has_pixels,
    near,
    poppler,
    render,
    render_poppler,
    saved,
    side,
    text_of,
)
from PIL import Image

import cardgen

TITLE = '[layouts.face.title]\ntype = "text"\ntext = "HIH"\nsize = "40pt"\nbold = true\nbox = { inset = "8mm" }\n'
SQUARE = (
    '[layouts.face.square]\ntype = "rect"\nfill = "red"\nbox = ["10mm", "10mm", "40mm", "40mm"]\n'
)
EFFECTS = {
    "outline": 'color = "red"\noutline = { color = "blue", width = "0.8mm" }',
    "gradient": 'color = { stops = ["red", "blue"] }',
    "shadow": 'shadow = { color = "#0000ff80", offset = ["2mm", "2mm"] }',
    "blur": 'shadow = { color = "blue", offset = ["2mm", "2mm"], blur = "2mm" }',
    "mask": "mask = { angle = 0, stops = [1, [0.5, 0.1]] }\nrotate = 5",
    "all on an arc": 'arc = "top"\ncolor = { stops = ["red", "gold"] }\noutline = {}\nshadow = { blur = "1mm" }\nmask = { type = "radial", radius = "150%" }',
}


@pytest.mark.slow
@pytest.mark.parametrize("effect", EFFECTS)
def test_every_format_shows_it_alike_and_finds_its_words_once(make, effect):
    plain = render(side(make(TITLE)), 0, 8).reduce(4)
    pdf = side(game := make(TITLE + EFFECTS[effect]), "--strict")
    wanted = render(pdf, 0, 8).reduce(4)
    (svg, *_), (png, *_) = (cardgen.export(kind, game, out=kind) for kind in ("svg", "png"))
    press = cardgen.export("drivethrucards", game, out="press")[0]
    from_svg = resvg_py.svg_to_bytes(svg_path=str(svg), dpi=203.2, skip_system_fonts=True)
    others = [
        render_poppler(pdf, 0, 8).reduce(4),
        Image.open(io.BytesIO(from_svg)).reduce(4),
        Image.open(png).reduce(5),
    ]
    change = difference(wanted, plain)
    assert change > 1 and max(difference(wanted, other) for other in others) < 0.4 * change
    in_inks = render(press, 1, 8).crop((25, 25, 533, 737)).reduce(4)
    assert (
        np.corrcoef(
            np.ravel(wanted.convert("L")), np.ravel(in_inks.resize(wanted.size).convert("L"))
        )[0, 1]
        > 0.95
    )
    found = [
        text_of(pdf),
        text_of(press, 1),
        poppler("pdftotext", pdf, "-").decode(),
        pypdf.PdfReader(pdf).pages[0].extract_text(),
    ]
    found.append("".join(re.findall(r"<text[^>]*>([^<]*)", svg.read_text("utf-8"))))
    assert ["".join(text.split()) for text in found] == ["HIH"] * 5
    assert has_pixels(pdf) == ("blur" in EFFECTS[effect])


def test_an_outline_lies_outside_the_letters(make):
    letters = box_of(side(make(TITLE + 'color = "red"')), RED).expected
    pdf = side(make(TITLE + EFFECTS["outline"]))
    assert box_of(pdf, RED) == letters and box_of(pdf, BLUE) == tuple(
        np.add(letters, (-0.8, -0.8, 0.8, 0.8))
    )


def test_a_gradient_spans_the_letters_but_not_words_of_their_own_colour(make):
    left, top, _, bottom = box_of(side(make(TITLE + 'color = "red"')), RED).expected
    themed = 'styles.x.color = "lime"\nthemes.default.colors.wash.stops = ["red", "blue"]\n'
    pdf = side(make(themed + TITLE.replace("HIH", "H<x>I</x>H") + 'color = "wash"'))
    assert near(color_at(pdf, left + 1, top + 0.4), RED, 30) and near(
        color_at(pdf, left + 1, bottom - 0.4), BLUE, 30
    )
    assert box_of(pdf, GREEN).expected[1::2] == pytest.approx((top, bottom), abs=0.2)


def test_a_shadow_falls_the_same_way_however_its_element_is_turned(make):
    pdf = side(make(SQUARE + 'rotate = 180\nshadow = { color = "blue", offset = ["3mm", "5mm"] }'))
    assert box_of(pdf, BLUE) == (13, 15, 53, 55) and box_of(pdf, RED) == (10, 10, 50, 50)


def test_a_blur_fades_over_its_width(make):
    pdf = side(make(SQUARE + 'shadow = { color = "black", offset = ["0", "20mm"], blur = "4mm" }'))
    greys = [color_at(pdf, 30, y)[0] for y in (64, 70, 76)]
    assert greys == pytest.approx([0, 133, 255], abs=12)


def test_a_pictures_shadow_has_the_shape_of_what_is_not_clear(make):
    image = Image.new("RGBA", (400, 400))
    image.paste(RED, (0, 0, 200, 100))
    layout = 'layouts.face.p = { type = "image", src = "a.png", box = ["10mm", "10mm", "40mm", "40mm"], shadow = { color = "blue", offset = ["0", "30mm"] } }'
    assert box_of(side(make(layout, files={"a.png": saved(image)})), BLUE) == (10, 40, 30, 50)


def test_a_mask_fades_a_group_as_one(make):
    inner = SQUARE.replace("face.", "face.g.")
    pdf = side(
        make(
            f'[layouts.face.g]\ntype = "group"\nmask.stops = [[0.2, 1], [0.5, 0]]\n{inner}{inner.replace("square", "again")}'
        )
    )
    assert near(color_at(pdf, 30, 12), RED) and near(color_at(pdf, 30, 48), WHITE)
    assert near(color_at(pdf, 30, 0.35 * 88.9), (255, 128, 128))


def test_a_mask_of_colours_is_refused(make):
    (problem,) = problems(make(SQUARE + 'mask.stops = ["white", "black"]'))
    assert "opacities" in problem["remedy"] and problem["line"] == 7
