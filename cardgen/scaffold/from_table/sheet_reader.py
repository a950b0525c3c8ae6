"""Read a card table that no game describes yet: find each sheet's headings, and its columns."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, GameError, InputError, errors
from cardgen.core.messages import Message
from cardgen.core.origins import Origin
from cardgen.host.confined_files import ConfinedFile
from cardgen.scaffold.from_table.column_guessing import guess_uses
from cardgen.scaffold.from_table.columns import TableColumn, table_columns
from cardgen.scaffold.from_table.plan import DeckPlan
from cardgen.scaffold.from_table.vocabulary import KNOWN_HEADINGS
from cardgen.source.decoding import decode
from cardgen.source.tables.card_rows import read_card_rows
from cardgen.source.tables.cells import (
    HeadedRow,
    RawRow,
    RawTable,
    TableRequest,
    column_letters,
    column_name,
)
from cardgen.source.tables.delimited import SEPARATORS, unescape_formula
from cardgen.source.tables.headed_table import headings_to_print
from cardgen.source.tables.header_row import HEADER_SEARCH_ROWS, find_header
from cardgen.source.tables.non_card_rows import judge_rows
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


class TableSheet(NamedTuple):
    """The columns of a sheet. A text file is one sheet, whose `name` is blank.

    `rows` has the number of the row that each cell of a column is in. A sheet that is empty or
    cannot be read has no columns, and an error among its `diagnostics` says why.
    """

    name: str
    columns: tuple[TableColumn, ...] = ()
    rows: tuple[int, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()
    is_hidden: bool = False

    @property
    def problem(self) -> Message | None:
        """Why it has no cards, if it has none."""
        return next((each.message for each in errors(self.diagnostics)), None)

    def column(self, heading: str) -> TableColumn | None:
        return next((column for column in self.columns if column.heading == heading), None)


def read_sheets(file: ConfinedFile, data: bytes) -> tuple[TableSheet, ...]:
    """Read every sheet. At least one has cards, or else this raises the first one's error."""
    refuse_unsupported_binary(data)
    if is_workbook(data):
        book = read_workbook(data, file.name, TableRequest(KNOWN_HEADINGS, for_new_game=True))
        if len(book.sheets) > limits.DECKS:
            raise InputError("new-too-many-sheets", limit=limits.DECKS)
        sheets = tuple(_workbook_sheet(file, data, name, book) for name in book.sheets)
    else:
        candidate = _header_of_text(decode(data, file.name).text, file.name)
        request = TableRequest({*map(column_name, candidate.values())})
        sheets = (_sheet(file, read_text_table(data, file.name, request), candidate),)
    if not any(sheet.columns for sheet in sheets):
        raise GameError(*sheets[0].diagnostics)
    return sheets


def _workbook_sheet(file: ConfinedFile, data: bytes, name: str, book: RawTable) -> TableSheet:
    """Read one sheet. `book` has the names of all, and the rows of one."""
    try:
        request = TableRequest(KNOWN_HEADINGS, sheet=name, for_new_game=True)
        table = book if name == book.sheet else read_workbook(data, file.name, request)
        candidate = _pick_header([_texts(row) for row in table.rows[:HEADER_SEARCH_ROWS]])
        sheet = _sheet(file, table, candidate)
    except InputError as error:
        sheet = TableSheet(name, diagnostics=(error.as_diagnostic(Origin(file.name)),))
    return sheet._replace(name=name, is_hidden=name in book.hidden_sheets)


def _sheet(file: ConfinedFile, table: RawTable, candidate: _Line) -> TableSheet:
    header = _final_header(candidate, table.rows)
    blocks = list(_blocks(header))
    wanted = {name for block in blocks for name in block if name}
    request = TableRequest(wanted, sheet=table.sheet or None, for_new_game=True)
    rows = read_card_rows(file, request, _NONE_RESERVED)
    if errors(rows.diagnostics):
        return TableSheet(table.sheet, diagnostics=rows.diagnostics)
    main = wanted & {*max(blocks, key=len, default=[])}
    records = [record for record in rows.records if any(map(record.value, main))]
    records = _cards_among(records, list(_columns(header, records, main, table.hidden_columns)))
    if not records:
        raise InputError("new-table-empty")
    columns = tuple(_columns(header, records, main, table.hidden_columns))
    numbers = tuple(record.number for record in records)
    return TableSheet(table.sheet, columns, numbers, rows.diagnostics)


def _cards_among(records: Sequence[HeadedRow], columns: Sequence[TableColumn]) -> list[HeadedRow]:
    """Drop the totals and subheadings that show only once the names and the copies are known."""
    deck = DeckPlan("", True, guess_uses(columns, lambda column: 0))
    meanings = {"name": column_name(deck.named_by), "count": column_name(deck.copies)}
    verdicts = judge_rows(records, [column.name for column in columns], meanings)
    return [record for record, verdict in zip(records, verdicts, strict=True) if verdict.is_card]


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
    header: _Line, records: Sequence[HeadedRow], main: set[str], hidden: Sequence[range]
) -> Iterator[TableColumn]:
    positions = {column_name(heading): at for at, heading in header.items()}
    shown = [{name: cell.shown for name, cell in each.cells.items()} for each in records]
    for column in table_columns(header.values(), shown):
        at = positions[column.name]
        cells = [each.cells[column.name] for each in records if column.name in each.cells]
        formulas = [cell.formula for cell in cells if cell.formula is not None]
        is_sparse = 2 * sum(map(bool, column.cells)) <= len(column.cells)
        yield replace(
            column,
            is_aside=column.name not in main and is_sparse,
            is_hidden=any(at in run for run in hidden),
            # A formula that is filled down is spelt out only in its first cell.
            formula=max(formulas, key=len) if 2 * len(formulas) > len(cells) else None,
            letters=column_letters(at),
        )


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
