"""`cardgen list`."""

import textwrap
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from cardgen.cli.report import say, say_table
from cardgen.phrases import listing, plural

if TYPE_CHECKING:
    from cardgen.jobs.catalogue import GameSummary


def list_all(
    game: Annotated[str | None, Argument(help="Show only this game, with its cards.")] = None,
) -> None:
    """Show the games, their artwork names, and the sizes, papers, targets and printers."""
    from cardgen.jobs.catalogue import catalogue, summary_of

    if game is not None:
        _game(summary := summary_of(game))
        _wrapped("    cards: ", summary.card_ids)
        return
    known = catalogue()
    say("Games")
    for summary in known.games:
        _game(summary)
    say("\nSizes (or any 60x90mm or round:70mm)")
    say_table([("", *size) for size in known.sizes.items()], "<<<")
    say("\nPapers (or any 200x300mm)")
    say_table([("", *paper) for paper in known.papers.items()], "<<<")
    say(f"\nExport targets\n  {listing(known.targets, 99)}")
    if known.printers:
        say(f"\nPrinters\n  {listing(known.printers, 99)}")


def _game(game: "GameSummary") -> None:
    say(f"  {game.name}: {game.title}, {plural(game.total, 'card')}")
    _wrapped("    sizes: ", game.sizes)
    _wrapped("    themes: ", game.themes)
    _wrapped("    --art names: ", game.art_names)


def _wrapped(lead: str, names: list[str]) -> None:
    say(
        textwrap.fill(
            lead + ", ".join(names), 96, subsequent_indent=" " * 6, break_on_hyphens=False
        )
    )
