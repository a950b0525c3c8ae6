"""A rulesheet's pages: the banner, the columns and the footer."""

import math
from dataclasses import replace

from cardgen.documents.manifest import Written
from cardgen.documents.sheet_labels import rule
from cardgen.geometry import Box, Paper, shift, zoom
from cardgen.layout.columns import GUTTER, Column, Frame, columns_of
from cardgen.layout.labels import line
from cardgen.layout.materials import Kit
from cardgen.layout.stacks import Strip, stacked
from cardgen.problems import UsageError, plural
from cardgen.render.pdf.document import write_pdf
from cardgen.rulesheet.block_layout import Setter
from cardgen.rulesheet.blocks import Rulesheet, words
from cardgen.rulesheet.styles import Styles, styles_for
from cardgen.scene import Bookmark, Group, Op, Scene
from cardgen.units import POINT

_MARGIN, _FOOT = 13.0, 15.0


def rulesheet_name(paper: Paper) -> str:
    return f"rulesheet-{paper.name}.pdf"


def rulesheet_pdf(kit: Kit, sheet: Rulesheet, paper: Paper) -> Written:
    pages, bookmarks = rulesheet_pages(kit, sheet, paper)
    data = write_pdf(pages, f"{sheet.title.text}: rules", "long", bookmarks)
    return Written(rulesheet_name(paper), data, f"the rules, {plural(len(pages), 'page')}")


def rulesheet_pages(kit: Kit, sheet: Rulesheet, paper: Paper) -> tuple[list[Scene], list[Bookmark]]:
    if paper.width < 90 or paper.height < 120:
        raise UsageError(f"A rulesheet does not fit on {paper.title}. Use 90x120mm or larger.")
    area = Box(_MARGIN, _MARGIN, paper.width - 2 * _MARGIN, paper.height - _MARGIN - _FOOT)
    styles = styles_for(kit)
    banner = _banner(kit, sheet, styles, area.width)
    frame = Frame(area, max(1, int(area.width // 85)), banner.height + 4)

    columns = _columns(kit, sheet, frame)
    if len(columns) < frame.columns:
        frame = frame._replace(columns=1)
        columns = _columns(kit, sheet, frame)
    pages, bookmarks = [], [Bookmark(sheet.title.text, 0, 0)]
    total = frame.pages(columns)
    for page in range(total):
        ops = [*banner.moved(area.x, area.y).ops] if page == 0 else []
        for index, column in enumerate(columns[page * frame.columns :][: frame.columns]):
            x, y = area.x + index * (frame.width + GUTTER), area.y + frame.drop * (page == 0)
            for strip in column:
                y += strip.before
                ops += strip.moved(x, y).ops
                bookmarks += [Bookmark(strip.bookmark, page, y)] * bool(strip.bookmark)
                y += strip.height
        ops += _footer(kit, styles, area, sheet.title.text, f"{page + 1} / {total}")
        pages.append(Scene(paper.width, paper.height, tuple(ops)))
    return pages, bookmarks


def _columns(kit: Kit, sheet: Rulesheet, frame: Frame) -> list[Column]:
    def set_at(points: float) -> list[Strip]:
        setter = Setter(kit, styles_for(kit, points), frame.height(0))
        return setter.blocks(sheet.blocks, frame.width)

    return columns_of(set_at, frame)


def _banner(kit: Kit, sheet: Rulesheet, styles: Styles, width: float) -> Strip:
    fan, setter = sheet.banner.scene, Setter(kit, styles, math.inf)
    scale = min(0.85, width * 0.38 / fan.width)
    room = width - fan.width * scale - 4
    title = replace(styles.display, size=min(34 * POINT, width / 12), line_height=1.1)
    subtitle = replace(styles.body, size=min(11.5 * POINT, width / 32), italic=True)
    text = stacked(
        [
            *setter.text(sheet.title, title, room),
            *setter.text(words(sheet.subtitle), subtitle, room),
        ]
    )
    height = max(text.height, fan.height * scale) + 2
    ops = (
        *text.moved(0, height - 2.5 - text.height).ops,
        Group(fan.ops, zoom(scale).then(shift(room + 4, height - 1.5 - fan.height * scale))),
        rule(width, height, styles.accent, 0.6),
    )
    return Strip(height, ops)


def _footer(kit: Kit, styles: Styles, area: Box, title: str, number: str) -> list[Op]:
    style, y = replace(styles.cell, size=7.5 * POINT, color=styles.accent), area.bottom + 6.5
    return [
        *line(kit, title, replace(style, align="left"), (area.x, y), area.width - 20),
        *line(kit, number, replace(style, align="right"), (area.x, y), area.width),
    ]
