"""The rows and cells of a text table as they are written, with their quotes and spaces."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from cardgen.source.editing.stored_text import LINE_END, first_line_end, without_line_end
from cardgen.source.tables.csv_writing import escaped
from cardgen.source.tables.delimited import Dialect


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
