"""Bytes as text, and a note wherever the encoding had to be guessed."""

import re
import unicodedata
from typing import NamedTuple

from cardgen.problems import Fault, Problem

_SURE = ("utf-8", "utf-8-sig", "utf-16", "utf-32")
_UNICODE = (*_SURE, "utf-16-le", "utf-16-be")
# Old code pages cannot be told apart in a short file, so only the commonest is ever guessed.
_WESTERN = "cp1252"
_RESAVE = "Save the file as UTF-8."


class Decoded(NamedTuple):
    """`text` has plain line ends and composed accents."""

    text: str
    notes: tuple[Problem, ...]


class Verbatim(NamedTuple):
    """`text` is as the encoding gives it, with nothing tidied."""

    text: str
    encoding: str
    guessed: bool


def decode(data: bytes, file: str, stated: str | None = None, remedy: str = _RESAVE) -> Decoded:
    """`stated` is the encoding to use for a file that is not Unicode."""
    text, _, guessed = verbatim(data, stated, remedy)
    text = normalised(text.lstrip("\ufeff").rstrip("\x1a"))
    notes = (_note_on_guess(text, file, remedy),) if guessed and not text.isascii() else ()
    return Decoded(text, notes)


def normalised(text: str) -> str:
    """With plain line ends and composed accents."""
    return unicodedata.normalize("NFC", re.sub(r"\r+\n|\r", "\n", text))


def verbatim(data: bytes, stated: str | None = None, remedy: str = _RESAVE) -> Verbatim:
    found, confidence = _detected(data)
    guessed = found == _WESTERN and not stated
    surely_unicode = found in _SURE and confidence > 0.5 and not data.isascii()
    encoding = stated if stated and not surely_unicode else found or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        before, byte = error.object[: error.start], error.object[error.start]
        cause = f'the byte {byte:#04x} is no character in the encoding "{encoding}"'
        raise Fault(cause, remedy, before.decode(encoding, "replace").count("\n") + 1) from None
    except (LookupError, ValueError):
        raise Fault(f'"{encoding}" is not an encoding of text', remedy).about(stated) from None
    if "\0" in text:
        raise Fault("the file is not text", _RESAVE)
    return Verbatim(text, encoding, guessed)


def _detected(data: bytes) -> tuple[str | None, float]:
    """`chardet.detect` is this call, and then 0.1 s and 30 MiB spent on naming the language."""
    from chardet import EncodingEra
    from chardet.pipeline.orchestrator import _run_pipeline_core

    allowed = frozenset(("ascii", *_UNICODE, _WESTERN))
    best, *_ = _run_pipeline_core(data, EncodingEra.ALL, len(data), include_encodings=allowed)
    return "utf-8" if best.encoding == "ascii" else best.encoding, best.confidence


def _note_on_guess(text: str, file: str, remedy: str) -> Problem:
    words = dict.fromkeys(re.findall(r"[a-zA-Z]{0,12}[^\0-\x7f][^\0-@\[-`{-\x7f]{0,12}", text))
    seen = ", ".join(f'"{word}"' for word in list(words)[:3])
    cause = f"the file is not UTF-8, so it is read as Windows-1252, which gives {seen}"
    line = next(number for number, each in enumerate(text.split("\n"), 1) if not each.isascii())
    return Problem("note", cause, remedy, file, line)
