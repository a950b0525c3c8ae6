"""Share a stack's room among its children, and give each its slot."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from cardgen.core.diagnostics import InputError
from cardgen.core.geometry import Box, Point
from cardgen.game.nodes import Node
from cardgen.game.schema.elements import GroupSpec, ImageSpec
from cardgen.layout.cards.setting_reader import AvailableSpace, SettingReader, StackSlot

SLACK = 1e-3
# How much of the spare room lies before a thing.
_BEFORE = {"center": 0.5, "middle": 0.5, "right": 1.0, "bottom": 1.0}
_SHRINK_STEPS = 32


class IntrinsicSize(NamedTuple):
    """`stated` says of the width and the height whether a box gave it. `nudge` moves the slot."""

    width: float
    height: float
    stated: tuple[bool, bool] = (False, False)
    nudge: Point = (0, 0)

    def fits(self, width: float, height: float) -> bool:
        return self.width <= width + SLACK and self.height <= height + SLACK


Measure = Callable[[AvailableSpace], IntrinsicSize]


class StackItem(NamedTuple):
    """An element that shows on this card, or one copy of it. A backdrop has no `measure`.

    It `is_faulty` if a fault kept it, or something in it, from being measured.
    """

    node: Node
    reader: SettingReader
    measure: Measure | None
    is_faulty: bool = False


class MeasuredItem(NamedTuple):
    """What a child was offered, and what it needs of that."""

    child: StackItem
    room: AvailableSpace
    need: IntrinsicSize


def largest_fitting(
    measure: Measure, room: AvailableSpace, width: float, height: float
) -> AvailableSpace:
    """With its text shrunk no further than it must be, or as far as it can be."""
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


def offers(
    children: Sequence[StackItem], across: bool, gap: float, room: AvailableSpace
) -> list[MeasuredItem]:
    made = [_offered(child, room) for child in children if child.measure]
    if not across:
        return made
    # A picture beside other things is as tall as they are.
    tallest = max((offer.need.height for offer in made if not _is_free_picture(offer)), default=0)
    low = room._replace(height=tallest or room.height)
    made = [_offered(offer.child, low) if _is_free_picture(offer) else offer for offer in made]
    spare = room.width - gap * (len(made) - 1)
    return made if sum(offer.need.width for offer in made) <= spare else _narrowed(made, spare)


def _offered(child: StackItem, room: AvailableSpace) -> MeasuredItem:
    assert child.measure
    return MeasuredItem(child, room, child.measure(room))


def _is_free_picture(offer: MeasuredItem) -> bool:
    return isinstance(offer.child.node.spec, ImageSpec) and not any(offer.need.stated)


def _narrowed(wide: Sequence[MeasuredItem], width: float) -> list[MeasuredItem]:
    """What cannot wrap keeps its width. The rest is shared evenly, as far as it is wanted."""
    least = list(map(_least_width, wide))
    wants = sorted((offer.need.width - least[at], at) for at, offer in enumerate(wide))
    spare, narrowed = max(width - sum(least), 0), list(wide)
    for served, (wanted, at) in enumerate(wants):
        share = min(wanted, spare / (len(wants) - served))
        if share < wanted:
            narrowed[at] = _offered(wide[at].child, wide[at].room._replace(width=least[at] + share))
        spare -= share
    return narrowed


def _least_width(offer: MeasuredItem) -> float:
    if offer.need.stated[0] or _is_free_picture(offer):
        return offer.need.width
    with suppress(InputError):  # A width such as "100% - 2mm" makes no sense of no room at all.
        return _offered(offer.child, offer.room._replace(width=0)).need.width
    return 0


def total(made: Sequence[MeasuredItem], across: bool, gap: float) -> IntrinsicSize:
    widths, heights = [o.need.width for o in made], [o.need.height for o in made]
    gaps = gap * max(len(made) - 1, 0)
    if across:
        return IntrinsicSize(sum(widths) + gaps, max(heights, default=0))
    return IntrinsicSize(max(widths, default=0), sum(heights) + gaps)


def aligned(need: IntrinsicSize, box: Box, align: str | None, valign: str | None) -> Box:
    x = box.x + max(box.width - need.width, 0) * _BEFORE.get(align or "", 0)
    y = box.y + max(box.height - need.height, 0) * _BEFORE.get(valign or "", 0)
    return Box(x, y, need.width, need.height)


def slots(
    made: Sequence[MeasuredItem], spec: GroupSpec, gap: float, box: Box
) -> Iterator[StackSlot]:
    across = spec.stack == "across"
    whole, way = total(made, across, gap), (spec.align if across else spec.valign)
    spare = max(box.width - whole.width if across else box.height - whole.height, 0)
    growing = sum(offer.child.node.spec.grow for offer in made)
    if way == "spread" and not growing and len(made) > 1:
        gap += spare / (len(made) - 1)
    at = (box.x if across else box.y) + (0 if growing else spare * _BEFORE.get(way or "", 0))
    for offer in made:
        extra = spare / growing if offer.child.node.spec.grow else 0
        length = extra + (offer.need.width if across else offer.need.height)
        if across:
            slot = _in_column(offer, box._replace(x=at, width=length), spec.valign)
        else:
            slot = _in_row(offer, box._replace(y=at, height=length), spec.align)
        yield slot._replace(
            box=slot.box.shifted(*offer.need.nudge), room=_final(offer, slot.box, across)
        )
        at += length + gap


def _in_row(offer: MeasuredItem, row: Box, align: str | None) -> StackSlot:
    """A child of a downward stack spans it, unless it has a width or the stack aligns it."""
    spec, need = offer.child.node.spec, offer.need._replace(height=row.height)
    aligns = align not in (None, "spread")
    hugs = isinstance(spec, GroupSpec) and (
        spec.hug in (True, "width") or (aligns and need.width > 0)
    )
    box = aligned(need, row, align, None) if need.stated[0] or hugs else row
    return StackSlot(box, offer.room, align=align if aligns else None)


def _in_column(offer: MeasuredItem, column: Box, valign: str | None) -> StackSlot:
    """A child of a stack across lies in the middle, unless it is of a kind that spans it."""
    spec, need = offer.child.node.spec, offer.need._replace(width=column.width)
    is_column = (
        isinstance(spec, GroupSpec) and spec.stack == "down" and spec.hug not in (True, "height")
    )
    spans = (
        (is_column and not valign) or (isinstance(spec, ImageSpec) and spec.grow) or not need.height
    )
    if spans and not need.stated[1]:
        return StackSlot(column, offer.room)
    middle = valign in (None, "middle") and not need.stated[1]
    return StackSlot(
        aligned(need, column, None, valign or "middle"),
        offer.room,
        valign="middle" if middle else None,
    )


def _final(offer: MeasuredItem, box: Box, across: bool) -> AvailableSpace:
    """A side that is stated or has grown is the child's own, to fit its text in by itself."""
    grows, (width, height) = offer.child.node.spec.grow, offer.need.stated
    return AvailableSpace(
        box.width if width or (grows and across) else offer.room.width,
        box.height if height or (grows and not across) else offer.room.height,
        1 if width and height else offer.room.text_scale,
    )
