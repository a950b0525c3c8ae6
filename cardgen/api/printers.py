"""printers.json: the calibrated printers, kept by name in the user's settings."""

import json
import math
from typing import Any, NamedTuple

from cardgen.core.diagnostics import Diagnostic, GameError, UsageError
from cardgen.core.origins import Origin
from cardgen.host.interface import Host, HostPath
from cardgen.printing.settings import DuplexCorrection, DuplexMode

_FORMAT = 1
_FILE = "printers.json"


class Printer(NamedTuple):
    """A printer's correction, with the paper and the way of turning it that were measured."""

    correction: DuplexCorrection
    paper: str
    duplex: DuplexMode


def read_printers(host: Host) -> dict[str, Printer]:
    path = host.settings_folder / _FILE
    try:
        stored = json.loads(path.read_bytes().decode("utf-8-sig"))
        if stored["format"] > _FORMAT:
            raise GameError(Diagnostic.error("printers-too-new", Origin(str(path))))
        return {name: _printer(entry) for name, entry in stored["printers"].items()}
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        raise GameError(Diagnostic.error("printers-unreadable", Origin(str(path)))) from None


def _printer(entry: dict[str, Any]) -> Printer:
    correction = DuplexCorrection(*(float(entry[part]) for part in DuplexCorrection._fields))
    is_finite = all(map(math.isfinite, correction))
    if not is_finite or entry["duplex"] not in ("long", "short", "manual"):
        raise ValueError
    return Printer(correction, str(entry["paper"]), entry["duplex"])


def printer_named(host: Host, name: str) -> Printer:
    known = read_printers(host)
    for key, printer in known.items():
        if key.casefold() == name.casefold():
            return printer
    raise UsageError("printer-unknown", name=name, known=list(known))


def printers_file(host: Host, name: str, printer: Printer | None) -> tuple[HostPath, bytes]:
    """Return the file without any printer of this name, and with `printer` in its place."""
    others = {
        key: old for key, old in read_printers(host).items() if key.casefold() != name.casefold()
    }
    printers = others | ({name: printer} if printer else {})
    entries = {
        key: {**correction._asdict(), "paper": paper, "duplex": duplex}
        for key, (correction, paper, duplex) in printers.items()
    }
    text = json.dumps({"format": _FORMAT, "printers": entries}, indent=1)
    return host.settings_folder / _FILE, text.encode()
