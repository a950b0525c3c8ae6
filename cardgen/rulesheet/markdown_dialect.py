"""The Markdown that rulebooks are written in: GitHub's, but with no line left out in silence."""

import re
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.rules_block import StateBlock, reference
from markdown_it.tree import SyntaxTreeNode as Node
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from cardgen import limits
from cardgen.problems import Fault
from cardgen.rulesheet.containers import container_plugin
from cardgen.text.asterisks import emphasis_rule

# Between two rules at the top, only settings are front matter. "Setup: deal five" is text.
_FRONT_MATTER = re.compile(
    r"---+ *\n\s*([a-z_][\w-]*|(?i:(sub)?title|authors?|date|version|tags)):.*\n"
    r"((([\w-]+:|[ \t#-]).*)?\n)*?(---+|\.\.\.) *(\n|$)"
)
_SETTING = re.compile(r"""^(title|subtitle): *(["']?)(\w.*?)\2 *$""", re.MULTILINE | re.IGNORECASE)
_DEFINITION = re.compile(r"\[((?:[^\]\\]|\\.)+)\]:\s*<?([^\s>]*)")
_ADDRESS = re.compile(
    r"\w+://.+|mailto:.+|www\..+|#.*|\.{0,2}/.+|.*\w\.[a-z]\w{1,3}([/?#].*)?", re.I
)
_BRACKETED = re.compile(r"([\]!]?)\[([^\[\]]+)(?=\](?!:))")
_PAGE_BREAK = re.compile(
    r"""(<(div|p|span|hr|br)\s[^<>]*
        (break-(after|before)\s*:\s*(always|page|left|right)|class=["'](page-?break|(new-?)?page)["'])
        [^<>]*>((\s|&nbsp;)*</\2>)?
      |<!--\s*page[- ]?break\s*-->
      |\\(pagebreak|newpage|page)
    )[ \t]*$""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_COLUMN_BREAK = re.compile(
    r"(<!--\s*column[- ]?break\s*-->|\\columnbreak)[ \t]*$", re.IGNORECASE | re.MULTILINE
)
# A no-break space after one of these is a slip of the thumb, or came with text from a web page.
_MARKER = re.compile(r"^[ \xa0]*(#{1,6}|[-*+>]|\d+[.)])[ \xa0]", re.MULTILINE)
_INTERRUPTS = ["paragraph", "reference", "blockquote"]
# A list and its item are a level each, and the item's paragraph and its text two more.
_DEEPEST = 2 * limits.NESTING + 1


class Document(NamedTuple):
    """`settings` has the title and subtitle from the front matter, where it gives them."""

    nodes: list[Node]
    settings: dict[str, str]


def parse_markdown(text: str) -> Document:
    text = _MARKER.sub(lambda marker: marker[0].replace("\xa0", " "), text)
    options = {"maxNesting": 3 * limits.NESTING, "tasklists": True, "alerts": True}
    parser = MarkdownIt("commonmark", options).enable(["table", "strikethrough"])
    # Tags hide no Markdown. Unjoined, an escaped character stays a token of its own.
    parser.disable(["html_block", "text_join"])
    parser.use(footnote_plugin, inline=False, move_to_end=False)
    if front := _FRONT_MATTER.match(text):
        parser.use(front_matter_plugin)
    parser.inline.ruler.at("emphasis", emphasis_rule)
    parser.block.ruler.at("reference", _link_definition)
    parser.block.ruler.before("table", "break", _break, {"alt": _INTERRUPTS})
    parser.use(container_plugin, _INTERRUPTS)
    parser.block.ruler.before("table", "comment", _comment, {"alt": _INTERRUPTS})
    tokens = parser.parse(text, {"mentions": _mentions(text)})
    if deep := next((token.map for token in tokens if token.level > _DEEPEST and token.map), None):
        cause = f"lists and quotes are nested over {limits.NESTING} deep"
        raise Fault(cause, "Flatten them.", deep[0] + 1)
    settings = {key.lower(): value for key, _, value in _SETTING.findall(front[0] if front else "")}
    return Document(Node(tokens).children, settings)


def _mentions(text: str) -> dict[str, bool]:
    """Each label in square brackets, and whether it is surely that of a link or a picture."""
    found: dict[str, bool] = {}
    for before, typed in _BRACKETED.findall(text):
        label = normalizeReference(typed)
        found[label] = bool(before) or found.get(label, False)
    return found


def _start(state: StateBlock, line: int) -> int:
    return state.bMarks[line] + state.tShift[line]


def _link_definition(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """ "[Fast]: Immediately." has a definition's form, and is a line of the rules."""
    found = _DEFINITION.match(state.src, _start(state, line))
    if not found:
        return False
    linked = state.env["mentions"].get(normalizeReference(found[1]))
    is_comment = found[2] in ("#", "") and found[1].lower() in ("//", "comment", "_")
    defines = is_comment or linked or (linked is not None and _ADDRESS.fullmatch(found[2]))
    return bool(defines) and reference(state, line, end, silent)


def _break(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    for kind, pattern in ("page_break", _PAGE_BREAK), ("column_break", _COLUMN_BREAK):
        found = not state.is_code_block(line) and pattern.match(state.src, _start(state, line))
        if found and not silent:
            state.line = line + 1 + found[0].count("\n")
            state.push(kind, "", 0).map = [line, state.line]
        if found:
            return True
    return False


def _comment(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A comment that starts a line may hold blank lines. What follows it on its last is kept."""
    start = _start(state, line)
    if state.is_code_block(line) or not state.src.startswith("<!--", start):
        return False
    close = state.src.find("-->", start, state.eMarks[end - 1])
    if close >= 0 and not silent:
        last = line + state.src.count("\n", start, close)
        state.line = last + 1
        state.push("paragraph_open", "p", 1).map = [last, state.line]
        rest = state.push("inline", "", 0)
        rest.content, rest.children = state.src[close + 3 : state.eMarks[last]].strip(), []
        state.push("paragraph_close", "p", -1)
    return close >= 0
