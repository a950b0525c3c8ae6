"""The edits of the page's grid of cards."""

from collections.abc import Mapping, Sequence
from itertools import count, zip_longest
from pathlib import PurePosixPath

from cardgen.api.csv_conversion import column_uses, csv_copy
from cardgen.core.diagnostics import InputError
from cardgen.core.file_names import portable_name
from cardgen.core.messages import Message
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.edits.tables import cells
from cardgen.editor.edits.tables.clipboard import pasted_rows
from cardgen.editor.edits.tables.kept_pictures import keep_pictures, serial_columns
from cardgen.editor.edits.tables.mentions import follow_new_names
from cardgen.editor.edits.tables.new_names import RowChanges, new_names
from cardgen.editor.edits.tables.removed_rows import RemovedRow
from cardgen.editor.loaded.table_grids import TableGrid, TableGridRow, grid_id, inline_grid
from cardgen.game.game_files import markdown_text
from cardgen.host.confined_files import ASSETS_PREFIX, find
from cardgen.source.tables.cells import column_name
from cardgen.source.writing.toml_edits import Remove, Set


def set_cell(
    edit: PendingEdit, table: str, row: str, column: str, text: str, is_new: bool = False
) -> EditResult:
    """Set a cell. The page gives its blank row a key, and that row `is_new` until it is saved."""
    grid = edit.grid(table)
    cells.check_shown(grid, column)
    if is_new and all(each.key != row for each in grid.rows):
        if text.strip():
            keep_references(edit, grid, RowChanges(added=[(grid.last_number, {column: text})]))
            cells.add_row(edit, grid, grid.last_number, _with_layouts(grid, {column: text}), row)
        return EditResult(Message("edited-row-added"))
    found, heading = cells.find_row(grid, row), grid.shown_headings[column]
    cells.check_not_listed(grid, found, {column: text})
    keep_references(edit, grid, RowChanges({found.number: {column: text}}))
    cells.set_cell(edit, grid, found, column, text)
    if column != grid.column_for("name") and (name := _card_name(grid, found)):
        return EditResult(Message("edited-card-cell", column=heading, card=name))
    return EditResult(Message("edited-cell", column=heading, row=found.number))


def _with_layouts(grid: TableGrid, new: Mapping[str, str]) -> Mapping[str, str]:
    """Give a new reference card the layouts of the one before it, unless it names its own.

    The deck's layouts would not do, since they read columns that only its other cards have.
    """
    before = [row.cells for row in grid.rows if not row.makes_many_cards]
    if grid.keys[-1] != "reference" or not before:
        return new
    own = {column_name(heading): text for heading, text in new.items() if text.strip()}
    sides = (grid.column_for(side) or "" for side in ("layout", "back"))
    return own | {column: before[-1].get(column, "") for column in sides if column not in own}


def _card_name(grid: TableGrid, row: TableGridRow) -> str:
    """Return what to call a row's card in a message, or nothing if it is not one named card."""
    return "" if row.makes_many_cards else row.cells.get(grid.column_for("name") or "", "")[:60]


def keep_references(
    edit: PendingEdit, grid: TableGrid, changes: RowChanges, taken: TableGridRow | None = None
) -> Mapping[str, str]:
    """Keep the pictures and mentions of each card whose name, id or number is about to change.

    Return the cells that this adds to the row that is `taken` for a copy, or for the bin.
    """
    names, cards = new_names(edit.game, grid, changes), edit.game.printed
    of_row = [c for c in cards if c.row == taken.number and grid_id(c) == grid.id] if taken else []
    is_counted = any(grid.column_for("count") in row for row in changes.changed.values())
    is_inserted = any(after < grid.last_number for after, _ in changes.added)
    numbers_shift = bool(taken or changes.moved) or is_counted or is_inserted
    if names:
        follow_new_names(edit, grid, names)
    rows = {number for number, row in changes.changed.items() if serial_columns(grid) & {*row}}
    renumbered = [card for card in cards if card.row in rows and grid_id(card) == grid.id]
    if not (names or numbers_shift or renumbered):
        return {}
    added = keep_pictures(edit, grid, [*names, *of_row, *renumbered], numbers_shift)
    return added.get(taken.key, {}) if taken else {}


def set_card_cell(edit: PendingEdit, card: str, column: str, text: str) -> EditResult:
    found = edit.view.card(card)
    keep_references(edit, edit.grid_of(found), RowChanges({found.row: {column_name(column): text}}))
    cells.set_card_cell(edit, found, column, text)
    return EditResult(Message("edited-card-cell", column=column, card=found.name))


