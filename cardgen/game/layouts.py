"""Resolve a game's layouts into trees of checked elements.

A layout first gathers its elements from those that it extends, and from its variant for a shape.
Each element is then checked, given its children, and moved `before` or `after` another.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, NamedTuple

from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, errors
from cardgen.core.memo import Memo
from cardgen.core.origins import KeyPath, Origin
from cardgen.core.shapes import LAYOUT_SHAPES, VARIANTS
from cardgen.core.shapes.card_shape import CardShape
from cardgen.game.cases import CASES_KEY, SAME_FOR_ALL_KINDS, Case, are_cases, merged_cases
from cardgen.game.element_tree import (
    NEVER_CHILDREN,
    ElementKinds,
    ElementNode,
    ElementSpec,
    Layout,
    Layouts,
    columns_read,
    own_columns,
)
from cardgen.game.game_files import SettingsFile, first_definitions
from cardgen.game.schema.base_model import with_origins
from cardgen.game.schema.game_file import Theme
from cardgen.game.schema.validation import validate
from cardgen.game.themes import check_element_names, qualified_names, visibility
from cardgen.source.toml_file import TOO_DEEP

# The keys of a layout that are not elements.
_LINKS = ("extends", *VARIANTS)
_CONDITION = re.compile(r"(\s*\{[^{}]+\})+\s*")
# Each layout's place and table, by name.
_LayoutTables = Mapping[str, tuple[Origin, dict[str, Any]]]


@dataclass(frozen=True)
class _ElementDefinition:
    """An element with what it inherits, not yet checked. `origin` and `set_by` are as in a node.

    Origins are equal only while their file is unchanged, so they stand for the settings.
    """

    origin: Origin
    set_by: dict[str, Origin] = field(hash=False)
    settings: dict[str, Any] = field(compare=False)
    children: dict[str, "_ElementDefinition"] = field(compare=False)
    tables: tuple[Origin, ...] = field(default=(), compare=False)
    cases: tuple[Case, ...] = field(default=(), compare=False)


class _Elements(NamedTuple):
    elements: dict[str, _ElementDefinition]
    diagnostics: tuple[Diagnostic, ...] = ()


class _CheckedElement(NamedTuple):
    """An element's valid settings, if it has enough of them, and the columns that they read."""

    spec: ElementSpec | None
    diagnostics: tuple[Diagnostic, ...]
    columns: frozenset[str] = frozenset()


