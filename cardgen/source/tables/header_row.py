"""Find the row of a table that holds its headings."""

from collections.abc import Collection, Iterable
from itertools import islice
from typing import NamedTuple

from cardgen.source.tables.cells import RawRow
from cardgen.source.tables.column_names import column_name

HEADER_WITHIN = 50


class Header(NamedTuple):
    """The likeliest header row, and how many of the wanted columns it names."""

    known: int
    row: RawRow


def _candidates(lines: Iterable[RawRow]) -> list[RawRow]:
    top = list(islice(lines, HEADER_WITHIN))
    return top[:1] if top and top[0].listed else top


def find_header(lines: Iterable[RawRow], wanted: Collection[str]) -> Header | None:
    """The row that names most wanted columns; failing that, the first of the widest."""
    rows = (
        Header(len({column_name(cell.value) for cell in line.cells.values()} & {*wanted}), line)
        for line in _candidates(lines)
    )
    return max(rows, key=lambda each: (each.known, each.known or len(each.row.cells)), default=None)
