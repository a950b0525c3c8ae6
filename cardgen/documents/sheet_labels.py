"""The label and the ruler on a sheet, rules, and lines that show on any colour."""

from collections.abc import Iterable

from cardgen.geometry import Box, Outline, polyline, rectangle
from cardgen.layout.labels import line, plain
from cardgen.layout.materials import Kit
from cardgen.scene import Group, Op, Shape, Stroke, Text
from cardgen.sheets.marks import LabelStrip
from cardgen.sheets.packing import LABEL_DEPTH
from cardgen.units import BLACK, WHITE, Color

RULER = 50
_CAPTION = 10
_BASELINE = 2.2
# Shows on black, yet what is left of it on a cut card is hard to see.
_PALE = Color(0.6, 0.6, 0.6)


def rule(width: float, y: float, color: Color, weight: float) -> Op:
    return Shape(polyline((0, y), (width, y)), None, Stroke(color, weight))


def cut_lines(outline: Outline) -> Op:
    halo, mark = Stroke(_PALE, 0.3), Stroke(BLACK, 0.12)
    return Group((Shape(outline, None, halo), Shape(outline, None, mark)))


def dashed_lines(outline: Outline, width: float = 0.12, dash: float = 1) -> Op:
    under, over = Stroke(_PALE, width), Stroke(BLACK, width, (dash, dash))
    return Group((Shape(outline, None, under), Shape(outline, None, over)))


def label(kit: Kit, strip: LabelStrip, what: str, how: str) -> Op:
    """Each in a third of the strip, which keeps them off the usual cut marks."""
    third, centred = strip.length / 3, plain(6.5, align="center")
    ops = (
        *line(kit, what, plain(6.5, bold=True), (0, _BASELINE), third - 3),
        *line(kit, f"Print at 100%, {how}", centred, (third + 1, _BASELINE), third - 4),
    )
    return Group((*_grounds(ops), *ops), strip.matrix)


def _grounds(ops: Iterable[Op]) -> list[Op]:
    """White under the words, where a mark or a fold would cross them."""
    spans = ((op.origin[0], op.width) for op in ops if isinstance(op, Text))
    return [Shape(rectangle(Box(x, 0.2, width, LABEL_DEPTH - 0.4)), WHITE) for x, width in spans]


def ruler(kit: Kit, strip: LabelStrip) -> Op:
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
        *line(kit, f"{length} mm", style, at, _CAPTION - 1.5),
    )
    return Group(ops, strip.matrix)
