"""Write the page that measures a printer, and save the correction that its readings give."""

from pathlib import Path

from cardgen.documents.calibration_page import calibration_pdf
from cardgen.documents.print_settings import Printing
from cardgen.jobs.output.destination import OUTPUT, prepared
from cardgen.jobs.output.guarded_write import write_recorded
from cardgen.jobs.output.record import Entry
from cardgen.jobs.output.variant import Variant
from cardgen.jobs.requests import Listener, OutputChoice, PrintChoice
from cardgen.jobs.saved_printers import Printer, save_printer
from cardgen.jobs.typed_options import chosen_printing
from cardgen.problems import UsageError, as_usage_error
from cardgen.sheets.calibration import NUMBERS, correction_from
from cardgen.sheets.duplex import Correction
from cardgen.source.bundled import ASSETS
from cardgen.text.fonts import Fonts
from cardgen.text.typesetter import Typesetter
from cardgen.units import number


def write_page(
    choice: PrintChoice, output: OutputChoice, listener: Listener
) -> tuple[Path, Printing]:
    name, pdf, printing = calibration_page(choice, listener)
    to = prepared(output.folder or OUTPUT, output, listener)
    write_recorded(to, [(name, pdf)], lambda _, digest: Entry(digest, Variant()))
    return to.folder / name, printing


def calibration_page(choice: PrintChoice, listener: Listener) -> tuple[str, bytes, Printing]:
    """With a printer in `choice`, the page has that printer's correction, to check it."""
    printing, warnings = chosen_printing(choice)
    with as_usage_error():
        pdf = calibration_pdf(Typesetter(Fonts(ASSETS, {}, ())), printing)
    listener.report(warnings)
    return (
        f"calibration-{'check-' if choice.printer else ''}{printing.paper.name}.pdf",
        pdf,
        printing,
    )


def save_readings(printer: str, typed: str, choice: PrintChoice) -> Correction:
    printing, _ = chosen_printing(choice)
    with as_usage_error():
        readings = [
            number(part, NUMBERS[0], NUMBERS[-1]) for part in typed.replace(",", " ").split()
        ]
        if len(readings) != 4:
            raise UsageError("Give the four readings A, B, C and D, as in --readings 52,47,48,53.")
        correction = correction_from(readings, printing.paper, printing.duplex)
    save_printer(printer, Printer(correction, printing.paper.name, printing.duplex))
    return correction
