"""A game's odds: of each hand in a ranking, or of each card in a trick game."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from cardgen.api.load import decks_named, load_game
from cardgen.api.requests import GameRequest, Listener
from cardgen.core.diagnostics import GameError, InputError, errors
from cardgen.proof.repeat_tables import AnswerTables
from cardgen.proof.rule_answers import RuleAnswers
from cardgen.proof.rule_wording import chance_label, ranking_notes

# MERGED: What the questions to the rules engine share: a sound game to ask of, and an answer's form


class Answer(NamedTuple):
    """For people, a table between two texts. For programs, `record`."""

    lead: str
    table: list[tuple[str, ...]]
    aligns: str
    notes: list[str]
    record: dict[str, Any]


@contextmanager
def asking(choice: GameRequest, listener: Listener) -> Iterator[tuple[str, RuleAnswers]]:
    """The title and the answers of a sound game. One that was partly read would answer wrongly."""
    game = load_game(choice)
    decks = decks_named(game, choice.decks) if choice.decks else [game.dealt]
    cards = [card for deck in decks for card in deck.cards]
    answers = RuleAnswers(game, cards, listener.progress)
    in_tables = (diagnostic for deck in decks for diagnostic in deck.diagnostics)
    if errors(diagnostics := (*game.diagnostics, *in_tables, *answers.diagnostics)):
        raise GameError(*diagnostics)
    listener.report(diagnostics)
    try:
        yield game.title, answers
    except InputError as fault:
        raise GameError(fault.as_diagnostic(game.origin)) from None


def odds(choice: GameRequest, listener: Listener) -> Answer:
    with asking(choice, listener) as (title, answers):
        only_tricks = answers.rules.tricks and not answers.rules.ranking
        return (_chances if only_tricks else _ranking)(title, answers)


def _ranking(title: str, answers: RuleAnswers) -> Answer:
    odds, notes = answers.odds, list(ranking_notes(answers.ranker, answers.odds))
    named = [(hand, answers.hands[hand.rank].name) for hand in odds.hands]
    columns = "rank", "hand", "deals", "percent", "odds"
    listed = AnswerTables(answers, answers.cards)["hands"]
    rows = [tuple(row[column] for column in columns) for row in listed]
    hands = [
        {
            "rank": hand.rank,
            "name": name,
            "count": hand.deals,
            "example": [card.id for card in answers.example(hand)],
        }
        for hand, name in named
    ]
    lead = f"{title}: the best set in {odds.total:,} deals of {answers.ranker.size} cards"
    record = {"total": odds.total, "hands": hands, "notes": notes}
    return Answer(lead, [("Rank", "Set", "Deals", "Share", "Odds"), *rows], "><>>>", notes, record)


def _chances(title: str, answers: RuleAnswers) -> Answer:
    others = len(answers.trick_cards) - 1
    rows = [
        (f"{role} {chance_label(chance, answers.wording)}", *map(str, chance.tally))
        for role in ("trump", "plain")
        for chance in reversed(answers.chances[role])
    ]
    record = {
        role: [
            {"name": chance_label(chance, answers.wording), **chance.tally._asdict()}
            for chance in chances
        ]
        for role, chances in answers.chances.items()
    }
    table = [("Card", "Wins", "Ties", "Loses", "Points"), *rows]
    return Answer(
        f"{title}: each card against the other {others}",
        table,
        "<>>>>",
        [],
        {"others": others, **record},
    )
