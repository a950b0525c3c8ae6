"""Read HTML's block elements, such as tables and lists, into the rulesheet's own blocks."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, product

from markdown_it.tree import SyntaxTreeNode as Node

from cardgen.core import limits
from cardgen.core.diagnostics import InputError
from cardgen.rulesheet import captions
from cardgen.rulesheet.blocks import (
    SPANNED_CELL,
    Aside,
    Block,
    CompoundCell,
    Divider,
    Figure,
    IndentedBlock,
    ListBlock,
    TableBlock,
    TableCell,
    TextBlock,
    leaves,
)
from cardgen.rulesheet.markdown.html_syntax import stated_size, tag_of
from cardgen.rulesheet.markdown.html_tree import element_name

ReadBlocks = Callable[[Sequence[Node]], tuple[Block, ...]]
# The cells of a table, by the row and column in which each starts.
_Grid = dict[tuple[int, int], CompoundCell]
_SECTIONS, _CELLS = ("thead", "tbody", "tfoot"), ("td", "th")
# In millimetres, about that of a page with two columns.
_COLUMN_WIDTH = 88

_NUMERALS = ("a", "A", "i", "I")


def html_blocks(node: Node, read: ReadBlocks) -> Sequence[Block]:
    """Read an element. One that only groups others, such as a <div>, gives what it holds."""
    if node.tag == "table":
        return _table(node, read)
    if node.tag in ("ul", "ol"):
        return _list(node, read)
    inner = read(node.children)
    match node.tag:
        case "hr":
            return [Divider()]
        case "blockquote" | "aside" if inner:
            return [Aside(inner)]
        case "li" if element_name(node.parent) not in ("ul", "ol"):
            return [ListBlock((tuple(captions.group_leading(inner)),))]
        case "dd" if inner:
            return [IndentedBlock(inner)]
        case "dt" | "summary" | "legend" | "caption":
            return [_as_label(each) if isinstance(each, TextBlock) else each for each in inner]
        case "figcaption":
            return [_as_caption(each) if isinstance(each, TextBlock) else each for each in inner]
        case "figure":
            return captions.group_leading(inner)
    return inner


def _as_label(block: TextBlock) -> TextBlock:
    spans = tuple(span._replace(bold=True) for span in block.spans)
    return replace(block, spans=spans, keep_with_next=True)


def _as_caption(block: TextBlock) -> TextBlock:
    return replace(block, spans=tuple(span._replace(italic=True) for span in block.spans))


def _list(node: Node, read: ReadBlocks) -> list[Block]:
    """Read a list. What stands in no <li>, such as an inner list, joins the item before it."""
    before: list[Block] = []
    items: list[list[Block]] = []
    for child in node.children:
        if element_name(child) == "li":
            items.append(captions.group_leading(read([child])))
        else:
            (items[-1] if items else before).extend(read([child]))
    value, numerals = str(node.attrs.get("start", "")), str(node.attrs.get("type", ""))
    start = None if node.tag == "ul" else int(value[:9]) if value.isdecimal() else 1
    listed = ListBlock(tuple(map(tuple, items)), start, numerals if numerals in _NUMERALS else "1")
    return [*before, listed] if items else before


def _table(node: Node, read: ReadBlocks) -> list[Block]:
    """Read a table. Its caption, and anything else that is in no cell, comes before it."""
    strays: list[Node] = []
    rows = list(_rows(node, strays))
    before = [
        replace(b, keep_with_next=True) if isinstance(b, TextBlock) else b for b in read(strays)
    ]
    if not (grid := _grid(rows, read)):
        return before
    cells = _rectangular(grid)
    header = cells[0] if _is_heading_row(cells[0]) else ()
    aligns = tuple(map(_alignment, zip(*cells, strict=True)))
    return [*before, TableBlock(header, tuple(cells[bool(header) :]), aligns)]


def _rows(node: Node, strays: list[Node]) -> Iterator[list[Node]]:
    """Yield each row's cells, and add other nodes to `strays`. Cells in no <tr> make a row."""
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
                raise InputError("html-too-many-columns", limit=limits.COLUMNS)
            spanned = range(column, column + _span(node, "colspan", limits.COLUMNS // 2))
            end = next((each for each in spanned if free_from[each] > row), spanned.stop)
            down = _span(node, "rowspan", len(rows) - row)
            grid[row, column] = CompoundCell(
                _content(node, read), end - column, down, _is_heading_cell(node)
            )
            free_from[column:end], column = [row + down] * (end - column), end
    return grid


def _span(cell: Node, name: str, most: int) -> int:
    value = str(cell.attrs.get(name, "")).strip()
    return min(int(value[:6]) or most, most) if value.isdecimal() else 1


def _content(cell: Node, read: ReadBlocks) -> tuple[Block, ...]:
    """Read a cell, aligned as its row is, with its pictures within its stated width."""
    row = cell.parent.attrs if cell.parent and element_name(cell.parent) == "tr" else {}
    for name in row.keys() & {"align", "style"}:
        cell.attrs.setdefault(name, row[name])
    stated = stated_size(tag_of(cell), "width")
    width = stated.length or stated.share * _COLUMN_WIDTH
    return tuple(
        part.no_wider_than(width) if width and isinstance(part, Figure) else part
        for part in captions.cell_contents(read([cell]))
    )


def _is_heading_cell(cell: Node) -> bool:
    row = cell.parent
    return cell.tag == "th" or element_name(row and row.parent) == "thead"


def _rectangular(grid: _Grid) -> list[tuple[TableCell, ...]]:
    """Fill every place in the grid, leaving out columns in which no cell starts."""
    columns = sorted({column for _, column in grid})
    places: dict[tuple[int, int], CompoundCell] = {}
    for (row, column), cell in grid.items():
        spanned = [each for each in columns if column <= each < column + cell.columns]
        places |= dict.fromkeys(product(range(row, row + cell.rows), spanned), SPANNED_CELL)
        places[row, column] = replace(cell, columns=len(spanned))
    return [
        tuple(places.get((row, column), CompoundCell(())) for column in columns)
        for row in range(max(row for row, _ in places) + 1)
    ]


def _alignment(column: Sequence[TableCell]) -> str:
    """Return the side that all of a column's own cells align to, for its heading to follow."""
    own = (c for c in column if isinstance(c, CompoundCell) and c.columns == 1 and not c.is_heading)
    sides = {part.align for part in leaves(own)}
    return (sides.pop() if len(sides) == 1 else "") or "start"


def _is_heading_row(row: Sequence[TableCell]) -> bool:
    filled = [cell for cell in row if isinstance(cell, CompoundCell) and cell.parts]
    return bool(filled) and all(cell.is_heading for cell in filled)
