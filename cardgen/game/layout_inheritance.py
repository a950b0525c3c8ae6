"""Gather a layout's elements from those that it extends, and from its variant for a shape."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, worded_at
from cardgen.core.origins import Origin
from cardgen.core.phrases import suggest
from cardgen.core.shapes import VARIANTS
from cardgen.game.schema.elements import ELEMENTS, NEVER_CHILDREN, GroupSpec

_LINKS = ("extends", *VARIANTS)


@dataclass(frozen=True)
class LayoutDefinition:
    """Its origin stands for it, since that is another as soon as the file has changed."""

    origin: Origin
    table: dict[str, Any] = field(compare=False)


class ElementDefinition(NamedTuple):
    """Not yet checked. `origin` and `set_by` are as in a Node."""

    origin: Origin
    settings: dict[str, Any]
    set_by: dict[str, Origin]
    children: dict[str, "ElementDefinition"]


class InheritedElements(NamedTuple):
    elements: dict[str, ElementDefinition]
    diagnostics: tuple[Diagnostic, ...] = ()


def gather(
    name: str,
    layouts: Mapping[str, LayoutDefinition],
    variant: str | None,
    trail: tuple[str, ...] = (),
) -> InheritedElements:
    """Its own elements over those that it inherits, and then the changes under `variant`."""
    origin, table = layouts[name].origin, layouts[name].table

    def inherited(key: str, step: str) -> InheritedElements:
        parent, longer = str(table[key]), (*trail, step)
        if diagnostic := broken_link(parent, layouts, longer, "extends", origin / key):
            return InheritedElements({}, (diagnostic,))
        return gather(parent, layouts, variant, longer)

    changes = table.get(variant) if variant else None
    # A variant may extend the layout that it stands in for.
    if variant and isinstance(changes, str) and changes not in trail:
        return inherited(variant, f"{name}.{variant}")
    gathered = inherited("extends", name) if "extends" in table else InheritedElements({})
    own = {key: table[key] for key in table if not _is_link(key, table[key], gathered.elements)}
    gathered = _overlaid(gathered, own, origin)
    if variant in own:
        return gathered
    if variant and isinstance(changes, dict):
        return _overlaid(gathered, changes, origin / variant)
    if variant and not isinstance(changes, str | None):
        cause = f'"{variant}" is neither a table nor a name'
        diagnostic = worded_at(origin.at_subkey(variant), "error", cause, "Name another layout.")
        return gathered._replace(diagnostics=(*gathered.diagnostics, diagnostic))
    return gathered


def broken_link(
    name: str,
    layouts: Mapping[str, LayoutDefinition],
    trail: tuple[str, ...],
    verb: str,
    origin: Origin,
) -> Diagnostic | None:
    """Why the layout `name` cannot be reached from the last of `trail`, if it cannot."""
    if name not in layouts:
        return worded_at(origin, "error", f'there is no layout "{name}"', suggest(name, layouts))
    if name in trail:
        cycle = " → ".join((*trail[trail.index(name) :], name))
        return worded_at(
            origin, "error", f"`{verb}` goes round in a cycle: {cycle}", "Remove one link."
        )
    if len(trail) > limits.NESTING:
        return worded_at(
            origin, "error", f"`{verb}` goes over {limits.NESTING} deep", "Shorten the chain."
        )
    return None


def _overlaid(base: InheritedElements, tables: dict[str, Any], origin: Origin) -> InheritedElements:
    """`base` with the element `tables` of a layout laid over it."""
    elements, diagnostics = dict(base.elements), list(base.diagnostics)
    for name, table in tables.items():
        if isinstance(table, dict):
            elements[name] = _changed(elements.get(name), table, origin / name)
        else:
            remedy = f"A layout holds element tables. {suggest(name, _LINKS)}"
            diagnostics.append(worded_at(origin / name, "error", f'unknown key "{name}"', remedy))
    return InheritedElements(elements, tuple(diagnostics))


def _changed(
    base: ElementDefinition | None, table: dict[str, Any], origin: Origin
) -> ElementDefinition:
    """Settings replace settings and children merge with children; a new type starts afresh."""
    kind = table.get("type", base and base.settings.get("type"))
    if base is None or kind != base.settings.get("type"):
        base = ElementDefinition(origin, {}, {}, {})
    inner = [key for key in table if kind == "group" and _is_child(key, table[key], base.children)]
    own = {key: value for key, value in table.items() if key not in inner}
    kept = [key for key in base.settings if key not in table]
    children = {key: child for key, child in base.children.items() if key not in own}
    return ElementDefinition(
        origin,
        {key: base.settings[key] for key in kept} | own,
        {key: base.set_by[key] for key in kept} | dict.fromkeys(own, origin),
        children | {key: _changed(children.get(key), table[key], origin / key) for key in inner},
    )


def _is_child(key: str, value: Any, inherited: Collection[str]) -> bool:
    if not isinstance(value, dict) or key in NEVER_CHILDREN:
        return False
    return key not in GroupSpec.model_fields or _is_element(key, value, inherited)


def _is_link(key: str, value: Any, inherited: Collection[str]) -> bool:
    """A game may have an element of its own called "hex"."""
    return key in _LINKS and (key == "extends" or not _is_element(key, value, inherited))


def _is_element(key: str, value: Any, inherited: Collection[str]) -> bool:
    return isinstance(value, dict) and (key in inherited or str(value.get("type")) in ELEMENTS)
