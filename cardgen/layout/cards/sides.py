"""Lay out the sides of cards, element by element, and reuse all that cards have in common."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from cardgen.core import limits
from cardgen.core.colors import WHITE, Color
from cardgen.core.diagnostics import Diagnostic, InputError, errors, locate_errors
from cardgen.core.geometry import IDENTITY, Box, Matrix, rectangle, rotation, scaling, translation
from cardgen.core.origins import origin_of
from cardgen.core.scene import Group, Op, Shape
from cardgen.core.shapes.card_shape import CardSize
from cardgen.game.element_tree import ElementNode, ElementSpec, Layout, Layouts, setting_templates
from cardgen.game.rows import Row, fill_template, template_columns
from cardgen.game.schema.element_values import Repeat, Shadow
from cardgen.game.schema.game_file import DEFAULT_FRONT
from cardgen.layout.cards.hidden_text import DrawOpOwners, HiddenTextCheck
from cardgen.layout.cards.margin_checks import clipped_text, margin_diagnostics
from cardgen.layout.cards.repeats import (
    ElementCounter,
    ElementLimitError,
    hides_every_copy,
    repetitions,
)
from cardgen.layout.cards.setting_reader import CardGeometry, SettingReader
from cardgen.layout.cards.stacks import ChildMeasurer
from cardgen.layout.cards.table_reader import RepeatTables, TableRead, TableReader
from cardgen.layout.elements.base import element_of
from cardgen.layout.elements.figures import clip_outline
from cardgen.layout.measure_and_place import PlacedBox, combine
from cardgen.layout.resources import Resources

_BLUR_AS_ELEMENTS = 100
_EFFECTS = frozenset(("rotate", "opacity", "clip", "mask", "shadow"))
# Splits a value such as mix({hue}, white, 20%) into its arguments.
_ARGUMENT_START = re.compile(r"\s*[(,]\s*")

# The elements in one place, by the cells that they read. Each has the number of elements that went
# into it, and what it read of the tables.
_PlacedElements = dict[Hashable, tuple[PlacedBox, float, tuple[TableRead, ...]]]


class PlacedSide(NamedTuple):
    """One side of a card, with the trim's top left corner at the origin.

    Sides that look alike share one `art`. `reads` are the rows that its elements repeat over.
    """

    art: Group
    placed: PlacedBox
    has_errors: bool
    reads: tuple[TableRead, ...] = ()


class ElementTrace(NamedTuple):
    """How an element was placed. `box` is as it was given, before it hugs or turns."""

    node: ElementNode
    reader: SettingReader
    box: Box
    angle: float


def surface_for(
    size: CardSize, drawn_for: Iterable[CardSize], bleed: float, safe_margin: float
) -> CardGeometry:
    """Return the surface for a size, scaled from the one of `drawn_for` that is most like it."""
    base = size.drawn_from(drawn_for)
    scale = min(size.width / base.width, size.height / base.height)
    card = size.resized(size.width / scale, size.height / scale)
    return CardGeometry(card, bleed / scale, safe_margin / scale, scale)


class SideLayoutEngine:
    """Lays out and checks the sides of cards of one size. With `traced`, it is for the editor."""

    def __init__(
        self,
        layouts: Layouts,
        surface: CardGeometry,
        resources: Resources,
        tables: RepeatTables,
        traced: bool = False,
    ) -> None:
        self._layouts, self._surface, self._resources = layouts, surface, resources
        self._tables = TableReader(tables)
        self._elements = _ElementLayout(self._tables, traced)
        self._columns = {
            name: tuple(sorted({column for node in layout.nodes for column in node.columns}))
            for name, layout in layouts.items()
        }
        self._white = Shape(rectangle(surface.card.trim.grown(surface.bleed)), WHITE)
        self._trim, self._to_size = surface.card.trim, scaling(surface.scale)
        self._arts: dict[tuple[Op, ...], Group] = {}
        # Those that read no cell, such as a common back.
        self._fixed_sides: dict[tuple[str, bool], PlacedSide] = {}
        self._hidden_text = cache(
            HiddenTextCheck(self._elements.index, resources.pause).diagnostics
        )

    def side(self, name: str, row: Row, back: bool) -> PlacedSide:
        if side := self._fixed_sides.get((name, back)):
            return side
        placed, layout = self._place(name, row, back), self._layouts.get(name)
        titles = self._resources.titles
        if not (art := self._arts.get(placed.ops)):
            art = self._arts[placed.ops] = Group(self._on_white(placed.ops), self._to_size)
        diagnostics = self._all_diagnostics(layout, placed, art)
        whole = PlacedBox(
            placed.box, (art,), placed.children, None, art.matrix, diagnostics=diagnostics
        )
        side = PlacedSide(art, whole, _has_errors(layout, diagnostics), self._reads())
        if layout and all(each in titles and each not in row for each in self._columns[name]):
            self._fixed_sides[name, back] = side
        return side

    def side_key(self, name: str, row: Row, back: bool) -> Hashable:
        """Return a key of what a side takes from its card. An error may list the card's columns."""
        if name not in self._layouts:
            return name, origin_of(name)
        return _with_cells((name, back, *row), self._columns[name], row)

    def is_current(self, side: PlacedSide) -> bool:
        """Tell whether the rows that an earlier side repeats over are still the same."""
        return all(map(self._tables.agrees_with, side.reads))

    def elements(self, name: str, row: Row) -> PlacedSide:
        """Place a layout in its own millimetres, with no white card under it and no tree."""
        placed, layout = self._place(name, row, back=False), self._layouts.get(name)
        diagnostics = self._all_diagnostics(layout, placed, art := Group(placed.ops))
        bare = PlacedBox(placed.box, diagnostics=diagnostics)
        return PlacedSide(art, bare, _has_errors(layout, diagnostics), self._reads())

    def _reads(self) -> tuple[TableRead, ...]:
        return tuple(dict.fromkeys(self._tables.reads))

    def _all_diagnostics(
        self, layout: Layout | None, placed: PlacedBox, art: Group
    ) -> tuple[Diagnostic, ...]:
        """Add the diagnostics that show only once all the elements are drawn."""
        found = placed.diagnostics
        if hidden := self._hidden_text(art, _has_errors(layout, found)):
            found += tuple(each for each in hidden if each not in found)
        return found

    def _place(self, name: str, row: Row, back: bool) -> PlacedBox:
        trim = self._trim
        self._tables.reads.clear()
        if name not in self._layouts:
            is_from_cell = name != DEFAULT_FRONT and not origin_of(name)
            error = InputError(
                "side-layout-unknown", name=name, known=self._layouts, is_from_cell=is_from_cell
            )
            return PlacedBox(trim, diagnostics=(error.about(name).as_diagnostic(),))
        layout, titles = self._layouts[name], self._resources.titles
        if not titles.keys().isdisjoint(self._columns[name]):
            row = titles.updated(row)
        reader = SettingReader(self._resources, self._surface, row, trim, back)
        try:
            return self._elements.side(layout.nodes, reader)
        except ElementLimitError:
            limit = limits.ELEMENTS_ON_A_SIDE
            too_many = Diagnostic.error("side-too-many-elements", layout.origin, limit=limit)
            return PlacedBox(trim, diagnostics=(too_many,))

    def _on_white(self, ops: tuple[Op, ...]) -> tuple[Op, ...]:
        """Put a white card under the operations, unless they start with a solid background.

        White under that would only show as a fringe, where a viewer smooths a clip.
        """
        match ops:
            case (Shape(outline, Color(alpha=1)), *_) if outline == self._white.outline:
                return ops
        return self._white, *ops


