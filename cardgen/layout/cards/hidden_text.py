"""Preflight of text that cannot be read: covered, cut off, or in the colour of its ground."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from cardgen.colors import Color
from cardgen.game.nodes import Node
from cardgen.game.schema.elements import TextSpec
from cardgen.geometry import IDENTITY, Box, Matrix, Point
from cardgen.layout.cards.drawn_texts import DrawnElements, DrawnText, Level, Run
from cardgen.layout.cards.margin_checks import cut_off
from cardgen.layout.hit_testing import Hit, HitTester, Letter, box_after, line_box
from cardgen.phrases import listing
from cardgen.problems import Problem, problem_at
from cardgen.scene import Group, Op, Shape

# Paint is a cover from this opacity up. Text under the other opacity is a watermark.
_OPAQUE, _FAINT = 0.89, 0.5
# The share of its ink that spoils a letter, and that hides a whole text.
_SPOILT, _HIDDEN = 0.25, 0.9
# In ems of the text: the thickest line that only rules it, and how far off its echo may lie.
_RULE, _ECHO = 0.2, 0.5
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
        self._verdict, self._clipped = cache(self._judged), cache(self._is_clipped)
        self._fills = cache(self._fills_in)

    def problems(self, ops: tuple[Op, ...], has_errors: bool) -> tuple[Problem, ...]:
        """On a side that `has_errors`, the ground of a text may be what failed to be drawn."""
        return tuple(dict.fromkeys(self._problems(ops, has_errors)))

    def _problems(self, ops: tuple[Op, ...], has_errors: bool) -> Iterator[Problem]:
        side, verdicts, fills = Group(ops), list[tuple[Node, _Verdict]](), set[Color]()
        for at, op in enumerate(ops):
            fills.update(() if has_errors else self._fills(op))
            for text in self._elements.texts_in(op):
                levels = (*text.levels, Level(side, at, IDENTITY))
                over = self._over(text, levels)
                if any(self._echoes(text, layer) for layer in over):
                    continue
                verdicts.append((text.node, self._verdict(text, over) if over else _Verdict()))
                if text.levels and self._clipped(text):
                    yield cut_off(text.node.box_origin)
                if self._is_lost_in_its_ground(text, levels, fills):
                    cause = "this text has the colour of the ground under it, and does not show"
                    origin = text.node.origin_of("color")
                    yield problem_at(origin, "warning", cause, "Change one of the two colours.")
        yield from _covered(verdicts)

    def _over(self, text: DrawnText, levels: Sequence[Level]) -> tuple[_Layer, ...]:
        """Find what is drawn later and near it, unless that is meant."""
        layers: list[_Layer] = []
        for level in () if text.may_be_covered else levels:
            near = self._near(text, level, level.group.ops[level.at + 1 :])
            if any(self._is_next_in_a_fan(text, level, layer.op) for layer in near):
                return ()
            layers += near
        return tuple(layers)

    def _near(self, text: DrawnText, level: Level, ops: Sequence[Op]) -> list[_Layer]:
        if not ops:
            return []
        inward = IDENTITY if level.matrix == IDENTITY else level.matrix.inverse()
        box, bounds = box_after(text.box, inward), self._tester.bounds
        return [_Layer(op, inward) for op in ops if (own := bounds(op)) and own.overlaps(box)]

    def _is_next_in_a_fan(self, text: DrawnText, level: Level, later: Op) -> bool:
        """Tell whether `later` is another card of a fan or a pile, lying partly over this one.

        It has the same text element in another place, and is a copy or is turned.
        """
        twin = next((t for t in self._elements.texts_in(later) if t.node is text.node), None)
        if twin is None:
            return False
        nodes, place = self._elements.nodes, twin.runs[0].matrix.then(level.matrix)
        is_copy = nodes.get(later) is nodes.get(level.own)
        is_moved = self._tester.bounds(later) != self._tester.bounds(level.own)
        if not ((is_copy and is_moved) or place.linear != text.runs[0].matrix.linear):
            return False
        # Copies that are only words, as in a list, are not meant to run into one another.
        layer = _Layer(later, level.matrix.inverse())
        return any(not isinstance(node.spec, TextSpec) for node in self._verdict(text, (layer,))[0])

    def _echoes(self, text: DrawnText, layer: _Layer) -> bool:
        """Tell whether the layer draws the same words in much the same place, for an effect."""
        centre, reach = layer.matrix.apply(text.box.centre), _ECHO * text.size * layer.matrix.scale
        return any(
            math.dist(other.box.centre, centre) <= reach and other.words == text.words
            for other in self._elements.texts_in(layer.op)
        )

    def _judged(self, text: DrawnText, over: tuple[_Layer, ...]) -> _Verdict:
        thinnest, covers, hidden = _RULE * text.size, dict[Node, None](), 0
        reaching = self._reaching(over, text.box, thinnest)
        for run in text.runs if reaching else ():
            layers = [_Layer(op, run.matrix.then(matrix)) for op, matrix in reaching]
            own_thinnest = thinnest / run.matrix.scale
            layers = self._reaching(layers, line_box(run.text), own_thinnest)
            for letter in self._tester.letters(run.text) if layers else ():
                hits = self._covering(letter, layers, own_thinnest)
                hidden += len(hits)
                if hits and len(hits) >= _SPOILT * len(letter.ink()):
                    covers[self._element_of(hits[len(hits) // 2])] = None
        if not covers:
            return _Verdict()
        ink = sum(len(each.ink()) for run in text.runs for each in self._tester.letters(run.text))
        is_hidden = hidden >= _HIDDEN * ink
        return (
            _Verdict(tuple(covers), is_hidden)
            if is_hidden or text.opacity >= _FAINT
            else _Verdict()
        )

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
            for run in text.runs if clip and not clip.encloses(box_after(text.box, inward)) else ():
                matrix = run.matrix.then(inward)
                for letter in self._tester.letters(run.text):
                    if clip and not clip.encloses(box_after(letter.box, matrix)):
                        lost = [not clip.holds(matrix.apply(point)) for point in letter.ink()]
                        if sum(lost) > _SPOILT * len(lost):
                            return True
        return False

    def _fills_in(self, op: Op) -> frozenset[Color]:
        node = self._elements.nodes.get(op)
        if isinstance(op, Group) and not (node and isinstance(node.spec, TextSpec)):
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

    def _lies_on_its_color(self, run: Run, under: Sequence[_Layer]) -> bool:
        thinnest = _RULE * run.text.size * run.matrix.scale

        def matches_at(point: Point) -> bool:
            top = next(self._hits(under, run.matrix.apply(point), thinnest), None)
            return top is not None and top.opacity == 1 and top.color == run.text.color

        if run.text.unseen or not matches_at(line_box(run.text).centre):
            return False
        letters = self._tester.letters(run.text)
        return bool(letters) and all(all(map(matches_at, letter.ink())) for letter in letters)


def _covered(verdicts: Sequence[tuple[Node, _Verdict]]) -> Iterator[Problem]:
    pairs = [(text, cover) for text, verdict in verdicts for cover in verdict.covers]
    if pairs and all(verdict.is_hidden for _, verdict in verdicts):
        texts, covers = (
            listing(dict.fromkeys(map(_key, each)), 5) for each in zip(*pairs, strict=True)
        )
        cause = f"all the text on this side is hidden: {texts} under {covers}"
        remedy = "Elements are drawn in order, so put a ground first and its text after it."
        yield problem_at(pairs[0][1].origin, "error", cause, remedy)
        return
    for text, cover in dict.fromkeys(pairs):
        if cover is text:
            cause, remedy = "copies of this text print over one another", "Give each more room."
        else:
            verb = "prints over" if isinstance(cover.spec, TextSpec) else "covers"
            cause, remedy = f"{_key(cover)} {verb} text of {_key(text)}", _REMEDY
        yield problem_at(text.origin, "warning", cause, remedy)


def _key(node: Node) -> str:
    return f'"{str(node.origin.key).removeprefix("layouts.")}"'
