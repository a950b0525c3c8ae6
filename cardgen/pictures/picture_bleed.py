"""A picture of a whole card: tell whether it has bleed, and make the bleed that it lacks."""

import math
from typing import NamedTuple

from PIL import Image as Pillow
from PIL import ImageOps

from cardgen.bitmaps import encode
from cardgen.card_shapes.card_shape import BLEED, CardShape, CardSize
from cardgen.game.sizes import card_size
from cardgen.geometry import Box
from cardgen.pictures.picture import Picture
from cardgen.scene import Image
from cardgen.units import INCH

# A picture with no greater misfit than this has the shape of its box.
SAME_SHAPE = 0.015
# None, 1/8 in, MakePlayingCards' 36 pixels, and the metric ones.
_USUAL_BLEEDS = (0, BLEED, 3.048, 3, 2, 5)
_USUAL_DPI = (300, 600)
# The rarer named sizes have much the same proportions, so a picture cannot tell them apart.
_USUAL_SIZES = "standard", "bridge", "tcg", "mini", "tarot", "square"
_MOST_PIXELS = 30_000_000
# Cropping and scanning leave a pale line round a picture, up to about this many millimetres wide.
_FRINGE = 0.4


def misfit(picture: Picture, box: Box) -> float:
    """How far the proportions differ, as a share."""
    return abs(picture.width / picture.height * box.height / box.width - 1)


def likeliest_size(picture: Picture) -> CardSize:
    """The usual size that the picture fits best; or, if none is near, one of its own shape."""

    def mismatch(size: CardSize) -> float:
        area = size.trim.grown(bleed_in(picture, size))
        exact = any(abs(picture.width / dpi * INCH - area.width) < 0.2 for dpi in _USUAL_DPI)
        return misfit(picture, area) + 0.01 * (size.name != "standard") - 0.015 * exact

    best = min(map(card_size, _USUAL_SIZES), key=mismatch)
    if mismatch(best) < 0.025:
        return best
    scale = 88.9 / max(picture.width, picture.height)
    return card_size(
        "{:.1f}x{:.1f}mm".format(
            *(max(10, side * scale) for side in (picture.width, picture.height))
        )
    )


def bleed_in(picture: Picture, card: CardSize) -> float:
    """By its proportions; on a square or round card, where those cannot tell, by its pixels."""
    if card.width != card.height:
        # A card of nearly this shape with no bleed is likelier than a rare bleed.
        return min(
            _USUAL_BLEEDS, key=lambda b: misfit(picture, card.trim.grown(b)) + 0.001 * bool(b)
        )
    for dpi in filter(None, (picture.dpi, *_USUAL_DPI) if picture.raster else ()):
        spare = (picture.width / dpi * INCH - card.width) / 2
        nearest = min(_USUAL_BLEEDS, key=lambda bleed: abs(bleed - spare))
        if abs(nearest - spare) < 0.1:
            return nearest
    return 0


class Extension(NamedTuple):
    """The whole picture at `placed`, with the pixels just inside its edge drawn out to `bleed`."""

    placed: Box
    bleed: Box
    shape: CardShape
    lossy: bool

    def __call__(self, pixels: Pillow.Image) -> Image:
        return _extended(pixels, *self)


def _extended(image: Pillow.Image, placed: Box, bleed: Box, shape: CardShape, lossy: bool) -> Image:
    finest = math.sqrt(_MOST_PIXELS / (bleed.width * bleed.height))
    across, down = (min(n / side, finest) for n, side in zip(image.size, placed.size, strict=True))
    size = max(1, int(placed.width * across + 0.5)), max(1, int(placed.height * down + 0.5))
    image = _opaque(image.resize(size), shape)
    side = int(max(0, placed.x - bleed.x) * across) + 1
    top = int(max(0, placed.y - bleed.y) * down) + 1
    inset = min(max(2, int(_FRINGE * across)), (min(size) - 1) // 2)
    inner = ImageOps.crop(image, inset)
    wide = _pad_sides(inner, side + inset).transpose(Pillow.Transpose.TRANSPOSE)
    padded = _pad_sides(wide, top + inset).transpose(Pillow.Transpose.TRANSPOSE)
    padded.paste(image, (side, top))
    box = Box.centred(placed.centre, padded.width / across, padded.height / down)
    return Image(encode(padded, lossy), box)


def _pad_sides(image: Pillow.Image, by: int) -> Pillow.Image:
    width, height = image.size
    padded = Pillow.new("RGB", (width + 2 * by, height))
    padded.paste(image, (by, 0))
    for column, at in ((0, 0), (width - 1, width + by)):
        padded.paste(image.crop((column, 0, column + 1, height)).resize((by, height)), (at, 0))
    return padded


def _opaque(image: Pillow.Image, shape: CardShape) -> Pillow.Image:
    """Cut-away corners take the colour of the edge; holes further in show the white card."""
    if image.mode != "RGBA":
        return image
    from PIL import ImageDraw

    ground = Pillow.new("RGBA", image.size, "white")
    edge = image.crop(
        (image.width // 2, image.height // 100, image.width // 2 + 1, image.height // 100 + 1)
    )
    ground.alpha_composite(edge.resize(image.size))
    inset = min(image.size) // 25
    inside = (inset, inset, image.width - inset, image.height - inset)
    shape.fill_pixels(ImageDraw.Draw(ground), inside)
    return Pillow.alpha_composite(ground, image).convert("RGB")
