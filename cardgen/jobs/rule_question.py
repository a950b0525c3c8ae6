"""What the questions to the rules engine share: a sound game to ask of, and an answer's form."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from cardgen.jobs.load import decks_named, load_game
from cardgen.jobs.requests import GameChoice, Listener
from cardgen.problems import Fault, GameError, errors
from cardgen.proof.rule_answers import RuleAnswers


class Answer(NamedTuple):
    """For people, a table between two texts. For programs, `record`."""

    lead: str
    table: list[tuple[str, ...]]
    aligns: str
    notes: list[str]
    record: dict[str, Any]


@contextmanager
def asking(choice: GameChoice, listener: Listener) -> Iterator[tuple[str, RuleAnswers]]:
    """The title and the answers of a sound game. One that was partly read would answer wrongly."""
    game = load_game(choice)
    decks = decks_named(game, choice.decks) if choice.decks else [game.dealt]
    cards = [card for deck in decks for card in deck.cards]
    answers = RuleAnswers(game.rules, cards, listener.progress)
    in_tables = (problem for deck in decks for problem in deck.problems)
    if errors(problems := (*game.problems, *in_tables, *answers.problems)):
        raise GameError(*problems)
    listener.report(problems)
    try:
        yield game.title, answers
    except Fault as fault:
        raise GameError(fault.as_problem(game.origin)) from None
