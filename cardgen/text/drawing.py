"""Put lines of text on the page: in a box, or along an arc."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby
from operator import attrgetter
from typing import NamedTuple

from cardgen.geometry import Box, Matrix, Point, rectangle, shift, turn
from cardgen.scene import Group, Op, Shape, Text, Word
from cardgen.text import bidi
from cardgen.text.typesetter import (
    ICON_WIDTH,
    UNSPACED,
    Line,
    Paragraph,
    Piece,
    Style,
    break_lines,
)
from cardgen.units import POINT, Color

# The share of an em above and below the baseline.
ASCENT, DESCENT = 0.78, 0.22
_SHRINK_STEP = 0.25 * POINT
_MOST_SHRINK_STEPS = 60
_KIND, _WORD, _WIDTH = (
    attrgetter("font", "icon", "struck", "scale"),
    attrgetter("word"),
    attrgetter("width"),
)

DrawIcon = Callable[[str, Box, Color], Op]


class Placed(NamedTuple):
    """`corners` bound the ink, and `size` is that of the type after any shrinking."""

    ops: list[Op]
    corners: list[Point]
    size: float
    fits: bool


def sizes_down_to(size: float, smallest: float) -> Iterator[float]:
    step = max(_SHRINK_STEP, (size - smallest) / _MOST_SHRINK_STEPS)
    while size > smallest + 1e-9:
        yield size
        size -= step
    yield smallest


def in_box(
    text: Sequence[Paragraph], style: Style, smallest: float, box: Box, valign: str, icon: DrawIcon
) -> Placed:
    """At the largest size that fits, or else at the smallest."""
    for size in sizes_down_to(style.size, smallest):
        lines = break_lines(text, box.width / size)
        below_first = (len(lines) - 1) * size * style.line_height
        wide = max(line.width for line in lines) * size > box.width + 1e-3
        if fits := not wide and below_first + size <= box.height + 1e-3:
            break
    style = style if size == style.size else replace(style, size=size)
    baseline = box.y + ASCENT * size
    if valign == "middle" and fits:
        baseline = box.y + (box.height - below_first + _cap_height(lines[0]) * size) / 2
    elif valign == "bottom" and fits:
        baseline = box.bottom - below_first - DESCENT * size
    placed = Placed([], [], size, fits)
    for line in lines:
        ops, left, right = on_baseline(line, style, box, baseline, icon)
        placed.ops.extend(ops)
        top, bottom = baseline - 0.72 * size, baseline + 0.18 * size
        if ops:
            placed.corners.extend(((left, top), (right, top), (left, bottom), (right, bottom)))
        baseline += size * style.line_height
    return placed


def _cap_height(line: Line) -> float:
    return line.pieces[0].font.cap_height if line.pieces else 0.7


def _visual(line: Line) -> Sequence[Piece]:
    levels = [piece.level for piece in line.pieces]
    return bidi.visual_order(line.pieces, levels) if any(levels) else line.pieces


def on_baseline(
    line: Line, style: Style, box: Box, y: float, icon: DrawIcon
) -> tuple[list[Op], float, float]:
    """One line aligned within the box's width, and where it starts and ends."""
    size, pieces = style.size, _visual(line)
    spare = box.width - line.width * size
    share = {"left": 0, "center": 0.5, "right": 1}.get(style.align, float(line.right_to_left))
    if style.align == "justify" and not line.last and (gaps := _gaps(pieces)):
        extra = spare / size / len(gaps)
        pieces = [_widened(piece, extra) if n in gaps else piece for n, piece in enumerate(pieces)]
        spare = 0
    left = x = box.x + spare * share
    ops: list[Op] = []
    for (font, is_icon, struck, scale), alike in groupby(pieces, _KIND):
        run = list(alike)
        width = size * sum(map(_WIDTH, run))
        if is_icon:
            starts = accumulate((size * piece.width for piece in run), initial=x)
            ops += (
                _icon(piece, style, (at, y), icon) for piece, at in zip(run, starts, strict=False)
            )
        else:
            ops.append(Text(font, size * scale, (x, y), tuple(map(_WORD, run)), style.color))
        if struck:
            ops.append(Shape(rectangle(Box(x, y - 0.3 * size, width, 0.06 * size)), style.color))
        x += width
    return ops, left, x


def _gaps(pieces: Sequence[Piece]) -> set[int]:
    """Which pieces stretch: the spaces, or in a line of Chinese or Japanese the characters."""
    spaces = {index for index, piece in enumerate(pieces) if piece.space}
    characters = (n for n, p in enumerate(pieces[:-1]) if p.breaks and UNSPACED.search(p.word.text))
    return spaces | {index for index in characters if not pieces[index].icon}


def _widened(piece: Piece, extra: float) -> Piece:
    *glyphs, last = piece.word.glyphs
    wider, width = (*glyphs, last._replace(advance=last.advance + extra)), piece.width + extra
    return piece._replace(word=replace(piece.word, glyphs=wider, width=width), width=width)


def _icon(piece: Piece, style: Style, origin: Point, icon: DrawIcon) -> Op:
    size = style.size
    centre = origin[0] + ICON_WIDTH * size / 2, origin[1] - piece.font.cap_height * size / 2
    return icon(piece.word.text, Box.centred(centre, 1.05 * size, 1.05 * size), style.color)


def on_arc(
    text: Sequence[Paragraph],
    style: Style,
    smallest: float,
    box: Box,
    top: bool,
    sweep: float,
    icon: DrawIcon,
) -> Placed:
    """Centred on the top or bottom of the box's circle, which runs through the capitals' middle."""
    line, *more = break_lines(text, math.inf)
    radius = max(min(box.width, box.height) / 2, 0.1)
    room = math.radians(sweep) * radius
    size = max(smallest, min(style.size, room / max(line.width, 1e-6)))
    style, drop = replace(style, size=size), _cap_height(line) * size / 2
    placed = Placed([], [], size, not more and line.width * size <= room + 1e-3)
    along = -line.width * size / 2
    for piece in _letters(_visual(line)):
        half = piece.width * size / 2
        matrix = _on_circle(box.centre, radius, along + half, top)
        letter = Text(piece.font, size, (-half, drop), (piece.word,), style.color)
        drawn = _icon(piece, style, letter.origin, icon) if piece.icon else letter
        placed.ops.append(Group((drawn,), matrix))
        placed.corners.extend(map(matrix.apply, Box(-half, -drop, 2 * half, 2 * drop).corners))
        along += 2 * half
    reads = "".join(piece.word.text for piece in line.pieces if not piece.icon)
    return placed._replace(ops=[Group(tuple(placed.ops), reads=reads)])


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
                word=Word(glyph.text, (glyph,), glyph.advance), width=glyph.advance
            )
