"""Plan the zigzag folds that make one sheet fit in the game's box."""

import math
from typing import NamedTuple

from cardgen.core.diagnostics import InputError
from cardgen.core.geometry import Box, Paper
from cardgen.core.shapes.card_shape import CardSize

# In millimetres. Office paper is 0.1 thick, and folds do not lie quite flat.
_LAYER_THICKNESS = 0.16
# A smaller panel would hold only a few words to a line, or a few lines.
_NARROWEST, _SHORTEST = 40.0, 30.0


class LeafletPanel(NamedTuple):
    """A panel on the front (`side` 0) or the back (1). Its `box` is as seen on that side."""

    side: int
    box: Box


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
    def panels(self) -> list[LeafletPanel]:
        """The panels in reading order: down each column of the front, and then of the back."""
        width, height = self.panel_size
        return [
            LeafletPanel(side, Box(column * width, row * height, width, height))
            for side in (0, 1)
            for column in range(self.columns)[:: -1 if self.right_to_left else 1]
            for row in range(self.rows)
        ]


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
