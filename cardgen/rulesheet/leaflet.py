"""Make the rules into a leaflet, one sheet that folds to fit the box, or say why not."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from cardgen.core.diagnostics import Diagnostic, GameError, InputError, as_usage_error
from cardgen.core.geometry import Box, Paper, polyline
from cardgen.core.messages import Message
from cardgen.core.origins import Origin
from cardgen.core.scene import Bookmark, Op, Shape, Stroke
from cardgen.core.shapes.card_shape import CardSize
from cardgen.core.units import POINT
from cardgen.game.model import Game
from cardgen.game.sizes import paper_size, paper_sizes
from cardgen.layout.column_slices import height_of
from cardgen.layout.columns import PageArea, place_pages
from cardgen.layout.measure_and_place import PlacedBox
from cardgen.layout.resources import Resources
from cardgen.layout.text_boxes import GREY, label_at
from cardgen.printing.packing import MARGIN
from cardgen.proof.game_proof import Proof
from cardgen.rulesheet.blocks import Rulesheet
from cardgen.rulesheet.layout.figure_layout import smallest_type
from cardgen.rulesheet.layout.page_furniture import CustomFurniture, TitleLayout
from cardgen.rulesheet.leaflet_flow import (
    NUMBER_STRIP,
    SMALLEST_TYPE,
    LeafletColumns,
    flow_leaflet,
    text_area,
)
from cardgen.rulesheet.leaflet_folds import FoldPlan, plan_folds
from cardgen.rulesheet.markdown.parser import printed_length
from cardgen.rulesheet.pages import RulesheetPdf
from cardgen.rulesheet.styles import styles_for

_TICK, _TICK_LINE = 1.4, Stroke(GREY, 0.15)

# Another paper's folds may waste less, but the rules never take under this share of their area.
_BEST_SAVING = 0.6
# Characters of prose to a square millimetre, in 7 pt type. If less than this share of the rules
# would fit at that rate, no font or paper can help.
_DENSITY, _HOPELESS_SHARE = 0.24, 0.2


def leaflet_pages(sheet: Rulesheet, paper: Paper, room: CardSize, proof: Proof) -> RulesheetPdf:
    """Set the rules on a sheet that folds to fit `room`. Raises a GameError if they do not fit."""
    with as_usage_error():
        plan = plan_folds(paper, room, sheet.right_to_left)
    resources, game_file, custom = proof.resources, proof.game.origin, CustomFurniture(proof)
    sheet = sheet.for_small_pages(page_breaks=False)
    text = flow_leaflet(sheet, plan, resources)
    errors = list(dict.fromkeys(_small_type_errors(text, plan, game_file)))
    if not text.fits:
        errors.append(_overflow_error(text, sheet, plan, room, resources, game_file))
    first, *rest = plan.panels
    area = text_area(first, plan)
    titles = TitleLayout(sheet, resources, custom)
    title = titles.leaflet_panel(*area.size, SMALLEST_TYPE).at(area.x, area.y)
    if smallest_type(title.ops, sheet.script_words) < SMALLEST_TYPE - 1e-4:
        errors.append(Diagnostic.error("leaflet-title-too-long", sheet.title.origin or game_file))
    if errors:
        raise GameError(*errors)
    front = [*_fold_ticks(plan), *title.ops, *_panel_number(1, area, plan, resources)]
    sides, bookmarks = [front, list[Op]()], [Bookmark(sheet.title.text, 0, 0)]
    for number, (panel, column) in enumerate(zip(rest, text.columns, strict=False), 2):
        area = text_area(panel, plan)
        (placed,), headings = place_pages([column], PageArea(area))
        sides[panel.side] += placed.ops
        if height_of(column) <= area.height + 1e-3:  # What runs over a fold would cover it.
            sides[panel.side] += _panel_number(number, area, plan, resources)
        bookmarks += (heading._replace(page=panel.side) for heading in headings)
    pages = [PlacedBox(plan.page.box, tuple(ops)) for ops in sides]
    # The sheet turns over from side to side, as a page of a book does.
    edge = "long" if plan.page.width <= plan.page.height else "short"
    name, steps = f"leaflet-{plan.page.name}.pdf", tuple(_steps(plan, edge))
    return RulesheetPdf(sheet, name, pages, bookmarks, tuple(custom.diagnostics), edge, steps)


def _steps(plan: FoldPlan, flip_edge: str) -> Iterator[Message]:
    yield Message("leaflet-step-print", edge=flip_edge)
    start = "right" if plan.right_to_left else "left"
    for count, edge in (plan.columns, start), (plan.rows, "top"):
        if count > 1:
            yield Message("leaflet-step-fold", count=count, edge=edge)
    width, height = plan.panel_size
    yield Message("leaflet-step-read", width=width, height=height)


def _panel_number(number: int, area: Box, plan: FoldPlan, resources: Resources) -> tuple[Op, ...]:
    align = "left" if plan.right_to_left else "right"
    style = replace(styles_for(resources.palette).cell, size=SMALLEST_TYPE, color=GREY, align=align)
    baseline = area.bottom + NUMBER_STRIP - 0.1
    return label_at(resources.typesetter, str(number), style, (area.x, baseline), area.width)


def _fold_ticks(plan: FoldPlan) -> Iterator[Shape]:
    """Mark where folds cross, and as near to the ends of each as a printer reaches."""
    (width, height), printable = plan.panel_size, plan.page.box.grown(-MARGIN)
    xs = [column * width for column in range(1, plan.columns)]
    ys = [row * height for row in range(1, plan.rows)]
    for x in xs:
        for y in (printable.y + _TICK, *ys, printable.bottom - _TICK):
            yield Shape(polyline((x, y - _TICK), (x, y + _TICK)), None, _TICK_LINE)
    for y in ys:
        for x in (printable.x + _TICK, *xs, printable.right - _TICK):
            yield Shape(polyline((x - _TICK, y), (x + _TICK, y)), None, _TICK_LINE)


def refuse_overlong_rules(game: Game, page: Paper, room: CardSize) -> None:
    """Raise a GameError for Markdown that would fill many leaflets, without laying it out."""
    if not (game.markdown and game.markdown.file):
        return
    origin = Origin(game.markdown.file.name)
    try:
        length = printed_length(game.markdown.text)
    except InputError as error:
        raise GameError(error.as_diagnostic(origin)) from None
    with as_usage_error():
        plan = plan_folds(page, room)
    areas = (text_area(panel, plan) for panel in plan.panels)
    share = _DENSITY * sum(area.width * area.height for area in areas) / max(length, 1)
    if share < _HOPELESS_SHARE:
        message = _too_long(plan, round(len(plan.panels) / share), share, is_estimate=True)
        raise GameError(Diagnostic.of("error", message, origin))


def _small_type_errors(
    text: LeafletColumns, plan: FoldPlan, game_file: Origin
) -> Iterator[Diagnostic]:
    areas = (text_area(panel, plan) for panel in plan.panels)
    width, height = min(areas, key=lambda box: box.height).size
    for each, size in text.illegible_slices():
        origin, points = each.origin or game_file, math.floor(10 * size / POINT) / 10
        yield Diagnostic.error(
            "leaflet-type-too-small", origin, width=width, height=height, points=points
        )


def _overflow_error(
    text: LeafletColumns,
    sheet: Rulesheet,
    plan: FoldPlan,
    room: CardSize,
    resources: Resources,
    game_file: Origin,
) -> Diagnostic:
    """Say how much would fit, up to which heading, and which paper would hold it all."""
    inside, over = text.columns[: text.capacity], text.columns[text.capacity :]
    share = sum(map(height_of, inside)) / sum(map(height_of, text.columns))
    reached = chain(*inside, over[0][:1])
    headings = [each.bookmark for each in reached if each.bookmark]
    heading, needed = headings[-1] if headings else "", len(text.columns) + 1
    larger = _larger_paper(sheet, plan, share, room, resources)
    message = _too_long(plan, needed, share, heading=heading, larger_paper=larger)
    origin = next((each.origin for each in chain(*over) if each.origin), game_file)
    return Diagnostic.of("error", message, origin)


def _too_long(
    plan: FoldPlan,
    needed: int,
    share: float,
    is_estimate: bool = False,
    heading: str = "",
    larger_paper: str = "",
) -> Message:
    return Message(
        "leaflet-too-long",
        paper=plan.page.title,
        panels=len(plan.panels),
        needed=needed,
        percent=max(1, math.floor(100 * share)),
        is_estimate=is_estimate,
        heading=heading,
        larger_paper=larger_paper,
    )


def _larger_paper(
    sheet: Rulesheet, tried: FoldPlan, share: float, room: CardSize, resources: Resources
) -> str:
    """Name the smallest paper that holds the rules, if any. `tried` held a `share` of them."""
    area = tried.page.width * tried.page.height
    for larger in sorted(map(paper_size, paper_sizes()), key=lambda each: each.width * each.height):
        if larger.width * larger.height <= max(area, _BEST_SAVING * area / max(share, 1e-6)):
            continue
        try:
            text = flow_leaflet(sheet, plan_folds(larger, room), resources)
        except InputError:
            continue
        if text.fits and not any(text.illegible_slices()):
            return larger.name
    return ""
