"""Choose the card sizes that the page offers: those that a game's layouts can be scaled to."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from cardgen.api.load import decks_most_like
from cardgen.core.diagnostics import InputError
from cardgen.core.shapes.card_shape import CardShape, CardSize
from cardgen.core.units import POINT, length
from cardgen.game.element_tree import nodes_in
from cardgen.game.model import Deck, Game
from cardgen.game.sizes import card_size, card_sizes
from cardgen.layout.cards.sides import surface_for
from cardgen.layout.elements.text import LEGIBLE, READABLE_POINTS, TextElement


def offered_sizes(game: Game, decks: Sequence[Deck]) -> list[CardSize]:
    """List the decks' own sizes, and then each named size that suits the decks that it is for."""
    least_scales = {deck: _least_scales(game, deck) for deck in decks}

    def suits(size: CardSize, deck: Deck) -> bool:
        if not deck.drawn_for:  # Then its layouts are not scaled, but follow the card.
            return True
        least = least_scales[deck].get(size.shape)
        return least is not None and surface_for(size, deck.drawn_for, 0, 0).scale >= least

    named = map(card_size, card_sizes())
    suited = (s for s in named if all(suits(s, deck) for deck in decks_most_like(decks, s)))
    return list({s.name: s for s in (*(s for d in decks for s in d.sizes), *suited)}.values())


def _least_scales(game: Game, deck: Deck) -> dict[CardShape, float]:
    """For each shape that a deck is drawn for, say how far it can shrink and still be read."""
    shapes = (size.shape for size in deck.drawn_for)
    return {
        shape: READABLE_POINTS * POINT / min((LEGIBLE, *_text_sizes(game, deck, shape)))
        for shape in shapes
    }


def _text_sizes(game: Game, deck: Deck, shape: CardShape) -> Iterator[float]:
    """Yield the size of each text on a deck's sides, unless it depends on the card or the box."""
    names = {name for card in deck.printed for name in (card.layout, card.back)}
    for node in nodes_in([game.layouts.get(shape, {})], names):
        if isinstance(node.spec, TextElement):
            with suppress(InputError):
                yield length(node.spec.size) or LEGIBLE
