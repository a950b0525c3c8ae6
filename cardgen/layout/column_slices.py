"""Put measured things together, and stack them in slices between which a column may break."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from cardgen.core.colors import Color
from cardgen.core.geometry import Box, Point, polyline, rectangle, translation
from cardgen.core.origins import Origin
from cardgen.core.scene import Group, Scene, Shape, Stroke
from cardgen.layout.measure_and_place import MeasuredBox, arrange, drawn


class ColumnSlice(NamedTuple):
    """A piece of a column's content that cannot break, and how it flows.

    `gap` is the space above it, and `keep` ties it to the next. `header` is repeated above it if a
    column starts here. A `wide` one spans all the columns. After one that `ends_band`, reading goes
    on in the next column before it goes down the page. One that is `captioned` stays with the next
    even where a long run has to be broken up.
    """

    content: MeasuredBox
    gap: float = 0
    keep: bool = False
    bookmark: str = ""
    header: "ColumnSlice | None" = None
    page_break: bool = False
    column_break: bool = False
    wide: bool = False
    ends_band: bool = False
    origin: Origin | None = None
    captioned: bool = False

    @property
    def height(self) -> float:
        return self.content.height

    def with_origin(self, origin: Origin | None) -> "ColumnSlice":
        """Return a copy with an origin, unless a block inside this one has given it its own."""
        return self._replace(content=self.content.with_origin(origin), origin=self.origin or origin)

    def indented(self, by: float) -> "ColumnSlice":
        return self._replace(content=padded(self.content, left=by))


def scene_box(scene: Scene) -> MeasuredBox:
    return drawn(
        scene.width, scene.height, lambda box: [Group(scene.ops, translation(box.x, box.y))]
    )


def ruled_line(width: float, stroke: Stroke) -> MeasuredBox:
    def draw(box: Box) -> list[Shape]:
        return [Shape(polyline((box.x, box.y), (box.right, box.y)), None, stroke)]

    return drawn(width, 0, draw)


def panel(width: float, height: float, color: Color, radius: float) -> MeasuredBox:
    return drawn(width, height, lambda box: [Shape(rectangle(box, radius), color)])


def space(height: float) -> MeasuredBox:
    return arrange(0, height, ())


def padded(content: MeasuredBox, left: float = 0, top: float = 0, bottom: float = 0) -> MeasuredBox:
    return arrange(content.width + left, content.height + top + bottom, [(content, (left, top))])


def with_underlay(content: MeasuredBox, under: MeasuredBox) -> MeasuredBox:
    """Draw `under` first, from the same corner as the content. It takes no room."""
    return arrange(content.width, content.height, [(under, (0, 0)), (content, (0, 0))])


def underlined(content: MeasuredBox, width: float, stroke: Stroke) -> MeasuredBox:
    line = ruled_line(width, stroke)
    return arrange(width, content.height, [(content, (0, 0)), (line, (0, content.height))])


def stacked(slices: Iterable[ColumnSlice]) -> MeasuredBox:
    """Stack slices as one thing that cannot break, with no gap above the first."""
    y, parts = 0.0, list[tuple[MeasuredBox, Point]]()
    for each in slices:
        y += each.gap if parts else 0
        parts.append((each.content, (0, y)))
        y += each.height
    return arrange(max((content.width for content, _ in parts), default=0), y, parts)


def in_a_row(parts: Sequence[MeasuredBox]) -> MeasuredBox:
    """Put parts side by side, level at the top."""
    *lefts, width = accumulate((part.width for part in parts), initial=0.0)
    places = [(part, (left, 0.0)) for part, left in zip(parts, lefts, strict=True)]
    return arrange(width, max(part.height for part in parts), places)


def height_of(slices: Iterable[ColumnSlice]) -> float:
    return sum(each.gap + each.height for each in slices)


def with_gap_above(gap: float, slices: list[ColumnSlice]) -> list[ColumnSlice]:
    return [first._replace(gap=gap) for first in slices[:1]] + slices[1:]


def keep_together(slices: list[ColumnSlice]) -> list[ColumnSlice]:
    return [each._replace(keep=True) for each in slices[:-1]] + slices[-1:]


def keep_with_next_where(
    belong: Callable[[ColumnSlice, ColumnSlice], bool], slices: list[ColumnSlice]
) -> list[ColumnSlice]:
    """Also tie each slice to the next if the two `belong` together."""
    tied = [one._replace(keep=one.keep or belong(one, after)) for one, after in pairwise(slices)]
    return tied + slices[-1:]


def slice_across(stacks: Sequence[Sequence[ColumnSlice]], width: float) -> Iterator[ColumnSlice]:
    """Merge stacks that are already indented into the shortest slices that span them all."""
    waiting = [deque(stack) for stack in stacks]
    while any(waiting):
        height = max(stack[0].height for stack in waiting if stack)
        parts: list[tuple[MeasuredBox, Point]] = []
        for stack in waiting:
            y = 0.0
            while stack and y + stack[0].height <= height + 1e-6:
                parts.append((stack[0].content, (0, y)))
                y += stack.popleft().height
        yield ColumnSlice(arrange(width, height, parts))
