"""Give each row what a merged cell shows in it."""

from collections.abc import Collection, Mapping

from cardgen.source.tables.cells import Cell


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
