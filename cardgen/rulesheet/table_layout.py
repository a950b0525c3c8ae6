"""Measure a rulesheet's tables."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from cardgen.layout.stacks_and_slices import Slice, height_of
from cardgen.layout.tables import (
    MeasuredCell,
    TableRow,
    narrowest_width,
    stacked_cell,
    table_slices,
)
from cardgen.rulesheet.blocks import Figure, MixedCell, Table, TableCell, Words
from cardgen.rulesheet.figure_layout import aligned, fitted, least_scale
from cardgen.rulesheet.narrow_tables import narrowed
from cardgen.rulesheet.styles import Styles
from cardgen.scene import Stroke
from cardgen.text.typesetter import TextStyle

_WIDEST_FIGURE = 60
# A row that is taller than this share of a column, or of a leaflet's panel, may break.
_TALL_ROW, _TALL_ROW_IN_PANEL = 0.3, 0.8
# In a panel, a table that is taller than this share of it need not stay whole.
_WHOLE_IN_PANEL = 0.45
# In a panel, a picture shrinks by this much before its table is rearranged.
_LEAST_SCALE = 0.7


class TableLayout:
    def __init__(
        self,
        text_cell: Callable[[Words, TextStyle], MeasuredCell],
        styles: Styles,
        column_height: float,
    ) -> None:
        self._text_cell, self._styles, self._column_height = text_cell, styles, column_height

    def narrowest(self, table: Table) -> float:
        return narrowest_width(self._rows(table))

    def slices(self, table: Table, width: float) -> list[Slice]:
        if not self._styles.smallest:
            return table_slices(self._rows(table), width, _TALL_ROW * self._column_height)
        cell, smallest = self._styles.cell, self._styles.smallest
        if cell.size > smallest and self.narrowest(table) > width:
            smaller = self._styles._replace(cell=replace(cell, size=smallest))
            return TableLayout(self._text_cell, smaller, self._column_height).slices(table, width)
        rows = self._rows(narrowed(table, width, self.narrowest))
        slices = table_slices(rows, width, _TALL_ROW_IN_PANEL * self._column_height)
        if height_of(slices) <= _WHOLE_IN_PANEL * self._column_height:
            return slices
        return [
            each._replace(keep=rows[0].is_header and not index) for index, each in enumerate(slices)
        ]

    def _rows(self, table: Table) -> list[TableRow]:
        styles = self._styles

        def measured(cells: Sequence[TableCell], style: TextStyle) -> list[MeasuredCell]:
            pairs = zip(cells, table.aligns, strict=True)
            return [self._cell(cell, replace(style, align=align)) for cell, align in pairs]

        rows = [
            TableRow(measured(row, styles.cell), Stroke(styles.rule, 0.12)) for row in table.rows
        ]
        if not table.header:
            return rows
        header = measured(table.header, replace(styles.cell, bold=True, color=styles.accent))
        line = Stroke(styles.accent, 0.25)
        return [TableRow(header, line, is_header=True, ground=styles.tint), *rows]

    def _cell(self, cell: TableCell, style: TextStyle) -> MeasuredCell:
        if isinstance(cell, MixedCell):
            return stacked_cell([self._cell(part, style) for part in cell.parts])
        if isinstance(cell, Figure):
            return self._figure_cell(cell, style.align)
        return self._text_cell(cell, style)

    def _figure_cell(self, figure: Figure, align: str) -> MeasuredCell:
        smallest, height = self._styles.smallest, _TALL_ROW_IN_PANEL * self._column_height

        def slices(width: float) -> list[Slice]:
            picture = fitted(figure, width, height if smallest else self._column_height, smallest)
            return [Slice(aligned(picture, width, align))]

        own = min(figure.scene.width, _WIDEST_FIGURE)
        if not smallest:
            return MeasuredCell(own, own, slices)
        least = max(_LEAST_SCALE * own, least_scale(figure, smallest) * figure.scene.width)
        return MeasuredCell(least, max(own, least), slices)
