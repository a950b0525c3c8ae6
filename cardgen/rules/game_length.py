"""Count how many rounds a game lasts, if it ends when someone is dealt an ending hand."""

from collections import Counter
from fractions import Fraction
from math import comb

from cardgen.core import limits
from cardgen.game.model import Card
from cardgen.game.schema.rules import ShowdownRules
from cardgen.rules.deal_classes import choices_of
from cardgen.rules.ranking import HandRanker

# The centre cards, and how many of each kind are left to deal.
_State = tuple[tuple[int, ...], tuple[int, ...]]


class TooManyDealsError(Exception):
    """Counting would take too long."""


class EndlessGameError(Exception):
    """No deal makes a hand that ends the game."""


def expected_rounds(ranker: HandRanker, showdown: ShowdownRules) -> dict[int, Fraction]:
    """Return the mean number of rounds for each number of players, if nobody redraws or folds."""
    alike: dict[tuple[int, ...], list[Card]] = {}
    for card in ranker.deck:
        alike.setdefault(tuple(ending.kind[card] for ending in ranker.endings), []).append(card)
    kinds = [cards[0] for cards in alike.values()]
    counts = tuple(sum(card.count for card in cards) for cards in alike.values())
    own, left, work = ranker.size - showdown.centre, sum(counts) - showdown.centre, 0
    # The ways to have dealt so far without anyone holding an ending set, out of all the `deals`.
    ongoing = {
        (centre, _without(counts, centre)): n for centre, n in choices_of(counts, showdown.centre)
    }
    deals, rounds = comb(sum(counts), showdown.centre), {}
    for players in range(1, showdown.players[1] + 1):
        after = Counter[_State]()
        for (centre, rest), before in ongoing.items():
            for hand, ways in choices_of(rest, own):
                if (work := work + 1) > limits.HAND_CLASSES // 5:
                    raise TooManyDealsError
                if not ranker.ends_game([kinds[kind] for kind in centre + hand]):
                    after[centre, _without(rest, hand)] += before * ways
        ongoing, deals, left = after, deals * comb(left, own), left - own
        if deals == sum(ongoing.values()):
            raise EndlessGameError
        rounds[players] = Fraction(deals, deals - sum(ongoing.values()))
    return {players: rounds[players] for players in rounds if players >= showdown.players[0]}


def _without(counts: tuple[int, ...], taken: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(count - taken.count(kind) for kind, count in enumerate(counts))
