"""Measure a rulesheet's blocks as slices, which pages and leaflets flow into columns."""

import math
import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest

from cardgen.core.origins import Origin
from cardgen.core.scene import Stroke
from cardgen.layout.column_slices import (
    ColumnSlice,
    height_of,
    keep_together,
    padded,
    ruled_line,
    space,
    stacked,
    underlined,
    with_gap_above,
    with_underlay,
)
from cardgen.layout.columns import Column
from cardgen.layout.measure_and_place import arrange
from cardgen.layout.resources import Resources
from cardgen.layout.tables import MeasuredCell, text_cell
from cardgen.layout.text_boxes import text_slices, widest_line
from cardgen.rulesheet import captions
from cardgen.rulesheet.blocks import (
    Aside,
    Block,
    Callout,
    CaptionedFigure,
    CodeBlock,
    ColumnBreak,
    Figure,
    Footnotes,
    FullWidth,
    IndentedBlock,
    ListBlock,
    PageBreak,
    SideFigure,
    SmallPrint,
    TableBlock,
    TableOfContents,
    TextBlock,
    plain_text,
    text_blocks,
)
from cardgen.rulesheet.layout.figure_layout import (
    BESIDE_GAP,
    aligned,
    anchored,
    fitted,
    fitted_beside,
    linked,
    with_picture,
)
from cardgen.rulesheet.layout.ornaments import (
    CALLOUT_BAR,
    ListMarkers,
    on_tinted_panel,
    rule_to_a_diamond,
)
from cardgen.rulesheet.layout.table_layout import TableLayout
from cardgen.rulesheet.styles import RulesheetStyles
from cardgen.text.bidi import runs_right_to_left
from cardgen.text.markup import Span, SpanStyle
from cardgen.text.typesetter import Paragraph, TextStyle

# The page that each line of the Markdown starts on.
PageNumbers = Mapping[Origin | None, int]
MeasureBlock = Callable[[Block, float], list[ColumnSlice]]

# An aside's padding in millimetres, and the share of a column up to which it stays whole.
_ASIDE_ON_PAGE, _ASIDE_IN_LEAFLET = (2.2, 0.85), (1.4, 0.4)
# A heading that is taller than this share of a column may break between lines.
_TALL_HEADING = 0.3
# A list is indented only while this many millimetres are left for its text.
_NARROWEST_ITEM = 35
# The share of a column that a picture and its caption may take.
_TALLEST_CAPTIONED = 0.9
# Of a caption that takes more of a column than this, only the nearest lines stay with its picture.
_LONGEST_CAPTION = 0.45
# In ems. A text up to this height stays whole under a picture that had no room beside it.
_SHORT_BESIDE = 11
_ENDLESS_WORD = re.compile(r"[!-.0-~]{40,}")


