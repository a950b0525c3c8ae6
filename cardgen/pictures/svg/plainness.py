"""Whether an SVG is nothing but plain shapes, which every renderer draws alike."""

import re
from xml.etree.ElementTree import Element

from cardgen.core import limits
from cardgen.pictures.svg.markup import SVG, VIEWPORT, tag_of
from cardgen.pictures.svg.path_data import MIXED_CURVES
from cardgen.pictures.svg.reading import path_bytes

# Each element that may stay vector, and the measures that it may have.
SHAPES = {
    "g": (),
    "path": ("d",),
    "rect": ("x", "y", "width", "height", "rx", "ry"),
    "circle": ("cx", "cy", "r"),
    "ellipse": ("cx", "cy", "rx", "ry"),
    "line": ("x1", "y1", "x2", "y2"),
    "polyline": ("points",),
    "polygon": ("points",),
}
_UNSEEN = {"title", "desc", "metadata", "defs", "linearGradient", "radialGradient"}
# Without these, svgelements makes up a size where SVG draws nothing.
_NEEDED = {"rect": ("width", "height"), "circle": ("r",), "ellipse": ("rx", "ry")}
_SIZE = r"(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)"
_NUMBER = rf"-?{_SIZE}(?:e-?[0-9]+)?"
_NEXT = rf"(?:\s*,\s*|\s+){_NUMBER}"
_MEASURES = {
    **dict.fromkeys(("width", "height", "r", "rx", "ry"), rf"(?=.*[1-9]){_SIZE}(px)?"),
    "points": rf"\s*{_NUMBER}{_NEXT}(?:{_NEXT}{_NEXT})++\s*",
    "d": r"\s*[Mm].*",
    "transform": (
        rf"(?:[\s,]*(?:(?:translate|scale)\(\s*{_NUMBER}(?:{_NEXT})?|skew[XY]\(\s*{_NUMBER}"
        rf"|rotate\(\s*{_NUMBER}(?:{_NEXT}{_NEXT})?|matrix\(\s*{_NUMBER}(?:{_NEXT}){{5}})\s*\))*\s*"
    ),
}
# More path data than this is slow to read, and makes a larger file than its pixels would.
_MOST_PATH_BYTES = 5 * limits.MEGABYTE
_COLOR = r"none|currentColor|#[0-9a-f]{3}|#[0-9a-f]{6}"
GRADIENT = re.compile(r"url\([\"']?#([^\"')]+)[\"']?\)")
_PLAIN = {
    "stroke-width": f"{_SIZE}(px)?",
    **dict.fromkeys(("opacity", "fill-opacity", "stroke-opacity"), r"1(\.0*)?|0|0?\.[0-9]+"),
    "fill": f"{_COLOR}|{GRADIENT.pattern}",
    "stroke": _COLOR,
    "fill-rule": "nonzero|evenodd",
    "stroke-linecap": "butt|round|square",
    "stroke-linejoin": "miter|round|bevel",
    "stroke-dasharray": "none",
    "stroke-dashoffset": _NUMBER,
    "stroke-miterlimit": _SIZE,
    "stop-color": ".*",
    "id": ".*",
}


def is_plain(root: Element) -> bool:
    """Of one whose styles are all attributes."""
    return (
        path_bytes(root) <= _MOST_PATH_BYTES
        and _plain_style(root, VIEWPORT)
        and all(_plain(child) for child in root if child.tag.startswith(SVG))
    )


def _plain(element: Element) -> bool:
    tag = tag_of(element)
    if tag not in SHAPES:
        return tag in _UNSEEN
    measures = (
        (key, element.attrib[key]) for key in (*SHAPES[tag], "transform") if key in element.attrib
    )
    return (
        all(is_measure(key, text) for key, text in measures)
        and {*_NEEDED.get(tag, ())} <= {*element.attrib}
        and (tag == "g" or not any(tag_of(child) in SHAPES for child in element))
        and not MIXED_CURVES.search(element.get("d", ""))
        and _plain_style(element, (*SHAPES[tag], "transform"))
        and all(map(_plain, element))
    )


def is_measure(key: str, text: str) -> bool:
    return bool(re.fullmatch(_MEASURES.get(key, f"{_NUMBER}(px)?"), text, re.DOTALL))


def _plain_style(element: Element, exempt: tuple[str, ...]) -> bool:
    """A translucent group is more than its shapes made translucent one by one."""
    own = {key: value for key, value in element.items() if "}" not in key and key not in exempt}
    plain = all(key in _PLAIN and re.fullmatch(_PLAIN[key], own[key]) for key in own)
    return plain and (tag_of(element) not in ("g", "svg") or float(own.get("opacity", 1)) == 1)
