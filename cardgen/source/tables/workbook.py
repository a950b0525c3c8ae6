"""Open a workbook, and choose the sheet that holds the cards."""

import io
import math
import warnings
import zipfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from cardgen import limits
from cardgen.phrases import AT_THE_TOP, listing, suggest
from cardgen.problems import Fault
from cardgen.source.tables.cells import RawRow, Worksheet, limited, plain
from cardgen.source.tables.column_names import column_name
from cardgen.source.tables.header_row import find_header

_DAMAGED = "Open it in your spreadsheet program, and save it again as XLSX, ODS or CSV."
_VALUES_ONLY = Fault(
    "this kind of workbook is read by its values, without their number formats",
    "To print cells as they are shown, save it as a plain XLSX or ODS.",
)


class SheetWanted(NamedTuple):
    """The one that the game file names; else one called `likely`; else one with the `columns`."""

    name: str | None
    likely: str
    columns: Collection[str]


class ChosenSheet(NamedTuple):
    """A sheet that has been read, and the choices that were made on the way."""

    name: str
    lines: list[RawRow]
    choices: tuple[Fault, ...] = ()


class TiedSheets(Fault):
    """Several sheets are as likely to hold the cards. `first` is the name of the first."""

    def __init__(self, sheets: Sequence[Worksheet]) -> None:
        cause = f"the cards could be on any of the sheets {_names(sheets)}"
        super().__init__(cause, _how_to_choose(sheets[0]))
        self.first = sheets[0].name


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_workbook(data: bytes, wanted: SheetWanted) -> ChosenSheet:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Of charts and the like, which no card needs.
            return _read(data, wanted)
    except Fault:
        raise
    except Exception:  # A damaged archive fails in many ways.
        raise Fault("this is not an XLSX or ODS workbook that can be read", _DAMAGED) from None


def _read(data: bytes, wanted: SheetWanted) -> ChosenSheet:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        _check_size(archive)
        is_ods = "content.xml" in archive.namelist()
    if is_ods:
        from cardgen.source.tables.ods import ods_sheets

        return _chosen(ods_sheets(data), wanted)
    from cardgen.source.tables.xlsx import xlsx_sheets

    # openpyxl knows neither XLSB nor Strict XLSX, and balks at any style that it finds odd.
    with suppress(ValueError, TypeError, LookupError, OSError):
        if (chosen := _chosen(xlsx_sheets(data), wanted)).lines:
            return chosen
    chosen = _chosen(_value_sheets(data), wanted)
    return chosen._replace(choices=(*chosen.choices, _VALUES_ONLY) if chosen.lines else ())


def _check_size(archive: zipfile.ZipFile) -> None:
    """An XML element takes far more memory than its bytes, so those are counted too."""
    parts, remedy = archive.infolist(), "Delete what is not used, or save the cards as CSV."
    if sum(part.file_size for part in parts) > limits.UNPACKED_BYTES:
        most = limits.UNPACKED_BYTES // limits.MEGABYTE
        raise Fault(f"the workbook unpacks to over {most} MB", remedy)
    for xml in (archive.read(part) for part in parts if part.filename.endswith(".xml")):
        if xml.count(b"</") + xml.count(b"/>") > limits.WORKBOOK_ELEMENTS:
            cause = f"a part of the workbook has over {limits.WORKBOOK_ELEMENTS:,} XML elements"
            raise Fault(cause, remedy)


def _chosen(sheets: Sequence[Worksheet], wanted: SheetWanted) -> ChosenSheet:
    named = {sheet.name: sheet for sheet in sheets}
    if not named:
        raise LookupError("no sheet was found")
    likely = (each for each in named if column_name(each) == column_name(wanted.likely))
    if (name := next(likely, None) if wanted.name is None else wanted.name) is None:
        return _likeliest(sheets, wanted.columns)
    if name not in named:
        raise Fault(f'the workbook has no sheet "{name}"', suggest(name, named)).about(name)
    return ChosenSheet(name, limited(named[name].lines()))


def _likeliest(sheets: Sequence[Worksheet], wanted: Collection[str]) -> ChosenSheet:
    """The one that names most of the game's columns. A hidden one only if no other names any."""
    scores = {
        sheet: (header.known > 0, not sheet.hidden, header.known)
        for sheet in sheets
        if (header := find_header(sheet.lines(), wanted))
    }
    if not scores:
        return ChosenSheet(sheets[0].name, [])
    best, *tied = [sheet for sheet, score in scores.items() if score == max(scores.values())]
    if tied:
        raise TiedSheets([best, *tied])
    others = [sheet for sheet in scores if sheet is not best]
    cause = f"the cards are read from {_names([best])}, and not {_names(others)}"
    choice = Fault(cause, _how_to_choose(best))
    return ChosenSheet(best.name, limited(best.lines()), (choice,) if others else ())


def _how_to_choose(example: Worksheet) -> str:
    return f'Name the right one {AT_THE_TOP}, as in sheet = "{example.name}".'


def _names(sheets: Sequence[Worksheet]) -> str:
    return listing(f'"{sheet.name}"{" (hidden)" * sheet.hidden}' for sheet in sheets)


def _value_sheets(data: bytes) -> list[Worksheet]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return [
        Worksheet(
            sheet.name, sheet.visible != SheetVisibleEnum.Visible, partial(_values, book, index)
        )
        for index, sheet in enumerate(book.sheets_metadata)
    ]


def _values(book: Any, index: int) -> Iterator[RawRow]:
    sheet = book.get_sheet_by_index(index)
    if math.prod(sheet.end or (0,)) > limits.CELLS:
        raise Fault(f'sheet "{sheet.name}" spans over {limits.CELLS:,} cells', _DAMAGED)
    for number, row in enumerate(sheet.to_python(skip_empty_area=False), 1):
        if cells := {at: cell for at, cell in enumerate(map(plain, row)) if cell.value}:
            yield RawRow(number, cells)