class BlockLayout:
    """Measures blocks in one set of styles. No figure is taller than `column_height`."""

    def __init__(
        self,
        resources: Resources,
        styles: RulesheetStyles,
        column_height: float,
        page_numbers: PageNumbers | None = None,
    ) -> None:
        self._resources, self._page_numbers = resources, page_numbers or {}
        self._typesetter, self._icon = resources.typesetter, resources.icon
        self._styles, self._column_height, self._em = styles, column_height, styles.body.size
        self._in_list = False
        self._paragraphs: dict[Hashable, list[Paragraph]] = {}
        self._tables: dict[Hashable, list[ColumnSlice]] = {}

    @property
    def tables(self) -> TableLayout:
        # Keeping it would make a cycle, and leave all that was measured to the garbage collector.
        return TableLayout(self, self._styles, self._column_height)

    def restyled(
        self, styles: RulesheetStyles, numbers: PageNumbers | None = None
    ) -> "BlockLayout":
        """Make a layout in other styles. A text or table that either has measured serves both."""
        numbers = numbers or self._page_numbers
        other = BlockLayout(self._resources, styles, self._column_height, numbers)
        other._in_list, other._paragraphs = self._in_list, self._paragraphs
        other._tables = self._tables
        return other

    def blocks(self, blocks: Sequence[Block], width: float) -> list[ColumnSlice]:
        return _in_sequence(blocks, width, self.block)

    def block(self, block: Block, width: float) -> list[ColumnSlice]:
        self._resources.pause()
        em, styles = self._em, self._styles
        if block.direction not in ("auto", styles.body.direction):
            return self.restyled(styles.with_direction(block.direction)).block(block, width)
        match block:
            case TextBlock(level=0):
                style = _with_overrides(block, styles.body)
                return with_gap_above(0.45 * em, self.text(block, style, width))
            case TextBlock():
                return self._heading(block, width)
            case Figure():
                return [self._figure(block, width, self._column_height)]
            case CaptionedFigure():
                return self._captioned(block, width)
            case IndentedBlock():
                slices = self._indented(block.blocks, width, 1.5 * em, styles.right_to_left)
                return with_gap_above(0.1 * em, slices)
            case TableBlock():
                if (key := (block, width, styles.cell, styles.compact_tables)) not in self._tables:
                    self._tables[key] = self.tables.slices(block, width)
                return with_gap_above(0.6 * em, self._tables[key])
            case CodeBlock():
                return self._code(block, width)
            case ListBlock():
                return self._list(block, width)
            case Footnotes():
                smaller = self._for_items(styles.for_footnotes)
                return smaller._list(ListBlock(block.items, 1), width)
            case SmallPrint():
                return with_gap_above(em, self.text(block.text, styles.for_footnotes.body, width))
            case Aside() | Callout():
                return with_gap_above(0.7 * em, self._aside(block, width))
            case SideFigure():
                return with_gap_above(0.7 * em, self._beside(block, width))
            case FullWidth():
                return self.blocks(block.blocks, width)
            case TableOfContents():
                return self._contents(block, width)
            case PageBreak():
                return [ColumnSlice(space(0), page_break=True)]
            case ColumnBreak():
                return [ColumnSlice(space(0), column_break=True)]
        divider = ruled_line(width, Stroke(styles.rule, 0.2))
        return [ColumnSlice(padded(divider, top=em / 2, bottom=em / 2), em / 2)]

    def _for_items(self, styles: RulesheetStyles) -> "BlockLayout":
        """Make a layout for the blocks in a list or a cell."""
        inner = self.restyled(styles)
        inner._in_list = True
        return inner

    def text_cell(self, text: TextBlock, style: TextStyle) -> MeasuredCell:
        style = _with_overrides(text, replace(style, bold=True) if text.level else style)
        cell = text_cell(self._shaped(text, style), style, self._icon)
        return cell._replace(slices=lambda width: _with_anchors(cell.slices(width), text))

    def in_cell(self, block: Block, style: TextStyle, width: float) -> list[ColumnSlice]:
        style = replace(style, align="start")
        inner = self._for_items(self._styles._replace(body=style, cell=style))
        return inner.blocks([block], width)

    def _shaped(self, text: TextBlock, style: TextStyle) -> list[Paragraph]:
        key = text.spans, style.shaping, self._styles.accent, self._styles.min_size
        if (shaped := self._paragraphs.get(key)) is None:
            spans = [self._for_print(span) for span in text.spans]
            shaped = self._paragraphs[key] = self._typesetter.paragraphs(spans, style)
        return shaped

    def _for_print(self, span: Span) -> Span:
        """Colour a link, keep a leaflet's small print legible, and let a long word break."""
        if span.icon:
            return span
        if span.link and not (overrides := span.overrides or SpanStyle()).color:
            span = span._replace(overrides=overrides._replace(color=self._styles.accent))
        if span.overrides and span.overrides.scale < 1 and self._styles.min_size:
            span = span._replace(overrides=span.overrides._replace(scale=1))
        return span._replace(text=_breakable(span.text))

    def text(self, text: TextBlock, style: TextStyle, width: float) -> list[ColumnSlice]:
        lines = text_slices(self._shaped(text, style), style, width, self._icon)
        return _with_anchors(lines, text)

    def _figure(self, figure: Figure, width: float, height: float) -> ColumnSlice:
        picture = fitted(figure, width, height)
        usual = "start" if self._in_list and figure.is_picture else "center"
        side = self._styles.side(figure.align or usual)
        return ColumnSlice(aligned(picture, width, side), 0.7 * self._em)

    def _captioned(self, captioned: CaptionedFigure, width: float) -> list[ColumnSlice]:
        """Make one slice, in which the pictures shrink if they leave the caption no room."""
        parts, tallest = captioned.parts, self._column_height
        picture = next(part for part in parts if isinstance(part, Figure))
        side = picture.align or ("" if self._in_list else "center")

        def lines(text: TextBlock) -> list[ColumnSlice]:
            is_label = ":" not in text.text and not text.text.endswith(".")
            is_short = is_label and len(self.block(text, width)) == 1
            follows = not (text.align or text.level) and (is_short or captions.is_caption(text))
            return self.block(replace(text, align=side) if follows else text, width)

        texts = {n: lines(part) for n, part in enumerate(parts) if isinstance(part, TextBlock)}
        taken = sum(map(height_of, texts.values()))
        is_long = taken > _LONGEST_CAPTION * tallest
        room = _TALLEST_CAPTIONED * tallest - (4 * self._em if is_long else taken)
        height = max(room / (len(parts) - len(texts)) - 0.7 * self._em, 0.2 * tallest)
        runs = [
            [self._figure(part, width, height)] if isinstance(part, Figure) else texts[n]
            for n, part in enumerate(parts)
        ]
        slices = list(runs[0])
        for run in runs[1:]:
            slices[-1] = slices[-1]._replace(keep=True, captioned=True)
            slices += with_gap_above(0.25 * self._em, run)
        if is_long or height_of(slices) > tallest:
            return with_gap_above(0.7 * self._em, slices)
        bookmark = next((each.bookmark for each in slices if each.bookmark), "")
        whole = padded(stacked(slices), bottom=0.3 * self._em)
        return [ColumnSlice(whole, 0.7 * self._em, keep=bool(bookmark), bookmark=bookmark)]

    def _code(self, code: CodeBlock, width: float) -> list[ColumnSlice]:
        """Set code in lines close enough for the upright strokes of a drawn box to meet."""
        style = replace(self._styles.cell, align="left", line_height=1.25, features=())
        style = replace(style, direction="ltr" if code.is_drawing else "auto")
        text = self._shaped(code.text_block, style)
        if code.is_drawing:
            fitting = width / max(widest_line(text, math.inf), 1) - 1e-6
            style = replace(style, size=min(style.size, fitting))
        return keep_together(text_slices(text, style, width))

    def _heading(self, heading: TextBlock, width: float) -> list[ColumnSlice]:
        style = _with_overrides(heading, self._styles.heading(heading.level))
        lines = self.text(heading, style, width)
        if (whole := stacked(lines)).height > _TALL_HEADING * self._column_height:
            return lines
        if heading.level > 2:
            return [ColumnSlice(whole, 0.8 * self._em, keep=True, bookmark=heading.text)]
        shaped = self._shaped(heading, style)
        taken = (widest_line(shaped, math.inf) + 0.5) * style.size
        right_to_left = self._styles.right_to_left
        starts = style.align in ("start", self._styles.side("start"))
        is_reversed = shaped[0].right_to_left != right_to_left
        if len(lines) > 1 or width - taken < 3 or is_reversed or not starts:
            ruled = padded(underlined(whole, width, Stroke(self._styles.rule, 0.25)), bottom=0.2)
        else:
            rule = rule_to_a_diamond(width - taken, self._styles)
            parts = (whole, (0, 0)), (rule, (0 if right_to_left else taken, 0.54 * whole.height))
            ruled = arrange(width, whole.height - 0.1 * self._em, parts)
        return [ColumnSlice(ruled, 1.15 * self._em, keep=True, bookmark=heading.text)]

    def _contents(self, contents: TableOfContents, width: float) -> list[ColumnSlice]:
        """Measure the contents, whose size does not depend on the page numbers in them."""
        styles, em, slices = self._styles, self._em, list[ColumnSlice]()
        bold = replace(styles.body, color=styles.accent, bold=True, align=styles.side("end"))
        dots = Stroke(styles.rule, 0.25, (0.01, 0.9), "round")
        for depth, heading in contents.entries:
            room, page = width - (2.5 + depth) * em, self._page_numbers.get(heading.origin, 0)
            name = stacked(self.text(heading.without_links(), styles.body, room))
            number = stacked(self.text(plain_text(str(page)), bold, width))
            left = (2.5 if styles.right_to_left else depth) * em
            parts = (name, (left, 0)), (number, (0, name.height - number.height))
            line = arrange(width, 0, [(ruled_line(width, dots), (0, name.height + 0.1 * em))])
            entry = with_underlay(arrange(width, name.height, parts), line)
            slices.append(ColumnSlice(linked(entry, f"#{heading.anchors[-1]}"), 0.25 * em))
        title = self._heading(contents.title, width) if contents.title else []
        return [*title, *slices, ColumnSlice(space(0.6 * em))]

    def _beside(self, beside: SideFigure, width: float) -> list[ColumnSlice]:
        if picture := fitted_beside(beside.figure, width, self._column_height):
            text = self.blocks(beside.blocks, width - picture.width - BESIDE_GAP)
            right = self._styles.side(beside.side) == "right"
            slices = with_picture(text, picture, width, right) if text else []
            if slices and slices[0].height <= self._column_height:
                return slices
        above, *rest = self.blocks((replace(beside.figure, align=""), *beside.blocks), width)
        slices = [above._replace(keep=bool(rest), captioned=True), *rest]
        return keep_together(slices) if height_of(rest) < _SHORT_BESIDE * self._em else slices

    def _list(self, items: ListBlock, width: float) -> list[ColumnSlice]:
        markers = ListMarkers(items, self._resources.typesetter, self._styles, self._in_list)
        indent, slices = markers.indent, list[ColumnSlice]()
        inner = self._for_items(self._styles)
        for index, item in enumerate(items.items):
            right_to_left = self._runs_right_to_left(item)
            marker = markers.marker(index, right_to_left)
            marker = padded(marker, left=width - marker.width) if right_to_left else marker
            content = inner._indented(item, width, indent, right_to_left)
            first, *rest = content or [ColumnSlice(space(marker.height))]
            has_picture = item and isinstance(item[0], CaptionedFigure)
            gap = self._em * (0.7 if has_picture else 0.2 if index else 0.4)
            slices += [first._replace(content=with_underlay(first.content, marker), gap=gap), *rest]
        return slices

    def _indented(
        self, item: Sequence[Block], width: float, indent: float, right_to_left: bool
    ) -> list[ColumnSlice]:
        """Indent blocks, except for an inner list at their end if room is short."""
        ends_in_list = len(item) > 1 and isinstance(item[-1], ListBlock)
        cramped = ends_in_list and width - indent < _NARROWEST_ITEM
        slices = self.blocks(item[:-1] if cramped else item, width - indent)
        slices = slices if right_to_left else [each.indented(indent) for each in slices]
        return slices + self.blocks(item[-1:], width) if cramped else slices

    def _runs_right_to_left(self, blocks: Sequence[Block]) -> bool:
        if self._styles.body.direction != "auto":
            return self._styles.right_to_left
        first = next(text_blocks(blocks), None)
        return bool(first and runs_right_to_left(first.text))

    def _aside(self, aside: Aside | Callout, width: float) -> list[ColumnSlice]:
        styles, bar = self._styles, isinstance(aside, Callout)
        padding, whole = _ASIDE_IN_LEAFLET if styles.min_size else _ASIDE_ON_PAGE
        room = width - 2 * padding - CALLOUT_BAR * bar
        inner = self.blocks(aside.blocks, room)
        if isinstance(aside, Callout) and aside.title:
            title = self.text(aside.title, styles.heading(3), room)
            inner = keep_together([*title, *with_gap_above(0.15 * self._em, inner[:1])]) + inner[1:]
        slices = on_tinted_panel(inner, width, padding, styles, whole * self._column_height, bar)
        is_example = any(isinstance(block, TableBlock) for block in aside.blocks)
        return keep_together(slices) if is_example and styles.min_size else slices


