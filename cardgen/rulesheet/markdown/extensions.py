"""Parser plugins for what kramdown and Pandoc add to Markdown.

These are containers between lines of `:::`, attribute marks such as `{: .center}` and `{#setup}`,
and tables with no heading.
"""

import re
from collections.abc import Iterator
from itertools import takewhile

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from cardgen.core import limits
from cardgen.core.diagnostics import InputError

# Containers.
_FENCE = re.compile(r":{3,}[ \t]*(?:([^\W\d][\w-]*)(?:[ \t]+(.*?))??)?(?:[ \t]+:{3,})?[ \t]*")
# The settings that may follow each container's name. Any title or condition may, for None.
_CONTAINERS = {"callout": None, "beside": ("", "left", "right"), "wide": ("",), "if": None}

# Attribute marks.
_VALUE = r"""(?:"[^"\n]*"|'[^'\n]*'|[“”][^”\n]*”|[^\s{},]+)"""
_ATTRIBUTE = re.compile(
    rf"(?P<key>[\w-]+) *= *(?P<value>{_VALUE})|(?P<sign>[.#]?)(?P<word>[\w-]+(?::[\w-]+)*)"
)
_ATTRIBUTES = rf"(?:[ ,;]*+(?>[\w-]+ *= *{_VALUE}|[.#][^\W\d][\w:-]*))++"
# With a colon before its closing brace, it is an icon between braces.
_KRAMDOWN = r"\{:(?!\w[\w-]*:\})(?= *[\w.#:/}])[^{}\n]*\}"
_ANY_MARK = re.compile(rf"{_KRAMDOWN}|\{{{_ATTRIBUTES} *\}}")
_KRAMDOWN_MARK = re.compile(_KRAMDOWN)
_LINE_OF_MARKS = re.compile(rf"(?:{_KRAMDOWN}[ \t]*)+|\[TOC\] *|\[\[_?TOC_?\]\] *")
_AFTER_HEADING = re.compile(rf"(?:{_KRAMDOWN}|(?<=\s)\{{ *(?=[.#]){_ATTRIBUTES} *\}})$")

# Tables.
COLUMN_RULE = re.compile(r"(?<!\\)\|")
_ROW = re.compile(r"\|(.*\|.*)\|[ \t]*")
_RULED_LINE = re.compile(r"[ |:+]*[-=]{3}[ |:+=-]*")


def line_start(state: StateBlock, line: int) -> int:
    """Return the position of a line's first character after its indentation."""
    return state.bMarks[line] + state.tShift[line]


def push_text(state: StateBlock, kind: str, tag: str, text: str) -> Token:
    """Add an element, such as a paragraph, that holds one text. Returns its opening token."""
    opening = state.push(f"{kind}_open", tag, 1)
    inline = state.push("inline", "", 0)
    inline.content, inline.children = text, []
    state.push(f"{kind}_close", tag, -1)
    return opening


def container_plugin(parser: MarkdownIt, interrupts: list[str]) -> None:
    """Read `::: name` ... `:::`. A fence that makes no container prints as typed, with a note.

    The plugin in mdit-py-plugins cannot nest fences of one length, and silently closes a forgotten
    one.
    """
    parser.block.ruler.before("table", "container_fence", _fence, {"alt": interrupts})
    parser.core.ruler.after("block", "containers", _make_containers)


