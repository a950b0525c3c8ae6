"""Read parsed Markdown into blocks, and report each diagnostic with its line."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from markdown_it.tree import SyntaxTreeNode as Node

from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.core.origins import Origin
from cardgen.layout.resources import Resources
from cardgen.proof.game_proof import Proof
from cardgen.rulesheet import captions
from cardgen.rulesheet.blocks import (
    Aside,
    Block,
    Callout,
    CodeBlock,
    ColumnBreak,
    CompoundCell,
    Divider,
    Figure,
    Footnotes,
    FullWidth,
    ListBlock,
    PageBreak,
    SideFigure,
    TableBlock,
    TableCell,
    TableOfContents,
    TextBlock,
    leaves,
    plain_text,
    text_blocks,
)
from cardgen.rulesheet.directives.dispatch import Directives
from cardgen.rulesheet.layout.block_layout import BlockLayout
from cardgen.rulesheet.markdown.extensions import COLUMN_RULE
from cardgen.rulesheet.markdown.html_blocks import html_blocks
from cardgen.rulesheet.markdown.html_syntax import (
    HEADINGS,
    breaks_page,
    class_names,
    is_hidden,
    is_notice,
    tag_of,
)
from cardgen.rulesheet.markdown.inline_reader import DIRECTIVE, InlineReader
from cardgen.rulesheet.markdown.picture_reader import PictureReader
from cardgen.rulesheet.styles import RulesheetStyles, styles_for
from cardgen.text.bidi import runs_right_to_left
from cardgen.text.html_tags import HtmlTag
from cardgen.text.markup import Span
from cardgen.text.typesetter import diagnostics_in

# In millimetres. A table as wide as this has type of about 6.5 pt once it fits a column.
_WIDEST_TABLE = 115
# In characters. A drawing as wide as this has type of about 4.5 pt.
_WIDEST_DRAWING = 86
_NOT_IN_ANCHOR = re.compile(r"[^\w\- ]")
_EMPTY_BLOCKS: dict[str, type[Divider | PageBreak | ColumnBreak | TableOfContents]] = {
    "contents": TableOfContents,
    "hr": Divider,
    "page_break": PageBreak,
    "column_break": ColumnBreak,
}


class BlockReader:
    """Reads the nodes that were parsed from `text`, and gathers `diagnostics`."""

    def __init__(self, directives: Directives, proof: Proof, file: Origin, text: str) -> None:
        resources = proof.resources
        self._directives, self._lines = directives, text.split("\n")
        styles = styles_for(resources.palette)
        self._glyphs = _GlyphChecker(resources, styles)
        self._layout = BlockLayout(resources, styles, math.inf)
        pictures = PictureReader(resources.pictures, styles.ink, proof.game.root, file.file)
        self._inlines = InlineReader(directives, resources, pictures, file)
        self._anchors = Counter[str]()
        self._translator = resources.translator
        self._footnotes: list[Node] = []
        # The width available to the block being read. 1 is a column of a two-column page.
        self._room = 2 / (proof.game.rulesheet.columns or 2)
        self.diagnostics = self._inlines.diagnostics

    def read(self, nodes: Sequence[Node]) -> tuple[Block, ...]:
        """Read a whole document, and put its footnotes where they belong."""
        end = _end_of_footnotes(nodes)
        body, after = self._blocks(nodes[:end]), self._blocks(nodes[end:])
        if not (notes := self._footnote_items()):
            return *body, *after
        last = body[-1] if body else None
        is_headed = isinstance(last, TextBlock) and last.level
        is_set_apart = after or is_headed or isinstance(last, Divider)
        return *body, *(() if is_set_apart else (Divider(),)), Footnotes(notes), *after

    def _footnote_items(self) -> tuple[tuple[Block, ...], ...]:
        """Read the footnotes in order of mention, even by another. Unmentioned ones come last."""
        labels, items = self._inlines.footnotes, list[tuple[Block, ...]]()
        while self._footnotes:
            if len(items) == len(labels):
                labels.append(self._footnotes[0].meta["label"])
            label = labels[len(items)]
            definitions = [note for note in self._footnotes if note.meta["label"] == label]
            self._footnotes = [note for note in self._footnotes if note not in definitions]
            items.append(self._blocks([node for note in definitions for node in note.children]))
        return tuple(items)

    def _move_to(self, node: Node) -> None:
        self._inlines.line = node.map[0] + 1 if node.map else self._inlines.line

    def _blocks(self, nodes: Sequence[Node]) -> tuple[Block, ...]:
        blocks: list[Block] = []
        for node in nodes:
            self._move_to(node)
            origin = self._inlines.origin
            try:
                blocks += (_with_origin(origin, block) for block in self._with_attributes(node))
            except InputError as error:
                self._inlines.report(error.as_diagnostic())
        return tuple(captions.group_with_captions(blocks))

    def _with_attributes(self, node: Node) -> list[Block]:
        """Read a node, and apply its HTML attributes or the marks after it."""
        tag = tag_of(node)
        if is_hidden(tag):
            return []
        classes = class_names(tag)
        if "toc" in classes and node.type.endswith("_list"):
            return [TableOfContents()]
        with self._inlines.inside(tag):
            blocks = [self._with_direction(block) for block in self._block(node)]
        if tag.name in HEADINGS:
            blocks = self._as_heading(blocks, int(tag.name[1]), "no_toc" not in classes)
        if is_notice(tag) and blocks:
            quoted = blocks[0].blocks if isinstance(blocks[0], Aside) else blocks[:1]
            blocks = [Callout(None, (*quoted, *blocks[1:]))]
        before, after = (breaks_page(tag, where) for where in ("before", "after"))
        return [*[PageBreak()] * before, *blocks, *[PageBreak()] * after]

    def _with_direction(self, block: Block) -> Block:
        """Give a new block the direction of the tags round it, or a table that of its text."""
        if block.origin:
            return block
        direction = self._inlines.direction
        if direction == "auto" and isinstance(block, TableBlock):
            text = " ".join(part.text for part in text_blocks([block]))
            direction = "rtl" if runs_right_to_left(text) else direction
        block = replace(block, direction=direction)
        self._check_width(block)
        return block

    def _as_heading(self, blocks: Sequence[Block], level: int, in_contents: bool) -> list[Block]:
        parts = list(leaves(blocks))
        for index, part in enumerate(parts):
            if isinstance(part, TextBlock):
                anchors = *part.anchors, self._anchor_for(part.text)
                part = replace(part, level=level, anchors=anchors, in_contents=in_contents)
                parts[index] = replace(part, is_alt_text=False)
                self.check_glyphs(part)
        is_title = level == 1 or len(parts) == 1
        return list(parts) if is_title else captions.group_in_paragraph(parts)

    def _anchor_for(self, heading: str) -> str:
        """Name a heading as GitHub does, which numbers those that repeat."""
        name = _NOT_IN_ANCHOR.sub("", heading.lower()).replace(" ", "-") or "section"
        self._anchors[name] += 1
        return name if self._anchors[name] == 1 else f"{name}-{self._anchors[name] - 1}"

    def _check_width(self, block: Block) -> None:
        """Report a table or a drawing that must shrink too far to fit its column."""
        if isinstance(block, TableBlock):
            if self._layout.tables.narrowest(block) > _WIDEST_TABLE * self._room:
                self._inlines.report(Diagnostic.warning("markdown-table-too-wide"))
        elif isinstance(block, CodeBlock) and block.is_drawing:
            widest = int(_WIDEST_DRAWING * self._room)
            if block.width > widest:
                self._inlines.report(Diagnostic.note("markdown-code-too-wide", limit=widest))

    def _block(self, node: Node) -> Sequence[Block]:
        match node.type:
            case "bullet_list" | "ordered_list":
                start = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
                return [ListBlock(tuple(map(self._item, node.children)), start)]
            case "list_item":  # A closing tag has ended its list early.
                return [ListBlock((self._item(node),), int(node.info) if node.info else None)]
            case "html" if node.tag == "pre" and "data-text" in node.attrs:
                return [self._code(str(node.attrs["data-text"]))]
            case "html" | "dl" | "dt" | "dd":
                return html_blocks(node, self._blocks)
            case "inline":  # The term of a definition.
                return self._inline(node)
            case "fence" if node.info.strip() == "math":
                spans = self._inlines.formula(node.content, node.content, Span(""))
                self.check_glyphs(formula := TextBlock(tuple(spans), align="center"))
                return [formula]
            case "blockquote":
                return [Aside(self._blocks(node.children))]
            case "alert":
                kind = node.children[0].children[0].children[0].content.casefold()
                title = plain_text(self._translator(f"alert_{kind}"))
                return [Callout(title, self._blocks(node.children[1:]))]
            case "callout":
                return [self._callout(node)]
            case "beside":
                return self._beside(node)
            case "wide":
                return [self._wide(node)]
            case "if":
                is_kept = self._directives.holds(node.meta["rest"])
                return self._blocks(node.children[1:]) if is_kept else []
            case "table":
                return [self._table(node)]
            case "fence" | "code_block":
                return [self._code(node.content)]
            case "hr" | "page_break" | "column_break" | "contents":
                return [_EMPTY_BLOCKS[node.type]()]
            case "heading":
                return self._inline(node.children[0])
            case "paragraph":
                if error := node.meta.get("error"):
                    self._inlines.report(error.as_diagnostic(severity="note"))
                return self._paragraph(node.children[0])
            case "footnote_reference":
                self._footnotes.append(node)
        return []

    def _code(self, text: str) -> Aside:
        code = CodeBlock(text.rstrip("\n").expandtabs(4))
        self.check_glyphs(code.text_block)
        self._check_width(code)
        return Aside((code,))

    def _callout(self, node: Node) -> Callout:
        heading = self._inline(node.children[0].children[0])
        title = next((part for part in heading if isinstance(part, TextBlock)), None)
        rest = (part for part in heading if part is not title)
        return Callout(title, (*rest, *self._blocks(node.children[1:])))

    def _beside(self, node: Node) -> Sequence[Block]:
        reported = len(self.diagnostics)
        blocks = captions.ungrouped(self._blocks(node.children[1:]))
        figure = next((block for block in blocks if isinstance(block, Figure)), None)
        if figure is None and len(self.diagnostics) == reported:
            self._move_to(node)
            self._inlines.report(Diagnostic.note("container-no-picture"))
        rest = tuple(block for block in blocks if block is not figure)
        side = node.meta["rest"].casefold() or "start"
        return [SideFigure(figure, rest, side)] if figure and rest else blocks

    def _wide(self, node: Node) -> FullWidth:
        """Read a wide container. Inside a list or the like, it has no more room than they do."""
        outer = self._room
        self._room = 2 if node.parent and node.parent.is_root else outer
        wide, self._room = FullWidth(self._blocks(node.children[1:])), outer
        return wide

    def _paragraph(self, inline: Node) -> Sequence[Block]:
        directive = DIRECTIVE.fullmatch(inline.content)
        if not directive or self._directives.is_inline(directive[1]):
            return captions.group_in_paragraph(self._inline(inline))
        blocks = self._directives.blocks(directive[1])
        self._inlines.report(*self._directives.new_notes())
        self._check_generated(blocks)
        return blocks

    def _check_generated(self, blocks: Sequence[Block]) -> None:
        """Check a directive's letters but not their styles, which the author did not choose."""
        for block in blocks:
            texts = [plain_text(part.text) for part in text_blocks([block])]
            with self._inlines.inside(HtmlTag("table" if isinstance(block, TableBlock) else "p")):
                self.check_glyphs(*texts)

    def _item(self, item: Node) -> tuple[Block, ...]:
        blocks = self._blocks(item.children)
        if "checked" in item.meta:
            box = Span("☑ " if item.meta["checked"] else "☐ ")
            if blocks and isinstance(blocks[0], TextBlock):
                blocks = replace(blocks[0], spans=(box, *blocks[0].spans)), *blocks[1:]
            else:
                blocks = TextBlock((box,)), *blocks
        return tuple(captions.group_leading(blocks))

    def _table(self, node: Node) -> TableBlock:
        rows = [row for part in node.children for row in part.children]
        aligns = (str(cell.attrs.get("style", "start")).split(":")[-1] for cell in rows[0].children)
        cells: list[tuple[TableCell, ...]] = []
        for row in rows:
            self._move_to(row)
            source = self._lines[self._inlines.line - 1].lstrip("> \t").removeprefix("|")
            typed = COLUMN_RULE.split(source)
            has_more = any(map(str.strip, typed[len(row.children) :]))
            if cells and has_more and "headless" not in node.meta:
                self._inlines.report(Diagnostic.error("markdown-row-too-long"))
            cells.append(tuple(map(self._cell, row.children)))
        # Markdown has no table without a heading, so authors leave that blank.
        is_headed = len(cells) == 1 or any(cell != TextBlock(()) for cell in cells[0])
        return TableBlock(cells[0] if is_headed else (), tuple(cells[1:]), tuple(aligns))

    def _cell(self, cell: Node) -> TableCell:
        parts = captions.cell_contents(self._blocks(cell.children))
        if len(parts) == 1 and isinstance(parts[0], TextBlock | Figure):
            return parts[0]
        return CompoundCell(parts) if parts else TextBlock(())

    def _inline(self, inline: Node) -> list[TextBlock | Figure]:
        first = self._inlines.line
        parts = self._inlines.read((inline.token and inline.token.children) or [])
        parts = [replace(part, direction=self._inlines.direction) for part in parts]
        self._inlines.line = first
        self.check_glyphs(*parts)
        return parts

    def check_glyphs(self, *parts: TextBlock | Figure) -> None:
        for text in text_blocks(parts):
            self._inlines.report(*self._glyphs.diagnostics(text, self._inlines.in_table))


