"""Find what drawing operations paint at a point or within a box, without rendering them."""

import math
import weakref
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache, partial
from itertools import pairwise
from operator import add
from types import MethodType
from typing import Any, NamedTuple, TypeVar, cast

from PIL import Image as Pillow

from cardgen.core.colors import Color
from cardgen.core.geometry import IDENTITY, Box, Matrix, Outline, Point, box_to_box
from cardgen.core.scene import Bitmap, Font, Gradient, Group, Image, Op, Paint, Shape, Stroke, Text
from cardgen.render.glyphs import letter_outline, placed_glyphs

# In ems: how far letters may reach above their baseline, below it, and past either end.
_ABOVE, _BELOW, _BEYOND = 1.1, 0.4, 0.15
# The rows on which a letter's ink is sampled, and the distance along them in ems.
_ROWS, _STEP = 9, 0.05
# A curve becomes this many edges. A circle as wide as a card is then true to 0.15 mm.
_EDGES_IN_A_CURVE = 8
# This holds all that cards share, while the results for a single card are soon dropped.
_RECENT_RESULTS = 2048

_Method = TypeVar("_Method", bound=Callable[..., Any])


class Hit(NamedTuple):
    """Paint at a point. `path` leads down through the groups to the operation that put it there.

    Only a flat fill or a stroke has a `color`.
    """

    opacity: float
    color: Color | None
    path: tuple[Op, ...]


class Polygon:
    """An outline whose curves are made straight. A fill closes each part that is open."""

    def __init__(self, outline: Outline, even_odd: bool = False) -> None:
        self._parts, self._even_odd = _flattened(outline), even_odd
        self.edges = [(*a, *b) for part in self._parts for a, b in pairwise((*part, part[0]))]
        self.box = Box.around([point for part in self._parts for point in part] or [(0, 0)])

    def spans(self, y: float) -> Iterator[tuple[float, float]]:
        """Yield the filled stretches of a level line, from the left."""
        crossings = sorted(
            (x1 + (y - y1) * (x2 - x1) / (y2 - y1), 1 if y2 > y1 else -1)
            for x1, y1, x2, y2 in self.edges
            if (y1 <= y) != (y2 <= y)
        )
        winding = 0
        for (left, direction), (right, _) in pairwise(crossings):
            winding += direction
            if winding % 2 if self._even_odd else winding:
                yield left, right

    def holds(self, point: Point) -> bool:
        return any(left <= point[0] <= right for left, right in self.spans(point[1]))

    def has_edge_in(self, box: Box) -> bool:
        """Tell whether an edge may pass through the box. A slanted one counts by its bounds."""
        left, top, right, bottom = box.x, box.y, box.right, box.bottom
        return any(
            (y1 >= top or y2 >= top)
            and (y1 <= bottom or y2 <= bottom)
            and (x1 >= left or x2 >= left)
            and (x1 <= right or x2 <= right)
            for x1, y1, x2, y2 in self.edges
        )

    def meets(self, box: Box) -> bool:
        """Tell whether it may fill any of the box. Only a no is certain."""
        return self.has_edge_in(box) or self.holds(box.centre)

    def encloses(self, box: Box) -> bool:
        """Tell whether it fills all of the box. Only a yes is certain."""
        return not self.has_edge_in(box) and self.holds(box.centre)

    def is_stroked_at(self, point: Point, width: float, capped: bool) -> bool:
        """Tell whether a stroke along it covers the point. Joins and caps count as round."""
        if not self.has_edge_in(Box.centred(point, width, width)):
            return False
        for part in self._parts:
            joints = part if capped or part[0] == part[-1] else part[1:-1]
            if any(math.dist(point, joint) <= width / 2 for joint in joints) or any(
                _is_beside(point, *edge, width / 2) for edge in pairwise(part)
            ):
                return True
        return False


class _GlyphShape(Polygon):
    """A glyph's outline, in ems from its origin."""

    def __init__(self, font: Font, glyph: int) -> None:
        super().__init__(letter_outline(font, glyph, 1))

    @cached_property
    def ink_points(self) -> list[Point]:
        points = []
        for y in _spread(self.box.y, self.box.bottom, _ROWS):
            for left, right in self.spans(y):
                points += [(x, y) for x in _spread(left, right, math.ceil((right - left) / _STEP))]
        return points


class PlacedGlyph(NamedTuple):
    """A glyph that has ink, as it is placed in a text."""

    shape: _GlyphShape
    origin: Point
    size: float
    box: Box

    def ink(self) -> list[Point]:
        """Return points that are spread evenly over its ink."""
        (left, baseline), size = self.origin, self.size
        return [(left + x * size, baseline + y * size) for x, y in self.shape.ink_points]

    def has_ink_at(self, point: Point) -> bool:
        (left, baseline), (x, y) = self.origin, point
        return self.shape.holds(((x - left) / self.size, (y - baseline) / self.size))


