"""Tell the size of a card from a finished picture of it."""

import re

from cardgen.card_shapes.card_shape import CardSize
from cardgen.game.sizes import card_size, card_sizes, paper, papers
from cardgen.geometry import Box, Paper
from cardgen.pictures.picture import Picture
from cardgen.pictures.picture_bleed import (
    USUAL_BLEEDS,
    USUAL_DPI,
    Sides,
    is_with_bleed,
    margins,
    misfit,
    size_at,
    stated_size,
)
from cardgen.units import INCH

# The rarer named sizes have much the same proportions, so only a true size can tell them apart.
_USUAL_SIZES = "standard", "bridge", "tcg", "mini", "tarot", "square"
_BLEEDS = (*USUAL_BLEEDS, INCH / 4)
# In millimetres. A stated size beyond these is that of an enlargement, or means nothing.
_SMALLEST_CARD, _LARGEST_PICTURE, _LARGEST_PAGE = 15, 130, 220
_NARROWEST_SHEET = 200


def likeliest_size(picture: Picture) -> CardSize:
    """Go by the size that its file states, or else by its pixels, or else by its proportions."""
    shape = picture.trim or Box(0, 0, picture.width, picture.height)
    stated = picture.trim.size if picture.trim else stated_size(picture)
    if stated and (named := _named(stated, may_have_bleed=not picture.trim)):
        return named
    if stated and _is_a_cards_own(stated, picture):
        return _measured(stated if picture.trim else _less_bleed(stated))
    assumed = [size_at(picture, dpi) for dpi in USUAL_DPI] if picture.raster else []
    for sides in assumed:
        if shape.width != shape.height and (named := _named(sides, may_have_bleed=True)):
            return named
    best = min(map(card_size, _USUAL_SIZES), key=lambda size: _mismatch(shape, size))
    if _mismatch(shape, best) < 0.025:
        return best
    scale = 88.9 / max(shape.size)
    return _measured((max(10, shape.width * scale), max(10, shape.height * scale)))


def sheet_size(page: Picture) -> Paper | None:
    """Name the printer's paper that a page of a PDF has the size of."""
    shorter, longer = sorted(page.trim.size if page.trim else (page.width, page.height))
    for sheet in map(paper, papers()) if shorter > _NARROWEST_SHEET else ():
        if abs(sheet.width - shorter) < 2 and abs(sheet.height - longer) < 2:
            return sheet
    return None


def typed_size(name: str) -> str:
    """Give a size's name as it is typed, with the colon that a file name cannot have."""
    return re.sub(r"^([a-z]+)-(?=\d)", r"\1:", name)


def _named(sides: Sides, may_have_bleed: bool) -> CardSize | None:
    """Find the named size that these sides are, with no bleed or with an even one."""
    upright = min(sides), max(sides)

    def fits(size: CardSize) -> bool:
        is_exact = all(abs(margin) < 0.13 for margin in margins(upright, size))
        return size.shape.fills_box and (
            is_exact or (may_have_bleed and is_with_bleed(upright, size))
        )

    def oddness(size: CardSize) -> float:
        spare = margins(upright, size)
        return min(sum(abs(each - bleed) for each in spare) + bleed / 500 for bleed in _BLEEDS)

    def unevenness(size: CardSize) -> float:
        across, down = margins(upright, size)
        return abs(across - down)

    fitting = filter(fits, map(card_size, card_sizes()))
    # Some rare size is any square's with some margin, so those count only with a usual bleed.
    likely = (size for size in fitting if size.name in _USUAL_SIZES or oddness(size) < 0.3)
    best = min(likely, key=lambda size: oddness(size) + 10 * unevenness(size), default=None)
    return best if best is None or sides == upright else _measured((best.height, best.width))


def _is_a_cards_own(stated: Sides, picture: Picture) -> bool:
    """Design programs turn pixels into a page of any size, so a usual card's shape counts more."""
    shape = Box(0, 0, *stated)
    is_enlarged = max(stated) > _LARGEST_PICTURE or picture.raster
    if is_enlarged and any(_has_shape_of(shape, card_size(name)) for name in _USUAL_SIZES):
        return False
    largest = _LARGEST_PICTURE if picture.raster else _LARGEST_PAGE
    return min(stated) >= _SMALLEST_CARD and max(stated) <= largest


def _has_shape_of(shape: Box, size: CardSize) -> bool:
    upright = Box(0, 0, *sorted(shape.size))
    return any(misfit(upright, size.trim.grown(bleed)) < 0.005 for bleed in (0, INCH / 8))


def _less_bleed(sides: Sides) -> Sides:
    """Take off 1/8 in all round, if only that leaves whole millimetres."""
    trimmed = sides[0] - INCH / 4, sides[1] - INCH / 4
    is_whole = all(abs(side - round(side)) < 0.07 and side >= _SMALLEST_CARD for side in trimmed)
    return (round(trimmed[0]), round(trimmed[1])) if is_whole else sides


def _mismatch(shape: Box, size: CardSize) -> float:
    nearest = min(misfit(shape, size.trim.grown(bleed)) for bleed in USUAL_BLEEDS)
    return nearest + 0.01 * (size.name != "standard")


def _measured(sides: Sides) -> CardSize:
    return card_size("{:g}x{:g}mm".format(*(round(side, 1) for side in sides)))