class _ElementLayout:
    """Lays out an element anew only when its place, or a cell that it reads, has changed."""

    def __init__(self, tables: TableReader, traced: bool) -> None:
        self._tables, self._counter = tables, ElementCounter()
        self.measure_children = ChildMeasurer(tables, self._counter).children
        self._placed: defaultdict[Hashable, _PlacedElements] = defaultdict(dict)
        self._boxes: dict[Hashable, Box] = {}
        self._card_id, self._traced = "", traced
        self.index = DrawOpOwners()

    def side(self, nodes: tuple[ElementNode, ...], reader: SettingReader) -> PlacedBox:
        self._counter.count, self._card_id = 0.0, reader.row.get("id", "")
        cached = self._placed_at(reader, on_card=True)
        own = (node.on(reader.row) for node in nodes)
        parts = [self._place_cached(node, reader, cached, on_card=True) for node in own]
        return combine(reader.parent, parts)

    def _placed_at(self, reader: SettingReader, on_card: bool = False) -> _PlacedElements:
        place = reader.parent, reader.back, reader.turned, reader.slot, reader.text_scale
        return self._placed[on_card, place]

    def _place_cached(
        self,
        node: ElementNode,
        reader: SettingReader,
        cached: _PlacedElements,
        on_card: bool = False,
    ) -> PlacedBox:
        """Place an element. Only one directly `on_card` is in its final place, to be checked."""
        key = _with_cells(node, node.columns, reader.row) if node.columns else node
        reads = self._tables.reads
        if known := cached.get(key):
            reads += known[2]
            self._counter.add(known[1])
            return known[0]
        before, first_read = self._counter.count, len(reads)
        placed = self._place(node, reader)
        if on_card:
            if found := margin_diagnostics(placed, reader.surface):
                placed = placed._replace(diagnostics=(*placed.diagnostics, *dict.fromkeys(found)))
            # Once checked, its ink is let go: in a large deck that is much of the memory.
            placed = placed._replace(ink=None)
        cached[key] = placed, self._counter.count - before, tuple(reads[first_read:])
        return placed

    def _place(self, node: ElementNode, reader: SettingReader) -> PlacedBox:
        reader.resources.pause()
        repeat = None if reader.slot else node.spec.repeat  # A stack makes the copies itself.
        try:
            if repeat:
                placed = self._place_copies(node, repeat, reader)
            else:
                placed = self._place_once(node, reader)
        except InputError as error:
            diagnostics = (error.as_diagnostic(node.origin),)
            trace = self._trace_after_error(node, reader)
            return PlacedBox(
                reader.parent, origin=node.origin, diagnostics=diagnostics, trace=trace
            )
        if len(placed.diagnostics) < 2:
            return placed
        return placed._replace(diagnostics=tuple(dict.fromkeys(placed.diagnostics)))

    def _trace_after_error(self, node: ElementNode, reader: SettingReader) -> ElementTrace | None:
        """Trace an element that failed, so that it can still be selected and corrected."""
        with suppress(InputError):
            box = reader.slot.box if reader.slot else element_of(node).own_box(reader)
            return ElementTrace(node, reader, box, 0) if self._traced else None
        return None

    def _place_copies(self, node: ElementNode, repeat: Repeat, reader: SettingReader) -> PlacedBox:
        if hides_every_copy(node, reader):
            return PlacedBox(reader.parent)
        with locate_errors(node.origin_of("repeat")):
            places = repetitions(node, repeat, reader, self._tables)
        parts, last_row = [], None
        for row, parent, matrix in places:
            if row is not last_row:
                before = self._counter.count
                one = self._place_once(node, reader._replace(row=row, parent=parent))
                # In a group, so that a renderer can store it once for all its copies.
                one = one._replace(ops=(Group(one.ops),)) if one.ops else one
                last_row, elements = row, self._counter.count - before
            else:
                self._counter.add(elements)
            parts.append(one.moved(matrix))
        whole = combine(reader.parent, parts)
        return whole._replace(ops=_as_one(whole.ops))

    def _place_once(self, node: ElementNode, reader: SettingReader) -> PlacedBox:
        self._counter.add(1)
        try:
            return (
                self._place_in_box(node, reader) if reader.shows(node) else PlacedBox(reader.parent)
            )
        except InputError as error:
            raise self._explained_by_blank_cell(error, node, reader) or error from None

    def _explained_by_blank_cell(
        self, error: InputError, node: ElementNode, reader: SettingReader
    ) -> InputError | None:
        """Return an error that names the blank cell, if one made a setting's value senseless."""
        row, settings = reader.row, setting_templates(node.spec)
        arguments = (part for setting in settings for part in _ARGUMENT_START.split(setting))
        rejected = error.message.get("value"), error.message.get("name")
        for template in (*settings, *arguments):
            column = reader.blank_column(template)
            if (
                column
                and row.keys() >= template_columns(template)
                and fill_template(template, row) in rejected
            ):
                # The result is remembered for other cards too, so it must not name this one.
                is_own = row.get("id") == self._card_id
                card = "" if is_own else row.get("name")
                blank = InputError(
                    "setting-cell-blank",
                    column=column,
                    is_own=is_own,
                    card=card,
                    cause=error.message,
                )
                return blank.grouped_by((blank.code, column)).about(error.origin)
        return None

    def _place_in_box(self, node: ElementNode, reader: SettingReader) -> PlacedBox:
        spec, before = element_of(node), self._counter.count
        box = reader.slot.box if reader.slot else self._box(node, reader)
        given = reader, box
        if not reader.slot:
            if not (fitted := spec.fit_to_content(node, box, reader, self)):
                return PlacedBox(box)
            box, reader = fitted
        if _EFFECTS.isdisjoint(spec.model_fields_set):
            angle, placed = 0.0, spec.place(node, box, reader, self)
        else:
            angle = reader.number(spec.rotate)
            placed = self._place_with_effects(node, box, angle, before, reader)
        trace = ElementTrace(node, *given, angle) if self._traced else None
        if ops := _as_one(placed.ops):
            self.index.add(ops[0], node)
        return placed._replace(ops=ops, origin=node.origin, trace=trace)

    def _place_with_effects(
        self, node: ElementNode, box: Box, angle: float, count_before: float, reader: SettingReader
    ) -> PlacedBox:
        spec, matrix = element_of(node), rotation(angle, box.centre) if angle else IDENTITY
        inside = reader._replace(turned=matrix.then(reader.turned)) if angle else reader
        if spec.box == "bleed" and angle % 180 == 90 and not node.children:
            box = inside.box("bleed")
        content = spec.place(node, box, inside, self)
        if spec.shadow:
            # A shadow draws it all again, and a blurred one takes pixels too.
            blur = _BLUR_AS_ELEMENTS * (spec.shadow.blur != "0")
            self._counter.add(self._counter.count - count_before + blur)
        return _with_effects(content, spec, box, matrix, reader)

    def _box(self, node: ElementNode, reader: SettingReader) -> Box:
        if not node.varies_only_in_text:
            return element_of(node).own_box(reader)
        key = node, reader.parent, reader.turned
        return self._boxes.get(key) or self._boxes.setdefault(key, element_of(node).own_box(reader))

    def place_child(self, node: ElementNode, reader: SettingReader) -> PlacedBox:
        """Place a group's child, from the cache unless it is a copy in a stack.

        Such a copy may have another card's row, which the cache's key does not allow for.
        """
        if reader.slot and node.spec.repeat:
            return self._place(node, reader)
        return self._place_cached(node, reader, self._placed_at(reader))


