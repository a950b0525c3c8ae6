"""Rebuild a stranger's SVG from a list of what an icon needs, so that it is safe anywhere."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element

from cardgen.core import limits
from cardgen.core.diagnostics import InputError
from cardgen.pictures.svg.css import with_styles_applied
from cardgen.pictures.svg.reading import parse_svg
from cardgen.pictures.svg.undrawable import refuse_undrawable
from cardgen.pictures.svg.xml_names import PAINTS, SVG, URL, as_bytes, by_id, href_of, tag_of

# What a pack says of its icons' colours.
Colors = Literal["one", "own", "unknown"]

_SHAPES = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "use"}
_DEFINITIONS = {"defs", "symbol", "clipPath", "mask", "linearGradient", "radialGradient", "stop"}
_KEPT = {"g", *_SHAPES, *_DEFINITIONS}
# An icon would look wrong without these. Anything else, such as a script or a title, just goes.
_REFUSED = {"image", "text", "foreignObject", "pattern", "marker", "svg", "switch", "flowRoot"}
_ATTRIBUTES = re.compile(
    r"id|d|points|[xy][12]?|[cfr][xy]|r|width|height|viewBox|transform|opacity|offset|color|mask"
    r"|display|visibility|paint-order|spreadMethod|(fill|stroke|clip|stop)(-[a-z]+)?"
    r"|(gradient|clipPath|mask|maskContent)(Units|Transform)"
)
_VALUE = re.compile(r"[\w\s.,#%()+/-]*", re.ASCII)
_PATH = re.compile(r"\s*[Mm][\d\s.,+eEMmZzLlHhVvCcSsQqTtAa-]+", re.ASCII)
_SQUARE = re.compile(r"M0[ ,]0[hH]([\d.]+)[vV]([\d.]+)(?:H0|h-\1)(?:V0|v-\2)?[zZ]")
_SPELLINGS = {"#000": "black", "#000000": "black", "#fff": "white", "#ffffff": "white"}


class _Drawn(NamedTuple):
    shape: Element
    parent: Element
    paints: frozenset[str]


def clean_svg(data: bytes, name: str, colors: Colors = "unknown") -> bytes:
    """Give plain shapes, in `currentColor` if they have one colour. Or raise an InputError."""
    if len(data) > limits.ICON_BYTES:
        raise too_large(name)
    source = parse_svg(data, name)
    if b"style" in data.replace(b"\0", b""):
        source = with_styles_applied(source, name)
    view = _view_box(source, name)
    root = _rebuilt(source, name)
    for key in ("x", "y", "width", "height"):
        root.attrib.pop(key, None)
    root.set("viewBox", " ".join(f"{number:g}" for number in view))
    _check_references(root, name)
    drawn = list(_drawn(root, {"fill": "black", "stroke": "none"}))
    if colors != "own":
        drawn = _without_background(drawn, view, colors)
    paints = {paint for each in drawn for paint in each.paints}
    if not paints:
        raise InputError("icon-empty", name=name)
    if colors != "own" and len(paints) == 1 and not any(map(URL.match, paints)):
        _paint_with_current_color(root, drawn)
    return as_bytes(root)


def too_large(name: str) -> InputError:
    return InputError("icon-too-large", name=name, kilobytes=limits.ICON_BYTES // 1024)


def _view_box(root: Element, name: str) -> list[float]:
    sides = (root.get(side, "").removesuffix("px") for side in ("width", "height"))
    written = root.get("viewBox", "").replace(",", " ").split() or ["0", "0", *sides]
    try:
        view = [float(number) for number in written]
    except ValueError:
        view = []
    if len(view) != 4 or min(view[2:]) <= 0 or not all(abs(number) < 1e6 for number in view):
        raise InputError("icon-without-size", name=name)
    return view


def _rebuilt(source: Element, name: str) -> Element:
    element = Element(source.tag)
    for key, value in source.items():
        if not _ATTRIBUTES.fullmatch(key):
            continue
        if link := URL.fullmatch(value):
            value = f"url(#{link[1]})"
        is_plain = (_PATH if key == "d" and value else _VALUE).fullmatch(value)
        if not is_plain or ("url(" in value.lower() and not link):
            raise InputError("icon-not-plain", name=name)
        element.set(key, value)
    if source.get("filter", "none") != "none":
        raise InputError("icon-not-plain", name=name)
    if href := href_of(source):
        element.set("href", href)
    for child in source:
        if tag_of(child) in _REFUSED:
            raise InputError("icon-not-plain", name=name)
        if tag_of(child) == "a":
            child = _as_group(child)
        if child.tag.startswith(SVG) and tag_of(child) in _KEPT:
            element.append(_rebuilt(child, name))
    return element


def _as_group(link: Element) -> Element:
    group = Element(f"{SVG}g", {key: value for key, value in link.items() if "href" not in key})
    group.extend(link)
    return group


def _check_references(root: Element, name: str) -> None:
    """Allow only links within the icon, and none to what links on, since those multiply."""
    links = [part.attrib["href"] for part in root.iter() if "href" in part.attrib]
    named = by_id(root)
    for link in set(links):
        target = named.get(link[1:]) if link.startswith("#") else None
        if target is None or any("href" in part.attrib for part in target.iter()):
            raise InputError("icon-not-plain", name=name)
    if any(part.tag != f"{SVG}path" or set(part.keys()) - {"d", "fill"} for part in root):
        refuse_undrawable(root, name, is_placed=False)


def _drawn(parent: Element, inherited: dict[str, str]) -> Iterator[_Drawn]:
    """Yield what is painted, in order. The black and white of a mask are no colours."""
    inherited = inherited | parent.attrib
    for child in parent:
        own = inherited | child.attrib
        if tag_of(child) in ("mask", "clipPath") or own.get("display") == "none":
            continue
        if tag_of(child) not in _SHAPES:
            yield from _drawn(child, inherited)
            continue
        seen = (own[key].strip().lower() for key in PAINTS if own.get(f"{key}-opacity") != "0")
        paints = {_SPELLINGS.get(paint, paint) for paint in seen} - {"none", "transparent"}
        yield _Drawn(child, parent, frozenset(paints))


def _without_background(drawn: list[_Drawn], view: list[float], colors: Colors) -> list[_Drawn]:
    """Take out the square that lies behind an icon of another colour."""
    if len(drawn) < 2 or not _covers(drawn[0].shape, view):
        return drawn
    first, *rest = drawn
    paints = {paint for each in rest for paint in each.paints}
    is_background = colors == "one" or paints | first.paints <= {"black", "white"}
    if len(paints) != 1 or paints & first.paints or not is_background:
        return drawn
    first.parent.remove(first.shape)
    return rest


def _covers(shape: Element, view: list[float]) -> bool:
    square = _SQUARE.fullmatch(shape.get("d", "").strip())
    sides = square.groups() if square else (shape.get("width"), shape.get("height"))
    return all(side in (f"{whole:g}", "100%") for side, whole in zip(sides, view[2:], strict=True))


def _paint_with_current_color(root: Element, drawn: list[_Drawn]) -> None:
    masked = {part for mask in root.iter(f"{SVG}mask") for part in mask.iter()}
    for part in (part for part in root.iter() if part not in masked):
        part.attrib.pop("color", None)
        for key in PAINTS:
            if part.get(key, "none").strip().lower() not in ("none", "transparent"):
                part.set(key, "currentColor")
    # A mask must not inherit the tint from the root.
    for mask in root.iter(f"{SVG}mask"):
        mask.attrib.setdefault("fill", "none" if root.get("fill") == "none" else "#000")
    if not all("fill" in each.shape.attrib for each in drawn):
        root.attrib.setdefault("fill", "currentColor")
