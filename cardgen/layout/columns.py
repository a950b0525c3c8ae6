"""Break strips into columns."""

import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

from cardgen.geometry import Box, zoom
from cardgen.layout.stacks import Strip
from cardgen.scene import Group

GUTTER = 7.0
# The type may be as small as the last of these, where that saves a sheet.
_POINTS = (11.2, 10.8, 10.4, 10, 9.7, 9.4, 9.2, 9, 8.8, 8.6)
# A page or a column less full than this looks like a mistake.
_SCRAP = 1 / 3

Column = list[Strip]


class Frame(NamedTuple):
    """The text area of a page, in columns. The first page's starts `drop` lower."""

    area: Box
    columns: int
    drop: float

    @property
    def width(self) -> float:
        return (self.area.width + GUTTER) / self.columns - GUTTER

    def height(self, column: int) -> float:
        return self.area.height - self.drop * (column < self.columns)

    def pages(self, columns: Sequence[Column]) -> int:
        return math.ceil(len(columns) / self.columns)


def columns_of(set_at: Callable[[float], list[Strip]], frame: Frame) -> list[Column]:
    """In the largest type that takes the fewest sheets, with sections whole if that looks well."""
    set_at = cache(set_at)
    flow_at = cache(lambda points: _by_page(_flow, set_at(points), frame))

    def largest_within(pages: float) -> float:
        return next(points for points in _POINTS if frame.pages(flow_at(points)) <= pages)

    fewest = frame.pages(flow_at(_POINTS[-1]))
    allowed = fewest + fewest % 2 if fewest <= 4 else math.inf
    roomy = flow_at(largest_within(allowed))
    if fewest < frame.pages(roomy) <= 4 and _ends_in_a_scrap(roomy, frame):
        allowed = fewest
    points = largest_within(allowed)
    for smaller in _POINTS[_POINTS.index(points) :][:3]:
        whole = _by_page(_flow, _in_sections(set_at(smaller)), frame)
        full = all(_height(each) > 0.66 * frame.height(n) for n, each in enumerate(whole[:-1]))
        if full and frame.pages(whole) <= allowed and len(whole) % frame.columns == 0:
            return whole
    return _by_page(_evened, set_at(points), frame)


def _by_page(
    fill: Callable[[list[Strip], Frame], list[Column]], strips: list[Strip], frame: Frame
) -> list[Column]:
    """What follows a page break starts on a new page, which has no banner."""
    columns: list[Column] = []
    for is_break, part in groupby(strips, lambda strip: strip.page_break):
        if not is_break:
            columns += [[] for _ in range(-len(columns) % frame.columns)]
            columns += fill(list(part), frame._replace(drop=0) if columns else frame)
    return columns or [[]]


def _ends_in_a_scrap(columns: Sequence[Column], frame: Frame) -> bool:
    last = columns[(frame.pages(columns) - 1) * frame.columns :]
    return sum(map(_height, last)) < _SCRAP * frame.columns * frame.area.height


def _in_sections(strips: list[Strip]) -> list[Strip]:
    tied = [s._replace(keep=s.keep or not after.bookmark) for s, after in pairwise(strips)]
    return tied + strips[-1:]


def _evened(strips: list[Strip], frame: Frame) -> list[Column]:
    """With the last page's columns as nearly level as they can be."""
    best = _flow(strips, frame)
    pages = frame.pages(best)
    last, low, high = (pages - 1) * frame.columns, 0.0, frame.area.height
    while high - low > 1 and frame.columns > 1:
        tried = _flow(strips, frame, last, middle := (low + high) / 2)
        if frame.pages(tried) <= pages:
            best, high = tried, middle
        else:
            low = middle
    return best


def _flow(
    strips: Sequence[Strip], frame: Frame, last: int = 0, cap: float = math.inf
) -> list[Column]:
    """Columns from `last` on are no taller than `cap`, unless one run alone is."""
    columns: list[Column] = [[]]
    used, waiting = 0.0, deque(_runs(strips, 0.9 * frame.height(0)))
    while waiting:
        run, index = waiting.popleft(), len(columns) - 1
        if len(run) > 1 and _height(run) > frame.height(index + bool(columns[-1])):
            waiting.extendleft(reversed(_broken(run, frame, used)))
            continue
        room = min(frame.height(index), cap if index >= last else math.inf)
        if columns[-1] and used + _height(run) > room:
            columns.append([])
            run, used = [*filter(None, [run[0].header]), *run], 0
        if not columns[-1]:
            run = [run[0]._replace(before=0), *run[1:]]
        columns[-1] += run
        used += _height(run)
    return columns


def _broken(run: list[Strip], frame: Frame, used: float) -> list[list[Strip]]:
    """A run that no column can hold: parted from its lead-in, or else free to break anywhere."""
    table = next((n - 1 for n, strip in enumerate(run) if strip.header), 0)
    led_in = table > 0 and not run[table - 1].bookmark
    filled = used + _height(run[:table]) > _SCRAP * frame.area.height
    if led_in and filled and _height(run[table:]) <= frame.area.height:
        return [run[:table], run[table:]]
    start = 4 if len(run) > 4 and _height(run[:4]) < frame.height(0) / 3 else 1
    return [run[:start], *([strip] for strip in run[start:])]


def _height(strips: Sequence[Strip]) -> float:
    return sum(strip.before + strip.height for strip in strips)


def _runs(strips: Sequence[Strip], tallest: float) -> Iterator[list[Strip]]:
    """Strips that should stay together. One that is too tall by itself is made smaller."""
    run: list[Strip] = []
    for index, strip in enumerate(strips, 1):
        if strip.height > tallest:
            shrunk = Group(strip.ops, zoom(tallest / strip.height))
            strip = strip._replace(height=tallest, ops=(shrunk,))
        run.append(strip)
        if not strip.keep or index == len(strips):
            yield run
            run = []
