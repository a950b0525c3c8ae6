"""Read a game's Markdown into blocks. Every fault is reported with its line."""

import math
import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Node

from cardgen import limits
from cardgen.documents.deck import Deck
from cardgen.documents.facts import Facts
from cardgen.documents.rulesheet import directives, figures
from cardgen.documents.rulesheet.about_deck import Sources
from cardgen.documents.rulesheet.blocks import (
    Aside,
    Block,
    Cell,
    Divider,
    Figure,
    Items,
    Rulesheet,
    Table,
    Words,
    words,
)
from cardgen.documents.rulesheet.strips import Setter
from cardgen.documents.rulesheet.styles import styles_for
from cardgen.game.folder import find
from cardgen.layout.kit import Kit
from cardgen.layout.text import markup
from cardgen.layout.text.lines import UNSPACED, problems_in
from cardgen.layout.text.markup import Span
from cardgen.problems import Fault, Problem

_DIRECTIVE = re.compile(r"\{\{([^{}]*)\}\}")
_BROKEN_IMAGE = re.compile(r"!\[[^]]*\]\(")
# In millimetres. Shrunk from this to a column, a table's type is about 6.5 pt.
_WIDEST_TABLE = 115
_COLUMN_RULE = re.compile(r"(?<!\\)\|")


def read_rulesheet(kit: Kit, facts: Facts, deck: Deck, problems: list[Problem]) -> Rulesheet | None:
    """A game with rules but no Markdown gets just its reference."""
    game, name = kit.game, kit.game.rulesheet or kit.game.file
    text = "{{ranking}}" if game.spec.ranking else "{{which-wins}}\n\n{{chances}}"
    try:
        if game.rulesheet:
            file = find(game.root, game.rulesheet)
            name, text = file.name, file.text()
        reader = _Reader(Sources(kit, facts, deck), name, text, problems)
    except Fault as fault:
        problems.append(fault.at(name))
        return None
    blocks, title = reader.read(), words(game.title)
    if blocks and isinstance(blocks[0], Words) and blocks[0].level == 1:
        title, blocks = blocks[0], blocks[1:]
    return Rulesheet(title, game.spec.subtitle, figures.fan(deck, game.cards), blocks)


def _address(token: Token, key: str) -> str:
    return markup.unshielded(unquote(str(token.attrs[key])))


