"""A resolved layout: a tree of elements, and the columns that each reads."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import MappingProxyType
from typing import Any, NamedTuple

from cardgen.core.diagnostics import Diagnostic
from cardgen.core.origins import Origin
from cardgen.game.rows import template_columns
from cardgen.game.schema.base_model import Settings
from cardgen.game.schema.elements import ElementSpec, GroupSpec
from cardgen.source.tables.cells import column_name


@dataclass(frozen=True, eq=False)
class Node:
    """An element of a resolved layout."""

    spec: ElementSpec
    # The table that last changed it, and the table that gave each setting, in the order given.
    origin: Origin
    set_by: dict[str, Origin]
    children: tuple["Node", ...] = ()
    name: str = ""
    # The columns that its own settings read, and those that it reads with its children.
    own_columns: frozenset[str] = frozenset()
    columns: tuple[str, ...] = ()
    # How many levels of elements it has, itself included.
    depth: int = 1
    # True if the theme has switched it off.
    hidden: bool = False
    # Its settings as the files give them, and its place among its siblings there.
    written: Mapping[str, Any] = field(default_factory=dict)
    position: int = 0

    @cached_property
    def box_origin(self) -> Origin:
        """Where the box was given. It is cached, since every card's drawing refers to it."""
        return self.origin_of("box")

    @cached_property
    def varies_only_in_text(self) -> bool:
        """Whether every setting but `text` is the same on all cards."""
        others = [getattr(self.spec, name) for name in self.spec.model_fields_set - {"text"}]
        return not any("{" in text for text in _strings(others))

    def origin_of(self, *settings: str) -> Origin:
        """Return where the last of these settings was given: the likeliest cause of an error."""
        last = next((name for name in reversed(self.set_by) if name in settings), None)
        return self.set_by[last].at_subkey(last) if last else self.origin


class Layout(NamedTuple):
    """A resolved layout, and the `table` that it was written as.

    An error among `diagnostics` has cost it a setting or an element.
    """

    origin: Origin
    nodes: tuple[Node, ...]
    diagnostics: tuple[Diagnostic, ...] = ()
    table: Mapping[str, Any] = MappingProxyType({})


Layouts = Mapping[str, Layout]


def all_nodes(all_layouts: Iterable[Layouts]) -> list[Node]:
    """Return every element of these layouts once, with those inside groups."""
    found: dict[Node, None] = {}

    def visit(nodes: Sequence[Node]) -> None:
        for node in nodes:
            if node not in found:
                found[node] = None
                visit(node.children)

    visit([node for layouts in all_layouts for layout in layouts.values() for node in layout.nodes])
    return list(found)


def columns_read(
    spec: ElementSpec, own: frozenset[str], children: Sequence[Node]
) -> tuple[str, ...]:
    """Return the columns on which an element's drawing depends, its children included."""
    if spec.repeat and spec.repeat.over == "cards":
        # Each copy reads its own card's row, so a chart of the deck is the same on every card.
        return tuple(
            sorted({name for text in _strings(spec.repeat) for name in template_columns(text)})
        )
    inside = {column for child in children for column in child.columns}
    return tuple(sorted(own | (inside - parameters_of(spec).keys())))


def parameters_of(spec: ElementSpec) -> dict[str, str]:
    """Return what a group gives to the placeholders inside it, by column name."""
    given = spec.parameters if isinstance(spec, GroupSpec) else {}
    return {
        column_name(name): str(value).lower() if isinstance(value, bool) else value
        for name, value in given.items()
    }


def setting_templates(spec: ElementSpec) -> list[str]:
    """Return the texts in an element's settings, before a card fills their placeholders."""
    return list(_strings([getattr(spec, name) for name in sorted(spec.model_fields_set)]))


def own_columns(spec: ElementSpec) -> set[str]:
    """Return the columns that an element's own settings name."""
    columns = {name for text in setting_templates(spec) for name in template_columns(text)}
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
