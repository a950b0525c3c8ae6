"""Draw one line of text on a straight baseline."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate, groupby
from operator import attrgetter
from typing import NamedTuple

from cardgen.colors import Color
from cardgen.geometry import Box, Point, rectangle
from cardgen.scene import Op, Shape, Text
from cardgen.text.line_breaking import Line
from cardgen.text.typesetter import (
    ICON_WIDTH,
    Piece,
    TextStyle,
    has_unspaced,
)

DrawIcon = Callable[[str, Box, Color], Op]
# Neighbouring pieces that agree in these are drawn together.
_LOOK = attrgetter("font", "icon", "struck", "scale", "color")
_SHARE_BEFORE = {"left": 0, "center": 0.5, "right": 1}
_WIDTH, _WORD = attrgetter("width"), attrgetter("word")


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
    share = _SHARE_BEFORE.get(style.align, float(line.right_to_left))
    if style.align == "justify" and not line.last and (gaps := _gaps(pieces)):
        extra = spare / size / len(gaps)
        pieces = [_widened(piece, extra) if n in gaps else piece for n, piece in enumerate(pieces)]
        spare = 0
    left = x = start[0] + spare * share
    ops: list[Op] = []
    for (font, is_icon, struck, scale, color), alike in groupby(pieces, _LOOK):
        run = list(alike)
        length = size * sum(map(_WIDTH, run))
        if is_icon and icon:
            starts = accumulate((size * piece.width for piece in run), initial=x)
            ops += (
                draw_icon(piece, style, (at, y), icon)
                for piece, at in zip(run, starts, strict=False)
            )
        else:
            words = tuple(map(_WORD, run))
            ops.append(Text(font, size * scale, (x, y), words, color or style.color))
        if struck:
            ops.append(Shape(rectangle(Box(x, y - 0.3 * size, length, 0.06 * size)), style.color))
        x += length
    return DrawnLine(ops, left, x)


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


def draw_icon(piece: Piece, style: TextStyle, origin: Point, icon: DrawIcon) -> Op:
    size, color = style.size * piece.scale, piece.color or style.color
    centre = origin[0] + ICON_WIDTH * size / 2, origin[1] - piece.font.cap_height * size / 2
    return icon(piece.word.text, Box.centred(centre, 1.05 * size, 1.05 * size), color)
