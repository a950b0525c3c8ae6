"""Measure a rulesheet's tables, and rearrange one that is too large for a leaflet's column."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Protocol

from cardgen.core.scene import Stroke
from cardgen.layout.column_slices import ColumnSlice, height_of, space, stacked
from cardgen.layout.tables import (
    MeasuredCell,
    TableRow,
    narrowest_width,
    stacked_cell,
    table_slices,
    widest_width,
)
from cardgen.rulesheet.blocks import (
    Block,
    CaptionedFigure,
    CompoundCell,
    Figure,
    TableBlock,
    TableCell,
    TextBlock,
    leaves,
    text_blocks,
)
from cardgen.rulesheet.layout.figure_layout import aligned, fitted, min_scale
from cardgen.rulesheet.styles import RulesheetStyles
from cardgen.text.markup import Span
from cardgen.text.typesetter import TextStyle

# In millimetres.
_WIDEST_FIGURE = 60
# A row that is taller than this share of a column may break.
_TALL_ROW = 0.3
# The same, for a row with pictures.
_VERY_TALL_ROW = 0.8
# A picture takes no more than this share of a column, which leaves its row room for a caption.
_TALLEST_PICTURE = 0.55
# In a leaflet, a figure shrinks to this scale before its table is rearranged, and in a compact one.
_LEAST_SCALE, _COMPACT_SCALE = 0.6, 0.7
# In millimetres. A picture shrinks to this before any text does, or further if a row of them would
# be wider than the second figure.
_SMALLEST_PICTURE, _ROW_OF_PICTURES = 10.0, 45.0
# The millimetres that pictures leave for text that would otherwise wrap.
_TEXT_BESIDE_PICTURES = 32.0
# In ems: the room for the bullets or the panel of a block in a cell.
_BLOCK_INDENT = 3


class CellMeasurer(Protocol):
    """Measures what a cell holds. This stands for BlockLayout, which imports this module."""

    def text_cell(self, text: TextBlock, style: TextStyle) -> MeasuredCell: ...

    def in_cell(self, block: Block, style: TextStyle, width: float) -> list[ColumnSlice]: ...


class TableLayout:
    """Measures tables as slices, with their headings, rules and pictures."""

    def __init__(self, cells: CellMeasurer, styles: RulesheetStyles, column_height: float) -> None:
        self._cells, self._styles, self._column_height = cells, styles, column_height

    def narrowest(self, table: TableBlock) -> float:
        return narrowest_width(self._rows(table))

    def slices(self, table: TableBlock, width: float) -> list[ColumnSlice]:
        """Measure a table. In a leaflet, it is one slice in the first form that a column holds."""
        styles, tallest = self._styles, self._column_height
        if not styles.min_size:
            tallest *= _VERY_TALL_ROW if _has_picture([table]) else _TALL_ROW
            return table_slices(self._rows(table), width, tallest, styles.right_to_left)
        least = styles._replace(cell=replace(styles.cell, size=styles.min_size))
        small, tried = TableLayout(self._cells, least, tallest), list[list[ColumnSlice]]()
        forms = (self, table), (small, table), (small, _compact(table, styles.min_size))
        for layout, form in forms[-1:] if styles.compact_tables else forms:
            rows = layout._rows(_narrowed(form, width, small.narrowest))
            if layout is small or narrowest_width(rows) <= width:
                tried.append(table_slices(rows, width, _TALL_ROW * tallest, styles.right_to_left))
                if height_of(tried[-1]) <= tallest:
                    return [ColumnSlice(stacked(tried[-1]))]
        return tried[0]

    def _rows(self, table: TableBlock) -> list[TableRow]:
        styles, heading_rows = self._styles, table.heading_rows
        least = min(_SMALLEST_PICTURE, _ROW_OF_PICTURES / len(table.aligns))
        min_picture = least if _has_picture([table]) else 0
        with_next = _captioned_rows(table.all_rows)
        heading = replace(styles.cell, bold=True, color=styles.accent)
        cell_styles = {
            (is_heading, align): replace(style, align=self._side(align))
            for is_heading, style in ((False, styles.cell), (True, heading))
            for align in table.aligns
        }
        rows = []
        for index, row in enumerate(table.all_rows):
            is_heading = index < heading_rows or _is_subheading(row)
            cells = [
                self._cell(cell, cell_styles[is_heading or _is_heading(cell), align], min_picture)
                for cell, align in zip(row, table.aligns, strict=True)
            ]
            if styles.min_size and any(isinstance(cell, Figure) for cell in row):
                cells = list(map(_not_a_word_to_a_line, cells))
            line = Stroke(styles.accent, 0.25) if is_heading else Stroke(styles.rule, 0.12)
            ground = styles.tint if is_heading else None
            rows.append(TableRow(cells, line, index < heading_rows, ground, index in with_next))
        return rows

    def _side(self, align: str) -> str:
        """Resolve an alignment. In a table with no direction, each cell follows its own text."""
        is_free = align == "start" and self._styles.cell.direction == "auto"
        return align if is_free else self._styles.side(align)

    def _cell(
        self, cell: Block | CompoundCell, style: TextStyle, min_picture: float
    ) -> MeasuredCell:
        """Measure a cell. Pictures may shrink to `min_picture`, which is 0 if there are none."""
        match cell:
            case CompoundCell():
                whole = stacked_cell(self._parts(cell.parts, style, min_picture))
                return whole._replace(columns=cell.columns, rows=cell.rows)
            case CaptionedFigure():
                return stacked_cell(self._parts(cell.parts, style, min_picture))
            case Figure():
                align = self._styles.side(cell.align or style.align)
                return self._figure_cell(cell, align, min_picture)
            case TextBlock():
                text = self._cells.text_cell(cell, style)
                return _roomier(text) if min_picture else text
            case TableBlock():
                rows = self._rows(cell)
                least, most = narrowest_width(rows), widest_width(rows)
            case _:
                inner = stacked_cell(self._parts(list(leaves([cell])), style, min_picture))
                least, most = (w + _BLOCK_INDENT * style.size for w in (inner.least, inner.widest))
        whole = MeasuredCell(least, most, lambda width: self._cells.in_cell(cell, style, width))
        return _roomier(whole) if min_picture else whole

    def _parts(
        self, parts: Sequence[Block], style: TextStyle, min_picture: float
    ) -> list[MeasuredCell]:
        """Measure a cell's blocks, with a gap between those written on different lines."""
        gap = MeasuredCell(0, 0, lambda _: [ColumnSlice(space(0.3 * style.size))])
        measured = []
        for before, part in zip((None, *parts), parts, strict=False):
            is_apart = before and before.origin and part.origin and before.origin != part.origin
            measured += [gap] * bool(is_apart) + [self._cell(part, style, min_picture)]
        return measured

    def _figure_cell(self, figure: Figure, align: str, min_picture: float) -> MeasuredCell:
        min_size = self._styles.min_size
        share = _TALLEST_PICTURE if figure.is_picture else 1

        def slices(width: float) -> list[ColumnSlice]:
            picture = fitted(figure, width, share * self._column_height)
            return [ColumnSlice(aligned(picture, width, align))]

        own = _WIDEST_FIGURE if figure.share else min(figure.scene.width, _WIDEST_FIGURE)
        if figure.is_picture and not min_scale(figure, min_size):
            return MeasuredCell(own, own, slices, max(0, own - min_picture))
        if not min_size:
            has_lettering = min_scale(figure, 1) > 0
            return MeasuredCell(own, own, slices, 0 if has_lettering else own / 2)
        least = own if figure.unlabelled else _LEAST_SCALE * own
        least = max(least, min_scale(figure, min_size) * figure.scene.width)
        return MeasuredCell(least, max(own, least), slices)


