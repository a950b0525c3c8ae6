"""`cardgen showdown`."""

from itertools import compress
from typing import Annotated

from typer import Option

from cardgen.cli import options
from cardgen.cli.report import say, say_json, say_table
from cardgen.problems import wrong_call


def showdown(
    hand: Annotated[
        list[str],
        Option(metavar="CARDS", help="a,b,c or fold. One a player, from the dealer's left."),
    ],
    game: options.Game = None,
    centre: Annotated[
        str, Option("--centre", "--center", metavar="CARD", help="The shared card.")
    ] = "",
    bets: Annotated[
        str | None, Option(metavar="N,N", help="Stakes after any doubling, before any fold.")
    ] = None,
    last_round: Annotated[
        bool, Option("--last-round", help="No betting; it is for the pot.")
    ] = False,
    pot: Annotated[int, Option(min=0, metavar="N", help="What the pot holds already.")] = 0,
    json: options.Json = False,
) -> None:
    """Settle a round: who wins, why, and what each is paid."""
    from cardgen.game.load import load
    from cardgen.proof.rule_answers import asking
    from cardgen.rules.showdown import players, read_round, settle

    with asking(load(game)) as facts:
        rules, ranker = facts.showdown, facts.ranker
    with wrong_call():
        round = read_round(ranker, rules, centre, hand, bets)._replace(last=last_round, pot=pot)
        verdict = settle(ranker, rules, round)
    if json:
        say_json(verdict._asdict())
        return
    rows = [["", "Best set", "Bet", "Takes", "From the pot"]]
    for seat, rank in enumerate(verdict.ranks):
        best = "Folded" if rank is None else f"{ranker.hands[rank].name} (rank {rank})"
        money = round.bets[seat], verdict.payouts[seat], verdict.from_pot[seat]
        rows.append([players([seat]), best, *map(str, money)])
    shown = [True, True, bool(bets), bool(bets), any(verdict.from_pot)]
    say(f"{verdict.reason}\n")
    say_table([list(compress(row, shown)) for row in rows], "<<>>>"[: sum(shown)])
    if bets:
        say(f"\nThe pot gains {verdict.to_pot}.")
