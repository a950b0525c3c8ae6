"""Recognise an icon, and recolour it, whatever its ink and its background are."""

import math
from collections import Counter
from statistics import median
from typing import NamedTuple

from PIL import Image as Pillow
from PIL import ImageChops

from cardgen.core.bitmaps import encode, painted
from cardgen.core.colors import BLACK, Color
from cardgen.core.geometry import Box
from cardgen.core.scene import Bitmap, Image, Op
from cardgen.pictures.picture import DrawSymbol, Picture

Rgb = tuple[int, ...]
_SAMPLE_SIDE = 128
# Colours this near, out of 255, count as one. Up to this share of other pixels is noise.
_SAME_COLOR, _NOISE_SHARE = 48, 0.02
# A colour whose parts differ by no more than this is a grey.
_GREY_SPREAD = 24
# JPEG leaves a haze round ink, and this much of the range at each end is taken as flat.
_HAZE = 0.05
# A pixel is clear below this opacity. An icon has this share of its pixels in its two colours.
_CLEAR, _FLAT_SHARE = 128, 0.8


class _InkAndGround(NamedTuple):
    """The colour of a picture's ink, and of what that lies on if it is not just clear."""

    ink: Rgb
    ground: Rgb | None


def tintable(picture: Picture, only_grey: bool) -> Picture | None:
    """Make a picture take any colour. Return None if it has several.

    With `only_grey`, a picture whose one colour is not a grey is refused too.
    """
    vectors = picture.as_symbol()
    if picture.tinted and not vectors:
        return picture
    inks = _ink_and_ground(_sample(picture))
    if only_grey and inks and any(max(ink) - min(ink) > _GREY_SPREAD for ink in inks if ink):
        return None
    return inks and _Stencil(picture, inks, vectors)


def is_icon(picture: Picture) -> bool:
    """Tell a figure on a clear or plain ground, which must not be cropped, from a whole scene."""
    if picture.lossy:
        return False
    pixels, last = _sample(picture), _SAMPLE_SIDE - 1
    edge = (at for n in range(last) for at in (n, n * _SAMPLE_SIDE))
    opacities = [pixels[each][3] for at in edge for each in (at, -1 - at)]
    if median(opacities) < _CLEAR:
        return True
    ground = _backing(pixels, _CLEAR)
    if not (ground and (inks := _ink_and_ground(pixels)) and inks.ground):
        return False
    tones = (min(math.dist(p[:3], inks.ink), math.dist(p[:3], ground)) for p in pixels)
    return sum(distance < _SAME_COLOR for distance in tones) > _FLAT_SHARE * len(pixels)


def _sample(picture: Picture) -> list[Rgb]:
    """Return a small square copy of a picture, as RGBA, row by row."""
    image = picture.pixels(picture.fitted(Box(0, 0, _SAMPLE_SIDE, _SAMPLE_SIDE)), 1, BLACK)
    image = image.convert("RGBA").resize((_SAMPLE_SIDE, _SAMPLE_SIDE), Pillow.Resampling.NEAREST)
    return list(zip(*(band.tobytes() for band in image.split()), strict=True))


class _Stencil(Picture):
    """A picture whose ink is drawn in any colour, and whose ground is left clear."""

    tinted = True

    def __init__(self, picture: Picture, inks: _InkAndGround, vectors: DrawSymbol | None) -> None:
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
        coverage, (ink, ground) = image.getchannel("A"), self._inks
        if ground:
            coverage = ImageChops.multiply(coverage, _ink_mask(image, ground, ink))
        return painted(coverage, color)


def _ink_and_ground(pixels: list[Rgb]) -> _InkAndGround | None:
    opaque_from = max(pixel[3] for pixel in pixels) / 2
    counts = Counter(pixel[:3] for pixel in pixels if pixel[3] >= opaque_from)
    backing = _backing(pixels, opaque_from)
    dominant = backing or counts.most_common(1)[0][0]
    furthest = max(math.dist(color, dominant) for color in counts)
    apart = max(_SAME_COLOR, furthest / 2)
    others = Counter({c: n for c, n in counts.items() if math.dist(c, dominant) > apart})
    if not others or (not backing and others.total() < _NOISE_SHARE * counts.total()):
        return _InkAndGround(dominant, None)
    other = others.most_common(1)[0][0]
    strays = sum(
        n for color, n in counts.items() if _distance_from_mix(color, dominant, other) > _SAME_COLOR
    )
    if strays > _NOISE_SHARE * (others if backing else counts).total():
        return None
    return _InkAndGround(other, dominant) if backing else _InkAndGround(dominant, other)


def _backing(pixels: list[Rgb], opaque_from: float) -> Rgb | None:
    """Find the colour in the corners, or that of a disc which reaches the middle of every side."""
    near, middle, far = 1, _SAMPLE_SIDE // 2, _SAMPLE_SIDE - 2
    corners = ((near, near), (far, near), (near, far), (far, far))
    for places in (corners, ((middle, near), (near, middle), (far, middle), (middle, far))):
        first, *rest = found = [pixels[y * _SAMPLE_SIDE + x] for x, y in places]
        if all(p[3] >= opaque_from for p in found) and all(
            math.dist(p, first) < _SAME_COLOR for p in rest
        ):
            return first[:3]
    return None


def _distance_from_mix(color: Rgb, start: Rgb, end: Rgb) -> float:
    """Measure how far a colour is from any mix of two others."""
    direction = [b - a for a, b in zip(start, end, strict=True)]
    dot_product = sum((c - a) * w for c, a, w in zip(color, start, direction, strict=True))
    along = dot_product / math.dist(start, end) ** 2
    return math.dist(color, [a + along * w for a, w in zip(start, direction, strict=True)])


def _ink_mask(image: Pillow.Image, ground: Rgb, ink: Rgb) -> Pillow.Image:
    """Make a mask that is black for the ground's colour, and white for the ink's."""
    scale = 255 / math.dist(ground, ink) ** 2 / (1 - 2 * _HAZE)
    weights = [scale * (b - a) for a, b in zip(ground, ink, strict=True)]
    offset = -sum(w * a for w, a in zip(weights, ground, strict=True)) - 255 * _HAZE
    return image.convert("RGB").convert("L", (*weights, offset))
