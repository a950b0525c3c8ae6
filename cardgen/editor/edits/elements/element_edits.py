"""Change, move, add, duplicate and reorder the elements of a layout."""

from typing import Any

from cardgen.core.diagnostics import InputError, UsageError
from cardgen.core.file_names import slug
from cardgen.core.geometry import Box, Point
from cardgen.core.messages import Message
from cardgen.core.shapes import VARIANTS
from cardgen.editor.edits.case_tables import cases_table
from cardgen.editor.edits.elements.box_geometry import (
    BoxChange,
    BoxForm,
    box_in_form,
    box_settings,
    centre_within,
    millimetres,
)
from cardgen.editor.edits.elements.element_references import (
    ANCHORS,
    anchors_for,
    overrides_of,
    theme_mentions,
)
from cardgen.editor.edits.elements.fixed_texts import (
    keep_translations,
    translate_setting,
    untranslated,
)
from cardgen.editor.edits.elements.text_color import readable_color
from cardgen.editor.edits.game_edits import check_color
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit, unused_name
from cardgen.editor.edits.pictures.picture_edits import add_layer_picture
from cardgen.editor.edits.target import EditTarget, Selection
from cardgen.editor.edits.themes.picked_colors import set_layer_color
from cardgen.editor.loaded.column_uses import COLOR_SETTINGS
from cardgen.editor.loaded.layers import ElementAddress, Layer
from cardgen.editor.loaded.overrides import SCOPES
from cardgen.game.cases import CASES_KEY
from cardgen.game.element_tree import ElementNode, Layouts
from cardgen.layout.elements.group import GroupElement
from cardgen.layout.elements.registry import ELEMENTS
from cardgen.layout.hit_testing import transformed_box
from cardgen.source.writing.toml_edits import Insert

SettingValue = bool | int | float | str | list[Any] | dict[str, Any]
# About how wide a letter of a new text is, in millimetres.
_LETTER_WIDTH = 2.4
_DUPLICATE_OFFSET = BoxChange(2, 2)
# In a group or a layout, these keys mean something else than an element.
RESERVED_NAMES = (*GroupElement.model_fields, *VARIANTS, "extends", CASES_KEY)


def set_settings(
    edit: PendingEdit, at: Selection, values: dict[str, SettingValue | None]
) -> EditResult:
    """Change an element's settings. None takes one away."""
    target = EditTarget(edit, at)
    node = target.layer.node
    known = sorted(type(node.spec).model_fields.keys() - {"type"})
    other_themes: list[str] = []
    for key, value in values.items():
        if key not in known:
            raise InputError("edit-setting-unknown", key=key, known=known)
        if key in COLOR_SETTINGS and isinstance(value, str) and "{" not in value:
            check_color(edit, value)
            other_themes += set_layer_color(target, key, value)
            continue
        if translated := translate_setting(target, key, value):
            return EditResult(translated)
        if value is None:
            target.unset(key)
        else:
            original = untranslated(node, key, value, edit.game.language.texts)
            keep_translations(target, key, original)
            target.set(key, original)
    if isinstance(parameters := values.get("parameters"), dict):
        edit.note_typed(parameters, node.written.get("parameters"))
    keys, name, reach = [key.replace("_", " ") for key in values], node.name, target.reach
    if len(keys) == 1 or values.keys() == {"when", "unless"}:
        done = Message("edited-setting", key=keys[0], name=name, reach=reach)
    else:
        done = Message("edited-settings", keys=keys, name=name, reach=reach)
    if themes := list(dict.fromkeys(other_themes)):
        done = Message("edited-color-in-some-themes", done=done, themes=themes)
    return EditResult(done)


