"""A colour, and how one is read from CSS notation."""

from typing import NamedTuple

from cardgen.core.diagnostics import InputError


class Color(NamedTuple):
    """An sRGB colour, each part from 0 to 1."""

    red: float
    green: float
    blue: float
    alpha: float = 1.0

    @property
    def rgb(self) -> tuple[float, float, float]:
        return self.red, self.green, self.blue

    @property
    def hex(self) -> str:
        return "#" + "".join(f"{round(part * 255):02x}" for part in self.rgb)

    def mixed(self, other: "Color", share: float) -> "Color":
        return Color(*(a + (b - a) * share for a, b in zip(self, other, strict=True)))


BLACK = Color(0, 0, 0)
WHITE = Color(1, 1, 1)


def contrast(first: Color, second: Color) -> float:
    """Return the contrast of two colours, from 1 to 21, much as WCAG measures it."""
    darker, lighter = sorted(map(_luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(color: Color) -> float:
    red, green, blue = (max(part, 0) ** 2.2 for part in color.rgb)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def css_color(text: str) -> Color:
    """Read a colour's CSS name, its hexadecimal code, or a function such as rgb()."""
    from PIL import ImageColor

    try:
        parts = ImageColor.getrgb(text.strip())
    except ValueError:
        parts = None
    if parts is None or max(parts) > 255:
        raise InputError("color-invalid", value=text)
    return Color(*(part / 255 for part in parts))
