"""The commands that make something to print or send: build, printed, rules, export, calibrate."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, Literal

from typer import Argument, Option

from cardgen.api.requests import GameRequest, OutputRequest, PrintRequest
from cardgen.cli import options
from cardgen.cli.report import LISTENER, report, say, say_table
from cardgen.core import limits
from cardgen.core.diagnostics import UsageError
from cardgen.core.phrases import listing, plural
from cardgen.host.interface import HostPath
from cardgen.host.local import THIS_COMPUTER
from cardgen.host.output_folder import PendingOutput, write_output
from cardgen.host.safe_write import write_files

# By convention, themes of these names print with less ink.
_LESS_INK = ("light", "ink-saver")


class BuildPart(StrEnum):
    """The choices of `--only`."""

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
        list[BuildPart] | None,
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

    requests = (
        GameRequest(THIS_COMPUTER, game, theme, art, size or (), deck or (), language),
        PrintRequest(paper, duplex, bleed, gap, offset, printer, back_order),
        OutputRequest(out, replace, force, strict),
    )
    if changed:
        from cardgen.api.playtest import build_changed

        if {*(only or ())} - {BuildPart.cards}:
            raise UsageError("changed-only-cards")
        built = build_changed(*requests, LISTENER, cards)
    else:
        built = build(*requests, LISTENER, only, cards)
    if not _write(built.output) and changed:
        lead = "Cards have only been removed" if built.outdated else "Nothing has changed"
        say(f"{lead} since `cardgen printed`, so there is nothing to print.")
        return
    say(f"{built.title} is in {built.output.destination.folder}:")
    say_table([("", name, about.text()) for name, about in built.descriptions.items()], "<<<")
    if built.steps:
        say("\n".join(["", *(step.text() for step in built.steps)]))
    if changed:
        say("Then run `cardgen printed` again, for the next round.")
    if built.other_themes:
        say(f"\n{_theme_advice(built.other_themes)}")


def _theme_advice(themes: Sequence[str]) -> str:
    savers = " or ".join(f"--theme {name}" for name in _LESS_INK if name in themes)
    rest = listing(name for name in themes if name not in _LESS_INK)
    sentences = savers and f"To use less ink, add {savers}.", rest and f"Other themes: {rest}."
    return " ".join(filter(None, sentences))


def printed(
    game: options.Game = None,
    size: options.Sizes = None,
    art: options.Art = None,
    theme: options.Theme = None,
    deck: options.Decks = None,
    language: options.Language = None,
    force: options.Force = False,
) -> None:
    """Record the cards as they are now, so that `build --changed` can tell what is new."""
    from cardgen.api.playtest import record_printed

    request = GameRequest(THIS_COMPUTER, game, theme, art, size or (), deck or (), language)
    path, data, cards = record_printed(request, force, LISTENER)
    write_files([(path, data)])
    say(f"Recorded {plural(cards, 'card')} as printed, in {path}.")
    say("After your next changes, add --changed to `cardgen build` to print just those.")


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
    from cardgen.api.rulesheet import build_rulesheet

    request = GameRequest(THIS_COMPUTER, game, theme, art, size or (), deck or (), language)
    built = build_rulesheet(request, format, paper, OutputRequest(out, replace, force), LISTENER)
    (path,) = _write(built.output)
    say(f"Wrote {path}")
    for step in built.steps:
        say(step.text())


def export(
    target: Annotated[
        str, Argument(help="png, svg, pdf, tts, cutter, box, or a shop: see `list`.")
    ],
    game: options.Game = None,
    size: options.Size = None,
    out: options.Out = None,
    bleed: options.Bleed = None,
    dpi: Annotated[
        int | None, Option(min=limits.LEAST_DPI, max=limits.MOST_DPI, help="png: default 300.")
    ] = None,
    paper: options.Paper = None,
    gap: options.Gap = None,
    duplex: options.Duplex = None,
    back_order: options.BackOrder = None,
    offset: options.Offset = None,
    printer: options.Printer = None,
    icc: Annotated[HostPath | None, options.path("FILE", "PDF/X: the shop's profile.")] = None,
    url: Annotated[
        str | None, Option(metavar="URL", help="tts: where the pictures will be.")
    ] = None,
    stock: Annotated[str | None, Option(metavar="LENGTH", help="box: a card's thickness.")] = None,
    sleeves: Annotated[bool, Option("--sleeves", help="box: for sleeved cards.")] = False,
    nearest_sizes: Annotated[
        bool, Option("--nearest-sizes", help="A shop: resize decks whose size it lacks.")
    ] = False,
    art: options.Art = None,
    theme: options.Theme = None,
    deck: options.Decks = None,
    language: options.Language = None,
    force: options.Force = False,
    replace: options.Replace = False,
    strict: options.Strict = False,
) -> None:
    """Make a pack for a print shop, a cutter or a virtual table, or a box."""
    from cardgen.api.export import export

    sheets = PrintRequest(paper, duplex, bleed, gap, offset, printer, back_order)._asdict()
    others = {"dpi": dpi, "icc": icc, "url": url, "stock": stock, "sleeves": sleeves or None}
    others["nearest_sizes"] = nearest_sizes or None
    given = {option: value for option, value in (sheets | others).items() if value is not None}
    request = GameRequest(THIS_COMPUTER, game, theme, art, size or (), deck or (), language)
    pack = export(target, given, request, OutputRequest(out, replace, force, strict), LISTENER)
    files, folder = _write(pack.output), pack.output.destination.folder
    say(f"Wrote {plural(len(files), 'file')} to {folder}. {target}-notes.txt explains them.")
    say("\n".join(["", *(step.text() for step in pack.steps)]))


def calibrate(
    printer: Annotated[
        str | None, Option(metavar="NAME", help="Your name for the printer.")
    ] = None,
    readings: Annotated[
        str | None, Option(metavar="A,B,C,D", help="The four numbers that you read on the page.")
    ] = None,
    paper: options.Paper = None,
    duplex: Annotated[
        Literal["long", "short", "manual"] | None, Option(help="How the sheet is turned.")
    ] = None,
    verify: Annotated[
        bool, Option("--verify", help="Write the corrected page, or refine by its --readings.")
    ] = False,
    out: Annotated[
        HostPath | None, options.path("DIR", "Where to write the page. Default: output.")
    ] = None,
    replace: options.Replace = False,
) -> None:
    """Measure how far a printer's backs miss its fronts, and save the correction."""
    from cardgen.api.calibrate import calibrate_printer, calibration_page
    from cardgen.printing.calibration import PERFECT_READING

    if (readings is not None or verify) and not (printer or "").strip():
        raise UsageError("calibrate-printer-needed")
    request = PrintRequest(paper, duplex, printer=printer if verify else None)
    if printer and readings is not None:
        path, data, correction = calibrate_printer(THIS_COMPUTER, printer, readings, request)
        write_files([(path, data)])
        say(f'{"Refined" if verify else "Saved"} "{printer}": {correction.description.text()}.')
        say(f'Use it with:  cardgen build --printer "{printer}"')
        return
    page, settings = calibration_page(THIS_COMPUTER, request, OutputRequest(out, replace), LISTENER)
    say(f"Wrote {_write(page)[0]}\n{settings.calibration_step.text()}")
    if verify:
        say(f"Against the light, all four scales should read {PERFECT_READING}, give or take 1.")
        say(f'If not, run:\n  cardgen calibrate --printer "{printer}" --verify --readings A,B,C,D')
        return
    name = printer or "NAME"
    flags = f'--printer "{name}" --paper {settings.paper.name} --duplex {settings.duplex}'
    say(f"Read it against a light, then run:\n  cardgen calibrate {flags} --readings A,B,C,D")


def _write(output: PendingOutput) -> list[HostPath]:
    written = write_output(output)
    report(written.notes)
    return written.paths
