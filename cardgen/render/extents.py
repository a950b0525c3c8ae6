"""How far drawing operations reach. Clips are not taken into account."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from cardgen.core.geometry import IDENTITY, Box, Matrix, Point
from cardgen.core.scene import Font, Group, Image, Op, Text, Word


def extent_of(ops: Iterable[Op], matrix: Matrix = IDENTITY, by_glyph: bool = False) -> Box | None:
    """None if they draw nothing. Text has its line's usual box, unless it goes `by_glyph`."""
    corners = [corner for op in ops for corner in _corners(op, matrix, by_glyph)]
    return Box.around(corners) if corners else None


def _corners(op: Op, matrix: Matrix, by_glyph: bool) -> Iterator[Point]:
    if isinstance(op, Group):
        for inner in op.ops:
            yield from _corners(inner, op.matrix.then(matrix), by_glyph)
        return
    if isinstance(op, Text) and by_glyph:
        box = Box.around(_letter_corners(op))
    elif isinstance(op, Text):
        box = Box(op.origin[0], op.origin[1] - op.size, op.width, 1.3 * op.size)
    elif isinstance(op, Image):
        box = op.box
    elif points := [point for _, points in op.outline for point in points]:
        box = Box.around(points).grown(2 * op.stroke.width if op.stroke else 0)
    else:
        return
    yield from map(matrix.apply, box.corners)


def _letter_corners(text: Text) -> Iterator[Point]:
    (x, y), size = text.origin, text.size
    yield x, y
    for word in text.words:
        box = _word_box(text.font, word)
        yield x + size * box.x, y + size * box.y
        yield x + size * box.right, y + size * box.bottom
        x += size * word.width


@lru_cache(maxsize=4096)
def _word_box(font: Font, word: Word) -> Box:
    """In ems, from the start of its baseline."""
    points, x = [(0.0, 0.0), (word.width, 0.0)], 0.0
    for glyph in word.glyphs:
        if ink := font.harfbuzz.get_glyph_extents(glyph.id):
            left, top = x + glyph.dx + ink.x_bearing / font.em, -glyph.dy - ink.y_bearing / font.em
            points += [(left, top), (left + ink.width / font.em, top - ink.height / font.em)]
        x += glyph.advance
    return Box.around(points)
