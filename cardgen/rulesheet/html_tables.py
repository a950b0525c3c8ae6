"""Read an HTML table into a grid, in which every place has a cell or is covered by one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from markdown_it.tree import SyntaxTreeNode as Node

from cardgen.core import limits
from cardgen.core.diagnostics import worded_error
from cardgen.rulesheet import attributes, captions, figures
from cardgen.rulesheet.blocks import (
    COVERED,
    Block,
    Figure,
    MixedCell,
    Table,
    TableCell,
    Words,
    leaves,
)
from cardgen.rulesheet.html_tree import element_name

ReadBlocks = Callable[[Sequence[Node]], tuple[Block, ...]]
# By row and column.
_Grid = dict[tuple[int, int], MixedCell]
_SECTIONS, _CELLS = ("thead", "tbody", "tfoot"), ("td", "th")
# In millimetres, about that of a page with two columns.
_COLUMN_WIDTH = 88


def html_table(node: Node, read: ReadBlocks) -> list[Block]:
    """Its caption, and anything else that is in no cell, comes before it."""
    strays: list[Node] = []
    rows = list(_rows(node, strays))
    before = [replace(b, leads=True) if isinstance(b, Words) else b for b in read(strays)]
    if not (grid := _grid(rows, read)):
        return before
    cells = _rectangular(grid)
    header = cells[0] if _is_heading(cells[0]) else ()
    aligns = tuple(map(_alignment, zip(*cells, strict=True)))
    return [*before, Table(header, tuple(cells[bool(header) :]), aligns)]


def _rows(node: Node, strays: list[Node]) -> Iterator[list[Node]]:
    """Give the cells of each row. Those that stand in no <tr> make one."""
    for are_cells, children in groupby(node.children, lambda child: element_name(child) in _CELLS):
        if are_cells:
            yield list(children)
            continue
        for child in children:
            if element_name(child) in (*_SECTIONS, "tr"):
                yield from _rows(child, strays)
            else:
                strays.append(child)


def _grid(rows: Sequence[Sequence[Node]], read: ReadBlocks) -> _Grid:
    grid: _Grid = {}
    # For each column, the first row that no cell from above reaches.
    free_from = [0] * (2 * limits.COLUMNS)
    for row, cells in enumerate(rows):
        column = 0
        for node in cells:
            while column < limits.COLUMNS and free_from[column] > row:
                column += 1
            if column >= limits.COLUMNS:
                raise worded_error(f"the table has over {limits.COLUMNS} columns", "Split it.")
            wanted = range(column, column + _span(node, "colspan", limits.COLUMNS // 2))
            end = next((each for each in wanted if free_from[each] > row), wanted.stop)
            down = _span(node, "rowspan", len(rows) - row)
            grid[row, column] = MixedCell(_content(node, read), end - column, down, _heads(node))
            free_from[column:end], column = [row + down] * (end - column), end
    return grid


def _span(cell: Node, name: str, most: int) -> int:
    typed = str(cell.attrs.get(name, "")).strip()
    return min(int(typed[:6]) or most, most) if typed.isdecimal() else 1


def _content(cell: Node, read: ReadBlocks) -> tuple[Block, ...]:
    """A cell is aligned as its row is, and its pictures keep to the width that it states."""
    row = cell.parent.attrs if cell.parent and element_name(cell.parent) == "tr" else {}
    for name in row.keys() & {"align", "style"}:
        cell.attrs.setdefault(name, row[name])
    stated = attributes.size(attributes.tag_of(cell), "width")
    width = stated.length or stated.share * _COLUMN_WIDTH
    return tuple(
        figures.no_wider(part, width) if width and isinstance(part, Figure) else part
        for part in captions.in_a_cell(read([cell]))
    )


def _heads(cell: Node) -> bool:
    row = cell.parent
    return cell.tag == "th" or element_name(row and row.parent) == "thead"


def _rectangular(grid: _Grid) -> list[tuple[TableCell, ...]]:
    """Columns in which no cell starts are left out, as those of colspan="100" are."""
    columns = sorted({column for _, column in grid})
    places: dict[tuple[int, int], MixedCell] = {}
    for (row, column), cell in grid.items():
        spanned = [each for each in columns if column <= each < column + cell.columns]
        places |= {(row + down, each): COVERED for down in range(cell.rows) for each in spanned}
        places[row, column] = replace(cell, columns=len(spanned))
    return [
        tuple(places.get((row, column), MixedCell(())) for column in columns)
        for row in range(max(row for row, _ in places) + 1)
    ]


def _alignment(column: Sequence[TableCell]) -> str:
    """Give the side that all of a column's own cells ask for, which its heading then takes."""
    own = (c for c in column if isinstance(c, MixedCell) and c.columns == 1 and not c.is_heading)
    sides = {part.align for part in leaves(own)}
    return (sides.pop() if len(sides) == 1 else "") or "start"


def _is_heading(row: Sequence[TableCell]) -> bool:
    filled = [cell for cell in row if isinstance(cell, MixedCell) and cell.parts]
    return bool(filled) and all(cell.is_heading for cell in filled)
