"""Draw a rulesheet's list markers, heading rules and tinted panels."""

from dataclasses import replace

from cardgen.core.colors import WHITE
from cardgen.core.geometry import Box, ellipse, polygon, polyline
from cardgen.core.scene import Op, Shape, Stroke, Text
from cardgen.layout.column_slices import ColumnSlice, padded, panel, stacked
from cardgen.layout.measure_and_place import MeasuredBox, arrange, drawn
from cardgen.layout.text_boxes import label, text_slices
from cardgen.rulesheet.blocks import ListBlock
from cardgen.rulesheet.styles import RulesheetStyles
from cardgen.text.markup import Span
from cardgen.text.typesetter import TextStyle, Typesetter

# In millimetres: the width of a callout's bar, and half that of a heading's diamond.
CALLOUT_BAR = 0.9
_DIAMOND = 0.75

_ROMAN = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


class ListMarkers:
    """The bullets, numbers or letters of one list, which take up `indent` millimetres.

    Only the numbers of an outermost list stand on discs.
    """

    def __init__(
        self, items: ListBlock, typesetter: Typesetter, styles: RulesheetStyles, is_inner: bool
    ) -> None:
        self._typesetter, self._styles, start = typesetter, styles, items.start
        self._numbers = range(0) if start is None else range(start, start + len(items.items))
        self._labels = [_numeral(number, items.numerals) for number in self._numbers]
        longest = max(map(len, self._labels), default=0)
        self._on_discs = items.numerals == "1" and 0 < longest < 3 and not is_inner
        self.indent = styles.body.size * (0.95 + 0.5 * longest + 0.1 * (longest == 1))

    def marker(self, index: int, right_to_left: bool) -> MeasuredBox:
        """Measure an item's marker. In right-to-left text, its full stop is at the left."""
        styles = self._styles
        if self._on_discs:
            return _numbered_disc(self._typesetter, self._numbers[index], styles)
        form, align = (".{}", "right") if right_to_left else ("{}.", "left")
        mark = form.format(self._labels[index]) if self._labels else "•"
        style = replace(styles.body, color=styles.accent, bold=True, direction="ltr", align=align)
        text = self._typesetter.paragraphs([Span(mark)], style)
        return stacked(text_slices(text, style, self.indent))


def _numeral(number: int, kind: str) -> str:
    """Write a number as a list of that kind does. Digits take over past z or xxxix."""
    if kind in "aA" and 0 < number <= 26:
        return chr(ord(kind) + number - 1)
    if kind in "iI" and 0 < number < 40:
        roman = "x" * (number // 10) + _ROMAN[number % 10]
        return roman.upper() if kind == "I" else roman
    return str(number)


def _numbered_disc(typesetter: Typesetter, number: int, styles: RulesheetStyles) -> MeasuredBox:
    """Measure a disc as tall as a line of text. It is copied and read aloud as "1."."""
    em, height = styles.body.size, styles.body.size * styles.body.line_height
    size = max(styles.min_size, em * (0.8 if number < 10 else 0.68))
    style = replace(styles.cell, size=size, color=WHITE, bold=True, align="center", direction="ltr")
    across = max(1.12 * em, size * 0.6 * len(str(number)) + 0.3)
    disc = Box.centred((across / 2, height / 2), across, 1.12 * em)
    baseline = height / 2 + 0.33 * size
    stop = invisible_label(typesetter, ".", replace(style, align="left"), em)
    parts = (
        (drawn(0, 0, lambda at: [Shape(ellipse(disc.shifted(at.x, at.y)), styles.accent)]), (0, 0)),
        (label(typesetter, str(number), style, across), (0, baseline)),
        (stop, (across / 2 + 0.25 * size * len(str(number)), baseline)),
    )
    return arrange(across, height, parts)


def rule_to_a_diamond(width: float, styles: RulesheetStyles) -> MeasuredBox:
    def draw(box: Box) -> list[Shape]:
        y, reach, is_mirrored = box.y, _DIAMOND, styles.right_to_left
        start, x = (box.right, box.x + reach) if is_mirrored else (box.x, box.right - reach)
        diamond = polygon((x - reach, y), (x, y - reach), (x + reach, y), (x, y + reach))
        line = polyline((start, y), (x, y))
        return [Shape(line, None, Stroke(styles.rule, 0.25)), Shape(diamond, styles.accent)]

    return drawn(width, 0, draw)


def invisible_label(
    typesetter: Typesetter, text: str, style: TextStyle, width: float
) -> MeasuredBox:
    """Measure text that is not drawn, but that a search finds."""

    def draw(box: Box) -> list[Op]:
        ops = label(typesetter, text, style, width).place(box).ops
        return [replace(op, invisible=True) for op in ops if isinstance(op, Text)]

    return drawn(width, 0, draw)


def on_tinted_panel(
    inner: list[ColumnSlice],
    width: float,
    padding: float,
    styles: RulesheetStyles,
    tallest: float,
    bar: bool,
) -> list[ColumnSlice]:
    """Put slices on one panel, or on one each if together they are over `tallest`."""

    def on_panel(content: MeasuredBox, radius: float) -> MeasuredBox:
        # It overlaps the one above a little, or a viewer would show a seam.
        height = content.height + 0.05
        grounds = [panel(width, height, styles.tint, radius)]
        grounds += [padded(panel(CALLOUT_BAR, height, styles.accent, 0), left=bar_left)] * bar
        parts = [*((ground, (0, -0.05)) for ground in grounds), (content, (0, 0))]
        return arrange(width, content.height, parts)

    bar_left = width - CALLOUT_BAR if styles.right_to_left else 0
    left, edge = padding + CALLOUT_BAR * (bar and not bar_left), padding * 0.7
    if (whole := stacked(inner)).height < tallest:
        return [ColumnSlice(on_panel(padded(whole, left, edge, edge), 0 if bar else 1.2))]

    def part(index: int, each: ColumnSlice) -> ColumnSlice:
        top, bottom = each.gap if index else edge, edge * (index == len(inner) - 1)
        content = on_panel(padded(each.content, left, top, bottom), 0)
        return ColumnSlice(content, keep=each.keep, origin=each.origin)

    return [part(index, each) for index, each in enumerate(inner)]
