"""Remove a column with its translations, say beforehand what that will do, and bring it back.

Layers that read the column stay as they are. They find a blank cell on every card, since the deck
keeps a default for it.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from pydantic import BaseModel

from cardgen.core.diagnostics import InputError
from cardgen.core.messages import Message
from cardgen.editor.edits.columns.references import Reference, find_references
from cardgen.editor.edits.columns.table_columns import (
    all_grids,
    arrange_columns,
    arrange_keys,
    set_default,
    set_meanings,
    translations_of,
    without_meaning,
)
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.edits.tables import cells
from cardgen.editor.loaded.loaded_game import LoadedGameView, SideName
from cardgen.editor.loaded.row_matching import match_rows
from cardgen.editor.loaded.table_grids import TableGrid, grid_id
from cardgen.editor.loaded.translations import rulesheet_texts
from cardgen.game.rows import Row
from cardgen.source.tables.cells import column_name
from cardgen.source.tables.reserved_columns import reserved_headings
from cardgen.source.writing.toml_edits import Remove

# So many cards are laid out without the column, to see whether their layers can do without it.
_CARDS_TRIED = 12
_SIDES: tuple[SideName, ...] = "front", "back"


class RemovedColumn(BaseModel):
    """A column that stood at `index`, with its reserved meaning and what a blank stood for."""

    heading: str
    index: int
    meaning: str = ""
    blank: str | None = None


def describe_removal(view: LoadedGameView, table: str, column: str) -> dict[str, Any]:
    """List what the user should know before a column goes. Raise the refusal if it cannot."""
    edit = PendingEdit(view, None)
    grid = edit.grid(table)
    notes, meaning = [], grid.meaning_of(column)
    if users := _users(_checked_uses(edit, grid, column)):
        blank = grid.defaults.get(column, "")
        notes.append(Message("column-removal-used", users=users, blank=blank))
    if meaning:
        notes.append(Message("column-removal-meaning", meaning=meaning))
    if others := [grid.headings[name] for name in _with_translations(edit, grid, column)[1:]]:
        notes.append(Message("column-removal-translations", headings=others))
    return {"notes": [note.text("studio") for note in notes]}


def remove_column(edit: PendingEdit, table: str, column: str) -> EditResult:
    grid = edit.grid(table)
    uses, names = _checked_uses(edit, grid, column), _with_translations(edit, grid, column)
    kept = [name for name in grid.headings if name not in names]
    remove_columns(edit, grid, names, Message("bin-column", heading=grid.headings[column]))
    for each in _readers(edit, grid):
        meaning = each.meaning_of(column)
        if meaning and each.keys[-1] == "cards":
            set_meanings(edit, each, without_meaning(each, meaning, kept))
        is_read = any(each.id in use.sources for use in uses)
        is_read |= column in map(column_name, each.deck.settings.defaults_by)
        if column != meaning and is_read:
            set_default(edit, each, column, each.defaults.get(column, ""))
        elif column in each.defaults:
            set_default(edit, each, column, None)
    return EditResult(Message("edited-column-removed", heading=grid.headings[column]))


def remove_columns(
    edit: PendingEdit, grid: TableGrid, names: Sequence[str], label: Message
) -> None:
    """Take columns out of a table, and list them in the bin as one item."""
    if grid.kind != "inline":
        arrange_columns(edit, grid, [name for name in grid.headings if name not in names])
    for row in grid.rows:
        for key in (key for key in row.written or () if column_name(key) in names):
            edit.change_inline_table(grid, Remove((*grid.keys, row.number - 1, key)))
    removed = [
        RemovedColumn(
            heading=heading, index=at, meaning=grid.meaning_of(name), blank=grid.defaults.get(name)
        )
        for at, (name, heading) in enumerate(grid.headings.items())
        if name in names
    ]
    rows = [dict(row.cells) for row in grid.rows]
    edit.put_in_bin(label, "restore_column", table=grid.id, columns=removed, rows=rows)


def _with_translations(edit: PendingEdit, grid: TableGrid, column: str) -> list[str]:
    return [column, *(n for n in translations_of(edit, grid, column) if n in grid.headings)]


def _readers(edit: PendingEdit, grid: TableGrid) -> list[TableGrid]:
    """Return a table, and those of the other decks that read its file."""
    others = all_grids(edit).values() if grid.kind == "text" else ()
    return [grid, *(each for each in others if each.file == grid.file and each.id != grid.id)]


def _users(uses: Sequence[Reference]) -> list[Message]:
    return list(dict.fromkeys(use.user for use in uses))


def _checked_uses(edit: PendingEdit, grid: TableGrid, column: str) -> list[Reference]:
    """Return the layers' references to a column. Refuse one that the game cannot do without."""
    cells.check_column(grid, column)
    cells.check_writable(grid)
    heading, meaning = grid.headings[column], grid.meaning_of(column)
    if meaning == "name" or len(_with_translations(edit, grid, column)) == len(grid.headings):
        raise InputError("column-is-needed", heading=heading, is_name=meaning == "name")
    ids = {each.id for each in _readers(edit, grid)}
    found = find_references(edit.game, rulesheet_texts(edit.view))
    uses = [each for each in found if each.column == column and each.sources & ids]
    if column == meaning:  # cardgen goes on filling in {count}, {layout} and {back}.
        return []
    needing = _users([use for use in uses if not use.is_in_layout or grid.keys[-1] != "cards"])
    if any(column in row.each_columns for row in grid.rows):
        needing.append(Message("column-user", part="each"))
    if needing:
        raise InputError("column-in-use", heading=heading, users=needing)
    if uses and _breaks_cards(edit.view, grid, column):
        raise InputError("column-cannot-be-blank", heading=heading, users=_users(uses))
    return uses


