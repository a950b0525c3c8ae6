"""Plain Python values as PDF objects. All use of reportlab's private `pdfdoc` is in this file."""

import re
import zlib
from typing import Any

from reportlab.pdfbase import pdfdoc

from cardgen.render.number_format import format_number, format_numbers


class PdfFile:
    """Numbers the objects of one file, and writes them out with their index."""

    def __init__(self, version: tuple[int, int]) -> None:
        self._document = pdfdoc.PDFDocument(invariant=1, pdfVersion=version)

    def reference(self, item: Any) -> Any:
        """Store an object once, and return a reference. It may change until the file is written."""
        return self._document.Reference(item)

    def to_bytes(self, catalog: dict[str, Any], info: dict[str, Any], identity: str) -> bytes:
        """Return the file's bytes. Its ID is made from `identity`, and not from the time."""
        self._document.Catalog, self._document.info = pdf(catalog), pdf(info)
        self._document.updateSignature(identity)
        return bytes(self._document.format())


def pdf(value: Any) -> Any:
    """Convert a value to a PDF object.

    A str is written as it stands, so it is for names such as "/Page", never for users' text.
    """
    if isinstance(value, dict):
        return pdfdoc.PDFDictionary({key: pdf(inner) for key, inner in value.items()})
    if isinstance(value, list | tuple):
        if all(type(inner) in (int, float) for inner in value):  # reportlab is slow with numbers.
            return f"[{format_numbers(value, 4)}]"
        return pdfdoc.PDFArrayCompact([pdf(inner) for inner in value])
    if isinstance(value, bool):
        return str(value).lower()
    return format_number(value, 4) if isinstance(value, int | float) else value


def string(text: str) -> str:
    if text.isascii() and text.isprintable() and not {"(", ")", "\\"} & {*text}:
        return f"({text})"
    return f"<feff{text.encode('utf-16-be', 'replace').hex()}>"


def byte_string(data: bytes) -> str:
    """Write ASCII that must not become UTF-16, such as an address."""
    escaped = re.sub(r"[()\\]", r"\\\g<0>", data.decode("ascii"))
    return f"({escaped})"


def stream(entries: dict[str, Any], data: bytes) -> Any:
    """Make a stream. It is deflated, unless the entries name a filter that it has been through."""
    if "Filter" not in entries:
        entries, data = entries | {"Filter": "/FlateDecode"}, zlib.compress(data, 5)
    return _Stream(pdf(entries | {"Length": len(data)}), data)


class _Stream(pdfdoc.PDFStream):  # type: ignore[misc]
    """A stream with the line end before `endstream` that print shops want and reportlab omits."""

    def format(self, document: Any) -> bytes:
        return b"%b\nstream\n%b\nendstream\n" % (self.dictionary.format(document), self.content)
