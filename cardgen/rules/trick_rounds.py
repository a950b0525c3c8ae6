"""Play whole rounds of the trick game, for tricks or for points."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from cardgen.game.schema.rules import Tricks
from cardgen.rules.tricks import TrickCard, points, winner

Version = Literal["tricks", "points", "hidden-trump"]
TrickCards = tuple[TrickCard, ...]
# Chooses from a hand, given the card led (None to lead) and the trump (None while it is hidden).
Player = Callable[[Sequence[TrickCard], TrickCard | None, str | None], TrickCard]
_MOST_ROWS = 200


class Position(NamedTuple):
    """Between rounds. `picker` takes the left card of the next row."""

    hands: tuple[TrickCards, ...]
    pile: TrickCards
    discards: TrickCards = ()
    picker: int = 0


class Turn(NamedTuple):
    """`cards` are in the players' order, whoever led."""

    leader: int
    cards: tuple[TrickCard, TrickCard]
    winner: int | None
    score: int


class Played(NamedTuple):
    """`row` is the first player's card, the trump card and the second player's card."""

    before: Position
    row: TrickCards
    turns: tuple[Turn, ...]
    scores: tuple[int, ...]
    after: Position
    over: bool
    winner: int | None


def thrifty(hand: Sequence[TrickCard], led: TrickCard | None, trump: str | None) -> TrickCard:
    """Leads a middling card. Answers with the weakest that wins, or else the weakest of all."""
    ordered = sorted(hand, key=lambda card: (card.suit == trump, card.number))
    if led is None:
        return ordered[len(ordered) // 2]
    return next((card for card in ordered if winner(card, led, trump) == 0), ordered[0])


def deal(rules: Tricks, deck: TrickCards, lots: random.Random) -> Position:
    cards = tuple(lots.sample(deck, len(deck)))
    return Position(
        (cards[: rules.hand], cards[rules.hand : 2 * rules.hand]), cards[2 * rules.hand :]
    )


class _Cards:
    """Where every card lies while a round is played."""

    def __init__(self, position: Position, lots: random.Random) -> None:
        self.hands = [list(hand) for hand in position.hands]
        self.pile, self.discards, self._lots = list(position.pile), list(position.discards), lots

    def draw(self, count: int) -> list[TrickCard]:
        if len(self.pile) < count:
            self.pile += self._lots.sample(self.discards, len(self.discards))
            self.discards = []
        drawn, self.pile = self.pile[:count], self.pile[count:]
        return drawn


def play_round(
    rules: Tricks,
    position: Position,
    version: Version,
    lots: random.Random,
    player: Player = thrifty,
) -> Played:
    cards, hidden = _Cards(position, lots), version == "hidden-trump"
    row, leader = _row(cards, position.picker, hidden)
    trump, turns = row[1].suit, []
    for _ in range(
        rules.turns if version == "points" else min(rules.turns, *map(len, position.hands))
    ):
        pair = _exchange(cards.hands, leader, None if hidden else trump, player)
        won = winner(*pair, trump)
        score = 0 if won is None else points(pair[won], pair[1 - won]) if version == "points" else 1
        turns.append(Turn(leader, pair, won, score))
        _clear(cards, pair, won, refill=version == "points")
        leader = 1 - leader
    scores = tuple(sum(turn.score for turn in turns if turn.winner == seat) for seat in (0, 1))
    cards.discards += row
    if version == "points":
        standing = [score == max(scores) for score in scores]
    else:
        for hand, tricks in zip(cards.hands, scores, strict=True):
            hand += cards.draw(tricks)
        standing = [bool(hand) for hand in cards.hands]
    hands = tuple(map(tuple, cards.hands))
    after = Position(hands, tuple(cards.pile), tuple(cards.discards), 1 - position.picker)
    victor = standing.index(True) if sum(standing) == 1 else None
    return Played(position, row, tuple(turns), scores, after, not all(standing), victor)


def _row(cards: _Cards, picker: int, hidden: bool) -> tuple[TrickCards, int]:
    """Tied outer cards mean a new row. In a deck where they always tie, the picker leads."""
    for tries_left in range(_MOST_ROWS, -1, -1):
        row = tuple(cards.draw(3))[:: -1 if picker else 1]
        leader = winner(row[0], row[2], None if hidden else row[1].suit)
        if leader is not None or not tries_left:
            break
        cards.discards += row
    return row, picker if leader is None else leader


def _exchange(
    hands: list[list[TrickCard]], leader: int, trump: str | None, player: Player
) -> tuple[TrickCard, TrickCard]:
    hands[leader].remove(led := player(hands[leader], None, trump))
    hands[1 - leader].remove(answer := player(hands[1 - leader], led, trump))
    return (answer, led) if leader else (led, answer)


def _clear(cards: _Cards, pair: TrickCards, won: int | None, refill: bool) -> None:
    """For points, the winner keeps the stronger card, and anyone else draws."""
    kept = won if refill else None
    cards.discards += [card for seat, card in enumerate(pair) if seat != kept]
    for seat, hand in enumerate(cards.hands if refill else ()):
        hand += [pair[seat]] if seat == kept else cards.draw(1)


def play_game(rules: Tricks, deck: TrickCards, version: Version, seed: int) -> Iterator[Played]:
    lots = random.Random(seed)
    position, over = deal(rules, deck, lots), False
    while not over:
        yield (played := play_round(rules, position, version, lots))
        position, over = played.after, played.over
