"""A glyph's shape, as HarfBuzz draws it."""

from typing import Any

from cardgen import interrupts
from cardgen.geometry import Outline, Point, Segment
from cardgen.scene import Font


def draw_glyph(font: Font, glyph: int, pen: Any) -> None:
    # HarfBuzz drops whatever its callbacks raise, so a Ctrl-C in one would only cost a curve.
    with interrupts.put_off():
        font.harfbuzz.draw_glyph_with_pen(glyph, pen)


def glyph_outline(font: Font, glyph: int) -> Outline:
    """In the font's own units, with y pointing up."""
    from fontTools.pens.basePen import BasePen

    segments: list[Segment] = []

    class Pen(BasePen):  # type: ignore[misc]
        def _moveTo(self, point: Point) -> None:
            segments.append(("M", (point,)))

        def _lineTo(self, point: Point) -> None:
            segments.append(("L", (point,)))

        def _curveToOne(self, *points: Point) -> None:
            segments.append(("C", points))

        def _closePath(self) -> None:
            segments.append(("Z", ()))

    draw_glyph(font, glyph, Pen())
    return tuple(segments)
