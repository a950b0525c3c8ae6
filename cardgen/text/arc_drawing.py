"""Draw one line of text round a circle."""

import math
from collections.abc import Iterator, Sequence

from cardgen.geometry import Box, Matrix, Point, shift, turn
from cardgen.scene import Group, Op, Word
from cardgen.text.line_breaking import Line
from cardgen.text.line_drawing import DrawIcon, draw_run
from cardgen.text.typesetter import Piece, TextStyle


def draw_on_arc(
    line: Line, style: TextStyle, centre: Point, radius: float, top: bool, icon: DrawIcon
) -> tuple[Op, list[Point]]:
    """With the corners of its letters. The circle runs through the middle of the capitals."""
    size, ops, corners = style.size, list[Op](), list[Point]()
    drop, along = line.cap_height * size / 2, -line.width * size / 2
    for piece in _letters(line.left_to_right):
        half = piece.width * size / 2
        matrix = _on_circle(centre, radius, along + half, top)
        ops.append(Group(tuple(draw_run([piece], style, (-half, drop), icon)), matrix))
        corners += map(matrix.apply, Box(-half, -drop, 2 * half, 2 * drop).corners)
        along += 2 * half
    reads = "".join(piece.word.text for piece in line.pieces if not piece.icon)
    return Group(tuple(ops), reads=reads), corners


def _on_circle(centre: Point, radius: float, along: float, top: bool) -> Matrix:
    side = 1 if top else -1
    return shift(centre[0], centre[1] - side * radius).then(
        turn(side * math.degrees(along / radius), centre)
    )


def _letters(pieces: Sequence[Piece]) -> Iterator[Piece]:
    """Single glyphs. A word with marks or joins turns as one, so that it stays whole."""
    for piece in pieces:
        glyphs = piece.word.glyphs
        if piece.icon or not all(glyph.advance and glyph.text for glyph in glyphs):
            yield piece
            continue
        for glyph in glyphs:
            yield piece._replace(
                word=Word(glyph.text, (glyph,), glyph.advance), width=glyph.advance * piece.scale
            )
