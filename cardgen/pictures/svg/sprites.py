"""Pick one picture out of an SVG sprite sheet, as "sheet.svg#id" does."""

import re
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from cardgen.core.diagnostics import worded_error
from cardgen.core.phrases import suggest
from cardgen.pictures.svg.css import declarations
from cardgen.pictures.svg.markup import REFERENCE, SVG, VIEWPORT

# A sheet hides itself with these, so as not to show on a web page.
_HIDING = ("display", "visibility", "style", "class", "hidden", "id")
# What the sprites inherit from the sheet's own style.
_INHERITED = ("--", "fill", "stroke", "clip-rule", "color", "font")


def sprite(sheet: Element, id: str, name: str) -> tuple[Element, bool]:
    """An SVG of its own, and whether that has a frame. Without one, its ink must give it a size."""
    named = {
        part.attrib["id"]: part for part in sheet.iter() if part.get("id") and part is not sheet
    }
    if id not in named:
        raise worded_error(f'{name} has no picture with the id "{id}"', suggest(id, named))
    found, root = named[id], Element(sheet.tag, _without(sheet, *_HIDING))
    style = declarations(sheet.get("style", ""))
    root.set("style", ";".join(f"{k}:{v}" for k, v, _ in style if k.startswith(_INHERITED)))
    framed = "viewBox" in found.attrib
    if framed:
        root.attrib = _without(root, *VIEWPORT) | {"viewBox": found.attrib["viewBox"]}
    if found.tag == f"{SVG}view":
        root.extend(sheet)
        return root, framed
    drawn = _in_its_groups(found, sheet)
    defs = Element(f"{SVG}defs")
    defs.extend([*sheet.iter(f"{SVG}style"), *_referred_to(drawn, sheet, named)])
    root.extend((defs, drawn))
    return root, framed


def _without(element: Element, *keys: str) -> dict[str, str]:
    return {key: value for key, value in element.items() if key not in keys}


def _in_its_groups(found: Element, sheet: Element) -> Element:
    """Shown, and with what it inherits from the groups round it."""
    parents = {child: parent for parent in sheet.iter() for child in parent}
    is_frame = found.tag in (f"{SVG}symbol", f"{SVG}svg")
    drawn = (
        Element(f"{SVG}g", _without(found, *VIEWPORT))
        if is_frame
        else Element(found.tag, found.attrib)
    )
    drawn.text, drawn[:] = found.text, found
    while True:
        style = re.sub(r"display\s*:[^;]*", "", drawn.get("style", ""))
        drawn.set("style", f"{style};display:inline")
        drawn.attrib.pop("display", None)
        found = parents[found]
        if is_frame or found.tag != f"{SVG}g":
            return drawn
        inner, drawn = drawn, Element(found.tag, found.attrib)
        drawn.append(inner)


def _referred_to(drawn: Element, sheet: Element, named: Mapping[str, Element]) -> Iterator[Element]:
    seen = {part.get("id") for part in drawn.iter()}
    waiting = [drawn, *sheet.iter(f"{SVG}style")]
    while waiting:
        texts = (
            text
            for part in waiting.pop().iter()
            for text in (*part.attrib.values(), part.text or "")
        )
        for id in REFERENCE.findall(" ".join(texts)):
            if id in named and id not in seen:
                seen |= {part.get("id") for part in named[id].iter()}
                waiting.append(named[id])
                yield named[id]
