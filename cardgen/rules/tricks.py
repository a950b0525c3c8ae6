"""The rules of a two-player trick game: which card wins, how often, and whole rounds of play."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from cardgen.game.model import Card
from cardgen.game.rows import cell_value, printed_text
from cardgen.game.schema.rules import TrickRules

TrickVariant = Literal["tricks", "points", "hidden-trump"]
_MAX_REDRAWS = 200


class TrickCard(NamedTuple):
    """A card as the rules see it."""

    suit: str
    number: int
    card: Card


TrickCards = tuple[TrickCard, ...]
# Chooses from a hand, given the card led (None to lead) and the trump (None while it is hidden).
Player = Callable[[Sequence[TrickCard], TrickCard | None, str | None], TrickCard]


class WinTally(NamedTuple):
    """How one card fares against each of the others, and the points of all its wins."""

    wins: int
    ties: int
    loses: int
    points: int


class CardChance(NamedTuple):
    """How the cards of one number fare when any of `trumps` is trump, or always if it is empty."""

    label: str
    trumps: tuple[str, ...]
    tally: WinTally


class TrickPosition(NamedTuple):
    """Where the cards lie between rounds. `picker` takes the left card of the next row."""

    hands: tuple[TrickCards, ...]
    pile: TrickCards
    discards: TrickCards = ()
    picker: int = 0


class Turn(NamedTuple):
    """One turn. `cards` are in the players' order, whoever led."""

    leader: int
    cards: tuple[TrickCard, TrickCard]
    winner: int | None
    score: int


class PlayedRound(NamedTuple):
    """One round. `row` is the first player's card, the trump card and the second player's card."""

    before: TrickPosition
    row: TrickCards
    turns: tuple[Turn, ...]
    scores: tuple[int, ...]
    after: TrickPosition
    over: bool
    winner: int | None


class _Table:
    """Where every card lies while a round is played."""

    def __init__(self, position: TrickPosition, rng: random.Random) -> None:
        self.hands = [list(hand) for hand in position.hands]
        self.pile, self.discards, self._rng = list(position.pile), list(position.discards), rng

    def draw(self, count: int) -> list[TrickCard]:
        if len(self.pile) < count:
            self.pile += self._rng.sample(self.discards, len(self.discards))
            self.discards = []
        drawn, self.pile = self.pile[:count], self.pile[count:]
        return drawn


def trick_cards(rules: TrickRules, deck: Sequence[Card]) -> tuple[TrickCard, ...]:
    """Return every copy of every card."""
    found, spellings = [], dict[str, str]()
    for card in deck:
        suit, number = cell_value(card.cells, rules.suit), cell_value(card.cells, rules.number)
        suit = spellings.setdefault(suit.casefold(), suit)
        found += [TrickCard(suit, int(number), card)] * card.count
    return tuple(found)


def trick_winner(first: TrickCard, second: TrickCard, trump: str | None) -> int | None:
    """Return 0 if the first card wins, 1 if the second does, and None for a tie."""
    a, b = ((card.suit == trump, card.number) for card in (first, second))
    return None if a == b else int(b > a)


def trick_points(won: TrickCard, lost: TrickCard) -> int:
    """Return the difference in number, or 0 for a card that won only by being trump."""
    return max(won.number - lost.number, 0)


def tally(card: TrickCard, deck: Sequence[TrickCard], trump: str) -> WinTally:
    others = list(deck)
    others.remove(card)
    results = [trick_winner(card, other, trump) for other in others]
    beaten = (other for other, result in zip(others, results, strict=True) if result == 0)
    scored = sum(trick_points(card, other) for other in beaten)
    return WinTally(results.count(0), results.count(None), results.count(1), scored)


def suit_names(rules: TrickRules, deck: Sequence[TrickCard]) -> dict[str, str]:
    """Return each suit as it prints, in the order of the deck."""
    names: dict[str, str] = {}
    for card in deck:
        names.setdefault(card.suit, printed_text(card.card.cells, rules.suit))
    return names


