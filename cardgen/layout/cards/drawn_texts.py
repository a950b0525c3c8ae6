"""Find the text elements among a side's drawing operations, and the groups that each lies in."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from cardgen.core.colors import Color
from cardgen.core.geometry import IDENTITY, Box, Matrix
from cardgen.core.scene import Group, Op, Text
from cardgen.game.nodes import Node
from cardgen.game.schema.elements import GroupSpec, TextSpec
from cardgen.layout.hit_testing import box_after, line_box, recent, union


class Level(NamedTuple):
    """A text lies in `group.ops[at]`. `matrix` takes those operations to the outermost space."""

    group: Group
    at: int
    matrix: Matrix

    @property
    def own(self) -> Op:
        return self.group.ops[self.at]


class PlacedText(NamedTuple):
    """Words of one style on one line, with the matrix that takes them to the outermost space."""

    text: Text
    matrix: Matrix
    opacity: float


@dataclass(frozen=True, eq=False)
class DrawnText:
    """One copy of a text element. `levels` run from the innermost group outwards."""

    node: Node
    runs: tuple[PlacedText, ...]
    levels: tuple[Level, ...]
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
        return union([box_after(line_box(run.text), run.matrix) for run in self.runs])

    @cached_property
    def words(self) -> str:
        return "".join(word.text.strip() for run in self.runs for word in run.text.words)


class DrawnElements:
    """Knows which element drew each operation."""

    def __init__(self) -> None:
        self.nodes: dict[Op, Node] = {}
        self._coverable: set[Op] = set()
        self.texts_in = recent(lambda op: tuple(self._texts(op, IDENTITY, (), False)))
        self._has_text = recent(self._holds_text)

    def add(self, op: Op, node: Node) -> None:
        """A group that has one child shares its operation, and the child keeps the credit."""
        self.nodes.setdefault(op, node)
        if node.spec.may_be_covered:
            self._coverable.add(op)

    def copy_of(self, text: DrawnText, op: Op) -> DrawnText | None:
        """Find the same text element in another operation."""
        return next((each for each in self.texts_in(op) if each.node is text.node), None)

    def _holds_text(self, op: Op) -> bool:
        if (node := self.nodes.get(op)) and not isinstance(node.spec, GroupSpec):
            return isinstance(node.spec, TextSpec)
        return isinstance(op, Group) and any(map(self._has_text, op.ops))

    def _texts(
        self, op: Op, matrix: Matrix, levels: tuple[Level, ...], coverable: bool
    ) -> Iterator[DrawnText]:
        node, coverable = self.nodes.get(op), coverable or op in self._coverable
        if node and isinstance(node.spec, TextSpec):
            if runs := tuple(_runs(op, matrix)):
                yield DrawnText(node, runs, levels, coverable)
        elif isinstance(op, Group) and self._has_text(op):
            matrix = op.matrix.then(matrix)
            for at, inner in enumerate(op.ops):
                if self._has_text(inner):
                    yield from self._texts(
                        inner, matrix, (Level(op, at, matrix), *levels), coverable
                    )


def _runs(op: Op, matrix: Matrix, opacity: float = 1) -> Iterator[PlacedText]:
    if isinstance(op, Text):
        yield PlacedText(op, matrix, opacity * op.color.alpha)
    elif isinstance(op, Group):
        matrix = matrix if op.matrix is IDENTITY else op.matrix.then(matrix)
        for inner in op.ops:
            yield from _runs(inner, matrix, opacity * op.opacity)
