"""Read the sheets of an ODS workbook, which stores each cell's shown text beside its value."""

import datetime
import io
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, fromstring, iterparse

from cardgen.core import limits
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
    clean_text,
    plain_cell,
)
from cardgen.source.tables.formatted_text import formatted_cell
from cardgen.source.tables.unreadable_cells import error_cell, formula_cell, unsaved_formula_cell

_OFFICE, _TABLE, _TEXT, _DRAW, _STYLE, _FO = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "drawing", "style", "xsl-fo-compatible")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
_CELL, _COVERED = f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell"
_ROW, _COLUMN, _SHAPES = f"{_TABLE}table-row", f"{_TABLE}table-column", f"{_TABLE}shapes"
_ROWS_SPANNED, _COLUMNS_SPANNED = f"{_TABLE}number-rows-spanned", f"{_TABLE}number-columns-spanned"
_PARAGRAPH = f"{_TEXT}p"
# Each format, with the attributes that set it. LibreOffice may write a line's type alone.
_FORMAT_ATTRIBUTES = {
    "bold": (f"{_FO}font-weight",),
    "italic": (f"{_FO}font-style",),
    "struck": (f"{_STYLE}text-line-through-style", f"{_STYLE}text-line-through-type"),
    "underlined": (f"{_STYLE}text-underline-style", f"{_STYLE}text-underline-type"),
}
_OFF_VALUES = {"none", "normal", "100", "200", "300", "400", "500"}

# The columns that a cell is repeated in, and the cell.
_PlacedCell = tuple[range, Element]
# By a style's name, the formats that it switches on or off.
_TextStyles = Mapping[str | None, Mapping[str, bool]]


class _Book(NamedTuple):
    """What every sheet refers to. A data tool, unlike a spreadsheet program, writes no styles."""

    data: bytes
    styles: _TextStyles
    is_from_data_tool: bool


def ods_sheets(data: bytes) -> list[Worksheet]:
    tables, own_styles = list[dict[str, str]](), list[Element]()
    for element in _elements(data):
        if element.tag == f"{_STYLE}style":
            own_styles.append(element)
        elif element.tag == f"{_TABLE}table":
            tables.append(dict(element.attrib))
    hidden = {
        style.get(f"{_STYLE}name")
        for style in own_styles
        if any(part.get(f"{_TABLE}display") == "false" for part in style)
    }
    book = _Book(data, _text_styles([*_named_styles(data), *own_styles]), not own_styles)
    return [
        Worksheet(
            table.get(f"{_TABLE}name", ""),
            table.get(f"{_TABLE}style-name", "") in hidden,
            partial(_sheet_parts, book, index),
        )
        for index, table in enumerate(tables)
    ]


def _named_styles(data: bytes) -> list[Element]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "styles.xml" not in archive.namelist():
            return []
        return fromstring(archive.read("styles.xml")).findall(f"{_OFFICE}styles/{_STYLE}style")


def _elements(data: bytes) -> Iterator[Element]:
    """Yield each element of the content as it ends. A row is then emptied, to save memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open("content.xml") as content:
        for _, element in iterparse(content):
            yield element
            if element.tag == _ROW:
                element.clear()


def _sheet_elements(data: bytes, index: int) -> Iterator[Element]:
    """Yield one sheet's columns, its rows, and the shapes that are fixed to no cell."""
    for element in _elements(data):
        if element.tag in (_ROW, _COLUMN, _SHAPES) and not index:
            yield element
        elif element.tag == f"{_TABLE}table" and (index := index - 1) < 0:
            return


def _sheet_parts(book: _Book, index: int) -> Iterator[SheetPart]:
    number, column_styles = 1, list[str | None]()
    for element in _sheet_elements(book.data, index):
        if element.tag == _SHAPES:
            yield from (SheetPicture() for shape in element if _has_picture(shape))
        elif element.tag == _COLUMN:
            times = min(_repeats(element), MOST_SHEET_COLUMNS - len(column_styles))
            if element.get(f"{_TABLE}visibility", "visible") != "visible":
                yield HiddenColumns(range(len(column_styles), len(column_styles) + times))
            column_styles += [element.get(f"{_TABLE}default-cell-style-name")] * times
        else:
            placed = list(_placed_cells(element))
            yield from _merges_and_pictures(placed, number)
            of_row = element.get(f"{_TABLE}default-cell-style-name")
            cells = dict(_filled_cells(placed, of_row, column_styles, book))
            times = _repeats(element)
            hidden = element.get(f"{_TABLE}visibility", "visible") != "visible"
            yield from (RawRow(number + n, cells, hidden) for n in range(times if cells else 0))
            number += times


def _placed_cells(row: Element) -> Iterator[_PlacedCell]:
    start = 0
    for element in (element for element in row if element.tag in (_CELL, _COVERED)):
        end = start + _repeats(element)
        yield range(start, min(end, MOST_SHEET_COLUMNS)), element
        start = end


def _merges_and_pictures(
    row: Sequence[_PlacedCell], number: int
) -> Iterator[MergedRange | SheetPicture]:
    for places, element in row:
        down, across = int(element.get(_ROWS_SPANNED, 1)), int(element.get(_COLUMNS_SPANNED, 1))
        if down > 1 or across > 1:
            for at in places:
                yield MergedRange(number, number + down - 1, at, at + across - 1)
        if any(child.tag != _PARAGRAPH and _has_picture(child) for child in element):
            yield SheetPicture(number, places.start)


