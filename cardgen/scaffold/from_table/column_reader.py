"""Read a card table that no game describes yet: find its headings, and gather each column."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, GameError, InputError, errors
from cardgen.core.file_names import slug
from cardgen.game.cards import unique_ids
from cardgen.host.confined_files import ConfinedFile
from cardgen.scaffold.from_table.column_roles import KNOWN_HEADINGS, TableColumn
from cardgen.source.decoding import decode
from cardgen.source.tables.card_rows import read_card_rows
from cardgen.source.tables.cells import BLANK_CELL, HeadedRow, RawRow, TableRequest, column_name
from cardgen.source.tables.delimited import SEPARATORS, unescape_formula
from cardgen.source.tables.headed_table import headings_to_print
from cardgen.source.tables.header_row import HEADER_SEARCH_ROWS, find_header
from cardgen.source.tables.reserved_columns import ChosenColumns
from cardgen.source.tables.table_files import (
    read_card_list,
    read_text_table,
    refuse_unsupported_binary,
)
from cardgen.source.tables.workbook import is_workbook, read_workbook

# The filled cells of a row, by position.
_Line = Mapping[int, str]
_NONE_RESERVED: ChosenColumns = {"count": False, "layout": False, "back": False}


class TableColumns(NamedTuple):
    """The columns of a card table. `sheet` is blank for a text file.

    `rows` has the number of the row that each cell of a column is in.
    """

    sheet: str
    columns: tuple[TableColumn, ...]
    rows: tuple[int, ...]
    diagnostics: tuple[Diagnostic, ...]


def read_columns(file: ConfinedFile) -> TableColumns:
    data = file.read(limits.TABLE_BYTES)
    refuse_unsupported_binary(data)
    notes = tuple[Diagnostic, ...]()
    if is_workbook(data):
        table = read_workbook(data, file.name, TableRequest(KNOWN_HEADINGS, for_new_game=True))
        candidate = _pick_header([_texts(row) for row in table.rows[:HEADER_SEARCH_ROWS]])
        notes = table.notes
    else:
        candidate = _header_of_text(decode(data, file.name).text, file.name)
        table = read_text_table(
            data, file.name, TableRequest({*map(column_name, candidate.values())})
        )
    sheet, header = table.sheet, _final_header(candidate, table.rows)
    blocks = list(_blocks(header))
    wanted = {name for block in blocks for name in block if name}
    rows = read_card_rows(
        file, TableRequest(wanted, sheet=sheet or None, for_new_game=True), _NONE_RESERVED
    )
    if errors(rows.diagnostics):
        raise GameError(*rows.diagnostics)
    main = wanted & {*max(blocks, key=len, default=[])}
    records = [record for record in rows.records if any(map(record.value, main))]
    if not records:
        raise InputError("new-table-empty")
    columns = tuple(_columns(header, records, wanted, main))
    numbers = tuple(record.number for record in records)
    return TableColumns(sheet, columns, numbers, (*notes, *rows.diagnostics))


def _final_header(candidate: _Line, lines: Sequence[RawRow]) -> _Line:
    """Return the headings as the new game will read them.

    Any second row is joined in, and equal headings are told apart. A repeated column is headed "".
    """
    header = find_header(lines, KNOWN_HEADINGS.union(map(column_name, candidate.values())))
    if header is None or len(header.row.cells) > limits.COLUMNS:
        return candidate
    typed = {position: text for position, text in sorted(_texts(header.row).items()) if text}
    return headings_to_print(typed, [line for line in lines if line.number > header.row.number])


def _columns(
    header: _Line, records: Sequence[HeadedRow], wanted: set[str], main: set[str]
) -> Iterator[TableColumn]:
    headings = {column_name(heading): heading for heading in header.values() if heading}
    keys = unique_ids((slug(name) or "column" for name in headings), ())
    for (name, heading), key in zip(headings.items(), keys, strict=True):
        cells = tuple(record.cells.get(name, BLANK_CELL).shown for record in records)
        is_sparse = 2 * sum(map(bool, cells)) <= len(cells)
        is_aside = name not in wanted or (name not in main and is_sparse)
        yield TableColumn(" ".join(heading.split()), name, key, cells, is_aside)


def _texts(row: RawRow) -> _Line:
    return {position: cell.value for position, cell in row.cells.items()}


def _header_of_text(text: str, file: str) -> _Line:
    listed = read_card_list(text, file, KNOWN_HEADINGS)
    return _texts(listed.rows[0]) if listed and listed.rows else _header_of_delimited(text)


def _header_of_delimited(text: str) -> _Line:
    """Split by the separator that gives familiar headings, or else by one that fits the rows."""

    def score(separator: str) -> tuple[tuple[int, ...], _Line]:
        lines = list(islice(_lines(text, separator), HEADER_SEARCH_ROWS))
        header = _pick_header(lines)
        fits_rows = sum(max(line) <= max(header) for line in lines) >= 0.8 * len(lines)
        above = lines.index(header) if lines else 0
        return (_count_known(header), fits_rows, len(header) > 1, -above, len(header)), header

    return max(map(score, SEPARATORS), key=lambda pair: pair[0])[1]


def _lines(text: str, separator: str) -> Iterator[_Line]:
    with suppress(csv.Error):  # The table reader reports it later.
        for row in csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True):
            if line := {n: unescape_formula(c).strip() for n, c in enumerate(row) if c.strip()}:
                yield line


def _pick_header(lines: Sequence[_Line]) -> _Line:
    """Pick the header, which is no later than the first row that is as wide as the cards' rows."""
    if not lines:
        return {}
    usual = sorted(map(len, lines))[len(lines) // 2]
    first = next(index for index, line in enumerate(lines) if len(line) >= usual)
    candidates = (line for line in lines[: first + 1] if 2 * len(line) >= usual)
    return max(candidates, key=lambda line: (_count_known(line), len(line)))


def _count_known(line: _Line) -> int:
    return len(KNOWN_HEADINGS.intersection(map(column_name, line.values())))


def _blocks(header: _Line) -> Iterator[list[str]]:
    """Yield the names in each run of headings that has no gap."""
    block: list[str] = []
    for position in sorted(header):
        block.append(column_name(header[position]))
        if position + 1 not in header:
            yield block
            block = []
