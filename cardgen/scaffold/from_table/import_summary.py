"""Say what an import has guessed, for a user who was not asked."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

from cardgen.core.messages import Message
from cardgen.game.schema.places import Place
from cardgen.scaffold.from_table.plan import DeckPlan, ImportPlan
from cardgen.scaffold.from_table.table_game import TableGame


class DeckSummary(NamedTuple):
    """A deck in a line, and then the headings for each use."""

    title: Message
    uses: list[tuple[Message, list[str]]]


class ImportSummary(NamedTuple):
    decks: list[DeckSummary]
    lines: list[Message]


def import_summary(plan: ImportPlan, game: TableGame, has_pictures: bool) -> ImportSummary:
    decks = [_deck_summary(deck, game) for deck in plan.decks if deck.is_used]
    return ImportSummary(decks, list(_lines(plan, game, has_pictures)))


def _deck_summary(deck: DeckPlan, game: TableGame) -> DeckSummary:
    cards = sum(card.sheet == deck.sheet for card in game.matches.cards)
    places = deck.places
    placed = {deck.copies}.union(*places.values())
    uses: dict[str, list[str]] = {place: places.get(place, []) for place in get_args(Place)}
    uses["copies"] = [deck.copies] if deck.copies else []
    uses["none"] = [heading for heading in deck.uses if heading not in placed]
    return DeckSummary(
        Message("new-deck-found", sheet=deck.sheet, cards=cards),
        [(Message("new-column-use", use=use), each) for use, each in uses.items() if each],
    )


def _lines(plan: ImportPlan, game: TableGame, has_pictures: bool) -> Iterator[Message]:
    if sheets := [deck.sheet for deck in plan.decks if not deck.is_used]:
        yield Message("new-sheets-left-out", sheets=sheets)
    cards = game.matches.cards
    files, icons = sum(bool(card.file) for card in cards), sum(bool(card.icon) for card in cards)
    if has_pictures or icons:
        bare = [card.name[:30] for card in game.matches.unmatched]
        yield Message("new-pictures-found", files=files, icons=icons, cards=len(cards), bare=bare)
    if offers := len(game.matches.offers):
        yield Message("new-icons-on-offer", count=offers)
    yield Message("new-design-chosen", design=plan.design, size=plan.size)
