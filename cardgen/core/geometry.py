"""Boxes, transforms and outlines, in millimetres with y pointing down."""

import math
from collections.abc import Iterable
from typing import NamedTuple

Point = tuple[float, float]
# The width and the height of a picture.
PixelSize = tuple[int, int]
# "M" and "L" take one point, "C" three, "Z" none.
Segment = tuple[str, tuple[Point, ...]]
Outline = tuple[Segment, ...]

# How far a cubic's handles reach to draw a quarter circle.
_KAPPA = 0.5522847498


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, points: Iterable[Point]) -> "Box":
        xs, ys = zip(*points, strict=True)
        left, top = min(xs), min(ys)
        return cls(left, top, max(xs) - left, max(ys) - top)

    @classmethod
    def centred(cls, centre: Point, width: float, height: float) -> "Box":
        return cls(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def size(self) -> tuple[float, float]:
        return self.width, self.height

    @property
    def shorter_side(self) -> float:
        return min(self.width, self.height)

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def corners(self) -> tuple[Point, ...]:
        right, bottom = self.right, self.bottom
        return (self.x, self.y), (right, self.y), (right, bottom), (self.x, bottom)

    def shifted(self, across: float, down: float) -> "Box":
        return Box(self.x + across, self.y + down, self.width, self.height)

    def grown(self, by: float) -> "Box":
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def overlaps(self, other: "Box") -> bool:
        (left, top, across, down), (x, y, width, height) = self, other
        return top < y + height and y < top + down and left < x + width and x < left + across

    def holds(self, other: "Box") -> bool:
        across = self.x <= other.x and other.right <= self.right
        return across and self.y <= other.y and other.bottom <= self.bottom

    def margins_in(self, outer: "Box") -> tuple[float, float, float, float]:
        """Return the left, top, right and bottom margins: negative where this box sticks out."""
        (x, y, width, height), (left, top, across, down) = self, outer
        return x - left, y - top, left + across - (x + width), top + down - (y + height)

    def within(self, other: "Box") -> "Box":
        """Return the intersection of the two boxes, which may be empty."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(x, y, max(0, right - x), max(0, bottom - y))


class Matrix(NamedTuple):
    """An affine transform, in the order that PDF and SVG write it."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    @property
    def linear(self) -> tuple[float, float, float, float]:
        """The rotation and the scale, without the translation."""
        return self.a, self.b, self.c, self.d

    @property
    def determinant(self) -> float:
        return self.a * self.d - self.b * self.c

    @property
    def scale(self) -> float:
        """The factor by which it scales lengths, on average."""
        return math.sqrt(abs(self.determinant))

    def apply(self, point: Point) -> Point:
        x, y = point
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def then(self, other: "Matrix") -> "Matrix":
        a, b, c, d = other.linear
        return Matrix(
            a * self.a + c * self.b,
            b * self.a + d * self.b,
            a * self.c + c * self.d,
            b * self.c + d * self.d,
            *other.apply((self.e, self.f)),
        )

    def inverse(self) -> "Matrix":
        a, b, c, d, e, f = (part / self.determinant for part in self)
        return Matrix(d, -b, -c, a, self.c * f - self.d * e, self.b * e - self.a * f)


IDENTITY = Matrix()


def translation(x: float, y: float) -> Matrix:
    return Matrix(e=x, f=y)


def scaling(factor: float) -> Matrix:
    return Matrix(a=factor, d=factor)


def rotation(degrees: float, centre: Point = (0, 0)) -> Matrix:
    """Return a rotation that is clockwise as seen on the page."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    x, y = centre
    return Matrix(cos, sin, -sin, cos, x - cos * x + sin * y, y - sin * x - cos * y)


def box_to_box(source: Box, target: Box) -> Matrix:
    """Return the matrix that maps one box onto another."""
    across, down = target.width / source.width, target.height / source.height
    return Matrix(across, 0, 0, down, target.x - source.x * across, target.y - source.y * down)


def transform_outline(outline: Outline, matrix: Matrix) -> Outline:
    return tuple((verb, tuple(map(matrix.apply, points))) for verb, points in outline)


def polyline(*points: Point) -> Outline:
    return tuple([("L" if index else "M", (point,)) for index, point in enumerate(points)])


def polygon(*points: Point) -> Outline:
    return (*polyline(*points), ("Z", ()))


def quarter_ellipse(start: Point, corner: Point, end: Point) -> Segment:
    """Return a quarter ellipse that rounds off `corner`."""
    handles = (
        (x + (corner[0] - x) * _KAPPA, y + (corner[1] - y) * _KAPPA) for x, y in (start, end)
    )
    return "C", (*handles, end)


def rectangle(box: Box, radius: float = 0) -> Outline:
    if radius <= 0:
        return polygon(*box.corners)
    radius = min(radius, box.width / 2, box.height / 2)
    return _rounded(box, radius, radius)


def ellipse(box: Box) -> Outline:
    return tuple(part for part in _rounded(box, box.width / 2, box.height / 2) if part[0] != "L")


def hexagon_corners(box: Box) -> list[Point]:
    """Return the corners of a regular hexagon as wide across its flats as the box's shorter side.

    Two of the corners point along the longer side.
    """
    (x, y), radius = box.centre, box.shorter_side / math.sqrt(3)
    angles = (math.radians(60 * step + 30 * (box.height > box.width + 1e-9)) for step in range(6))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def hexagon(box: Box) -> Outline:
    return polygon(*hexagon_corners(box))


def _rounded(box: Box, across: float, down: float) -> Outline:
    left, top, right, bottom = box.x, box.y, box.right, box.bottom
    corners = (
        ((right - across, top), (right, top), (right, top + down)),
        ((right, bottom - down), (right, bottom), (right - across, bottom)),
        ((left + across, bottom), (left, bottom), (left, bottom - down)),
        ((left, top + down), (left, top), (left + across, top)),
    )
    sides = (part for corner in corners for part in (("L", corner[:1]), quarter_ellipse(*corner)))
    return (("M", ((left + across, top),)), *sides, ("Z", ()))


class Paper(NamedTuple):
    name: str
    width: float
    height: float

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    @property
    def title(self) -> str:
        return self.name.capitalize() if self.name[0].isalpha() else self.name

    def turned(self) -> "Paper":
        return Paper(self.name, self.height, self.width)
