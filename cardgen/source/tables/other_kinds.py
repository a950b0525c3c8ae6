"""Name the kind of a file that was given as a card table, and is none."""

import io
import re
import zipfile
from pathlib import PurePosixPath

from cardgen.core.diagnostics import InputError, worded_error

_COPY = "Copy its table into a spreadsheet program, and save that as XLSX, ODS or CSV."
_OPEN = "If a spreadsheet program opens it, save it from there as XLSX, ODS or CSV."
_PICTURES = "To print finished cards, use `cardgen new DIR --images`."
_UNPACK = "Unpack it, and name the table that is in it."
_REMEDIES = {
    "a PDF": f"{_COPY} {_PICTURES}",
    "a picture": f"Name a CSV, XLSX or ODS file instead. {_PICTURES}",
    "a Numbers document": "In Numbers, choose File, Export To, and then Excel or CSV.",
    "an archive": _UNPACK,
    "an SQLite database": "Export its table of cards as CSV or JSON.",
    "a link to a Google sheet": "Download the sheet with `cardgen pull`.",
    "YAML": "Convert it to JSON or CSV, or put its cards under [[cards]] in the game file.",
    "TOML": "Move its cards into the game file, each under [[cards]], or convert it to CSV.",
    "XML": _OPEN,
    "HTML": _OPEN,
    "SYLK or DIF": _OPEN,
}

_SIGNATURES = {
    "a PDF": re.compile(rb"%PDF-"),
    "a picture": re.compile(
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|8BPS\0|\0...ftyp|BM....\0{4}",
        re.DOTALL,
    ),
    "an archive": re.compile(rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a"),
    "an SQLite database": re.compile(rb"SQLite format 3\0"),
    "an RTF document": re.compile(rb"\{\\rtf"),
}
_ZIP_PARTS = {
    "word/document.xml": "a Word document (DOCX)",
    "ppt/presentation.xml": "a PowerPoint presentation",
    "Index/Document.iwa": "a Numbers document",
    "Index.zip": "a Numbers document",
}
_OPEN_DOCUMENTS = {
    b"opendocument.text": "a Writer document (ODT)",
    b"opendocument.presentation": "an Impress presentation",
    b"opendocument.graphics": "a Draw document",
}
_OLE_STREAMS = {
    "WordDocument": "a Word document (DOC)",
    "PowerPoint Document": "a PowerPoint presentation",
}

_ENDINGS = {
    ".yml": "YAML",
    ".yaml": "YAML",
    ".toml": "TOML",
    ".gsheet": "a link to a Google sheet",
}
_KEY = r"""(?:\w[\w .'-]{0,60}|"[^"\n]{1,60}"):"""
# Each is matched at the start of the text, less its comments and blank lines.
_OPENINGS = {
    "HTML": re.compile(r"(?i)(<\?xml[^>]*>\s*)?<(!doctype html|html|table|head|meta|body)\b"),
    "XML": re.compile(r"<[?!]\w|<([\w:.-]+)(\s[^<>]*)?>\s*<[\w!]"),
    "SYLK or DIF": re.compile(r"ID;P\w*(;[NE])*\n[A-Z];|TABLE\n0,1\n"),
    "TOML": re.compile(r"""(\[\[?[\w."' -]+\]\]?\n)+[\w."'-]+ ?= ?|\w+ = ["'\[{0-9]"""),
    "YAML": re.compile(
        rf"%YAML|(--- *\n)?(- +({_KEY}\s|\{{)|-\n +{_KEY}"
        rf"|({_KEY} .*\n)*{_KEY} *\n( +{_KEY}\s| *- (?![0-9]+[x×]? ))|{_KEY} +\{{"
        rf"|(?P<first>{_KEY} )(?P<value>.*\n)({_KEY} .*\n|---\n)+?(?P=first)(?!(?P=value)))"
    ),
}
_SAMPLE = 4_000


def refuse_other_binary(data: bytes) -> None:
    """Raise a Fault if the bytes are those of a document, a picture or the like."""
    signed = (kind for kind, signature in _SIGNATURES.items() if signature.match(data))
    if kind := next(signed, None) or _kind_of_zip(data) or _kind_of_old_office_file(data):
        raise _refusal(kind)


def other_text_fault(text: str, file: str) -> InputError | None:
    """Name the language, if the text seems to be data or a page in one that is not read."""
    opening = re.sub(r"(?m)^[ \t]*(#.*)?\n", "", text[:_SAMPLE] + "\n").lstrip()
    opened = (kind for kind, pattern in _OPENINGS.items() if pattern.match(opening))
    kind = _ENDINGS.get(PurePosixPath(file).suffix.lower()) or next(opened, None)
    return _refusal(kind) if kind else None


def _refusal(kind: str) -> InputError:
    return worded_error(
        f"the file is {kind}, which is not read as a table", _REMEDIES.get(kind, _COPY)
    )


def _kind_of_zip(data: bytes) -> str | None:
    if not data.startswith(b"PK\x03\x04"):
        return None
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = set(archive.namelist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return None  # The workbook's reader says that it is damaged.
    # An OpenDocument file states its kind, unpacked, in its first bytes.
    named = [kind for mark, kind in _OPEN_DOCUMENTS.items() if mark in data[:128]]
    named += [kind for part, kind in _ZIP_PARTS.items() if part in parts]
    is_office = any(part == "content.xml" or part.startswith("xl/") for part in parts)
    return next(iter(named), None if is_office or "[Content_Types].xml" in parts else "an archive")


def _kind_of_old_office_file(data: bytes) -> str | None:
    def has_stream(name: str) -> bool:
        return f"{name}\0".encode("utf-16-le") in data

    if not data.startswith(b"\xd0\xcf\x11\xe0") or has_stream("Workbook"):
        return None
    return next((kind for name, kind in _OLE_STREAMS.items() if has_stream(name)), None)
