"""Change cells and rows of a CSV, TSV or text table, and keep every other byte."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from cardgen.core.diagnostics import InputError, worded_error
from cardgen.source.decoding import normalised
from cardgen.source.tables.cells import WIDEST, RawRow, tidy
from cardgen.source.tables.csv_writing import escaped
from cardgen.source.tables.delimited import Dialect, dialect_of, rows_in
from cardgen.source.tables.header_row import find_header
from cardgen.source.tables.workbook import is_workbook
from cardgen.source.writing.stored_text import (
    LINE_END,
    first_line_end,
    stored_text,
    unsafe,
    without_line_end,
)

# MERGED: The rows and cells of a text table as they are written, with their quotes and spaces.


class TableText(NamedTuple):
    """Each of the `rows` has its line end. `preamble` is the line that states the separator."""

    preamble: str
    rows: tuple[str, ...]
    dialect: Dialect
    line_end: str

    def changed_row(self, row: str, texts: Mapping[int, str], width: int) -> str:
        """A short row is padded to `width`, and as far as the last of the `texts`."""
        cells, all_quoted = self._cells(row), self._is_all_quoted(row)
        cells += [""] * (max(width, max(texts, default=0) + 1) - len(cells))
        for place, text in texts.items():
            cells[place] = self._changed_cell(cells[place], text, all_quoted)
        return self.dialect.separator.join(cells) + row[len(without_line_end(row)) :]

    def new_row(self, texts: Mapping[int, str], width: int, like: str) -> str:
        all_quoted = self._is_all_quoted(like)
        places = range(max(width, max(texts, default=0) + 1))
        cells = (self._changed_cell("", texts.get(place, ""), all_quoted) for place in places)
        line_end = like[len(without_line_end(like)) :] or self.line_end
        return self.dialect.separator.join(cells) + line_end

    def _cells(self, row: str) -> list[str]:
        mark = re.escape(self.dialect.separator)
        cells = without_line_end(row) + self.dialect.separator
        return re.findall(f"({_cell_pattern(self.dialect)}){mark}", cells)

    def _is_all_quoted(self, row: str) -> bool:
        if '"' not in row:
            return False
        filled = [cell.strip() for cell in self._cells(row) if cell.strip()]
        return len(filled) > 1 and all(cell.startswith('"') for cell in filled)

    def _changed_cell(self, cell: str, text: str, all_quoted: bool) -> str:
        old, text = cell.strip(" "), escaped(text)
        before, _, after = cell.partition(old) if old else (cell[:1], "", cell[1:])
        needs_quotes = any(mark in text for mark in (self.dialect.separator, '"', "\n"))
        if self.dialect.quoted and (needs_quotes or old.startswith('"') or (all_quoted and text)):
            text = '"' + text.replace('"', '""') + '"'
        return before + text.replace("\n", first_line_end(old, self.line_end)) + after


def table_text(whole_lines: str, dialect: Dialect) -> TableText:
    first_end = LINE_END.search(whole_lines)
    start = first_end.end() if first_end and dialect.stated else 0
    cell, mark = _cell_pattern(dialect), re.escape(dialect.separator)
    row = re.compile(f"{cell}(?:{mark}{cell})*+(?:{LINE_END.pattern})")
    rows = tuple(row.findall(whole_lines, start))
    return TableText(whole_lines[:start], rows, dialect, first_line_end(whole_lines))


def _cell_pattern(dialect: Dialect) -> str:
    """As the csv module reads a cell. That gives no offsets, nor the quotes that a cell had."""
    bare = rf"[^{re.escape(dialect.separator)}\r\n]*+"
    return rf'(?: *+"(?:[^"]++|"")*+")?+{bare}' if dialect.quoted else bare


class SetCell(NamedTuple):
    """A short row is padded. On the header row, a place beyond its width adds a column."""

    row: int
    place: int
    text: str


class AddRow(NamedTuple):
    """Several after the same row keep their order. After row 0 is the top of the table."""

    after: int
    cells: Mapping[int, str]


class RemoveRow(NamedTuple):
    row: int


TableChange = SetCell | AddRow | RemoveRow
_Texts = Mapping[int, str]


class _Planned(NamedTuple):
    """A row of the new table. It is the old row `number`, or a new one that follows that."""

    number: int
    cells: _Texts
    changed: _Texts
    is_new: bool = False


def edited_table(
    data: bytes,
    file: str,
    encoding: str | None,
    wanted: Collection[str],
    changes: Sequence[TableChange],
) -> bytes:
    """Rows are numbered as `RawRow` numbers them, in the table before any of the changes."""
    if is_workbook(data):
        cause = f"{file} is a workbook, which cannot be changed here"
        raise worded_error(cause, "Change it in your spreadsheet program, or save it as CSV.")
    stored = stored_text(data, file, encoding)
    read = normalised(stored.text)
    dialect = dialect_of(read, wanted)
    rows, table = rows_in(read, dialect), table_text(stored.whole_lines, dialect)
    for change in changes:
        _check(change, len(table.rows), file)
    plan = list(_plan(rows, len(table.rows), changes))
    header = found.row if (found := find_header(rows, wanted)) else RawRow(0, {})
    for way in _ways_to_quote(table, read):
        text = stored.ending_as_before(_written(way, plan, header, rows))
        if _reads_as(normalised(text), plan, dialect.separator, wanted):
            return stored.encoded(text)
    raise _refusal(file, table, plan)


def _check(change: TableChange, row_count: int, file: str) -> None:
    row, lowest = (change.after, 0) if isinstance(change, AddRow) else (change.row, 1)
    if not lowest <= row <= row_count:
        raise worded_error(f"{file} has no row {row}", "Load the table again.")
    places = [change.place] if isinstance(change, SetCell) else []
    for place in change.cells if isinstance(change, AddRow) else places:
        if not 0 <= place < WIDEST:
            raise worded_error(
                f"a table cannot have a column {place + 1}", "Choose another column."
            )


def _plan(rows: Sequence[RawRow], count: int, changes: Sequence[TableChange]) -> Iterator[_Planned]:
    present = {row.number: _texts(row) for row in rows}
    removed = {change.row for change in changes if isinstance(change, RemoveRow)}
    typed, added = dict[int, dict[int, str]](), dict[int, list[_Texts]]()
    for change in changes:
        if isinstance(change, SetCell):
            typed.setdefault(change.row, {})[change.place] = tidy(change.text)
        elif isinstance(change, AddRow):
            tidied = {place: tidy(text) for place, text in change.cells.items()}
            added.setdefault(change.after, []).append(_filled(tidied))
    for number in range(count + 1):
        if number and number not in removed:
            old, new = present.get(number, {}), typed.get(number, {})
            changed = {place: text for place, text in new.items() if text != old.get(place, "")}
            yield _Planned(number, _filled({**old, **changed}) if changed else old, changed)
        yield from (_Planned(number, cells, cells, is_new=True) for cells in added.get(number, ()))


def _ways_to_quote(table: TableText, text: str) -> tuple[TableText, ...]:
    """With tabs and no quotation mark yet, cells are quoted only if nothing else will do."""
    if table.dialect.separator == "\t" and '"' not in text:
        return table._replace(dialect=table.dialect._replace(quoted=False)), table
    return (table,)


def _written(
    table: TableText, plan: Sequence[_Planned], header: RawRow, rows: Sequence[RawRow]
) -> str:
    headings = (row.changed for row in plan if row.number == header.number and not row.is_new)
    width = max(header.width, max(next(headings, {}), default=0) + 1)
    padded_to = width if width > header.width and _relies_on_padding(rows, header) else 0
    lines = [table.preamble]
    for row in plan:
        old = table.rows[max(row.number - 1, 0)] if table.rows else ""
        if row.is_new:
            lines.append(table.new_row(row.cells, width, like=old))
        elif row.changed or (padded_to and row.cells):
            lines.append(table.changed_row(old, row.changed, padded_to))
        else:
            lines.append(old)
    return "".join(lines)


def _relies_on_padding(rows: Sequence[RawRow], header: RawRow) -> bool:
    """A cell under no heading is an error, unless all the rows are as wide as the header."""
    body = [row for row in rows if row.number > header.number]
    has_strays = any(row.cells.keys() - header.cells.keys() for row in body)
    return has_strays and all(row.width == header.width for row in body)


def _reads_as(text: str, plan: Sequence[_Planned], separator: str, wanted: Collection[str]) -> bool:
    dialect = dialect_of(text, wanted)
    try:
        found = {row.number: _texts(row) for row in rows_in(text, dialect)}
    except InputError:
        return False
    expected = {number: row.cells for number, row in enumerate(plan, 1) if row.cells}
    return found == expected and (dialect.separator == separator or not found)


def _refusal(file: str, table: TableText, plan: Sequence[_Planned]) -> InputError:
    texts = (text for row in plan for text in row.changed.values())
    if not table.dialect.quoted and any("\t" in text or "\n" in text for text in texts):
        cause = f"{file} has tabs between cells and no quotes round them"
        cause += ", so a cell cannot hold a tab or a line break"
        return worded_error(cause, "Leave it out, or save the table as CSV.")
    return unsafe(file)


def _texts(row: RawRow) -> _Texts:
    return {place: cell.value for place, cell in row.cells.items()}


def _filled(texts: _Texts) -> _Texts:
    return {place: text for place, text in texts.items() if text}
