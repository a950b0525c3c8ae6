"""Put pages together as a PDF file. The same pages always give the same bytes."""

import hashlib
from collections.abc import Sequence
from functools import cache
from typing import Any

from cardgen.core.progress import Progress, unwatched
from cardgen.core.scene import Bookmark, Scene
from cardgen.core.units import POINT
from cardgen.render.pdf.content import ContentWriter
from cardgen.render.pdf.links import link_annotations, pdf_rectangle
from cardgen.render.pdf.reportlab_objects import PdfFile, pdf, stream, string
from cardgen.render.pdf.resources import PdfColorSpace, PdfResources

_RGB = PdfColorSpace()
_DUPLEX = {"long": "/DuplexFlipLongEdge", "short": "/DuplexFlipShortEdge"}
_FIXED_DATE = string("D:20000101000000Z")


def write_pdf(
    pages: Sequence[Scene],
    title: str = "",
    duplex: str | None = None,
    bookmarks: Sequence[Bookmark] = (),
    inks: PdfColorSpace = _RGB,
    progress: Progress = unwatched,
    language: str = "",
    right_to_left: bool = False,
) -> bytes:
    """Write the pages as one file. `language` is a code such as pt-BR.

    `duplex` is the edge that a print dialog should offer to flip on, if any. With
    `right_to_left`, a viewer shows facing pages in that order.
    """
    inks.prepare(pages)
    file = PdfFile(inks.version)
    resources = PdfResources(file.reference, inks)
    writer = ContentWriter(pages, resources, inks)
    shared_resources = cache(lambda names: file.reference(pdf(resources.dictionary_for(names))))
    tree = pdf({"Type": "/Pages", "Count": len(pages)})
    parent, written, digest = file.reference(tree), [], hashlib.sha256(string(title).encode())
    for page in progress(pages, "Writing pages", len(pages)):
        content = writer.page(page)
        digest.update(data := content.operators.encode())
        entries = {"Type": "/Page", "Parent": parent, "Resources": shared_resources(content.names)}
        written.append(pdf(entries | _boxes(page) | {"Contents": stream({}, data)}))
    kids = [file.reference(entry) for entry in written]
    if inks.allows_links and writer.has_links:
        for entry, links in zip(written, link_annotations(pages, kids), strict=True):
            if links:
                entry["Annots"] = pdf([file.reference(pdf(link)) for link in links])
    tree["Kids"] = pdf(kids)
    resources.finish()
    catalog = {"Type": "/Catalog", "Pages": parent, **inks.catalog()}
    if inks.version > (1, 6):
        flip = _DUPLEX.get(duplex or "", "/Simplex")
        order = {"Direction": "/R2L"} if right_to_left else {}
        catalog["ViewerPreferences"] = {"PrintScaling": "/None", "Duplex": flip} | order
    if language:
        catalog["Lang"] = string(_language_tag(language))
    if bookmarks:
        catalog["Outlines"] = _outlines(file, bookmarks, pages, kids)
    return file.to_bytes(catalog, _info(title) | inks.info(), digest.hexdigest())


def _language_tag(code: str) -> str:
    """Write a code in its usual capitals, as in zh-Hant-TW."""
    first, *rest = code.strip().lower().replace("_", "-").split("-")
    return "-".join([first, *(part.upper() if len(part) == 2 else part.title() for part in rest)])


def _info(title: str) -> dict[str, str]:
    makers = {"Creator": string("cardgen"), "Producer": string("ReportLab")}
    return {"Title": string(title), **makers, "CreationDate": _FIXED_DATE, "ModDate": _FIXED_DATE}


def _boxes(page: Scene) -> dict[str, Any]:
    media = [0, 0, page.width / POINT, page.height / POINT]
    if page.trim is None:
        return {"MediaBox": media}
    return {"MediaBox": media, "BleedBox": media, "TrimBox": pdf_rectangle(page.trim, page)}


def _outlines(
    file: PdfFile, bookmarks: Sequence[Bookmark], pages: Sequence[Scene], kids: list[Any]
) -> Any:
    root = pdf({"Type": "/Outlines", "Count": len(bookmarks)})
    parent, items = file.reference(root), []
    for title, page, y in bookmarks:
        target = [kids[page], "/XYZ", "null", (pages[page].height - y) / POINT, "null"]
        items.append(pdf({"Title": string(title), "Parent": parent, "Dest": target}))
    references = [file.reference(item) for item in items]
    for index in range(1, len(items)):
        items[index]["Prev"], items[index - 1]["Next"] = references[index - 1], references[index]
    root["First"], root["Last"] = references[0], references[-1]
    return parent
