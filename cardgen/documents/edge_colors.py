"""The colour of a card's edge, as it is seen in the rendered card."""

import math

from cardgen.colors import Color
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.render.pixels import images
from cardgen.scene import Group
from cardgen.units import INCH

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
