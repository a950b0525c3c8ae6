"""Keep an SVG of plain shapes as vectors. Anything that might come out differently is declined."""

import io
import math
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from cardgen.core import limits
from cardgen.core.colors import Color, css_color
from cardgen.core.geometry import (
    IDENTITY,
    Box,
    Matrix,
    Outline,
    Point,
    box_to_box,
    rectangle,
    scaling,
    transform_outline,
    translation,
)
from cardgen.core.scene import Gradient, Group, Paint, Shape, Stroke
from cardgen.pictures.svg.css import declarations
from cardgen.pictures.svg.path_data import MIXED_CURVES, outline_of
from cardgen.pictures.svg.reading import path_bytes
from cardgen.pictures.svg.xml_names import SVG, VIEWPORT, as_bytes, local_name, tag_of

# Each element that may stay vector, with the attributes that give its geometry.
_SHAPES = {
    "g": (),
    "path": ("d",),
    "rect": ("x", "y", "width", "height", "rx", "ry"),
    "circle": ("cx", "cy", "r"),
    "ellipse": ("cx", "cy", "rx", "ry"),
    "line": ("x1", "y1", "x2", "y2"),
    "polyline": ("points",),
    "polygon": ("points",),
}
_NOT_DRAWN = {"title", "desc", "metadata", "defs", "linearGradient", "radialGradient"}
# Without these, svgelements makes up a size where SVG draws nothing.
_REQUIRED = {"rect": ("width", "height"), "circle": ("r",), "ellipse": ("rx", "ry")}
_SIZE = r"(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)"
_NUMBER = rf"-?{_SIZE}(?:e-?[0-9]+)?"
_NEXT = rf"(?:\s*,\s*|\s+){_NUMBER}"
_PLAIN_GEOMETRY = {
    **dict.fromkeys(("width", "height", "r", "rx", "ry"), rf"(?=.*[1-9]){_SIZE}(px)?"),
    "points": rf"\s*{_NUMBER}{_NEXT}(?:{_NEXT}{_NEXT})++\s*",
    "d": r"\s*[Mm].*",
    "transform": (
        rf"(?:[\s,]*(?:(?:translate|scale)\(\s*{_NUMBER}(?:{_NEXT})?|skew[XY]\(\s*{_NUMBER}"
        rf"|rotate\(\s*{_NUMBER}(?:{_NEXT}{_NEXT})?|matrix\(\s*{_NUMBER}(?:{_NEXT}){{5}})\s*\))*\s*"
    ),
}
# More path data than this is slow to read, and makes a larger file than its pixels would.
_MOST_PATH_BYTES = 5 * limits.MEGABYTE
_COLOR = r"none|currentColor|#[0-9a-f]{3}|#[0-9a-f]{6}"
_GRADIENT_URL = re.compile(r"url\([\"']?#([^\"')]+)[\"']?\)")
# Each style that may stay vector, with the values that it may have.
_PLAIN_STYLES = {
    "stroke-width": f"{_SIZE}(px)?",
    **dict.fromkeys(("opacity", "fill-opacity", "stroke-opacity"), r"1(\.0*)?|0|0?\.[0-9]+"),
    "fill": f"{_COLOR}|{_GRADIENT_URL.pattern}",
    "stroke": _COLOR,
    "fill-rule": "nonzero|evenodd",
    "stroke-linecap": "butt|round|square",
    "stroke-linejoin": "miter|round|bevel",
    "stroke-dasharray": "none",
    "stroke-dashoffset": _NUMBER,
    "stroke-miterlimit": _SIZE,
    "stop-color": ".*",
    "id": ".*",
}

_GRADIENT_TAGS = (f"{SVG}linearGradient", f"{SVG}radialGradient")
_UNIT_BOX = Box(0, 0, 1, 1)
_GRADIENT_ATTRIBUTES = {"id", "href", "gradientUnits", "gradientTransform", "spreadMethod"}
_GRADIENT_ATTRIBUTES |= {"x1", "y1", "x2", "y2", "cx", "cy", "r", "fx", "fy"}

