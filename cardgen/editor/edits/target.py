"""Find the table that a change to an element goes into, so that it reaches just what was asked."""

from typing import Any, NamedTuple

from cardgen.core.diagnostics import worded_error
from cardgen.core.origins import Origin
from cardgen.core.phrases import plural
from cardgen.editor.edits.own_layouts import OwnLayouts
from cardgen.editor.edits.pending_edit import PendingEdit
from cardgen.editor.views.game_view import SideName
from cardgen.editor.views.layers import ElementAddress, Layer, LayerInstance, elements_of
from cardgen.editor.views.overrides import SCOPES, OverrideResolver, Scope


class Selection(NamedTuple):
    """What the page has selected. A blank `element` stands for the whole side."""

    card: str
    side: SideName = "front"
    element: str = ""
    scope: Scope = "layout"
    copy: int = 0


class EditTarget:
    def __init__(self, draft: PendingEdit, at: Selection) -> None:
        self.draft, self.at, self.card = draft, at, draft.live.card(at.card)
        self.reach = OverrideResolver(draft.live, self.card, at.side)
        self.elements = {each.id: each for each in elements_of(draft.live, self.card, at.side)}
        self._kind = "layout" if at.scope == "variant" and not self.reach.variant else at.scope
        self._own = OwnLayouts(draft, self.reach, self.card, at.side)
        self._touched: list[str] = []
        if self.reach.layout not in self.reach.layouts:
            raise worded_error(f'there is no layout "{self.reach.layout}"', "Mend the card's row.")

    @property
    def element(self) -> Layer:
        if self.at.element not in self.elements:
            raise worded_error("that element is no longer on the card", "Select it again.")
        return self.elements[self.at.element]

    @property
    def copy(self) -> LayerInstance:
        if not 0 <= self.at.copy < len(self.element.copies):
            raise worded_error("this card does not show that element", "Go to a card that does.")
        return self.element.copies[self.at.copy]

    @property
    def breadth(self) -> int:
        return SCOPES.index(self._kind)

    def no_wider_than(self, breadth: int) -> "EditTarget":
        if breadth >= self.breadth:
            return self
        return EditTarget(self.draft, self.at._replace(scope=SCOPES[breadth]))

    @property
    def reached(self) -> str:
        """In words, once the changes are made."""
        return self._touched[0] if self._touched else ""

    def set(self, element: Layer, key: str, value: Any) -> None:
        table = self.table_for(element, key)
        self.draft.set(table / key, value)

    def unset(self, element: Layer, key: str) -> None:
        """Back to what other cards have or, where it has that already, to the default."""
        node = element.node
        if key not in node.set_by:
            return
        if self.covers(table := node.set_by[key]):
            self.note_change_in(table)
            self.draft.remove(table / key)
            return
        default = type(node.spec).fields[key].default
        if not isinstance(default, str | bool | tuple):
            cause = f"other cards share this `{key}`, so it cannot be taken from just these"
            raise worded_error(cause, "Give it another value, or remove it from all cards.")
        self.set(element, key, list(default) if isinstance(default, tuple) else default)

    def covers(self, table: Origin) -> bool:
        """Whether a change there reaches no further than was asked."""
        if self._kind == "card":
            return self.reach.is_only_for_this_card(str(table.keys[1]))
        return self._kind == "layout" or bool(self.reach.kind_of(table))

    def table_for(self, element: Layer, key: str = "") -> Origin:
        """That which has the setting, if it reaches as far as the scope does.

        One that reaches further is overridden. One that reaches less far gives the setting up.
        """
        home, breadth_of = self.reach.home_of(element.node), self.reach.breadth_of
        table = element.node.set_by.get(key, home)
        if breadth_of(table) < min(breadth_of(home), self.breadth):
            self.draft.remove(table / key)
            table = home
        if self.covers(table):
            self.note_change_in(table)
            return table
        return self.table_at(element.route)

    def table_at(self, route: tuple[ElementAddress, ...]) -> Origin:
        if self._kind == "card":
            table = self._own.table_for(route)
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
