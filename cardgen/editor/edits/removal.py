"""Delete an element, along with all that would be left pointing at it."""

from cardgen.editor.edits.mentions import overrides_of, theme_lists_with
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.edits.target import EditTarget, Selection
from cardgen.game.nodes import Node, nodes_in


def delete(draft: PendingEdit, at: Selection) -> EditResult:
    """Where other cards or layouts need the element, it is switched off for these."""
    scope = EditTarget(draft, at)
    element, reach = scope.element, scope.reach
    node, table = element.node, element.node.set_by["type"]
    here = reach.standing_in_for(reach.shared_layout(element.route[-1].layout))
    if not (scope.covers(table) and (table.keys[1] == here or reach.kind_of(table) == "card")):
        holder = scope.table_at(element.route)
        draft.set(holder / "when", False)
        return EditResult(f"Hid “{node.name}” {scope.reached}", "")
    scope.note_change_in(table)
    _free_neighbours(draft, node)
    _leave_themes(draft, node)
    for gone in (*(origin for origin, _ in overrides_of(table, reach.layouts)), table):
        draft.remove(gone)
    return EditResult(f"Deleted “{node.name}” {scope.reached}", "")


def _is_the_same(one: Node, other: Node) -> bool:
    """In another shape, or in a layout that inherits it."""
    return one.set_by.get("type") == other.set_by["type"]


def _free_neighbours(draft: PendingEdit, gone: Node) -> None:
    """Those that were placed by it go where it was placed."""
    shapes = draft.game.layouts.values()
    rows = [layout.nodes for layouts in shapes for layout in layouts.values()]
    rows += (node.children for node in nodes_in(shapes))
    neighbours = (node for row in rows if any(_is_the_same(n, gone) for n in row) for node in row)
    anchors = {key: name for key in ("before", "after") if (name := gone.written.get(key))}
    for node in neighbours:
        for key in (key for key in ("before", "after") if node.written.get(key) == gone.name):
            table = node.set_by[key]
            draft.remove(table / key)
            for side, name in anchors.items():
                draft.set(table / side, name)


def _leave_themes(draft: PendingEdit, gone: Node) -> None:
    if any(node.name == gone.name and not _is_the_same(node, gone) for node in draft.game.nodes):
        return
    for origin, listed, own in theme_lists_with(draft, gone):
        draft.set(origin, [each for each in listed if each not in own])