def _has_picture(cells: Sequence[Block | CompoundCell]) -> bool:
    return any(isinstance(part, Figure) and part.is_picture for part in leaves(cells))


def _captioned_rows(rows: Sequence[Sequence[TableCell]]) -> set[int]:
    """Find each row that stays with the next, because one has the other's captions."""
    kinds = "".join(map(_kind_of_row, rows))
    return {pair.start() for pair in re.finditer("wp" if kinds.endswith("wp") else "pw", kinds)}


def _kind_of_row(row: Sequence[TableCell]) -> str:
    """Return "p" for pictures alone, "w" for words alone, and "-" for both."""
    if not _has_picture(row):
        return "w"
    return "-" if any(text.spans for text in text_blocks(row)) else "p"


def _roomier(text: MeasuredCell) -> MeasuredCell:
    """Give text more than a word to a line, so that pictures do not take all the room."""
    wanted = max(text.narrowest, min(text.widest, _TEXT_BESIDE_PICTURES))
    return text._replace(narrowest=wanted, shrink=wanted - text.least)


def _not_a_word_to_a_line(cell: MeasuredCell) -> MeasuredCell:
    """Keep room for a long text, so that a leaflet puts it over a figure and not in a sliver."""
    is_long = cell.widest > _TEXT_BESIDE_PICTURES
    return cell._replace(narrowest=max(cell.narrowest, is_long * _TEXT_BESIDE_PICTURES / 2))


def _is_heading(cell: TableCell) -> bool:
    return isinstance(cell, CompoundCell) and cell.is_heading


