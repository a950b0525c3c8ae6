"""Keep an SVG of plain shapes as vectors. Anything that might come out differently is declined."""

import io
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from cardgen.core.colors import Color, css_color
from cardgen.core.geometry import (
    IDENTITY,
    Box,
    Matrix,
    Outline,
    Point,
    moved,
    rectangle,
    shift,
    zoom,
)
from cardgen.core.scene import Gradient, Group, Paint, Shape, Stroke
from cardgen.pictures.svg.gradients import Gradients
from cardgen.pictures.svg.markup import VIEWPORT, as_bytes, tag_of
from cardgen.pictures.svg.path_data import outline_of
from cardgen.pictures.svg.plainness import GRADIENT, SHAPES, is_measure, is_plain
from cardgen.pictures.svg.styles import with_plain_attributes

# PDF numbers have a fixed precision and range, so the view is brought to between 10 and 1,000
# units, and nothing may lie further out than this.
_FURTHEST = 9_000
# Stands for currentColor, so that a symbol is parsed once for all its colours.
_CURRENT = Color(1 / 255, 254 / 255, 3 / 255)
_AS_WRITTEN = {"fill": "written-fill", "stroke": "written-stroke"}


class Drawing(NamedTuple):
    """Shapes, each with the transform that it still needs, and the part of them that shows."""

    shapes: list[tuple[Shape, Matrix]]
    view: Box


def drawing_of(written: Element, view: Box) -> Drawing | None:
    """Nothing if it is not plain, or cannot be read."""
    root = with_plain_attributes(written)
    if not is_plain(root):
        return None
    import svgelements

    longest = max(view.width, view.height)
    scale = 1 if 10 <= longest <= 1000 else 100 / longest
    to_view = shift(-view.x, -view.y).then(zoom(scale))
    try:
        source, gradients = (
            io.BytesIO(as_bytes(_bare(root))),
            Gradients(root, view, _color, _matrix),
        )
        document = svgelements.SVG.parse(source, reify=False, color=_CURRENT.hex, on_error="raise")
        parts = (part for part in document.elements() if isinstance(part, svgelements.Shape))
        shapes = [_shape(part, to_view, gradients) for part in parts]
    except Exception:  # resvg is the judge of whatever this parser stumbles on.
        return None
    return Drawing(shapes, Box(0, 0, view.width * scale, view.height * scale)) if shapes else None


def _bare(element: Element) -> Element:
    """Just its shapes. Their paints go by other names, since svgelements would guess at them."""
    is_root = tag_of(element) == "svg"
    kept = (key for key in element.attrib if not (is_root and key in VIEWPORT))
    bare = Element(element.tag, {_AS_WRITTEN.get(key, key): element.attrib[key] for key in kept})
    bare.extend([_bare(child) for child in element if tag_of(child) in SHAPES])
    return bare


def tinted(drawing: Drawing, color: Color) -> Group:
    """With `color` for currentColor, and clipped to the view."""

    def swapped(own: Color) -> Color:
        return color._replace(alpha=own.alpha) if own.rgb == _CURRENT.rgb else own

    shapes = ((_recolored(shape, swapped), matrix) for shape, matrix in drawing.shapes)
    ops = (shape if matrix == IDENTITY else Group((shape,), matrix) for shape, matrix in shapes)
    return Group(tuple(ops), clip=rectangle(drawing.view), opacity=color.alpha)


def as_symbol(drawing: Drawing) -> Drawing | None:
    """All in currentColor and without any backing square, if that leaves it just one colour."""
    shapes = drawing.shapes
    if len(_colors(shapes)) > 1 and _is_backing(*shapes[0], drawing.view):
        shapes = shapes[1:]
    if len(_colors(shapes)) > 1:
        return None

    def current(own: Color) -> Color:
        return _CURRENT._replace(alpha=own.alpha)

    return Drawing([(_recolored(shape, current), matrix) for shape, matrix in shapes], drawing.view)


def _colors(shapes: list[tuple[Shape, Matrix]]) -> set[tuple[float, float, float]]:
    found = set()
    for shape, _ in shapes:
        for paint in filter(None, (shape.fill, shape.stroke and shape.stroke.color)):
            stops = paint.stops if isinstance(paint, Gradient) else [(0, paint)]
            found |= {color.rgb for _, color in stops if color.alpha}
    return found


def _is_backing(shape: Shape, matrix: Matrix, view: Box) -> bool:
    """Square or round, it is one solid shape that reaches all four sides."""
    points = [matrix.apply(point) for _, points in shape.outline for point in points]
    is_one = sum(verb == "M" for verb, _ in shape.outline) == 1 and len(points) <= 24
    return bool(shape.fill) and is_one and Box.around(points).grown(view.width / 100).holds(view)


