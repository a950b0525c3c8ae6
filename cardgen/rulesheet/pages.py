"""A rulesheet's pages: the banner, the columns and the footer."""

import math
from dataclasses import replace
from typing import NamedTuple

from cardgen.geometry import Box, Paper
from cardgen.layout.boxes import Measured, Placed, arranged, holding
from cardgen.layout.columns import Column, PageArea, place_pages
from cardgen.layout.decorations import scene_box
from cardgen.layout.labels import label
from cardgen.layout.materials import Materials
from cardgen.layout.stacks_and_slices import Slice, stacked, underlined, with_underlay
from cardgen.problems import UsageError
from cardgen.render.pdf.document import write_pdf
from cardgen.rulesheet.block_layout import BlockLayout
from cardgen.rulesheet.blocks import Rulesheet, words
from cardgen.rulesheet.styles import Styles, styles_for
from cardgen.rulesheet.type_size import best_columns
from cardgen.scene import Bookmark, Scene, Stroke
from cardgen.text.typesetter import Typesetter
from cardgen.units import POINT

_MARGIN, _FOOT = 13.0, 15.0
_NARROWEST_COLUMN = 85


class RulesheetPages(NamedTuple):
    title: str
    paper: Paper
    pages: list[Placed]
    bookmarks: list[Bookmark]

    @property
    def file_name(self) -> str:
        return f"rulesheet-{self.paper.name}.pdf"

    @property
    def scenes(self) -> list[Scene]:
        return [Scene(self.paper.width, self.paper.height, page.ops) for page in self.pages]

    def pdf(self) -> bytes:
        return write_pdf(self.scenes, self.title, "long", self.bookmarks)


def rulesheet_pages(sheet: Rulesheet, paper: Paper, materials: Materials) -> RulesheetPages:
    if paper.width < 90 or paper.height < 120:
        raise UsageError(f"A rulesheet does not fit on {paper.title}. Use 90x120mm or larger.")
    box = Box(_MARGIN, _MARGIN, paper.width - 2 * _MARGIN, paper.height - _MARGIN - _FOOT)
    title, styles = sheet.title.text, styles_for(materials.palette)
    banner = _banner(sheet, BlockLayout(materials, styles, math.inf), styles, box.width)
    area = PageArea(box, max(1, int(box.width // _NARROWEST_COLUMN)), banner.height + 4)
    if len(columns := _columns(sheet, area, materials)) < area.columns:
        area = area._replace(columns=1)
        columns = _columns(sheet, area, materials)
    bodies, bookmarks = place_pages(columns, area)
    pages = []
    for number, body in enumerate(bodies, 1):
        top = [banner.at(box.x, box.y)] if number == 1 else []
        foot = _footer(materials.typesetter, styles, box.width, title, f"{number} / {len(bodies)}")
        pages.append(holding(paper.box, [*top, body, foot.at(box.x, box.bottom + 6.5)]))
    return RulesheetPages(sheet.file_title, paper, pages, [Bookmark(title, 0, 0), *bookmarks])


def _columns(sheet: Rulesheet, area: PageArea, materials: Materials) -> list[Column]:
    def measured_at(points: float) -> list[Slice]:
        layout = BlockLayout(
            materials, styles_for(materials.palette, points), area.column_height(0)
        )
        return layout.blocks(sheet.blocks, area.column_width)

    return best_columns(measured_at, area)


def _banner(sheet: Rulesheet, layout: BlockLayout, styles: Styles, width: float) -> Measured:
    fan = scene_box(sheet.banner.scene)
    fan = fan.scaled(min(0.85, width * 0.38 / fan.width))
    room = width - fan.width - 4
    title = replace(styles.display, size=min(34 * POINT, width / 12), line_height=1.1)
    subtitle = replace(styles.body, size=min(11.5 * POINT, width / 32), italic=True)
    lines = (
        *layout.text(sheet.title, title, room),
        *layout.text(words(sheet.subtitle), subtitle, room),
    )
    text = stacked(lines).written_at(sheet.title.origin)
    height = max(text.height, fan.height) + 2
    parts = (text, (0, height - 2.5 - text.height)), (fan, (room + 4, height - 1.5 - fan.height))
    return underlined(arranged(width, height, parts), width, Stroke(styles.accent, 0.6))


def _footer(
    typesetter: Typesetter, styles: Styles, width: float, title: str, number: str
) -> Measured:
    style = replace(styles.cell, size=7.5 * POINT, color=styles.accent)
    left = label(typesetter, title, replace(style, align="left"), width - 20)
    return with_underlay(left, label(typesetter, number, replace(style, align="right"), width))
