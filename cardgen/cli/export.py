"""`cardgen export`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from cardgen.cli import options
from cardgen.cli.report import progress, report, say
from cardgen.problems import UsageError, plural, suggest


def export(
    target: Annotated[
        str, Argument(help="png, svg, pdf, tts, cutter, box, or a shop: see `list`.")
    ],
    game: options.Game = None,
    size: options.Size = None,
    out: options.Out = None,
    bleed: options.Bleed = None,
    dpi: Annotated[int | None, Option(min=36, max=1200, help="png: default 300.")] = None,
    paper: options.Paper = None,
    gap: options.Gap = None,
    duplex: options.Duplex = None,
    offset: options.Offset = None,
    printer: options.Printer = None,
    icc: Annotated[Path | None, Option(metavar="FILE", help="PDF/X: the shop's profile.")] = None,
    url: Annotated[
        str | None, Option(metavar="URL", help="tts: where the pictures will be.")
    ] = None,
    stock: Annotated[str | None, Option(metavar="LENGTH", help="box: a card's thickness.")] = None,
    sleeves: Annotated[bool, Option("--sleeves", help="box: for sleeved cards.")] = False,
    art: options.Art = None,
    theme: options.Theme = None,
    force: options.Force = False,
    replace: options.Replace = False,
    strict: options.Strict = False,
) -> None:
    """Make a pack for a print shop, a cutter or a virtual table, or a box."""
    from cardgen.export import targets
    from cardgen.export.pack import Source, write_pack
    from cardgen.game.load import load
    from cardgen.game.sizes import chosen_sizes
    from cardgen.jobs.output.delivery import destination_for

    given = {"bleed": bleed, "dpi": dpi, "paper": paper, "gap": gap, "duplex": duplex, "icc": icc}
    given |= {"offset": offset, "printer": printer, "url": url, "stock": stock}
    _refuse_misplaced(target, given | {"sleeves": sleeves or None})
    printing = options.printing_from(paper, duplex, bleed, gap, offset, printer)
    thickness = options.measure("--stock", stock, 0.05, 5)
    settings = targets.Settings(printing, dpi or 300, icc, url, thickness, sleeves)
    sizes, loaded = chosen_sizes(size or ()), load(game, theme, art)
    proof = targets.proof_for(target, loaded, sizes or loaded.sizes, settings, progress)
    report(proof.approve(force, strict).problems)
    source = Source(proof.kit, proof.decks[0], progress)
    to = destination_for(loaded, out, replace, f"{target}-{source.deck.size.name}")
    report(to.notes)
    pack = targets.pack_for(target, source, settings, to.folder)
    written, notes = write_pack(to, target, source, pack)
    report(notes)
    say(f"Wrote {plural(len(written), 'file')} to {to.folder}. {target}-notes.txt explains them.")


def _refuse_misplaced(target: str, given: dict[str, Any]) -> None:
    from cardgen.export.targets import options_of

    known = options_of()
    if target not in known:
        raise UsageError(f'There is no target "{target}". {suggest(target, known)}')
    for name, value in given.items():
        if value is not None and name not in known[target]:
            takers = ", ".join(other for other in known if name in known[other])
            raise UsageError(f"--{name} does nothing for {target}. It is for: {takers}.")
