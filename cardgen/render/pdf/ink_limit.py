"""Keep the four inks together under a press's limit. Amounts are shares, so all four make 4."""

from array import array

from PIL import Image as Pillow
from PIL import ImageFilter

Cmyk = tuple[float, ...]

# Fitted to the bundled profile, so that the colours that change move as little as they can.
_BLACK_FOR_EXCESS, _FULL_BLACK, _SPARED = 0.8, 1.05, 1.4
_TABLE_SIDE = 33


def held_to(inks: Cmyk, limit: float) -> Cmyk:
    """Black takes over some of the grey that the other three make. The strongest gives up least."""
    *colors, black = inks
    if (excess := sum(inks) - limit) <= 0:
        return inks
    black = min(1, limit, black + _BLACK_FOR_EXCESS * excess * (_FULL_BLACK - black))
    weights = [_SPARED - ink for ink in colors]
    step = (sum(colors) + black - limit) / sum(weights)
    colors = [max(0, ink - step * weight) for ink, weight in zip(colors, weights, strict=True)]
    # An ink that has run out could not give its whole share.
    share = (limit - black) / (sum(colors) or 1)
    return *(ink * share for ink in colors), black


def heaviest(image: Pillow.Image) -> float:
    """The most ink at any pixel. Rounding makes it too high by up to 0.016, and never too low."""
    inks = Pillow.frombytes("L", (4 * image.width, image.height), image.tobytes())
    _, mean = inks.reduce((4, 1)).getextrema()
    assert isinstance(mean, int)
    return (4 * mean + 2) / 255


def table_colors() -> Pillow.Image:
    """The RGB colours whose inks `lookup_table` takes, in its order."""
    steps = [round(255 * step / (_TABLE_SIDE - 1)) for step in range(_TABLE_SIDE)]
    data = bytes(part for b in steps for g in steps for r in steps for part in (r, g, b))
    return Pillow.frombytes("RGB", (_TABLE_SIDE**3, 1), data)


def lookup_table(separated: Pillow.Image, limit: float) -> ImageFilter.Color3DLUT:
    """From RGB to inks under the limit. What lies between two such colours is under it too."""
    parts = iter([part / 255 for part in separated.tobytes()])
    colors = zip(parts, parts, parts, parts, strict=True)
    held = [ink for inks in colors for ink in held_to(inks, limit)]
    lookup = ImageFilter.Color3DLUT(_TABLE_SIDE, held, channels=4, target_mode="CMYK")
    lookup.table = array("f", held)  # Pillow would read a list anew, item by item, at each use.
    return lookup