def _has_errors(layout: Layout | None, diagnostics: tuple[Diagnostic, ...]) -> bool:
    """Tell whether a side has an error of its own, or one from the reading of its layout."""
    every = layout.diagnostics + diagnostics if layout else diagnostics
    return bool(every and errors(every))


def _with_cells(subject: Hashable, columns: tuple[str, ...], row: Row) -> Hashable:
    """Return a key of a subject and the cells that it reads, in each form that the row has."""
    key = subject, *map(row.get, columns)
    if not (row.shown or row.translated or row.runs):
        return key
    forms = (
        *map(row.shown.get, columns),
        *map(row.translated.get, columns),
        *map(row.runs.get, columns),
    )
    return key + forms if any(form is not None for form in forms) else key


def _as_one(ops: tuple[Op, ...]) -> tuple[Op, ...]:
    """Wrap several operations in a group, which a renderer can store once if it recurs."""
    return ops if len(ops) < 2 else (Group(ops),)


def _with_effects(
    content: PlacedBox, spec: ElementSpec, box: Box, turned: Matrix, reader: SettingReader
) -> PlacedBox:
    """Turn, clip, mask, fade and shadow an element that has been drawn, as its settings say."""
    opacity, clip = reader.number(spec.opacity, 0, 1), clip_outline(spec.clip, box, reader)
    mask = reader.resources.palette.mask(spec.mask, box, reader.row) if spec.mask else None
    has_effect = turned is not IDENTITY or clip or mask or spec.shadow or opacity < 1
    if not (content.ops and has_effect):
        return content
    diagnostics = (*content.diagnostics, *(clipped_text(content, box) if clip else ()))
    art = Group(content.ops, turned, clip, 1 if spec.shadow else opacity, mask=mask)
    if spec.shadow:
        art = Group((_shadow(art, spec.shadow, box, reader), art), opacity=opacity)
    return PlacedBox(box, (art,), (content,), None, turned, bool(clip), diagnostics=diagnostics)


def _shadow(art: Op, spec: Shadow, box: Box, reader: SettingReader) -> Op:
    """Draw an element's shadow, which falls the same way however the element is turned."""
    color, blur = reader.color(spec.color), reader.nonnegative_length(spec.blur, box.shorter_side)
    silhouettes, scale = reader.resources.silhouettes, reader.surface.scale
    shape = (
        silhouettes.blurred((art,), color, blur, scale)
        if blur
        else silhouettes.sharp((art,), color)
    )
    return Group((shape,), translation(*reader.point(spec.offset, box._replace(x=0, y=0))))
