"""The round card."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from cardgen.core.geometry import Box, Matrix, Outline, Point, ellipse
from cardgen.core.shapes.card_shape import (
    NUMBER_PATTERN,
    UNIT_PATTERN,
    BleedAndGap,
    CardShape,
    CardSize,
    CircularCut,
    CutPath,
    Packer,
    how_many_fit,
    in_rows_and_columns,
    spaced_apart,
)

if TYPE_CHECKING:
    from PIL.ImageDraw import ImageDraw

_BLEED_ON_A_SHEET = 1.5


class Circle(CardShape):
    name = "round"
    variant = "round"
    element = "circle"

    def parse_size(self, typed: str) -> tuple[str, str] | None:
        found = re.fullmatch(f"round[:-]{NUMBER_PATTERN}{UNIT_PATTERN}", typed)
        return found and (found[1] + found[2], found[1] + found[2])

    def format_size(self, width: float, height: float) -> str:
        return f"round:{min(width, height):g}mm"

    def described(self, width: float, height: float) -> str:
        return f"{width:g} mm across"

    def outline(self, box: Box) -> Outline:
        return ellipse(box)

    def cut_path(self, box: Box) -> CutPath:
        return CircularCut(box.centre, box.width / 2)

    def fill_pixels(self, canvas: "ImageDraw", corners: Sequence[int]) -> None:
        canvas.ellipse(corners, fill="white")

    def inset_of(self, points: Sequence[Point], trim: Box) -> float:
        centre = trim.centre
        return trim.width / 2 - max(math.dist(point, centre) for point in points)

    def point_inset(self, trim: Box, radians: float, inset: float) -> Point:
        (x, y), radius = trim.centre, trim.width / 2 - inset
        return x + radius * math.cos(radians), y + radius * math.sin(radians)

    def box_covering(self, box: Box, turned: Matrix) -> Box:
        return Box.centred(turned.apply(box.centre), *box.size)

    def spacing(self, bleed: float | None, gap: float | None) -> BleedAndGap:
        return spaced_apart(bleed, gap, _BLEED_ON_A_SHEET)

    @property
    def packers(self) -> tuple[Packer, ...]:
        return in_rows_and_columns, _staggered


def _staggered(size: CardSize, room: Box, gap: float) -> Iterator[list[Box]]:
    """Lay each row in the hollows of the one above. The wider a row is spread, the deeper."""
    side, pitch = size.width, size.width + gap
    columns = how_many_fit(room.width, side, pitch / 2)
    # Columns further apart than a pitch gain nothing.
    for count in range(columns, max(1, columns // 2 - 1), -1):
        across = (room.width - side) / (count - 1)
        down = math.sqrt(max(pitch**2 - across**2, pitch**2 / 4))
        yield [
            Box(column * across, row * down, side, side)
            for row in range(how_many_fit(room.height, side, down))
            for column in range(row % 2, count, 2)
        ]


CIRCLE = Circle()