# These change nothing in a drawing that has no text, filter or clip.
_IRRELEVANT = re.compile(
    r"version|baseProfile|class|role|focusable|overflow|enable-background|isolation|clip-rule"
    r"|preserveAspectRatio|line-height|(aria|data|font|text|-inkscape)-.*|.*-(spacing|rendering)"
)
_DEFAULTS = {
    "display": "inline",
    "visibility": "visible",
    "paint-order": "normal",
    "vector-effect": "none",
}
# In a style these are for a web page, and an SVG renderer goes by the attributes.
_WEB_PAGE_STYLES = ("width", "height", "vertical-align")

# PDF numbers have a fixed precision and range, so the view is brought to between 10 and 1,000
# units, and nothing may lie further out than this.
_FURTHEST = 9_000
# Stands for currentColor, so that a symbol is parsed once for all its colours.
_CURRENT_COLOR = Color(1 / 255, 254 / 255, 3 / 255)
_RENAMED_PAINTS = {"fill": "written-fill", "stroke": "written-stroke"}


class VectorDrawing(NamedTuple):
    """Shapes, each with the transform that it still needs, and the part of them that shows."""

    shapes: list[tuple[Shape, Matrix]]
    view: Box


def read_vectors(written: Element, view: Box) -> VectorDrawing | None:
    """Read an SVG as vectors, or return None if it is not plain or cannot be read."""
    root = _with_styles_as_attributes(written)
    if not _is_plain_drawing(root):
        return None
    import svgelements

    longest = max(view.width, view.height)
    scale = 1 if 10 <= longest <= 1000 else 100 / longest
    to_view = translation(-view.x, -view.y).then(scaling(scale))
    try:
        source, gradients = io.BytesIO(as_bytes(_shapes_only(root))), _Gradients(root, view)
        document = svgelements.SVG.parse(
            source, reify=False, color=_CURRENT_COLOR.hex, on_error="raise"
        )
        parts = (part for part in document.elements() if isinstance(part, svgelements.Shape))
        shapes = [_convert_shape(part, to_view, gradients) for part in parts]
    except Exception:  # resvg is the judge of whatever this parser stumbles on.
        return None
    scaled_view = Box(0, 0, view.width * scale, view.height * scale)
    return VectorDrawing(shapes, scaled_view) if shapes else None


def tinted(drawing: VectorDrawing, color: Color) -> Group:
    """Draw the shapes with `color` for currentColor, clipped to the view."""

    def recolor(own: Color) -> Color:
        return color._replace(alpha=own.alpha) if own.rgb == _CURRENT_COLOR.rgb else own

    shapes = ((_recolored(shape, recolor), matrix) for shape, matrix in drawing.shapes)
    ops = (shape if matrix == IDENTITY else Group((shape,), matrix) for shape, matrix in shapes)
    return Group(tuple(ops), clip=rectangle(drawing.view), opacity=color.alpha)


def as_symbol(drawing: VectorDrawing) -> VectorDrawing | None:
    """Put a drawing in currentColor and drop its backing, if that leaves just one colour."""
    shapes = drawing.shapes
    if len(_colors(shapes)) > 1 and _is_backing(*shapes[0], drawing.view):
        shapes = shapes[1:]
    if len(_colors(shapes)) > 1:
        return None

    def current(own: Color) -> Color:
        return _CURRENT_COLOR._replace(alpha=own.alpha)

    return drawing._replace(shapes=[(_recolored(shape, current), at) for shape, at in shapes])


def _colors(shapes: list[tuple[Shape, Matrix]]) -> set[tuple[float, float, float]]:
    found = set()
    for shape, _ in shapes:
        for paint in filter(None, (shape.fill, shape.stroke and shape.stroke.color)):
            stops = paint.stops if isinstance(paint, Gradient) else [(0, paint)]
            found |= {color.rgb for _, color in stops if color.alpha}
    return found


