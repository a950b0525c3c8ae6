"""Outlines as straight edges, to ask what lies inside them."""

import math
from collections.abc import Iterator
from itertools import pairwise

from cardgen.core.geometry import Box, Outline, Point

# A curve becomes this many edges. A circle as wide as a card is then true to 0.15 mm.
_EDGES_IN_A_CURVE = 8


class Polygon:
    """An outline whose curves are made straight. A fill closes each part that is open."""

    def __init__(self, outline: Outline, even_odd: bool = False) -> None:
        self._parts, self._even_odd = _flattened(outline), even_odd
        self.edges = [(*a, *b) for part in self._parts for a, b in pairwise((*part, part[0]))]
        self.box = Box.around([point for part in self._parts for point in part] or [(0, 0)])

    def spans(self, y: float) -> Iterator[tuple[float, float]]:
        """Yield the filled stretches of a level line, from the left."""
        crossings = sorted(
            (x1 + (y - y1) * (x2 - x1) / (y2 - y1), 1 if y2 > y1 else -1)
            for x1, y1, x2, y2 in self.edges
            if (y1 <= y) != (y2 <= y)
        )
        winding = 0
        for (left, way), (right, _) in pairwise(crossings):
            winding += way
            if winding % 2 if self._even_odd else winding:
                yield left, right

    def holds(self, point: Point) -> bool:
        return any(left <= point[0] <= right for left, right in self.spans(point[1]))

    def has_edge_in(self, box: Box) -> bool:
        """Tell whether an edge may pass through the box. A slanted one counts by its bounds."""
        left, top, right, bottom = box.x, box.y, box.right, box.bottom
        return any(
            (y1 >= top or y2 >= top)
            and (y1 <= bottom or y2 <= bottom)
            and (x1 >= left or x2 >= left)
            and (x1 <= right or x2 <= right)
            for x1, y1, x2, y2 in self.edges
        )

    def meets(self, box: Box) -> bool:
        """Tell whether it may fill any of the box. Only a no is certain."""
        return self.has_edge_in(box) or self.holds(box.centre)

    def encloses(self, box: Box) -> bool:
        """Tell whether it fills all of the box. Only a yes is certain."""
        return not self.has_edge_in(box) and self.holds(box.centre)

    def is_stroked_at(self, point: Point, width: float, capped: bool) -> bool:
        """Tell whether a stroke along it covers the point. Joins and caps count as round."""
        if not self.has_edge_in(Box.centred(point, width, width)):
            return False
        for part in self._parts:
            joints = part if capped or part[0] == part[-1] else part[1:-1]
            if any(math.dist(point, joint) <= width / 2 for joint in joints) or any(
                _is_beside(point, *edge, width / 2) for edge in pairwise(part)
            ):
                return True
        return False


def _is_beside(point: Point, start: Point, end: Point, reach: float) -> bool:
    x, y, dx, dy = point[0] - start[0], point[1] - start[1], end[0] - start[0], end[1] - start[1]
    length = math.hypot(dx, dy)
    return 0 < x * dx + y * dy < length**2 and abs(x * dy - y * dx) <= reach * length


def _flattened(outline: Outline) -> list[list[Point]]:
    parts: list[list[Point]] = []
    for verb, points in outline:
        if verb == "M" or not parts:
            parts.append([*points])
        elif verb == "C":
            parts[-1] += _along_curve(parts[-1][-1], *points)
        else:
            parts[-1] += points or parts[-1][:1]
    return [part for part in parts if len(part) > 1]


def _along_curve(start: Point, first: Point, second: Point, end: Point) -> Iterator[Point]:
    for step in range(1, _EDGES_IN_A_CURVE + 1):
        t = step / _EDGES_IN_A_CURVE
        a, b, c, d = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
        yield (
            a * start[0] + b * first[0] + c * second[0] + d * end[0],
            a * start[1] + b * first[1] + c * second[1] + d * end[1],
        )
