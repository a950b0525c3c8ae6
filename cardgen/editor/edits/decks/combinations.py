"""Add and change the rows that make a card of every combination of some lists."""

import re
from collections.abc import Sequence
from itertools import cycle
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, Field

from cardgen.core import limits
from cardgen.core.colors import BLACK, css_color
from cardgen.core.diagnostics import InputError
from cardgen.core.messages import Message
from cardgen.editor.edits.decks.renamed_values import follow_new_lists
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.edits.tables import cells
from cardgen.editor.loaded.table_grids import TableGrid, TableGridRow, grid_id
from cardgen.game.cards import each_items, expand_each
from cardgen.game.element_tree import nodes_in
from cardgen.game.language_codes import split_language
from cardgen.game.model import Card
from cardgen.source.tables.cells import column_name, plain_cell
from cardgen.source.writing.toml_edits import Set

# For the suits of a new deck. Each can be read on white.
_COLORS = ("#b3261e", "#1f4f9e", "#1e6f42", "#20242c", "#8a5a00", "#6a3d9a", "#0f6f78", "#a8326e")
_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,14}")


class ValueList(BaseModel):
    """A column, and for each of its values the cells that it fills: that one, and any others."""

    column: str
    items: Annotated[list[dict[str, str]], Field(max_length=limits.CARDS)]


class ListItem(NamedTuple):
    """One value of a list, such as a suit, in all the combinations of a table that have it."""

    grid: TableGrid
    heading: str
    value: str

    @classmethod
    def giving(cls, edit: PendingEdit, card: Card, column: str) -> "ListItem | None":
        """Return the item that fills a card's cell along with its own, if one does."""
        grid = edit.grid_of(card)
        heading = grid.kind == "inline" and cells.row_of(edit, card).list_giving(column)
        return cls(grid, heading, card.cells[column_name(heading)]) if heading else None

    def cards(self, edit: PendingEdit) -> list[Card]:
        rows = {row.number for row in self.grid.rows if self.heading in row.each}
        made = (c for c in edit.game.printed if grid_id(c) == self.grid.id and c.row in rows)
        return [card for card in made if card.cells[column_name(self.heading)] == self.value]

    def set_cell(self, edit: PendingEdit, column: str, text: str) -> None:
        for row in (row for row in self.grid.rows if row.list_giving(column) == self.heading):
            for index, item in enumerate(each_items(self.heading, row.each[self.heading])):
                if plain_cell(item[self.heading]).value == self.value:
                    key = next((key for key in item if column_name(key) == column), column)
                    path = *self.grid.keys, row.number - 1, "each", self.heading, index
                    edit.change_inline_table(self.grid, Set(path, {**item, key: text}))


def written_lists(lists: Sequence[ValueList], with_colors: bool = False) -> dict[str, Any]:
    """Return lists as `each` has them. `with_colors` gives each of the first's items a colour."""
    seen: set[str] = set()
    for each in lists:
        for heading in dict.fromkeys([each.column, *(key for item in each.items for key in item)]):
            if not heading.strip() or {*"{}"} & {*heading} or column_name(heading) in seen:
                raise InputError("edit-heading-unusable", heading=heading)
            seen.add(column_name(heading))
        if not each.items:
            raise InputError("edit-list-empty", column=each.column)
    written = {each.column: each.items for each in lists}
    if with_colors and len(lists) > 1 and "color" not in seen:
        first = lists[0]
        written[first.column] = [
            item | {"color": _color_for(item.get(first.column, ""), spare)}
            for item, spare in zip(first.items, cycle(_COLORS))
        ]
    return {column: _written_list(column, items) for column, items in written.items()}


def _color_for(value: str, spare: str) -> str:
    """Return the colour that a value names, darkened so that even yellow can be read."""
    try:
        color = css_color(value)
    except InputError:
        return spare
    return color.mixed(BLACK, 0.3).hex if value.isalpha() else spare


def _written_list(column: str, items: Sequence[dict[str, str]]) -> Any:
    def typed(text: str) -> str | int:
        return int(text) if _WHOLE_NUMBER.fullmatch(text) else text

    if any(item.keys() != {column} for item in items):
        return [{key: typed(text) for key, text in item.items()} for item in items]
    values = [typed(item[column]) for item in items]
    first, last = values[0], values[-1]
    if (
        isinstance(first, int)
        and len(values) > 2
        and values == [*range(first, first + len(values))]
    ):
        return {"from": first, "to": last}
    return values


def _without_outdated_translations(row: TableGridRow, new: ValueList) -> ValueList:
    """Blank the translations of each new value, which are those of the one that it replaces."""
    if new.column not in row.each:
        return new
    old = {plain_cell(i[new.column]).value for i in each_items(new.column, row.each[new.column])}

    def translates_it(heading: str) -> bool:
        original, _ = split_language(column_name(heading)) or ("", "")
        return original == column_name(new.column)

    items = [
        item
        if item.get(new.column) in old
        else item | {heading: "" for heading in item if translates_it(heading)}
        for item in new.items
    ]
    return ValueList(column=new.column, items=items)


def set_combination(
    edit: PendingEdit,
    table: str,
    lists: Annotated[list[ValueList], Field(min_length=1)],
    row: str = "",
) -> EditResult:
    """Change the lists of a row. With no `row`, add one at the end."""
    grid, each = _inline_grid(edit, table), written_lists(lists)
    if row:
        found = cells.find_row(grid, row)
        _check_columns_kept(edit, grid, found, lists)
        each = written_lists([_without_outdated_translations(found, one) for one in lists])
        follow_new_lists(edit, grid, found, each)
        edit.set(edit.game.origin.joined(*grid.keys, found.number - 1, "each"), each)
    else:
        cells.add_written_row(edit, grid, grid.last_number, {"each": each})
    return EditResult(Message("edited-deck", deck=grid.deck.title, key="each"))


def _check_columns_kept(
    edit: PendingEdit, grid: TableGrid, row: TableGridRow, lists: Sequence[ValueList]
) -> None:
    """Refuse to drop a column that the row's cards print or test."""
    kept = {column_name(key) for each in lists for item in each.items for key in item}
    _, first = expand_each([{"each": row.each}], grid.deck.origin)[0]
    dropped = set(map(column_name, first)) - kept - {"name", *row.cells, *grid.deck.defaults}
    cards = [c for c in edit.game.printed if grid_id(c) == grid.id and c.row == row.number]
    sides = {side for card in cards for side in (card.layout, card.back)}
    for node in nodes_in(edit.game.layouts.values(), sides):
        if needed := sorted(dropped & node.own_columns):
            raise InputError("edit-list-needed", column=needed[0], element=node.name)


def split_combination(edit: PendingEdit, table: str, row: str) -> EditResult:
    """Give each card of a combination a row, so that it can be changed by itself."""
    grid = _inline_grid(edit, table)
    found = cells.find_row(grid, row)
    rows = [written for _, written in expand_each([found.written or {}], grid.deck.origin)]
    before = [each.written for each in grid.rows]
    after = [*before[: found.number - 1], *rows, *before[found.number :]]
    edit.set(edit.game.origin.joined(*grid.keys), after)
    return EditResult(Message("edited-combination-split", rows=len(rows)))


def _inline_grid(edit: PendingEdit, table: str) -> TableGrid:
    if (grid := edit.grid(table)).kind != "inline":
        raise InputError("edit-combination-in-file", file=grid.file)
    return grid
