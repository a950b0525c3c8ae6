"""Parse the Markdown of GitHub and Jekyll, without ever dropping a line in silence."""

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
from cardgen.core.diagnostics import InputError
from cardgen.rulesheet.markdown.extensions import (
    attribute_marks_plugin,
    container_plugin,
    headless_tables_plugin,
    line_start,
    push_text,
)
from cardgen.rulesheet.markdown.formulas import formulas_plugin
from cardgen.rulesheet.markdown.html_syntax import closed_tags, inline_tags_plugin, without_raw_html
from cardgen.rulesheet.markdown.html_tree import html_tree_plugin, lines_inside_html
from cardgen.rulesheet.markdown.liquid import LiquidRenderer
from cardgen.text.markup import emphasis_rule

# Only settings are front matter. "Setup: deal five" is text, and "# Setup" alone is a heading.
_FRONT_MATTER = re.compile(
    r"---+ *\n(---+ *(\n|$)"
    r"|(\s*#.*\n)*?\s*([a-z_][\w-]*|(?i:(sub)?title|authors?|date|version|tags)) *:.*\n"
    r"((([\w-]+ *:|[ \t#-]).*)?\n)*?(---+|\.\.\.) *(\n|$))"
)
_SETTING = re.compile(r"""^([\w-]+) *: *(["']?)([^\s"'|>\[{].*?)\2 *$""", re.MULTILINE)

_LINK_DEFINITION = re.compile(r"\[((?:[^\]\\]|\\.)+)\]:\s*<?([^\s>]*)")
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
# A no-break space after one of these is a typing error, or came with text from a web page.
_MARKER = re.compile(r"^[ \xa0]*(#{1,6}|[-*+>]|\d+[.)])[ \xa0]", re.MULTILINE)
_BARE_ADDRESS = re.compile(r"www\.|://|@")
_DEFINITION_LIST = re.compile(r"^[ >]*:[ \t]+\S", re.MULTILINE)
_SPACED_HEADING = re.compile(r"^#{1,6} ", re.MULTILINE)
_UNSPACED_HEADING = re.compile(r"(#{1,6})([^#\s\ufe0f\u20e3].*)")
# What is no heading after one #: a colour, a row of hashtags or of a table, a sum, a
# number such as "#Players: 2", or a whole sentence.
_NO_HEADING = re.compile(
    r"^((?=[a-fA-F]*\d)[\da-fA-F]{3,8}|[a-f]{3}|[a-f]{6}|[A-F]{3}|[A-F]{6})\b|\s#\w|[|=]"
    r"|: *\d|[.,;]$|^.{61}"
)
# What does not print: comments, tags, and long addresses or embedded pictures.
_UNPRINTED = re.compile(r"<!--(?:(?!<!--).)*?-->|<[^<>]*>|[\w+/%=.-]{60,}", re.DOTALL | re.ASCII)
# In characters: the room that is lost at the end of a paragraph, an item or a row.
_LINE_END = 20
# The blocks that a line of our own syntax may end.
_INTERRUPTS = ["paragraph", "reference", "blockquote"]
# A list and its item are a level each, and the item's paragraph and its text two more.
_DEEPEST = 2 * limits.NESTING + 1


class ParsedMarkdown(NamedTuple):
    """A rulebook's syntax tree, and the `text` that it was parsed from, line for line.

    `warnings` are about Liquid that could not be worked out, and `notes` about HTML that paper
    cannot show.
    """

    nodes: list[Node]
    text: str
    front_matter: dict[str, str]
    warnings: list[InputError]
    notes: list[InputError]


def parse_markdown(text: str, title: str) -> ParsedMarkdown:
    """Parse a rulebook. `title` is the game's, which Liquid may refer to."""
    front_matter, text = _split_front_matter(text)
    liquid = LiquidRenderer(front_matter, title)
    text, notes = without_raw_html(liquid.render(text))
    text = _MARKER.sub(lambda marker: marker[0].replace("\xa0", " "), text)
    closed = closed_tags(text)
    env = {
        "link_labels": _link_labels(text),
        "closed": closed,
        "inside_html": lines_inside_html(text, closed),
        "spaces_headings": bool(_SPACED_HEADING.search(text)),
    }
    tokens = _parser(text).parse(text, env)
    if deep := next((token.map for token in tokens if token.level > _DEEPEST and token.map), None):
        raise InputError("markdown-too-deep", limit=limits.NESTING).on_line(deep[0] + 1)
    return ParsedMarkdown(Node(tokens).children, text, front_matter, liquid.warnings, notes)


def printed_length(text: str) -> int:
    """Count roughly the characters that would print, far more quickly than they can be parsed."""
    front_matter, text = _split_front_matter(text)
    text, _ = without_raw_html(LiquidRenderer(front_matter, "").render(text))
    lines = (" ".join(re.findall(r"\w+", line)) for line in _UNPRINTED.sub(" ", text).split("\n"))
    return sum(len(line) + _LINE_END for line in lines if line)


