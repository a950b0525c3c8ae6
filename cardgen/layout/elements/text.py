"""The text element: words that are fitted to a box or to an arc."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Literal, cast

from pydantic import Field

from cardgen.core.colors import BLACK, Color
from cardgen.core.diagnostics import Diagnostic, InputError, locate_errors, located
from cardgen.core.geometry import IDENTITY, Box, Matrix, Outline, transform_outline, translation
from cardgen.core.origins import origin_of
from cardgen.core.scene import Gradient, Group, Op, Shape, Text
from cardgen.core.units import POINT
from cardgen.game.element_tree import ElementNode
from cardgen.game.schema.base_model import SettingsModel, choice_labels, starts_as
from cardgen.game.schema.element_values import GradientSpec, InsetBox
from cardgen.layout.cards.setting_reader import AvailableSpace, SettingReader, StackSlot
from cardgen.layout.cards.text_spans import bullet_of, spans_of, with_ends_scaled
from cardgen.layout.elements.base import (
    SLACK,
    ChildLayout,
    Element,
    IntrinsicSize,
    MeasureChildren,
    Preset,
    StackItem,
)
from cardgen.layout.measure_and_place import NOTHING, MeasuredBox, PlacedBox
from cardgen.layout.resources import ResolvedTextStyle
from cardgen.layout.text_boxes import (
    FittedText,
    arc_box,
    fit_to_box,
    fit_to_line,
    text_box,
    widest_line,
)
from cardgen.pictures.picture import Picture
from cardgen.render.glyphs import letter_outline, placed_glyphs
from cardgen.text import bidi
from cardgen.text.markup import Span
from cardgen.text.typesetter import Paragraph, TextStyle, diagnostics_in

# With no min_size, text may lose a quarter of its size, but not go under 6 pt.
_SHRINK, LEGIBLE = 0.75, 6 * POINT
READABLE_POINTS, _COMFORTABLE_POINTS = 4, 5
_NEW_STYLE = {
    "size": "10pt",
    "min_size": "6pt",
    "align": "center",
    "valign": "middle",
    "color": "ink",
    "markup": True,
}


class TextOutline(SettingsModel):
    model_config = starts_as(color="white")

    color: str = Field(default="black", title="Colour")
    width: str = Field(default="0.25mm", description="How far it reaches outside the letters.")


class TextElement(Element, title="Text"):
    preset = Preset(1, "words", (0.6, 0.14), {"text": "Your words", **_NEW_STYLE})
    main_settings = (
        "text",
        "font",
        "size",
        "color",
        "align",
        "valign",
        "bold",
        "italic",
        "uppercase",
    )
    text_settings = ("text",)

    type: Literal["text"]
    text: str
    font: str = Field(default="body", description="A theme font, a bundled family or a font file.")
    size: str = "9pt"
    min_size: str | None = Field(
        default=None, title="Smallest size", description="How far it may shrink to fit."
    )
    color: str | GradientSpec = Field(default="black", title="Colour", examples=["ink"])
    outline: TextOutline | None = Field(
        default=None, description='Such as { color = "black", width = "0.3mm" }.'
    )
    align: Literal["start", "end", "left", "center", "right", "justify"] = Field(
        default="start",
        json_schema_extra=choice_labels(
            start="as the text reads",
            end="at the far end",
            center="centre",
            justify="to both edges",
        ),
    )
    valign: Literal["top", "middle", "bottom"] = Field(default="top", title="Vertically")
    bold: bool = False
    italic: bool = False
    uppercase: bool = Field(default=False, title="Capitals")
    end_letters: str | None = Field(
        default=None,
        title="First and last letters",
        description="Their size, as a share of the others'. Of several words, each first letter.",
        examples=["125%"],
    )
    line_height: str = "1.2"
    paragraph_gap: str = Field(default="0", description="Extra space at each typed line end.")
    bullets: bool | str = Field(
        default=False,
        description='Set lines that start with "- " as a list, with this mark.',
        examples=["•"],
    )
    tracking: str = Field(
        default="0",
        title="Letter spacing",
        description="Extra space between letters, as a share of their size.",
    )
    features: tuple[str, ...] = Field(
        default=(),
        title="Font extras",
        description='OpenType features, such as "lnum" for digits of one height.',
        examples=[["lnum"]],
    )
    markup: bool = Field(
        default=False,
        title="Icons and bold",
        description="Show the icons, bold, styles and keywords that the cards' cells have.",
    )
    arc: Literal["top", "bottom"] | None = Field(
        default=None,
        title="Curve",
        json_schema_extra=choice_labels(top="round the top", bottom="round the bottom"),
    )
    sweep: str = Field(
        default="180",
        title="Longest curve",
        description="The most degrees that curved words may take.",
    )

    def reads_markup(self) -> bool:
        return self.markup

    def has_contrast(self) -> bool:
        return self.outline is not None or super().has_contrast()

    def fonts(self) -> tuple[str, ...]:
        return (self.font,)

    def check_in_stack(self, node: ElementNode) -> Iterator[Diagnostic]:
        if isinstance(self.box, str | InsetBox) and not self.arc:
            yield Diagnostic.warning("group-text-outside-stack", node.box_origin)

    def place(
        self, node: ElementNode, box: Box, reader: SettingReader, layout: ChildLayout
    ) -> PlacedBox:
        return _measure(node, self, box.width, box.height, reader).place(box)

    def stack_item(
        self, node: ElementNode, stack: str | None, reader: SettingReader, children: MeasureChildren
    ) -> StackItem | None:
        if not any(span.text.strip() for span in self.spans(1, reader)):
            return None
        if self.arc:
            return super().stack_item(node, stack, reader, children)
        return StackItem(node, reader, partial(_intrinsic_size, node, self, reader))

    def is_solid(self) -> bool:
        return not self.arc

    def spans(self, size: float, reader: SettingReader) -> list[Span]:
        spans = spans_of(self.text, size, reader, self.markup, self.uppercase)
        if self.end_letters is None:
            return spans
        return with_ends_scaled(spans, reader.number(self.end_letters, 0.5, 4))


def _intrinsic_size(
    node: ElementNode, spec: TextElement, reader: SettingReader, room: AvailableSpace
) -> IntrinsicSize:
    """Measure a text. A word too long for the room is the text's error, and not the stack's.

    Given no width at all, it asks for that of its longest word at its smallest size.
    """
    offered = reader._replace(slot=StackSlot(reader.parent, room), text_scale=room.text_scale)
    with suppress(InputError):
        if room.width <= 0:
            style, size, smallest, _ = _cached_style(node, spec, room.height, offered)
            words = reader.resources.typesetter.paragraphs(spec.spans(size, offered), style)
            return IntrinsicSize(widest_line(words, 0) * smallest + SLACK, 0)
        text = _measure(node, spec, room.width, math.inf, offered)
        return IntrinsicSize(min(text.width + SLACK / 10, room.width), text.height)
    return IntrinsicSize(0, 0)


def _measure(
    node: ElementNode, spec: TextElement, width: float, height: float, reader: SettingReader
) -> MeasuredBox:
    resources, full_height = reader.resources, reader.slot.room.height if reader.slot else height
    style, size, smallest, has_gradient = _cached_style(node, spec, full_height, reader)
    with locate_errors(spec.text):
        spans = spec.spans(size, reader)
        icons = [_icon(span.text, reader) for span in (*spans, *style.bullet) if span.icon]
    if not spans:
        return NOTHING
    words = "".join([span.text for span in spans if not span.icon])
    if _is_right_to_left(words, resources.translator.language.code):
        style = replace(style, direction="rtl")
    with locate_errors(spec.font):
        text = resources.typesetter.paragraphs(spans, style)
    fitted, measured = _fit(node, spec, text, style, smallest, width, height, reader)
    diagnostics = diagnostics_in(text)
    for icon in icons:
        diagnostics += icon.warnings
    if diagnostics:
        diagnostics = [located(each, node.origin_of("text")) for each in diagnostics]
    least_scale = min([span.overrides.scale if span.overrides else 1 for span in spans])
    diagnostics += _size_diagnostics(node, spec, fitted, size, least_scale * reader.surface.scale)
    if spec.outline or has_gradient:
        measured = _with_outline_and_gradient(measured, spec, fitted.style, reader)
    return measured.with_diagnostics(diagnostics) if diagnostics else measured


def _is_right_to_left(text: str, language: str) -> bool:
    """Tell whether all of a text's paragraphs run leftward. If not, each goes by its own words."""
    if not bidi.has_right_to_left(text):
        return False
    if bidi.is_right_to_left_language(language):
        return True
    with_letters = (line for line in text.splitlines() if any(map(str.isalpha, line)))
    return bidi.runs_right_to_left(text) and all(map(bidi.has_right_to_left, with_letters))


