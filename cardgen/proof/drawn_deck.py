"""Every side of a deck's cards, drawn at one size."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from cardgen.core.colors import WHITE, Color
from cardgen.core.diagnostics import Diagnostic
from cardgen.core.geometry import Box, box_to_box, rectangle, rotation, translation
from cardgen.core.progress import Progress
from cardgen.core.scene import Group, Op, Scene, Shape, Stroke
from cardgen.core.shapes.card_shape import CardSize
from cardgen.core.units import POINT
from cardgen.game.model import Card, Deck, distinct_faces
from cardgen.host.workers import Workers
from cardgen.layout.cards.sides import PlacedSide, SideLayoutEngine
from cardgen.layout.resources import Resources
from cardgen.layout.text_boxes import label_at, label_style
from cardgen.pictures.cached_pictures import PictureJobs, run_together
from cardgen.proof.drawing_cache import BothSides, DrawnSides

_ERROR_RED = Color(0.85, 0.05, 0.1)
# Few enough cards for progress to be seen, and enough to keep the cores busy.
_REHEARSED_FOR_EACH_CORE = 16
_EDGE = Stroke(Color(0.45, 0.45, 0.45), 0.35)


@dataclass(frozen=True, eq=False)
class DrawnDeck:
    """The front and the back of each card of a deck, at one size.

    Each side has the trim's top left corner at its origin, and sides that look alike are one
    object. A card whose copies are numbered has the sides of its first copy.
    """

    deck: Deck
    size: CardSize
    fronts: Mapping[Card, Group]
    backs: Mapping[Card, Group]
    diagnostics: tuple[Diagnostic, ...]
    _cut_out: dict[Group, Group] = field(default_factory=dict, repr=False)

    @property
    def sides(self) -> dict[str, Mapping[Card, Group]]:
        return {"front": self.fronts, "back": self.backs}

    @property
    def label(self) -> str:
        return self.deck.label(self.size)

    @property
    def caption(self) -> str:
        """The label as it is written in a sentence."""
        return self.deck.label(self.size, ", ")

    @cached_property
    def usual_back(self) -> Group:
        """The back that most kinds of card have, or the first of those."""
        return Counter(self.backs[card] for card in self.deck.cards).most_common(1)[0][0]

    @property
    def pictured(self) -> list[Card]:
        """The cards of which a document has taken a `picture` so far."""
        sides = (pair for by_card in self.sides.values() for pair in by_card.items())
        return [card for card, side in sides if side in self._cut_out]

    def has_back(self, card: Card) -> bool:
        """Tell whether anything is drawn on a card's back."""
        return not _is_blank(self.backs[card])

    def scene(self, side: Group, bleed: float = 0) -> Scene:
        return side_scene(side, self.size, bleed)

    def height_for(self, width: float) -> float:
        return width * self.size.height / self.size.width

    def picture(
        self, side: Group, x: float, y: float, width: float, actual_text: str = ""
    ) -> Group:
        """Draw a side as it looks once cut out."""
        if side not in self._cut_out:
            edge = self.size.outline()
            self._cut_out[side] = Group((Group((side,), clip=edge), Shape(edge, None, _EDGE)))
        place = box_to_box(self.size.trim, Box(x, y, width, self.height_for(width)))
        return Group((self._cut_out[side],), place, actual_text=actual_text)


def _is_blank(op: Op) -> bool:
    if isinstance(op, Group):
        return all(map(_is_blank, op.ops))
    return isinstance(op, Shape) and op.fill == WHITE and op.stroke is None


def draw_deck(
    deck: Deck,
    size: CardSize,
    new_layout: Callable[[Resources], SideLayoutEngine],
    resources: Resources,
    progress: Progress,
    workers: Workers,
    known: DrawnSides | None = None,
) -> DrawnDeck:
    """Draw a deck. Sides that are `known` are not laid out again, and the others are added."""
    fronts, backs, diagnostics = dict[Card, Group](), dict[Card, Group](), list[Diagnostic]()
    cards, label = distinct_faces(deck.printed), f"Drawing {deck.label(size, ', ')} cards"
    missing = known.missing() if known else cards
    laid_out = _lay_out_all(missing, new_layout, resources, workers)
    with_sides = progress(laid_out, label, len(missing))
    for card, both in known.completed_with(with_sides) if known else with_sides:
        for by_card, side in zip((fronts, backs), both, strict=True):
            for diagnostic in side.placed.diagnostics:
                diagnostics.append(card.locate_diagnostic(diagnostic, size.name))
            by_card[card] = art_with_error_mark(side, resources, size)
    for card in (card for card in deck.printed if card.numbered):
        fronts[card], backs[card] = fronts[card.numbered[0]], backs[card.numbered[0]]
    return DrawnDeck(deck, size, fronts, backs, tuple(diagnostics))


def _lay_out_all(
    cards: Sequence[Card],
    new_layout: Callable[[Resources], SideLayoutEngine],
    resources: Resources,
    workers: Workers,
) -> Iterator[tuple[Card, BothSides]]:
    """Lay out each card. After one that had to scale a large picture, prepare the next ones'."""
    layout, pictures = new_layout(resources), resources.pictures
    for done, card in enumerate(cards, 1):
        before = pictures.count_slow_results()
        yield card, _both_sides(layout, card)
        if workers.cores > 1 and pictures.count_slow_results() > before:
            jobs: PictureJobs = {}
            rehearsal = new_layout(replace(resources, pictures=pictures.for_rehearsal(jobs)))
            for later in cards[done : done + _REHEARSED_FOR_EACH_CORE * workers.cores]:
                _both_sides(rehearsal, later)
            run_together(jobs.values(), workers)


def _both_sides(layout: SideLayoutEngine, card: Card) -> BothSides:
    front = layout.side(card.layout, card.cells, back=False)
    return front, layout.side(card.back, card.cells, back=True)


def art_with_error_mark(side: PlacedSide, resources: Resources, size: CardSize) -> Group:
    return Group((side.art, _error_mark(resources, size))) if side.has_errors else side.art


def side_scene(side: Group, size: CardSize, bleed: float) -> Scene:
    """Put one side on a page of its own."""
    page, trim = size.trim.grown(bleed), size.trim.shifted(bleed, bleed)
    return Scene(page.width, page.height, (Group((side,), translation(bleed, bleed)),), trim)


def _error_mark(resources: Resources, size: CardSize) -> Op:
    band = Box.centred(size.trim.centre, size.width * 0.9, size.width / 8)
    style = label_style(band.height * 0.7 / POINT, WHITE, bold=True, align="center")
    at = band.x, band.y + band.height * 0.73
    words = label_at(resources.typesetter, resources.translator("fault"), style, at, band.width)
    frame = Shape(size.outline(-1), None, Stroke(_ERROR_RED, 1))
    return Group(
        (frame, Group((Shape(rectangle(band), _ERROR_RED), *words), rotation(-30, band.centre)))
    )
