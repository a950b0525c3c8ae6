"""Find text that cannot be read: it is covered, cut off, or too like its background."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from cardgen.core.colors import Color, contrast
from cardgen.core.diagnostics import Diagnostic
from cardgen.core.geometry import IDENTITY, Box, Matrix, Point
from cardgen.core.scene import Gradient, Group, Op, Shape, Text
from cardgen.game.element_tree import ElementNode
from cardgen.layout.hit_testing import (
    Hit,
    HitTester,
    PlacedGlyph,
    cached_method,
    line_box,
    transformed_box,
    union,
)

# Paint covers text if it is _OPAQUE. Text that is less than _FAINT is a watermark.
_OPAQUE, _FAINT = 0.89, 0.5
# A letter is obscured, or hidden, once this share of its ink is covered.
_OBSCURED, _HIDDEN = 0.25, 0.75
# In ems: the thickest line that leaves text readable, and how far a copy for effect may be offset.
_THIN_LINE, _ECHO = 0.2, 0.5
# Where many copies of a text overlap, testing the next few is enough.
_COPIES_TRIED = 3
# Text with less contrast than this is barely seen. WCAG asks 3 of large text.
_LEAST_CONTRAST = 1.5


class _Layer(NamedTuple):
    """An operation over or under a text. `matrix` takes the card's space to its own."""

    op: Op
    matrix: Matrix


class _Verdict(NamedTuple):
    """How a text is covered. `covers` are the elements that obscure a letter of it."""

    covers: tuple[ElementNode, ...] = ()
    is_hidden: bool = False


_UNCOVERED = _Verdict()


class _EnclosingGroup(NamedTuple):
    """A group with a text in `ops[at]`. `matrix` takes its operations to the outermost space."""

    group: Group
    at: int
    matrix: Matrix

    @property
    def child(self) -> Op:
        return self.group.ops[self.at]


class _PlacedRun(NamedTuple):
    """Words of one style on one line, with the matrix that takes them to the outermost space."""

    text: Text
    matrix: Matrix
    opacity: float


@dataclass(eq=False)
class _DrawnText:
    """One copy of a text element. `levels` run from the innermost group outwards."""

    node: ElementNode
    runs: tuple[_PlacedRun, ...]
    levels: tuple[_EnclosingGroup, ...]
    may_be_covered: bool

    @property
    def size(self) -> float:
        return self.runs[0].text.size * self.runs[0].matrix.scale

    @property
    def color(self) -> Color:
        return self.runs[0].text.color

    @property
    def opacity(self) -> float:
        own = max(run.opacity for run in self.runs)
        return own * math.prod(level.group.opacity for level in self.levels)

    @cached_property
    def box(self) -> Box:
        return union([transformed_box(line_box(run.text), run.matrix) for run in self.runs])

    @cached_property
    def words(self) -> str:
        return "".join(word.text.strip() for run in self.runs for word in run.text.words)


class DrawOpOwners:
    """Records which element drew each operation, and finds the texts among them."""

    def __init__(self) -> None:
        self.nodes: dict[Op, ElementNode] = {}
        self._coverable: set[Op] = set()
        self.texts_in = cached_method(self._texts_in)
        self._has_text = cached_method(self._holds_text)

    def add(self, op: Op, node: ElementNode) -> None:
        """Record an operation. One that a group passes on from its only child stays the child's."""
        self.nodes.setdefault(op, node)
        if node.spec.may_be_covered:
            self._coverable.add(op)

    def copy_of(self, text: _DrawnText, op: Op) -> _DrawnText | None:
        """Find the same text element in another operation."""
        return next((each for each in self.texts_in(op) if each.node is text.node), None)

    def _texts_in(self, op: Op) -> tuple[_DrawnText, ...]:
        return tuple(self._texts(op, IDENTITY, (), False))

    def _holds_text(self, op: Op) -> bool:
        if (node := self.nodes.get(op)) and not node.spec.takes_children:
            return bool(node.spec.text_settings)
        return isinstance(op, Group) and any(map(self._has_text, op.ops))

    def _texts(
        self, op: Op, matrix: Matrix, levels: tuple[_EnclosingGroup, ...], coverable: bool
    ) -> Iterator[_DrawnText]:
        node, coverable = self.nodes.get(op), coverable or op in self._coverable
        if node and node.spec.text_settings:
            if runs := tuple(_runs(op, matrix)):
                yield _DrawnText(node, runs, levels, coverable)
        elif isinstance(op, Group) and self._has_text(op):
            matrix = op.matrix.then(matrix)
            for at, inner in enumerate(op.ops):
                if self._has_text(inner):
                    yield from self._texts(
                        inner, matrix, (_EnclosingGroup(op, at, matrix), *levels), coverable
                    )


