"""Name the cells of a new game's table that differ from the rest of their column."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from cardgen.core.diagnostics import Diagnostic
from cardgen.game.cards import read_count
from cardgen.scaffold.from_table.column_roles import (
    GuessedRoles,
    TableColumn,
    is_color,
    is_copies,
    is_flag,
    is_short,
    is_tick,
)
from cardgen.source.tables.reserved_columns import copies_in


def odd_cell_diagnostics(
    roles: GuessedRoles, rows: Sequence[int], file: str
) -> Iterator[Diagnostic]:
    """Warn of each cell that does not suit its column's role, and note copies such as "x2"."""

    def on_card(diagnostic: Diagnostic, index: int) -> Diagnostic:
        card = roles.name.cells[index][:60] if roles.name else ""
        return replace(diagnostic, file=file, card=card or None, card_file=file, row=rows[index])

    for kind, column, suits in _expectations(roles):
        for index, cell in _cells_failing(column, suits):
            odd = Diagnostic.warning(
                "new-cell-odd", heading=column.heading, value=cell[:40], kind=kind
            )
            yield on_card(odd, index)
    if copies := roles.copies:
        for index, cell in _cells_failing(copies, str.isdecimal):
            if copies_in(cell) and is_copies(cell):
                note = Diagnostic.note(
                    "new-copies-read", heading=copies.heading, value=cell, copies=read_count(cell)
                )
                # A whole column may be written like this, so these share one line.
                yield replace(on_card(note, index), subject=note.code)


def _expectations(roles: GuessedRoles) -> Iterator[tuple[str, TableColumn, Callable[[str], bool]]]:
    """Yield each column whose cells must be of one kind, with that kind and the test for it."""
    if roles.copies:
        yield "copies", roles.copies, is_copies
    for role, column in roles.others:
        if role == "color":
            yield "color", column, is_color
        elif role in ("cost", "number"):
            yield "number", column, is_short
        elif role == "category" and is_flag(column):
            yield "tick", column, is_tick


def _cells_failing(column: TableColumn, test: Callable[[str], bool]) -> Iterator[tuple[int, str]]:
    return ((index, cell) for index, cell in enumerate(column.cells) if cell and not test(cell))
