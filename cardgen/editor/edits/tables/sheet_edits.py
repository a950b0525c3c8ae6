"""Put a downloaded sheet in the place of a deck's table, and bring back the table as it was."""

from base64 import b64decode, b64encode
from typing import Any

from cardgen.core import limits
from cardgen.core.file_names import portable_name
from cardgen.core.messages import Message
from cardgen.core.origins import Origin
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.loaded.table_grids import TableGrid


def use_sheet(edit: PendingEdit, table: str, rows: int, is_new_file: bool) -> EditResult:
    """Use the upload as a table: in its present file, or else in a new CSV."""
    grid, data = edit.grid(table), edit.upload.read(limits.TABLE_BYTES)
    if is_new_file:
        stem = portable_name(grid.deck.name) if grid.deck.named else "cards"
        _set_cards(edit, grid, edit.add_separate_file(stem, ".csv", data))
    elif not _set_file(edit, grid, grid.file, data):
        return EditResult(Message("edited-sheet-unchanged"))
    return EditResult(Message("edited-sheet-fetched", rows=rows))


def restore_table(
    edit: PendingEdit, table: str, cards: str | list[dict[str, Any]], data: str | None = None
) -> EditResult:
    """Give a deck its old `cards`. With `data`, that is a file whose bytes were replaced."""
    grid = edit.grid(table)
    if isinstance(cards, str) and data is not None:
        _set_file(edit, grid, cards, b64decode(data))
    if grid.kind == "inline" or cards != grid.file:
        _set_cards(edit, grid, cards)
    return EditResult(Message("edited-table-restored"))


def _set_cards(edit: PendingEdit, grid: TableGrid, cards: object) -> None:
    place = Origin(grid.deck.origin.file, keys=grid.keys)
    _put_in_bin(edit, grid, cards=edit.written(place))
    edit.set(place, cards)


def _set_file(edit: PendingEdit, grid: TableGrid, name: str, data: bytes) -> bool:
    """Replace a table's file, and tell whether that changes it."""
    file = edit.file(name)
    old = file.read(limits.TABLE_BYTES) if file.path.exists() else b""
    if old == data:
        return False
    edit.replace_file(name, data)
    if old:
        _put_in_bin(edit, grid, cards=name, data=b64encode(old).decode())
    return True


def _put_in_bin(edit: PendingEdit, grid: TableGrid, **table: object) -> None:
    label = Message(
        "bin-table", deck=grid.deck.name if grid.deck.named else "", rows=len(grid.rows)
    )
    edit.put_in_bin(label, "restore_table", table=grid.id, **table)
