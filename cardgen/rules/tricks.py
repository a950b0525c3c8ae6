"""Which card wins a turn of a two-player trick game, and how often."""

from collections.abc import Sequence
from typing import NamedTuple

from cardgen.game.model import Card
from cardgen.game.rows import cell, printed
from cardgen.game.schema.rules import Tricks


class TrickCard(NamedTuple):
    """A card as the rules see it."""

    suit: str
    number: int
    card: Card


class Tally(NamedTuple):
    """How one card fares against each of the others, and the points of all its wins."""

    wins: int
    ties: int
    loses: int
    points: int


class Chance(NamedTuple):
    """`trumps` are the suits for which it holds, and are none if it holds for all."""

    label: str
    trumps: tuple[str, ...]
    tally: Tally


def trick_cards(rules: Tricks, deck: Sequence[Card]) -> tuple[TrickCard, ...]:
    """Every copy of every card."""
    found, spelt = [], dict[str, str]()
    for card in deck:
        suit, number = cell(card.cells, rules.suit), cell(card.cells, rules.number)
        found += [
            TrickCard(spelt.setdefault(suit.casefold(), suit), int(number), card)
        ] * card.count
    return tuple(found)


def winner(first: TrickCard, second: TrickCard, trump: str | None) -> int | None:
    """0 for the first card, 1 for the second, None for a tie."""
    a, b = ((card.suit == trump, card.number) for card in (first, second))
    return None if a == b else int(b > a)


def points(won: TrickCard, lost: TrickCard) -> int:
    """The difference, or nothing for a card that won only by being trump."""
    return max(won.number - lost.number, 0)


def tally(card: TrickCard, deck: Sequence[TrickCard], trump: str) -> Tally:
    others = list(deck)
    others.remove(card)
    results = [winner(card, other, trump) for other in others]
    beaten = (other for other, result in zip(others, results, strict=True) if result == 0)
    scored = sum(points(card, other) for other in beaten)
    return Tally(results.count(0), results.count(None), results.count(1), scored)


def suit_names(rules: Tricks, deck: Sequence[TrickCard]) -> dict[str, str]:
    """Each suit as it prints, in the order of the deck."""
    names: dict[str, str] = {}
    for card in deck:
        names.setdefault(card.suit, printed(card.card.cells, rules.suit))
    return names


def chances(rules: Tricks, deck: Sequence[TrickCard]) -> dict[str, list[Chance]]:
    """One row a number, or several where it matters which suit is trump."""
    suits = suit_names(rules, deck)
    found: dict[str, list[Chance]] = {"plain": [], "trump": []}
    for number in sorted({card.number for card in deck}):
        alike = [card for card in deck if card.number == number]
        label = printed(alike[0].card.cells, rules.label or rules.number)
        for role, rows in found.items():
            cases: dict[Tally, list[str]] = {}
            for suit in suits:
                if card := next((p for p in alike if (p.suit == suit) == (role == "trump")), None):
                    cases.setdefault(tally(card, deck, suit), []).append(suits[suit])
            rows += (
                Chance(label, tuple(trumps) if len(cases) > 1 else (), result)
                for result, trumps in cases.items()
            )
    return found
