"""Plan the zigzag folds that make one sheet fit in the game's box."""

import math
from typing import NamedTuple

from cardgen.core.diagnostics import InputError
from cardgen.core.geometry import Box, Paper
from cardgen.core.shapes.card_shape import CardSize
from cardgen.layout.columns import PageArea
from cardgen.printing.packing import MARGIN

# In millimetres. Office paper is 0.1 thick, and folds do not lie quite flat.
_LAYER_THICKNESS = 0.16
# A smaller panel would hold only a few words to a line, or a few lines.
_NARROWEST, _SHORTEST = 40.0, 30.0
# From a fold to the text, and from the middle of a mark for a fold to its ends.
_FOLD_MARGIN, TICK = 2.0, 1.2
# The room for a column's number.
_FOOT = 2.5


class FoldPlan(NamedTuple):
    """The grid of panels that a sheet folds into. `page` is turned as the leaflet is read."""

    page: Paper
    columns: int
    rows: int
    right_to_left: bool = False

    @property
    def panel_size(self) -> tuple[float, float]:
        return self.page.width / self.columns, self.page.height / self.rows

    @property
    def layers(self) -> int:
        return self.columns * self.rows

    @property
    def thickness(self) -> float:
        """The thickness of the folded leaflet, in millimetres."""
        return self.layers * _LAYER_THICKNESS

    @property
    def text_boxes(self) -> list[Box]:
        """The columns of text in reading order, on the front and then on the back.

        They are equally wide, and clear of the printer's margin and of the folds between them.
        """
        panel, height = self.panel_size[0], self.page.height - 2 * MARGIN - _FOOT
        # A single column has the marks for its folds at its sides.
        edge = MARGIN if self.columns > 1 else MARGIN + TICK + _FOLD_MARGIN
        width = panel - edge - (_FOLD_MARGIN if self.columns > 1 else edge)
        step = (self.page.width - 2 * edge - width) / max(self.columns - 1, 1)
        boxes = [Box(edge + n * step, MARGIN, width, height) for n in range(self.columns)]
        return 2 * (boxes[::-1] if self.right_to_left else boxes)

    @property
    def capacity(self) -> int:
        return 2 * self.columns

    @property
    def title_box(self) -> Box:
        """The top of the first column, which is outside when the sheet is folded."""
        first = self.text_boxes[0]
        return first._replace(height=min(first.height, self.panel_size[1] - _FOLD_MARGIN - first.y))

    @property
    def area(self) -> PageArea:
        """The room for text, with each column as a page. The first starts under the title."""
        first = self.text_boxes[0]
        return PageArea(first, banner=min(first.height, self.title_box.height + 2 * _FOLD_MARGIN))


def plan_folds(paper: Paper, room: CardSize, right_to_left: bool = False) -> FoldPlan:
    """Choose the plan with the fewest layers, and then the widest panels.

    The leaflet may lie on its side in the box. Raises an InputError if `room` is too small for
    legible panels.
    """
    plans = (
        FoldPlan(
            page, _part_count(page.width, across), _part_count(page.height, down), right_to_left
        )
        for page in (paper, paper.turned())
        for across, down in ((room.width, room.height), (room.height, room.width))
    )
    if readable := list(filter(_is_readable, plans)):
        return min(readable, key=lambda each: (each.layers, -each.panel_size[0]))
    raise InputError("leaflet-box-too-small", width=room.width, height=room.height)


def _part_count(whole: float, most: float) -> int:
    return math.ceil(whole / most - 1e-9)


def _is_readable(plan: FoldPlan) -> bool:
    width, height = plan.panel_size
    return width >= _NARROWEST and height >= _SHORTEST
