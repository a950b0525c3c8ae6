"""The colour space that a PDF is written in."""

from collections.abc import Iterable
from typing import Any

from cardgen.core.colors import Color
from cardgen.core.scene import Bitmap, Gradient, Scene

Stops = list[tuple[float, tuple[float, ...]]]


class ColorSpace:
    """RGB, as it comes. A flavour for the press overrides these."""

    version: tuple[int, int] = (1, 7)
    space = "/DeviceRGB"
    fill_operator = "rg"
    allows_links = True

    def prepare(self, pages: Iterable[Scene]) -> None:
        """Called before they are written, so that slow work can be done for all at once."""

    def color(self, color: Color, text: bool = False) -> tuple[float, ...]:
        return color.rgb

    def stops(self, gradient: Gradient) -> Stops:
        return [(at, self.color(color)) for at, color in gradient.stops]

    def bitmap(self, bitmap: Bitmap) -> Bitmap:
        return bitmap

    def catalog(self) -> dict[str, Any]:
        return {}

    def info(self) -> dict[str, Any]:
        return {}
