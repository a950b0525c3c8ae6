"""Walk a layout for one card, drawing each element only when what it reads has changed."""

import re
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardgen import limits
from cardgen.card_shapes.card_shape import BLEED, CardSize
from cardgen.game.layouts import templates
from cardgen.game.model import Card, Node
from cardgen.game.placeholders import Row, columns_in, fill
from cardgen.game.schema.elements import FigureSpec, ImageSpec, TextSpec
from cardgen.geometry import IDENTITY, Box, rectangle, turn, zoom
from cardgen.layout.cards.figure_elements import clip_outline, draw_figure
from cardgen.layout.cards.image_element import draw_image
from cardgen.layout.cards.margin_checks import check
from cardgen.layout.cards.repeats import Tables, copies
from cardgen.layout.cards.scope import Context, Drawn, Extent, Surface
from cardgen.layout.cards.text_element import draw_text
from cardgen.layout.materials import Kit
from cardgen.problems import Fault, Problem, suggest
from cardgen.scene import Group, Op, Shape
from cardgen.units import WHITE, Color

Key = tuple[Hashable, ...]


class Side(NamedTuple):
    """One side of a card, with the trim's top left corner at the origin."""

    art: Group
    problems: tuple[Problem, ...]


class _TooMany(Exception):
    pass


class Painter:
    """Draws a game's cards at one size."""

    def __init__(self, kit: Kit, size: CardSize, tables: Tables, bleed: float, safe_margin: float):
        game = kit.game
        scale = _scale(size, game.drawn_for)
        card = size._replace(width=size.width / scale, height=size.height / scale)
        self._surface = Surface(card, max(bleed, BLEED) / scale, safe_margin / scale, scale)
        self._kit, self._tables = kit, tables
        self._layouts = game.layouts[size.shape]
        self._stock = Shape(rectangle(card.trim.grown(self._surface.bleed)), WHITE)
        self._drawn: dict[Key, Drawn] = {}
        self._checked: dict[Key, Drawn] = {}
        self._sides: dict[tuple[Op, ...], Group] = {}
        self._spent = 0

    def side(self, card: Card, layout: str, back: bool) -> Side:
        """Sides that look alike share one `art`."""
        context = Context(self._kit, self._surface, card.cells, self._surface.card.trim, back)
        self._spent = 0
        try:
            drawn = _joined([self._top(node, context) for node in self._nodes(layout)])
        except _TooMany:
            cause = f"the layout draws over {limits.ELEMENTS_ON_A_SIDE:,} elements"
            problem = Problem("error", cause, "Repeat less.", key=f"layouts.{layout}")
            drawn = Drawn(problems=(problem,))
        except Fault as fault:
            drawn = Drawn(problems=(fault.at(None),))
        if drawn.ops not in self._sides:
            self._sides[drawn.ops] = Group(self._on_stock(drawn.ops), zoom(self._surface.scale))
        return Side(self._sides[drawn.ops], drawn.problems)

    def _on_stock(self, ops: tuple[Op, ...]) -> tuple[Op, ...]:
        """White under a solid ground would only show as a fringe, where a viewer smooths a clip."""
        match ops:
            case (Shape(outline, Color(alpha=1)), *_) if outline == self._stock.outline:
                return ops
        return self._stock, *ops

    def _nodes(self, layout: str) -> Sequence[Node]:
        if layout not in self._layouts:
            remedy = (
                f"Add [layouts.{layout}.…] tables. {suggest(layout, self._layouts)} If its column "
                "is about something else, free it with columns = { back = false } or the like."
            )
            raise Fault(f'there is no layout "{layout}"', remedy)
        return self._layouts[layout]

    def _top(self, node: Node, context: Context) -> Drawn:
        """An element whose place on the card is now known, so that it can be checked."""
        key = _key(node, context)
        if key in self._checked:
            self._spend(self._checked[key].weight)
        else:
            ops, problems, extents, weight = self._draw(node, context)
            problems = (*problems, *dict.fromkeys(check(extents, self._surface)))
            self._checked[key] = Drawn(ops, problems, (), weight)
        return self._checked[key]

    def _inner(self, node: Node, context: Context) -> Drawn:
        key = _key(node, context)
        if key in self._drawn:
            self._spend(self._drawn[key].weight)
        else:
            self._drawn[key] = self._draw(node, context)
        return self._drawn[key]

    def _spend(self, weight: int) -> None:
        self._spent += weight
        if self._spent > limits.ELEMENTS_ON_A_SIDE:
            raise _TooMany

    def _draw(self, node: Node, context: Context) -> Drawn:
        before = self._spent
        try:
            drawn = self._repeated(node, context) if node.spec.repeat else self._once(node, context)
        except Fault as fault:
            drawn = Drawn(problems=(fault.at(None),))
        problems = (
            p if p.key else replace(p, file=node.file, key=node.key) for p in drawn.problems
        )
        return Drawn(drawn.ops, tuple(dict.fromkeys(problems)), drawn.extents, self._spent - before)

    def _repeated(self, node: Node, context: Context) -> Drawn:
        repeat = node.spec.repeat
        assert repeat
        # Over a table, the conditions are asked of each row instead.
        if repeat.over is None and not _shown(node, context):
            return Drawn()
        box = context.box(node.spec.box) if repeat.at else None
        parts, last = [], None
        for row, frame, matrix in copies(repeat, box, context, self._tables):
            if last is None or row is not last:
                before = self._spent
                one = self._once(node, context._replace(row=row, frame=frame))
                last, weight, whole = row, self._spent - before, Group(one.ops)
            else:
                self._spend(weight)
            ops = (Group((whole,), matrix),) if one.ops else ()
            parts.append(Drawn(ops, one.problems, tuple(e.moved(matrix) for e in one.extents)))
        return _grouped(_joined(parts))

    def _once(self, node: Node, context: Context) -> Drawn:
        self._spend(1)
        try:
            return self._placed(node, context) if _shown(node, context) else Drawn()
        except Fault as fault:
            raise _blank_cell(node, context.row, fault) or fault from None

    def _placed(self, node: Node, context: Context) -> Drawn:
        spec = node.spec
        box, angle = context.box(spec.box), context.number(spec.rotate)
        matrix = turn(angle, box.centre) if angle else IDENTITY
        inside = context._replace(turned=matrix.then(context.turned)) if angle else context
        if spec.box == "bleed" and angle % 180 == 90 and not node.children:
            box = inside.box("bleed")
        drawn = self._content(node, box, inside)
        opacity, clip = context.number(spec.opacity, 0, 1), clip_outline(spec.clip, box, context)
        if not drawn.ops or not (angle or clip or opacity < 1):
            return _grouped(drawn)
        extents = (_clipped(extent, box) if clip else extent for extent in drawn.extents)
        return Drawn(
            (Group(drawn.ops, matrix, clip, opacity),),
            (*drawn.problems, *(_cut_text(drawn.extents, box) if clip else ())),
            tuple(extent.moved(matrix) for extent in extents),
        )

    def _content(self, node: Node, box: Box, context: Context) -> Drawn:
        spec = node.spec
        if isinstance(spec, TextSpec):
            return draw_text(node, spec, box, context)
        if isinstance(spec, ImageSpec):
            return draw_image(node, spec, box, context)
        if isinstance(spec, FigureSpec):
            return draw_figure(node, spec, box, context)
        inside = context._replace(frame=box)
        return _joined([self._inner(child, inside) for child in node.children])