def _is_backing(shape: Shape, matrix: Matrix, view: Box) -> bool:
    """Tell whether a shape, square or round, is solid and reaches all four sides."""
    points = [matrix.apply(point) for _, points in shape.outline for point in points]
    is_one = sum(verb == "M" for verb, _ in shape.outline) == 1 and len(points) <= 24
    return bool(shape.fill) and is_one and Box.around(points).grown(view.width / 100).holds(view)


def _recolored(shape: Shape, recolor: Callable[[Color], Color]) -> Shape:
    fill, stroke = shape.fill, shape.stroke
    if isinstance(fill, Gradient):
        fill = replace(fill, stops=tuple((at, recolor(color)) for at, color in fill.stops))
    elif fill:
        fill = recolor(fill)
    stroke = stroke and stroke._replace(color=recolor(stroke.color))
    same = (fill, stroke) == (shape.fill, shape.stroke)
    return shape if same else replace(shape, fill=fill, stroke=stroke)


def _with_styles_as_attributes(element: Element) -> Element:
    """Copy an element whose style sheets are applied, with no classes or styles."""
    settings = dict(element.attrib)
    style = declarations(settings.pop("style", ""))
    settings |= {name: value for name, value, _ in style if name not in _WEB_PAGE_STYLES}
    kept = {
        key: value
        for key, value in settings.items()
        if not _IRRELEVANT.fullmatch(key) and _DEFAULTS.get(key) != value
    }
    copy = Element(element.tag, kept)
    copy.extend([_with_styles_as_attributes(child) for child in element])
    return copy


def _is_plain_drawing(root: Element) -> bool:
    """Tell whether an SVG has only shapes that every renderer draws alike."""
    return (
        path_bytes(root) <= _MOST_PATH_BYTES
        and _has_plain_style(root, VIEWPORT)
        and all(_is_plain_element(child) for child in root if child.tag.startswith(SVG))
    )


def _is_plain_element(element: Element) -> bool:
    tag = tag_of(element)
    if tag not in _SHAPES:
        return tag in _NOT_DRAWN
    geometry = (*_SHAPES[tag], "transform")
    return (
        all(_is_plain_geometry(key, text) for key, text in element.items() if key in geometry)
        and {*_REQUIRED.get(tag, ())} <= {*element.attrib}
        and (tag == "g" or not any(tag_of(child) in _SHAPES for child in element))
        and not MIXED_CURVES.search(element.get("d", ""))
        and _has_plain_style(element, geometry)
        and all(map(_is_plain_element, element))
    )


def _is_plain_geometry(key: str, text: str) -> bool:
    return bool(re.fullmatch(_PLAIN_GEOMETRY.get(key, f"{_NUMBER}(px)?"), text, re.DOTALL))


def _has_plain_style(element: Element, exempt: tuple[str, ...]) -> bool:
    """Check a style. A translucent group is not plain: it differs from translucent shapes."""
    own = {key: value for key, value in element.items() if "}" not in key and key not in exempt}
    plain = all(key in _PLAIN_STYLES and re.fullmatch(_PLAIN_STYLES[key], own[key]) for key in own)
    return plain and (tag_of(element) not in ("g", "svg") or float(own.get("opacity", 1)) == 1)


def _shapes_only(element: Element) -> Element:
    """Copy just the shapes. Their paints are renamed, so that svgelements leaves them unread."""
    is_root = tag_of(element) == "svg"
    kept = (key for key in element.attrib if not (is_root and key in VIEWPORT))
    bare = Element(
        element.tag, {_RENAMED_PAINTS.get(key, key): element.attrib[key] for key in kept}
    )
    bare.extend([_shapes_only(child) for child in element if tag_of(child) in _SHAPES])
    return bare