def _recolored(shape: Shape, swapped: Callable[[Color], Color]) -> Shape:
    fill, stroke = shape.fill, shape.stroke
    if isinstance(fill, Gradient):
        fill = replace(fill, stops=tuple((at, swapped(color)) for at, color in fill.stops))
    elif fill:
        fill = swapped(fill)
    stroke = stroke and stroke._replace(color=swapped(stroke.color))
    same = (fill, stroke) == (shape.fill, shape.stroke)
    return shape if same else replace(shape, fill=fill, stroke=stroke)


def _shape(shape: Any, to_view: Matrix, gradients: Gradients) -> tuple[Shape, Matrix]:
    """In the view's units. A stretch or a skew shapes the pen too, so stays a transform."""
    whole = _as_matrix(shape.transform).then(to_view)
    a, b, c, d = whole.linear
    scale = whole.scale
    stroke = _stroke(shape.values, float(shape.stroke_width) * scale)
    even = not stroke or math.isclose(a * a + b * b + c * c + d * d, 2 * scale**2)
    place, rest = (whole, IDENTITY) if even else (zoom(scale), zoom(1 / scale).then(whole))
    outline = moved(outline_of(shape), place)
    if not scale or any(abs(n) > _FURTHEST for _, points in outline for p in points for n in p):
        raise ValueError("the shape is flattened, or lies far out")
    spreads = set(map(_spread, _subpaths(outline)))
    fill = _fill(shape, place, gradients) if 2 in spreads else None
    speck = stroke and 0 in spreads and stroke.cap != "round"
    if speck or (not stroke and fill and len(spreads) > 1):
        raise ValueError("PDF viewers draw a speck or a hairline for a part with no area")
    if fill and stroke and stroke.color.alpha < 1:
        raise ValueError("viewers disagree on whether a fill shows through its own stroke")
    return Shape(outline, fill, stroke, shape.values.get("fill-rule") == "evenodd"), rest


def _opacity(values: Mapping[str, str], role: str) -> float:
    return float(values.get("opacity", 1)) * float(values.get(f"{role}-opacity", 1))


def _fill(shape: Any, place: Matrix, gradients: Gradients) -> Paint | None:
    written, opacity = (
        shape.values.get(_AS_WRITTEN["fill"], "black"),
        _opacity(shape.values, "fill"),
    )
    if written == "none" or not opacity:
        return None
    if named := GRADIENT.fullmatch(written):
        left, top, right, bottom = shape.bbox(transformed=False)
        return gradients.for_shape(
            named[1], Box.around(((left, top), (right, bottom))), place, opacity
        )
    return _color(written)._replace(alpha=opacity)


def _stroke(values: Mapping[str, str], width: float) -> Stroke | None:
    written, opacity = values.get(_AS_WRITTEN["stroke"], "none"), _opacity(values, "stroke")
    if written == "none" or not (opacity and width):
        return None
    cap, join = values.get("stroke-linecap", "butt"), values.get("stroke-linejoin", "miter")
    if join == "miter" and float(values.get("stroke-miterlimit", 4)) != 4:
        raise ValueError("its sharp corners would be cut off elsewhere")
    return Stroke(_color(written)._replace(alpha=opacity), width, (), cap, join)


def _subpaths(outline: Outline) -> Iterator[list[Point]]:
    """The points of each. A move that leads nowhere is none."""
    starts = [index for index, (verb, _) in enumerate(outline) if verb == "M"]
    for start, end in pairwise((*starts, len(outline))):
        if end - start > 1:
            yield [point for _, points in outline[start:end] for point in points]


def _spread(points: list[Point]) -> int:
    """0 if they are one point, 1 if they lie on a line, and 2 if they cover an area."""
    (x, y), far = points[0], max(points, key=lambda point: math.dist(point, points[0]))
    if (reach := math.dist(far, (x, y))) < 1e-3:
        return 0
    aside = (abs((px - x) * (far[1] - y) - (py - y) * (far[0] - x)) / reach for px, py in points)
    return 2 if max(aside) > 1e-3 else 1


def _color(written: str) -> Color:
    if written == "currentColor":
        return _CURRENT
    color = css_color(written)
    if color == _CURRENT or color.alpha < 1:
        raise ValueError("this colour would be taken for another")
    return color


def _matrix(written: str) -> Matrix:
    import svgelements

    if not is_measure("transform", written):
        raise ValueError("renderers may read this transform differently")
    return _as_matrix(svgelements.Matrix(written))


def _as_matrix(transform: Any) -> Matrix:
    return Matrix(*(float(getattr(transform, part)) for part in "abcdef"))
