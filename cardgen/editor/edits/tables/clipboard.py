"""Read cells from the clipboard as a spreadsheet program copies them, and give each its column."""

import csv
import io

from cardgen.core import limits
from cardgen.core.diagnostics import InputError
from cardgen.editor.loaded.table_grids import TableGrid
from cardgen.source.tables.cells import column_name


def pasted_rows(grid: TableGrid, column: str, text: str) -> list[dict[str, str]]:
    """Return the rows of a text pasted at `column`, with their cells by heading.

    A first line that is mostly headings says which those are. In one column it must be that
    column's own, since a value such as "Cost" may well be the heading of another.
    """
    names, lines = list(grid.shown_headings), _split(text)
    headings, first = names[names.index(column) :], lines[0] if len(lines) > 1 else []
    known = names if len(first) > 1 else [column]
    if 2 * sum(column_name(cell) in known for cell in first) > len(first):
        headings, *lines = lines
    if any(cell for line in lines for cell in line[len(headings) :]):
        raise InputError("edit-paste-too-wide")
    return [{h: cell for h, cell in zip(headings, line, strict=False) if h} for line in lines]


def _split(text: str) -> list[list[str]]:
    """Split a text into cells. An empty line is a blank cell, but the last line end starts none."""
    texts = io.StringIO(text, newline=None).readlines()
    try:
        lines = list(csv.reader(texts, csv.excel_tab, strict=True))
    except csv.Error:  # Then its quotation marks are just text.
        lines = [line.split("\t") for line in texts]
    if len(lines) > limits.CARDS:
        raise InputError("edit-paste-too-long", limit=limits.CARDS)
    return [[cell.strip() for cell in line or [""]] for line in lines]
