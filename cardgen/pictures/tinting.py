"""A one-colour picture in any other colour, whatever it was drawn in and on."""

import math
from collections import Counter
from typing import NamedTuple

from PIL import Image as Pillow
from PIL import ImageChops

from cardgen.core.bitmaps import encode, painted
from cardgen.core.colors import BLACK, Color
from cardgen.core.geometry import Box
from cardgen.core.scene import Bitmap, Image, Op
from cardgen.pictures.picture import DrawSymbol, Picture

Rgb = tuple[int, ...]
_SAMPLE = 128
# Colours this near, out of 255, count as one. So few pixels of another are noise.
_ALIKE, _STRAYS = 48, 0.02
# A colour whose parts differ by no more than this is a grey.
_GREY = 24
# JPEG leaves a haze round ink, and this much of the range at each end is taken as flat.
_HAZE = 0.05


class InkAndGround(NamedTuple):
    """The colour of a picture's ink, and of what that lies on if it is not just clear."""

    ink: Rgb
    ground: Rgb | None


def tintable(picture: Picture, only_grey: bool) -> Picture | None:
    """Make a picture take any colour. Give None if it has several or, with `only_grey`, any."""
    vectors = picture.as_symbol()
    if picture.tinted and not vectors:
        return picture
    sample = picture.pixels(picture.fitted(Box(0, 0, _SAMPLE, _SAMPLE)), 1, BLACK)
    inks = _ink_and_ground(
        sample.convert("RGBA").resize((_SAMPLE, _SAMPLE), Pillow.Resampling.NEAREST)
    )
    if only_grey and inks and any(max(ink) - min(ink) > _GREY for ink in inks if ink):
        return None
    return inks and _Stencil(picture, inks, vectors)


class _Stencil(Picture):
    tinted = True

    def __init__(self, picture: Picture, inks: InkAndGround, vectors: DrawSymbol | None) -> None:
        self._picture, self._inks, self._vectors = picture, inks, vectors
        self.name, self.width, self.height = picture.name, picture.width, picture.height
        self.raster, self.dpi, self.warnings = picture.raster, picture.dpi, picture.warnings
        self.physical_size, self.trim = picture.physical_size, picture.trim
        self._bitmaps: dict[tuple[int, int, Color], Bitmap] = {}

    def draw(self, box: Box, density: float, color: Color) -> Op:
        if self._vectors:
            return self._vectors(box, color)
        key = round(box.width * density), round(box.height * density), color
        if key not in self._bitmaps:
            self._bitmaps[key] = encode(self.pixels(box, density, color), lossy=False)
        return Image(self._bitmaps[key], box)

    def pixels(self, box: Box, density: float, color: Color) -> Pillow.Image:
        image = self._picture.pixels(box, density, BLACK).convert("RGBA")
        cover, (ink, ground) = image.getchannel("A"), self._inks
        if ground:
            cover = ImageChops.multiply(cover, _from_ground_to_ink(image, ground, ink))
        return painted(cover, color)


def _ink_and_ground(image: Pillow.Image) -> InkAndGround | None:
    pixels = list(zip(*(band.tobytes() for band in image.split()), strict=True))
    solid = max(pixel[3] for pixel in pixels) / 2
    counts = Counter(pixel[:3] for pixel in pixels if pixel[3] >= solid)
    backing = _backing(pixels, solid)
    known = backing or counts.most_common(1)[0][0]
    furthest = max(math.dist(color, known) for color in counts)
    others = Counter(
        {c: n for c, n in counts.items() if math.dist(c, known) > max(_ALIKE, furthest / 2)}
    )
    if not others or (not backing and others.total() < _STRAYS * counts.total()):
        return InkAndGround(known, None)
    other = others.most_common(1)[0][0]
    strays = sum(n for color, n in counts.items() if _off_line(color, known, other) > _ALIKE)
    if strays > _STRAYS * (others if backing else counts).total():
        return None
    return InkAndGround(other, known) if backing else InkAndGround(known, other)


def _backing(pixels: list[Rgb], solid: float) -> Rgb | None:
    """Find the colour in the corners, or that of a disc which reaches the middle of every side."""
    near, middle, far = 1, _SAMPLE // 2, _SAMPLE - 2
    corners = ((near, near), (far, near), (near, far), (far, far))
    for places in (corners, ((middle, near), (near, middle), (far, middle), (middle, far))):
        first, *rest = found = [pixels[y * _SAMPLE + x] for x, y in places]
        if all(p[3] >= solid for p in found) and all(math.dist(p, first) < _ALIKE for p in rest):
            return first[:3]
    return None


def _off_line(color: Rgb, start: Rgb, end: Rgb) -> float:
    """Measure how far a colour is from any mix of two others."""
    way = [b - a for a, b in zip(start, end, strict=True)]
    along = (
        sum((c - a) * w for c, a, w in zip(color, start, way, strict=True))
        / math.dist(start, end) ** 2
    )
    return math.dist(color, [a + along * w for a, w in zip(start, way, strict=True)])


def _from_ground_to_ink(image: Pillow.Image, ground: Rgb, ink: Rgb) -> Pillow.Image:
    """Make a mask that is black for the ground's colour, and white for the ink's."""
    scale = 255 / math.dist(ground, ink) ** 2 / (1 - 2 * _HAZE)
    weights = [scale * (b - a) for a, b in zip(ground, ink, strict=True)]
    offset = -sum(w * a for w, a in zip(weights, ground, strict=True)) - 255 * _HAZE
    return image.convert("RGB").convert("L", (*weights, offset))