def _fence(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Read a fence as a paragraph of its own, which it stays unless it is paired."""
    start = line_start(state, line)
    found = not state.is_code_block(line) and _FENCE.fullmatch(state.src, start, state.eMarks[line])
    if found and not silent:
        state.line = line + 1
        opening = push_text(state, "paragraph", "p", found[0].strip())
        opening.map = [line, state.line]
        opening.meta = {"name": (found[1] or "").casefold(), "rest": found[2] or ""}
    return bool(found)


def _make_containers(state: StateCore) -> None:
    """Turn paired fences into containers. The first child holds what follows the name."""
    tokens = state.tokens
    changed: dict[int, list[Token]] = {}
    for start, end, depth in _fence_pairs(tokens):
        opening = tokens[start]
        if error := _container_error(opening, end is not None, depth):
            opening.meta["error"] = error
        elif end is not None:
            container = opening.copy(type=f"{opening.meta['name']}_open")
            tokens[start + 1].content = opening.meta["rest"]
            changed[start] = [container, opening]
            changed |= {end: [Token("container_close", "", -1)], end + 1: [], end + 2: []}
    state.tokens = [new for n, token in enumerate(tokens) for new in changed.get(n, [token])]


def _fence_pairs(tokens: list[Token]) -> Iterator[tuple[int, int | None, int]]:
    """Yield each fence's index, that of its match in the same item or quote, and its depth."""
    waiting: list[int] = []
    for index, token in enumerate(tokens):
        while waiting and token.level < tokens[waiting[-1]].level:
            yield waiting.pop(), None, 0
        if token.type != "paragraph_open" or "name" not in token.meta:
            continue
        if token.meta["name"]:
            waiting.append(index)
        elif waiting and tokens[waiting[-1]].level == token.level:
            yield waiting.pop(), index, len(waiting)
        else:
            yield index, None, 0
    yield from ((index, None, 0) for index in waiting)


def _container_error(opening: Token, is_closed: bool, depth: int) -> InputError | None:
    """Say why a fence makes no container, if it does not."""
    name, setting = opening.meta["name"], opening.meta["rest"].casefold()
    if not name:
        return InputError("container-not-opened")
    if name not in _CONTAINERS:
        return InputError("container-unknown", name=name, known=_CONTAINERS)
    if (allowed := _CONTAINERS[name]) and setting not in allowed:
        forms = [f"::: {name} {each}".strip() for each in allowed]
        return InputError("container-setting-unknown", name=name, setting=setting, forms=forms)
    if not is_closed:
        return InputError("container-not-closed", name=name)
    if depth >= limits.NESTING:
        return InputError("container-too-deep", limit=limits.NESTING)
    return None


def attribute_marks_plugin(parser: MarkdownIt, interrupts: list[str]) -> None:
    """Turn marks after a picture, a heading or a block into attributes of its token."""
    parser.block.ruler.before("table", "block_marks", _block_marks, {"alt": interrupts})
    parser.core.ruler.after("block", "attach_marks", _attach_marks)
    parser.inline.ruler.push("inline_marks", _inline_marks)


def _add_attributes(token: Token, marks: str) -> None:
    """Set the attributes in some marks. A bare word, such as toc, counts as a class."""
    for item in _ATTRIBUTE.finditer(marks):
        if item["key"]:
            token.attrSet(item["key"].lower(), item["value"].strip("\"'“”"))
        elif item["sign"] == "#":
            token.attrSet("id", item["word"])
        else:
            token.attrJoin("class", item["word"])


def _inline_marks(state: StateInline, silent: bool) -> bool:
    """Read marks in text. Without a colon, braces count only just after a picture or a link."""
    if state.src[state.pos] != "{" or state.src.endswith("{", 0, state.pos):
        return False
    last = state.tokens[-1] if state.tokens and not state.pending.strip() else None
    takes_any_mark = last and last.type in ("image", "link_close")
    pattern = _ANY_MARK if takes_any_mark else _KRAMDOWN_MARK
    if not (found := pattern.match(state.src, state.pos, state.posMax)):
        return False
    if last and last.type == "link_close":
        last = state.tokens[-2]
    if last and last.type == "image" and not silent:
        _add_attributes(last, found[0])
    state.pos = found.end()
    return True


def _block_marks(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    start = line_start(state, line)
    found = _LINE_OF_MARKS.fullmatch(state.src, start, state.eMarks[line])
    if not found or state.is_code_block(line):
        return False
    if not silent:
        state.line = line + 1
        token = state.push("marks" if found[0][0] == "{" else "contents", "", 0)
        token.content, token.map = found[0], [line, state.line]
        token.meta["follows"] = line > 0 and not state.isEmpty(line - 1)
    return True


def _attach_marks(state: StateCore) -> None:
    """Give each line of marks to the block just above it, or else to the one just below."""
    tokens, latest = list[Token](), dict[int, Token]()
    for token, following in zip(state.tokens, [*state.tokens[1:], None], strict=False):
        if token.type == "heading_open" and following:
            _take_from_heading(token, following)
        if token.type != "marks":
            tokens.append(token)
            if token.nesting >= 0:
                latest[token.level] = token
        elif token.meta["follows"] and token.level in latest:
            _add_attributes(latest[token.level], token.content)
        elif following and following.map and token.map and following.map[0] == token.map[1]:
            _add_attributes(following, token.content)
        elif re.fullmatch(r"\{: *toc *\} *", token.content):
            tokens.append(token.copy(type="contents"))
    state.tokens = tokens


def _take_from_heading(heading: Token, text: Token) -> None:
    if text.content.endswith("}") and (found := _AFTER_HEADING.search(text.content)):
        before = text.content[: found.start()]
        if not before.endswith(")"):  # Then it is a picture's.
            _add_attributes(heading, found[0])
            text.content = re.sub(r" #+$", "", before.rstrip())


def headless_tables_plugin(parser: MarkdownIt) -> None:
    """Read two or more lines of cells between bars as a table, as kramdown does."""
    parser.block.ruler.after("table", "headless_table", _headless_table)


def _headless_table(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    lines = takewhile(lambda line: _row_content(state, line), range(first, end))
    rows = {line: COLUMN_RULE.split(_row_content(state, line)) for line in lines}
    if len(rows) < 2 or state.is_code_block(first):
        return False
    if not silent:
        state.line, width = first + len(rows), max(map(len, rows.values()))
        table = state.push("table_open", "table", 1)
        table.map, table.meta["headless"] = [first, state.line], True
        state.push("tbody_open", "tbody", 1)
        # A blank heading, as GitHub's authors write for such a table.
        _push_row(state, first, [""] * width)
        for line, cells in rows.items():
            if not _RULED_LINE.fullmatch("|".join(cells)):
                _push_row(state, line, cells + [""] * (width - len(cells)))
        state.push("tbody_close", "tbody", -1)
        state.push("table_close", "table", -1)
    return True


def _row_content(state: StateBlock, line: int) -> str:
    """Return what lies between a row's outer bars, or "" for any other line."""
    found = _ROW.fullmatch(state.src, line_start(state, line), state.eMarks[line])
    return found[1] if found and state.sCount[line] >= state.blkIndent else ""


def _push_row(state: StateBlock, line: int, cells: list[str]) -> None:
    state.push("tr_open", "tr", 1).map = [line, line + 1]
    for cell in cells:
        push_text(state, "td", "td", cell.strip().replace("\\|", "|"))
    state.push("tr_close", "tr", -1)
