"""Change many rows of a card table at once: fill or clear a range of cells, and sort."""

import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction

from cardgen.core.messages import Message
from cardgen.core.units import exact_number
from cardgen.editor.edits.columns.table_columns import arrange_keys
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.edits.tables import cells
from cardgen.editor.edits.tables.new_names import RowChanges
from cardgen.editor.edits.tables.table_edits import keep_references
from cardgen.editor.loaded.table_grids import TableGrid, TableGridRow, grid_id
from cardgen.source.tables.reserved_columns import copies_in
from cardgen.source.writing.csv_edits import Rearrange
from cardgen.source.writing.toml_edits import Sort

# These letters have no accent that Unicode can take off, but dictionaries file them as plain ones.
_PLAIN = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "’": "'"})


def fill_cells(
    edit: PendingEdit, table: str, rows: list[str], columns: list[str], text: str | None = None
) -> EditResult:
    """Put a text in every cell of a range. With none, fill the first row's cells down."""
    grid = edit.grid(table)
    for column in columns:
        cells.check_shown(grid, column)
    by_key = {row.key: row for row in grid.rows}
    targets = [by_key.get(key) or cells.find_row(grid, key) for key in rows]
    top = targets.pop(0).cells if text is None and targets else {}
    new = {column: top.get(column, "") if text is None else text for column in columns}
    keep_references(edit, grid, RowChanges({row.number: new for row in targets}))
    for row in targets:
        cells.check_not_listed(grid, row, new)
        for column, cell in new.items():
            if cell != row.cells.get(column, ""):
                cells.set_cell(edit, grid, row, column, cell)
    count = len(targets) * len(columns)
    return EditResult(Message("edited-cells-filled", cells=count, is_cleared=text == ""))


def sort_rows(edit: PendingEdit, table: str, column: str, descending: bool = False) -> EditResult:
    """Sort the cards by a column: numbers, then words, and blanks last either way."""
    grid = edit.grid(table)
    cells.check_column(grid, column)
    cells.check_writable(grid)
    blank = "1" if grid.meaning_of(column) == "count" else grid.defaults.get(column, "")
    texts = {row.number: row.cells.get(column) or blank for row in grid.rows}
    moved: dict[int, int] = {}
    for numbers in _sections(edit, grid):
        order = sorted(numbers, key=lambda number: sort_key(texts[number]), reverse=descending)
        order.sort(key=lambda number: not texts[number])
        moved |= {old: new for old, new in zip(order, numbers, strict=True) if old != new}
    if moved:
        _move_rows(edit, grid, moved)
    return EditResult(Message("edited-rows-sorted", heading=grid.headings[column]))


def sort_key(text: str) -> tuple[bool, Fraction, list[str]]:
    """Order numbers by size, and words whatever their capitals and accents, with 9 before 10."""
    number = exact_number(text)
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    plain = plain.translate(_PLAIN)
    parts = [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", plain)]
    return number is None, number or Fraction(0), parts


def _sections(edit: PendingEdit, grid: TableGrid) -> Iterator[list[int]]:
    """Yield the numbers of the rows between two subheadings or totals, which keep their places."""
    printed = {card.row for card in edit.game.printed if grid_id(card) == grid.id}
    count = grid.column_for("count") or ""

    def is_card(row: TableGridRow) -> bool:
        copies = row.cells.get(count, "")
        return row.number in printed or bool(copies and copies_in(copies) in ("0", None))

    section: list[int] = []
    for row in grid.rows:
        if is_card(row):
            section.append(row.number)
        elif row.cells:
            yield section
            section = []
    yield section


def _move_rows(edit: PendingEdit, grid: TableGrid, moved: dict[int, int]) -> None:
    keep_references(edit, grid, RowChanges(moved=moved))
    edit.moves[grid.id].moved = moved
    if grid.kind != "inline":
        edit.change_table(grid, Rearrange(grid.header_row, moved))
        return
    rows = sorted(grid.rows, key=lambda row: moved.get(row.number, row.number))
    arrange_keys(edit, grid, rows, grid.headings)
    edit.change_inline_table(grid, Sort(grid.keys, [row.number - 1 for row in rows]))
