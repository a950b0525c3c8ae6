"""Read `::: name` ... `:::`. A line that makes no container prints as typed, with a note.

The plugin in mdit-py-plugins cannot nest fences of one length, and closes a forgotten one unasked.
"""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from cardgen.core import limits
from cardgen.core.diagnostics import InputError, worded_error
from cardgen.core.phrases import suggest

_FENCE = re.compile(r":{3,}[ \t]*(?:([^\W\d][\w-]*)(?:[ \t]+(.*?))??)?(?:[ \t]+:{3,})?[ \t]*")
# What may follow each name. A callout takes any title.
_SETTINGS = {"callout": None, "beside": ("", "left", "right"), "wide": ("",)}


def container_plugin(parser: MarkdownIt, interrupts: list[str]) -> None:
    parser.block.ruler.before("table", "container_fence", _fence, {"alt": interrupts})
    parser.core.ruler.after("block", "containers", _make_containers)


def _fence(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Until it is paired, a fence is a paragraph of its own."""
    start = state.bMarks[line] + state.tShift[line]
    found = not state.is_code_block(line) and _FENCE.fullmatch(state.src, start, state.eMarks[line])
    if found and not silent:
        state.line = line + 1
        opening = state.push("paragraph_open", "p", 1)
        opening.map = [line, state.line]
        opening.meta = {"name": (found[1] or "").casefold(), "rest": found[2] or ""}
        text = state.push("inline", "", 0)
        text.content, text.children = found[0].strip(), []
        state.push("paragraph_close", "p", -1)
    return bool(found)


def _make_containers(state: StateCore) -> None:
    """A container's first child is a paragraph of what follows its name."""
    tokens = state.tokens
    changed: dict[int, list[Token]] = {}
    for start, end, depth in _pairs(tokens):
        opening = tokens[start]
        if fault := _fault(opening, end is not None, depth):
            opening.meta["fault"] = fault
        elif end is not None:
            container = opening.copy(type=f"{opening.meta['name']}_open")
            tokens[start + 1].content = opening.meta["rest"]
            changed[start] = [container, opening]
            changed |= {end: [Token("container_close", "", -1)], end + 1: [], end + 2: []}
    state.tokens = [new for n, token in enumerate(tokens) for new in changed.get(n, [token])]


def _pairs(tokens: list[Token]) -> Iterator[tuple[int, int | None, int]]:
    """Each fence, the one that closes it in the same list item or quote, and how deep it lies."""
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


def _fault(opening: Token, is_closed: bool, depth: int) -> InputError | None:
    name, rest = opening.meta["name"], opening.meta["rest"].casefold()
    if not name:
        cause, remedy = "::: closes no container", "Open one above it, or remove it."
    elif name not in _SETTINGS:
        cause, remedy = f'there is no container "{name}"', suggest(name, _SETTINGS)
    elif (allowed := _SETTINGS[name]) and rest not in allowed:
        forms = " or ".join(f"::: {name} {setting}".strip() for setting in allowed)
        cause, remedy = f'"{rest}" cannot follow ::: {name}', f"Write {forms}."
    elif not is_closed:
        cause, remedy = f"::: {name} is not closed", "End it with a line of :::, indented as it is."
    elif depth >= limits.NESTING:
        cause, remedy = f"containers are nested over {limits.NESTING} deep", "Flatten them."
    else:
        return None
    return worded_error(f"{cause}, so the line prints as typed", remedy)
