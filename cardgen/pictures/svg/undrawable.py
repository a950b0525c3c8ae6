"""Refuse an SVG of which resvg would leave a part out, or paint it black, without any error."""

import copy
import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element

from cardgen.core import limits
from cardgen.core.diagnostics import InputError
from cardgen.core.messages import Message
from cardgen.host.bundled import ASSETS, FALLBACK_FONT
from cardgen.pictures.svg.css import UNRESOLVED, plain_color
from cardgen.pictures.svg.drawn_elements import DrawnElement, chosen_in, drawn_elements
from cardgen.pictures.svg.xml_names import (
    PAINT_SERVERS,
    SVG,
    URL,
    as_bytes,
    by_id,
    href_of,
    local_name,
    tag_of,
)

# The side, in pixels, of the drawings that are compared.
_PROBE_SIDE = 1000
_COLOR_ATTRIBUTES = {"stop": "stop-color", "feFlood": "flood-color", "feDropShadow": "flood-color"}
_NUMERIC_ATTRIBUTES = (
    *("stroke-width", "opacity", "fill-opacity", "stroke-opacity", "stop-opacity"),
    *("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry"),
)
_HTML_PICTURES = ("img", "svg", "canvas", "video", "iframe", "object", "embed")
_HTML_PAINTS = {
    r"conic-gradient": "conic",
    r"gradient": "html-gradient",
    r"backdrop-filter": "blur",
    r"background(-color|-image)?: *+(?!none|transparent)": "html-background",
    r"border(-top|-right|-bottom|-left)?: *+(?!none|0)": "html-border",
}
_FIGMA_FILL = "data-figma-gradient-fill"
_CSS_SHAPE = re.compile(r"(?:circle|ellipse|inset|polygon|path|rect|xywh)\(")
# Units and functions that only a browser reads in a transform.
_CSS_TRANSFORM = re.compile(r"%|\d(?:turn|g?rad|r?em)|3d\(|rotate[XYZ]|perspective|skew\(|var\(")


class _Flaw(NamedTuple):
    """A part that resvg would spoil. `paint` names the colour lost, if the rest can be drawn."""

    message: Message
    paint: str = ""


def refuse_undrawable(root: Element, name: str, is_placed: bool) -> None:
    """Refuse the first spoilt part that would show. `is_placed` is true inside another SVG."""
    named = by_id(root)
    if _nests_without_end(root, named):
        raise InputError("svg-nested-uses", name=name)
    places, flaws = [], []
    for part in drawn_elements(root):
        for feature, value in _unsupported_effects(part.element):
            raise InputError("svg-feature-undrawable", name=name, feature=feature, value=value)
        _check_numbers(part.element, name)
        for flaw in (
            *_paint_flaws(part, named, name),
            *_content_flaws(part.element, is_placed, name),
        ):
            places.append((part.element, flaw.paint))
            flaws.append(flaw)
    first = bisect_left(range(len(flaws)), True, key=lambda n: _would_show(root, places[: n + 1]))
    if first < len(flaws):
        raise InputError(flaws[first].message)


def _nests_without_end(root: Element, named: Mapping[str, Element]) -> bool:
    """Find <use> chains on which resvg would run out of stack, and end the whole program."""
    level = {root}
    for _ in range(2 * limits.SVG_NESTING):
        used = (href_of(element)[1:] for element in level if tag_of(element) == "use")
        level = {named[id] for id in used if id in named} | {c for each in level for c in each}
    return bool(level)


def _unsupported_effects(element: Element) -> Iterator[tuple[str, str]]:
    """Find the features that resvg lacks, each with its value if that is worth quoting."""
    tag = tag_of(element)
    if tag == "mesh":
        yield "mesh", ""
    if "BackgroundImage" in (element.get("in"), element.get("in2")):
        yield "blend-filter", ""
    if _CSS_SHAPE.match(clip := element.get("clip-path", "")):
        yield "css-clip", clip
    if tag != "svg" and _CSS_TRANSFORM.search(transform := element.get("transform", "")):
        yield "css-transform", transform
    yield from ((fill, "") for fill in _unpainted_figma_fills(element))


def _unpainted_figma_fills(parent: Element) -> Iterator[str]:
    """Find shapes that Figma left empty, without the clipped group before them that paints them."""
    for before, shape in pairwise((parent, *parent)):
        if _FIGMA_FILL in shape.attrib and shape.get("fill", "none") == "none":
            painted = before is not parent and any("clip-path" in p.attrib for p in before.iter())
            if not painted:
                is_diamond = "DIAMOND" in shape.attrib[_FIGMA_FILL]
                yield "diamond" if is_diamond else "angular"


def _check_numbers(element: Element, name: str) -> None:
    for key in _NUMERIC_ATTRIBUTES if tag_of(element) != "svg" else ():
        if UNRESOLVED.search(value := element.get(key, "")):
            raise InputError(_unresolved_value(name, key, value))


def _unresolved_value(name: str, key: str, value: str) -> Message:
    return Message("svg-value-unset", name=name, key=key, value=value, is_variable="var(" in value)


