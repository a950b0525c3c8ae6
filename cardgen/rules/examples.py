"""Search for deals that illustrate a rule. The search is seeded, so it always finds the same."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence

from cardgen.game.model import Card
from cardgen.game.rows import cell_key
from cardgen.game.schema.rules import HandForm, ShowdownRules
from cardgen.rules.patterns import FormPattern
from cardgen.rules.ranking import HandRanker
from cardgen.rules.showdown import BettingRound, Cards, settle

# A hand is looked for in each of some pools of cards.
_POOLS, _POOL_SIZE = 20, 120
_ROUNDS = 300


def _copies(deck: Sequence[Card]) -> list[Card]:
    return [card for card in deck for _ in range(card.count)]


def sample_deal(ranker: HandRanker, rank: int) -> Cards:
    """Find a deal of a rank without counting them all, with no wild card if that can be.

    It has no cards if none is found.
    """
    chooser, every = random.Random(rank), _copies(ranker.deck)
    natural = [card for card in every if card not in ranker.wild.cards]
    for copies in [natural] * _POOLS + [every] * _POOLS * (natural != every):
        pool = chooser.sample(copies, min(len(copies), _POOL_SIZE))
        for pattern in ranker.patterns[rank]:
            needed = [card for group in next(pattern.ways(pool), ()) for card, _ in group]
            spare = list((Counter(pool) - Counter(needed)).elements())
            deal = (*needed, *chooser.sample(spare, len(spare)))[: ranker.size]
            if len(deal) == ranker.size and ranker.rank(deal) == rank:
                return deal
    return ()


def near_miss(ranker: HandRanker, rank: int, deal: Cards) -> Cards:
    """Change one card of a deal, so that it comes as near to a hand as it can without making it.

    It is nearest if it has each of the hand's groups, but not all at once. It has no cards if every
    change makes the hand.
    """
    forms = ranker.hands[rank].all_forms
    columns = [column for form in forms for column in form.compared]
    lone = (HandForm.model_construct(groups=(group,)) for form in forms for group in form.groups)
    groups = [FormPattern(form, ranker.deck, ranker.order, ranker.wild) for form in lone]

    def misses() -> Iterator[tuple[tuple[int, int], Cards]]:
        for at, old in enumerate(deal):
            for new in (card for card in ranker.deck if card not in ranker.wild.cards):
                changed = (*deal[:at], new, *deal[at + 1 :])
                if changed.count(new) <= new.count and not ranker.makes(rank, changed):
                    alike = sum(
                        cell_key(old.cells, each) == cell_key(new.cells, each) for each in columns
                    )
                    yield (sum(group.is_in(changed) for group in groups), alike), changed

    return max(misses(), key=lambda miss: miss[0], default=((0, 0), ()))[1]


def sample_round(
    ranker: HandRanker,
    rules: ShowdownRules,
    folds: Sequence[bool],
    bets: tuple[int, ...],
    is_tie: bool,
    seed: str,
) -> BettingRound:
    """Deal an ordinary round in which the best hands tie, or do not, as nearly as can be found."""
    chooser, copies, own = random.Random(seed), _copies(ranker.deck), ranker.size - rules.centre

    def deal() -> BettingRound:
        cards = chooser.sample(copies, rules.centre + own * len(folds))
        hands = (None if fold else tuple(cards[own * n :][:own]) for n, fold in enumerate(folds))
        return BettingRound(tuple(cards[own * len(folds) :]), tuple(hands), bets)

    def merit(round: BettingRound) -> tuple[bool, ...]:
        result = settle(ranker, rules, round)
        is_set = any(result.ranks[seat] for seat in result.best)
        return (len(result.best) > 1) == is_tie, not result.ends_game, is_set, bool(result.deciders)

    return max((deal() for _ in range(_ROUNDS)), key=merit)
