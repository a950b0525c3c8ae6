"""Fit a deck's layouts to other places or columns, and keep what the user has changed in them.

The design is bound to the deck as it was and as it is to be. Only what differs between those two is
changed in the game.
"""

from collections.abc import Collection, Mapping
from typing import Any

from cardgen.core.shapes import VARIANTS
from cardgen.editor.edits.decks.definitions import write_setting
from cardgen.editor.edits.designs.design_draft import SIDES, DesignDraft
from cardgen.editor.edits.pending_edit import PendingEdit, unused_name
from cardgen.editor.loaded.placed_decks import PlacedDeck
from cardgen.game.layout_tables import (
    Table,
    Tables,
    ancestors,
    columns_read,
    key_paths,
    links,
    reached,
    relinked,
    words_in,
)
from cardgen.scaffold.designs.binding import BoundDesign

_ABSENT: Any = object()
_Path = tuple[str, ...]


def refit(draft: DesignDraft, deck: PlacedDeck, old: BoundDesign, new: BoundDesign) -> bool:
    """Make the changes from `old` to `new`. Tell whether one replaces a change of the user's."""
    sides, tables = draft.sides[deck.name], draft.layouts
    base, theirs = (reached(each.sides[0].values(), each.layouts) for each in (old, new))
    if base == theirs:
        return False
    in_game = _counterparts({old.sides[0][key]: sides[key] for key in SIDES}, base, tables)
    by_design = {own: name for name, own in in_game.items()}
    # A layout of the user's own may have the name of one of the design's.
    by_design |= {own: f"\0{own}" for own in tables if own not in by_design}
    ours = {name: relinked(tables[own], by_design) for name, own in in_game.items()}
    merger = _Merger()
    merged = {
        n: merger.merge(base.get(n, {}), ours.get(n, base.get(n, {})), theirs[n]) for n in theirs
    }
    wanted = reached(new.sides[0].values(), ours | merged)
    shared = reached(draft.roots(but_decks=[deck.name]), tables)
    names = _names(deck.name, wanted, ours, in_game, shared, tables)
    old_tables, moved = dict(tables), {in_game[n]: names[n] for n in in_game if n in names}
    of_cards = reached(draft.named_by_cards(deck.name), tables).keys() - shared.keys()
    for own in of_cards:
        tables[own] = relinked(tables[own], moved)
    back = {marked: own for own, marked in by_design.items()} | names
    tables |= {names[name]: relinked(table, back) for name, table in wanted.items()}
    set_sides(draft, deck, {key: names[new.sides[0][key]] for key in SIDES})
    _drop_idle_changes(tables, {new: old_tables[own] for own, new in moved.items()})
    _drop_unused(draft, {*in_game.values(), *of_cards})
    pin_reference_cards(draft.edit, deck, reached([draft.sides[deck.name]["back"]], tables))
    follow_in_themes(draft, old.themes, new)
    return merger.has_overruled


def add_layouts(draft: DesignDraft, deck: PlacedDeck, bound: BoundDesign) -> None:
    """Give a new deck layouts of its own."""
    own = reached(bound.sides[0].values(), bound.layouts)
    names = {name: unused_name(f"{deck.name}-{name}", draft.layouts) for name in own}
    draft.layouts |= {names[name]: relinked(table, names) for name, table in own.items()}
    draft.sides[deck.name] = {key: names[name] for key, name in bound.sides[0].items()}
    for key, name in draft.sides[deck.name].items():
        draft.edit.set(deck.definition.origin / key, name)
    follow_in_themes(draft, {}, bound)


def set_sides(draft: DesignDraft, deck: PlacedDeck, sides: Mapping[str, str]) -> None:
    for key, name in sides.items():
        if name != draft.sides[deck.name][key]:
            write_setting(draft.edit, deck.definition, key, name)
    draft.sides[deck.name] = dict(sides)


def pin_reference_cards(
    edit: PendingEdit, deck: PlacedDeck, back: Tables, with_front: bool = False
) -> None:
    """Let reference cards name their front as their back, if the new `back` reads what they lack.

    `with_front`, those that have the deck's usual front name that too, and so keep it.
    """
    grid, read = edit.view.grids.get(f"{deck.name}/reference"), columns_read(back)
    for card in deck.deck.reference:
        lacks = read & (deck.deck.cards[0].cells.keys() - card.cells.keys())
        for key, is_pinned in (("layout", with_front), ("back", lacks)):
            column = grid and grid.column_for(key)
            if (
                is_pinned
                and column
                and getattr(card, key) == getattr(deck.definition.settings, key)
            ):
                row = deck.definition.origin.joined("reference", card.row - 1)
                edit.set(row / column, card.layout)