def move(
    edit: PendingEdit, at: Selection, change: BoxChange, angle: float | None = None
) -> EditResult:
    """Move, resize or turn an element."""
    target = EditTarget(edit, at)
    if angle is None and (owner := _box_owner(target)) != at.element:
        target = EditTarget(edit, at._replace(element=owner, key=""))
    target = _within_shape_of_box(target)
    node, trace = target.layer.node, target.instance.trace
    settings = box_settings(trace, change, at.copy)
    if angle is not None:
        settings["rotate"] = int(angle) if angle.is_integer() else round(angle, 1)
    for key, value in settings.items():
        target.set(key, value)
    action = "turn" if angle is not None else "resize" if change.resizes else "move"
    return EditResult(Message("edited-box", action=action, name=node.name, reach=target.reach))


def set_box_form(edit: PendingEdit, at: Selection, form: BoxForm) -> EditResult:
    """Write an element's box in another form, and leave it where it is."""
    target = _within_shape_of_box(EditTarget(edit, at))
    target.set("box", box_in_form(target.instance.trace, form))
    name = target.layer.node.name
    return EditResult(Message("edited-box-form", name=name, form=form, reach=target.reach))


def _within_shape_of_box(target: EditTarget) -> EditTarget:
    """Narrow a change to the shape that has its own box, since that suits no other shape."""
    table = target.layer.shared.set_by.get("box")
    is_for_shape = table and target.overrides.narrow_scope_of(table) == "variant"
    return target.no_wider_than("variant") if is_for_shape else target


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


def add(
    edit: PendingEdit,
    at: Selection,
    kind: str,
    column: str = "",
    source: str = "",
    centre: Point | None = None,
) -> EditResult:
    """Add an element to the side or the selected group.

    A text may show a `column`. An image shows the game's picture `source`, or else the upload.
    It goes in the middle, or at a `centre` that is given as shares of the width and the height.
    """
    if not (kind in ELEMENTS and (preset := ELEMENTS[kind].preset)):
        known = [name for name, model in ELEMENTS.items() if model.preset]
        raise UsageError("element-type-unknown", type=kind, known=known)
    target, (_, name, shares, settings) = EditTarget(edit, at), preset
    group = target.layer if at.element else None
    room = room_for_element(target)
    side = room.shorter_side
    if ELEMENTS[kind].text_settings:  # A strip, such as a box's spine, has room for more.
        side = max(side, min(room.width / 2, 6 * room.height))
    width, height = (share * side for share in shares)
    if ELEMENTS[kind].text_settings and height < _LETTER_WIDTH:  # No line would fit in that.
        width, height = room.size
    if column:
        name, settings = slug(column) or name, {**settings, "text": f"{{{column}}}"}
        name += "-text" if name in RESERVED_NAMES else ""
        letters = max(len(card.cells.get(column, "")) for card in edit.game.printed)
        width = min(width, _LETTER_WIDTH * (letters + 2))
    if kind == "image":
        pictures = edit.view.resources.pictures
        source, picture = (source, pictures.get(source)) if source else add_layer_picture(edit)
        scale = width / max(picture.width, picture.height)
        width, height = picture.width * scale, picture.height * scale
        settings = {"src": source, **settings}
    table = {"type": kind, **settings}
    if ELEMENTS[kind].text_settings:
        table["color"] = _text_color(
            target, at, Box.centred(room.centre, width, height), table["color"]
        )
    is_stacked = group and group.node.written.get("stack")
    if not (is_stacked and ELEMENTS[kind].text_settings):
        table["box"] = {"size": [millimetres(round(width)), millimetres(round(height))]}
        if centre:
            table["box"]["center"] = centre_within(
                centre, (width / room.width, height / room.height)
            )
    return add_element(target, name, table)


def room_for_element(target: EditTarget) -> Box:
    """Return the box of the selected group, or else of the side."""
    if target.selection.element and target.layer.copies:
        return target.layer.copies[0].trace.box
    return target.edit.view.side(target.card, target.selection.side).placed.box


