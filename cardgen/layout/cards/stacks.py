"""Measure the children of a group that show on a card, and share a stack's room among them."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from cardgen.core.diagnostics import InputError
from cardgen.core.geometry import Box, Point
from cardgen.game.nodes import Node
from cardgen.game.schema.elements import (
    CentredBox,
    ElementSpec,
    GroupSpec,
    ImageSpec,
    LineSpec,
    TextSpec,
)
from cardgen.layout.cards.image_element import is_left_out, picture_of
from cardgen.layout.cards.repeats import ElementCounter, RepeatTables, only_counts, repeated_rows
from cardgen.layout.cards.setting_reader import AUTO, AvailableSpace, SettingReader, StackSlot
from cardgen.layout.cards.text_element import measure_text
from cardgen.layout.cards.text_spans import is_blank

SLACK = 1e-3
# How much of the spare room lies before a thing.
_SHARE_BEFORE = {"center": 0.5, "middle": 0.5, "right": 1.0, "bottom": 1.0}
_SHRINK_STEPS = 32
# Measuring counts towards the limit on elements, as this share of one.
_MEASURING_COST = 0.05


class IntrinsicSize(NamedTuple):
    """The room that an element needs, and a `nudge` that moves its slot.

    `stated` says of the width and of the height whether the element's box gave it.
    """

    width: float
    height: float
    stated: tuple[bool, bool] = (False, False)
    nudge: Point = (0, 0)

    def fits(self, width: float, height: float) -> bool:
        return self.width <= width + SLACK and self.height <= height + SLACK


Measure = Callable[[AvailableSpace], IntrinsicSize]


class StackItem(NamedTuple):
    """An element that shows on this card, or one copy of it. A backdrop has no `measure`.

    It `has_error` if one kept it, or something in it, from being measured.
    """

    node: Node
    reader: SettingReader
    measure: Measure | None
    has_error: bool = False


class MeasuredItem(NamedTuple):
    """What a child was offered, and what it needs of that."""

    child: StackItem
    room: AvailableSpace
    need: IntrinsicSize


class IntrinsicSizes:
    """Measures children. One with an error is always kept, so that placing it reports that."""

    def __init__(self, tables: RepeatTables, counter: ElementCounter) -> None:
        self._tables, self._counter = tables, counter

    def children(self, node: Node, spec: GroupSpec, reader: SettingReader) -> list[StackItem]:
        """Return the children that are neither hidden nor blank on this card."""
        inside, found = reader.within(spec), []
        for child in node.children:
            try:
                found += list(self._copies(child, spec.stack, inside))
            except InputError:
                measure = None if child.spec.repeat else _zero_size
                found.append(StackItem(child, inside, measure, has_error=True))
        return found

    def group_measure(
        self, spec: GroupSpec, children: Sequence[StackItem], reader: SettingReader
    ) -> Measure:
        def measure(room: AvailableSpace) -> IntrinsicSize:
            across, down = padding_of(spec, room, reader)
            inner = within_padding(room, across, down)
            if spec.stack:
                is_across, gap = spec.stack == "across", gap_of(spec, inner, reader)
                need = total_size(measure_items(children, is_across, gap, inner), is_across, gap)
            else:
                need = _overlaid([child.measure(inner) for child in children if child.measure])
            return IntrinsicSize(need.width + 2 * across, need.height + 2 * down)

        return measure

    def _copies(self, node: Node, stack: str | None, reader: SettingReader) -> Iterator[StackItem]:
        repeat = node.spec.repeat
        if repeat and not (stack and only_counts(repeat)):
            yield StackItem(node, reader, None)
            return
        if not (repeat and repeat.over) and not reader.shows(node):
            return
        for row in repeated_rows(node, repeat, reader, self._tables) if repeat else (reader.row,):
            own = reader._replace(row=row)
            if own.shows(node) and (child := self._child(node, stack, own)):
                yield child

    def _child(self, node: Node, stack: str | None, reader: SettingReader) -> StackItem | None:
        self._counter.add(_MEASURING_COST)
        spec, has_error = node.spec, False
        if isinstance(spec, GroupSpec):
            children = self.children(node, spec, reader)
            # Where it has a box of its own, its backdrop stays.
            if is_emptied(node, children) and not (children and spec.box):
                return None
            flows = any(child.measure for child in children)
            has_error = any(child.has_error for child in children)
            content = self.group_measure(spec, children, reader) if flows else _figure_measure(spec)
        elif _is_empty(spec, reader):
            return None
        else:
            content = _content_measure(node, stack, reader)
        return StackItem(
            node, reader, self._with_own_box(node, content, bool(stack), reader), has_error
        )

    def _with_own_box(
        self, node: Node, content: Measure | None, stacked: bool, reader: SettingReader
    ) -> Measure | None:
        """Let a child's box, if it has one, decide its size.

        Outside a stack, a box in percent follows the group, and so cannot decide the group's size.
        """
        box = node.spec.box
        if box is None:
            measure = content
        elif isinstance(box, CentredBox | tuple) and (stacked or "%" not in str(_box_sides(box))):
            measure = partial(_size_in_box, box, content or _zero_size, reader)
        else:
            measure = None

        def counted(room: AvailableSpace) -> IntrinsicSize:
            assert measure
            self._counter.add(_MEASURING_COST)
            return measure(room)

        return measure and cache(counted)


def largest_fitting(
    measure: Measure, room: AvailableSpace, width: float, height: float
) -> AvailableSpace:
    """Return the room with its text shrunk no further than it must be, or as far as it can be."""
    if measure(room).fits(width, height):
        return room
    fitting, too_large = 0, _SHRINK_STEPS

    def at(step: int) -> AvailableSpace:
        return room._replace(text_scale=room.text_scale * step / _SHRINK_STEPS)

    while too_large - fitting > 1:
        middle = (fitting + too_large) // 2
        fits = measure(at(middle)).fits(width, height)
        fitting, too_large = (middle, too_large) if fits else (fitting, middle)
    return at(fitting)


def measure_items(
    children: Sequence[StackItem], across: bool, gap: float, room: AvailableSpace
) -> list[MeasuredItem]:
    items = [_measure_item(child, room) for child in children if child.measure]
    if not across:
        return items
    # A picture beside other things is as tall as they are.
    tallest = max((item.need.height for item in items if not _is_free_picture(item)), default=0)
    low = room._replace(height=tallest or room.height)
    items = [_measure_item(item.child, low) if _is_free_picture(item) else item for item in items]
    spare = room.width - gap * (len(items) - 1)
    return items if sum(item.need.width for item in items) <= spare else _narrowed(items, spare)


def _measure_item(child: StackItem, room: AvailableSpace) -> MeasuredItem:
    assert child.measure
    return MeasuredItem(child, room, child.measure(room))


def _is_free_picture(item: MeasuredItem) -> bool:
    return isinstance(item.child.node.spec, ImageSpec) and not any(item.need.stated)


def _narrowed(wide: Sequence[MeasuredItem], width: float) -> list[MeasuredItem]:
    """Fit items into a width. What cannot wrap keeps its own, and the rest is shared evenly."""
    least = list(map(_least_width, wide))
    demands = sorted((item.need.width - least[at], at) for at, item in enumerate(wide))
    spare, narrowed = max(width - sum(least), 0), list(wide)
    for served, (wanted, at) in enumerate(demands):
        share = min(wanted, spare / (len(demands) - served))
        if share < wanted:
            narrowed[at] = _measure_item(
                wide[at].child, wide[at].room._replace(width=least[at] + share)
            )
        spare -= share
    return narrowed


def _least_width(item: MeasuredItem) -> float:
    if item.need.stated[0] or _is_free_picture(item):
        return item.need.width
    with suppress(InputError):  # A width such as "100% - 2mm" makes no sense of no room at all.
        return _measure_item(item.child, item.room._replace(width=0)).need.width
    return 0


def total_size(items: Sequence[MeasuredItem], across: bool, gap: float) -> IntrinsicSize:
    widths, heights = [item.need.width for item in items], [item.need.height for item in items]
    gaps = gap * max(len(items) - 1, 0)
    if across:
        return IntrinsicSize(sum(widths) + gaps, max(heights, default=0))
    return IntrinsicSize(max(widths, default=0), sum(heights) + gaps)


def aligned(need: IntrinsicSize, box: Box, align: str | None, valign: str | None) -> Box:
    x = box.x + max(box.width - need.width, 0) * _SHARE_BEFORE.get(align or "", 0)
    y = box.y + max(box.height - need.height, 0) * _SHARE_BEFORE.get(valign or "", 0)
    return Box(x, y, need.width, need.height)


def stack_slots(
    items: Sequence[MeasuredItem], spec: GroupSpec, gap: float, box: Box
) -> Iterator[StackSlot]:
    across = spec.stack == "across"
    whole, alignment = total_size(items, across, gap), (spec.align if across else spec.valign)
    spare = max(box.width - whole.width if across else box.height - whole.height, 0)
    growing = sum(item.child.node.spec.grow for item in items)
    if alignment == "spread" and not growing and len(items) > 1:
        gap += spare / (len(items) - 1)
    at = (box.x if across else box.y) + (
        0 if growing else spare * _SHARE_BEFORE.get(alignment or "", 0)
    )
    for item in items:
        extra = spare / growing if item.child.node.spec.grow else 0
        length = extra + (item.need.width if across else item.need.height)
        if across:
            slot = _in_column(item, box._replace(x=at, width=length), spec.valign)
        else:
            slot = _in_row(item, box._replace(y=at, height=length), spec.align)
        yield slot._replace(
            box=slot.box.shifted(*item.need.nudge), room=_final_room(item, slot.box, across)
        )
        at += length + gap


def _in_row(item: MeasuredItem, row: Box, align: str | None) -> StackSlot:
    """Place a child of a downward stack. It spans it, unless it has a width or is aligned."""
    spec, need = item.child.node.spec, item.need._replace(height=row.height)
    aligns = align not in (None, "spread")
    hugs = isinstance(spec, GroupSpec) and (
        spec.hug in (True, "width") or (aligns and need.width > 0)
    )
    box = aligned(need, row, align, None) if need.stated[0] or hugs else row
    return StackSlot(box, item.room, align=align if aligns else None)


def _in_column(item: MeasuredItem, column: Box, valign: str | None) -> StackSlot:
    """Place a child of a stack across. It lies in the middle, unless its kind spans the stack."""
    spec, need = item.child.node.spec, item.need._replace(width=column.width)
    is_column = (
        isinstance(spec, GroupSpec) and spec.stack == "down" and spec.hug not in (True, "height")
    )
    spans = (
        (is_column and not valign) or (isinstance(spec, ImageSpec) and spec.grow) or not need.height
    )
    if spans and not need.stated[1]:
        return StackSlot(column, item.room)
    middle = valign in (None, "middle") and not need.stated[1]
    return StackSlot(
        aligned(need, column, None, valign or "middle"),
        item.room,
        valign="middle" if middle else None,
    )


def _final_room(item: MeasuredItem, box: Box, across: bool) -> AvailableSpace:
    """Return the room for a child's text. A side that is stated or has grown is all its own."""
    grows, (width, height) = item.child.node.spec.grow, item.need.stated
    return AvailableSpace(
        box.width if width or (grows and across) else item.room.width,
        box.height if height or (grows and not across) else item.room.height,
        1 if width and height else item.room.text_scale,
    )


