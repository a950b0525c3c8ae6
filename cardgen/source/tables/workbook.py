"""Open a workbook of any kind, choose the sheet that holds the cards, and read it."""

import io
import math
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.core.messages import Message
from cardgen.core.origins import Origin
from cardgen.source.tables.cells import (
    HiddenColumns,
    MergedRange,
    RawRow,
    RawTable,
    SheetPicture,
    TableRequest,
    Worksheet,
    clean_text,
    plain_cell,
    rows_within_limits,
    settings_place,
)
from cardgen.source.tables.header_row import find_header

ZIP_START, COMPOUND_FILE_START = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ODS_MANIFEST = "META-INF/manifest.xml"


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP_START, COMPOUND_FILE_START))


def read_workbook(data: bytes, file: str, request: TableRequest) -> RawTable:
    """Read the sheet that holds the cards, from an XLSX, ODS, XLS or XLSB."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about charts and the like.
            return _read_by_kind(data, Origin(file), request)
    except InputError:
        raise
    except Exception:  # A damaged archive fails in many ways.
        raise InputError("workbook-damaged") from None


def _read_by_kind(data: bytes, file: Origin, request: TableRequest) -> RawTable:
    if data.startswith(COMPOUND_FILE_START):
        from cardgen.source.tables.xls import xls_sheets

        return _read_cards_sheet(xls_sheets(data), file, request)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        _check_size(archive)
        names = archive.namelist()
        if _ODS_MANIFEST in names and b":encryption-data" in archive.read(_ODS_MANIFEST):
            raise InputError("workbook-password")
    if "content.xml" in names:
        from cardgen.source.tables.ods import ods_sheets

        return _read_cards_sheet(ods_sheets(data), file, request)
    from cardgen.source.tables.xlsx import xlsx_sheets

    # openpyxl does not know XLSB, and refuses any setting that it finds odd. calamine reads those.
    with suppress(ValueError, TypeError, LookupError, OSError):
        if (table := _read_cards_sheet(xlsx_sheets(data), file, request)).rows:
            return table
    table = _read_cards_sheet(_calamine_sheets(data), file, request)
    notes = (*table.notes, Diagnostic.note("workbook-values-only", file))
    return table._replace(notes=notes if table.rows else ())


def _check_size(archive: zipfile.ZipFile) -> None:
    """Refuse too many bytes, and too many XML elements, which take far more memory than bytes."""
    parts = archive.infolist()
    if sum(part.file_size for part in parts) > limits.UNPACKED_BYTES:
        raise InputError("workbook-too-large", megabytes=limits.UNPACKED_BYTES // limits.MEGABYTE)
    for xml in (archive.read(part) for part in parts if part.filename.endswith(".xml")):
        if xml.count(b"</") + xml.count(b"/>") > limits.WORKBOOK_ELEMENTS:
            raise InputError("workbook-too-many-elements", limit=limits.WORKBOOK_ELEMENTS)


def _read_cards_sheet(sheets: Sequence[Worksheet], file: Origin, request: TableRequest) -> RawTable:
    sheet, choice = _cards_sheet(sheets, request)
    notes = (Diagnostic.of("note", choice, file),) if choice else ()
    return _read_sheet(sheet)._replace(
        notes=notes,
        sheets=tuple(each.name for each in sheets),
        hidden_sheets=tuple(each.name for each in sheets if each.hidden),
    )


def _cards_sheet(
    sheets: Sequence[Worksheet], request: TableRequest
) -> tuple[Worksheet, Message | None]:
    """Choose the sheet that the game names; else one named like the deck; else the likeliest."""
    by_name = {sheet.name: sheet for sheet in sheets}
    if not by_name:
        raise LookupError("no sheet was found")
    if (name := request.sheet) is not None:
        if name not in by_name:
            raise InputError("workbook-sheet-unknown", name=name, known=by_name).about(name)
        return by_name[name], None
    deck = _comparable("cards" if request.for_new_game else request.deck)
    if namesakes := [sheet for sheet in sheets if deck and _comparable(sheet.name) == deck]:
        return namesakes[0], None
    return _likeliest_sheet(sheets, request)


def _comparable(name: str) -> str:
    """Keep only letters and digits, so that the deck event-cards finds the sheet "Event Cards"."""
    return "".join(filter(str.isalnum, clean_text(name).casefold()))


def _likeliest_sheet(
    sheets: Sequence[Worksheet], request: TableRequest
) -> tuple[Worksheet, Message | None]:
    """Choose the sheet that names most of the game's columns, and say so if there were others.

    A hidden sheet is chosen only if no other names any.
    """
    scores = {}
    for sheet in sheets:
        rows = (part for part in sheet.parts() if isinstance(part, RawRow))
        if header := find_header(rows, request.columns):
            scores[sheet] = header.known > 0, not sheet.hidden, header.known
    if len(scores) < 2:
        return next(iter(scores), sheets[0]), None
    names = {sheet: Message("sheet-name", name=sheet.name, hidden=sheet.hidden) for sheet in scores}
    top_score, place = max(scores.values()), settings_place(request.deck)
    best, *tied = [sheet for sheet, score in scores.items() if score == top_score]
    if not tied:
        chosen, others = names.pop(best), names.values()
        return best, Message(
            "workbook-sheet-chosen", chosen=chosen, others=others, place=place, example=best.name
        )
    tie = Message(
        "workbook-sheet-ambiguous",
        sheets=[names[sheet] for sheet in (best, *tied)],
        first_is_read=request.for_new_game,
        place=place,
        example=best.name,
    )
    if not request.for_new_game:
        raise InputError(tie)
    return best, tie


def _read_sheet(sheet: Worksheet) -> RawTable:
    merges, pictures, hidden = list[MergedRange](), list[SheetPicture](), list[range]()

    def read_rows() -> Iterator[RawRow]:
        for part in sheet.parts():
            if isinstance(part, RawRow):
                yield part
            elif isinstance(part, SheetPicture):
                pictures.append(part)
            elif isinstance(part, HiddenColumns):
                hidden.append(part.positions)
            elif len(merges) <= limits.CELLS:
                merges.append(part)

    rows = rows_within_limits(read_rows())
    rows = _apply_merges(rows, merges) if merges else rows
    return RawTable(rows, (), sheet.name, pictures, hidden_columns=hidden)


def _apply_merges(rows: Sequence[RawRow], merges: Iterable[MergedRange]) -> list[RawRow]:
    """Drop what merged cells hide, and repeat each in those rows below that hold anything else."""
    cells, work = {row.number: dict(row.cells) for row in rows}, 0
    numbers = sorted(cells)
    for merge in merges:
        first = cells.get(merge.top, {}).get(merge.left)
        columns = range(merge.left, merge.right + 1)
        start, end = bisect_left(numbers, merge.top), bisect_right(numbers, merge.bottom)
        for number in numbers[start:end]:
            row = cells[number]
            candidates: Collection[int] = columns if len(columns) < len(row) else list(row)
            if (work := work + 1 + len(candidates)) > limits.CELLS:
                raise InputError("workbook-too-many-merges", limit=limits.CELLS)
            for at in candidates:
                if at in columns:
                    row.pop(at, None)
            if first:
                continued = number > merge.top
                row[merge.left] = first._replace(spans=len(columns) - 1, continued=continued)
    return [
        row._replace(cells=dict(sorted(cells[row.number].items())))
        for row in rows
        if not all(cell.continued for cell in cells[row.number].values())
    ]


def _calamine_sheets(data: bytes) -> list[Worksheet]:
    """Open the sheets with calamine, which gives their bare values."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    read_rows = partial(_calamine_rows, book)
    return [
        Worksheet(sheet.name, sheet.visible != SheetVisibleEnum.Visible, partial(read_rows, index))
        for index, sheet in enumerate(book.sheets_metadata)
    ]


def _calamine_rows(book: Any, index: int) -> Iterator[RawRow]:
    sheet = book.get_sheet_by_index(index)
    if math.prod(sheet.end or (0,)) > limits.CELLS:
        raise InputError("workbook-sheet-too-large", sheet=sheet.name, limit=limits.CELLS)
    for number, row in enumerate(sheet.to_python(skip_empty_area=False), 1):
        if cells := {at: cell for at, cell in enumerate(map(plain_cell, row)) if cell.value}:
            yield RawRow(number, cells)
