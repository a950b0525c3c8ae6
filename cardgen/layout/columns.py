"""Flow slices into columns, and place the columns on pages."""

import math
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise, zip_longest
from typing import NamedTuple

from cardgen.core.batches import batches
from cardgen.core.geometry import Box
from cardgen.core.scene import Bookmark
from cardgen.layout.column_slices import ColumnSlice, height_of, padded, space
from cardgen.layout.measure_and_place import PlacedBox, combine

_GUTTER = 7.0
# Above and below what spans the columns.
_GAP_AROUND_WIDE = 3.5
# A page or a column less full than this looks like a mistake.
NEARLY_EMPTY = 1 / 3
# A heading, a line of text, a table's header and its first row.
_OPENING_SLICES = 4
# No line of ordinary text is taller.
_TALLEST_LINE = 7

Column = list[ColumnSlice]


class PageArea(NamedTuple):
    """The part of each page that the columns fill. On the first, they start `banner` lower."""

    box: Box
    columns: int = 1
    banner: float = 0
    right_to_left: bool = False

    @property
    def column_width(self) -> float:
        return (self.box.width + _GUTTER) / self.columns - _GUTTER

    def column_height(self, column: int) -> float:
        return self.box.height - self.banner * (column < self.columns)

    @property
    def tallest(self) -> float:
        """The most height for what cannot break. It need not fit under a very tall banner."""
        return max(self.column_height(0), self.box.height / 2)

    def page_count(self, columns: Sequence[Column]) -> int:
        return math.ceil(len(columns) / self.columns)


def flow(slices: Sequence[ColumnSlice], area: PageArea, level: bool = False) -> list[Column]:
    """Flow slices into the columns of as many pages as they need.

    With `level`, the columns before a page break or the end are as even as they can be. Before wide
    slices they always are. Those go in a page's first column, and leave a space in the others.
    """
    slices = [
        _shrunk_to(each, 0.9 * area.tallest)
        for each in slices
        if not each.column_break or (area.columns > 1 and not each.wide)
    ]
    parts = [list(part) for _, part in groupby(slices, lambda each: (each.page_break, each.wide))]
    parts = [part for part in parts if not all(each.column_break for each in part)]
    columns: list[Column] = []
    on_same_page = False
    for part, following in zip_longest(parts, parts[1:]):
        if not part[0].page_break:
            columns += [[] for _ in range(-len(columns) % area.columns)]
            done = len(columns) - area.columns * on_same_page
            above = _padded_to_one_height(columns[done:], _GAP_AROUND_WIDE) if on_same_page else []
            band_area = area._replace(
                banner=area.banner * (not done) + sum(map(height_of, above[:1]))
            )
            below = _fill_band(part, band_area, level or bool(following and following[0].wide))
            columns[done:] = [[*a, *b] for a, b in zip_longest(above, below, fillvalue=())]
        on_same_page = not part[0].page_break
    return columns or [[]]


def fill(slices: Sequence[ColumnSlice], area: PageArea) -> list[Column]:
    slices = [_shrunk_to(each, area.box.height) for each in slices]
    return _fill_to_cap(slices, area, area.column_height)


def place_pages(
    columns: Sequence[Column], area: PageArea
) -> tuple[list[PlacedBox], list[Bookmark]]:
    pages, bookmarks = list[PlacedBox](), list[Bookmark]()
    for page, on_page in enumerate(batches(columns, area.columns)):
        top = area.box.y + area.banner * (page == 0)
        spots = _in_reading_order(on_page, area, top)
        pages.append(combine(area.box, (each.content.at(x, y) for each, x, y in spots)))
        bookmarks += (Bookmark(each.bookmark, page, y) for each, _, y in spots if each.bookmark)
    return pages, bookmarks


def _in_reading_order(
    columns: Sequence[Column], area: PageArea, top: float
) -> list[tuple[ColumnSlice, float, float]]:
    """Return each slice of a page, with its left and top."""
    bands = defaultdict[int, list[tuple[ColumnSlice, float, float]]](list)
    for across, column in enumerate(columns):
        place = area.columns - 1 - across if area.right_to_left else across
        x, y, band = area.box.x + place * (area.column_width + _GUTTER), top, 0
        for each in column:
            bands[band].append((each, area.box.x if each.wide else x, y + each.gap))
            y, band = y + each.gap + each.height, band + each.ends_band
    return [spot for band in sorted(bands) for spot in bands[band]]