class HitTester:
    """Tests operations, and remembers the bounds and edges of each, since most recur on many cards.

    Points, boxes and lengths are in the space that the operation is drawn in. Lines and shapes that
    are narrower than `thinnest`, and text no larger than twice that, are passed over.
    """

    def __init__(self) -> None:
        self.bounds = cached_method(self._bounds)
        self.letters = cached_method(self._letters, 256)
        self._glyph = lru_cache(_RECENT_RESULTS)(_GlyphShape)
        self._polygon = cache(lambda shape: Polygon(shape.outline, shape.even_odd))
        self._clip = cache(lambda group: Polygon(group.clip))
        self._alpha = alpha = lru_cache(8)(_alpha)
        self._peak = cache(lambda bitmap: _highest(alpha(bitmap)))

    def clip_of(self, group: Group) -> Polygon | None:
        return self._clip(group) if group.clip else None

    def may_paint(self, op: Op, box: Box, opacity: float, thinnest: float = 0) -> bool:
        """Tell whether it may paint in the box with that much opacity. Only a no is certain."""
        if opacity > 1 or not self._is_near(op, box, thinnest):
            return False
        if isinstance(op, Group):
            inner, clip = transformed_box(box, op.matrix.inverse()), self.clip_of(op)
            opacity, thinnest = opacity / op.opacity, thinnest / op.matrix.scale
            return (not clip or clip.meets(inner)) and any(
                self.may_paint(each, inner, opacity, thinnest) for each in op.ops
            )
        if isinstance(op, Image):
            is_too_faint = op.bitmap.alpha and self._peak(op.bitmap) < opacity
            return not is_too_faint and self._most_alpha(op, box) >= opacity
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
        if isinstance(op, Text):
            return _text_bounds(op)
        if isinstance(op, Image):
            return op.box
        if isinstance(op, Shape):
            points = [point for _, points in op.outline for point in points]
            reach = op.stroke.width / 2 if op.stroke else 0
            return Box.around(points).grown(reach) if points else None
        # Lines of text are many and seldom recur, so they are kept out of the cache.
        parts = [
            _text_bounds(each) if isinstance(each, Text) else self.bounds(each) for each in op.ops
        ]
        boxes = list(filter(None, parts))
        if not (boxes and op.opacity and op.matrix.determinant):
            return None
        box = union(boxes).within(self._clip(op).box) if op.clip else union(boxes)
        return transformed_box(box, op.matrix)

    def _letters(self, text: Text) -> list[PlacedGlyph]:
        letters, size = [], text.size
        for glyph, (x, y) in placed_glyphs(text):
            if (shape := self._glyph(text.font, glyph)).edges:
                left, top, width, height = (size * each for each in shape.box)
                letters.append(
                    PlacedGlyph(shape, (x, y), size, Box(x + left, y + top, width, height))
                )
        return letters

    def _most_alpha(self, image: Image, box: Box) -> float:
        if image.bitmap.alpha is None:
            return 1
        alpha = self._alpha(image.bitmap)
        part = transformed_box(box.within(image.box), box_to_box(image.box, Box(0, 0, *alpha.size)))
        edges = int(part.x), int(part.y), int(part.right) + 1, int(part.bottom) + 1
        return _highest(alpha.crop(edges))


def cached_method(method: _Method, size: int = _RECENT_RESULTS) -> _Method:
    """Cache the recent results of a bound method, for its own object to keep.

    The cache refers to the object weakly. Otherwise the two would be a cycle, and all that a layout
    has drawn would outlive it until the garbage collector's next full pass.
    """
    bound = cast(MethodType, method)
    return cast(_Method, lru_cache(size)(partial(bound.__func__, weakref.proxy(bound.__self__))))


def line_box(text: Text) -> Box:
    """Return a box round the text that is quick to find, and a little too large."""
    (x, y), size = text.origin, text.size
    width = text.width + 2 * _BEYOND * size
    return Box(x - _BEYOND * size, y - _ABOVE * size, width, (_ABOVE + _BELOW) * size)


def transformed_box(box: Box, matrix: Matrix) -> Box:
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


def _text_bounds(text: Text) -> Box | None:
    return None if text.invisible else line_box(text)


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


def _is_beside(point: Point, start: Point, end: Point, reach: float) -> bool:
    x, y, dx, dy = point[0] - start[0], point[1] - start[1], end[0] - start[0], end[1] - start[1]
    length = math.hypot(dx, dy)
    return 0 < x * dx + y * dy < length**2 and abs(x * dy - y * dx) <= reach * length


def _flattened(outline: Outline) -> list[list[Point]]:
    parts: list[list[Point]] = []
    for verb, points in outline:
        if verb == "M" or not parts:
            parts.append([*points])
        elif verb == "C":
            parts[-1] += _along_curve(parts[-1][-1], *points)
        else:
            parts[-1] += points or parts[-1][:1]
    return [part for part in parts if len(part) > 1]


def _along_curve(start: Point, first: Point, second: Point, end: Point) -> Iterator[Point]:
    for step in range(1, _EDGES_IN_A_CURVE + 1):
        t = step / _EDGES_IN_A_CURVE
        a, b, c, d = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
        yield (
            a * start[0] + b * first[0] + c * second[0] + d * end[0],
            a * start[1] + b * first[1] + c * second[1] + d * end[1],
        )
