"""Draw real cards as pictures for the rulesheet and the box: in a row, or as a fan."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from cardgen.core.geometry import Box, rotation, translation
from cardgen.core.scene import Group, Scene
from cardgen.game.model import Card
from cardgen.proof.drawn_deck import DrawnDeck

T = TypeVar("T")
# Room for the line round a card.
_OUTLINE_ROOM = 0.1
# Between the cards of a row, as a share of their width.
ROW_GAP = 0.06
# The names by which the layouts of the box and the rulesheet show real cards as pictures.
CARD_FRONT, CARD_BACK, CARD_FAN = "card-front", "card-back", "card-fan"


class SidePicture(NamedTuple):
    """A side of a card to show. `reads` are the words by which a search finds it."""

    drawn: DrawnDeck
    art: Group
    actual_text: str


def even_sample(items: Sequence[T], most: int) -> list[T]:
    """Return an even sample of the items, with the first and the last."""
    count = min(len(items), most)
    return [items[index * (len(items) - 1) // max(count - 1, 1)] for index in range(count)]


def draw_row(sides: Sequence[SidePicture], width: float) -> Scene:
    """Draw sides next to one another and to one scale, at which the widest is `width` wide."""
    scale = width / max(side.drawn.size.width for side in sides)
    height, gap = scale * max(side.drawn.size.height for side in sides), ROW_GAP * width
    ops, x = [], _OUTLINE_ROOM
    for drawn, art, actual_text in sides:
        y = _OUTLINE_ROOM + (height - scale * drawn.size.height) / 2
        ops.append(drawn.picture(art, x, y, scale * drawn.size.width, actual_text))
        x += scale * drawn.size.width + gap
    return Scene(x - gap + _OUTLINE_ROOM, height + 2 * _OUTLINE_ROOM, tuple(ops))


def draw_usual_back(drawn: DrawnDeck) -> Scene:
    """Draw the back that most cards have, with no line round it."""
    size = drawn.size
    return Scene(size.width, size.height, (Group((drawn.usual_back,), clip=size.outline(-0.2)),))


def draw_fan(drawn: DrawnDeck, faces: int = 4) -> Scene:
    """Draw a back and a few faces from all through the deck, held as a hand."""
    return draw_fan_of(drawn, even_sample(drawn.deck.cards, faces))


def draw_fan_of(drawn: DrawnDeck, chosen: Sequence[Card]) -> Scene:
    sides = [drawn.backs[chosen[0]], *(drawn.fronts[card] for card in chosen)]
    width = min(24, 25 / drawn.height_for(1))
    box = Box(-width / 2, 0, width, drawn.height_for(width))
    turns = [rotation((n - len(chosen) / 2) * 9, (0, 85)) for n in range(len(sides))]
    ops = tuple(
        Group((drawn.picture(side, box.x, box.y, width),), matrix)
        for side, matrix in zip(sides, turns, strict=True)
    )
    bounds = Box.around(m.apply(corner) for m in turns for corner in box.corners).grown(
        _OUTLINE_ROOM
    )
    return Scene(
        bounds.width,
        bounds.height,
        (Group(ops, translation(-bounds.x, -bounds.y), actual_text=" "),),
    )
