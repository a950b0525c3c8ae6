"""Delete an element, along with all that would be left pointing at it."""

from collections.abc import Iterator, Mapping
from typing import Any

from cardgen.card_shapes import VARIANTS
from cardgen.game.nodes import Layouts, Node, nodes_in
from cardgen.game.theme_switches import names_for
from cardgen.jobs.editing.draft import Done, Draft
from cardgen.jobs.editing.scope import At, Scope
from cardgen.origins import KeyPath, Origin
from cardgen.source.editing.toml_edits import Remove, Set


def delete(draft: Draft, at: At) -> Done:
    """Where other cards or layouts need the element, it is switched off for these."""
    scope = Scope(draft, at)
    element, reach = scope.element, scope.reach
    node, table = element.node, element.node.set_by["type"]
    here = reach.standing_in_for(reach.shared_layout(element.route[-1].layout))
    if not (scope.covers(table) and (table.keys[1] == here or reach.kind_of(table) == "card")):
        holder = scope.table_at(element.route)
        draft.toml(holder.file, Set((*holder.keys, "when"), False))
        return Done(f"Hid “{node.name}” {scope.reached}", "")
    scope.note_change_in(table)
    _free_neighbours(draft, node)
    _leave_themes(draft, node)
    for gone in (*_overrides(table, reach.layouts), table):
        draft.toml(gone.file, Remove(gone.keys))
    return Done(f"Deleted “{node.name}” {scope.reached}", "")


def _is_the_same(one: Node, other: Node) -> bool:
    """In another shape, or in a layout that inherits it."""
    return one.set_by.get("type") == other.set_by["type"]


def _free_neighbours(draft: Draft, gone: Node) -> None:
    """Those that were placed by it go where it was placed."""
    shapes = draft.game.layouts.values()
    rows = [layout.nodes for layouts in shapes for layout in layouts.values()]
    rows += (node.children for node in nodes_in(shapes))
    neighbours = (node for row in rows if any(_is_the_same(n, gone) for n in row) for node in row)
    anchors = {key: name for key in ("before", "after") if (name := gone.written.get(key))}
    for node in neighbours:
        for key in (key for key in ("before", "after") if node.written.get(key) == gone.name):
            table = node.set_by[key]
            placing = (Set((*table.keys, side), name) for side, name in anchors.items())
            draft.toml(table.file, Remove((*table.keys, key)), *placing)


def _leave_themes(draft: Draft, gone: Node) -> None:
    if any(node.name == gone.name and not _is_the_same(node, gone) for node in draft.game.nodes):
        return
    _, layout, *path = map(str, gone.set_by["type"].keys)
    names = names_for([layout], path)
    for file in draft.live.written.files:
        for name, theme in file.settings.themes.items():
            for key, listed in (("hide", theme.hide), ("show", theme.show)):
                if not names.isdisjoint(listed):
                    kept = [each for each in listed if each not in names]
                    draft.toml(file.origin.file, Set(("themes", name, key), kept))


def _overrides(table: Origin, layouts: Layouts) -> Iterator[Origin]:
    """Tables that only change the element, and would be elements of no type without it."""
    home, names = str(table.keys[1]), table.keys[2:]
    only = names[0] if names[0] in VARIANTS and len(names) > 1 else None
    names = names[1:] if only else names
    for name, layout in layouts.items():
        for variant in (only,) if only else (None, *VARIANTS):
            path: KeyPath = (variant, *names) if variant else names
            found = _within(layout.table, path)
            if (
                found is not None
                and "type" not in found
                and _inherits(name, home, variant, layouts)
            ):
                yield layout.origin._replace(keys=(*layout.origin.keys, *path))


def _within(table: Any, path: KeyPath) -> Mapping[str, Any] | None:
    for step in path:
        table = table.get(step) if isinstance(table, Mapping) else None
    return table if isinstance(table, Mapping) else None


def _inherits(name: str, ancestor: str, variant: str | None, layouts: Layouts) -> bool:
    seen: set[str] = set()
    while name != ancestor and name in layouts and name not in seen:
        seen.add(name)
        table = layouts[name].table
        stand_in = table.get(variant or "")
        name = (
            stand_in
            if isinstance(stand_in, str) and stand_in not in seen
            else str(table.get("extends"))
        )
    return name == ancestor
