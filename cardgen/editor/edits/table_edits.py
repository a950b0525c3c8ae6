"""The edits of the page's grid of cards."""

import csv
import io
from itertools import count
from pathlib import PurePosixPath

from cardgen.api.csv_conversion import column_uses, csv_copy
from cardgen.core import limits
from cardgen.core.diagnostics import InputError
from cardgen.core.file_names import portable_name
from cardgen.core.messages import Message
from cardgen.editor.edits import cells
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.views.table_grids import TableGrid
from cardgen.game.game_files import markdown_text
from cardgen.host.confined_files import ASSETS_PREFIX, find
from cardgen.source.tables.cells import column_name
from cardgen.source.writing.toml_edits import Remove, Set


def set_cell(
    edit: PendingEdit, table: str, row: str, column: str, text: str, is_new: bool = False
) -> EditResult:
    """Set a cell. The page gives its blank row a key, and that row `is_new` until it is saved."""
    grid = edit.grid(table)
    _check_column(grid, column)
    if is_new and all(each.key != row for each in grid.rows):
        cells.add_row(edit, grid, None, {column: text}, row)
        return EditResult(Message("edited-row-added"))
    found = cells.find_row(grid, row)
    cells.set_cell(edit, grid, found, column, text)
    return EditResult(Message("edited-cell", column=grid.headings[column], row=found.number))


def _check_column(grid: TableGrid, column: str) -> None:
    if column not in grid.headings:
        raise InputError("edit-column-gone", file=grid.file, column=column)


def set_card_cell(edit: PendingEdit, card: str, column: str, text: str) -> EditResult:
    found = edit.view.card(card)
    cells.set_card_cell(edit, found, column, text)
    return EditResult(Message("edited-card-cell", column=column, card=found.name))


def copy_row(edit: PendingEdit, table: str, row: str) -> EditResult:
    """Add a copy of a row under a new name. It has every cell, so it prints at once."""
    grid = edit.grid(table)
    original = cells.find_row(grid, row)
    copy, name_column = dict(original.cells), grid.column_for("name")
    if name_column and name_column in copy:
        taken = {each.cells.get(name_column) for each in grid.rows}
        names = (f"{copy[name_column]} {number}" for number in count(2))
        copy[name_column] = next(name for name in names if name not in taken)
    cells.add_row(edit, grid, original.number, copy)
    return EditResult(Message("edited-row-copied", row=original.number))


def remove_row(edit: PendingEdit, table: str, row: str) -> EditResult:
    grid = edit.grid(table)
    found = cells.find_row(grid, row)
    cells.remove_row(edit, grid, found)
    return EditResult(Message("edited-row-removed", row=found.number))


def add_column(edit: PendingEdit, table: str, heading: str) -> EditResult:
    grid, heading = edit.grid(table), heading.strip()
    if not heading or {*"{}"} & {*heading} or column_name(heading) in grid.headings:
        raise InputError("edit-heading-unusable", heading=heading)
    cells.add_column(edit, grid, heading)
    return EditResult(Message("edited-column-added", heading=heading))


def paste(edit: PendingEdit, table: str, rows: list[str], column: str, text: str) -> EditResult:
    """Paste over `rows`, from `column` on. What is left over makes new rows."""
    grid = edit.grid(table)
    _check_column(grid, column)
    pasted = _by_heading(grid, column, _parse_clipboard(text))
    by_key = {row.key: row for row in grid.rows}
    for key, new_cells in zip(rows, pasted, strict=False):
        row = by_key.get(key) or cells.find_row(grid, key)
        for heading, cell in new_cells.items():
            if cell != row.cells.get(column_name(heading), ""):
                cells.set_cell(edit, grid, row, heading, cell)
    for new_cells in pasted[len(rows) :]:
        cells.add_row(edit, grid, None, new_cells)
    return EditResult(Message("edited-rows-pasted", rows=len(pasted)))


def _parse_clipboard(text: str) -> list[list[str]]:
    """Split cells as a spreadsheet program copies them, and drop blank lines."""
    try:
        lines = list(csv.reader(io.StringIO(text, newline=None), csv.excel_tab, strict=True))
    except csv.Error:  # Then its quotation marks are just text.
        lines = [line.split("\t") for line in text.splitlines()]
    if len(lines) > limits.CARDS:
        raise InputError("edit-paste-too-long", limit=limits.CARDS)
    return [[cell.strip() for cell in line] for line in lines if any(map(str.strip, line))]


def _by_heading(grid: TableGrid, column: str, lines: list[list[str]]) -> list[dict[str, str]]:
    """Give each cell its column. A first line that is mostly headings says which those are."""
    names = list(grid.headings)
    headings = names[names.index(column) :]
    is_heading = [column_name(cell) in names for line in lines[:1] for cell in line]
    if len(lines) > 1 and 2 * sum(is_heading) > len(is_heading):
        headings, *lines = lines
    if any(cell for line in lines for cell in line[len(headings) :]):
        raise InputError("edit-paste-too-wide")
    return [{h: cell for h, cell in zip(headings, line, strict=False) if h} for line in lines]


def use_csv_copy(edit: PendingEdit, table: str) -> EditResult:
    """Point the game at a CSV copy of a table that cannot be edited. The original is kept."""
    grid, game = edit.grid(table), edit.game
    if not grid.is_read_only:
        raise InputError("edit-copy-needless", file=grid.file)
    uses = column_uses(game.nodes, game.rules, markdown_text(game.markdown))
    copy = csv_copy(find(game.root, grid.file), grid.deck, uses)
    path = PurePosixPath(grid.file.removeprefix(ASSETS_PREFIX))
    stem = f"{path.stem}-{grid.deck.name}" if grid.deck.named else path.stem
    name = edit.add_file(str(path.with_name(portable_name(stem))), ".csv", copy.data)
    edit.change_game_file(Set(grid.keys, name), Remove((*grid.keys[:-1], "sheet")))
    losses = [loss.message for loss in copy.losses]
    return EditResult(Message("edited-csv-copy", copy=name, original=grid.file, losses=losses))
