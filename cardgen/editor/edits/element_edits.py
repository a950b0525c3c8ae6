"""Change, move, add, duplicate, reorder and delete the elements of a layout."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any

from cardgen.core.diagnostics import InputError, UsageError
from cardgen.core.file_names import slug
from cardgen.core.messages import Message
from cardgen.core.origins import KeyPath, Origin
from cardgen.core.shapes import VARIANTS
from cardgen.editor.edits.box_geometry import BoxChange, box_settings, millimetres
from cardgen.editor.edits.game_edits import check_color
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit, unused_name
from cardgen.editor.edits.picture_edits import add_uploaded_picture
from cardgen.editor.edits.target import EditTarget, Selection
from cardgen.editor.views.layers import COLOR_SETTINGS, ElementAddress, Layer
from cardgen.editor.views.overrides import SCOPES
from cardgen.game.element_tree import ElementNode, Layouts, all_nodes
from cardgen.game.themes import qualified_names
from cardgen.layout.elements.group import GroupElement
from cardgen.layout.elements.registry import ELEMENTS

SettingValue = bool | int | float | str | list[Any] | dict[str, Any]
# About how wide a letter of a new text is, in millimetres.
_LETTER_WIDTH = 2.4
_DUPLICATE_OFFSET = BoxChange(2, 2)
_ANCHORS = ("before", "after")


def set_settings(
    edit: PendingEdit, at: Selection, values: dict[str, SettingValue | None]
) -> EditResult:
    """Change an element's settings. None takes one away."""
    target = EditTarget(edit, at)
    node = target.layer.node
    known = sorted(type(node.spec).model_fields.keys() - {"type"})
    for key, value in values.items():
        if key not in known:
            raise InputError("edit-setting-unknown", key=key, known=known)
        if key in COLOR_SETTINGS and isinstance(value, str) and "{" not in value:
            check_color(edit, value)
        if value is None:
            target.unset(key)
        else:
            target.set(key, value)
    keys, name, reach = [key.replace("_", " ") for key in values], node.name, target.reach
    if len(keys) == 1:
        return EditResult(Message("edited-setting", key=keys[0], name=name, reach=reach))
    return EditResult(Message("edited-settings", keys=keys, name=name, reach=reach))


def move(
    edit: PendingEdit, at: Selection, change: BoxChange, angle: float | None = None
) -> EditResult:
    """Move, resize or turn an element."""
    target = EditTarget(edit, at)
    if angle is None and (owner := _box_owner(target)) != at.element:
        target = EditTarget(edit, at._replace(element=owner))
    node, trace = target.layer.node, target.instance.trace
    # A place on a round card is no place on a rectangle.
    if "box" in node.set_by and target.overrides.narrow_scope_of(node.set_by["box"]) == "variant":
        target = target.no_wider_than("variant")
    settings = box_settings(trace, change, at.copy)
    if angle is not None:
        settings["rotate"] = int(angle) if angle.is_integer() else round(angle, 1)
    for key, value in settings.items():
        target.set(key, value)
    action = "turn" if angle is not None else "resize" if change.resizes else "move"
    return EditResult(Message("edited-box", action=action, name=node.name, reach=target.reach))


def _box_owner(target: EditTarget) -> str:
    """Return the id of the element to move. One with no box fills its group's, which then moves."""
    layer: Layer | None = target.layer
    while layer and layer.copies:
        written, trace = layer.node.written, layer.copies[0].trace
        if "box" in written or written.get("hug") or trace.reader.slot:
            return target.layer.id if written.get("box") == "bleed" else layer.id
        if trace.angle or "repeat" in written:
            break
        layer = target.layers.get(layer.parent)
    return target.layer.id


def add(edit: PendingEdit, at: Selection, kind: str, column: str = "") -> EditResult:
    """Add an element in the middle of the side or selected group. A text may show a `column`."""
    if not (kind in ELEMENTS and (preset := ELEMENTS[kind].preset)):
        known = [name for name, model in ELEMENTS.items() if model.preset]
        raise UsageError("element-type-unknown", type=kind, known=known)
    target, (_, name, shares, settings) = EditTarget(edit, at), preset
    group = target.layer if at.element else None
    group_box = group.copies[0].trace.box if group and group.copies else None
    side = (group_box or edit.view.side(target.card, at.side).placed.box).shorter_side
    width, height = (share * side for share in shares)
    if column:
        name, settings = slug(column) or name, {**settings, "text": f"{{{column}}}"}
        letters = max(len(card.cells.get(column, "")) for card in edit.game.printed)
        width = min(width, _LETTER_WIDTH * (letters + 2))
    if kind == "image":
        source, picture = add_uploaded_picture(edit)
        scale = width / max(picture.width, picture.height)
        width, height = picture.width * scale, picture.height * scale
        settings = {"src": source, **settings}
    table = {"type": kind, **settings}
    is_stacked = group and group.node.written.get("stack")
    if not (is_stacked and ELEMENTS[kind].text_settings):
        table["box"] = {"size": [millimetres(round(width)), millimetres(round(height))]}
    whole_side = (ElementAddress(target.overrides.layout),)
    parent_table = target.table_for() if group else target.table_at(whole_side)
    name = _unused_element_name(target, at.element, name)
    edit.set(parent_table / name, table)
    return _added(target, at.element, name)


