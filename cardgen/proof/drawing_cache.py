"""Keep the sides that have been drawn, so that a later proof lays out only what has changed."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace

from cardgen.core.memo import Memo
from cardgen.game.languages import Translator
from cardgen.game.model import Card, Game
from cardgen.game.rows import Row
from cardgen.layout.cards.sides import PlacedSide, SideLayoutEngine
from cardgen.layout.measure_and_place import PlacedBox
from cardgen.layout.resources import Resources

# The check's, and those of the last few previews, such as a shop's with its own margins.
_SURFACES_FOR_EACH_DECK = 3
# A rulesheet has a few, and perhaps a symbol for each card that its examples show.
_OTHER_LAYOUTS_KEPT = 200

BothSides = tuple[PlacedSide, PlacedSide]


class DrawnSides:
    """The sides of some cards on one surface, by all that they are laid out from.

    It starts with those of the `earlier` sides that these cards still have.
    """

    def __init__(
        self, layout: SideLayoutEngine, cards: Iterable[Card], earlier: dict[Hashable, PlacedSide]
    ) -> None:
        self._keys = {
            card: (
                layout.side_key(card.layout, card.cells, back=False),
                layout.side_key(card.back, card.cells, back=True),
            )
            for card in cards
        }
        self.by_key = {
            key: side
            for keys in self._keys.values()
            for key in keys
            if (side := earlier.get(key)) and layout.is_current(side)
        }

    def missing(self) -> list[Card]:
        known = self.by_key
        return [
            card
            for card, (one, other) in self._keys.items()
            if not (one in known and other in known)
        ]

    def completed_with(
        self, laid_out: Iterable[tuple[Card, BothSides]]
    ) -> Iterator[tuple[Card, BothSides]]:
        """Add the missing sides, without their trees of boxes, and then yield every card's."""
        for card, both in laid_out:
            for key, side in zip(self._keys[card], both, strict=True):
                bare = PlacedBox(side.placed.box, diagnostics=side.placed.diagnostics)
                self.by_key.setdefault(key, side._replace(placed=bare))
        for card, (front, back) in self._keys.items():
            yield card, (self.by_key[front], self.by_key[back])


class DrawingCache:
    """What all proofs of one loaded `game` share: its resources, and the sides drawn so far.

    The `memo` has the results that pass from one version of the game to the next. `design` is the
    same object for as long as those versions differ in nothing but their cards and Markdown.
    """

    def __init__(self, game: Game, resources: Resources, memo: Memo) -> None:
        self.game, self.resources, self.memo = game, resources, memo
        self.design = object()
        self._sides: dict[Hashable, dict[Hashable, PlacedSide]] = {}
        self._other_layouts: dict[Hashable, PlacedSide] = {}

    def take_over_sides(self, earlier: "DrawingCache") -> None:
        """Take the sides of a version that differs in nothing but its cards and Markdown."""
        sides = {surface: dict(by_key) for surface, by_key in list(earlier._sides.items())}
        if self.resources.typesetter.fonts.chooses_like(earlier.resources.typesetter.fonts):
            self._sides, self._other_layouts = sides, dict(earlier._other_layouts)
            self.design = earlier.design

    def resources_at(self, dpi: float) -> Resources:
        """Return the resources for one proof, whose translator notes the words of that alone."""
        pictures, translator = self.resources.pictures, Translator(self.game.language)
        return replace(self.resources, pictures=pictures.at(dpi), translator=translator)

    def sides(
        self, surface: Hashable, layout: SideLayoutEngine, cards: Iterable[Card]
    ) -> DrawnSides:
        """Return the cards' sides. Each that is added is kept, even if the proof is given up."""
        sides = DrawnSides(layout, cards, self._sides.get(surface, {}))
        others = [pair for pair in list(self._sides.items()) if pair[0] != surface]
        kept = _SURFACES_FOR_EACH_DECK * len(self.game.decks)
        self._sides = dict([*others, (surface, sides.by_key)][-kept:])
        return sides

    def elements(
        self, surface: Hashable, layout: SideLayoutEngine, name: str, row: Row
    ) -> PlacedSide:
        """Return a layout that is drawn away from any card, as for the rulesheet or the box."""
        key, known = (surface, layout.side_key(name, row, back=False)), self._other_layouts
        side = known.pop(key, None)
        known[key] = side = side if side and layout.is_current(side) else layout.elements(name, row)
        for oldest in list(known)[:-_OTHER_LAYOUTS_KEPT]:
            known.pop(oldest, None)
        return side
