"""Change cells and rows of a CSV, TSV or text table, and keep every other byte."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from cardgen.core.diagnostics import InputError
from cardgen.source.decoding import normalised
from cardgen.source.tables.cells import MOST_SHEET_COLUMNS, RawRow, clean_text
from cardgen.source.tables.delimited import Dialect, detect_dialect, escape_formula, parse_rows
from cardgen.source.tables.header_row import find_header
from cardgen.source.tables.workbook import is_workbook
from cardgen.source.writing.editable_text import (
    LINE_END,
    first_line_end,
    stored_text,
    without_line_end,
)


class SetCell(NamedTuple):
    """Set a cell, and pad a short row. In the header row, a new place adds a column."""

    row: int
    place: int
    text: str


class AddRow(NamedTuple):
    """Add a row after another, or after 0 for the top. Several in one place keep their order."""

    after: int
    cells: Mapping[int, str]


class RemoveRow(NamedTuple):
    row: int


class Rearrange(NamedTuple):
    """Move rows and columns, after all other changes. Nothing above the row `top` is touched.

    `rows` has the new number of each row that moves. `places` lists the columns in their new order,
    and those up to `width` that it lacks are removed.
    """

    top: int
    rows: Mapping[int, int] = {}
    places: Sequence[int] = ()
    width: int = 0


_CellChange = SetCell | AddRow | RemoveRow
TableChange = _CellChange | Rearrange
_CellTexts = Mapping[int, str]


class _PlannedRow(NamedTuple):
    """A row of the new table. It is the old row `number`, or a new one that follows that."""

    number: int
    cells: _CellTexts
    changed: _CellTexts
    is_new: bool = False


class _TableText(NamedTuple):
    """A table's rows as they are written, with their quotes, spaces and line ends.

    `preamble` is the line that states the separator, if there is one.
    """

    preamble: str
    rows: tuple[str, ...]
    dialect: Dialect
    line_end: str

    def changed_row(self, row: str, texts: Mapping[int, str], width: int) -> str:
        """Return a row with new cells. A short one is padded to `width`, or to the last of them."""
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

    def rearranged_row(self, row: str, places: Sequence[int], width: int) -> str:
        """Return a row, without its line end, with its cells in another order."""
        cells = self._cells(row)
        if not width or not row.strip():
            return without_line_end(row)
        cells += [""] * (width - len(cells))
        return self.dialect.separator.join([*(cells[at] for at in places), *cells[width:]])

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
        old, text = cell.strip(" "), escape_formula(text)
        before, _, after = cell.partition(old) if old else (cell[:1], "", cell[1:])
        needs_quotes = any(mark in text for mark in (self.dialect.separator, '"', "\n"))
        if self.dialect.quoted and (needs_quotes or old.startswith('"') or (all_quoted and text)):
            text = '"' + text.replace('"', '""') + '"'
        return before + text.replace("\n", first_line_end(old, self.line_end)) + after


def edited_table(
    data: bytes,
    file: str,
    encoding: str | None,
    wanted: Collection[str],
    changes: Sequence[TableChange],
) -> bytes:
    """Return the file with the changes made. Their row numbers are those of the old table."""
    if is_workbook(data):
        raise InputError("edit-workbook", file=file)
    if of_cells := [change for change in changes if not isinstance(change, Rearrange)]:
        data = _with_cells(data, file, encoding, wanted, of_cells)
    for change in changes:
        if isinstance(change, Rearrange):
            data = _rearranged(data, file, encoding, wanted, change)
    return data


def _rearranged(
    data: bytes, file: str, encoding: str | None, wanted: Collection[str], change: Rearrange
) -> bytes:
    stored = stored_text(data, file, encoding)
    dialect = detect_dialect(normalised(stored.text), wanted)
    table, (top, moved, places, width) = _split_rows(stored.whole_lines, dialect), change
    lines = list(table.rows)
    for number, row in enumerate(table.rows[top - 1 :], top):
        at = moved.get(number, number) - 1
        line_end = table.rows[at][len(without_line_end(table.rows[at])) :]
        lines[at] = table.rearranged_row(row, places, width) + line_end
    new_places = {old: new for new, old in enumerate(places)}
    expected = {}
    for old in parse_rows(normalised(stored.text), dialect):
        cells = _cell_texts(old)
        if old.number >= top:
            kept = (at for at in cells if at in new_places or at >= width)
            cells = {new_places.get(at, at - width + len(places)): cells[at] for at in kept}
        if cells:
            expected[moved.get(old.number, old.number)] = cells
    text = stored.with_original_ending(table.preamble + "".join(lines))
    if _cells_read(normalised(text), detect_dialect(normalised(text), wanted)) != expected:
        raise InputError("edit-unsafe", file=file)
    return stored.encode(text)


def _with_cells(
    data: bytes,
    file: str,
    encoding: str | None,
    wanted: Collection[str],
    changes: Sequence[_CellChange],
) -> bytes:
    stored = stored_text(data, file, encoding)
    read = normalised(stored.text)
    dialect = detect_dialect(read, wanted)
    rows, table = parse_rows(read, dialect), _split_rows(stored.whole_lines, dialect)
    for change in changes:
        _check_range(change, len(table.rows), file)
    plan = list(_plan(rows, len(table.rows), changes))
    header = found.row if (found := find_header(rows, wanted)) else RawRow(0, {})
    for style in _quoting_styles(table, read):
        text = stored.with_original_ending(_render(style, plan, header, rows))
        if _reads_as(normalised(text), plan, dialect.separator, wanted):
            return stored.encode(text)
    raise _unsafe_edit_error(file, table, plan)


def _split_rows(whole_lines: str, dialect: Dialect) -> _TableText:
    first_end = LINE_END.search(whole_lines)
    start = first_end.end() if first_end and dialect.stated else 0
    cell, mark = _cell_pattern(dialect), re.escape(dialect.separator)
    row = re.compile(f"{cell}(?:{mark}{cell})*+(?:{LINE_END.pattern})")
    rows = tuple(row.findall(whole_lines, start))
    return _TableText(whole_lines[:start], rows, dialect, first_line_end(whole_lines))


def _cell_pattern(dialect: Dialect) -> str:
    """Match a cell as the csv module reads one. That module gives neither offsets nor quotes."""
    bare = rf"[^{re.escape(dialect.separator)}\r\n]*+"
    return rf'(?: *+"(?:[^"]++|"")*+")?+{bare}' if dialect.quoted else bare


def _check_range(change: _CellChange, row_count: int, file: str) -> None:
    row, lowest = (change.after, 0) if isinstance(change, AddRow) else (change.row, 1)
    if not lowest <= row <= row_count:
        raise InputError("edit-row-gone", file=file, row=row)
    places = [change.place] if isinstance(change, SetCell) else []
    for place in change.cells if isinstance(change, AddRow) else places:
        if not 0 <= place < MOST_SHEET_COLUMNS:
            raise InputError("edit-column-out-of-range", column=place + 1)


def _plan(
    rows: Sequence[RawRow], count: int, changes: Sequence[_CellChange]
) -> Iterator[_PlannedRow]:
    present = {row.number: _cell_texts(row) for row in rows}
    removed = {change.row for change in changes if isinstance(change, RemoveRow)}
    edited, added = dict[int, dict[int, str]](), dict[int, list[_CellTexts]]()
    for change in changes:
        if isinstance(change, SetCell):
            edited.setdefault(change.row, {})[change.place] = clean_text(change.text)
        elif isinstance(change, AddRow):
            tidied = {place: clean_text(text) for place, text in change.cells.items()}
            added.setdefault(change.after, []).append(_without_blanks(tidied))
    for number in range(count + 1):
        if number and number not in removed:
            old, new = present.get(number, {}), edited.get(number, {})
            changed = {place: text for place, text in new.items() if text != old.get(place, "")}
            yield _PlannedRow(
                number, _without_blanks({**old, **changed}) if changed else old, changed
            )
        yield from (
            _PlannedRow(number, cells, cells, is_new=True) for cells in added.get(number, ())
        )


def _quoting_styles(table: _TableText, text: str) -> tuple[_TableText, ...]:
    """Return the styles to try. A file with tabs and no quotes gets some only as a last resort."""
    if table.dialect.separator == "\t" and '"' not in text:
        return table._replace(dialect=table.dialect._replace(quoted=False)), table
    return (table,)


def _render(
    table: _TableText, plan: Sequence[_PlannedRow], header: RawRow, rows: Sequence[RawRow]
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
    """Tell whether cells under no heading pass only because all rows are as wide as the header."""
    body = [row for row in rows if row.number > header.number]
    has_strays = any(row.cells.keys() - header.cells.keys() for row in body)
    return has_strays and all(row.width == header.width for row in body)


def _reads_as(
    text: str, plan: Sequence[_PlannedRow], separator: str, wanted: Collection[str]
) -> bool:
    dialect = detect_dialect(text, wanted)
    found = _cells_read(text, dialect)
    expected = {number: row.cells for number, row in enumerate(plan, 1) if row.cells}
    return found == expected and (dialect.separator == separator or not found)


def _cells_read(text: str, dialect: Dialect) -> dict[int, _CellTexts] | None:
    try:
        return {row.number: _cell_texts(row) for row in parse_rows(text, dialect)}
    except InputError:
        return None


def _unsafe_edit_error(file: str, table: _TableText, plan: Sequence[_PlannedRow]) -> InputError:
    texts = (text for row in plan for text in row.changed.values())
    if not table.dialect.quoted and any("\t" in text or "\n" in text for text in texts):
        return InputError("edit-cell-needs-quotes", file=file)
    return InputError("edit-unsafe", file=file)


def _cell_texts(row: RawRow) -> _CellTexts:
    return {place: cell.value for place, cell in row.cells.items()}


def _without_blanks(texts: _CellTexts) -> _CellTexts:
    return {place: text for place, text in texts.items() if text}
