"""Flow the rules down a leaflet's columns, with the type and the breaks that fill them best."""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise, product

from cardgen.core.units import POINT
from cardgen.layout.column_slices import ColumnSlice, height_of
from cardgen.layout.columns import Column, fill, starting_a_column
from cardgen.layout.resources import Resources
from cardgen.rulesheet.blocks import Block, Rulesheet, SideFigure
from cardgen.rulesheet.captions import explains
from cardgen.rulesheet.layout.block_layout import BlockLayout, PageNumbers, page_numbers
from cardgen.rulesheet.layout.figure_layout import smallest_type
from cardgen.rulesheet.leaflet_folds import FoldPlan
from cardgen.rulesheet.styles import styles_for

SMALLEST_TYPE, _CELL_TYPE = 7 * POINT, 8 * POINT
_POINTS = tuple(quarters / 4 for quarters in range(28, 49))
# The best size of type in points, by whether tables are compact, and the fewest ems in its line.
_BEST_POINTS, _EMS = {False: 10.5, True: 9.0}, 16
# What each fault costs. A hole, as a share of its column, is cubed first. The points by which the
# type is off its best are squared, as is the share of the last side that is blank.
_HOLE, _OFF_SIZE, _BLANK, _COMPACT_TABLES, _PICTURES_LAST = 800, 0.25, 5, 2.5, 0.3
# Type under this size costs so much more for each point.
_EASY_POINTS, _FINE_PRINT = 8.5, 2.5
# What a break costs: between blocks, within one, between a table or a figure and its words, in
# what should be whole, and just under a heading.
_BETWEEN, _WITHIN, _PARTED, _TORN, _STRANDED = 0.15, 0.3, 3, 15, 2000
# In millimetres: the most that a gap grows to fill a column, the room for a heading over a table,
# and the height from which a picture may follow the text that it was to stand beside.
_MOST_STRETCH, _HEADING, _TALL_PICTURE = 9.0, 12.0, 35.0


def illegible(columns: list[Column], sheet: Rulesheet) -> Iterator[tuple[ColumnSlice, float]]:
    """Yield each slice whose type had to shrink below the minimum, with that type's size."""
    for each in chain.from_iterable(columns):
        size = smallest_type(each.content.at(0, 0).ops, sheet.script_words)
        if size < SMALLEST_TYPE - 1e-4:
            yield each, size


def flow_leaflet(sheet: Rulesheet, plan: FoldPlan, resources: Resources) -> list[Column]:
    """Flow the rules in the best way that fits legibly, or else in the tightest, however long."""
    width, height = plan.area.box.size
    layout = BlockLayout(resources, styles_for(resources.palette), height - _HEADING)

    def measured(
        blocks: Sequence[Block], points: float, compact: bool, numbers: PageNumbers
    ) -> list[ColumnSlice]:
        styles = styles_for(resources.palette, points, SMALLEST_TYPE, sheet.right_to_left)
        cell = replace(
            styles.cell, size=SMALLEST_TYPE if compact else min(styles.cell.size, _CELL_TYPE)
        )
        styles = styles._replace(cell=cell, compact_tables=compact)
        return layout.restyled(styles, numbers).blocks(blocks, width)

    best, limit = fill(measured(sheet.blocks, _POINTS[0], True, {}), plan.area), math.inf
    if len(best) > plan.capacity or any(illegible(best, sheet)):
        return best
    for cost, blocks, points, compact in sorted(_settings(sheet, width), key=lambda each: each[0]):
        if cost >= limit:
            break
        faults, columns = _broken(measured(blocks, points, compact, {}), blocks, plan, limit - cost)
        if columns and sheet.has_contents:
            numbered = measured(blocks, points, compact, page_numbers(columns, 1, 1))
            faults, columns = _broken(numbered, blocks, plan, limit - cost)
        if columns and not any(illegible(columns, sheet)):
            best, limit = columns, cost + faults
    return best


def _settings(sheet: Rulesheet, width: float) -> Iterator[tuple[float, list[Block], float, bool]]:
    """Yield what to try: its cost, its blocks, its type and whether its tables are compact."""
    moved = [part for block in sheet.blocks for part in _picture_last(block)]
    orders = [(0.0, [*sheet.blocks])] + [(_PICTURES_LAST, moved)] * (len(moved) > len(sheet.blocks))
    for (cost, blocks), points, compact in product(orders, _POINTS, (False, True)):
        off = points - min(_BEST_POINTS[compact], width / _EMS / POINT)
        cost += _OFF_SIZE * off**2 + _FINE_PRINT * max(0, _EASY_POINTS - points)
        yield cost + _COMPACT_TABLES * compact, blocks, points, compact


def _picture_last(block: Block) -> tuple[Block, ...]:
    if isinstance(block, SideFigure) and block.figure.scene.height > _TALL_PICTURE:
        return *block.blocks, replace(block.figure, align="")
    return (block,)


def _broken(
    slices: list[ColumnSlice], blocks: Sequence[Block], plan: FoldPlan, limit: float
) -> tuple[float, list[Column]]:
    """Find the cheapest breaks by Dijkstra's search. There are no columns if it is over `limit`."""
    area, penalties, count = plan.area, [0, *_break_costs(slices, blocks), 0], len(slices)
    # The first column may also have the title alone.
    title_alone = _HOLE * (area.column_height(0) / area.box.height) ** 3
    paths, seen = [(0.0, [0]), (title_alone, [0, 0])], set[tuple[int, int]]()
    while paths and paths[0][0] < limit:
        cost, breaks = heapq.heappop(paths)
        start, column = breaks[-1], len(breaks) - 1
        if start == count:
            columns = [slices[first:last] for first, last in pairwise(breaks)]
            return cost, [_level(columns, n, area.column_height(n)) for n in range(column)]
        if column == plan.capacity or (start, column) in seen:
            continue
        seen.add((start, column))
        end, height = start + 1, area.column_height(column)
        room = height - height_of(starting_a_column([slices[start]], height))
        while room >= 0 and end <= count:
            empty = room / area.box.height
            blank = (empty + -(column + 1) % plan.columns) / plan.columns
            fault = _HOLE * empty**3 if end < count else _BLANK * blank**2
            heapq.heappush(paths, (cost + fault + penalties[end], [*breaks, end]))
            room, end = room - height_of(slices[end : end + 1]), end + 1
    return limit, []


def _break_costs(slices: list[ColumnSlice], blocks: Sequence[Block]) -> Iterator[float]:
    """Yield the cost of a break after each slice but the last."""
    tied = [(one.origin, after.origin) for one, after in pairwise(blocks) if explains(one, after)]
    parting = {*tied, *((line, line) for line in chain(*tied))}
    for above, below in pairwise(slices):
        if above.keep:
            heads = above.bookmark or above.captioned or (below.header and not above.header)
            yield _STRANDED if heads else _TORN
        elif (above.origin, below.origin) in parting:
            yield _PARTED
        else:
            yield 0 if below.bookmark else _BETWEEN if below.gap else _WITHIN


def _level(columns: list[Column], index: int, height: float) -> Column:
    """Fill a column by widening its gaps, the wide ones most, unless the text ends well short."""
    column = columns[index] and starting_a_column(columns[index], height)
    if not (widest := max((each.gap for each in column), default=0)):
        return column
    wanted = (height - height_of(column)) / sum((each.gap / widest) ** 2 for each in column)
    is_full = index < len(columns) - 1 or wanted < _MOST_STRETCH / 2
    rate = min(wanted, _MOST_STRETCH) * is_full / widest**2
    return [each._replace(gap=each.gap + rate * each.gap**2) for each in column]
