"""`cardgen odds`."""

from typing import TYPE_CHECKING

from cardgen.cli import options
from cardgen.cli.report import progress, report, say, say_json, say_table

if TYPE_CHECKING:
    from cardgen.proof.rule_answers import Facts


def odds(game: options.Game = None, json: options.Json = False) -> None:
    """Show the ranking with exact odds, or each card's chances."""
    from cardgen.game.load import load
    from cardgen.proof.rule_answers import asking

    with asking(load(game), progress) as facts:
        report((*facts.game.problems, *facts.problems))
        if json:
            say_json(facts.odds_json())
        elif facts.is_trick_game:
            _chances(facts)
        else:
            _ranking(facts)


def _ranking(facts: "Facts") -> None:
    odds = facts.odds
    rows = [
        (str(hand.rank), hand.name, f"{hand.deals:,}", odds.percent(hand), odds.one_in(hand))
        for hand in reversed(odds.hands)
    ]
    say(f"{facts.game.title}: the best set in {odds.total:,} deals of {facts.ranker.size} cards\n")
    say_table([("Rank", "Set", "Deals", "Share", "Odds"), *rows], "><>>>")
    if notes := list(odds.notes()):
        say("\n".join(["", *notes]))


def _chances(facts: "Facts") -> None:
    rows = [
        (f"{role} {label}", *map(str, tally))
        for role in ("trump", "plain")
        for label, tally in reversed(facts.chances[role])
    ]
    say(f"{facts.game.title}: each card against the other {len(facts.pips) - 1}\n")
    say_table([("Card", "Wins", "Ties", "Loses", "Points"), *rows], "<>>>>")
