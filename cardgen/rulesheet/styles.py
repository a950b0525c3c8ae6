"""The rulesheet's type and colours, from the game's theme."""

from dataclasses import replace
from typing import NamedTuple

from cardgen.colors import WHITE, Color
from cardgen.layout.palette import Palette
from cardgen.text.typesetter import TextStyle
from cardgen.units import POINT

_HEADING_SIZES = {1: 1.6, 2: 1.28, 3: 1.08}


class Styles(NamedTuple):
    body: TextStyle
    cell: TextStyle
    display: TextStyle
    ink: Color
    accent: Color
    tint: Color

    def heading(self, level: int) -> TextStyle:
        return replace(self.display, size=self.body.size * _HEADING_SIZES.get(level, 1))

    @property
    def rule(self) -> Color:
        return self.accent.mixed(WHITE, 0.6)


def styles_for(palette: Palette, points: float = 10) -> Styles:
    ink, accent, tint = (palette.color(name) for name in ("ink", "accent", "tint"))
    body = TextStyle(
        "body", points * POINT, ink, line_height=1.25, features=("lnum",), any_font=True
    )
    cell = replace(body, font="label", size=0.86 * body.size, line_height=1.2)
    return Styles(body, cell, replace(body, font="display", color=accent), ink, accent, tint)