def _scale(size: CardSize, drawn_for: Iterable[CardSize]) -> float:
    base = next((base for base in drawn_for if base.shape is size.shape), size)
    return min(size.width / base.width, size.height / base.height)


def _key(node: Node, context: Context) -> Key:
    row = context.row
    shown = tuple(map(row.shown.get, node.columns)) if row.shown else ()
    return (
        node,
        context.frame,
        context.back,
        context.turned,
        tuple(map(row.get, node.columns)),
        shown,
    )


def _blank_cell(node: Node, row: Row, fault: Fault) -> Fault | None:
    """The true cause, where a setting made no sense for want of a cell."""
    whole = templates(node.spec)
    for template in (*whole, *(part for text in whole for part in re.split(r"\s*[(,]\s*", text))):
        columns = sorted(columns_in(template))
        blank = [column for column in columns if row.get(column) == ""]
        if blank and row.keys() >= {*columns} and f'"{fill(template, row)}"' in fault.cause:
            cause = f'the "{blank[0]}" of {row.get("name") or "a card"} is blank, so {fault.cause}'
            remedy = f'Fill in the cell, or give the element when = "{{{blank[0]}}}".'
            return Fault(cause, remedy, subject=f"blank {{{blank[0]}}}")
    return None


def _shown(node: Node, context: Context) -> bool:
    return context.holds(node.spec.when) and not context.holds(node.spec.unless)


def _joined(parts: Sequence[Drawn]) -> Drawn:
    return Drawn(
        tuple([op for part in parts for op in part.ops]),
        tuple([problem for part in parts for problem in part.problems]),
        tuple([extent for part in parts for extent in part.extents]),
    )


def _grouped(drawn: Drawn) -> Drawn:
    """As one operation, which a renderer can store once if it recurs."""
    return drawn if len(drawn.ops) < 2 else drawn._replace(ops=(Group(drawn.ops),))


def _clipped(extent: Extent, box: Box) -> Extent:
    return (
        extent
        if extent.text
        else extent._replace(corners=Box.around(extent.corners).within(box).corners)
    )


def _cut_text(extents: Iterable[Extent], box: Box) -> Iterable[Problem]:
    for node, text, corners in extents:
        if text and not box.grown(0.3).holds(Box.around(corners)):
            remedy = "Move it inside the box that clips it."
            yield Problem("warning", "a clip cuts off this text", remedy, node.file, key=node.key)