class HiddenTextCheck:
    """Checks whole sides. A text is judged once for all the cards that have it under one cover."""

    def __init__(self, elements: DrawOpOwners, pause: Callable[[], None]) -> None:
        self._elements, self._pause, self._tester = elements, pause, HitTester()
        self._verdict = cached_method(self._judge)
        self._clipped = cached_method(self._is_clipped)
        self._fills = cached_method(self._fills_in)
        self._are_alike = lru_cache(4096)(lambda ink, fill: contrast(ink, fill) < _LEAST_CONTRAST)

    def diagnostics(self, side: Group, has_errors: bool) -> tuple[Diagnostic, ...]:
        """Check a side. If it `has_errors`, a text's background may be what failed to be drawn."""
        found: list[Diagnostic] = []
        verdicts: list[tuple[ElementNode, _Verdict]] = []
        fills: set[Color] = set()
        obscured: set[ElementNode] = set()  # One copy of each element is enough to report.
        for at, op in enumerate(side.ops):
            texts = self._elements.texts_in(op)
            is_only_text = texts and not texts[0].levels
            if not (has_errors or is_only_text):
                fills |= self._fills(op)
            for text in texts:
                if text.node in obscured:
                    continue
                self._pause()
                levels = (*text.levels, _EnclosingGroup(side, at, IDENTITY))
                over = self._layers_over(text, levels)
                if over and any(self._echoes(text, layer) for layer in over):
                    continue
                verdict = self._verdict(text, over) if over else _UNCOVERED
                verdicts.append((text.node, verdict))
                if verdict.covers and not verdict.is_hidden:
                    obscured.add(text.node)
                if text.levels and self._clipped(text):
                    found.append(Diagnostic.warning("text-clipped", text.node.box_origin))
                found += self._background_diagnostics(text, levels, fills)
        found += _cover_diagnostics(verdicts)
        return tuple(dict.fromkeys(found))

    def _layers_over(
        self, text: _DrawnText, levels: Sequence[_EnclosingGroup]
    ) -> tuple[_Layer, ...]:
        """Find what is drawn later and near a text, unless it is meant to be covered."""
        layers: list[_Layer] = []
        for level in () if text.may_be_covered else levels:
            if not (later := level.group.ops[level.at + 1 :]):
                continue
            copies: list[_Layer] = []
            for layer in self._layers_near(text, level, later):
                (copies if self._elements.copy_of(text, layer.op) else layers).append(layer)
            if copies and not self._is_next_in_a_fan(text, level, copies[0]):
                layers += copies[:_COPIES_TRIED]
        return tuple(layers)

    def _layers_near(
        self, text: _DrawnText, level: _EnclosingGroup, ops: Sequence[Op]
    ) -> list[_Layer]:
        inward = IDENTITY if level.matrix == IDENTITY else level.matrix.inverse()
        box, bounds = transformed_box(text.box, inward), self._tester.bounds
        return [_Layer(op, inward) for op in ops if (own := bounds(op)) and own.overlaps(box)]

    def _is_next_in_a_fan(self, text: _DrawnText, level: _EnclosingGroup, later: _Layer) -> bool:
        """Tell whether a layer with a copy of the text is the next card of a fan or a pile."""
        nodes, bounds = self._elements.nodes, self._tester.bounds
        copy = self._elements.copy_of(text, later.op)
        assert copy
        is_turned = copy.runs[0].matrix.then(level.matrix).linear != text.runs[0].matrix.linear
        is_repeated = nodes.get(later.op) is nodes.get(level.child)
        if not (is_turned or (is_repeated and bounds(later.op) != bounds(level.child))):
            return False
        # Copies that are only words, as in a list, are not meant to run into one another.
        behind = self._tester.hits(later.op, copy.box.centre)
        return any(h.opacity >= _OPAQUE and not _is_text(self._element_of(h)) for h in behind)

    def _echoes(self, text: _DrawnText, layer: _Layer) -> bool:
        """Tell whether the layer draws the same words in much the same place, for an effect."""
        centre, reach = layer.matrix.apply(text.box.centre), _ECHO * text.size * layer.matrix.scale
        return any(
            math.dist(other.box.centre, centre) <= reach and other.words == text.words
            for other in self._elements.texts_in(layer.op)
        )

    def _judge(self, text: _DrawnText, over: tuple[_Layer, ...]) -> _Verdict:
        layers = self._layers_reaching(over, text.box, _THIN_LINE * text.size)
        hits = [hit for layer in layers if (hit := self._obscuring_hit(text, [layer]))]
        if not hits:
            return _Verdict(tuple(self._texts_lost_in(text, over)))
        is_hidden = self._is_hidden(text, layers)
        is_watermark = text.opacity < _FAINT and not is_hidden
        covers = () if is_watermark else tuple(dict.fromkeys(map(self._element_of, hits)))
        return _Verdict(covers, is_hidden)

    def _texts_lost_in(self, text: _DrawnText, over: Iterable[_Layer]) -> Iterator[ElementNode]:
        """Yield smaller, later texts of its colour. They cover little, but are lost in its ink."""
        for op, inward in over if text.opacity >= _OPAQUE else ():
            for other in self._elements.texts_in(op):
                if other.color != text.color or other.size >= text.size * inward.scale:
                    continue
                under = [_Layer(r.text, r.matrix.then(inward).inverse()) for r in text.runs]
                if not other.may_be_covered and self._obscuring_hit(other, under):
                    yield other.node

    def _obscuring_hit(self, text: _DrawnText, layers: Sequence[_Layer]) -> Hit | None:
        """Return a hit on the first letter that the layers obscure, if there is one."""
        for run in text.runs:
            own, thinnest = self._layers_on_run(text, run, layers)
            for letter in self._tester.letters(run.text) if own else ():
                hits = self._covering_hits(letter, own, thinnest)
                if hits and len(hits) >= _OBSCURED * len(letter.ink()):
                    return hits[len(hits) // 2]
        return None

    def _is_hidden(self, text: _DrawnText, layers: Sequence[_Layer]) -> bool:
        return all(
            len(self._covering_hits(letter, own, thinnest)) >= _HIDDEN * len(letter.ink())
            for run in text.runs
            for own, thinnest in [self._layers_on_run(text, run, layers)]
            for letter in self._tester.letters(run.text)
        )

    def _layers_on_run(
        self, text: _DrawnText, run: _PlacedRun, layers: Iterable[_Layer]
    ) -> tuple[list[_Layer], float]:
        """Return the layers that may reach a run, and a thin line's width, in the run's space."""
        own = (_Layer(op, run.matrix.then(matrix)) for op, matrix in layers)
        thinnest = _THIN_LINE * text.size / run.matrix.scale
        return self._layers_reaching(own, line_box(run.text), thinnest), thinnest

    def _layers_reaching(self, layers: Iterable[_Layer], box: Box, thinnest: float) -> list[_Layer]:
        return [
            _Layer(op, matrix)
            for op, matrix in layers
            if self._tester.may_paint(
                op, transformed_box(box, matrix), _OPAQUE, thinnest * matrix.scale
            )
        ]

    def _covering_hits(
        self, letter: PlacedGlyph, layers: Sequence[_Layer], thinnest: float
    ) -> list[Hit]:
        """Return a hit for each point of the letter's ink that is covered."""
        if not (layers := self._layers_reaching(layers, letter.box, thinnest)):
            return []
        opaque = (
            next((h for h in self._hits(layers, point, thinnest) if h.opacity >= _OPAQUE), None)
            for point in letter.ink()
        )
        return [hit for hit in opaque if hit]

    def _hits(self, layers: Iterable[_Layer], point: Point, thinnest: float) -> Iterator[Hit]:
        for op, matrix in layers:
            yield from self._tester.hits(op, matrix.apply(point), thinnest * matrix.scale)

    def _element_of(self, hit: Hit) -> ElementNode:
        nodes = self._elements.nodes
        return next(nodes[op] for op in reversed(hit.path) if op in nodes)

    def _is_clipped(self, text: _DrawnText) -> bool:
        """Tell whether the outline of a group's clip cuts into a letter."""
        for level in text.levels:
            clip, inward = self._tester.clip_of(level.group), level.matrix.inverse()
            if not clip or clip.encloses(transformed_box(text.box, inward)):
                continue
            for run in text.runs:
                matrix = run.matrix.then(inward)
                for letter in self._tester.letters(run.text):
                    if not clip.encloses(transformed_box(letter.box, matrix)):
                        lost = [not clip.holds(matrix.apply(point)) for point in letter.ink()]
                        if sum(lost) > _OBSCURED * len(lost):
                            return True
        return False

    def _fills_in(self, op: Op) -> frozenset[Color]:
        node = self._elements.nodes.get(op)
        if isinstance(op, Group) and not (node and _is_text(node)):
            return frozenset().union(*map(self._fills, op.ops))
        return frozenset(_fill_colors(op))

    def _background_diagnostics(
        self, text: _DrawnText, levels: Sequence[_EnclosingGroup], fills: Collection[Color]
    ) -> Iterator[Diagnostic]:
        """Report a text on its own colour, or on one like it. The side's `fills` rule out many."""
        inks = {run.text.color for run in text.runs}
        inks = {ink for ink in inks if any(self._are_alike(ink, fill) for fill in fills)}
        if not inks or text.node.spec.has_contrast():
            return
        runs = [run for run in text.runs if run.text.color in inks and not run.text.invisible]
        under = [
            layer
            for level in levels
            for layer in self._layers_near(text, level, level.group.ops[: level.at][::-1])
        ]
        faint = [run for run in runs if self._lies_on_a_like_color(run, under)]
        if any(self._lies_on_its_color(run, under) for run in faint):
            yield Diagnostic.warning("text-same-color", text.node.origin_of("color"))
        elif faint and text.opacity >= _OPAQUE:
            origin = text.node.origin_of("color")
            yield Diagnostic.note("text-low-contrast", origin, layer=text.node.name)

    def _top_hit(self, run: _PlacedRun, under: Sequence[_Layer], point: Point) -> Hit | None:
        """Return the uppermost paint under a point of a run, if that is opaque."""
        thinnest = _THIN_LINE * run.text.size * run.matrix.scale
        top = next(self._hits(under, run.matrix.apply(point), thinnest), None)
        return top if top and top.opacity == 1 else None

    def _lies_on_a_like_color(self, run: _PlacedRun, under: Sequence[_Layer]) -> bool:
        """Try the middle of a run, and then a point of each letter. Bitmaps are not looked into."""

        def is_alike_at(point: Point) -> bool:
            top = self._top_hit(run, under, point)
            colors = top and ([top.color] if top.color else _fill_colors(top.path[-1]))
            return bool(colors and all(self._are_alike(run.text.color, each) for each in colors))

        if not is_alike_at(line_box(run.text).centre):
            return False
        points = [point for letter in self._tester.letters(run.text) for point in letter.ink()[:1]]
        return bool(points) and all(map(is_alike_at, points))

    def _lies_on_its_color(self, run: _PlacedRun, under: Sequence[_Layer]) -> bool:
        points = (point for letter in self._tester.letters(run.text) for point in letter.ink())
        hits = (self._top_hit(run, under, point) for point in points)
        return all(hit and hit.color == run.text.color for hit in hits)


def _fill_colors(op: Op) -> list[Color]:
    """List the colours that a shape is filled with. Other operations have none."""
    fill = op.fill if isinstance(op, Shape) else None
    if isinstance(fill, Gradient):
        return [color for _, color in fill.stops]
    return [fill] if fill else []


def _cover_diagnostics(verdicts: Sequence[tuple[ElementNode, _Verdict]]) -> Iterator[Diagnostic]:
    if not (pairs := [(text, cover) for text, verdict in verdicts for cover in verdict.covers]):
        return
    if all(verdict.is_hidden for _, verdict in verdicts):
        texts, covers = (dict.fromkeys(map(_key, each)) for each in zip(*pairs, strict=True))
        yield Diagnostic.error("text-all-hidden", pairs[0][1].origin, texts=texts, covers=covers)
        return
    for text, cover in dict.fromkeys(pairs):
        if cover is text:
            yield Diagnostic.warning("text-copies-overlap", text.origin)
        else:
            yield Diagnostic.warning(
                "text-covered",
                text.origin,
                text=_key(text),
                cover=_key(cover),
                text_layer=text.name,
                cover_layer=cover.name,
                is_text=_is_text(cover),
            )


def _is_text(node: ElementNode) -> bool:
    return bool(node.spec.text_settings)


def _key(node: ElementNode) -> str:
    return str(node.origin.key).removeprefix("layouts.")


def _runs(op: Op, matrix: Matrix, opacity: float = 1) -> Iterator[_PlacedRun]:
    if isinstance(op, Text):
        yield _PlacedRun(op, matrix, opacity * op.color.alpha)
    elif isinstance(op, Group):
        matrix = matrix if op.matrix is IDENTITY else op.matrix.then(matrix)
        for inner in op.ops:
            yield from _runs(inner, matrix, opacity * op.opacity)
