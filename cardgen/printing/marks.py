"""What goes round the cards on a sheet: bleed, cut marks, and the place for a label."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardgen.core.geometry import Box, Matrix, Outline, Paper, polyline, rectangle, shift, turn
from cardgen.core.shapes.card_shape import CardSize
from cardgen.printing.packing import (
    LABEL_DEPTH,
    MARGIN,
    Arrangement,
    Slot,
    arrange,
    block_of,
    upright,
)

# Short enough to go when the corner is rounded.
_TICK = 1.3
_MARK = 12.0


class LabelStrip(NamedTuple):
    """A free band along one edge. `matrix` places its top left corner."""

    matrix: Matrix
    length: float


def bleed_outlines(plan: Arrangement, slots: Sequence[Slot]) -> list[Outline]:
    """How far each card's art may reach: to its bleed, or halfway to a neighbour."""
    bleed, gap = plan.spacing
    if not plan.size.shape.fills_box:
        return [plan.size.shape.outline(slot.box.grown(bleed)) for slot in slots]
    taken = {_key(slot.box.x, slot.box.y) for slot in slots}

    def reach(box: Box, across: int, down: int) -> float:
        beside = _key(box.x + across * (box.width + gap), box.y + down * (box.height + gap))
        return min(bleed, gap / 2) if beside in taken else bleed

    outlines = []
    for box, _ in slots:
        first = box.x - reach(box, -1, 0), box.y - reach(box, 0, -1)
        last = box.right + reach(box, 1, 0), box.bottom + reach(box, 0, 1)
        outlines.append(rectangle(Box.around((first, last))))
    return outlines


def _key(x: float, y: float) -> tuple[int, int]:
    # The odd offset keeps round figures away from the point where rounding could go either way.
    return round(x * 10 + 0.123), round(y * 10 + 0.123)


def cut_marks(plan: Arrangement, slots: Sequence[Slot]) -> Outline:
    """A cross on each corner, for margins that a printer cannot reach, and lines outside."""
    corners = {_key(*corner): corner for slot in slots for corner in slot.box.corners}
    block, lines = block_of(tuple(slots)), []
    for x, y in corners.values():
        left = _MARK if x < block.x + 0.01 else _TICK
        right = _MARK if x > block.right - 0.01 else _TICK
        up = _MARK if y < block.y + 0.01 else _TICK
        down = _MARK if y > block.bottom - 0.01 else _TICK
        # A mark stops at a fold, or it would run onto the backs.
        right = min(right, plan.page.width / 2 - x) if plan.fold == "x" else right
        down = min(down, plan.page.height / 2 - y) if plan.fold == "y" else down
        lines += [*polyline((x - left, y), (x + right, y)), *polyline((x, y - up), (x, y + down))]
    return tuple(lines)


def fold_line(plan: Arrangement) -> Outline:
    page, (x, y) = plan.page, plan.page.box.centre
    ends = ((x, 0), (x, page.height)) if plan.fold == "x" else ((0, y), (page.width, y))
    return polyline(*ends)


def free_strip(page: Paper, taken: Box, printable: bool) -> LabelStrip | None:
    """Along the edge with most room. Unless it must be `printable`, it may lie in the margin."""
    room, strip = max(_strips(page, taken), key=lambda option: round(option[0], 3))
    return strip if room >= LABEL_DEPTH + (MARGIN if printable else 0) - 1e-6 else None


def _strips(page: Paper, taken: Box) -> Iterator[tuple[float, LabelStrip]]:
    def inset(room: float) -> float:
        return min(MARGIN + 0.5, room - LABEL_DEPTH)

    start, below, beside = MARGIN + 5, page.height - taken.bottom, page.width - taken.right
    across, down = page.width - 2 * start, page.height - 2 * start
    yield taken.y, LabelStrip(shift(start, inset(taken.y)), across)
    yield below, LabelStrip(shift(start, page.height - inset(below) - LABEL_DEPTH), across)
    yield taken.x, LabelStrip(turn(-90).then(shift(inset(taken.x), page.height - start)), down)
    yield beside, LabelStrip(turn(90).then(shift(page.width - inset(beside), start)), down)


# MERGED: The marks by which a Silhouette cutter finds a printed sheet, and the room that they leave

# In millimetres. The same figures must be set in the cutter's program.
INSET, SQUARE, ARM, THICKNESS = 10, 5, 20, 0.5
# Its sensor needs blank paper round each mark.
_CLEAR = 5
_CORNER = INSET + ARM + _CLEAR
# Rounded corners are cut one card at a time, so neighbours cannot share a cut.
_USUAL_GAP = 4.0


def between_marks(
    size: CardSize, paper: Paper, bleed: float | None, gap: float | None
) -> Arrangement:
    """On a portrait page. The cards keep out of its corners, and inside the marks' rectangle."""
    spacing = size.shape.spacing(bleed, _USUAL_GAP if gap is None else gap)
    clear = 2 * (_CORNER + spacing.bleed)
    wide = paper.width - 2 * INSET, paper.height - clear
    tall = paper.width - clear, paper.height - 2 * (INSET + LABEL_DEPTH + spacing.bleed)
    return upright(arrange(size, paper, spacing, areas=(wide, tall)))


def filled_mark() -> Outline:
    return rectangle(Box(INSET, INSET, SQUARE, SQUARE))


def angle_marks(page: Paper) -> Outline:
    """The middle lines of an L at the top right, and of one at the bottom left."""
    right, bottom = page.width - INSET, page.height - INSET
    return (
        *polyline((right - ARM, INSET), (right, INSET), (right, INSET + ARM)),
        *polyline((INSET, bottom - ARM), (INSET, bottom), (INSET + ARM, bottom)),
    )


def label_strip(page: Paper) -> LabelStrip:
    """Along the top, between the marks."""
    return LabelStrip(shift(_CORNER, INSET), page.width - 2 * _CORNER)
