"""Break shaped paragraphs into lines, and draw a line on a straight baseline or round a circle."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain, groupby, repeat
from operator import attrgetter
from typing import NamedTuple

from cardgen.core.colors import BLACK, Color
from cardgen.core.geometry import Box, Matrix, Point, rectangle, rotation, scaling, translation
from cardgen.core.scene import Group, Op, Shape, Text, Word
from cardgen.text import bidi
from cardgen.text.color_emoji import sign_drawing
from cardgen.text.typesetter import (
    ICON_HEIGHT,
    ICON_MARGINS,
    Paragraph,
    ShapedPiece,
    TextStyle,
    blank_like,
    has_unspaced_script,
)

DrawIcon = Callable[[str, Box, Color], Op]
_SHARE_BEFORE = {"left": 0, "center": 0.5, "right": 1}
_APPEARANCE = attrgetter("appearance")
# In ems: the tops of the lines through and under words, above the baseline, and their thickness.
_STRIKE, _UNDERLINE, _RULE = 0.3, -0.11, 0.06


class Line(NamedTuple):
    """One line of a paragraph, with its `width` in ems.

    A paragraph's `last` line is not justified. `scale` is that of the line's largest words.
    """

    pieces: Sequence[ShapedPiece]
    width: float
    right_to_left: bool
    last: bool
    is_bidi: bool
    scale: float = 1

    @property
    def cap_height(self) -> float:
        return self.scale * (self.pieces[0].appearance.font.cap_height if self.pieces else 0.7)

    @property
    def left_to_right(self) -> Sequence[ShapedPiece]:
        if not self.is_bidi:
            return self.pieces
        return bidi.visual_order(self.pieces, [piece.level for piece in self.pieces])


def break_lines(paragraphs: Sequence[Paragraph], width: float) -> list[Line]:
    """Break paragraphs to a width in ems. A wider word gets a line of its own, and overflows."""
    lines: list[Line] = []
    for paragraph in paragraphs:
        own = (
            _break_list_item(paragraph, width)
            if paragraph.bullet
            else _break_paragraph(paragraph, width)
        )
        lines += map(_with_scale, own) if paragraph.uneven else own
    return lines


def _break_paragraph(paragraph: Paragraph, width: float) -> list[Line]:
    pieces, lines, width = paragraph.pieces, [], width + 1e-6
    start = end = 0
    used = used_to_end = 0.0
    for index, piece in enumerate(pieces):
        used += piece.width
        if used > width and end > start and not piece.space:
            lines.append(_finish_line(pieces[start:end], used_to_end, paragraph, False))
            start, used = end, used - used_to_end
        # There must be room for a hyphen, unless the word has the line to itself.
        if piece.breaks and not (
            piece.hyphen and end > start and used + piece.hyphen.width > width
        ):
            end, used_to_end = index + 1, used
    lines.append(_finish_line(pieces[start:], used, paragraph, True))
    return lines


def _break_list_item(item: Paragraph, width: float) -> list[Line]:
    indent = _width(item.bullet)
    starts = chain([item.bullet], repeat([blank_like(item.bullet[-1], indent)]))
    return [
        line._replace(pieces=[*start, *line.pieces], width=indent + line.width)
        for line, start in zip(_break_paragraph(item, width - indent), starts, strict=False)
    ]


def _with_scale(line: Line) -> Line:
    scales = (each.scale for each in map(_APPEARANCE, line.pieces) if not each.rise)
    return line._replace(scale=max(scales, default=1))


def _finish_line(pieces: list[ShapedPiece], width: float, paragraph: Paragraph, last: bool) -> Line:
    if not last and (hyphen := pieces[-1].hyphen):
        pieces.append(hyphen)
        width += hyphen.width
    while pieces and pieces[-1].space:
        width -= pieces.pop().width
    return Line(pieces, width, paragraph.right_to_left, last, paragraph.is_bidi)


def draw_line(
    line: Line, style: TextStyle, start: Point, width: float, icon: DrawIcon | None
) -> tuple[list[Op], float, float]:
    """Draw a line, aligned within `width` from `start`. Text with icons needs `icon`.

    Return the drawing, and its left and right ends.
    """
    size, pieces, y = style.size, line.left_to_right, start[1]
    spare = width - line.width * size
    share = _SHARE_BEFORE.get(style.align, float(line.right_to_left != (style.align == "end")))
    if style.align == "justify" and not line.last and (gaps := _stretchable(pieces)):
        extra = spare / size / len(gaps)
        pieces = [_widened(piece, extra) if n in gaps else piece for n, piece in enumerate(pieces)]
        spare = 0
    left = x = start[0] + spare * share
    ops: list[Op] = []
    for appearance, alike in groupby(pieces, _APPEARANCE):
        run = list(alike)
        run_width = size * _width(run)
        drawn = _draw_run(run, style, (x, y), run_width, icon)
        x += run_width
        if link := appearance.link:
            # A link in several styles is one area to click.
            if ops and isinstance(earlier := ops[-1], Group) and earlier.link == link:
                drawn[:0] = earlier.ops
                ops.pop()
            drawn = [Group(tuple(drawn), link=link)]
        ops += drawn
    return ops, left, x


def _draw_run(
    run: Sequence[ShapedPiece], style: TextStyle, start: Point, width: float, icon: DrawIcon | None
) -> list[Op]:
    """Draw pieces that look alike, with any line through or under them."""
    font, scale, is_icon, is_color_sign, color, rise, struck, underlined, _ = run[0].appearance
    x, y = start[0], start[1] - rise * style.size
    size, color = style.size * scale, color or style.color
    words = tuple([piece.word for piece in run])
    ops: list[Op]
    if is_icon and icon:
        placed = _with_positions(run, x, style.size)
        ops = [
            icon(piece.word.text, _icon_box(piece, size, (at, y)), color) for piece, at in placed
        ]
    elif is_color_sign:
        ops = [
            _color_sign(piece, size, (at, y)) for piece, at in _with_positions(run, x, style.size)
        ]
        ops.append(Text(font, size, (x, y), words, width, BLACK, invisible=True))
    else:
        ops = [Text(font, size, (x, y), words, width, color)]
    if not (struck or underlined):
        return ops
    for height in [_STRIKE] * struck + [_UNDERLINE] * underlined:
        ops.append(Shape(rectangle(Box(x, y - height * size, width, _RULE * size)), color))
    return ops


def _width(pieces: Sequence[ShapedPiece]) -> float:
    return sum([piece.width for piece in pieces])


def _with_positions(
    run: Sequence[ShapedPiece], x: float, size: float
) -> Iterator[tuple[ShapedPiece, float]]:
    return zip(run, accumulate((size * piece.width for piece in run), initial=x), strict=False)


def _color_sign(piece: ShapedPiece, size: float, origin: Point) -> Op:
    dx = max(glyph.dx for glyph in piece.word.glyphs)
    place = scaling(size).then(translation(origin[0] + dx * size, origin[1]))
    return Group((sign_drawing(piece.word.text[0]),), place)


def _stretchable(pieces: Sequence[ShapedPiece]) -> set[int]:
    """Find the pieces that justifying widens: spaces, and Chinese or Japanese characters."""
    spaces = {index for index, piece in enumerate(pieces) if piece.space}
    characters = (
        n for n, p in enumerate(pieces[:-1]) if p.breaks and has_unspaced_script(p.word.text)
    )
    return spaces | {index for index in characters if not pieces[index].appearance.icon}


def _widened(piece: ShapedPiece, extra: float) -> ShapedPiece:
    *glyphs, last = piece.word.glyphs
    wider = *glyphs, last._replace(advance=last.advance + extra / piece.appearance.scale)
    word = replace(
        piece.word, glyphs=wider, width=piece.word.width + extra / piece.appearance.scale
    )
    return replace(piece, word=word, width=piece.width + extra)


def _icon_box(piece: ShapedPiece, size: float, origin: Point) -> Box:
    width = piece.word.width
    centre = origin[0] + width * size / 2, origin[1] - piece.appearance.font.cap_height * size / 2
    return Box.centred(centre, (width - ICON_MARGINS) * size, ICON_HEIGHT * size)


def draw_on_arc(
    line: Line, style: TextStyle, centre: Point, radius: float, top: bool, icon: DrawIcon
) -> tuple[Op, list[Point]]:
    """Draw a line round a circle that runs through the middle of its capitals.

    Return the drawing, and the corners of its letters.
    """
    size, ops, corners = style.size, list[Op](), list[Point]()
    drop, along = line.cap_height * size / 2, -line.width * size / 2
    for piece in _single_glyphs(line.left_to_right):
        half = piece.width * size / 2
        matrix = _on_circle(centre, radius, along + half, top)
        ops.append(Group(tuple(_draw_run([piece], style, (-half, drop), 2 * half, icon)), matrix))
        corners += map(matrix.apply, Box(-half, -drop, 2 * half, 2 * drop).corners)
        along += 2 * half
    actual_text = "".join(piece.word.text for piece in line.pieces if not piece.appearance.icon)
    return Group(tuple(ops), actual_text=actual_text), corners


def _on_circle(centre: Point, radius: float, along: float, top: bool) -> Matrix:
    side = 1 if top else -1
    return translation(centre[0], centre[1] - side * radius).then(
        rotation(side * math.degrees(along / radius), centre)
    )


def _single_glyphs(pieces: Sequence[ShapedPiece]) -> Iterator[ShapedPiece]:
    """Split pieces into glyphs. A word with marks or joins stays whole, and turns as one."""
    for piece in pieces:
        glyphs = piece.word.glyphs
        if piece.appearance.icon or not all(glyph.advance and glyph.text for glyph in glyphs):
            yield piece
            continue
        for glyph in glyphs:
            yield replace(
                piece,
                word=Word(glyph.text, (glyph,), glyph.advance),
                width=glyph.advance * piece.appearance.scale,
            )
