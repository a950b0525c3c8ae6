"""Exact odds of each hand, with an example of it."""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

from cardgen.rules.deal_classes import Deal
from cardgen.rules.ranking import Ranker


class HandOdds(NamedTuple):
    """`deals` have this as their best set. `example` is such a set, as places in the deck."""

    rank: int
    deals: int
    example: tuple[int, ...]


class Odds(NamedTuple):
    hands: tuple[HandOdds, ...]

    @property
    def total(self) -> int:
        return sum(hand.deals for hand in self.hands)


def count_odds(ranker: Ranker, deal_classes: Iterable[Deal]) -> Odds:
    deals = [0] * len(ranker.hands)
    examples = {}
    place = {card: index for index, card in enumerate(ranker.deck)}
    lowest = [b"\xff" * 33] * len(ranker.hands)
    for cards, ways in deal_classes:
        rank = ranker.rank(cards)
        deals[rank] += ways
        # A hash picks examples that vary from hand to hand, and never from run to run.
        lot = hashlib.sha256(f"{rank} {[place[card] for card in cards]}".encode()).digest()
        if lot < lowest[rank]:
            lowest[rank], examples[rank] = lot, cards
    hands = []
    for rank, pattern in enumerate(ranker.patterns):
        cards = tuple(sorted(examples.get(rank, ()), key=place.__getitem__))
        shown = pattern.find(cards) or cards
        hands.append(HandOdds(rank, deals[rank], tuple(place[card] for card in shown)))
    return Odds(tuple(hands))
