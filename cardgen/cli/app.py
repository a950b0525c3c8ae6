"""The typer app, with the commands in the order that `--help` lists them."""

from typing import Annotated

import typer

from cardgen.cli import game_commands, icon_commands, output_commands, server_commands
from cardgen.cli.report import say

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.command()(server_commands.studio)
app.command()(output_commands.build)
app.command()(output_commands.rules)
app.command()(game_commands.odds)
app.command()(game_commands.showdown)
app.command()(game_commands.new)
app.command()(icon_commands.icons)
app.command()(game_commands.check)
app.command()(server_commands.preview)
app.command()(output_commands.export)
app.command()(output_commands.printed)
app.command()(game_commands.pull)
app.command()(output_commands.calibrate)
app.command("list")(game_commands.list_)


def _show_version(is_given: bool) -> None:
    if is_given:
        from importlib.metadata import version

        say(f"cardgen {version('cardgen')}")
        raise typer.Exit


@app.callback()
def _cardgen(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Turn a game folder into print-ready cards and rulesheets. Start with: cardgen studio"""
