"""Recognise a table's rows after a change that the studio did not make itself."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence

Cells = Mapping[str, str]
# A row's filled cells, each as its column and its text.
_Content = frozenset[tuple[str, str]]


def match_rows(old: Sequence[Cells], new: Sequence[Cells], name: str | None) -> dict[int, int]:
    """Return the old index of each new row that is surely an old one. `name` is the name column.

    A row in doubt is left out, since a refused edit does less harm than a misplaced one.
    """
    if old == new:
        return {index: index for index in range(len(new))}
    columns = {column for row in old for column in row} & {column for row in new for column in row}
    before, after = (
        [frozenset(cell for cell in row.items() if cell[1] and cell[0] in columns) for row in rows]
        for rows in (old, new)
    )
    found = dict(_unchanged_rows(before, after)) if columns else {}
    for now, was in _sole_sharers(before, after, found):
        has_same_name = any(column == name for column, _ in before[was] & after[now])
        is_in_place = found.get(now - 1) == was - 1 or now == was == 0
        differing = {column for column, _ in before[was] ^ after[now]}
        if has_same_name or (is_in_place and len(differing) == 1):
            found[now] = was
    return found


def _unchanged_rows(old: Sequence[_Content], new: Sequence[_Content]) -> Iterator[tuple[int, int]]:
    """Pair equal rows. Identical ones go in order, unless there are now more or fewer of them."""
    old_places = _places(old)
    for content, places in _places(new).items():
        if len(places) == len(old_places[content]):
            yield from zip(places, old_places[content], strict=True)


def _places(rows: Iterable[Hashable]) -> dict[Hashable, list[int]]:
    places = defaultdict(list)
    for index, row in enumerate(rows):
        places[row].append(index)
    return places


def _sole_sharers(
    old: Sequence[_Content], new: Sequence[_Content], found: Mapping[int, int]
) -> list[tuple[int, int]]:
    """Pair the remaining rows that share a unique cell with each other, and with no third."""
    was = _unique_cells(old, set(range(len(old))) - set(found.values()))
    now = _unique_cells(new, set(range(len(new))) - found.keys())
    pairs = {(now[cell], was[cell]) for cell in now.keys() & was.keys()}
    of_new, of_old = Counter(n for n, _ in pairs), Counter(o for _, o in pairs)
    return sorted((n, o) for n, o in pairs if of_new[n] == of_old[o] == 1)


def _unique_cells(rows: Sequence[_Content], indexes: set[int]) -> dict[tuple[str, str], int]:
    """Return those cells of some rows that no other row of the table has, each with its index."""
    cells = {cell: index for index in indexes for cell in rows[index]}
    wanted = frozenset(cells)
    counts = Counter(cell for row in rows for cell in row & wanted)
    return {cell: index for cell, index in cells.items() if counts[cell] == 1}
