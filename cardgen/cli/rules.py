"""`cardgen rules`."""

from typing import Annotated, Literal

from typer import Option

from cardgen.api.requests import GameRequest, OutputRequest
from cardgen.cli import options
from cardgen.cli.report import LISTENER, say
from cardgen.host.local import THIS_COMPUTER


def rules(
    game: options.Game = None,
    format: Annotated[
        Literal["pdf", "html", "leaflet", "booklet"],
        Option(
            help="HTML is for phones. A leaflet folds to fit the box, and a booklet is stapled."
        ),
    ] = "pdf",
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
    from cardgen.api.rulesheet import write_rulesheet

    choice, output = (
        GameRequest(THIS_COMPUTER, game, theme, art, size or (), deck or (), language),
        OutputRequest(out, replace, force),
    )
    written = write_rulesheet(choice, format, paper, output, LISTENER)
    say(f"Wrote {written.path}")
    for step in written.steps:
        say(step.text())
