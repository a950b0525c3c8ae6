"""Make the page that measures a printer, and work out a correction from its readings."""

from typing import NamedTuple

from cardgen.api.options import print_settings
from cardgen.api.printers import Printer, printers_file
from cardgen.api.requests import Listener, OutputRequest, PrintRequest
from cardgen.core.diagnostics import UsageError, as_usage_error
from cardgen.core.units import number
from cardgen.host.bundled import ASSETS
from cardgen.host.interface import Host, HostPath
from cardgen.host.output_folder import DEFAULT_FOLDER, Destination, OutputFile, PendingOutput
from cardgen.printing.calibration import (
    READING_RANGE,
    calibration_pdf,
    combined,
    correction_from_readings,
)
from cardgen.printing.settings import DuplexCorrection, PrintSettings
from cardgen.text.fonts import FontLibrary
from cardgen.text.typesetter import Typesetter


class CalibrationPage(NamedTuple):
    """The page to print, and the settings that it was made for."""

    output: PendingOutput
    settings: PrintSettings


class PrinterFileUpdate(NamedTuple):
    """A printer's correction, and the file of printers with it added, which is yet to be saved."""

    path: HostPath
    data: bytes
    correction: DuplexCorrection


def calibration_page(
    host: Host, request: PrintRequest, output: OutputRequest, listener: Listener
) -> CalibrationPage:
    """Make the page. If the request names a printer, its correction is applied, to verify it."""
    settings, warnings = print_settings(host, request)
    typesetter = Typesetter(FontLibrary(host.path(ASSETS), {}, ()))
    with as_usage_error():
        pdf = calibration_pdf(typesetter, settings, request.printer)
    listener.report(warnings)
    name = f"calibration-{'check-' if request.printer else ''}{settings.paper.name}.pdf"
    folder = output.folder or host.path(DEFAULT_FOLDER)
    destination = Destination(folder, output.folder is not None, output.replace)
    return CalibrationPage(PendingOutput(destination, [OutputFile(name, pdf)]), settings)


def calibrate_printer(
    host: Host, name: str, readings: str, request: PrintRequest
) -> PrinterFileUpdate:
    """Work out the correction for the printer `name` from its four readings, as typed.

    `request` is that of the page which was read. If it names a printer, the page was corrected for
    it, so the readings show only what that correction still misses by.
    """
    settings, _ = print_settings(host, request)
    with as_usage_error():
        parts = readings.replace(",", " ").split()
        numbers = [number(part, READING_RANGE[0], READING_RANGE[-1]) for part in parts]
        if len(numbers) != 4:
            raise UsageError("calibrate-four-readings")
        rest = correction_from_readings(numbers, settings.paper, settings.duplex)
    correction = combined(rest, settings.correction)
    printer = Printer(correction, settings.paper.name, settings.duplex)
    return PrinterFileUpdate(*printers_file(host, name, printer), correction)
