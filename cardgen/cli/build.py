"""`cardgen build`."""

from enum import StrEnum
from typing import Annotated, Literal

from typer import Option

from cardgen.cli import options
from cardgen.cli.report import progress, report, say, say_table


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
    from cardgen.game.load import load
    from cardgen.game.sizes import chosen_sizes
    from cardgen.jobs.build import PARTS, Job, chosen_cards, write_build
    from cardgen.jobs.output.delivery import destination_for
    from cardgen.layout.materials import Kit
    from cardgen.problems import UsageError
    from cardgen.proof.proof import make_proof

    printing = options.printing_from(paper, duplex, bleed, gap, offset, printer)
    if back_order == "reversed" and printing.duplex != "manual":
        raise UsageError("--back-order is for sheets fed again by hand. Add --duplex manual.")
    printing = printing._replace(backs_reversed=back_order == "reversed")
    sizes, loaded = chosen_sizes(size or ()), load(game, theme, art)
    parts, copies = [part for part in PARTS if part in (only or PARTS)], chosen_cards(loaded, cards)
    for each in sizes or loaded.sizes:
        printing.arrangement(each)  # Refuses a card too large for the paper, before it is drawn.
    proof = make_proof(Kit(loaded), sizes, printing.bleed or 0, progress=progress)
    report(proof.about(copies).approve(force, strict).problems)
    if parts == ["rules"]:
        proof.needed_rulesheet()
    to = destination_for(loaded, out, replace)
    report(to.notes)
    files, notes = write_build(Job(proof, printing, copies, progress), parts, to)
    report(notes)
    say(f"{loaded.title} is in {to.folder}:")
    say_table([("", file.name, file.about) for file in files], "<<<")
    if "cards" in parts:
        say("\n".join(["", *printing.steps(), *filter(None, [loaded.spec.note])]))
