"""Write the page that measures a printer, and save the correction that its readings give."""

from typing import NamedTuple

from cardgen.api.options import chosen_printing
from cardgen.api.output.destination import OUTPUT, prepared
from cardgen.api.output.guarded_write import write_recorded
from cardgen.api.output.record import FileRecord
from cardgen.api.output.variant import Variant
from cardgen.api.printers import Printer, printers_file
from cardgen.api.requests import Listener, OutputRequest, PrintRequest
from cardgen.core.diagnostics import as_usage_error, worded_usage_error
from cardgen.core.units import number
from cardgen.host.bundled import ASSETS
from cardgen.host.interface import Host, HostPath
from cardgen.printing.calibration import NUMBERS, calibration_pdf, correction_from
from cardgen.printing.settings import Correction, PrintSettings
from cardgen.text.fonts import Fonts
from cardgen.text.typesetter import Typesetter


def write_page(
    host: Host, choice: PrintRequest, output: OutputRequest, listener: Listener
) -> tuple[HostPath, PrintSettings]:
    name, pdf, printing = calibration_page(host, choice, listener)
    to = prepared(output.folder or host.path(OUTPUT), output)
    write_recorded(to, [(name, pdf)], lambda _, digest: FileRecord(digest, Variant()))
    return to.folder / name, printing


def calibration_page(
    host: Host, choice: PrintRequest, listener: Listener
) -> tuple[str, bytes, PrintSettings]:
    """With a printer in `choice`, the page has that printer's correction, to check it."""
    printing, warnings = chosen_printing(host, choice)
    with as_usage_error():
        pdf = calibration_pdf(Typesetter(Fonts(host.path(ASSETS), {}, ())), printing)
    listener.report(warnings)
    return (
        f"calibration-{'check-' if choice.printer else ''}{printing.paper.name}.pdf",
        pdf,
        printing,
    )


class CalibrationResult(NamedTuple):
    path: HostPath
    data: bytes
    correction: Correction


def calibrate_printer(
    host: Host, printer: str, typed: str, choice: PrintRequest
) -> CalibrationResult:
    printing, _ = chosen_printing(host, choice)
    with as_usage_error():
        readings = [
            number(part, NUMBERS[0], NUMBERS[-1]) for part in typed.replace(",", " ").split()
        ]
        if len(readings) != 4:
            raise worded_usage_error(
                "Give the four readings A, B, C and D, as in --readings 52,47,48,53."
            )
        correction = correction_from(readings, printing.paper, printing.duplex)
    measured = Printer(correction, printing.paper.name, printing.duplex)
    return CalibrationResult(*printers_file(host, printer, measured), correction)
