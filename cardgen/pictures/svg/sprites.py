"""Find one picture in an SVG that holds many, by its id or its label, and make an SVG of it."""

import re
from collections.abc import Callable, Iterator, Mapping
from xml.etree.ElementTree import Element

from cardgen.core.diagnostics import InputError
from cardgen.core.file_names import folded_name
from cardgen.pictures.svg.css import declarations
from cardgen.pictures.svg.xml_names import REFERENCE, SVG, VIEWPORT, tag_of

# A sprite sheet hides itself with these, so as not to show on a web page.
_HIDING_ATTRIBUTES = ("display", "visibility", "style", "class", "hidden", "id")
# What the sprites inherit from the sheet's own style.
_INHERITED_STYLES = ("--", "fill", "stroke", "clip-rule", "color", "font")
# Where Inkscape, Affinity and Illustrator keep the name that their list of layers shows.
_LABELS = (
    "{http://www.inkscape.org/namespaces/inkscape}label",
    "{http://www.serif.com/}id",
    "data-name",
)
_PICTURES = {"symbol", "view", "svg", "g", "a", "switch", "use", "image", "text"}
_PICTURES |= {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}
# Editors make up ids from these and a number, as in g12, path4732-5, Layer_1 and XMLID_7_.
_ID_STEMS = "|".join((*sorted(_PICTURES), "layer", "xmlid", "group", "rectangle", "vector"))
_GENERATED_ID = re.compile(rf"({_ID_STEMS})[-_ ]?\d[-_\d]*", re.IGNORECASE)


def extract_sprite(sheet: Element, id: str, name: str, keep_frame: bool) -> tuple[Element, bool]:
    """Pick one picture out of a sheet, as "sheet.svg#id" does, and tell whether it has a frame.

    One without a frame takes its size from its ink. With `keep_frame`, what lies on the page stays
    where it is, and has the page's frame.
    """
    named = {key: part for part in sheet.iter() if part is not sheet and (key := part.get("id"))}
    found = named[id] if id in named else _find_by_name(sheet, id, name)
    root = Element(sheet.tag, _attributes_without(sheet, *_HIDING_ATTRIBUTES))
    style = declarations(sheet.get("style", ""))
    root.set("style", ";".join(f"{k}:{v}" for k, v, _ in style if k.startswith(_INHERITED_STYLES)))
    is_frame = tag_of(found) in ("symbol", "view") or (tag_of(found) == "svg" and not keep_frame)
    has_frame = is_frame and "viewBox" in found.attrib
    if has_frame:
        root.attrib = _attributes_without(root, *VIEWPORT) | {"viewBox": found.attrib["viewBox"]}
    if found.tag == f"{SVG}view":
        root.extend(sheet)
        return root, has_frame
    drawn = _in_its_groups(found, sheet, is_frame)
    defs = Element(f"{SVG}defs")
    defs.extend([*sheet.iter(f"{SVG}style"), *_dependencies(drawn, sheet, named)])
    root.extend((defs, drawn))
    return root, has_frame or keep_frame


def _find_by_name(sheet: Element, typed: str, name: str) -> Element:
    """Find a picture by its label, or else by a label or an id that is typed loosely."""
    pictures, loose = list(_pictures_in(sheet)), _loosely(typed)
    tests: tuple[Callable[[Element], bool], ...] = (
        lambda part: _label(part) == typed,
        lambda part: _loosely(_label(part)) == loose,
        lambda part: _loosely(part.get("id", "")) == loose,
    )
    for test in tests:
        if found := list(filter(test, pictures)):
            # A layer may well share its name with the drawing on it.
            if set(found[0].iter()).issuperset(found):
                return found[0]
            ids = [id for part in found if (id := part.get("id"))]
            raise InputError("svg-sprite-ambiguous", name=name, id=typed, count=len(found), ids=ids)
    raise InputError("svg-sprite-unknown", name=name, id=typed, known=sprite_names(sheet))


def sprite_names(sheet: Element) -> list[str]:
    """Return the names that people have given to the pictures in a sheet."""
    return list(dict.fromkeys(filter(None, map(_given_name, _pictures_in(sheet)))))


def _pictures_in(parent: Element) -> Iterator[Element]:
    """Yield what can be picked, outermost first. Gradients, clips and an editor's guides cannot."""
    for part in parent:
        if is_picture := tag_of(part) in _PICTURES:
            yield part
        if is_picture or tag_of(part) == "defs":
            yield from _pictures_in(part)


def _label(part: Element) -> str:
    return next((part.attrib[key].strip() for key in _LABELS if key in part.attrib), "")


def _given_name(part: Element) -> str:
    """Return the name that a person gave to a picture, if any."""
    id = part.get("id", "")
    return _label(part) or ("" if _GENERATED_ID.fullmatch(id) else id)


def _loosely(name: str) -> str:
    """Return a form in which capitals do not count, and a space, - and _ are the same."""
    return re.sub(r"[-_\s]+", " ", folded_name(name))


def _in_its_groups(found: Element, sheet: Element, is_frame: bool) -> Element:
    """Copy an element so that it shows, inside the groups that it inherits from."""
    parents = {child: parent for parent in sheet.iter() for child in parent}
    attributes = _attributes_without(found, *VIEWPORT) if is_frame else found.attrib
    drawn = Element(f"{SVG}g" if is_frame else found.tag, attributes)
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


def _dependencies(
    drawn: Element, sheet: Element, named: Mapping[str, Element]
) -> Iterator[Element]:
    seen = {part.get("id") for part in drawn.iter()}
    waiting = [drawn, *sheet.iter(f"{SVG}style")]
    while waiting:
        parts = waiting.pop().iter()
        texts = (text for part in parts for text in (*part.attrib.values(), part.text or ""))
        for id in REFERENCE.findall(" ".join(texts)):
            if id in named and id not in seen:
                seen |= {part.get("id") for part in named[id].iter()}
                waiting.append(named[id])
                yield named[id]


def _attributes_without(element: Element, *keys: str) -> dict[str, str]:
    return {key: value for key, value in element.items() if key not in keys}
