"""The label and the ruler in the margin of a sheet."""

from collections.abc import Iterable

from cardgen.core.colors import BLACK, WHITE
from cardgen.core.geometry import Box, polyline, rectangle
from cardgen.core.scene import Group, Op, Shape, Stroke, Text
from cardgen.layout.text_boxes import label_at, plain
from cardgen.printing.marks import LabelStrip
from cardgen.printing.packing import LABEL_DEPTH
from cardgen.text.typesetter import Typesetter

RULER = 50
_CAPTION = 10
_BASELINE = 2.2


def advice(typesetter: Typesetter, strip: LabelStrip, text: str) -> tuple[Op, ...]:
    """In the middle third of the strip, which keeps it off the usual cut marks."""
    third, centred = strip.length / 3, plain(6.5, align="center")
    return label_at(typesetter, text, centred, (third + 1, _BASELINE), third - 4)


def label(typesetter: Typesetter, strip: LabelStrip, what: str, advice: Iterable[Op]) -> Op:
    """In the first third of the strip."""
    own = label_at(typesetter, what, plain(6.5, bold=True), (0, _BASELINE), strip.length / 3 - 3)
    ops = *own, *advice
    return Group((*_white_under(ops), *ops), strip.matrix)


def _white_under(ops: Iterable[Op]) -> list[Op]:
    """A cut mark or a fold would otherwise cross the words."""
    spans = ((op.origin[0], op.width) for op in ops if isinstance(op, Text))
    return [Shape(rectangle(Box(x, 0.2, width, LABEL_DEPTH - 0.4)), WHITE) for x, width in spans]


def ruler(typesetter: Typesetter, strip: LabelStrip) -> Op:
    """At the far end of the strip from the label, and shorter where the sheet is tiny."""
    length = min(RULER, max(10, int(strip.length / 3 + 2 - _CAPTION) // 10 * 10))
    start, foot = strip.length - length, 0.4
    lines = polyline((start, foot), (strip.length, foot))
    for step in range(length + 1):
        height = 1.8 if step % 10 == 0 else 1.25 if step % 5 == 0 else 0.7
        lines += polyline((start + step, foot), (start + step, foot + height))
    style, at = plain(6.5, align="right"), (start - _CAPTION, _BASELINE)
    ops = (
        Shape(
            rectangle(Box(start - _CAPTION, 0, length + _CAPTION + 0.5, LABEL_DEPTH - 0.2)), WHITE
        ),
        Shape(lines, None, Stroke(BLACK, 0.12)),
        *label_at(typesetter, f"{length} mm", style, at, _CAPTION - 1.5),
    )
    return Group(ops, strip.matrix)
