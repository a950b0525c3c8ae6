"""Read the sheets of an XLSX workbook, with each cell as its number format shows it.

openpyxl reads the sheets and their values, in read-only mode, which streams. That mode gives no
hidden rows, merges, pictures or formatted text, and no formula beside its result. openpyxl also
decodes `_x005F_` wrongly and drops the ids of regional formats. Those are read here from the XML.
"""

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from string import digits
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.utils import column_index_from_string, range_boundaries
from openpyxl.utils.datetime import MAC_EPOCH
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import (
    ARC_CONTENT_TYPES,
    ARC_STYLE,
    ARC_WORKBOOK,
    MAX_ROW,
    SHARED_STRINGS,
    SHEET_MAIN_NS,
)

from cardgen.core.diagnostics import InputError
from cardgen.source.tables.cells import (
    BLANK_CELL,
    MOST_SHEET_COLUMNS,
    PLAIN_FONT,
    Cell,
    HiddenColumns,
    MergedRange,
    RawRow,
    Run,
    SheetPart,
    SheetPicture,
    Worksheet,
)
from cardgen.source.tables.formatted_text import RichText
from cardgen.source.tables.number_formats import CellStyle, built_in_formats, styled_cell
from cardgen.source.tables.unreadable_cells import (
    PICTURE_CELL,
    error_cell,
    formula_cell,
    unsaved_formula_cell,
)

_ROW, _MERGE, _FORMULA, _VALUE, _INLINE_STRING, _SHARED_STRING, _TEXT, _RUN, _RUN_FONT = (
    f"{{{SHEET_MAIN_NS}}}{tag}"
    for tag in ("row", "mergeCell", "f", "v", "is", "si", "t", "r", "rPr")
)
_COLUMN = f"{{{SHEET_MAIN_NS}}}col"
_STRINGS_PART = f"{{*}}Override[@ContentType='{SHARED_STRINGS}']"
_STRICT_NAMESPACES = {
    b"purl.oclc.org/ooxml/spreadsheetml/": b"schemas.openxmlformats.org/spreadsheetml/2006/",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
    b' conformance="strict"': b"",
}
# The attribute `r`, which holds the address of a row or a cell.
_ADDRESS = re.compile(rb"(<(?:\w+:)?(?:c|row)\s(?:[^<>]*?\s)??)r(?=\s*=)")
# XlsxWriter, which pandas uses, poses as this build of Excel and asks to be recalculated.
_XLSXWRITER_MARKS = (b'rupBuild="4505"', b'fullCalcOnLoad="1"')
_REAL_RESULT = re.compile(rb"</f><v>(?!0?</v>)")


class _Book(NamedTuple):
    """What the cells of every sheet refer to."""

    archive: ZipFile
    rich_strings: Mapping[int, RichText]
    styles: Sequence[CellStyle]
    has_cell_pictures: bool
    has_placeholder_results: bool


def xlsx_sheets(data: bytes) -> list[Worksheet]:
    with ZipFile(io.BytesIO(data)) as original:
        copy = _simplified_copy(original)
        stylesheet = original.read(ARC_STYLE) if ARC_STYLE in original.namelist() else b"<none/>"
    workbook = load_workbook(io.BytesIO(copy), read_only=True, data_only=True, keep_links=False)
    archive = ZipFile(io.BytesIO(copy))
    book = _Book(
        archive,
        _rich_strings(archive),
        _cell_styles(fromstring(stylesheet), date1904=workbook.epoch == MAC_EPOCH),
        any("/richData/" in name and "Rel" in name for name in archive.namelist()),
        _has_placeholder_results(archive),
    )
    paths = _sheet_paths(archive)
    return [
        Worksheet(
            _unescaped(sheet.title),
            sheet.sheet_state != "visible",
            partial(_sheet_parts, sheet, paths[sheet.title], book),
        )
        for sheet in workbook.worksheets
        if sheet.title in paths
    ]


