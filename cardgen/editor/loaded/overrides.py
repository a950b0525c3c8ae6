"""Tell how far a table of a layout reaches: all its cards, one shape, one kind, or one card."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, Literal, get_args

from cardgen.core.origins import KeyPath, Origin
from cardgen.core.shapes import VARIANTS
from cardgen.core.shapes.card_shape import CardShape
from cardgen.core.shapes.rectangle import RECTANGLE
from cardgen.editor.loaded.faces import Face
from cardgen.editor.loaded.layers import layouts_for
from cardgen.editor.loaded.loaded_game import LoadedGameView, SideName, layout_name
from cardgen.game.cases import CardKind
from cardgen.game.element_tree import ElementNode, Layouts, nodes_in, variants_named
from cardgen.game.model import Card

# Each reaches further than the one before. A scope's index is its breadth.
Scope = Literal["card", "kind", "variant", "layout"]
SCOPES: tuple[Scope, ...] = get_args(Scope)

_TableAddress = tuple[str, KeyPath]


class OverrideResolver:
    """The reach of each table that one side of one card is drawn with.

    `variant` is that of the shape in view, if the deck is also printed as rectangles.
    """

    def __init__(self, view: LoadedGameView, card: Card, side: SideName) -> None:
        self._game, deck = view.game, view.deck_of(card)
        self._deck_shapes = set(map(view.game.layout_shape, deck.sizes))
        settings = next(each.settings for each in view.definition.decks if each.name == deck.name)
        self._deck_layouts = {settings.layout, settings.back}
        self.layouts, self.layout = layouts_for(view, card), layout_name(card, side)
        self._is_face = isinstance(card, Face)
        self.shape = view.game.layout_shape(view.size_of(deck))
        self.shapes = {self.shape, *self._deck_shapes}
        self.variant = self.shape.variant if RECTANGLE in self.shapes else None

    def narrow_scope_of(self, table: Origin) -> Literal["card", "kind", "variant", ""]:
        """Return the scope of a table, or nothing if it reaches every card with its layout."""
        if len(table.keys) > 1 and table.keys[1] in self.own_layouts:
            return "card"
        if self.kind_of(table):
            return "kind"
        return "variant" if self.is_for_shape(table) else ""

    def kind_of(self, table: Origin) -> CardKind | None:
        """Return the kind of card that a table is for, if it is one of an element's cases."""
        return self._case_tables.get((table.file, table.keys))

    def is_for_shape(self, table: Origin) -> bool:
        """Tell whether the rectangles lack a table that the shape in view is drawn with."""
        return bool(self.variant) and (table.file, table.keys) not in self._tables_of_rectangles

    def breadth_of(self, table: Origin) -> int:
        return SCOPES.index(self.narrow_scope_of(table) or "layout")

    def home_of(self, node: ElementNode) -> Origin:
        """Return the table in which a new setting reaches as many cards as the element does."""
        tables = list(dict.fromkeys((*node.set_by.values(), node.origin)))
        return max(reversed(tables), key=self.breadth_of)

    def count_cards_with(self, layout: str) -> int:
        """Count the cards that are drawn with any part of a layout."""
        return self._card_counts[layout]

    def count_of_kind(self, layout: str, kind: CardKind) -> int:
        """Count the cards of one kind that are drawn with any part of a layout."""
        return self._count(card for card in self._game.printed if kind.includes(card.cells))[layout]

    def shared_layout(self, layout: str) -> str:
        """Return the layout that one of this card's own extends, or else the layout itself."""
        seen = set()
        while layout in self.own_layouts and layout not in seen:
            seen.add(layout)
            layout = self._base_of(layout) or layout
        return layout

    def stand_in_for(self, layout: str, shape: CardShape | None = None) -> str:
        """Return a layout's stand-in, or else itself, for a shape: by default the one in view."""
        other = self.layouts[layout].table.get((shape or self.shape).variant or "")
        return other if isinstance(other, str) and other in self.layouts else layout

    @cached_property
    def variants_in_use(self) -> list[str]:
        """The variants that the deck is printed in, or that any layout has changes for."""
        named = variants_named(self.layouts) | {shape.variant or "" for shape in self._deck_shapes}
        return [variant for variant in VARIANTS if variant in named]

    @cached_property
    def own_layouts(self) -> set[str]:
        """The layouts that hold this card's changes to a shared one.

        Each extends another, and no other card is drawn with it. The card's row names the first,
        which names the rest: for its groups to use, or to take its place in a shape. A face's
        layout is its own, whatever else has it.
        """
        found: set[str] = set()
        is_face = self._is_face and self.layout in self.layouts
        waiting = [self.layout] if is_face or self._side_is_an_override() else []
        most = self.count_cards_with(self.layout) if is_face else 1
        while waiting:
            name = waiting.pop()
            is_shared = is_face and self._times_named(name) > 1
            may_be_own = name == self.layout or (self._base_of(name) and not is_shared)
            if name not in found and may_be_own and self.count_cards_with(name) <= most:
                found.add(name)
                named = _layouts_named_in(self.layouts[name].table)
                waiting += (each for each in named if each != self._base_of(name))
        return found

    def _times_named(self, name: str) -> int:
        return sum(name in _layouts_named_in(layout.table) for layout in self.layouts.values())

    def _side_is_an_override(self) -> bool:
        """Tell a card's changes from a design of its own that only builds on a common part.

        Changes extend a layout that is a whole side already. If no card has that one any more, they
        are known by holding for just one shape, as the studio's always do.
        """
        if self.layout in self._deck_layouts or not (base := self._base_of(self.layout)):
            return False
        table = self.layouts[self.layout].table
        stand_ins = [table.get(variant) for variant in self.variants_in_use]
        return (
            base in self._deck_layouts | self._side_layouts
            or table.keys() <= {"extends", *VARIANTS}
            or all(isinstance(s, str) and base in (s, self._base_of(s)) for s in stand_ins)
        )

    def _base_of(self, layout: str) -> str | None:
        base = self.layouts[layout].table.get("extends") if layout in self.layouts else None
        return base if isinstance(base, str) and base in self.layouts else None

    @cached_property
    def _side_layouts(self) -> set[str]:
        return {name for card in self._game.printed for name in (card.layout, card.back)}

    @cached_property
    def _tables_of_rectangles(self) -> set[_TableAddress]:
        return _tables_in(self._game.layouts[RECTANGLE], self._side_layouts)

    @cached_property
    def _case_tables(self) -> dict[_TableAddress, CardKind]:
        cases = (case for node in nodes_in([self.layouts], [self.layout]) for case, _ in node.cases)
        return {(at.file, at.keys): case.kind for case in cases for at in case.set_by.values()}

    @cached_property
    def _card_counts(self) -> Counter[str]:
        return self._count(self._game.printed)

    def _count(self, among: Iterable[Card]) -> Counter[str]:
        counts = Counter[str]()
        for sides, cards in Counter((c.layout, c.back) for c in among).items():
            used = {str(keys[1]) for _, keys in _tables_in(self.layouts, sides) if keys[1:]}
            counts.update(dict.fromkeys({*sides, *used}, cards))
        return counts


def _tables_in(layouts: Layouts, names: Collection[str]) -> set[_TableAddress]:
    """Return the tables of all the elements that these layouts draw, and the layouts they use."""
    nodes = nodes_in([layouts], names)
    tables = [table for node in nodes for table in (*node.set_by.values(), *node.tables)]
    used = {*names, *(getattr(node.spec, "use", None) for node in nodes)}
    used |= {table.keys[1] for table in tables}
    tables += (layout.origin for name, layout in layouts.items() if name in used)
    return {(table.file, table.keys) for table in tables}


def _layouts_named_in(table: Mapping[str, Any]) -> Iterator[str]:
    """Yield a layout's stand-ins, and the layouts that its groups use."""
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from _layouts_named_in(value)
        elif isinstance(value, str) and (key == "use" or key in VARIANTS):
            yield value
