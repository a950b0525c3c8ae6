"""Keep a text table's totals true through an edit, lest an outdated one pass for a card."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from cardgen.jobs.live.grids import Grid
from cardgen.origins import Origin
from cardgen.source.editing.table_edits import AddRow, RemoveRow, SetCell, TableChange
from cardgen.source.tables import reserved_columns
from cardgen.source.tables.cells import Record, plain
from cardgen.source.tables.non_card_rows import verdicts
from cardgen.source.tables.total_rows import number_in


class _Row(NamedTuple):
    """`number` is None for a row that the edit adds."""

    number: int | None
    cells: Mapping[int, str]


def last_card_row(grid: Grid) -> int:
    totals = _total_rows(grid) if grid.kind == "text" else ()
    return max((r.number for r in grid.rows if r.number not in totals), default=grid.header_row)


def _total_rows(grid: Grid) -> set[int]:
    """Return the numbers of the rows that add up others."""
    origin = Origin(grid.file)
    records = [
        Record(row.number, {name: plain(text) for name, text in row.cells.items()}, origin)
        for row in grid.rows
    ]
    meanings = reserved_columns.meanings(grid.headings, grid.deck.columns)
    judged = zip(records, verdicts(records, grid.wanted, meanings), strict=True)
    return {record.number for record, verdict in judged if verdict.is_sum}


def new_totals(grid: Grid, changes: Sequence[TableChange]) -> Iterator[SetCell]:
    """Add up anew each sum that was right before the changes, and that they do not set."""
    if not (totals := _total_rows(grid)):
        return
    before = [_Row(r.number, {grid.places[n]: t for n, t in r.cells.items()}) for r in grid.rows]
    after = list(_changed(before, changes))
    kept = {row.number: row.cells for row in after}
    for number, cells in before:
        if number not in totals or number not in kept:
            continue
        stretches = list(
            zip(*(_stretches(r, number, totals) for r in (before, after)), strict=True)
        )
        for place, text in cells.items():
            if (figure := number_in(text)) and kept[number][place] == text:
                sums = ((_sum(old, place), _sum(new, place)) for old, new in stretches)
                now = next((new for old, new in sums if math.isclose(old, figure)), figure)
                if not math.isclose(now, figure):
                    yield SetCell(number, place, plain(now).value)


def _changed(rows: Sequence[_Row], changes: Sequence[TableChange]) -> Iterator[_Row]:
    cells = {row.number or 0: dict(row.cells) for row in rows}
    added = dict[int, list[_Row]]()
    for change in changes:
        if isinstance(change, AddRow):
            added.setdefault(change.after, []).append(_Row(None, change.cells))
        elif isinstance(change, RemoveRow):
            cells.pop(change.row, None)
        elif change.row in cells:
            cells[change.row][change.place] = change.text
    for number in sorted(cells.keys() | added.keys()):
        if number in cells:
            yield _Row(number, cells[number])
        yield from added.get(number, ())


def _stretches(rows: Sequence[_Row], total: int, totals: Collection[int]) -> Iterator[list[_Row]]:
    """Yield the cards that a total may stand for: its section or all, above it and then below."""
    at = [row.number for row in rows].index(total)
    for side in (rows[:at][::-1], rows[at + 1 :]):
        yield list(takewhile(lambda row: row.number not in totals, side))
        yield [row for row in side if row.number not in totals]


def _sum(rows: Sequence[_Row], place: int) -> float:
    return sum((number_in(row.cells.get(place, "").strip()) or 0 for row in rows), 0.0)
