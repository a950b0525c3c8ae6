"""One card's changes go into layouts of its own, which extend those that it had."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from cardgen.core.origins import Origin
from cardgen.core.shapes import VARIANTS
from cardgen.editor.edits.cells import set_cell_of
from cardgen.editor.edits.pending_edit import PendingEdit, unused_name
from cardgen.editor.views.game_view import SideName
from cardgen.editor.views.layers import ElementAddress
from cardgen.editor.views.overrides import FOR_CARD, OverrideResolver
from cardgen.game.model import Card
from cardgen.host.folder import ASSETS_PREFIX
from cardgen.source.writing.toml_edits import Set


class OwnLayouts:
    """Each shape has its own, since a place on one card is no place on another."""

    def __init__(
        self, draft: PendingEdit, reach: OverrideResolver, card: Card, side: SideName
    ) -> None:
        self._draft, self._reach, self._card, self._side = draft, reach, card, side
        self._made: dict[str, Origin] = {}

    def table_for(self, route: tuple[ElementAddress, ...]) -> Origin:
        """In place of the last layout of the route. Each group on the way gets one to use."""
        layout = self._of_the_side
        for group, inner in pairwise(route):
            if self._reach.is_only_for_this_card(inner.layout):
                layout = self._reach.layouts[inner.layout].origin
                continue
            own, table = self._extending(inner.layout), self._in_this_shape(layout)
            self._draft.toml(table.file, Set((*table.keys, *group.names, "use"), own.keys[1]))
            layout = own
        return self._in_this_shape(layout)

    def _in_this_shape(self, layout: Origin) -> Origin:
        """Other shapes may lack the element that is changed."""
        variant = self._reach.shape.variant
        return layout / variant if variant else layout

    @cached_property
    def _of_the_side(self) -> Origin:
        reach, name = self._reach, self._reach.layout
        if reach.is_only_for_this_card(stand_in := reach.standing_in_for(name)):
            return reach.layouts[stand_in].origin
        if reach.is_only_for_this_card(name):
            own = reach.layouts[name].origin
        else:
            own = self._extending(name, is_side=True)
            give_layout(self._draft, self._card, self._side, str(own.keys[1]))
        if not (variant := reach.shape.variant) or not (reach.variant or stand_in != name):
            return own
        shaped = self._extending(reach.shared_layout(name), f"-{variant}")
        self._draft.set(own / variant, shaped.keys[1])
        return shaped

    def _extending(self, layout: str, suffix: str = "", is_side: bool = False) -> Origin:
        stem = f"{layout.partition(FOR_CARD)[0]}{FOR_CARD}{self._card.id}{suffix}"
        if stem not in self._made:
            name = unused_name(stem, self._reach.layouts)
            file = self._reach.layouts[layout].origin.file
            file = self._draft.game.origin.file if file.startswith(ASSETS_PREFIX) else file
            as_before = dict.fromkeys(self._other_variants(layout, is_side), layout)
            self._made[stem] = Origin(file) / "layouts" / name
            self._draft.set(self._made[stem], {"extends": layout, **as_before})
        return self._made[stem]

    def _other_variants(self, layout: str, is_side: bool) -> Iterator[str]:
        """Those that must not get the changes: any that it is drawn in, or differs in."""
        reach = self._reach
        if is_side:
            named = {key for each in reach.layouts.values() for key in each.table}
            named |= {shape.variant or "" for shape in reach.shapes}
        else:
            named = set() if reach.shape.variant else set(self._keys_of(layout, set()))
        return (each for each in VARIANTS if each in named and each != reach.shape.variant)

    def _keys_of(self, layout: str, seen: set[str]) -> Iterator[str]:
        if layout in self._reach.layouts and layout not in seen:
            yield from (table := self._reach.layouts[layout].table)
            yield from self._keys_of(str(table.get("extends")), {*seen, layout})


def give_layout(draft: PendingEdit, card: Card, side: SideName, layout: str) -> None:
    grid, meaning = draft.grid_of(card), "layout" if side == "front" else "back"
    if not (column := grid.column_for(meaning)):
        column = f"card_{meaning}"
        path = *grid.deck.origin.keys, "columns"
        draft.in_game_file(Set(path, {**grid.deck.columns, meaning: column}))
    set_cell_of(draft, card, column, layout)