def _fill_band(slices: list[ColumnSlice], area: PageArea, level: bool) -> list[Column]:
    """Fill columns with slices that are either all wide or all narrow."""
    if slices[0].wide:
        pages = fill(slices, area._replace(columns=1))
        others: list[Column] = [[] for _ in range(area.columns - 1)]
        return [column for page in pages for column in _padded_to_one_height([page, *others], 0)]
    columns = fill(slices, area)
    return _balanced(slices, area, columns) if level else columns


def _padded_to_one_height(columns: Sequence[Column], gap: float) -> list[Column]:
    """Fill out each column with a space, to the height of the tallest and `gap` more."""
    height = max(map(height_of, columns)) + gap
    return [
        [*column, ColumnSlice(space(height - height_of(column)), ends_band=True)]
        for column in columns
    ]


def _balanced(slices: list[ColumnSlice], area: PageArea, best: list[Column]) -> list[Column]:
    """Search for the least height of the last page's columns that needs no further page."""
    pages = area.page_count(best)
    last, low, high = (pages - 1) * area.columns, 0.0, area.box.height

    def capped(height: float) -> list[Column]:
        def cap(index: int) -> float:
            return min(area.column_height(index), height if index >= last else math.inf)

        return _fill_to_cap(slices, area, cap)

    while high - low > 1 and area.columns > 1:
        columns = capped(middle := (low + high) / 2)
        if area.page_count(columns) <= pages:
            best, high = columns, middle
        else:
            low = middle
    return best


def _fill_to_cap(
    slices: Sequence[ColumnSlice], area: PageArea, cap: Callable[[int], float]
) -> list[Column]:
    """Fill columns, each no taller than its `cap` unless one run alone is."""
    height, usual = area.column_height, area.box.height
    columns: list[Column] = [[]]
    used, waiting, must_break = 0.0, deque(_runs(slices)), False
    while waiting:
        run, index = waiting.popleft(), len(columns) - 1
        if run[0].column_break:
            must_break = bool(columns[-1])
            continue
        alone = height_of(run) - run[0].gap
        if len(run) > 1 and alone > max(height(index + bool(columns[-1])), NEARLY_EMPTY * usual):
            waiting.extendleft(reversed(_split_run(run, usual, used)))
            continue
        if columns[-1] and (must_break or used + height_of(run) > cap(index)):
            columns.append([])
        if not columns[-1]:
            while height(len(columns) - 1) < min(alone, usual) - 1e-6:
                columns.append([])
            run, used, must_break = starting_a_column(run, height(len(columns) - 1)), 0, False
        columns[-1] += run
        used += height_of(run)
    return columns


def starting_a_column(run: list[ColumnSlice], height: float) -> list[ColumnSlice]:
    """Drop the gap above a run, and repeat its table's header there if there is room."""
    header = run[0].header
    if header and height_of([header, *run]) <= height:
        run = [header, *run]
    return [run[0]._replace(gap=0), *run[1:]]


def _split_run(run: list[ColumnSlice], height: float, used: float) -> list[list[ColumnSlice]]:
    """Split a run too tall for a column: before its table if it can, else between slices."""
    table = next((n - 1 for n, each in enumerate(run) if each.header), 0)
    after_text = table > 0 and not run[table - 1].bookmark
    filled = used + height_of(run[:table]) > NEARLY_EMPTY * height
    if after_text and filled and height_of(run[table:]) <= height:
        return [run[:table], run[table:]]
    counts = range(min(_OPENING_SLICES, len(run) - 1), 1, -1)
    start = next((count for count in counts if height_of(run[:count]) < 0.6 * height), 1)
    parts = [run[:start]]
    for before, each in pairwise(run[start - 1 :]):
        # No heading, picture or last line is left alone, unless the run would stay as it was.
        heads = before.bookmark or before.captioned or (each.header and not before.header)
        is_last_line = each is run[-1] and each.height < _TALLEST_LINE and not each.header
        if (heads or is_last_line) and len(parts[-1]) < len(run) - 1:
            parts[-1].append(each)
        else:
            parts.append([each])
    return parts


def _shrunk_to(each: ColumnSlice, tallest: float) -> ColumnSlice:
    if each.height <= tallest:
        return each
    smaller = each.content.scaled(tallest / each.height)
    return each._replace(content=padded(smaller, left=(each.content.width - smaller.width) / 2))


def _runs(slices: Sequence[ColumnSlice]) -> Iterator[list[ColumnSlice]]:
    """Yield the runs of slices that should stay together. A column break is a run by itself."""
    run: list[ColumnSlice] = []
    for each, following in zip_longest(slices, slices[1:]):
        run.append(each)
        if not each.keep or each.column_break or not following or following.column_break:
            yield run
            run = []
