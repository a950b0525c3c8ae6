"""`cardgen list`."""

import textwrap
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from cardgen.api.requests import GameRequest
from cardgen.cli import options
from cardgen.cli.report import say, say_table
from cardgen.core.phrases import listing, plural
from cardgen.host.local import THIS_COMPUTER

if TYPE_CHECKING:
    from cardgen.api.inventory import GameSummary


def list_all(
    game: Annotated[str | None, Argument(help="Show only this game, with its cards.")] = None,
    deck: options.Decks = None,
    language: Annotated[
        str | None, Option(metavar="CODE", help="Show the words to translate, ready to paste.")
    ] = None,
) -> None:
    """Show the games, their artwork names, and the sizes, papers, targets and printers."""
    from cardgen.api.inventory import game_summary, inventory

    if language is not None:
        from cardgen.api.inventory import translation_toml

        say(translation_toml(THIS_COMPUTER, game, language))
        return
    if game is not None or deck:
        _game(summary := game_summary(GameRequest(THIS_COMPUTER, game, decks=deck or ())))
        _wrapped("    cards: ", summary.card_ids)
        return
    known = inventory(THIS_COMPUTER)
    say("Games")
    for summary in known.games:
        _game(summary)
    say("\nSizes (or any 60x90mm, round:70mm or hex:50mm; add -landscape to turn one)")
    say_table([("", *size) for size in known.sizes.items()], "<<<")
    say("\nPapers (or any 200x300mm)")
    say_table([("", *paper) for paper in known.papers.items()], "<<<")
    say(f"\nExport targets\n  {listing(known.targets, 99)}")
    if known.printers:
        say(f"\nPrinters\n  {listing(known.printers, 99)}")


def _game(game: "GameSummary") -> None:
    say(f"  {game.name}: {game.title}, {plural(game.total, 'card')}")
    for deck in game.decks:
        _wrapped(f"    deck {deck.name}: ", [plural(deck.total, "card"), *deck.sizes])
    if not game.decks:
        _wrapped("    sizes: ", game.sizes)
    if game.languages:
        _wrapped("    languages: ", game.languages)
    _wrapped("    themes: ", game.themes)
    _wrapped("    --art names: ", game.art_names)
    if game.face_name:
        say(f"      and ID-face for any card's whole front, as in {game.face_name}")


def _wrapped(lead: str, names: list[str]) -> None:
    say(
        textwrap.fill(
            lead + ", ".join(names), 96, subsequent_indent=" " * 6, break_on_hyphens=False
        )
    )
