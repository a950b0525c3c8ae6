"""preview.png: the deck laid out on a table."""

import math
from collections.abc import Sequence

from cardgen.colors import Color
from cardgen.game.model import Card
from cardgen.geometry import Box, moved, rectangle, shift, stretch
from cardgen.proof.card_row_and_fan import spread
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.render.pixels import images
from cardgen.render.png import png_bytes
from cardgen.scene import Group, Op, Scene, Shape
from cardgen.units import INCH

_TABLE, _SHADOW = Color(0.9, 0.89, 0.86), Color(0.76, 0.745, 0.71)
_MOST_SIDES = 14
_ACROSS = 7
_CARD, _GAP, _EDGE = 60.0, 5.0, 9.0
_PIXELS_A_CARD = 250


def overview_png(drawn_decks: Sequence[DrawnDeck], cards: Sequence[Card]) -> bytes:
    ops: list[Op] = []
    y, across = _EDGE, 1
    for drawn in drawn_decks[:3]:
        sides, height = _sample(drawn, cards), drawn.height_for(_CARD)
        across = math.ceil(len(sides) / math.ceil(len(sides) / _ACROSS))
        for index, side in enumerate(sides):
            row, column = divmod(index, across)
            box = Box(_EDGE + column * (_CARD + _GAP), y + row * (height + _GAP), _CARD, height)
            under = stretch(drawn.size.trim, box).then(shift(0.5, 0.9))
            ops += [
                Shape(moved(drawn.size.outline(), under), _SHADOW),
                drawn.picture(side, box.x, box.y, _CARD),
            ]
        y = box.bottom + _EDGE
    page = Box(0, 0, 2 * _EDGE + across * (_CARD + _GAP) - _GAP, y)
    scene = Scene(page.width, page.height, (Shape(rectangle(page), _TABLE), *ops))
    return png_bytes(images([scene], min(_PIXELS_A_CARD / _CARD, 4000 / y) * INCH)[0])


def _sample(drawn: DrawnDeck, cards: Sequence[Card]) -> list[Group]:
    """A back or two and the reference cards, after faces from all through the deck."""
    playing = [card for card in cards if not card.reference]
    extra = [card for card in cards if card.reference]
    backs = list(dict.fromkeys(drawn.backs[card] for card in playing))[:2]
    sides = (side for card in extra for side in (drawn.fronts[card], drawn.backs[card]))
    rest = [*backs, *list(dict.fromkeys(sides))[:2]]
    faces = list(dict.fromkeys(drawn.fronts[card] for card in playing))
    return list(dict.fromkeys((*spread(faces, _MOST_SIDES - len(rest)), *rest)))
