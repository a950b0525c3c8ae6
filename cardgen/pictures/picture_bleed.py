"""Find where the cut lies in a picture of a whole card, and make the bleed that it lacks."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from PIL import Image as Pillow
from PIL import ImageOps

from cardgen.core.bitmaps import encode
from cardgen.core.geometry import Box, box_to_box
from cardgen.core.scene import Image
from cardgen.core.shapes.card_shape import BLEED, CardShape, CardSize
from cardgen.core.units import INCH
from cardgen.pictures.picture import MOST_DRAWN_PIXELS, Picture

Sides = tuple[float, float]

# A picture whose `proportion_error` is within this has the shape of its box.
SAME_SHAPE = 0.015
# None, 1/8 in, MakePlayingCards' 36 pixels, and the metric ones.
USUAL_BLEEDS = (0, BLEED, 3.048, 3, 2, 5)
USUAL_DPI = (300, 600)
# Programs record these for any picture at all, or 1 where they mean only square pixels.
_MEANINGLESS_DPI = (1, 25, 72, 96)
# In millimetres. The widest has room for crop marks.
_NARROWEST_BLEED, _WIDEST_BLEED, _UNEVENNESS = 0.9, 15, 0.25
# A length that is within this many millimetres of a round figure was meant as that.
_ROUNDING = 0.06
# Cropping and scanning leave a pale line round a picture, up to about this many millimetres wide.
_FRINGE = 0.4
# A picture that is within this share of square is never turned.
_SIDEWAYS = 0.15


class CardFit(NamedTuple):
    """How a picture of a whole card lies on a card.

    One of the card's shape loses a `bleed` of so many millimetres at each edge. One of another
    shape `is_extended`: it is shown whole, and its edges are drawn out.
    """

    is_extended: bool
    bleed: float


def fit_on_card(picture: Picture, card: CardSize, bleed: float | None = None) -> CardFit:
    """Tell how a picture lies on a card, turned if need be. Its `bleed` may be known."""
    card = card if is_upright(picture, card.trim) else card.resized(card.height, card.width)
    area = area_for(picture, card) if bleed is None else card.trim.grown(bleed)
    if proportion_error(picture, area) > SAME_SHAPE:
        return CardFit(True, 0)
    return CardFit(False, round(max(0, -area.x, -area.y), 1))


def is_upright(picture: Picture, trim: Box) -> bool:
    """Tell whether a picture lies the same way as a card, and so need not be turned."""
    crosswise = (picture.width / picture.height - 1) * (1 if trim.width < trim.height else -1)
    return trim.width == trim.height or crosswise < _SIDEWAYS


def proportion_error(picture: Picture | Box, box: Box) -> float:
    """Measure how far the proportions differ, as a share."""
    return abs(picture.width / picture.height * box.height / box.width - 1)


def stated_size(picture: Picture) -> Sides | None:
    """Return the size in millimetres that the picture's file states."""
    if picture.dpi and round(picture.dpi) not in _MEANINGLESS_DPI:
        return size_at(picture, picture.dpi)
    return picture.physical_size


def size_at(picture: Picture, dpi: float) -> Sides:
    return picture.width / dpi * INCH, picture.height / dpi * INCH


def is_round_figure(length: float) -> bool:
    """Tell a length that a designer chose, in millimetres or sixteenths of an inch, from chance."""
    return any(abs(math.remainder(length, step)) < _ROUNDING for step in (1, INCH / 16))


def area_for(picture: Picture, card: CardSize) -> Box:
    """Find the box round the card's trim that the picture was made to fill, with any bleed.

    A PDF's trim box or crop marks tell, or else the picture's true size, or else its proportions.
    """
    if picture.trim and proportion_error(picture.trim, card.trim) <= SAME_SHAPE:
        whole = Box(0, 0, picture.width, picture.height)
        return Box.around(map(box_to_box(picture.trim, card.trim).apply, whole.corners))
    stated = stated_size(picture)
    assumed = [size_at(picture, dpi) for dpi in USUAL_DPI] if picture.raster else []
    if stated and is_with_bleed(stated, card):
        return Box.centred(card.trim.centre, *stated)
    if card.width == card.height:
        return card.trim.grown(_usual_bleed(filter(None, (stated, *assumed)), card))
    for sides in assumed if card.shape.fills_box else ():
        if is_with_bleed(sides, card):
            return Box.centred(card.trim.centre, *sides)
    # A card of nearly this shape with no bleed is likelier than a rare bleed.
    areas = (card.trim.grown(bleed) for bleed in USUAL_BLEEDS)
    return min(areas, key=lambda box: proportion_error(picture, box) + 0.001 * (box != card.trim))


