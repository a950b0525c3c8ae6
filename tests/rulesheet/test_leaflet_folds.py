"""How a sheet folds to fit a box."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgen.game.sizes import card_size, paper_size
from cardgen.rulesheet.leaflet_folds import plan_folds


@pytest.mark.parametrize(
    ("size", "sheet", "grid"),
    [("standard", "a4", (3, 5)), ("standard", "letter", (3, 5)), ("round", "a4", (5, 4))],
)
def test_the_usual_folds(size, sheet, grid):
    folding = plan_folds(paper_size(sheet), card_size(size))
    assert (folding.columns, folding.rows) == grid
    assert folding.thickness > 0.1 * grid[0] * grid[1]


@given(st.integers(50, 200), st.integers(50, 200), st.sampled_from(["a4", "letter", "a3", "a5"]))
def test_panels_fit_the_room_and_each_column_lies_between_its_folds(width, height, sheet):
    folding = plan_folds(paper_size(sheet), card_size(f"{width}x{height}mm"))
    short, long = sorted(folding.panel_size)
    assert short <= min(width, height) + 1e-6
    assert long <= max(width, height) + 1e-6
    panel, tall = folding.panel_size
    for n, box in enumerate(folding.text_boxes):
        left = n % folding.columns * panel
        assert left + 1.9 < box.x < box.right < left + panel - 1.9
    assert folding.title_box.bottom < tall
