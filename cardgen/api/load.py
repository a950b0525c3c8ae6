"""Load the game that a user chose, and pick out its decks and their sizes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardgen.api.options import chosen_sizes
from cardgen.api.requests import GameRequest
from cardgen.core.diagnostics import Diagnostic, as_usage_error, worded_diagnostic
from cardgen.core.phrases import listing
from cardgen.core.shapes.card_shape import CardSize
from cardgen.game.load import load
from cardgen.game.model import Card, Deck, Edition, Game, deck_named
from cardgen.proof.proof import RenderOptions


class ChosenDecks(NamedTuple):
    """`notes` tell of decks that a typed size was not given to."""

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


def load_game(choice: GameRequest) -> Game:
    game = choice.game
    if not isinstance(game, Game):
        return load(choice.host, game, Edition(choice.theme, choice.art, choice.language))
    if choice.language in (None, game.edition.language):
        return game
    return load(
        game.host, game.root / game.origin.file, game.edition._replace(language=choice.language)
    )


def load_decks(choice: GameRequest) -> ChosenDecks:
    typed, game = chosen_sizes(choice.sizes), load_game(choice)
    decks = decks_named(game, choice.decks)
    takers = {size: _likest(decks, size) for size in typed}
    given = {deck: [size for size in takers if deck in takers[size]] for deck in decks}
    notes = _own_sizes([deck.name for deck in decks if typed and not given[deck]])
    return ChosenDecks(game, {deck: given[deck] or deck.sizes for deck in decks}, list(notes))


def decks_named(game: Game, names: Sequence[str]) -> Sequence[Deck]:
    """In the order of the game file. With no names, all of them."""
    with as_usage_error():
        typed = [names] if isinstance(names, str) else names
        named = {deck_named(game.decks, name) for name in typed}
    return [deck for deck in game.decks if deck in named or not named]


def _likest(decks: Sequence[Deck], size: CardSize) -> list[Deck]:
    """Those that list the size, or else those of its shape, so that no token is blown up."""

    def likeness(deck: Deck) -> tuple[bool, bool]:
        alike = (
            own.shape is size.shape and own.is_landscape == size.is_landscape for own in deck.sizes
        )
        return any(map(size.is_cut_like, deck.sizes)), any(alike)

    best = max(map(likeness, decks))
    return [deck for deck in decks if likeness(deck) == best]


def _own_sizes(names: Sequence[str]) -> Iterator[Diagnostic]:
    if names:
        cause = f"--size goes to the decks most like it, and these keep theirs: {listing(names)}"
        yield worded_diagnostic("note", cause, "To resize one of them, name it with --deck.")
