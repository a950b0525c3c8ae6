"""Find the HTML tags in Markdown, and tell them from words in angle brackets, such as <player>."""

import re
from collections.abc import Container

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from cardgen.text.html_tags import INLINE_TAGS, read_tag

HEADINGS = frozenset(("h1", "h2", "h3", "h4", "h5", "h6"))
TABLE_PARTS = frozenset(("table", "caption", "thead", "tbody", "tfoot", "tr", "th", "td"))
BLOCK_TAGS = HEADINGS.union(
    TABLE_PARTS,
    ("p", "div", "center", "blockquote", "hr", "ul", "ol", "li", "dl", "dt", "dd"),
    ("details", "summary", "figure", "figcaption", "address", "fieldset", "legend", "form"),
    ("html", "body", "main", "article", "section", "aside", "header", "footer", "nav", "pre"),
)
# Nothing inside these prints. The first kind does show on a screen.
SCREEN_TAGS = frozenset(
    ("iframe", "object", "canvas", "audio", "video", "select", "textarea", "dialog", "progress")
)
HIDDEN_TAGS = SCREEN_TAGS | {
    "script",
    "style",
    "noscript",
    "head",
    "title",
    "template",
    "svg",
    "map",
}
_KNOWN = BLOCK_TAGS.union(
    HIDDEN_TAGS,
    INLINE_TAGS,
    ("img", "picture", "source", "br", "wbr", "q", "input", "button", "label", "time", "embed"),
    ("bdi", "bdo", "ruby", "rb", "rt", "rp", "acronym", "col", "colgroup", "meta", "link", "base"),
    ("marquee",),
)
# These are tags even with no attribute and no closing tag. Others may be words, such as <title>.
_NEVER_WORDS = HEADINGS.union(
    ("br", "wbr", "hr", "p", "div", "center", "ul", "ol", "li", "dl", "dt", "dd", "col", "img"),
    ("b", "i", "u", "em", "strong", "sub", "sup", "span", "html", "body", "colgroup"),
    TABLE_PARTS - {"caption"},
)
_ATTRIBUTES = re.compile(r"\w\s*=|^\s+(open|hidden|markdown|border|nowrap|controls|async)\b")
_CLOSING_TAG = re.compile(r"</([a-z][a-z0-9]*)\s*/?>", re.IGNORECASE)
_DECLARATION = re.compile(r"<!doctype[^<>]*>|<\?xml[^<>]*>", re.IGNORECASE)

# As lenient as a browser, where CommonMark would print a tag with a stray comma as text.
TAG = (
    r"<(?P<slash>/?)(?P<name>[A-Za-z][A-Za-z0-9]*)(?=[\s/>])"
    r"""(?P<rest>(?:=\s*"[^"]*"|=\s*'[^']*'|[^<>])*+)>"""
)
# Where no tag is read: a code fence, a code span, an escaped character and a comment.
VERBATIM = (
    r"(?m:^[ \t>]*(?P<fence>`{3,}+|~{3,}+)[^`\n]*\n(?s:.*?)(?:^[ \t>]*(?P=fence)|\Z))"
    r"|(?<!`)(?P<ticks>`{1,4}+)(?!`)(?:.|\n(?![ \t]*\n))*?(?<!`)(?P=ticks)(?!`)"
    r"|\\[\\<`{]"
    r"|<!--(?s:(?!<!--).)*?-->"
)
TAG_OR_VERBATIM = re.compile(f"{VERBATIM}|{TAG}")
_TAG = re.compile(TAG)


def closed_tags(text: str) -> dict[str, int]:
    """Map the name of each closing tag to the place of its last use."""
    return {found[1].lower(): found.start() for found in _CLOSING_TAG.finditer(text)}


def tag_name(found: re.Match[str] | None, closed: Container[str]) -> str:
    """Give the name of a matched tag in lower case, or nothing if it is meant as text."""
    if not found or (name := (found["name"] or "").lower()) not in _KNOWN:
        return ""
    if found["rest"].strip("/ \t\n"):
        return name if _ATTRIBUTES.search(found["rest"]) else ""
    is_letter = found["name"] in ("A", "B", "I", "P", "U")
    return name if name in closed or (name in _NEVER_WORDS and not is_letter) else ""


def tag_at(text: str, position: int) -> re.Match[str] | None:
    return _TAG.match(text, position)


def inline_tags_plugin(parser: MarkdownIt) -> None:
    """Make each tag an `html_inline` token, with its Tag in `meta`. A comment has none."""
    parser.inline.ruler.at("html_inline", _inline_tag)


def _inline_tag(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] != "<":
        return False
    found = TAG_OR_VERBATIM.match(state.src, state.pos, state.posMax)
    if found and found["name"] and not tag_name(found, state.env["closed"]):
        return False
    if not (found := found or _DECLARATION.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("html_inline", "", 0)
        token.content = found[0]
        token.meta["tag"] = tag = read_tag(found[0])
        token.meta["is_closed"] = bool(tag and tag.name in state.env["closed"])
    state.pos = found.end()
    return True
