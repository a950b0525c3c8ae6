"""Say why the rules make no leaflet, and what would."""

import math
from collections.abc import Iterator

from cardgen.core.diagnostics import (
    Diagnostic,
    GameError,
    InputError,
    as_usage_error,
    worded_at,
    worded_error,
)
from cardgen.core.geometry import Paper
from cardgen.core.origins import Origin
from cardgen.core.shapes.card_shape import CardSize
from cardgen.core.units import POINT
from cardgen.game.model import Game
from cardgen.game.sizes import paper, papers
from cardgen.layout.resources import Resources
from cardgen.layout.slices import height_of
from cardgen.rulesheet.blocks import Rulesheet
from cardgen.rulesheet.leaflet_folds import Folding, folding_for
from cardgen.rulesheet.leaflet_text import LeafletText, leaflet_text, text_area
from cardgen.rulesheet.markdown_dialect import printed_length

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
    except InputError as fault:
        raise GameError(fault.as_diagnostic(origin)) from None
    with as_usage_error():
        folding = folding_for(page, room)
    areas = (text_area(panel, folding) for panel in folding.panels)
    share = _DENSITY * sum(area.width * area.height for area in areas) / max(length, 1)
    if share < _HOPELESS_SHARE:
        cause = _too_long(folding, f"about {round(len(folding.panels) / share):,}", share)
        remedy = "Shorten them, or use --format booklet."
        raise GameError(worded_at(origin, "error", cause, remedy))


def too_small(text: LeafletText, folding: Folding, game: Origin) -> Iterator[Diagnostic]:
    area = min((text_area(panel, folding) for panel in folding.panels), key=lambda box: box.height)
    for each, size in text.too_small():
        cause = (
            f"to fit a leaflet's panel of {area.width:.0f} x {area.height:.0f} mm, this would have "
            f"type of {math.floor(10 * size / POINT) / 10} pt, and the least is 7 pt"
        )
        remedy = "Make it smaller, or its lettering larger. Or use --format booklet."
        yield worded_at(each.origin or game, "error", cause, remedy)


def too_long(
    text: LeafletText, sheet: Rulesheet, folding: Folding, room: CardSize, resources: Resources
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


def _too_long(folding: Folding, panels: str, share: float) -> str:
    return (
        f"the rules are too long for a leaflet on {folding.page.title}: in 7 pt type they take "
        f"{panels} panels, and it has {len(folding.panels)}. "
        f"About {max(1, math.floor(100 * share))}% would fit"
    )


def _larger_paper(
    sheet: Rulesheet, tried: Folding, share: float, room: CardSize, resources: Resources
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
