"""Sort deals into classes by counting one column apart from the others.

Some forms lie wholly within one value of a column, as a flush lies in one suit. So deal from one
such stock after another, and remember only the best of those forms so far, and the kinds that the
other forms see. Deals that agree in both are merged, and go on as one.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from math import comb
from typing import NamedTuple

from cardgen.core import limits
from cardgen.core.progress import Progress
from cardgen.game.model import Card
from cardgen.game.rows import cell_key
from cardgen.game.schema.rules import HandForm
from cardgen.rules.deal_classes import (
    DealClass,
    Stock,
    cards_of,
    choices_of,
    count_choices,
    multiply,
    wild_copies,
)
from cardgen.rules.ranking import HandRanker
from cardgen.source.tables.cells import column_name

# This many merges take about as long as ranking one class.
_MERGES_TO_A_RANKING = 40
# A deal's tally has one digit in this base for each kind, so that tallies join by adding.
_BASE = limits.HAND_SIZE + 1


class _Deals(NamedTuple):
    """The deals so far with one size and one best form: for each tally, one deal and the ways."""

    cards: dict[int, tuple[Card, ...]]
    ways: dict[int, int]


# By the number of cards, and the best rank that any one stock has made.
_Dealt = dict[tuple[int, int], _Deals]


def stock_columns(ranker: HandRanker) -> list[str]:
    """Return the columns that can be counted apart."""
    return sorted({c for _, pattern in ranker.best_first for c in _same_throughout(pattern.form)})


def _same_throughout(form: HandForm) -> set[str]:
    in_only_group = form.groups[0].same if len(form.groups) == 1 else ()
    return set(map(column_name, (*form.same, *in_only_group)))


class StockByStock:
    """Deals a deck that is split by a column."""

    def __init__(self, ranker: HandRanker, column: str) -> None:
        self._size, self._wilds, patterns = ranker.size, wild_copies(ranker), ranker.best_first
        self._within = [each for each in patterns if column in _same_throughout(each[1].form)]
        across = [
            pattern for _, pattern in patterns if column not in _same_throughout(pattern.form)
        ]
        digits: dict[tuple[int, ...], int] = {}
        stocks: dict[str, dict[tuple[int, ...], list[Card]]] = {}
        self._digit: dict[Card, int] = {}
        for card in (card for card in ranker.deck if card not in ranker.wild.cards):
            seen = tuple(pattern.kind[card] for pattern in across)
            self._digit[card] = digits.setdefault(seen, len(digits))
            stock = stocks.setdefault(cell_key(card.cells, column), {})
            kind = tuple(pattern.kind[card] for _, pattern in patterns)
            stock.setdefault(kind, []).extend([card] * card.count)
        self._stocks: list[Stock] = [list(stock.values()) for stock in stocks.values()]

    def work(self) -> int:
        """Estimate the work, as a number of classes to rank."""
        size, full = self._size, slice(max(self._size - len(self._wilds), 0), None)
        copies = Counter(self._digit[card] for stock in self._stocks for card in chain(*stock))
        tallies = count_choices(list(copies.values()), size)
        choices = [count_choices(list(map(len, stock)), size) for stock in self._stocks]
        merges = sum(sum(multiply(tallies, each)) for each in choices[1:])
        within = sum(map(sum, choices)) * len(tallies[full])
        return within + merges // _MERGES_TO_A_RANKING + sum(tallies[full])

    def classes(self, progress: Progress) -> list[DealClass]:
        taken = range(min(len(self._wilds), self._size) + 1)
        return [each for wilds in taken for each in self._classes_with(wilds, progress)]

    def _classes_with(self, wilds: int, progress: Progress) -> Iterator[DealClass]:
        """Yield the classes of the deals that have some number of wild cards."""
        wild, size = tuple(self._wilds[:wilds]), self._size - wilds
        dealt: _Dealt = {(0, 0): _Deals({0: wild}, {0: comb(len(self._wilds), wilds)})}
        for number, stock in enumerate(self._stocks, 1):
            counts, after = [len(kind) for kind in stock], _Dealt()
            choices = [choice for cards in range(size + 1) for choice in choices_of(counts, cards)]
            least = size if number == len(self._stocks) else 0
            label = f"Counting deals, part {number} of {len(self._stocks) + 1}"
            for kinds, ways in progress(choices, label, len(choices)):
                cards = tuple(cards_of(stock, kinds))
                rank = self._best_within(cards + wild)
                for (held, best), deals in dealt.items():
                    if least <= held + len(cards) <= size:
                        into = after.setdefault(
                            (held + len(cards), max(best, rank)), _Deals({}, {})
                        )
                        self._merge(deals, DealClass(cards, ways), into)
            dealt = after
        for deals in (deals for (held, _), deals in dealt.items() if held == size):
            yield from map(DealClass, deals.cards.values(), deals.ways.values())

    def _best_within(self, cards: Sequence[Card]) -> int:
        return next((rank for rank, pattern in self._within if pattern.is_in(cards)), 0)

    def _merge(self, deals: _Deals, more: DealClass, into: _Deals) -> None:
        added: int = sum(_BASE ** self._digit[card] for card in more.cards)
        (cards, ways), more_ways = into, more.ways
        for before, ways_before in deals.ways.items():
            if (tally := before + added) in ways:
                ways[tally] += ways_before * more_ways
            else:
                ways[tally] = ways_before * more_ways
                cards[tally] = deals.cards[before] + more.cards
