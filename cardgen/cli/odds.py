"""`cardgen odds`."""

from cardgen.cli import options
from cardgen.cli.report import LISTENER, say_answer
from cardgen.jobs.requests import GameChoice


def odds(game: options.Game = None, deck: options.Decks = None, json: options.Json = False) -> None:
    """Show the ranking with exact odds, or each card's chances."""
    from cardgen.jobs.odds import odds

    say_answer(odds(GameChoice(game, decks=deck or ()), LISTENER), json)
