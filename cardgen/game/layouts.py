"""Turn the layouts as they are written into trees of checked elements."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, errors, worded_at
from cardgen.core.phrases import suggest
from cardgen.core.shapes import SHAPES
from cardgen.core.shapes.card_shape import CardShape
from cardgen.game.element_checks import ElementChecks
from cardgen.game.element_order import in_order
from cardgen.game.game_files import SettingsFile, first_definitions
from cardgen.game.ineffective_settings import idle_settings
from cardgen.game.layout_inheritance import ElementDefinition, LayoutDefinition, broken_link, gather
from cardgen.game.nodes import Layout, Layouts, Node, columns_read
from cardgen.game.schema.elements import Element, GroupSpec
from cardgen.game.schema.game_file import Theme
from cardgen.game.themes import ThemeVisibility, is_shown_by, names_for, unknown_switches
from cardgen.source.toml_file import TOO_DEEP


class _Nodes(NamedTuple):
    nodes: tuple[Node, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()


def layouts_in(
    files: list[SettingsFile], themes: Mapping[str, Theme], theme: str
) -> tuple[dict[CardShape, Layouts], list[Diagnostic]]:
    found, diagnostics = first_definitions(
        "layouts", ((f.origin, f.settings.layouts) for f in files)
    )
    written = {name: LayoutDefinition(origin, table) for name, (origin, table) in found.items()}
    diagnostics += _misspelt_backs(written)
    # A game that draws no back has a plain one.
    written.setdefault("back", LayoutDefinition(files[0].origin / "layouts" / "back", {}))
    switching = tuple(
        ThemeVisibility(themes[name].hide, themes[name].show) for name in ("default", theme)
    )
    by_shape, names = _resolved(tuple(written.items()), switching)
    diagnostics += (
        p for each in by_shape.values() for layout in each.values() for p in layout.diagnostics
    )
    return dict(by_shape), [*diagnostics, *unknown_switches(themes.values(), names)]


@lru_cache(maxsize=1)
def _resolved(
    layouts: tuple[tuple[str, LayoutDefinition], ...], switching: tuple[ThemeVisibility, ...]
) -> tuple[Mapping[CardShape, Layouts], set[str]]:
    """With the names of all elements. Most edits in the studio leave the layouts as they were."""
    written, checks = dict(layouts), ElementChecks()
    # Shapes for which no layout has any changes share one reading of the layouts.
    keys = {key for layout in written.values() for key in layout.table}
    variants = {shape: shape.variant if shape.variant in keys else None for shape in SHAPES}
    resolvers = {each: _Resolver(written, each, switching, checks) for each in variants.values()}
    by_shape = {shape: resolvers[variant].layouts() for shape, variant in variants.items()}
    return by_shape, set().union(*(resolver.element_names for resolver in resolvers.values()))


def _misspelt_backs(written: Mapping[str, LayoutDefinition]) -> Iterator[Diagnostic]:
    for name, layout in written.items():
        if "back" not in written and sorted(name.lower().rstrip("s")) == sorted("back"):
            cause = "no layout is called back, so backs are white"
            yield worded_at(layout.origin, "warning", cause, suggest(name, ["back"]))


class _Resolver:
    """For cards of one shape. A layout that several groups use is resolved once."""

    def __init__(
        self,
        written: Mapping[str, LayoutDefinition],
        variant: str | None,
        themes: Sequence[ThemeVisibility],
        checks: ElementChecks,
    ) -> None:
        self._written, self._variant, self._themes = written, variant, themes
        self._checks = checks
        self._resolved: dict[str, Layout] = {}
        self.element_names: set[str] = set()

    def layouts(self) -> Layouts:
        return {name: self._layout(name, ()) for name in self._written}

    def _layout(self, name: str, using: tuple[str, ...]) -> Layout:
        if name not in self._resolved:
            elements, diagnostics = gather(name, self._written, self._variant)
            parts = self._siblings(elements, (*using, name), (), _Nodes((), diagnostics))
            own = self._written[name]
            self._resolved[name] = Layout(own.origin, parts.nodes, parts.diagnostics, own.table)
        return self._resolved[name]

    def _siblings(
        self,
        elements: Mapping[str, ElementDefinition],
        using: tuple[str, ...],
        path: tuple[str, ...],
        first: _Nodes,
    ) -> _Nodes:
        """`path` names the groups that they are in. Those that a group uses come `first`."""
        named = enumerate(elements.items())
        own = _joined([self._node(each, using, (*path, name), at) for at, (name, each) in named])
        nodes, misplaced = in_order(own.nodes, first.nodes)
        return _Nodes(
            nodes, tuple(dict.fromkeys((*first.diagnostics, *own.diagnostics, *misplaced)))
        )

    def _node(
        self,
        written: ElementDefinition,
        using: tuple[str, ...],
        path: tuple[str, ...],
        position: int,
    ) -> _Nodes:
        """The element, or nothing if it is beyond repair."""
        if len(path) > limits.NESTING:
            return _Nodes((), (TOO_DEEP.as_diagnostic(written.origin),))
        spec, diagnostics, own_columns = self._checks.of(written)
        if spec is None:
            return _Nodes((), diagnostics)
        used = self._used(spec, written, using)
        children, inside = self._siblings(written.children, using, path, used)
        depth = 1 + max((child.depth for child in children), default=0)
        if depth > limits.NESTING:
            return _Nodes((), (*diagnostics, *inside, TOO_DEEP.as_diagnostic(written.origin)))
        shown = self._switched(written, using[-1], path)
        if shown and spec.when is False:
            spec = spec.model_copy(update={"when": True})
        node = Node(
            spec=spec,
            origin=written.origin,
            set_by=written.set_by,
            children=children,
            columns=columns_read(spec, own_columns, children),
            depth=depth,
            name=path[-1],
            hidden=shown is False,
            written=written.settings,
            position=position,
            own_columns=own_columns,
        )
        # An error may have cost it the very child that gives a setting its use.
        idle = () if errors(inside) else idle_settings(node)
        return _Nodes((node,), (*diagnostics, *inside, *idle))

    def _switched(
        self, written: ElementDefinition, layout: str, path: Sequence[str]
    ) -> bool | None:
        """An inherited element answers to the name of the layout that it was written in, too."""
        writers = (str(table.keys[1]) for table in written.set_by.values())
        names = names_for({layout, *writers}, path)
        self.element_names |= names
        return is_shown_by(self._themes, names)

    def _used(self, spec: Element, written: ElementDefinition, using: tuple[str, ...]) -> _Nodes:
        """The elements of the layout that a group names in `use`."""
        if not (isinstance(spec, GroupSpec) and spec.use):
            return _Nodes()
        origin = written.set_by["use"].at_subkey("use")
        if diagnostic := broken_link(spec.use, self._written, using, "use", origin):
            return _Nodes((), (diagnostic,))
        layout = self._layout(spec.use, using)
        return _Nodes(layout.nodes, layout.diagnostics)


def _joined(parts: list[_Nodes]) -> _Nodes:
    diagnostics = dict.fromkeys(diagnostic for part in parts for diagnostic in part.diagnostics)
    return _Nodes(tuple(node for part in parts for node in part.nodes), tuple(diagnostics))
