"""How many rounds a game lasts, if it ends when someone is dealt an ending set."""

from collections import Counter
from fractions import Fraction
from math import comb

from cardgen.core import limits
from cardgen.game.model import Card
from cardgen.game.schema.rules import Showdown
from cardgen.rules.deal_classes import picks
from cardgen.rules.ranking import Ranker

# The centre cards, and how many of each kind are left to deal.
State = tuple[tuple[int, ...], tuple[int, ...]]


class TooManyDeals(Exception):
    pass


class NeverEnds(Exception):
    pass


def expected_rounds(ranker: Ranker, showdown: Showdown) -> dict[int, Fraction]:
    """For each number of players, if nobody redraws or folds. Two may hold the set at once."""
    alike: dict[tuple[int, ...], list[Card]] = {}
    for card in ranker.deck:
        alike.setdefault(tuple(ending.number[card] for ending in ranker.endings), []).append(card)
    kinds = [cards[0] for cards in alike.values()]
    counts = tuple(sum(card.count for card in cards) for cards in alike.values())
    own, left, work = ranker.size - showdown.centre, sum(counts) - showdown.centre, 0
    # The ways to have dealt so far without anyone holding an ending set, out of all the `deals`.
    going = {(centre, _less(counts, centre)): n for centre, n in picks(counts, showdown.centre)}
    deals, rounds = comb(sum(counts), showdown.centre), {}
    for players in range(1, showdown.players[1] + 1):
        after = Counter[State]()
        for (centre, rest), before in going.items():
            for hand, ways in picks(rest, own):
                if (work := work + 1) > limits.HAND_CLASSES // 5:
                    raise TooManyDeals
                if not ranker.ends_game([kinds[kind] for kind in centre + hand]):
                    after[centre, _less(rest, hand)] += before * ways
        going, deals, left = after, deals * comb(left, own), left - own
        if deals == sum(going.values()):
            raise NeverEnds
        rounds[players] = Fraction(deals, deals - sum(going.values()))
    return {players: rounds[players] for players in rounds if players >= showdown.players[0]}


def _less(counts: tuple[int, ...], taken: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(count - taken.count(kind) for kind, count in enumerate(counts))
