"""Make up a printed tuck box: find its folds by their ticks, and fold its pixels along them."""

from collections import Counter
from typing import NamedTuple

import numpy as np
import pdfplumber
from measure import MM, page_count, render

PER_MM = 8
# For each face, the ways that are right and down to someone who reads it. The front faces the
# viewer, with x to the right, y down and z away.
VIEWS = {
    "front": ((1, 0, 0), (0, 1, 0)),
    "rear": ((-1, 0, 0), (0, 1, 0)),
    "left": ((0, 1, 0), (0, 0, 1)),
    "right": ((0, -1, 0), (0, 0, 1)),
    "lid": ((1, 0, 0), (0, 0, -1)),
    "base": ((1, 0, 0), (0, 0, 1)),
}


class Piece(NamedTuple):
    """`xs` are the free edge and the upright folds. `ys` are the level folds, with their spans."""

    pixels: np.ndarray
    xs: list[float]
    ys: dict[float, tuple[float, float]]

    @property
    def walls(self):
        """Their top and bottom, which are the longest folds."""
        return sorted(sorted(self.ys, key=lambda y: self.ys[y][0] - self.ys[y][1])[:2])

    def color(self, x, y):
        return tuple(self.pixels[int(y * PER_MM), int(x * PER_MM)])


def pieces(pdf):
    return [_piece(pdf, page) for page in range(page_count(pdf))]


def _piece(pdf, page):
    with pdfplumber.open(pdf) as document:
        lines, curves = document.pages[page].lines, document.pages[page].curves
    black = [line for line in lines if tuple(line["stroking_color"]) == (0, 0, 0)]
    ticks = [t for t in black if abs((t["width"] + t["height"]) * MM - 3) < 0.01]
    upright = Counter(round(t["x0"] * MM, 2) for t in ticks if t["height"] > t["width"])
    level = {}
    for tick in (t for t in ticks if t["width"] > t["height"]):
        level.setdefault(round(tick["top"] * MM, 2), []).append(tick["x0"] * MM + 1.5)
    assert {*upright.values(), *map(len, level.values())} == {2}
    edge = max((c for c in curves if not c["fill"]), key=lambda c: c["height"])["x0"] * MM
    pixels = np.asarray(render(pdf, page, PER_MM), int)
    return Piece(pixels, [edge, *sorted(upright)], {y: sorted(xs) for y, xs in level.items()})


def _folded(points, axis, at, way):
    """A quarter turn away from the print, of all that lies past `at`."""
    past, turned = way * (points[:, axis] - at) > 0, points.copy()
    turned[past, axis] = at - way * points[past, 2]
    turned[past, 2] = way * (points[past, axis] - at)
    return turned


def _area(piece, left, top, right, bottom):
    """The pixels that lie wholly within it: where each is, and its colour."""
    spans = (
        np.arange(int(a * PER_MM) + 2, int(b * PER_MM) - 1)
        for a, b in ((left, right), (top, bottom))
    )
    xs, ys = (grid.ravel() for grid in np.meshgrid(*spans))
    return np.column_stack([(xs + 0.5) / PER_MM, (ys + 0.5) / PER_MM, 0 * xs]), piece.pixels[ys, xs]


def closed(pdf):
    """Each face as it is seen from outside the closed box."""
    places, colors, corners = [], [], [0]
    for piece in pieces(pdf):
        top, bottom = piece.walls
        areas = [(piece.xs[0], top, piece.xs[-1], bottom)]
        for y in piece.ys.keys() - {top, bottom}:
            left, right = (x for x in piece.xs if piece.ys[y][0] < x < piece.ys[y][1])
            areas.append((left, y, right, top) if y < top else (left, bottom, right, y))
        for points, seen in (_area(piece, *area) for area in areas):
            places.append(points - (piece.xs[0] - corners[-1], top, 0))
            colors.append(seen)
        corners += [corners[-1] + x - piece.xs[0] for x in piece.xs[1:]]
    points = _folded(_folded(np.concatenate(places), 1, 0, -1), 1, bottom - top, 1)
    for corner in reversed(corners[1:-1]):
        points = _folded(points, 0, corner, 1)
    return {name: _seen(points, np.concatenate(colors), *ways) for name, ways in VIEWS.items()}


def _seen(points, colors, right, down):
    away = points @ np.cross(right, down)
    nearest = away < away.min() + 0.01
    xs, ys = (
        np.rint((points[nearest] @ w - (points[nearest] @ w).min()) * PER_MM).astype(int)
        for w in (right, down)
    )
    picture = np.full((ys.max() + 1, xs.max() + 1, 3), -1)
    picture[ys, xs] = colors[nearest]
    return picture