def follow_in_themes(draft: DesignDraft, old: Tables, new: BoundDesign) -> None:
    """Hide and show new elements as the design does, and bring back any colour that they need."""
    for name in new.themes.keys() & draft.themes.keys():
        own = draft.themes[name]
        for key in ("hide", "show"):
            known = (*own.get(key, ()), *old.get(name, {}).get(key, ()))
            if added := [each for each in new.themes[name].get(key, ()) if each not in known]:
                own[key] = [*own.get(key, ()), *added]
    used, default = set(words_in(draft.layouts)), draft.themes.setdefault("default", {})
    for kind in ("colors", "fonts"):
        lost = new.themes["default"].get(kind, {}).items()
        if lacking := {k: v for k, v in lost if k in used and k not in default.get(kind, {})}:
            default[kind] = default.get(kind, {}) | lacking
    draft.forget_lost_elements()


def _drop_unused(draft: DesignDraft, among: set[str]) -> None:
    needed = reached(draft.roots() | (draft.layouts.keys() - among), draft.layouts)
    for name in among - needed.keys():
        del draft.layouts[name]


def _counterparts(sides: Mapping[str, str], base: Tables, tables: Tables) -> dict[str, str]:
    """Find what the game calls each of the design's layouts, by following the links of both."""
    found: dict[str, str] = {}
    waiting = list(sides.items())
    for name, own in waiting:
        if name not in found and own in tables and own not in found.values():
            found[name], own_links = own, dict(links(tables[own]))
            waiting += [(to, own_links[at]) for at, to in links(base[name]) if at in own_links]
    return found


def _names(
    deck: str,
    wanted: Tables,
    ours: Tables,
    in_game: Mapping[str, str],
    shared: Collection[str],
    taken: Collection[str],
) -> dict[str, str]:
    """Name each layout. One that others have too gets a new name, if anything in it changes."""
    names: dict[str, str] = {}
    for name in wanted:
        is_same = all(ours.get(n) == table for n, table in reached([name], wanted).items())
        if name in in_game and (is_same or in_game[name] not in shared):
            names[name] = in_game[name]
        else:
            stem = f"{deck}-{name}" if name in taken or deck != "main" else name
            names[name] = unused_name(stem, (*taken, *names.values()))
    return names


class _Merger:
    """Makes in `ours` the changes that lead from `base` to `theirs`."""

    has_overruled = False

    def merge(self, base: Any, ours: Any, theirs: Any) -> Any:
        if base == theirs:
            return ours
        if ours is _ABSENT and isinstance(base, dict) and isinstance(theirs, dict):
            # What the user deleted comes back only to print another column.
            return theirs if columns_read(theirs) - columns_read(base) else ours
        if not all(isinstance(each, dict) for each in (base, ours, theirs)):
            self.has_overruled |= ours not in (base, theirs, _ABSENT)
            return theirs
        keys, order = list(ours), list(theirs)
        for at, key in enumerate(order):
            if key not in keys:
                keys.insert(keys.index(order[at - 1]) + 1 if at else 0, key)
        values = (self.merge(*(t.get(key, _ABSENT) for t in (base, ours, theirs))) for key in keys)
        return {key: value for key, value in zip(keys, values, strict=True) if value is not _ABSENT}


def _drop_idle_changes(tables: dict[str, Table], before: Tables) -> None:
    """Remove what other layouts change in elements that are gone. `before` has the old tables."""
    for name in tables.keys() - before.keys():
        bases = ancestors(name, tables)
        stand_ins = (tables.get(base, {}).get(variant) for base in bases for variant in VARIANTS)
        bases += [each for each in stand_ins if isinstance(each, str)]
        old, new = ({p for b in bases for p in key_paths(t.get(b, {}))} for t in (before, tables))
        if lost := old - new:
            lost |= {(variant, *path) for variant in VARIANTS for path in lost}
            tables[name] = _without(tables[name], lost, ())


def _without(table: Table, lost: Collection[_Path], at: _Path) -> Table:
    return {
        key: _without(value, lost, (*at, key)) if isinstance(value, dict) else value
        for key, value in table.items()
        if not (isinstance(value, dict) and (*at, key) in lost and "type" not in value)
    }
