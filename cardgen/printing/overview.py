"""preview.png: the deck laid out on a table."""

import math
from collections.abc import Iterator, Sequence

from cardgen.core.colors import Color
from cardgen.core.geometry import Box, moved, rectangle, shift, stretch
from cardgen.core.scene import Group, Op, Scene, Shape
from cardgen.core.units import INCH
from cardgen.game.model import Card, tallied
from cardgen.proof.card_pictures import spread
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.render.pixels import images
from cardgen.render.png import png_bytes

_TABLE, _SHADOW = Color(0.9, 0.89, 0.86), Color(0.76, 0.745, 0.71)
_MOST_SIDES, _MOST_SIZES, _MOST_DECKS = 14, 3, 8
_ACROSS = 7
_CARD, _GAP, _EDGE = 60.0, 5.0, 9.0
_PIXELS_A_CARD = 250


def overview_png(drawn_decks: Sequence[DrawnDeck], cards: Sequence[Card]) -> bytes:
    """Several decks are in proportion to one another. The sizes of one deck are not."""
    distinct = [card for card, _ in tallied(cards)]
    samples = {drawn: _sample(drawn, distinct) for drawn in drawn_decks}
    samples = {drawn: sides for drawn, sides in samples.items() if sides}
    several = len({drawn.deck for drawn in samples}) > 1
    usual = max(drawn.size.trim.shorter_side for drawn in samples)
    ops, right, y = list[Op](), 0.0, _EDGE
    for drawn, sides in list(samples.items())[: _MOST_DECKS if several else _MOST_SIZES]:
        width = _CARD * drawn.size.width / usual if several else _CARD
        boxes = list(_in_rows(len(sides), width, drawn.height_for(width), y))
        for side, box in zip(sides, boxes, strict=True):
            under = stretch(drawn.size.trim, box).then(shift(0.5, 0.9))
            ops += [
                Shape(moved(drawn.size.outline(), under), _SHADOW),
                drawn.picture(side, box.x, box.y, width),
            ]
        right, y = max(right, *(box.right for box in boxes)), boxes[-1].bottom + _EDGE
    page = Box(0, 0, right + _EDGE, y)
    scene = Scene(page.width, page.height, (Shape(rectangle(page), _TABLE), *ops))
    return png_bytes(images([scene], min(_PIXELS_A_CARD / _CARD, 4000 / max(page.size)) * INCH)[0])


def _in_rows(count: int, width: float, height: float, top: float) -> Iterator[Box]:
    """As few rows as will do, and those as even as can be."""
    most = max(1, int(_ACROSS * (_CARD + _GAP) // (width + _GAP)))
    across = math.ceil(count / math.ceil(count / most))
    for row, column in (divmod(index, across) for index in range(count)):
        yield Box(_EDGE + column * (width + _GAP), top + row * (height + _GAP), width, height)


def _sample(drawn: DrawnDeck, cards: Sequence[Card]) -> list[Group]:
    """A back or two and the reference cards, after faces from all through the deck."""
    cards = [card for card in cards if card.deck == drawn.deck.name]
    playing = [card for card in cards if not card.reference]
    extra = [card for card in cards if card.reference]
    backs = list(dict.fromkeys(drawn.backs[card] for card in playing if card.back != card.layout))[
        :2
    ]
    sides = (side for card in extra for side in (drawn.fronts[card], drawn.backs[card]))
    rest = [*backs, *list(dict.fromkeys(sides))[:2]]
    faces = list(dict.fromkeys(drawn.fronts[card] for card in playing))
    return list(dict.fromkeys((*spread(faces, _MOST_SIDES - len(rest)), *rest)))