def _breaks_cards(view: LoadedGameView, grid: TableGrid, column: str) -> bool:
    """Tell whether a blank in the column gives a card an error, as it would for a colour."""
    own = (card for card in view.cards.values() if grid_id(card) == grid.id)
    kinds = {(card.layout, card.back, card.cells.get(column)): card for card in own}
    blank = Row({column: grid.defaults.get(column, "")})
    return any(
        view.side(replace(card, cells=card.cells.updated(blank), numbered=()), side).has_errors
        and not view.side(card, side).has_errors
        for card in islice(kinds.values(), _CARDS_TRIED)
        for side in _SIDES
    )


def restore_column(
    edit: PendingEdit, table: str, columns: list[RemovedColumn], rows: list[dict[str, str]]
) -> EditResult:
    """Bring columns back. `rows` are the table's old ones, by which its cards are recognised."""
    grid = edit.grid(table)
    order, chosen = list(grid.headings.items()), dict(grid.deck.columns)
    found = match_rows(rows, [row.cells for row in grid.rows], grid.column_for("name"))
    new_rows = list(grid.rows)
    for column in columns:
        if (name := column_name(column.heading)) in grid.headings:
            raise InputError("column-heading-taken", heading=column.heading, deck=grid.deck.name)
        order.insert(column.index, (name, column.heading))
        if grid.kind != "inline":
            cells.add_column(edit, grid, column.heading)
        for now, was in found.items():
            if name in rows[was]:
                cells.set_cell(edit, grid, row := new_rows[now], column.heading, rows[was][name])
                if row.written is not None:
                    new_rows[now] = row._replace(written={**row.written, column.heading: ""})
        if column.meaning and grid.column_for(column.meaning) not in grid.headings:
            is_usual = name in reserved_headings(chosen).get(column.meaning, ())
            chosen |= {} if is_usual else {column.meaning: column.heading}
        if grid.keys[-1] == "cards":
            set_default(edit, grid, name, column.blank or None)
    set_meanings(edit, grid, chosen)
    if grid.kind == "inline":
        arrange_keys(edit, grid, new_rows, dict(order))
    else:
        arrange_columns(edit, grid, [name for name, _ in order])
    lost = sum(at not in found for at, row in enumerate(grid.rows) if row.cells)
    return EditResult(Message("edited-column-restored", heading=columns[0].heading, rows=lost))
