"""A layout once it is resolved: a tree of elements, and the columns that each reads."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import MappingProxyType
from typing import Any, NamedTuple

from cardgen.core.diagnostics import Diagnostic
from cardgen.core.origins import Origin
from cardgen.game.rows import columns_in
from cardgen.game.schema.base_model import Settings
from cardgen.game.schema.elements import Element, GroupSpec
from cardgen.source.tables.cells import column_name


@dataclass(frozen=True, eq=False)
class Node:
    """An element. `origin` is the table that last changed it.

    `set_by` has the table that gave each setting, in the order that they were given.
    It reads `own_columns`, and with its children `columns`. `depth` counts its levels.
    The theme has switched it off if it is `hidden`.
    `written` has its settings as the files give them, and `position` is where it was written among
    its neighbours.
    """

    spec: Element
    origin: Origin
    set_by: dict[str, Origin]
    children: tuple["Node", ...] = ()
    columns: tuple[str, ...] = ()
    depth: int = 1
    name: str = ""
    hidden: bool = False
    written: Mapping[str, Any] = field(default_factory=dict)
    position: int = 0
    own_columns: frozenset[str] = frozenset()

    @cached_property
    def box_origin(self) -> Origin:
        """Kept, since all the element's ink on every card refers to it."""
        return self.origin_of("box")

    @cached_property
    def varies_only_in_text(self) -> bool:
        """Whether every setting but `text` is the same on all cards."""
        others = [getattr(self.spec, name) for name in self.spec.model_fields_set - {"text"}]
        return not any("{" in text for text in _strings(others))

    def origin_of(self, *settings: str) -> Origin:
        """Where the last of these was given: the likeliest cause of what they do together."""
        last = next((name for name in reversed(self.set_by) if name in settings), None)
        return self.set_by[last].at_subkey(last) if last else self.origin


class Layout(NamedTuple):
    """An error among `problems` has cost it a setting or an element. `table` is as written."""

    origin: Origin
    nodes: tuple[Node, ...]
    diagnostics: tuple[Diagnostic, ...] = ()
    table: Mapping[str, Any] = MappingProxyType({})


Layouts = Mapping[str, Layout]


def nodes_in(all_layouts: Iterable[Layouts]) -> list[Node]:
    """Every element, once."""
    found: dict[Node, None] = {}

    def visit(nodes: Sequence[Node]) -> None:
        for node in nodes:
            if node not in found:
                found[node] = None
                visit(node.children)

    visit([node for layouts in all_layouts for layout in layouts.values() for node in layout.nodes])
    return list(found)


def columns_read(spec: Element, own: frozenset[str], children: Sequence[Node]) -> tuple[str, ...]:
    if spec.repeat and spec.repeat.over == "cards":
        # Each copy reads its own card's row, so a chart of the deck is the same on every card.
        return tuple(sorted({name for text in _strings(spec.repeat) for name in columns_in(text)}))
    inside = {column for child in children for column in child.columns}
    return tuple(sorted(own | (inside - parameters_of(spec).keys())))


def parameters_of(spec: Element) -> dict[str, str]:
    """What a group gives to the placeholders inside it, by column name."""
    given = spec.parameters if isinstance(spec, GroupSpec) else {}
    return {
        column_name(name): str(value).lower() if isinstance(value, bool) else value
        for name, value in given.items()
    }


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
    elif isinstance(value, dict):
        yield from _strings(list(value.values()))
    elif isinstance(value, Settings):
        yield from _strings(dict(value))
