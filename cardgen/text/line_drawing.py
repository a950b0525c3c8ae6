"""Draw one line of text on a straight baseline."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby
from operator import attrgetter
from typing import NamedTuple

from cardgen.core.colors import BLACK, Color
from cardgen.core.geometry import Box, Matrix, Point, rectangle, shift, turn, zoom
from cardgen.core.scene import Group, Op, Shape, Text, Word
from cardgen.text.color_signs import sign_drawing
from cardgen.text.line_breaking import Line
from cardgen.text.typesetter import (
    ICON_HEIGHT,
    ICON_MARGINS,
    Piece,
    TextStyle,
    has_unspaced,
)

DrawIcon = Callable[[str, Box, Color], Op]
# Neighbouring pieces that agree in these are drawn together.
_LOOK = attrgetter("font", "icon", "color_sign", "struck", "underlined", "scale", "rise", "color")
_SHARE_BEFORE = {"left": 0, "center": 0.5, "right": 1}
_WIDTH, _WORD, _LINK = attrgetter("width"), attrgetter("word"), attrgetter("link")
# In ems: the tops of the lines through and under words, above the baseline, and their thickness.
_STRIKE, _UNDERLINE, _RULE = 0.3, -0.11, 0.06


class DrawnLine(NamedTuple):
    ops: list[Op]
    left: float
    right: float


def draw_line(
    line: Line, style: TextStyle, start: Point, width: float, icon: DrawIcon | None
) -> DrawnLine:
    """Aligned within `width` of the baseline from `start`. Text with icons needs `icon`."""
    size, pieces, y = style.size, line.left_to_right, start[1]
    spare = width - line.width * size
    share = _SHARE_BEFORE.get(style.align, float(line.right_to_left != (style.align == "end")))
    if style.align == "justify" and not line.last and (gaps := _gaps(pieces)):
        extra = spare / size / len(gaps)
        pieces = [_widened(piece, extra) if n in gaps else piece for n, piece in enumerate(pieces)]
        spare = 0
    left = x = start[0] + spare * share
    ops: list[Op] = []
    for link, linked in groupby(pieces, _LINK):
        drawn: list[Op] = []
        for _, alike in groupby(linked, _LOOK):
            run = list(alike)
            drawn += draw_run(run, style, (x, y), icon)
            x += size * sum(map(_WIDTH, run))
        ops += [Group(tuple(drawn), link=link)] if link else drawn
    return DrawnLine(ops, left, x)


def draw_run(
    run: Sequence[Piece], style: TextStyle, start: Point, icon: DrawIcon | None
) -> list[Op]:
    """Draw pieces that look alike, with any line through or under them."""
    first, x, y = run[0], start[0], start[1] - run[0].rise * style.size
    size, color = style.size * first.scale, first.color or style.color
    ops: list[Op]
    if first.icon and icon:
        placed = _placed(run, x, style.size)
        ops = [
            icon(piece.word.text, _icon_box(piece, size, (at, y)), color) for piece, at in placed
        ]
    elif first.color_sign:
        ops = [_color_sign(piece, size, (at, y)) for piece, at in _placed(run, x, style.size)]
        ops.append(Text(first.font, size, (x, y), tuple(map(_WORD, run)), BLACK, unseen=True))
    else:
        ops = [Text(first.font, size, (x, y), tuple(map(_WORD, run)), color)]
    for height in [_STRIKE] * first.struck + [_UNDERLINE] * first.underlined:
        rule = Box(x, y - height * size, style.size * sum(map(_WIDTH, run)), _RULE * size)
        ops.append(Shape(rectangle(rule), color))
    return ops


def _placed(run: Sequence[Piece], x: float, size: float) -> Iterator[tuple[Piece, float]]:
    return zip(run, accumulate((size * piece.width for piece in run), initial=x), strict=False)


def _color_sign(piece: Piece, size: float, origin: Point) -> Op:
    dx = max(glyph.dx for glyph in piece.word.glyphs)
    place = zoom(size).then(shift(origin[0] + dx * size, origin[1]))
    return Group((sign_drawing(piece.word.text[0]),), place)


def _gaps(pieces: Sequence[Piece]) -> set[int]:
    """Which pieces stretch: the spaces, or in a line of Chinese or Japanese the characters."""
    spaces = {index for index, piece in enumerate(pieces) if piece.space}
    characters = (n for n, p in enumerate(pieces[:-1]) if p.breaks and has_unspaced(p.word.text))
    return spaces | {index for index in characters if not pieces[index].icon}


def _widened(piece: Piece, extra: float) -> Piece:
    *glyphs, last = piece.word.glyphs
    wider = *glyphs, last._replace(advance=last.advance + extra / piece.scale)
    word = replace(piece.word, glyphs=wider, width=piece.word.width + extra / piece.scale)
    return piece._replace(word=word, width=piece.width + extra)


def _icon_box(piece: Piece, size: float, origin: Point) -> Box:
    width = piece.word.width
    centre = origin[0] + width * size / 2, origin[1] - piece.font.cap_height * size / 2
    return Box.centred(centre, (width - ICON_MARGINS) * size, ICON_HEIGHT * size)


# MERGED: Draw one line of text round a circle.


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