def margins(sides: Sides, card: CardSize) -> Sides:
    """Return what a picture of this size has to spare at each side, and at the top and bottom."""
    return (sides[0] - card.width) / 2, (sides[1] - card.height) / 2


def is_with_bleed(sides: Sides, card: CardSize) -> bool:
    """Tell whether a size is the card's with an even margin all round."""
    least, most = sorted(margins(sides, card))
    if not _NARROWEST_BLEED <= least <= _WIDEST_BLEED:
        return False
    if card.width != card.height and card.shape.fills_box:
        return most - least <= _UNEVENNESS
    # Here any enlargement of the card has an even margin, so the margin itself must look meant.
    at_points = least * max(card.trim.size) / card.trim.shorter_side  # Of a hexagon.
    is_meant = is_round_figure(least) and least <= card.trim.shorter_side / 6
    return is_meant and most - at_points <= _UNEVENNESS


def _usual_bleed(likely_sizes: Iterable[Sides], card: CardSize) -> float:
    """Guess the bleed from the pixels, since a square card has one shape with any bleed."""
    for sides in likely_sizes:
        spare = margins(sides, card)[0]
        nearest = min(USUAL_BLEEDS, key=lambda bleed: abs(bleed - spare))
        if abs(nearest - spare) < 0.1:
            return nearest
    return 0


class BleedExtension(NamedTuple):
    """Extends a picture that lies at `placed` out to `bleed`, by repeating its edge pixels."""

    placed: Box
    bleed: Box
    shape: CardShape
    lossy: bool

    def __call__(self, pixels: Pillow.Image) -> Image:
        placed, bleed = self.placed, self.bleed
        finest = math.sqrt(MOST_DRAWN_PIXELS / (bleed.width * bleed.height))
        across = min(pixels.width / placed.width, finest)
        down = min(pixels.height / placed.height, finest)
        size = max(1, int(placed.width * across + 0.5)), max(1, int(placed.height * down + 0.5))
        image = _opaque(pixels.resize(size), self.shape)
        side = int(max(0, placed.x - bleed.x, bleed.right - placed.right) * across) + 1
        top = int(max(0, placed.y - bleed.y, bleed.bottom - placed.bottom) * down) + 1
        inset = min(max(2, int(_FRINGE * across)), (min(size) - 1) // 2)
        inner = ImageOps.crop(image, inset)
        wide = _pad_sides(inner, side + inset).transpose(Pillow.Transpose.TRANSPOSE)
        padded = _pad_sides(wide, top + inset).transpose(Pillow.Transpose.TRANSPOSE)
        padded.paste(image, (side, top))
        box = Box.centred(placed.centre, padded.width / across, padded.height / down)
        return Image(encode(padded, self.lossy), box)


def _pad_sides(image: Pillow.Image, by: int) -> Pillow.Image:
    width, height = image.size
    padded = Pillow.new("RGB", (width + 2 * by, height))
    padded.paste(image, (by, 0))
    for column, at in ((0, 0), (width - 1, width + by)):
        padded.paste(image.crop((column, 0, column + 1, height)).resize((by, height)), (at, 0))
    return padded


def _opaque(image: Pillow.Image, shape: CardShape) -> Pillow.Image:
    """Fill cut-away corners with the colour of the edge, and holes further in with white."""
    if image.mode != "RGBA":
        return image
    from PIL import ImageDraw

    ground = Pillow.new("RGBA", image.size, "white")
    width, height = image.size
    x, y = width // 100, height // 100
    middles = (width // 2, y), (width // 2, -1 - y), (x, height // 2), (-1 - x, height // 2)
    # Art with a clear side has no ground of its own, and stands on the white card.
    if all(image.getchannel("A").getpixel(middle) for middle in middles):
        edge = image.crop((width // 2, y, width // 2 + 1, y + 1))
        ground.alpha_composite(edge.resize(image.size))
    inset = min(image.size) // 25
    inside = (inset, inset, image.width - inset, image.height - inset)
    shape.fill_pixels(ImageDraw.Draw(ground), inside)
    return Pillow.alpha_composite(ground, image).convert("RGB")
