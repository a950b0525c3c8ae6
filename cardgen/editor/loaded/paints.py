"""Find which of the theme's colours a layout paints with, and what, without laying it out."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, reduce
from typing import Literal, NamedTuple

from cardgen.core.diagnostics import InputError
from cardgen.core.geometry import Box
from cardgen.editor.loaded.column_uses import ColumnUses, arguments_of, color_settings, colors_in
from cardgen.editor.loaded.picture_names import icons_in, with_keywords
from cardgen.game.element_tree import ElementNode
from cardgen.game.model import Game
from cardgen.game.rows import Row, fill_template, is_true, printed_text, template_columns
from cardgen.game.schema.element_values import InsetBox
from cardgen.layout.cards.repeats import (
    ElementCounter,
    ElementLimitError,
    repeated_rows,
)
from cardgen.layout.cards.setting_reader import SettingReader
from cardgen.layout.cards.sides import surface_for
from cardgen.layout.cards.table_reader import RepeatTables, TableReader
from cardgen.layout.elements.image import ImageElement, is_left_out, picture_of
from cardgen.layout.resources import Resources

# The most prominent come first.
# A "border" is a background that a later one covers, and "shading" is only mixed into a colour.
Role = Literal[
    "main colour",
    "background",
    "border",
    "headings",
    "panels",
    "text",
    "lines",
    "shapes",
    "symbols",
    "icons",
    "shading",
]
_ROLES: dict[str, Role] = {
    "fill": "shapes",
    "color": "text",
    "stroke": "lines",
    "outline": "lines",
    "shadow": "shading",
}
_STYLE = re.compile(r"<([\w-]+)>")
_HTML_COLOR = re.compile(r"""color\s*[=:]\s*["']?([\w-]+)""")


class Paint(NamedTuple):
    """A colour as a layout names it, and what it paints.

    `columns` are those of the cells that chose it. They are another card's if it has an `owner`,
    which is that card's id, as on a chart of the deck.
    """

    color: str
    role: Role
    columns: frozenset[str] = frozenset()
    owner: str = ""


class _Scope(NamedTuple):
    """Where an element stands. With `fills_side`, its parent is about as large as the side."""

    reader: SettingReader
    parameters: Mapping[str, Sequence[Paint]] = {}
    owner: str = ""
    fills_side: bool = True


class PaintFinder:
    """Follows layouts' conditions, repeats and parameters, but measures and draws nothing."""

    def __init__(
        self, game: Game, resources: Resources, uses: ColumnUses, tables: RepeatTables
    ) -> None:
        self._game, self._resources, self._uses = game, resources, uses
        self._tables = TableReader(tables)
        self._surface, self._counter = surface_for(game.sizes[0], (), 0, 0), ElementCounter()
        self._styles = {name.casefold(): style.color for name, style in game.styles.items()}
        self._by_gist: dict[Hashable, frozenset[Paint]] = {}
        self._theme_colors, self._gist = cache(self._theme_colors_in), cache(self._gist_of)
        self._columns = cache(_columns_of)

    def on_side(self, nodes: tuple[ElementNode, ...], row: Row) -> frozenset[Paint]:
        """Return the theme's colours in a layout. Rows that would paint alike share the work.

        A placeholder that the row lacks, such as the box's width, counts as filled.
        """
        columns = self._columns(nodes)
        key = nodes, *(self._gist(column, row.get(column, "1")) for column in columns)
        if key not in self._by_gist:
            filled = Row(dict.fromkeys(columns, "1")).updated(row)
            self._by_gist[key] = self.through_theme(self._in_layout(nodes, filled))
        return self._by_gist[key]

    def through_theme(self, paints: Iterable[Paint]) -> frozenset[Paint]:
        """Replace each colour by those of the theme that it is made from, or else by a blank."""
        return frozenset(
            paint._replace(color=name, role=paint.role if is_base else "shading")
            for paint in paints
            for name, is_base in self._theme_colors(paint.color) or [("", True)]
        )

    def in_markup(self, text: str) -> Iterator[Paint]:
        """Yield the colours of a text's icons, styles and tags."""
        for name in icons_in(text):
            yield from self.of_icon(name)
        in_styles = (self._styles.get(name.casefold()) for name in _STYLE.findall(text))
        for color in filter(None, (*in_styles, *_HTML_COLOR.findall(text))):
            yield Paint(color, "text")

    def of_icon(self, name: str) -> Iterator[Paint]:
        pictures = self._resources.pictures
        with suppress(InputError):
            if pictures.is_named(name) and pictures.get(name).tinted:
                tint = pictures.tint_of(name)
                yield Paint(tint if isinstance(tint, str) else name, "icons")

    def _gist_of(self, column: str, cell: str) -> Hashable:
        """Reduce a cell to what may decide a colour."""
        if self._uses.kinds(column) & {"color", "comparison"} or cell in self._game.art.named:
            return cell
        paints = frozenset(self.in_markup(with_keywords(cell, self._game)))
        return bool(cell), is_true(cell), paints

    def _theme_colors_in(self, color: str) -> list[tuple[str, bool]]:
        """List the theme's colours in a colour, each with whether it is the base of any mix."""
        theme, found, waiting = self._game.theme.colors, dict[str, bool](), [(color, True)]
        for text, is_base in waiting:
            for place, name in enumerate(map(str.casefold, arguments_of(text))):
                if name in theme and name not in found:
                    found[name] = is_base and not place
                    waiting += ((each, found[name]) for each in colors_in(theme[name]))
        return list(found.items())

    def _in_layout(self, nodes: Sequence[ElementNode], row: Row) -> list[Paint]:
        scope = _Scope(SettingReader(self._resources, self._surface, row, Box(0, 0, 1, 1)))
        paints, self._counter.count = list[Paint](), 0
        with suppress(ElementLimitError):
            for node in (each.on(row) for each in nodes):
                own = list(self._in_copies(node, scope))
                hides = own and _hides_all_before(node, scope.reader)
                paints = own if hides else _covered(paints, own)
        return paints

    def _in_copies(self, node: ElementNode, scope: _Scope) -> Iterator[Paint]:
        """Yield an element's paints. One with an error is not drawn, and so has none."""
        repeat, reader = node.spec.repeat, scope.reader
        if node.hidden:
            return
        with suppress(InputError):
            rows = repeated_rows(node, repeat, reader, self._tables) if repeat else [reader.row]
            # Copies that are alike have the very same row.
            for row in {id(row): row for row in rows}.values():
                self._counter.add(1)
                inner = scope._replace(reader=reader._replace(row=row))
                if node.is_chart:
                    inner = inner._replace(owner=row["id"])
                if inner.reader.shows(node):
                    yield from self._in_element(node, inner)

    def _in_element(self, node: ElementNode, scope: _Scope) -> list[Paint]:
        self._resources.pause()
        spec, reader = node.spec, scope.reader
        scope = scope._replace(fills_side=scope.fills_side and _fills_parent(node))
        if isinstance(spec, ImageElement):
            return _in_picture(spec, scope)
        inside = self._in_children(node, scope) if node.children else []
        words = "".join(fill_template(text, reader.row, printed_text) for text in spec.texts())
        hugs = getattr(spec, "hug", False) or getattr(spec, "stack", None)
        if (spec.text_settings and not words.strip()) or (hugs and node.children and not inside):
            return []
        own = [
            paint
            for key, color in color_settings(spec)
            if color != "none"
            for paint in _paints(color, _role_of(key, scope), scope)
        ]
        own += self.in_markup(with_keywords(words, self._game) if spec.reads_markup() else words)
        return _covered(own, inside)

    def _in_children(self, node: ElementNode, scope: _Scope) -> list[Paint]:
        given = node.spec.parameter_values()
        parameters = {name: _paints(value, "shapes", scope) for name, value in given.items()}
        inner = scope._replace(
            reader=scope.reader.within(node),
            parameters={**scope.parameters, **parameters},
            fills_side=scope.fills_side and not getattr(node.spec, "stack", None),
        )
        children = (child.on(inner.reader.row) for child in node.children)
        return reduce(_covered, (list(self._in_copies(child, inner)) for child in children))


