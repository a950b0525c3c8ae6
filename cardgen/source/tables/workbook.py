"""Open a workbook, and choose the sheet that holds the cards."""

import io
import math
import warnings
import zipfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from cardgen.core import limits
from cardgen.core.diagnostics import InputError, worded_error
from cardgen.core.phrases import AT_THE_TOP, listing, suggest
from cardgen.source.tables.cells import Merge, RawRow, SheetPicture, Worksheet, limited, plain, tidy
from cardgen.source.tables.header_row import find_header
from cardgen.source.tables.merged_cells import with_merges

_DAMAGED = "Open it in your spreadsheet program, and save it again as XLSX, ODS or CSV."
_VALUES_ONLY = worded_error(
    "this kind of workbook is read by its values, without their number formats, merged cells "
    "or errors",
    "To print cells as they are shown, save it as a plain XLSX or ODS.",
)
_PASSWORD = worded_error(
    "the workbook is protected by a password",
    "Open it in your spreadsheet program, and save a copy without the password.",
)
_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class SheetWanted(NamedTuple):
    """The one that the game file names; else one called `likely`; else one with the `columns`."""

    name: str | None
    likely: str
    columns: Collection[str]


class ChosenSheet(NamedTuple):
    """A sheet that has been read, and the choices that were made on the way."""

    name: str
    lines: list[RawRow]
    choices: tuple[InputError, ...] = ()
    pictures: tuple[SheetPicture, ...] = ()


class TiedSheets(InputError):
    """Several sheets are as likely to hold the cards. `first` is the name of the first."""

    def __init__(self, sheets: Sequence[Worksheet]) -> None:
        cause = f"the cards could be on any of the sheets {_names(sheets)}"
        super().__init__("worded", cause=cause, remedy=_how_to_choose(sheets[0]))
        self.first = sheets[0].name


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_FILE))


def read_workbook(data: bytes, wanted: SheetWanted) -> ChosenSheet:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Of charts and the like, which no card needs.
            return _read(data, wanted)
    except InputError:
        raise
    except Exception:  # A damaged archive fails in many ways.
        raise worded_error(
            "this is not an XLSX or ODS workbook that can be read, nor an XLS", _DAMAGED
        ) from None


def _read(data: bytes, wanted: SheetWanted) -> ChosenSheet:
    if data.startswith(_COMPOUND_FILE):
        return _chosen(_compound_file_sheets(data), wanted)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        _check_size(archive)
        names, manifest = archive.namelist(), "META-INF/manifest.xml"
        if manifest in names and b":encryption-data" in archive.read(manifest):
            raise _PASSWORD.about(None)
    if "content.xml" in names:
        from cardgen.source.tables.ods import ods_sheets

        return _chosen(ods_sheets(data), wanted)
    from cardgen.source.tables.xlsx import xlsx_sheets

    # openpyxl does not know XLSB, and balks at any setting that it finds odd. A note tells of this.
    with suppress(ValueError, TypeError, LookupError, OSError):
        if (chosen := _chosen(xlsx_sheets(data), wanted)).lines:
            return chosen
    chosen = _chosen(_value_sheets(data), wanted)
    return chosen._replace(choices=(*chosen.choices, _VALUES_ONLY) if chosen.lines else ())


def _compound_file_sheets(data: bytes) -> list[Worksheet]:
    """Such a file is an XLS, or the wrapping of an XLSX that has a password."""
    from xlrd import XLRDError

    from cardgen.source.tables.xls import xls_sheets

    try:
        return xls_sheets(data)
    except XLRDError as error:
        if "encrypted" in str(error) or "EncryptedPackage".encode("utf-16-le") in data:
            raise _PASSWORD.about(None) from None
        raise


def _check_size(archive: zipfile.ZipFile) -> None:
    """An XML element takes far more memory than its bytes, so those are counted too."""
    parts, remedy = archive.infolist(), "Delete what is not used, or save the cards as CSV."
    if sum(part.file_size for part in parts) > limits.UNPACKED_BYTES:
        most = limits.UNPACKED_BYTES // limits.MEGABYTE
        raise worded_error(f"the workbook unpacks to over {most} MB", remedy)
    for xml in (archive.read(part) for part in parts if part.filename.endswith(".xml")):
        if xml.count(b"</") + xml.count(b"/>") > limits.WORKBOOK_ELEMENTS:
            cause = f"a part of the workbook has over {limits.WORKBOOK_ELEMENTS:,} XML elements"
            raise worded_error(cause, remedy)


def _chosen(sheets: Sequence[Worksheet], wanted: SheetWanted) -> ChosenSheet:
    named = {sheet.name: sheet for sheet in sheets}
    if not named:
        raise LookupError("no sheet was found")
    likely = (each for each in named if _letters(each) == _letters(wanted.likely) != "")
    if (name := next(likely, None) if wanted.name is None else wanted.name) is None:
        return _likeliest(sheets, wanted.columns)
    if name not in named:
        raise worded_error(f'the workbook has no sheet "{name}"', suggest(name, named)).about(name)
    return _whole(named[name])


def _letters(name: str) -> str:
    """A deck called event-cards or event_cards means the sheet "Event Cards"."""
    return "".join(filter(str.isalnum, tidy(name).casefold()))


def _likeliest(sheets: Sequence[Worksheet], wanted: Collection[str]) -> ChosenSheet:
    """The one that names most of the game's columns. A hidden one only if no other names any."""
    scores = {
        sheet: (header.known > 0, not sheet.hidden, header.known)
        for sheet in sheets
        if (header := find_header(_rows(sheet), wanted))
    }
    if not scores:
        return ChosenSheet(sheets[0].name, [])
    best, *tied = [sheet for sheet, score in scores.items() if score == max(scores.values())]
    if tied:
        raise TiedSheets([best, *tied])
    others = [sheet for sheet in scores if sheet is not best]
    cause = f"the cards are read from {_names([best])}, and not {_names(others)}"
    choice = worded_error(cause, _how_to_choose(best))
    return _whole(best)._replace(choices=(choice,) if others else ())


def _rows(sheet: Worksheet) -> Iterator[RawRow]:
    return (part for part in sheet.parts() if isinstance(part, RawRow))


def _whole(sheet: Worksheet) -> ChosenSheet:
    merges, pictures = list[Merge](), list[SheetPicture]()

    def rows() -> Iterator[RawRow]:
        for part in sheet.parts():
            if isinstance(part, RawRow):
                yield part
            elif isinstance(part, SheetPicture):
                pictures.append(part)
            elif len(merges) <= limits.CELLS:
                merges.append(part)

    lines = limited(rows())
    return ChosenSheet(
        sheet.name, with_merges(lines, merges) if merges else lines, (), (*pictures,)
    )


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
        raise worded_error(f'sheet "{sheet.name}" spans over {limits.CELLS:,} cells', _DAMAGED)
    for number, row in enumerate(sheet.to_python(skip_empty_area=False), 1):
        if cells := {at: cell for at, cell in enumerate(map(plain, row)) if cell.value}:
            yield RawRow(number, cells)