class _Reader:
    def __init__(self, sources: Sources, file: str, text: str, problems: list[Problem]):
        self._sources, self._file, self._text, self._problems = sources, file, text, problems
        self._styles, self._lines, self._line = styles_for(sources.kit), text.split("\n"), 1

    def read(self) -> tuple[Block, ...]:
        # With `html` off, tags are text. Unjoined, an escaped character stays a token of its own.
        parser = MarkdownIt("commonmark", {"html": False, "maxNesting": 3 * limits.NESTING})
        tokens = parser.enable("table").disable("text_join").parse(markup.shielded(self._text))
        if deep := next((t for t in tokens if t.level > limits.NESTING and t.map), None):
            self._line = deep.map[0] + 1 if deep.map else 1
            self._report(Fault("lists and quotes are nested too deeply", "Flatten them.").at(None))
            return ()
        return self._blocks(Node(tokens).children)

    def _report(self, *problems: Problem) -> None:
        own_line = self._line if self._sources.kit.game.rulesheet else None
        self._problems += [replace(p, file=self._file, line=own_line) for p in problems]

    def _blocks(self, nodes: Sequence[Node]) -> tuple[Block, ...]:
        blocks: list[Block] = []
        for node in nodes:
            self._line = node.map[0] + 1 if node.map else self._line
            try:
                blocks += map(self._legible, self._block(node))
            except Fault as fault:
                self._report(fault.at(None))
        return tuple(blocks)

    def _legible(self, block: Block) -> Block:
        setter = Setter(self._sources.kit, self._styles, math.inf)
        if isinstance(block, Table) and setter.narrowest(block) > _WIDEST_TABLE:
            cause = "the table is too wide for a column, and will print very small"
            self._report(Problem("warning", cause, "Shorten its headings, or split it in two."))
        return block

    def _block(self, node: Node) -> Sequence[Block]:
        if node.type in ("bullet_list", "ordered_list"):
            start = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
            return [Items(tuple(self._blocks(item.children) for item in node.children), start)]
        if node.type == "blockquote":
            return [Aside(self._blocks(node.children))]
        if node.type == "table":
            return [self._table(node)]
        if node.type in ("fence", "code_block"):
            return [Aside((self._checked(words(markup.unshielded(node.content).rstrip("\n"))),))]
        if node.type == "hr":
            return [Divider()]
        inline = node.children[0]
        if node.type == "heading":
            return self._inline(inline, int(node.tag[1]))
        if (alone := _DIRECTIVE.fullmatch(inline.content)) and not directives.is_inline(alone[1]):
            return directives.blocks(self._sources, markup.unshielded(alone[1]))
        return self._inline(inline)

    def _table(self, node: Node) -> Table:
        rows = [row for part in node.children for row in part.children]
        aligns = (str(cell.attrs.get("style", "left")).split(":")[-1] for cell in rows[0].children)
        cells: list[tuple[Cell, ...]] = []
        for row in rows:
            self._line = row.map[0] + 1 if row.map else self._line
            typed = _COLUMN_RULE.split(self._lines[self._line - 1].strip("> \t|"))
            if cells and len(typed) > len(row.children):
                remedy = "Add a heading, or write a bar inside a cell as \\|."
                self._report(Fault("the row has more cells than the heading", remedy).at(None))
            cells.append(tuple(self._cell(cell.children[0]) for cell in row.children))
        return Table(cells[0], tuple(cells[1:]), tuple(aligns))

    def _cell(self, inline: Node) -> Cell:
        parts = self._inline(inline)
        if len(parts) > 1:
            raise Fault("a table cell holds one picture or some text", "Use a :symbol: in text.")
        return parts[0] if parts else Words(())

    def _inline(self, inline: Node, level: int = 0) -> list[Cell]:
        """Text, broken by any pictures in it."""
        parts = list(self._parts((inline.token and inline.token.children) or []))
        cells: list[Cell] = []
        for _, run in groupby(parts, lambda part: isinstance(part, Span)):
            found = list(run)
            spans = tuple(part for part in found if isinstance(part, Span))
            cells += [part for part in found if isinstance(part, Figure)]
            if any(span.text.strip() for span in spans):
                cells.append(self._checked(Words(spans, level)))
        return cells

    def _parts(self, tokens: Sequence[Token]) -> Iterator[Span | Figure]:
        address = last = ""
        for token, style in markup.styled(tokens):
            try:
                if token.type in ("softbreak", "hardbreak"):
                    self._line += 1
                    joint = "" if UNSPACED.match(last[-1:]) else " "
                    yield Span(joint if token.type == "softbreak" else "\n")
                elif token.type == "image":
                    yield self._image(token)
                elif token.type == "link_open":
                    address = "" if token.info == "auto" else _address(token, "href")
                elif token.type == "link_close":
                    # Paper has no links, so the address is spelt out.
                    yield Span(f" ({address})" if address and address[0] != "#" else "")
                elif token.type == "text":
                    last = token.content or last
                    yield from self._text_spans(token.content, style)
                else:
                    yield style._replace(text=token.content)
            except Fault as fault:
                self._report(fault.at(None))

    def _text_spans(self, text: str, style: Span) -> Iterator[Span]:
        for index, part in enumerate(_DIRECTIVE.split(text)):
            if index % 2:
                yield style._replace(text=directives.inline(self._sources, part))
                continue
            if _BROKEN_IMAGE.search(part):
                remedy = "Put a name with spaces in angle brackets: ![A map](<my map.png>)."
                raise Fault("the picture's address cannot be read", remedy)
            if "{{" in part:
                raise Fault(
                    "a directive is not closed", "End it with }}, or write \\{{ for braces."
                )
            for span in markup.with_icons(style._replace(text=part)):
                if span.icon:
                    self._report(*self._sources.kit.pictures.get(span.text).warnings)
                yield span

    def _image(self, token: Token) -> Figure:
        source = _address(token, "src")
        if "." in source and ":" not in source:
            source = posixpath.join(posixpath.dirname(self._file), source.replace("\\", "/"))
        kit = self._sources.kit
        picture = kit.pictures.get(source)
        self._report(*picture.warnings)
        return figures.picture(kit, picture, token.content, str(token.attrs.get("title", "")))

    def _checked(self, text: Words) -> Words:
        style = self._styles.heading(text.level) if text.level else self._styles.body
        self._report(*problems_in(self._sources.kit.typesetter.paragraphs(text.spans, style)))
        return text
