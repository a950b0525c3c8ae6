"""Measure a rulesheet's tables."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from cardgen.core.scene import Stroke
from cardgen.layout.slices import Slice, height_of, space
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
    Captioned,
    Figure,
    MixedCell,
    Table,
    TableCell,
    Words,
    leaves,
)
from cardgen.rulesheet.figure_layout import aligned, fitted, least_scale
from cardgen.rulesheet.narrow_tables import narrowed
from cardgen.rulesheet.styles import Styles
from cardgen.text.typesetter import TextStyle

_WIDEST_FIGURE = 60
# A row that is taller than this share of a column may break: the second is for a leaflet's panel,
# and for rows with pictures.
_TALL_ROW, _VERY_TALL_ROW = 0.3, 0.8
# A picture takes no more than this share, which leaves its row room for a caption.
_TALLEST_PICTURE = 0.55
# In a panel, a table that is taller than this share of it need not stay whole.
_WHOLE_IN_PANEL = 0.45
# In a panel, a picture shrinks by this much before its table is rearranged.
_LEAST_SCALE = 0.7


# In millimetres: an author's picture shrinks to the first before any text does, or less if a row of
# them would be wider than the second. Meanwhile it leaves the third for text that would wrap.
_SMALLEST_PICTURE, _ROW_OF_PICTURES, _TEXT_BESIDE_PICTURES = 10.0, 45.0, 32.0
# In ems: the room for the bullets or the panel of a block in a cell.
_BLOCK_INDENT = 3


class CellContents(Protocol):
    """Lays out what a cell holds."""

    def text_cell(self, text: Words, style: TextStyle) -> MeasuredCell: ...

    def in_cell(self, block: Block, style: TextStyle, width: float) -> list[Slice]: ...


class TableLayout:
    def __init__(self, contents: CellContents, styles: Styles, column_height: float) -> None:
        self._contents, self._styles, self._column_height = contents, styles, column_height

    def narrowest(self, table: Table) -> float:
        return narrowest_width(self._rows(table))

    def slices(self, table: Table, width: float) -> list[Slice]:
        cell, smallest, leftward = (
            self._styles.cell,
            self._styles.smallest,
            self._styles.right_to_left,
        )
        if not smallest:
            share = _VERY_TALL_ROW if _has_picture([table]) else _TALL_ROW
            return table_slices(self._rows(table), width, share * self._column_height, leftward)
        if cell.size > smallest and self.narrowest(table) > width:
            smaller = self._styles._replace(cell=replace(cell, size=smallest))
            return TableLayout(self._contents, smaller, self._column_height).slices(table, width)
        rows = self._rows(narrowed(table, width, self.narrowest))
        slices = table_slices(rows, width, _VERY_TALL_ROW * self._column_height, leftward)
        if height_of(slices) <= _WHOLE_IN_PANEL * self._column_height:
            return slices
        return [
            each._replace(keep=rows[0].is_header and not index) for index, each in enumerate(slices)
        ]

    def _rows(self, table: Table) -> list[TableRow]:
        styles, heading_rows = self._styles, table.heading_rows
        least = min(_SMALLEST_PICTURE, _ROW_OF_PICTURES / len(table.aligns))
        least_picture = least if _has_picture([table]) else 0
        every = [row for row in (table.header, *table.rows) if row]
        tied = _captioned_rows(every)
        heading = replace(styles.cell, bold=True, color=styles.accent)
        looks = {
            (heads, align): replace(heading if heads else styles.cell, align=self._side(align))
            for heads in (False, True)
            for align in table.aligns
        }
        rows = []
        for index, row in enumerate(every):
            heads = index < heading_rows or _is_subheading(row)
            cells = [
                self._cell(cell, looks[heads or _is_heading(cell), align], least_picture)
                for cell, align in zip(row, table.aligns, strict=True)
            ]
            line = Stroke(styles.accent, 0.25) if heads else Stroke(styles.rule, 0.12)
            ground = styles.tint if heads else None
            rows.append(TableRow(cells, line, index < heading_rows, ground, index in tied))
        return rows

    def _side(self, align: str) -> str:
        """Where a table has no direction, each cell starts where its own text does."""
        is_free = align == "start" and self._styles.cell.direction == "auto"
        return align if is_free else self._styles.side(align)

    def _cell(
        self, cell: Block | MixedCell, style: TextStyle, least_picture: float
    ) -> MeasuredCell:
        """`least_picture` is the width that pictures may shrink to, or 0 if the table has none."""
        match cell:
            case MixedCell():
                whole = stacked_cell(self._parts(cell.parts, style, least_picture))
                return whole._replace(columns=cell.columns, rows=cell.rows)
            case Captioned():
                return stacked_cell(self._parts(cell.parts, style, least_picture))
            case Figure():
                return self._figure_cell(
                    cell, self._styles.side(cell.align or style.align), least_picture
                )
            case Words():
                text = self._contents.text_cell(cell, style)
                return _roomier(text) if least_picture else text
            case Table():
                rows = self._rows(cell)
                least, most = narrowest_width(rows), widest_width(rows)
            case _:
                inner = stacked_cell(self._parts(list(leaves([cell])), style, least_picture))
                least, most = (w + _BLOCK_INDENT * style.size for w in (inner.least, inner.widest))
        whole = MeasuredCell(least, most, lambda width: self._contents.in_cell(cell, style, width))
        return _roomier(whole) if least_picture else whole

    def _parts(
        self, parts: Sequence[Block], style: TextStyle, least_picture: float
    ) -> list[MeasuredCell]:
        """Blocks that were written on different lines have a gap between them."""
        gap = MeasuredCell(0, 0, lambda _: [Slice(space(0.3 * style.size))])
        measured = []
        for before, part in zip((None, *parts), parts, strict=False):
            is_apart = before and before.origin and part.origin and before.origin != part.origin
            measured += [gap] * bool(is_apart) + [self._cell(part, style, least_picture)]
        return measured

    def _figure_cell(self, figure: Figure, align: str, least_picture: float) -> MeasuredCell:
        smallest = self._styles.smallest
        share = _TALLEST_PICTURE if figure.is_picture else _VERY_TALL_ROW if smallest else 1

        def slices(width: float) -> list[Slice]:
            picture = fitted(figure, width, share * self._column_height, smallest)
            return [Slice(aligned(picture, width, align))]

        own = _WIDEST_FIGURE if figure.share else min(figure.scene.width, _WIDEST_FIGURE)
        if figure.is_picture and not least_scale(figure, smallest):
            return MeasuredCell(own, own, slices, max(0, own - least_picture))
        if not smallest:
            has_lettering = least_scale(figure, 1) > 0
            return MeasuredCell(own, own, slices, 0 if has_lettering else own / 2)
        least = max(_LEAST_SCALE * own, least_scale(figure, smallest) * figure.scene.width)
        return MeasuredCell(least, max(own, least), slices)


def _has_picture(cells: Sequence[Block | MixedCell]) -> bool:
    return any(isinstance(part, Figure) and part.is_picture for part in leaves(cells))


def _captioned_rows(rows: Sequence[Sequence[TableCell]]) -> set[int]:
    """Find the first of each two rows where one has only pictures, and the other their captions."""
    kinds = "".join(map(_kind_of_row, rows))
    return {pair.start() for pair in re.finditer("wp" if kinds.endswith("wp") else "pw", kinds)}


def _kind_of_row(row: Sequence[TableCell]) -> str:
    """Give "p" for pictures alone, "w" for words alone, and "-" for both."""
    if not _has_picture(row):
        return "w"
    return "-" if any(isinstance(part, Words) and part.spans for part in leaves(row)) else "p"


def _roomier(text: MeasuredCell) -> MeasuredCell:
    """Ask for more than a word to a line, so that pictures do not take all the room."""
    wanted = max(text.narrowest, min(text.widest, _TEXT_BESIDE_PICTURES))
    return text._replace(narrowest=wanted, shrink=wanted - text.least)


def _is_heading(cell: TableCell) -> bool:
    return isinstance(cell, MixedCell) and cell.is_heading


def _is_subheading(row: Sequence[TableCell]) -> bool:
    own = [cell for cell in row if not isinstance(cell, MixedCell) or cell.columns]
    return bool(own) and all(_is_heading(cell) for cell in own)
