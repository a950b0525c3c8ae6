"""Rearrange a table that is too wide for its column, where its type may not shrink."""

from collections.abc import Callable
from dataclasses import replace

from cardgen.rulesheet.blocks import Figure, MixedCell, Table, TableCell, Words, leaves
from cardgen.text.markup import Span


def narrowed(table: Table, width: float, narrowest: Callable[[Table], float]) -> Table:
    """Columns are put one under another, a pair at a time. No cell is left out."""
    if narrowest(table) > width:
        table = _unsplit(table)
    if narrowest(table) > width and _has_a_column_for_each_item(table):
        table = _transposed(table)
    while narrowest(table) > width and len(table.aligns) > 1:
        # Of two pairs that would do, the first keeps the numbers at the right in a column.
        tried = [_merged(table, column) for column in range(len(table.aligns) - 1)]
        best = min(map(narrowest, tried))
        table = next(each for each in tried if narrowest(each) <= min(best + 3, max(best, width)))
    return table


def _unsplit(table: Table) -> Table:
    """Headings that repeat are those of one list in several parts, which go end to end again."""
    count = len(table.header)
    parts = (n for n in range(1, count) if table.header == table.header[:n] * (count // n))
    if not (each := next(parts, 0)) or not any(map(_has_something, leaves(table.header))):
        return table
    rows = (row[start : start + each] for start in range(0, count, each) for row in table.rows)
    filled = tuple(row for row in rows if any(map(_has_something, leaves(row))))
    return replace(table, header=table.header[:each], rows=filled, aligns=table.aligns[:each])


def _has_something(part: Words | Figure) -> bool:
    return isinstance(part, Figure) or any(span.text for span in part.spans)


def _has_a_column_for_each_item(table: Table) -> bool:
    """As when each player's cards stand under that player's name."""
    pictures = [sum(isinstance(part, Figure) for part in leaves(row)) for row in table.rows]
    return bool(table.header) and sum(map(bool, pictures)) == 1 and max(pictures) > 1


def _transposed(table: Table) -> Table:
    rows = tuple(zip(map(_bold, table.header), *table.rows, strict=True))
    return replace(table, header=(), rows=rows, aligns=("left",) * len(rows[0]))


def _bold(cell: TableCell) -> TableCell:
    if isinstance(cell, Words):
        return replace(cell, spans=tuple(span._replace(bold=True) for span in cell.spans))
    return cell


def _merged(table: Table, column: int) -> Table:
    """With the next column under this one."""

    def row(cells: tuple[TableCell, ...]) -> tuple[TableCell, ...]:
        both = leaves(cells[column : column + 2])
        parts = tuple(filter(_has_something, both))
        return *cells[:column], MixedCell(parts) if parts else Words(()), *cells[column + 2 :]

    aligns = *table.aligns[:column], "left", *table.aligns[column + 2 :]
    header = table.header and tuple(map(_on_one_line, row(table.header)))
    return replace(table, header=header, rows=tuple(map(row, table.rows)), aligns=aligns)


def _on_one_line(heading: TableCell) -> TableCell:
    texts = [part for part in leaves([heading]) if isinstance(part, Words)]
    if not isinstance(heading, MixedCell) or len(texts) < len(heading.parts):
        return heading
    return Words(tuple(span for text in texts for span in (Span(" / "), *text.spans))[1:])