def duplicate(edit: PendingEdit, at: Selection) -> EditResult:
    """Add a copy of an element. On a round card it is copied as it is there, for round cards."""
    target = EditTarget(edit, at)
    target = target.no_wider_than("variant" if target.overrides.variant else "layout")
    layer, layouts = target.layer, target.overrides.layouts
    node, table = layer.node, target.table_for()
    settings = {
        key: value for key, value in _as_table(node, layouts).items() if key not in _ANCHORS
    }
    for trace, *_ in layer.copies[:1]:
        if not trace.reader.slot and node.spec.box != "bleed":
            settings |= box_settings(trace, _DUPLICATE_OFFSET, 0)
    name = _unused_element_name(target, layer.parent, node.name)
    edit.set(_sibling(table, name), settings | {"after": node.name})
    if table == node.set_by["type"]:
        for override, changes in _overrides_of(table, layouts):
            edit.set(_sibling(override, name), dict(changes))
    for origin, listed, mentions in _theme_mentions(edit, node):
        edit.set(origin, [*listed, *(each.removesuffix(node.name) + name for each in mentions)])
    return _added(target, layer.parent, name)


def _as_table(node: ElementNode, layouts: Layouts) -> dict[str, Any]:
    """Return an element's settings and children, less those that come from a layout it uses."""
    used = layouts.get(node.written.get("use", ""))
    children = (child for child in node.children if not (used and child in used.nodes))
    return {**node.written, **{child.name: _as_table(child, layouts) for child in children}}


def _sibling(table: Origin, name: str) -> Origin:
    return table._replace(keys=(*table.keys[:-1], name))


def _unused_element_name(target: EditTarget, parent: str, stem: str) -> str:
    """Return a name that is new in every shape. An old one would change that element instead."""
    taken = [layer.node.name for layer in target.layers.values() if layer.parent == parent]
    if not parent:
        sides = (layouts[target.overrides.layout] for layouts in target.edit.game.layouts.values())
        taken += (node.name for side in sides for node in side.nodes)
    return unused_name(stem, [*taken, *GroupElement.model_fields, *VARIANTS, "extends"])


def _added(target: EditTarget, parent: str, name: str) -> EditResult:
    message = Message("edited-element-added", name=name, reach=target.reach)
    return EditResult(message, f"{parent}/{name}")


def reorder(edit: PendingEdit, at: Selection, onto: str) -> EditResult:
    """Move an element to the place of the layer `onto`, with as few anchors as will do."""
    target = EditTarget(edit, at)
    moved, breadth_of = target.layer, target.overrides.breadth_of
    breadths = {
        id: breadth_of(layer.node.set_by["type"])
        for id, layer in target.layers.items()
        if layer.parent == moved.parent and len(layer.route) == len(moved.route)
    }
    if onto not in breadths:
        raise InputError("edit-layers-apart")
    # No element may be anchored to one that some of its cards lack.
    target = target.no_wider_than(SCOPES[min(breadths[moved.id], breadths[onto])])
    order = [id for id, breadth in breadths.items() if breadth >= target.breadth]
    order.insert(order.index(onto), order.pop(order.index(moved.id)))
    for layer, anchor in _anchors_for([target.layers[id] for id in order]):
        for key in _ANCHORS:
            _set_anchor(target, layer, key, anchor.get(key, ""))
    return EditResult(Message("edited-order", name=moved.node.name, reach=target.reach))


def _anchors_for(order: Sequence[Layer]) -> Iterator[tuple[Layer, dict[str, str]]]:
    """Yield each layer's `before` or `after`. Those that keep their written order need none."""
    positions = [layer.node.position for layer in order]
    matcher = SequenceMatcher(None, positions, sorted(positions), autojunk=False)
    staying = {run.a + step for run in matcher.get_matching_blocks() for step in range(run.size)}
    for index, layer in enumerate(order):
        if index in staying:
            yield layer, {}
        elif index < min(staying):
            yield layer, {"before": order[index + 1].node.name}
        else:
            yield layer, {"after": order[index - 1].node.name}