def copy_row(edit: PendingEdit, table: str, row: str, key: str = "") -> EditResult:
    """Add a copy of a row under a new name, and with `key`. It has every cell, so it prints."""
    grid = edit.grid(table)
    original = cells.find_row(grid, row)
    copy, name_column = dict(original.cells), grid.column_for("name")
    if name_column and name_column in copy:
        taken = {each.cells.get(name_column) for each in grid.rows}
        names = (f"{copy[name_column]} {number}" for number in count(2))
        copy[name_column] = next(name for name in names if name not in taken)
    copy |= keep_references(edit, grid, RowChanges(added=[(original.number, copy)]), original)
    cells.add_row(edit, grid, original.number, copy, key)
    return EditResult(Message("edited-row-copied", row=original.number))


def remove_row(edit: PendingEdit, table: str, row: str) -> EditResult:
    """Remove a row, and put it in the bin unless it is blank."""
    grid = edit.grid(table)
    found = cells.find_row(grid, row)
    added = keep_references(edit, grid, RowChanges(removed=[found.number]), found)
    cells.remove_row(edit, grid, found)
    removed = RemovedRow.of(grid, found, added)
    name = _card_name(grid, found)
    if removed.cells or removed.unheaded or removed.written:
        nameless = Message("bin-row", row=found.number, file=grid.file)
        label = Message("bin-card", card=name) if name else nameless
        edit.put_in_bin(label, "restore_row", table=table, removed=removed)
    if name:
        return EditResult(Message("edited-card-removed", row=found.number, card=name))
    return EditResult(Message("edited-row-removed", row=found.number))


def restore_row(edit: PendingEdit, table: str, removed: RemovedRow) -> EditResult:
    """Bring a row back from the bin, with any of its columns that have gone since."""
    grid = edit.view.grids.get(table) or _first_reference_grid(edit, table)
    after = removed.place_in(grid)
    keep_references(edit, grid, RowChanges(added=[(after, removed.cells_by_name)]))
    if grid.kind == "inline" and removed.written:
        cells.add_written_row(edit, grid, after, removed.written)
    else:
        cells.add_row(edit, grid, after, removed.cells, unheaded=removed.unheaded)
    name = removed.cells_by_name.get(grid.column_for("name") or "", "")[:60]
    return EditResult(Message("edited-row-restored", card=name))


def _first_reference_grid(edit: PendingEdit, table: str) -> TableGrid:
    """Return an empty grid for a deck's reference cards, which have none once the last has gone."""
    deck = edit.grid(table.replace("/reference", "/cards")).deck
    return inline_grid(deck, "reference", ())


def add_column(edit: PendingEdit, table: str, heading: str) -> EditResult:
    grid, heading = edit.grid(table), heading.strip()
    if not heading or {*"{}"} & {*heading} or column_name(heading) in grid.headings:
        raise InputError("edit-heading-unusable", heading=heading)
    cells.add_column(edit, grid, heading)
    return EditResult(Message("edited-column-added", heading=heading))


def paste(
    edit: PendingEdit, table: str, rows: list[str], column: str, text: str, is_search: bool = False
) -> EditResult:
    """Paste over `rows`, from `column` on. What is left makes new rows, but not under a search."""
    grid = edit.grid(table)
    cells.check_shown(grid, column)
    pasted, by_key = pasted_rows(grid, column, text), {row.key: row for row in grid.rows}
    while len(pasted) > len(rows) and not any(pasted[-1].values()):
        pasted.pop()
    if is_search and len(pasted) > len(rows):
        raise InputError("edit-paste-past-search", rows=len(pasted), shown=len(rows))
    targets = [by_key.get(key) or cells.find_row(grid, key) for key in rows[: len(pasted)]]
    named = [{column_name(heading): cell for heading, cell in row.items()} for row in pasted]
    changed = {row.number: new for row, new in zip(targets, named, strict=False)}
    for row in targets:
        cells.check_not_listed(grid, row, changed[row.number])
    end = grid.last_number
    if not _reorders_cards(grid, targets, named):
        keep_references(
            edit, grid, RowChanges(changed, added=[(end, new) for new in named[len(rows) :]])
        )
    for row, new in zip(targets, pasted, strict=False):
        for heading, cell in new.items():
            if cell != row.cells.get(column_name(heading), ""):
                cells.set_cell(edit, grid, row, heading, cell)
    for new in pasted[len(rows) :]:
        # In the game file, even a row with no cells would print as a card.
        if grid.kind != "inline" or any(new.values()):
            cells.add_row(edit, grid, end, _with_layouts(grid, new))
    return EditResult(Message("edited-rows-pasted", rows=len(pasted)))


def _reorders_cards(
    grid: TableGrid, targets: Sequence[TableGridRow], pasted: Sequence[Mapping[str, str]]
) -> bool:
    """Tell whether a paste puts existing names in other rows, and so renames no card."""
    column = grid.column_for("name") or ""
    old = [row.cells.get(column, "") for row in targets]
    new = [row.get(column) for row in pasted]
    changed = [(was, now) for was, now in zip_longest(old, new) if was != now]
    return bool({was for was, _ in changed if was} & {now for _, now in changed})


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
