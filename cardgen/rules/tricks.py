"""Which card wins a turn of a two-player trick game, and how often."""

from collections.abc import Sequence
from typing import NamedTuple

from cardgen.game.model import Card
from cardgen.game.placeholders import cell, shown
from cardgen.game.schema.rules import Tricks
from cardgen.problems import Fault


class Pip(NamedTuple):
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


# A row's label and its tally, for cards that are "plain" and cards that are "trump".
Chances = dict[str, list[tuple[str, Tally]]]


def pips(rules: Tricks, deck: Sequence[Card]) -> tuple[Pip, ...]:
    """Every copy of every card."""
    found, spelt = [], dict[str, str]()
    for card in deck:
        number = cell(card.cells, rules.number)
        if not (number.isdecimal() and len(number) < 9):
            cause = f'{card.name} has "{number}" for its {rules.number}'
            raise Fault(cause, "Give each card a whole number there.")
        suit = cell(card.cells, rules.suit)
        found += [Pip(spelt.setdefault(suit.casefold(), suit), int(number), card)] * card.count
    return tuple(found)


def winner(first: Pip, second: Pip, trump: str | None) -> int | None:
    """0 for the first card, 1 for the second, None for a tie."""
    a, b = ((pip.suit == trump, pip.number) for pip in (first, second))
    return None if a == b else int(b > a)


def points(won: Pip, lost: Pip) -> int:
    """The difference, or nothing for a card that won only by being trump."""
    return max(won.number - lost.number, 0)


def tally(pip: Pip, deck: Sequence[Pip], trump: str) -> Tally:
    others = list(deck)
    others.remove(pip)
    results = [winner(pip, other, trump) for other in others]
    beaten = (other for other, result in zip(others, results, strict=True) if result == 0)
    scored = sum(points(pip, other) for other in beaten)
    return Tally(results.count(0), results.count(None), results.count(1), scored)


def chances(rules: Tricks, deck: Sequence[Pip]) -> Chances:
    """One row a number, or several where it matters which suit is trump."""
    suits = list(dict.fromkeys(pip.suit for pip in deck))
    found: Chances = {"plain": [], "trump": []}
    for number in sorted({pip.number for pip in deck}):
        alike = [pip for pip in deck if pip.number == number]
        label = shown(alike[0].card.cells, rules.label or rules.number)
        for role, rows in found.items():
            cases: dict[Tally, list[str]] = {}
            for suit in suits:
                if pip := next((p for p in alike if (p.suit == suit) == (role == "trump")), None):
                    cases.setdefault(tally(pip, deck, suit), []).append(suit)
            for result, trumps in cases.items():
                when = f", if trumps are {' or '.join(trumps)}" * (len(cases) > 1)
                rows.append((label + when, result))
    return found
