"""`cardgen list`."""

import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from cardgen.cli.report import say, say_table
from cardgen.problems import listing, plural

if TYPE_CHECKING:
    from cardgen.game.model import Game


def list_all(
    game: Annotated[str | None, Argument(help="Show only this game, with its cards.")] = None,
) -> None:
    """Show the games, their artwork names, and the sizes, papers, targets and printers."""
    from cardgen.export.targets import options_of
    from cardgen.game import sizes
    from cardgen.game.load import load
    from cardgen.jobs.saved_printers import printers
    from cardgen.source import bundled

    if game is not None:
        _game(loaded := load(game))
        _wrapped("    cards: ", [card.id for card in loaded.printed])
        return
    say("Games")
    for folder in (*[Path()] * Path(bundled.GAME_FILE).is_file(), *bundled.games().values()):
        _game(load(folder))
    say("\nSizes (or any 60x90mm or round:70mm)")
    say_table([("", name, sizes.card_size(name).description) for name in sizes.card_sizes()], "<<<")
    say("\nPapers (or any 200x300mm)")
    say_table([("", *paper) for paper in sizes.papers().items()], "<<<")
    say(f"\nExport targets\n  {listing(options_of(), 99)}")
    if known := printers():
        say(f"\nPrinters\n  {listing(known, 99)}")


def _game(game: "Game") -> None:
    from cardgen.game.art import art_names

    say(f"  {game.name}: {game.title}, {plural(game.total, 'card')}")
    _wrapped("    sizes: ", [size.name for size in game.sizes])
    _wrapped("    themes: ", list(game.themes))
    _wrapped("    --art names: ", art_names(game))


def _wrapped(lead: str, names: list[str]) -> None:
    say(
        textwrap.fill(
            lead + ", ".join(names), 96, subsequent_indent=" " * 6, break_on_hyphens=False
        )
    )