def card_chances(rules: TrickRules, deck: Sequence[TrickCard]) -> dict[str, list[CardChance]]:
    """Return the rows for "plain" and "trump" cards: one a number, or more if the suit matters."""
    suits = suit_names(rules, deck)
    found: dict[str, list[CardChance]] = {"plain": [], "trump": []}
    for number in sorted({card.number for card in deck}):
        alike = [card for card in deck if card.number == number]
        label = printed_text(alike[0].card.cells, rules.label or rules.number)
        for role, rows in found.items():
            cases: dict[WinTally, list[str]] = {}
            for suit in suits:
                if card := next((c for c in alike if (c.suit == suit) == (role == "trump")), None):
                    cases.setdefault(tally(card, deck, suit), []).append(suits[suit])
            rows += (
                CardChance(label, tuple(trumps) if len(cases) > 1 else (), result)
                for result, trumps in cases.items()
            )
    return found


def thrifty_player(
    hand: Sequence[TrickCard], led: TrickCard | None, trump: str | None
) -> TrickCard:
    """Lead a middling card. Answer with the weakest that wins, or else the weakest of all."""
    ordered = sorted(hand, key=lambda card: (card.suit == trump, card.number))
    if led is None:
        return ordered[len(ordered) // 2]
    return next((card for card in ordered if trick_winner(card, led, trump) == 0), ordered[0])


def play_game(
    rules: TrickRules, deck: TrickCards, version: TrickVariant, seed: int
) -> Iterator[PlayedRound]:
    rng = random.Random(seed)
    position, over = deal(rules, deck, rng), False
    while not over:
        yield (played := play_round(rules, position, version, rng))
        position, over = played.after, played.over


def deal(rules: TrickRules, deck: TrickCards, rng: random.Random) -> TrickPosition:
    cards = tuple(rng.sample(deck, len(deck)))
    hands = cards[: rules.hand], cards[rules.hand : 2 * rules.hand]
    return TrickPosition(hands, pile=cards[2 * rules.hand :])


def play_round(
    rules: TrickRules,
    position: TrickPosition,
    version: TrickVariant,
    rng: random.Random,
    player: Player = thrifty_player,
) -> PlayedRound:
    cards, hidden = _Table(position, rng), version == "hidden-trump"
    row, leader = _draw_row(cards, position.picker, hidden)
    trump, turns = row[1].suit, []
    for_points = version == "points"
    for _ in range(rules.turns if for_points else min(rules.turns, *map(len, position.hands))):
        pair = _play_turn(cards.hands, leader, None if hidden else trump, player)
        won = trick_winner(*pair, trump)
        score = int(won is not None)
        if won is not None and for_points:
            score = trick_points(pair[won], pair[1 - won])
        turns.append(Turn(leader, pair, won, score))
        _clear_turn(cards, pair, won, refill=for_points)
        leader = 1 - leader
    scores = tuple(sum(turn.score for turn in turns if turn.winner == seat) for seat in (0, 1))
    cards.discards += row
    if for_points:
        standing = [score == max(scores) for score in scores]
    else:
        for hand, tricks in zip(cards.hands, scores, strict=True):
            hand += cards.draw(tricks)
        standing = [bool(hand) for hand in cards.hands]
    hands = tuple(map(tuple, cards.hands))
    after = TrickPosition(hands, tuple(cards.pile), tuple(cards.discards), 1 - position.picker)
    victor = standing.index(True) if sum(standing) == 1 else None
    return PlayedRound(position, row, tuple(turns), scores, after, not all(standing), victor)


def _draw_row(cards: _Table, picker: int, hidden: bool) -> tuple[TrickCards, int]:
    """Draw rows until the outer cards differ, and say who leads: the picker, if they always tie."""
    for tries_left in range(_MAX_REDRAWS, -1, -1):
        row = tuple(cards.draw(3))[:: -1 if picker else 1]
        leader = trick_winner(row[0], row[2], None if hidden else row[1].suit)
        if leader is not None or not tries_left:
            break
        cards.discards += row
    return row, picker if leader is None else leader


def _play_turn(
    hands: list[list[TrickCard]], leader: int, trump: str | None, player: Player
) -> tuple[TrickCard, TrickCard]:
    hands[leader].remove(led := player(hands[leader], None, trump))
    hands[1 - leader].remove(answer := player(hands[1 - leader], led, trump))
    return (answer, led) if leader else (led, answer)


def _clear_turn(cards: _Table, pair: TrickCards, won: int | None, refill: bool) -> None:
    """Discard a turn's cards. With `refill`, the winner keeps its card, and anyone else draws."""
    keeper = won if refill else None
    cards.discards += [card for seat, card in enumerate(pair) if seat != keeper]
    for seat, hand in enumerate(cards.hands if refill else ()):
        hand += [pair[seat]] if seat == keeper else cards.draw(1)
