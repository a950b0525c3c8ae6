"""Read the marks that kramdown and Pandoc put after a picture, a heading or a block.

{: .center width="50%"} and {#setup} become the attributes of the token that they belong to.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

_VALUE = r"""(?:"[^"\n]*"|'[^'\n]*'|[“”][^”\n]*”|[^\s{},]+)"""
_ITEM = re.compile(
    rf"(?P<key>[\w-]+) *= *(?P<value>{_VALUE})|(?P<sign>[.#]?)(?P<word>[\w-]+(?::[\w-]+)*)"
)
_ITEMS = rf"(?:[ ,;]*+(?>[\w-]+ *= *{_VALUE}|[.#][^\W\d][\w:-]*))++"
# With a colon before its closing brace, it is an icon between braces.
_KRAMDOWN = r"\{:(?!\w[\w-]*:\})(?= *[\w.#:/}])[^{}\n]*\}"
_ANY_MARK = re.compile(rf"{_KRAMDOWN}|\{{{_ITEMS} *\}}")
_KRAMDOWN_MARK = re.compile(_KRAMDOWN)
_LINE_OF_MARKS = re.compile(rf"(?:{_KRAMDOWN}[ \t]*)+|\[TOC\] *|\[\[_?TOC_?\]\] *")
_AFTER_HEADING = re.compile(rf"(?:{_KRAMDOWN}|(?<=\s)\{{ *(?=[.#]){_ITEMS} *\}})$")


def attribute_marks_plugin(parser: MarkdownIt, interrupts: list[str]) -> None:
    parser.block.ruler.before("table", "block_marks", _block_marks, {"alt": interrupts})
    parser.core.ruler.after("block", "attach_marks", _attach_marks)
    parser.inline.ruler.push("inline_marks", _inline_marks)


def _add_attributes(token: Token, marks: str) -> None:
    """A bare word, such as toc, counts as a class."""
    for item in _ITEM.finditer(marks):
        if item["key"]:
            token.attrSet(item["key"].lower(), item["value"].strip("\"'“”"))
        elif item["sign"] == "#":
            token.attrSet("id", item["word"])
        else:
            token.attrJoin("class", item["word"])


def _inline_marks(state: StateInline, silent: bool) -> bool:
    """Without a colon, braces are a mark only just after a picture or a link."""
    if state.src[state.pos] != "{" or state.src.endswith("{", 0, state.pos):
        return False
    last = state.tokens[-1] if state.tokens and not state.pending.strip() else None
    may_have = last and last.type in ("image", "link_close")
    found = (_ANY_MARK if may_have else _KRAMDOWN_MARK).match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if last and last.type == "link_close":
        last = state.tokens[-2]
    if last and last.type == "image" and not silent:
        _add_attributes(last, found[0])
    state.pos = found.end()
    return True


def _block_marks(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    start = state.bMarks[line] + state.tShift[line]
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
    """A line of marks belongs to the block just above it, or else to the one just below."""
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
