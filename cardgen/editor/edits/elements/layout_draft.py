"""Rearrange elements in every layout and shape that has them, on a copy of the layouts' tables.

An element is spread over tables: the one that defines it, and those that change it in an extending
layout or for one shape. A `LayoutVersion` is one stack of such tables, as some cards see it.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from cardgen.core import limits
from cardgen.core.diagnostics import InputError
from cardgen.core.origins import Origin
from cardgen.core.shapes import VARIANTS
from cardgen.core.shapes.rectangle import RECTANGLE
from cardgen.editor.edits.case_tables import spelling_in
from cardgen.editor.edits.elements.element_references import (
    ANCHORS,
    anchors_for,
    table_at,
)
from cardgen.editor.edits.target import EditTarget
from cardgen.editor.loaded.layers import Layer
from cardgen.game.cases import CASES_KEY, CardKind
from cardgen.game.element_tree import ElementNode, Layouts, inherits

# The names that lead to an element in a layout, or to a table among the layouts.
Path = tuple[str, ...]
WHOLE_BOX = ["0", "0", "100%", "100%"]
# The values that say no more than leaving their settings out.
_DEFAULTS = {"box": WHOLE_BOX, "rotate": 0, "when": True, "unless": False}


class LayoutVersion(NamedTuple):
    """A layout in one shape. Each of its `tables` lies over the one before; the last is its own.

    A table is a layout's name, with or without a variant. The last need not exist yet.
    With a `kind`, it is the layout as that kind of card has it.
    """

    layout: str
    variant: str | None
    tables: tuple[Path, ...]
    nodes: Sequence[ElementNode]
    kind: CardKind | None = None

    def node(self, path: Path) -> ElementNode | None:
        """Return the element at a path. A group's own wins over one from the layout it uses."""
        siblings = self.children(path[:-1]) if path else ()
        return next((node for node in reversed(siblings) if node.name == path[-1]), None)

    def children(self, path: Path) -> Sequence[ElementNode]:
        nodes = (node.children if (node := self.node(path)) else ()) if path else self.nodes
        return list(map(self._for_kind, nodes)) if self.kind else nodes

    def _for_kind(self, node: ElementNode) -> ElementNode:
        key = self.kind and self.kind.key
        return next((form for case, form in node.cases if case.kind.key == key), node)


def path_of(layer: Layer) -> Path:
    return layer.route[-1].names


class LayoutDraft:
    """The `versions` that share a table with some layers, each after those that it builds on."""

    def __init__(self, target: EditTarget, layers: Sequence[Layer]) -> None:
        self._edit, self._layouts = target.edit, target.overrides.layouts
        shared = _versions_with(layers, list(_all_versions(target)), self._layouts)
        kinds = {kind.key: kind for version in shared for kind in _kinds_in(version.nodes)}
        self.versions = [v._replace(kind=kind) for v in shared for kind in (None, *kinds.values())]
        self._roots = list(dict.fromkeys(root for each in self.versions for root in each.tables))
        self._tables = {name: deepcopy(dict(self._layouts[name].table)) for name, *_ in self._roots}

    def origins_of(self, path: Path) -> list[Origin]:
        """Return each table that defines or changes an element."""
        return [
            self._layouts[root[0]].origin.joined(*root[1:], *path)
            for root in self._roots
            if table_at(self._tables, (*root, *path)) is not None
        ]

    def names_in(self, parent: Path) -> list[str]:
        """Return the names of a group's elements, in any of the versions."""
        return list(dict.fromkeys(n.name for each in self.versions for n in each.children(parent)))

    def move(self, old: Path, new: Path) -> None:
        """Put all of an element's tables at another path. Its neighbours there are different."""
        for root in self._roots:
            if (table := self._take((*root, *old))) is not None:
                for key, value in table.items():
                    if key not in ANCHORS:
                        self._put((*root, *new, key), value)
                self._move_comments(root, old, new)

    def remove(self, path: Path, heir: Path) -> None:
        """Remove an element from every table. Its comments go to another."""
        for root in self._roots:
            self._take((*root, *path))
            self._move_comments(root, path, heir)

    def unset(self, version: LayoutVersion, path: Path, key: str) -> None:
        """Take a setting from every table in which a version could find it."""
        for root in version.tables:
            self._take((*self._table_for(version, (*root, *path)), key))

    def settings(self, version: LayoutVersion, path: Path) -> dict[str, Any]:
        """Return what an element has so far in a version. A new type starts it anew."""
        found: dict[str, Any] = {}
        for root in version.tables:
            own = dict(table_at(self._tables, (*root, *path)) or {})
            own |= table_at(self._tables, self._table_for(version, (*root, *path))) or {}
            is_same = own.get("type") in (None, found.get("type"))
            found = {key: found[key] for key in found if is_same and key not in own} | own
        return found

    def ensure(self, version: LayoutVersion, path: Path, values: Mapping[str, Any]) -> None:
        """Give an element settings in a version, unless it inherits just those."""
        table = self._table_for(version, (*version.tables[-1], *path))
        for key, value in values.items():
            if self.settings(version, path).get(key, _DEFAULTS.get(key)) != value:
                self._put((*table, key), deepcopy(value))

    def ensure_order(self, version: LayoutVersion, parent: Path, order: Sequence[str]) -> None:
        """Anchor a group's elements so that a version draws them in an order."""
        tables = (table_at(self._tables, (*root, *parent)) or {} for root in version.tables)
        own = dict.fromkeys(name for table in tables for name in table if name in order)
        written = [*(name for name in order if name not in own), *own]
        anchors = {name: _anchor_in(self.settings(version, (*parent, name))) for name in written}
        if _drawing_order(anchors) == list(order):
            return
        for name, anchor in zip(order, anchors_for(order, map(written.index, order)), strict=True):
            if anchor != anchors[name]:
                if name not in own:
                    raise InputError("edit-layers-apart")
                self._set_anchor(version, (*parent, name), anchor)

    def save(self) -> None:
        for name, table in self._tables.items():
            if table != self._layouts[name].table:
                self._edit.set(self._layouts[name].origin, table)

    def _move_comments(self, root: Path, old: Path, new: Path) -> None:
        table = self._layouts[root[0]].origin.joined(*root[1:])
        self._edit.moved_tables[table.file][(*table.keys, *old)] = *table.keys, *new

    def _table_for(self, version: LayoutVersion, element: Path) -> Path:
        """Return an element's table, or its case for the version's kind."""
        if not version.kind:
            return element
        cases = table_at(self._tables, (*element, CASES_KEY)) or {}
        return *element, CASES_KEY, *spelling_in(cases, version.kind)

    def _set_anchor(self, version: LayoutVersion, path: Path, anchor: Mapping[str, str]) -> None:
        for key in ANCHORS:
            self._take((*version.tables[-1], *path, key))
            if self.settings(version, path).get(key, "") != anchor.get(key, ""):
                self._put((*version.tables[-1], *path, key), anchor.get(key, ""))

    def _put(self, path: Path, value: Any) -> None:
        table = self._tables
        for step in path[:-1]:
            table = table.setdefault(step, {})
        table[path[-1]] = value
        # A group's settings read best ahead of its elements.
        for key in [
            key for key, each in table.items() if isinstance(each, dict) and "type" in each
        ]:
            table[key] = table.pop(key)

    def _take(self, path: Path) -> Any:
        """Remove and return a value, and any table within a layout that this leaves empty."""
        table = table_at(self._tables, path[:-1])
        if not isinstance(table, dict) or path[-1] not in table:
            return None
        value = table.pop(path[-1])
        if not table and len(path) > 2:
            self._take(path[:-1])
        return value


