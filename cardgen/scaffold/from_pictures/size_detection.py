"""Detect the size of a card from a finished picture of it."""

from collections.abc import Sequence
from itertools import product

from cardgen.core.geometry import Box, Paper
from cardgen.core.shapes.card_shape import BLEED, CardSize
from cardgen.core.units import INCH
from cardgen.game.sizes import card_size, card_sizes, paper_size, paper_sizes
from cardgen.pictures.picture import Picture
from cardgen.pictures.picture_bleed import (
    SAME_SHAPE,
    USUAL_BLEEDS,
    USUAL_DPI,
    Sides,
    is_round_figure,
    is_with_bleed,
    margins,
    proportion_error,
    size_at,
    stated_size,
)

# The rarer named sizes have much the same proportions, so only a true size can tell them apart.
_USUAL_SIZES = "standard", "bridge", "tcg", "mini", "tarot", "square"
_BLEEDS = (*USUAL_BLEEDS, INCH / 4)
# Proportions alone cannot tell a wider bleed from a card of another shape.
_GUESSED_BLEEDS = (0, BLEED)
# In millimetres. A stated size beyond these is that of an enlargement, or means nothing.
_SMALLEST_CARD, _LARGEST_PICTURE, _LARGEST_PAGE = 15, 130, 220
_NARROWEST_SHEET = 200
# How far a margin may be from a bleed, and from the other margin.
_TOLERANCE, _PIXEL = 0.13, INCH / 300


def detect_size(picture: Picture) -> CardSize:
    """Go by the size that its file states, or else by its pixels, or else by its proportions."""
    shape = picture.trim or Box(0, 0, picture.width, picture.height)
    if stated := picture.trim.size if picture.trim else stated_size(picture):
        if picture.trim:
            named = _named_size(stated, (0,))
        else:
            named = _named_size(stated) or _size_with_margin(stated)
        if named:
            return named
        if _is_plausible(stated, picture):
            return _custom_size(stated if picture.trim else _without_bleed(stated))
    for dpi in USUAL_DPI if picture.raster and shape.width != shape.height else ():
        if named := _named_size(size_at(picture, dpi)):
            return named
    if usual := _size_by_proportions(shape, SAME_SHAPE):
        return usual
    scale = 88.9 / max(shape.size)
    return _custom_size((max(10, shape.width * scale), max(10, shape.height * scale)))


def detect_paper(page: Picture) -> Paper | None:
    """Name the printer's paper that a page of a PDF has the size of."""
    shorter, longer = sorted(page.trim.size if page.trim else (page.width, page.height))
    for sheet in map(paper_size, paper_sizes()) if shorter > _NARROWEST_SHEET else ():
        if abs(sheet.width - shorter) < 2 and abs(sheet.height - longer) < 2:
            return sheet
    return None


def _named_size(sides: Sides, bleeds: Sequence[float] = _BLEEDS) -> CardSize | None:
    """Find the named size that these sides are, with the first of the bleeds that gives one."""
    sizes = [_oriented_like(sides, s) for s in map(card_size, card_sizes()) if s.shape.fills_box]
    for bleed, size in product(bleeds, sizes):
        if all(abs(margin - bleed) < _TOLERANCE for margin in margins(sides, size)):
            return size
    return None


def _size_with_margin(sides: Sides) -> CardSize | None:
    """Find the usual size round which these sides leave an even margin, as for crop marks."""
    for size in (_oriented_like(sides, card_size(name)) for name in _USUAL_SIZES):
        across, down = margins(sides, size)
        if is_with_bleed(sides, size) and abs(across - down) < _PIXEL:
            return size
    return None


def _oriented_like(sides: Sides, size: CardSize) -> CardSize:
    is_turned = sides[0] > sides[1] and size.width != size.height
    return card_size(f"{size.height:g}x{size.width:g}mm") if is_turned else size


def _is_plausible(stated: Sides, picture: Picture) -> bool:
    """Tell whether the stated size is the card's, and not an enlargement's or a default dpi's."""
    if picture.raster and not all(map(is_round_figure, _without_bleed(stated))):
        return False
    is_enlarged = max(stated) > _LARGEST_PICTURE or picture.raster
    if is_enlarged and _size_by_proportions(Box(0, 0, *sorted(stated)), 0.005):
        return False
    largest = _LARGEST_PICTURE if picture.raster else _LARGEST_PAGE
    return min(stated) >= _SMALLEST_CARD and max(stated) <= largest


def _size_by_proportions(shape: Box, tolerance: float) -> CardSize | None:
    """Find the first usual size with these proportions."""
    for size in map(card_size, _USUAL_SIZES):
        errors = (proportion_error(shape, size.trim.grown(bleed)) for bleed in _GUESSED_BLEEDS)
        if min(errors) < tolerance:
            return size
    return None


def _without_bleed(sides: Sides) -> Sides:
    """Take off 1/8 in all round, if only that leaves whole millimetres."""
    trimmed = sides[0] - INCH / 4, sides[1] - INCH / 4
    is_whole = all(abs(side - round(side)) < 0.07 and side >= _SMALLEST_CARD for side in trimmed)
    return (round(trimmed[0]), round(trimmed[1])) if is_whole else sides


def _custom_size(sides: Sides) -> CardSize:
    return card_size("{:g}x{:g}mm".format(*(round(side, 1) for side in sides)))