def _columns_of(nodes: tuple[ElementNode, ...]) -> set[str]:
    return {column for node in nodes for column in node.columns}


def _covered(below: list[Paint], above: list[Paint]) -> list[Paint]:
    """Join two lists of paints. Of a background under another, only a border is left."""
    if any(paint.role == "background" for paint in above):
        below = [p._replace(role="border") if p.role == "background" else p for p in below]
    return below + above


def _paints(color: str, role: Role, scope: _Scope) -> list[Paint]:
    """Return a paint for each part of a colour, with the cells that chose it."""
    paints: list[Paint] = []
    for part in arguments_of(color):
        names = template_columns(part)
        given = [paint for name in sorted(names) for paint in scope.parameters.get(name, ())]
        if len(names) == 1 and given and part[0] + part[-1] == "{}":
            paints += given
            continue
        columns = frozenset(names - scope.parameters.keys()).union(*(p.columns for p in given))
        paints.append(Paint(scope.reader.with_values(part), role, columns, scope.owner))
    return [paint._replace(role="shading" if n else role) for n, paint in enumerate(paints)]


def _in_picture(spec: ImageElement, scope: _Scope) -> list[Paint]:
    """Return a picture's paints. One that keeps its own colours has a paint of no name."""
    reader = scope.reader
    spec = spec.shown_by(reader)
    if is_left_out(spec, reader) or not (source := reader.with_values(spec.src)):
        return []
    named = "color" not in spec.model_fields_set and reader.resources.pictures.tint_of(source)
    color = reader.or_default(spec.tint or "", "") or (named if isinstance(named, str) else "")
    color = color or (spec.color if "color" in spec.model_fields_set else "")
    paints = _paints(color, "symbols", scope) if color and picture_of(spec, reader).tinted else []
    shadow = _paints(spec.shadow.color, "shading", scope) if spec.shadow else []
    return [Paint("", "symbols"), *paints, *shadow]


def _role_of(setting: str, scope: _Scope) -> Role:
    return "background" if setting == "fill" and scope.fills_side else _ROLES[setting]


def _fills_parent(node: ElementNode) -> bool:
    spec = node.spec
    is_whole = spec.box is None or isinstance(spec.box, str | InsetBox)
    return is_whole and not (spec.repeat or getattr(spec, "hug", False))


def _hides_all_before(node: ElementNode, reader: SettingReader) -> bool:
    """Tell whether an element is nothing but a solid colour over the whole side."""
    spec = node.spec
    is_plain = spec.model_fields_set <= {"type", "box", "fill", "when", "unless", "before", "after"}
    with suppress(InputError):
        fill = getattr(spec, "fill", None)
        if is_plain and spec.type == "rect" and spec.box == "bleed" and isinstance(fill, str):
            return reader.color(fill).alpha == 1
    return False
