"""Choose the size of a rulesheet's type, by trying each in its columns."""

import math
from collections.abc import Callable, Sequence
from functools import cache

from cardgen.layout.columns import NEARLY_EMPTY, Column, PageArea, flow
from cardgen.layout.slices import Slice, height_of, kept_where

# The type may be as small as the last of these, where that saves a sheet.
_POINTS = (11.2, 10.8, 10.4, 10, 9.7, 9.4, 9.2, 9, 8.8, 8.6)
# A longer rulebook is not made smaller to save paper.
_SHORT_SHEETS = 2


def best_columns(
    measured_at: Callable[[float], list[Slice]], area: PageArea, pages_before: int, to_a_sheet: int
) -> list[Column]:
    """In the largest type that takes the fewest sheets, with sections whole if that looks well."""
    measured_at = cache(measured_at)
    if to_a_sheet > 2 and _parting_tables_saves_a_sheet(
        measured_at(_POINTS[-1]), area, pages_before, to_a_sheet
    ):
        whole_tables = measured_at
        measured_at = cache(lambda points: _with_tables_parted(whole_tables(points)))
    flowed_at = cache(lambda points: flow(measured_at(points), area))

    def largest_within(pages: float) -> float:
        return next(points for points in _POINTS if area.page_count(flowed_at(points)) <= pages)

    fewest = area.page_count(flowed_at(_POINTS[-1]))
    short = _SHORT_SHEETS * to_a_sheet - pages_before
    allowed = fewest + -(pages_before + fewest) % to_a_sheet if fewest <= short else math.inf
    roomy = flowed_at(largest_within(allowed))
    if fewest < area.page_count(roomy) <= short and _ends_nearly_empty(roomy, area):
        allowed = fewest
    points = largest_within(allowed)
    for smaller in _POINTS[_POINTS.index(points) :][:3]:
        whole = flow(_with_sections_whole(measured_at(smaller)), area)
        if area.page_count(whole) <= allowed and _fills_its_pages(whole, area):
            return whole
    return flow(measured_at(points), area, level=True)


def _parting_tables_saves_a_sheet(
    slices: list[Slice], area: PageArea, pages_before: int, to_a_sheet: int
) -> bool:
    """On a booklet's small pages, whole tables leave large gaps."""
    whole, parted = (
        math.ceil((pages_before + area.page_count(flow(each, area))) / to_a_sheet)
        for each in (slices, _with_tables_parted(slices))
    )
    return parted < whole


def _with_tables_parted(slices: list[Slice]) -> list[Slice]:
    return [each._replace(keep=False) if each.header else each for each in slices]


def _ends_nearly_empty(columns: Sequence[Column], area: PageArea) -> bool:
    last_page = columns[(area.page_count(columns) - 1) * area.columns :]
    return sum(map(height_of, last_page)) < NEARLY_EMPTY * area.columns * area.box.height


def _fills_its_pages(columns: Sequence[Column], area: PageArea) -> bool:
    full = (height_of(each) > 0.66 * area.column_height(n) for n, each in enumerate(columns[:-1]))
    return all(full) and len(columns) % area.columns == 0


def _with_sections_whole(slices: list[Slice]) -> list[Slice]:
    return kept_where(lambda _, after: not after.bookmark, slices)
