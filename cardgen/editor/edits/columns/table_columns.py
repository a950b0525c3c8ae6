"""Read and change a table's headings and their order, in a file or in the game file."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal

from cardgen.editor.edits.pending_edit import PendingEdit
from cardgen.editor.edits.tables import cells
from cardgen.editor.loaded.table_grids import TableGrid, TableGridRow, read_grids
from cardgen.editor.loaded.translations import languages_of
from cardgen.game.languages import translation_headings
from cardgen.source.tables.cells import RawRow, column_name
from cardgen.source.tables.reserved_columns import ChosenColumns, reserved_headings
from cardgen.source.writing.csv_edits import Rearrange, SetCell
from cardgen.source.writing.toml_edits import Set, Sort


def all_grids(edit: PendingEdit) -> dict[str, TableGrid]:
    """Return the tables of every deck, even of one that the command has left out of view."""
    decks = zip(edit.view.definition.decks, edit.game.decks, strict=True)
    unseen = (pair for pair in decks if f"{pair[0].name}/cards" not in edit.view.grids)
    more = (grid for pair in unseen for grid in read_grids(*pair, edit.game, {}))
    return edit.view.grids | {grid.id: grid for grid in more}


def columns_of(grid: TableGrid) -> set[str]:
    """Return the columns that a table gives its cards: by its cells, combinations and defaults."""
    tables = grid.deck.default_tables() if grid.keys[-1] == "cards" else ()
    defaulted = (column_name(heading) for _, table in tables for heading in table)
    return {*grid.headings, *defaulted}.union(*(r.each_columns for r in grid.rows if r.each))


def translations_of(edit: PendingEdit, grid: TableGrid, column: str) -> list[str]:
    """List the columns that translate one."""
    known = {n for code in languages_of(edit.view) for n in translation_headings([column], code)}
    return sorted(columns_of(grid) & known)


def set_meanings(edit: PendingEdit, grid: TableGrid, chosen: ChosenColumns) -> None:
    """Say which columns are the deck's name, copies, layout and back."""
    if chosen == grid.deck.columns:
        return
    spec, place = edit.view.definition.spec, grid.deck.origin / "columns"
    inherits = spec.cards is None and "columns" in spec.model_fields_set
    if chosen or inherits:
        edit.set(place, dict(chosen))
    else:
        edit.remove(place)


def without_meaning(
    grid: TableGrid, meaning: str, columns: Collection[str]
) -> dict[str, str | Literal[False]]:
    """Return the deck's choices of columns, changed so that none of `columns` has a meaning."""
    chosen = {key: heading for key, heading in grid.deck.columns.items() if key != meaning}
    if any(name in columns for name in reserved_headings(chosen).get(meaning, ())):
        chosen[meaning] = False
    return chosen


def set_default(edit: PendingEdit, grid: TableGrid, column: str, text: str | None) -> None:
    """Say what a blank cell stands for. With None it stands for nothing."""
    place, old = grid.deck.origin / "defaults", grid.deck.settings.defaults
    key = next((str(key) for key in old if column_name(key) == column), column)
    if text is not None and old.get(key) != text:
        edit.set(place / key, text)
    elif text is None and key in old:
        edit.remove(place / key)


def write_headings(edit: PendingEdit, grid: TableGrid, new: Mapping[str, str]) -> None:
    """Write a file's headings, some of them `new`, and do the same where a row repeats them.

    A heading that came from two rows, or was numbered as one of twins, is spelt out. Otherwise it
    would be read in another way once its neighbours have changed.
    """
    cells.check_writable(grid)

    def names(line: RawRow) -> dict[int, str]:
        return {at: column_name(cell.value) for at, cell in line.cells.items()}

    lines = grid.source.lines if grid.source else ()
    header = next(line for line in lines if line.number == grid.header_row)
    listed = {row.number for row in grid.rows if row.cells}
    repeats = (each for each in lines if each.number > header.number and each.number not in listed)
    for line in (header, *(each for each in repeats if names(each) == names(header))):
        for name, at in grid.places.items():
            if name in new or names(line).get(at) != name:
                edit.change_table(
                    grid, SetCell(line.number, at, new.get(name, grid.headings[name]))
                )


def arrange_columns(edit: PendingEdit, grid: TableGrid, names: Sequence[str]) -> None:
    """Give a file just these columns, in this order. Those with no heading keep their places."""
    write_headings(edit, grid, {})
    added = edit.added_columns[grid.file]
    places, width = {**grid.places, **added}, grid.width + len(added)
    removed = {at for name, at in places.items() if name not in names}
    in_turn, headed = (places[name] for name in names), set(places.values())
    order = [next(in_turn) if at in headed else at for at in range(width) if at not in removed]
    edit.change_table(grid, Rearrange(grid.header_row, places=order, width=width))


def arrange_keys(
    edit: PendingEdit,
    grid: TableGrid,
    rows: Sequence[TableGridRow],
    headings: Mapping[str, str],
) -> None:
    """Make rows of the game file, which will stand in this order, list their columns as given.

    A column's turn is where it first occurs, so the first row may need blank cells.
    """
    rank = {name: at for at, name in enumerate(headings)}

    def in_order(keys: Sequence[str]) -> list[str]:
        return sorted(keys, key=lambda key: rank.get(column_name(key), -1))

    keys = {row.number: list(row.written or ()) for row in rows}
    met = dict.fromkeys(column_name(key) for each in keys.values() for key in in_order(each))
    if [name for name in met if name in rank] != list(rank) and not rows[0].each:
        first = keys[rows[0].number]
        for name in [name for name in rank if name not in map(column_name, first)]:
            edit.change_inline_table(
                grid, Set((*grid.keys, rows[0].number - 1, headings[name]), "")
            )
            first.append(headings[name])
    for row in rows:
        if (order := in_order(keys[row.number])) != keys[row.number] and not row.each:
            edit.change_inline_table(grid, Sort((*grid.keys, row.number - 1), order))
