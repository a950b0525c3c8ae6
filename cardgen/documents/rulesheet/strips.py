"""Set blocks as strips: the slices of a column, between which it may break."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardgen.documents.furniture import rule
from cardgen.documents.rulesheet.blocks import (
    Aside,
    Block,
    Cell,
    Figure,
    Items,
    Table,
    Words,
    words,
)
from cardgen.documents.rulesheet.styles import Styles
from cardgen.geometry import Box, rectangle, shift, zoom
from cardgen.layout.kit import Kit
from cardgen.layout.text.lines import Line, Style, break_lines
from cardgen.layout.text.placing import on_baseline
from cardgen.scene import Group, Op, Shape

_CELL_GAP, _CELL_PAD, _ASIDE_PAD = 1.8, 0.65, 2.2


class Strip(NamedTuple):
    """`keep` ties it to the next. `header` is repeated above it if a column starts here."""

    height: float
    ops: tuple[Op, ...]
    before: float = 0
    keep: bool = False
    bookmark: str = ""
    header: "Strip | None" = None

    def moved(self, x: float, y: float = 0) -> "Strip":
        return self._replace(ops=(Group(self.ops, shift(x, y)),))


def stacked(strips: Iterable[Strip]) -> Strip:
    y, ops = 0.0, list[Op]()
    for strip in strips:
        y += strip.before if ops else 0
        ops.append(Group(strip.ops, shift(0, y)))
        y += strip.height
    return Strip(y, tuple(ops))


def _spaced(strips: list[Strip], before: float) -> list[Strip]:
    return [strip._replace(before=before) for strip in strips[:1]] + strips[1:]


def _together(strips: list[Strip]) -> list[Strip]:
    return [strip._replace(keep=True) for strip in strips[:-1]] + strips[-1:]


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
            return _spaced(self.text(block, self._styles.body, width), 0.45 * self._em)
        if isinstance(block, Figure):
            return [self._figure(block, width, "center")._replace(before=0.7 * self._em)]
        if isinstance(block, Table):
            return _spaced(_together(self._table(block, width)), 0.6 * self._em)
        if isinstance(block, Items):
            return self._items(block, width)
        if isinstance(block, Aside):
            return _spaced(self._aside(block, width), 0.7 * self._em)
        return [Strip(self._em, (rule(width, self._em / 2, self._styles.rule, 0.2),), self._em / 2)]

    def _lines(self, text: Words, style: Style, width: float) -> list[Line]:
        return break_lines(self._kit.typesetter.paragraphs(text.spans, style), width / style.size)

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

    def _heading(self, heading: Words, width: float) -> list[Strip]:
        strip = stacked(self.text(heading, self._styles.heading(heading.level), width))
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
            marker, inner = (
                stacked(self.text(mark, style, indent)),
                self.blocks(item, width - indent),
            )
            if self._right_to_left(item):
                marker = marker.moved(width - indent * 0.7)
            else:
                inner = [strip.moved(indent) for strip in inner]
            first = inner[0] if inner else Strip(marker.height, ())
            marked = first._replace(
                ops=marker.ops + first.ops, before=self._em * (0.2 if index else 0.4)
            )
            strips += [marked, *inner[1:]]
        return strips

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

    def _styled(self, table: Table) -> list[tuple[tuple[Cell, ...], Style]]:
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
        strips: list[Strip] = []
        for index, (cells, own) in enumerate(rows):
            row, head = self._row(cells, own, widths, table.aligns), own.bold
            color = self._styles.accent if head else self._styles.rule
            ops = *row.ops, rule(full, row.height, color, 0.25 if head else 0.12)
            # A table too wide for its words is made smaller as a whole.
            strip = Strip(row.height * width / full, (Group(ops, zoom(width / full)),))
            strips.append(strip._replace(header=strips[0]) if table.header and index else strip)
        return strips

    def _widths(self, rows: list[tuple[tuple[Cell, ...], Style]], room: float) -> list[float]:
        """Each column gets its longest word, and the rest goes to those that would wrap."""

        def column_widths(limit: float) -> list[float]:
            cells = ([self._width(cell, style, limit) for cell in row] for row, style in rows)
            return [max(column) for column in zip(*cells, strict=True)]

        least, most = column_widths(0), column_widths(1e6)
        if sum(most) <= room:
            return [wide + (room - sum(most)) / len(most) for wide in most]
        share = max(0, room - sum(least)) / max(sum(most) - sum(least), 1e-6)
        return [low + (high - low) * share for low, high in zip(least, most, strict=True)]

    def _width(self, cell: Cell, style: Style, limit: float) -> float:
        if isinstance(cell, Figure):
            return min(cell.scene.width, 60)
        return max(line.width for line in self._lines(cell, style, limit)) * style.size + 0.01

    def _row(
        self, cells: Sequence[Cell], style: Style, widths: list[float], aligns: Sequence[str]
    ) -> Strip:
        parts = [
            self._figure(cell, width, align)
            if isinstance(cell, Figure)
            else stacked(self.text(cell, replace(style, align=align), width))
            for cell, width, align in zip(cells, widths, aligns, strict=True)
        ]
        height, x, ops = max(part.height for part in parts) + 2 * _CELL_PAD, 0.0, list[Op]()
        for part, width in zip(parts, widths, strict=True):
            ops += part.moved(x, (height - part.height) / 2).ops
            x += width + _CELL_GAP
        return Strip(height, tuple(ops))
