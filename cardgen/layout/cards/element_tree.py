"""Lay out an element and its children, anew only when something that it reads has changed."""

import re
from collections.abc import Hashable
from contextlib import suppress
from typing import NamedTuple

from cardgen.core import limits
from cardgen.core.diagnostics import InputError, locate_errors, worded_error
from cardgen.core.geometry import IDENTITY, Box, turn
from cardgen.core.scene import Group, Op
from cardgen.game.nodes import Node, templates
from cardgen.game.rows import columns_in, fill
from cardgen.game.schema.elements import Element, FigureSpec, GroupSpec, ImageSpec, Repeat, TextSpec
from cardgen.layout.boxes import Measured, Placed, holding
from cardgen.layout.cards.drawn_texts import DrawnElements
from cardgen.layout.cards.element_effects import with_effects
from cardgen.layout.cards.figure_elements import measure_figure
from cardgen.layout.cards.group_element import hugging, place_group
from cardgen.layout.cards.image_element import measure_image
from cardgen.layout.cards.intrinsic_sizes import IntrinsicSizes
from cardgen.layout.cards.margin_checks import margin_diagnostics
from cardgen.layout.cards.repeats import RepeatTables, copies
from cardgen.layout.cards.setting_reader import SettingReader
from cardgen.layout.cards.text_element import measure_text

_BLUR_AS_ELEMENTS = 100


class TooManyElements(Exception):
    """A side is over its limit. Not a Fault, so that no single element catches it."""


class Trace(NamedTuple):
    """How an element was placed. `box` is as it was given, before it hugs or turns."""

    node: Node
    reader: SettingReader
    box: Box
    angle: float


class ElementLayout:
    """Remembers each element that it has placed, with how many elements went into it."""

    def __init__(self, tables: RepeatTables, traced: bool) -> None:
        self._tables, self._needs = tables, IntrinsicSizes(tables, self._count_in)
        self._known: dict[Hashable, tuple[Placed, float]] = {}
        self._boxes: dict[Hashable, Box] = {}
        self._count, self._own_id, self._traced = 0.0, "", traced
        self.drawn = DrawnElements()

    def side(self, nodes: tuple[Node, ...], reader: SettingReader) -> Placed:
        self._count, self._own_id = 0.0, reader.row.get("id", "")
        return holding(reader.parent, [self._remembered(node, reader, True) for node in nodes])

    def _remembered(self, node: Node, reader: SettingReader, on_card: bool = False) -> Placed:
        """Only an element that lies directly `on_card` has its final place, and can be checked."""
        key = on_card, _all_it_reads(node, reader)
        if known := self._known.get(key):
            self._count_in(known[1])
            return known[0]
        before, placed = self._count, self._element(node, reader)
        if on_card:
            # Once checked, its ink is let go: in a large deck that is much of the memory.
            found = dict.fromkeys(margin_diagnostics(placed, reader.surface))
            placed = placed._replace(ink=None, diagnostics=(*placed.diagnostics, *found))
        self._known[key] = placed, self._count - before
        return placed

    def _count_in(self, elements: float) -> None:
        self._count += elements
        if self._count > limits.ELEMENTS_ON_A_SIDE:
            raise TooManyElements

    def _element(self, node: Node, reader: SettingReader) -> Placed:
        repeat = None if reader.slot else node.spec.repeat  # A stack makes the copies itself.
        try:
            placed = self._repeated(node, repeat, reader) if repeat else self._once(node, reader)
        except InputError as fault:
            diagnostics, trace = (
                (fault.as_diagnostic(node.origin),),
                self._trace_of_faulty(node, reader),
            )
            return Placed(reader.parent, origin=node.origin, diagnostics=diagnostics, trace=trace)
        if len(placed.diagnostics) < 2:
            return placed
        return placed._replace(diagnostics=tuple(dict.fromkeys(placed.diagnostics)))

    def _trace_of_faulty(self, node: Node, reader: SettingReader) -> Trace | None:
        """So that it can still be picked, and mended."""
        with suppress(InputError):
            box = reader.slot.box if reader.slot else _own_box(node.spec, reader)
            return Trace(node, reader, box, 0) if self._traced else None
        return None

    def _repeated(self, node: Node, repeat: Repeat, reader: SettingReader) -> Placed:
        # Over a table, the conditions are asked of each row instead.
        if repeat.over is None and not reader.shows(node):
            return Placed(reader.parent)
        with locate_errors(node.origin_of("repeat")):
            places = copies(node, repeat, reader, self._tables)
        parts, last_row = [], None
        for row, parent, matrix in places:
            if row is not last_row:
                before, one = self._count, self._once(node, reader._replace(row=row, parent=parent))
                # In a group, so that a renderer can store it once for all its copies.
                one = one._replace(ops=(Group(one.ops),)) if one.ops else one
                last_row, elements = row, self._count - before
            else:
                self._count_in(elements)
            parts.append(one.moved(matrix))
        whole = holding(reader.parent, parts)
        return whole._replace(ops=_as_one(whole.ops))

    def _once(self, node: Node, reader: SettingReader) -> Placed:
        self._count_in(1)
        try:
            return self._in_its_box(node, reader) if reader.shows(node) else Placed(reader.parent)
        except InputError as fault:
            # The result is remembered for other cards too, so it must not name this one.
            whose = "this card" if reader.row.get("id") == self._own_id else reader.row.get("name")
            raise _for_a_blank_cell(node, reader, whose or "a card", fault) or fault from None

    def _in_its_box(self, node: Node, reader: SettingReader) -> Placed:
        spec, before = node.spec, self._count
        box = reader.slot.box if reader.slot else self._box(node, reader)
        given = reader, box
        if isinstance(spec, GroupSpec) and spec.hug and not reader.slot:
            if not (slot := hugging(node, spec, box, reader, self._needs)):
                return Placed(box)
            box, reader = slot.box, reader._replace(slot=slot)
        angle = reader.number(spec.rotate)
        matrix = turn(angle, box.centre) if angle else IDENTITY
        inside = reader._replace(turned=matrix.then(reader.turned)) if angle else reader
        if spec.box == "bleed" and angle % 180 == 90 and not node.children:
            box = inside.box("bleed")
        content = self._measured(node, box, inside).place(box)
        if spec.shadow:
            # A shadow draws it all again, and a blurred one takes pixels too.
            self._count_in(self._count - before + _BLUR_AS_ELEMENTS * (spec.shadow.blur != "0"))
        placed = with_effects(content, spec, box, matrix, reader)
        trace = Trace(node, *given, angle) if self._traced else None
        if ops := _as_one(placed.ops):
            self.drawn.add(ops[0], node)
        return placed._replace(ops=ops, origin=node.origin, trace=trace)

    def _box(self, node: Node, reader: SettingReader) -> Box:
        if not node.varies_only_in_text:
            return _own_box(node.spec, reader)
        key = node, reader.parent, reader.turned
        return self._boxes.get(key) or self._boxes.setdefault(key, _own_box(node.spec, reader))

    def _measured(self, node: Node, room: Box, reader: SettingReader) -> Measured:
        spec = node.spec
        if isinstance(spec, TextSpec):
            return measure_text(node, spec, room.width, room.height, reader)
        if isinstance(spec, ImageSpec):
            return measure_image(node, spec, room.width, room.height, reader)
        if isinstance(spec, FigureSpec):
            return measure_figure(node, spec, room.width, room.height, reader)
        assert isinstance(spec, GroupSpec)
        return Measured(
            *room.size, lambda box: place_group(node, spec, box, reader, self._needs, self._child)
        )

    def _child(self, node: Node, reader: SettingReader) -> Placed:
        """A copy in a stack may have another card's row, which `columns` does not allow for."""
        is_copy = reader.slot and node.spec.repeat
        return self._element(node, reader) if is_copy else self._remembered(node, reader)


