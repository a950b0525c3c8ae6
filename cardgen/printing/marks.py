"""What surrounds the cards on a sheet: bleed, lines to cut and fold on, and registration marks."""

from collections.abc import Sequence

from cardgen.core.colors import BLACK, WHITE, Color
from cardgen.core.geometry import Box, Outline, Paper, Point, ellipse, polyline, rectangle
from cardgen.core.scene import Group, Op, Shape, Stroke
from cardgen.core.shapes.card_shape import CardSize
from cardgen.printing.packing import (
    LABEL_DEPTH,
    CardSlot,
    SheetArrangement,
    arrange,
    bounds_of,
    in_portrait,
)

# This shows on black, yet what is left of it on a cut card is hard to see.
_HALO = Color(0.6, 0.6, 0.6)
# A crop mark between cards is short enough to go when the corner is rounded.
_INNER_MARK = 1.3
_OUTER_MARK = 12.0

# A Silhouette cutter's marks, in millimetres. The same figures must be set in its program.
REGISTRATION_INSET = 10
REGISTRATION_SQUARE = 5
REGISTRATION_ARM = 20
REGISTRATION_THICKNESS = 0.5
# How far a mark reaches from the page's corner, with the 5 mm of blank paper that the sensor needs.
REGISTRATION_CORNER = REGISTRATION_INSET + REGISTRATION_ARM + 5
# A machine cuts rounded corners one card at a time, so neighbours cannot share a cut.
_MACHINE_GAP = 4.0


def bleed_outlines(plan: SheetArrangement, slots: Sequence[CardSlot]) -> list[Outline]:
    """Return how far each card's art may reach: to its bleed, or halfway to a neighbour."""
    bleed, gap = plan.spacing
    if not plan.size.shape.fills_box:
        return [plan.size.shape.outline(slot.box.grown(bleed)) for slot in slots]
    taken = {_snapped(slot.box.x, slot.box.y) for slot in slots}

    def reach(box: Box, across: int, down: int) -> float:
        beside = _snapped(box.x + across * (box.width + gap), box.y + down * (box.height + gap))
        return min(bleed, gap / 2) if beside in taken else bleed

    outlines = []
    for box, _ in slots:
        first = box.x - reach(box, -1, 0), box.y - reach(box, 0, -1)
        last = box.right + reach(box, 1, 0), box.bottom + reach(box, 0, 1)
        outlines.append(rectangle(Box.around((first, last))))
    return outlines


def _snapped(x: float, y: float) -> tuple[int, int]:
    # The odd offset keeps round figures away from the point where rounding could go either way.
    return round(x * 10 + 0.123), round(y * 10 + 0.123)


def cutting_guides(plan: SheetArrangement, slots: Sequence[CardSlot]) -> Op:
    """Draw crop marks for rectangular cards, or the outlines of others, and any fold."""
    fold = [_dashed_lines(_fold_line(plan), 0.2, 3)] if plan.fold else []
    if plan.size.shape.fills_box:
        return Group((cut_lines(_crop_marks(plan, slots)), *fold))
    edges = sum((plan.size.shape.outline(slot.box) for slot in slots), ())
    return Group((guide_lines(edges), *fold))


def _crop_marks(plan: SheetArrangement, slots: Sequence[CardSlot]) -> Outline:
    """Put a cross on every corner, since a printer may not reach the lines in the margin."""
    corners = {_snapped(*corner): corner for slot in slots for corner in slot.box.corners}
    bounds, lines = bounds_of(slots), []
    for x, y in corners.values():
        left = _OUTER_MARK if x < bounds.x + 0.01 else _INNER_MARK
        right = _OUTER_MARK if x > bounds.right - 0.01 else _INNER_MARK
        up = _OUTER_MARK if y < bounds.y + 0.01 else _INNER_MARK
        down = _OUTER_MARK if y > bounds.bottom - 0.01 else _INNER_MARK
        # A mark stops at a fold, or it would run onto the backs.
        right = min(right, plan.page.width / 2 - x) if plan.fold == "x" else right
        down = min(down, plan.page.height / 2 - y) if plan.fold == "y" else down
        lines += [*polyline((x - left, y), (x + right, y)), *polyline((x, y - up), (x, y + down))]
    return tuple(lines)


def _fold_line(plan: SheetArrangement) -> Outline:
    page, (x, y) = plan.page, plan.page.box.centre
    ends = ((x, 0), (x, page.height)) if plan.fold == "x" else ((0, y), (page.width, y))
    return polyline(*ends)


def cut_lines(outline: Outline) -> Op:
    """Draw thin lines that show on any colour."""
    return _with_halo(outline, Stroke(_HALO, 0.3), Stroke(BLACK, 0.12))


def guide_lines(outline: Outline) -> Op:
    """Draw thin dashed lines, for scissors to follow."""
    return _dashed_lines(outline, 0.12, 1)


def target(centre: Point, radius: float) -> Op:
    """Draw a ring with a cross in it. Cut in half, it completes its twin on another sheet."""
    (x, y), box = centre, Box.centred(centre, 2 * radius, 2 * radius)
    cross = polyline((box.x, y), (box.right, y)) + polyline((x, box.y), (x, box.bottom))
    pen = Stroke(BLACK, 0.15)
    return Group((Shape(ellipse(box), WHITE, pen), Shape(cross, None, pen)))


def bold_lines(outline: Outline) -> Op:
    """Draw lines on waste paper, where they can be bolder than a cut."""
    return _with_halo(outline, Stroke(WHITE, 0.6), Stroke(BLACK, 0.25))


def _dashed_lines(outline: Outline, width: float, dash: float) -> Op:
    return _with_halo(outline, Stroke(_HALO, width), Stroke(BLACK, width, (dash, dash)))


def _with_halo(outline: Outline, halo: Stroke, line: Stroke) -> Op:
    return Group((Shape(outline, None, halo), Shape(outline, None, line)))


def registration_marks(page: Paper) -> Op:
    """Draw a square at the top left, and an L at the top right and at the bottom left."""
    inset, arm = REGISTRATION_INSET, REGISTRATION_ARM
    right, bottom = page.width - inset, page.height - inset
    square = rectangle(Box(inset, inset, REGISTRATION_SQUARE, REGISTRATION_SQUARE))
    angles = (
        *polyline((right - arm, inset), (right, inset), (right, inset + arm)),
        *polyline((inset, bottom - arm), (inset, bottom), (inset + arm, bottom)),
    )
    return Group((Shape(square, BLACK), Shape(angles, None, Stroke(BLACK, REGISTRATION_THICKNESS))))


def arrange_between_marks(
    size: CardSize, paper: Paper, bleed: float | None, gap: float | None
) -> SheetArrangement:
    """Fill a portrait page inside the registration marks' rectangle, and clear of its corners."""
    spacing = size.shape.spacing(bleed, _MACHINE_GAP if gap is None else gap)
    clear = 2 * (REGISTRATION_CORNER + spacing.bleed)
    wide = paper.width - 2 * REGISTRATION_INSET, paper.height - clear
    label = REGISTRATION_INSET + LABEL_DEPTH + spacing.bleed
    tall = paper.width - clear, paper.height - 2 * label
    return in_portrait(arrange(size, paper, spacing, areas=(wide, tall)))
