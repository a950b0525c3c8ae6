"""Flow the rules through a leaflet's panels, in the largest type that fits."""

from collections.abc import Iterator
from typing import NamedTuple

from cardgen.core.geometry import Box
from cardgen.core.units import POINT
from cardgen.layout.columns import Column
from cardgen.layout.resources import Resources
from cardgen.layout.slices import Slice, kept_where
from cardgen.printing.packing import MARGIN
from cardgen.rulesheet.block_layout import BlockLayout
from cardgen.rulesheet.blocks import Rulesheet
from cardgen.rulesheet.contents import PageNumbers, page_numbers
from cardgen.rulesheet.leaflet_flow import PanelFlow
from cardgen.rulesheet.leaflet_folds import Folding, Panel
from cardgen.rulesheet.lettering import smallest_type
from cardgen.rulesheet.styles import styles_for

SMALLEST_TYPE = 7 * POINT
# Each size in points, and whether each block stays whole if a panel can hold it.
_TRIES = (
    *((points, True) for points in (9.4, 9, 8.6, 8.3, 8, 7.7)),
    *((points, False) for points in (8, 7.7, 7.4, 7.2, 7)),
)
# Rules that take this many times the panels in the smallest type fit in no other.
_HOPELESS = 1.1
# In millimetres: from a fold to the text, and the strip at a panel's foot that has its number.
FROM_FOLD, NUMBER_STRIP = 1.8, 2.4


class LeafletText(NamedTuple):
    """A column for each panel after the title's. There may be more than there is `room` for."""

    columns: list[Column]
    room: int
    scripts: frozenset[str]

    @property
    def fits(self) -> bool:
        return len(self.columns) <= self.room

    def too_small(self) -> Iterator[tuple[Slice, float]]:
        """What had to shrink below the smallest type, and the size that it came to."""
        for each in (each for column in self.columns for each in column):
            if (
                size := smallest_type(each.content.at(0, 0).ops, self.scripts)
            ) < SMALLEST_TYPE - 1e-4:
                yield each, size


def text_area(panel: Panel, folding: Folding) -> Box:
    """Clear of the folds and of what a printer cannot reach. All are as wide as the narrowest."""
    printable = folding.page.box.grown(-MARGIN)
    free = panel.box.grown(-FROM_FOLD).within(printable)
    width = min(free.width, panel.box.width - MARGIN - FROM_FOLD)
    return Box(free.centre[0] - width / 2, free.y, width, free.height - NUMBER_STRIP)


def leaflet_text(sheet: Rulesheet, folding: Folding, resources: Resources) -> LeafletText:
    """In the smallest type, if none fits."""
    areas = [text_area(panel, folding) for panel in folding.panels]
    flow = PanelFlow(areas, folding.rows)

    def flowed(points: float, whole: bool, numbers: PageNumbers) -> LeafletText:
        styles = styles_for(resources.palette, points, SMALLEST_TYPE, sheet.right_to_left)
        layout = BlockLayout(resources, styles, flow.shortest, numbers)
        slices = layout.blocks(sheet.blocks, areas[0].width)
        columns = flow.columns(_blocks_whole(slices) if whole else slices)
        return LeafletText(columns, len(areas) - 1, sheet.scripts)

    tightest = flowed(*_TRIES[-1], {})
    if len(tightest.columns) > _HOPELESS * tightest.room:
        return tightest
    for points, whole in _TRIES:
        if (text := flowed(points, whole, {})).fits and not any(text.too_small()):
            break
    if sheet.has_contents:
        return flowed(points, whole, page_numbers(text.columns, 2, 1))
    return text


def _blocks_whole(slices: list[Slice]) -> list[Slice]:
    return kept_where(lambda one, after: one.origin == after.origin, slices)