class _Gradients:
    """Turns an SVG's gradients into a Scene's. One that might differ raises ValueError."""

    def __init__(self, root: Element, view: Box) -> None:
        self._named = {part.get("id"): part for part in root.iter() if part.tag in _GRADIENT_TAGS}
        self._view = view

    def for_shape(self, id: str, bounds: Box, to_scene: Matrix, opacity: float) -> Gradient:
        """Make a shape's gradient. `bounds` are in its own space, which `to_scene` leads out of."""
        settings, stops = self._with_inherited(id)
        if settings.get("spreadMethod", "pad") != "pad" or settings.keys() - _GRADIENT_ATTRIBUTES:
            raise ValueError("the gradient repeats, or has more to it")
        in_user_space = settings.get("gradientUnits") == "userSpaceOnUse"
        whole, radial = (
            self._view if in_user_space else _UNIT_BOX,
            self._named[id].tag == _GRADIENT_TAGS[1],
        )
        own, focus = (
            _radial_matrix(settings, whole) if radial else (_linear_matrix(settings, whole), (0, 0))
        )
        matrix = own.then(_parse_transform(settings.get("gradientTransform", "")))
        to_shape = IDENTITY if in_user_space else box_to_box(_UNIT_BOX, bounds)
        matrix = matrix.then(to_shape).then(to_scene)
        if not 1e-4 < abs(matrix.determinant) < 1e8 or math.hypot(*focus) > 0.99:
            raise ValueError("the gradient is flattened, or starts outside itself")
        return Gradient(radial, self._stops(stops, opacity), matrix, focus)

    def _with_inherited(self, id: str) -> tuple[dict[str, str], list[Element]]:
        settings, stops = dict[str, str](), list[Element]()
        for _ in range(limits.NESTING):
            gradient = self._named[id]
            own = {
                local_name(key): value
                for key, value in gradient.items()
                if "}" not in key or key.endswith("}href")
            }
            settings, stops = own | settings, stops or gradient.findall(f"{SVG}stop")
            if not (id := own.get("href", "")[1:]):
                return settings, stops
        raise ValueError("the gradients refer to one another")

    def _stops(self, written: list[Element], opacity: float) -> tuple[tuple[float, Color], ...]:
        stops, at = [], 0.0
        for stop in written:
            at = min(max(at, _number(stop.get("offset", "0"), 1)), 1)
            alpha = opacity * min(max(_number(stop.get("stop-opacity", "1"), 1), 0), 1)
            stops.append((at, _parse_color(stop.get("stop-color", "black"))._replace(alpha=alpha)))
        return (0, stops[0][1]), *stops, (1, stops[-1][1])


def _linear_matrix(settings: Mapping[str, str], whole: Box) -> Matrix:
    x, y = map(_number, (settings.get("x1", "0"), settings.get("y1", "0")), whole.size)
    across = _number(settings.get("x2", "100%"), whole.width) - x
    down = _number(settings.get("y2", "0"), whole.height) - y
    return Matrix(across, down, -down, across, x, y)


def _radial_matrix(settings: Mapping[str, str], whole: Box) -> tuple[Matrix, tuple[float, float]]:
    centre = settings.get("cx", "50%"), settings.get("cy", "50%")
    x, y = map(_number, centre, whole.size)
    fx, fy = map(
        _number, (settings.get("fx", centre[0]), settings.get("fy", centre[1])), whole.size
    )
    radius = _number(settings.get("r", "50%"), math.hypot(*whole.size) / math.sqrt(2))
    if radius <= 0:
        raise ValueError("the gradient has no size")
    return Matrix(radius, 0, 0, radius, x, y), ((fx - x) / radius, (fy - y) / radius)


def _number(text: str, whole: float) -> float:
    """Read a number, or a percentage of `whole`."""
    value = float(text[:-1]) * whole / 100 if text.endswith("%") else float(text.removesuffix("px"))
    if not math.isfinite(value):
        raise ValueError("not a number")
    return value