def _simplified_copy(archive: ZipFile) -> bytes:
    """Copy a workbook without what openpyxl refuses or reads badly.

    It refuses odd styles and the namespaces of Strict XLSX. Without styles it also leaves dates as
    numbers, for our formats to show. Addresses are renamed to `at`, which it does not read: it then
    gives one value for each stored cell, and neither pads gaps nor skips what is out of order.
    """
    with ZipFile(copy := io.BytesIO(), "w") as simplified:
        for name in dict.fromkeys(archive.namelist()):
            xml = archive.read(name) if name.endswith((".xml", ".rels")) else b""
            for strict, usual in _STRICT_NAMESPACES.items():
                xml = xml.replace(strict, usual)
            if name != ARC_STYLE:
                simplified.writestr(name, _ADDRESS.sub(rb"\1at", xml))
    return copy.getvalue()


def _sheet_parts(sheet: Any, path: str, book: _Book) -> Iterator[SheetPart]:
    """Walk a sheet's XML, in step with openpyxl's rows of values."""
    sheet.reset_dimensions()  # Some programs store them wrongly.
    value_rows, number = sheet.iter_rows(values_only=True), 0
    with book.archive.open(path) as xml:
        for _, element in iterparse(xml):
            if element.tag == _ROW:
                number = int(float(element.get("at", number + 1)))
                if number > MAX_ROW or len(element) > MOST_SHEET_COLUMNS:
                    raise InputError("workbook-damaged")
                if cells := dict(_filled_cells(element, next(value_rows), book)):
                    yield RawRow(number, cells, element.get("hidden") in ("1", "true"))
                element.clear()
            elif element.tag == _MERGE:
                left, top, right, bottom = range_boundaries(element.get("ref"))
                yield MergedRange(top, bottom, left - 1, right - 1)
                element.clear()
            elif element.tag == _COLUMN and element.get("hidden") in ("1", "true"):
                yield HiddenColumns(
                    range(int(element.get("min", 1)) - 1, int(element.get("max", 0)))
                )
    for drawing in _linked_parts(book.archive, path, "drawing").values():
        yield from _pictures(fromstring(book.archive.read(drawing)))


def _filled_cells(row: Element, values: Sequence[Any], book: _Book) -> Iterator[tuple[int, Cell]]:
    at = -1
    for element, value in zip(row, values, strict=True):
        letters = element.get("at", "").rstrip(digits)
        at = column_index_from_string(letters) - 1 if letters else at + 1
        if (cell := _cell(element, value, book)) != BLANK_CELL:
            yield at, cell


def _cell(element: Element, value: Any, book: _Book) -> Cell:
    kind, formula = element.get("t"), element.findtext(_FORMULA)
    if kind == "e":
        # Excel stores a picture in a cell as an error, with a pointer to the picture.
        is_picture = formula is None and element.get("vm") and book.has_cell_pictures
        return PICTURE_CELL if is_picture else error_cell(value, formula)
    lacks_result = (value is None and kind != "str") or book.has_placeholder_results
    if formula is not None and lacks_result:
        return unsaved_formula_cell(formula)
    if isinstance(value, str):
        value = _cell_text(element, value, book)
    index = int(element.get("s") or 0)
    style = book.styles[index] if index < len(book.styles) else CellStyle()
    cell = BLANK_CELL if value is None else styled_cell(value, style)
    return cell if formula is None else formula_cell(cell, formula)


def _cell_text(cell: Element, value: str, book: _Book) -> RichText:
    if cell.get("t") == "s":
        return book.rich_strings.get(int(cell.findtext(_VALUE, ""))) or RichText(value)
    inline = cell.find(_INLINE_STRING)
    return RichText(_unescaped(value)) if inline is None else _rich_text(inline)


