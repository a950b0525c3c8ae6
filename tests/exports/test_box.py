from pathlib import Path

import numpy as np
import pdfplumber
import pytest
from conftest import run
from hypothesis import given
from hypothesis import strategies as st
from measure import MM, page_count, text_of

from cardgen.card_shapes.card_shape import CardSize
from cardgen.card_shapes.rectangle import RECTANGLE
from cardgen.game.sizes import paper
from cardgen.geometry import Box
from cardgen.problems import Fault
from cardgen.sheets.tuck_box import inside_for, pieces_on


@given(
    st.floats(25, 100),
    st.floats(25, 130),
    st.integers(1, 150),
    st.booleans(),
    st.sampled_from(["a4", "letter", "a5"]),
)
def test_edges_that_meet_are_equal_and_the_deck_fits(width, height, cards, sleeved, sheet):
    inside = inside_for(CardSize("s", width, height, RECTANGLE), cards, 0.4, sleeved)
    try:
        page, pieces = pieces_on(inside, paper(sheet))
    except Fault as fault:
        page, pieces = pieces_on(inside, paper(fault.remedy.split()[-1].rstrip(".")))
    p = {name: box for piece in pieces for name, box in piece.panels.items()}
    assert len({p[name].height for name in ("front", "rear", "left", "right", "glue")}) == 1
    assert [p[n].width for n in ("rear", "lid", "base")] == pytest.approx([p["front"].width] * 3)
    assert [p["lid"].height, p["base"].height, p["right"].width] == pytest.approx(
        [p["left"].width] * 3
    )
    assert p["lid tuck"].width < p["rear"].width and p["glue"].width < p["front"].width
    assert p["front"].width > width + 3 * sleeved and p["front"].height > height + 3 * sleeved
    assert p["left"].width > 0.4 * cards
    for piece in pieces:
        cut = Box.around(point for _, points in piece.cut for point in points)
        assert cut == pytest.approx(piece.bounds)
        assert cut.width <= page.width - 12.7 and cut.height <= page.height - 12.7


def folds(pdf):
    with pdfplumber.open(pdf) as document:
        lines = [line for line in document.pages[0].lines if line["dash"] and line["dash"][0]]
    across = sorted({round(line["x0"] * MM, 2) for line in lines if line["width"] < 0.01})
    down = sorted({round(line["top"] * MM, 2) for line in lines if line["height"] < 0.01})
    return np.diff(across), np.diff(down)


@pytest.mark.parametrize(
    ("options", "width", "height", "depth"),
    [
        ("", 65, 90.4, 13.38),
        ("--size round", 65, 65, 13.38),
        ("--sleeves --paper letter", 68.5, 93.9, 20.58),
    ],
)
def test_the_printed_folds(options, width, height, depth):
    run("export", "box", "--out", "out", *options.split())
    (pdf,) = Path("out").glob("*.pdf")
    across, down = folds(pdf)
    assert across == pytest.approx([depth, width, depth], abs=0.02)
    assert down == pytest.approx([depth, height, depth], abs=0.02)
    assert page_count(pdf) == 1 and "Shelldry" in text_of(pdf) and "glue" in text_of(pdf)


def test_two_pieces_or_a_refusal():
    run("export", "box", "--paper", "a5", "--stock", "0.5mm", "--out", "out")
    assert page_count("out/box-standard-a5.pdf") == 2
    assert "It needs paper of" in run("export", "box", "--paper", "100x100mm", status=2).err
