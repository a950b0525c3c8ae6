"""Find the best set among some cards, by the patterns that a game declares."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from cardgen.game.model import Card
from cardgen.game.rows import cell_value, comparison_key, row_matches
from cardgen.game.schema.rules import Hand, HandGroup, Ranking
from cardgen.source.tables.cells import column_name

# All that a pattern can tell about a card: the groups it may join, and its compared cells.
_Traits = tuple[tuple[bool, ...], tuple[str, ...]]
# For runs: each column's values, from low to high.
Order = Mapping[str, Sequence[str]]


class MadeHand(NamedTuple):
    """Some cards as the hand that they make: its groups, and the cards to spare.

    In a hand that has no groups, each card is a group of its own.
    """

    rank: int
    groups: tuple[tuple[Card, ...], ...]
    spare: tuple[Card, ...]


class HandPattern:
    """Finds one hand among cards.

    Cards with the same traits get one `number`, so that each case is worked out once.
    """

    def __init__(self, hand: Hand, deck: Sequence[Card], order: Order) -> None:
        self.hand = hand
        self.compared = list(dict.fromkeys(map(column_name, hand.compared)))
        self._column_index = {
            name: self.compared.index(column_name(name)) for name in hand.compared
        }
        self._runs = [_runs(group, deck, order) for group in hand.groups]
        traits = {card: self._traits_of(card) for card in deck}
        numbers = {each: number for number, each in enumerate(dict.fromkeys(traits.values()))}
        self._traits = list(numbers)
        self.number = {card: numbers[each] for card, each in traits.items()}
        self._is_in_by_key: dict[tuple[int, ...], bool] = {}

    def _traits_of(self, card: Card) -> _Traits:
        joins = tuple(row_matches(card.cells, group.where) for group in self.hand.groups)
        cells = tuple(comparison_key(cell_value(card.cells, column)) for column in self.compared)
        return joins, cells if any(joins) else ()

    def is_in(self, cards: Sequence[Card]) -> bool:
        key = tuple(sorted([self.number[card] for card in cards]))
        if key not in self._is_in_by_key:
            self._is_in_by_key[key] = self.find(cards) is not None
        return self._is_in_by_key[key]

    def find(self, cards: Sequence[Card]) -> tuple[Card, ...] | None:
        """Return the cards that make the hand, group by group, or None. No card serves twice."""
        traits = [self._traits[self.number[card]] for card in cards]
        places = self._fill_groups(traits, 0, (), set())
        return None if places is None else tuple(cards[at] for at in places)

    def _fill_groups(
        self, traits: list[_Traits], index: int, taken: tuple[int, ...], failed: set[frozenset[int]]
    ) -> tuple[int, ...] | None:
        """Fill the groups from `index` on. Cards that failed once fail in any other order too."""
        if index == len(self.hand.groups):
            return taken
        free = [at for at, (joins, _) in enumerate(traits) if joins[index] and at not in taken]
        earlier = [traits[at] for at in taken]
        for places in combinations(free, self.hand.groups[index].cards):
            used = frozenset(taken + places)
            if used not in failed and self._is_group(index, [traits[n] for n in places], earlier):
                if found := self._fill_groups(traits, index + 1, taken + places, failed):
                    return found
                failed.add(used)
        return None

    def _is_group(self, index: int, traits: Sequence[_Traits], earlier: list[_Traits]) -> bool:
        """Tell whether cards make a group. A blank cell is neither like another nor unlike it."""

        def values(column: str, among: Sequence[_Traits] = traits) -> frozenset[str]:
            return frozenset([cells[self._column_index[column]] for _, cells in among])

        hand, group = self.hand, self.hand.groups[index]
        return (
            all(_all_alike(values(column)) for column in group.same)
            and all(len(values(column) - {""}) == len(traits) for column in group.differ)
            and (not group.run or values(group.run) in self._runs[index])
            and all(_all_alike(values(column, [*traits, *earlier])) for column in hand.same)
            and not any(values(column) & {"", *values(column, earlier)} for column in hand.differ)
        )


def _all_alike(values: frozenset[str]) -> bool:
    return len(values) == 1 and "" not in values


def _runs(group: HandGroup, deck: Sequence[Card], order: Order) -> set[frozenset[str]]:
    """Return every set of values that would make the group a run."""
    if not group.run:
        return set()
    if values := _listed_values(order, group.run):
        windows = (frozenset(values[low : low + group.cards]) for low in range(len(values)))
        return {window for window in windows if len(window) == group.cards}
    numbers = {int(value): value for value in _values_in(deck, group.run)}
    spans = (range(low, low + group.cards) for low in numbers)
    return {frozenset(numbers[n] for n in span) for span in spans if {*span} <= {*numbers}}


def unordered_values(column: str, deck: Sequence[Card], order: Order) -> list[str]:
    """Return the values that a run cannot place.

    A column's values must be listed in `order`, or else all be different numbers.
    """
    present, listed = _values_in(deck, column), _listed_values(order, column)
    numbers = {int(value) for value in present if value.isdecimal() and len(value) < 9}
    if not listed and len(numbers) == len(present):
        return []
    return sorted(present - {*listed}, key=lambda value: (value.isdecimal(), value))


def _values_in(deck: Sequence[Card], column: str) -> set[str]:
    return {comparison_key(cell_value(card.cells, column)) for card in deck} - {""}


def _listed_values(order: Order, column: str) -> list[str]:
    by_name = {column_name(name): values for name, values in order.items()}
    return [comparison_key(value) for value in by_name.get(column_name(column), ())]


class HandRanker:
    """Ranks deals from a deck. The ranking's first hand must be one that any deal makes."""

    def __init__(self, ranking: Ranking, deck: Sequence[Card]) -> None:
        self.deck, self.size, self.hands = deck, ranking.cards, ranking.hands
        self.patterns = [HandPattern(hand, deck, ranking.order) for hand in self.hands]
        self.endings = [pattern for pattern in self.patterns if pattern.hand.ends_game]
        self._order = ranking.order

    def fingerprint(self) -> str:
        """Return all that decides the odds and their examples, and nothing that is only printed."""
        shapes = [(hand.groups, hand.same, hand.differ) for hand in self.hands]
        named = (column for hand in self.hands for group in hand.groups for column in group.where)
        read = sorted({*named, *(column for each in self.patterns for column in each.compared)})
        cards = [
            (card.count, [cell_value(card.cells, column) for column in read]) for card in self.deck
        ]
        return repr((self.size, self._order, shapes, cards, [c.cells.shown for c in self.deck]))

    def ends_game(self, cards: Sequence[Card]) -> bool:
        return any(ending.is_in(cards) for ending in self.endings)

    def rank(self, cards: Sequence[Card]) -> int:
        ranks = range(len(self.patterns) - 1, 0, -1)
        return next((rank for rank in ranks if self.patterns[rank].is_in(cards)), 0)


def best_hand(ranker: HandRanker, cards: Sequence[Card]) -> MadeHand:
    return as_hand(ranker, ranker.rank(cards), cards)


def as_hand(ranker: HandRanker, rank: int, cards: Sequence[Card]) -> MadeHand:
    """Sort cards into the groups of the hand of a given rank."""
    found = ranker.patterns[rank].find(cards)
    if not found:
        return MadeHand(rank, tuple((card,) for card in cards), ())
    in_order = iter(found)
    groups = tuple(tuple(islice(in_order, group.cards)) for group in ranker.hands[rank].groups)
    return MadeHand(rank, groups, tuple((Counter(cards) - Counter(found)).elements()))
