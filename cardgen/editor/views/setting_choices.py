"""List what the settings panel offers: the kinds of card, the columns' values and the pictures."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from cardgen.core.units import exact_number
from cardgen.editor.loaded.loaded_game import LoadedGameView
from cardgen.editor.loaded.picture_names import listed_pictures, sources_by_card
from cardgen.game.cards import NUMBER_COLUMNS
from cardgen.game.cases import CardKind
from cardgen.game.model import Card
from cardgen.game.rows import comparison_key
from cardgen.host.confined_files import picture_files
from cardgen.pictures.library import is_file
from cardgen.source.tables.cells import column_name
from cardgen.source.tables.reserved_columns import COUNT_HEADINGS

# A column sorts cards into kinds if it has no more values than this, each a word or a few.
_MOST_KINDS, _LONGEST_VALUE = 24, 40
_MOST_VALUES = 100
# In a deck of up to so many cards, each may well be the only one of its kind so far.
_SMALL_DECK = 6
_BUILT_IN = {"id", "name", "layout", "back", *COUNT_HEADINGS, *NUMBER_COLUMNS}


def kinds_of_card(view: LoadedGameView, card: Card, in_use: Collection[str]) -> list[CardKind]:
    """Return a card's kinds, the likeliest first. The columns `in_use` by cases always count."""
    ranks: dict[str, tuple[int, ...]] = {column: (0,) for column in card.cells if column in in_use}
    ranks |= dict(_sorting_columns(view, card, [c for c in card.cells if c not in ranks]))
    return [CardKind(c, card.cells[c]) for c in sorted(ranks, key=ranks.__getitem__)]


def _sorting_columns(
    view: LoadedGameView, card: Card, columns: Iterable[str]
) -> Iterator[tuple[str, tuple[int, ...]]]:
    """Yield each column that sorts a card's deck into a few kinds, with its rank."""
    cards, uses = view.deck_of(card).printed, view.column_uses
    deck = next(each for each in view.definition.decks if each.name == card.deck)
    reserved = _BUILT_IN | {column_name(c) for c in deck.columns.values() if c}
    for column in (each for each in columns if each not in reserved):
        values = _distinct_cells(cards, column, _MOST_KINDS)
        filled = [value for value in values if value]
        if not 1 < len(values) <= _MOST_KINDS or max(map(len, filled)) > _LONGEST_VALUE:
            continue
        repeats = len(filled) < sum(bool(each.cells.get(column)) for each in cards)
        are_numbers = all(exact_number(value) is not None for value in filled)
        is_art = bool(uses.holding("color", [column]) or uses.holding("picture", [column]))
        if repeats or (len(cards) <= _SMALL_DECK and not is_art):
            is_prose = any(value.count(" ") > 2 for value in filled)
            yield column, (1, is_prose or is_art, are_numbers, not repeats)


def _distinct_cells(cards: Sequence[Card], column: str, most: int) -> list[str]:
    """Return a column's values in the order of the deck. It stops once there are too many."""
    found: dict[str, str] = {}
    for card in cards:
        if (cell := card.cells.get(column)) is not None:
            found.setdefault(comparison_key(cell), cell)
        if len(found) > most:
            break
    return list(found.values())


def describe_values(view: LoadedGameView) -> dict[str, Any]:
    """List the first values of each column, by deck."""
    return {
        deck.name: {
            column: [
                value
                for value in _distinct_cells(deck.printed, column, _MOST_VALUES)
                if len(value) <= 2 * _LONGEST_VALUE
            ]
            for column in dict.fromkeys(c for card in deck.printed for c in card.cells)
        }
        for deck in view.game.decks
    }


def describe_picture_choices(view: LoadedGameView) -> dict[str, Any]:
    """List the pictures to choose from: the named ones, those on cards, and the folder's others."""
    game, library = view.game, view.resources.pictures
    on_cards = dict.fromkeys(each for own in sources_by_card(view).values() for each in sorted(own))
    files = (source for source in on_cards if is_file(source) and library.has(source))
    listed = [*listed_pictures(game), *files]
    # A file that has a name, or whose parts are listed, is not offered again.
    behind = {*listed, *(art.src for art in game.art.named.values())}
    used = {source.partition("#")[0] for source in behind}
    others = (file for file in picture_files(game.root) if file not in used)
    return {"pictures": list(dict.fromkeys((*listed, *others)))}
