"""Share a width among the columns of a table, and lay its rows out as slices."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, groupby
from operator import attrgetter
from typing import NamedTuple

from cardgen.core.colors import Color
from cardgen.core.scene import Stroke
from cardgen.layout.column_slices import (
    ColumnSlice,
    keep_together,
    padded,
    panel,
    ruled_line,
    slice_across,
    stacked,
    with_underlay,
)
from cardgen.layout.measure_and_place import MeasuredBox, arrange
from cardgen.layout.text_boxes import text_slices, widest_line
from cardgen.text.lines import DrawIcon
from cardgen.text.typesetter import Paragraph, TextStyle

_GAP, _PADDING = 1.8, 0.65
# Keeps words off the edge of a row's ground, where there is room.
_INSET = 0.8


class MeasuredCell(NamedTuple):
    """A cell's widths when it wraps most and least. `slices` lays it out at a given width.

    It may `shrink` by so much more, before the whole table must. It spans `columns` and `rows`, and
    the places that it covers hold cells that span none.
    """

    narrowest: float
    widest: float
    slices: Callable[[float], list[ColumnSlice]]
    shrink: float = 0
    columns: int = 1
    rows: int = 1

    @property
    def least(self) -> float:
        return self.narrowest - self.shrink


class TableRow(NamedTuple):
    """A row of cells, with `line` ruled under it. One that is `tied` stays with the next."""

    cells: Sequence[MeasuredCell]
    line: Stroke
    is_header: bool = False
    ground: Color | None = None
    tied: bool = False


class _Grid(NamedTuple):
    """The widths of a table's columns, in reading order, and the margin at either side."""

    widths: Sequence[float]
    inset: float
    right_to_left: bool

    @property
    def width(self) -> float:
        return _with_gaps(self.widths) + 2 * self.inset

    def place(self, column: int, count: int) -> tuple[float, float]:
        """Return the left edge and the width of some columns."""
        start = self.inset + sum(self.widths[:column]) + _GAP * column
        width = _with_gaps(self.widths[column : column + count])
        return self.width - start - width if self.right_to_left else start, width


def text_cell(text: Sequence[Paragraph], style: TextStyle, icon: DrawIcon) -> MeasuredCell:
    narrowest, widest = (widest_line(text, room) * style.size + 0.01 for room in (0, math.inf))
    return MeasuredCell(narrowest, widest, lambda width: text_slices(text, style, width, icon))


def stacked_cell(parts: Sequence[MeasuredCell]) -> MeasuredCell:
    def slices(width: float) -> list[ColumnSlice]:
        return [each for part in parts for each in part.slices(width)]

    narrowest = max((part.narrowest for part in parts), default=0)
    widest = max((part.widest for part in parts), default=0)
    least = max((part.least for part in parts), default=0)
    return MeasuredCell(narrowest, widest, slices, narrowest - least)


def narrowest_width(rows: Sequence[TableRow]) -> float:
    """Return how wide the table must be, for no word to be broken."""
    return _with_gaps(_needed_widths(rows, attrgetter("least")))


def widest_width(rows: Sequence[TableRow]) -> float:
    return _with_gaps(_needed_widths(rows, attrgetter("widest")))


def table_slices(
    rows: Sequence[TableRow], width: float, tallest_row: float, right_to_left: bool
) -> list[ColumnSlice]:
    """Lay out a table, scaled down if its words need it. A row over `tallest_row` may break."""
    inset = max(0, min(_INSET, (width - narrowest_width(rows)) / 2)) if rows[0].ground else 0
    widths = _column_widths(rows, width - 2 * inset - _GAP * (len(rows[0].cells) - 1))
    grid = _Grid(widths, inset, right_to_left)
    header, slices = None, list[ColumnSlice]()
    for band in _bands(rows):
        parts = [
            ColumnSlice(part.scaled(width / grid.width), header=header)
            for part in _band_parts(band, grid, tallest_row)
        ]
        header = parts[0] if band[0].is_header and len(parts) == 1 else header
        slices += parts
    return keep_together(slices)


def _with_gaps(widths: Sequence[float]) -> float:
    return sum(widths) + _GAP * (len(widths) - 1)


def _column_widths(rows: Sequence[TableRow], room: float) -> list[float]:
    """Give each column what it must have, then what it should, then what saves wrapping."""
    least = _needed_widths(rows, attrgetter("least"))
    for measure in ("narrowest", "widest"):
        most = list(map(max, least, _needed_widths(rows, attrgetter(measure))))
        if sum(most) > room:
            share = max(0, room - sum(least)) / max(sum(most) - sum(least), 1e-6)
            return [low + (high - low) * share for low, high in zip(least, most, strict=True)]
        least = most
    return [wide + (room - sum(least)) / len(least) for wide in least]


