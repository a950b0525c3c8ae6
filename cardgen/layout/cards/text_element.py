"""Lay out a text element."""

import math
from collections.abc import Iterable, Iterator

from cardgen.game.nodes import Node
from cardgen.game.placeholders import parts
from cardgen.game.rows import shown
from cardgen.game.schema.elements import TextSpec
from cardgen.layout.boxes import NOTHING, Measured
from cardgen.layout.cards.setting_reader import SettingReader
from cardgen.layout.text_boxes import FittedText, arc_box, fit_to_box, fit_to_line, text_box
from cardgen.problems import Fault, Problem, blaming, located, problem_at
from cardgen.text import markup
from cardgen.text.markup import Span
from cardgen.text.typesetter import TextStyle, problems_in
from cardgen.units import POINT

# With no min_size, text may lose a quarter of its size, but not go under 6 pt.
_SHRINK, _LEGIBLE = 0.75, 6 * POINT
_READABLE_POINTS = 4


def measure_text(
    node: Node, spec: TextSpec, width: float, height: float, reader: SettingReader
) -> Measured:
    style, materials = _style(spec, height, reader), reader.materials
    smallest = min(_smallest(spec, style, height, reader), style.size)
    with blaming(spec.text):
        spans = _spans(spec, reader)
        icons = [materials.pictures.get(span.text) for span in spans if span.icon]
    if not spans:
        return NOTHING
    with blaming(spec.font):
        text = materials.typesetter.paragraphs(spans, style)
    blame = node.box_origin
    if spec.arc:
        radius = max(min(width, height) / 2, 0.1)
        length = math.radians(reader.number(spec.sweep, 1, 360)) * radius
        fitted = fit_to_line(text, style, smallest, length)
        measured = arc_box(fitted, radius, spec.arc == "top", materials.icon, blame)
    else:
        fitted = fit_to_box(text, style, smallest, width, height)
        measured = text_box(fitted, spec.valign, materials.icon, blame)
    in_text = problems_in(text) + [problem for icon in icons for problem in icon.warnings]
    problems = [located(problem, node.origin_of("text")) for problem in in_text]
    problems += _size_problems(node, spec, fitted, style.size, reader.surface.scale)
    return measured.with_only_problems(problems) if problems else measured


def _smallest(spec: TextSpec, style: TextStyle, height: float, reader: SettingReader) -> float:
    if spec.min_size is None:
        return max(_SHRINK * style.size, _LEGIBLE)
    return _size(spec.min_size, height, reader)


def _size(value: str, height: float, reader: SettingReader) -> float:
    size = reader.nonnegative_length(value, height)
    if size < POINT / 2:
        cause = f'a size of "{reader.with_values(value)}" is too small to see'
        raise Fault(cause, 'Try "9pt".').about(value)
    return size


def _style(spec: TextSpec, height: float, reader: SettingReader) -> TextStyle:
    return TextStyle(
        font=reader.with_values(spec.font),
        size=_size(spec.size, height, reader),
        color=reader.color(spec.color),
        bold=spec.bold,
        italic=spec.italic,
        align=spec.align,
        line_height=reader.number(spec.line_height, 0.5, 5),
        tracking=reader.number(spec.tracking, -0.3, 5),
        features=tuple(map(reader.with_values, spec.features)),
    )


def _spans(spec: TextSpec, reader: SettingReader) -> list[Span]:
    """The layout's own markup is read before cells are filled in, so no cell can upset it."""
    pictures, spans = reader.materials.pictures, list[Span]()
    # As a plain str, since parsed texts are cached for all elements that have the same.
    for span in markup.parse(
        str(spec.text), lambda name: pictures.is_named(reader.with_shown_values(name))
    ):
        if spec.markup and not span.icon:
            spans += _with_cell_markup(span, reader)
        else:
            spans.append(span._replace(text=reader.with_shown_values(span.text)))
    if spec.uppercase:
        spans = [span if span.icon else span._replace(text=span.text.upper()) for span in spans]
    return _merged(span for span in spans if span.text)


def _merged(spans: Iterable[Span]) -> list[Span]:
    """Neighbours in one style are shaped together, so that they kern and join."""
    merged: list[Span] = []
    for span in spans:
        if merged and not span.icon and span.is_styled_like(merged[-1]):
            span = span._replace(text=merged.pop().text + span.text)
        merged.append(span)
    return merged


def _with_cell_markup(outer: Span, reader: SettingReader) -> Iterator[Span]:
    for text, is_cell in parts(outer.text):
        if not is_cell:
            yield outer._replace(text=text)
            continue
        for span in markup.parse(shown(reader.row, text), reader.materials.pictures.is_named):
            yield span._replace(bold=span.bold or outer.bold, italic=span.italic or outer.italic)


def _size_problems(
    node: Node, spec: TextSpec, fitted: FittedText, asked: float, scale: float
) -> Iterator[Problem]:
    size = fitted.style.size if fitted.fits else asked
    if (points := size * scale / POINT) < _READABLE_POINTS:
        remedy = f"Make it {_READABLE_POINTS} pt or more at this size."
        if size < asked:
            remedy = "It shrank to fit: shorten it, or give it more room."
        cause = f"the text prints at {points:.1f} pt, too small to read"
        yield problem_at(
            node.origin_of("min_size" if size < asked else "size"), "warning", cause, remedy
        )
    if not fitted.fits:
        room, more = (
            ("one line of its arc", "widen `sweep`") if spec.arc else ("its box", "enlarge the box")
        )
        cause = f"the text does not fit {room}, even at {fitted.style.size / POINT:.3g} pt"
        origin = node.origin_of("text", "box", "size", "min_size", "sweep")
        yield problem_at(origin, "error", cause, f"Shorten it, {more} or lower `min_size`.")
