"""The strip in a sheet's margin, with its label, its printing advice and its ruler."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cardgen.core.colors import BLACK, WHITE
from cardgen.core.geometry import Box, Matrix, Paper, polyline, rectangle, rotation, translation
from cardgen.core.scene import Group, Op, Shape, Stroke, Text
from cardgen.layout.text_boxes import label_at, label_style
from cardgen.printing.marks import REGISTRATION_CORNER, REGISTRATION_INSET
from cardgen.printing.packing import LABEL_DEPTH, MARGIN
from cardgen.text.typesetter import Typesetter

_RULER_LENGTH = 50
_CAPTION_WIDTH = 10
_BASELINE = 2.2
_NAME_STYLE = label_style(6.5, bold=True)


class LabelStrip(NamedTuple):
    """A free band along one edge of a page. `matrix` places its top left corner."""

    matrix: Matrix
    length: float


def free_strip(page: Paper, taken: Box, printable: bool) -> LabelStrip | None:
    """Find a strip along the roomiest edge. Unless it must be `printable`, the margin will do."""
    room, strip = max(_strips(page, taken), key=lambda option: round(option[0], 3))
    return strip if room >= LABEL_DEPTH + (MARGIN if printable else 0) - 1e-6 else None


def _strips(page: Paper, taken: Box) -> Iterator[tuple[float, LabelStrip]]:
    """Yield the room at each edge of the page, with the strip that would lie there."""

    def inset(room: float) -> float:
        return min(MARGIN + 0.5, room - LABEL_DEPTH)

    start, below, beside = MARGIN + 5, page.height - taken.bottom, page.width - taken.right
    across, down = page.width - 2 * start, page.height - 2 * start
    yield taken.y, LabelStrip(translation(start, inset(taken.y)), across)
    yield below, LabelStrip(translation(start, page.height - inset(below) - LABEL_DEPTH), across)
    yield (
        taken.x,
        LabelStrip(rotation(-90).then(translation(inset(taken.x), page.height - start)), down),
    )
    yield (
        beside,
        LabelStrip(rotation(90).then(translation(page.width - inset(beside), start)), down),
    )


def strip_between_marks(page: Paper) -> LabelStrip:
    """Return the strip along the top of a page that has registration marks."""
    length = page.width - 2 * REGISTRATION_CORNER
    return LabelStrip(translation(REGISTRATION_CORNER, REGISTRATION_INSET), length)


def advice(typesetter: Typesetter, strip: LabelStrip, text: str) -> tuple[Op, ...]:
    """Set `text` in the middle third of the strip, which keeps it off the usual crop marks."""
    third, centred = strip.length / 3, label_style(6.5, align="center")
    return label_at(typesetter, text, centred, (third + 1, _BASELINE), third - 4)


def label(typesetter: Typesetter, strip: LabelStrip, text: str, advice: Iterable[Op]) -> Op:
    """Draw `text` in the first third of the strip, and the `advice` beside it."""
    ops = *label_at(typesetter, text, _NAME_STYLE, (0, _BASELINE), strip.length / 3 - 3), *advice
    return Group((*_knockouts(ops), *ops), strip.matrix)


def _knockouts(ops: Iterable[Op]) -> list[Op]:
    """Paint white behind the words, where a crop mark or a fold would otherwise cross them."""
    spans = ((op.origin[0], op.width) for op in ops if isinstance(op, Text))
    return [Shape(rectangle(Box(x, 0.2, width, LABEL_DEPTH - 0.4)), WHITE) for x, width in spans]


def ruler(typesetter: Typesetter, strip: LabelStrip) -> Op:
    """Draw a ruler at the far end of the strip. It is shorter on a tiny sheet."""
    length = min(_RULER_LENGTH, max(10, int(strip.length / 3 + 2 - _CAPTION_WIDTH) // 10 * 10))
    start, foot = strip.length - length, 0.4
    lines = polyline((start, foot), (strip.length, foot))
    for step in range(length + 1):
        height = 1.8 if step % 10 == 0 else 1.25 if step % 5 == 0 else 0.7
        lines += polyline((start + step, foot), (start + step, foot + height))
    left, style = start - _CAPTION_WIDTH, label_style(6.5, align="right")
    ops = (
        Shape(rectangle(Box(left, 0, length + _CAPTION_WIDTH + 0.5, LABEL_DEPTH - 0.2)), WHITE),
        Shape(lines, None, Stroke(BLACK, 0.12)),
        *label_at(typesetter, f"{length} mm", style, (left, _BASELINE), _CAPTION_WIDTH - 1.5),
    )
    return Group(ops, strip.matrix)
