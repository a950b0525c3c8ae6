"""The rules as a leaflet: one sheet, which folds to fit the box."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from cardgen.core.diagnostics import (
    Diagnostic,
    GameError,
    InputError,
    as_usage_error,
    worded_at,
    worded_error,
)
from cardgen.core.geometry import Box, Paper, polyline
from cardgen.core.origins import Origin
from cardgen.core.scene import Bookmark, Op, Scene, Shape, Stroke
from cardgen.core.shapes.card_shape import CardSize
from cardgen.core.units import POINT
from cardgen.game.model import Game
from cardgen.game.sizes import paper, papers
from cardgen.layout.columns import PageArea, place_pages
from cardgen.layout.resources import Resources
from cardgen.layout.slices import height_of
from cardgen.layout.text_boxes import GREY, label_at
from cardgen.printing.packing import MARGIN
from cardgen.render.pdf.document import write_pdf
from cardgen.rulesheet import leaflet as leaflet_refusal
from cardgen.rulesheet.blocks import Rulesheet
from cardgen.rulesheet.layout.figure_layout import smallest_type
from cardgen.rulesheet.layout.furniture import TitleLayout
from cardgen.rulesheet.leaflet_flow import (
    NUMBER_STRIP,
    SMALLEST_TYPE,
    LeafletText,
    leaflet_text,
    text_area,
)
from cardgen.rulesheet.leaflet_folds import FoldPlan, folding_for
from cardgen.rulesheet.markdown.parser import printed_length
from cardgen.rulesheet.styles import styles_for

_TICK, _TICK_LINE = 1.4, Stroke(GREY, 0.15)


class Leaflet(NamedTuple):
    title: str
    folding: FoldPlan
    sides: list[Scene]
    bookmarks: list[Bookmark]
    language: str

    @property
    def file_name(self) -> str:
        return f"leaflet-{self.folding.page.name}.pdf"

    @property
    def flip(self) -> str:
        """The sheet turns over from side to side, as a page of a book does."""
        return "long" if self.folding.page.width <= self.folding.page.height else "short"

    @property
    def steps(self) -> list[str]:
        folding, (width, height) = self.folding, self.folding.panel_size
        across = _fold(folding.columns, "columns", "right" if folding.right_to_left else "left")
        down = _fold(folding.rows, "rows", "top")
        return [
            f"Print at 100% on both sides of one sheet, flipping on the {self.flip} edge.",
            *[across] * (folding.columns > 1),
            *[down] * (folding.rows > 1),
            f"It comes to {width:.0f} x {height:.0f} mm. Read down each column, by the numbers.",
        ]

    def pdf(self) -> bytes:
        return write_pdf(
            self.sides,
            self.title,
            self.flip,
            self.bookmarks,
            language=self.language,
            right_to_left=self.folding.right_to_left,
        )


def _fold(count: int, parts: str, first: str) -> str:
    how = "Fold it in half" if count == 2 else f"Fold it zigzag into {count} {parts}"
    return f"{how} at the ticks, keeping the title at the {first} facing you and the rest behind."


def leaflet(
    sheet: Rulesheet, paper: Paper, room: CardSize, resources: Resources, game: Origin
) -> Leaflet:
    """`room` is that of the box. Raises a GameError if the rules do not fit."""
    with as_usage_error():
        folding = folding_for(paper, room, sheet.right_to_left)
    sheet = sheet.for_small_pages(page_breaks=False)
    text = leaflet_text(sheet, folding, resources)
    diagnostics = list(dict.fromkeys(leaflet_refusal.too_small(text, folding, game)))
    if not text.fits:
        error = leaflet_refusal.too_long(text, sheet, folding, room, resources)
        diagnostics.append(error.as_diagnostic(game))
    first, *rest = folding.panels
    area = text_area(first, folding)
    title = TitleLayout(sheet, resources).panel(*area.size, SMALLEST_TYPE).at(area.x, area.y)
    if smallest_type(title.ops, sheet.scripts) < SMALLEST_TYPE - 1e-4:
        cause = "the title and subtitle do not fit a leaflet's panel in 7 pt type"
        diagnostics.append(worded_at(sheet.title.origin or game, "error", cause, "Shorten them."))
    if diagnostics:
        raise GameError(*diagnostics)
    ops: list[list[Op]] = [
        [*_ticks(folding), *title.ops, *_number(1, area, folding, resources)],
        [],
    ]
    bookmarks = [Bookmark(sheet.title.text, 0, 0)]
    for number, (panel, column) in enumerate(zip(rest, text.columns, strict=False), 2):
        area = text_area(panel, folding)
        (placed,), headings = place_pages([column], PageArea(area))
        runs_over = height_of(column) > area.height + 1e-3
        ops[panel.side] += (
            *placed.ops,
            *(() if runs_over else _number(number, area, folding, resources)),
        )
        bookmarks += (heading._replace(page=panel.side) for heading in headings)
    sides = [Scene(*folding.page.box.size, tuple(side)) for side in ops]
    return Leaflet(sheet.file_title, folding, sides, bookmarks, sheet.language)


def _number(number: int, area: Box, folding: FoldPlan, resources: Resources) -> tuple[Op, ...]:
    style = styles_for(resources.palette).cell
    style = replace(
        style, size=SMALLEST_TYPE, color=GREY, align="left" if folding.right_to_left else "right"
    )
    baseline = area.bottom + NUMBER_STRIP - 0.1
    return label_at(resources.typesetter, str(number), style, (area.x, baseline), area.width)


def _ticks(folding: FoldPlan) -> Iterator[Shape]:
    """Where folds cross, and as near to the ends of each as a printer reaches."""
    (width, height), printable = folding.panel_size, folding.page.box.grown(-MARGIN)
    xs = [column * width for column in range(1, folding.columns)]
    ys = [row * height for row in range(1, folding.rows)]
    for x in xs:
        for y in (printable.y + _TICK, *ys, printable.bottom - _TICK):
            yield Shape(polyline((x, y - _TICK), (x, y + _TICK)), None, _TICK_LINE)
    for y in ys:
        for x in (printable.x + _TICK, *xs, printable.right - _TICK):
            yield Shape(polyline((x - _TICK, y), (x + _TICK, y)), None, _TICK_LINE)


# MERGED: Say why the rules make no leaflet, and what would.

# Other folds may hold the rules in this share of the area that they took, but in no less.
_BEST_SAVING = 0.6
# Characters of prose to a square millimetre, in 7 pt type. If less than this share of the rules
# would fit at that rate, no font or paper can help.
_DENSITY, _HOPELESS_SHARE = 0.24, 0.2


def refuse_far_too_long(game: Game, page: Paper, room: CardSize) -> None:
    """Raise a GameError for Markdown that would fill many leaflets, before time goes into it."""
    if not (game.markdown and game.markdown.file):
        return
    origin = Origin(game.markdown.file.name)
    try:
        length = printed_length(game.markdown.text)
    except InputError as error:
        raise GameError(error.as_diagnostic(origin)) from None
    with as_usage_error():
        folding = folding_for(page, room)
    areas = (text_area(panel, folding) for panel in folding.panels)
    share = _DENSITY * sum(area.width * area.height for area in areas) / max(length, 1)
    if share < _HOPELESS_SHARE:
        cause = _too_long(folding, f"about {round(len(folding.panels) / share):,}", share)
        remedy = "Shorten them, or use --format booklet."
        raise GameError(worded_at(origin, "error", cause, remedy))


def too_small(text: LeafletText, folding: FoldPlan, game: Origin) -> Iterator[Diagnostic]:
    area = min((text_area(panel, folding) for panel in folding.panels), key=lambda box: box.height)
    for each, size in text.too_small():
        cause = (
            f"to fit a leaflet's panel of {area.width:.0f} x {area.height:.0f} mm, this would have "
            f"type of {math.floor(10 * size / POINT) / 10} pt, and the least is 7 pt"
        )
        remedy = "Make it smaller, or its lettering larger. Or use --format booklet."
        yield worded_at(each.origin or game, "error", cause, remedy)


def too_long(
    text: LeafletText, sheet: Rulesheet, folding: FoldPlan, room: CardSize, resources: Resources
) -> InputError:
    inside, over = text.columns[: text.room], text.columns[text.room :]
    share = sum(map(height_of, inside)) / sum(map(height_of, text.columns))
    headings = [each.bookmark for column in inside for each in column if each.bookmark]
    headings += [over[0][0].bookmark] * bool(over[0] and over[0][0].bookmark)
    as_far = f', with everything before the heading "{headings[-1]}"' if headings else ""
    cause = _too_long(folding, f"{len(text.columns) + 1:,}", share) + as_far
    larger = _larger_paper(sheet, folding, share, room, resources)
    remedy = f"Shorten them, or use {f'--paper {larger} or ' * bool(larger)}--format booklet."
    first = next((each.origin for column in over for each in column if each.origin), None)
    return worded_error(cause, remedy).about(first)


def _too_long(folding: FoldPlan, panels: str, share: float) -> str:
    return (
        f"the rules are too long for a leaflet on {folding.page.title}: in 7 pt type they take "
        f"{panels} panels, and it has {len(folding.panels)}. "
        f"About {max(1, math.floor(100 * share))}% would fit"
    )


def _larger_paper(
    sheet: Rulesheet, tried: FoldPlan, share: float, room: CardSize, resources: Resources
) -> str:
    """The smallest that the rules do fit on, if there is one. A `share` of them fitted."""
    area = tried.page.width * tried.page.height
    for larger in sorted(map(paper, papers()), key=lambda each: each.width * each.height):
        if larger.width * larger.height <= max(area, _BEST_SAVING * area / max(share, 1e-6)):
            continue
        try:
            text = leaflet_text(sheet, folding_for(larger, room), resources)
        except InputError:
            continue
        if text.fits and not any(text.too_small()):
            return larger.name
    return ""
