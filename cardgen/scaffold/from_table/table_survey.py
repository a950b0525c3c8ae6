"""Read a card table that no game describes yet: find its headings, and gather each column."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, GameError, InputError, errors, worded_error
from cardgen.core.file_names import slug
from cardgen.core.origins import Origin
from cardgen.game.cards import unique_ids
from cardgen.host.folder import File
from cardgen.scaffold.from_table.heading_words import KNOWN_HEADINGS
from cardgen.source.decoding import decode
from cardgen.source.tables.card_rows import file_rows
from cardgen.source.tables.cells import BLANK, RawRow, Record, TableRequest, column_name
from cardgen.source.tables.csv_writing import unescaped
from cardgen.source.tables.delimited import SEPARATORS
from cardgen.source.tables.headed_table import headings_to_print
from cardgen.source.tables.header_row import HEADER_WITHIN, find_header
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


class Column(NamedTuple):
    """`name` is its placeholder's, and `key` names its elements. `cells` has one for each row.

    One that is `beside` the cards lies past an empty column, or shares its heading.
    """

    heading: str
    name: str
    key: str
    cells: tuple[str, ...]
    beside: bool = False

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def longest(self) -> int:
        return max(map(len, self.cells))

    @property
    def is_varied(self) -> bool:
        """Whether its cells mostly differ, as names do and categories do not."""
        return len(set(self.filled)) > 0.7 * len(self.filled)


class Survey(NamedTuple):
    """`sheet` is blank for a text file."""

    sheet: str
    columns: tuple[Column, ...]
    diagnostics: tuple[Diagnostic, ...]


def survey(file: File) -> Survey:
    try:
        return _surveyed(file)
    except InputError as fault:
        raise GameError(fault.as_diagnostic(Origin(file.name))) from None


def _surveyed(file: File) -> Survey:
    data = file.read(limits.TABLE_BYTES)
    refuse_unsupported_binary(data)
    notes = tuple[Diagnostic, ...]()
    if is_workbook(data):
        table = read_workbook(data, file.name, TableRequest(KNOWN_HEADINGS, for_new_game=True))
        likely = _header_among([_texts(row) for row in table.rows[:HEADER_WITHIN]])
        notes = table.notes
    else:
        likely = _header_of_text(decode(data, file.name).text, file.name)
        table = read_text_table(data, file.name, TableRequest({*map(column_name, likely.values())}))
    sheet, header = table.sheet, _as_the_game_reads_it(likely, table.rows)
    blocks = list(_blocks(header))
    wanted = {name for block in blocks for name in block if name}
    rows = file_rows(
        file, TableRequest(wanted, sheet=sheet or None, for_new_game=True), _NONE_RESERVED
    )
    if errors(rows.diagnostics):
        raise GameError(*rows.diagnostics)
    main = wanted & {*max(blocks, key=len, default=[])}
    records = [record for record in rows.records if any(map(record.value, main))]
    if not records:
        raise worded_error(
            "the table has no cards", "Give it a row of headings, and a row for each card."
        )
    return Survey(
        sheet, tuple(_columns(header, records, wanted, main)), (*notes, *rows.diagnostics)
    )


def _as_the_game_reads_it(likely: _Line, lines: Sequence[RawRow]) -> _Line:
    """Take in any second row of headings, and tell twins apart. A mere repeat is headed ""."""
    header = find_header(lines, KNOWN_HEADINGS.union(map(column_name, likely.values())))
    if header is None or len(header.row.cells) > limits.COLUMNS:
        return likely
    typed = {at: text for at, text in sorted(_texts(header.row).items()) if text}
    return headings_to_print(typed, [line for line in lines if line.number > header.row.number])


def _columns(
    header: _Line, records: Sequence[Record], wanted: set[str], main: set[str]
) -> Iterator[Column]:
    headings = {column_name(heading): heading for heading in header.values() if heading}
    keys = unique_ids((slug(name) or "column" for name in headings), ())
    for (name, heading), key in zip(headings.items(), keys, strict=True):
        cells = tuple(record.cells.get(name, BLANK).shown for record in records)
        is_sparse = 2 * sum(map(bool, cells)) <= len(cells)
        beside = name not in wanted or (name not in main and is_sparse)
        yield Column(" ".join(heading.split()), name, key, cells, beside)


def _texts(row: RawRow) -> _Line:
    return {at: cell.value for at, cell in row.cells.items()}


def _header_of_text(text: str, file: str) -> _Line:
    listed = read_card_list(text, file, KNOWN_HEADINGS)
    return _texts(listed.rows[0]) if listed and listed.rows else _header_in(text)


def _header_in(text: str) -> _Line:
    """By the separator that gives familiar headings, or else the first that the rows keep to."""

    def judged(separator: str) -> tuple[tuple[int, ...], _Line]:
        lines = list(islice(_lines(text, separator), HEADER_WITHIN))
        header = _header_among(lines)
        is_kept = sum(max(line) <= max(header) for line in lines) >= 0.8 * len(lines)
        above = lines.index(header) if lines else 0
        return (_known(header), is_kept, len(header) > 1, -above, len(header)), header

    return max(map(judged, SEPARATORS), key=lambda pair: pair[0])[1]


def _lines(text: str, separator: str) -> Iterator[_Line]:
    with suppress(csv.Error):  # The reading proper says what is wrong.
        for row in csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True):
            if line := {at: unescaped(c).strip() for at, c in enumerate(row) if c.strip()}:
                yield line


def _header_among(lines: Sequence[_Line]) -> _Line:
    """Titles are narrower than the cards, so it is no later than the first row of their width."""
    if not lines:
        return {}
    usual = sorted(map(len, lines))[len(lines) // 2]
    first = next(index for index, line in enumerate(lines) if len(line) >= usual)
    likely = (line for line in lines[: first + 1] if 2 * len(line) >= usual)
    return max(likely, key=lambda line: (_known(line), len(line)))


def _known(line: _Line) -> int:
    return len(KNOWN_HEADINGS.intersection(map(column_name, line.values())))


def _blocks(header: _Line) -> Iterator[list[str]]:
    """The names in each run of headings that has no gap."""
    block: list[str] = []
    for at in sorted(header):
        block.append(column_name(header[at]))
        if at + 1 not in header:
            yield block
            block = []