def _own_box(spec: Element, reader: SettingReader) -> Box:
    """A stack fills its corners, so on a card that has none its safe box is drawn in."""
    card = reader.surface.card
    if (
        spec.box == "safe"
        and isinstance(spec, GroupSpec)
        and spec.stack
        and not card.shape.fills_box
    ):
        return card.shape.box_within(card.trim, reader.surface.safe_margin)
    return reader.box(spec.box)


def _all_it_reads(node: Node, reader: SettingReader) -> Hashable:
    row, columns = reader.row, node.columns
    place = reader.parent, reader.back, reader.turned, reader.slot, reader.text_scale
    if not columns:
        return node, place
    shown = tuple(map(row.shown.get, columns)) if row.shown else ()
    translated = tuple(map(row.translated.get, columns)) if row.translated else ()
    runs = tuple(map(row.runs.get, columns)) if row.runs else ()
    return node, place, tuple(map(row.get, columns)), shown, translated, runs


def _as_one(ops: tuple[Op, ...]) -> tuple[Op, ...]:
    """A renderer can store one operation once, if it recurs."""
    return ops if len(ops) < 2 else (Group(ops),)


def _for_a_blank_cell(
    node: Node, reader: SettingReader, whose: str, fault: InputError
) -> InputError | None:
    """The true cause, where a setting made no sense for want of a cell."""
    whole, row = templates(node.spec), reader.row
    for template in (*whole, *(part for text in whole for part in re.split(r"\s*[(,]\s*", text))):
        blank = reader.blank_column(template)
        if (
            blank
            and row.keys() >= columns_in(template)
            and f'"{fill(template, row)}"' in fault.message.text()
        ):
            cause = f'the "{blank}" of {whose} is blank, so {fault.message.text()}'
            remedy = f'Fill in the cell, or give the element when = "{{{blank}}}".'
            return worded_error(cause, remedy, subject=f"blank {{{blank}}}").about(fault.origin)
    return None
