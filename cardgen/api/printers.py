"""Measured printers, kept by name in the user's settings."""

import json
import math
from typing import Any, NamedTuple

from cardgen.core.diagnostics import (
    GameError,
    worded_diagnostic,
    worded_usage_error,
)
from cardgen.core.phrases import suggest
from cardgen.host.interface import Host, HostPath
from cardgen.printing.settings import Correction, DuplexMode

FORMAT = 1
_FILE = "printers.json"


class Printer(NamedTuple):
    """A correction holds for the paper and the way of turning it that were measured."""

    correction: Correction
    paper: str
    duplex: DuplexMode


def printers(host: Host) -> dict[str, Printer]:
    path = host.settings_folder / _FILE
    try:
        stored = json.loads(path.read_bytes().decode("utf-8-sig"))
        if stored["format"] > FORMAT:
            raise GameError(
                worded_diagnostic("error", "a newer cardgen saved this", "Upgrade.", str(path))
            )
        return {name: _printer(entry) for name, entry in stored["printers"].items()}
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        remedy = "Mend the file, or delete it and calibrate again."
        raise GameError(
            worded_diagnostic("error", "the printers cannot be read", remedy, str(path))
        ) from None


def _printer(entry: dict[str, Any]) -> Printer:
    correction = Correction(*(float(entry[part]) for part in Correction._fields))
    if entry["duplex"] not in ("long", "short", "manual") or not all(
        map(math.isfinite, correction)
    ):
        raise ValueError
    return Printer(correction, str(entry["paper"]), entry["duplex"])


def printer_named(host: Host, name: str) -> Printer:
    known = printers(host)
    if found := next((known[key] for key in known if key.casefold() == name.casefold()), None):
        return found
    remedy = suggest(name, known) if known else "`cardgen calibrate` measures one."
    raise worded_usage_error(f'No printer "{name}" has been calibrated. {remedy}')


def printers_file(host: Host, name: str, printer: Printer) -> tuple[HostPath, bytes]:
    others = {key: old for key, old in printers(host).items() if key.casefold() != name.casefold()}
    entries = {
        key: {**correction._asdict(), "paper": paper, "duplex": duplex}
        for key, (correction, paper, duplex) in (others | {name: printer}).items()
    }
    text = json.dumps({"format": FORMAT, "printers": entries}, indent=1)
    return host.settings_folder / _FILE, text.encode()
