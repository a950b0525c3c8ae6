"""Drop an SVG's hidden layers, where drawing programs leave sketches and dead links."""

from xml.etree.ElementTree import Element

from cardgen.pictures.svg.markup import REFERENCE, href_of, local_name

_DRAWN = ("g", "image", "use", "text", "flowRoot", "path", "rect", "circle", "ellipse", "svg")
# draw.io writes a link to this page across a drawing, for readers that draw no HTML.
_DRAW_IO_NOTICE = "/svg-export-text-problems"


def drop_hidden(root: Element) -> None:
    """Prune an SVG whose styles are applied. What another element refers to is kept."""
    values = (
        v for part in root.iter() for k, v in part.items() if k != "d" and "data:" not in v[:5]
    )
    _prune(root, {*REFERENCE.findall(" ".join(values))})


def _prune(parent: Element, wanted: set[str]) -> None:
    kept = []
    for child in parent:
        unseen = _is_hidden(child) or (_name(parent), _name(child)) == ("defs", "image")
        if not unseen or any(part.get("id") in wanted for part in child.iter()):
            kept.append(child)
            _prune(child, wanted)
    parent[:] = kept


def _is_hidden(element: Element) -> bool:
    if _name(element) not in _DRAWN:
        return _name(element) == "a" and _DRAW_IO_NOTICE in href_of(element)
    if element.get("display") == "none" or element.get("opacity") == "0":
        return True
    return element.get("visibility") == "hidden" and all(
        part.get("visibility", "hidden") == "hidden" for part in element.iter()
    )


def _name(element: Element) -> str:
    return local_name(element.tag)
