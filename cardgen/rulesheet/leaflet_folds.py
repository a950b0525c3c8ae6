"""Fold one sheet, zigzag both ways, until it fits in a box."""

import math
from typing import NamedTuple

from cardgen.core.diagnostics import worded_error
from cardgen.core.geometry import Box, Paper
from cardgen.core.shapes.card_shape import CardSize

# Office paper is 0.1 mm thick, and folds do not lie quite flat.
_LAYER = 0.16
# Less than this would hold a few words to a line, or a few lines to a panel.
_NARROWEST, _SHORTEST = 40.0, 30.0


class LeafletPanel(NamedTuple):
    """`side` is 0 for the front of the sheet, and 1 for its back. `box` is as seen on that side."""

    side: int
    box: Box


class FoldPlan(NamedTuple):
    """`page` is the paper, turned as the leaflet is read."""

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
        """Folded, in millimetres."""
        return self.layers * _LAYER

    @property
    def panels(self) -> list[LeafletPanel]:
        """In reading order: down each column of the front, and then of the back."""
        width, height = self.panel_size
        return [
            LeafletPanel(side, Box(column * width, row * height, width, height))
            for side in (0, 1)
            for column in range(self.columns)[:: -1 if self.right_to_left else 1]
            for row in range(self.rows)
        ]


def folding_for(paper: Paper, room: CardSize, right_to_left: bool = False) -> FoldPlan:
    """With the fewest layers and then the widest panels, which may lie on their side in the box.

    Raises a Fault if the room is too small for panels that can be read.
    """
    foldings = (
        FoldPlan(page, _parts(page.width, across), _parts(page.height, down), right_to_left)
        for page in (paper, paper.turned())
        for across, down in ((room.width, room.height), (room.height, room.width))
    )
    if readable := list(filter(_is_readable, foldings)):
        return min(readable, key=lambda each: (each.layers, -each.panel_size[0]))
    cause = f"a box for cards of {room.width:.0f} x {room.height:.0f} mm is too small for a leaflet"
    raise worded_error(cause, "Use larger cards, or --format booklet.")


def _parts(whole: float, most: float) -> int:
    return math.ceil(whole / most - 1e-9)


def _is_readable(folding: FoldPlan) -> bool:
    width, height = folding.panel_size
    return width >= _NARROWEST and height >= _SHORTEST
