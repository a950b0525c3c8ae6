"""Read parsed Markdown into blocks. Every fault is reported with its line."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

from markdown_it.tree import SyntaxTreeNode as Node

from cardgen.layout.materials import Materials
from cardgen.origins import Origin
from cardgen.problems import Fault, Problem
from cardgen.rulesheet import figures
from cardgen.rulesheet.block_layout import BlockLayout
from cardgen.rulesheet.blocks import (
    Aside,
    Beside,
    Block,
    Callout,
    Code,
    ColumnBreak,
    Divider,
    Figure,
    Footnotes,
    Items,
    MixedCell,
    PageBreak,
    Table,
    TableCell,
    Wide,
    Words,
    words,
)
from cardgen.rulesheet.directives.lookup import Directives
from cardgen.rulesheet.inline_reader import DIRECTIVE, InlineReader
from cardgen.rulesheet.styles import styles_for
from cardgen.text.markup import Span
from cardgen.text.typesetter import problems_in

# In millimetres. Shrunk from this to a column, a table's type is about 6.5 pt.
_WIDEST_TABLE = 115
# In characters. A drawing as wide as this has type of about 4.5 pt.
_WIDEST_DRAWING = 86
_COLUMN_RULE = re.compile(r"(?<!\\)\|")
_CELL_PICTURE = 24
_MARKS: dict[str, type[Divider | PageBreak | ColumnBreak]] = {
    "hr": Divider,
    "page_break": PageBreak,
    "column_break": ColumnBreak,
}


class BlockReader:
    """Gathers `problems` as it reads. `text` is the Markdown that the nodes come from."""

    def __init__(
        self, directives: Directives, materials: Materials, file: Origin, text: str, columns: int
    ) -> None:
        self._directives, self._lines = directives, text.split("\n")
        self._typesetter, self._styles = materials.typesetter, styles_for(materials.palette)
        self._layout = BlockLayout(materials, self._styles, math.inf)
        self._inlines = InlineReader(directives, materials.pictures, self._styles.ink, file)
        self._wording = materials.wording
        self._footnotes: list[Node] = []
        # The room for what is being read, in columns of a page that has two.
        self._room = 2 / columns
        self.problems = self._inlines.problems

    def read(self, nodes: Sequence[Node]) -> tuple[Block, ...]:
        end = _end_of_footnotes(nodes)
        body, after = self._blocks(nodes[:end]), self._blocks(nodes[end:])
        if not (notes := self._footnote_items()):
            return *body, *after
        last = body[-1] if body else None
        is_headed = isinstance(last, Words) and last.level
        is_set_apart = after or is_headed or isinstance(last, Divider)
        return *body, *(() if is_set_apart else (Divider(),)), Footnotes(notes), *after

    def _footnote_items(self) -> tuple[tuple[Block, ...], ...]:
        """In order of mention, which may be in another footnote. Unmentioned ones come last."""
        labels, items = self._inlines.footnotes, list[tuple[Block, ...]]()
        while self._footnotes:
            if len(items) == len(labels):
                labels.append(self._footnotes[0].meta["label"])
            own = [note for note in self._footnotes if note.meta["label"] == labels[len(items)]]
            self._footnotes = [note for note in self._footnotes if note not in own]
            items.append(self._blocks([node for note in own for node in note.children]))
        return tuple(items)

    def _move_to(self, node: Node) -> None:
        self._inlines.line = node.map[0] + 1 if node.map else self._inlines.line

    def _blocks(self, nodes: Sequence[Node]) -> tuple[Block, ...]:
        blocks: list[Block] = []
        for node in nodes:
            self._move_to(node)
            origin = self._inlines.origin
            try:
                blocks += (
                    replace(self._legible(block), origin=origin) for block in self._block(node)
                )
            except Fault as fault:
                self._inlines.report(fault.as_problem())
        return tuple(blocks)

    def _legible(self, block: Block) -> Block:
        if (
            isinstance(block, Table)
            and self._layout.tables.narrowest(block) > _WIDEST_TABLE * self._room
        ):
            cause = "the table is too wide for a column, and will print very small"
            remedy = "Shorten its headings, split it in two, or put it in ::: wide."
            self._inlines.report(Problem("warning", cause, remedy))
        widest = int(_WIDEST_DRAWING * self._room)
        if isinstance(block, Code) and block.is_drawing and block.width > widest:
            cause = "the code block is too wide for a column, and prints very small"
            remedy = f"Keep its lines to {widest} characters."
            self._inlines.report(Problem("note", cause, remedy))
        return block

    def _block(self, node: Node) -> Sequence[Block]:
        match node.type:
            case "bullet_list" | "ordered_list":
                start = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
                return [Items(tuple(map(self._item, node.children)), start)]
            case "blockquote":
                return [Aside(self._blocks(node.children))]
            case "alert":
                kind = node.children[0].children[0].children[0].content.casefold()
                title = words(self._wording(f"alert_{kind}"))
                return [Callout(title, self._blocks(node.children[1:]))]
            case "callout":
                return [self._callout(node)]
            case "beside":
                return self._beside(node)
            case "wide":
                return [self._wide(node)]
            case "table":
                return [self._table(node)]
            case "fence" | "code_block":
                code = Code(node.content.rstrip("\n").expandtabs(4))
                self.check_glyphs(code.words)
                return [Aside((self._legible(code),))]
            case "hr" | "page_break" | "column_break":
                return [_MARKS[node.type]()]
            case "heading":
                return self._inline(node.children[0], int(node.tag[1]))
            case "paragraph":
                if fault := node.meta.get("fault"):
                    self._inlines.report(fault.as_problem(severity="note"))
                return self._paragraph(node.children[0])
            case "footnote_reference":
                self._footnotes.append(node)
        return []

    def _callout(self, node: Node) -> Callout:
        heading = self._inline(node.children[0].children[0])
        title = next((part for part in heading if isinstance(part, Words)), None)
        rest = (part for part in heading if part is not title)
        return Callout(title, (*rest, *self._blocks(node.children[1:])))

    def _beside(self, node: Node) -> Sequence[Block]:
        known = len(self.problems)
        blocks = self._blocks(node.children[1:])
        figure = next((block for block in blocks if isinstance(block, Figure)), None)
        if figure is None and len(self.problems) == known:
            self._move_to(node)
            remedy = "Put a picture, {{layout}} or {{cards}} in it, outside any list or table."
            self._inlines.report(Problem("note", "::: beside has no picture", remedy))
        rest = tuple(block for block in blocks if block is not figure)
        right = node.meta["rest"].casefold() == "right"
        return [Beside(figure, rest, right)] if figure and rest else blocks

    def _wide(self, node: Node) -> Wide:
        """Inside a list or the like, it has no more room than they have."""
        outer = self._room
        self._room = 2 if node.parent and node.parent.is_root else outer
        wide, self._room = Wide(self._blocks(node.children[1:])), outer
        return wide

    def _paragraph(self, inline: Node) -> Sequence[Block]:
        if (alone := DIRECTIVE.fullmatch(inline.content)) and not self._directives.is_inline(
            alone[1]
        ):
            return self._directives.blocks(alone[1])
        return self._inline(inline)

    def _item(self, item: Node) -> tuple[Block, ...]:
        blocks = self._blocks(item.children)
        if "checked" not in item.meta:
            return blocks
        box = Span("☑ " if item.meta["checked"] else "☐ ")
        if blocks and isinstance(blocks[0], Words):
            return replace(blocks[0], spans=(box, *blocks[0].spans)), *blocks[1:]
        return Words((box,)), *blocks

    def _table(self, node: Node) -> Table:
        rows = [row for part in node.children for row in part.children]
        aligns = (str(cell.attrs.get("style", "left")).split(":")[-1] for cell in rows[0].children)
        cells: list[tuple[TableCell, ...]] = []
        for row in rows:
            self._move_to(row)
            typed = _COLUMN_RULE.split(
                self._lines[self._inlines.line - 1].lstrip("> \t").removeprefix("|")
            )
            if cells and any(map(str.strip, typed[len(row.children) :])):
                remedy = "Add a heading, or write a bar inside a cell as \\|."
                fault = Fault("the row has more cells than the heading", remedy)
                self._inlines.report(fault.as_problem())
            cells.append(tuple(self._cell(cell.children[0]) for cell in row.children))
        return Table(cells[0], tuple(cells[1:]), tuple(aligns))

    def _cell(self, inline: Node) -> TableCell:
        parts = self._inline(inline)
        if len(parts) > 1:
            return MixedCell(tuple(_beside_words(part) for part in parts))
        return parts[0] if parts else Words(())

    def _inline(self, inline: Node, level: int = 0) -> list[Words | Figure]:
        first = self._inlines.line
        parts = self._inlines.read((inline.token and inline.token.children) or [], level)
        self._inlines.line = first
        self.check_glyphs(*parts)
        return parts

    def check_glyphs(self, *parts: Words | Figure) -> None:
        for text in (part for part in parts if isinstance(part, Words)):
            style = self._styles.heading(text.level) if text.level else self._styles.body
            paragraphs = self._typesetter.paragraphs(text.spans, style)
            self._inlines.report(*problems_in(paragraphs))


def _end_of_footnotes(nodes: Sequence[Node]) -> int:
    """Definitions print where they stand if they all do so together, under a heading whose text
    mentions none. Any others print at the end."""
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


def _beside_words(part: Words | Figure) -> Words | Figure:
    if isinstance(part, Words) or part.sized:
        return part
    return figures.no_wider(part, _CELL_PICTURE)