def padding_of(spec: GroupSpec, room: AvailableSpace, reader: SettingReader) -> Point:
    if isinstance(spec.padding, str):
        return (reader.nonnegative_length(spec.padding, min(room.width, room.height)),) * 2
    across, down = map(reader.nonnegative_length, spec.padding, (room.width, room.height))
    return across, down


def within_padding(room: AvailableSpace, across: float, down: float) -> AvailableSpace:
    return AvailableSpace(
        max(room.width - 2 * across, 0), max(room.height - 2 * down, 0), room.text_scale
    )


def gap_of(spec: GroupSpec, room: AvailableSpace, reader: SettingReader) -> float:
    return reader.length(spec.gap, room.width if spec.stack == "across" else room.height)


def is_emptied(node: Node, children: Sequence[StackItem]) -> bool:
    """Tell whether a group has lost all that gives it a size, as a panel whose text is blank."""
    lost = {child.node for child in children} != {*node.children}
    return lost and not any(child.measure or child.has_error for child in children)


def _is_empty(spec: ElementSpec, reader: SettingReader) -> bool:
    if isinstance(spec, TextSpec):
        return is_blank(spec, reader)
    if isinstance(spec, ImageSpec):
        return not reader.or_default(spec.src, "") or is_left_out(spec, reader)
    return False


