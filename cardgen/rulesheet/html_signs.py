"""Draw for the HTML the signs that a browser would hatch or misplace, as the PDF has them."""

import math
from dataclasses import replace
from functools import cache

from cardgen.core.scene import Scene
from cardgen.text.line_breaking import break_lines
from cardgen.text.line_drawing import draw_line
from cardgen.text.markup import Span
from cardgen.text.typesetter import TextStyle, Typesetter

# In ems. The style sheet gives a sign the same box.
_WIDTH, _HEIGHT, _BASELINE = 1.27, 1.2, 0.95


class SignPictures:
    """Each sign is one Scene, so that the page stores it once."""

    def __init__(self, typesetter: Typesetter, style: TextStyle) -> None:
        self._typesetter, self._style = typesetter, replace(style, size=1, align="center")
        self.scene = cache(self._draw)

    def _draw(self, sign: str) -> Scene:
        line = break_lines(self._typesetter.paragraphs([Span(sign)], self._style), math.inf)[0]
        drawn = draw_line(line, self._style, (0, _BASELINE), _WIDTH, None)
        return Scene(_WIDTH, _HEIGHT, tuple(drawn.ops))
