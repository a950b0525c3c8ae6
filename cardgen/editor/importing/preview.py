"""Show the cards of a game that has not been made yet: an import's, or a design's samples."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from cardgen.api.requests import GameRequest
from cardgen.core.diagnostics import UsageError
from cardgen.editor.loaded.loaded_game import GameLoadRequest, LoadedGameView, SideName, ViewOptions
from cardgen.editor.loaded.row_keys import Revision
from cardgen.editor.views.game_summary import describe_deck
from cardgen.game.model import Card
from cardgen.host.interface import HostPath
from cardgen.scaffold.from_table.plan import card_key

_TELLING_CARDS = 3


class Preview:
    """A loaded game whose cards go by sheet and row, so that no change of plan renames one.

    `sheets` has the name of each deck's sheet. The cards that are `pictured` are shown first.
    What an `earlier` preview has opened is not opened again, so it must have the same pictures.
    """

    def __init__(
        self,
        folder: HostPath,
        sheets: Sequence[str] = (),
        pictured: Collection[str] = (),
        earlier: "Preview | None" = None,
    ) -> None:
        source = GameLoadRequest.of(GameRequest(folder.host, folder))
        previous = earlier.view if earlier else None
        self.view: LoadedGameView = LoadedGameView(source, ViewOptions(), previous, Revision(0))
        decks = [deck.name for deck in self.view.game.decks]
        sheet_of = dict(zip(decks, sheets or decks, strict=True))
        self._cards = {card_key(sheet_of[c.deck], c.row): c for c in self.view.cards.values()}
        self._pictured = pictured

    def describe(self) -> dict[str, Any]:
        """Describe the decks and the cards, of which the most telling come first."""
        keys = dict.fromkeys((*_telling_cards(self._cards, self._pictured), *self._cards))
        return {
            "decks": [describe_deck(self.view, deck) for deck in self.view.game.decks],
            "cards": [_describe_card(key, self._cards[key]) for key in keys],
        }

    def picture(self, key: str, side: SideName, pixels: int) -> bytes:
        if key not in self._cards:
            raise UsageError("card-no-longer-in-game")
        return self.view.picture(self._cards[key].id, side, pixels)


def _describe_card(key: str, card: Card) -> dict[str, Any]:
    return {"key": key, "id": card.id, "name": card.name, "count": card.count, "deck": card.deck}


def _telling_cards(cards: Mapping[str, Card], pictured: Collection[str]) -> list[str]:
    """Choose a full card, and then those that differ most from the chosen in deck and colour."""
    kinds = {key: {card.deck, card.cells.get("color", "")} for key, card in cards.items()}
    filled = {key: sum(map(bool, card.cells.values())) for key, card in cards.items()}
    first_deck = next(iter(cards.values())).deck
    chosen = [
        max(cards, key=lambda key: (cards[key].deck == first_deck, key in pictured, filled[key]))
    ]
    for _ in range(min(_TELLING_CARDS, len(cards)) - 1):
        shown = set[str]().union(*(kinds[key] for key in chosen))
        ranks = {
            key: (len(kinds[key] - shown), key in pictured, filled[key])
            for key in cards
            if key not in chosen
        }
        chosen.append(max(ranks, key=ranks.__getitem__))
    return chosen
