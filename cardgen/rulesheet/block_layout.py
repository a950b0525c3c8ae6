"""Set blocks as strips."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate

from cardgen.documents.sheet_labels import rule
from cardgen.geometry import Box, rectangle, shift, zoom
from cardgen.layout.materials import Kit
from cardgen.layout.stacks import Strip, side_by_side, spaced, stacked, together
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
from cardgen.scene import Group, Shape
from cardgen.text.drawing import on_baseline
from cardgen.text.typesetter import Line, Style, break_lines

_CELL_GAP, _CELL_PAD, _ASIDE_PAD = 1.8, 0.65, 2.2
# A table's row that is taller than this share of a column may break between its lines.
_TALL_ROW = 0.3
# A list is indented only while this many millimetres are left for its text.
_NARROWEST = 35
_ENDLESS_WORD = re.compile(r"[!-.0-~]{40,}")


class Setter:
    """No strip is wider than the width asked for, or a figure taller than `tallest`."""

    def __init__(self, kit: Kit, styles: Styles, tallest: float) -> None:
        self._kit, self._styles, self._tallest = kit, styles, tallest
        self._em = styles.body.size

    def blocks(self, blocks: Iterable[Block], width: float) -> list[Strip]:
        strips: list[Strip] = []
        for block in blocks:
            if isinstance(block, Table) and strips:
                strips[-1] = strips[-1]._replace(keep=True)
            strips += self._block(block, max(width, 10))
            # A sentence that leads into a list or a table stays with it.
            if isinstance(block, Words) and block.text.endswith(":") and strips:
                strips[-1] = strips[-1]._replace(keep=True)
        return strips

    def _block(self, block: Block, width: float) -> list[Strip]:
        if isinstance(block, Words):
            if block.level:
                return self._heading(block, width)
            return spaced(self.text(block, self._styles.body, width), 0.45 * self._em)
        if isinstance(block, Figure):
            return [self._figure(block, width, "center")._replace(before=0.7 * self._em)]
        if isinstance(block, Table):
            return spaced(self._table(block, width), 0.6 * self._em)
        if isinstance(block, Code):
            return self._code(block, width)
        if isinstance(block, PageBreak):
            return [Strip(0, (), page_break=True)]
        if isinstance(block, Items):
            return self._items(block, width)
        if isinstance(block, Aside):
            return spaced(self._aside(block, width), 0.7 * self._em)
        return [Strip(self._em, (rule(width, self._em / 2, self._styles.rule, 0.2),), self._em / 2)]

    def _lines(self, text: Words, style: Style, width: float) -> list[Line]:
        spans = [
            span if span.icon else span._replace(text=_breakable(span.text)) for span in text.spans
        ]
        return break_lines(self._kit.typesetter.paragraphs(spans, style), width / style.size)

    def text(self, text: Words, style: Style, width: float) -> list[Strip]:
        """Neither a first nor a last line is left alone in a column."""
        lines, height = self._lines(text, style, width), style.size * style.line_height
        baseline, strips = height / 2 + 0.3 * style.size, []
        for index, line in enumerate(lines):
            wide = line.width * style.size > width + 1e-3
            own = replace(style, size=width / line.width) if wide else style
            ops, _, _ = on_baseline(line, own, Box(0, 0, width, 0), baseline, self._kit.icon)
            keep = index in (0, len(lines) - 2) and len(lines) > 1
            strips.append(Strip(height, tuple(ops), keep=keep))
        return strips

    def _code(self, code: Code, width: float) -> list[Strip]:
        """Its lines are close enough for the upright strokes of a drawn box to meet."""
        style = replace(self._styles.cell, align="left", line_height=1.25, features=())
        if code.is_drawing:
            widest = max(line.width for line in self._lines(code.words, style, 1e6))
            style = replace(style, size=min(style.size, width / max(widest, 1) - 1e-6))
        return together(self.text(code.words, style, width))

    def _heading(self, heading: Words, width: float) -> list[Strip]:
        lines = self.text(heading, self._styles.heading(heading.level), width)
        if (strip := stacked(lines)).height > _TALL_ROW * self._tallest:
            return lines
        if heading.level > 2:
            return [Strip(strip.height, strip.ops, 0.8 * self._em, True, heading.text)]
        ops = *strip.ops, rule(width, strip.height, self._styles.rule, 0.25)
        return [Strip(strip.height + 0.2, ops, 1.15 * self._em, True, heading.text)]

    def _figure(self, figure: Figure, width: float, align: str) -> Strip:
        scene = figure.scene
        scale = min(1, width / scene.width, self._tallest / scene.height)
        x = (width - scene.width * scale) * {"center": 0.5, "right": 1}.get(align, 0)
        return Strip(scene.height * scale, (Group(scene.ops, zoom(scale).then(shift(x, 0))),))

    def _items(self, items: Items, width: float) -> list[Strip]:
        last = "" if items.start is None else str(items.start + len(items.items) - 1)
        indent, strips = self._em * (0.95 + 0.5 * len(last)), []
        style = replace(self._styles.body, color=self._styles.accent, bold=True)
        for index, item in enumerate(items.items):
            mark = words("•" if items.start is None else f"{items.start + index}.")
            marker, leftward = stacked(self.text(mark, style, indent)), self._right_to_left(item)
            marker = marker.moved(width - indent * 0.7) if leftward else marker
            inner = self._indented(item, width, indent, leftward)
            first = inner[0] if inner else Strip(marker.height, ())
            marked = first._replace(
                ops=marker.ops + first.ops, before=self._em * (0.2 if index else 0.4)
            )
            strips += [marked, *inner[1:]]
        return strips

    def _indented(
        self, item: Sequence[Block], width: float, indent: float, leftward: bool
    ) -> list[Strip]:
        cramped = width - indent < _NARROWEST and len(item) > 1 and isinstance(item[-1], Items)
        strips = self.blocks(item[:-1] if cramped else item, width - indent)
        strips = strips if leftward else [strip.moved(indent) for strip in strips]
        return strips + self.blocks(item[-1:], width) if cramped else strips

    def _right_to_left(self, blocks: Sequence[Block]) -> bool:
        first = next((block for block in blocks if isinstance(block, Words)), None)
        return bool(first and self._lines(first, self._styles.body, 1e6)[0].right_to_left)

    def _aside(self, aside: Aside, width: float) -> list[Strip]:
        inner = self.blocks(aside.blocks, width - 2 * _ASIDE_PAD)
        if (whole := stacked(inner)).height < self._tallest * 0.85:
            return [self._tinted(whole, width, _ASIDE_PAD * 0.7, _ASIDE_PAD * 0.7, 1.2)]
        return [self._tinted(strip, width, strip.before, 0, 0) for strip in inner]

    def _tinted(self, strip: Strip, width: float, top: float, foot: float, radius: float) -> Strip:
        height = strip.height + top + foot
        ground = Shape(rectangle(Box(0, -0.05, width, height + 0.05), radius), self._styles.tint)
        return Strip(height, (ground, *strip.moved(_ASIDE_PAD, top).ops), keep=strip.keep)

    def _styled(self, table: Table) -> list[tuple[tuple[TableCell, ...], Style]]:
        style = self._styles.cell
        heading = replace(style, bold=True, color=self._styles.accent)
        return [(table.header, heading)] * bool(table.header) + [(r, style) for r in table.rows]

    def narrowest(self, table: Table) -> float:
        """How wide it must be, for no word to be broken."""
        return sum(self._widths(self._styled(table), 0)) + _CELL_GAP * (len(table.aligns) - 1)

    def _table(self, table: Table, width: float) -> list[Strip]:
        rows = self._styled(table)
        widths = self._widths(rows, width - _CELL_GAP * (len(table.aligns) - 1))
        full = sum(widths) + _CELL_GAP * (len(widths) - 1)
        # A table too wide for its words is made smaller as a whole.
        scale, header, strips = zoom(width / full), None, list[Strip]()
        for cells, own in rows:
            *row, last = self._row(cells, own, widths, table.aligns)
            color, weight = (self._styles.accent, 0.25) if own.bold else (self._styles.rule, 0.12)
            row.append(last._replace(ops=(*last.ops, rule(full, last.height, color, weight))))
            row = [
                Strip(part.height * scale.a, (Group(part.ops, scale),), header=header)
                for part in row
            ]
            header = row[0] if own.bold and len(row) == 1 else header
            strips += row
        return together(strips)

    def _widths(self, rows: list[tuple[tuple[TableCell, ...], Style]], room: float) -> list[float]:
        """Each column gets its longest word, and the rest goes to those that would wrap."""

        def column_widths(limit: float) -> list[float]:
            cells = ([self._width(cell, style, limit) for cell in row] for row, style in rows)
            return [max(column) for column in zip(*cells, strict=True)]

        least, most = column_widths(0), column_widths(1e6)
        if sum(most) <= room:
            return [wide + (room - sum(most)) / len(most) for wide in most]
        share = max(0, room - sum(least)) / max(sum(most) - sum(least), 1e-6)
        return [low + (high - low) * share for low, high in zip(least, most, strict=True)]

    def _width(self, cell: TableCell, style: Style, limit: float) -> float:
        if isinstance(cell, MixedCell):
            return max(self._width(part, style, limit) for part in cell.parts)
        if isinstance(cell, Figure):
            return min(cell.scene.width, 60)
        return max(line.width for line in self._lines(cell, style, limit)) * style.size + 0.01

    def _row(
        self, cells: Sequence[TableCell], style: Style, widths: list[float], aligns: Sequence[str]
    ) -> list[Strip]:
        lefts = accumulate((width + _CELL_GAP for width in widths), initial=0.0)
        columns = [
            [strip.moved(x) for strip in self._cell(cell, replace(style, align=align), width)]
            for cell, width, align, x in zip(cells, widths, aligns, lefts, strict=False)
        ]
        parts = list(map(stacked, columns))
        height = max(part.height for part in parts) + 2 * _CELL_PAD
        if height <= _TALL_ROW * self._tallest:
            ops = (op for part in parts for op in part.moved(0, (height - part.height) / 2).ops)
            return [Strip(height, tuple(ops))]
        row, pad = list(side_by_side(columns)), Strip(_CELL_PAD, ())
        row[0] = stacked([pad, row[0]])
        row[-1] = stacked([row[-1], pad])
        return row

    def _cell(self, cell: TableCell, style: Style, width: float) -> list[Strip]:
        if isinstance(cell, MixedCell):
            return [strip for part in cell.parts for strip in self._cell(part, style, width)]
        if isinstance(cell, Figure):
            return [self._figure(cell, width, style.align)]
        return self.text(cell, style, width)


def _breakable(text: str) -> str:
    """A word that no column could hold is cut into lengths, rather than shrink out of sight."""
    return _ENDLESS_WORD.sub(lambda word: "\u200b".join(re.findall(".{1,20}", word[0])), text)
