"""Measure the children of a group that show on a card, and share a stack's room among them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from cardgen.core.diagnostics import InputError
from cardgen.core.geometry import Box
from cardgen.game.element_tree import ElementNode
from cardgen.game.schema.element_values import CentredBox
from cardgen.layout.cards.repeats import (
    ElementCounter,
    hides_every_copy,
    only_counts,
    repeated_rows,
)
from cardgen.layout.cards.setting_reader import AUTO, AvailableSpace, SettingReader, StackSlot
from cardgen.layout.cards.table_reader import TableReader
from cardgen.layout.elements.base import IntrinsicSize, Measure, StackItem, element_of, zero_size

# How much of the spare room lies before a thing.
_SHARE_BEFORE = {"center": 0.5, "middle": 0.5, "right": 1.0, "bottom": 1.0}
_SHRINK_STEPS = 32
# Measuring counts towards the limit on elements, as this share of one.
_MEASURING_COST = 0.05


class MeasuredItem(NamedTuple):
    """What a child was offered, and what it needs of that."""

    child: StackItem
    room: AvailableSpace
    need: IntrinsicSize


class ChildMeasurer:
    """Measures children. One with an error is always kept, so that placing it reports that."""

    def __init__(self, tables: TableReader, counter: ElementCounter) -> None:
        self._tables, self._counter = tables, counter

    def children(
        self, node: ElementNode, stack: str | None, reader: SettingReader
    ) -> list[StackItem]:
        """Return the children that are neither hidden nor blank on this card."""
        inside, found = reader.within(node), []
        for child in (each.on(inside.row) for each in node.children):
            try:
                found += list(self._copies(child, stack, inside))
            except InputError:
                measure = None if child.spec.repeat else zero_size
                found.append(StackItem(child, inside, measure, has_error=True))
        return found

    def _copies(
        self, node: ElementNode, stack: str | None, reader: SettingReader
    ) -> Iterator[StackItem]:
        repeat = node.spec.repeat
        if repeat and not (stack and only_counts(repeat)):
            yield StackItem(node, reader, None)
            return
        if hides_every_copy(node, reader):
            return
        for row in repeated_rows(node, repeat, reader, self._tables) if repeat else (reader.row,):
            own = reader._replace(row=row)
            if own.shows(node) and (child := self._child(node, stack, own)):
                yield child

    def _child(
        self, node: ElementNode, stack: str | None, reader: SettingReader
    ) -> StackItem | None:
        self._counter.add(_MEASURING_COST)
        if not (item := element_of(node).stack_item(node, stack, reader, self.children)):
            return None
        measure = self._with_own_box(node, item.measure, bool(stack), reader)
        return StackItem(node, reader, measure, item.has_error)

    def _with_own_box(
        self, node: ElementNode, content: Measure | None, stacked: bool, reader: SettingReader
    ) -> Measure | None:
        """Let a child's box, if it has one, decide its size.

        Outside a stack, a box in percent follows the group, and so cannot decide the group's size.
        """
        box = node.spec.box
        if box is None:
            measure = content
        elif isinstance(box, CentredBox | tuple) and (stacked or "%" not in str(box_sides(box))):
            measure = partial(_size_in_box, box, content or zero_size, reader)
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
    return element_of(item.child.node).keeps_proportions and not any(item.need.stated)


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
    items: Sequence[MeasuredItem],
    across: bool,
    gap: float,
    box: Box,
    align: str | None,
    valign: str | None,
) -> Iterator[StackSlot]:
    whole, alignment = total_size(items, across, gap), (align if across else valign)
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
            slot = _in_column(item, box._replace(x=at, width=length), valign)
        else:
            slot = _in_row(item, box._replace(y=at, height=length), align)
        yield slot._replace(
            box=slot.box.shifted(*item.need.nudge), room=_final_room(item, slot.box, across)
        )
        at += length + gap


def _in_row(item: MeasuredItem, row: Box, align: str | None) -> StackSlot:
    """Place a child of a downward stack. It spans it, unless it has a width or is aligned."""
    need, aligns = item.need._replace(height=row.height), align not in (None, "spread")
    spans = element_of(item.child.node).spans_row(aligns and need.width > 0)
    box = row if spans and not need.stated[0] else aligned(need, row, align, None)
    return StackSlot(box, item.room, align=align if aligns else None)


def _in_column(item: MeasuredItem, column: Box, valign: str | None) -> StackSlot:
    """Place a child of a stack across. It lies in the middle, unless its kind spans the stack."""
    need = item.need._replace(width=column.width)
    spans = element_of(item.child.node).spans_column(bool(valign)) or not need.height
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


def box_sides(box: CentredBox | tuple[str, str, str, str]) -> tuple[str, str]:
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
    reader, texts = reader._replace(parent=whole), box_sides(box)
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
