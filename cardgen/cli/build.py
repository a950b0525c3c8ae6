"""`cardgen build`."""

from enum import StrEnum
from typing import Annotated, Literal

from typer import Option

from cardgen.cli import options
from cardgen.cli.report import LISTENER, say, say_table
from cardgen.jobs.requests import PARTS, GameChoice, OutputChoice, PrintChoice


class Only(StrEnum):
    cards = "cards"
    rules = "rules"
    manifest = "manifest"
    preview = "preview"


def build(
    game: options.Game = None,
    size: options.Sizes = None,
    paper: options.Paper = None,
    out: options.Out = None,
    only: Annotated[
        list[Only] | None,
        Option(metavar="PART", help="Just cards, rules, manifest or preview. May be repeated."),
    ] = None,
    cards: Annotated[
        str | None, Option(metavar="NAMES", help="Reprint these: iron,gold. iron:1 is one copy.")
    ] = None,
    duplex: options.Duplex = None,
    back_order: Annotated[
        Literal["same", "reversed"], Option(help="Of the backs' pages, with --duplex manual.")
    ] = "same",
    offset: options.Offset = None,
    printer: options.Printer = None,
    art: options.Art = None,
    theme: options.Theme = None,
    bleed: options.Bleed = None,
    gap: options.Gap = None,
    force: options.Force = False,
    replace: options.Replace = False,
    strict: options.Strict = False,
) -> None:
    """Write the cards, the rulesheet, a manifest and a preview."""
    from cardgen.jobs.build import build

    built = build(
        GameChoice(game, theme, art, size or ()),
        PrintChoice(paper, duplex, bleed, gap, offset, printer, back_order == "reversed"),
        OutputChoice(out, replace, force, strict),
        LISTENER,
        only or PARTS,
        cards,
    )
    say(f"{built.title} is in {built.folder}:")
    say_table([("", name, about) for name, about in built.files.items()], "<<<")
    if built.steps:
        say("\n".join(["", *built.steps]))
