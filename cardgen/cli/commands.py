"""The commands by name, as one typer app."""

from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from cardgen.cli.report import say

# Each one's module in this package, and its function.
_COMMANDS = {
    "studio": ("preview", "studio"),
    "build": ("build", "build"),
    "rules": ("rules", "rules"),
    "odds": ("odds", "odds"),
    "showdown": ("showdown", "showdown"),
    "new": ("new", "new"),
    "check": ("check", "check"),
    "preview": ("preview", "preview"),
    "export": ("export", "export"),
    "printed": ("printed", "printed"),
    "pull": ("pull", "pull"),
    "calibrate": ("calibrate", "calibrate"),
    "list": ("listing", "list_all"),
}


def app_for(arguments: Sequence[str] = ()) -> typer.Typer:
    """If they name a command, it has only that one: typer is slow to set up the others."""
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    app.callback()(_cardgen)
    for name in [name for name in arguments[:1] if name in _COMMANDS] or _COMMANDS:
        module, function = _COMMANDS[name]
        app.command(name)(getattr(import_module(f"cardgen.cli.{module}"), function))
    return app


def _tell_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"cardgen {version('cardgen')}")
        raise typer.Exit


def _cardgen(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_tell_version, help="Show the version and exit."),
    ] = False,
) -> None:
    """Turn a game folder into print-ready cards and rulesheets. Start with: cardgen studio"""
