"""Sheet geometry, for any card, paper and spacing."""

import math
from itertools import combinations

import numpy as np
import pytest
from conftest import run
from hypothesis import given, settings
from hypothesis import strategies as st

from cardgen.core.diagnostics import InputError
from cardgen.core.geometry import Box, Paper
from cardgen.core.shapes.card_shape import CardSize
from cardgen.core.shapes.circle import CIRCLE
from cardgen.core.shapes.rectangle import RECTANGLE
from cardgen.game.sizes import card_size, paper_size
from cardgen.printing.marks import bleed_outlines
from cardgen.printing.packing import arrange, behind, in_portrait, mirrored
from cardgen.printing.settings import mirror_axis

SIDE = st.floats(25, 230)
SIZES = (
    st.builds(CardSize, st.just("s"), SIDE, SIDE, st.just(RECTANGLE))
    | SIDE.map(lambda d: CardSize("s", d, d, CIRCLE))
    | SIDE.map(lambda flats: card_size(f"hex:{flats:.2f}mm"))
    | SIDE.map(lambda flats: card_size(f"hex:{flats:.2f}mm-pointy"))
)
PAPERS = st.builds(Paper, st.just("p"), st.floats(100, 300), st.floats(300, 450))
SPACE = st.none() | st.floats(0, 8)


def _between_hexagons(a, b):
    across, down = np.subtract(a.centre, b.centre)[:: 1 if a.width > a.height else -1]
    ways = np.radians([30, 90, 150])
    return np.abs(across * np.cos(ways) + down * np.sin(ways)).max() - a.shorter_side


@pytest.mark.parametrize(("sheet", "count"), [("a4", 20), ("letter", 18)])
@pytest.mark.parametrize("name", ["hex:50mm", "hex:50mm-pointy"])
def test_hexagons_lie_in_a_honeycomb(sheet, count, name):
    size = card_size(name)
    assert len(arrange(size, paper_size(sheet), size.shape.spacing(None, None)).slots) == count


@pytest.mark.slow
@settings(max_examples=400)
@given(
    SIZES, PAPERS, SPACE, SPACE, st.booleans(), st.booleans(), st.sampled_from(["long", "short"])
)
def test_any_arrangement_is_sound(size, sheet, bleed, gap, fold, turned, mode):
    spacing = size.shape.spacing(bleed, gap)
    try:
        plan = arrange(size, sheet, spacing, fold)
    except InputError as error:
        largest = card_size(error.message.get("largest"))
        assert arrange(largest, sheet, spacing, fold).slots
        return
    plan = in_portrait(plan) if turned and not fold else plan
    axis = plan.fold or mirror_axis(plan.page, mode)
    backs = [behind(slot, plan.page, axis) for slot in plan.slots]
    boxes = [slot.box for slot in (*plan.slots, *backs * fold)]
    assert all(plan.page.box.grown(-6.349).holds(box) for box in boxes)
    for a, b in combinations(boxes, 2):
        if size.shape is CIRCLE:
            assert math.dist(a.centre, b.centre) >= size.width + spacing.gap - 1e-4
        elif size.shape is not RECTANGLE:
            assert _between_hexagons(a, b) >= spacing.gap * 0.866 - 1e-3  # Corners may meet.
        else:
            assert not a.grown(spacing.gap - 1e-4).overlaps(b)
    for front, back in zip(plan.slots, backs, strict=True):
        through = mirrored(Box(*front.matrix(size).apply((0, 0)), 0, 0), plan.page, axis)
        assert back.matrix(size).apply((size.width, 0)) == pytest.approx(through[:2], abs=1e-6)


@given(SIDE, SIDE, SPACE, SPACE, st.integers(1, 30))
def test_no_cards_bleed_reaches_another_card(width, height, bleed, gap, count):
    size = CardSize("s", width / 2, height / 2, RECTANGLE)
    plan = arrange(size, paper_size("a3"), size.shape.spacing(bleed, gap))
    slots = plan.slots[:count]
    for own, outline in zip(slots, bleed_outlines(plan, slots), strict=True):
        reach = Box.around(point for _, points in outline for point in points)
        assert reach.grown(1e-6).holds(own.box)
        assert not any(reach.grown(-1e-6).overlaps(slot.box) for slot in slots if slot != own)


@pytest.mark.parametrize(
    ("size", "sheet", "count", "landscape"),
    [
        ("standard", "a4", 9, False),
        ("standard", "letter", 9, False),
        ("round", "a4", 12, False),
        ("round", "letter", 12, False),
        ("standard", "a3", 18, True),
        ("tarot", "a4", 4, False),
        ("round-large", "a4", 6, False),
    ],
)
def test_the_fullest_orientation_is_chosen(size, sheet, count, landscape):
    size = card_size(size)
    plan = arrange(size, paper_size(sheet), size.shape.spacing(None, None))
    assert (len(plan.slots), plan.page.width > plan.page.height) == (count, landscape)


def test_staggering_fits_more_circles_than_a_grid():
    size = card_size("round:25.4mm")
    assert (
        len(arrange(size, paper_size("letter"), size.shape.spacing(None, None)).slots) == 68 > 7 * 9
    )


def test_a_card_too_large_for_a_cutter_is_refused_with_the_largest_that_fits():
    assert "197.3x284.3mm" in run("export", "cutter", "--size", "200x300mm", status=2).err
    assert "round:197.3mm" in run("export", "cutter", "--size", "round:20cm", status=2).err