def _set_anchor(target: EditTarget, layer: Layer, key: str, name: str) -> None:
    """Set or clear an anchor in the layout in view. In another, the neighbours are different."""
    if layer.node.written.get(key, "") == name:
        return
    table, old = target.table_at(layer.route), layer.node.set_by.get(key)
    is_here = old and (old.file, old.keys) == (table.file, table.keys)
    if old and ((is_here and not name) or target.overrides.breadth_of(old) < target.breadth):
        target.edit.remove(old / key)
    if name or not is_here:
        target.edit.set(table / key, name)


def delete(edit: PendingEdit, at: Selection) -> EditResult:
    """Delete an element and all that names it, or hide it if other cards or layouts need it."""
    target = EditTarget(edit, at)
    layer, overrides = target.layer, target.overrides
    node, table = layer.node, layer.node.set_by["type"]
    layout = overrides.stand_in_for(overrides.shared_layout(layer.route[-1].layout))
    is_inherited = table.keys[1] != layout and overrides.narrow_scope_of(table) != "card"
    if is_inherited or not target.covers(table):
        edit.set(target.table_at(layer.route) / "when", False)
        return EditResult(Message("edited-element-hidden", name=node.name, reach=target.reach), "")
    target.record_reach(table)
    _reanchor_neighbours(edit, node)
    if all(_is_same_element(other, node) for other in edit.game.nodes if other.name == node.name):
        for origin, listed, mentions in _theme_mentions(edit, node):
            edit.set(origin, [each for each in listed if each not in mentions])
    for override, _ in _overrides_of(table, overrides.layouts):
        edit.remove(override)
    edit.remove(table)
    return EditResult(Message("edited-element-deleted", name=node.name, reach=target.reach), "")


def _is_same_element(one: ElementNode, other: ElementNode) -> bool:
    """Tell whether two nodes have one definition, as in two shapes or in an extended layout."""
    return one.set_by.get("type") == other.set_by["type"]


def _reanchor_neighbours(edit: PendingEdit, deleted: ElementNode) -> None:
    """Give the elements that were anchored to a deleted one its own anchors."""
    shapes = edit.game.layouts.values()
    groups = [layout.nodes for layouts in shapes for layout in layouts.values()]
    groups += (node.children for node in all_nodes(shapes))
    groups = [group for group in groups if any(_is_same_element(n, deleted) for n in group)]
    anchors = {key: name for key in _ANCHORS if (name := deleted.written.get(key))}
    for node in (node for group in groups for node in group):
        for key in (key for key in _ANCHORS if node.written.get(key) == deleted.name):
            table = node.set_by[key]
            edit.remove(table / key)
            for new_key, name in anchors.items():
                edit.set(table / new_key, name)


def _theme_mentions(
    edit: PendingEdit, node: ElementNode
) -> Iterator[tuple[Origin, Sequence[str], Sequence[str]]]:
    """Yield each `hide` or `show` that names an element: its origin, all its names, and those."""
    _, layout, *path = map(str, node.set_by["type"].keys)
    names = qualified_names([layout], path)
    for file in edit.view.definition.files:
        for theme_name, theme in file.settings.themes.items():
            for key, listed in (("hide", theme.hide), ("show", theme.show)):
                if mentions := [each for each in listed if each in names]:
                    yield file.origin / "themes" / theme_name / key, listed, mentions


def _overrides_of(table: Origin, layouts: Layouts) -> Iterator[tuple[Origin, Mapping[str, Any]]]:
    """Yield the tables that only change an element, and would have no type without it."""
    home, names = str(table.keys[1]), table.keys[2:]
    variants: Sequence[str | None] = (None, *VARIANTS)
    if names[0] in VARIANTS and len(names) > 1:
        variants, names = [str(names[0])], names[1:]
    for name, layout in layouts.items():
        for variant in variants:
            path = (variant, *names) if variant else names
            found = _table_at(layout.table, path)
            if found is None or "type" in found:
                continue
            if _inherits(name, home, variant, layouts):
                yield layout.origin._replace(keys=(*layout.origin.keys, *path)), found


def _table_at(table: Any, path: KeyPath) -> Mapping[str, Any] | None:
    for step in path:
        table = table.get(step) if isinstance(table, Mapping) else None
    return table if isinstance(table, Mapping) else None


def _inherits(name: str, ancestor: str, variant: str | None, layouts: Layouts) -> bool:
    """Tell whether a layout is, extends or gives way to `ancestor`, in the given variant."""
    seen: set[str] = set()
    while name != ancestor and name in layouts and name not in seen:
        seen.add(name)
        table = layouts[name].table
        stand_in = table.get(variant or "")
        has_stand_in = isinstance(stand_in, str) and stand_in not in seen
        name = str(stand_in if has_stand_in else table.get("extends"))
    return name == ancestor