class _Nodes(NamedTuple):
    nodes: tuple[ElementNode, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()


def resolve_layouts(
    files: list[SettingsFile],
    kinds: ElementKinds,
    themes: Mapping[str, Theme],
    theme: str,
    memo: Memo,
) -> tuple[dict[CardShape, Layouts], list[Diagnostic]]:
    """Return the layouts of all the files for each shape of card, as a theme shows them."""
    tables, diagnostics = first_definitions(
        "layouts", ((file.origin, file.settings.layouts) for file in files)
    )
    if "back" not in tables:
        diagnostics += _misspelt_backs(tables)
        tables["back"] = files[0].origin / "layouts" / "back", {}
    applied = themes["default"], themes[theme]
    inputs = list(tables.items()), [(each.hide, each.show) for each in applied]
    by_shape, names = memo.result("layouts", inputs, lambda: _resolve(tables, kinds, applied))
    for layouts in by_shape.values():
        diagnostics += (each for layout in layouts.values() for each in layout.diagnostics)
    return by_shape, [*diagnostics, *check_element_names(themes.values(), names)]


def _resolve(
    tables: _LayoutTables, kinds: ElementKinds, themes: Sequence[Theme]
) -> tuple[dict[CardShape, Layouts], set[str]]:
    """Return the layouts for each shape, and all the names by which a theme can mean an element."""
    # Shapes for which no layout has any changes share one reading of the layouts.
    keys = {key for _, table in tables.values() for key in table}
    variants = {shape: shape.variant if shape.variant in keys else None for shape in LAYOUT_SHAPES}
    resolvers = {
        variant: _Resolver(tables, kinds, variant, themes) for variant in variants.values()
    }
    by_shape = {shape: resolvers[variant].layouts() for shape, variant in variants.items()}
    return by_shape, set[str]().union(*(each.element_names for each in resolvers.values()))


def _misspelt_backs(tables: _LayoutTables) -> Iterator[Diagnostic]:
    for name, (origin, _) in tables.items():
        if sorted(name.lower().rstrip("s")) == sorted("back"):
            yield Diagnostic.warning("layout-back-misspelt", origin, name=name, known=["back"])


class _Resolver:
    """Resolves the layouts for one shape of card. One that several groups use is resolved once."""

    def __init__(
        self,
        tables: _LayoutTables,
        kinds: ElementKinds,
        variant: str | None,
        themes: Sequence[Theme],
    ) -> None:
        self._tables, self._kinds, self._variant, self._themes = tables, kinds, variant, themes
        self._resolved: dict[str, Layout] = {}
        self.element_names: set[str] = set()

    def layouts(self) -> Layouts:
        return {name: self._layout(name, ()) for name in self._tables}

    def _layout(self, name: str, using: tuple[str, ...]) -> Layout:
        """Resolve a layout. `using` is the chain of layouts whose `use` has led to it."""
        if name not in self._resolved:
            elements, diagnostics = _gather(name, self._tables, self._kinds, self._variant)
            found = self._siblings(elements, (*using, name), (), _Nodes((), diagnostics))
            origin, table = self._tables[name]
            self._resolved[name] = Layout(origin, found.nodes, found.diagnostics, table)
        return self._resolved[name]

    def _siblings(
        self,
        elements: Mapping[str, _ElementDefinition],
        using: tuple[str, ...],
        path: tuple[str, ...],
        first: _Nodes,
    ) -> _Nodes:
        """Resolve the elements of the group at `path`, and put them in order after the `first`."""
        own, diagnostics = list[ElementNode](), list(first.diagnostics)
        for position, (name, element) in enumerate(elements.items()):
            found = self._node(element, using, (*path, name), position)
            own += found.nodes
            diagnostics += found.diagnostics
        nodes, misplaced = _in_order(own, first.nodes)
        return _Nodes(nodes, tuple(dict.fromkeys(diagnostics + misplaced)))

    def _node(
        self,
        element: _ElementDefinition,
        using: tuple[str, ...],
        path: tuple[str, ...],
        position: int,
    ) -> _Nodes:
        """Resolve one element. The result has no node if its errors leave nothing to draw."""
        if len(path) > limits.NESTING:
            return _Nodes((), (TOO_DEEP.as_diagnostic(element.origin),))
        kind = element.settings.get("type")
        if not (model := self._kinds.get(str(kind))):
            error = Diagnostic.error(
                "element-type-missing" if kind is None else "element-type-unknown",
                element.set_by.get("type", element.origin).at_subkey("type"),
                type=str(kind),
                known=self._kinds,
            )
            return _Nodes((), (error,))
        spec, diagnostics, columns = _check_element(element, model)
        if spec is None:
            return _Nodes((), diagnostics)
        used = self._used_layout(spec, element, using)
        children, inside = self._siblings(element.children, using, path, used)
        depth = 1 + max((child.depth for child in children), default=0)
        if depth > limits.NESTING:
            return _Nodes((), (*diagnostics, *inside, TOO_DEEP.as_diagnostic(element.origin)))
        theme_names = self._theme_names(element, using[-1], path)
        is_shown = visibility(self._themes, theme_names)
        node = ElementNode(
            spec=_shown(spec) if is_shown else spec,
            origin=element.origin,
            set_by=element.set_by,
            children=children,
            name=path[-1],
            own_columns=columns,
            columns=columns_read(spec, columns, children),
            depth=depth,
            hidden=is_shown is False,
            theme_names=theme_names,
            written=element.settings,
            position=position,
            tables=element.tables,
        )
        if element.cases:
            node, in_cases = _with_cases(node, element, bool(is_shown))
            diagnostics += in_cases
        # An error may have cost it the very child that gives a setting its use.
        checked = () if errors(inside) else node.forms
        warnings = (warning for each in checked for warning in each.spec.check_settings(each))
        return _Nodes((node,), (*diagnostics, *inside, *warnings))

    def _theme_names(
        self, element: _ElementDefinition, layout: str, path: Sequence[str]
    ) -> frozenset[str]:
        """Return an element's names in a theme, which may go by any layout that wrote to it."""
        writers = (str(table.keys[1]) for table in element.set_by.values())
        names = qualified_names({layout, *writers}, path)
        self.element_names |= names
        return frozenset(names)

    def _used_layout(
        self, spec: ElementSpec, element: _ElementDefinition, using: tuple[str, ...]
    ) -> _Nodes:
        """Return the elements of the layout that a group names in `use`."""
        if not (name := spec.used_layout()):
            return _Nodes()
        origin = element.set_by["use"].at_subkey("use")
        if error := _link_error(name, self._tables, using, "use", origin):
            return _Nodes((), (error,))
        layout = self._layout(name, using)
        return _Nodes(layout.nodes, layout.diagnostics)


def _shown(spec: ElementSpec) -> ElementSpec:
    """Return the settings of an element that the theme shows, even if it was switched off."""
    return spec.model_copy(update={"when": True}) if spec.when is False else spec


def _with_cases(
    node: ElementNode, element: _ElementDefinition, is_shown: bool
) -> tuple[ElementNode, tuple[Diagnostic, ...]]:
    """Check an element as each of its cases leaves it, and give its node the valid ones."""
    cases, diagnostics = list[tuple[Case, ElementNode]](), list[Diagnostic]()
    for case in element.cases:
        if key := next((key for key in SAME_FOR_ALL_KINDS if key in case.settings), None):
            diagnostics.append(Diagnostic.error("case-key-shared", case.set_by[key] / key, key=key))
            continue
        set_by, settings = element.set_by | case.set_by, element.settings | case.settings
        changed = replace(element, set_by=set_by, settings=settings)
        spec, found, columns = _check_element(changed, type(node.spec))
        diagnostics += found
        if spec is not None:
            form = replace(
                node,
                spec=_shown(spec) if is_shown else spec,
                set_by=set_by,
                written=settings,
                own_columns=columns,
                columns=columns_read(spec, columns, node.children),
            )
            cases.append((case, form))
    sorting = {case.kind.key[0] for case, _ in cases}
    read = sorting.union(node.columns, *(form.columns for _, form in cases))
    whole = replace(
        node,
        cases=tuple(cases),
        own_columns=node.own_columns | sorting,
        columns=tuple(sorted(read)),
    )
    return whole, tuple(diagnostics)


def _gather(
    name: str,
    tables: _LayoutTables,
    kinds: ElementKinds,
    variant: str | None,
    chain: tuple[str, ...] = (),
) -> _Elements:
    """Lay a layout's elements over those that it inherits, and its `variant` over both."""
    origin, table = tables[name]

    def inherit(key: str, link: str) -> _Elements:
        parent, longer = str(table[key]), (*chain, link)
        if error := _link_error(parent, tables, longer, "extends", origin / key):
            return _Elements({}, (error,))
        return _gather(parent, tables, kinds, variant, longer)

    changes = table.get(variant) if variant else None
    # A variant may extend the layout that it stands in for.
    if variant and isinstance(changes, str) and changes not in chain:
        return inherit(variant, f"{name}.{variant}")
    gathered = inherit("extends", name) if "extends" in table else _Elements({})
    inherited = gathered.elements
    own = {key: table[key] for key in table if not _is_link(key, table[key], inherited, kinds)}
    gathered = _overlay(gathered, own, origin, kinds)
    if variant in own:
        return gathered
    if variant and isinstance(changes, dict):
        return _overlay(gathered, changes, origin / variant, kinds)
    if variant and not isinstance(changes, str | None):
        error = Diagnostic.error("layout-variant-invalid", origin.at_subkey(variant), key=variant)
        return gathered._replace(diagnostics=(*gathered.diagnostics, error))
    return gathered


def _link_error(
    name: str, tables: _LayoutTables, chain: tuple[str, ...], key: str, origin: Origin
) -> Diagnostic | None:
    """Say why the last layout of a `chain` cannot extend or use the layout `name`, if it cannot."""
    if name not in tables:
        return Diagnostic.error("layout-unknown", origin, name=name, known=tables)
    if name in chain:
        cycle = *chain[chain.index(name) :], name
        return Diagnostic.error("layout-cycle", origin, key=key, cycle=cycle)
    if len(chain) > limits.NESTING:
        return Diagnostic.error("layout-chain-too-long", origin, key=key, limit=limits.NESTING)
    return None


def _overlay(
    base: _Elements, tables: dict[str, Any], origin: Origin, kinds: ElementKinds
) -> _Elements:
    """Return `base` with a layout's tables of elements laid over it."""
    elements, diagnostics = dict(base.elements), list(base.diagnostics)
    for name, table in tables.items():
        if isinstance(table, dict):
            elements[name] = _merge(elements.get(name), table, origin / name, kinds)
        else:
            diagnostics.append(
                Diagnostic.error("layout-key-unknown", origin / name, key=name, known=_LINKS)
            )
    return _Elements(elements, tuple(diagnostics))


def _merge(
    base: _ElementDefinition | None, table: dict[str, Any], origin: Origin, kinds: ElementKinds
) -> _ElementDefinition:
    """Replace an element's settings with a table's, and merge children. A new type starts anew."""
    kind = table.get("type", base and base.settings.get("type"))
    if base is None or kind != base.settings.get("type"):
        base = _ElementDefinition(origin, {}, {}, {})
    model, cases = kinds.get(str(kind)), table.get(CASES_KEY)
    if are_cases(cases) and CASES_KEY not in base.children:
        table = {key: value for key, value in table.items() if key != CASES_KEY}
    else:
        cases = None
    inner = [
        key for key in table if model and _is_child(key, table[key], base.children, model, kinds)
    ]
    own = {key: value for key, value in table.items() if key not in inner}
    inherited = [key for key in base.settings if key not in table]
    children = {key: child for key, child in base.children.items() if key not in own}
    return _ElementDefinition(
        origin,
        {key: base.set_by[key] for key in inherited} | dict.fromkeys(own, origin),
        {key: base.settings[key] for key in inherited} | own,
        children
        | {key: _merge(children.get(key), table[key], origin / key, kinds) for key in inner},
        (*base.tables, origin),
        merged_cases(base.cases, own, cases or {}, origin / CASES_KEY)
        if cases or base.cases
        else (),
    )


def _is_child(
    key: str, value: Any, inherited: Collection[str], parent: type[ElementSpec], kinds: ElementKinds
) -> bool:
    if not (parent.takes_children and isinstance(value, dict)) or key in NEVER_CHILDREN:
        return False
    is_setting = key in parent.model_fields or key == CASES_KEY
    return not is_setting or _is_element(key, value, inherited, kinds)


def _is_link(key: str, value: Any, inherited: Collection[str], kinds: ElementKinds) -> bool:
    """Tell `extends` or a variant from an element, which a game may well call "hex"."""
    return key in _LINKS and (key == "extends" or not _is_element(key, value, inherited, kinds))


def _is_element(key: str, value: Any, inherited: Collection[str], kinds: ElementKinds) -> bool:
    return isinstance(value, dict) and (key in inherited or str(value.get("type")) in kinds)


# Layouts share inherited elements, and the studio reads the game again after every edit.
@lru_cache(maxsize=2048)
def _check_element(element: _ElementDefinition, model: type[ElementSpec]) -> _CheckedElement:
    """Check an element's own settings against the schema, and give each text its origin."""

    def table_of(path: KeyPath) -> Origin:
        return element.set_by.get(str(path[0]), element.origin) if path else element.origin

    settings = {key: value for key, value in element.settings.items() if key != CASES_KEY}
    spec, diagnostics = validate(model, settings, table_of)
    if CASES_KEY in element.settings:  # Had they been cases, they would not be among the settings.
        origin = element.set_by[CASES_KEY] / CASES_KEY
        diagnostics.append(Diagnostic.error("cases-invalid", origin))
    if spec is None:
        return _CheckedElement(None, tuple(diagnostics))
    for key, condition in (("when", spec.when), ("unless", spec.unless)):
        if isinstance(condition, str) and not _CONDITION.fullmatch(condition):
            origin = element.set_by[key] / key
            diagnostics.append(Diagnostic.error("condition-invalid", origin, value=condition))
    located = {
        key: with_origins(getattr(spec, key), element.set_by[key].at_subkey(key))
        for key in spec.model_fields_set
    }
    spec = spec.model_copy(update=located)
    return _CheckedElement(spec, tuple(diagnostics), frozenset(own_columns(spec)))


def _in_order(
    nodes: Sequence[ElementNode], first: Sequence[ElementNode]
) -> tuple[tuple[ElementNode, ...], list[Diagnostic]]:
    """Put `nodes` after the `first`, and move each that has `before` or `after` to its anchor."""
    every = (*first, *nodes)
    sides = {node: side for node in nodes if (side := _anchor_side(node))}
    if not sides:
        return every, []
    by_name, diagnostics = {node.name: node for node in every}, []
    beside: dict[tuple[ElementNode, str], list[ElementNode]] = {}
    for node, side in sides.items():
        if error := _anchor_error(node, by_name, sides):
            diagnostics.append(error)
        else:
            beside.setdefault((by_name[getattr(node.spec, side)], side), []).append(node)

    def with_neighbours(anchors: Sequence[ElementNode]) -> Iterator[ElementNode]:
        for anchor in anchors:
            yield from with_neighbours(beside.get((anchor, "before"), ()))
            yield anchor
            yield from with_neighbours(beside.get((anchor, "after"), ()))

    moved = {node for neighbours in beside.values() for node in neighbours}
    return tuple(with_neighbours([node for node in every if node not in moved])), diagnostics


def _anchor_side(node: ElementNode) -> str | None:
    """Return "before" or "after": the one given last, so a layout can move what it inherits."""
    given = (key for key in reversed(node.set_by) if key in ("before", "after"))
    return next((key for key in given if getattr(node.spec, key)), None)


def _anchor_error(
    node: ElementNode, by_name: Mapping[str, ElementNode], sides: Mapping[ElementNode, str]
) -> Diagnostic | None:
    side = sides[node]
    origin, name = node.origin_of(side), getattr(node.spec, side)
    if node.spec.before and node.spec.after and node.set_by["before"] == node.set_by["after"]:
        return Diagnostic.error("order-before-and-after", origin)
    if name not in by_name:
        siblings = [each for each in by_name if each != node.name]
        return Diagnostic.error("order-anchor-unknown", origin, name=name, known=siblings)
    anchor: ElementNode | None = node
    for _ in range(limits.NESTING):
        if anchor is None or anchor not in sides:
            return None
        anchor = by_name.get(getattr(anchor.spec, sides[anchor]))
    return Diagnostic.error("order-cycle", origin, key=side, limit=limits.NESTING)
