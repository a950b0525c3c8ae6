"""Text as plain shapes, for what PDF text cannot do without being found twice by a search."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from cardgen.core.colors import BLACK, Color
from cardgen.core.geometry import IDENTITY, Matrix, Outline, moved, shift
from cardgen.core.scene import Font, Group, Op, Shape, Stroke, Text
from cardgen.render.glyphs import letter_outline, placed_glyphs


def letters_of(text: Text, fill: Color, stroke: Stroke | None) -> Group:
    """A letter that recurs is one object, so that a renderer stores it once."""
    shapes = (
        (_letter(text.font, id, text.size, fill, stroke), at) for id, at in placed_glyphs(text)
    )
    return Group(tuple(Group((shape,), shift(*at)) for shape, at in shapes if shape.outline))


def letters_in(ops: Iterable[Op], color: Color, matrix: Matrix = IDENTITY) -> Outline:
    """One outline of all the text of that colour."""
    parts: list[Outline] = []
    for op in ops:
        if isinstance(op, Group):
            parts.append(letters_in(op.ops, color, op.matrix.then(matrix)))
        elif isinstance(op, Text) and op.color == color and not op.unseen:
            placed = (
                (letter_outline(op.font, id, op.size), shift(*at)) for id, at in placed_glyphs(op)
            )
            parts += (moved(outline, place.then(matrix)) for outline, place in placed)
    return tuple(segment for part in parts for segment in part)


def with_unseen(op: Op, color: Color) -> Op:
    """The text of that colour is left only to be searched for."""
    if isinstance(op, Group):
        inner = tuple(with_unseen(each, color) for each in op.ops)
        return op if inner == op.ops else replace(op, ops=inner)
    if isinstance(op, Text) and op.color == color:
        return replace(op, color=BLACK, unseen=True)
    return op


@lru_cache(maxsize=2048)
def _letter(font: Font, glyph: int, size: float, fill: Color, stroke: Stroke | None) -> Shape:
    return Shape(letter_outline(font, glyph, size), fill, stroke)
