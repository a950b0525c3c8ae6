"""Change the cells and rows of a card table, whether it is a file or part of the game file."""

import re
from collections.abc import Mapping
from typing import Any

from cardgen.core.diagnostics import worded_error
from cardgen.editor.edits.pending_edit import PendingEdit
from cardgen.editor.views.grids import Grid, GridRow
from cardgen.game.model import Card
from cardgen.source.tables.cells import column_name
from cardgen.source.writing.csv_edits import AddRow, RemoveRow, SetCell
from cardgen.source.writing.toml_edits import Insert, Remove, Set


def row_of(grid: Grid, number: int) -> GridRow:
    if found := next((row for row in grid.rows if row.number == number), None):
        return found
    raise worded_error(f"{grid.file} has no row {number} any more", "Choose another.")


def set_cell(draft: PendingEdit, grid: Grid, row: GridRow, heading: str, text: str) -> None:
    """A column that is not there yet is added."""
    if row.written is None:
        draft.table(grid, SetCell(row.number, _place(draft, grid, heading), text))
        return
    key = _key(grid, row.written, heading)
    path = *grid.keys, row.number - 1, key
    is_removed = not text and key in row.written and _is_elsewhere(grid, row, heading)
    draft.toml(
        grid.file, Remove(path) if is_removed else Set(path, _typed(text, row.written.get(key)))
    )


def add_row(
    draft: PendingEdit, grid: Grid, after: int | None, cells: Mapping[str, str], nth: int = 0
) -> None:
    """After the last, if not `after` a row. It is the `nth` that this edit adds there."""
    after = after or max((row.number for row in grid.rows), default=grid.header_row)
    filled = {heading: text for heading, text in cells.items() if text}
    if grid.kind == "inline":
        table = {_key(grid, {}, heading): _typed(text) for heading, text in filled.items()}
        draft.toml(grid.file, Insert((*grid.keys, after + nth), table))
    else:
        draft.table(grid, AddRow(after, {_place(draft, grid, h): t for h, t in filled.items()}))


def remove_row(draft: PendingEdit, grid: Grid, row: GridRow) -> None:
    if grid.kind == "inline":
        draft.toml(grid.file, Remove((*grid.keys, row.number - 1)))
    else:
        _check_writable(grid)
        draft.table(grid, RemoveRow(row.number))


def add_column(draft: PendingEdit, grid: Grid, heading: str, text: str = "") -> None:
    """With `text` in every row that has any cell."""
    if grid.kind != "inline":
        _place(draft, grid, heading)
    for row in grid.rows if text else grid.rows[: grid.kind == "inline"]:
        set_cell(draft, grid, row, heading, text)


def has_own_row(draft: PendingEdit, card: Card) -> bool:
    """Whether its cells can be changed, and no other card's with them."""
    grid = draft.grid_of(card)
    return not grid.is_read_only and not row_of(grid, card.row).is_many


def set_cell_of(draft: PendingEdit, card: Card, heading: str, text: str) -> None:
    grid = draft.grid_of(card)
    if (row := row_of(grid, card.row)).is_many:
        cause = f"{card.name} is one of many cards that a single row makes with `each`"
        raise worded_error(
            cause, "Give it a row of its own under Cards, or change all these cards."
        )
    set_cell(draft, grid, row, heading, text)


def _place(draft: PendingEdit, grid: Grid, heading: str) -> int:
    _check_writable(grid)
    name, added = column_name(heading), draft.new_places[grid.file]
    if name not in grid.places and name not in added:
        added[name] = grid.width + len(added)
        draft.table(grid, SetCell(grid.header_row, added[name], heading))
    return grid.places[name] if name in grid.places else added[name]


def _check_writable(grid: Grid) -> None:
    if grid.is_read_only:
        kind = "a workbook" if grid.kind == "workbook" else "a JSON file or a decklist"
        cause = f"this needs a change to {grid.file}, and cardgen never rewrites {kind}"
        raise worded_error(
            cause, "Under Cards, switch to a CSV copy; or edit it in its own program."
        )


def _key(grid: Grid, table: Mapping[str, Any], heading: str) -> str:
    name = column_name(heading)
    return next((k for k in table if column_name(k) == name), grid.headings.get(name, heading))


def _is_elsewhere(grid: Grid, row: GridRow, heading: str) -> bool:
    """A column of the game file exists only while some row has it."""
    return any(column_name(heading) in other.cells for other in grid.rows if other is not row)


def _typed(text: str, was: object = None) -> str | int:
    is_number = re.fullmatch(r"0|-?[1-9][0-9]{0,14}", text) and not (was and isinstance(was, str))
    return int(text) if is_number else text
