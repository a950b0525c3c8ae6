"""The bullets, numbers and letters that mark the items of a list."""

from dataclasses import replace

from cardgen.layout.boxes import Measured
from cardgen.layout.slices import stacked
from cardgen.layout.text_boxes import text_slices
from cardgen.rulesheet.blocks import Items
from cardgen.rulesheet.ornaments import numbered_disc
from cardgen.rulesheet.styles import Styles
from cardgen.text.markup import Span
from cardgen.text.typesetter import Typesetter

_ROMAN = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


class ListMarkers:
    """`indent` is the room that they take. Only the steps of an outermost list stand on discs."""

    def __init__(
        self, items: Items, typesetter: Typesetter, styles: Styles, is_inner: bool
    ) -> None:
        self._typesetter, self._styles, start = typesetter, styles, items.start
        self._numbers = range(0) if start is None else range(start, start + len(items.items))
        self._labels = [_numeral(number, items.numerals) for number in self._numbers]
        longest = max(map(len, self._labels), default=0)
        self._on_discs = items.numerals == "1" and 0 < longest < 3 and not is_inner
        self.indent = styles.body.size * (0.95 + 0.5 * longest + 0.1 * (longest == 1))

    def of(self, index: int, leftward: bool) -> Measured:
        """Give an item's marker. If the text runs `leftward`, its stop is at the left."""
        styles = self._styles
        if self._on_discs:
            return numbered_disc(self._typesetter, self._numbers[index], styles)
        form, align = (".{}", "right") if leftward else ("{}.", "left")
        mark = form.format(self._labels[index]) if self._labels else "•"
        style = replace(styles.body, color=styles.accent, bold=True, direction="ltr", align=align)
        text = self._typesetter.paragraphs([Span(mark)], style)
        return stacked(text_slices(text, style, self.indent))


def _numeral(number: int, kind: str) -> str:
    """Write a number as a list of that kind does. Figures stand in past z or xxxix."""
    if kind in "aA" and 0 < number <= 26:
        return chr(ord(kind) + number - 1)
    if kind in "iI" and 0 < number < 40:
        roman = "x" * (number // 10) + _ROMAN[number % 10]
        return roman.upper() if kind == "I" else roman
    return str(number)
