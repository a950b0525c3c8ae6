"""Make the rules into a leaflet, one sheet that folds to fit the box, or say why not."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, product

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
from cardgen.layout.columns import Column, PageArea, place_pages
from cardgen.layout.measure_and_place import PlacedBox
from cardgen.layout.resources import Resources
from cardgen.layout.text_boxes import GREY, label_at
from cardgen.printing.packing import MARGIN
from cardgen.proof.game_proof import Proof
from cardgen.rulesheet.blocks import Rulesheet
from cardgen.rulesheet.layout.figure_layout import smallest_type
from cardgen.rulesheet.layout.page_furniture import CustomFurniture, TitleLayout
from cardgen.rulesheet.leaflet_flow import SMALLEST_TYPE, flow_leaflet, illegible
from cardgen.rulesheet.leaflet_folds import TICK, FoldPlan, plan_folds
from cardgen.rulesheet.markdown.parser import printed_length
from cardgen.rulesheet.pages import RulesheetPdf
from cardgen.rulesheet.styles import styles_for

_TICK_LINE = Stroke(GREY, 0.15)

# Characters of prose to a square millimetre, in 7 pt type. If less than this share of the rules
# would fit at that rate, no font or paper can help.
_DENSITY, _HOPELESS_SHARE = 0.24, 0.2


def leaflet_pages(sheet: Rulesheet, paper: Paper, room: CardSize, proof: Proof) -> RulesheetPdf:
    """Set the rules on a sheet that folds to fit `room`. Raises a GameError if they do not fit."""
    with as_usage_error():
        plan = plan_folds(paper, room, sheet.right_to_left)
    resources, game_file, custom = proof.resources, proof.game.origin, CustomFurniture(proof)
    sheet = sheet.for_small_pages(page_breaks=False)
    columns = flow_leaflet(sheet, plan, resources)
    sizes = {each.origin or game_file: size for each, size in illegible(columns, sheet)}
    errors = [_small_type_error(origin, size, plan.area.box) for origin, size in sizes.items()]
    if len(columns) > plan.capacity:
        errors.append(_overflow_error(columns, sheet, plan, room, proof))
    titles, outside = TitleLayout(sheet, resources, custom), plan.title_box
    title = titles.leaflet_panel(*outside.size, SMALLEST_TYPE).at(outside.x, outside.y)
    if smallest_type(title.ops, sheet.script_words) < SMALLEST_TYPE - 1e-4:
        errors.append(Diagnostic.error("leaflet-title-too-long", sheet.title.origin or game_file))
    if errors:
        raise GameError(*errors)
    sides, bookmarks = {0: [*_fold_ticks(plan), *title.ops]}, [Bookmark(sheet.title.text, 0, 0)]
    for n, (box, column) in enumerate(zip(plan.text_boxes, columns, strict=False)):
        side, area = n // plan.columns, PageArea(box) if n else plan.area
        (placed,), headings = place_pages([column], area)
        number = _column_number(n + 1, box, resources) if sheet.has_contents else ()
        sides.setdefault(side, []).extend((*placed.ops, *number))
        bookmarks += (heading._replace(page=side) for heading in headings)
    pages = [PlacedBox(plan.page.box, tuple(ops)) for ops in sides.values()]
    # The sheet turns over from side to side, as a page of a book does.
    edge = "long" if plan.page.width <= plan.page.height else "short"
    name, steps = f"leaflet-{plan.page.name}.pdf", tuple(_steps(plan, len(pages), edge))
    return RulesheetPdf(sheet, name, pages, bookmarks, tuple(custom.diagnostics), edge, steps)


def _steps(plan: FoldPlan, sides: int, flip_edge: str) -> Iterator[Message]:
    yield Message("leaflet-step-print", sides=sides, edge=flip_edge)
    start = "right" if plan.right_to_left else "left"
    for count, edge in (plan.columns, start), (plan.rows, "top"):
        if count > 1:
            yield Message("leaflet-step-fold", count=count, edge=edge)
    width, height = plan.panel_size
    yield Message("leaflet-step-read", width=width, height=height)


def _column_number(number: int, box: Box, resources: Resources) -> tuple[Op, ...]:
    style = replace(styles_for(resources.palette, SMALLEST_TYPE / POINT).body, align="center")
    return label_at(resources.typesetter, str(number), style, (box.x, box.bottom + 2.4), box.width)


def _fold_ticks(plan: FoldPlan) -> Iterator[Shape]:
    """Mark the folds beside the text: where they cross, and at each end of the upright ones."""
    (width, height), ends = plan.panel_size, plan.page.box.grown(-MARGIN - TICK)
    xs = [column * width for column in range(1, plan.columns)]
    ys = [row * height for row in range(1, plan.rows)]
    for x, y in product(xs, (ends.y, *ys, ends.bottom)):
        yield Shape(polyline((x, y - TICK), (x, y + TICK)), None, _TICK_LINE)
    for x, y in product(xs or (ends.x, ends.right), ys):
        yield Shape(polyline((x - TICK, y), (x + TICK, y)), None, _TICK_LINE)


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
    share = _DENSITY * sum(box.width * box.height for box in plan.text_boxes) / max(length, 1)
    if share < _HOPELESS_SHARE:
        raise GameError(_too_long(origin, plan, round(plan.capacity / share), share, True))


def _small_type_error(origin: Origin, size: float, column: Box) -> Diagnostic:
    (width, height), points = column.size, math.floor(10 * size / POINT) / 10
    return Diagnostic.error(
        "leaflet-type-too-small", origin, width=width, height=height, points=points
    )


def _overflow_error(
    columns: list[Column], sheet: Rulesheet, plan: FoldPlan, room: CardSize, proof: Proof
) -> Diagnostic:
    """Say how much would fit, up to which heading, and which paper would hold it all."""
    inside, over = columns[: plan.capacity], columns[plan.capacity :]
    share = sum(map(height_of, inside)) / sum(map(height_of, columns))
    *_, heading = "", *(each.bookmark for each in chain(*inside, over[0][:1]) if each.bookmark)
    origin = next((each.origin for each in chain(*over) if each.origin), proof.game.origin)
    larger = _larger_paper(sheet, plan.page, room, proof.resources)
    return _too_long(origin, plan, len(columns), share, False, heading, larger)


def _too_long(
    origin: Origin,
    plan: FoldPlan,
    needed: int,
    share: float,
    is_estimate: bool,
    heading: str = "",
    larger_paper: str = "",
) -> Diagnostic:
    return Diagnostic.error(
        "leaflet-too-long",
        origin,
        paper=plan.page.title,
        columns=plan.capacity,
        needed=needed,
        percent=max(1, math.floor(100 * share)),
        is_estimate=is_estimate,
        heading=heading,
        larger_paper=larger_paper,
    )


def _larger_paper(sheet: Rulesheet, tried: Paper, room: CardSize, resources: Resources) -> str:
    """Name the smallest paper that holds the rules, if any."""
    for larger in sorted(map(paper_size, paper_sizes()), key=lambda each: each.width * each.height):
        if larger.width * larger.height > tried.width * tried.height:
            with suppress(InputError):
                columns = flow_leaflet(sheet, plan := plan_folds(larger, room), resources)
                if len(columns) <= plan.capacity and not any(illegible(columns, sheet)):
                    return larger.name
    return ""