def _cached_style(
    node: ElementNode, spec: TextElement, full_height: float, reader: SettingReader
) -> ResolvedTextStyle:
    if not node.varies_only_in_text:
        return _resolve_style(spec, full_height, reader)
    known = reader.resources.text_styles
    key = node, full_height, reader.text_scale, reader.slot and reader.slot.align
    return known.get(key) or known.setdefault(key, _resolve_style(spec, full_height, reader))


def _resolve_style(
    spec: TextElement, full_height: float, reader: SettingReader
) -> ResolvedTextStyle:
    """Read an element's style. `full_height` is what a size in percent is a share of."""
    size = _size(spec.size, full_height, reader)
    smallest = min(_min_size(spec, size, full_height, reader), size)
    has_gradient = reader.resources.palette.is_gradient(spec.color, reader.row)
    style = _style(spec, size, has_gradient, reader)
    if reader.text_scale < 1:
        style = replace(style, size=max(smallest, size * reader.text_scale))
    return ResolvedTextStyle(style, size, smallest, has_gradient)


def _fit(
    node: ElementNode,
    spec: TextElement,
    text: Sequence[Paragraph],
    style: TextStyle,
    smallest: float,
    width: float,
    height: float,
    reader: SettingReader,
) -> tuple[FittedText, MeasuredBox]:
    icon, origin = reader.resources.icon, node.box_origin
    if spec.arc:
        radius = max(min(width, height) / 2, 0.1)
        length = math.radians(reader.number(spec.sweep, 1, 360)) * radius
        fitted = fit_to_line(text, style, smallest, length)
        return fitted, arc_box(fitted, radius, spec.arc == "top", icon, origin)
    fitted = fit_to_box(text, style, smallest, width, height)
    valign = _alignment_in_stack(spec, "valign", reader.slot) if reader.slot else spec.valign
    return fitted, text_box(fitted, valign, icon, origin)


