"""The rulesheet's type and colours, from the game's theme."""

from dataclasses import replace
from typing import NamedTuple

from cardgen.core.colors import WHITE, Color
from cardgen.core.units import POINT
from cardgen.layout.resources import Palette
from cardgen.text.typesetter import Direction, TextStyle

# The theme's fonts that a rulesheet uses.
FONTS = ("body", "label", "display")
_HEADING_SIZES = {1: 1.6, 2: 1.28, 3: 1.08}
_FOOTNOTE_SIZE = 0.86


class RulesheetStyles(NamedTuple):
    """The text styles and colours of one rulesheet, at one size of type.

    `min_size` is the smallest type allowed, in millimetres. Only a leaflet has one, or may have
    `compact_tables`.
    """

    body: TextStyle
    cell: TextStyle
    display: TextStyle
    ink: Color
    accent: Color
    tint: Color
    min_size: float = 0
    compact_tables: bool = False

    def heading(self, level: int) -> TextStyle:
        return replace(self.display, size=self.body.size * _HEADING_SIZES.get(level, 1))

    @property
    def right_to_left(self) -> bool:
        return self.body.direction == "rtl"

    def with_direction(self, direction: Direction) -> "RulesheetStyles":
        body, cell, display = (
            replace(style, direction=direction) for style in (self.body, self.cell, self.display)
        )
        return self._replace(body=body, cell=cell, display=display)

    def side(self, align: str) -> str:
        """Turn "start" and "end" into "left" and "right"."""
        start, end = ("right", "left") if self.right_to_left else ("left", "right")
        return {"start": start, "end": end}.get(align, align)

    @property
    def for_footnotes(self) -> "RulesheetStyles":
        body, cell = (
            replace(style, size=max(_FOOTNOTE_SIZE * style.size, self.min_size), line_height=1.2)
            for style in (self.body, self.cell)
        )
        return self._replace(body=body, cell=cell)

    @property
    def rule(self) -> Color:
        return self.accent.mixed(WHITE, 0.6)


def styles_for(
    palette: Palette, points: float = 10, min_size: float = 0, right_to_left: bool = False
) -> RulesheetStyles:
    ink, accent, tint = (palette.color(name) for name in ("ink", "accent", "tint"))
    body = TextStyle(
        "body", points * POINT, ink, line_height=1.25, features=("lnum",), any_font=True
    )
    body = replace(body, direction="rtl" if right_to_left else "auto")
    cell = replace(body, font="label", size=max(0.86 * body.size, min_size), line_height=1.2)
    display = replace(body, font="display", color=accent)
    return RulesheetStyles(body, cell, display, ink, accent, tint, min_size)
