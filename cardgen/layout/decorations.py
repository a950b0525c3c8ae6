"""Plain things to lay out: a finished scene, a ruled line and a tinted panel."""

from cardgen.colors import Color
from cardgen.geometry import Box, polyline, rectangle, shift
from cardgen.layout.boxes import Measured, drawn
from cardgen.scene import Group, Scene, Shape, Stroke


def scene_box(scene: Scene) -> Measured:
    return drawn(scene.width, scene.height, lambda box: [Group(scene.ops, shift(box.x, box.y))])


def ruled_line(width: float, stroke: Stroke) -> Measured:
    def draw(box: Box) -> list[Shape]:
        return [Shape(polyline((box.x, box.y), (box.right, box.y)), None, stroke)]

    return drawn(width, 0, draw)


def panel(width: float, height: float, color: Color, radius: float) -> Measured:
    return drawn(width, height, lambda box: [Shape(rectangle(box, radius), color)])
