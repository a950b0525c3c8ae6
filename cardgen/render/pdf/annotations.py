"""Make the links on a PDF's pages clickable."""

from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import quote, unquote

from cardgen.core.geometry import Box
from cardgen.core.scene import Scene
from cardgen.core.units import POINT
from cardgen.render.links import Hotspots
from cardgen.render.pdf.reportlab_objects import byte_string

_URL_PUNCTUATION = "%/:?#[]@!$&'()*+,;=~"


def link_annotations(
    pages: Sequence[Scene], references: Sequence[Any]
) -> Iterator[list[dict[str, Any]]]:
    """List the annotations of each page. A link to an anchor that no page has gets none."""
    finder = Hotspots()
    spots = [list(finder.within(page.ops)) for page in pages]
    places: dict[str, list[Any]] = {}
    for page, reference, own in zip(pages, references, spots, strict=True):
        for spot in own:
            if spot.anchor:
                left, _, _, top = pdf_rectangle(spot.box, page)
                places.setdefault(spot.anchor.casefold(), [reference, "/XYZ", left, top, "null"])
    for page, own in zip(pages, spots, strict=True):
        yield [
            {"Type": "/Annot", "Subtype": "/Link", "Border": [0, 0, 0]}
            | {"Rect": pdf_rectangle(spot.box, page), **target}
            for spot in own
            if spot.link and (target := _target(spot.link, places))
        ]


def pdf_rectangle(box: Box, page: Scene) -> list[float]:
    """Give a box as its left, bottom, right and top, in points from the page's lower left."""
    edges = box.x, page.height - box.bottom, box.right, page.height - box.y
    return [edge / POINT for edge in edges]


def _target(address: str, places: dict[str, list[Any]]) -> dict[str, Any]:
    if address.startswith("#"):
        place = places.get(unquote(address[1:]).casefold())
        return {"Dest": place} if place else {}
    in_ascii = quote(address, _URL_PUNCTUATION, errors="replace").encode()
    return {"A": {"S": "/URI", "URI": byte_string(in_ascii)}}
