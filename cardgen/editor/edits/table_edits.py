"""The edits of the page's grid of cards."""

import csv
import io
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import PurePosixPath

from cardgen.api.csv_copy import column_uses, csv_copy
from cardgen.core import limits
from cardgen.core.diagnostics import worded_error
from cardgen.core.file_names import portable_name
from cardgen.core.phrases import plural
from cardgen.editor.edits import cells
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.edits.uploaded import free_name
from cardgen.editor.views.grids import Grid
from cardgen.game.rulesheet_file import text_of
from cardgen.host.folder import ASSETS_PREFIX, find
from cardgen.source.tables.cells import column_name
from cardgen.source.writing.toml_edits import Remove, Set


def set_cell(draft: PendingEdit, table: str, row: int, column: str, text: str) -> EditResult:
    """A `row` beyond the last starts a new one."""
    grid = draft.grid(table)
    if all(row > each.number for each in grid.rows):
        cells.add_row(draft, grid, None, {column: text})
        return EditResult("Added a row")
    cells.set_cell(draft, grid, cells.row_of(grid, row), column, text)
    return EditResult(f"Changed “{grid.headings.get(column, column)}” in row {row}")


def set_card_cell(draft: PendingEdit, card: str, column: str, text: str) -> EditResult:
    own = draft.live.card(card)
    cells.set_cell_of(draft, own, column, text)
    return EditResult(f"Changed “{column}” of {own.name}")


def copy_row(draft: PendingEdit, table: str, row: int) -> EditResult:
    """A copy has every cell that the layout needs, so it prints at once."""
    grid = draft.grid(table)
    copied, named = dict(cells.row_of(grid, row).cells), grid.column_for("name")
    if named and named in copied:
        taken = {each.cells.get(named) for each in grid.rows}
        copied[named] = next(n for at in count(2) if (n := f"{copied[named]} {at}") not in taken)
    cells.add_row(draft, grid, row, copied)
    return EditResult(f"Added a copy of row {row}")


def remove_row(draft: PendingEdit, table: str, row: int) -> EditResult:
    grid = draft.grid(table)
    cells.remove_row(draft, grid, cells.row_of(grid, row))
    return EditResult(f"Removed row {row}")


def add_column(draft: PendingEdit, table: str, heading: str) -> EditResult:
    grid, heading = draft.grid(table), heading.strip()
    if not heading or {*"{}"} & {*heading} or column_name(heading) in grid.headings:
        cause = f'"{heading}" is blank, has a brace, or is a column already'
        raise worded_error(cause, "Choose another heading.")
    cells.add_column(draft, grid, heading)
    return EditResult(f"Added the column “{heading}”")


def paste(draft: PendingEdit, table: str, rows: list[int], column: str, text: str) -> EditResult:
    """Over `rows`, from `column` on. What is left makes new rows."""
    grid = draft.grid(table)
    pasted = _under_headings(grid, column, _copied_cells(text))
    by_number = {row.number: row for row in grid.rows}
    for number, new in zip(rows, pasted, strict=False):
        row = by_number.get(number) or cells.row_of(grid, number)
        for heading in (h for h in new if new[h] != row.cells.get(column_name(h), "")):
            cells.set_cell(draft, grid, row, heading, new[heading])
    for nth, new in enumerate(pasted[len(rows) :]):
        cells.add_row(draft, grid, None, new, nth)
    return EditResult(f"Pasted {plural(len(pasted), 'row')}")


def _copied_cells(text: str) -> list[list[str]]:
    """As spreadsheet programs put them on the clipboard."""
    try:
        lines = list(csv.reader(io.StringIO(text, newline=None), csv.excel_tab, strict=True))
    except csv.Error:  # Then its quotation marks are just text.
        lines = [line.split("\t") for line in text.splitlines()]
    if len(lines) > limits.CARDS:
        raise worded_error(f"that is over {limits.CARDS:,} rows", "Paste fewer.")
    return [[cell.strip() for cell in line] for line in lines if any(map(str.strip, line))]


def _under_headings(grid: Grid, column: str, lines: list[list[str]]) -> Sequence[Mapping[str, str]]:
    """A first line that is mostly the table's own headings says where the cells go."""
    names = list(grid.headings)
    headings = names[names.index(column) :] if column in names else names
    known = [column_name(cell) in names for line in lines[:1] for cell in line]
    if len(lines) > 1 and 2 * sum(known) > len(known):
        headings, *lines = lines
    if any(cell for line in lines for cell in line[len(headings) :]):
        cause = "the pasted cells run past the last column"
        raise worded_error(cause, "Paste further to the left, or add columns first.")
    return [{h: cell for h, cell in zip(headings, line, strict=False) if h} for line in lines]


def use_csv_copy(draft: PendingEdit, table: str) -> EditResult:
    """The original stays as it is, and the game no longer reads it."""
    grid, game = draft.grid(table), draft.game
    if not grid.is_read_only:
        raise worded_error(f"{grid.file} needs no copy", "Edit its cards as they are.")
    uses = column_uses(game.nodes, game.rules, text_of(game.markdown))
    copy = csv_copy(find(game.root, grid.file), grid.deck, uses)
    path = PurePosixPath(grid.file.removeprefix(ASSETS_PREFIX))
    stem = f"{path.stem}-{grid.deck.name}" if grid.deck.named else path.stem
    name = free_name(draft, str(path.with_name(portable_name(stem))), ".csv", copy.data)
    draft.put(name, copy.data)
    draft.in_game_file(Set(grid.keys, name), Remove((*grid.keys[:-1], "sheet")))
    losses = "".join(f". But {loss.message.text()}" for loss in copy.losses)
    return EditResult(f"The game now reads {name}, a copy of {grid.file}{losses}")
