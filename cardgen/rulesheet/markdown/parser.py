"""The Markdown of GitHub and Jekyll, but with no line left out in silence."""

import re
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.rules_block import StateBlock, reference
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode as Node
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin

from cardgen.core import limits
from cardgen.core.diagnostics import InputError, worded_error
from cardgen.rulesheet.markdown.extensions import (
    attribute_marks_plugin,
    container_plugin,
    headless_tables_plugin,
)
from cardgen.rulesheet.markdown.formulas import formulas_plugin
from cardgen.rulesheet.markdown.html_syntax import closed_tags, inline_tags_plugin, without_raw_html
from cardgen.rulesheet.markdown.html_tree import html_tree_plugin, lines_inside_html
from cardgen.rulesheet.markdown.liquid import LiquidRenderer
from cardgen.text.markup import emphasis_rule

# MERGED: Read the settings between two rules at the top of a rulebook.

# Only settings are front matter. "Setup: deal five" is text, and "# Setup" alone is a heading.
_FRONT_MATTER = re.compile(
    r"---+ *\n(---+ *(\n|$)"
    r"|(\s*#.*\n)*?\s*([a-z_][\w-]*|(?i:(sub)?title|authors?|date|version|tags)) *:.*\n"
    r"((([\w-]+ *:|[ \t#-]).*)?\n)*?(---+|\.\.\.) *(\n|$))"
)
_SETTING = re.compile(r"""^([\w-]+) *: *(["']?)([^\s"'|>\[{].*?)\2 *$""", re.MULTILINE)


def split_front_matter(text: str) -> tuple[dict[str, str], str]:
    """Give the settings that have one line each, and the text with blank lines in their place."""
    if not (front := _FRONT_MATTER.match(text)):
        return {}, text
    settings = {key.lower(): value for key, _, value in _SETTING.findall(front[0])}
    return settings, "\n" * front[0].count("\n") + text[front.end() :]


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
_BARE_ADDRESS = re.compile(r"www\.|://|@")
_MEANING = re.compile(r"^[ >]*:[ \t]+\S", re.MULTILINE)
_SPACED_HEADING = re.compile(r"^#{1,6} ", re.MULTILINE)
_UNSPACED_HEADING = re.compile(r"(#{1,6})([^#\s\ufe0f\u20e3].*)")
# After one #: a colour, a row of hashtags or of a table, a sum, a number such as
# "#Players: 2", or a whole sentence.
_NO_HEADING = re.compile(
    r"^((?=[a-fA-F]*\d)[\da-fA-F]{3,8}|[a-f]{3}|[a-f]{6}|[A-F]{3}|[A-F]{6})\b|\s#\w|[|=]"
    r"|: *\d|[.,;]$|^.{61}"
)
# Comments, tags, and long addresses or embedded pictures.
_UNPRINTED = re.compile(r"<!--(?:(?!<!--).)*?-->|<[^<>]*>|[\w+/%=.-]{60,}", re.DOTALL | re.ASCII)
# In characters: the room that is lost at the end of a paragraph, an item or a row.
_LINE_END = 20
_INTERRUPTS = ["paragraph", "reference", "blockquote"]
# A list and its item are a level each, and the item's paragraph and its text two more.
_DEEPEST = 2 * limits.NESTING + 1


