"""Find the values that are renamed when a combination's lists change, and follow them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from cardgen.editor.edits.pending_edit import PendingEdit
from cardgen.editor.edits.tables import cells
from cardgen.editor.edits.tables.mentions import follow_new_names
from cardgen.editor.edits.tables.new_names import names_with
from cardgen.editor.loaded.table_grids import TableGrid, TableGridRow, grid_id
from cardgen.game.cards import each_items, expand_each
from cardgen.game.model import Card
from cardgen.source.tables.cells import column_name, plain_cell
from cardgen.source.tables.reserved_columns import copies_in

# For each list that stays, by its column, the new form of each value that is renamed.
_Renames = Mapping[str, Mapping[str, str]]


def follow_new_lists(
    edit: PendingEdit, grid: TableGrid, row: TableGridRow, each: Mapping[str, Any]
) -> None:
    """Follow the values and the cards' names that change when a row gets the lists `each`.

    A single card of the table that has such a value, as a joker may have a suit, follows too.
    """
    old, new = _values(row.each), _values(each)
    renames = {column: _renamed(old[column], new[column]) for column in old if column in new}
    singles = {other.number: other for other in grid.rows if not other.makes_many_cards}
    in_table = [card for card in edit.game.printed if grid_id(card) == grid.id]
    own = [card for card in in_table if card.row == row.number]
    following = [*own, *(card for card in in_table if card.row in singles)]
    values = {
        column: {c: renamed[c.cells[column]] for c in following if c.cells[column] in renamed}
        for column, renamed in renames.items()
        if renamed
    }
    names = names_with(edit.game, own, _future_cards(grid, row, each, own, renames))
    if names or values:
        follow_new_names(edit, grid, names, values=values)
    for column, renamed in renames.items():
        for single in singles.values():
            if text := renamed.get(single.cells.get(column, "")):
                cells.set_cell(edit, grid, single, column, text)


def _values(each: Mapping[str, Any]) -> dict[str, list[str]]:
    return {
        column_name(key): [plain_cell(item[key]).value for item in each_items(key, items)]
        for key, items in each.items()
    }


def _renamed(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    """Pair each value that goes with one that comes in its place.

    So "1 to 5" becomes "2 to 6" with no renaming: 1 goes at one end, and 6 comes at the other.
    """
    staying = {*old} & {*new}
    gone, come = _by_place(old, staying), _by_place(new, staying)
    return {
        a: b for place in gone for a, b in zip(gone[place], come[place], strict=False) if a and b
    }


def _by_place(values: Sequence[str], staying: Collection[str]) -> dict[str | None, list[str]]:
    """Group the values that do not stay by the last one before them that does."""
    groups: dict[str | None, list[str]] = defaultdict(list)
    place = None
    for value in dict.fromkeys(values):
        if value in staying:
            place = value
        else:
            groups[place].append(value)
    return groups


def _future_cards(
    grid: TableGrid,
    row: TableGridRow,
    each: Mapping[str, Any],
    own: Sequence[Card],
    renames: _Renames,
) -> Iterator[tuple[Card | None, str]]:
    """Yield the names of the row's future cards, each with the card that it is now, if any.

    Where a new list makes several of one card, the first takes its place.
    """
    waiting = defaultdict(list)
    for card in reversed(own):
        key = tuple(new.get(card.cells[c], card.cells[c]) for c, new in renames.items())
        waiting[key].append(card)
    name, count = grid.column_for("name") or "name", grid.column_for("count") or ""
    for _, written in expand_each([{**(row.written or {}), "each": each}], grid.deck.origin, name):
        texts = {column_name(key): plain_cell(cell).value for key, cell in written.items()}
        if copies_in(texts.get(count, "")) != "0":
            same = waiting[tuple(texts[column] for column in renames)]
            yield same.pop() if same and renames else None, texts.get(name, texts.get("name", ""))