def page_slices(
    blocks: Sequence[Block], column: float, page: float, measure: MeasureBlock
) -> list[ColumnSlice]:
    """Measure for a `column`, except wide blocks and their headings, which span the `page`."""
    slices: list[ColumnSlice] = []
    narrow: list[Block] = []
    for block, following in zip_longest(blocks, blocks[1:]):
        is_heading = isinstance(block, TextBlock) and block.level
        if page > column + 1 and isinstance(following if is_heading else block, FullWidth):
            slices += _in_sequence(narrow, column, measure)
            slices += [each._replace(wide=True) for each in _in_sequence([block], page, measure)]
            narrow = []
        else:
            narrow.append(block)
    return slices + _in_sequence(narrow, column, measure)


def _in_sequence(blocks: Sequence[Block], width: float, measure: MeasureBlock) -> list[ColumnSlice]:
    """Measure each block, and tie it to the next if they belong together."""
    slices: list[ColumnSlice] = []
    for before, block in zip((None, *blocks), blocks, strict=False):
        if isinstance(block, TableBlock) and slices and not isinstance(before, ListBlock):
            slices[-1] = slices[-1]._replace(keep=True)
        if captions.is_caption_of(block, before):
            slices[-1] = slices[-1]._replace(keep=True, captioned=True)
        slices += (each.with_origin(block.origin) for each in measure(block, max(width, 10)))
        if slices and _leads_into_next(block):
            slices[-1] = slices[-1]._replace(keep=True)
    return slices


def page_numbers(columns: Sequence[Column], first: int, columns_per_page: int) -> PageNumbers:
    """Find the page that each block starts on, counting from `first`."""
    backwards = reversed(range(len(columns)))
    return {each.origin: first + n // columns_per_page for n in backwards for each in columns[n]}


def _leads_into_next(block: Block) -> bool:
    """Tell whether a block is a label, or a sentence that introduces a list or a table."""
    return isinstance(block, TextBlock) and (block.keep_with_next or block.text.endswith(":"))


def _with_overrides(text: TextBlock, style: TextStyle) -> TextStyle:
    """Give a style the text's own alignment and direction, if it has them."""
    if not text.align and text.direction == "auto":
        return style
    direction = style.direction if text.direction == "auto" else text.direction
    return replace(style, align=text.align or style.align, direction=direction)


def _with_anchors(lines: list[ColumnSlice], text: TextBlock) -> list[ColumnSlice]:
    return [lines[0]._replace(content=anchored(lines[0].content, text.anchors)), *lines[1:]]


def _breakable(text: str) -> str:
    """Let a word that no column could hold break, rather than shrink out of sight."""
    return _ENDLESS_WORD.sub(lambda word: "\u200b".join(re.findall(".{1,20}", word[0])), text)
