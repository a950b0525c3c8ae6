"""What the attributes of an HTML tag, or the marks after a block, say of its place and size."""

import re
from typing import NamedTuple

from markdown_it.tree import SyntaxTreeNode as Node

from cardgen.core.units import INCH, POINT
from cardgen.text.html_tags import Tag, declarations
from cardgen.text.typesetter import Direction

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
_BREAKS = ("always", "page", "left", "right")


class Size(NamedTuple):
    """A length in millimetres, or a share of the room. The other is 0."""

    length: float = 0
    share: float = 0


def tag_of(node: Node) -> Tag:
    return Tag(node.tag, {name: str(value) for name, value in node.attrs.items()})


def css(tag: Tag, name: str) -> str:
    return declarations(tag.attributes["style"]).get(name, "") if "style" in tag.attributes else ""


def classes(tag: Tag) -> list[str]:
    return tag.attributes.get("class", "").lower().split()


def size(tag: Tag, name: str) -> Size:
    """Read a width or a height. As in a browser, one that makes no sense is ignored."""
    found = _SIZE.fullmatch(css(tag, name) or tag.attributes.get(name, "").lower())
    if found and found[2] in ("%", "vw"):
        return Size(share=min(1, float(found[1]) / 100))
    return Size(float(found[1]) * _UNITS.get(found[2], 0)) if found else Size()


def alignment(tag: Tag) -> str:
    """Give the side that it asks for, such as "center", if any."""
    named = filter(None, map(_ALIGNING_CLASS.fullmatch, classes(tag)))
    stated = (
        css(tag, "float" if tag.name == "img" else "text-align"),
        tag.attributes.get("align", "").strip().lower(),
        *(found[1].replace("centre", "center") for found in named),
        tag.name,
    )
    return next((each for each in stated if each in _ALIGNMENTS), "")


def direction(tag: Tag) -> Direction:
    stated = css(tag, "direction") or tag.attributes.get("dir", "").strip().lower()
    return "rtl" if stated == "rtl" else "ltr" if stated == "ltr" else "auto"


def is_hidden(tag: Tag) -> bool:
    """Tell whether paper shows nothing of it. GitHub has pictures that are only for dark pages."""
    is_dark = tag.attributes.get("src", "").endswith("#gh-dark-mode-only")
    return is_dark or "hidden" in tag.attributes or css(tag, "display") == "none"


def is_notice(tag: Tag) -> bool:
    return any(map(_NOTICE.fullmatch, classes(tag)))


def breaks_page(tag: Tag, where: str) -> bool:
    """`where` is "before" or "after"."""
    return (css(tag, f"page-break-{where}") or css(tag, f"break-{where}")) in _BREAKS
