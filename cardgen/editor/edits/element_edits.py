"""Change an element that is there: its settings, and its box."""

from typing import Any

from cardgen.core.diagnostics import worded_error
from cardgen.core.phrases import listing, suggest
from cardgen.editor.edits.boxes import BoxChange, changed_settings
from cardgen.editor.edits.game_edits import check_color
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.edits.target import EditTarget, Selection
from cardgen.editor.views.layers import Layer
from cardgen.editor.views.overrides import SCOPES
from cardgen.editor.views.theme import COLOR_SETTINGS

Value = bool | int | float | str | list[Any] | dict[str, Any]


def set_settings(draft: PendingEdit, at: Selection, values: dict[str, Value | None]) -> EditResult:
    """None takes a setting away."""
    scope = EditTarget(draft, at)
    element = scope.element
    known = type(element.node.spec).fields.keys() - {"type"}
    for key, value in values.items():
        if key not in known:
            raise worded_error(f'this element has no setting "{key}"', suggest(key, sorted(known)))
        if value is None:
            scope.unset(element, key)
            continue
        if key in COLOR_SETTINGS and isinstance(value, str) and "{" not in value:
            check_color(draft, value)
        scope.set(element, key, value)
    changed = listing(key.replace("_", " ") for key in values)
    return EditResult(f"Changed {changed} of “{element.node.name}” {scope.reached}")


def move(
    draft: PendingEdit, at: Selection, change: BoxChange, angle: float | None = None
) -> EditResult:
    scope = EditTarget(draft, at)
    if angle is None and (holder := _with_the_box(scope)) != at.element:
        scope = EditTarget(draft, at._replace(element=holder))
    node, trace = scope.element.node, scope.copy.trace
    # A place on a round card is no place on a rectangle.
    if "box" in node.set_by and scope.reach.kind_of(node.set_by["box"]) == "variant":
        scope = scope.no_wider_than(SCOPES.index("variant"))
    settings = changed_settings(trace, change, at.copy)
    if angle is not None:
        settings["rotate"] = int(angle) if angle.is_integer() else round(angle, 1)
    for key, value in settings.items():
        scope.set(scope.element, key, value)
    verb = "Turned" if angle is not None else "Resized" if change.resizes else "Moved"
    return EditResult(f"{verb} “{node.name}” {scope.reached}")


def _with_the_box(scope: EditTarget) -> str:
    """An element with no box fills its group's, so it is the group that is to be moved."""
    element: Layer | None = scope.element
    while element and element.copies:
        written, trace = element.node.written, element.copies[0].trace
        if "box" in written or written.get("hug") or trace.reader.slot:
            return scope.at.element if written.get("box") == "bleed" else element.id
        if trace.angle or "repeat" in written:
            break
        element = scope.elements.get(element.parent)
    return scope.at.element
