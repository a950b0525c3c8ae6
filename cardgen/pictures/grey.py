"""Turn pictures grey, whatever kind they are. Vectors stay vectors."""

from dataclasses import replace

from PIL import Image as Pillow

from cardgen.core.bitmaps import as_jpeg, decoded, encode
from cardgen.core.colors import Color
from cardgen.core.geometry import Box
from cardgen.core.scene import Bitmap, Gradient, Group, Image, Op, Paint, Shape
from cardgen.pictures.picture import Picture, PictureWrapper, PixelEffect

# How light red, green and blue look. Pillow makes grey pixels by the same weights.
_LUMA = (0.299, 0.587, 0.114)


class GreyFilter:
    """Turns drawings grey. What recurs in them is converted once, and so still recurs."""

    def __init__(self) -> None:
        self._bitmaps: dict[Bitmap, Bitmap] = {}
        self._groups: dict[Group, Op] = {}

    def op(self, op: Op) -> Op:
        if isinstance(op, Image):
            return self.image(op)
        if isinstance(op, Shape):
            stroke = op.stroke and op.stroke._replace(color=_grey_color(op.stroke.color))
            return replace(op, fill=op.fill and _grey_paint(op.fill), stroke=stroke)
        return replace(op, ops=tuple(map(self._inner, op.ops))) if isinstance(op, Group) else op

    def image(self, image: Image) -> Image:
        if image.bitmap not in self._bitmaps:
            self._bitmaps[image.bitmap] = _grey_bitmap(image.bitmap)
        return Image(self._bitmaps[image.bitmap], image.box)

    def _inner(self, op: Op) -> Op:
        if not isinstance(op, Group):
            return self.op(op)
        return self._groups.get(op) or self._groups.setdefault(op, self.op(op))


class GreyPicture(PictureWrapper):
    """Another picture, drawn in grey after any tint."""

    def __init__(self, picture: Picture, filter: GreyFilter) -> None:
        super().__init__(picture)
        self._filter = filter

    def draw(self, box: Box, density: float, color: Color) -> Op:
        return self._filter.op(self._picture.draw(box, density, color))

    def draw_part(self, box: Box, window: Box, density: float, color: Color) -> Op:
        return self._filter.op(self._picture.draw_part(box, window, density, color))

    def with_effect(self, box: Box, density: float, color: Color, effect: PixelEffect) -> Image:
        return self._filter.image(self._picture.with_effect(box, density, color, effect))

    def pixels(self, box: Box, density: float, color: Color) -> Pillow.Image:
        pixels = self._picture.pixels(box, density, color)
        return pixels.convert("LA").convert(pixels.mode)


def _grey_color(color: Color) -> Color:
    level = min(1, sum(weight * part for weight, part in zip(_LUMA, color.rgb, strict=True)))
    return Color(level, level, level, color.alpha)


def _grey_paint(paint: Paint) -> Paint:
    if isinstance(paint, Gradient):
        return replace(paint, stops=tuple((at, _grey_color(color)) for at, color in paint.stops))
    return _grey_color(paint)


def _grey_bitmap(bitmap: Bitmap) -> Bitmap:
    pixels = decoded(bitmap).convert("L").convert("RGB")
    # `encode` would take any grey photograph for flat artwork, since it has so few colours.
    grey = as_jpeg(pixels) if bitmap.jpeg else encode(pixels, lossy=False)
    return replace(grey, alpha=bitmap.alpha)
