"""Set a rulesheet on pages, in the type that suits it best: as whole sheets, or as a booklet."""

from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from cardgen.core.diagnostics import Diagnostic, UsageError
from cardgen.core.geometry import Box, Paper, translation
from cardgen.core.messages import Message
from cardgen.core.scene import Bookmark, Group, Scene
from cardgen.core.units import POINT
from cardgen.layout.column_slices import ColumnSlice, padded, scene_box, with_underlay
from cardgen.layout.columns import Column, PageArea, place_pages
from cardgen.layout.measure_and_place import MeasuredBox, PlacedBox, combine
from cardgen.layout.resources import Resources
from cardgen.layout.text_boxes import label
from cardgen.proof.drawing_cache import DrawingCache
from cardgen.proof.game_proof import Proof
from cardgen.render.pdf.document import write_pdf
from cardgen.rulesheet.blocks import Rulesheet
from cardgen.rulesheet.layout.block_layout import (
    BlockLayout,
    PageNumbers,
    page_numbers,
    page_slices,
)
from cardgen.rulesheet.layout.block_sizes import BlockSizes
from cardgen.rulesheet.layout.page_furniture import CustomFurniture, TitleLayout
from cardgen.rulesheet.styles import styles_for
from cardgen.rulesheet.type_size import best_setting

# In millimetres.
_SMALLEST_PAGE = 90, 120
_MARGIN, _FOOT, _UNDER_MASTHEAD = 13.0, 15.0, 4.0
_USUAL_COLUMN, _NARROWEST_COLUMN = 85, 45
# The pages on one sheet of a booklet.
_BOOKLET_SHEET = 4


class RulesheetPdf(NamedTuple):
    """The pages of a rulesheet, a booklet or a leaflet, ready to be written.

    `steps` say how to print and fold it. `diagnostics` are those that preflight could not find,
    because they depend on the paper.
    """

    sheet: Rulesheet
    file_name: str
    pages: list[PlacedBox]
    bookmarks: list[Bookmark]
    diagnostics: tuple[Diagnostic, ...]
    flip_edge: str = "long"
    steps: tuple[Message, ...] = ()

    def pdf(self) -> bytes:
        return write_pdf(
            [Scene(*page.box.size, page.ops) for page in self.pages],
            self.sheet.file_title,
            self.flip_edge,
            self.bookmarks,
            language=self.sheet.language,
            right_to_left=self.sheet.right_to_left,
        )


def rulesheet_pages(
    sheet: Rulesheet, paper: Paper, proof: Proof, pages_per_sheet: int = 2
) -> RulesheetPdf:
    """Set the rules on numbered pages, with their cover, masthead and background."""
    if _is_too_small(paper):
        width, height = _SMALLEST_PAGE
        raise UsageError("rulesheet-paper-too-small", paper=paper.title, width=width, height=height)
    resources, custom = proof.resources, CustomFurniture(proof)
    box = Box(_MARGIN, _MARGIN, paper.width - 2 * _MARGIN, paper.height - _MARGIN - _FOOT)
    titles = TitleLayout(sheet, resources, custom)
    cover, masthead = titles.cover(paper), titles.masthead(box.width)
    parts = [[cover.at(0, 0)]] if cover else []
    cover_pages = len(parts)
    area = PageArea(
        box,
        _column_count(sheet.settings.columns, box.width),
        masthead.height + _UNDER_MASTHEAD if masthead else 0,
        sheet.right_to_left,
    )
    columns = _columns(sheet, area, proof, cover_pages, pages_per_sheet)
    if len(columns) < area.columns and not sheet.settings.columns:
        area = area._replace(columns=1)
        columns = _columns(sheet, area, proof, cover_pages, pages_per_sheet)
    bodies, headings = place_pages(columns, area)
    total = cover_pages + len(bodies)
    for index, body in enumerate(bodies):
        top = [masthead.at(box.x, box.y)] if masthead and not index else []
        footer = _footer(sheet, resources, box.width, f"{len(parts) + 1} / {total}")
        parts.append([*top, body, footer.at(box.x, box.bottom + 6.5)])
    for number, page in enumerate(parts, 1):
        if background := custom.background(paper, number, total):
            page.insert(0, scene_box(background).at(0, 0))
    pages = [combine(paper.box, page) for page in parts]
    bookmarks = [Bookmark(sheet.title.text, 0, 0)]
    bookmarks += (heading._replace(page=heading.page + cover_pages) for heading in headings)
    name = f"rulesheet-{paper.name}.pdf"
    return RulesheetPdf(sheet, name, pages, bookmarks, tuple(custom.diagnostics))


