"""Strips: the slices of a column, between which it may break."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from cardgen.geometry import shift
from cardgen.scene import Group, Op


class Strip(NamedTuple):
    """`keep` ties it to the next. `header` is repeated above it if a column starts here."""

    height: float
    ops: tuple[Op, ...]
    before: float = 0
    keep: bool = False
    bookmark: str = ""
    header: "Strip | None" = None
    page_break: bool = False

    def moved(self, x: float, y: float = 0) -> "Strip":
        return self._replace(ops=(Group(self.ops, shift(x, y)),))


def stacked(strips: Iterable[Strip]) -> Strip:
    y, ops = 0.0, list[Op]()
    for strip in strips:
        y += strip.before if ops else 0
        ops.append(Group(strip.ops, shift(0, y)))
        y += strip.height
    return Strip(y, tuple(ops))


def spaced(strips: list[Strip], before: float) -> list[Strip]:
    return [strip._replace(before=before) for strip in strips[:1]] + strips[1:]


def together(strips: list[Strip]) -> list[Strip]:
    return [strip._replace(keep=True) for strip in strips[:-1]] + strips[-1:]


def side_by_side(cells: Sequence[Sequence[Strip]]) -> Iterator[Strip]:
    """Cells that already stand apart across the page, level at the top, in the thinnest slices."""
    waiting = [deque(cell) for cell in cells]
    while any(waiting):
        height, ops = max(cell[0].height for cell in waiting if cell), list[Op]()
        for cell in waiting:
            y = 0.0
            while cell and y + cell[0].height <= height + 1e-6:
                ops += cell[0].moved(0, y).ops
                y += cell.popleft().height
        yield Strip(height, tuple(ops))