def _paint_flaws(part: DrawnElement, named: Mapping[str, Element], name: str) -> Iterator[_Flaw]:
    element, paints = part.element, part.paints
    if key := _COLOR_ATTRIBUTES.get(tag_of(element)):
        paints = {key: element.get(key, "#000")}
    for role, paint in paints.items():
        if url := URL.match(paint):
            if missing := _missing_id(id := url[1], named):
                yield _Flaw(Message("svg-paint-missing", name=name, role=role, id=missing), role)
            elif (tag := local_name(named[id].tag)) not in PAINT_SERVERS:
                message = Message(
                    "svg-paint-undrawable", name=name, role=role, id=id, tag=tag, kind=tag.lower()
                )
                yield _Flaw(message, role)
        elif "var(" in paint:
            yield _Flaw(_unresolved_value(name, role, paint), role)
        elif "(" in paint and plain_color(paint) is None:
            yield _Flaw(Message("svg-paint-unreadable", name=name, role=role, value=paint), role)


def _missing_id(id: str, named: Mapping[str, Element]) -> str:
    """Return the missing id: the paint's own, or that from which it takes its stops or shapes."""
    if id in named and len(named[id]) == 0:
        id = href_of(named[id])[1:]
    return "" if id in named else id


def _content_flaws(element: Element, is_placed: bool, name: str) -> Iterator[_Flaw]:
    tag = tag_of(element)
    if tag in ("foreignObject", "flowRoot") and _text_of(element):
        yield _Flaw(Message("svg-flowed-text", name=name))
    for feature in _html_art(element) if tag == "foreignObject" else ():
        yield _Flaw(Message("svg-feature-undrawable", name=name, feature=feature, value=""))
    if tag == "switch" and (cut := _shortened_label(element)):
        yield _Flaw(Message("svg-text-cut-short", name=name, words=cut))
    if tag == "text" and is_placed:
        yield _Flaw(Message("svg-nested-text", name=name))


def _html_art(foreign: Element) -> Iterator[str]:
    css = " ".join(part.get("style", "") for part in foreign.iter())
    yield from (feature for pattern, feature in _HTML_PAINTS.items() if re.search(pattern, css))
    if any(local_name(part.tag) in _HTML_PICTURES for part in foreign.iter()):
        yield "html-picture"


def _shortened_label(switch: Element) -> str | None:
    """Find a label that draw.io has cut down to one line for readers that draw no HTML."""
    html, plain = switch.find(f"{SVG}foreignObject"), chosen_in(switch)
    if html is None or plain is None:
        return None
    words = _text_of(plain)
    return words if words.endswith("...") and not _text_of(html).endswith("...") else None


def _text_of(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def _would_show(root: Element, places: Sequence[tuple[Element, str]]) -> bool:
    """Tell whether some parts would show, by drawing the SVG with and without them.

    Each of the `places` is an element and one of its paints, or "" for all of it.
    """
    try:
        return _render_marked(root, places, "#f0f") != _render_marked(root, places, "transparent")
    except (ValueError, RuntimeError):  # Nothing can be told, so the part's own error stands.
        return True


def _render_marked(root: Element, places: Sequence[tuple[Element, str]], color: str) -> bytes:
    import resvg_py

    marked = copy.deepcopy(root)
    copies = dict(zip(root.iter(), marked.iter(), strict=True))
    for element, paint in places:
        if paint:
            copies[element].set(paint, color)
        elif color == "transparent":
            copies[element].set("display", "none")
        elif tag_of(element) in ("flowRoot", "foreignObject"):
            _fill_frame(copies[element], element, color)
    return resvg_py.svg_to_bytes(
        svg_string=as_bytes(marked).decode(),
        width=_PROBE_SIDE,
        height=_PROBE_SIDE,
        dpi=96,
        shape_rendering="crisp_edges",  # A soft edge lets through what lies under it.
        skip_system_fonts=True,
        font_files=[str(ASSETS / "fonts" / "SourceSans3-Regular.ttf")],
        font_family=FALLBACK_FONT,
        sans_serif_family=FALLBACK_FONT,
        serif_family=FALLBACK_FONT,
    )


def _fill_frame(duplicate: Element, element: Element, color: str) -> None:
    """Turn flowed text or HTML, which resvg does not draw, into the shape that holds it."""
    frame = Element(f"{SVG}rect", {"width": "100%", "height": "100%"})
    if tag_of(element) == "foreignObject":
        frame.attrib |= {key: value for key, value in element.items() if key in frame.attrib}
        frame.set("transform", f"translate({element.get('x', 0)} {element.get('y', 0)})")
        # Figma names the shape that it blurs in the HTML's style.
        if clip := URL.search(" ".join(part.get("style", "") for part in element)):
            frame.set("clip-path", clip[0])
    elif (region := element.find(f"{SVG}flowRegion/*")) is not None:
        frame = copy.copy(region)
    frame.attrib = frame.attrib | {"fill": color, "fill-opacity": "1"}
    duplicate.tag, duplicate[:] = f"{SVG}g", [frame]
    duplicate.attrib = {
        key: value for key, value in duplicate.items() if not key.startswith("required")
    }
