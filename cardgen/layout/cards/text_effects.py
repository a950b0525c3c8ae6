"""An outline round a text element's letters, and a gradient within them."""

from cardgen.core.colors import Color
from cardgen.core.geometry import Box
from cardgen.core.scene import Op, Shape
from cardgen.game.schema.elements import TextSpec
from cardgen.layout.boxes import Measured, Placed
from cardgen.layout.cards.setting_reader import SettingReader
from cardgen.layout.letter_shapes import letters_in, with_unseen
from cardgen.layout.silhouettes import silhouette
from cardgen.text.typesetter import TextStyle


def decorated(text: Measured, spec: TextSpec, style: TextStyle, reader: SettingReader) -> Measured:
    def place(box: Box) -> Placed:
        placed = text.place(box)
        ops = placed.ops
        if reader.resources.palette.is_gradient(spec.color, reader.row):
            ops = _with_gradient(ops, spec, style.color, reader)
        if spec.outline and (width := reader.nonnegative_length(spec.outline.width, style.size)):
            ops = silhouette(placed.ops, reader.color(spec.outline.color), width), *ops
        return placed._replace(ops=ops)

    return text._replace(place=place)


def _with_gradient(
    ops: tuple[Op, ...], spec: TextSpec, plain: Color, reader: SettingReader
) -> tuple[Op, ...]:
    """It spans the letters, not their box. Words that have a colour of their own keep it."""
    if not (letters := letters_in(ops, plain)):
        return ops
    span = Box.around(point for _, points in letters for point in points)
    filled = Shape(letters, reader.resources.palette.paint(spec.color, span, reader.row))
    return filled, *(with_unseen(op, plain) for op in ops)
