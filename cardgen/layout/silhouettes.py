"""The shape of anything in one colour: grown for an outline, or blurred for a shadow."""

import math
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from PIL import Image as Pillow
from PIL import ImageFilter, ImageOps

from cardgen.core.bitmaps import encode, painted
from cardgen.core.colors import BLACK, Color
from cardgen.core.geometry import rectangle, translation
from cardgen.core.scene import (
    Font,
    Gradient,
    Group,
    Image,
    Op,
    Paint,
    Scene,
    Shape,
    Stroke,
    Text,
    extent_of,
)
from cardgen.core.units import INCH
from cardgen.render.glyphs import letter_outline, placed_glyphs
from cardgen.render.pixels import rasterize

# A blur has no fine detail. These are pixels to a millimetre, and across the blur.
_DENSITIES, _PIXELS_IN_A_BLUR = (6, 16), 5
_MOST_PIXELS = 2_000_000


class SilhouetteRenderer:
    """Draws silhouettes. A letter that recurs is one object, so that a renderer stores it once."""

    def __init__(self) -> None:
        self._letter = lru_cache(maxsize=2048)(_letter)

    def sharp(self, ops: Iterable[Op], color: Color, grown: float = 0) -> Group:
        """Draw a silhouette whose parts do not show through one another, even if translucent."""
        return Group(
            tuple(self._in_color(ops, color._replace(alpha=1), grown)), opacity=color.alpha
        )

    def blurred(self, ops: tuple[Op, ...], color: Color, blur: float, scale: float) -> Op:
        """Draw a silhouette whose edge fades over `blur` to either side.

        `scale` turns lengths into real millimetres.
        """
        if (extent := extent_of(ops)) is None:
            return Group(())
        area = extent.grown(1.5 * blur)
        density = scale * min(max(_PIXELS_IN_A_BLUR / (blur * scale), _DENSITIES[0]), _DENSITIES[1])
        density = min(density, math.sqrt(_MOST_PIXELS / (area.width * area.height)))
        drawn = Group((self.sharp(ops, BLACK),), translation(-area.x, -area.y))
        (image,) = rasterize([Scene(*area.size, (drawn,))], density * INCH)
        cover = ImageOps.invert(image.convert("L")).filter(
            ImageFilter.GaussianBlur(blur * density / 2)
        )
        return Image(encode(painted(cover, color), lossy=False), area)

    def _in_color(self, ops: Iterable[Op], color: Color, grown: float) -> Iterator[Op]:
        for op in ops:
            if isinstance(op, Group):
                yield self._group(op, color, grown)
            elif isinstance(op, Shape):
                yield _shape(op, color, grown)
            elif isinstance(op, Image):
                yield from _image(op, color, grown)
            elif not op.invisible:
                yield self._letters(op, _recolored(op.color, color), _edge(color, grown))

    def _group(self, group: Group, color: Color, grown: float) -> Group:
        """Draw a group's silhouette, without its clip if that would cut off what has grown."""
        inner = self._in_color(group.ops, color, grown / (group.matrix.scale or 1))
        return replace(
            group, ops=tuple(inner), actual_text="", link="", clip=None if grown else group.clip
        )

    def _letters(self, text: Text, fill: Color, stroke: Stroke | None) -> Group:
        """Draw text as shapes, so that a search does not find it twice."""
        shapes = (
            (self._letter(text.font, glyph, text.size, fill, stroke), origin)
            for glyph, origin in placed_glyphs(text)
        )
        return Group(
            tuple(Group((shape,), translation(*at)) for shape, at in shapes if shape.outline)
        )


def _letter(font: Font, glyph: int, size: float, fill: Color, stroke: Stroke | None) -> Shape:
    return Shape(letter_outline(font, glyph, size), fill, stroke)


def _shape(shape: Shape, color: Color, grown: float) -> Shape:
    stroke = _edge(color, grown)
    if own := shape.stroke:
        stroke = own._replace(color=_recolored(own.color, color), width=own.width + 2 * grown)
    return replace(shape, fill=shape.fill and _paint(shape.fill, color), stroke=stroke)


def _image(image: Image, color: Color, grown: float) -> Iterator[Op]:
    bitmap = image.bitmap
    if bitmap.alpha is None:
        yield Shape(rectangle(image.box.grown(grown)), color)
        return
    cover = Pillow.frombytes("L", (bitmap.width, bitmap.height), zlib.decompress(bitmap.alpha))
    flat = encode(painted(cover, color), lossy=False)
    # Pixels have no edge to stroke, so they grow by being drawn all round their place.
    for angle in (math.tau * step / 12 for step in range(12 if grown else 1)):
        yield Image(flat, image.box.shifted(grown * math.cos(angle), grown * math.sin(angle)))


def _edge(color: Color, grown: float) -> Stroke | None:
    return Stroke(color, 2 * grown, cap="round", join="round") if grown else None


def _paint(paint: Paint, color: Color) -> Paint:
    if not isinstance(paint, Gradient):
        return _recolored(paint, color)
    stops = tuple((at, _recolored(stop, color)) for at, stop in paint.stops)
    return color if paint.opaque else replace(paint, stops=stops)


def _recolored(old: Color, new: Color) -> Color:
    return new._replace(alpha=old.alpha)
