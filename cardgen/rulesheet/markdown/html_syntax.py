"""Find the HTML tags in Markdown, and read what their attributes say of size and place.

Words in angle brackets, such as <player>, are told apart from tags and stay as text.
"""

import base64
import re
import textwrap
from collections.abc import Container
from html import escape, unescape
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode as Node

from cardgen.core.diagnostics import InputError
from cardgen.core.units import INCH, POINT
from cardgen.text.html_tags import INLINE_TAGS, HtmlTag, css_declarations, read_tag
from cardgen.text.typesetter import Direction

HEADINGS = frozenset(("h1", "h2", "h3", "h4", "h5", "h6"))
TABLE_PARTS = frozenset(("table", "caption", "thead", "tbody", "tfoot", "tr", "th", "td"))
BLOCK_TAGS = HEADINGS.union(
    TABLE_PARTS,
    ("p", "div", "center", "blockquote", "hr", "ul", "ol", "li", "dl", "dt", "dd"),
    ("details", "summary", "figure", "figcaption", "address", "fieldset", "legend", "form"),
    ("html", "body", "main", "article", "section", "aside", "header", "footer", "nav", "pre"),
)
# A screen shows these, but paper cannot.
_SCREEN_TAGS = frozenset(
    ("iframe", "object", "canvas", "audio", "video", "select", "textarea", "dialog", "progress")
)
# Nothing inside these prints as text.
_HIDDEN_TAGS = _SCREEN_TAGS.union(
    ("script", "style", "noscript", "head", "title", "template", "svg", "map")
)
_KNOWN = BLOCK_TAGS.union(
    _HIDDEN_TAGS,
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
_TAG_PATTERN = (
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
TAG_OR_VERBATIM = re.compile(f"{VERBATIM}|{_TAG_PATTERN}")
_TAG = re.compile(_TAG_PATTERN)

# The attribute that marks an <img> which was written as an <svg>.
INLINE_SVG = "data-svg"
# At the start of a line, this would open a quotation.
_LONE_BRACKET = re.compile(r"(\n[ \t]*)>\Z")
_SVG_NAMESPACE = ' xmlns="http://www.w3.org/2000/svg"'

# A browser's pixel, and the usual size of its text, in millimetres.
PIXEL = INCH / 96
_UNITS = {"": PIXEL, "px": PIXEL, "mm": 1, "cm": 10, "in": INCH, "pt": POINT}
_UNITS |= {"em": 16 * PIXEL, "rem": 16 * PIXEL, "ex": 8 * PIXEL}
_SIZE = re.compile(r"\s*(\d{1,6}(?:\.\d*)?|\.\d+)\s*(%|[a-z]*)[\s;,]*")
_ALIGNMENTS = ("left", "center", "right", "start", "end")
_ALIGNING_CLASS = re.compile(
    r"(?:(?:text|align|img|image|float|pull)-?)?(left|right|cent(?:er|re))(?:e?d|-image|-block)?"
)
_NOTICE = re.compile(r"note|tip|important|warning|caution|highlight|info|(notice|alert|prompt).*")
_PAGE_BREAKS = ("always", "page", "left", "right")


class HtmlLength(NamedTuple):
    """A `length` in millimetres, or a `share` of the available width. The other is 0."""

    length: float = 0
    share: float = 0


def closed_tags(text: str) -> dict[str, int]:
    """Map the name of each closing tag to the place of its last use."""
    return {found[1].lower(): found.start() for found in _CLOSING_TAG.finditer(text)}


def tag_name(found: re.Match[str] | None, closed: Container[str]) -> str:
    """Return a matched tag's name in lower case, or "" if it is meant as text."""
    if not found or (name := (found["name"] or "").lower()) not in _KNOWN:
        return ""
    if found["rest"].strip("/ \t\n"):
        return name if _ATTRIBUTES.search(found["rest"]) else ""
    is_letter = found["name"] in ("A", "B", "I", "P", "U")
    return name if name in closed or (name in _NEVER_WORDS and not is_letter) else ""


def tag_at(text: str, position: int) -> re.Match[str] | None:
    return _TAG.match(text, position)


def inline_tags_plugin(parser: MarkdownIt) -> None:
    """Make each tag an `html_inline` token, with its HtmlTag in `meta`. A comment has none."""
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


def without_raw_html(text: str) -> tuple[str, list[InputError]]:
    """Remove the HTML whose content is not Markdown, keeping every line's number.

    Scripts, styles and the like go, and a <pre> or an <svg> becomes a single tag. Also returns a
    note on the first of each element that a screen shows and paper cannot.
    """
    closed, done = closed_tags(text), 0
    pieces, notes = list[str](), dict[str, InputError]()
    while found := TAG_OR_VERBATIM.search(text, done):
        pieces.append(text[done : found.start()])
        name, done = tag_name(found, closed), found.end()
        is_raw = (name in _HIDDEN_TAGS or name == "pre") and not found["slash"]
        if is_raw and closed.get(name, 0) >= done and (end := _find_closing_tag(name, text, done)):
            pieces.append(_replacement(name, found["rest"], text[done : end.start()]))
            pieces.append("\n" * text.count("\n", found.start(), end.end()))
            if name in _SCREEN_TAGS and name not in notes:
                line = text.count("\n", 0, found.start()) + 1
                notes[name] = InputError("html-screen-only", name=name).on_line(line)
            done = end.end()
        elif name and (found["slash"] or "=" in found[0]):
            pieces.append(_LONE_BRACKET.sub(r"\1/>", found[0]))
        else:
            pieces.append(found[0])
    return "".join(pieces) + text[done:], list(notes.values())


def _find_closing_tag(name: str, text: str, start: int) -> re.Match[str] | None:
    return re.compile(rf"</{name}\s*/?>", re.IGNORECASE).search(text, start)


def _replacement(name: str, attributes: str, content: str) -> str:
    if name == "pre":
        return f'<pre data-text="{_encoded(_preformatted(content))}"></pre>'
    if name == "svg" and "aria-hidden" not in attributes:
        namespace = "" if "xmlns=" in attributes else _SVG_NAMESPACE
        data = base64.b64encode(f"<svg{namespace}{attributes}>{content}</svg>".encode()).decode()
        own = " ".join((INLINE_SVG, *attributes.split()))
        return f'<img src="data:image/svg+xml;base64,{data}" {own}>'
    return ""


def _preformatted(content: str) -> str:
    closed = closed_tags(content)

    def untagged(found: re.Match[str]) -> str:
        name = tag_name(found, closed)
        return "\n" if name == "br" else "" if name else found[0]

    return textwrap.dedent(unescape(TAG_OR_VERBATIM.sub(untagged, content))).strip("\n").rstrip()


def _encoded(text: str) -> str:
    """Write text as an attribute's value, in which Markdown finds no line, cell or code."""
    return re.sub("[\n|`]", lambda char: f"&#{ord(char[0])};", escape(text))


def tag_of(node: Node) -> HtmlTag:
    return HtmlTag(node.tag, {name: str(value) for name, value in node.attrs.items()})


def _css_property(tag: HtmlTag, name: str) -> str:
    style = tag.attributes.get("style")
    return css_declarations(style).get(name, "") if style else ""


def class_names(tag: HtmlTag) -> list[str]:
    return tag.attributes.get("class", "").lower().split()


def stated_size(tag: HtmlTag, name: str) -> HtmlLength:
    """Read a width or a height. As in a browser, one that makes no sense is ignored."""
    found = _SIZE.fullmatch(_css_property(tag, name) or tag.attributes.get(name, "").lower())
    if found and found[2] in ("%", "vw"):
        return HtmlLength(share=min(1, float(found[1]) / 100))
    return HtmlLength(float(found[1]) * _UNITS.get(found[2], 0)) if found else HtmlLength()


def stated_alignment(tag: HtmlTag) -> str:
    """Return the side that a tag aligns to, such as "center", or ""."""
    named = filter(None, map(_ALIGNING_CLASS.fullmatch, class_names(tag)))
    stated = (
        _css_property(tag, "float" if tag.name == "img" else "text-align"),
        tag.attributes.get("align", "").strip().lower(),
        *(found[1].replace("centre", "center") for found in named),
        tag.name,
    )
    return next((each for each in stated if each in _ALIGNMENTS), "")


def stated_direction(tag: HtmlTag) -> Direction:
    stated = _css_property(tag, "direction") or tag.attributes.get("dir", "").strip().lower()
    return "rtl" if stated == "rtl" else "ltr" if stated == "ltr" else "auto"


def is_hidden(tag: HtmlTag) -> bool:
    """Tell whether a tag is hidden on paper. GitHub has pictures for dark pages only."""
    is_dark = tag.attributes.get("src", "").endswith("#gh-dark-mode-only")
    return is_dark or "hidden" in tag.attributes or _css_property(tag, "display") == "none"


def is_notice(tag: HtmlTag) -> bool:
    return any(map(_NOTICE.fullmatch, class_names(tag)))


def breaks_page(tag: HtmlTag, where: str) -> bool:
    """Tell whether a tag starts a new page. `where` is "before" or "after"."""
    value = _css_property(tag, f"page-break-{where}") or _css_property(tag, f"break-{where}")
    return value in _PAGE_BREAKS
