"""Preflight of text that cannot be read: covered, cut off, or in the colour of its ground."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from cardgen.core.colors import Color
from cardgen.core.diagnostics import Diagnostic, worded_at
from cardgen.core.geometry import IDENTITY, Box, Matrix, Point
from cardgen.core.phrases import listing
from cardgen.core.scene import Group, Op, Shape
from cardgen.game.nodes import Node
from cardgen.game.schema.elements import TextSpec
from cardgen.layout.cards.drawn_texts import DrawnElements, DrawnText, Level, PlacedText
from cardgen.layout.cards.margin_checks import cut_off
from cardgen.layout.hit_testing import Hit, HitTester, Letter, box_after, line_box, recent

# Paint is a cover from this opacity up. Text under the other opacity is a watermark.
_OPAQUE, _FAINT = 0.89, 0.5
# The share of its ink that spoils a letter, and that hides it.
_SPOILT, _HIDDEN = 0.25, 0.75
# In ems of the text: the thickest line that only rules it, and how far off its echo may lie.
_RULE, _ECHO = 0.2, 0.5
# In a heap of copies, the next few are enough to tell that it is one.
_COPIES_TRIED = 3
_REMEDY = "Move one of them, or put the text later. If it is meant, give it may_be_covered = true."


class _Layer(NamedTuple):
    """An operation over or under a text. `matrix` takes the card's space to its own."""

    op: Op
    matrix: Matrix


class _Verdict(NamedTuple):
    """`covers` are the elements that spoil a letter of the text."""

    covers: tuple[Node, ...] = ()
    is_hidden: bool = False


