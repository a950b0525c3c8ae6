"""Short texts for the documents round the cards, in any of the game's fonts that has them."""

from functools import cache

from cardgen.colors import BLACK, Color
from cardgen.geometry import Point
from cardgen.layout.boxes import Measured
from cardgen.layout.text_boxes import fit_to_line, place_lines
from cardgen.scene import Op
from cardgen.source.bundled import FALLBACK_FONT
from cardgen.text.markup import Span
from cardgen.text.typesetter import TextStyle, Typesetter
from cardgen.units import POINT

GREY = Color(0.38, 0.38, 0.38)


@cache
def plain(
    points: float, color: Color = BLACK, bold: bool = False, align: str = "left"
) -> TextStyle:
    return TextStyle(
        FALLBACK_FONT, points * POINT, color, bold, align=align, line_height=1.3, any_font=True
    )


def label(typesetter: Typesetter, text: str, style: TextStyle, width: float) -> Measured:
    """One line, shrunk if it is wider. It stands on the top of its box, and takes no height."""
    paragraphs = typesetter.paragraphs([Span(" ".join(text.split()))], style)
    fitted = fit_to_line(paragraphs, style, 0, width)
    return Measured(width, 0, lambda box: place_lines(fitted, box, box.y))


def label_at(
    typesetter: Typesetter, text: str, style: TextStyle, at: Point, width: float
) -> tuple[Op, ...]:
    return label(typesetter, text, style, width).at(*at).ops


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"