class ParsedMarkdown(NamedTuple):
    """`text` is what the nodes were parsed from, and `settings` are those of the front matter.

    `left_out` tells of what could not be read, and `unprinted` of what paper cannot show.
    """

    nodes: list[Node]
    text: str
    settings: dict[str, str]
    left_out: list[InputError]
    unprinted: list[InputError]


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Accept any address, so that an unsafe link prints its words and not its brackets."""
        return True


def parse_markdown(text: str, title: str) -> ParsedMarkdown:
    """`title` is the game's, which Liquid may ask for."""
    settings, text = split_front_matter(text)
    liquid = LiquidRenderer(settings, title)
    text, unprinted = without_raw_html(liquid.filled(text))
    text = _MARKER.sub(lambda marker: marker[0].replace("\xa0", " "), text)
    closed = closed_tags(text)
    env = {
        "mentions": _mentions(text),
        "closed": closed,
        "inside_html": lines_inside_html(text, closed),
        "spaces_headings": bool(_SPACED_HEADING.search(text)),
    }
    tokens = _parser(text).parse(text, env)
    if deep := next((token.map for token in tokens if token.level > _DEEPEST and token.map), None):
        cause = f"lists and quotes are nested over {limits.NESTING} deep"
        raise worded_error(cause, "Flatten them.", deep[0] + 1)
    return ParsedMarkdown(Node(tokens).children, text, settings, liquid.warnings, unprinted)


def printed_length(text: str) -> int:
    """Count roughly the characters that would print, far more quickly than they can be parsed."""
    settings, text = split_front_matter(text)
    text, _ = without_raw_html(LiquidRenderer(settings, "").filled(text))
    lines = (" ".join(re.findall(r"\w+", line)) for line in _UNPRINTED.sub(" ", text).split("\n"))
    return sum(len(line) + _LINE_END for line in lines if line)


def _parser(text: str) -> MarkdownIt:
    options = {"maxNesting": 3 * limits.NESTING, "tasklists": True, "alerts": True}
    parser = _Parser("commonmark", options).enable(["table", "strikethrough"])
    # Tags hide no Markdown. Unjoined, an escaped character stays a token of its own.
    parser.disable(["html_block", "text_join"])
    parser.use(footnote_plugin, inline=False, move_to_end=False)
    if _BARE_ADDRESS.search(text):  # Its rules stop at every "w", which slows all parsing.
        parser.use(gfm_autolink_plugin)
    if _MEANING.search(text):  # It would also take "~ 30 minutes" for a definition.
        parser.use(deflist_plugin)
    parser.use(formulas_plugin).use(headless_tables_plugin)
    parser.inline.ruler.at("emphasis", emphasis_rule)
    parser.inline.ruler.before("escape", "line_break", _line_break)
    parser.block.ruler.at("reference", _link_definition)
    parser.block.ruler.before("table", "break", _break, {"alt": _INTERRUPTS})
    parser.use(container_plugin, _INTERRUPTS)
    parser.block.ruler.before("table", "comment", _comment, {"alt": _INTERRUPTS})
    parser.block.ruler.after("heading", "unspaced", _unspaced_heading, {"alt": _INTERRUPTS})
    parser.use(attribute_marks_plugin, _INTERRUPTS)
    return parser.use(html_tree_plugin, _INTERRUPTS).use(inline_tags_plugin)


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


def _unspaced_heading(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Read "##Setup" as a heading, as older kinds of Markdown do."""
    found = _UNSPACED_HEADING.fullmatch(state.src, _start(state, line), state.eMarks[line])
    if not found or state.is_code_block(line):
        return False
    level, text = len(found[1]), found[2].rstrip().rstrip("#").rstrip()
    if level == 1 and not _is_title(text, state.env["spaces_headings"]):
        return False
    if not silent:
        state.line = line + 1
        state.push("heading_open", f"h{level}", 1).map = [line, state.line]
        inline = state.push("inline", "", 0)
        inline.content, inline.children = text, []
        state.push("heading_close", f"h{level}", -1)
    return True


def _is_title(text: str, spaces_headings: bool) -> bool:
    """Tell a heading from what else may follow one #, as in "#1 rule", "#fff" and "#hashtag"."""
    first = text.lstrip("*_[")[:1]
    return first.isalpha() and not (
        _NO_HEADING.search(text) or (first.islower() and spaces_headings)
    )


def _line_break(state: StateInline, silent: bool) -> bool:
    """In kramdown, two backslashes end a line."""
    if not state.src.startswith("\\\\\n", state.pos, state.posMax):
        return False
    if not silent:
        state.push("hardbreak", "br", 0)
    state.pos += 3
    return True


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
