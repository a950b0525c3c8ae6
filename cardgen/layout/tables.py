"""Share a width among the columns of a table, and lay its rows out as slices."""

import math
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from cardgen.colors import Color
from cardgen.layout.boxes import Measured, arranged
from cardgen.layout.decorations import panel
from cardgen.layout.stacks_and_slices import (
    Slice,
    kept_together,
    padded,
    sliced_across,
    stacked,
    underlined,
    with_underlay,
)
from cardgen.layout.text_boxes import text_slices, widest_line
from cardgen.scene import Stroke
from cardgen.text.line_drawing import DrawIcon
from cardgen.text.typesetter import Paragraph, TextStyle

_GAP, _PADDING = 1.8, 0.65
# Keeps words off the edge of a row's ground, where there is room.
_INSET = 0.8


class MeasuredCell(NamedTuple):
    """Its widths when it wraps most and least. `slices` lays it out at a given width."""

    narrowest: float
    widest: float
    slices: Callable[[float], list[Slice]]


class TableRow(NamedTuple):
    """`line` is ruled under it."""

    cells: Sequence[MeasuredCell]
    line: Stroke
    is_header: bool = False
    ground: Color | None = None


def text_cell(text: Sequence[Paragraph], style: TextStyle, icon: DrawIcon) -> MeasuredCell:
    narrowest, widest = (widest_line(text, room) * style.size + 0.01 for room in (0, math.inf))
    return MeasuredCell(narrowest, widest, lambda width: text_slices(text, style, width, icon))


def stacked_cell(parts: Sequence[MeasuredCell]) -> MeasuredCell:
    def slices(width: float) -> list[Slice]:
        return [each for part in parts for each in part.slices(width)]

    narrowest, widest = max(part.narrowest for part in parts), max(part.widest for part in parts)
    return MeasuredCell(narrowest, widest, slices)


def narrowest_width(rows: Sequence[TableRow]) -> float:
    """How wide the table must be, for no word to be broken."""
    return _with_gaps(_column_widths(rows, 0))


def table_slices(rows: Sequence[TableRow], width: float, tallest_row: float) -> list[Slice]:
    """A table too wide for its words is made smaller. A row over `tallest_row` may break."""
    inset = max(0, min(_INSET, (width - narrowest_width(rows)) / 2)) if rows[0].ground else 0
    widths = _column_widths(rows, width - 2 * inset - _GAP * (len(rows[0].cells) - 1))
    scale = width / (_with_gaps(widths) + 2 * inset)
    header, slices = None, list[Slice]()
    for row in rows:
        parts = [
            Slice(part.scaled(scale), header=header)
            for part in _row_parts(row, widths, inset, tallest_row)
        ]
        header = parts[0] if row.is_header and len(parts) == 1 else header
        slices += parts
    return kept_together(slices)


def _with_gaps(widths: Sequence[float]) -> float:
    return sum(widths) + _GAP * (len(widths) - 1)


def _column_widths(rows: Sequence[TableRow], room: float) -> list[float]:
    """Each column gets its longest word, and the rest goes to those that would wrap."""
    columns = list(zip(*(row.cells for row in rows), strict=True))
    least = [max(cell.narrowest for cell in column) for column in columns]
    most = [max(cell.widest for cell in column) for column in columns]
    if sum(most) <= room:
        return [wide + (room - sum(most)) / len(most) for wide in most]
    share = max(0, room - sum(least)) / max(sum(most) - sum(least), 1e-6)
    return [low + (high - low) * share for low, high in zip(least, most, strict=True)]


def _row_parts(
    row: TableRow, widths: Sequence[float], inset: float, tallest: float
) -> list[Measured]:
    lefts = accumulate((width + _GAP for width in widths), initial=inset)
    full = _with_gaps(widths) + 2 * inset
    stacks = [
        [part.indented(left) for part in cell.slices(width)]
        for cell, width, left in zip(row.cells, widths, lefts, strict=False)
    ]
    cells = [stacked(stack) for stack in stacks]
    height = max(cell.height for cell in cells) + 2 * _PADDING
    if height <= tallest:
        parts = [
            arranged(full, height, [(cell, (0, (height - cell.height) / 2)) for cell in cells])
        ]
    else:
        parts = [part.content for part in sliced_across(stacks, full)]
        parts[0] = padded(parts[0], top=_PADDING)
        parts[-1] = padded(parts[-1], bottom=_PADDING)
    if row.ground:
        parts = [with_underlay(part, panel(full, part.height, row.ground, 0)) for part in parts]
    # The line lies just inside the row, where the ground of a next one cannot cover it.
    above = parts[-1]._replace(height=parts[-1].height - row.line.width)
    parts[-1] = padded(underlined(above, full, row.line), bottom=row.line.width)
    return parts
