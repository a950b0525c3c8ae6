"""Fit as many cards on a sheet as a printer can reach, and put each back behind its front."""

import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from cardgen.core.diagnostics import InputError
from cardgen.core.geometry import (
    Box,
    Matrix,
    Outline,
    Paper,
    rotation,
    transform_outline,
    translation,
)
from cardgen.core.shapes.card_shape import FIT_TOLERANCE, BleedAndGap, CardSize

# Most printers cannot print nearer than this to the paper's edge.
MARGIN = 6.35
# The depth of the strip, beside the cards, that takes the label and the ruler.
LABEL_DEPTH = 3.0
_FOLD_GUTTER = 4.0

# The direction in which a mirror moves things: "x" swaps left and right.
Axis = Literal["x", "y"]
# A page, its fold, and the part of it that fronts may fill.
_Room = tuple[Paper, Axis | None, Box]


class CardSlot(NamedTuple):
    """Where a trimmed card lies, and how far it is turned clockwise."""

    box: Box
    angle: int = 0

    def matrix(self, size: CardSize) -> Matrix:
        to_origin = translation(-size.width / 2, -size.height / 2)
        return to_origin.then(rotation(self.angle)).then(translation(*self.box.centre))

    def outline(self, size: CardSize) -> Outline:
        return transform_outline(size.outline(), self.matrix(size))


class SheetArrangement(NamedTuple):
    """The fronts on a page. With `fold`, they fill one half and their backs the other."""

    page: Paper
    size: CardSize
    spacing: BleedAndGap
    slots: tuple[CardSlot, ...]
    fold: Axis | None = None


def arrange(
    size: CardSize,
    paper: Paper,
    spacing: BleedAndGap,
    fold: bool = False,
    areas: Sequence[tuple[float, float]] = (),
) -> SheetArrangement:
    """Return the arrangement with the most cards, and the plainest among equals.

    It fills the page within its margins, or else the best of the widths and heights in `areas`.
    """
    rooms = list(
        _centred_rooms(paper, areas) if areas else _rooms_within_margins(paper, spacing, fold)
    )
    options = (
        SheetArrangement(page, size, spacing, _place(boxes, room, axis), axis)
        for packer in size.shape.packers
        for page, axis, room in rooms
        for boxes in packer(size, room, spacing.gap)
        if boxes
    )
    best = max(options, key=lambda option: len(option.slots), default=None)
    if best is None:
        raise _too_large(size, paper, [room for _, _, room in rooms])
    return best if fold or areas else _with_room_for_label(best)


def _centred_rooms(paper: Paper, areas: Sequence[tuple[float, float]]) -> Iterator[_Room]:
    for width, height in areas:
        yield paper, None, Box.centred(paper.box.centre, width, height)
        yield paper.turned(), None, Box.centred(paper.turned().box.centre, height, width)


def _rooms_within_margins(paper: Paper, spacing: BleedAndGap, fold: bool) -> Iterator[_Room]:
    gutter = max(_FOLD_GUTTER, spacing.bleed)
    for page in (paper, paper.turned()):
        room = page.box.grown(-MARGIN)
        if fold:
            yield page, "y", room._replace(height=room.height / 2 - gutter)
            yield page, "x", room._replace(width=room.width / 2 - gutter)
        else:
            yield page, None, room


def _place(boxes: list[Box], room: Box, fold: Axis | None) -> tuple[CardSlot, ...]:
    """Centre the cards, or push them up to the fold, where a crooked crease matters least."""
    spare_x = room.width - max(box.right for box in boxes)
    spare_y = room.height - max(box.bottom for box in boxes)
    dx = room.x + spare_x * (1 if fold == "x" else 0.5)
    dy = room.y + spare_y * (1 if fold == "y" else 0.5)
    return tuple(CardSlot(box.shifted(dx, dy)) for box in boxes)


def bounds_of(slots: Sequence[CardSlot]) -> Box:
    return Box.around(corner for slot in slots for corner in slot.box.corners)


def _with_room_for_label(plan: SheetArrangement) -> SheetArrangement:
    """Where the cards nearly fill the page, move them just far enough off centre."""
    bounds = bounds_of(plan.slots)
    spare = max(bounds.x, bounds.y) - MARGIN
    move = min(max(0, LABEL_DEPTH + plan.spacing.bleed - spare), spare)
    dx, dy = (move, 0) if bounds.x > bounds.y else (0, move)
    slots = (CardSlot(box.shifted(dx, dy)) for box, _ in plan.slots)
    return plan._replace(slots=tuple(slots))


def in_portrait(plan: SheetArrangement) -> SheetArrangement:
    """Turn a landscape sheet to portrait, so that no printer chooses which way to turn it."""
    if plan.page.width <= plan.page.height:
        return plan
    slots = (
        CardSlot(Box(plan.page.height - box.bottom, box.x, box.height, box.width), 90)
        for box, _ in plan.slots
    )
    return plan._replace(page=plan.page.turned(), slots=tuple(slots))


def _too_large(size: CardSize, paper: Paper, rooms: list[Box]) -> InputError:
    room = max(rooms, key=lambda r: min(r.width / size.width, r.height / size.height))
    width, height = (max(0, math.floor(side * 10 + FIT_TOLERANCE) / 10) for side in room.size)
    largest = size.shape.format_size(width, height)
    return InputError(
        "card-too-large-for-paper", size=size.description, paper=paper.title, largest=largest
    )


def mirrored(box: Box, page: Paper, axis: Axis) -> Box:
    if axis == "x":
        return box._replace(x=page.width - box.right)
    return box._replace(y=page.height - box.bottom)


def behind(slot: CardSlot, page: Paper, axis: Axis) -> CardSlot:
    """Return the slot of a card's back, which is upright once the card is flipped left to right."""
    return CardSlot(
        mirrored(slot.box, page, axis), ((0 if axis == "x" else 180) - slot.angle) % 360
    )
