"""Find the table that a change to an element goes into, so that it reaches just what was asked."""

from functools import cached_property
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from cardgen.card_shapes import VARIANTS
from cardgen.jobs.editing.cells import set_cell_of
from cardgen.jobs.editing.draft import Draft, unused_name
from cardgen.jobs.live.elements import Address, Element, elements_of
from cardgen.jobs.live.grids import grid_id
from cardgen.jobs.live.live_view import SideName
from cardgen.jobs.live.reach import BREADTHS, FOR_CARD, Reach
from cardgen.origins import Origin
from cardgen.phrases import plural
from cardgen.problems import Fault
from cardgen.source.editing.toml_edits import Remove, Set
from cardgen.source.folder import ASSETS_PREFIX


class At(NamedTuple):
    """What the page has selected. A blank `element` stands for the whole side."""

    card: str
    side: SideName = "front"
    element: str = ""
    scope: Literal["layout", "variant", "card"] = "layout"


class Scope:
    """One card's changes go into layouts of its own, which extend those that it had."""

    def __init__(self, draft: Draft, at: At) -> None:
        self.draft, self.at, self.card = draft, at, draft.live.card(at.card)
        self.reach = Reach(draft.live, self.card, at.side)
        self.elements = {each.id: each for each in elements_of(draft.live, self.card, at.side)}
        self._kind = "layout" if at.scope == "variant" and not self.reach.variant else at.scope
        self._made: dict[str, Origin] = {}
        self._touched: list[str] = []
        if self.reach.layout not in self.reach.layouts:
            raise Fault(f'there is no layout "{self.reach.layout}"', "Mend the card's row.")

    @property
    def element(self) -> Element:
        if self.at.element not in self.elements:
            raise Fault("that element is no longer on the card", "Select it again.")
        return self.elements[self.at.element]

    @property
    def reached(self) -> str:
        """In words, once the changes are made."""
        return self._touched[0] if self._touched else ""

    def set(self, element: Element, key: str, value: Any) -> None:
        table = self.table_for(element, key)
        self.draft.toml(table.file, Set((*table.keys, key), value))

    def unset(self, element: Element, key: str) -> None:
        """Back to what other cards have or, where it has that already, to the default."""
        node = element.node
        if key not in node.set_by:
            return
        if self.covers(table := node.set_by[key]):
            self.note_change_in(table)
            self.draft.toml(table.file, Remove((*table.keys, key)))
            return
        default = "" if key in ("before", "after") else type(node.spec).model_fields[key].default
        if not isinstance(default, str | bool | tuple):
            cause = f"other cards share this `{key}`, so it cannot be taken from just these"
            raise Fault(cause, "Give it another value, or remove it from all cards.")
        self.set(element, key, list(default) if isinstance(default, tuple) else default)

    def covers(self, table: Origin) -> bool:
        """Whether a change there reaches no further than was asked."""
        if self._kind == "card":
            return self._is_mine(str(table.keys[1]))
        return self._kind == "layout" or bool(self.reach.kind_of(table))

    def table_for(self, element: Element, key: str = "") -> Origin:
        """That which has the setting, if it reaches as far as the scope does.

        One that reaches further is overridden. One that reaches less far gives the setting up.
        """
        home, breadth_of = self.reach.home_of(element.node), self.reach.breadth_of
        table = element.node.set_by.get(key, home)
        if breadth_of(table) < min(breadth_of(home), BREADTHS.index(self._kind)):
            self.draft.toml(table.file, Remove((*table.keys, key)))
            table = home
        if self.covers(table):
            self.note_change_in(table)
            return table
        return self.table_at(element.route)

    def table_at(self, route: tuple[Address, ...]) -> Origin:
        if self._kind == "card":
            table = self._own_table(route)
            self._touched.append(f"on {self.card.name} only")
        else:
            table = self._shared_table(route[-1].layout)
        for name in route[-1].names:
            table /= name
        return table

    def note_change_in(self, table: Origin) -> None:
        kind, cards = self.reach.kind_of(table), self.reach.cards_with(str(table.keys[1]))
        if kind == "card" and cards == 1:
            self._touched.append(f"on {self.card.name} only")
        else:
            shape = f"{self.reach.shape.name} " if kind == "variant" else ""
            self._touched.append(f"on {plural(cards, f'{shape}card')}")

    def _shared_table(self, layout: str) -> Origin:
        shared = self.reach.shared_layout(layout)
        name = self.reach.standing_in_for(shared)
        table = self.reach.layouts[name].origin
        if self._kind == "variant" and name == shared and self.reach.variant:
            table /= self.reach.variant
        self.note_change_in(table)
        return table

    def _is_mine(self, layout: str) -> bool:
        return self.reach.is_one_cards(layout) and self.reach.cards_with(layout) == 1

    def _own_table(self, route: tuple[Address, ...]) -> Origin:
        table = self._own_side
        for group, inner in pairwise(route):
            if self._is_mine(inner.layout):
                table = self.reach.layouts[inner.layout].origin
                continue
            own = self._extending(inner.layout)
            self.draft.toml(table.file, Set((*table.keys, *group.names, "use"), own.keys[1]))
            table = own
        return table

    @cached_property
    def _own_side(self) -> Origin:
        """Each shape has its own, since a place on one card is no place on another."""
        reach, name = self.reach, self.reach.layout
        if self._is_mine(stand_in := reach.standing_in_for(name)):
            return reach.layouts[stand_in].origin
        own = reach.layouts[name].origin if self._is_mine(name) else self._new_side(name)
        if not (variant := reach.variant or (stand_in != name and reach.shape.variant)):
            return own
        shaped = self._extending(reach.shared_layout(name), f"-{variant}")
        self.draft.toml(own.file, Set((*own.keys, variant), shaped.keys[1]))
        return shaped

    def _new_side(self, name: str) -> Origin:
        own, reach = self._extending(name), self.reach
        in_use = {shape.variant for shape in reach.shapes}
        in_use |= {key for layout in reach.layouts.values() for key in layout.table}
        for variant in VARIANTS:
            if variant in in_use and variant != reach.shape.variant:
                self.draft.toml(own.file, Set((*own.keys, variant), name))
        give_layout(self.draft, self.at, str(own.keys[1]))
        return own

    def _extending(self, layout: str, suffix: str = "") -> Origin:
        stem = f"{layout.partition(FOR_CARD)[0]}{FOR_CARD}{self.card.id}{suffix}"
        if stem not in self._made:
            name = unused_name(stem, self.reach.layouts)
            file = self.reach.layouts[layout].origin.file
            file = self.draft.game.origin.file if file.startswith(ASSETS_PREFIX) else file
            self.draft.toml(file, Set(("layouts", name), {"extends": layout}))
            self._made[stem] = Origin(file) / "layouts" / name
        return self._made[stem]


def give_layout(draft: Draft, at: At, layout: str) -> None:
    """To one side of one card."""
    card, meaning = draft.live.card(at.card), "layout" if at.side == "front" else "back"
    grid = draft.grid(grid_id(card))
    if not (column := grid.column_for(meaning)):
        column = f"card_{meaning}"
        path = *grid.deck.origin.keys, "columns"
        draft.in_game_file(Set(path, {**grid.deck.columns, meaning: column}))
    set_cell_of(draft, card, column, layout)
