"""Rearrange a table that is too wide for its column, where its type may not shrink."""

from collections.abc import Callable
from dataclasses import replace

from cardgen.rulesheet.blocks import Block, Figure, MixedCell, Table, TableCell, Words, leaves
from cardgen.text.markup import Span


def narrowed(table: Table, width: float, narrowest: Callable[[Table], float]) -> Table:
    """Columns are put one under another, a pair at a time. No cell is left out."""
    if narrowest(table) > width:
        table = _unsplit(_without_spans(table))
    if narrowest(table) > width and _has_a_column_for_each_item(table):
        table = _transposed(table)
    while narrowest(table) > width and len(table.aligns) > 1:
        # Of two pairs that would do, the first keeps the numbers at the right in a column.
        tried = [_merged(table, column) for column in range(len(table.aligns) - 1)]
        best = min(map(narrowest, tried))
        table = next(each for each in tried if narrowest(each) <= min(best + 3, max(best, width)))
    return table


def _without_spans(table: Table) -> Table:
    """A cell over several rows is said again in each. One over several columns keeps the first."""
    grid = [list(row) for row in (table.header, *table.rows) if row]
    for index, row in enumerate(grid):
        for column, cell in enumerate(row):
            if isinstance(cell, MixedCell):
                row[column] = replace(cell, columns=1, rows=1)
                if cell.rows > 1 and index >= table.heading_rows:
                    grid[index + 1][column] = replace(cell, rows=cell.rows - 1)
    rows = tuple(map(tuple, grid))
    return replace(table, header=table.header and rows[0], rows=rows[bool(table.header) :])


def _unsplit(table: Table) -> Table:
    """Headings that repeat are those of one list in several parts, which go end to end again."""
    count = len(table.header)
    parts = (n for n in range(1, count) if table.header == table.header[:n] * (count // n))
    if not (each := next(parts, 0)) or not any(map(_has_something, leaves(table.header))):
        return table
    rows = (row[start : start + each] for start in range(0, count, each) for row in table.rows)
    filled = tuple(row for row in rows if any(map(_has_something, leaves(row))))
    return replace(table, header=table.header[:each], rows=filled, aligns=table.aligns[:each])


def _has_something(part: Block) -> bool:
    return not isinstance(part, Words) or any(span.text for span in part.spans)


def _has_a_column_for_each_item(table: Table) -> bool:
    """As when each player's cards stand under that player's name."""
    pictures = [sum(isinstance(part, Figure) for part in leaves(row)) for row in table.rows]
    return bool(table.header) and sum(map(bool, pictures)) == 1 and max(pictures) > 1


def _transposed(table: Table) -> Table:
    rows = tuple(zip(map(_bold, table.header), *table.rows, strict=True))
    return replace(table, header=(), rows=rows, aligns=("start",) * len(rows[0]))


def _bold(cell: TableCell) -> TableCell:
    if isinstance(cell, Words):
        return replace(cell, spans=tuple(span._replace(bold=True) for span in cell.spans))
    return cell


def _merged(table: Table, column: int) -> Table:
    """With the next column under this one."""

    def row(cells: tuple[TableCell, ...]) -> tuple[TableCell, ...]:
        pair = cells[column : column + 2]
        both = (p for c in pair for p in (c.parts if isinstance(c, MixedCell) else [c]))
        parts = tuple(filter(_has_something, both))
        return *cells[:column], MixedCell(parts) if parts else Words(()), *cells[column + 2 :]

    aligns = *table.aligns[:column], "start", *table.aligns[column + 2 :]
    header = table.header and tuple(map(_on_one_line, row(table.header)))
    return replace(table, header=header, rows=tuple(map(row, table.rows)), aligns=aligns)


def _on_one_line(heading: TableCell) -> TableCell:
    texts = [part for part in leaves([heading]) if isinstance(part, Words)]
    if not isinstance(heading, MixedCell) or texts != list(heading.parts):
        return heading
    return Words(tuple(span for text in texts for span in (Span(" / "), *text.spans))[1:])
