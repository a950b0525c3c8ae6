"""Lay out rects, circles, lines and paths, and the outlines that clip."""

from cardgen.game.nodes import Node
from cardgen.game.placeholders import read_value
from cardgen.game.schema.elements import (
    Clip,
    FigureSpec,
    LineSpec,
    PathSpec,
    RectSpec,
    View,
)
from cardgen.geometry import Box, Outline, ellipse, moved, polyline, rectangle, shift, stretch
from cardgen.layout.boxes import Ink, Measured, Placed
from cardgen.layout.cards.scope import Scope
from cardgen.pictures.path_data import path_outline
from cardgen.scene import Shape, Stroke


def measure_figure(
    node: Node, spec: FigureSpec, width: float, height: float, scope: Scope
) -> Measured:
    """A figure takes all the room that it is offered."""

    def place(box: Box) -> Placed:
        fill = scope.materials.palette.paint(spec.fill, box, scope.row)
        even_odd = isinstance(spec, PathSpec) and spec.even_odd
        shape = Shape(_outline(spec, box, scope), fill, _stroke(spec, box, scope), even_odd)
        follows_edge = spec.type in ("rect", scope.surface.card.shape.element)
        ink = Ink(box.corners, False, node.box_origin) if fill and follows_edge else None
        return Placed(box, (shape,) if shape.fill or shape.stroke else (), ink=ink)

    return Measured(width, height, place)


def clip_outline(clip: bool | str | Clip, box: Box, scope: Scope) -> Outline | None:
    if not isinstance(clip, Clip):
        return ellipse(box) if clip == "circle" else rectangle(box) if clip else None
    if clip.d is not None:
        return _path(clip.d, clip.view, box, scope)
    return rectangle(box, scope.size(clip.radius, box.shorter_side))


def _outline(spec: FigureSpec, box: Box, scope: Scope) -> Outline:
    if isinstance(spec, RectSpec):
        return rectangle(box, scope.size(spec.radius, box.shorter_side))
    if isinstance(spec, LineSpec):
        return polyline(*(scope.point(point, box) for point in spec.points))
    if isinstance(spec, PathSpec):
        return _path(spec.d, spec.view, box, scope)
    return ellipse(box)


def _path(data: str, view: View | None, box: Box, scope: Scope) -> Outline:
    outline = read_value(data, scope.row, path_outline)
    return moved(outline, stretch(Box(*view), box) if view else shift(box.x, box.y))


def _stroke(spec: FigureSpec, box: Box, scope: Scope) -> Stroke | None:
    side = box.shorter_side
    color, width = scope.color(spec.stroke), scope.size(spec.stroke_width, side)
    dash = tuple(scope.size(part, side) for part in spec.dash)
    if not (color.alpha and width):
        return None
    return Stroke(color, width, dash if sum(dash) > 0.01 else (), spec.cap, spec.join)