def _rich_strings(archive: ZipFile) -> dict[int, RichText]:
    """Read, by index, the shared strings that are formatted or may have an escape."""
    strings = {}
    # This is where openpyxl finds them, so the indexes are those of its values.
    for part in fromstring(archive.read(ARC_CONTENT_TYPES)).findall(_STRINGS_PART)[:1]:
        with archive.open(part.attrib["PartName"][1:]) as xml:
            elements = (element for _, element in iterparse(xml) if element.tag == _SHARED_STRING)
            for index, element in enumerate(elements):
                if element.find(_RUN) is not None or "_" in element.findtext(_TEXT, ""):
                    strings[index] = _rich_text(element)
                element.clear()
    return strings


def _rich_text(string: Element) -> RichText:
    """Read a shared or an inline string, without the phonetic guide that it may have."""
    text, fonts = "", list[tuple[int, Run | None]]()
    for child in string:
        if child.tag == _TEXT:
            text += _unescaped(child.text or "")
        elif child.tag == _RUN:
            font = child.find(_RUN_FONT)
            fonts.append((len(text), None if font is None else _font(font)))
            text += _unescaped(child.findtext(_TEXT, ""))
    return RichText(text, tuple(fonts))


def _unescaped(text: str) -> str:
    """Decode each _xHHHH_ once. An emoji is escaped as the two halves of its UTF-16."""
    if "_x" not in text:
        return text
    return str(unescape(text)).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _cell_styles(stylesheet: Element, date1904: bool) -> list[CellStyle]:
    typefaces = (name.get("val", "") for name in stylesheet.iterfind("{*}fonts/{*}font/{*}name"))
    formats = built_in_formats(next(typefaces, "")) | {
        int(format.get("numFmtId", 0)): _unescaped(format.get("formatCode", ""))
        for format in stylesheet.iterfind("{*}numFmts/{*}numFmt")
    }
    fonts = dict(enumerate(map(_font, stylesheet.iterfind("{*}fonts/{*}font"))))
    return [
        CellStyle(
            formats.get(int(style.get("numFmtId", 0))) or "General",
            fonts.get(int(style.get("fontId", 0)), PLAIN_FONT),
            date1904,
        )
        for style in stylesheet.iterfind("{*}cellXfs/{*}xf")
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


def _has_placeholder_results(archive: ZipFile) -> bool:
    """Tell whether every formula has only the 0 that XlsxWriter saves in place of a result."""
    names = archive.namelist()
    workbook = archive.read(ARC_WORKBOOK) if ARC_WORKBOOK in names else b""
    if not all(mark in workbook for mark in _XLSXWRITER_MARKS):
        return False
    sheets = (archive.read(name) for name in names if name.startswith("xl/worksheets/"))
    return not any(map(_REAL_RESULT.search, sheets))


def _sheet_paths(archive: ZipFile) -> dict[str, str]:
    """Find the part that holds each worksheet, by the sheet's name."""
    workbook = next(iter(_linked_parts(archive, "", "officeDocument").values()), ARC_WORKBOOK)
    paths = _linked_parts(archive, workbook, "worksheet")
    return {
        sheet.get("name", ""): paths[link]
        for sheet in fromstring(archive.read(workbook)).iterfind("{*}sheets/{*}sheet")
        for key, link in sheet.items()
        if key.endswith("}id") and link in paths
    }


def _linked_parts(archive: ZipFile, path: str, kind: str) -> dict[str, str]:
    """Find the parts of one kind that a part links to, by the id of each link."""
    names = set(archive.namelist())
    links = get_dependents(archive, get_rels_path(path)) if get_rels_path(path) in names else ()
    return {
        link.Id: link.target
        for link in links
        if link.Type.endswith(f"/{kind}") and link.target in names
    }


def _pictures(drawing: Element) -> Iterator[SheetPicture]:
    for anchor in drawing:
        if anchor.find(".//{*}pic") is not None:
            row, column = anchor.findtext("{*}from/{*}row"), anchor.findtext("{*}from/{*}col")
            yield SheetPicture(int(row) + 1, int(column)) if row and column else SheetPicture()
