"""`cardgen showdown`."""

from typing import Annotated

from typer import Option

from cardgen.api.requests import GameRequest
from cardgen.cli import options
from cardgen.cli.report import say_answer
from cardgen.host.local import THIS_COMPUTER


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
    deck: options.Decks = None,
    json: options.Json = False,
) -> None:
    """Settle a round: who wins, why, and what each is paid."""
    from cardgen.api.odds import ShowdownRequest, showdown

    typed = ShowdownRequest(hand, centre, bets, last_round, pot)
    say_answer(showdown(GameRequest(THIS_COMPUTER, game, decks=deck or ()), typed), json)
