"""Measured printers, kept by name in the user's settings."""

import json
import math
from typing import Any, NamedTuple

from cardgen.jobs.output.atomic_write import mend, write_all
from cardgen.phrases import suggest
from cardgen.problems import GameError, Problem, UsageError
from cardgen.sheets.duplex import Correction, Mode
from cardgen.user_folders import settings_folder

FORMAT = 1
_FILE = "printers.json"


class Printer(NamedTuple):
    """A correction holds for the paper and the way of turning it that were measured."""

    correction: Correction
    paper: str
    duplex: Mode


def printers() -> dict[str, Printer]:
    path = settings_folder() / _FILE
    mend(path.parent)  # A run that was killed while saving may have left the file set aside.
    try:
        stored = json.loads(path.read_text(encoding="utf-8-sig"))
        if stored["format"] > FORMAT:
            raise GameError(Problem("error", "a newer cardgen saved this", "Upgrade.", str(path)))
        return {name: _printer(entry) for name, entry in stored["printers"].items()}
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        remedy = "Mend the file, or delete it and calibrate again."
        raise GameError(
            Problem("error", "the printers cannot be read", remedy, str(path))
        ) from None


def _printer(entry: dict[str, Any]) -> Printer:
    correction = Correction(*(float(entry[part]) for part in Correction._fields))
    if entry["duplex"] not in ("long", "short", "manual") or not all(
        map(math.isfinite, correction)
    ):
        raise ValueError
    return Printer(correction, str(entry["paper"]), entry["duplex"])


def printer_named(name: str) -> Printer:
    known = printers()
    if found := next((known[key] for key in known if key.casefold() == name.casefold()), None):
        return found
    remedy = suggest(name, known) if known else "`cardgen calibrate` measures one."
    raise UsageError(f'No printer "{name}" has been calibrated. {remedy}')


def save_printer(name: str, printer: Printer) -> None:
    others = {key: old for key, old in printers().items() if key.casefold() != name.casefold()}
    entries = {
        key: {**correction._asdict(), "paper": paper, "duplex": duplex}
        for key, (correction, paper, duplex) in (others | {name: printer}).items()
    }
    text = json.dumps({"format": FORMAT, "printers": entries}, indent=1)
    write_all(settings_folder(), [(_FILE, text.encode())])
