"""What openpyxl loses of an XLSX workbook: escapes in text, the ids of formats, and pictures."""

import re
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring, iterparse

from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.utils.escape import unescape

from cardgen.source.tables.built_in_formats import built_in_formats
from cardgen.source.tables.cells import Run, SheetPicture
from cardgen.source.tables.formatted_text import RichText
from cardgen.source.tables.number_formats import CellStyle

STYLES, _WORKBOOK = "xl/styles.xml", "xl/workbook.xml"
_SHARED_STRINGS = re.compile(r"xl/sharedStrings\d*\.xml", re.IGNORECASE)
# XlsxWriter, which pandas uses, poses as this build of Excel and asks to be recalculated.
_XLSXWRITER_MARKS = (b'rupBuild="4505"', b'fullCalcOnLoad="1"')
_REAL_RESULT = re.compile(rb"</f><v>(?!0?</v>)")


def has_placeholder_results(archive: zipfile.ZipFile) -> bool:
    """Tell whether every formula has only the 0 that XlsxWriter saves in place of a result."""
    names = archive.namelist()
    workbook = archive.read(_WORKBOOK) if _WORKBOOK in names else b""
    if not all(mark in workbook for mark in _XLSXWRITER_MARKS):
        return False
    sheets = (archive.read(name) for name in names if name.startswith("xl/worksheets/"))
    return not any(map(_REAL_RESULT.search, sheets))


def unescaped(text: str) -> str:
    """Decode each _xHHHH_ once. An emoji is escaped as the two halves of its UTF-16."""
    if "_x" not in text:
        return text
    return str(unescape(text)).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def shared_strings(archive: zipfile.ZipFile) -> list[RichText]:
    strings = []
    for name in filter(_SHARED_STRINGS.fullmatch, archive.namelist()):
        with archive.open(name) as xml:
            for _, element in iterparse(xml):
                if element.tag.endswith("}si"):
                    strings.append(stored_text(element))
                    element.clear()
    return strings


def stored_text(element: Element) -> RichText:
    """Read a shared or an inline string, without the phonetic guide that it may have."""
    text, fonts = "", list[tuple[int, Run | None]]()
    for child in element:
        if child.tag.endswith("}t"):
            text += unescaped(child.text or "")
        elif child.tag.endswith("}r"):
            font = child.find("{*}rPr")
            fonts.append((len(text), None if font is None else _font(font)))
            text += unescaped(child.findtext("{*}t", ""))
    return RichText(text, tuple(fonts))


def cell_styles(archive: zipfile.ZipFile, date1904: bool) -> list[CellStyle]:
    if STYLES not in archive.namelist():
        return []
    root = fromstring(archive.read(STYLES))
    typefaces = (name.get("val", "") for name in root.iterfind("{*}fonts/{*}font/{*}name"))
    formats = built_in_formats(next(typefaces, "")) | {
        int(format.get("numFmtId", 0)): unescaped(format.get("formatCode", ""))
        for format in root.iterfind("{*}numFmts/{*}numFmt")
    }
    fonts = dict(enumerate(map(_font, root.iterfind("{*}fonts/{*}font"))))
    return [
        CellStyle(
            formats.get(int(style.get("numFmtId", 0))) or "General",
            fonts.get(int(style.get("fontId", 0)), Run("")),
            date1904,
        )
        for style in root.iterfind("{*}cellXfs/{*}xf")
    ]


def _font(element: Element) -> Run:
    settings = {child.tag.rpartition("}")[2]: child.get("val", "true") for child in element}
    switched_on = {name for name, value in settings.items() if value not in ("0", "false", "none")}
    return Run(
        "",
        bold="b" in switched_on,
        italic="i" in switched_on,
        struck="strike" in switched_on,
        underlined="u" in switched_on,
        raised=settings.get("vertAlign") == "superscript",
        lowered=settings.get("vertAlign") == "subscript",
    )


def floating_pictures(archive: zipfile.ZipFile) -> dict[str, list[SheetPicture]]:
    """Find the pictures that lie over each sheet, by the sheet's name."""
    if not any("/drawings/" in name for name in archive.namelist()):
        return {}
    pictures = {}
    for workbook in _linked(archive, "", "officeDocument").values():
        paths = _linked(archive, workbook, "worksheet")
        for sheet in fromstring(archive.read(workbook)).iterfind("{*}sheets/{*}sheet"):
            link = next((value for key, value in sheet.items() if key.endswith("}id")), "")
            drawings = _linked(archive, paths[link], "drawing") if link in paths else {}
            pictures[sheet.get("name", "")] = [
                picture for path in drawings.values() for picture in _pictures(archive.read(path))
            ]
    return pictures


def _linked(archive: zipfile.ZipFile, path: str, kind: str) -> dict[str, str]:
    """Find the parts of one kind that a part links to, by the id of each link."""
    names = set(archive.namelist())
    links = get_dependents(archive, get_rels_path(path)) if get_rels_path(path) in names else ()
    return {
        link.Id: link.target
        for link in links
        if link.Type.endswith(f"/{kind}") and link.target in names
    }


def _pictures(drawing: bytes) -> Iterator[SheetPicture]:
    for anchor in fromstring(drawing):
        if anchor.find(".//{*}pic") is not None:
            row, column = anchor.findtext("{*}from/{*}row"), anchor.findtext("{*}from/{*}col")
            yield SheetPicture(int(row) + 1, int(column)) if row and column else SheetPicture()