def _anchor_in(settings: Mapping[str, Any]) -> dict[str, str]:
    given = [key for key in settings if key in ANCHORS and settings[key]]
    return {key: settings[key] for key in given[-1:]}


def _drawing_order(anchors: Mapping[str, Mapping[str, str]]) -> list[str]:
    """Order names by their anchors. One whose anchor is gone is left out."""

    def with_neighbours(anchor: Mapping[str, str]) -> Iterator[str]:
        for name in (name for name in anchors if anchors[name] == anchor):
            yield from with_neighbours({"before": name})
            yield name
            yield from with_neighbours({"after": name})

    return list(with_neighbours({}))


def _versions_with(
    layers: Sequence[Layer], versions: Sequence[LayoutVersion], layouts: Layouts
) -> list[LayoutVersion]:
    """Spread from the layers' definitions to each version with them, and on to its other tables."""
    tables, paths = {name: each.table for name, each in layouts.items()}, [*map(path_of, layers)]
    roots = {
        tuple(map(str, layer.node.set_by["type"].keys[1 : -len(path_of(layer))]))
        for layer in layers
    }
    while True:
        found = [each for each in versions if roots.intersection(each.tables)]
        more = {
            root
            for root in {root for each in found for root in each.tables} - roots
            if any(table_at(tables, (*root, *path)) is not None for path in paths)
        }
        if not more:
            return sorted(found, key=lambda each: len(each.tables))
        roots |= more


def _kinds_in(nodes: Sequence[ElementNode]) -> Iterator[CardKind]:
    for node in nodes:
        yield from (case.kind for case, _ in node.cases)
        yield from _kinds_in(node.children)


def _all_versions(target: EditTarget) -> Iterator[LayoutVersion]:
    """Yield each layout plain, and in each shape that it has changes for or is printed in."""
    layouts, shapes = target.overrides.layouts, target.overrides.shapes
    by_variant = {shape.variant: each for shape, each in target.edit.game.layouts.items()}
    printed = {shape.variant for shape in shapes} if RECTANGLE in shapes else set()
    stand_ins = dict(_stand_ins(layouts))
    for name, layout in layouts.items():
        plain, elements = _tables_of(name, None, layouts), {node.name for node in layout.nodes}
        if name not in stand_ins:
            yield LayoutVersion(name, None, plain, by_variant[None][name].nodes)
        for variant in VARIANTS:
            if variant in elements or isinstance(layout.table.get(variant), str):
                continue
            tables = _tables_of(name, variant, layouts)
            if stand_ins.get(name) == variant:
                tables = tables if variant in layout.table else tables[:-1]
            elif variant not in printed and all(variant not in layouts[n].table for (n,) in plain):
                continue
            yield LayoutVersion(name, variant, tables, by_variant[variant][name].nodes)


def _stand_ins(layouts: Layouts) -> Iterator[tuple[str, str]]:
    """Yield each layout that is only there to take another's place in a shape, with its variant."""
    for name, layout in layouts.items():
        for variant in VARIANTS:
            other = layout.table.get(variant)
            if isinstance(other, str) and not inherits(name, other, None, layouts):
                yield other, variant


def _tables_of(
    name: str, variant: str | None, layouts: Layouts, chain: Collection[str] = ()
) -> tuple[Path, ...]:
    """Return the tables that make up a layout, in the order in which the loader gathers them."""
    if name not in layouts or name in chain or len(chain) > limits.NESTING:
        return ()
    table = layouts[name].table
    stand_in = table.get(variant or "")
    if isinstance(stand_in, str) and stand_in not in chain:
        return _tables_of(stand_in, variant, layouts, (*chain, f"{name}.{variant}"))
    inherited = _tables_of(str(table.get("extends", "")), variant, layouts, (*chain, name))
    return *inherited, (name,), *([(name, variant)] if variant else [])