def _content_measure(node: Node, stack: str | None, reader: SettingReader) -> Measure | None:
    spec = node.spec
    if isinstance(spec, TextSpec) and not spec.arc:
        return partial(_text_size, node, spec, reader)
    if isinstance(spec, ImageSpec) and spec.fit != "card":
        by_height = _is_sized_by_height(spec, stack)
        return _least_size if spec.grow else partial(_image_size, spec, by_height, reader)
    return _figure_measure(spec)


def _figure_measure(spec: ElementSpec) -> Measure | None:
    """Return no measure for a figure, which is then a backdrop, unless it is a rule or it grows."""
    return _zero_size if spec.grow or isinstance(spec, LineSpec) else None


def _zero_size(room: AvailableSpace) -> IntrinsicSize:
    return IntrinsicSize(0, 0)


def _least_size(room: AvailableSpace) -> IntrinsicSize:
    """Return a speck of room, since a picture cannot be drawn in none at all."""
    return IntrinsicSize(10 * SLACK, 10 * SLACK)


def _text_size(
    node: Node, spec: TextSpec, reader: SettingReader, room: AvailableSpace
) -> IntrinsicSize:
    """Measure a text. A word too long for the room is the text's error, and not the stack's."""
    offered = reader._replace(slot=StackSlot(reader.parent, room), text_scale=room.text_scale)
    with suppress(InputError):
        text = measure_text(node, spec, room.width, math.inf, offered)
        return IntrinsicSize(min(text.width + SLACK / 10, room.width), text.height)
    return IntrinsicSize(0, 0)


