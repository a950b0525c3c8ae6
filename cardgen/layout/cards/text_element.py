"""Lay out a text element."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import cast

from cardgen.core.colors import Color
from cardgen.core.diagnostics import (
    Diagnostic,
    locate_errors,
    located,
    worded_at,
    worded_error,
)
from cardgen.core.origins import origin_of
from cardgen.core.scene import Gradient
from cardgen.core.units import POINT
from cardgen.game.nodes import Node
from cardgen.game.schema.elements import TextSpec
from cardgen.layout.boxes import NOTHING, Measured
from cardgen.layout.cards.setting_reader import AvailableSpace, SettingReader, StackSlot
from cardgen.layout.cards.text_spans import bullet_of, spans_of
from cardgen.layout.resources import TypeChoice
from cardgen.layout.text_boxes import FittedText, arc_box, fit_to_box, fit_to_line, text_box
from cardgen.pictures.picture import Picture
from cardgen.text import bidi
from cardgen.text.typesetter import Paragraph, TextStyle, diagnostics_in

# With no min_size, text may lose a quarter of its size, but not go under 6 pt.
_SHRINK, _LEGIBLE = 0.75, 6 * POINT
_READABLE_POINTS = 4


def measure_text(
    node: Node, spec: TextSpec, width: float, height: float, reader: SettingReader
) -> Measured:
    resources, whole = reader.resources, reader.slot.room.height if reader.slot else height
    style, size, smallest, gradient = _remembered_type(node, spec, whole, reader)
    with locate_errors(spec.text):
        spans = spans_of(spec, size, reader)
        icons = [_icon(span.text, reader) for span in (*spans, *style.bullet) if span.icon]
    if not spans:
        return NOTHING
    words = "".join(span.text for span in spans if not span.icon)
    if _starts_at_the_right(words, resources.wording.language.code):
        style = replace(style, direction="rtl")
    with locate_errors(spec.font):
        text = resources.typesetter.paragraphs(spans, style)
    fitted, measured = _fitted(
        node, spec, text, style, smallest, AvailableSpace(width, height), reader
    )
    in_text = diagnostics_in(text) + [diagnostic for icon in icons for diagnostic in icon.warnings]
    diagnostics = [located(diagnostic, node.origin_of("text")) for diagnostic in in_text]
    least = min([span.look.scale if span.look else 1 for span in spans])
    diagnostics += _size_diagnostics(node, spec, fitted, size, least * reader.surface.scale)
    if spec.outline or gradient:
        from cardgen.layout.cards.text_effects import decorated

        measured = decorated(measured, spec, fitted.style, reader)
    return measured.with_only_diagnostics(diagnostics) if diagnostics else measured


def _starts_at_the_right(text: str, language: str) -> bool:
    """Tell whether all its paragraphs do. If not, each goes by its own words."""
    if bidi.is_right_to_left_language(language):
        return bidi.has_right_to_left(text)
    worded = (line for line in text.splitlines() if any(map(str.isalpha, line)))
    return bidi.runs_right_to_left(text) and all(map(bidi.has_right_to_left, worded))


def _remembered_type(node: Node, spec: TextSpec, whole: float, reader: SettingReader) -> TypeChoice:
    if not node.varies_only_in_text:
        return _type(spec, whole, reader)
    known = reader.resources.type_choices
    key = node, whole, reader.text_scale, reader.slot and reader.slot.align
    return known.get(key) or known.setdefault(key, _type(spec, whole, reader))


def _type(spec: TextSpec, whole: float, reader: SettingReader) -> TypeChoice:
    """`whole` is the height that a size may be a share of."""
    size = _size(spec.size, whole, reader)
    smallest = min(_smallest(spec, size, whole, reader), size)
    gradient = reader.resources.palette.is_gradient(spec.color, reader.row)
    style = _style(spec, size, gradient, reader)
    if reader.text_scale < 1:
        style = replace(style, size=max(smallest, size * reader.text_scale))
    return TypeChoice(style, size, smallest, gradient)


def _fitted(
    node: Node,
    spec: TextSpec,
    text: Sequence[Paragraph],
    style: TextStyle,
    smallest: float,
    room: AvailableSpace,
    reader: SettingReader,
) -> tuple[FittedText, Measured]:
    icon, blame = reader.resources.icon, node.box_origin
    if spec.arc:
        radius = max(min(room.width, room.height) / 2, 0.1)
        length = math.radians(reader.number(spec.sweep, 1, 360)) * radius
        fitted = fit_to_line(text, style, smallest, length)
        return fitted, arc_box(fitted, radius, spec.arc == "top", icon, blame)
    fitted = fit_to_box(text, style, smallest, room.width, room.height)
    valign = _as_in_stack(spec, "valign", reader.slot) if reader.slot else spec.valign
    return fitted, text_box(fitted, valign, icon, blame)


def _icon(name: str, reader: SettingReader) -> Picture:
    with locate_errors(name, shared=origin_of(name) is not None):
        return reader.resources.pictures.get(name)


def _smallest(spec: TextSpec, size: float, height: float, reader: SettingReader) -> float:
    if spec.min_size is None:
        return max(_SHRINK * size, _LEGIBLE)
    return _size(spec.min_size, height, reader)


def _size(value: str, height: float, reader: SettingReader) -> float:
    size = reader.nonnegative_length(value, height)
    if size < POINT / 2:
        cause = f'a size of "{reader.with_values(value)}" is too small to see'
        raise worded_error(cause, 'Try "9pt".').about(value)
    return size


def _style(spec: TextSpec, size: float, gradient: bool, reader: SettingReader) -> TextStyle:
    return TextStyle(
        font=reader.with_values(spec.font),
        size=size,
        color=_halfway(spec, reader) if gradient else reader.color(cast(str, spec.color)),
        bold=spec.bold,
        italic=spec.italic,
        align=_as_in_stack(spec, "align", reader.slot) if reader.slot else spec.align,
        line_height=reader.number(spec.line_height, 0.5, 5),
        tracking=reader.number(spec.tracking, -0.3, 5),
        features=tuple(map(reader.with_values, spec.features)),
        paragraph_gap=reader.nonnegative_length(spec.paragraph_gap, size) / size,
        bullet=bullet_of(spec, size, reader) if spec.bullets else (),
    )


def _halfway(spec: TextSpec, reader: SettingReader) -> Color:
    """The colour between the ends of its gradient, which its icons take."""
    gradient = reader.resources.palette.paint(spec.color, reader.parent, reader.row)
    assert isinstance(gradient, Gradient)
    return gradient.stops[0][1].mixed(gradient.stops[-1][1], 0.5)


def _as_in_stack(spec: TextSpec, key: str, slot: StackSlot) -> str:
    """Text with no alignment of its own takes that of its stack."""
    inherited = key not in spec.given and getattr(slot, key)
    return str(inherited or getattr(spec, key))


def _size_diagnostics(
    node: Node, spec: TextSpec, fitted: FittedText, asked: float, scale: float
) -> Iterator[Diagnostic]:
    size = fitted.style.size if fitted.fits else asked
    if (points := size * scale / POINT) < _READABLE_POINTS:
        remedy = f"Make it {_READABLE_POINTS} pt or more at this size."
        if size < asked:
            remedy = "It shrank to fit: shorten it, or give it more room."
        cause = f"the text prints at {points:.1f} pt, too small to read"
        yield worded_at(
            node.origin_of("min_size" if size < asked else "size"), "warning", cause, remedy
        )
    if not fitted.fits:
        room, more = (
            ("one line of its arc", "widen `sweep`") if spec.arc else ("its box", "enlarge the box")
        )
        cause = f"the text does not fit {room}, even at {fitted.style.size / POINT:.3g} pt"
        origin = node.origin_of("text", "box", "size", "min_size", "sweep")
        yield worded_at(origin, "error", cause, f"Shorten it, {more} or lower `min_size`.")
