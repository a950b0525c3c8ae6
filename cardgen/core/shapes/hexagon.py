"""The six-sided tile, with a flat edge at the top, or a point if its box is taller than wide."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from cardgen.core.geometry import Box, Outline, Point, hexagon, hexagon_corners
from cardgen.core.shapes.card_shape import (
    NUMBER_PATTERN,
    UNIT_PATTERN,
    BleedAndGap,
    CardShape,
    CardSize,
    CutPath,
    CutVertex,
    Packer,
    how_many_fit,
    in_rows_and_columns,
    spaced_apart,
)

if TYPE_CHECKING:
    from PIL.ImageDraw import ImageDraw

# The distance across the flats, as a share of that across the corners.
_FLATS = math.sqrt(3) / 2
_EDGE_DIRECTIONS = [math.radians(30 + 60 * edge) for edge in range(6)]
_BLEED_ON_A_SHEET = 1.0


class Hexagon(CardShape):
    name = "hexagonal"
    variant = "hex"
    element = "hexagon"
    noun = "tile"
    turned_suffix = "-pointy"

    def parse_size(self, typed: str) -> tuple[str, str] | None:
        found = re.fullmatch(f"hex[:-]{NUMBER_PATTERN}{UNIT_PATTERN}(-pointy)?", typed)
        if not found:
            return None
        corners, flats = f"{float(found[1]) / _FLATS:f}{found[2]}", found[1] + found[2]
        return (flats, corners) if found[3] else (corners, flats)

    def format_size(self, width: float, height: float) -> str:
        flats, corners = sorted((width, height))
        return f"hex:{min(math.floor(10 * corners * _FLATS) / 10, flats):g}mm"

    def described(self, width: float, height: float) -> str:
        return f"{min(width, height):g} mm across the flats"

    def is_turned(self, box: Box) -> bool:
        return box.height > box.width

    def outline(self, box: Box) -> Outline:
        return hexagon(box)

    def cut_path(self, box: Box) -> CutPath:
        return [CutVertex(corner) for corner in hexagon_corners(box)]

    def fill_pixels(self, canvas: "ImageDraw", corners: Sequence[int]) -> None:
        left, top, right, bottom = corners
        canvas.polygon(hexagon_corners(Box(left, top, right - left, bottom - top)), fill="white")

    def inset_of(self, points: Sequence[Point], trim: Box) -> float:
        x, y = trim.centre
        return trim.shorter_side / 2 - max(self._reach(trim, px - x, py - y) for px, py in points)

    def point_inset(self, trim: Box, radians: float, inset: float) -> Point:
        cos, sin, (x, y) = math.cos(radians), math.sin(radians), trim.centre
        distance = (trim.shorter_side / 2 - inset) / self._reach(trim, cos, sin)
        return x + distance * cos, y + distance * sin

    def spacing(self, bleed: float | None, gap: float | None) -> BleedAndGap:
        return spaced_apart(bleed, gap, _BLEED_ON_A_SHEET)

    @property
    def packers(self) -> tuple[Packer, ...]:
        return _honeycomb, in_rows_and_columns

    def _reach(self, trim: Box, across: float, down: float) -> float:
        """Return how far a point lies from the centre, towards the edge that it is nearest."""
        if self.is_turned(trim):
            across, down = down, across
        return max(across * math.cos(way) + down * math.sin(way) for way in _EDGE_DIRECTIONS)


def _honeycomb(size: CardSize, room: Box, gap: float) -> Iterator[list[Box]]:
    """Shift every other column, or row, by half a tile. Tiles are listed as they are read."""
    if size.is_turned:
        flat = size.resized(size.height, size.width)
        (boxes,) = _honeycomb(flat, Box(0, 0, room.height, room.width), gap)
        yield [Box(y, x, *size.trim.size) for x, y, _, _ in sorted(boxes)]
        return
    down = size.height + gap
    across = down * _FLATS
    yield [
        Box(column * across, step * down / 2, size.width, size.height)
        for step in range(how_many_fit(room.height, size.height, down / 2))
        for column in range(step % 2, how_many_fit(room.width, size.width, across), 2)
    ]


HEXAGON = Hexagon()
