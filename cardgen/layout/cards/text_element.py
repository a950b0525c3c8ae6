"""Draw a text element."""

from collections.abc import Iterable, Iterator

from cardgen.game.model import Node
from cardgen.game.placeholders import parts, shown
from cardgen.game.schema.elements import TextSpec
from cardgen.geometry import Box
from cardgen.layout.cards.scope import Context, Drawn, Extent
from cardgen.problems import Fault, Problem
from cardgen.text import drawing, markup
from cardgen.text.markup import Span
from cardgen.text.typesetter import Style, problems_in
from cardgen.units import POINT

# With no min_size, text may lose a quarter of its size, but not go under 6 pt.
_SHRINK, _LEGIBLE = 0.75, 6 * POINT
_READABLE = 4


def draw_text(node: Node, spec: TextSpec, box: Box, context: Context) -> Drawn:
    style = _style(spec, box, context)
    smallest = max(_SHRINK * style.size, _LEGIBLE)
    if spec.min_size is not None:
        smallest = _size(spec.min_size, box, context)
    smallest = min(smallest, style.size)
    spans = _spans(spec, context)
    if not any(span.text for span in spans):
        return Drawn()
    kit = context.kit
    text = kit.typesetter.paragraphs(spans, style)
    if spec.arc:
        sweep = context.number(spec.sweep, 1, 360)
        placed = drawing.on_arc(text, style, smallest, box, spec.arc == "top", sweep, kit.icon)
    else:
        placed = drawing.in_box(text, style, smallest, box, spec.valign, kit.icon)
    problems = problems_in(text)
    problems += [p for span in spans if span.icon for p in kit.pictures.get(span.text).warnings]
    size = placed.size if placed.fits else style.size
    if (points := size * context.surface.scale / POINT) < _READABLE:
        problems.append(_unreadable(points, shrunk=size < style.size))
    if not placed.fits:
        problems.append(_overflow(spec, smallest))
    extents = (Extent(node, True, placed.corners),) if placed.corners and placed.fits else ()
    return Drawn(tuple(placed.ops), tuple(problems), extents)


def _size(value: str, box: Box, context: Context) -> float:
    size = context.extent(value, box.height)
    if size < POINT / 2:
        raise Fault(f'a size of "{context.fill(value)}" is too small to see', 'Try "9pt".')
    return size


def _style(spec: TextSpec, box: Box, context: Context) -> Style:
    return Style(
        font=context.fill(spec.font),
        size=_size(spec.size, box, context),
        color=context.color(spec.color),
        bold=spec.bold,
        italic=spec.italic,
        align=spec.align,
        line_height=context.number(spec.line_height, 0.5, 5),
        tracking=context.number(spec.tracking, -0.3, 5),
        features=tuple(map(context.fill, spec.features)),
    )


def _spans(spec: TextSpec, context: Context) -> list[Span]:
    """The layout's own markup is read before cells are filled in, so no cell can upset it."""
    pictures, spans = context.kit.pictures, list[Span]()
    for span in markup.parse(spec.text, lambda name: pictures.is_named(context.text(name))):
        if spec.markup and not span.icon:
            spans += _with_cell_markup(span, context)
        else:
            spans.append(span._replace(text=context.text(span.text)))
    if spec.uppercase:
        spans = [span if span.icon else span._replace(text=span.text.upper()) for span in spans]
    return _merged(span for span in spans if span.text)


def _merged(spans: Iterable[Span]) -> list[Span]:
    """Neighbours in one style are shaped together, so that they kern and join."""
    merged: list[Span] = []
    for span in spans:
        if merged and not span.icon and merged[-1][1:] == span[1:]:
            span = span._replace(text=merged.pop().text + span.text)
        merged.append(span)
    return merged


def _with_cell_markup(outer: Span, context: Context) -> Iterator[Span]:
    for text, is_cell in parts(outer.text):
        if not is_cell:
            yield outer._replace(text=text)
            continue
        for span in markup.parse(shown(context.row, text), context.kit.pictures.is_named):
            yield span._replace(bold=span.bold or outer.bold, italic=span.italic or outer.italic)


def _unreadable(points: float, shrunk: bool) -> Problem:
    remedy = f"Make it {_READABLE} pt or more at this size."
    if shrunk:
        remedy = "It shrank to fit: shorten it, or give it more room."
    return Problem("warning", f"the text prints at {points:.1f} pt, too small to read", remedy)


def _overflow(spec: TextSpec, smallest: float) -> Problem:
    room, more = (
        ("one line of its arc", "widen `sweep`") if spec.arc else ("its box", "enlarge the box")
    )
    cause = f"the text does not fit {room}, even at {smallest / POINT:.3g} pt"
    return Problem("error", cause, f"Shorten it, {more} or lower `min_size`.")
