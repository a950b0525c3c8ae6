"""Find what drawing operations paint at a point or within a box, without rendering them."""

import math
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from operator import add
from typing import NamedTuple, cast

from PIL import Image as Pillow

from cardgen.core.colors import Color
from cardgen.core.geometry import IDENTITY, Box, Matrix, Point, stretch
from cardgen.core.scene import Bitmap, Font, Gradient, Group, Image, Op, Paint, Shape, Stroke, Text
from cardgen.layout.letter_shapes import letter_outline, placed_glyphs
from cardgen.layout.polygons import Polygon

# In ems: how far letters may reach above their baseline, below it, and past either end.
_ABOVE, _BELOW, _BEYOND = 1.1, 0.4, 0.15
# The rows on which a letter's ink is sampled, and the distance along them in ems.
_ROWS, _STEP = 9, 0.05
# Enough for all that cards share. What is one card's alone is soon forgotten.
recent = lru_cache(maxsize=2048)


class Hit(NamedTuple):
    """Paint at a point. `path` leads down through the groups to the operation that put it there.

    Only a flat fill or a stroke has a `color`.
    """

    opacity: float
    color: Color | None
    path: tuple[Op, ...]


class Letter(NamedTuple):
    """A glyph that has ink. `shape` is in ems, from its `origin`."""

    shape: Polygon
    origin: Point
    size: float
    box: Box

    def ink(self) -> list[Point]:
        """Return points that are spread evenly over its ink."""
        (left, baseline), size = self.origin, self.size
        return [(left + x * size, baseline + y * size) for x, y in _ink_points(self.shape)]

    def has_ink_at(self, point: Point) -> bool:
        (left, baseline), (x, y) = self.origin, point
        return self.shape.holds(((x - left) / self.size, (y - baseline) / self.size))


class HitTester:
    """Remembers the bounds and the edges of each operation, since most recur on many cards.

    Points, boxes and lengths are in the space that the operation is drawn in. Lines and shapes
    that are narrower than `thinnest`, and text no larger than twice that, are passed over.
    """

    def __init__(self) -> None:
        self.bounds = recent(self._bounds)
        self.letters = lru_cache(maxsize=256)(_letters)
        self._polygon = cache(lambda shape: Polygon(shape.outline, shape.even_odd))
        self._clip = cache(lambda group: Polygon(group.clip))
        self._alpha = lru_cache(maxsize=8)(_alpha)
        self._peak = cache(lambda bitmap: _highest(self._alpha(bitmap)))

    def clip_of(self, group: Group) -> Polygon | None:
        return self._clip(group) if group.clip else None

    def may_paint(self, op: Op, box: Box, opacity: float, thinnest: float = 0) -> bool:
        """Tell whether it may paint in the box with that much opacity. Only a no is certain."""
        if opacity > 1 or not self._is_near(op, box, thinnest):
            return False
        if isinstance(op, Group):
            inner, clip = box_after(box, op.matrix.inverse()), self.clip_of(op)
            opacity, thinnest = opacity / op.opacity, thinnest / op.matrix.scale
            return (not clip or clip.meets(inner)) and any(
                self.may_paint(each, inner, opacity, thinnest) for each in op.ops
            )
        if isinstance(op, Image):
            is_veil = op.bitmap.alpha and self._peak(op.bitmap) < opacity
            return not is_veil and self._most_alpha(op, box) >= opacity
        if isinstance(op, Text):
            return op.color.alpha >= opacity and any(
                letter.box.overlaps(box) for letter in self.letters(op)
            )
        stroke = _solid_stroke(op, thinnest)
        reach = stroke.width / 2 if stroke and stroke.color.alpha >= opacity else 0
        if reach and self._polygon(op).has_edge_in(box.grown(reach)):
            return True
        return _most_opacity(op.fill) >= opacity and self._polygon(op).meets(box)

    def hits(self, op: Op, point: Point, thinnest: float = 0) -> Iterator[Hit]:
        """Yield all that it paints at the point, from the top down."""
        if not self._is_near(op, spot := Box(*point, 0, 0), thinnest):
            return
        if isinstance(op, Group):
            yield from self._group_hits(op, point, thinnest)
        elif isinstance(op, Shape):
            yield from self._shape_hits(op, point, thinnest)
        elif isinstance(op, Image):
            if opacity := self._most_alpha(op, spot):
                yield Hit(opacity, None, (op,))
        elif any(each.box.holds(spot) and each.has_ink_at(point) for each in self.letters(op)):
            yield Hit(op.color.alpha, None, (op,))

    def _group_hits(self, group: Group, point: Point, thinnest: float) -> Iterator[Hit]:
        point = group.matrix.inverse().apply(point)
        if (clip := self.clip_of(group)) and not clip.holds(point):
            return
        share = group.opacity * (_opacity_at(group.mask, point) if group.mask else 1)
        for op in reversed(group.ops):
            for opacity, color, path in self.hits(op, point, thinnest / group.matrix.scale):
                yield Hit(opacity * share, color, (group, *path))

    def _shape_hits(self, shape: Shape, point: Point, thinnest: float) -> Iterator[Hit]:
        polygon, stroke = self._polygon(shape), _solid_stroke(shape, thinnest)
        if stroke and polygon.is_stroked_at(point, stroke.width, stroke.cap != "butt"):
            yield Hit(stroke.color.alpha, stroke.color, (shape,))
        if shape.fill and polygon.holds(point):
            color = shape.fill if isinstance(shape.fill, Color) else None
            yield Hit(_opacity_at(shape.fill, point), color, (shape,))

    def _is_near(self, op: Op, box: Box, thinnest: float) -> bool:
        bounds = self.bounds(op)
        if bounds is None or not bounds.overlaps(box):
            return False
        return (op.size / 2 if isinstance(op, Text) else bounds.shorter_side) > thinnest

    def _bounds(self, op: Op) -> Box | None:
        """Return a box that holds all that it paints, or None if it paints nothing."""
        if isinstance(op, Image):
            return op.box
        if isinstance(op, Text):
            return None if op.unseen else line_box(op)
        if isinstance(op, Shape):
            points = [point for _, points in op.outline for point in points]
            reach = op.stroke.width / 2 if op.stroke else 0
            return Box.around(points).grown(reach) if points else None
        boxes = [box for each in op.ops if (box := self.bounds(each))]
        if not (boxes and op.opacity and op.matrix.determinant):
            return None
        clip = self.clip_of(op)
        return box_after(union(boxes).within(clip.box) if clip else union(boxes), op.matrix)

    def _most_alpha(self, image: Image, box: Box) -> float:
        if image.bitmap.alpha is None:
            return 1
        alpha = self._alpha(image.bitmap)
        part = box_after(box.within(image.box), stretch(image.box, Box(0, 0, *alpha.size)))
        edges = int(part.x), int(part.y), int(part.right) + 1, int(part.bottom) + 1
        return _highest(alpha.crop(edges))


