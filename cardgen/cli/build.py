"""`cardgen build`."""

from enum import StrEnum
from typing import Annotated

from typer import Option

from cardgen.api.requests import GameRequest, OutputRequest, PrintRequest
from cardgen.cli import options
from cardgen.cli.report import LISTENER, say, say_table
from cardgen.core.diagnostics import worded_usage_error
from cardgen.host.local import THIS_COMPUTER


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
        str | None, Option(metavar="NAMES", help="Reprint these: iron,gold:1,type=spell,fire*.")
    ] = None,
    changed: Annotated[
        bool, Option("--changed", help="Only what differs since `cardgen printed`.")
    ] = False,
    duplex: options.Duplex = None,
    back_order: options.BackOrder = None,
    offset: options.Offset = None,
    printer: options.Printer = None,
    art: options.Art = None,
    theme: options.Theme = None,
    deck: options.Decks = None,
    language: options.Language = None,
    bleed: options.Bleed = None,
    gap: options.Gap = None,
    force: options.Force = False,
    replace: options.Replace = False,
    strict: options.Strict = False,
) -> None:
    """Write the cards, the rulesheet, a manifest and a preview."""
    from cardgen.api.build import build

    choices = (
        GameRequest(THIS_COMPUTER, game, theme, art, size or (), deck or (), language),
        PrintRequest(paper, duplex, bleed, gap, offset, printer, back_order),
        OutputRequest(out, replace, force, strict),
    )
    if changed:
        from cardgen.api.playtest import build_changed

        if {*(only or ())} - {Only.cards}:
            raise worded_usage_error("--changed writes only cards. Drop --only.")
        built = build_changed(*choices, LISTENER, cards)
    else:
        built = build(*choices, LISTENER, only, cards)
    if changed and not built.files:
        say("Nothing has changed since `cardgen printed`, so there is nothing to print.")
        return
    say(f"{built.title} is in {built.folder}:")
    say_table([("", name, about.text()) for name, about in built.files.items()], "<<<")
    if built.steps:
        say("\n".join(["", *(step.text() for step in built.steps)]))
    if built.other_themes:
        say(f"\n{built.other_themes}")
