"""Add an element to a side, or a copy of one that it has."""

from collections.abc import Mapping
from typing import Any, Literal

from cardgen.core.file_names import slug
from cardgen.core.origins import Origin
from cardgen.core.shapes import VARIANTS
from cardgen.editor.edits.boxes import BoxChange, changed_settings
from cardgen.editor.edits.lengths import in_millimetres
from cardgen.editor.edits.mentions import overrides_of, theme_lists_with
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit, unused_name
from cardgen.editor.edits.target import EditTarget, Selection
from cardgen.editor.edits.uploaded import kept_picture
from cardgen.editor.views.layers import ElementAddress, Layer
from cardgen.editor.views.overrides import SCOPES
from cardgen.game.nodes import Node
from cardgen.game.schema.elements import GroupSpec
from cardgen.source.writing.toml_edits import Set

Kind = Literal["text", "image", "rect", "circle", "hexagon", "line", "group"]

_TEXT = {"size": "10pt", "min_size": "6pt", "align": "center", "valign": "middle", "color": "ink"}
# Each kind's name, its share of the card's shorter side across and down, and its settings.
_NEW: dict[str, tuple[str, tuple[float, float], dict[str, Any]]] = {
    "text": ("words", (0.6, 0.14), {"text": "Your words", **_TEXT}),
    "image": ("picture", (0.5, 0.5), {}),
    "rect": ("panel", (0.5, 0.25), {"fill": "accent"}),
    "circle": ("circle", (0.25, 0.25), {"fill": "accent"}),
    "hexagon": ("hexagon", (0.25, 0.25), {"fill": "accent"}),
    "line": ("line", (0.6, 0.04), {"points": [["0", "50%"], ["100%", "50%"]], "stroke": "ink"}),
    "group": ("group", (0.6, 0.4), {}),
}
# About how wide a letter of a new text is, in millimetres.
_LETTER = 2.4
_ASIDE = BoxChange(2, 2)


def add(draft: PendingEdit, at: Selection, kind: Kind, column: str = "") -> EditResult:
    """In the middle of the side, or of the group that is selected. A text may show a `column`."""
    scope, (name, shares, settings) = EditTarget(draft, at), _NEW[kind]
    group = scope.element if at.element else None
    room = next((c.trace.box for c in group.copies), None) if group else None
    side = (room or draft.live.side(scope.card, at.side).placed.box).shorter_side
    width, height = (share * side for share in shares)
    if column:
        name, settings = slug(column) or name, {**settings, "text": f"{{{column}}}"}
        letters = max(len(card.cells.get(column, "")) for card in draft.game.printed)
        width = min(width, _LETTER * (letters + 2))
    if kind == "image":
        source, picture = kept_picture(draft)
        scale = width / max(picture.width, picture.height)
        width, height = picture.width * scale, picture.height * scale
        settings = {"src": source, "fit": "cover"}
    box = {"box": {"size": [in_millimetres(round(each)) for each in (width, height)]}}
    is_stacked = group and isinstance(group.node.spec, GroupSpec) and group.node.spec.stack
    table = {"type": kind, **settings, **({} if is_stacked and kind == "text" else box)}
    holder = (
        scope.table_for(group) if group else scope.table_at((ElementAddress(scope.reach.layout),))
    )
    return _added(scope, holder, at.element, name, table)


def duplicate(draft: PendingEdit, at: Selection) -> EditResult:
    """On a round card it is copied as it is there, so for round cards alone."""
    scope = EditTarget(draft, at)
    scope = scope.no_wider_than(SCOPES.index("variant" if scope.reach.variant else "layout"))
    element = scope.element
    node, table = element.node, scope.table_for(element)
    settings = {k: v for k, v in _as_table(node, scope).items() if k not in ("before", "after")}
    for trace, *_ in element.copies[:1]:
        if not trace.reader.slot and node.spec.box != "bleed":
            settings |= changed_settings(trace, _ASIDE, 0)
    holder = table._replace(keys=table.keys[:-1])
    done = _added(scope, holder, element.parent, node.name, settings | {"after": node.name})
    name = str(done.element).removeprefix(f"{element.parent}/")
    if table == node.set_by["type"]:
        for override, changes in overrides_of(table, scope.reach.layouts):
            draft.toml(override.file, Set((*override.keys[:-1], name), dict(changes)))
    for origin, listed, own in theme_lists_with(draft, node):
        draft.set(origin, [*listed, *(each.removesuffix(node.name) + name for each in own)])
    return done


def _as_table(node: Node, scope: EditTarget) -> dict[str, Any]:
    """With its own children. Those of a layout that it uses come by themselves."""
    used = scope.reach.layouts.get(node.written.get("use", ""))
    own = (child for child in node.children if not (used and child in used.nodes))
    return {**node.written, **{child.name: _as_table(child, scope) for child in own}}


def _added(
    scope: EditTarget, holder: Origin, parent: str, stem: str, table: Mapping[str, Any]
) -> EditResult:
    """Its name is new in every shape, or it would change an element instead."""
    layout = scope.reach.layout
    sides = (each[layout].nodes for each in scope.draft.game.layouts.values())
    taken = [node.name for nodes in sides for node in nodes if not parent]
    taken += (each.node.name for each in _children(scope, parent))
    name = unused_name(stem, [*taken, *GroupSpec.fields, *VARIANTS, "extends"])
    scope.draft.set(holder / name, dict(table))
    return EditResult(f"Added “{name}” {scope.reached}", f"{parent}/{name}")


def _children(scope: EditTarget, parent: str) -> list[Layer]:
    return [each for each in scope.elements.values() if each.parent == parent]
