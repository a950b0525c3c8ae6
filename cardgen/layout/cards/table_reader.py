"""Select the rows that an element repeats over, and note which selections a side depends on."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from cardgen.core.diagnostics import InputError
from cardgen.core.file_names import slug
from cardgen.game.rows import Row, row_matches
from cardgen.game.schema.base_model import Wanted

# The rows that `repeat.over` can name.
RepeatTables = Mapping[str, Sequence[Row]]


class TableQuery(NamedTuple):
    """The rows of a table in which each column of `where` is as wanted."""

    table: str
    where: tuple[tuple[str, Wanted], ...]


@dataclass(frozen=True, eq=False)
class TableRead:
    """A query and its answer, which is None if it failed."""

    query: TableQuery
    rows: Sequence[Row] | None


class TableReader:
    """Answers each query once. `reads` has those of the side that is being laid out."""

    def __init__(self, tables: RepeatTables) -> None:
        self._tables = tables
        self._answers: dict[TableQuery, TableRead] = {}
        self._verdicts: dict[TableRead, bool] = {}
        self.reads: list[TableRead] = []

    def find(self, typed: str, setting: str) -> str:
        """Return the name of the table that a `setting` means. A deck's may be typed loosely."""
        if (name := slug(typed)) not in self._tables:
            self.reads.append(TableRead(TableQuery(name, ()), None))
            raise InputError("repeat-table-unknown", value=typed, known=self._tables).about(setting)
        return name

    def rows(self, query: TableQuery) -> Sequence[Row]:
        try:
            read = self._read(query)
        except InputError:
            self.reads.append(TableRead(query, None))
            raise
        self.reads.append(read)
        return read.rows or ()

    def agrees_with(self, earlier: TableRead) -> bool:
        """Tell whether a query of other tables gives the same rows here. A failure never does."""
        if earlier not in self._verdicts:
            self._verdicts[earlier] = False
            with suppress(InputError, KeyError):
                self._verdicts[earlier] = _whole(earlier) == _whole(self._read(earlier.query))
        return self._verdicts[earlier]

    def _read(self, query: TableQuery) -> TableRead:
        if query not in self._answers:
            where = dict(query.where)
            rows = [row for row in self._tables[query.table] if row_matches(row, where)]
            self._answers[query] = TableRead(query, rows)
        return self._answers[query]


def _whole(read: TableRead) -> object:
    """Return an answer with its cells in all their forms, which rows are not compared by."""
    return read.rows and [(row, row.shown, row.translated, row.runs) for row in read.rows]
