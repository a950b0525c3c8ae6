"""Flow the rules through a leaflet's panels, in the largest type that fits."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from cardgen.core.geometry import Box
from cardgen.core.units import POINT
from cardgen.layout.column_slices import ColumnSlice, height_of, keep_with_next_where, space
from cardgen.layout.columns import Column, ColumnHeights, fill
from cardgen.layout.resources import Resources
from cardgen.printing.packing import MARGIN
from cardgen.rulesheet.blocks import Rulesheet
from cardgen.rulesheet.layout.block_layout import BlockLayout, PageNumbers, page_numbers
from cardgen.rulesheet.layout.figure_layout import smallest_type
from cardgen.rulesheet.leaflet_folds import FoldPlan, LeafletPanel
from cardgen.rulesheet.styles import styles_for

# In millimetres: the space under a slice that has run over a fold.
_RUN_OVER_GAP = 1.5

SMALLEST_TYPE = 7 * POINT
# Each size in points, and whether each block stays whole if a panel can hold it.
_ATTEMPTS = (
    *((points, True) for points in (9.4, 9, 8.6, 8.3, 8, 7.7)),
    *((points, False) for points in (8, 7.7, 7.4, 7.2, 7)),
)
# If the smallest type takes this many times the panels, no other size is tried.
_HOPELESS_OVERFLOW = 1.1
# In millimetres: from a fold to the text, and the strip at a panel's foot that has its number.
_FOLD_MARGIN, NUMBER_STRIP = 1.8, 2.4


class LeafletColumns(NamedTuple):
    """The text of each panel after the title's. There may be more than the `capacity`."""

    columns: list[Column]
    capacity: int
    script_words: frozenset[str]

    @property
    def fits(self) -> bool:
        return len(self.columns) <= self.capacity

    def illegible_slices(self) -> Iterator[tuple[ColumnSlice, float]]:
        """Yield each slice whose type had to shrink below the minimum, with that type's size."""
        for each in chain.from_iterable(self.columns):
            size = smallest_type(each.content.at(0, 0).ops, self.script_words)
            if size < SMALLEST_TYPE - 1e-4:
                yield each, size


def flow_leaflet(sheet: Rulesheet, plan: FoldPlan, resources: Resources) -> LeafletColumns:
    """Flow the rules in the largest type that fits, or else in the smallest."""
    areas = [text_area(panel, plan) for panel in plan.panels]
    flow = _PanelFlow(areas, plan.rows)

    def flowed(points: float, whole: bool, numbers: PageNumbers) -> LeafletColumns:
        styles = styles_for(resources.palette, points, SMALLEST_TYPE, sheet.right_to_left)
        layout = BlockLayout(resources, styles, flow.shortest, numbers)
        slices = layout.blocks(sheet.blocks, areas[0].width)
        columns = flow.columns(_blocks_whole(slices) if whole else slices)
        return LeafletColumns(columns, len(areas) - 1, sheet.script_words)

    tightest = flowed(*_ATTEMPTS[-1], {})
    if len(tightest.columns) > _HOPELESS_OVERFLOW * tightest.capacity:
        return tightest
    for points, whole in _ATTEMPTS:
        if (text := flowed(points, whole, {})).fits and not any(text.illegible_slices()):
            break
    if sheet.has_contents:
        return flowed(points, whole, page_numbers(text.columns, 2, 1))
    return text


def text_area(panel: LeafletPanel, plan: FoldPlan) -> Box:
    """Return a panel's box for text, clear of the folds and of the printer's margin.

    All are as wide as the narrowest.
    """
    printable = plan.page.box.grown(-MARGIN)
    free = panel.box.grown(-_FOLD_MARGIN).within(printable)
    width = min(free.width, panel.box.width - MARGIN - _FOLD_MARGIN)
    return Box(free.centre[0] - width / 2, free.y, width, free.height - NUMBER_STRIP)


def _blocks_whole(slices: list[ColumnSlice]) -> list[ColumnSlice]:
    return keep_with_next_where(lambda one, after: one.origin == after.origin, slices)


class _PanelFlow:
    """Fills panels in turn. A slice that no panel can hold runs on over the fold below it.

    `areas` are the text areas of all panels, `rows` to a column, and the first is the title's. Past
    the last they start again, so that rules that are too long can be measured.
    """

    def __init__(self, areas: Sequence[Box], rows: int) -> None:
        self._areas, self._rows = areas, rows
        self.shortest = min(area.height for area in areas)
        self._tallest = areas[rows - 1].bottom - areas[0].y

    def columns(self, slices: Sequence[ColumnSlice]) -> list[Column]:
        """Return a column for each panel after the title's."""
        columns: list[Column] = [[]]
        for run, runs_over in self._split_at_tall_slices(slices):
            more = self._run_over if runs_over else self._fill
            first, *rest = more(run, len(columns), height_of(columns[-1]))
            columns[-1:] = [columns[-1] + first, *rest]
        return columns

    def _area(self, panel: int) -> Box:
        return self._areas[panel % len(self._areas)]

    def _split_at_tall_slices(
        self, slices: Sequence[ColumnSlice]
    ) -> Iterator[tuple[list[ColumnSlice], bool]]:
        """Yield runs of slices, and whether each is a tall one that must cross a fold.

        A tall slice takes the heading above it along.
        """
        waiting: list[ColumnSlice] = []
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

    def _fill(self, slices: list[ColumnSlice], panel: int, used: float) -> list[Column]:
        gap = max(slices[0].gap, _RUN_OVER_GAP) if slices and used else 0

        def height(index: int) -> float:
            return self._area(panel + index).height - (0 if index else used + gap)

        room = ColumnHeights(height, self.shortest, lambda index: (panel + index) % self._rows == 0)
        first, *rest = fill(slices, room)
        return [[ColumnSlice(space(gap)), *first] if first and gap else first, *rest]

    def _run_over(self, run: list[ColumnSlice], panel: int, used: float) -> list[Column]:
        """Start a tall run where there is room below, and leave space in the panels it enters."""
        run = run if used else [run[0]._replace(gap=0), *run[1:]]
        area, bottom = self._area(panel), self._area(panel).y + used + height_of(run)
        lowest = self._area(panel + self._rows - 1 - panel % self._rows)
        is_nearly_full = used > 0 and used + height_of(run[:-1]) > 0.8 * area.height
        if bottom > lowest.bottom + 1e-6 or is_nearly_full:
            return [[], *self._run_over(run, panel + 1, 0)]
        columns = [run]
        while bottom > self._area(panel).bottom + 1e-6:
            panel += 1
            columns.append([ColumnSlice(space(max(0, bottom - self._area(panel).y)))])
        return columns
