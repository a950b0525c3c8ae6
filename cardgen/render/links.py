"""Find the links and the anchors on a page."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cardgen.core.geometry import Box
from cardgen.core.scene import Group, Op
from cardgen.render.extents import extent_of

_SAFE = re.compile(r"(https?://|mailto:|#)\S", re.IGNORECASE)


class Hotspot(NamedTuple):
    """The area of a link, or the place of an anchor."""

    box: Box
    link: str = ""
    anchor: str = ""


def is_safe_link(address: str) -> bool:
    """Tell whether a link leads to a web page, an e-mail address or a place in the document."""
    return bool(_SAFE.match(address))


class Hotspots:
    """Finds the hotspots of drawings. A group that they share is searched once."""

    def __init__(self) -> None:
        self._known: dict[Group, list[Hotspot]] = {}

    def within(self, ops: Iterable[Op]) -> Iterator[Hotspot]:
        for op in ops:
            if isinstance(op, Group):
                if op not in self._known:
                    self._known[op] = [_outside(op, spot) for spot in self._inside(op)]
                yield from self._known[op]

    def _inside(self, group: Group) -> Iterator[Hotspot]:
        if group.anchor:
            yield Hotspot(Box(0, 0, 0, 0), anchor=group.anchor)
        if group.link and is_safe_link(group.link) and (box := extent_of(group.ops)):
            yield Hotspot(box, link=group.link)
        yield from self.within(group.ops)


def _outside(group: Group, spot: Hotspot) -> Hotspot:
    return spot._replace(box=Box.around(map(group.matrix.apply, spot.box.corners)))
