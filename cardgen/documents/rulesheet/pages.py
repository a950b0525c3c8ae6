"""Flow a rulesheet's strips into columns and pages."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardgen.documents.lettering import line
from cardgen.documents.manifest import Written
from cardgen.documents.rulesheet.blocks import Rulesheet, words
from cardgen.documents.rulesheet.strips import Setter, Strip, stacked
from cardgen.documents.rulesheet.styles import Styles, styles_for
from cardgen.geometry import Box, Paper, polyline, shift, zoom
from cardgen.layout.kit import Kit
from cardgen.problems import UsageError, plural
from cardgen.render.pdf.document import write_pdf
from cardgen.scene import Bookmark, Group, Op, Scene, Shape, Stroke
from cardgen.units import POINT

# The type may be as small as the last of these, where that saves a page.
_POINTS = (10.5, 10, 9.7, 9.4, 9.2, 9, 8.8, 8.6)
_MARGIN, _FOOT, _GUTTER = 13.0, 15.0, 7.0

Column = list[Strip]


class Frame(NamedTuple):
    """The text area of a page, in columns. The first page's starts `drop` lower."""

    area: Box
    columns: int
    drop: float

    @property
    def width(self) -> float:
        return (self.area.width + _GUTTER) / self.columns - _GUTTER

    def height(self, column: int) -> float:
        return self.area.height - self.drop * (column < self.columns)


def rulesheet_pdf(kit: Kit, sheet: Rulesheet, paper: Paper) -> Written:
    pages, bookmarks = rulesheet_pages(kit, sheet, paper)
    data = write_pdf(pages, f"{sheet.title.text}: rules", "long", bookmarks)
    return Written(f"rulesheet-{paper.name}.pdf", data, f"the rules, {plural(len(pages), 'page')}")


def rulesheet_pages(kit: Kit, sheet: Rulesheet, paper: Paper) -> tuple[list[Scene], list[Bookmark]]:
    if paper.width < 90 or paper.height < 120:
        raise UsageError(f"A rulesheet does not fit on {paper.title}. Use 90x120mm or larger.")
    area = Box(_MARGIN, _MARGIN, paper.width - 2 * _MARGIN, paper.height - _MARGIN - _FOOT)
    styles = styles_for(kit)
    banner = _banner(kit, sheet, styles, area.width)
    frame = Frame(area, max(1, int(area.width // 85)), banner.height + 4)
    columns = _columns(kit, sheet, frame)
    pages, bookmarks = [], [Bookmark(sheet.title.text, 0, 0)]
    total = math.ceil(len(columns) / frame.columns)
    for page in range(total):
        ops = [*banner.moved(area.x, area.y).ops] if page == 0 else []
        for index, column in enumerate(columns[page * frame.columns :][: frame.columns]):
            x, y = area.x + index * (frame.width + _GUTTER), area.y + frame.drop * (page == 0)
            for strip in column:
                y += strip.before
                ops += strip.moved(x, y).ops
                bookmarks += [Bookmark(strip.bookmark, page, y)] * bool(strip.bookmark)
                y += strip.height
        ops += _footer(kit, styles, area, sheet.title.text, f"{page + 1} / {total}")
        pages.append(Scene(paper.width, paper.height, tuple(ops)))
    return pages, bookmarks


def _columns(kit: Kit, sheet: Rulesheet, frame: Frame) -> list[Column]:
    """In the largest type that takes the fewest sheets, with the last page's columns evened out."""

    def set_at(points: float) -> tuple[list[Strip], int]:
        setter = Setter(kit, styles_for(kit, points), frame.height(0))
        strips = setter.blocks(sheet.blocks, frame.width)
        pages = math.ceil(len(_flow(strips, frame)) / frame.columns)
        return strips, max(pages, 1)

    fewest = set_at(_POINTS[-1])[1]
    allowed = fewest + fewest % 2 if fewest <= 4 else math.inf
    strips, pages = next(found for found in map(set_at, _POINTS) if found[1] <= allowed)
    best = _flow(strips, frame)
    last, low, high = (pages - 1) * frame.columns, 0.0, frame.area.height
    while high - low > 1 and frame.columns > 1:
        tried = _flow(strips, frame, last, middle := (low + high) / 2)
        if len(tried) <= pages * frame.columns:
            best, high = tried, middle
        else:
            low = middle
    return best


def _flow(
    strips: Sequence[Strip], frame: Frame, last: int = 0, cap: float = math.inf
) -> list[Column]:
    """Columns from `last` on are no taller than `cap`, unless one run alone is."""
    columns: list[Column] = [[]]
    used = 0.0
    for run in _runs(strips, frame.height(0)):
        index = len(columns) - 1
        room = min(frame.height(index), cap if index >= last else math.inf)
        if columns[-1] and used + _height(run) > room:
            columns.append([])
            run, used = [*filter(None, [run[0].header]), *run], 0
        if not columns[-1]:
            run = [run[0]._replace(before=0), *run[1:]]
        columns[-1] += run
        used += _height(run)
    return columns


def _height(strips: Sequence[Strip]) -> float:
    return sum(strip.before + strip.height for strip in strips)


def _runs(strips: Sequence[Strip], tallest: float) -> Iterator[list[Strip]]:
    """Strips that must stay together, unless they would not fit in any column."""
    run: list[Strip] = []
    for index, strip in enumerate(strips, 1):
        if (scale := 0.9 * tallest / max(strip.height, 1)) < 1:
            strip = strip._replace(
                height=strip.height * scale, ops=(Group(strip.ops, zoom(scale)),)
            )
        run.append(strip)
        if strip.keep and index < len(strips):
            continue
        if _height(run) <= tallest:
            yield run
        else:
            start = 4 if _height(run[:4]) < tallest / 3 else 1
            yield from (run[:start], *([each] for each in run[start:]))
        run = []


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
        Shape(polyline((0, height), (width, height)), None, Stroke(styles.accent, 0.6)),
    )
    return Strip(height, ops)


def _footer(kit: Kit, styles: Styles, area: Box, title: str, number: str) -> list[Op]:
    style, y = replace(styles.cell, size=7.5 * POINT, color=styles.accent), area.bottom + 6.5
    return [
        *line(kit, title, replace(style, align="left"), (area.x, y), area.width - 20),
        *line(kit, number, replace(style, align="right"), (area.x, y), area.width),
    ]
