"""Ask the rules engine for the odds of a game's hands or tricks, or to settle a showdown."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import compress
from typing import Any, NamedTuple

from cardgen.api.load import decks_named, load_game
from cardgen.api.requests import GameRequest, Listener
from cardgen.core.diagnostics import GameError, InputError, as_usage_error, errors
from cardgen.proof.repeat_tables import hand_rows
from cardgen.proof.rule_checks import as_last_round, read_round, within_search_limit
from cardgen.proof.rule_results import RuleResults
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


class RuleResultsReport(NamedTuple):
    """A result for people, as a table between a heading and notes, and for programs as `record`."""

    heading: str
    table: list[tuple[str, ...]]
    aligns: str
    notes: list[str]
    record: dict[str, Any]


@contextmanager
def _valid_rules(request: GameRequest, listener: Listener) -> Iterator[tuple[str, RuleResults]]:
    """Yield a game's title and its rules. One with errors is refused, lest it answer wrongly."""
    game = load_game(request)
    decks = decks_named(game, request.decks) if request.decks else [game.dealt_deck]
    cards = [card for deck in decks for card in deck.cards]
    rule_results = RuleResults(game, cards, listener.progress)
    in_tables = (diagnostic for deck in decks for diagnostic in deck.diagnostics)
    if errors(diagnostics := (*game.diagnostics, *in_tables, *rule_results.diagnostics)):
        raise GameError(*diagnostics)
    listener.report(diagnostics)
    try:
        yield game.title, rule_results
    except InputError as error:
        raise GameError(error.as_diagnostic(game.origin)) from None


def odds(request: GameRequest, listener: Listener) -> RuleResultsReport:
    """Return the odds of each hand in the ranking, or else of each card in a trick."""
    with _valid_rules(request, listener) as (title, rule_results):
        only_tricks = rule_results.rules.tricks and not rule_results.rules.ranking
        return (_trick_chances if only_tricks else _hand_odds)(title, rule_results)


def _hand_odds(title: str, rule_results: RuleResults) -> RuleResultsReport:
    odds = rule_results.require_odds()
    notes = [f"{note.text()}." for note in ranking_notes(rule_results.ranker, odds)]
    columns = "rank", "hand", "deals", "percent", "odds"
    every = hand_rows(rule_results, reversed(range(len(rule_results.hands))))
    rows = [tuple(row[column] for column in columns) for row in every]
    hands = [
        {
            "rank": hand.rank,
            "name": rule_results.hands[hand.rank].name,
            "count": hand.deals,
            "example": [card.id for card, _ in rule_results.example(hand.rank).in_groups],
            "played_as": [role.id for _, role in rule_results.example(hand.rank).in_groups],
        }
        for hand in odds.hands
    ]
    heading = f"{title}: the best set in {odds.total:,} deals of {rule_results.ranker.size} cards"
    table = [("Rank", "Set", "Deals", "Share", "Odds"), *rows]
    record = {"total": odds.total, "hands": hands, "notes": notes}
    return RuleResultsReport(heading, table, "><>>>", notes, record)


def _trick_chances(title: str, rule_results: RuleResults) -> RuleResultsReport:
    others = len(rule_results.trick_cards) - 1
    rows = [
        (f"{role} {chance_label(chance, rule_results.translator)}", *map(str, chance.tally))
        for role in ("trump", "plain")
        for chance in reversed(rule_results.chances[role])
    ]
    record = {
        role: [
            {"name": chance_label(chance, rule_results.translator), **chance.tally._asdict()}
            for chance in chances
        ]
        for role, chances in rule_results.chances.items()
    }
    table = [("Card", "Wins", "Ties", "Loses", "Points"), *rows]
    heading = f"{title}: each card against the other {others}"
    return RuleResultsReport(heading, table, "<>>>>", [], {"others": others, **record})


def showdown(request: GameRequest, typed: ShowdownRequest) -> RuleResultsReport:
    """Settle a round: who wins, why, and what each player is paid."""
    with _valid_rules(request, Listener()) as (_, rule_results):
        rules, ranker = rule_results.showdown, rule_results.ranker
    with as_usage_error(), within_search_limit():
        round = read_round(ranker, rules, typed.centre, typed.hands, typed.bets)
        round = round._replace(pot=typed.pot)
        verdict = settle(ranker, rules, as_last_round(round) if typed.is_last else round)
        why = explain_verdict(rule_results, round, verdict)
    table: list[tuple[str, ...]] = [("", "Best set", "Bet", "Takes", "From the pot")]
    for seat, rank in enumerate(verdict.ranks):
        best = "Folded" if rank is None else f"{ranker.hands[rank].name} (rank {rank})"
        money = round.bets[seat], verdict.payouts[seat], verdict.from_pot[seat]
        table.append((name_players([seat], rule_results.translator), best, *map(str, money)))
    shown = True, True, typed.bets, typed.bets, any(verdict.from_pot)
    notes = [f"The pot gains {verdict.to_pot}."] if typed.bets else []
    table = [tuple(compress(row, shown)) for row in table]
    record = {key: why if key == "reason" else getattr(verdict, key) for key in _VERDICT_KEYS}
    return RuleResultsReport(why, table, "<<>>>"[: len(table[0])], notes, record)
