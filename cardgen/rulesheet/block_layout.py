"""Measure a rulesheet's blocks, as slices for the columns."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import zip_longest

from cardgen.layout.boxes import Measured, arranged
from cardgen.layout.decorations import ruled_line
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
from cardgen.layout.tables import MeasuredCell, text_cell
from cardgen.layout.text_boxes import text_slices, widest_line
from cardgen.rulesheet import ornaments
from cardgen.rulesheet.blocks import (
    Aside,
    Beside,
    Block,
    Callout,
    Code,
    ColumnBreak,
    Contents,
    Figure,
    Footnotes,
    Items,
    PageBreak,
    Table,
    Wide,
    Words,
    words,
)
from cardgen.rulesheet.contents import PageNumbers, entry_slices
from cardgen.rulesheet.figure_layout import (
    BESIDE_GAP,
    aligned,
    fitted,
    fitted_beside,
    with_picture,
)
from cardgen.rulesheet.styles import Styles
from cardgen.rulesheet.table_layout import TableLayout
from cardgen.scene import Stroke
from cardgen.text.typesetter import Paragraph, TextStyle

# An aside's padding, and the share of a column up to which it stays whole.
_ASIDE, _ASIDE_IN_PANEL = (2.2, 0.85), (1.4, 0.4)
# A heading that is taller than this share of a column may break between lines.
_TALL = 0.3
# A list is indented only while this many millimetres are left for its text.
_NARROWEST = 35
_ENDLESS_WORD = re.compile(r"[!-.0-~]{40,}")


class BlockLayout:
    """No slice is wider than the width asked for, and no figure taller than `column_height`."""

    def __init__(
        self,
        materials: Materials,
        styles: Styles,
        column_height: float,
        page_numbers: PageNumbers | None = None,
    ) -> None:
        self._materials, self._page_numbers = materials, page_numbers or {}
        self._typesetter, self._icon = materials.typesetter, materials.icon
        self._styles, self._column_height, self._em = styles, column_height, styles.body.size
        self._in_list = False
        self.tables = TableLayout(self._text_cell, styles, column_height)

    def page_blocks(self, blocks: Sequence[Block], column: float, page: float) -> list[Slice]:
        """At the width of a `column`, but for wide blocks and the heading just above each."""
        slices: list[Slice] = []
        narrow: list[Block] = []
        for block, following in zip_longest(blocks, blocks[1:]):
            leads = isinstance(following, Wide) and isinstance(block, Words) and block.level
            if page > column + 1 and (leads or isinstance(block, Wide)):
                slices += self.blocks(narrow, column)
                slices += [each._replace(wide=True) for each in self.blocks([block], page)]
                narrow = []
            else:
                narrow.append(block)
        return slices + self.blocks(narrow, column)

    def blocks(self, blocks: Sequence[Block], width: float) -> list[Slice]:
        slices: list[Slice] = []
        for before, block in zip((None, *blocks), blocks, strict=False):
            if isinstance(block, Table) and slices and not isinstance(before, Items):
                slices[-1] = slices[-1]._replace(keep=True)
            slices += [each.written_at(block.origin) for each in self._block(block, max(width, 10))]
            # A sentence that leads into a list or a table stays with it.
            if isinstance(block, Words) and block.text.endswith(":") and slices:
                slices[-1] = slices[-1]._replace(keep=True)
        return slices

    def _block(self, block: Block, width: float) -> list[Slice]:
        em, styles = self._em, self._styles
        match block:
            case Words(level=0):
                return after_gap(0.45 * em, self.text(block, styles.body, width))
            case Words():
                return self._heading(block, width)
            case Figure():
                picture = fitted(block, width, self._column_height, styles.smallest)
                return [Slice(aligned(picture, width, "center"), 0.7 * em)]
            case Table():
                return after_gap(0.6 * em, self.tables.slices(block, width))
            case Code():
                return self._code(block, width)
            case Items():
                return self._items(block, width)
            case Footnotes():
                smaller = BlockLayout(self._materials, styles.for_footnotes, self._column_height)
                return smaller._within_list()._items(Items(block.items, 1), width)
            case Aside() | Callout():
                return after_gap(0.7 * em, self._aside(block, width))
            case Beside():
                return after_gap(0.7 * em, self._beside(block, width))
            case Wide():
                return self.blocks(block.blocks, width)
            case Contents():
                entries = entry_slices(block, self._page_numbers, width, styles, self.text)
                return [*self._heading(block.title, width), *entries, Slice(space(0.6 * em))]
            case PageBreak():
                return [Slice(space(0), page_break=True)]
            case ColumnBreak():
                return [Slice(space(0), column_break=True)]
        divider = ruled_line(width, Stroke(styles.rule, 0.2))
        return [Slice(padded(divider, top=em / 2, bottom=em / 2), em / 2)]

    def _within_list(self) -> "BlockLayout":
        """Only the steps of an outermost list stand on discs."""
        inner = BlockLayout(self._materials, self._styles, self._column_height)
        inner._in_list = True
        return inner

    def _text_cell(self, text: Words, style: TextStyle) -> MeasuredCell:
        return text_cell(self._shaped(text, style), style, self._icon)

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
        style = self._styles.heading(heading.level)
        lines = self.text(heading, style, width)
        if (whole := stacked(lines)).height > _TALL * self._column_height:
            return lines
        if heading.level > 2:
            return [Slice(whole, 0.8 * self._em, keep=True, bookmark=heading.text)]
        shaped = self._shaped(heading, style)
        taken = (widest_line(shaped, math.inf) + 0.5) * style.size
        if len(lines) > 1 or width - taken < 3 or shaped[0].right_to_left:
            ruled = padded(underlined(whole, width, Stroke(self._styles.rule, 0.25)), bottom=0.2)
        else:
            rule = ornaments.rule_to_a_diamond(width - taken, self._styles)
            parts = (whole, (0, 0)), (rule, (taken, 0.54 * whole.height))
            ruled = arranged(width, whole.height - 0.1 * self._em, parts)
        return [Slice(ruled, 1.15 * self._em, keep=True, bookmark=heading.text)]

    def _beside(self, beside: Beside, width: float) -> list[Slice]:
        tallest = self._column_height
        if picture := fitted_beside(beside.figure, width, tallest, self._styles.smallest):
            text = self.blocks(beside.blocks, width - picture.width - BESIDE_GAP)
            slices = with_picture(text, picture, width, beside.right) if text else []
            if slices and slices[0].height <= tallest:
                return slices
        return self.blocks((beside.figure, *beside.blocks), width)

    def _items(self, items: Items, width: float) -> list[Slice]:
        (indent, marker_for), slices = self._markers(items), list[Slice]()
        for index, item in enumerate(items.items):
            marker, leftward = marker_for(index), self._runs_leftward(item)
            marker = padded(marker, left=width - indent * 0.75) if leftward else marker
            first, *rest = self._within_list()._indented(item, width, indent, leftward) or [
                Slice(space(marker.height))
            ]
            gap = self._em * (0.2 if index else 0.4)
            slices += [first._replace(content=with_underlay(first.content, marker), gap=gap), *rest]
        return slices

    def _markers(self, items: Items) -> tuple[float, Callable[[int], Measured]]:
        """A list's indent, and the mark for each item."""
        styles, start = self._styles, items.start
        last = "" if start is None else str(start + len(items.items) - 1)
        indent = self._em * (0.95 + 0.5 * len(last))
        style = replace(styles.body, color=styles.accent, bold=True)

        def marker(index: int) -> Measured:
            if start is not None and len(last) < 3 and not self._in_list:
                return ornaments.numbered_disc(self._typesetter, start + index, styles)
            mark = words("•" if start is None else f"{start + index}.")
            return stacked(self.text(mark, style, indent))

        return indent + 0.1 * self._em * (len(last) == 1), marker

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

    def _aside(self, aside: Aside | Callout, width: float) -> list[Slice]:
        styles, bar = self._styles, isinstance(aside, Callout)
        padding, whole = _ASIDE_IN_PANEL if styles.smallest else _ASIDE
        room = width - 2 * padding - ornaments.BAR * bar
        inner = self.blocks(aside.blocks, room)
        if isinstance(aside, Callout) and aside.title:
            title = self.text(aside.title, styles.heading(3), room)
            inner = kept_together([*title, *after_gap(0.15 * self._em, inner[:1])]) + inner[1:]
        return ornaments.on_tint(inner, width, padding, styles, whole * self._column_height, bar)


def _breakable(text: str) -> str:
    """A word that no column could hold is cut into lengths, rather than shrink out of sight."""
    return _ENDLESS_WORD.sub(lambda word: "\u200b".join(re.findall(".{1,20}", word[0])), text)
