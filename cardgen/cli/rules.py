"""`cardgen rules`."""

from typing import Annotated, Literal

from typer import Option

from cardgen.cli import options
from cardgen.cli.report import LISTENER, say
from cardgen.jobs.requests import GameChoice, OutputChoice


def rules(
    game: options.Game = None,
    format: Annotated[Literal["pdf", "html"], Option(help="HTML is one file, for phones.")] = "pdf",
    paper: options.Paper = None,
    size: options.Size = None,
    out: options.Out = None,
    art: options.Art = None,
    theme: options.Theme = None,
    deck: options.Decks = None,
    language: options.Language = None,
    force: options.Force = False,
    replace: options.Replace = False,
) -> None:
    """Write the rulesheet alone."""
    from cardgen.jobs.rulesheet import write_rulesheet

    choice, output = (
        GameChoice(game, theme, art, size or (), deck or (), language),
        OutputChoice(out, replace, force),
    )
    say(f"Wrote {write_rulesheet(choice, format, paper, output, LISTENER)}")
