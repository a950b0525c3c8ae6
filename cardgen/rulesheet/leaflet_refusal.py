"""Say why the rules make no leaflet, and what would."""

import math
from collections.abc import Iterator

from cardgen.card_shapes.card_shape import CardSize
from cardgen.game.sizes import paper, papers
from cardgen.layout.materials import Materials
from cardgen.layout.stacks_and_slices import height_of
from cardgen.origins import Origin
from cardgen.problems import Fault, Problem, problem_at
from cardgen.rulesheet.blocks import Rulesheet
from cardgen.rulesheet.leaflet_text import LeafletText, leaflet_text, text_area
from cardgen.sheets.leaflet_folds import Folding, folding_for
from cardgen.units import POINT

# Other folds may hold the rules in this share of the area that they took, but in no less.
_BEST_SAVING = 0.6


def too_small(text: LeafletText, folding: Folding, game: Origin) -> Iterator[Problem]:
    area = min((text_area(panel, folding) for panel in folding.panels), key=lambda box: box.height)
    for each, size in text.too_small():
        cause = (
            f"to fit a leaflet's panel of {area.width:.0f} x {area.height:.0f} mm, this would have "
            f"type of {math.floor(10 * size / POINT) / 10} pt, and the least is 7 pt"
        )
        remedy = "Make it smaller, or its lettering larger. Or use --format booklet."
        yield problem_at(each.origin or game, "error", cause, remedy)


def too_long(
    text: LeafletText, sheet: Rulesheet, folding: Folding, room: CardSize, materials: Materials
) -> Fault:
    inside, over = text.columns[: text.room], text.columns[text.room :]
    share = text.share * sum(map(height_of, inside)) / sum(map(height_of, text.columns))
    headings = [each.bookmark for column in inside for each in column if each.bookmark]
    headings += [over[0][0].bookmark] * bool(over[0] and over[0][0].bookmark)
    as_far = f', with everything before the heading "{headings[-1]}"' if headings else ""
    panels = "about " * (text.share < 1) + f"{round(len(text.columns) / text.share) + 1:,}"
    cause = (
        f"the rules are too long for a leaflet on {folding.page.title}: in 7 pt type they take "
        f"{panels} panels, and it has {text.room + 1}. "
        f"About {max(1, math.floor(100 * share))}% would fit{as_far}"
    )
    larger = _larger_paper(sheet, folding, share, room, materials)
    remedy = f"Shorten them, or use {f'--paper {larger} or ' * bool(larger)}--format booklet."
    first = next((each.origin for column in over for each in column if each.origin), None)
    return Fault(cause, remedy).about(first)


def _larger_paper(
    sheet: Rulesheet, tried: Folding, share: float, room: CardSize, materials: Materials
) -> str:
    """The smallest that the rules do fit on, if there is one. A `share` of them fitted."""
    area = tried.page.width * tried.page.height
    for larger in sorted(map(paper, papers()), key=lambda each: each.width * each.height):
        if larger.width * larger.height <= max(area, _BEST_SAVING * area / max(share, 1e-6)):
            continue
        try:
            text = leaflet_text(sheet, folding_for(larger, room), materials)
        except Fault:
            continue
        if text.fits and not any(text.too_small()):
            return larger.name
    return ""
