"""Count the exact odds of each hand, and pick an example of it.

Deals are counted in classes that must rank alike. There are two ways to find those, and a game is
counted in whichever is less work.
"""

import hashlib
from collections.abc import Callable, Iterable
from typing import NamedTuple

from cardgen.core.progress import Progress
from cardgen.rules.deal_classes import DealClass, count_deal_classes, deal_classes, deck_families
from cardgen.rules.ranking import HandRanker
from cardgen.rules.stock_by_stock import StockByStock, stock_columns

# Fewer classes than this are counted in a moment.
QUICK_WORK = 5_000
_LABEL = "Counting deals"


class HandOdds(NamedTuple):
    """How many `deals` have a hand as their best, and one of those, as places in the deck."""

    rank: int
    deals: int
    example: tuple[int, ...]


class Odds(NamedTuple):
    """The odds of every hand, lowest first."""

    hands: tuple[HandOdds, ...]

    @property
    def total(self) -> int:
        return sum(hand.deals for hand in self.hands)


class CountingPlan(NamedTuple):
    """A way to list the classes of deal. Its `work` is about that of ranking so many classes."""

    work: int
    classes: Callable[[Progress], Iterable[DealClass]]


def plan_count(ranker: HandRanker) -> CountingPlan:
    families = deck_families(ranker)
    work = count_deal_classes(families, ranker.size)
    plan = CountingPlan(
        work, lambda progress: progress(deal_classes(families, ranker.size), _LABEL, work)
    )
    columns = stock_columns(ranker) if work > QUICK_WORK else ()
    others = (_plan_by_stocks(StockByStock(ranker, column)) for column in columns)
    return min([plan, *others], key=lambda each: each.work)


def _plan_by_stocks(stocks: StockByStock) -> CountingPlan:
    def classes(progress: Progress) -> Iterable[DealClass]:
        found = stocks.classes(progress)
        return progress(found, f"{_LABEL}, last part", len(found))

    return CountingPlan(stocks.work(), classes)


def count_odds(ranker: HandRanker, classes: Iterable[DealClass]) -> Odds:
    deals = [0] * len(ranker.hands)
    place = {card: index for index, card in enumerate(ranker.deck)}
    examples: dict[int, tuple[int, bytes, list[int]]] = {}
    for cards, ways in classes:
        rank = ranker.rank(cards)
        deals[rank] += ways
        places, wilds = [place[card] for card in cards], sum(c in ranker.wild.cards for c in cards)
        # A hash picks examples that vary from hand to hand, and never from run to run.
        example = wilds, hashlib.sha256(f"{rank} {places}".encode()).digest(), places
        examples[rank] = min(example, examples.get(rank, example))
    return Odds(
        tuple(
            HandOdds(rank, count, tuple(sorted(examples[rank][-1] if count else ())))
            for rank, count in enumerate(deals)
        )
    )
