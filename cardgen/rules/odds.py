"""Count the exact odds of each hand, and pick an example of it.

Deals are counted in classes that must rank alike. Two things make deals alike: cards that no
pattern can tell apart, and values of one column, such as suits, that can be swapped throughout the
deck without any pattern noticing.
"""

import hashlib
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod
from typing import NamedTuple

from cardgen.game.model import Card
from cardgen.game.rows import row_matches
from cardgen.rules.ranking import HandRanker
from cardgen.source.tables.cells import column_name

# A card that stands for all that are like it, and how many there are.
_Kind = tuple[Card, int]
# The kinds that share one value of the column that the deck is split by, such as one suit.
_Stock = tuple[_Kind, ...]
# Stocks that can be swapped for one another, kind for kind.
StockFamily = tuple[_Stock, ...]


class DealClass(NamedTuple):
    """One deal, and the number of deals that it stands for."""

    cards: tuple[Card, ...]
    ways: int


class HandOdds(NamedTuple):
    """How many `deals` have a hand as their best, and an `example`, as places in the deck."""

    rank: int
    deals: int
    example: tuple[int, ...]


class Odds(NamedTuple):
    """The odds of every hand, lowest first."""

    hands: tuple[HandOdds, ...]

    @property
    def total(self) -> int:
        return sum(hand.deals for hand in self.hands)


def count_odds(ranker: HandRanker, classes: Iterable[DealClass]) -> Odds:
    deals = [0] * len(ranker.hands)
    examples = {}
    place = {card: index for index, card in enumerate(ranker.deck)}
    lowest = [b"\xff" * 33] * len(ranker.hands)
    for cards, ways in classes:
        rank = ranker.rank(cards)
        deals[rank] += ways
        # A hash picks examples that vary from hand to hand, and never from run to run.
        digest = hashlib.sha256(f"{rank} {[place[card] for card in cards]}".encode()).digest()
        if digest < lowest[rank]:
            lowest[rank], examples[rank] = digest, cards
    hands = []
    for rank, pattern in enumerate(ranker.patterns):
        cards = tuple(sorted(examples.get(rank, ()), key=place.__getitem__))
        shown = pattern.find(cards) or cards
        hands.append(HandOdds(rank, deals[rank], tuple(place[card] for card in shown)))
    return Odds(tuple(hands))


def deck_families(ranker: HandRanker) -> list[StockFamily]:
    """Split the deck by whichever column leaves the fewest classes of deal."""
    compared = [column for pattern in ranker.patterns for column in pattern.compared]
    runs = {column_name(group.run or "") for hand in ranker.hands for group in hand.groups}
    columns = [None, *(column for column in dict.fromkeys(compared) if column not in runs)]
    splits = (_split_by(ranker, compared, column) for column in columns)
    return min(splits, key=lambda families: count_deal_classes(families, ranker.size))


def _split_by(ranker: HandRanker, compared: Sequence[str], column: str | None) -> list[StockFamily]:
    wheres = [group.where for hand in ranker.hands for group in hand.groups]
    others = sorted({*compared} - {column})
    stocks: dict[str, dict[tuple[bool | str, ...], _Kind]] = {}
    for card in ranker.deck:
        joins = (row_matches(card.cells, where) for where in wheres)
        cells = (card.cells[other].casefold() for other in others)
        traits: tuple[bool | str, ...] = (*joins, *cells)
        stock = stocks.setdefault(card.cells[column].casefold() if column else "", {})
        first, count = stock.get(traits, (card, 0))
        stock[traits] = first, count + card.count
    families: dict[Hashable, list[_Stock]] = {}
    for value, stock in stocks.items():
        in_order = sorted(stock)
        contents = value == "", *((traits, stock[traits][1]) for traits in in_order)
        families.setdefault(contents, []).append(tuple(stock[traits] for traits in in_order))
    return [tuple(family) for family in families.values()]


def count_deal_classes(families: Sequence[StockFamily], size: int) -> int:
    """Return how many classes `deal_classes` will yield, without listing them."""
    total = [1] + [0] * size
    for family in families:
        choices = [1] + [0] * size
        for _, count in family[0]:
            choices = _multiply(choices, [1] * (min(count, size) + 1))
        shares = (_shares(cards, len(family)) for cards in range(size + 1))
        counts = [
            sum(prod(comb(choices[n] + k - 1, k) for n, k in share.items()) for share in options)
            for options in shares
        ]
        total = _multiply(total, counts)
    return total[size]


def _multiply(first: list[int], second: list[int]) -> list[int]:
    """Multiply two polynomials, and keep as many terms as the first has."""
    return [
        sum(first[n - k] * term for k, term in enumerate(second[: n + 1]))
        for n in range(len(first))
    ]


def _shares(cards: int, stocks: int) -> Iterator[Counter[int]]:
    """Yield each way to share cards among alike stocks, as how many stocks get each number."""
    for used in range(min(cards, stocks) + 1):
        for sizes in combinations_with_replacement(range(1, cards + 1), used):
            if sum(sizes) == cards:
                yield Counter(sizes)


def deal_classes(families: Sequence[StockFamily], size: int) -> Iterator[DealClass]:
    """Yield every class of deals of `size` cards."""
    if not size:
        yield DealClass((), 1)
        return
    for index, family in enumerate(families):
        for cards in range(1, size + 1):
            if rests := list(deal_classes(families[index + 1 :], size - cards)):
                for own in _deals_from(family, cards):
                    for rest in rests:
                        yield DealClass(own.cards + rest.cards, own.ways * rest.ways)


def _deals_from(family: StockFamily, cards: int) -> Iterator[DealClass]:
    counts = [count for _, count in family[0]]
    for share in _shares(cards, len(family)):
        options = [combinations_with_replacement(choices_of(counts, n), share[n]) for n in share]
        for choice in product(*options):
            chosen = [pick for alike in choice for pick in alike]
            alike_stocks = [len(family) - len(chosen), *Counter(chosen).values()]
            seatings = factorial(len(family)) // prod(map(factorial, alike_stocks))
            pairs = zip(family, chosen, strict=False)
            hand = tuple([stock[kind][0] for stock, (kinds, _) in pairs for kind in kinds])
            yield DealClass(hand, seatings * prod(ways for _, ways in chosen))


def choices_of(
    counts: Sequence[int], cards: int, start: int = 0
) -> Iterator[tuple[tuple[int, ...], int]]:
    """Yield each choice of kinds, given how many there are of each, with the ways to make it."""
    if not cards:
        yield (), 1
        return
    for kind in range(start, len(counts)):
        for taken in range(1, min(counts[kind], cards) + 1):
            for rest, ways in choices_of(counts, cards - taken, kind + 1):
                yield (kind,) * taken + rest, comb(counts[kind], taken) * ways
