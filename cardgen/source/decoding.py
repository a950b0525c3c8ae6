"""Decode a file's bytes, with a note wherever the encoding had to be guessed."""

import re
import unicodedata
from typing import NamedTuple

from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.core.messages import Message
from cardgen.core.origins import Origin
from cardgen.host.confined_files import ConfinedFile

_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp932", "gb18030", "cp949"),
)
_NON_ASCII_WORD = re.compile(r"[a-zA-Z]{0,12}[^\0-\x7f][^\0-@\[-`{-\x7f]{0,12}")
_SAVE_AS_UTF8 = Message("encoding-advice")


class DecodedText(NamedTuple):
    """A file's text, with plain line ends and composed accents, and any note on its encoding."""

    text: str
    notes: tuple[Diagnostic, ...]


class VerbatimText(NamedTuple):
    """A file's text exactly as its encoding gives it."""

    text: str
    encoding: str
    guessed: bool


def read_text(file: ConfinedFile) -> DecodedText:
    return decode(file.read(limits.TEXT_FILE_BYTES), file.name)


def decode(
    data: bytes, file: str, stated: str | None = None, advice: Message = _SAVE_AS_UTF8
) -> DecodedText:
    """Decode and normalise a file. `advice` is the remedy for any trouble with its encoding."""
    text, encoding, guessed = decode_verbatim(data, stated, advice)
    text = normalised(text.lstrip("\ufeff").rstrip("\x1a"))
    if not guessed or text.isascii():
        return DecodedText(text, ())
    words = list(dict.fromkeys(_NON_ASCII_WORD.findall(text)))[:3]
    line = next(number for number, each in enumerate(text.split("\n"), 1) if not each.isascii())
    note = Diagnostic.note(
        "encoding-guessed", Origin(file, line), encoding=encoding, words=words, advice=advice
    )
    return DecodedText(text, (note,))


def decode_verbatim(
    data: bytes, stated: str | None = None, advice: Message = _SAVE_AS_UTF8
) -> VerbatimText:
    """Decode a file. Unicode wins over the `stated` encoding, so that a file may be saved anew."""
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) or 1, prefer_superset=True, include_encodings=_ENCODINGS
    )["encoding"]
    is_unicode = f"{found}".lower().startswith("utf")
    encoding = found if not stated or (is_unicode and not data.isascii()) else stated
    if encoding is None:
        raise InputError("encoding-undetected", advice=advice)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
        raise InputError(
            "encoding-bad-byte", byte=error.object[error.start], encoding=encoding, advice=advice
        ).on_line(line) from None
    except (LookupError, ValueError):
        unknown = InputError("encoding-unknown", encoding=encoding, advice=advice)
        raise unknown.about(stated) from None
    if "\0" in text:
        raise InputError("encoding-not-text")
    return VerbatimText(text, encoding, guessed=not (stated or is_unicode))


def normalised(text: str) -> str:
    """Return the text with plain line ends and composed accents."""
    return unicodedata.normalize("NFC", re.sub(r"\r(\r*\n)?", "\n", text))
