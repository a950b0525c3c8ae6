"""Keep an SVG of plain shapes as vectors. Anything that might come out differently is declined."""

import io
import math
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from cardgen import limits
from cardgen.colors import Color
from cardgen.geometry import IDENTITY, Box, Matrix, Outline, Point, moved, rectangle, shift, zoom
from cardgen.pictures.path_data import MIXED_CURVES, outline_of
from cardgen.pictures.svg_reading import SVG, as_bytes, path_bytes
from cardgen.scene import Group, Op, Shape, Stroke

# Each element that may stay vector, and the measures that it may have.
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
_UNSEEN = {"title", "desc", "metadata", "defs"}
# Without these, svgelements makes up a size where SVG draws nothing.
_NEEDED = {"rect": ("width", "height"), "circle": ("r",), "ellipse": ("rx", "ry")}
_SIZE = r"(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)"
_NUMBER = rf"-?{_SIZE}(?:e-?[0-9]+)?"
_NEXT = rf"(?:\s*,\s*|\s+){_NUMBER}"
_MEASURES = {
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
# PDF numbers have a fixed precision and range, so the view is brought to between 10 and 1,000
# units, and nothing may lie further out than this.
_FURTHEST = 9_000
_COLOR = r"none|currentColor|black|white|#[0-9a-fA-F]{3}|#[0-9a-fA-F]{6}"
_PLAIN = {
    "stroke-width": f"{_SIZE}(px)?",
    **dict.fromkeys(("opacity", "fill-opacity", "stroke-opacity"), "1"),
    "fill": _COLOR,
    "stroke": _COLOR,
    "fill-rule": "nonzero|evenodd",
    "stroke-linecap": "butt|round|square",
    "stroke-linejoin": "miter|round|bevel",
    "stroke-dasharray": "none",
    "stroke-miterlimit": "4",
}
# Stands for currentColor, so that a symbol is parsed once for all its colours.
_CURRENT = Color(1 / 255, 254 / 255, 3 / 255)
_VIEWPORT = ("x", "y", "width", "height", "viewBox")


def _is_plain(root: Element) -> bool:
    drawn = (child for child in root if _tag(child) not in _UNSEEN and child.tag.startswith(SVG))
    return (
        path_bytes(root) <= _MOST_PATH_BYTES
        and root.find(f".//{SVG}style") is None
        and _plain_style(root, _VIEWPORT)
        and all(map(_plain, drawn))
        and _CURRENT.hex.encode() not in as_bytes(root).lower()
    )


def _tag(element: Element) -> str:
    return element.tag.removeprefix(SVG)


def _plain(element: Element) -> bool:
    tag = _tag(element)
    if tag not in _SHAPES:
        return tag in _UNSEEN and not len(element)
    measures = (
        (key, element.attrib[key]) for key in (*_SHAPES[tag], "transform") if key in element.attrib
    )
    return (
        all(
            re.fullmatch(_MEASURES.get(key, f"{_NUMBER}(px)?"), text, re.DOTALL)
            for key, text in measures
        )
        and {*_NEEDED.get(tag, ())} <= {*element.attrib}
        and (tag == "g" or not any(_tag(child) in _SHAPES for child in element))
        and not MIXED_CURVES.search(element.get("d", ""))
        and _plain_style(element, (*_SHAPES[tag], "transform"))
        and all(map(_plain, element))
    )


def _plain_style(element: Element, exempt: tuple[str, ...]) -> bool:
    own = (
        key for key in element.attrib if "}" not in key and key not in (*exempt, "id", "version")
    )
    settings = {key: element.attrib[key] for key in own}
    for declaration in filter(str.strip, settings.pop("style", "").split(";")):
        key, _, value = declaration.partition(":")
        settings[key.strip()] = value.strip()
    return all(key in _PLAIN and re.fullmatch(_PLAIN[key], settings[key]) for key in settings)


class Drawing(NamedTuple):
    """Shapes, each with the transform that it still needs, and the part of them that shows."""

    shapes: list[tuple[Shape, Matrix]]
    view: Box


def drawing_of(root: Element, view: Box) -> Drawing | None:
    """Nothing if it is not plain, or cannot be read."""
    if not _is_plain(root):
        return None
    import svgelements

    longest = max(view.width, view.height)
    scale = 1 if 10 <= longest <= 1000 else 100 / longest
    to_view = shift(-view.x, -view.y).then(zoom(scale))
    bare = Element(root.tag, {key: value for key, value in root.items() if key not in _VIEWPORT})
    bare.extend(child for child in root if _tag(child) in _SHAPES)
    try:
        source = io.BytesIO(as_bytes(bare))
        document = svgelements.SVG.parse(source, reify=False, color=_CURRENT.hex, on_error="raise")
        parts = (part for part in document.elements() if isinstance(part, svgelements.Shape))
        shapes = [_shape(part, to_view) for part in parts]
    except Exception:  # resvg is the judge of whatever this parser stumbles on.
        return None
    return Drawing(shapes, Box(0, 0, view.width * scale, view.height * scale)) if shapes else None


def tinted(drawing: Drawing, color: Color) -> Group:
    """With `color` for currentColor, and clipped to the view."""
    solid, ops = color._replace(alpha=1), list[Op]()
    for shape, matrix in drawing.shapes:
        if shape.fill == _CURRENT:
            shape = replace(shape, fill=solid)
        if shape.stroke and shape.stroke.color == _CURRENT:
            shape = replace(shape, stroke=shape.stroke._replace(color=solid))
        ops.append(shape if matrix == IDENTITY else Group((shape,), matrix))
    return Group(tuple(ops), clip=rectangle(drawing.view), opacity=color.alpha)


def _shape(shape: Any, to_view: Matrix) -> tuple[Shape, Matrix]:
    """In the view's units. A stretch or a skew shapes the pen too, so stays a transform."""
    values, line, fill = shape.values, _color(shape.stroke), _color(shape.fill)
    whole = Matrix(*(float(getattr(shape.transform, part)) for part in "abcdef")).then(to_view)
    a, b, c, d = whole.linear
    scale = math.sqrt(abs(a * d - b * c))
    width = float(shape.stroke_width) * scale if line else 0
    even = not width or math.isclose(a * a + b * b + c * c + d * d, 2 * scale**2)
    rest = IDENTITY if even else zoom(1 / scale).then(whole)
    outline = moved(outline_of(shape), whole if even else zoom(scale))
    if not scale or any(abs(n) > _FURTHEST for _, points in outline for p in points for n in p):
        raise ValueError("the shape is flattened, or lies far out")
    spreads = set(map(_spread, _subpaths(outline)))
    cap, join = values.get("stroke-linecap", "butt"), values.get("stroke-linejoin", "miter")
    speck = width and 0 in spreads and cap != "round"
    if speck or (not width and fill and 2 in spreads and len(spreads) > 1):
        raise ValueError("PDF viewers draw a speck or a hairline for a part with no area")
    stroke = Stroke(line, width, (), cap, join) if line and width else None
    even_odd = values.get("fill-rule") == "evenodd"
    return Shape(outline, fill if 2 in spreads else None, stroke, even_odd), rest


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


def _color(color: Any) -> Color | None:
    if color is None or color.value is None:
        return None
    return Color(color.red / 255, color.green / 255, color.blue / 255)
