"""The sheets of an XLSX workbook, with each cell as its number format shows it.

openpyxl's public readers fill in every empty cell, or load every sheet. Its row parser does
neither, so that is used, in this file alone and at a tightly bound version.
"""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

import openpyxl
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils.datetime import MAC_EPOCH, from_excel
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser
from xlfmt import format_value

from cardgen.problems import Fault
from cardgen.source.tables.cells import (
    BLANK,
    LOCAL_DATE,
    MERGED,
    NO_RESULT,
    WIDEST,
    Cell,
    RawRow,
    Worksheet,
    plain,
    tidy,
)

_FIRST_OWN_FORMAT = 164
# These two look different on each computer, by its regional settings.
_LOCAL_DATES = (BUILTIN_FORMATS[14], BUILTIN_FORMATS[22])
# xlfmt takes every bare dot for a decimal point, and drops those of dd.mm.yyyy.
_DOT_IN_A_DATE = re.compile(r'("[^"]*"|\[[^\]]*\]|[\\_*].)|\.(?![0#?])')
_UNSHOWN = Fault(
    "a number that its format cannot show prints as a plain number",
    "Format the cell as text, and type it in again. A date before 1900 needs that too.",
)


class _Parser(WorkSheetParser):  # type: ignore[misc]
    """Gives a formula beside its saved result, where openpyxl gives one or the other."""

    def parse_row(self, row: Element) -> Any:
        del row[WIDEST:]
        return super().parse_row(row)

    def parse_cell(self, element: Element) -> dict[str, Any]:
        return {**super().parse_cell(element), "formula": element.findtext(FORMULA_TAG)}


def xlsx_sheets(data: bytes) -> list[Worksheet]:
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
    known = BUILTIN_FORMATS | dict(enumerate(book._number_formats, _FIRST_OWN_FORMAT))
    formats = [str(known.get(style.numFmtId) or "General") for style in book._cell_styles]
    return [
        Worksheet(sheet.title, sheet.sheet_state != "visible", partial(_lines, sheet, formats))
        for sheet in book.worksheets
    ]


def _lines(sheet: Any, formats: list[str]) -> Iterator[RawRow]:
    """A merged cell is known only at the sheet's end, and then marks the lines already given."""
    with sheet._get_source() as source:
        parser = _Parser(source, sheet._shared_strings, data_only=True)
        given: dict[int, dict[int, Cell]] = {}
        for number, row in parser.parse():
            found = ((raw["column"] - 1, _cell(raw, formats, sheet.parent.epoch)) for raw in row)
            hidden = parser.row_dimensions.pop(str(number), {}).get("hidden") in ("1", "true")
            if cells := {at: cell for at, cell in found if cell != BLANK}:
                given[number] = cells
                yield RawRow(number, cells, hidden)
    for area in parser.merged_cells.mergeCell if parser.merged_cells else ():
        _mark_merged(given, area)


def _mark_merged(rows: dict[int, dict[int, Cell]], area: Any) -> None:
    top, at = rows.get(area.min_row, {}), area.min_col - 1
    if at in top:
        top[at] = top[at]._replace(spans=area.max_col > area.min_col)
        for number in range(area.min_row + 1, min(area.max_row, next(reversed(rows))) + 1):
            rows.get(number, {}).setdefault(at, BLANK._replace(doubt=MERGED))


def _cell(raw: dict[str, Any], formats: list[str], epoch: Any) -> Cell:
    value, kind, formula = raw["value"], raw["data_type"], raw["formula"]
    if kind == "e" or (value is None and formula is not None and kind != "str"):
        return Cell("", "", formula, NO_RESULT)
    if value is None:
        return BLANK
    style = raw["style_id"] or 0
    format = formats[style] if style < len(formats) else "General"
    cell = _formatted(unescape(value) if isinstance(value, str) else value, format, epoch)
    return cell._replace(formula=formula) if cell.value else BLANK


def _formatted(value: Any, format: str, epoch: Any) -> Cell:
    cell = plain(value)
    # A narrow column may show a long whole number as 1.2E+11, but nobody wants that printed.
    if format == "General" and not (isinstance(value, float) and value % 1):
        return cell
    if type(value) in (int, float) and is_date_format(format):
        with suppress(OverflowError, ValueError):
            cell = plain(from_excel(value, epoch, is_timedelta_format(format)))
        if format in _LOCAL_DATES:
            return cell._replace(doubt=LOCAL_DATE)
        format = _DOT_IN_A_DATE.sub(lambda found: found[1] or r"\.", format)
    with suppress(OverflowError, ValueError, TypeError):
        shown = tidy(str(format_value(value, format, date1904=epoch == MAC_EPOCH)))
        if isinstance(value, str) or not shown.startswith("###"):
            return cell._replace(shown=shown)
    return plain(value)._replace(doubt=_UNSHOWN)
