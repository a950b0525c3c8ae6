"""Nest HTML's block elements among the Markdown parser's tokens, as nodes of the type "html".

Markdown works anywhere inside them, with or without blank lines, and however it is indented.
"""

from collections import defaultdict
from collections.abc import Container, Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Node

from cardgen.core import limits
from cardgen.rulesheet.markdown.extensions import line_start
from cardgen.rulesheet.markdown.html_syntax import (
    BLOCK_TAGS,
    HEADINGS,
    TABLE_PARTS,
    TAG_OR_VERBATIM,
    tag_at,
    tag_name,
)
from cardgen.text.html_tags import HtmlTag, read_tag

_CELLS, _SECTIONS = {"td", "th", "caption"}, {"thead", "tbody", "tfoot"}
# The open elements that each tag ends, where their closing tags are left out.
_ENDS = {
    **dict.fromkeys(_CELLS, _CELLS),
    **dict.fromkeys(_SECTIONS, TABLE_PARTS - {"table"}),
    "tr": {*_CELLS, "tr"},
    "li": {"li"},
    **dict.fromkeys(("dt", "dd"), frozenset(("dt", "dd"))),
}
_HOLDS_ONLY_TEXT = HEADINGS | {"p"}
# A tag inside these blocks of Markdown may still end an element round them.
_PERMEABLE = ("bullet_list_open", "ordered_list_open", "list_item_open", "blockquote_open")
_DEEPEST = 3 * limits.NESTING


def html_tree_plugin(parser: MarkdownIt, interrupts: list[str]) -> None:
    parser.block.ruler.before("table", "html_line", _html_line, {"alt": interrupts})
    parser.core.ruler.before("inline", "html_tree", _make_tree)


def element_name(node: Node | None) -> str:
    """Return a node's tag if it is an HTML element, or else ""."""
    return node.tag if node and node.type == "html" else ""


def lines_inside_html(text: str, closed: Container[str]) -> set[int]:
    """Find the lines after a block element's opening tag, up to its closing one."""
    opened, ranges = defaultdict[str, list[int]](list), list[tuple[int, int]]()
    line = counted = 0
    for found in TAG_OR_VERBATIM.finditer(text):
        if (name := tag_name(found, closed)) not in BLOCK_TAGS:
            continue
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        if not found["slash"]:
            opened[name].append(line)
        elif opened[name]:
            start = opened[name].pop()
            while ranges and ranges[-1][0] >= start:
                ranges.pop()
            ranges.append((start, line))
    return {line for start, end in ranges for line in range(start + 1, end + 1)}


