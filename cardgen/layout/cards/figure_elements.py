"""Draw rects, circles, lines and paths, and the outlines that clip."""

from cardgen.game.model import Node
from cardgen.game.schema.elements import (
    Clip,
    FigureSpec,
    LineSpec,
    PathSpec,
    RectSpec,
    View,
)
from cardgen.geometry import Box, Outline, ellipse, moved, polyline, rectangle, shift, stretch
from cardgen.layout.cards.scope import Context, Drawn, Extent
from cardgen.pictures.path_data import path_outline
from cardgen.scene import Shape, Stroke


def draw_figure(node: Node, spec: FigureSpec, box: Box, context: Context) -> Drawn:
    fill = context.kit.palette.paint(spec.fill, box, context.fill)
    even_odd = isinstance(spec, PathSpec) and spec.even_odd
    shape = Shape(_outline(spec, box, context), fill, _stroke(spec, box, context), even_odd)
    follows_edge = spec.type in ("rect", context.surface.card.shape.element)
    extents = (Extent(node, False, box.corners),) if fill and follows_edge else ()
    return Drawn((shape,) if shape.fill or shape.stroke else (), (), extents)


def clip_outline(clip: bool | str | Clip, box: Box, context: Context) -> Outline | None:
    if not isinstance(clip, Clip):
        return ellipse(box) if clip == "circle" else rectangle(box) if clip else None
    if clip.d is not None:
        return _path(context.fill(clip.d), clip.view, box)
    return rectangle(box, context.extent(clip.radius, box.shorter_side))


def _outline(spec: FigureSpec, box: Box, context: Context) -> Outline:
    if isinstance(spec, RectSpec):
        return rectangle(box, context.extent(spec.radius, box.shorter_side))
    if isinstance(spec, LineSpec):
        return polyline(*(context.point(point, box) for point in spec.points))
    if isinstance(spec, PathSpec):
        return _path(context.fill(spec.d), spec.view, box)
    return ellipse(box)


def _path(data: str, view: View | None, box: Box) -> Outline:
    return moved(path_outline(data), stretch(Box(*view), box) if view else shift(box.x, box.y))


def _stroke(spec: FigureSpec, box: Box, context: Context) -> Stroke | None:
    side = box.shorter_side
    color, width = context.color(spec.stroke), context.extent(spec.stroke_width, side)
    dash = tuple(context.extent(part, side) for part in spec.dash)
    if not (color.alpha and width):
        return None
    return Stroke(color, width, dash if sum(dash) > 0.01 else (), spec.cap, spec.join)