def _is_subheading(row: Sequence[TableCell]) -> bool:
    own = [cell for cell in row if not isinstance(cell, CompoundCell) or cell.columns]
    return bool(own) and all(_is_heading(cell) for cell in own)


def _compact(table: TableBlock, min_size: float) -> TableBlock:
    """Take the names from under a table's symbols, and shrink those and its cards."""

    def smaller(cell: Any) -> Any:
        if isinstance(cell, CompoundCell):
            return replace(cell, parts=tuple(map(smaller, cell.parts)))
        if isinstance(cell, Figure) and not cell.is_picture:
            bare = replace(cell, scene=cell.unlabelled or cell.scene)
            return bare.no_wider_than(
                max(_COMPACT_SCALE, min_scale(bare, min_size)) * bare.scene.width
            )
        return cell

    return replace(table, rows=tuple(tuple(map(smaller, row)) for row in table.rows))


def _narrowed(
    table: TableBlock, width: float, narrowest: Callable[[TableBlock], float]
) -> TableBlock:
    """Rearrange a table until it fits, by stacking pairs of columns. No cell is left out."""
    if narrowest(table) > width:
        table = _unsplit(_without_spanning(table))
    if narrowest(table) > width and _has_a_column_for_each_item(table):
        table = _transposed(table)
    while narrowest(table) > width and (last := len(table.aligns) - 2) >= 0:
        # If it can, it keeps the numbers at its end in a column, and then those at its start.
        tried = (_merge_columns(table, column) for column in (*range(1, last), 0, last))
        table = min(tried, key=lambda each: max(narrowest(each), width))
    return table


def _without_spanning(table: TableBlock) -> TableBlock:
    """Repeat a cell in each row that it spans, and keep it to the first of its columns."""
    grid = [list(row) for row in table.all_rows]
    for index, row in enumerate(grid):
        for column, cell in enumerate(row):
            if isinstance(cell, CompoundCell):
                row[column] = replace(cell, columns=1, rows=1)
                if cell.rows > 1 and index >= table.heading_rows:
                    grid[index + 1][column] = replace(cell, rows=cell.rows - 1)
    rows = tuple(map(tuple, grid))
    return replace(table, header=table.header and rows[0], rows=rows[bool(table.header) :])


def _unsplit(table: TableBlock) -> TableBlock:
    """Put a list that was split side by side, under repeated headings, end to end again."""
    count = len(table.header)
    parts = (n for n in range(1, count) if table.header == table.header[:n] * (count // n))
    if not (each := next(parts, 0)) or not any(map(_has_content, leaves(table.header))):
        return table
    rows = (row[start : start + each] for start in range(0, count, each) for row in table.rows)
    filled = tuple(row for row in rows if any(map(_has_content, leaves(row))))
    return replace(table, header=table.header[:each], rows=filled, aligns=table.aligns[:each])


def _has_content(part: Block) -> bool:
    return not isinstance(part, TextBlock) or any(span.text for span in part.spans)


def _has_a_column_for_each_item(table: TableBlock) -> bool:
    """Tell whether one row has all the pictures, as with cards under each player's name."""
    pictures = [sum(isinstance(part, Figure) for part in leaves(row)) for row in table.rows]
    return bool(table.header) and sum(map(bool, pictures)) == 1 and max(pictures) > 1


def _transposed(table: TableBlock) -> TableBlock:
    rows = tuple(zip(map(_bold, table.header), *table.rows, strict=True))
    return replace(table, header=(), rows=rows, aligns=("start",) * len(rows[0]))


def _bold(cell: TableCell) -> TableCell:
    if isinstance(cell, TextBlock):
        return replace(cell, spans=tuple(span._replace(bold=True) for span in cell.spans))
    return cell


def _merge_columns(table: TableBlock, column: int) -> TableBlock:
    """Put the next column's cells under those of `column`."""

    def row(cells: tuple[TableCell, ...]) -> tuple[TableCell, ...]:
        pair = cells[column : column + 2]
        both = (p for c in pair for p in (c.parts if isinstance(c, CompoundCell) else [c]))
        parts = tuple(filter(_has_content, both))
        merged = CompoundCell(parts) if parts else TextBlock(())
        return *cells[:column], merged, *cells[column + 2 :]

    aligns = *table.aligns[:column], "start", *table.aligns[column + 2 :]
    header = table.header and tuple(map(_on_one_line, row(table.header)))
    return replace(table, header=header, rows=tuple(map(row, table.rows)), aligns=aligns)


def _on_one_line(heading: TableCell) -> TableCell:
    texts = list(text_blocks([heading]))
    if not isinstance(heading, CompoundCell) or texts != list(heading.parts):
        return heading
    return TextBlock(tuple(span for text in texts for span in (Span(" / "), *text.spans))[1:])
