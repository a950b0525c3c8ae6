from pathlib import Path

import numpy as np
import pytest
from conftest import TITLE, run
from folded_box import closed, pieces
from hypothesis import given
from hypothesis import strategies as st
from measure import page_count, text_of

from cardgen.core.diagnostics import InputError
from cardgen.core.geometry import Box
from cardgen.core.shapes.card_shape import CardSize
from cardgen.core.shapes.rectangle import RECTANGLE
from cardgen.game.sizes import paper_size
from cardgen.printing.box.dieline import fit_on_paper, inner_size

pytestmark = pytest.mark.slow


@given(
    st.floats(25, 100),
    st.floats(25, 130),
    st.integers(1, 150),
    st.booleans(),
    st.sampled_from(["a4", "letter", "a5"]),
)
def test_edges_that_meet_are_equal_and_the_deck_fits(width, height, cards, sleeved, sheet):
    inside = inner_size(CardSize("s", width, height, RECTANGLE), cards, 0.4, sleeved)
    try:
        page, parts = fit_on_paper(inside, paper_size(sheet))
    except InputError as error:
        page, parts = fit_on_paper(
            inside, paper_size(error.message.remedy().split()[-1].rstrip("."))
        )
    p = {name: box for piece in parts for name, box in piece.panels.items()}
    assert len({p[name].height for name in ("front", "rear", "left", "right", "glue")}) == 1
    assert [p[n].width for n in ("rear", "lid", "base")] == pytest.approx([p["front"].width] * 3)
    assert [p["lid"].height, p["base"].height, p["right"].width] == pytest.approx(
        [p["left"].width] * 3
    )
    assert p["lid tuck"].width < p["rear"].width and p["glue"].width < p["front"].width
    assert p["front"].width > width + 3 * sleeved and p["front"].height > height + 3 * sleeved
    assert p["left"].width > 0.4 * cards
    for piece in parts:
        cut = Box.around(point for _, points in piece.cut for point in points)
        assert cut == pytest.approx(piece.bounds)
        assert cut.width <= page.width - 12.7 and cut.height <= page.height - 12.7


@pytest.fixture
def game(make):
    toml = 'title = "Harbour"\nthemes.default.colors.box = "navy"\n'
    return make(toml + TITLE, "name,count\nShip,36")


@pytest.mark.parametrize(
    ("options", "width", "height", "depth"),
    [
        ("", 65, 90.4, 13.38),
        ("--size round", 65, 65, 13.38),
        ("--sleeves --paper letter", 68.5, 93.9, 20.58),
    ],
)
def test_every_fold_has_a_tick_at_either_end(game, options, width, height, depth):
    run("export", "box", game, "--out", "out", *options.split())
    (pdf,) = Path("out").glob("*.pdf")
    (piece,) = pieces(pdf)
    assert np.diff(piece.xs) == pytest.approx([width, depth, width, depth], abs=0.02)
    assert np.diff(sorted(piece.ys)) == pytest.approx([depth, height, depth], abs=0.02)
    for y, ends in piece.ys.items():
        for x in ends:
            across = [sum(piece.color(x, y + step / 8)) / 3 for step in range(-3, 4)]
            assert np.ptp(across) > 150
    assert "Harbour" in text_of(pdf) and "glue" in text_of(pdf)


def test_a_box_with_no_layouts_has_no_marks_between_its_faces(game):
    run("export", "box", game, "--out", "out")
    faces = closed("out/box-standard-a4.pdf")
    hinges = faces["lid"][-2:, 3:-3], faces["base"][-2:, 3:-3], faces["front"][:2, 3:-3]
    corners = faces["front"][3:-3, -2:], faces["right"][:, 3:-3][[0, -1]], faces["rear"][3:-3, -2:]
    assert all((strip == (0, 0, 128)).all() for strip in (*hinges, *corners))


def test_two_pieces_or_a_refusal(game):
    run("export", "box", game, "--paper", "a5", "--stock", "0.5mm", "--out", "out")
    assert page_count("out/box-standard-a5.pdf") == 2
    assert "It needs paper of" in run("export", "box", game, "--paper", "100x100mm", status=2).err


@pytest.mark.parametrize(("size", "layers"), [("standard", 15), ("round", 20), ("25x25mm", 0)])
def test_a_game_with_rules_has_room_for_their_leaflet(game, size, layers):
    (game / "rules.md").write_text("Take turns.", encoding="utf-8")
    run("export", "box", game, "--size", size, "--out", "out")
    (piece,) = pieces(next(Path("out").glob("*.pdf")))
    assert piece.xs[2] - piece.xs[1] == pytest.approx(13.38 + 0.16 * layers, abs=0.02)
    note = " ".join(Path("out/box-notes.txt").read_text("utf-8").split())
    assert (f"{0.16 * layers:.1f} mm for the rules as a leaflet on A4" in note) == bool(layers)