def _icon(name: str, reader: SettingReader) -> Picture:
    with locate_errors(name, shared=origin_of(name) is not None):
        return reader.resources.pictures.get(name)


def _min_size(spec: TextElement, size: float, height: float, reader: SettingReader) -> float:
    if spec.min_size is None:
        return max(_SHRINK * size, LEGIBLE)
    return _size(spec.min_size, height, reader)


def _size(value: str, height: float, reader: SettingReader) -> float:
    size = reader.nonnegative_length(value, height)
    if size < POINT / 2:
        raise InputError(
            "text-size-invisible", value=reader.with_values(value), is_style=False
        ).about(value)
    return size


def _style(spec: TextElement, size: float, has_gradient: bool, reader: SettingReader) -> TextStyle:
    return TextStyle(
        font=reader.with_values(spec.font),
        size=size,
        color=_middle_color(spec, reader) if has_gradient else reader.color(cast(str, spec.color)),
        bold=spec.bold,
        italic=spec.italic,
        align=_alignment_in_stack(spec, "align", reader.slot) if reader.slot else spec.align,
        line_height=reader.number(spec.line_height, 0.5, 5),
        tracking=reader.number(spec.tracking, -0.3, 5),
        features=tuple(map(reader.with_values, spec.features)),
        paragraph_gap=reader.nonnegative_length(spec.paragraph_gap, size) / size,
        bullet=bullet_of(spec.bullets, size, reader) if spec.bullets else (),
    )


