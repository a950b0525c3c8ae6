"""Give each row what a merged cell shows in it."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Mapping, Sequence

from cardgen.core import limits
from cardgen.core.diagnostics import worded_error
from cardgen.source.tables.cells import Cell, Merge, RawRow


def with_merges(rows: Sequence[RawRow], merges: Iterable[Merge]) -> list[RawRow]:
    """Drop what merged cells hide, and repeat each in those rows below that hold anything else."""
    cells, work = {row.number: dict(row.cells) for row in rows}, 0
    numbers = sorted(cells)
    for merge in merges:
        first = cells.get(merge.top, {}).get(merge.left)
        columns = range(merge.left, merge.right + 1)
        for number in numbers[
            bisect_left(numbers, merge.top) : bisect_right(numbers, merge.bottom)
        ]:
            row = cells[number]
            candidates: Collection[int] = columns if len(columns) < len(row) else list(row)
            if (work := work + 1 + len(candidates)) > limits.CELLS:
                raise worded_error(
                    f"over {limits.CELLS:,} cells are merged", "Unmerge some of them."
                )
            for at in candidates:
                if at in columns:
                    row.pop(at, None)
            if first:
                row[merge.left] = first._replace(
                    spans=len(columns) - 1, continued=number > merge.top
                )
    return [
        row._replace(cells=dict(sorted(cells[row.number].items())))
        for row in rows
        if not all(cell.continued for cell in cells[row.number].values())
    ]


def spread_across(cells: Mapping[int, Cell], used: Collection[int]) -> Mapping[int, Cell]:
    """Put each cell that is merged across into the `used` columns that it lies under.

    A figure counts for each of them. Words go in the first, so that they print once. A cell that
    has the row to itself is a banner, and takes nothing from cells that are merged down past it.
    """
    if not any(cell.spans for cell in cells.values()):
        return cells
    own = {at: cell for at, cell in cells.items() if not cell.continued}
    if len(own) == 1 and all(cell.spans for cell in own.values()):
        [(start, cell)] = own.items()
        if sum(start <= at <= start + cell.spans for at in used) > 1 or len(cells) == 1:
            return own
    spread = dict(cells)
    for start, cell in cells.items():
        under = sorted(at for at in used if start <= at <= start + cell.spans) if cell.spans else []
        is_words = any(map(str.isalpha, cell.shown))
        spread |= dict.fromkeys(under[:1] if is_words else under, cell)
    return spread


def only_continues(cells: Mapping[int, Cell], used: Collection[int]) -> bool:
    """Tell whether a row is the lower part of the card above, with at most a remark beside it."""
    read = [cell for at, cell in cells.items() if at in used]
    return len(used) > 1 and bool(read) and all(cell.continued for cell in read)
