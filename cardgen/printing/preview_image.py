"""preview.png: the deck laid out on a table."""

import math
from collections.abc import Iterator, Sequence

from cardgen.core.colors import Color
from cardgen.core.geometry import Box, box_to_box, rectangle, transform_outline, translation
from cardgen.core.scene import Group, Op, Scene, Shape
from cardgen.core.units import INCH
from cardgen.game.model import Card, tally_copies
from cardgen.proof.card_pictures import even_sample
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.render.pixels import png_bytes, rasterize

_TABLE, _SHADOW = Color(0.9, 0.89, 0.86), Color(0.76, 0.745, 0.71)
_MAX_SIDES, _MAX_SIZES, _MAX_DECKS = 14, 3, 8
_CARD_WIDTH, _GAP, _MARGIN = 60.0, 5.0, 9.0
_ROW_WIDTH = 7 * (_CARD_WIDTH + _GAP) - _GAP
_PIXELS_PER_CARD = 250


def overview_png(drawn_decks: Sequence[DrawnDeck], cards: Sequence[Card]) -> bytes:
    """Picture some cards of each deck. Several decks are to scale, but one deck's sizes are not.

    A piece that would be wider than a row, or half as high, is shown smaller.
    """
    distinct = [card for card, _ in tally_copies(cards)]
    samples = {drawn: _sample(drawn, distinct) for drawn in drawn_decks}
    samples = {drawn: sides for drawn, sides in samples.items() if sides}
    several = len({drawn.deck for drawn in samples}) > 1
    sizes = [drawn.size for drawn in samples]
    unit = max(size.trim.shorter_side for size in [s for s in sizes if not s.is_oversized] or sizes)
    ops, right, y = list[Op](), 0.0, _MARGIN
    for drawn, sides in list(samples.items())[: _MAX_DECKS if several else _MAX_SIZES]:
        width = _CARD_WIDTH * drawn.size.width / unit if several else _CARD_WIDTH
        width = min(width, _ROW_WIDTH, _ROW_WIDTH / 2 / drawn.height_for(1))
        boxes = list(_in_rows(len(sides), width, drawn.height_for(width), y))
        for side, box in zip(sides, boxes, strict=True):
            shadow = box_to_box(drawn.size.trim, box).then(translation(0.5, 0.9))
            ops += [
                Shape(transform_outline(drawn.size.outline(), shadow), _SHADOW),
                drawn.picture(side, box.x, box.y, width),
            ]
        right, y = max(right, *(box.right for box in boxes)), boxes[-1].bottom + _MARGIN
    page = Box(0, 0, right + _MARGIN, y)
    scene = Scene(page.width, page.height, (Shape(rectangle(page), _TABLE), *ops))
    dpi = min(_PIXELS_PER_CARD / _CARD_WIDTH, 4000 / max(page.size)) * INCH
    return png_bytes(rasterize([scene], dpi)[0])


def _in_rows(count: int, width: float, height: float, top: float) -> Iterator[Box]:
    """Yield the cards' boxes, in as few rows as will do, and those as even as can be."""
    row_limit = max(1, int((_ROW_WIDTH + _GAP) // (width + _GAP)))
    across = math.ceil(count / math.ceil(count / row_limit))
    for row, column in (divmod(index, across) for index in range(count)):
        yield Box(_MARGIN + column * (width + _GAP), top + row * (height + _GAP), width, height)


def _sample(drawn: DrawnDeck, cards: Sequence[Card]) -> list[Group]:
    """Pick faces from all through the deck, then a back or two, and the reference cards."""
    cards = [card for card in cards if card.deck == drawn.deck.name]
    playing = [card for card in cards if not card.reference]
    reference = [card for card in cards if card.reference]
    backs = (
        drawn.backs[card]
        for card in playing
        if card.back != card.layout and (drawn.has_back(card) or not drawn.size.is_oversized)
    )
    sides = (side for card in reference for side in (drawn.fronts[card], drawn.backs[card]))
    rest = [*list(dict.fromkeys(backs))[:2], *list(dict.fromkeys(sides))[:2]]
    faces = list(dict.fromkeys(drawn.fronts[card] for card in playing))
    return list(dict.fromkeys((*even_sample(faces, _MAX_SIDES - len(rest)), *rest)))
