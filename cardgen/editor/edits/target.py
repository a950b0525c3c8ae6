"""Find the table that a change to an element goes into, so that it reaches the chosen cards."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from cardgen.core.diagnostics import InputError
from cardgen.core.messages import Message
from cardgen.core.origins import Origin
from cardgen.core.shapes.card_shape import CardShape
from cardgen.editor.edits.case_tables import CaseTables, is_only_on, kind_message, shown_only_on
from cardgen.editor.edits.pending_edit import PendingEdit, unused_name
from cardgen.editor.edits.tables.cells import set_card_layout
from cardgen.editor.loaded.layers import ElementAddress, Layer, LayerInstance, list_layers
from cardgen.editor.loaded.loaded_game import SideName
from cardgen.editor.loaded.overrides import SCOPES, OverrideResolver, Scope
from cardgen.editor.loaded.picture_names import sole_column
from cardgen.game.cases import SAME_FOR_ALL_KINDS, CardKind
from cardgen.game.element_tree import ElementNode
from cardgen.game.model import Card
from cardgen.host.confined_files import ASSETS_PREFIX

# These settings place an element, and a place on a round card is no place on a rectangle.
_PLACING = ("box", "rotate", "repeat")


class Selection(NamedTuple):
    """What the page has selected. A blank `element` stands for the whole side.

    With its layer's `key`, it cannot come to mean another element of the same name. The `scope`
    may be a kind of card. A wider change replaces what this card's kinds have of their own, as it
    does the card's, unless it `spares_kinds`.
    """

    card: str
    side: SideName = "front"
    element: str = ""
    scope: Scope | CardKind = "layout"
    copy: int = 0
    key: str = ""
    spares_kinds: bool = False


class EditTarget:
    """A selection, resolved to the layers of its side and to the tables that changes go into.

    `reach` says which cards the first change has reached. It is None until there is one.
    `kind` is the kind of card that the scope is, if it is one.
    """

    def __init__(self, edit: PendingEdit, selection: Selection) -> None:
        self.edit, self.selection = edit, selection
        self.card, side = edit.view.card(selection.card), selection.side
        self.overrides = OverrideResolver(edit.view, self.card, side)
        self.layers = {layer.id: layer for layer in list_layers(edit.view, self.card, side)}
        self.reach: Message | None = None
        scope = selection.scope
        self.kind = scope if isinstance(scope, CardKind) else None
        lacks_variant = scope == "variant" and not self.overrides.variant
        self._scope: Scope = (
            "kind" if isinstance(scope, CardKind) else "layout" if lacks_variant else scope
        )
        if scope == "kind":
            raise InputError("edit-bad-argument", name="at", reason="a kind needs a column")
        self._cases = CaseTables(edit, self.overrides, self.card.cells)
        self._own_layouts = _OwnLayouts(edit, self.overrides, self.card, side)
        if self.overrides.layout not in self.overrides.layouts:
            raise InputError("edit-layout-unknown", name=self.overrides.layout)

    @property
    def layer(self) -> Layer:
        """The selected element."""
        layer = self.layers.get(self.selection.element)
        if not layer or self.selection.key not in ("", layer.key):
            raise InputError("edit-element-gone")
        return layer

    @property
    def instance(self) -> LayerInstance:
        """The selected copy of the element, as this card draws it."""
        if not 0 <= self.selection.copy < len(self.layer.copies):
            raise InputError("edit-element-not-shown")
        return self.layer.copies[self.selection.copy]

    @property
    def breadth(self) -> int:
        return SCOPES.index(self._scope)

    def with_scope(self, scope: Scope) -> "EditTarget":
        return EditTarget(self.edit, self.selection._replace(scope=scope))

    def no_wider_than(self, scope: Scope) -> "EditTarget":
        return self if SCOPES.index(scope) >= self.breadth else self.with_scope(scope)

    def set(self, key: str, value: Any) -> None:
        """Change a setting of the selected element."""
        shared = self.layer.shared
        if self.kind and (key, value) == ("when", False) and is_only_on(self.kind, shared):
            case = next(case for case, _ in shared.cases if case.kind.key == self.kind.key)
            self._remove(case.set_by[key], key)
        else:
            self.edit.set(self.table_for(key) / key, value)

    def unset(self, key: str) -> None:
        """Return a setting to what other cards have or, if it has that already, to its default."""
        node = self.node_in_scope()
        if key not in node.set_by:
            return
        if self.covers(table := node.set_by[key]):
            self._remove(table, key)
            return
        default = type(node.spec).model_fields[key].default
        if not isinstance(default, str | bool | tuple):
            raise InputError("edit-setting-shared", key=key)
        self.set(key, default)

    def covers(self, table: Origin) -> bool:
        """Tell whether a change in a table reaches no further than the scope."""
        if self.kind and (other := self.overrides.kind_of(table)):
            return other.key == self.kind.key
        return self._is_kinds_own or self.overrides.breadth_of(table) <= self.breadth

    def new_element(self, table: Mapping[str, Any], is_inside: bool = True) -> dict[str, Any]:
        """Return a new element's table, so that it shows only on the cards of the scope.

        The element goes inside the selected group or side, or else beside the selected element.
        """
        parent = self.selection.element if is_inside else self.layer.parent
        if not self.kind or self._is_within_kinds_own(parent):
            return dict(table)
        self._check_kind_is_read(self.kind, parent)
        return shown_only_on(self.kind, table)

    def require_all_kinds(self, key: str) -> None:
        """Refuse to change, for one kind of card, what all kinds must share."""
        if self.kind and not self._is_kinds_own and self._is_shared(self.layer.node.set_by["type"]):
            raise InputError("case-key-shared", key=key)

    def table_for(self, key: str = "") -> Origin:
        """Return the table for a setting of the selected element.

        That is where the setting is now, if it reaches as far as the scope. A table that reaches
        further is overridden, and one that reaches less far gives the setting up.
        With no `key`, it is a table that can hold further elements.
        """
        node, kind = self.layer.shared, self.kind
        if key in SAME_FOR_ALL_KINDS:
            self.require_all_kinds(key)
        elif kind and key and self._needs_case(kind, key):
            return self._case_table(kind, key)
        table = self._table_for_all_kinds(key)
        given_up = self._cases.share(node, key, table, self.selection.spares_kinds)
        if given_up and self.breadth > SCOPES.index("kind"):
            kinds = kind_message(self.edit, given_up[-1])
            self.reach = Message("reach-with-kinds", reach=self.reach, kind=kinds)
        return table

    def _table_for_all_kinds(self, key: str) -> Origin:
        node, breadth_of = self.layer.shared, self.overrides.breadth_of
        home = self.overrides.home_of(node)
        table = node.set_by.get(key, home)
        if breadth_of(table) < min(breadth_of(home), self.breadth):
            self.edit.remove(table / key)
            table = home
        if self.covers(table):
            self.record_reach(table)
            return table
        return self._override_at(self.layer.route)

    def table_at(self, route: tuple[ElementAddress, ...]) -> Origin:
        """Return the table, old or new, that overrides an element for just the scope."""
        table = self._override_at(route)
        if self.kind and route[-1].names and not self._is_kinds_own:
            return self._cases.table_in(table, self.kind)
        return table

    def _override_at(self, route: tuple[ElementAddress, ...]) -> Origin:
        if self._scope == "card":
            table = self._own_layouts.table_for(route)
            self.reach = self.reach or Message("reach-one-card", card=self.card.name)
        else:
            table = self._shared_table(route[-1].layout)
            self.record_reach(table)
        return table.joined(*route[-1].names)

    def own_side_table(self, shape: CardShape) -> Origin:
        """Return the table, old or new, for the whole side of just this card in one shape."""
        return self._own_layouts.side_table(shape)

    def record_reach(self, table: Origin) -> None:
        if self.overrides.narrow_scope_of(table) == "card":
            reach = Message("reach-one-card", card=self.card.name)
        else:
            reach = self._shared_reach(table)
        self.reach = self.reach or reach

    def _shared_reach(self, table: Origin) -> Message:
        overrides, layout = self.overrides, str(table.keys[1])
        shape = overrides.shape.name if overrides.is_for_shape(table) else None
        if kind := self.kind or overrides.kind_of(table):
            cards = overrides.count_of_kind(layout, kind)
            named = kind_message(self.edit, kind)
            return Message("reach-kind", cards=cards, shape=shape, kind=named)
        return Message("reach-cards", cards=overrides.count_cards_with(layout), shape=shape)

    def _remove(self, table: Origin, key: str) -> None:
        self.record_reach(table)
        if self.overrides.kind_of(table):
            self._cases.remove(table, key)
        else:
            self.edit.remove(table / key)

    def _is_shared(self, table: Origin) -> bool:
        return self.overrides.breadth_of(table) > SCOPES.index("kind")

    def node_in_scope(self) -> ElementNode:
        """Return the selected element as the scope's kind has it, or else as this card does."""
        layer, kind = self.layer, self.kind
        if kind:
            own = (node for case, node in layer.shared.cases if case.kind.key == kind.key)
            return next(own, layer.shared)
        return layer.shared if self.selection.spares_kinds else layer.node

    @property
    def _is_kinds_own(self) -> bool:
        """Whether the scope is a kind, and no other kind has the selected element."""
        return self._is_within_kinds_own(self.selection.element)

    def _is_within_kinds_own(self, id: str) -> bool:
        kind = self.kind
        return bool(kind and any(is_only_on(kind, each.shared) for each in self._upwards_from(id)))

    def _upwards_from(self, id: str) -> Iterator[Layer]:
        """Yield a layer, and then the groups that hold it."""
        while layer := self.layers.get(id):
            yield layer
            id = layer.parent

    def _needs_case(self, kind: CardKind, key: str) -> bool:
        """Tell whether a kind's setting must go into a case, to keep it off the other cards."""
        layer = self.layer
        has_one = any(c.kind.key == kind.key and key in c.settings for c, _ in layer.shared.cases)
        return self._is_shared(layer.node.set_by["type"]) and (has_one or not self._is_kinds_own)

    def _case_table(self, kind: CardKind, key: str) -> Origin:
        layer = self.layer
        self._check_kind_is_read(kind, layer.parent)
        if kind.includes(self.card.cells):
            self._cases.clear_way_for(layer.shared, kind, key)
        holder = self._cases.holder_of(layer.shared, kind, key)
        if self.overrides.variant and key in _PLACING and not self.overrides.is_for_shape(holder):
            holder = self._override_at(layer.route)
        self.record_reach(holder)
        return self._cases.table_in(holder, kind)

    def _check_kind_is_read(self, kind: CardKind, group: str) -> None:
        """Refuse a place in a group whose elements read another row, or a parameter, instead."""
        column = kind.key[0]
        for layer in self._upwards_from(group):
            repeat, given = layer.node.spec.repeat, layer.node.spec.parameter_values()
            if (repeat and repeat.over) or sole_column(
                given.get(column, f"{{{column}}}")
            ) != column:
                raise InputError("edit-kind-not-this-card", column=kind.column)

    def _shared_table(self, layout: str) -> Origin:
        shared = self.overrides.shared_layout(layout)
        name = self.overrides.stand_in_for(shared)
        table = self.overrides.layouts[name].origin
        if self._scope in ("kind", "variant") and name == shared and self.overrides.variant:
            return table / self.overrides.variant
        return table


