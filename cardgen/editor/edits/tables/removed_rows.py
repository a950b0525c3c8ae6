"""Record a removed row in a form that lasts, and find its place again in a changed table."""

import json
from collections.abc import Iterable, Mapping
from itertools import islice, zip_longest
from typing import Any

from pydantic import BaseModel

from cardgen.editor.loaded.table_grids import TableGrid, TableGridRow
from cardgen.source.tables.cells import column_name

_NEIGHBOURS = 10


class RemovedRow(BaseModel):
    """A row's cells by heading, and where it stood: at `index`, between `above` and `below`.

    `unheaded` has its text under no heading, by position. `written` is its table in the game file.
    """

    cells: dict[str, str]
    unheaded: dict[int, str] = {}
    written: dict[str, Any] | None = None
    index: int = 0
    above: list[dict[str, str]] = []
    below: list[dict[str, str]] = []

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
            above=_neighbours(grid, reversed(grid.rows[:index])),
            below=_neighbours(grid, grid.rows[index + 1 :]),
        )

    @property
    def cells_by_name(self) -> dict[str, str]:
        return {column_name(heading): text for heading, text in self.cells.items()}

    def place_in(self, grid: TableGrid) -> int:
        """Return the number that the row is to follow: beside the nearest old neighbour left."""
        rows = sorted(enumerate(grid.rows), key=lambda pair: abs(pair[0] - self.index + 0.5))
        for above, below in zip_longest(self.above, self.below):
            for cells, step in ((above, 0), (below, -1)):
                for _, row in rows if cells else ():
                    if row.cells.items() >= cells.items():
                        return row.number + step
        return grid.rows[self.index].number - 1 if grid.rows[self.index :] else grid.last_number


def _neighbours(grid: TableGrid, rows: Iterable[TableGridRow]) -> list[dict[str, str]]:
    """Return the cells to know the first few rows by: the name, or all where there is none."""
    name, filled = grid.column_for("name") or "", (row.cells for row in rows if row.cells)
    return [{name: c[name]} if c.get(name) else dict(c) for c in islice(filled, _NEIGHBOURS)]
