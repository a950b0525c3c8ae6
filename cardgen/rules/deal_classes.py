"""Every deal, in classes that must rank alike, each with the number of deals that it stands for.

Two things make deals alike: cards that no pattern can tell apart, and values of one column, such
as suits, that can be swapped throughout the deck without any pattern noticing.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod
from typing import NamedTuple

from cardgen.game.model import Card
from cardgen.game.rows import matches
from cardgen.rules.ranking import Ranker
from cardgen.source.tables.cells import column_name

# A card that stands for all its like, and how many there are.
Kind = tuple[Card, int]
# The kinds that share one value of the column that the deck is split by, such as one suit.
Stock = tuple[Kind, ...]
# Stocks that can be swapped for one another, kind for kind.
Swappable = tuple[Stock, ...]


class Deal(NamedTuple):
    cards: tuple[Card, ...]
    ways: int


def families_of(ranker: Ranker) -> list[Swappable]:
    """The deck, split by whichever column leaves the fewest classes."""
    compared = [column for pattern in ranker.patterns for column in pattern.compared]
    runs = {column_name(group.run or "") for hand in ranker.hands for group in hand.groups}
    columns = [None, *(column for column in dict.fromkeys(compared) if column not in runs)]
    splits = (_split(ranker, compared, column) for column in columns)
    return min(splits, key=lambda families: class_count(families, ranker.size))


def _split(ranker: Ranker, compared: Sequence[str], column: str | None) -> list[Swappable]:
    wheres = [group.where for hand in ranker.hands for group in hand.groups]
    others = sorted({*compared} - {column})
    stocks: dict[str, dict[tuple[bool | str, ...], Kind]] = {}
    for card in ranker.deck:
        joins = (matches(card.cells, where) for where in wheres)
        look: tuple[bool | str, ...] = (*joins, *(card.cells[other].casefold() for other in others))
        stock = stocks.setdefault(card.cells[column].casefold() if column else "", {})
        first, count = stock.get(look, (card, 0))
        stock[look] = first, count + card.count
    families: dict[Hashable, list[Stock]] = {}
    for value, stock in stocks.items():
        looks = sorted(stock)
        contents = value == "", *((look, stock[look][1]) for look in looks)
        families.setdefault(contents, []).append(tuple(stock[look] for look in looks))
    return [tuple(family) for family in families.values()]


def class_count(families: Sequence[Swappable], size: int) -> int:
    """How many deals `classes` will give, worked out without listing them."""
    total = [1] + [0] * size
    for family in families:
        picks = [1] + [0] * size
        for _, count in family[0]:
            picks = _times(picks, [1] * (min(count, size) + 1))
        shares = (_shares(cards, len(family)) for cards in range(size + 1))
        counts = [
            sum(prod(comb(picks[n] + k - 1, k) for n, k in share.items()) for share in options)
            for options in shares
        ]
        total = _times(total, counts)
    return total[size]


def _times(first: list[int], second: list[int]) -> list[int]:
    """The product of two polynomials, as long as the first."""
    return [
        sum(first[n - k] * term for k, term in enumerate(second[: n + 1]))
        for n in range(len(first))
    ]


def _shares(cards: int, stocks: int) -> Iterator[Counter[int]]:
    """The ways to share cards among alike stocks: how many stocks get each number."""
    for used in range(min(cards, stocks) + 1):
        for sizes in combinations_with_replacement(range(1, cards + 1), used):
            if sum(sizes) == cards:
                yield Counter(sizes)


def classes(families: Sequence[Swappable], size: int) -> Iterator[Deal]:
    if not size:
        yield Deal((), 1)
        return
    for index, family in enumerate(families):
        for cards in range(1, size + 1):
            if rests := list(classes(families[index + 1 :], size - cards)):
                for own in _from_family(family, cards):
                    yield from (
                        Deal(own.cards + rest.cards, own.ways * rest.ways) for rest in rests
                    )


def _from_family(family: Swappable, cards: int) -> Iterator[Deal]:
    counts = [count for _, count in family[0]]
    for share in _shares(cards, len(family)):
        options = [combinations_with_replacement(picks(counts, n), k) for n, k in share.items()]
        for choice in product(*options):
            chosen = [pick for alike in choice for pick in alike]
            twins = [len(family) - len(chosen), *Counter(chosen).values()]
            seatings = factorial(len(family)) // prod(map(factorial, twins))
            pairs = zip(family, chosen, strict=False)
            hand = tuple([stock[kind][0] for stock, (kinds, _) in pairs for kind in kinds])
            yield Deal(hand, seatings * prod(ways for _, ways in chosen))


def picks(
    counts: Sequence[int], cards: int, start: int = 0
) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each choice of kinds, given how many there are of each, and the ways to make it."""
    if not cards:
        yield (), 1
        return
    for kind in range(start, len(counts)):
        for taken in range(1, min(counts[kind], cards) + 1):
            for rest, ways in picks(counts, cards - taken, kind + 1):
                yield (kind,) * taken + rest, comb(counts[kind], taken) * ways
