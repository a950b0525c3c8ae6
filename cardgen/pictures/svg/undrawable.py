"""Refuse an SVG of which resvg would leave a part out, or paint it black, without a word."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element

from cardgen.core import limits
from cardgen.core.diagnostics import worded_error
from cardgen.pictures.svg.cascade import UNREAD
from cardgen.pictures.svg.colors import plain_color
from cardgen.pictures.svg.drawn_parts import Part, chosen_in, drawn_parts
from cardgen.pictures.svg.markup import (
    PAINT_SERVERS,
    SVG,
    URL,
    by_id,
    href_of,
    local_name,
    tag_of,
)
from cardgen.pictures.svg.visibility import would_show

_EXPORT = "Export it from your drawing program as a PNG."
_TO_PATHS = "Convert the text to paths in your drawing program, or export a PNG."
_FILL_IN = "Fill that in, or export a PNG."
_PAINT_NAMES = {"meshgradient": "mesh gradient", "solidcolor": "solid colour swatch"}
_OWN_COLOR = {"stop": "stop-color", "feFlood": "flood-color", "feDropShadow": "flood-color"}
_MEASURES = (
    *("stroke-width", "opacity", "fill-opacity", "stroke-opacity", "stop-opacity"),
    *("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry"),
)
_HTML_PICTURES = ("img", "svg", "canvas", "video", "iframe", "object", "embed")
_HTML_PAINTS = {
    r"conic-gradient": "an angular (conic) gradient fill",
    r"gradient": "an HTML gradient fill",
    r"backdrop-filter": "a background blur",
    r"background(-color|-image)?: *+(?!none|transparent)": "an HTML background fill",
    r"border(-top|-right|-bottom|-left)?: *+(?!none|0)": "an HTML border",
}
_FIGMA_FILL = "data-figma-gradient-fill"
_CSS_SHAPE = re.compile(r"(?:circle|ellipse|inset|polygon|path|rect|xywh)\(")
# Units and functions that only a browser reads in a transform.
_CSS_TRANSFORM = re.compile(r"%|\d(?:turn|g?rad|r?em)|3d\(|rotate[XYZ]|perspective|skew\(|var\(")


class _Flaw(NamedTuple):
    """`paint` is the attribute whose colour is lost, if the rest of the element can be drawn."""

    cause: str
    remedy: str = _EXPORT
    paint: str = ""


def refuse_undrawable(root: Element, name: str, is_placed: bool) -> None:
    """Raise a Fault for the first such part that would show, in an SVG whose styles are applied."""
    named = by_id(root)
    if _nests_without_end(root, named):
        raise worded_error(
            f"{name} has parts that <use> one another too deeply, or in a loop", _EXPORT
        )
    places, flaws = [], []
    for part in drawn_parts(root):
        for feature in _effects(part.element):
            raise worded_error(f"{name} has {feature}, which cannot be drawn", _EXPORT)
        _check_measures(part.element, name)
        for flaw in (*_paints(part, named), *_contents(part.element, is_placed)):
            places.append((part.element, flaw.paint))
            flaws.append(flaw)
    first = bisect_left(range(len(flaws)), True, key=lambda n: would_show(root, places[: n + 1]))
    if first < len(flaws):
        raise worded_error(f"{name} {flaws[first].cause}", flaws[first].remedy)


def _nests_without_end(root: Element, named: Mapping[str, Element]) -> bool:
    """resvg would run out of stack, and take the whole program with it."""
    level = {root}
    for _ in range(2 * limits.SVG_NESTING):
        used = (href_of(element)[1:] for element in level if tag_of(element) == "use")
        level = {named[id] for id in used if id in named} | {c for each in level for c in each}
    return bool(level)


def _paints(part: Part, named: Mapping[str, Element]) -> Iterator[_Flaw]:
    element, paints = part.element, part.paints
    if key := _OWN_COLOR.get(tag_of(element)):
        paints = {key: element.get(key, "#000")}
    for role, paint in paints.items():
        if url := URL.match(paint):
            if lost := _lost_link(url[1], named):
                cause = f'has a {role} that refers to "#{lost}", which it does not have'
                yield _Flaw(cause, paint=role)
            elif (kind := local_name(named[url[1]].tag)) not in PAINT_SERVERS:
                kind = _PAINT_NAMES.get(kind.lower(), kind)
                yield _Flaw(f'has a {kind} {role}, "#{url[1]}", which cannot be drawn', paint=role)
        elif "var(" in paint:
            yield _Flaw(_unset(role, paint), _FILL_IN, role)
        elif "(" in paint and plain_color(paint) is None:
            remedy = 'Write a colour like "#008080" there, or export a PNG.'
            yield _Flaw(f'has the {role} "{paint[:80]}", which cannot be read', remedy, role)


def _lost_link(id: str, named: Mapping[str, Element]) -> str:
    """Give the missing id: the paint's own, or that from which it takes its stops or shapes."""
    if id in named and len(named[id]) == 0:
        id = href_of(named[id])[1:]
    return "" if id in named else id


