"""Load the game that a user chose, and pick out its decks and their sizes."""

from collections.abc import Sequence
from typing import NamedTuple

from cardgen.api.options import parse_sizes
from cardgen.api.requests import GameRequest
from cardgen.core.diagnostics import Diagnostic, as_usage_error
from cardgen.core.shapes.card_shape import CardSize
from cardgen.game.game_files import find_game_file
from cardgen.game.load import load
from cardgen.game.model import Card, Deck, Edition, Game, find_deck
from cardgen.layout.elements.registry import ELEMENTS
from cardgen.proof.game_proof import RenderOptions


class DeckSelection(NamedTuple):
    """The decks to work on, with the sizes of each. `notes` name any that ignore a chosen size."""

    game: Game
    sizes: dict[Deck, Sequence[CardSize]]
    notes: list[Diagnostic]

    @property
    def printed(self) -> list[Card]:
        return [card for deck in self.sizes for card in deck.printed]

    def render_options(
        self, bleed: float = 0, most_sizes: int | None = None
    ) -> dict[Deck, RenderOptions]:
        return {
            deck: RenderOptions(sizes[:most_sizes], bleed) for deck, sizes in self.sizes.items()
        }


def load_game(request: GameRequest) -> Game:
    """Load the game. One that is loaded already is read again only for another language."""
    game = request.game
    if not isinstance(game, Game):
        edition = Edition(request.theme, request.art, request.language)
        return load(find_game_file(request.host, game), ELEMENTS, edition)
    if request.language in (None, game.edition.language):
        return game
    edition = game.edition._replace(language=request.language)
    return load(find_game_file(game.host, game.root / game.origin.file), ELEMENTS, edition)


def load_decks(request: GameRequest) -> DeckSelection:
    """Load the game, pick its decks, and give each chosen size to the decks that it suits."""
    sizes, game = parse_sizes(request.sizes), load_game(request)
    decks = decks_named(game, request.decks)
    takers = {size: decks_most_like(decks, size) for size in sizes}
    given = {deck: [size for size in takers if deck in takers[size]] for deck in decks}
    unchanged = [deck.name for deck in decks if sizes and not given[deck]]
    notes = [Diagnostic.note("size-not-for-every-deck", decks=unchanged)] if unchanged else []
    return DeckSelection(game, {deck: given[deck] or deck.sizes for deck in decks}, notes)


def decks_named(game: Game, names: Sequence[str]) -> Sequence[Deck]:
    """Return the decks of these names in the game file's order, or all if there are no names."""
    with as_usage_error():
        typed = [names] if isinstance(names, str) else names
        named = {find_deck(game.decks, name) for name in typed}
    return [deck for deck in game.decks if deck in named or not named]


def decks_most_like(decks: Sequence[Deck], size: CardSize) -> list[Deck]:
    """Pick the decks that list a size, or else those of its shape, so that no token is blown up.

    A card's size is not for a mat, nor a mat's for a card.
    """

    def similarity(deck: Deck) -> tuple[bool, bool, bool]:
        alike = (
            own.shape is size.shape and own.is_landscape == size.is_landscape for own in deck.sizes
        )
        as_large = (own.is_oversized == size.is_oversized for own in deck.sizes)
        return any(map(size.is_cut_like, deck.sizes)), any(as_large), any(alike)

    best = max(map(similarity, decks))
    return [deck for deck in decks if similarity(deck) == best]
