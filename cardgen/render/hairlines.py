"""Prepare a scene for pixels, since PDFium draws nothing thinner than a whole one."""

import math
import re
from dataclasses import replace

from cardgen.core.geometry import Box, Outline
from cardgen.core.scene import Group, Op, Scene, Shape, Stroke

# PDFium moves an upright rectangle's sides out to whole pixels, which shows in one this small.
_SMALL_RECTANGLE = 12
_FEW_SIDES = re.compile("ML{3,8}Z?")


class Hairlines:
    """Thin strokes become fainter by as much as they will be widened. What is shared stays so."""

    def __init__(self) -> None:
        self._known: dict[tuple[Op, float], Op] = {}

    def evened(self, scene: Scene, pixels_a_unit: float) -> Scene:
        return replace(scene, ops=tuple(self._op(op, pixels_a_unit) for op in scene.ops))

    def _op(self, op: Op, scale: float) -> Op:
        if not isinstance(op, Group | Shape):
            return op
        key = op, float(f"{scale:.3g}")
        if key not in self._known:
            self._known[key] = (
                self._group(op, scale) if isinstance(op, Group) else _shape(op, scale)
            )
        return self._known[key]

    def _group(self, group: Group, scale: float) -> Group:
        a, b, c, d = group.matrix.linear
        scale *= (math.hypot(a, b) + math.hypot(c, d)) / 2
        ops = tuple(self._op(op, scale) for op in group.ops)
        return group if ops == group.ops else replace(group, ops=ops)


def _shape(shape: Shape, scale: float) -> Op:
    stroke = shape.stroke
    if stroke and stroke.width * scale < 1:
        line = Shape(shape.outline, None, _faint(stroke, stroke.width * scale))
        return Group((_shape(replace(shape, stroke=None), scale), line)) if shape.fill else line
    if stroke is None and _may_snap(shape.outline, scale):
        # With one side written as a curve, it is no longer taken for a rectangle.
        move, (_, end), *rest = shape.outline
        return replace(shape, outline=(move, ("C", (*move[1], *end, *end)), *rest))
    return shape


def _faint(stroke: Stroke, share: float) -> Stroke:
    return stroke._replace(color=stroke.color._replace(alpha=round(stroke.color.alpha * share, 3)))


def _may_snap(outline: Outline, scale: float) -> bool:
    if not _FEW_SIDES.fullmatch("".join(verb for verb, _ in outline[:12])):
        return False
    box = Box.around(point for _, points in outline for point in points)
    return box.shorter_side * scale < _SMALL_RECTANGLE