def add_element(target: EditTarget, stem: str, table: dict[str, Any]) -> EditResult:
    """Put a new element in the selected group or on the side, under a name that is free."""
    group, whole_side = target.selection.element, (ElementAddress(target.overrides.layout),)
    parent_table = target.table_for() if group else target.table_at(whole_side)
    name = unused_name(stem, taken_names(target, group))
    target.edit.set(parent_table / name, target.new_element(table))
    return _added(target, group, name)


def _text_color(target: EditTarget, at: Selection, box: Box, usual: str) -> str:
    """Return a colour that can be read in a box of the selected group, or else of the side."""
    view = target.edit.view
    side, copies = view.side(target.card, at.side), target.layer.copies if at.element else ()
    on_card = transformed_box(box, copies[0].matrix if copies else side.placed.matrix)
    return readable_color(side.art, on_card, view.resources.palette, usual)


def add_duplicate(edit: PendingEdit, at: Selection) -> EditResult:
    """Add a copy of an element. On a round card it is copied as it is there, for round cards."""
    target = EditTarget(edit, at)
    target = target.no_wider_than("variant" if target.overrides.variant else "layout")
    layer, layouts = target.layer, target.overrides.layouts
    node, table = layer.shared, target.table_for()
    settings = {key: value for key, value in as_table(node, layouts).items() if key not in ANCHORS}
    for trace, *_ in layer.copies[:1]:
        if not trace.reader.slot and "bleed" != node.spec.box == trace.node.spec.box:
            settings |= box_settings(trace, _DUPLICATE_OFFSET, 0)
    name = unused_name(node.name, taken_names(target, layer.parent))
    settings = target.new_element(settings | {"after": node.name}, is_inside=False)
    edit.set(table.sibling(name), settings)
    if table == node.set_by["type"]:
        for override, changes in overrides_of(table, layouts):
            # Another layout's `when` would show a kind's copy on all of that layout's cards.
            kept = {key: changes[key] for key in changes if not (target.kind and key == "when")}
            edit.set(override.sibling(name), kept)
    for origin, listed, mentions in theme_mentions(edit, node):
        for mention in reversed(mentions):
            item = mention.removesuffix(node.name) + name
            edit.change_toml(origin.file, Insert((*origin.keys, len(listed)), item))
    return _added(target, layer.parent, name)


def as_table(node: ElementNode, layouts: Layouts) -> dict[str, Any]:
    """Return an element's settings and children, less those that come from a layout it uses."""
    used = layouts.get(node.written.get("use", ""))
    children = (child for child in node.children if not (used and child in used.nodes))
    inside = {child.name: as_table(child, layouts) for child in children}
    return {**node.written, **cases_table(node), **inside}


def taken_names(target: EditTarget, parent: str) -> list[str]:
    """Return the names in use in any shape. A new element with one would change the old instead."""
    taken = [layer.node.name for layer in target.layers.values() if layer.parent == parent]
    if not parent:
        sides = (layouts[target.overrides.layout] for layouts in target.edit.game.layouts.values())
        taken += (node.name for side in sides for node in side.nodes)
    return [*taken, *RESERVED_NAMES]


def _added(target: EditTarget, parent: str, name: str) -> EditResult:
    message = Message("edited-element-added", name=name, reach=target.reach)
    return EditResult(message, f"{parent}/{name}")


def reorder(edit: PendingEdit, at: Selection, onto: str) -> EditResult:
    """Move an element to the place of the layer `onto`, with as few anchors as will do."""
    target = EditTarget(edit, at)
    target.require_all_kinds("after")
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
    layers = [target.layers[id] for id in order]
    anchors = anchors_for([n.node.name for n in layers], (n.node.position for n in layers))
    for layer, anchor in zip(layers, anchors, strict=True):
        for key in ANCHORS:
            _set_anchor(target, layer, key, anchor.get(key, ""))
    return EditResult(Message("edited-order", name=moved.node.name, reach=target.reach))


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
