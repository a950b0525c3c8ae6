"""Find where the crop marks on a page say to cut it."""

import re
from collections.abc import Callable

from PIL import Image as Pillow

from cardgen.core.geometry import Box, Pixels

# Draws a part of the page, which is given in millimetres.
Draw = Callable[[Box, Pixels], Pillow.Image]

_PIXELS_IN_A_MM = 50
# In millimetres: how far inside the page's edge the marks are looked for, and the cut may lie.
_INSET, _WIDEST_MARGIN = 1, 20
_TOLERANCE = 0.15
# In a row of pixels, "#" is ink and "." is paper. A mark is at most half a millimetre wide.
_THIN_LINE = re.compile(r"(?<=\.)#{1,25}(?=\.)")
_INK = bytes(ord("#" if level < 200 else ".") for level in range(256))


def marked_trim(width: float, height: float, draw: Draw) -> Box | None:
    """Give the box that is marked by two thin lines at each edge of an otherwise bare margin."""
    across = _cuts(width, height, lambda y: _row(draw, Box(0, y, width, 1 / _PIXELS_IN_A_MM)))
    if across is None:
        return None
    down = _cuts(height, width, lambda x: _row(draw, Box(x, 0, 1 / _PIXELS_IN_A_MM, height)))
    return Box.around(zip(across, down, strict=True)) if down else None


def _cuts(length: float, depth: float, row_at: Callable[[float], str]) -> list[float] | None:
    """Read the two marks that opposite edges share. Lines that cross the page are its design."""
    near = row_at(_INSET)
    cuts = _lines(near)
    if len(cuts) != 2 or "#" in _THIN_LINE.sub("", near) or row_at(depth - _INSET) != near:
        return None
    if max(cuts[0], length - cuts[1]) > min(_WIDEST_MARGIN, length / 3):
        return None
    crossing = _lines(row_at(depth / 2))
    return None if any(abs(line - cuts[0]) < _TOLERANCE for line in crossing) else cuts


def _lines(row: str) -> list[float]:
    return [sum(line.span()) / 2 / _PIXELS_IN_A_MM for line in _THIN_LINE.finditer(row)]


def _row(draw: Draw, strip: Box) -> str:
    size = round(strip.width * _PIXELS_IN_A_MM), round(strip.height * _PIXELS_IN_A_MM)
    paper = Pillow.new("RGBA", size, "white")
    paper.alpha_composite(draw(strip, size))
    return paper.convert("L").tobytes().translate(_INK).decode()