def _convert_shape(shape: Any, to_view: Matrix, gradients: _Gradients) -> tuple[Shape, Matrix]:
    """Convert a shape to the view's units. A stretch or skew shapes the pen too, so it is kept."""
    whole = _as_matrix(shape.transform).then(to_view)
    a, b, c, d = whole.linear
    scale = whole.scale
    stroke = _stroke(shape.values, float(shape.stroke_width) * scale)
    is_uniform = not stroke or math.isclose(a * a + b * b + c * c + d * d, 2 * scale**2)
    place, rest = (
        (whole, IDENTITY) if is_uniform else (scaling(scale), scaling(1 / scale).then(whole))
    )
    outline = transform_outline(outline_of(shape), place)
    if not scale or any(abs(n) > _FURTHEST for _, points in outline for p in points for n in p):
        raise ValueError("the shape is flattened, or lies far out")
    dimensions = set(map(_dimensions, _subpaths(outline)))
    fill = _fill(shape, place, gradients) if 2 in dimensions else None
    has_speck = stroke and 0 in dimensions and stroke.cap != "round"
    if has_speck or (not stroke and fill and len(dimensions) > 1):
        raise ValueError("PDF viewers draw a speck or a hairline for a part with no area")
    if fill and stroke and stroke.color.alpha < 1:
        raise ValueError("viewers disagree on whether a fill shows through its own stroke")
    return Shape(outline, fill, stroke, shape.values.get("fill-rule") == "evenodd"), rest


def _fill(shape: Any, place: Matrix, gradients: _Gradients) -> Paint | None:
    written = shape.values.get(_RENAMED_PAINTS["fill"], "black")
    opacity = _opacity(shape.values, "fill")
    if written == "none" or not opacity:
        return None
    if named := _GRADIENT_URL.fullmatch(written):
        left, top, right, bottom = shape.bbox(transformed=False)
        bounds = Box.around(((left, top), (right, bottom)))
        return gradients.for_shape(named[1], bounds, place, opacity)
    return _parse_color(written)._replace(alpha=opacity)


def _stroke(values: Mapping[str, str], width: float) -> Stroke | None:
    written, opacity = values.get(_RENAMED_PAINTS["stroke"], "none"), _opacity(values, "stroke")
    if written == "none" or not (opacity and width):
        return None
    cap, join = values.get("stroke-linecap", "butt"), values.get("stroke-linejoin", "miter")
    if join == "miter" and float(values.get("stroke-miterlimit", 4)) != 4:
        raise ValueError("its sharp corners would be cut off elsewhere")
    return Stroke(_parse_color(written)._replace(alpha=opacity), width, (), cap, join)


def _opacity(values: Mapping[str, str], role: str) -> float:
    return float(values.get("opacity", 1)) * float(values.get(f"{role}-opacity", 1))


def _subpaths(outline: Outline) -> Iterator[list[Point]]:
    """List the points of each subpath. A move that leads nowhere makes none."""
    starts = [index for index, (verb, _) in enumerate(outline) if verb == "M"]
    for start, end in pairwise((*starts, len(outline))):
        if end - start > 1:
            yield [point for _, points in outline[start:end] for point in points]


def _dimensions(points: list[Point]) -> int:
    """Return 0 if the points are one, 1 if they lie on a line, and 2 if they cover an area."""
    (x, y), far = points[0], max(points, key=lambda point: math.dist(point, points[0]))
    if (reach := math.dist(far, (x, y))) < 1e-3:
        return 0
    aside = (abs((px - x) * (far[1] - y) - (py - y) * (far[0] - x)) / reach for px, py in points)
    return 2 if max(aside) > 1e-3 else 1


def _parse_color(written: str) -> Color:
    if written == "currentColor":
        return _CURRENT_COLOR
    color = css_color(written)
    if color == _CURRENT_COLOR or color.alpha < 1:
        raise ValueError("this colour would be taken for another")
    return color


def _parse_transform(written: str) -> Matrix:
    import svgelements

    if not _is_plain_geometry("transform", written):
        raise ValueError("renderers may read this transform differently")
    return _as_matrix(svgelements.Matrix(written))


def _as_matrix(transform: Any) -> Matrix:
    return Matrix(*(float(getattr(transform, part)) for part in "abcdef"))
