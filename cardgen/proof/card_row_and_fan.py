"""Pictures of real cards, for the documents round them: a row, and a fan."""

from collections.abc import Sequence
from typing import TypeVar

from cardgen.geometry import Box, shift, turn
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.scene import Group, Scene

T = TypeVar("T")
# Room for the line round a card.
_EDGE = 0.1


def spread(items: Sequence[T], most: int) -> list[T]:
    """A sample from all through a deck, with its first and last."""
    count = min(len(items), most)
    return [items[index * (len(items) - 1) // max(count - 1, 1)] for index in range(count)]


def row_of(drawn: DrawnDeck, sides: Sequence[tuple[Group, str]], width: float) -> Scene:
    """Side by side, each `width` wide, and each with the words that a search finds it by."""
    pitch = width * 1.06
    ops = (
        drawn.picture(side, _EDGE + n * pitch, _EDGE, width, reads)
        for n, (side, reads) in enumerate(sides)
    )
    across = max(len(sides) - 1, 0) * pitch + width
    return Scene(across + 2 * _EDGE, drawn.height_for(width) + 2 * _EDGE, tuple(ops))


def fan(drawn: DrawnDeck, faces: int) -> Scene:
    """A back and a few faces from all through the deck, held as a hand."""
    chosen = spread(drawn.deck.cards, faces)
    sides = [drawn.backs[chosen[0]], *(drawn.fronts[card] for card in chosen)]
    width = min(24, 25 / drawn.height_for(1))
    box = Box(-width / 2, 0, width, drawn.height_for(width))
    turns = [turn((n - len(chosen) / 2) * 9, (0, 85)) for n in range(len(sides))]
    ops = tuple(
        Group((drawn.picture(side, box.x, box.y, width),), matrix)
        for side, matrix in zip(sides, turns, strict=True)
    )
    bounds = Box.around(m.apply(corner) for m in turns for corner in box.corners).grown(_EDGE)
    return Scene(bounds.width, bounds.height, (Group(ops, shift(-bounds.x, -bounds.y), reads=" "),))
