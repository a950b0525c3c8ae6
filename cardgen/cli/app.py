"""The typer app, with the commands in the order that `--help` lists them."""

from typing import Annotated

import typer

from cardgen.cli import (
    build,
    calibrate,
    check,
    export,
    listing,
    new,
    odds,
    preview,
    printed,
    pull,
    rules,
    showdown,
)
from cardgen.cli.report import say

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.command()(preview.studio)
app.command()(build.build)
app.command()(rules.rules)
app.command()(odds.odds)
app.command()(showdown.showdown)
app.command()(new.new)
app.command()(check.check)
app.command()(preview.preview)
app.command()(export.export)
app.command()(printed.printed)
app.command()(pull.pull)
app.command()(calibrate.calibrate)
app.command("list")(listing.list_all)


def _show_version(is_given: bool) -> None:
    if is_given:
        from importlib.metadata import version

        say(f"cardgen {version('cardgen')}")
        raise typer.Exit


@app.callback()
def _cardgen(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, help="Show the version and exit."),
    ] = False,
) -> None:
    """Turn a game folder into print-ready cards and rulesheets. Start with: cardgen studio"""
