"""The usual card: straight cuts, and corners that are rounded afterwards."""

import math
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from cardgen.core.geometry import Box, Outline, Point, rectangle
from cardgen.core.shapes.card_shape import (
    BLEED,
    NUMBER_PATTERN,
    UNIT_PATTERN,
    BleedAndGap,
    CardShape,
    CutPath,
    CutVertex,
)

if TYPE_CHECKING:
    from PIL.ImageDraw import ImageDraw

_CORNER_RADIUS = 3.0


class Rectangle(CardShape):
    name = "rectangular"
    element = "rect"
    fills_box = True
    turned_suffix = "-landscape"

    def parse_size(self, typed: str) -> tuple[str, str] | None:
        found = re.fullmatch(
            f"{NUMBER_PATTERN}{UNIT_PATTERN}?[x×]{NUMBER_PATTERN}{UNIT_PATTERN}", typed
        )
        return found and (found[1] + (found[2] or found[4]), found[3] + found[4])

    def format_size(self, width: float, height: float) -> str:
        return f"{width:g}x{height:g}mm"

    def described(self, width: float, height: float) -> str:
        return f"{width:g} × {height:g} mm"

    def is_turned(self, box: Box) -> bool:
        return box.width > box.height

    def for_layouts(self, box: Box) -> CardShape:
        return LANDSCAPE if self.is_turned(box) else RECTANGLE

    def outline(self, box: Box) -> Outline:
        return rectangle(box)

    def finished_outline(self, trim: Box, grown: float) -> Outline:
        return rectangle(trim.grown(grown), _CORNER_RADIUS + grown)

    def cut_path(self, box: Box) -> CutPath:
        inner = box.grown(-_CORNER_RADIUS)
        corners = (
            ((inner.right, box.y), (box.right, inner.y)),
            ((box.right, inner.bottom), (inner.right, box.bottom)),
            ((inner.x, box.bottom), (box.x, inner.bottom)),
            ((box.x, inner.y), (inner.x, box.y)),
        )
        return [
            vertex for start, end in corners for vertex in (CutVertex(start, 90), CutVertex(end))
        ]

    def fill_pixels(self, canvas: "ImageDraw", corners: Sequence[int]) -> None:
        canvas.rectangle(corners, fill="white")

    def inset_of(self, points: Sequence[Point], trim: Box) -> float:
        return min(Box.around(points).margins_in(trim))

    def point_inset(self, trim: Box, radians: float, inset: float) -> Point:
        cos, sin, (x, y) = math.cos(radians), math.sin(radians), trim.centre
        reach = 1 / max(abs(cos), abs(sin))
        across, down = trim.width / 2 - inset, trim.height / 2 - inset
        return x + across * cos * reach, y + down * sin * reach

    def spacing(self, bleed: float | None, gap: float | None) -> BleedAndGap:
        """Let neighbours share their cuts, unless they are given a gap."""
        return BleedAndGap(BLEED if bleed is None else bleed, gap or 0)


class Landscape(Rectangle):
    """A rectangle on its side. It is cut like any other, so only layouts tell it apart."""

    name = variant = "landscape"


RECTANGLE, LANDSCAPE = Rectangle(), Landscape()
