"""Drop an SVG's hidden layers, where drawing programs leave sketches and dead links."""

import re
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from cardgen.pictures.svg_markup import CSS_COMMENT, CSS_RULE, REFERENCE, local_name

_DRAWN = ("g", "image", "use", "text", "flowRoot", "path", "rect", "circle", "ellipse", "svg")


def drop_hidden(root: Element) -> None:
    """Whatever another element refers to is kept, since that may show it."""
    sheets = (part for part in root.iter() if _name(part) == "style")
    css = "".join(text for sheet in sheets for text in sheet.itertext())
    rules = [] if "@" in css else CSS_RULE.findall(CSS_COMMENT.sub("", css))
    selectors: dict[str, list[str]] = {}
    for names, declarations in rules:
        for name in names.split(","):
            selectors.setdefault(name.strip(), []).append(declarations)
    values = (
        v for part in root.iter() for k, v in part.items() if k != "d" and "data:" not in v[:5]
    )
    wanted = {*REFERENCE.findall(" ".join((*values, *(body for _, body in rules))))}
    _prune(root, selectors, wanted)


def _prune(parent: Element, selectors: Mapping[str, list[str]], wanted: set[str]) -> None:
    kept = []
    for child in parent:
        unseen = _is_hidden(child, selectors) or (_name(parent), _name(child)) == ("defs", "image")
        if not unseen or any(p.get("id") in wanted or _name(p) == "style" for p in child.iter()):
            kept.append(child)
            _prune(child, selectors, wanted)
    parent[:] = kept


def _is_hidden(element: Element, selectors: Mapping[str, list[str]]) -> bool:
    def says(part: Element, key: str) -> set[str]:
        return {*_settings(part, key, selectors)}

    if _name(element) not in _DRAWN:
        return False
    if says(element, "display") == {"none"} or says(element, "opacity") == {"0"}:
        return True
    return says(element, "visibility") == {"hidden"} and all(
        says(part, "visibility") <= {"hidden"} for part in element.iter()
    )


def _settings(element: Element, key: str, selectors: Mapping[str, list[str]]) -> Iterator[str]:
    """Every value that it is given, whichever of them would win."""
    names = (f"#{element.get('id')}", *(f".{name}" for name in element.get("class", "").split()))
    styles = ";".join((element.get("style", ""), *(s for n in names for s in selectors.get(n, ()))))
    if key in element.attrib:
        yield element.attrib[key].strip()
    if key in styles:
        yield from re.findall(rf"(?:^|;)\s*{key}\s*:\s*([\w.]+)", styles)


def _name(element: Element) -> str:
    return local_name(element.tag)
