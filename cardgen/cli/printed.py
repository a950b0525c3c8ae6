"""`cardgen printed`."""

from cardgen.api.requests import GameRequest
from cardgen.cli import options
from cardgen.cli.report import LISTENER, say
from cardgen.core.phrases import plural
from cardgen.host.local import THIS_COMPUTER
from cardgen.host.safe_write import write_files


def printed(
    game: options.Game = None,
    size: options.Sizes = None,
    art: options.Art = None,
    theme: options.Theme = None,
    deck: options.Decks = None,
    language: options.Language = None,
    force: options.Force = False,
) -> None:
    """Record the cards as they are now, so that `build --changed` can tell what is new."""
    from cardgen.api.playtest import record_printed

    choice = GameRequest(THIS_COMPUTER, game, theme, art, size or (), deck or (), language)
    path, data, cards = record_printed(choice, force, LISTENER)
    write_files([(path, data)])
    say(f"Recorded {plural(cards, 'card')} as printed, in {path}.")
    say("After your next changes, add --changed to `cardgen build` to print just those.")
