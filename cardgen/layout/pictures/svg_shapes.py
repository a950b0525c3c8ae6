"""Keep an SVG of plain shapes as vectors. Anything that might come out differently is declined."""

import io
import re
from dataclasses import replace
from typing import Any
from xml.etree.ElementTree import Element

from cardgen.geometry import IDENTITY, Box, Matrix, rectangle
from cardgen.layout.pictures.paths import outline_of
from cardgen.layout.pictures.svg_source import SVG, as_bytes
from cardgen.scene import Group, Op, Shape, Stroke
from cardgen.units import Color

_SHAPES = {"g", "path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}
_UNSEEN = {"title", "desc", "metadata", "defs"}
_LENGTH = r"-?[\d.]+(px)?"
_COLOR = r"none|currentColor|black|white|#[0-9a-fA-F]{3}|#[0-9a-fA-F]{6}"
_PLAIN = {
    **dict.fromkeys(("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry"), _LENGTH),
    **dict.fromkeys(("x1", "y1", "x2", "y2", "stroke-width"), _LENGTH),
    **dict.fromkeys(("id", "d", "points", "transform", "version"), "(?s:.*)"),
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
_VIEWPORT = ("width", "height", "viewBox")


def is_plain(root: Element) -> bool:
    styled = root.find(f".//{SVG}style") is not None
    return not styled and "transform" not in root.attrib and _plain(root, _VIEWPORT)


def _plain(element: Element, exempt: tuple[str, ...] = ()) -> bool:
    settings = {
        key: value for key, value in element.items() if "}" not in key and key not in exempt
    }
    for declaration in filter(str.strip, settings.pop("style", "").split(";")):
        key, _, value = declaration.partition(":")
        settings[key.strip()] = value.strip()
    if not all(key in _PLAIN and re.fullmatch(_PLAIN[key], settings[key]) for key in settings):
        return False
    children = [
        (child, child.tag.removeprefix(SVG)) for child in element if child.tag.startswith(SVG)
    ]
    return all(tag in _UNSEEN or (tag in _SHAPES and _plain(child)) for child, tag in children)


def shapes(root: Element) -> list[tuple[Shape, Matrix]]:
    """The drawing in its own units; nothing if it cannot be read."""
    import svgelements

    bare = Element(root.tag, {key: value for key, value in root.items() if key not in _VIEWPORT})
    bare.extend(child for child in root if child.tag.removeprefix(SVG) in _SHAPES)
    try:
        source = io.BytesIO(as_bytes(bare))
        document = svgelements.SVG.parse(source, reify=False, color=_CURRENT.hex, on_error="raise")
        return [_shape(part) for part in document.elements() if isinstance(part, svgelements.Shape)]
    except Exception:  # resvg is the judge of whatever this parser stumbles on.
        return []


def tinted(drawing: list[tuple[Shape, Matrix]], view: Box, color: Color) -> Group:
    """With `color` for currentColor, and clipped to `view`."""
    solid, ops = color._replace(alpha=1), list[Op]()
    for shape, matrix in drawing:
        if shape.fill == _CURRENT:
            shape = replace(shape, fill=solid)
        if shape.stroke and shape.stroke.color == _CURRENT:
            shape = replace(shape, stroke=shape.stroke._replace(color=solid))
        ops.append(shape if matrix == IDENTITY else Group((shape,), matrix))
    return Group(tuple(ops), clip=rectangle(view), opacity=color.alpha)


def _shape(shape: Any) -> tuple[Shape, Matrix]:
    values, line, width = shape.values, _color(shape.stroke), float(shape.stroke_width)
    cap, join = values.get("stroke-linecap", "butt"), values.get("stroke-linejoin", "miter")
    stroke = Stroke(line, width, (), cap, join) if line and width > 0 else None
    even_odd = values.get("fill-rule") == "evenodd"
    matrix = Matrix(*(float(getattr(shape.transform, part)) for part in "abcdef"))
    return Shape(outline_of(shape), _color(shape.fill), stroke, even_odd), matrix


def _color(color: Any) -> Color | None:
    if color is None or color.value is None:
        return None
    return Color(color.red / 255, color.green / 255, color.blue / 255)
