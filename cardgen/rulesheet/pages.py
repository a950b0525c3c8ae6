"""A rulesheet's pages: the cover, the masthead, the columns and the footer."""

from dataclasses import replace
from typing import NamedTuple

from cardgen.core.diagnostics import worded_usage_error
from cardgen.core.geometry import Box, Paper
from cardgen.core.scene import Bookmark, Scene
from cardgen.core.units import POINT
from cardgen.layout.boxes import Measured, Placed, holding
from cardgen.layout.columns import Column, PageArea, place_pages
from cardgen.layout.resources import Resources
from cardgen.layout.slices import Slice, padded, scene_box, with_underlay
from cardgen.layout.text_boxes import label
from cardgen.render.pdf.document import write_pdf
from cardgen.rulesheet.block_layout import BlockLayout
from cardgen.rulesheet.blocks import Rulesheet
from cardgen.rulesheet.contents import PageNumbers, page_numbers
from cardgen.rulesheet.styles import styles_for
from cardgen.rulesheet.title_pieces import TitlePieces
from cardgen.rulesheet.type_size import best_columns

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
    sheet: Rulesheet, paper: Paper, resources: Resources, to_a_sheet: int = 2
) -> RulesheetPages:
    """`to_a_sheet` is how many pages a sheet of paper holds."""
    if paper.width < SMALLEST_PAGE[0] or paper.height < SMALLEST_PAGE[1]:
        least = f"{SMALLEST_PAGE[0]}x{SMALLEST_PAGE[1]}mm"
        raise worded_usage_error(
            f"A rulesheet does not fit on {paper.title}. Use {least} or larger."
        )
    box = Box(_MARGIN, _MARGIN, paper.width - 2 * _MARGIN, paper.height - _MARGIN - _FOOT)
    pieces, title = TitlePieces(sheet, resources), sheet.title.text
    cover, masthead = pieces.cover(paper), pieces.masthead(box.width)
    before = [[cover.at(0, 0)]] if cover else []
    area = PageArea(
        box,
        _column_count(sheet.settings.columns, box.width),
        masthead.height + _UNDER_MASTHEAD if masthead else 0,
        sheet.right_to_left,
    )
    columns = _columns(sheet, area, resources, len(before), to_a_sheet)
    if len(columns) < area.columns and not sheet.settings.columns:
        area = area._replace(columns=1)
        columns = _columns(sheet, area, resources, len(before), to_a_sheet)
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
    sheet: Rulesheet, area: PageArea, resources: Resources, pages_before: int, to_a_sheet: int
) -> list[Column]:
    def numbered(numbers: PageNumbers) -> list[Column]:
        def measured_at(points: float) -> list[Slice]:
            styles = styles_for(resources.palette, points, right_to_left=sheet.right_to_left)
            layout = BlockLayout(resources, styles, area.tallest, numbers)
            return layout.page_blocks(sheet.blocks, area.column_width, area.box.width)

        return best_columns(measured_at, area, pages_before, to_a_sheet)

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
