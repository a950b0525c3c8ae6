"""The sheets of an XLSX workbook, with each cell as its number format shows it.

openpyxl's public readers fill in every empty cell, or load every sheet. Its row parser does
neither, so that is used, in this file alone and at a tightly bound version.
"""

import io
import zipfile
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import openpyxl
from openpyxl.utils.datetime import MAC_EPOCH
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from cardgen.source.tables import unreadable_cells, xlsx_parts
from cardgen.source.tables.cells import (
    BLANK,
    WIDEST,
    Cell,
    MergedRange,
    RawRow,
    SheetPart,
    SheetPicture,
    Worksheet,
)
from cardgen.source.tables.formatted_text import RichText
from cardgen.source.tables.number_formats import CellStyle, styled_cell

_STRICT_NAMESPACES = {
    b"purl.oclc.org/ooxml/spreadsheetml/": b"schemas.openxmlformats.org/spreadsheetml/2006/",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
    b' conformance="strict"': b"",
}


class _Book(NamedTuple):
    """What the cells of every sheet refer to."""

    strings: Sequence[RichText]
    styles: Sequence[CellStyle]
    has_cell_pictures: bool
    has_placeholder_results: bool


class _Parser(WorkSheetParser):  # type: ignore[misc]
    """Gives each cell's XML beside its value, for the formula and the text as it is stored."""

    def parse_row(self, row: Element) -> Any:
        del row[WIDEST:]
        return super().parse_row(row)

    def parse_cell(self, element: Element) -> dict[str, Any]:
        return {**super().parse_cell(element), "element": element}


def xlsx_sheets(data: bytes) -> list[Worksheet]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        workbook = openpyxl.load_workbook(_plain_copy(archive), read_only=True, keep_links=False)
        book = _Book(
            xlsx_parts.shared_strings(archive),
            xlsx_parts.cell_styles(archive, workbook.epoch == MAC_EPOCH),
            any("/richData/" in name and "Rel" in name for name in archive.namelist()),
            xlsx_parts.has_placeholder_results(archive),
        )
        pictures = xlsx_parts.floating_pictures(archive)
    return [
        Worksheet(
            xlsx_parts.unescaped(sheet.title),
            sheet.sheet_state != "visible",
            partial(_parts, sheet, book, pictures.get(sheet.title, ())),
        )
        for sheet in workbook.worksheets
    ]


def _plain_copy(archive: zipfile.ZipFile) -> io.BytesIO:
    """Copy the workbook without what openpyxl refuses: odd styles, and Strict XLSX's namespaces."""
    with zipfile.ZipFile(copy := io.BytesIO(), "w") as plain:
        for name in dict.fromkeys(archive.namelist()):
            xml = archive.read(name) if name.endswith((".xml", ".rels")) else b""
            for strict, usual in _STRICT_NAMESPACES.items():
                xml = xml.replace(strict, usual)
            if name != xlsx_parts.STYLES:
                plain.writestr(name, xml)
    return copy


def _parts(sheet: Any, book: _Book, pictures: Sequence[SheetPicture]) -> Iterator[SheetPart]:
    with sheet._get_source() as source:
        parser = _Parser(source, book.strings, data_only=True)
        for number, row in parser.parse():
            found = ((raw["column"] - 1, _cell(raw, book)) for raw in row)
            hidden = parser.row_dimensions.pop(str(number), {}).get("hidden") in ("1", "true")
            if cells := {at: cell for at, cell in found if cell != BLANK}:
                yield RawRow(number, cells, hidden)
    for area in parser.merged_cells.mergeCell if parser.merged_cells else ():
        yield MergedRange(area.min_row, area.max_row, area.min_col - 1, area.max_col - 1)
    yield from pictures


def _cell(raw: dict[str, Any], book: _Book) -> Cell:
    value, element = raw["value"], raw["element"]
    kind, formula = element.get("t"), element.findtext(FORMULA_TAG)
    if kind == "e":
        # Excel stores a picture in a cell as an error, with a pointer to the picture.
        is_picture = formula is None and element.get("vm") and book.has_cell_pictures
        return (
            unreadable_cells.PICTURE_CELL if is_picture else unreadable_cells.error(value, formula)
        )
    lacks_result = (value is None and kind != "str") or book.has_placeholder_results
    if formula is not None and lacks_result:
        return unreadable_cells.unsaved(formula)
    if kind == "inlineStr" and value is not None:
        value = xlsx_parts.stored_text(element.find("{*}is"))
    elif isinstance(value, str):
        value = RichText(xlsx_parts.unescaped(value))
    index = raw["style_id"] or 0
    style = book.styles[index] if index < len(book.styles) else CellStyle()
    cell = BLANK if value is None else styled_cell(value, style)
    return cell if formula is None else unreadable_cells.result(cell, formula)
