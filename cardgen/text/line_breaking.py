"""Break shaped paragraphs into lines."""

from collections.abc import Sequence
from itertools import chain, repeat
from operator import attrgetter
from typing import NamedTuple

from cardgen.text import bidi
from cardgen.text.typesetter import Paragraph, Piece, blank_like

_LEVEL = attrgetter("level")


class Line(NamedTuple):
    """`width` is in ems. The `last` line of a paragraph is not justified.

    `scale` is that of its largest words.
    """

    pieces: Sequence[Piece]
    width: float
    right_to_left: bool
    last: bool
    scale: float = 1

    @property
    def cap_height(self) -> float:
        return self.scale * (self.pieces[0].font.cap_height if self.pieces else 0.7)

    @property
    def left_to_right(self) -> Sequence[Piece]:
        if not any(map(_LEVEL, self.pieces)):
            return self.pieces
        return bidi.visual_order(self.pieces, list(map(_LEVEL, self.pieces)))


def break_lines(paragraphs: Sequence[Paragraph], width: float) -> list[Line]:
    """A word wider than `width` gets a line of its own, which the caller must notice."""
    lines: list[Line] = []
    for paragraph in paragraphs:
        own = _hanging(paragraph, width) if paragraph.bullet else _broken(paragraph, width)
        lines += map(_with_scale, own) if paragraph.uneven else own
    return lines


def _broken(paragraph: Paragraph, width: float) -> list[Line]:
    pieces, right_to_left = paragraph.pieces, paragraph.right_to_left
    lines, width = [], width + 1e-6
    start = end = 0
    used = used_to_end = 0.0
    for index, piece in enumerate(pieces):
        used += piece.width
        if used > width and end > start and not piece.space:
            lines.append(_line(pieces[start:end], used_to_end, right_to_left, False))
            start, used = end, used - used_to_end
        # There must be room for a hyphen, unless the word has the line to itself.
        if piece.breaks and not (
            piece.hyphen and end > start and used + piece.hyphen.width > width
        ):
            end, used_to_end = index + 1, used
    lines.append(_line(pieces[start:], used, right_to_left, True))
    return lines


def _hanging(item: Paragraph, width: float) -> list[Line]:
    indent = sum(piece.width for piece in item.bullet)
    starts = chain([item.bullet], repeat([blank_like(item.bullet[-1], indent)]))
    return [
        line._replace(pieces=[*start, *line.pieces], width=indent + line.width)
        for line, start in zip(_broken(item, width - indent), starts, strict=False)
    ]


def _with_scale(line: Line) -> Line:
    return line._replace(scale=max((p.scale for p in line.pieces if not p.rise), default=1))


def _line(pieces: list[Piece], width: float, right_to_left: bool, last: bool) -> Line:
    if not last and (hyphen := pieces[-1].hyphen):
        pieces.append(hyphen)
        width += hyphen.width
    while pieces and pieces[-1].space:
        width -= pieces.pop().width
    return Line(pieces, width, right_to_left, last)
