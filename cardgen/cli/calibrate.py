"""`cardgen calibrate`."""

from typing import Annotated, Literal

from typer import Option

from cardgen.api.requests import OutputRequest, PrintRequest
from cardgen.cli import options
from cardgen.cli.report import LISTENER, say
from cardgen.core.diagnostics import worded_usage_error
from cardgen.host.interface import HostPath
from cardgen.host.local import THIS_COMPUTER
from cardgen.host.safe_write import write_files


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
    out: Annotated[
        HostPath | None,
        Option(
            parser=THIS_COMPUTER.path,
            metavar="DIR",
            help="Where to write the page. Default: output.",
        ),
    ] = None,
    replace: options.Replace = False,
) -> None:
    """Measure how far a printer's backs miss its fronts, and save the correction."""
    if (readings is not None or verify) and not (printer or "").strip():
        raise worded_usage_error("Say which printer this is, as in --printer home.")
    if readings is not None and verify:
        raise worded_usage_error(
            "Readings come from the plain page. Give --readings or --verify, not both."
        )
    if printer and readings is not None:
        _save(printer, readings, PrintRequest(paper, duplex))
    else:
        choice = PrintRequest(paper, duplex, printer=printer if verify else None)
        _write_page(choice, OutputRequest(out, replace), printer or "NAME")


def _write_page(choice: PrintRequest, output: OutputRequest, name: str) -> None:
    from cardgen.api.calibrate import write_page
    from cardgen.printing.calibration import PERFECT_READING

    path, printing = write_page(THIS_COMPUTER, choice, output, LISTENER)
    say(f"Wrote {path}\n{printing.calibration_step.text()}")
    if choice.printer:
        say(f"Against the light, all four scales should read {PERFECT_READING}, give or take 1.")
        return
    same = f'--printer "{name}" --paper {printing.paper.name} --duplex {printing.duplex}'
    say(f"Read it against a light, then run:\n  cardgen calibrate {same} --readings A,B,C,D")


def _save(name: str, readings: str, choice: PrintRequest) -> None:
    from cardgen.api.calibrate import calibrate_printer

    path, data, correction = calibrate_printer(THIS_COMPUTER, name, readings, choice)
    write_files([(path, data)])
    say(f'Saved "{name}": {correction.description.text()}.')
    say(f'Use it with:  cardgen build --printer "{name}"')
