"""Measure text, and place it: fitted to a box, along an arc, or as lines that flow on."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from cardgen.core.colors import BLACK, Color
from cardgen.core.geometry import Box, Point
from cardgen.core.origins import Origin
from cardgen.core.scene import Op
from cardgen.core.units import POINT
from cardgen.host.bundled import FALLBACK_FONT
from cardgen.layout.column_slices import ColumnSlice
from cardgen.layout.measure_and_place import InkBounds, MeasuredBox, PlacedBox
from cardgen.text.lines import DrawIcon, Line, break_lines, draw_line, draw_on_arc
from cardgen.text.markup import Span
from cardgen.text.typesetter import Paragraph, TextStyle, Typesetter

# The share of an em above and below the baseline: of a line's room, and of its letters' ink.
_ASCENT, _DESCENT = 0.78, 0.22
_INK_ABOVE, _INK_BELOW = 0.72, 0.18
_SHRINK_STEP = 0.25 * POINT
_MOST_SHRINK_STEPS = 60
_SLACK = 1e-3
GREY = Color(0.38, 0.38, 0.38)


class FittedText(NamedTuple):
    """Lines in a `style` of the size that they shrank to, with the `steps` between baselines."""

    lines: Sequence[Line]
    style: TextStyle
    width: float
    height: float
    fits: bool = True
    steps: Sequence[float] = ()

    @property
    def below_first_line(self) -> float:
        """The distance from the first baseline to the last."""
        return self.style.size * sum(self.steps)


def _baseline_steps(lines: Sequence[Line], style: TextStyle) -> list[float]:
    """Return the distances between baselines, in ems. Larger words need more room."""
    below = _DESCENT + (style.line_height - 1) / 2
    above = style.line_height - below
    return [
        upper.scale * below + lower.scale * above + style.paragraph_gap * upper.last
        for upper, lower in pairwise(lines)
    ]


def _widest(lines: Sequence[Line]) -> float:
    return max([line.width for line in lines])


def _height(lines: Sequence[Line], steps: Sequence[float]) -> float:
    return _ASCENT * lines[0].scale + sum(steps) + _DESCENT * lines[-1].scale


def fit_to_box(
    text: Sequence[Paragraph], style: TextStyle, smallest: float, width: float, height: float
) -> FittedText:
    """Break text into lines at the largest size that fits, or else at the smallest."""
    for size in _sizes_down_to(style.size, smallest):
        lines = break_lines(text, width / size)
        steps = _baseline_steps(lines, style) if len(lines) > 1 else ()
        across, down = _widest(lines) * size, _height(lines, steps) * size
        if fits := across <= width + _SLACK and down <= height + _SLACK:
            break
    return FittedText(lines, _resized(style, size), across, down, fits, steps)


def fit_to_line(
    text: Sequence[Paragraph], style: TextStyle, smallest: float, length: float
) -> FittedText:
    line, *more = break_lines(text, math.inf)
    size = max(smallest, min(style.size, length / max(line.width, 1e-6)))
    width, fits = line.width * size, not more and line.width * size <= length + _SLACK
    return FittedText([line], _resized(style, size), width, line.scale * size, fits)


def _resized(style: TextStyle, size: float) -> TextStyle:
    return style if size == style.size else replace(style, size=size)


def widest_line(text: Sequence[Paragraph], room: float) -> float:
    """Return the width of the widest line when text is broken to `room`. Both are in ems."""
    return _widest(break_lines(text, room))


def _sizes_down_to(size: float, smallest: float) -> Iterator[float]:
    step = max(_SHRINK_STEP, (size - smallest) / _MOST_SHRINK_STEPS)
    while size > smallest + 1e-9:
        yield size
        size -= step
    yield smallest


def text_box(
    text: FittedText,
    valign: str = "top",
    icon: DrawIcon | None = None,
    origin: Origin | None = None,
) -> MeasuredBox:
    """Measure fitted text, which starts at the top of its box if it does not fit.

    With an `origin`, the placed text records where its ink lies.
    """
    size = text.style.size

    def place(box: Box) -> PlacedBox:
        baseline = box.y + _ASCENT * size * text.lines[0].scale
        if valign == "middle" and text.fits:
            spare = box.height - text.below_first_line
            baseline = box.y + (spare + text.lines[0].cap_height * size) / 2
        elif valign == "bottom" and text.fits:
            baseline = box.bottom - text.below_first_line - _DESCENT * size * text.lines[-1].scale
        return place_lines(text, box, baseline, icon, origin)

    return MeasuredBox(text.width, text.height, place)


def arc_box(
    text: FittedText, radius: float, top: bool, icon: DrawIcon, origin: Origin
) -> MeasuredBox:
    def place(box: Box) -> PlacedBox:
        op, corners = draw_on_arc(text.lines[0], text.style, box.centre, radius, top, icon)
        return PlacedBox(box, (op,), ink=_ink(text, corners, origin))

    return MeasuredBox(2 * radius, 2 * radius, place)


def text_slices(
    text: Sequence[Paragraph], style: TextStyle, width: float, icon: DrawIcon | None = None
) -> list[ColumnSlice]:
    """Make a slice of each line. Neither the first nor the last is left alone in a column."""
    lines, height = break_lines(text, width / style.size), style.size * style.line_height
    baseline = height / 2 + 0.3 * style.size

    def measured(line: Line) -> MeasuredBox:
        one_long_word = line.width * style.size > width + _SLACK
        size = width / line.width if one_long_word else style.size
        own = FittedText([line], _resized(style, size), line.width * size, height)
        return MeasuredBox(width, height, lambda box: place_lines(own, box, box.y + baseline, icon))

    tied = (0, len(lines) - 2) if len(lines) > 1 else ()
    return [ColumnSlice(measured(line), keep=index in tied) for index, line in enumerate(lines)]


def place_lines(
    text: FittedText,
    box: Box,
    baseline: float,
    icon: DrawIcon | None = None,
    origin: Origin | None = None,
) -> PlacedBox:
    """Draw the lines across the box, from the first line's `baseline` down."""
    style = text.style
    ops: list[Op] = []
    corners: list[Point] = []
    for line, step in zip(text.lines, (*text.steps, 0), strict=True):
        drawn, left, right = draw_line(line, style, (box.x, baseline), box.width, icon)
        if drawn:
            size = style.size * line.scale
            top, bottom = baseline - _INK_ABOVE * size, baseline + _INK_BELOW * size
            ops += drawn
            corners += (left, top), (right, top), (left, bottom), (right, bottom)
        baseline += style.size * step
    return PlacedBox(box, tuple(ops), ink=_ink(text, corners, origin))


def _ink(text: FittedText, corners: list[Point], origin: Origin | None) -> InkBounds | None:
    """Record where text lies, unless it does not fit and so has an error of its own."""
    return InkBounds(corners, True, origin) if origin and corners and text.fits else None


def label_style(
    points: float, color: Color = BLACK, bold: bool = False, align: str = "left"
) -> TextStyle:
    """Return a style for labels on sheets and lists, in any of the game's fonts that serves."""
    return TextStyle(
        FALLBACK_FONT, points * POINT, color, bold, align=align, line_height=1.3, any_font=True
    )


def label(typesetter: Typesetter, text: str, style: TextStyle, width: float) -> MeasuredBox:
    """Set one line, shrunk if it is too wide. It stands on top of its box, and takes no height."""
    paragraphs = typesetter.paragraphs([Span(" ".join(text.split()))], style)
    fitted = fit_to_line(paragraphs, style, 0, width)
    return MeasuredBox(width, 0, lambda box: place_lines(fitted, box, box.y))


def label_at(
    typesetter: Typesetter, text: str, style: TextStyle, at: Point, width: float
) -> tuple[Op, ...]:
    return label(typesetter, text, style, width).at(*at).ops


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"
