"""Bytes as text, and a note wherever the encoding had to be guessed."""

import re
import unicodedata
from typing import NamedTuple

from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, worded_diagnostic, worded_error
from cardgen.host.folder import File

_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp932", "gb18030", "cp949"),
)
_RESAVE = "Save the file as UTF-8."


class Decoded(NamedTuple):
    """`text` has plain line ends and composed accents."""

    text: str
    notes: tuple[Diagnostic, ...]


class Verbatim(NamedTuple):
    """`text` is as the encoding gives it, with nothing tidied."""

    text: str
    encoding: str
    guessed: bool


def decode(data: bytes, file: str, stated: str | None = None, remedy: str = _RESAVE) -> Decoded:
    """`stated` is the encoding to use for a file that is not Unicode."""
    text, encoding, guessed = verbatim(data, stated, remedy)
    text = normalised(text.lstrip("\ufeff").rstrip("\x1a"))
    is_doubtful = guessed and not text.isascii()
    return Decoded(text, (_note_on_guess(text, encoding, file, remedy),) if is_doubtful else ())


def normalised(text: str) -> str:
    """With plain line ends and composed accents."""
    return unicodedata.normalize("NFC", re.sub(r"\r+\n|\r", "\n", text))


def verbatim(data: bytes, stated: str | None = None, remedy: str = _RESAVE) -> Verbatim:
    """Decode a file. One that is saved again as Unicode outlives the `stated` encoding."""
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) or 1, prefer_superset=True, include_encodings=_ENCODINGS
    )["encoding"]
    is_unicode = f"{found}".lower().startswith("utf")
    encoding = found if not stated or (is_unicode and not data.isascii()) else stated
    if encoding is None:
        raise worded_error("the file is not text: it holds control codes", remedy)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        before, byte = error.object[: error.start], error.object[error.start]
        cause = f'the byte {byte:#04x} is no character in the encoding "{encoding}"'
        raise worded_error(
            cause, remedy, before.decode(encoding, "replace").count("\n") + 1
        ) from None
    except (LookupError, ValueError):
        raise worded_error(f'"{encoding}" is not an encoding of text', remedy).about(
            stated
        ) from None
    if "\0" in text:
        raise worded_error("the file is not text", _RESAVE)
    return Verbatim(text, encoding, guessed=not (stated or is_unicode))


def _note_on_guess(text: str, encoding: str, file: str, remedy: str) -> Diagnostic:
    words = dict.fromkeys(re.findall(r"[a-zA-Z]{0,12}[^\0-\x7f][^\0-@\[-`{-\x7f]{0,12}", text))
    seen = ", ".join(f'"{word}"' for word in list(words)[:3])
    cause = f"the file is not UTF-8, so it is read as {encoding}, which gives {seen}"
    line = next(number for number, each in enumerate(text.split("\n"), 1) if not each.isascii())
    return worded_diagnostic("note", cause, remedy, file, line)


def read_text(file: File) -> Decoded:
    return decode(file.read(limits.TEXT_FILE_BYTES), file.name)
