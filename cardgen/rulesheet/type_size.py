"""Choose the size of a rulesheet's type, and what stays whole, by trying them on its pages."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from cardgen.layout.column_slices import ColumnSlice, height_of, keep_with_next_where
from cardgen.layout.columns import NEARLY_EMPTY, Column, PageArea, flow

# The sizes of type to try. A smaller one is used only where it saves a sheet.
_POINTS = (11.2, 10.8, 10.4, 10, 9.7, 9.4, 9.2, 9, 8.8, 8.6)
# Rules of more sheets than this keep the largest type.
_SHORT_SHEETS = 2


class TypeSetting(NamedTuple):
    """A size of type, and where columns may break."""

    points: float
    breaks_tables: bool = False
    keeps_sections: bool = False

    def columns(
        self, slices: list[ColumnSlice], area: PageArea, level: bool = True
    ) -> list[Column]:
        """Flow slices of this size. Columns of whole sections are never levelled."""
        if self.breaks_tables:
            slices = _with_tables_breakable(slices)
        if self.keeps_sections:
            return flow(_with_sections_whole(slices), area)
        return flow(slices, area, level)


def best_setting(
    measured_at: Callable[[float], list[ColumnSlice]],
    area: PageArea,
    pages_before: int,
    pages_per_sheet: int,
) -> TypeSetting:
    """Choose the largest type that takes the fewest sheets.

    Sections are kept whole if that still fills the pages.
    """
    measured_at = cache(measured_at)
    flowed = cache(lambda setting: setting.columns(measured_at(setting.points), area, level=False))

    def pages(setting: TypeSetting) -> int:
        return area.page_count(flowed(setting))

    def sheets(setting: TypeSetting) -> int:
        return math.ceil((pages_before + pages(setting)) / pages_per_sheet)

    # Whole tables leave large gaps on a booklet's pages, so they may break to save a sheet.
    whole, broken = TypeSetting(_POINTS[-1]), TypeSetting(_POINTS[-1], breaks_tables=True)
    smallest = broken if pages_per_sheet > 2 and sheets(broken) < sheets(whole) else whole
    settings = [smallest._replace(points=points) for points in _POINTS]

    def largest_within(most: float) -> TypeSetting:
        return next(setting for setting in settings if pages(setting) <= most)

    fewest, short = pages(smallest), _SHORT_SHEETS * pages_per_sheet - pages_before
    allowed = fewest + -(pages_before + fewest) % pages_per_sheet if fewest <= short else math.inf
    roomy = largest_within(allowed)
    if fewest < pages(roomy) <= short and _ends_nearly_empty(flowed(roomy), area):
        allowed = fewest
    largest = largest_within(allowed)
    for smaller in settings[settings.index(largest) :][:3]:
        tidy = smaller._replace(keeps_sections=True)
        if pages(tidy) <= allowed and _fills_its_pages(flowed(tidy), area):
            return tidy
    return largest


def _with_tables_breakable(slices: list[ColumnSlice]) -> list[ColumnSlice]:
    return [each._replace(keep=False) if each.header else each for each in slices]


def _ends_nearly_empty(columns: Sequence[Column], area: PageArea) -> bool:
    last_page = columns[(area.page_count(columns) - 1) * area.columns :]
    return sum(map(height_of, last_page)) < NEARLY_EMPTY * area.columns * area.box.height


def _fills_its_pages(columns: Sequence[Column], area: PageArea) -> bool:
    full = (height_of(each) > 0.66 * area.column_height(n) for n, each in enumerate(columns[:-1]))
    return all(full) and len(columns) % area.columns == 0


def _with_sections_whole(slices: list[ColumnSlice]) -> list[ColumnSlice]:
    return keep_with_next_where(lambda _, after: not after.bookmark, slices)
