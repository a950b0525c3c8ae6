"""Ask the rules engine for the odds of a game's hands or tricks, or to settle a showdown."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import compress
from typing import Any, NamedTuple

from cardgen.api.load import decks_named, load_game
from cardgen.api.requests import GameRequest, Listener
from cardgen.core.diagnostics import GameError, InputError, as_usage_error, errors
from cardgen.proof.rule_answers import AnswerTables, RuleAnswers
from cardgen.proof.rule_checks import as_last_round, read_round
from cardgen.proof.rule_wording import chance_label, explain_verdict, name_players, ranking_notes
from cardgen.rules.showdown import settle

_VERDICT_KEYS = ("winners", "payouts", "to_pot", "ends_game", "reason", "from_pot", "ranks")


class ShowdownRequest(NamedTuple):
    """A round of a betting game, as it was typed."""

    hands: Sequence[str]
    centre: str
    bets: str | None
    is_last: bool
    pot: int


class RulesReport(NamedTuple):
    """A result for people, as a table between a heading and notes, and for programs as `record`."""

    heading: str
    table: list[tuple[str, ...]]
    aligns: str
    notes: list[str]
    record: dict[str, Any]


@contextmanager
def _valid_rules(request: GameRequest, listener: Listener) -> Iterator[tuple[str, RuleAnswers]]:
    """Yield a game's title and its rules. One with errors is refused, lest it answer wrongly."""
    game = load_game(request)
    decks = decks_named(game, request.decks) if request.decks else [game.dealt_deck]
    cards = [card for deck in decks for card in deck.cards]
    answers = RuleAnswers(game, cards, listener.progress)
    in_tables = (diagnostic for deck in decks for diagnostic in deck.diagnostics)
    if errors(diagnostics := (*game.diagnostics, *in_tables, *answers.diagnostics)):
        raise GameError(*diagnostics)
    listener.report(diagnostics)
    try:
        yield game.title, answers
    except InputError as error:
        raise GameError(error.as_diagnostic(game.origin)) from None


def odds(request: GameRequest, listener: Listener) -> RulesReport:
    """Return the odds of each hand in the ranking, or else of each card in a trick."""
    with _valid_rules(request, listener) as (title, answers):
        only_tricks = answers.rules.tricks and not answers.rules.ranking
        return (_trick_chances if only_tricks else _hand_odds)(title, answers)


def _hand_odds(title: str, answers: RuleAnswers) -> RulesReport:
    odds = answers.odds
    notes = [f"{note.text()}." for note in ranking_notes(answers.ranker, odds)]
    columns = "rank", "hand", "deals", "percent", "odds"
    listed = AnswerTables(answers, answers.cards)["hands"]
    rows = [tuple(row[column] for column in columns) for row in listed]
    hands = [
        {
            "rank": hand.rank,
            "name": answers.hands[hand.rank].name,
            "count": hand.deals,
            "example": [card.id for card in answers.example(hand)],
        }
        for hand in odds.hands
    ]
    heading = f"{title}: the best set in {odds.total:,} deals of {answers.ranker.size} cards"
    table = [("Rank", "Set", "Deals", "Share", "Odds"), *rows]
    record = {"total": odds.total, "hands": hands, "notes": notes}
    return RulesReport(heading, table, "><>>>", notes, record)


def _trick_chances(title: str, answers: RuleAnswers) -> RulesReport:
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
    heading = f"{title}: each card against the other {others}"
    return RulesReport(heading, table, "<>>>>", [], {"others": others, **record})


def showdown(request: GameRequest, typed: ShowdownRequest) -> RulesReport:
    """Settle a round: who wins, why, and what each player is paid."""
    with _valid_rules(request, Listener()) as (_, answers):
        rules, ranker = answers.showdown, answers.ranker
    with as_usage_error():
        round = read_round(ranker, rules, typed.centre, typed.hands, typed.bets)
        round = round._replace(pot=typed.pot)
        verdict = settle(ranker, rules, as_last_round(round) if typed.is_last else round)
    table: list[tuple[str, ...]] = [("", "Best set", "Bet", "Takes", "From the pot")]
    for seat, rank in enumerate(verdict.ranks):
        best = "Folded" if rank is None else f"{ranker.hands[rank].name} (rank {rank})"
        money = round.bets[seat], verdict.payouts[seat], verdict.from_pot[seat]
        table.append((name_players([seat], answers.wording), best, *map(str, money)))
    shown = True, True, typed.bets, typed.bets, any(verdict.from_pot)
    why = explain_verdict(ranker, verdict, answers.wording)
    notes = [f"The pot gains {verdict.to_pot}."] if typed.bets else []
    table = [tuple(compress(row, shown)) for row in table]
    record = {key: why if key == "reason" else getattr(verdict, key) for key in _VERDICT_KEYS}
    return RulesReport(why, table, "<<>>>"[: len(table[0])], notes, record)