def _needed_widths(
    rows: Sequence[TableRow], measure: Callable[[MeasuredCell], float]
) -> list[float]:
    """Return each column's width by one measure. A cell over several widens them alike."""
    widths = [0.01] * len(rows[0].cells)
    cells = [(n, cell) for row in rows for n, cell in enumerate(row.cells) if cell.columns]
    for column, cell in sorted(cells, key=lambda pair: pair[1].columns):
        spanned = slice(column, column + cell.columns)
        if (shortfall := measure(cell) - _with_gaps(widths[spanned])) > 0:
            widths[spanned] = [width + shortfall / cell.columns for width in widths[spanned]]
    return widths


def _bands(rows: Sequence[TableRow]) -> Iterator[Sequence[TableRow]]:
    """Group the rows that are tied together, or that cells span."""
    start = end = 0
    for index, row in enumerate(rows):
        end = max(end, index + 1 + row.tied, *(index + cell.rows for cell in row.cells))
        if end == index + 1:
            yield rows[start:end]
            start = end


def _band_parts(band: Sequence[TableRow], grid: _Grid, tallest: float) -> list[MeasuredBox]:
    """Lay rows out as one piece, or if that would be too tall in pieces that may part."""
    stacks = [list(_stacks(row, grid)) for row in band]
    cells = [(n, rows, stacked(stack)) for n, row in enumerate(stacks) for rows, stack in row]
    heights = [2 * _PADDING] * len(band)
    for first, rows, cell in sorted(cells, key=lambda each: each[1]):
        spanned = slice(first, first + rows)
        shortfall = max(0, cell.height + 2 * _PADDING - sum(heights[spanned]))
        heights[spanned] = [height + shortfall / rows for height in heights[spanned]]
    rules = list(_rules(band, grid))
    if sum(heights) > tallest:
        return [
            part
            for row, own, rule in zip(band, stacks, rules, strict=True)
            for part in _row_parts(row, [stack for _, stack in own], rule, grid.width, tallest)
        ]
    tops = list(accumulate(heights, initial=0.0))
    grounds = [
        (panel(grid.width, height, row.ground, 0), (0.0, top))
        for row, top, height in zip(band, tops, heights, strict=False)
        if row.ground
    ]
    centred = ((cell, (0, (tops[n] + tops[n + rows] - cell.height) / 2)) for n, rows, cell in cells)
    ruled = ((rule, (0, bottom)) for rule, bottom in zip(rules, tops[1:], strict=True))
    return [arrange(grid.width, tops[-1], [*grounds, *centred, *ruled])]


def _stacks(row: TableRow, grid: _Grid) -> Iterator[tuple[int, list[ColumnSlice]]]:
    """Yield the number of rows that each cell spans, and its slices in their place across."""
    for column, cell in enumerate(row.cells):
        if cell.columns:
            left, width = grid.place(column, cell.columns)
            yield cell.rows, [part.indented(left) for part in cell.slices(width)]


def _rules(band: Sequence[TableRow], grid: _Grid) -> Iterator[MeasuredBox]:
    """Draw the line under each row, but not through a cell that goes on below.

    It lies just inside the row, where the ground of a next one cannot cover it.
    """
    last_rows = [0] * len(grid.widths)
    for index, row in enumerate(band):
        for column, cell in enumerate(row.cells):
            last_rows[column : column + cell.columns] = [index + cell.rows - 1] * cell.columns
        lines, column = [], 0
        for is_open, run in groupby(last > index for last in last_rows):
            count = len(list(run))
            left, width = grid.place(column, count)
            line = ruled_line(width + 2 * grid.inset, row.line)
            lines += [] if is_open else [(line, (left - grid.inset, -row.line.width))]
            column += count
        yield arrange(grid.width, 0, lines)


def _row_parts(
    row: TableRow,
    stacks: Sequence[list[ColumnSlice]],
    rule: MeasuredBox,
    width: float,
    tallest: float,
) -> list[MeasuredBox]:
    cells = [stacked(stack) for stack in stacks]
    height = max((cell.height for cell in cells), default=0)
    if height + 2 * _PADDING <= tallest:
        parts = [arrange(width, height, [(c, (0, (height - c.height) / 2)) for c in cells])]
    else:
        parts = [part.content for part in slice_across(stacks, width)]
    parts[0] = padded(parts[0], top=_PADDING)
    parts[-1] = padded(parts[-1], bottom=_PADDING)
    if row.ground:
        parts = [with_underlay(part, panel(width, part.height, row.ground, 0)) for part in parts]
    parts[-1] = stacked([ColumnSlice(parts[-1]), ColumnSlice(rule)])
    return parts
