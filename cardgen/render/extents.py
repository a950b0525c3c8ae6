"""How far drawing operations reach. Clips are not taken into account."""

from collections.abc import Iterable, Iterator

from cardgen.geometry import IDENTITY, Box, Matrix, Point
from cardgen.scene import Group, Image, Op, Text


def extent_of(ops: Iterable[Op], matrix: Matrix = IDENTITY) -> Box | None:
    """None if they draw nothing."""
    corners = [corner for op in ops for corner in _corners(op, matrix)]
    return Box.around(corners) if corners else None


def _corners(op: Op, matrix: Matrix) -> Iterator[Point]:
    if isinstance(op, Group):
        yield from (point for inner in op.ops for point in _corners(inner, op.matrix.then(matrix)))
        return
    if isinstance(op, Text):
        box = Box(op.origin[0], op.origin[1] - op.size, op.width, 1.3 * op.size)
    elif isinstance(op, Image):
        box = op.box
    elif points := [point for _, points in op.outline for point in points]:
        box = Box.around(points).grown(2 * op.stroke.width if op.stroke else 0)
    else:
        return
    yield from map(matrix.apply, box.corners)
