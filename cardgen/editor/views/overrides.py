"""How far a table of a layout reaches: every card with the layout, one shape, or one card."""

from collections import Counter
from collections.abc import Collection
from functools import cache, cached_property
from typing import Literal, get_args

from cardgen.core.origins import KeyPath, Origin
from cardgen.core.shapes.rectangle import RECTANGLE
from cardgen.editor.views.game_view import GameView, SideName, layout_of
from cardgen.editor.views.layers import layouts_for
from cardgen.game.model import Card
from cardgen.game.nodes import Layouts, Node, nodes_in

# In the name of a layout that holds one card's changes: face-for-iron.
FOR_CARD = "-for-"
# Each reaches further than the one before.
Scope = Literal["card", "variant", "layout"]
SCOPES: tuple[Scope, ...] = get_args(Scope)

Table = tuple[str, KeyPath]


class OverrideResolver:
    """As seen from one side of one card.

    `variant` is that of the shape in view, if the deck is also printed as rectangles.
    """

    def __init__(self, live: GameView, card: Card, side: SideName) -> None:
        self._game, deck = live.game, live.deck_of(card)
        self.layouts, self.layout = layouts_for(live, card), layout_of(card, side)
        self.shape = live.size_of(deck).shape
        self.shapes = {self.shape, *(size.shape for size in deck.sizes)}
        self.variant = self.shape.variant if RECTANGLE in self.shapes else None
        self.cards_with = cache(self._count_cards_with)

    def kind_of(self, table: Origin) -> Literal["card", "variant", ""]:
        if len(table.keys) > 1 and self.is_one_cards(str(table.keys[1])):
            return "card"
        return "variant" if self.variant and not self.is_shared(table) else ""

    def breadth_of(self, table: Origin) -> int:
        return SCOPES.index(self.kind_of(table) or "layout")

    def is_one_cards(self, layout: str) -> bool:
        known = layout in self.layouts and "extends" in self.layouts[layout].table
        return known and FOR_CARD in layout

    def is_shared(self, table: Origin) -> bool:
        """Whether rectangular cards are drawn with it too."""
        return (table.file, table.keys) in self._in_rectangles

    def home_of(self, node: Node) -> Origin:
        """The table that a new setting goes into, to reach as many cards as the element does."""
        tables = list(dict.fromkeys((*node.set_by.values(), node.origin)))
        return max(reversed(tables), key=self.breadth_of)

    def is_only_for_this_card(self, layout: str) -> bool:
        """A copied row may share another card's own layout."""
        return self.is_one_cards(layout) and self.cards_with(layout) == 1

    def shared_layout(self, layout: str) -> str:
        """The one that a card's own layout is made from."""
        seen = {layout}
        while self.is_one_cards(layout):
            layout = str(self.layouts[layout].table["extends"])
            if layout in seen:
                break
            seen.add(layout)
        return layout

    def standing_in_for(self, layout: str) -> str:
        """A layout may name another, which takes its place in this shape."""
        other = self.layouts[layout].table.get(self.shape.variant or "")
        return other if isinstance(other, str) and other in self.layouts else layout

    @cached_property
    def _in_rectangles(self) -> set[Table]:
        sides = (name for card in self._game.printed for name in (card.layout, card.back))
        return _tables_in(self._game.layouts[RECTANGLE], {*sides})

    @cached_property
    def _drawn_with(self) -> list[tuple[set[str], int]]:
        """For each pairing of a front and a back: all the layouts in them, and how many cards."""
        pairs = Counter((card.layout, card.back) for card in self._game.printed)
        return [
            ({*pair, *(str(keys[1]) for _, keys in _tables_in(self.layouts, pair) if keys[1:])}, n)
            for pair, n in pairs.items()
        ]

    def _count_cards_with(self, layout: str) -> int:
        return sum(cards for layouts, cards in self._drawn_with if layout in layouts)


def _tables_in(layouts: Layouts, names: Collection[str]) -> set[Table]:
    """Those of the elements that these layouts draw, and of all the layouts that they use."""
    nodes = nodes_in([{name: layouts[name] for name in names if name in layouts}])
    tables = [table for node in nodes for table in node.set_by.values()]
    used = {*names, *(getattr(node.spec, "use", None) for node in nodes)}
    used |= {table.keys[1] for table in tables}
    tables += (layout.origin for name, layout in layouts.items() if name in used)
    return {(table.file, table.keys) for table in tables}
