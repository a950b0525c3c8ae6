"""The sheets of an ODS workbook, which stores each cell's shown text beside its value."""

import datetime
import io
import zipfile
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from xml.etree.ElementTree import Element, fromstring, iterparse

from cardgen.core import limits
from cardgen.source.tables import unreadable_cells
from cardgen.source.tables.cells import (
    BLANK,
    WIDEST,
    Cell,
    MergedRange,
    RawRow,
    Run,
    SheetPart,
    SheetPicture,
    Worksheet,
    plain,
    tidy,
)
from cardgen.source.tables.formatted_text import formatted_cell
from cardgen.source.tables.ods_styles import STYLE, TextStyles, restyled, text_styles

_OFFICE, _TABLE, _TEXT, _DRAW = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "drawing")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
_CELL, _COVERED = f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell"
_ROW, _COLUMN, _SHAPES = f"{_TABLE}table-row", f"{_TABLE}table-column", f"{_TABLE}shapes"
_ROWS_SPANNED, _COLUMNS_SPANNED = f"{_TABLE}number-rows-spanned", f"{_TABLE}number-columns-spanned"
_PARAGRAPH = f"{_TEXT}p"
_PLAIN_FONT = Run("")

# A cell, after the columns that it is repeated in.
_PlacedCell = tuple[range, Element]


def ods_sheets(data: bytes) -> list[Worksheet]:
    tables, own_styles = list[dict[str, str]](), list[Element]()
    for element in _elements(data):
        if element.tag == f"{STYLE}style":
            own_styles.append(element)
        elif element.tag == f"{_TABLE}table":
            tables.append(dict(element.attrib))
    hidden = {
        style.get(f"{STYLE}name")
        for style in own_styles
        if any(part.get(f"{_TABLE}display") == "false" for part in style)
    }
    styles = text_styles([*_named_styles(data), *own_styles])
    return [
        Worksheet(
            table.get(f"{_TABLE}name", ""),
            table.get(f"{_TABLE}style-name", "") in hidden,
            partial(_parts, data, index, styles, bool(own_styles)),
        )
        for index, table in enumerate(tables)
    ]


def _named_styles(data: bytes) -> list[Element]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "styles.xml" not in archive.namelist():
            return []
        return fromstring(archive.read("styles.xml")).findall(f"{_OFFICE}styles/{STYLE}style")


def _elements(data: bytes) -> Iterator[Element]:
    """Each as it ends. A row is emptied once it has been seen, so that none stays in memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open("content.xml") as content:
        for _, element in iterparse(content):
            yield element
            if element.tag == _ROW:
                element.clear()


def _contents(data: bytes, index: int) -> Iterator[Element]:
    """Give one sheet's columns, its rows, and the shapes that are fixed to no cell."""
    for element in _elements(data):
        if element.tag in (_ROW, _COLUMN, _SHAPES) and not index:
            yield element
        elif element.tag == f"{_TABLE}table" and (index := index - 1) < 0:
            return


def _parts(data: bytes, index: int, styles: TextStyles, styled: bool) -> Iterator[SheetPart]:
    number, column_styles = 1, list[str | None]()
    for element in _contents(data, index):
        if element.tag == _SHAPES:
            yield from (SheetPicture() for shape in element if _has_picture(shape))
        elif element.tag == _COLUMN:
            times = min(_times(element, "number-columns-repeated"), WIDEST - len(column_styles))
            column_styles += [element.get(f"{_TABLE}default-cell-style-name")] * times
        else:
            placed = list(_placed(element))
            yield from _merges_and_pictures(placed, number)
            of_row = element.get(f"{_TABLE}default-cell-style-name")
            cells = dict(_filled(placed, of_row, column_styles, styles, styled))
            times = _times(element, "number-rows-repeated")
            hidden = element.get(f"{_TABLE}visibility", "visible") != "visible"
            yield from (RawRow(number + n, cells, hidden) for n in range(times if cells else 0))
            number += times


def _placed(row: Element) -> Iterator[_PlacedCell]:
    start = 0
    for element in (element for element in row if element.tag in (_CELL, _COVERED)):
        end = start + _times(element, "number-columns-repeated")
        yield range(start, min(end, WIDEST)), element
        start = end