def _is_sized_by_height(spec: ImageSpec, stack: str | None) -> bool:
    """Tell whether a picture's width follows from its height."""
    sides = _box_sides(spec.box) if isinstance(spec.box, CentredBox | tuple) else (AUTO, AUTO)
    return stack == "across" if sides == (AUTO, AUTO) else sides[0] == AUTO


def _image_size(
    spec: ImageSpec, by_height: bool, reader: SettingReader, room: AvailableSpace
) -> IntrinsicSize:
    with suppress(InputError):
        picture = picture_of(spec, reader)
        scale = room.height / picture.height if by_height else room.width / picture.width
        return IntrinsicSize(picture.width * scale, picture.height * scale)
    return IntrinsicSize(0, 0)


def _box_sides(box: CentredBox | tuple[str, str, str, str]) -> tuple[str, str]:
    if isinstance(box, tuple):
        return box[2], box[3]
    return (box.size, box.size) if isinstance(box.size, str) else box.size


def _size_in_box(
    box: CentredBox | tuple[str, str, str, str],
    content: Measure,
    reader: SettingReader,
    room: AvailableSpace,
) -> IntrinsicSize:
    """Take a child's size from its box, whose position nudges it from where it would be."""
    whole = Box(0, 0, room.width, room.height)
    reader, texts = reader._replace(parent=whole), _box_sides(box)
    stated = texts[0] != AUTO, texts[1] != AUTO
    if all(stated):
        width, height = reader.box(box).size
    else:
        width, height = (
            side if text == AUTO else reader.nonnegative_length(text, side)
            for text, side in zip(texts, whole.size, strict=True)
        )
        need = content(AvailableSpace(width, height, room.text_scale))
        width, height = width if stated[0] else need.width, height if stated[1] else need.height
    x, y = reader.point(box.center if isinstance(box, CentredBox) else box, whole)
    from_x, from_y = whole.centre if isinstance(box, CentredBox) else (0, 0)
    return IntrinsicSize(width, height, stated, (x - from_x, y - from_y))


def _overlaid(sizes: Sequence[IntrinsicSize]) -> IntrinsicSize:
    widths = (need.width + max(need.nudge[0], 0) for need in sizes)
    heights = (need.height + max(need.nudge[1], 0) for need in sizes)
    return IntrinsicSize(max(widths, default=0), max(heights, default=0))
