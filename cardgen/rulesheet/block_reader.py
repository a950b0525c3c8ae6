"""Read a game's Markdown into blocks. Every fault is reported with its line."""

import math
import posixpath
import re
from collections.abc import Sequence
from dataclasses import replace

from markdown_it.tree import SyntaxTreeNode as Node

from cardgen.layout.materials import Kit
from cardgen.problems import Fault, Problem
from cardgen.proof.drawn_deck import Deck
from cardgen.proof.rule_answers import Facts
from cardgen.rulesheet import figures
from cardgen.rulesheet.block_layout import Setter
from cardgen.rulesheet.blocks import (
    Aside,
    Block,
    Code,
    Divider,
    Figure,
    Items,
    MixedCell,
    PageBreak,
    Rulesheet,
    Table,
    TableCell,
    Words,
    words,
)
from cardgen.rulesheet.directives import lookup
from cardgen.rulesheet.directives.deck import Sources
from cardgen.rulesheet.inline_reader import DIRECTIVE, InlineReader
from cardgen.rulesheet.markdown_dialect import parse_markdown
from cardgen.rulesheet.styles import styles_for
from cardgen.source.folder import find
from cardgen.text.markup import Span
from cardgen.text.typesetter import problems_in

# In millimetres. Shrunk from this to a column, a table's type is about 6.5 pt.
_WIDEST_TABLE = 115
# In characters. A drawing as wide as this has type of about 4.5 pt.
_WIDEST_DRAWING = 86
_COLUMN_RULE = re.compile(r"(?<!\\)\|")
_CELL_PICTURE = 24


def read_rulesheet(kit: Kit, facts: Facts, deck: Deck, problems: list[Problem]) -> Rulesheet | None:
    """A game with rules but no Markdown gets just its reference."""
    game, name = kit.game, kit.game.rulesheet or kit.game.file
    text = "{{ranking}}" if game.spec.ranking else "{{which-wins}}\n\n{{chances}}"
    try:
        if game.rulesheet:
            file = find(game.root, game.rulesheet)
            name, (text, notes) = file.name, file.text()
            problems += notes
        nodes, settings = parse_markdown(text)
        reader = _Reader(Sources(kit, facts, deck), posixpath.dirname(name), text)
    except Fault as fault:
        problems.append(fault.at(name))
        return None
    title, subtitle = words(settings.get("title", game.title)), settings.get("subtitle", "")
    for setting in settings.values():
        reader.check(words(setting))
    blocks = reader.read(nodes)
    lined = bool(game.rulesheet)
    problems += [replace(p, file=name, line=p.line if lined else None) for p in reader.problems]
    title, blocks = _title_taken_out(blocks, title)
    return Rulesheet(title, game.spec.subtitle or subtitle, figures.fan(deck, game.cards), blocks)


def _title_taken_out(blocks: tuple[Block, ...], default: Words) -> tuple[Words, tuple[Block, ...]]:
    """A heading of level 1 is the title if nothing but pictures, such as a logo, is above it."""
    first = next((block for block in blocks if not isinstance(block, Figure)), None)
    if isinstance(first, Words) and first.level == 1:
        return first, tuple(block for block in blocks if block is not first)
    return default, blocks


class _Reader:
    def __init__(self, sources: Sources, folder: str, text: str) -> None:
        self._sources, self._lines = sources, text.split("\n")
        self._styles, self._inlines = styles_for(sources.kit), InlineReader(sources, folder)
        self._footnotes: list[Node] = []
        self.problems = self._inlines.problems

    def read(self, nodes: Sequence[Node]) -> tuple[Block, ...]:
        body, notes = self._blocks(nodes), self._footnote_items()
        if not notes:
            return body
        rule = () if body and isinstance(body[-1], Divider) else (Divider(),)
        return *body, *rule, Items(notes, 1)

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
            try:
                blocks += map(self._legible, self._block(node))
            except Fault as fault:
                self._inlines.report(fault.at(None))
        return tuple(blocks)

    def _legible(self, block: Block) -> Block:
        setter = Setter(self._sources.kit, self._styles, math.inf)
        if isinstance(block, Table) and setter.narrowest(block) > _WIDEST_TABLE:
            cause = "the table is too wide for a column, and will print very small"
            remedy = "Shorten its headings, or split it in two."
            self._inlines.report(Problem("warning", cause, remedy))
        if isinstance(block, Code) and block.is_drawing and block.width > _WIDEST_DRAWING:
            cause = "the code block is too wide for a column, and prints very small"
            remedy = f"Keep its lines to {_WIDEST_DRAWING} characters."
            self._inlines.report(Problem("note", cause, remedy))
        return block

    def _block(self, node: Node) -> Sequence[Block]:
        match node.type:
            case "bullet_list" | "ordered_list":
                start = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
                return [Items(tuple(map(self._item, node.children)), start)]
            case "blockquote" | "alert":
                return [Aside(self._blocks(node.children))]
            case "alert_title":
                return [words(node.children[0].children[0].content, bold=True)]
            case "table":
                return [self._table(node)]
            case "fence" | "code_block":
                code = Code(node.content.rstrip("\n").expandtabs(4))
                self.check(code.words)
                return [Aside((self._legible(code),))]
            case "hr" | "page_break":
                return [Divider() if node.type == "hr" else PageBreak()]
            case "heading":
                return self._inline(node.children[0], int(node.tag[1]))
            case "paragraph":
                return self._paragraph(node.children[0])
            case "footnote_reference":
                self._footnotes.append(node)
        return []

    def _paragraph(self, inline: Node) -> Sequence[Block]:
        if (alone := DIRECTIVE.fullmatch(inline.content)) and not lookup.is_inline(alone[1]):
            return lookup.blocks(self._sources, alone[1])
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
                self._inlines.report(fault.at(None))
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
        self.check(*parts)
        return parts

    def check(self, *parts: Words | Figure) -> None:
        for text in (part for part in parts if isinstance(part, Words)):
            style = self._styles.heading(text.level) if text.level else self._styles.body
            paragraphs = self._sources.kit.typesetter.paragraphs(text.spans, style)
            self._inlines.report(*problems_in(paragraphs))


def _beside_words(part: Words | Figure) -> Words | Figure:
    if isinstance(part, Words) or part.sized:
        return part
    return figures.no_wider(part, _CELL_PICTURE)