def _merges_and_pictures(
    row: Sequence[_PlacedCell], number: int
) -> Iterator[MergedRange | SheetPicture]:
    for places, element in row:
        down, across = int(element.get(_ROWS_SPANNED, 1)), int(element.get(_COLUMNS_SPANNED, 1))
        if down > 1 or across > 1:
            yield from (
                MergedRange(number, number + down - 1, at, at + across - 1) for at in places
            )
        if any(child.tag != _PARAGRAPH and _has_picture(child) for child in element):
            yield SheetPicture(number, places.start)


def _has_picture(element: Element) -> bool:
    """A chart has a picture too, for programs that cannot draw it."""
    frames = element.iter(f"{_DRAW}frame")
    return any(len(frame) and frame[0].tag == f"{_DRAW}image" for frame in frames)


def _filled(
    row: Sequence[_PlacedCell],
    row_style: str | None,
    column_styles: Sequence[str | None],
    styles: TextStyles,
    styled: bool,
) -> Iterator[tuple[int, Cell]]:
    for places, element in row:
        cell = BLANK if element.tag == _COVERED else _cell(element, _PLAIN_FONT, styles, styled)
        for at in places if cell != BLANK else ():
            of_column = column_styles[at] if at < len(column_styles) else None
            if (style := element.get(f"{_TABLE}style-name") or row_style or of_column) in styles:
                yield at, _cell(element, restyled(_PLAIN_FONT, style, styles), styles, styled)
            else:
                yield at, cell


def _times(element: Element, attribute: str) -> int:
    return int(element.get(_TABLE + attribute, 1))


def _cell(element: Element, font: Run, styles: TextStyles, styled: bool) -> Cell:
    formula, kind = element.get(f"{_TABLE}formula"), element.get(f"{_OFFICE}value-type")
    paragraphs = element.findall(_PARAGRAPH)
    if not paragraphs and kind is None:
        return BLANK if formula is None else unreadable_cells.unsaved(formula)
    cell = _text(paragraphs, font, styles)
    if "error" in (kind, element.get(f"{_CALC}value-type")):
        return unreadable_cells.error(cell.shown, formula)
    if (value := _value(element)) not in ("", cell.value) and not (cell.runs and kind == "string"):
        # Data tools, which write no styles, put 3.0 where a spreadsheet program would show 3.
        is_raw = not paragraphs or (not styled and cell.shown in (f"{value}.0", value.title()))
        cell = plain(value) if is_raw else cell._replace(value=value)
    return cell if formula is None else unreadable_cells.result(cell, formula)


def _value(element: Element) -> str:
    if number := element.get(f"{_OFFICE}value"):
        return plain(float(number)).value
    if date := element.get(f"{_OFFICE}date-value"):
        try:
            return plain(datetime.datetime.fromisoformat(date)).value
        except ValueError:  # Python has no years before 1.
            return date
    truth = element.get(f"{_OFFICE}boolean-value", "").upper()
    return truth or tidy(element.get(f"{_OFFICE}string-value", ""))


def _text(paragraphs: Sequence[Element], font: Run, styles: TextStyles) -> Cell:
    if len(paragraphs) == 1 and not len(paragraphs[0]) and font == _PLAIN_FONT:
        return plain(paragraphs[0].text or "")
    runs: list[Run] = []
    for paragraph in paragraphs:
        runs += islice(_runs(paragraph, font, styles), limits.CELL_CHARACTERS + 1)
        runs.append(font._replace(text="\n"))
    return formatted_cell(runs)


def _runs(element: Element, outer: Run, styles: TextStyles) -> Iterator[Run]:
    font = restyled(outer, element.get(f"{_TEXT}style-name"), styles)
    yield font._replace(text=element.text or "")
    for child in element:
        if child.tag in _SPACES:
            times = min(int(child.get(f"{_TEXT}c", 1)), 1000)
            yield font._replace(text=_SPACES[child.tag] * times)
        elif child.tag.startswith(_TEXT):
            yield from _runs(child, font, styles)
        yield font._replace(text=child.tail or "")
