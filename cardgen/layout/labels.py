"""Text for the documents round the cards, in whichever of the game's fonts has its letters."""

import math
from collections.abc import Sequence
from dataclasses import replace

from cardgen.geometry import Box, Point
from cardgen.layout.materials import Kit
from cardgen.scene import Op
from cardgen.text.drawing import in_box, on_baseline
from cardgen.text.fonts import LAST_RESORT
from cardgen.text.markup import Span
from cardgen.text.typesetter import Style, break_lines
from cardgen.units import BLACK, POINT, Color

GREY = Color(0.38, 0.38, 0.38)


def plain(points: float, color: Color = BLACK, bold: bool = False, align: str = "left") -> Style:
    return Style(
        LAST_RESORT, points * POINT, color, bold, align=align, line_height=1.3, any_font=True
    )


def line(kit: Kit, text: str, style: Style, at: Point, width: float) -> list[Op]:
    """One line on a baseline, aligned within `width` from `at`, and shrunk if it is wider."""
    only = break_lines(kit.typesetter.paragraphs([Span(" ".join(text.split()))], style), math.inf)[
        0
    ]
    if only.width * style.size > width:
        style = replace(style, size=width / only.width)
    return on_baseline(only, style, Box(*at, width, 0), at[1], kit.icon)[0]


def block(
    kit: Kit, spans: Sequence[Span], style: Style, at: Point, width: float
) -> tuple[list[Op], float]:
    """Wrapped text, and where it ends."""
    text = kit.typesetter.paragraphs(spans, style)
    placed = in_box(text, style, style.size / 2, Box(*at, width, 1000), "top", kit.icon)
    return placed.ops, max((y for _, y in placed.corners), default=at[1])


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"
