"""Deal with the HTML whose content is no Markdown, before that is parsed. No line moves."""

import base64
import re
import textwrap
from html import escape, unescape

from cardgen.core.diagnostics import InputError, worded_error
from cardgen.rulesheet.html_syntax import (
    HIDDEN_TAGS,
    SCREEN_TAGS,
    TAG_OR_VERBATIM,
    closed_tags,
    tag_name,
)

# The attribute that marks an <img> which was written as an <svg>.
DRAWN_IN_PLACE = "data-svg"
# At the start of a line, this would open a quotation.
_LONE_BRACKET = re.compile(r"(\n[ \t]*)>\Z")
_SVG_NAMESPACE = ' xmlns="http://www.w3.org/2000/svg"'


def without_raw_html(text: str) -> tuple[str, list[InputError]]:
    """Take out scripts, styles and the like, and turn a <pre> or an <svg> into a single tag.

    The faults tell of the first of each kind of thing that a screen shows and paper cannot.
    """
    closed, done = closed_tags(text), 0
    pieces, unprinted = list[str](), dict[str, InputError]()
    while found := TAG_OR_VERBATIM.search(text, done):
        pieces.append(text[done : found.start()])
        name, done = tag_name(found, closed), found.end()
        is_raw = (name in HIDDEN_TAGS or name == "pre") and not found["slash"]
        if is_raw and closed.get(name, 0) >= done and (end := _closing(name, text, done)):
            pieces.append(_replacement(name, found["rest"], text[done : end.start()]))
            pieces.append("\n" * text.count("\n", found.start(), end.end()))
            if name in SCREEN_TAGS and name not in unprinted:
                cause = f"paper cannot show <{name}>, so it is left out"
                line = text.count("\n", 0, found.start()) + 1
                unprinted[name] = worded_error(cause, "Put words or a picture in its place.", line)
            done = end.end()
        elif name and (found["slash"] or "=" in found[0]):
            pieces.append(_LONE_BRACKET.sub(r"\1/>", found[0]))
        else:
            pieces.append(found[0])
    return "".join(pieces) + text[done:], list(unprinted.values())


def _closing(name: str, text: str, start: int) -> re.Match[str] | None:
    return re.compile(rf"</{name}\s*/?>", re.IGNORECASE).search(text, start)


def _replacement(name: str, attributes: str, content: str) -> str:
    if name == "pre":
        return f'<pre data-text="{_encoded(_preformatted(content))}"></pre>'
    if name == "svg" and "aria-hidden" not in attributes:
        namespace = "" if "xmlns=" in attributes else _SVG_NAMESPACE
        data = base64.b64encode(f"<svg{namespace}{attributes}>{content}</svg>".encode()).decode()
        own = " ".join((DRAWN_IN_PLACE, *attributes.split()))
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
