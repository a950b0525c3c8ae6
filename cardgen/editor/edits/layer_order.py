"""Move an element among the layers, with as few `before` and `after` as will do."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from cardgen.core.diagnostics import worded_error
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.edits.target import EditTarget, Selection
from cardgen.editor.views.layers import Layer


def reorder(draft: PendingEdit, at: Selection, onto: str) -> EditResult:
    """The element takes the place of the one that it is dropped `onto`."""
    scope = EditTarget(draft, at)
    moved = scope.element
    beside = {id: each for id, each in scope.elements.items() if _are_neighbours(each, moved)}
    if onto not in beside:
        cause = "a layer can only change places with those written beside it"
        raise worded_error(cause, "Move the group that holds it instead.")
    # No element may be placed by one that some of its cards lack.
    breadths = {id: scope.reach.breadth_of(each.node.set_by["type"]) for id, each in beside.items()}
    scope = scope.no_wider_than(min(breadths[moved.id], breadths[onto]))
    ids = [id for id in beside if breadths[id] >= scope.breadth]
    ids.insert(ids.index(onto), ids.pop(ids.index(moved.id)))
    for element, side, name in _anchors([beside[id] for id in ids]):
        _anchor(scope, element, {"before": "", "after": ""} | ({side: name} if side else {}))
    return EditResult(f"Reordered “{moved.node.name}” {scope.reached}")


def _are_neighbours(one: Layer, other: Layer) -> bool:
    return one.parent == other.parent and len(one.route) == len(other.route)


def _anchor(scope: EditTarget, element: Layer, anchors: dict[str, str]) -> None:
    """In the layout that is in view, since another with the element has other neighbours."""
    node = element.node
    for key, name in anchors.items():
        if node.written.get(key, "") == name:
            continue
        table, now = scope.table_at(element.route), node.set_by.get(key)
        is_here = now and (now.file, now.keys) == (table.file, table.keys)
        if now and ((is_here and not name) or scope.reach.breadth_of(now) < scope.breadth):
            scope.draft.remove(now / key)
        if name or not is_here:
            scope.draft.set(table / key, name)


def _anchors(order: Sequence[Layer]) -> Iterator[tuple[Layer, str, str]]:
    """Those that keep their written order need none. Each other follows the one before it."""
    wanted = [element.node.position for element in order]
    blocks = SequenceMatcher(None, wanted, sorted(wanted), autojunk=False).get_matching_blocks()
    staying = {index for block in blocks for index in range(block.a, block.a + block.size)}
    for index, element in enumerate(order):
        if index in staying:
            yield element, "", ""
        elif index < min(staying):
            yield element, "before", order[index + 1].node.name
        else:
            yield element, "after", order[index - 1].node.name