def _split_front_matter(text: str) -> tuple[dict[str, str], str]:
    """Return the one-line settings at the top, and the text with blank lines in their place."""
    if not (front := _FRONT_MATTER.match(text)):
        return {}, text
    front_matter = {key.lower(): value for key, _, value in _SETTING.findall(front[0])}
    return front_matter, "\n" * front[0].count("\n") + text[front.end() :]


class _LenientParser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Accept any address, so that an unsafe link prints its words and not its brackets."""
        return True


def _parser(text: str) -> MarkdownIt:
    options = {"maxNesting": 3 * limits.NESTING, "tasklists": True, "alerts": True}
    parser = _LenientParser("commonmark", options).enable(["table", "strikethrough"])
    # Tags hide no Markdown. Unjoined, an escaped character stays a token of its own.
    parser.disable(["html_block", "text_join"])
    parser.use(footnote_plugin, inline=False, move_to_end=False)
    if _BARE_ADDRESS.search(text):  # Its rules stop at every "w", which slows all parsing.
        parser.use(gfm_autolink_plugin)
    if _DEFINITION_LIST.search(text):  # It would also take "~ 30 minutes" for a definition.
        parser.use(deflist_plugin)
    parser.use(formulas_plugin).use(headless_tables_plugin)
    parser.inline.ruler.at("emphasis", emphasis_rule)
    parser.inline.ruler.before("escape", "line_break", _line_break)
    parser.block.ruler.at("reference", _link_definition)
    parser.block.ruler.before("table", "break", _page_or_column_break, {"alt": _INTERRUPTS})
    parser.use(container_plugin, _INTERRUPTS)
    parser.block.ruler.before("table", "comment", _comment, {"alt": _INTERRUPTS})
    parser.block.ruler.after("heading", "unspaced", _unspaced_heading, {"alt": _INTERRUPTS})
    parser.use(attribute_marks_plugin, _INTERRUPTS)
    return parser.use(html_tree_plugin, _INTERRUPTS).use(inline_tags_plugin)


def _link_labels(text: str) -> dict[str, bool]:
    """Map each label in square brackets to whether it surely names a link or a picture."""
    found: dict[str, bool] = {}
    for before, typed in _BRACKETED.findall(text):
        label = normalizeReference(typed)
        found[label] = bool(before) or found.get(label, False)
    return found


def _link_definition(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Read a link's definition only if it is used, since "[Fast]: At once." is a rule."""
    found = _LINK_DEFINITION.match(state.src, line_start(state, line))
    if not found:
        return False
    linked = state.env["link_labels"].get(normalizeReference(found[1]))
    is_comment = found[2] in ("#", "") and found[1].lower() in ("//", "comment", "_")
    defines = is_comment or linked or (linked is not None and _ADDRESS.fullmatch(found[2]))
    return bool(defines) and reference(state, line, end, silent)


def _unspaced_heading(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Read "##Setup" as a heading, as older kinds of Markdown do."""
    found = _UNSPACED_HEADING.fullmatch(state.src, line_start(state, line), state.eMarks[line])
    if not found or state.is_code_block(line):
        return False
    level, text = len(found[1]), found[2].rstrip().rstrip("#").rstrip()
    if level == 1 and not _is_title(text, state.env["spaces_headings"]):
        return False
    if not silent:
        state.line = line + 1
        push_text(state, "heading", f"h{level}", text).map = [line, state.line]
    return True


def _is_title(text: str, spaces_headings: bool) -> bool:
    """Tell a heading from what else may follow one #, as in "#1 rule", "#fff" and "#hashtag"."""
    first = text.lstrip("*_[")[:1]
    return first.isalpha() and not (
        _NO_HEADING.search(text) or (first.islower() and spaces_headings)
    )


def _line_break(state: StateInline, silent: bool) -> bool:
    """Read two backslashes at the end of a line as a break, as kramdown does."""
    if not state.src.startswith("\\\\\n", state.pos, state.posMax):
        return False
    if not silent:
        state.push("hardbreak", "br", 0)
    state.pos += 3
    return True


def _page_or_column_break(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    for kind, pattern in ("page_break", _PAGE_BREAK), ("column_break", _COLUMN_BREAK):
        found = not state.is_code_block(line) and pattern.match(state.src, line_start(state, line))
        if found and not silent:
            state.line = line + 1 + found[0].count("\n")
            state.push(kind, "", 0).map = [line, state.line]
        if found:
            return True
    return False


def _comment(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Skip a comment that starts a line, even over blank lines, and keep what follows it."""
    start = line_start(state, line)
    if state.is_code_block(line) or not state.src.startswith("<!--", start):
        return False
    close = state.src.find("-->", start, state.eMarks[end - 1])
    if close >= 0 and not silent:
        last = line + state.src.count("\n", start, close)
        state.line = last + 1
        rest = state.src[close + 3 : state.eMarks[last]].strip()
        push_text(state, "paragraph", "p", rest).map = [last, state.line]
    return close >= 0
