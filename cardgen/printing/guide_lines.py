"""Lines to cut or fold along, which show on any colour."""

import math

from cardgen.core.colors import BLACK, WHITE, Color
from cardgen.core.geometry import Outline, Paper
from cardgen.core.scene import Group, Op, Shape, Stroke
from cardgen.core.units import INCH
from cardgen.printing import marks as registration
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.render.pixels import images

# Shows on black, yet what is left of it on a cut card is hard to see.
_PALE = Color(0.6, 0.6, 0.6)


def cut_lines(outline: Outline) -> Op:
    halo, mark = Stroke(_PALE, 0.3), Stroke(BLACK, 0.12)
    return Group((Shape(outline, None, halo), Shape(outline, None, mark)))


def tick_marks(outline: Outline) -> Op:
    """For waste paper, where they can be bolder than a cut."""
    halo, mark = Stroke(WHITE, 0.6), Stroke(BLACK, 0.25)
    return Group((Shape(outline, None, halo), Shape(outline, None, mark)))


def registration_marks(page: Paper) -> Op:
    pen = Stroke(BLACK, registration.THICKNESS)
    square, angles = registration.filled_mark(), registration.angle_marks(page)
    return Group((Shape(square, BLACK), Shape(angles, None, pen)))


def dashed_lines(outline: Outline, width: float = 0.12, dash: float = 1) -> Op:
    under, over = Stroke(_PALE, width), Stroke(BLACK, width, (dash, dash))
    return Group((Shape(outline, None, under), Shape(outline, None, over)))


# MERGED: The colour of a card's edge, as it is seen in the rendered card.

_DPI = 75
_SAMPLES = 48
_CHANNEL_TOLERANCE = 3


def edge_colors(drawn: DrawnDeck, side: Group) -> list[Color]:
    """Samples from all round the cut, half a millimetre inside it."""
    image = images([drawn.scene(side)], _DPI)[0]
    angles = (2 * math.pi * step / _SAMPLES for step in range(_SAMPLES))
    points = (drawn.size.shape.point_inset(drawn.size.trim, angle, 0.5) for angle in angles)
    pixels = (image.getpixel((int(x / INCH * _DPI), int(y / INCH * _DPI))) for x, y in points)
    return [Color(*(part / 255 for part in pixel)) for pixel in pixels if isinstance(pixel, tuple)]


def are_alike(colors: list[Color]) -> bool:
    return all(
        max(parts) - min(parts) <= _CHANNEL_TOLERANCE / 255 for parts in zip(*colors, strict=True)
    )
