"""Lay out rects, circles, hexagons, lines and paths, and the outlines that clip."""

from cardgen.core.geometry import (
    Box,
    Outline,
    box_to_box,
    ellipse,
    hexagon,
    polyline,
    rectangle,
    transform_outline,
    translation,
)
from cardgen.core.scene import Shape, Stroke
from cardgen.game.nodes import Node
from cardgen.game.rows import parse_setting
from cardgen.game.schema.elements import Clip, FigureSpec, LineSpec, PathSpec, RectSpec, ViewBox
from cardgen.layout.boxes import InkBounds, Measured, Placed
from cardgen.layout.cards.setting_reader import SettingReader
from cardgen.pictures.svg.path_data import path_outline

_NAMED_OUTLINES = {"circle": ellipse, "hexagon": hexagon}


def measure_figure(
    node: Node, spec: FigureSpec, width: float, height: float, reader: SettingReader
) -> Measured:
    """Measure a figure, which takes all the room that it is offered."""

    def place(box: Box) -> Placed:
        fill = reader.resources.palette.paint(spec.fill, box, reader.row)
        even_odd = isinstance(spec, PathSpec) and spec.even_odd
        shape = Shape(_outline(spec, box, reader), fill, _stroke(spec, box, reader), even_odd)
        follows_edge = spec.type in ("rect", reader.surface.card.shape.element)
        ink = InkBounds(box.corners, False, node.box_origin) if fill and follows_edge else None
        return Placed(box, (shape,) if shape.fill or shape.stroke else (), ink=ink)

    return Measured(width, height, place)


def clip_outline(clip: bool | str | Clip, box: Box, reader: SettingReader) -> Outline | None:
    if not isinstance(clip, Clip):
        return _NAMED_OUTLINES.get(str(clip), rectangle)(box) if clip else None
    if clip.d is not None:
        return _path(clip.d, clip.view, box, reader)
    return rectangle(box, reader.nonnegative_length(clip.radius, box.shorter_side))


def _outline(spec: FigureSpec, box: Box, reader: SettingReader) -> Outline:
    if isinstance(spec, RectSpec):
        return rectangle(box, reader.nonnegative_length(spec.radius, box.shorter_side))
    if isinstance(spec, LineSpec):
        return polyline(*(reader.point(point, box) for point in spec.points))
    if isinstance(spec, PathSpec):
        return _path(spec.d, spec.view, box, reader)
    return _NAMED_OUTLINES[spec.type](box)


def _path(data: str, view: ViewBox | None, box: Box, reader: SettingReader) -> Outline:
    outline = parse_setting(data, reader.row, path_outline)
    return transform_outline(
        outline, box_to_box(Box(*view), box) if view else translation(box.x, box.y)
    )


def _stroke(spec: FigureSpec, box: Box, reader: SettingReader) -> Stroke | None:
    side = box.shorter_side
    color, width = reader.color(spec.stroke), reader.nonnegative_length(spec.stroke_width, side)
    dash = tuple(reader.nonnegative_length(part, side) for part in spec.dash)
    if not (color.alpha and width):
        return None
    return Stroke(color, width, dash if sum(dash) > 0.01 else (), spec.cap, spec.join)
