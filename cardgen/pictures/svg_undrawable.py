"""Refuse an SVG of which resvg would leave a part out, or paint it black, without a word."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from xml.etree.ElementTree import Element

from cardgen import limits
from cardgen.pictures.svg_cascade import UNREAD
from cardgen.pictures.svg_colors import plain_color
from cardgen.pictures.svg_drawn_parts import Part, chosen_in, drawn_parts
from cardgen.pictures.svg_markup import (
    PAINT_SERVERS,
    SVG,
    URL,
    by_id,
    href_of,
    local_name,
    tag_of,
)
from cardgen.problems import Fault

_EXPORT = "Export it from your drawing program as a PNG."
_TO_PATHS = "Convert the text to paths in your drawing program, or export a PNG."
_PAINT_NAMES = {"meshgradient": "mesh gradient", "solidcolor": "solid colour swatch"}
_OWN_COLOR = {"stop": "stop-color", "feFlood": "flood-color", "feDropShadow": "flood-color"}
_MEASURES = (
    *("stroke-width", "opacity", "fill-opacity", "stroke-opacity", "stop-opacity"),
    *("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry"),
)
_HTML_PICTURES = ("img", "svg", "canvas", "video", "iframe", "object", "embed")
_HTML_PAINTS = {
    "conic-gradient": "an angular (conic) gradient fill",
    "gradient": "an HTML gradient fill",
    "backdrop-filter": "a background blur",
    "background": "an HTML background fill",
    "border": "an HTML border",
}
_FIGMA_FILL = "data-figma-gradient-fill"
_CSS_SHAPE = re.compile(r"(?:circle|ellipse|inset|polygon|path|rect|xywh)\(")
# Units and functions that only a browser reads in a transform.
_CSS_TRANSFORM = re.compile(r"%|\d(?:turn|g?rad|r?em)|3d\(|rotate[XYZ]|perspective|skew\(|var\(")


def refuse_undrawable(root: Element, name: str) -> None:
    """Raise a Fault for the first such part of an SVG whose styles are applied."""
    named = by_id(root)
    if _nests_without_end(root, named):
        raise Fault(f"{name} has parts that <use> one another too deeply, or in a loop", _EXPORT)
    for part in drawn_parts(root):
        for cause, remedy in (*_paints(part, named), *_contents(part, named)):
            raise Fault(f"{name} {cause}", remedy)
        for feature in _effects(part.element):
            raise Fault(f"{name} has {feature}, which cannot be drawn", _EXPORT)


def _nests_without_end(root: Element, named: Mapping[str, Element]) -> bool:
    """resvg would run out of stack, and take the whole program with it."""
    level = {root}
    for _ in range(2 * limits.SVG_NESTING):
        used = (href_of(element)[1:] for element in level if tag_of(element) == "use")
        level = {named[id] for id in used if id in named} | {c for each in level for c in each}
    return bool(level)


def _paints(part: Part, named: Mapping[str, Element]) -> Iterator[tuple[str, str]]:
    element, paints = part.element, part.paints
    if key := _OWN_COLOR.get(tag_of(element)):
        paints = {key: element.get(key, "#000")}
    for role, paint in paints.items():
        if url := URL.match(paint):
            if url[1] not in named:
                yield f'has a {role} that refers to "#{url[1]}", which it does not have', _EXPORT
            elif (kind := local_name(named[url[1]].tag)) not in PAINT_SERVERS:
                kind = _PAINT_NAMES.get(kind.lower(), kind)
                yield f'has a {kind} {role}, "#{url[1]}", which cannot be drawn', _EXPORT
            elif kind != "pattern" and len(named[url[1]]) == 0 and not href_of(named[url[1]]):
                yield f'has a gradient {role} with no colours, "#{url[1]}"', _EXPORT
        elif "var(" in paint:
            yield _unset(role, paint)
        elif plain_color(paint) is None:
            remedy = 'Write a colour like "#008080" there, or export a PNG.'
            yield f'has the {role} "{paint[:80]}", which cannot be read', remedy
    for key in _MEASURES:
        if tag_of(element) != "svg" and UNREAD.search(value := element.get(key, "")):
            yield _unset(key, value)


def _unset(key: str, value: str) -> tuple[str, str]:
    kind = "CSS variables that have no value" if "var(" in value else "a CSS calculation"
    return f'takes its {key} from {kind}, "{value[:80]}"', "Fill that in, or export a PNG."


def _contents(part: Part, named: Mapping[str, Element]) -> Iterator[tuple[str, str]]:
    element, tag = part.element, tag_of(part.element)
    if tag in ("foreignObject", "flowRoot") and _words(element):
        yield "holds flowed or HTML text, which cannot be drawn", _TO_PATHS
    if tag == "switch" and (cut := _shortened_label(element)):
        yield f'holds HTML text whose plain version is cut short, "{cut}"', _TO_PATHS
    for id in URL.findall(element.get("filter", "")):
        if id not in named:
            yield f'has a filter that refers to "#{id}", which it does not have', _EXPORT
    href = href_of(element)
    if href.startswith("#") and href[1:] not in named and _needs_its_link(element):
        yield f'refers to "{href}", which it does not have', _EXPORT


def _needs_its_link(element: Element) -> bool:
    """A gradient or a pattern may have stops or shapes of its own."""
    if tag_of(element) in PAINT_SERVERS:
        return len(element) == 0
    return tag_of(element) in ("use", "textPath", "tref", "feImage")


def _shortened_label(switch: Element) -> str | None:
    """draw.io cuts a long label down to one line for readers that draw no HTML."""
    html, plain = switch.find(f"{SVG}foreignObject"), chosen_in(switch)
    if html is None or plain is None:
        return None
    words = _words(plain)
    return words if words.endswith("...") and not _words(html).endswith("...") else None


def _effects(element: Element) -> Iterator[str]:
    tag = tag_of(element)
    if tag == "foreignObject":
        css = " ".join(part.get("style", "") for part in element.iter())
        yield from (feature for word, feature in _HTML_PAINTS.items() if word in css)
        if any(local_name(part.tag) in _HTML_PICTURES for part in element.iter()):
            yield "a picture placed with HTML"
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
