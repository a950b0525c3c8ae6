"""A rulesheet's pages: the cover, the masthead, the columns and the footer."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from cardgen.core.diagnostics import worded_usage_error
from cardgen.core.geometry import Box, Paper, shift
from cardgen.core.phrases import plural
from cardgen.core.scene import Bookmark, Group, Scene
from cardgen.core.units import POINT
from cardgen.layout.boxes import Measured, Placed, holding
from cardgen.layout.columns import NEARLY_EMPTY, Column, PageArea, flow, place_pages
from cardgen.layout.resources import Resources
from cardgen.layout.slices import Slice, height_of, kept_where, padded, scene_box, with_underlay
from cardgen.layout.text_boxes import label
from cardgen.render.pdf.document import write_pdf
from cardgen.rulesheet.blocks import Rulesheet
from cardgen.rulesheet.layout.block_layout import BlockLayout, PageNumbers, page_numbers
from cardgen.rulesheet.layout.furniture import TitleLayout
from cardgen.rulesheet.styles import styles_for

# MERGED: Choose the size of a rulesheet's type, by trying each in its columns.

# The type may be as small as the last of these, where that saves a sheet.
_POINTS = (11.2, 10.8, 10.4, 10, 9.7, 9.4, 9.2, 9, 8.8, 8.6)
# A longer rulebook is not made smaller to save paper.
_SHORT_SHEETS = 2


def best_columns(
    measured_at: Callable[[float], list[Slice]],
    area: PageArea,
    pages_before: int,
    pages_per_sheet: int,
) -> list[Column]:
    """In the largest type that takes the fewest sheets, with sections whole if that looks well."""
    measured_at = cache(measured_at)
    if pages_per_sheet > 2 and _parting_tables_saves_a_sheet(
        measured_at(_POINTS[-1]), area, pages_before, pages_per_sheet
    ):
        whole_tables = measured_at
        measured_at = cache(lambda points: _with_tables_parted(whole_tables(points)))
    flowed_at = cache(lambda points: flow(measured_at(points), area))

    def largest_within(pages: float) -> float:
        return next(points for points in _POINTS if area.page_count(flowed_at(points)) <= pages)

    fewest = area.page_count(flowed_at(_POINTS[-1]))
    short = _SHORT_SHEETS * pages_per_sheet - pages_before
    allowed = fewest + -(pages_before + fewest) % pages_per_sheet if fewest <= short else math.inf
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
    slices: list[Slice], area: PageArea, pages_before: int, pages_per_sheet: int
) -> bool:
    """On a booklet's small pages, whole tables leave large gaps."""
    whole, parted = (
        math.ceil((pages_before + area.page_count(flow(each, area))) / pages_per_sheet)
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


SMALLEST_PAGE = 90, 120
_MARGIN, _FOOT, _UNDER_MASTHEAD = 13.0, 15.0, 4.0
# Columns are as wide as the first unless the game asks for more, and never under the second.
_USUAL_COLUMN, _NARROWEST_COLUMN = 85, 45


class RulesheetPages(NamedTuple):
    title: str
    paper: Paper
    pages: list[Placed]
    bookmarks: list[Bookmark]
    language: str
    right_to_left: bool

    @property
    def file_name(self) -> str:
        return f"rulesheet-{self.paper.name}.pdf"

    @property
    def scenes(self) -> list[Scene]:
        return [Scene(self.paper.width, self.paper.height, page.ops) for page in self.pages]

    def pdf(self) -> bytes:
        return write_pdf(
            self.scenes,
            self.title,
            "long",
            self.bookmarks,
            language=self.language,
            right_to_left=self.right_to_left,
        )


def rulesheet_pages(
    sheet: Rulesheet, paper: Paper, resources: Resources, pages_per_sheet: int = 2
) -> RulesheetPages:
    """`to_a_sheet` is how many pages a sheet of paper holds."""
    if paper.width < SMALLEST_PAGE[0] or paper.height < SMALLEST_PAGE[1]:
        least = f"{SMALLEST_PAGE[0]}x{SMALLEST_PAGE[1]}mm"
        raise worded_usage_error(
            f"A rulesheet does not fit on {paper.title}. Use {least} or larger."
        )
    box = Box(_MARGIN, _MARGIN, paper.width - 2 * _MARGIN, paper.height - _MARGIN - _FOOT)
    pieces, title = TitleLayout(sheet, resources), sheet.title.text
    cover, masthead = pieces.cover(paper), pieces.masthead(box.width)
    before = [[cover.at(0, 0)]] if cover else []
    area = PageArea(
        box,
        _column_count(sheet.settings.columns, box.width),
        masthead.height + _UNDER_MASTHEAD if masthead else 0,
        sheet.right_to_left,
    )
    columns = _columns(sheet, area, resources, len(before), pages_per_sheet)
    if len(columns) < area.columns and not sheet.settings.columns:
        area = area._replace(columns=1)
        columns = _columns(sheet, area, resources, len(before), pages_per_sheet)
    bodies, bookmarks = place_pages(columns, area)
    parts, total = list(before), len(before) + len(bodies)
    for index, body in enumerate(bodies):
        top = [masthead.at(box.x, box.y)] if masthead and not index else []
        foot = _footer(sheet, resources, box.width, f"{len(parts) + 1} / {total}")
        parts.append([*top, body, foot.at(box.x, box.bottom + 6.5)])
    pages = [
        holding(paper.box, [*_background(sheet, paper, number, total), *own])
        for number, own in enumerate(parts, 1)
    ]
    bookmarks = [each._replace(page=each.page + len(before)) for each in bookmarks]
    bookmarks = [Bookmark(title, 0, 0), *bookmarks]
    return RulesheetPages(
        sheet.file_title, paper, pages, bookmarks, sheet.language, sheet.right_to_left
    )


def _column_count(wanted: int | None, width: float) -> int:
    return max(1, min(wanted or int(width // _USUAL_COLUMN), int(width // _NARROWEST_COLUMN)))


def _columns(
    sheet: Rulesheet, area: PageArea, resources: Resources, pages_before: int, pages_per_sheet: int
) -> list[Column]:
    def numbered(numbers: PageNumbers) -> list[Column]:
        def measured_at(points: float) -> list[Slice]:
            styles = styles_for(resources.palette, points, right_to_left=sheet.right_to_left)
            layout = BlockLayout(resources, styles, area.tallest, numbers)
            return layout.page_blocks(sheet.blocks, area.column_width, area.box.width)

        return best_columns(measured_at, area, pages_before, pages_per_sheet)

    columns = numbered({})
    if sheet.has_contents:
        return numbered(page_numbers(columns, pages_before + 1, area.columns))
    return columns


def _background(sheet: Rulesheet, paper: Paper, page: int, pages: int) -> list[Placed]:
    scene = sheet.layouts.background(paper, page, pages)
    return [scene_box(scene).at(0, 0)] if scene else []


def _footer(sheet: Rulesheet, resources: Resources, width: float, number: str) -> Measured:
    styles = styles_for(resources.palette, right_to_left=sheet.right_to_left)
    style = replace(styles.cell, size=7.5 * POINT, color=styles.accent)
    start, end = (replace(style, align=styles.side(side)) for side in ("start", "end"))
    title = label(resources.typesetter, sheet.title.text, start, width - 20)
    title = padded(title, left=20) if sheet.right_to_left else title
    return with_underlay(title, label(resources.typesetter, number, end, width))


# MERGED: The rules as a booklet: pages of half a sheet, in the order that folds and staples.

# MERGED: Which pages share each side of a booklet's sheets.

TO_A_SHEET = 4


def spreads(pages: int) -> list[tuple[int, int]]:
    """The left and right page, from 0, of each side in turn, from the outermost sheet's outside.

    They run on to a multiple of four, so the last few may be past the end.
    """
    last = pages + -pages % TO_A_SHEET - 1
    return [(n, last - n) if n % 2 else (last - n, n) for n in range((last + 1) // 2)]


class Booklet(NamedTuple):
    title: str
    paper: Paper
    sides: list[Scene]
    bookmarks: list[Bookmark]
    language: str
    right_to_left: bool

    @property
    def file_name(self) -> str:
        return f"booklet-{self.paper.name}.pdf"

    @property
    def steps(self) -> list[str]:
        sheets = len(self.sides) // 2
        printing = (
            f"Print at 100% on both sides of {plural(sheets, 'sheet')}, flipping on the short edge."
            " Leave the printer's own booklet setting off."
        )
        outside = "the title outside" + " and the fold at its right" * self.right_to_left
        if sheets == 1:
            return [printing, f"Fold the sheet in half, with {outside}."]
        return [
            printing,
            "Pile the sheets in order, title on top, each with its first side up.",
            f"Fold the pile in half with {outside}, and staple through the fold.",
        ]

    def pdf(self) -> bytes:
        return write_pdf(
            self.sides,
            self.title,
            "short",
            self.bookmarks,
            language=self.language,
            right_to_left=self.right_to_left,
        )


def booklet(sheet: Rulesheet, paper: Paper, resources: Resources) -> Booklet:
    short, long = sorted(paper.box.size)
    half = Paper(paper.name, long / 2, short)
    if half.width < SMALLEST_PAGE[0] or half.height < SMALLEST_PAGE[1]:
        least = f"{SMALLEST_PAGE[1]}x{2 * SMALLEST_PAGE[0]}mm"
        raise worded_usage_error(f"A booklet does not fit on {paper.title}. Use {least} or larger.")
    made = rulesheet_pages(sheet.for_small_pages(page_breaks=True), half, resources, TO_A_SHEET)
    order = [pair[::-1] if sheet.right_to_left else pair for pair in spreads(len(made.pages))]

    def side(pages: tuple[int, int]) -> Scene:
        present = ((across, page) for across, page in enumerate(pages) if page < len(made.pages))
        ops = (
            Group(made.pages[page].ops, shift(across * half.width, 0)) for across, page in present
        )
        return Scene(long, short, tuple(ops))

    side_of = {page: index for index, pages in enumerate(order) for page in pages}
    bookmarks = [each._replace(page=side_of[each.page]) for each in made.bookmarks]
    sides = list(map(side, order))
    return Booklet(made.title, paper, sides, bookmarks, sheet.language, sheet.right_to_left)
