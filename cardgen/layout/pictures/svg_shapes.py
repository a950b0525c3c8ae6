"""Keep an SVG of plain shapes as vectors. Anything that might come out differently is declined."""

import io
import re
from dataclasses import replace
from typing import Any
from xml.etree.ElementTree import Element

from cardgen.geometry import IDENTITY, Box, Matrix, rectangle
from cardgen.layout.pictures.paths import MIXED_CURVES, outline_of
from cardgen.layout.pictures.svg_source import SVG, as_bytes
from cardgen.scene import Group, Op, Shape, Stroke
from cardgen.units import Color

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
_LENGTH = r"-?[\d.]+(px)?"
_COLOR = r"none|currentColor|black|white|#[0-9a-fA-F]{3}|#[0-9a-fA-F]{6}"
_PLAIN = {
    "stroke-width": _LENGTH,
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


def is_plain(root: Element) -> bool:
    styled = root.find(f".//{SVG}style") is not None
    drawn = (child for child in root if _tag(child) not in _UNSEEN and child.tag.startswith(SVG))
    return not styled and _plain_style(root, _VIEWPORT) and all(map(_plain, drawn))


def _tag(element: Element) -> str:
    return element.tag.removeprefix(SVG)


def _plain(element: Element) -> bool:
    tag = _tag(element)
    if tag not in _SHAPES:
        return tag in _UNSEEN and not len(element)
    sizes = (element.get(key, "0") for key in _SHAPES[tag] if key not in ("d", "points"))
    return (
        all(re.fullmatch(_LENGTH, size) for size in sizes)
        and (tag != "ellipse" or {"rx", "ry"} <= {*element.attrib})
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


def shapes(root: Element) -> list[tuple[Shape, Matrix]]:
    """The drawing in its own units; nothing if it cannot be read."""
    import svgelements

    bare = Element(root.tag, {key: value for key, value in root.items() if key not in _VIEWPORT})
    bare.extend(child for child in root if _tag(child) in _SHAPES)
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