def booklet_pages(sheet: Rulesheet, paper: Paper, proof: Proof) -> RulesheetPdf:
    """Set the rules on pages of half a sheet, imposed to be folded and stapled."""
    short, long = sorted(paper.box.size)
    half = Paper(paper.name, long / 2, short)
    if _is_too_small(half):
        width, height = _SMALLEST_PAGE[1], 2 * _SMALLEST_PAGE[0]
        raise UsageError("booklet-paper-too-small", paper=paper.title, width=width, height=height)
    single = rulesheet_pages(sheet.for_small_pages(page_breaks=True), half, proof, _BOOKLET_SHEET)
    spreads = [pair[::-1] if sheet.right_to_left else pair for pair in _spreads(len(single.pages))]

    def side(spread: tuple[int, int]) -> PlacedBox:
        ops = (
            Group(single.pages[page].ops, translation(across * half.width, 0))
            for across, page in enumerate(spread)
            if page < len(single.pages)
        )
        return PlacedBox(Box(0, 0, long, short), tuple(ops))

    side_of = {page: index for index, spread in enumerate(spreads) for page in spread}
    sheets = len(spreads) // 2
    return single._replace(
        file_name=f"booklet-{paper.name}.pdf",
        pages=[side(spread) for spread in spreads],
        bookmarks=[each._replace(page=side_of[each.page]) for each in single.bookmarks],
        flip_edge="short",
        steps=(
            Message("booklet-step-print", sheets=sheets),
            *([Message("booklet-step-pile")] if sheets > 1 else []),
            Message("booklet-step-fold", sheets=sheets, right_to_left=sheet.right_to_left),
        ),
    )


def _spreads(pages: int) -> list[tuple[int, int]]:
    """Return the left and right page of each side, counted from 0, from the outermost side in.

    They run on to a whole number of sheets, so the last few pages may not exist.
    """
    last = pages + -pages % _BOOKLET_SHEET - 1
    return [(n, last - n) if n % 2 else (last - n, n) for n in range((last + 1) // 2)]


def _is_too_small(page: Paper) -> bool:
    return page.width < _SMALLEST_PAGE[0] or page.height < _SMALLEST_PAGE[1]


def _footer(sheet: Rulesheet, resources: Resources, width: float, number: str) -> MeasuredBox:
    styles = styles_for(resources.palette, right_to_left=sheet.right_to_left)
    style = replace(styles.cell, size=7.5 * POINT, color=styles.accent)
    start, end = (replace(style, align=styles.side(side)) for side in ("start", "end"))
    title = label(resources.typesetter, sheet.title.text, start, width - 20)
    title = padded(title, left=20) if sheet.right_to_left else title
    return with_underlay(title, label(resources.typesetter, number, end, width))


def _column_count(stated: int | None, width: float) -> int:
    return max(1, min(stated or int(width // _USUAL_COLUMN), int(width // _NARROWEST_COLUMN)))


def _columns(
    sheet: Rulesheet, area: PageArea, proof: Proof, pages_before: int, pages_per_sheet: int
) -> list[Column]:
    """Flow the rules in the type that suits them: twice, if their contents need page numbers."""
    resources, widths = proof.resources, (area.column_width, area.box.width)
    styles_at = partial(styles_for, resources.palette, right_to_left=sheet.right_to_left)
    usual = BlockLayout(resources, styles_at(), area.tallest)
    sizes = _block_sizes(sheet, area, proof.cache) if proof.cache else None

    def measured(points: float, numbers: PageNumbers) -> list[ColumnSlice]:
        return page_slices(sheet.blocks, *widths, usual.restyled(styles_at(points), numbers).block)

    unnumbered = cache(partial(measured, numbers={}))

    def trial(points: float) -> list[ColumnSlice]:
        if not sizes:
            return unnumbered(points)
        blank = partial(sizes.blank_slices, usual.restyled(styles_at(points)), points)
        return page_slices(sheet.blocks, *widths, blank)

    setting = best_setting(trial, area, pages_before, pages_per_sheet)
    columns = setting.columns(unnumbered(setting.points), area)
    if sheet.has_contents:
        numbers = page_numbers(columns, pages_before + 1, area.columns)
        return setting.columns(measured(setting.points, numbers), area)
    return columns


def _block_sizes(sheet: Rulesheet, area: PageArea, drawing: DrawingCache) -> BlockSizes:
    # Short rules are tried in several columns, and then in one.
    step, inputs = ("block sizes", area.columns), (drawing.design, area, sheet.right_to_left)
    return BlockSizes(sheet.blocks, drawing.memo.result(step, inputs, dict))
