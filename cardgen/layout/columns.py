"""Flow slices into columns, and place the columns on pages."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from cardgen.geometry import Box
from cardgen.layout.boxes import Placed, holding
from cardgen.layout.stacks_and_slices import Slice, height_of
from cardgen.scene import Bookmark

_GUTTER = 7.0
# A page or a column less full than this looks like a mistake.
NEARLY_EMPTY = 1 / 3
# A heading, a line of text, a table's header and its first row.
_OPENING_SLICES = 4

Column = list[Slice]


class PageArea(NamedTuple):
    """The part of each page that the columns fill. On the first, they start `banner` lower."""

    box: Box
    columns: int = 1
    banner: float = 0

    @property
    def column_width(self) -> float:
        return (self.box.width + _GUTTER) / self.columns - _GUTTER

    def column_height(self, column: int) -> float:
        return self.box.height - self.banner * (column < self.columns)

    def page_count(self, columns: Sequence[Column]) -> int:
        return math.ceil(len(columns) / self.columns)


def flow(slices: Sequence[Slice], area: PageArea, level: bool = False) -> list[Column]:
    """With `level`, the columns before a page break or the end are as even as they can be."""
    columns: list[Column] = []
    for is_break, part in groupby(slices, lambda each: each.page_break):
        if not is_break:
            columns += [[] for _ in range(-len(columns) % area.columns)]
            own = area._replace(banner=0) if columns else area
            columns += (_levelled if level else _filled)(list(part), own)
    return columns or [[]]


def place_pages(columns: Sequence[Column], area: PageArea) -> tuple[list[Placed], list[Bookmark]]:
    pages, bookmarks = [list[Placed]() for _ in range(area.page_count(columns))], []
    for index, column in enumerate(columns):
        page, across = divmod(index, area.columns)
        x = area.box.x + across * (area.column_width + _GUTTER)
        y = area.box.y + area.banner * (page == 0)
        for each in column:
            y += each.gap
            pages[page].append(each.content.at(x, y))
            bookmarks += [Bookmark(each.bookmark, page, y)] * bool(each.bookmark)
            y += each.height
    return [holding(area.box, placed) for placed in pages], bookmarks


def _levelled(slices: list[Slice], area: PageArea) -> list[Column]:
    """Search for the least height of the last page's columns that needs no further page."""
    best = _filled(slices, area)
    pages = area.page_count(best)
    last, low, high = (pages - 1) * area.columns, 0.0, area.box.height
    while high - low > 1 and area.columns > 1:
        tried = _filled(slices, area, last, middle := (low + high) / 2)
        if area.page_count(tried) <= pages:
            best, high = tried, middle
        else:
            low = middle
    return best


def _filled(
    slices: Sequence[Slice], area: PageArea, capped_from: int = 0, cap: float = math.inf
) -> list[Column]:
    """Columns from `capped_from` on are no taller than `cap`, unless one run alone is."""
    columns: list[Column] = [[]]
    used, waiting = 0.0, deque(_runs(slices, 0.9 * area.column_height(0)))
    while waiting:
        run, index = waiting.popleft(), len(columns) - 1
        if len(run) > 1 and height_of(run) > area.column_height(index + bool(columns[-1])):
            waiting.extendleft(reversed(_broken_up(run, area, used)))
            continue
        room = min(area.column_height(index), cap if index >= capped_from else math.inf)
        if columns[-1] and used + height_of(run) > room:
            columns.append([])
            run, used = [*filter(None, [run[0].header]), *run], 0
        if not columns[-1]:
            run = [run[0]._replace(gap=0), *run[1:]]
        columns[-1] += run
        used += height_of(run)
    return columns


def _broken_up(run: list[Slice], area: PageArea, used: float) -> list[list[Slice]]:
    """Split a run too tall for a column: before its table if it can, else between slices."""
    table = next((n - 1 for n, each in enumerate(run) if each.header), 0)
    after_text = table > 0 and not run[table - 1].bookmark
    filled = used + height_of(run[:table]) > NEARLY_EMPTY * area.box.height
    if after_text and filled and height_of(run[table:]) <= area.box.height:
        return [run[:table], run[table:]]
    opening = run[:_OPENING_SLICES]
    start = (
        len(opening)
        if run[len(opening) :] and height_of(opening) < area.column_height(0) / 3
        else 1
    )
    return [run[:start], *([each] for each in run[start:])]


def _runs(slices: Sequence[Slice], tallest: float) -> Iterator[list[Slice]]:
    """Slices that should stay together. One that is too tall by itself is made smaller."""
    run: list[Slice] = []
    for index, each in enumerate(slices, 1):
        too_tall = each.height > tallest
        run.append(
            each._replace(content=each.content.scaled(tallest / each.height)) if too_tall else each
        )
        if not each.keep or index == len(slices):
            yield run
            run = []
