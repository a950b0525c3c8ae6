"""Choose a colour in which a new text or icon can be read."""

from cardgen.core.colors import Color, contrast
from cardgen.core.geometry import Box, translation
from cardgen.core.scene import Group, Scene
from cardgen.layout.resources import Palette
from cardgen.render.pixels import rasterize

_DPI = 30
# What WCAG asks of large text.
_ENOUGH_CONTRAST = 3


def readable_color(art: Group, box: Box, palette: Palette, *usual: str) -> str:
    """Return the first `usual` that shows on most of what `art` has in the box, or a better."""
    part = Group((art,), translation(-box.x, -box.y))
    pixels = rasterize([Scene(box.width, box.height, (part,))], _DPI)[0].tobytes()
    ground = [Color(*(n / 255 for n in pixels[at : at + 3])) for at in range(0, len(pixels), 3)]

    def median_contrast(name: str) -> float:
        ink = palette.color(name)
        return sorted(contrast(ink, each) for each in ground)[len(ground) // 2]

    readable = (n for n in usual if n in palette and median_contrast(n) >= _ENOUGH_CONTRAST)
    return next(readable, None) or max("white", "black", key=median_contrast)