class _GlyphChecker:
    """Finds the letters and styles that the fonts lack.

    It shapes a text only if it has a letter that has not yet passed in that font and style.
    """

    def __init__(self, resources: Resources, styles: RulesheetStyles) -> None:
        self._resources, self._styles = resources, styles
        self._passed = defaultdict[tuple[str, Span], set[str]](set)

    def diagnostics(self, text: TextBlock, in_table: bool) -> list[Diagnostic]:
        styles = self._styles
        style = styles.cell if in_table else styles.display if text.level else styles.body
        spans = [(self._passed[style.font, s._replace(text="", link="")], s) for s in text.spans]
        if all(passed.issuperset(span.text) for passed, span in spans):
            return []
        self._resources.pause()
        if diagnostics := diagnostics_in(self._resources.typesetter.paragraphs(text.spans, style)):
            return diagnostics
        for passed, span in spans:
            passed.update(span.text)
        return []


def _end_of_footnotes(nodes: Sequence[Node]) -> int:
    """Return the index of the node before which the footnotes print.

    They print where they stand if they are all together, under a heading whose text mentions none.
    Otherwise they print at the end.
    """
    every = [inner for node in nodes for inner in node.walk() if inner.type == "footnote_reference"]
    places = [n for n, node in enumerate(nodes) if node.type == "footnote_reference"]
    if not places or not len(every) == len(places) == places[-1] - places[0] + 1:
        return len(nodes)
    for node in reversed(nodes[: places[0]]):
        if any(inner.type == "footnote_ref" for inner in node.walk()):
            break
        if node.type == "heading":
            return places[-1] + 1
    return len(nodes)


def _with_origin(origin: Origin, block: Block) -> Block:
    """Give a block an origin, unless it has one already from being nested in HTML."""
    return block if block.origin else replace(block, origin=origin)
