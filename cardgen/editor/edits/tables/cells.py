"""Change the cells and rows of a card table, whether it is a file or part of the game file."""

import re
from collections.abc import Mapping
from typing import Any

from cardgen.core.diagnostics import InputError
from cardgen.editor.edits.pending_edit import PendingEdit
from cardgen.editor.loaded.loaded_game import SideName
from cardgen.editor.loaded.row_keys import new_key
from cardgen.editor.loaded.table_grids import TableGrid, TableGridRow
from cardgen.game.model import Card
from cardgen.source.tables.cells import column_name
from cardgen.source.writing.csv_edits import AddRow, RemoveRow, SetCell
from cardgen.source.writing.toml_edits import Insert, Remove, Set


def find_row(grid: TableGrid, key: str) -> TableGridRow:
    if found := next((row for row in grid.rows if row.key == key), None):
        return found
    raise InputError("edit-row-lost", file=grid.file)


def check_column(grid: TableGrid, column: str) -> None:
    if column not in grid.headings:
        raise InputError("edit-column-gone", file=grid.file, column=column)


def check_shown(grid: TableGrid, column: str) -> None:
    """Refuse a column that the grid does not offer. It may offer one that has no cell yet."""
    if column not in grid.combination_headings:
        check_column(grid, column)


def check_not_listed(grid: TableGrid, row: TableGridRow, new: Mapping[str, str]) -> None:
    """Refuse a text for a cell that the lists of a combination fill."""
    if listed := [name for name in sorted(grid.listed_columns(row)) if new.get(name)]:
        raise InputError("edit-cell-is-listed", row=row.number, column=listed[0])


def row_of(edit: PendingEdit, card: Card) -> TableGridRow:
    return next(row for row in edit.grid_of(card).rows if row.number == card.row)


def set_cell(
    edit: PendingEdit, grid: TableGrid, row: TableGridRow, heading: str, text: str
) -> None:
    """Set a cell, and add its column if that is missing."""
    edit.changed_cells.append((row, column_name(heading)))
    edit.note_typed({heading: text}, row.cells, grid.id, row.number)
    if row.written is None:
        edit.change_table(grid, SetCell(row.number, _column_place(edit, grid, heading), text))
        return
    key = _key_for(grid, row.written, heading)
    path = *grid.keys, row.number - 1, key
    # A column of the game file exists only while some row has it, so its last cell is kept.
    changed = {each.key for each, name in edit.changed_cells if name == column_name(heading)}
    others = (other for other in grid.rows if other.key not in changed)
    if not text and key in row.written and any(column_name(heading) in o.cells for o in others):
        edit.change_inline_table(grid, Remove(path))
    else:
        edit.change_inline_table(grid, Set(path, _toml_value(text, row.written.get(key))))


def add_row(
    edit: PendingEdit,
    grid: TableGrid,
    after: int,
    cells: Mapping[str, str],
    key: str = "",
    unheaded: Mapping[int, str] = {},
) -> None:
    """Add a row after the one with a number. Several in one place keep their order.

    `unheaded` has texts by position, which a file takes where it has no heading.
    """
    edit.note_typed(cells, {}, grid.id)
    filled = [(heading, text) for heading, text in cells.items() if text]
    if grid.kind == "inline":
        table = {_key_for(grid, {}, heading): _toml_value(text) for heading, text in filled}
        add_written_row(edit, grid, after, table, key)
        return
    check_writable(grid)
    by_place = {_column_place(edit, grid, heading): text for heading, text in filled}
    headed = {*grid.places.values(), *edit.added_columns[grid.file].values()}
    by_place |= {place: text for place, text in unheaded.items() if place not in headed}
    edit.change_table(grid, AddRow(after, by_place))
    _note_added(edit, grid, after, key)


def add_written_row(
    edit: PendingEdit, grid: TableGrid, after: int, table: Mapping[str, Any], key: str = ""
) -> None:
    """Add a row to a table in the game file, as the TOML table that it is to be."""
    offset = sum(earlier <= after for earlier, _ in edit.moves[grid.id].added)
    edit.change_inline_table(grid, Insert((*grid.keys, after + offset), table))
    _note_added(edit, grid, after, key)


def _note_added(edit: PendingEdit, grid: TableGrid, after: int, key: str) -> None:
    is_free = key and all(row.key != key for row in grid.rows)
    edit.moves[grid.id].added.append((after, key if is_free else new_key()))


def remove_row(edit: PendingEdit, grid: TableGrid, row: TableGridRow) -> None:
    edit.moves[grid.id].removed.append(row.number)
    if grid.kind == "inline":
        edit.change_inline_table(grid, Remove((*grid.keys, row.number - 1)))
    else:
        check_writable(grid)
        edit.change_table(grid, RemoveRow(row.number))


def add_column(edit: PendingEdit, grid: TableGrid, heading: str, text: str = "") -> None:
    """Add a column with `text` in every row. In the game file, the first row holds a blank one."""
    if grid.kind != "inline":
        _column_place(edit, grid, heading)
    if text or grid.kind == "inline":
        for row in grid.rows if text else grid.rows[:1]:
            set_cell(edit, grid, row, heading, text)


def has_own_row(edit: PendingEdit, card: Card) -> bool:
    """Tell whether a card's cells can be changed, and no other card's with them."""
    grid = edit.grid_of(card)
    return not grid.is_read_only and not row_of(edit, card).makes_many_cards


def require_own_row(edit: PendingEdit, card: Card) -> TableGridRow:
    """Return a card's row, or refuse a card whose row cannot take a change of its own."""
    check_writable(edit.grid_of(card))
    if (row := row_of(edit, card)).makes_many_cards:
        raise InputError("edit-card-shares-row", card=card.name)
    return row


def set_card_cell(edit: PendingEdit, card: Card, heading: str, text: str) -> None:
    set_cell(edit, edit.grid_of(card), require_own_row(edit, card), heading, text)


def set_card_layout(edit: PendingEdit, card: Card, side: SideName, layout: str) -> None:
    """Name a side's layout in the card's row, and set a column aside for that if none is."""
    grid, meaning = edit.grid_of(card), "layout" if side == "front" else "back"
    if not (column := grid.column_for(meaning)):
        column = f"card_{meaning}"
        path = *grid.deck.origin.keys, "columns"
        edit.change_game_file(Set(path, {**grid.deck.columns, meaning: column}))
    set_card_cell(edit, card, column, layout)


def _column_place(edit: PendingEdit, grid: TableGrid, heading: str) -> int:
    """Return the place of a column in a table's file, and add the column if it is missing."""
    check_writable(grid)
    name, added = column_name(heading), edit.added_columns[grid.file]
    if name not in grid.places and name not in added:
        added[name] = grid.width + len(added)
        edit.change_table(grid, SetCell(grid.header_row, added[name], heading))
    return grid.places[name] if name in grid.places else added[name]


def check_writable(grid: TableGrid) -> None:
    if grid.is_read_only:
        raise InputError("edit-table-read-only", file=grid.file, kind=grid.kind)


def _key_for(grid: TableGrid, table: Mapping[str, Any], heading: str) -> str:
    """Return a column's key as a row of the game file spells it, or else as the other rows do."""
    name = column_name(heading)
    own = next((key for key in table if column_name(key) == name), None)
    return own or grid.headings.get(name) or grid.combination_headings.get(name, heading)


def _toml_value(text: str, old: object = None) -> str | int:
    """Return digits as a number, unless the cell held a text."""
    is_number = re.fullmatch(r"0|-?[1-9][0-9]{0,14}", text) and not (old and isinstance(old, str))
    return int(text) if is_number else text