def line_box(text: Text) -> Box:
    """Return a box round the text that is quick to find, and a little too large."""
    (x, y), size = text.origin, text.size
    width = text.width + 2 * _BEYOND * size
    return Box(x - _BEYOND * size, y - _ABOVE * size, width, (_ABOVE + _BELOW) * size)


def box_after(box: Box, matrix: Matrix) -> Box:
    """Return the upright box round one that the matrix has moved."""
    if matrix == IDENTITY:
        return box
    (a, b, c, d, e, f), (x, y, width, height) = matrix, box
    x, y = x + width / 2, y + height / 2
    across, down = abs(a) * width + abs(c) * height, abs(b) * width + abs(d) * height
    return Box(a * x + c * y + e - across / 2, b * x + d * y + f - down / 2, across, down)


def union(boxes: Sequence[Box]) -> Box:
    if len(boxes) == 1:
        return boxes[0]
    xs, ys, widths, heights = zip(*boxes, strict=True)
    left, top = min(xs), min(ys)
    return Box(left, top, max(map(add, xs, widths)) - left, max(map(add, ys, heights)) - top)


def _letters(text: Text) -> list[Letter]:
    letters, size = [], text.size
    for glyph, (x, y) in placed_glyphs(text):
        if (shape := _glyph(text.font, glyph)).edges:
            left, top, width, height = (size * each for each in shape.box)
            letters.append(Letter(shape, (x, y), size, Box(x + left, y + top, width, height)))
    return letters


@lru_cache(maxsize=2048)
def _glyph(font: Font, glyph: int) -> Polygon:
    return Polygon(letter_outline(font, glyph, 1))


@lru_cache(maxsize=2048)
def _ink_points(glyph: Polygon) -> list[Point]:
    points = []
    for y in _spread(glyph.box.y, glyph.box.bottom, _ROWS):
        for left, right in glyph.spans(y):
            points += [(x, y) for x in _spread(left, right, math.ceil((right - left) / _STEP))]
    return points


def _spread(start: float, end: float, count: int) -> Iterable[float]:
    return (start + (end - start) * (index + 0.5) / count for index in range(count))


def _alpha(bitmap: Bitmap) -> Pillow.Image:
    assert bitmap.alpha
    return Pillow.frombytes("L", (bitmap.width, bitmap.height), zlib.decompress(bitmap.alpha))


def _highest(alpha: Pillow.Image) -> float:
    return cast(int, alpha.getextrema()[1]) / 255


def _solid_stroke(shape: Shape, thinnest: float) -> Stroke | None:
    stroke = shape.stroke
    return stroke if stroke and stroke.width > thinnest and not stroke.dash else None


def _most_opacity(paint: Paint | None) -> float:
    if isinstance(paint, Gradient):
        return max(color.alpha for _, color in paint.stops)
    return paint.alpha if paint else 0


def _opacity_at(paint: Paint, point: Point) -> float:
    if not isinstance(paint, Gradient):
        return paint.alpha
    if paint.opaque or not paint.matrix.determinant:
        return paint.stops[-1][1].alpha
    x, y = paint.matrix.inverse().apply(point)
    along = max(math.hypot(x, y) if paint.radial else x, paint.stops[0][0])
    for (start, first), (end, last) in pairwise(paint.stops):
        if start <= along < end:
            return first.mixed(last, (along - start) / (end - start)).alpha
    return paint.stops[-1][1].alpha
