"""Resolve layouts: extends, round variants, and groups that use another layout."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from cardgen import limits
from cardgen.card_shapes import VARIANTS
from cardgen.game.model import Layouts, Node
from cardgen.game.placeholders import column_name, columns_in
from cardgen.game.schema.elements import ELEMENTS, Element, GroupSpec
from cardgen.game.schema.validation import validate
from cardgen.problems import Fault, Problem, suggest

_CONDITION = re.compile(r"(\s*\{[^{}]+\})+\s*")


class Written(NamedTuple):
    """A table, and the file and key where it was last changed."""

    file: str
    key: str
    table: dict[str, Any]


class Resolver:
    """Turns the layouts as written into nodes, for cards of one shape."""

    def __init__(
        self, written: Mapping[str, Written], variant: str | None, problems: list[Problem]
    ):
        self._written, self._variant, self._problems = written, variant, problems
        self._nodes: dict[str, tuple[Node, ...]] = {}

    def layouts(self) -> Layouts:
        return {name: self._layout(name, ()) for name in self._written}

    def _layout(self, name: str, using: tuple[str, ...]) -> tuple[Node, ...]:
        if name not in self._nodes:
            elements = self._elements(name, ()).values()
            nodes = (self._node(element, (*using, name), 1) for element in elements)
            self._nodes[name] = tuple(node for node in nodes if node)
        return self._nodes[name]

    def _elements(self, name: str, trail: tuple[str, ...]) -> dict[str, Written]:
        """The layout's own elements over those that it inherits, then its round variant."""
        own = self._written[name]
        variant = own.table.get(self._variant) if self._variant else None
        # A variant may extend the layout that it stands in for.
        if isinstance(variant, str) and variant not in trail:
            place = own._replace(key=f"{own.key}.{self._variant}")
            return self._inherited(variant, place, (*trail, f"{name}.{self._variant}"))
        elements: dict[str, Written] = {}
        if "extends" in own.table:
            place = own._replace(key=f"{own.key}.extends")
            elements = self._inherited(own.table["extends"], place, (*trail, name))
        self._overlay(elements, own, ("extends", *VARIANTS))
        if isinstance(variant, dict):
            self._overlay(elements, Written(own.file, f"{own.key}.{self._variant}", variant), ())
        elif not isinstance(variant, str | None):
            self._report(own, '"round" is neither a table nor a name', "Name another layout.")
        return elements

    def _inherited(self, name: Any, place: Written, trail: tuple[str, ...]) -> dict[str, Written]:
        if not self._reachable(str(name), place, trail, "extends"):
            return {}
        return self._elements(str(name), trail)

    def _reachable(self, name: str, place: Written, trail: tuple[str, ...], verb: str) -> bool:
        if name not in self._written:
            self._report(place, f'there is no layout "{name}"', suggest(name, self._written))
        elif name in trail:
            cycle = " → ".join((*trail[trail.index(name) :], name))
            self._report(place, f"`{verb}` goes round in a cycle: {cycle}", "Remove one link.")
        elif len(trail) > limits.NESTING:
            self._report(place, f"`{verb}` goes over {limits.NESTING} deep", "Shorten the chain.")
        else:
            return True
        return False

    def _overlay(self, elements: dict[str, Written], own: Written, skip: tuple[str, ...]) -> None:
        for name, table in own.table.items():
            place = own._replace(key=f"{own.key}.{name}")
            if name in skip:
                continue
            if not isinstance(table, dict):
                remedy = f"A layout holds element tables. {suggest(name, ('extends', 'round'))}"
                self._report(place, f'unknown key "{name}"', remedy)
                continue
            inherited = elements[name].table if name in elements else {}
            elements[name] = place._replace(table=_merged(inherited, table))

    def _node(self, written: Written, using: tuple[str, ...], depth: int) -> Node | None:
        try:
            spec, inner = self._split(written, depth)
        except Fault as fault:
            self._problems.append(fault.at(written.file, written.key))
            return None
        if spec is None:
            return None
        children = [node for part in inner if (node := self._node(part, using, depth + 1))]
        use = spec.use if isinstance(spec, GroupSpec) else None
        if use and self._reachable(use, written, using, "use"):
            children[:0] = self._layout(use, using)
        height = 1 + max((child.depth for child in children), default=0)
        if height > limits.NESTING:
            self._report(written, *_TOO_DEEP)
            return None
        columns = own_columns(spec).union(*(child.columns for child in children))
        if spec.repeat and spec.repeat.over == "cards":
            # Each copy reads its own card's row, so a chart of the deck is the same on every card.
            columns = {name for text in _strings(spec.repeat) for name in columns_in(text)}
        key = written.key
        return Node(written.file, key, spec, tuple(children), tuple(sorted(columns)), height)

    def _split(self, written: Written, depth: int) -> tuple[Element | None, list[Written]]:
        """An element's own settings, and a group's children."""
        kind = written.table.get("type")
        if depth > limits.NESTING:
            raise Fault(*_TOO_DEEP)
        if not isinstance(kind, str) or kind not in ELEMENTS:
            cause = "the element has no `type`" if kind is None else f'unknown type "{kind}"'
            raise Fault(cause, suggest(str(kind or ""), ELEMENTS))
        inner = _children(written.table) if kind == "group" else {}
        own = {name: value for name, value in written.table.items() if name not in inner}
        spec = validate(ELEMENTS[kind], own, written.file, written.key, self._problems)
        for key in ("when", "unless"):
            condition = getattr(spec, key, None)
            if isinstance(condition, str) and not _CONDITION.fullmatch(condition):
                remedy = (
                    'Write "{column}" for a filled cell, or { column = [3, 4] } for some values.'
                )
                place = written._replace(key=f"{written.key}.{key}")
                self._report(place, f'"{condition}" is not a condition', remedy)
        parts = [Written(written.file, f"{written.key}.{name}", inner[name]) for name in inner]
        return spec, parts

    def _report(self, place: Written, cause: str, remedy: str) -> None:
        self._problems.append(Problem("error", cause, remedy, place.file, key=place.key))


_TOO_DEEP = f"groups are nested over {limits.NESTING} deep", "Flatten them."


def _children(table: dict[str, Any]) -> dict[str, dict[str, Any]]:
    own = GroupSpec.model_fields
    return {
        key: value for key, value in table.items() if isinstance(value, dict) and key not in own
    }


def _merged(base: dict[str, Any], change: dict[str, Any]) -> dict[str, Any]:
    """Settings replace settings and children merge with children; a new type starts afresh."""
    if change.get("type", base.get("type")) != base.get("type"):
        return change
    merged = base | change
    if base.get("type") == "group":
        for name in _children(base).keys() & _children(change).keys():
            merged[name] = _merged(base[name], change[name])
    return merged


def templates(spec: Element) -> list[str]:
    """Every setting as it was written, before a card fills its placeholders."""
    return list(_strings([getattr(spec, name) for name in sorted(spec.model_fields_set)]))


def own_columns(spec: Element) -> set[str]:
    columns = {name for text in templates(spec) for name in columns_in(text)}
    for condition in (spec.when, spec.unless):
        if isinstance(condition, dict):
            columns.update(map(column_name, condition))
    return columns


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _strings(item)
    elif isinstance(value, dict) or hasattr(value, "model_fields_set"):
        yield from _strings(list(dict(value).values()))
