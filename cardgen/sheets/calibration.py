"""Scales that measure how far a printer's backs miss, and the correction that their readings give.

The front has four staircases of numbered dashes. The back has a straight line behind the middle
of each. Against the light, the dash that the line covers is the reading.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from cardgen.geometry import Box, Paper, Point
from cardgen.problems import Fault
from cardgen.sheets.duplex import Correction, Mode, mirror_axis, mirrored

NUMBERS = range(10, 91)
PERFECT_READING = 50
STEP = 0.15
PITCH = 1.1
_FROM_EDGE = 55
_MOST_DISAGREEMENT = 0.6


class Scale(NamedTuple):
    """An `upright` scale runs down the page, and measures shift across it."""

    name: str
    centre: Point
    upright: bool

    def point(self, along: float, aside: float) -> Point:
        x, y = self.centre
        return (x + aside, y + along) if self.upright else (x + along, y + aside)

    def dash(self, number: float) -> Point:
        return self.point((number - PERFECT_READING) * PITCH, (number - PERFECT_READING) * STEP)


def scales(page: Paper) -> tuple[Scale, ...]:
    if page.width < 205 or page.height < 270:
        raise Fault(f"the scales do not fit on {page.title} paper", "Use A4, Letter or larger.")
    x, y = page.box.centre
    return (
        Scale("A", (x, _FROM_EDGE), True),
        Scale("B", (_FROM_EDGE, y), False),
        Scale("C", (page.width - _FROM_EDGE, y), False),
        Scale("D", (x, page.height - _FROM_EDGE), True),
    )


def on_back(point: Point, page: Paper, mode: Mode) -> Point:
    return mirrored(Box(*point, 0, 0), page, mirror_axis(page, mode)).centre


def correction_from(readings: Sequence[float], page: Paper, mode: Mode) -> Correction:
    """Each reading is a point that a back line was seen to pass through: fit a shift and a turn."""
    cx, cy = page.box.centre
    pairs = zip(scales(page), readings, strict=True)
    seen = (on_back(scale.dash(reading), page, mode) for scale, reading in pairs)
    (ax, ay), (bx, by), (ex, ey), (dx, dy) = ((x - cx, y - cy) for x, y in seen)
    tall, wide = ay - dy, bx - ex
    skew = ((by - ey) * wide - (ax - dx) * tall) / (tall**2 + wide**2)
    if math.hypot(ax - dx + skew * tall, by - ey - skew * wide) > _MOST_DISAGREEMENT:
        remedy = "Read them again from the front, and give them in the order A, B, C, D."
        raise Fault("the four readings contradict one another", remedy)
    right = (ax + dx + skew * (ay + dy)) / 2
    down = (by + ey - skew * (bx + ex)) / 2
    return Correction(-right, -down, -math.degrees(math.atan(skew)))
