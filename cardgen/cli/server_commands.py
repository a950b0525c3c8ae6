"""The commands that serve the page: `studio`, which edits, and `preview`, which only shows."""

import os
import time
from contextlib import suppress
from threading import Thread
from typing import Annotated

from typer import Argument, Option

from cardgen.api.requests import GameRequest
from cardgen.cli import options
from cardgen.cli.report import say
from cardgen.host.interface import HostPath
from cardgen.host.local import THIS_COMPUTER

Port = Annotated[
    int | None, Option(min=0, max=65535, metavar="N", help="Default: 8460, or any free one.")
]
NoOpen = Annotated[bool, Option("--no-open", help="Only print the address.")]


def studio(
    game: Annotated[
        str | None,
        Argument(
            metavar="GAME", help="A bundled game, a folder or a game.toml. Default: a gallery."
        ),
    ] = None,
    port: Port = None,
    no_open: NoOpen = False,
) -> None:
    """Make, restyle and print a deck in the browser."""
    request = None if game is None else GameRequest(THIS_COMPUTER, game)
    _serve(request, THIS_COMPUTER.path().resolve(), None, port, opens_browser=not no_open)


def preview(
    game: options.Game = None,
    port: Port = None,
    no_open: NoOpen = False,
    paper: options.Paper = None,
    art: options.Art = None,
    theme: options.Theme = None,
    deck: options.Decks = None,
    language: options.Language = None,
) -> None:
    """Show the game in a browser, and follow every change that you save."""
    # It opens no browser either way, and takes --no-open so that it can stand in for `studio`.
    request = GameRequest(THIS_COMPUTER, game, theme, art, (), deck or (), language)
    _serve(request, None, paper, port, opens_browser=False)


def _serve(
    request: GameRequest | None,
    home: HostPath | None,
    paper: str | None,
    port: int | None,
    opens_browser: bool,
) -> None:
    import webbrowser

    from cardgen.editor.editor import Editor
    from cardgen.studio.server.app import serving

    editor = Editor(THIS_COMPUTER, request, home, paper)
    with suppress(KeyboardInterrupt), serving(editor, port) as address:
        say(f"Open {address} in a browser. Ctrl-C stops it.")
        if opens_browser:
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        while True:
            time.sleep(60)
    # A normal exit would free PDFium under the requests that are still drawing, and crash.
    # They have nothing to save, so there is no cause to wait for them.
    os._exit(0)
