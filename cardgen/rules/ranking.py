"""Rank some cards by the hands that a game declares, and sort them into the hand that they make."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import inf
from typing import NamedTuple

from cardgen.game.model import Card
from cardgen.game.rows import cell_value, row_matches
from cardgen.game.schema.base_model import Where
from cardgen.game.schema.rules import HandGroup, Ranking
from cardgen.rules.patterns import FormPattern, PlayedCard, PlayedCards, WildCards
from cardgen.rules.scales import Number, Scale
from cardgen.source.tables.cells import column_name


class MadeHand(NamedTuple):
    """Some cards as the hand that they make: its groups, and the cards to spare.

    In a hand that has no groups, each card is a group of its own.
    """

    rank: int
    groups: tuple[PlayedCards, ...]
    spare: PlayedCards = ()

    @property
    def in_groups(self) -> PlayedCards:
        return tuple(card for group in self.groups for card in group)

    @property
    def played(self) -> PlayedCards:
        return self.in_groups + self.spare


class HighCards(NamedTuple):
    """A hand in the order in which it is compared, and the height of each card in that order."""

    heights: tuple[Number | float, ...]
    hand: MadeHand


def wild_cards(ranking: Ranking, deck: Sequence[Card]) -> WildCards:
    """Find the wild cards, and what they may stand for.

    A joker's own cells mean nothing, so it is no role unless a hand asks for it. Where several
    kinds are wild, as twos may be, they are ordinary cards besides.
    """

    def matching(where: Where) -> list[Card]:
        return [card for card in deck if row_matches(card.cells, where)] if where else []

    if not (cards := matching(ranking.wild)):
        return WildCards(frozenset(), ())
    wild, groups = frozenset(cards), (group for hand in ranking.hands for group in hand.all_groups)
    are_roles = len(wild) > 1 or any(matching(group.where) == cards for group in groups)
    return WildCards(wild, (*(card for card in deck if card not in wild), *cards * are_roles))


class HandRanker:
    """Ranks deals from a deck. The ranking's first hand must be one that any deal makes.

    `patterns` has those of each hand's forms.
    """

    def __init__(self, ranking: Ranking, deck: Sequence[Card]) -> None:
        self.deck, self.size, self.hands = deck, ranking.cards, ranking.hands
        self.order, self.wild = ranking.order, wild_cards(ranking, deck)
        self.patterns = [self.patterns_of(rank) for rank in range(len(self.hands))]
        self.best_first = [
            (rank, pattern)
            for rank in range(len(self.hands) - 1, 0, -1)
            for pattern in self.patterns[rank]
        ]
        self.endings = [
            pattern
            for hand, patterns in zip(self.hands, self.patterns, strict=True)
            for pattern in patterns
            if hand.ends_game
        ]
        self._ranking = ranking

    def patterns_of(self, rank: int, scale: Scale | None = None) -> list[FormPattern]:
        forms = self.hands[rank].all_forms
        return [FormPattern(form, self.deck, self.order, self.wild, scale) for form in forms]

    @cached_property
    def fingerprint(self) -> str:
        """All that decides the odds and their examples, and nothing that is only printed."""
        columns = sorted(set(self._ranking.columns))
        cards = [
            (card.count, card.cells.shown, [cell_value(card.cells, each) for each in columns])
            for card in self.deck
        ]
        forms = [hand.all_forms for hand in self.hands]
        return repr((self.size, self.order, self._ranking.wild, forms, cards))

    def ends_game(self, cards: Sequence[Card]) -> bool:
        return any(ending.is_in(cards) for ending in self.endings)

    def makes(self, rank: int, cards: Sequence[Card]) -> bool:
        """Tell whether the cards hold a hand, be it their best or not."""
        return any(pattern.is_in(cards) for pattern in self.patterns[rank])

    def rank(self, cards: Sequence[Card]) -> int:
        return next((rank for rank, pattern in self.best_first if pattern.is_in(cards)), 0)


def as_hand(ranker: HandRanker, rank: int, cards: Sequence[Card]) -> MadeHand:
    """Sort cards into the groups of a hand that they make."""
    groups = next(way for pattern in ranker.patterns[rank] for way in pattern.ways(cards))
    return _made_hand(rank, groups, [PlayedCard(card, card) for card in _spare(cards, groups)])


def high_cards(ranker: HandRanker, rank: int, cards: Sequence[Card], column: str) -> HighCards:
    """Make a hand in the way that is highest: by groups, largest first, and then by spare cards."""
    scale, wild = Scale(column, ranker.order), ranker.wild
    highest = max(wild.roles, key=lambda role: _height(scale, role), default=None)

    def as_spare(card: Card) -> PlayedCard:
        if highest and card in wild.cards:
            is_as_high = card in wild.roles and _height(scale, card) == _height(scale, highest)
            return PlayedCard(card, card if is_as_high else highest)
        return PlayedCard(card, card)

    def ways() -> Iterator[HighCards]:
        for pattern in ranker.patterns_of(rank, scale):
            for way in pattern.ways(cards):
                pairs = zip(way, pattern.form.groups, strict=True)
                groups = [_highest_first(played, scale, group) for played, group in pairs]
                groups.sort(key=lambda group: (len(group.cards), group.heights), reverse=True)
                spare = _highest_first(tuple(map(as_spare, _spare(cards, way))), scale)
                heights = tuple(height for each in (*groups, spare) for height in each.heights)
                hand = _made_hand(rank, tuple(group.cards for group in groups), spare.cards)
                yield HighCards(heights, hand)

    return max(ways(), key=lambda way: way.heights)


def with_runs_in_order(ranker: HandRanker, hand: MadeHand) -> MadeHand:
    """Sort each run of a hand upwards, unless it already goes downwards."""
    runs = [group for group in ranker.hands[hand.rank].all_groups if group.run]

    def in_order(cards: PlayedCards) -> PlayedCards:
        for run in (run for run in runs if run.cards == len(cards)):
            scale = Scale(run.run or "", ranker.order)
            if _run_tops(cards, scale):
                downwards = _highest_first(cards, scale, run).cards
                return cards if cards == downwards else downwards[::-1]
        return cards

    return hand._replace(groups=tuple(map(in_order, hand.groups)))


class _Sorted(NamedTuple):
    heights: tuple[Number | float, ...]
    cards: PlayedCards


def _highest_first(cards: PlayedCards, scale: Scale, group: HandGroup | None = None) -> _Sorted:
    """Sort cards by their roles. In a run, an ace is only as high as its place in the run."""
    top: Number | float = inf
    if group and column_name(group.run or "") == column_name(scale.column):
        top = max(_run_tops(cards, scale))
    in_order = sorted(cards, key=lambda card: _height(scale, card.role, top), reverse=True)
    return _Sorted(tuple(_height(scale, role, top) for _, role in in_order), tuple(in_order))


def _run_tops(cards: PlayedCards, scale: Scale) -> set[Number]:
    """Return the highest place of each run that is as long as the cards, and has them all."""
    tops = ({p + n for p in scale.places(role) for n in range(len(cards))} for _, role in cards)
    return set.intersection(*tops)


def _height(scale: Scale, card: Card, top: Number | float = inf) -> Number | float:
    return max((place for place in scale.places(card) if place <= top), default=-inf)


def _spare(cards: Sequence[Card], groups: Sequence[PlayedCards]) -> Iterator[Card]:
    return (Counter(cards) - Counter(card for group in groups for card, _ in group)).elements()


def _made_hand(rank: int, groups: tuple[PlayedCards, ...], spare: Sequence[PlayedCard]) -> MadeHand:
    if not groups:
        return MadeHand(rank, tuple((card,) for card in spare))
    return MadeHand(rank, groups, tuple(spare))
