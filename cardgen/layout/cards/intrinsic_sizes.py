"""Which of a group's children show on a card, and how much room each needs."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial

from cardgen.core.diagnostics import InputError
from cardgen.core.geometry import Box, Point
from cardgen.game.nodes import Node
from cardgen.game.schema.elements import (
    Centred,
    Element,
    GroupSpec,
    ImageSpec,
    LineSpec,
    TextSpec,
)
from cardgen.layout.cards.image_element import is_left_out, picture_of
from cardgen.layout.cards.repeats import RepeatTables, only_counts, repeated_rows
from cardgen.layout.cards.setting_reader import AUTO, AvailableSpace, SettingReader, StackSlot
from cardgen.layout.cards.stacks import SLACK, IntrinsicSize, Measure, StackItem, offers, total
from cardgen.layout.cards.text_element import measure_text
from cardgen.layout.cards.text_spans import is_blank

# Measuring counts towards the limit on elements, as this share of one.
_EFFORT = 0.05


class IntrinsicSizes:
    """Measures children. A faulty one is always kept, so that placing it tells of its fault."""

    def __init__(self, tables: RepeatTables, count_in: Callable[[float], None]) -> None:
        self._tables, self._count_in = tables, count_in

    def children(self, node: Node, spec: GroupSpec, reader: SettingReader) -> list[StackItem]:
        """Those that are neither hidden nor blank."""
        inside, found = reader.within(spec), []
        for child in node.children:
            try:
                found += list(self._copies(child, spec.stack, inside))
            except InputError:
                measure = None if child.spec.repeat else _no_room
                found.append(StackItem(child, inside, measure, is_faulty=True))
        return found

    def of_group(
        self, spec: GroupSpec, children: Sequence[StackItem], reader: SettingReader
    ) -> Measure:
        def measure(room: AvailableSpace) -> IntrinsicSize:
            across, down = padding_of(spec, room, reader)
            inner = within_padding(room, across, down)
            if spec.stack:
                way, gap = spec.stack == "across", gap_of(spec, inner, reader)
                need = total(offers(children, way, gap, inner), way, gap)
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
        self._count_in(_EFFORT)
        spec, is_faulty = node.spec, False
        if isinstance(spec, GroupSpec):
            children = self.children(node, spec, reader)
            # Where it has a box of its own, its backdrop stays.
            if is_emptied(node, children) and not (children and spec.box):
                return None
            flows = any(child.measure for child in children)
            is_faulty = any(child.is_faulty for child in children)
            content = self.of_group(spec, children, reader) if flows else _of_figure(spec)
        elif _has_nothing(spec, reader):
            return None
        else:
            content = _of_content(node, stack, reader)
        return StackItem(
            node, reader, self._in_its_box(node, content, bool(stack), reader), is_faulty
        )

    def _in_its_box(
        self, node: Node, content: Measure | None, stacked: bool, reader: SettingReader
    ) -> Measure | None:
        """Outside a stack, a box in percent follows the group and cannot decide its size."""
        box = node.spec.box
        if box is None:
            measure = content
        elif isinstance(box, Centred | tuple) and (stacked or "%" not in str(_sides(box))):
            measure = partial(_boxed, box, content or _no_room, reader)
        else:
            measure = None

        def counted(room: AvailableSpace) -> IntrinsicSize:
            assert measure
            self._count_in(_EFFORT)
            return measure(room)

        return measure and cache(counted)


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
    return lost and not any(child.measure or child.is_faulty for child in children)


def _has_nothing(spec: Element, reader: SettingReader) -> bool:
    if isinstance(spec, TextSpec):
        return is_blank(spec, reader)
    if isinstance(spec, ImageSpec):
        return not reader.or_else(spec.src, "") or is_left_out(spec, reader)
    return False


def _of_content(node: Node, stack: str | None, reader: SettingReader) -> Measure | None:
    spec = node.spec
    if isinstance(spec, TextSpec) and not spec.arc:
        return partial(_of_text, node, spec, reader)
    if isinstance(spec, ImageSpec) and spec.fit != "card":
        by_height = _by_height(spec, stack)
        return _least_room if spec.grow else partial(_of_image, spec, by_height, reader)
    return _of_figure(spec)


def _of_figure(spec: Element) -> Measure | None:
    """What has no size of its own is a backdrop, unless it is a rule or it grows."""
    return _no_room if spec.grow or isinstance(spec, LineSpec) else None


def _no_room(room: AvailableSpace) -> IntrinsicSize:
    return IntrinsicSize(0, 0)


def _least_room(room: AvailableSpace) -> IntrinsicSize:
    """A picture cannot be drawn in none at all."""
    return IntrinsicSize(10 * SLACK, 10 * SLACK)


def _of_text(
    node: Node, spec: TextSpec, reader: SettingReader, room: AvailableSpace
) -> IntrinsicSize:
    """A word too long for the room is the text's own fault, and not the stack's."""
    offered = reader._replace(slot=StackSlot(reader.parent, room), text_scale=room.text_scale)
    with suppress(InputError):
        text = measure_text(node, spec, room.width, math.inf, offered)
        return IntrinsicSize(min(text.width + SLACK / 10, room.width), text.height)
    return IntrinsicSize(0, 0)


def _by_height(spec: ImageSpec, stack: str | None) -> bool:
    """Whether a picture's width follows from its height."""
    sides = _sides(spec.box) if isinstance(spec.box, Centred | tuple) else (AUTO, AUTO)
    return stack == "across" if sides == (AUTO, AUTO) else sides[0] == AUTO


def _of_image(
    spec: ImageSpec, by_height: bool, reader: SettingReader, room: AvailableSpace
) -> IntrinsicSize:
    with suppress(InputError):
        picture = picture_of(spec, reader)
        scale = room.height / picture.height if by_height else room.width / picture.width
        return IntrinsicSize(picture.width * scale, picture.height * scale)
    return IntrinsicSize(0, 0)


def _sides(box: Centred | tuple[str, str, str, str]) -> tuple[str, str]:
    if isinstance(box, tuple):
        return box[2], box[3]
    return (box.size, box.size) if isinstance(box.size, str) else box.size


def _boxed(
    box: Centred | tuple[str, str, str, str],
    content: Measure,
    reader: SettingReader,
    room: AvailableSpace,
) -> IntrinsicSize:
    """The box gives the size. Its position counts as a nudge from where the child would be."""
    whole = Box(0, 0, room.width, room.height)
    reader, texts = reader._replace(parent=whole), _sides(box)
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
    x, y = reader.point(box.center if isinstance(box, Centred) else box, whole)
    from_x, from_y = whole.centre if isinstance(box, Centred) else (0, 0)
    return IntrinsicSize(width, height, stated, (x - from_x, y - from_y))


def _overlaid(needs: Sequence[IntrinsicSize]) -> IntrinsicSize:
    widths = (need.width + max(need.nudge[0], 0) for need in needs)
    heights = (need.height + max(need.nudge[1], 0) for need in needs)
    return IntrinsicSize(max(widths, default=0), max(heights, default=0))