def _html_line(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Start a new paragraph at a line that opens with a block's tag."""
    if state.is_code_block(line) or not _opening_tag(state, line):
        return False
    if not silent:
        _dedent_after(state, line, end)
        paragraph(state, line, end, False)
    return True


def _opening_tag(state: StateBlock, line: int) -> HtmlTag | None:
    found = tag_at(state.src, line_start(state, line))
    name = tag_name(found, state.env["closed"])
    return HtmlTag(name, closing=bool(found["slash"])) if found and name in BLOCK_TAGS else None


def _dedent_after(state: StateBlock, first: int, end: int) -> None:
    """Keep the lines up to the next tag from being read as indented code."""
    shift = len(state.src)
    for line in range(first + 1, end):
        if line not in state.env["inside_html"]:
            return
        if state.isEmpty(line):
            continue
        indent, tag = max(0, state.sCount[line] - state.blkIndent), _opening_tag(state, line)
        shift = min(shift, indent)
        follows_tag = state.src.endswith(">", 0, state.eMarks[line - 1])
        leaves_text = tag and (tag.closing or tag.name in _ENDS or follows_tag)
        _dedent(state, line, indent if leaves_text else shift)
        if tag:
            return


def _dedent(state: StateBlock, line: int, columns: int) -> None:
    """Move the start of a line to the right, as the parser does for the mark of a quotation."""
    start, removed = state.bMarks[line], 0
    while state.tShift[line] and removed < columns:
        state.bMarks[line] += 1
        state.tShift[line] -= 1
        removed = len(state.src[start : state.bMarks[line]].expandtabs(4))
    state.bsCount[line] += removed
    state.sCount[line] -= min(removed, columns)


class _OpenElement(NamedTuple):
    """An element that is not yet closed, and its `position` in the new stream of tokens."""

    token: Token
    position: int

    @property
    def name(self) -> str:
        return self.token.tag if self.token.type == "html_open" else ""


class _TreeBuilder:
    """Builds a stream of tokens in which every element is closed, in the right order."""

    def __init__(self) -> None:
        self.tokens: list[Token] = []
        self._open: list[_OpenElement] = []

    def open(self, token: Token) -> None:
        self._open.append(_OpenElement(token, len(self.tokens)))
        self.tokens.append(token)

    def close(self, opening: Token) -> None:
        """Close an element and all that is inside it, unless a tag has done so already."""
        depths = (n for n, each in enumerate(self._open) if each.token is opening)
        self.close_from(next(depths, len(self._open)))

    def close_from(self, depth: int) -> None:
        while len(self._open) > depth:
            token = self._open.pop().token
            self.tokens.append(Token(token.type.replace("_open", "_close"), token.tag, -1))

    def end_text(self) -> None:
        """End a <p> or a heading that has its text, since another block follows."""
        last = self._open[-1] if self._open else None
        if last and last.name in _HOLDS_ONLY_TEXT and last.position < len(self.tokens) - 1:
            self.close(last.token)

    def add_tag(self, tag: HtmlTag, line: int | None) -> None:
        if tag.closing:
            names = HEADINGS if tag.name in HEADINGS else {tag.name}
            self.close_from(max(self._closable_depths(tag, names), default=len(self._open)))
            return
        ended = self._closable_depths(tag, _ENDS.get(tag.name, ()))
        self.close_from(min(ended, default=len(self._open)))
        self.end_text()
        if self._open and self._open[-1].name == "p":
            self.close_from(len(self._open) - 1)
        if len(self._open) >= _DEEPEST and self._open[-1].name:
            self.close_from(len(self._open) - 1)
        place = None if line is None else [line, line + 1]
        self.open(Token("html_open", tag.name, 1, attrs=dict(tag.attributes), map=place))
        if tag.name == "hr":
            self.close_from(len(self._open) - 1)

    def _closable_depths(self, tag: HtmlTag, names: Container[str]) -> Iterator[int]:
        """Find the depths of the open elements with those names that the tag may end."""
        barriers = {"table"} if tag.name in TABLE_PARTS else {"table", *_CELLS}
        barriers |= {"ul", "ol", "dl"} if tag.name in ("li", "dt", "dd") else set()
        for depth, each in reversed(list(enumerate(self._open))):
            if each.name in names:
                yield depth
            if each.name in barriers or not (each.name or each.token.type in _PERMEABLE):
                return


def _make_tree(state: StateCore) -> None:
    tree, markdown, tokens = _TreeBuilder(), list[Token](), iter(state.tokens)
    for token in tokens:
        if token.nesting >= 0:
            tree.end_text()
        if token.type in ("paragraph_open", "heading_open") and "name" not in token.meta:
            _add_text(tree, token, next(tokens), next(tokens), state.env["closed"])
        elif token.type == "inline" and markdown and markdown[-1].tag in _CELLS:
            opening, closing = Token("paragraph_open", "p", 1), Token("paragraph_close", "p", -1)
            _add_text(tree, opening, token, closing, state.env["closed"])
        elif token.nesting > 0:
            markdown.append(token)
            tree.open(token)
        elif token.nesting < 0:
            tree.close(markdown.pop())
        else:
            tree.tokens.append(token)
    tree.close_from(0)
    state.tokens = tree.tokens


def _add_text(
    tree: _TreeBuilder, opening: Token, inline: Token, closing: Token, closed: Container[str]
) -> None:
    """Add a paragraph or a heading, cut at each block's tag in it."""
    for offset, part in _cut_at_tags(inline.content, closed):
        line = opening.map[0] + offset if opening.map else None
        if isinstance(part, HtmlTag):
            tree.add_tag(part, line)
        else:
            first = opening.copy(map=None if line is None else [line, line + 1])
            tree.tokens += first, inline.copy(content=part, children=[]), closing


def _cut_at_tags(text: str, closed: Container[str]) -> Iterator[tuple[int, str | HtmlTag]]:
    """Yield each block tag and the text between them, with the number of lines before it."""
    tags = (f for f in TAG_OR_VERBATIM.finditer(text) if tag_name(f, closed) in BLOCK_TAGS)
    done = lines = 0
    for found in (*tags, None):
        before = text[done : found.start() if found else None]
        lines += before.count("\n")
        if content := before.strip(" \t\n"):
            yield lines - before.lstrip().count("\n"), content
        if found and (tag := read_tag(found[0])):
            yield lines, tag
            lines, done = lines + found[0].count("\n"), found.end()
