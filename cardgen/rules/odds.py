"""Exact odds of each hand, with an example of it."""

import hashlib
from collections.abc import Iterator
from typing import NamedTuple

from cardgen import limits
from cardgen.problems import Fault, plural
from cardgen.progress import Progress, unwatched
from cardgen.rules.deal_classes import class_count, classes, families_of
from cardgen.rules.ranking import Ranker


class HandOdds(NamedTuple):
    """`deals` have this as their best set. `example` is such a set, as places in the deck."""

    rank: int
    name: str
    deals: int
    example: tuple[int, ...]


class Odds(NamedTuple):
    hands: tuple[HandOdds, ...]

    @property
    def total(self) -> int:
        return sum(hand.deals for hand in self.hands)

    def percent(self, hand: HandOdds) -> str:
        share = 100 * hand.deals / self.total
        places = next((places for places in range(1, 12) if share >= 10 ** (1 - places)), 0)
        return f"{share:.{places}f}%"

    def one_in(self, hand: HandOdds) -> str:
        if not hand.deals:
            return "never"
        ratio = self.total / hand.deals
        return f"1 in {ratio:,.{int(ratio < 9.95)}f}"

    def notes(self) -> Iterator[str]:
        """What a designer may not have meant."""
        for hand in self.hands:
            rarer = [lower for lower in self.hands[: hand.rank] if 0 < lower.deals < hand.deals]
            if not hand.deals:
                yield f'"{hand.name}" can never be the best hand.'
            elif rarer:
                rarest = min(rarer, key=lambda lower: lower.deals)
                counts = f"{plural(rarest.deals, 'deal')} against {hand.deals:,}"
                yield f'"{hand.name}" outranks the rarer "{rarest.name}" ({counts}).'


def count_odds(ranker: Ranker, progress: Progress = unwatched) -> Odds:
    families = families_of(ranker)
    work = class_count(families, ranker.size)
    if work > limits.HAND_CLASSES:
        most = f"{limits.HAND_CLASSES:,}"
        cause = f"exact odds would take {work:,} classes of deal, over the limit of {most}"
        raise Fault(cause, "Deal fewer cards, or use fewer different ones.")
    deals = [0] * len(ranker.hands)
    examples = {}
    place = {card: index for index, card in enumerate(ranker.deck)}
    lowest = [b"\xff" * 33] * len(ranker.hands)
    for cards, ways in progress(classes(families, ranker.size), "Counting deals", work):
        rank = ranker.rank(cards)
        deals[rank] += ways
        # A hash picks examples that vary from hand to hand, and never from run to run.
        lot = hashlib.sha256(f"{rank} {[place[card] for card in cards]}".encode()).digest()
        if lot < lowest[rank]:
            lowest[rank], examples[rank] = lot, cards
    hands = []
    for rank, hand in enumerate(ranker.hands):
        cards = tuple(sorted(examples.get(rank, ()), key=place.__getitem__))
        shown = ranker.patterns[rank].find(cards) or cards
        hands.append(HandOdds(rank, hand.name, deals[rank], tuple(place[card] for card in shown)))
    return Odds(tuple(hands))
