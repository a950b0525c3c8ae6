"""`cardgen preview`."""

import os
from contextlib import suppress
from typing import Annotated

from typer import Option

from cardgen.cli import options
from cardgen.cli.report import say
from cardgen.jobs.requests import GameChoice


def preview(
    game: options.Game = None,
    port: Annotated[
        int | None, Option(min=0, max=65535, metavar="N", help="Default: 8460, or any free one.")
    ] = None,
    paper: options.Paper = None,
    art: options.Art = None,
    theme: options.Theme = None,
    deck: options.Decks = None,
    language: options.Language = None,
) -> None:
    """Show the game in a browser, and follow every change that you save."""
    from cardgen.jobs.preview import Previewer
    from cardgen.studio.live_game import LiveGame
    from cardgen.studio.server import serving

    live = LiveGame(Previewer(GameChoice(game, theme, art, (), deck or (), language), paper))
    with suppress(KeyboardInterrupt), serving(live, port) as address:
        say(f"Open {address} in a browser. Ctrl-C stops it.")
        live.follow()
    # A normal exit would free PDFium under the requests that are still drawing, and crash.
    # They have nothing to save, so there is no cause to wait for them.
    os._exit(0)