def _check_measures(element: Element, name: str) -> None:
    for key in _MEASURES if tag_of(element) != "svg" else ():
        if UNREAD.search(value := element.get(key, "")):
            raise worded_error(f"{name} {_unset(key, value)}", _FILL_IN)


def _unset(key: str, value: str) -> str:
    kind = "CSS variables that have no value" if "var(" in value else "a CSS calculation"
    return f'takes its {key} from {kind}, "{value[:80]}"'


def _contents(element: Element, is_placed: bool) -> Iterator[_Flaw]:
    tag = tag_of(element)
    if tag in ("foreignObject", "flowRoot") and _words(element):
        yield _Flaw("holds flowed or HTML text, which cannot be drawn", _TO_PATHS)
    if tag == "foreignObject":
        yield from (_Flaw(f"has {each}, which cannot be drawn") for each in _html_art(element))
    if tag == "switch" and (cut := _shortened_label(element)):
        yield _Flaw(f'holds HTML text whose plain version is cut short, "{cut}"', _TO_PATHS)
    if tag == "text" and is_placed:
        yield _Flaw("is an SVG with text inside another SVG, which cannot be drawn", _TO_PATHS)


def _html_art(foreign: Element) -> Iterator[str]:
    css = " ".join(part.get("style", "") for part in foreign.iter())
    yield from (feature for pattern, feature in _HTML_PAINTS.items() if re.search(pattern, css))
    if any(local_name(part.tag) in _HTML_PICTURES for part in foreign.iter()):
        yield "a picture placed with HTML"


def _shortened_label(switch: Element) -> str | None:
    """draw.io cuts a long label down to one line for readers that draw no HTML."""
    html, plain = switch.find(f"{SVG}foreignObject"), chosen_in(switch)
    if html is None or plain is None:
        return None
    words = _words(plain)
    return words if words.endswith("...") and not _words(html).endswith("...") else None


def _effects(element: Element) -> Iterator[str]:
    tag = tag_of(element)
    if tag == "mesh":
        yield "a mesh gradient fill"
    if "BackgroundImage" in (element.get("in"), element.get("in2")):
        yield "a filter that blends with what lies behind it"
    if _CSS_SHAPE.match(clip := element.get("clip-path", "")):
        yield f'the CSS clip "{clip[:80]}"'
    if tag != "svg" and _CSS_TRANSFORM.search(transform := element.get("transform", "")):
        yield f'the CSS transform "{transform[:80]}"'
    yield from _figma_fills(element)


def _figma_fills(parent: Element) -> Iterator[str]:
    """Figma leaves such a shape empty, and paints its fill in a clipped group just before it."""
    for before, shape in pairwise((parent, *parent)):
        if _FIGMA_FILL in shape.attrib and shape.get("fill", "none") == "none":
            painted = before is not parent and any("clip-path" in p.attrib for p in before.iter())
            if not painted:
                is_diamond = "DIAMOND" in shape.attrib[_FIGMA_FILL]
                yield "a diamond gradient fill" if is_diamond else "an angular gradient fill"


def _words(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())
