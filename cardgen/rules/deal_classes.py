"""Sort all the deals of a deck into classes whose deals must rank alike.

Two things make deals alike: cards that no pattern can tell apart, and values of one column, such as
suits, that can be swapped throughout the deck without any pattern noticing.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod
from typing import NamedTuple

from cardgen.game.model import Card
from cardgen.game.rows import cell_key, row_matches
from cardgen.rules.ranking import HandRanker
from cardgen.source.tables.cells import column_name

# Every copy of the cards that cannot be told apart.
Kind = Sequence[Card]
# The kinds that share one value of the column that the deck is split by, such as one suit.
Stock = Sequence[Kind]
# Stocks that can be swapped for one another, kind for kind.
StockFamily = Sequence[Stock]


class DealClass(NamedTuple):
    """One deal, and the number of deals that it stands for."""

    cards: tuple[Card, ...]
    ways: int


def deck_families(ranker: HandRanker) -> list[StockFamily]:
    """Split the deck by whichever column leaves the fewest classes of deal."""
    forms = [form for hand in ranker.hands for form in hand.all_forms]
    compared = dict.fromkeys(column_name(column) for form in forms for column in form.compared)
    counted = {column_name(c) for form in forms for group in form.groups for c in group.counted}
    columns = [None, *(column for column in compared if column not in counted)]
    splits = (_split_by(ranker, column, sorted({*compared} - {column})) for column in columns)
    return min(splits, key=lambda families: count_deal_classes(families, ranker.size))


def _split_by(ranker: HandRanker, column: str | None, others: Sequence[str]) -> list[StockFamily]:
    wheres = [group.where for hand in ranker.hands for group in hand.all_groups if group.where]
    wild, roles = ranker.wild.cards, set(ranker.wild.roles)
    stocks: dict[str, dict[tuple[bool | str, ...], list[Card]]] = {}
    for card in (card for card in ranker.deck if card not in wild or card in roles):
        joins = (row_matches(card.cells, where) for where in wheres)
        traits: tuple[bool | str, ...] = (
            *joins,
            *(cell_key(card.cells, other) for other in others),
        )
        stock = stocks.setdefault(cell_key(card.cells, column) if column else "", {})
        # A wild card is dealt apart, but as a role it still sets its stock off from one without it.
        stock.setdefault(traits, []).extend([card] * card.count * (card not in wild))
    families: dict[Hashable, list[Stock]] = {}
    for value, stock in stocks.items():
        in_order = sorted(stock)
        contents = value == "", *((traits, len(stock[traits])) for traits in in_order)
        families.setdefault(contents, []).append([stock[traits] for traits in in_order])
    return [*families.values(), [[wild_copies(ranker)]]]


def wild_copies(ranker: HandRanker) -> Kind:
    return [card for card in ranker.deck if card in ranker.wild.cards for _ in range(card.count)]


def count_deal_classes(families: Sequence[StockFamily], size: int) -> int:
    """Return how many classes `deal_classes` will yield, without listing them."""
    total = [1] + [0] * size
    for family in families:
        choices = count_choices([len(kind) for kind in family[0]], size)
        shares = (_shares(cards, len(family)) for cards in range(size + 1))
        counts = [
            sum(prod(comb(choices[n] + k - 1, k) for n, k in share.items()) for share in options)
            for options in shares
        ]
        total = multiply(total, counts)
    return total[size]


def count_choices(counts: Sequence[int], size: int) -> list[int]:
    """Return how many choices of kinds there are, for each number of cards up to `size`."""
    choices = [1] + [0] * size
    for count in counts:
        choices = multiply(choices, [1] * (min(count, size) + 1))
    return choices


def multiply(first: list[int], second: list[int]) -> list[int]:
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
    counts = [len(kind) for kind in family[0]]
    for share in _shares(cards, len(family)):
        options = [combinations_with_replacement(choices_of(counts, n), share[n]) for n in share]
        for choice in product(*options):
            chosen = [pick for alike in choice for pick in alike]
            alike_stocks = [len(family) - len(chosen), *Counter(chosen).values()]
            seatings = factorial(len(family)) // prod(map(factorial, alike_stocks))
            pairs = zip(family, chosen, strict=False)
            hand = tuple([card for stock, (kinds, _) in pairs for card in cards_of(stock, kinds)])
            yield DealClass(hand, seatings * prod(ways for _, ways in chosen))


def cards_of(stock: Stock, kinds: Sequence[int]) -> list[Card]:
    """Return a copy for each of some kinds, which are in order. No copy is taken twice."""
    return [stock[kind][at - kinds.index(kind)] for at, kind in enumerate(kinds)]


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
