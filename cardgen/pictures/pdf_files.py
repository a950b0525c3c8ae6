"""Open a PDF safely, and tell what is wrong with one that cannot be used."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from cardgen.core.diagnostics import InputError
from cardgen.core.messages import Message
from cardgen.host.interface import HostPath
from cardgen.render.pixels import PDFIUM_LOCK

# What is added to a page as part of its art, unlike sticky notes, links and attached files.
DRAWN_ANNOTATIONS = (
    *("FreeText", "Stamp", "Widget", "Ink", "Line", "Square", "Circle", "Polygon", "PolyLine"),
    *("Highlight", "Underline", "Squiggly", "StrikeOut"),
)


@contextmanager
def open_pdf(source: HostPath | bytes, name: str | Message) -> Iterator[Any]:
    """Yield PDFium's document, and hold its lock. From a path, only the parts in use are read."""
    import pypdfium2
    import pypdfium2.raw

    try:
        stream = io.BytesIO(source) if isinstance(source, bytes) else source.open()
        with stream, PDFIUM_LOCK, pypdfium2.PdfDocument(stream) as document:
            yield document
    except (pypdfium2.PdfiumError, OSError) as error:
        locks = pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY
        if getattr(error, "err_code", None) in locks:
            raise InputError("pdf-locked", name=name) from None
        raise InputError("pdf-corrupt", name=name) from None
