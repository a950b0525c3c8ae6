"""The marks by which a Silhouette cutter finds a printed sheet, and the room that they leave."""

from cardgen.card_shapes.card_shape import CardSize
from cardgen.geometry import Box, Outline, Paper, polyline, rectangle, shift
from cardgen.sheets.marks import LabelStrip
from cardgen.sheets.packing import LABEL_DEPTH, Arrangement, arrange, upright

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