def _has_picture(element: Element) -> bool:
    """Tell whether a frame starts with an image. A chart has one too, but after its object."""
    frames = element.iter(f"{_DRAW}frame")
    return any(len(frame) and frame[0].tag == f"{_DRAW}image" for frame in frames)


def _filled_cells(
    row: Sequence[_PlacedCell],
    row_style: str | None,
    column_styles: Sequence[str | None],
    book: _Book,
) -> Iterator[tuple[int, Cell]]:
    for places, element in row:
        cell = BLANK_CELL if element.tag == _COVERED else _cell(element, PLAIN_FONT, book)
        for at in places if cell != BLANK_CELL else ():
            of_column = column_styles[at] if at < len(column_styles) else None
            style = element.get(f"{_TABLE}style-name") or row_style or of_column
            if style in book.styles:
                yield at, _cell(element, _restyled(PLAIN_FONT, style, book.styles), book)
            else:
                yield at, cell


def _repeats(element: Element) -> int:
    direction = "rows" if element.tag == _ROW else "columns"
    return int(element.get(f"{_TABLE}number-{direction}-repeated", 1))


def _cell(element: Element, font: Run, book: _Book) -> Cell:
    formula, kind = element.get(f"{_TABLE}formula"), element.get(f"{_OFFICE}value-type")
    paragraphs = element.findall(_PARAGRAPH)
    if not paragraphs and kind is None:
        return BLANK_CELL if formula is None else unsaved_formula_cell(formula)
    cell = _text_cell(paragraphs, font, book.styles)
    if "error" in (kind, element.get(f"{_CALC}value-type")):
        return error_cell(cell.shown, formula)
    value, is_formatted_text = _stored_value(element), cell.runs and kind == "string"
    if value not in ("", cell.value) and not is_formatted_text:
        # Data tools put 3.0 where a spreadsheet program would show 3.
        is_raw = book.is_from_data_tool and cell.shown in (f"{value}.0", value.title())
        cell = plain_cell(value) if is_raw or not paragraphs else cell._replace(value=value)
    return cell if formula is None else formula_cell(cell, formula)


def _stored_value(element: Element) -> str:
    if number := element.get(f"{_OFFICE}value"):
        return plain_cell(float(number)).value
    if date := element.get(f"{_OFFICE}date-value"):
        try:
            return plain_cell(datetime.datetime.fromisoformat(date)).value
        except ValueError:  # Python has no years before 1.
            return date
    truth = element.get(f"{_OFFICE}boolean-value", "").upper()
    return truth or clean_text(element.get(f"{_OFFICE}string-value", ""))


def _text_cell(paragraphs: Sequence[Element], font: Run, styles: _TextStyles) -> Cell:
    if len(paragraphs) == 1 and not len(paragraphs[0]) and font == PLAIN_FONT:
        return plain_cell(paragraphs[0].text or "")
    runs: list[Run] = []
    for paragraph in paragraphs:
        runs += islice(_runs(paragraph, font, styles), limits.CELL_CHARACTERS + 1)
        runs.append(font._replace(text="\n"))
    return formatted_cell(runs)


def _runs(element: Element, outer: Run, styles: _TextStyles) -> Iterator[Run]:
    font = _restyled(outer, element.get(f"{_TEXT}style-name"), styles)
    yield font._replace(text=element.text or "")
    for child in element:
        if child.tag in _SPACES:
            times = min(int(child.get(f"{_TEXT}c", 1)), 1000)
            yield font._replace(text=_SPACES[child.tag] * times)
        elif child.tag.startswith(_TEXT):
            yield from _runs(child, font, styles)
        yield font._replace(text=child.tail or "")


def _text_styles(elements: Iterable[Element]) -> _TextStyles:
    styles = {element.get(f"{_STYLE}name", ""): element for element in elements}

    def formats(name: str, depth: int = 0) -> dict[str, bool]:
        if not name or name not in styles or depth > limits.NESTING:
            return {}
        inherited = formats(styles[name].get(f"{_STYLE}parent-style-name", ""), depth + 1)
        properties = styles[name].find(f"{_STYLE}text-properties")
        return inherited if properties is None else inherited | _text_formats(properties.attrib)

    return {name: found for name in styles if (found := formats(name))}


def _text_formats(properties: Mapping[str, str]) -> dict[str, bool]:
    formats = {
        format: _OFF_VALUES.isdisjoint(values)
        for format, keys in _FORMAT_ATTRIBUTES.items()
        if (values := [properties[key] for key in keys if key in properties])
    }
    if position := properties.get(f"{_STYLE}text-position", "").partition(" ")[0]:
        lowered = position == "sub" or position.startswith("-")
        formats |= {"lowered": lowered, "raised": not lowered and position.strip("0.%") != ""}
    return formats


def _restyled(font: Run, name: str | None, styles: _TextStyles) -> Run:
    """Return the font as the style of that name changes it."""
    changes: Mapping[str, Any] = styles.get(name, {})
    return font._replace(**changes) if changes else font