def _middle_color(spec: TextElement, reader: SettingReader) -> Color:
    """Return the colour between the ends of a text's gradient, which its icons take."""
    gradient = reader.resources.palette.paint(spec.color, reader.parent, reader.row)
    assert isinstance(gradient, Gradient)
    return gradient.stops[0][1].mixed(gradient.stops[-1][1], 0.5)


def _alignment_in_stack(spec: TextElement, key: str, slot: StackSlot) -> str:
    """Return `align` or `valign`. Text with none of its own takes that of its stack."""
    inherited = key not in spec.model_fields_set and getattr(slot, key)
    return str(inherited or getattr(spec, key))


def _size_diagnostics(
    node: ElementNode, spec: TextElement, fitted: FittedText, full_size: float, scale: float
) -> Iterator[Diagnostic]:
    size = fitted.style.size if fitted.fits else full_size
    points, has_shrunk = size * scale / POINT, size < full_size
    if points < READABLE_POINTS:
        yield Diagnostic.warning(
            "text-too-small",
            node.origin_of("min_size" if has_shrunk else "size"),
            points=round(points, 1),
            least=READABLE_POINTS,
            has_shrunk=has_shrunk,
        )
    elif has_shrunk and round(points, 1) < _COMFORTABLE_POINTS:
        yield Diagnostic.note(
            "text-shrunk-small", node.origin_of("text"), under=_COMFORTABLE_POINTS
        )
    if not fitted.fits:
        yield Diagnostic.error(
            "text-overflows-arc" if spec.arc else "text-overflows",
            node.origin_of("text", "box", "size", "min_size", "sweep"),
            points=fitted.style.size / POINT,
        )


def _with_outline_and_gradient(
    text: MeasuredBox, spec: TextElement, style: TextStyle, reader: SettingReader
) -> MeasuredBox:
    def place(box: Box) -> PlacedBox:
        placed = text.place(box)
        ops = placed.ops
        if reader.resources.palette.is_gradient(spec.color, reader.row):
            ops = _with_gradient(ops, spec, style.color, reader)
        if spec.outline and (width := reader.nonnegative_length(spec.outline.width, style.size)):
            color = reader.color(spec.outline.color)
            ops = reader.resources.silhouettes.sharp(placed.ops, color, width), *ops
        return placed._replace(ops=ops)

    return text._replace(place=place)


def _with_gradient(
    ops: tuple[Op, ...], spec: TextElement, plain: Color, reader: SettingReader
) -> tuple[Op, ...]:
    """Fill the letters with a gradient that spans them. Words of another colour keep it."""
    if not (letters := _letters_outline(ops, plain)):
        return ops
    span = Box.around(point for _, points in letters for point in points)
    filled = Shape(letters, reader.resources.palette.paint(spec.color, span, reader.row))
    return filled, *(_made_invisible(op, plain) for op in ops)


def _letters_outline(ops: Iterable[Op], color: Color, matrix: Matrix = IDENTITY) -> Outline:
    """Return one outline of all the text of that colour."""
    parts: list[Outline] = []
    for op in ops:
        if isinstance(op, Group):
            parts.append(_letters_outline(op.ops, color, op.matrix.then(matrix)))
        elif isinstance(op, Text) and op.color == color and not op.invisible:
            placed = (
                (letter_outline(op.font, id, op.size), translation(*at))
                for id, at in placed_glyphs(op)
            )
            parts += (transform_outline(outline, place.then(matrix)) for outline, place in placed)
    return tuple(segment for part in parts for segment in part)


def _made_invisible(op: Op, color: Color) -> Op:
    """Leave the text of that colour only to be searched for."""
    if isinstance(op, Group):
        inner = tuple(_made_invisible(each, color) for each in op.ops)
        return op if inner == op.ops else replace(op, ops=inner)
    if isinstance(op, Text) and op.color == color:
        return replace(op, color=BLACK, invisible=True)
    return op
