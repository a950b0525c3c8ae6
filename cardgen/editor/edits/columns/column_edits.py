"""Move a column, and say what it is for and what its blank cells stand for."""

from typing import Literal

from cardgen.core.diagnostics import InputError
from cardgen.core.messages import Message
from cardgen.editor.edits.columns.table_columns import (
    arrange_columns,
    arrange_keys,
    set_default,
    set_meanings,
    without_meaning,
)
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.edits.tables import cells
from cardgen.editor.edits.tables.kept_pictures import keep_pictures
from cardgen.editor.edits.tables.mentions import follow_new_names
from cardgen.editor.edits.tables.new_names import RowChanges, new_names
from cardgen.editor.loaded.table_grids import TableGrid
from cardgen.game.cards import read_count

Meaning = Literal["", "name", "count", "layout", "back"]


def move_column(edit: PendingEdit, table: str, column: str, onto: str) -> EditResult:
    """Move a column to where another is now."""
    grid = edit.grid(table)
    cells.check_column(grid, column)
    cells.check_column(grid, onto)
    names = [name for name in grid.headings if name != column]
    names.insert(list(grid.headings).index(onto), column)
    if grid.kind == "inline":
        arrange_keys(edit, grid, grid.rows, {name: grid.headings[name] for name in names})
    else:
        arrange_columns(edit, grid, names)
    return EditResult(Message("edited-column-moved", heading=grid.headings[column]))


def set_column_meaning(
    edit: PendingEdit, table: str, column: str, meaning: Meaning, blank: str = ""
) -> EditResult:
    """Give a column a reserved meaning or none, and say what a `blank` cell in it stands for."""
    grid = edit.grid(table)
    cells.check_column(grid, column)
    if meaning != (old := grid.meaning_of(column)):
        _check_cells(edit, grid, column, meaning)
        chosen = without_meaning(grid, old, grid.headings)
        if meaning:
            chosen[meaning] = grid.headings[column]
        set_meanings(edit, grid, chosen)
        if "name" in (old, meaning):
            _follow_names(edit, grid, column if meaning == "name" else "")
    if grid.keys[-1] == "cards":
        set_default(
            edit, grid, column, (blank.strip() or None) if meaning in ("", "name") else None
        )
    return EditResult(Message("edited-column-meaning", heading=grid.headings[column]))


def _check_cells(edit: PendingEdit, grid: TableGrid, column: str, meaning: Meaning) -> None:
    """Refuse a meaning that the column's cells cannot have."""
    layouts = next(iter(edit.game.layouts.values()))
    for text in dict.fromkeys(row.cells.get(column, "") for row in grid.rows if not row.each):
        if meaning == "count":
            read_count(text)
        elif meaning in ("layout", "back") and text and text not in layouts:
            raise InputError("layout-unknown", name=text[:60], known=layouts)


def _follow_names(edit: PendingEdit, grid: TableGrid, column: str) -> None:
    """Keep the pictures and mentions of cards that are to be named by another column, or none."""
    name = grid.column_for("name") or ""
    changed = {row.number: {name: row.cells.get(column, "")} for row in grid.rows}
    if names := new_names(edit.game, grid, RowChanges(changed)):
        follow_new_names(edit, grid, names, cells_stay=True)
        keep_pictures(edit, grid, names, numbers_shift=False)
