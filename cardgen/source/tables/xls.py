"""Read the sheets of an XLS workbook, as Excel saved them until 2007, without their formulas."""

import io
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any

import xlrd
from xlrd.compdoc import CompDoc

from cardgen.core.diagnostics import InputError
from cardgen.source.tables.cells import (
    BLANK_CELL,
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
from cardgen.source.tables.unreadable_cells import error_cell

_PICTURE_STARTS = (b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff\xe0\x00\x10JFIF")
_RAISED, _LOWERED = 1, 2


def xls_sheets(data: bytes) -> list[Worksheet]:
    book = _open(data)
    fonts, formats = [_font(font) for font in book.font_list], _formats(book)
    styles = [
        CellStyle(formats.get(xf.format_key, "General"), fonts[xf.font_index], bool(book.datemode))
        for xf in book.xf_list
    ]
    # xlrd does not say where pictures lie, nor on which sheet.
    pictures = [SheetPicture()] * sum(map(data.count, _PICTURE_STARTS))

    def parts(name: str) -> Iterator[SheetPart]:
        return chain(_rows_and_merges(_load_sheet(book, name), styles, fonts), pictures)

    hidden = {name: bool(_load_sheet(book, name).visibility) for name in book.sheet_names()}
    return [Worksheet(name, hidden[name], partial(parts, name)) for name in hidden]


def _open(data: bytes) -> Any:
    """Open a compound file, which is an XLS or the wrapping of an XLSX that has a password."""
    try:
        _check_sector_chains(CompDoc(data, logfile=io.StringIO()).SSAT)
        return xlrd.open_workbook(
            file_contents=data,
            formatting_info=True,
            ragged_rows=True,
            on_demand=True,
            logfile=io.StringIO(),
        )
    except xlrd.XLRDError as error:
        # xlrd has no class or code for this error.
        if "encrypted" in str(error) or "EncryptedPackage".encode("utf-16-le") in data:
            raise InputError("workbook-password") from None
        raise


def _check_sector_chains(next_sectors: Sequence[int]) -> None:
    """Refuse a small file whose sectors are linked in a ring, which xlrd would follow for ever."""
    links = {sector: after for sector, after in enumerate(next_sectors) if after >= 0}
    shares_sectors = len(set(links.values())) < len(links)
    for sector in links.keys() - links.values():
        while sector in links:
            sector = links.pop(sector)
    if links or shares_sectors:
        raise ValueError("the file's sectors are linked in a ring")


def _load_sheet(book: Any, name: str) -> Any:
    """Load a sheet, and make the book forget it, so that only one takes up memory."""
    sheet = book.sheet_by_name(name)
    book.unload_sheet(name)
    return sheet


def _formats(book: Any) -> dict[int, str]:
    """Return the number formats by id. `format_list` has only those that the file spells out."""
    stored = {format.format_key: format.format_str for format in book.format_list}
    return built_in_formats(book.font_list[0].name if book.font_list else "") | stored


def _font(font: Any) -> Run:
    return Run(
        "",
        bold=font.weight >= 600,
        italic=bool(font.italic),
        struck=bool(font.struck_out),
        underlined=bool(font.underline_type),
        raised=font.escapement == _RAISED,
        lowered=font.escapement == _LOWERED,
    )


def _rows_and_merges(
    sheet: Any, styles: Sequence[CellStyle], fonts: Sequence[Run]
) -> Iterator[SheetPart]:
    for index in range(sheet.nrows):
        kinds = enumerate(sheet.row_types(index))
        filled = (at for at, kind in kinds if kind not in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK))
        found = ((at, _cell(sheet, index, at, styles, fonts)) for at in filled)
        if cells := {at: cell for at, cell in found if cell != BLANK_CELL}:
            row = sheet.rowinfo_map.get(index)
            yield RawRow(index + 1, cells, bool(row and row.hidden))
    for top, bottom, left, right in sheet.merged_cells:
        yield MergedRange(top + 1, bottom, left, right - 1)
    for at, column in sheet.colinfo_map.items():
        if column.hidden:
            yield HiddenColumns(range(at, at + 1))


def _cell(sheet: Any, row: int, at: int, styles: Sequence[CellStyle], fonts: Sequence[Run]) -> Cell:
    cell = sheet.cell(row, at)
    value = cell.value
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return error_cell(xlrd.error_text_from_code.get(value))
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        value = bool(value)
    elif cell.ctype == xlrd.XL_CELL_TEXT:
        changes = sheet.rich_text_runlist_map.get((row, at), ())
        positions = tuple((_character_position(value, n), fonts[font]) for n, font in changes)
        value = RichText(value, positions)
    return styled_cell(value, styles[cell.xf_index])


def _character_position(text: str, units: int) -> int:
    """Turn a position in UTF-16 units, of which an emoji takes two, into one in characters."""
    return len(text.encode("utf-16-le")[: 2 * units].decode("utf-16-le", "ignore"))
