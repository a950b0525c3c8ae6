"""Measure a rulesheet's blocks, as slices for the columns."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from cardgen.layout.boxes import Measured, arranged
from cardgen.layout.decorations import panel, ruled_line, scene_box
from cardgen.layout.materials import Materials
from cardgen.layout.stacks_and_slices import (
    Slice,
    after_gap,
    kept_together,
    padded,
    space,
    stacked,
    underlined,
    with_underlay,
)
from cardgen.layout.tables import (
    MeasuredCell,
    TableRow,
    narrowest_width,
    stacked_cell,
    table_slices,
    text_cell,
)
from cardgen.layout.text_boxes import text_slices, widest_line
from cardgen.rulesheet.blocks import (
    Aside,
    Block,
    Code,
    Figure,
    Items,
    MixedCell,
    PageBreak,
    Table,
    TableCell,
    Words,
    words,
)
from cardgen.rulesheet.styles import Styles
from cardgen.scene import Stroke
from cardgen.text.typesetter import Paragraph, TextStyle

_ASIDE_PADDING = 2.2
# A heading or a table's row that is taller than this share of a column may break between lines.
_TALL = 0.3
# A list is indented only while this many millimetres are left for its text.
_NARROWEST = 35
_WIDEST_CELL_FIGURE = 60
_ENDLESS_WORD = re.compile(r"[!-.0-~]{40,}")


class BlockLayout:
    """No slice is wider than the width asked for, and no figure taller than `column_height`."""

    def __init__(self, materials: Materials, styles: Styles, column_height: float) -> None:
        self._typesetter, self._icon = materials.typesetter, materials.icon
        self._styles, self._column_height, self._em = styles, column_height, styles.body.size

    def blocks(self, blocks: Iterable[Block], width: float) -> list[Slice]:
        slices: list[Slice] = []
        for block in blocks:
            if isinstance(block, Table) and slices:
                slices[-1] = slices[-1]._replace(keep=True)
            own = self._block(block, max(width, 10))
            slices += [each._replace(content=each.content.written_at(block.origin)) for each in own]
            # A sentence that leads into a list or a table stays with it.
            if isinstance(block, Words) and block.text.endswith(":") and slices:
                slices[-1] = slices[-1]._replace(keep=True)
        return slices

    def _block(self, block: Block, width: float) -> list[Slice]:
        em = self._em
        match block:
            case Words(level=0):
                return after_gap(0.45 * em, self.text(block, self._styles.body, width))
            case Words():
                return self._heading(block, width)
            case Figure():
                return [Slice(self._figure(block, width, "center"), 0.7 * em)]
            case Table():
                return after_gap(
                    0.6 * em, table_slices(self._rows(block), width, _TALL * self._column_height)
                )
            case Code():
                return self._code(block, width)
            case Items():
                return self._items(block, width)
            case Aside():
                return after_gap(0.7 * em, self._aside(block, width))
            case PageBreak():
                return [Slice(space(0), page_break=True)]
        divider = ruled_line(width, Stroke(self._styles.rule, 0.2))
        return [Slice(padded(divider, top=em / 2, bottom=em / 2), em / 2)]

    def _shaped(self, text: Words, style: TextStyle) -> list[Paragraph]:
        spans = [
            span if span.icon else span._replace(text=_breakable(span.text)) for span in text.spans
        ]
        return self._typesetter.paragraphs(spans, style)

    def text(self, text: Words, style: TextStyle, width: float) -> list[Slice]:
        return text_slices(self._shaped(text, style), style, width, self._icon)

    def _code(self, code: Code, width: float) -> list[Slice]:
        """Its lines are close enough for the upright strokes of a drawn box to meet."""
        style = replace(self._styles.cell, align="left", line_height=1.25, features=())
        text = self._shaped(code.words, style)
        if code.is_drawing:
            style = replace(
                style, size=min(style.size, width / max(widest_line(text, math.inf), 1) - 1e-6)
            )
        return kept_together(text_slices(text, style, width))

    def _heading(self, heading: Words, width: float) -> list[Slice]:
        lines = self.text(heading, self._styles.heading(heading.level), width)
        if (whole := stacked(lines)).height > _TALL * self._column_height:
            return lines
        if heading.level > 2:
            return [Slice(whole, 0.8 * self._em, keep=True, bookmark=heading.text)]
        ruled = padded(underlined(whole, width, Stroke(self._styles.rule, 0.25)), bottom=0.2)
        return [Slice(ruled, 1.15 * self._em, keep=True, bookmark=heading.text)]

    def _figure(self, figure: Figure, width: float, align: str) -> Measured:
        scene = figure.scene
        fitted = scene_box(scene).scaled(
            min(1, width / scene.width, self._column_height / scene.height)
        )
        return padded(
            fitted, left=(width - fitted.width) * {"center": 0.5, "right": 1}.get(align, 0)
        )

    def _items(self, items: Items, width: float) -> list[Slice]:
        last = "" if items.start is None else str(items.start + len(items.items) - 1)
        indent, slices = self._em * (0.95 + 0.5 * len(last)), list[Slice]()
        style = replace(self._styles.body, color=self._styles.accent, bold=True)
        for index, item in enumerate(items.items):
            mark = words("•" if items.start is None else f"{items.start + index}.")
            marker, leftward = stacked(self.text(mark, style, indent)), self._runs_leftward(item)
            marker = padded(marker, left=width - indent * 0.7) if leftward else marker
            first, *rest = self._indented(item, width, indent, leftward) or [
                Slice(space(marker.height))
            ]
            gap = self._em * (0.2 if index else 0.4)
            slices += [first._replace(content=with_underlay(first.content, marker), gap=gap), *rest]
        return slices

    def _indented(
        self, item: Sequence[Block], width: float, indent: float, leftward: bool
    ) -> list[Slice]:
        cramped = width - indent < _NARROWEST and len(item) > 1 and isinstance(item[-1], Items)
        slices = self.blocks(item[:-1] if cramped else item, width - indent)
        slices = slices if leftward else [each.indented(indent) for each in slices]
        return slices + self.blocks(item[-1:], width) if cramped else slices

    def _runs_leftward(self, blocks: Sequence[Block]) -> bool:
        first = next((block for block in blocks if isinstance(block, Words)), None)
        return bool(first and self._shaped(first, self._styles.body)[0].right_to_left)

    def _aside(self, aside: Aside, width: float) -> list[Slice]:
        """On one panel with round corners or, if too tall to keep whole, on one for each slice."""
        inner, edge = self.blocks(aside.blocks, width - 2 * _ASIDE_PADDING), _ASIDE_PADDING * 0.7
        if (whole := stacked(inner)).height < self._column_height * 0.85:
            return [Slice(self._tinted(padded(whole, _ASIDE_PADDING, edge, edge), width, 1.2))]
        parts = ((padded(each.content, _ASIDE_PADDING, each.gap), each.keep) for each in inner)
        return [Slice(self._tinted(content, width, 0), keep=keep) for content, keep in parts]

    def _tinted(self, content: Measured, width: float, radius: float) -> Measured:
        """The panel overlaps the one above a little, or a viewer would show a seam."""
        ground = panel(width, content.height + 0.05, self._styles.tint, radius)
        return arranged(width, content.height, [(ground, (0, -0.05)), (content, (0, 0))])

    def narrowest(self, table: Table) -> float:
        return narrowest_width(self._rows(table))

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
        return [TableRow(header, Stroke(styles.accent, 0.25), is_header=True), *rows]

    def _cell(self, cell: TableCell, style: TextStyle) -> MeasuredCell:
        if isinstance(cell, MixedCell):
            return stacked_cell([self._cell(part, style) for part in cell.parts])
        if isinstance(cell, Figure):
            own = min(cell.scene.width, _WIDEST_CELL_FIGURE)
            return MeasuredCell(
                own, own, lambda width: [Slice(self._figure(cell, width, style.align))]
            )
        return text_cell(self._shaped(cell, style), style, self._icon)


def _breakable(text: str) -> str:
    """A word that no column could hold is cut into lengths, rather than shrink out of sight."""
    return _ENDLESS_WORD.sub(lambda word: "\u200b".join(re.findall(".{1,20}", word[0])), text)
