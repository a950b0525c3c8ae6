"""Fill a leaflet's panels in turn. What no panel can hold runs on over the fold below it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardgen.core.geometry import Box
from cardgen.core.units import POINT
from cardgen.layout.columns import Column, ColumnRoom, fill
from cardgen.layout.resources import Resources
from cardgen.layout.slices import Slice, height_of, kept_where, space
from cardgen.printing.packing import MARGIN
from cardgen.rulesheet.blocks import Rulesheet
from cardgen.rulesheet.layout.block_layout import BlockLayout, PageNumbers, page_numbers
from cardgen.rulesheet.layout.figure_layout import smallest_type
from cardgen.rulesheet.leaflet_folds import FoldPlan, LeafletPanel
from cardgen.rulesheet.styles import styles_for

# Under what has run over a fold.
_GAP = 1.5


class PanelFlow:
    """`areas` are those of the text in every panel, `rows` to a column. The first is the title's.

    Past the last, panels go on as on a further sheet, so that a text too long can be measured.
    """

    def __init__(self, areas: Sequence[Box], rows: int) -> None:
        self._areas, self._rows = areas, rows
        self.shortest = min(area.height for area in areas)
        self._tallest = areas[rows - 1].bottom - areas[0].y

    def columns(self, slices: Sequence[Slice]) -> list[Column]:
        """One for each panel after the title's."""
        columns: list[Column] = [[]]
        for run, runs_over in self._parts(slices):
            more = self._run_over if runs_over else self._filled
            first, *rest = more(run, len(columns), height_of(columns[-1]))
            columns[-1:] = [columns[-1] + first, *rest]
        return columns

    def _area(self, panel: int) -> Box:
        return self._areas[panel % len(self._areas)]

    def _parts(self, slices: Sequence[Slice]) -> Iterator[tuple[list[Slice], bool]]:
        """Each slice that runs over, with any heading above it, and the slices between those."""
        waiting: list[Slice] = []
        for each in slices:
            if not self.shortest + 1e-6 < each.height <= self._tallest:
                waiting.append(each)
                continue
            is_headed = waiting and waiting[-1].bookmark
            fits = is_headed and height_of([waiting[-1], each]) <= self._tallest
            run = [waiting.pop(), each] if fits else [each]
            yield from ((waiting, False), (run, True))
            waiting = []
        yield waiting, False

    def _filled(self, slices: list[Slice], panel: int, used: float) -> list[Column]:
        gap = max(slices[0].gap, _GAP) if slices and used else 0

        def height(index: int) -> float:
            return self._area(panel + index).height - (0 if index else used + gap)

        room = ColumnRoom(height, self.shortest, lambda index: (panel + index) % self._rows == 0)
        first, *rest = fill(slices, room)
        return [[Slice(space(gap)), *first] if first and gap else first, *rest]

    def _run_over(self, run: list[Slice], panel: int, used: float) -> list[Column]:
        """It starts where there is room below, and leaves a space in each panel that it enters."""
        run = run if used else [run[0]._replace(gap=0), *run[1:]]
        area, bottom = self._area(panel), self._area(panel).y + used + height_of(run)
        lowest = self._area(panel + self._rows - 1 - panel % self._rows)
        is_nearly_full = used > 0 and used + height_of(run[:-1]) > 0.8 * area.height
        if bottom > lowest.bottom + 1e-6 or is_nearly_full:
            return [[], *self._run_over(run, panel + 1, 0)]
        columns = [run]
        while bottom > self._area(panel).bottom + 1e-6:
            panel += 1
            columns.append([Slice(space(max(0, bottom - self._area(panel).y)))])
        return columns


# MERGED: Flow the rules through a leaflet's panels, in the largest type that fits.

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


def text_area(panel: LeafletPanel, folding: FoldPlan) -> Box:
    """Clear of the folds and of what a printer cannot reach. All are as wide as the narrowest."""
    printable = folding.page.box.grown(-MARGIN)
    free = panel.box.grown(-FROM_FOLD).within(printable)
    width = min(free.width, panel.box.width - MARGIN - FROM_FOLD)
    return Box(free.centre[0] - width / 2, free.y, width, free.height - NUMBER_STRIP)


def leaflet_text(sheet: Rulesheet, folding: FoldPlan, resources: Resources) -> LeafletText:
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
