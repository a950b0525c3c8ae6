"""`cardgen calibrate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option

from cardgen.cli import options
from cardgen.cli.report import report, say
from cardgen.problems import UsageError, wrong_call

if TYPE_CHECKING:
    from cardgen.documents.printing import Printing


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
        bool, Option("--verify", help="Write the page with a saved correction applied.")
    ] = False,
    out: Annotated[Path, Option(metavar="DIR", help="Where to write the page.")] = Path("output"),
) -> None:
    """Measure how far a printer's backs miss its fronts, and save the correction."""
    if (readings is not None or verify) and not (printer or "").strip():
        raise UsageError("Say which printer this is, as in --printer home.")
    if readings is not None and verify:
        raise UsageError(
            "Readings come from the plain page. Give --readings or --verify, not both."
        )
    printing = options.printing_from(paper, duplex, None, None, None, printer if verify else None)
    if printer and readings is not None:
        _save(printer, readings, printing)
    else:
        _write_page(printing, out, verify, printer or "NAME")


def _write_page(printing: "Printing", out: Path, verify: bool, name: str) -> None:
    from cardgen.documents.calibration_page import calibration_pdf
    from cardgen.game.load import load
    from cardgen.jobs.output.atomic_write import mend, write_all
    from cardgen.layout.materials import Kit
    from cardgen.sheets.calibration import TRUE
    from cardgen.source.bundled import BLANK

    with wrong_call():
        pdf = calibration_pdf(Kit(load(BLANK)), printing)
    path = out / f"calibration-{'check-' * verify}{printing.paper.name}.pdf"
    report(mend(out))
    write_all(out, [(path.name, pdf)])
    say(f"Wrote {path}\nPrint it on both sides of one plain sheet at 100%, and {printing.sides}.")
    if verify:
        say(f"Against the light, all four scales should read {TRUE}, give or take 1.")
        return
    same = f'--printer "{name}" --paper {printing.paper.name} --duplex {printing.duplex}'
    say(f"Read it against a light, then run:\n  cardgen calibrate {same} --readings A,B,C,D")


def _save(name: str, typed: str, printing: "Printing") -> None:
    from cardgen.jobs.saved_printers import Printer, save_printer
    from cardgen.sheets.calibration import NUMBERS, correction_from
    from cardgen.units import number

    with wrong_call():
        readings = [
            number(part, NUMBERS[0], NUMBERS[-1]) for part in typed.replace(",", " ").split()
        ]
        if len(readings) != 4:
            raise UsageError("Give the four readings A, B, C and D, as in --readings 52,47,48,53.")
        right, down, degrees = fix = correction_from(readings, printing.paper, printing.duplex)
    save_printer(name, Printer(fix, printing.paper.name, printing.duplex))
    across = f"{abs(right):.2f} mm {'right' if right > 0 else 'left'}"
    along = f"{abs(down):.2f} mm {'down' if down > 0 else 'up'}"
    say(f'Saved "{name}": its backs will move {across} and {along}, and turn {abs(degrees):.2f}°.')
    say(f'Use it with:  cardgen build --printer "{name}"')
