"""Some cards as the set that they make: its groups, and the cards to spare."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from cardgen.game.model import Card
from cardgen.rules.ranking import Ranker


class BestSet(NamedTuple):
    """In a hand that has no groups, each card is a group of its own."""

    rank: int
    groups: tuple[tuple[Card, ...], ...]
    spare: tuple[Card, ...]


def best_set(ranker: Ranker, cards: Sequence[Card]) -> BestSet:
    return as_set(ranker, ranker.rank(cards), cards)


def as_set(ranker: Ranker, rank: int, cards: Sequence[Card]) -> BestSet:
    found = ranker.patterns[rank].find(cards)
    if not found:
        return BestSet(rank, tuple((card,) for card in cards), ())
    in_order = iter(found)
    groups = tuple(tuple(islice(in_order, group.cards)) for group in ranker.hands[rank].groups)
    return BestSet(rank, groups, tuple((Counter(cards) - Counter(found)).elements()))
