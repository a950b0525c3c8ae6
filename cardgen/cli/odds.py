"""`cardgen odds`."""

from cardgen.api.requests import GameRequest
from cardgen.cli import options
from cardgen.cli.report import LISTENER, say_answer
from cardgen.host.local import THIS_COMPUTER


def odds(game: options.Game = None, deck: options.Decks = None, json: options.Json = False) -> None:
    """Show the ranking with exact odds, or each card's chances."""
    from cardgen.api.odds import odds

    say_answer(odds(GameRequest(THIS_COMPUTER, game, decks=deck or ()), LISTENER), json)
