"""Find the elements that an SVG really draws, as against unused definitions and hidden layers."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element

from cardgen.core import limits
from cardgen.pictures.svg.css import declarations
from cardgen.pictures.svg.xml_names import (
    EFFECTS,
    PAINT_SERVERS,
    PAINTS,
    SVG,
    URL,
    by_id,
    href_of,
    tag_of,
)

_SHAPES_AND_TEXT = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}
_SHAPES_AND_TEXT |= {"text", "tspan", "textPath"}
# These show only where something refers to them, if at all.
_DEFINITIONS = {"defs", "symbol", "clipPath", "mask", "marker", "filter", "font", *PAINT_SERVERS}
_DEFINITIONS |= {"meshgradient", "meshGradient", "hatch", "solidColor", "solidcolor"}
_DEFINITIONS |= {"title", "desc", "metadata", "script", "view"}
_NOT_ENTERED = ("foreignObject", "flowRoot")
_FAMILY_IN_FONT = re.compile(r".*\d[\w%]*\s+(\D.*)")


class InheritedStyle(NamedTuple):
    """The inherited properties that the checks of an SVG look at."""

    fill: str = "#000"
    stroke: str = "none"
    color: str = "#000"
    font_family: str = ""

    def within(self, element: Element) -> "InheritedStyle":
        """Return the style of an element that inherits this one."""
        own = *map(element.get, ("fill", "stroke", "color")), font_family(element)
        pairs = zip(own, self, strict=True)
        return InheritedStyle(*(new if new and new != "inherit" else old for new, old in pairs))


class DrawnElement(NamedTuple):
    """An element, with the style that it has in one of the places where it is drawn."""

    element: Element
    style: InheritedStyle

    @property
    def paints(self) -> dict[str, str]:
        """Return its fill and its stroke, where they would show."""
        if tag_of(self.element) not in _SHAPES_AND_TEXT:
            return {}
        both = zip(PAINTS, (self.style.fill, self.style.stroke), strict=True)
        return {
            role: self.style.color if paint == "currentColor" else paint
            for role, paint in both
            if "0" not in (self.element.get(f"{role}-opacity"), self.element.get(f"{role}-width"))
        }


def drawn_elements(root: Element) -> list[DrawnElement]:
    """List the parts of an SVG whose styles are applied, each once for each style that it gets."""
    named, at_root = by_id(root), InheritedStyle().within(root)
    found, waiting = dict[DrawnElement, None](), [(root, at_root)]
    while waiting and len(found) <= 2 * limits.SVG_ELEMENTS:
        element, inherited = waiting.pop()
        part = DrawnElement(element, inherited.within(element))
        if part not in found and element.get("display") != "none":
            found[part] = None
            passed_on = part.style if tag_of(element) == "use" else at_root
            waiting += ((other, passed_on) for other in _referred_to(part, named))
            waiting += ((child, part.style) for child in reversed(_shown_children(element)))
    return list(found)


def chosen_in(switch: Element) -> Element | None:
    """Find the child of a <switch> that resvg draws."""
    for child in switch:
        languages = child.get("systemLanguage", "en").replace(" ", "").split(",")
        if (
            _is_drawn_in_place(child)
            and tag_of(child) not in _NOT_ENTERED
            and "requiredExtensions" not in child.attrib
            and "Extensibility" not in child.get("requiredFeatures", "")
            and any(language.partition("-")[0] == "en" for language in languages)
        ):
            return child
    return None


def _is_drawn_in_place(element: Element) -> bool:
    return element.tag.startswith(SVG) and tag_of(element) not in _DEFINITIONS


def _shown_children(element: Element) -> list[Element]:
    if tag_of(element) in _NOT_ENTERED:
        return []
    if tag_of(element) != "switch":
        return list(filter(_is_drawn_in_place, element))
    if (chosen := chosen_in(element)) is not None:
        return [chosen]
    return [child for child in element if tag_of(child) in _NOT_ENTERED]


def _referred_to(part: DrawnElement, named: Mapping[str, Element]) -> Iterator[Element]:
    element = part.element
    values = (*part.paints.values(), *(element.get(key, "") for key in EFFECTS))
    ids = [id for value in values if "url(" in value for id in URL.findall(value)]
    if tag_of(element) != "a" and (href := href_of(element)).startswith("#"):
        ids.append(href[1:])
    return (named[id] for id in ids if id in named)


def font_family(element: Element) -> str | None:
    """Return the families that the element itself asks for."""
    family = element.get("font-family")
    for name, value, _ in declarations(element.get("style", "")):
        if name == "font-family":
            family = value
        elif name == "font" and (found := _FAMILY_IN_FONT.fullmatch(value)):
            family = found[1]
    return family
