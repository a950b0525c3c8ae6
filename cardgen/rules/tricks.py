"""Which card wins a turn of a two-player trick game, and how often."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cardgen.game.model import Card
from cardgen.game.placeholders import cell
from cardgen.game.rulebook import Tricks
from cardgen.problems import Fault, listing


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


class Chance(NamedTuple):
    label: str
    plain: Tally
    trump: Tally


def pips(rules: Tricks, deck: Sequence[Card]) -> tuple[Pip, ...]:
    """Every copy of every card."""
    found = []
    for card in deck:
        number = cell(card.cells, rules.number)
        if not (number.isdecimal() and len(number) < 9):
            cause = f'{card.name} has "{number}" for its {rules.number}'
            raise Fault(cause, "Give each card a whole number there.")
        found += [Pip(cell(card.cells, rules.suit), int(number), card)] * card.count
    return tuple(found)


def winner(first: Pip, second: Pip, trump: str | None) -> int | None:
    """0 for the first card, 1 for the second, None for a tie."""
    a, b = ((pip.suit == trump, pip.number) for pip in (first, second))
    return None if a == b else int(b > a)


def points(won: Pip, lost: Pip) -> int:
    """The difference, or nothing for a card that won only by being trump."""
    return max(won.number - lost.number, 0)


def tally(pip: Pip, deck: Sequence[Pip], trump: str) -> Tally:
    others = Counter(deck) - Counter([pip])
    results, scored = Counter[int | None](), 0
    for other, copies in others.items():
        results[result := winner(pip, other, trump)] += copies
        scored += copies * points(pip, other) * (result == 0)
    return Tally(results[0], results[None], results[1], scored)


def chances(rules: Tricks, deck: Sequence[Pip]) -> list[Chance]:
    """One row a number, or several where the suits are not alike."""
    suits = list(dict.fromkeys(pip.suit for pip in deck))
    cases: dict[tuple[int, Tally, Tally], list[tuple[Pip, str]]] = {}
    for pip in sorted(dict.fromkeys(deck), key=lambda pip: pip.number):
        as_trump = tally(pip, deck, pip.suit)
        for suit in suits:
            if suit != pip.suit:
                key = pip.number, tally(pip, deck, suit), as_trump
                cases.setdefault(key, []).append((pip, suit))
    rows = Counter(number for number, _, _ in cases)
    return [
        Chance(_label(rules, found, rows[number] == 1), plain, trump)
        for (number, plain, trump), found in cases.items()
    ]


def _label(rules: Tricks, cases: list[tuple[Pip, str]], alone: bool) -> str:
    if alone:
        return cell(cases[0][0].card.cells, rules.label or rules.number)
    return listing(f"{pip.card.name} under {suit}" for pip, suit in cases)
