"""Read a card table from an XLSX or ODS workbook."""

import datetime
import io
import re
import zipfile
from collections.abc import Collection
from typing import NamedTuple

from cardgen import limits
from cardgen.game.spreadsheet import MOST_ROWS, Grid, find_header
from cardgen.problems import Fault, listing, suggest

_DAMAGED = "Open it in your spreadsheet program, and save it again as XLSX, ODS or CSV."
_REFERENCE = re.compile(rb"""<(?:\w+:)?c\b[^>]*?\sr=["']([A-Z]+)([0-9]+)["']""")
_NO_VALUE = re.compile(
    rb'<c r="(\w+)"(?:[^>]*\st="e"|[^>]*(?<!t="str")><f\b[^>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>)'
)
_PERCENT = re.compile(rb'<xf [^>]*numFmtId="(?:9|10)"|formatCode="[^"]*%|value-type="percentage"')
_MERGED_DOWN = re.compile(
    rb'<mergeCell ref="[A-Z]+([0-9]+):[A-Z]+(?!\1")[0-9]|rows-spanned="(?!1")'
)


class Sheet(NamedTuple):
    grid: Grid
    doubts: tuple[Fault, ...]


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_workbook(data: bytes, sheet: str | None, wanted: Collection[str]) -> Sheet:
    doubts = _inspect(data)
    grids = _grids(data)
    if sheet is not None:
        if sheet not in grids:
            raise Fault(f'the workbook has no sheet "{sheet}"', suggest(sheet, grids))
        return Sheet(grids[sheet], doubts)
    scores = {name: find_header(grid, wanted).known for name, grid in grids.items() if grid}
    best = [name for name, score in scores.items() if score == max(scores.values())]
    if len(best) > 1:
        remedy = f'Name one in the game file: sheet = "{best[0]}".'
        raise Fault(f"the cards could be on any of the sheets {listing(best)}", remedy)
    return Sheet(grids[best[0]] if best else [], doubts)


def _inspect(data: bytes) -> tuple[Fault, ...]:
    """Refuse what would exhaust memory, and notice what the reader would pass over in silence."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > limits.UNPACKED_BYTES:
                most = limits.UNPACKED_BYTES // limits.MEGABYTE
                raise Fault(f"the workbook unpacks to over {most} MB", "Save the cards as CSV.")
            xml = b"".join(archive.read(name) for name in archive.namelist() if ".xml" in name)
    except Fault:
        raise
    except Exception:  # A damaged archive fails in many ways.
        raise Fault("this is not an XLSX or ODS workbook that can be read", _DAMAGED) from None
    for column, row in _REFERENCE.findall(xml):
        if len(column) > 2 or len(row) > 7 or int(row) > MOST_ROWS:
            cause = f"cell {(column + row).decode()} lies far outside any card table"
            raise Fault(cause, "Delete the unused rows and columns, or save the cards as CSV.")
    doubts = []
    if blank := [cell.decode() for cell in _NO_VALUE.findall(xml)]:
        cause = f"a formula with an error or no saved result reads as blank: {listing(blank, 5)}"
        doubts.append(Fault(cause, "Mend it in your spreadsheet program, and save again."))
    if _PERCENT.search(xml):
        cause = "a cell formatted as a percentage reads as its number, so 50% prints as 0.5"
        doubts.append(Fault(cause, "Format such cells as text, or save the cards as CSV."))
    if _MERGED_DOWN.search(xml):
        cause = "a cell merged over several rows reads as blank in all but the first"
        doubts.append(Fault(cause, "Unmerge it, and fill in each row."))
    return tuple(doubts)


def _grids(data: bytes) -> dict[str, Grid]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [book.get_sheet_by_name(name) for name in book.sheet_names]
    except CalamineError as error:
        raise Fault(f"the workbook cannot be read ({error})", _DAMAGED) from None
    grids: dict[str, Grid] = {}
    for sheet in sheets:
        rows, columns = sheet.end or (0, 0)
        if rows > MOST_ROWS or columns > limits.COLUMNS:
            cause = f'sheet "{sheet.name}" has over {MOST_ROWS:,} rows or {limits.COLUMNS} columns'
            raise Fault(cause, "Delete the unused ones, or save the cards as CSV.")
        values = sheet.to_python(skip_empty_area=False)
        grids[sheet.name] = [[as_text(value) for value in row] for row in values]
    return grids


def as_text(value: object) -> str:
    """A typed value as a spreadsheet would show it."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return str(value)
