"""Find the links and anchors on a PDF's pages, and make the links clickable."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from cardgen.core.geometry import Box
from cardgen.core.scene import Group, Op, Scene, extent_of, is_safe_link
from cardgen.core.units import POINT
from cardgen.render.pdf.reportlab_objects import byte_string

_URL_PUNCTUATION = "%/:?#[]@!$&'()*+,;=~"


class _Hotspot(NamedTuple):
    """The area of a link, or the place of an anchor."""

    box: Box
    link: str = ""
    anchor: str = ""


def link_annotations(
    pages: Sequence[Scene], references: Sequence[Any]
) -> Iterator[list[dict[str, Any]]]:
    """List the annotations of each page. A link to an anchor that no page has gets none."""
    finder = _HotspotFinder()
    spots = [list(finder.within(page.ops)) for page in pages]
    destinations: dict[str, list[Any]] = {}
    for page, reference, on_page in zip(pages, references, spots, strict=True):
        for spot in on_page:
            if spot.anchor:
                left, _, _, top = pdf_rectangle(spot.box, page)
                destinations.setdefault(
                    spot.anchor.casefold(), [reference, "/XYZ", left, top, "null"]
                )
    for page, on_page in zip(pages, spots, strict=True):
        yield [
            {"Type": "/Annot", "Subtype": "/Link", "Border": [0, 0, 0]}
            | {"Rect": pdf_rectangle(spot.box, page), **target}
            for spot in on_page
            if spot.link and (target := _target(spot.link, destinations))
        ]


def pdf_rectangle(box: Box, page: Scene) -> list[float]:
    """Return a box's left, bottom, right and top, in points from the page's lower left."""
    edges = box.x, page.height - box.bottom, box.right, page.height - box.y
    return [edge / POINT for edge in edges]


def _target(address: str, destinations: dict[str, list[Any]]) -> dict[str, Any]:
    if address.startswith("#"):
        place = destinations.get(unquote(address[1:]).casefold())
        return {"Dest": place} if place else {}
    in_ascii = quote(address, _URL_PUNCTUATION, errors="replace").encode()
    return {"A": {"S": "/URI", "URI": byte_string(in_ascii)}}


class _HotspotFinder:
    """Finds the hotspots of drawings. A group that they share is searched once."""

    def __init__(self) -> None:
        self._known: dict[Group, list[_Hotspot]] = {}

    def within(self, ops: Iterable[Op]) -> Iterator[_Hotspot]:
        for op in ops:
            if isinstance(op, Group):
                if op not in self._known:
                    self._known[op] = [
                        _in_parent_space(op, spot) for spot in self._in_own_space(op)
                    ]
                yield from self._known[op]

    def _in_own_space(self, group: Group) -> Iterator[_Hotspot]:
        if group.anchor:
            yield _Hotspot(Box(0, 0, 0, 0), anchor=group.anchor)
        if group.link and is_safe_link(group.link) and (box := extent_of(group.ops)):
            yield _Hotspot(box, link=group.link)
        yield from self.within(group.ops)


def _in_parent_space(group: Group, spot: _Hotspot) -> _Hotspot:
    return spot._replace(box=Box.around(map(group.matrix.apply, spot.box.corners)))
