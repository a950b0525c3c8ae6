"""The sheets of an ODS workbook, which stores each cell's shown text beside its value."""

import datetime
import io
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from xml.etree.ElementTree import Element, iterparse

from cardgen import limits
from cardgen.source.tables.cells import (
    BLANK,
    MERGED,
    NO_RESULT,
    WIDEST,
    Cell,
    RawRow,
    Worksheet,
    plain,
    tidy,
)

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
_CELLS = (f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell")


def ods_sheets(data: bytes) -> list[Worksheet]:
    hidden: set[str | None] = set()
    tables: list[dict[str, str]] = []
    styled = False
    for element in _elements(data):
        if element.tag == f"{_STYLE}style":
            styled = True
            if any(part.get(f"{_TABLE}display") == "false" for part in element):
                hidden.add(element.get(f"{_STYLE}name"))
        elif element.tag == f"{_TABLE}table":
            tables.append(dict(element.attrib))
    return [
        Worksheet(
            table.get(f"{_TABLE}name", ""),
            table.get(f"{_TABLE}style-name", "") in hidden,
            partial(_lines, data, index, styled),
        )
        for index, table in enumerate(tables)
    ]


def _elements(data: bytes) -> Iterator[Element]:
    """Each as it ends. A row is emptied once it has been seen, so that none stays in memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open("content.xml") as content:
        for _, element in iterparse(content):
            yield element
            if element.tag == f"{_TABLE}table-row":
                element.clear()


def _rows(data: bytes, index: int) -> Iterator[Element]:
    for element in _elements(data):
        if element.tag == f"{_TABLE}table-row" and not index:
            yield element
        elif element.tag == f"{_TABLE}table" and (index := index - 1) < 0:
            return


def _lines(data: bytes, index: int, styled: bool) -> Iterator[RawRow]:
    number = 1
    merged_until: dict[int, int] = {}
    for row in _rows(data, index):
        cells = {
            at: BLANK._replace(doubt=MERGED) for at, end in merged_until.items() if number < end
        }
        filled = False
        for at, element, cell in _filled(row, styled):
            cells[at], filled = cell, True
            merged_until[at] = number + _times(element, "number-rows-spanned")
        times = _times(row, "number-rows-repeated")
        hidden = row.get(f"{_TABLE}visibility", "visible") != "visible"
        yield from (RawRow(number + copy, cells, hidden) for copy in range(times if filled else 0))
        number += times


def _filled(row: Element, styled: bool) -> Iterator[tuple[int, Element, Cell]]:
    start = 0
    for element in (element for element in row if element.tag in _CELLS):
        end = start + _times(element, "number-columns-repeated")
        if (cell := _cell(element, styled)) != BLANK:
            yield from ((at, element, cell) for at in range(start, min(end, WIDEST)))
        start = end


def _times(element: Element, attribute: str) -> int:
    return int(element.get(_TABLE + attribute, 1))


def _cell(element: Element, styled: bool) -> Cell:
    formula, kind = element.get(f"{_TABLE}formula"), element.get(f"{_OFFICE}value-type")
    paragraphs = element.findall(f"{_TEXT}p")
    unsaved = formula is not None and kind is None and not paragraphs
    if unsaved or element.get(f"{_CALC}value-type") == "error":
        return Cell("", "", formula, NO_RESULT)
    pieces = (islice(_pieces(paragraph), limits.CELL_CHARACTERS + 1) for paragraph in paragraphs)
    shown, value = tidy("\n".join(map("".join, pieces))), _value(element)
    # Data tools, which write no styles, put 3.0 where a spreadsheet program would show 3.
    if value and (not paragraphs or (not styled and shown in (f"{value}.0", value.title()))):
        shown = value
    spans = _times(element, "number-columns-spanned") > 1
    return Cell(value or shown, shown, formula, spans=spans) if value or shown else BLANK


def _value(element: Element) -> str:
    if number := element.get(f"{_OFFICE}value"):
        return plain(float(number)).value
    if date := element.get(f"{_OFFICE}date-value"):
        with suppress(ValueError):
            return plain(datetime.datetime.fromisoformat(date)).value
    truth = element.get(f"{_OFFICE}boolean-value", "").upper()
    return truth or tidy(element.get(f"{_OFFICE}string-value", ""))


def _pieces(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if child.tag in _SPACES:
            yield _SPACES[child.tag] * min(int(child.get(f"{_TEXT}c", 1)), 1000)
        else:
            yield from _pieces(child)
        yield child.tail or ""
