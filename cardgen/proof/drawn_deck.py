"""Every side of every card, drawn at one size."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from cardgen.card_shapes.card_shape import CardSize
from cardgen.game.model import Card, Game
from cardgen.geometry import Box, rectangle, shift, stretch, turn
from cardgen.layout.cards.repeats import Tables
from cardgen.layout.cards.sides import Painter
from cardgen.layout.labels import line, plain
from cardgen.layout.materials import Kit
from cardgen.problems import Problem, errors
from cardgen.progress import Progress
from cardgen.scene import Group, Op, Scene, Shape, Stroke
from cardgen.units import POINT, WHITE, Color

T = TypeVar("T")
_ALARM = Color(0.85, 0.05, 0.1)
_EDGE = Stroke(Color(0.45, 0.45, 0.45), 0.35)


@dataclass(frozen=True, eq=False)
class Deck:
    """Each side has the trim's top left corner at its origin. Alike sides are one object."""

    size: CardSize
    fronts: Mapping[Card, Group]
    backs: Mapping[Card, Group]
    problems: tuple[Problem, ...]
    _cut: dict[Group, Group] = field(default_factory=dict, repr=False)

    @property
    def sides(self) -> dict[str, Mapping[Card, Group]]:
        return {"front": self.fronts, "back": self.backs}

    def scene(self, side: Group, bleed: float = 0) -> Scene:
        """One side on a page of its own."""
        page = self.size.trim.grown(bleed)
        trim = Box(bleed, bleed, self.size.width, self.size.height)
        return Scene(page.width, page.height, (Group((side,), shift(bleed, bleed)),), trim)

    def height_for(self, width: float) -> float:
        return width * self.size.height / self.size.width

    def picture(self, side: Group, x: float, y: float, width: float, reads: str = "") -> Group:
        """The side as it looks once cut out."""
        if side not in self._cut:
            edge = self.size.outline()
            self._cut[side] = Group((Group((side,), clip=edge), Shape(edge, None, _EDGE)))
        place = stretch(self.size.trim, Box(x, y, width, self.height_for(width)))
        return Group((self._cut[side],), place, reads=reads)


def spread(items: Sequence[T], most: int) -> list[T]:
    """A sample from all through a deck, with its first and last."""
    count = min(len(items), most)
    return [items[index * (len(items) - 1) // max(count - 1, 1)] for index in range(count)]


def draw_deck(
    kit: Kit, size: CardSize, tables: Tables, bleed: float, safe_margin: float, progress: Progress
) -> Deck:
    game = kit.game
    painter = Painter(kit, size, tables, bleed, safe_margin)
    broken = set(_broken_layouts(game, size))
    fronts: dict[Card, Group] = {}
    backs: dict[Card, Group] = {}
    problems: list[Problem] = []
    for card in progress(game.printed, f"Drawing {size.name} cards", len(game.printed)):
        for sides, layout in ((fronts, card.layout), (backs, card.back)):
            sides[card], found = painter.side(card, layout, sides is backs)
            problems += [card.blamed(problem, size.name) for problem in found]
            if layout in broken or (found and errors(found)):
                sides[card] = Group((sides[card], _fault_mark(kit, size)))
    return Deck(size, fronts, backs, tuple(problems))


def _broken_layouts(game: Game, size: CardSize) -> Iterator[str]:
    """Layouts that lost a setting or an element to a fault in the game file."""
    keys = [f"{problem.key}." for problem in errors(game.problems)]
    for name, nodes in game.layouts[size.shape].items():
        sources = (f"layouts.{name}.", *(f"{node.key}." for node in nodes))
        if any(key.startswith(sources) for key in keys):
            yield name


def _fault_mark(kit: Kit, size: CardSize) -> Op:
    band = Box.centred(size.trim.centre, size.width * 0.9, size.width / 8)
    style = plain(band.height * 0.7 / POINT, WHITE, bold=True, align="center")
    words = line(kit, "FAULT", style, (band.x, band.y + band.height * 0.73), band.width)
    frame = Shape(size.outline(-1), None, Stroke(_ALARM, 1))
    return Group((frame, Group((Shape(rectangle(band), _ALARM), *words), turn(-30, band.centre))))
