"""`cardgen preview` and `cardgen studio`: one page, without editing and with it."""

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
    choice = None if game is None else GameRequest(THIS_COMPUTER, game)
    _serve(choice, THIS_COMPUTER.path().resolve(), None, port, opens=not no_open)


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
    _serve(
        GameRequest(THIS_COMPUTER, game, theme, art, (), deck or (), language),
        None,
        paper,
        port,
        opens=False,
    )


def _serve(
    choice: GameRequest | None,
    home: HostPath | None,
    paper: str | None,
    port: int | None,
    opens: bool,
) -> None:
    import webbrowser

    from cardgen.editor.editor import Editor
    from cardgen.studio.server.app import serving

    editor = Editor(THIS_COMPUTER, choice, home, paper)
    with suppress(KeyboardInterrupt), serving(editor, port) as address:
        say(f"Open {address} in a browser. Ctrl-C stops it.")
        if opens:
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        while True:
            time.sleep(60)
    # A normal exit would free PDFium under the requests that are still drawing, and crash.
    # They have nothing to save, so there is no cause to wait for them.
    os._exit(0)