class HiddenText:
    """Checks whole sides. A text is judged once for all the cards that have it under one cover."""

    def __init__(self, elements: DrawnElements) -> None:
        self._elements, self._tester = elements, HitTester()
        self._verdict, self._clipped = recent(self._judged), recent(self._is_clipped)
        self._fills = recent(self._fills_in)

    def diagnostics(self, ops: tuple[Op, ...], has_errors: bool) -> tuple[Diagnostic, ...]:
        """On a side that `has_errors`, the ground of a text may be what failed to be drawn."""
        return tuple(dict.fromkeys(self._diagnostics(ops, has_errors)))

    def _diagnostics(self, ops: tuple[Op, ...], has_errors: bool) -> Iterator[Diagnostic]:
        side, verdicts, fills = Group(ops), list[tuple[Node, _Verdict]](), set[Color]()
        spoilt = set[Node]()  # One copy of each element is enough to tell of.
        for at, op in enumerate(ops):
            fills.update(() if has_errors else self._fills(op))
            for text in (each for each in self._elements.texts_in(op) if each.node not in spoilt):
                levels = (*text.levels, Level(side, at, IDENTITY))
                over = self._over(text, levels)
                if any(self._echoes(text, layer) for layer in over):
                    continue
                verdict = self._verdict(text, over) if over else _Verdict()
                verdicts.append((text.node, verdict))
                if verdict.covers and not verdict.is_hidden:
                    spoilt.add(text.node)
                if text.levels and self._clipped(text):
                    yield cut_off(text.node.box_origin)
                if self._is_lost_in_its_ground(text, levels, fills):
                    cause = "this text has the colour of the ground under it, and does not show"
                    origin = text.node.origin_of("color")
                    yield worded_at(origin, "warning", cause, "Change one of the two colours.")
        yield from _covered(verdicts)

    def _over(self, text: DrawnText, levels: Sequence[Level]) -> tuple[_Layer, ...]:
        """Find what is drawn later and near it, unless that is meant."""
        layers: list[_Layer] = []
        for level in () if text.may_be_covered else levels:
            copies: list[_Layer] = []
            for layer in self._near(text, level, level.group.ops[level.at + 1 :]):
                (copies if self._elements.copy_of(text, layer.op) else layers).append(layer)
            if copies and not self._is_next_in_a_fan(text, level, copies[0]):
                layers += copies[:_COPIES_TRIED]
        return tuple(layers)

    def _near(self, text: DrawnText, level: Level, ops: Sequence[Op]) -> list[_Layer]:
        if not ops:
            return []
        inward = IDENTITY if level.matrix == IDENTITY else level.matrix.inverse()
        box, bounds = box_after(text.box, inward), self._tester.bounds
        return [_Layer(op, inward) for op in ops if (own := bounds(op)) and own.overlaps(box)]

    def _is_next_in_a_fan(self, text: DrawnText, level: Level, later: _Layer) -> bool:
        """Tell whether a layer with a copy of the text is the next card of a fan or a pile."""
        nodes, bounds = self._elements.nodes, self._tester.bounds
        copy = self._elements.copy_of(text, later.op)
        assert copy
        is_turned = copy.runs[0].matrix.then(level.matrix).linear != text.runs[0].matrix.linear
        is_repeated = nodes.get(later.op) is nodes.get(level.own)
        if not (is_turned or (is_repeated and bounds(later.op) != bounds(level.own))):
            return False
        # Copies that are only words, as in a list, are not meant to run into one another.
        behind = self._tester.hits(later.op, copy.box.centre)
        return any(h.opacity >= _OPAQUE and not _is_text(self._element_of(h)) for h in behind)

    def _echoes(self, text: DrawnText, layer: _Layer) -> bool:
        """Tell whether the layer draws the same words in much the same place, for an effect."""
        centre, reach = layer.matrix.apply(text.box.centre), _ECHO * text.size * layer.matrix.scale
        return any(
            math.dist(other.box.centre, centre) <= reach and other.words == text.words
            for other in self._elements.texts_in(layer.op)
        )

    def _judged(self, text: DrawnText, over: tuple[_Layer, ...]) -> _Verdict:
        layers = self._reaching(over, text.box, _RULE * text.size)
        hits = [hit for layer in layers if (hit := self._spoiling(text, [layer]))]
        if not hits:
            return _Verdict(tuple(self._lost_in(text, over)))
        is_hidden = self._is_hidden(text, layers)
        is_watermark = text.opacity < _FAINT and not is_hidden
        covers = () if is_watermark else tuple(dict.fromkeys(map(self._element_of, hits)))
        return _Verdict(covers, is_hidden)

    def _lost_in(self, text: DrawnText, over: Iterable[_Layer]) -> Iterator[Node]:
        """Yield smaller, later texts of its colour. They cover little, but are lost in its ink."""
        for op, inward in over if text.opacity >= _OPAQUE else ():
            for other in self._elements.texts_in(op):
                if other.color != text.color or other.size >= text.size * inward.scale:
                    continue
                under = [_Layer(r.text, r.matrix.then(inward).inverse()) for r in text.runs]
                if not other.may_be_covered and self._spoiling(other, under):
                    yield other.node

    def _spoiling(self, text: DrawnText, layers: Sequence[_Layer]) -> Hit | None:
        """Return a hit on the first letter that the layers spoil, if there is one."""
        for run in text.runs:
            own, thinnest = self._on_run(text, run, layers)
            for letter in self._tester.letters(run.text) if own else ():
                hits = self._covering(letter, own, thinnest)
                if hits and len(hits) >= _SPOILT * len(letter.ink()):
                    return hits[len(hits) // 2]
        return None

    def _is_hidden(self, text: DrawnText, layers: Sequence[_Layer]) -> bool:
        return all(
            len(self._covering(letter, own, thinnest)) >= _HIDDEN * len(letter.ink())
            for run in text.runs
            for own, thinnest in [self._on_run(text, run, layers)]
            for letter in self._tester.letters(run.text)
        )

    def _on_run(
        self, text: DrawnText, run: PlacedText, layers: Iterable[_Layer]
    ) -> tuple[list[_Layer], float]:
        """Return the layers that may reach a run, and the width of a rule, in the run's space."""
        own = (_Layer(op, run.matrix.then(matrix)) for op, matrix in layers)
        thinnest = _RULE * text.size / run.matrix.scale
        return self._reaching(own, line_box(run.text), thinnest), thinnest

    def _reaching(self, layers: Iterable[_Layer], box: Box, thinnest: float) -> list[_Layer]:
        return [
            _Layer(op, matrix)
            for op, matrix in layers
            if self._tester.may_paint(op, box_after(box, matrix), _OPAQUE, thinnest * matrix.scale)
        ]

    def _covering(self, letter: Letter, layers: Sequence[_Layer], thinnest: float) -> list[Hit]:
        """Return a hit for each point of the letter's ink that is covered."""
        if not (layers := self._reaching(layers, letter.box, thinnest)):
            return []
        opaque = (
            next((h for h in self._hits(layers, point, thinnest) if h.opacity >= _OPAQUE), None)
            for point in letter.ink()
        )
        return [hit for hit in opaque if hit]

    def _hits(self, layers: Iterable[_Layer], point: Point, thinnest: float) -> Iterator[Hit]:
        for op, matrix in layers:
            yield from self._tester.hits(op, matrix.apply(point), thinnest * matrix.scale)

    def _element_of(self, hit: Hit) -> Node:
        nodes = self._elements.nodes
        return next(nodes[op] for op in reversed(hit.path) if op in nodes)

    def _is_clipped(self, text: DrawnText) -> bool:
        """Tell whether the outline of a group's clip cuts into a letter."""
        for level in text.levels:
            clip, inward = self._tester.clip_of(level.group), level.matrix.inverse()
            if not clip or clip.encloses(box_after(text.box, inward)):
                continue
            for run in text.runs:
                matrix = run.matrix.then(inward)
                for letter in self._tester.letters(run.text):
                    if not clip.encloses(box_after(letter.box, matrix)):
                        lost = [not clip.holds(matrix.apply(point)) for point in letter.ink()]
                        if sum(lost) > _SPOILT * len(lost):
                            return True
        return False

    def _fills_in(self, op: Op) -> frozenset[Color]:
        node = self._elements.nodes.get(op)
        if isinstance(op, Group) and not (node and _is_text(node)):
            return frozenset().union(*map(self._fills, op.ops))
        return frozenset([op.fill] if isinstance(op, Shape) and isinstance(op.fill, Color) else [])

    def _is_lost_in_its_ground(
        self, text: DrawnText, levels: Sequence[Level], fills: Collection[Color]
    ) -> bool:
        """`fills` are the colours that the side has so far, and rule out most texts at once."""
        spec, runs = text.node.spec, [run for run in text.runs if run.text.color in fills]
        if not runs or spec.shadow or (isinstance(spec, TextSpec) and spec.outline):
            return False
        under = [
            layer
            for level in levels
            for layer in self._near(text, level, level.group.ops[: level.at][::-1])
        ]
        return any(self._lies_on_its_color(run, under) for run in runs)

    def _lies_on_its_color(self, run: PlacedText, under: Sequence[_Layer]) -> bool:
        thinnest = _RULE * run.text.size * run.matrix.scale

        def matches_at(point: Point) -> bool:
            top = next(self._hits(under, run.matrix.apply(point), thinnest), None)
            return top is not None and top.opacity == 1 and top.color == run.text.color

        if run.text.unseen or not matches_at(line_box(run.text).centre):
            return False
        letters = self._tester.letters(run.text)
        return bool(letters) and all(all(map(matches_at, letter.ink())) for letter in letters)


def _covered(verdicts: Sequence[tuple[Node, _Verdict]]) -> Iterator[Diagnostic]:
    pairs = [(text, cover) for text, verdict in verdicts for cover in verdict.covers]
    if pairs and all(verdict.is_hidden for _, verdict in verdicts):
        texts, covers = (
            listing(dict.fromkeys(map(_key, each)), 5) for each in zip(*pairs, strict=True)
        )
        cause = f"all the text on this side is hidden: {texts} under {covers}"
        remedy = "Elements are drawn in order, so put a ground first and its text after it."
        yield worded_at(pairs[0][1].origin, "error", cause, remedy)
        return
    for text, cover in dict.fromkeys(pairs):
        if cover is text:
            cause, remedy = "copies of this text print over one another", "Give each more room."
        else:
            verb = "prints over" if _is_text(cover) else "covers"
            cause, remedy = f"{_key(cover)} {verb} text of {_key(text)}", _REMEDY
        yield worded_at(text.origin, "warning", cause, remedy)


def _is_text(node: Node) -> bool:
    return isinstance(node.spec, TextSpec)


def _key(node: Node) -> str:
    return f'"{str(node.origin.key).removeprefix("layouts.")}"'
