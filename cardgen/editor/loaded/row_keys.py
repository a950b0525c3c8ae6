"""Give each row of a card table a key that stays with it, and note who changes its cells."""

import json
import secrets
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cardgen.core.checksums import checksum
from cardgen.editor.loaded.row_matching import match_rows
from cardgen.editor.loaded.table_grids import TableGrid, TableGridRow, grid_id
from cardgen.game.cards import unique_ids
from cardgen.game.model import Card
from cardgen.host.folder_watch import OUTSIDE
from cardgen.source.tables.cells import column_name


@dataclass
class RowMoves:
    """The rows that an edit removes from a table and adds to it, by the table's old numbers.

    A row in `added` is the number that it follows, and its key. An edit that sorts the rows does
    neither, and `moved` has their new numbers.
    """

    removed: list[int] = field(default_factory=list)
    added: list[tuple[int, str]] = field(default_factory=list)
    moved: dict[int, int] = field(default_factory=dict)

    def keys_by_new_number(self, rows: Sequence[TableGridRow]) -> dict[int, str]:
        removed, added = sorted(self.removed), sorted(self.added, key=lambda row: row[0])
        followed = [after for after, _ in added]

        def moved(number: int) -> int:
            number = self.moved.get(number, number)
            return number - bisect_left(removed, number) + bisect_left(followed, number)

        keys = {moved(row.number): row.key for row in rows if row.number not in removed}
        for place, (after, key) in enumerate(added, 1):
            keys[after - bisect_right(removed, after) + place] = key
        return keys


class Revision(NamedTuple):
    """A version of the files. If an edit made it, that has an `author` and its `moves` by table.

    `undone` are the tables in which an edit was undone or redone.
    """

    version: int = 0
    author: str = OUTSIDE
    moves: Mapping[str, RowMoves] = {}
    undone: Collection[str] = ()


def new_key() -> str:
    return secrets.token_hex(6)


def with_keys(grid: TableGrid, before: TableGrid | None, revision: Revision) -> TableGrid:
    """Give a grid's rows the keys that they had `before`, and the others new ones."""
    if before is None:
        return grid._replace(rows=_with_first_keys(grid))
    if grid.rows is before.rows:
        return grid
    if moves := revision.moves.get(grid.id):
        by_number, author = moves.keys_by_new_number(before.rows), revision.author
        keys = [by_number.get(row.number) for row in grid.rows]
    else:
        old, new = ([row.cells for row in each.rows] for each in (before, grid))
        found, author = match_rows(old, new, grid.column_for("name")), OUTSIDE
        if grid.id in revision.undone and len(old) == len(new):
            # The step sorted the rows, and then all are recognised, or else it changed their cells.
            found = found if len(found) == len(new) else {at: at for at in range(len(new))}
            author = revision.author
        keys = [before.rows[found[at]].key if at in found else None for at in range(len(new))]
    earlier = {row.key: row for row in before.rows}
    rows = [
        _continued(row, earlier[key], author, revision.version)
        if key in earlier
        else row._replace(key=key or new_key())
        for row, key in zip(grid.rows, keys, strict=True)
    ]
    return grid._replace(rows=rows)


def _with_first_keys(grid: TableGrid) -> list[TableGridRow]:
    """Derive keys from the whole table.

    So they hold in a fresh copy of a bundled game, and mean nothing in any other table.
    """
    content = json.dumps([grid.id, [row.written or row.cells for row in grid.rows]], default=str)
    table = checksum(content.encode())[:12]
    return [row._replace(key=f"{table}-{row.number}") for row in grid.rows]


def _continued(row: TableGridRow, earlier: TableGridRow, author: str, version: int) -> TableGridRow:
    changes, old, new = earlier.changes, earlier.cells, row.cells
    if old != new:
        columns = (name for name in {*old, *new} if old.get(name, "") != new.get(name, ""))
        changes = {**changes, **{(name, author): version for name in columns}}
    return TableGridRow(row.number, new, row.written, earlier.key, changes)


def card_keys(cards: Sequence[Card], grids: Mapping[str, TableGrid]) -> dict[str, str]:
    """Return each card's key by its id: that of its row, and with `each` its combination."""
    rows = {id: {row.number: row for row in grid.rows} for id, grid in grids.items()}

    def key(card: Card) -> str:
        row = rows[grid_id(card)][card.row]
        if not row.each:
            return row.key
        return f"{row.key}/{json.dumps([card.cells.get(column_name(name)) for name in row.each])}"

    return dict(zip((card.id for card in cards), unique_ids(map(key, cards), ()), strict=True))
