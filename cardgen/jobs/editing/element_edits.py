"""Change an element that is there: its settings, its box, and its place among the layers."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any

from cardgen.jobs.editing.boxes import Change, changed_settings
from cardgen.jobs.editing.draft import Done, Draft
from cardgen.jobs.editing.scope import At, Scope
from cardgen.jobs.live.elements import Element
from cardgen.phrases import listing, suggest
from cardgen.problems import Fault

Value = bool | int | float | str | list[Any] | dict[str, Any]


def set_settings(draft: Draft, at: At, values: dict[str, Value | None]) -> Done:
    """None takes a setting away."""
    scope = Scope(draft, at)
    element = scope.element
    known = type(element.node.spec).model_fields.keys() - {"type"}
    for key, value in values.items():
        if key not in known:
            raise Fault(f'this element has no setting "{key}"', suggest(key, sorted(known)))
        if value is None:
            scope.unset(element, key)
        else:
            scope.set(element, key, value)
    changed = listing(key.replace("_", " ") for key in values)
    return Done(f"Changed {changed} of “{element.node.name}” {scope.reached}")


def move(draft: Draft, at: At, change: Change, angle: float | None = None, copy: int = 0) -> Done:
    scope = Scope(draft, at)
    element = scope.element
    if not 0 <= copy < len(element.copies):
        raise Fault("this card does not show that element", "Go to a card that does.")
    settings = changed_settings(element.copies[copy].trace, change, copy)
    if angle is not None:
        settings["rotate"] = int(angle) if angle.is_integer() else round(angle, 1)
    for key, value in settings.items():
        scope.set(element, key, value)
    verb = "Turned" if angle is not None else "Resized" if change.resizes else "Moved"
    return Done(f"{verb} “{element.node.name}” {scope.reached}")


def reorder(draft: Draft, at: At, onto: str) -> Done:
    """The element takes the place of the one that it is dropped `onto`."""
    scope = Scope(draft, at)
    moved = scope.element
    order = [each for each in scope.elements.values() if _are_neighbours(each, moved)]
    ids = [each.id for each in order]
    if onto not in ids:
        cause = "a layer can only change places with those written beside it"
        raise Fault(cause, "Move the group that holds it instead.")
    order.insert(ids.index(onto), order.pop(ids.index(moved.id)))
    for element, side, name in _anchors(order):
        spec = element.node.spec
        for key in ("before", "after"):
            if key == side and getattr(spec, key) != name:
                scope.set(element, key, name)
            elif key != side and getattr(spec, key):
                scope.unset(element, key)
    return Done(f"Reordered “{moved.node.name}” {scope.reached}")


def _are_neighbours(one: Element, other: Element) -> bool:
    return one.parent == other.parent and len(one.route) == len(other.route)


def _anchors(order: Sequence[Element]) -> Iterator[tuple[Element, str, str]]:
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