class _OwnLayouts:
    """Finds or makes the layouts that hold one card's changes, and extend those that it had.

    Each shape has its own, since a place on a round card is no place on a rectangle.
    """

    def __init__(
        self, edit: PendingEdit, overrides: OverrideResolver, card: Card, side: SideName
    ) -> None:
        self._edit, self._overrides, self._card, self._side = edit, overrides, card, side
        self._variant = overrides.shape.variant
        self._made: dict[str, Origin] = {}

    def table_for(self, route: tuple[ElementAddress, ...]) -> Origin:
        """Return the card's own version of a route's last layout, and make each group use it."""
        table = self.side_table(self._overrides.shape)
        for group, inner in pairwise(route):
            if inner.layout in self._overrides.own_layouts:
                layout = self._overrides.layouts[inner.layout].origin
            else:
                keys = set() if self._variant else set(self._inherited_keys(inner.layout, set()))
                unchanged = [each for each in self._overrides.variants_in_use if each in keys]
                layout = self._extend(inner.layout, unchanged)
                self._edit.set(table.joined(*group.names, "use"), layout.keys[1])
            table = _in_shape(layout, self._variant)
        return table

    def side_table(self, shape: CardShape) -> Origin:
        """Return the table that changes the card's side in just one shape."""
        overrides, name, variant = self._overrides, self._overrides.layout, shape.variant
        if (stand_in := overrides.stand_in_for(name, shape)) in overrides.own_layouts:
            return _in_shape(overrides.layouts[stand_in].origin, variant)
        layout = self._side_layout
        if variant and (overrides.variant or stand_in != name or variant != self._variant):
            layout = self._extend(overrides.shared_layout(name), [], f"-{variant}")
            self._edit.set(self._side_layout / variant, layout.keys[1])
        return _in_shape(layout, variant)

    @cached_property
    def _side_layout(self) -> Origin:
        """The layout that the card's row names."""
        overrides, name = self._overrides, self._overrides.layout
        if name in overrides.own_layouts:
            return overrides.layouts[name].origin
        own = self._extend(name, [v for v in overrides.variants_in_use if v != self._variant])
        set_card_layout(self._edit, self._card, self._side, str(own.keys[1]))
        return own

    def _extend(self, layout: str, unchanged: list[str], suffix: str = "") -> Origin:
        """Add a layout that extends another, beside it. Its name is only for people to read.

        The `unchanged` variants keep the old layout, so that the changes miss them.
        """
        stem = f"{layout}-for-{self._card.id}{suffix}"
        if stem not in self._made:
            file = self._overrides.layouts[layout].origin.file
            file = self._edit.game.origin.file if file.startswith(ASSETS_PREFIX) else file
            self._made[stem] = Origin(file) / "layouts" / unused_name(stem, self._overrides.layouts)
            self._edit.set(self._made[stem], {"extends": layout} | dict.fromkeys(unchanged, layout))
        return self._made[stem]

    def _inherited_keys(self, layout: str, seen: set[str]) -> Iterator[str]:
        if layout in self._overrides.layouts and layout not in seen:
            yield from (table := self._overrides.layouts[layout].table)
            yield from self._inherited_keys(str(table.get("extends")), {*seen, layout})


def _in_shape(layout: Origin, variant: str | None) -> Origin:
    """Return a layout's table for one shape. Other shapes may lack the element."""
    return layout / variant if variant else layout
