"""Turn any colour that CSS can write into one that both of cardgen's SVG renderers read."""

import re
from functools import lru_cache

from cardgen.core.colors import Color

_HEX = re.compile(r"#[0-9a-f]{3}|#?[0-9a-f]{6}")
_WIDE_GAMUT = re.compile(r"(?:color|(?:ok)?l(?:ab|ch))\(", re.IGNORECASE)
# SVG 1.1 lets a press's colour follow the one for screens.
_FOR_A_PRESS = re.compile(r"\s+(?:icc-color|icc-named-color|device-cmyk|cielab)\(.*")
_KEYWORDS = {
    "currentcolor": "currentColor",
    **{word: word for word in ("none", "inherit", "context-fill", "context-stroke")},
    **dict.fromkeys(("unset", "revert"), "inherit"),
    **dict.fromkeys(("canvas", "window"), "#ffffff"),
    **dict.fromkeys(("canvastext", "windowtext"), "#000000"),
}


@lru_cache(maxsize=4096)
def plain_color(written: str) -> str | None:
    """Give a colour as sRGB hex digits or as a keyword, or None if it cannot be read."""
    text = _FOR_A_PRESS.sub("", written.strip().lower())
    if _HEX.fullmatch(text):
        return "#" + text.lstrip("#")
    if text in _KEYWORDS:
        return _KEYWORDS[text]
    color = _in_srgb(text)
    if color is None:
        return None
    return color.hex if color.alpha == 1 else f"{color.hex}{round(color.alpha * 255):02x}"


def is_wide_gamut(written: str) -> bool:
    """Tell whether a colour is in a form for which drawing programs also write an sRGB one."""
    return bool(_WIDE_GAMUT.match(written))


def _in_srgb(text: str) -> Color | None:
    try:
        parts = _converted(text) if is_wide_gamut(text) else _parsed(text)
    except (ValueError, ArithmeticError, NotImplementedError):  # The caller names the colour.
        return None
    return Color(*(min(1, max(0, part)) for part in parts))


def _parsed(text: str) -> tuple[float, ...]:
    from tinycss2.color4 import parse_color

    if (color := parse_color(text)) is None:
        raise ValueError("not a colour")
    return *color.to("srgb").coordinates, color.alpha


def _converted(text: str) -> tuple[float, ...]:
    """coloraide is slow to import, so it gets only what tinycss2 cannot convert."""
    import coloraide

    color = coloraide.Color(text).convert("srgb")
    return *color.coords(nans=False), color.alpha(nans=False)
