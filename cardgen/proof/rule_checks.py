"""Preflight of the rules: they must speak of columns, values and cards that the deck has."""

from collections.abc import Callable, Iterator
from functools import partial

from cardgen import limits
from cardgen.game.model import Game, card_named
from cardgen.game.placeholders import cell, one_or_more, shown
from cardgen.game.schema.rules import Hand, Ranking, Showdown, Tricks
from cardgen.problems import Fault, Problem, suggest
from cardgen.rules.ranking import Pattern
from cardgen.rules.tricks import pips


class _Doubt(Fault):
    """Likely a slip, but the rules still work: the card may only have a count of 0."""


def rule_problems(game: Game) -> Iterator[Problem]:
    for key, check in _checks(game):
        try:
            check()
        except _Doubt as doubt:
            yield Problem("warning", doubt.cause, doubt.remedy, game.file, key=key)
        except Fault as fault:
            yield fault.at(game.file, key)


def _checks(game: Game) -> Iterator[tuple[str, Callable[[], None]]]:
    spec = game.spec
    if spec.ranking:
        yield "ranking.cards", partial(_enough, game, spec.ranking.cards, "a deal")
        for number, hand in enumerate(spec.ranking.hands, 1):
            yield f"ranking.hands[{number}]", partial(_hand, game, spec.ranking, hand)
    if spec.showdown:
        yield "showdown", partial(_showdown, game, spec.showdown)
    if spec.tricks:
        yield "tricks", partial(_tricks, game, spec.tricks)


def _enough(game: Game, cards: int, what: str) -> None:
    if cards > game.total:
        cause = f"{what} takes {cards} cards, and the deck has {game.total}"
        raise Fault(cause, "Add cards, or deal fewer.")


def _hand(game: Game, ranking: Ranking, hand: Hand) -> None:
    Pattern(hand, game.cards, ranking.order)
    for group in hand.groups:
        for column, wanted in group.where.items():
            present = {read(card.cells, column) for card in game.cards for read in (cell, shown)}
            for value in one_or_more(wanted):
                if value.casefold() not in map(str.casefold, present):
                    cause = f'no card has "{value}" for its {column}'
                    raise _Doubt(cause, suggest(value, sorted(present)))


def _showdown(game: Game, rules: Showdown) -> None:
    ranking = game.spec.ranking
    if ranking is None:
        raise Fault("a showdown needs hands to compare", "Add a [ranking] table.")
    if rules.centre >= ranking.cards:
        raise Fault("the centre leaves the players no cards", "Make it less than ranking.cards.")
    if not 1 <= rules.players[0] <= rules.players[1]:
        raise Fault("`players` is not a range", "Give the fewest and the most, as in [2, 6].")
    _enough(game, rules.centre + rules.players[1] * (ranking.cards - rules.centre), "a full table")
    for tie in rules.ties:
        if tie.rule != "own-set-wins":
            card_named(game.cards, tie.card or "")


def _tricks(game: Game, rules: Tricks) -> None:
    _enough(game, 2 * rules.hand + 5, "a round")
    if game.total > limits.TRICK_CARDS:
        raise Fault(f"a trick game may have {limits.TRICK_CARDS} cards at most", "Use fewer.")
    cell(game.cards[0].cells, rules.label or rules.number)
    suits = len({pip.suit for pip in pips(rules, game.cards)})
    if not 2 <= suits <= limits.TRICK_SUITS:
        cause = f"a trick game needs 2 to {limits.TRICK_SUITS} suits, not {suits}"
        raise Fault(cause, f'Check the column "{rules.suit}".')
