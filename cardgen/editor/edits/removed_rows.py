"""Record a removed row in a form that lasts, and find its place again in a changed table."""

import json
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from cardgen.editor.views.table_grids import TableGrid, TableGridRow
from cardgen.source.tables.cells import column_name


class RemovedRow(BaseModel):
    """A row's cells by heading, and where it stood: at `index`, between `above` and `below`.

    `unheaded` has its text under no heading, by position. `written` is its table in the game file.
    """

    cells: dict[str, str]
    unheaded: dict[int, str] = {}
    written: dict[str, Any] | None = None
    index: int = 0
    above: dict[str, str] = {}
    below: dict[str, str] = {}

    @classmethod
    def of(cls, grid: TableGrid, row: TableGridRow, added: Mapping[str, str]) -> "RemovedRow":
        """Record a row, with the cells that the same edit has `added` to it."""
        index, lines = grid.rows.index(row), grid.source.lines if grid.source else ()
        line = next((line.cells for line in lines if line.number == row.number), {})
        return cls(
            cells={grid.headings[name]: text for name, text in row.cells.items()} | {**added},
            unheaded={at: c.shown for at, c in line.items() if at not in grid.places.values()},
            # TOML has dates, which JSON lacks.
            written=json.loads(json.dumps(row.written and {**row.written, **added}, default=str)),
            index=index,
            above=next((dict(r.cells) for r in reversed(grid.rows[:index]) if r.cells), {}),
            below=next((dict(r.cells) for r in grid.rows[index + 1 :] if r.cells), {}),
        )

    @property
    def cells_by_name(self) -> dict[str, str]:
        return {column_name(heading): text for heading, text in self.cells.items()}

    def place_in(self, grid: TableGrid) -> int:
        """Return the number that the row is to follow: beside an old neighbour, if one is left."""
        if above := self._find(grid, self.above):
            return above.number
        below = self._find(grid, self.below) or next(iter(grid.rows[self.index :]), None)
        return below.number - 1 if below else grid.last_number

    def _find(self, grid: TableGrid, cells: Mapping[str, str]) -> TableGridRow | None:
        """Return the nearest row that has these cells, or else just their name."""
        name = grid.column_for("name") or ""
        nearest = sorted(enumerate(grid.rows), key=lambda pair: abs(pair[0] - self.index + 0.5))
        for wanted in (cells.items(), {(name, cells.get(name))}):
            for _, row in nearest if cells else ():
                if row.cells.items() >= wanted:
                    return row
        return None
