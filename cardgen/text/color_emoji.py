"""Draw emoji such as 🔴 and 🔵 in colour. The bundled font tells them apart only by hatching."""

import re
import unicodedata
from functools import cache
from itertools import pairwise

from cardgen.core.colors import WHITE, Color, css_color
from cardgen.core.geometry import (
    Box,
    Matrix,
    Outline,
    Segment,
    polygon,
    rectangle,
    transform_outline,
)
from cardgen.core.scene import Group, Op, Shape, Stroke
from cardgen.render.glyphs import glyph_outline
from cardgen.text.fonts import emoji_font

AS_TEXT, AS_EMOJI = "\ufe0e", "\ufe0f"
_COLORS = {
    "RED": "#e0262b",
    "ORANGE": "#f7871b",
    "YELLOW": "#fcd116",
    "GREEN": "#35a33f",
    "BLUE": "#1d6fdc",
    "PURPLE": "#8e3fc0",
    "BROWN": "#85512c",
    "PINK": "#f78fbc",
    "LIGHT BLUE": "#7fd0f5",
    "GREY": "#94989c",
    "BLACK": "#111111",
    "WHITE": "#ffffff",
}
_NAME = re.compile(
    rf"\b({'|'.join(_COLORS)}) (?:LARGE |MEDIUM |SMALL )*"
    r"(?:CIRCLE|SQUARE|HEART|DIAMOND|TRIANGLE|BOOK|APPLE|FLAG|(?:QUESTION|EXCLAMATION) MARK \w+)$"
)
# Unicode's names for these have no colour or the wrong one, or are newer than Python 3.11.
_UNNAMED = dict.fromkeys("❤❓❗📕🚩", "RED") | {"🩷": "PINK", "🩵": "LIGHT BLUE", "🩶": "GREY"}
_EDGE_WIDTH = 0.045
_PENNANT = polygon(
    (0.26, -0.8), (1.08, -0.53), (0.32, -0.26), (0.32, 0.12), (0.24, 0.12), (0.24, -0.8)
)
_DARK_EDGE, _LIGHT_EDGE, _LEAF = map(css_color, ("#333333", "#d8d8d8", "#2c6e2f"))


def is_color_sign(cluster: str) -> bool:
    """Tell whether a character, with any variation selector after it, is drawn in colour."""
    char, selector = cluster[0], cluster[1:]
    if selector not in ("", AS_TEXT, AS_EMOJI) or not _color_name(char):
        return False
    if char > "\uffff" or selector == AS_EMOJI:
        return True
    # Of the older signs, the wide ones are those that show as emoji with no selector.
    return not selector and unicodedata.east_asian_width(char) == "W"


def is_hatched(char: str) -> bool:
    """Tell whether the emoji font's glyph may be a pattern that stands for a colour."""
    return bool(_color_name(char))


def _color_name(char: str) -> str:
    named = _NAME.search(unicodedata.name(char, ""))
    name = _UNNAMED.get(char) or (named[1] if named else "")
    return name if name and not emoji_font().lacking(char) else ""


@cache  # A sign is then one object, which a renderer stores once.
def sign_drawing(char: str) -> Group:
    """Draw a sign one unit high, from the start of its baseline. Its edge shows on any ground."""
    name = _color_name(char)
    # The glyphs of these two flags are lines, which enclose nothing.
    outline = _PENNANT if char == "🚩" else _silhouette("🏴" if char == "🏳" else char)
    color = css_color(_COLORS[name])
    edge = {"BLACK": _LIGHT_EDGE, "WHITE": _DARK_EDGE}.get(name, _shade(color))
    ops = _edged(outline, color, edge)
    box = Box.around(point for _, points in outline for point in points)
    kind = unicodedata.name(char, "").rpartition(" ")[2]
    if kind == "BOOK":
        ops = _book(box, color)
    elif kind == "APPLE":
        top = Box(box.x + 0.3 * box.width, box.y - 0.1, 0.5 * box.width, 0.1 + 0.25 * box.height)
        ops += (Group(_edged(outline, _LEAF, _LEAF), clip=rectangle(top)),)
    return Group(ops)


def _edged(outline: Outline, fill: Color, edge: Color) -> tuple[Op, ...]:
    """Draw a shape with its stroke under its fill, so that thin parts keep their colour."""
    return Shape(outline, None, Stroke(edge, 2 * _EDGE_WIDTH, join="round")), Shape(outline, fill)


def _shade(color: Color) -> Color:
    return color.mixed(Color(0, 0, 0), 0.3)


def _book(box: Box, color: Color) -> tuple[Op, ...]:
    def part(x: float, y: float, width: float, height: float) -> Outline:
        corner = box.x + x * box.width, box.y + y * box.height
        return rectangle(Box(*corner, width * box.width, height * box.height))

    return (
        *_edged(rectangle(box, 0.05), color, _shade(color)),
        Shape(part(0, 0, 0.16, 1), _shade(color)),
        Shape(part(0.12, 0.84, 0.88, 0.14), WHITE),
        Shape(part(0.32, 0.2, 0.52, 0.14), color.mixed(WHITE, 0.75)),
    )


def _silhouette(char: str) -> Outline:
    """Take the outer contours of the bundled glyph, shrunk to leave room for an edge."""
    font = emoji_font()
    glyph = font.harfbuzz.get_nominal_glyph(ord(char))
    outline = transform_outline(glyph_outline(font, glyph), Matrix(1 / font.em, 0, 0, -1 / font.em))
    starts = [index for index, (verb, _) in enumerate(outline) if verb == "M"]
    contours = [outline[start:end] for start, end in pairwise([*starts, len(outline)])]
    largest = max(map(_signed_area, contours), key=abs)
    outer = tuple(part for c in contours if _signed_area(c) * largest > 0 for part in c)
    x, y = Box.around(point for _, points in outer for point in points).centre
    # The font's small diamonds are too small to show a colour.
    scale = 1.4 if unicodedata.name(char, "").startswith("SMALL") else 0.9
    return transform_outline(outer, Matrix(scale, 0, 0, scale, x * (1 - scale), y * (1 - scale)))


def _signed_area(contour: tuple[Segment, ...]) -> float:
    points = [point for _, points in contour for point in points]
    return sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in pairwise([*points, points[0]])) / 2
