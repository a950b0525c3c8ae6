"""Where an element is drawn, and what drawing it gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cardgen.card_shapes.card_shape import CardSize
from cardgen.game.model import Node
from cardgen.game.placeholders import Row, fill, matches, shown
from cardgen.game.schema.elements import BoxSpec, Centred, Inset, Pair, Where
from cardgen.geometry import IDENTITY, Box, Matrix, Point
from cardgen.layout.materials import Kit
from cardgen.problems import Fault, Problem
from cardgen.scene import Op
from cardgen.units import Color, length, number

_NO = ("", "0", "no", "false")


@dataclass(frozen=True)
class Surface:
    """A card in the layout's own millimetres, which `scale` turns into real ones."""

    card: CardSize
    bleed: float
    safe_margin: float
    scale: float


class Extent(NamedTuple):
    """Where some text or some solid artwork lies, for preflight."""

    node: Node
    text: bool
    corners: Sequence[Point]

    def moved(self, matrix: Matrix) -> "Extent":
        return Extent(self.node, self.text, [matrix.apply(corner) for corner in self.corners])


class Drawn(NamedTuple):
    """`weight` counts the elements that went into it."""

    ops: tuple[Op, ...] = ()
    problems: tuple[Problem, ...] = ()
    extents: tuple[Extent, ...] = ()
    weight: int = 1


class Context(NamedTuple):
    """Reads an element's values for one row, within the box of its parent.

    `turned` is what the rotations round the element will do to it. `back` says which side it is on.
    """

    kit: Kit
    surface: Surface
    row: Row
    frame: Box
    back: bool = False
    turned: Matrix = IDENTITY

    @property
    def is_sideways(self) -> bool:
        return abs(self.turned.a) < 1e-6

    def fill(self, value: str) -> str:
        return fill(value, self.row)

    def text(self, value: str) -> str:
        return fill(value, self.row, shown)

    def number(self, value: str, lowest: float = -1e6, highest: float = 1e6) -> float:
        return number(self.fill(value), lowest, highest)

    def color(self, value: str) -> Color:
        return self.kit.palette.color(self.fill(value))

    def extent(self, value: str, whole: float) -> float:
        """A length that cannot be negative."""
        measure = length(self.fill(value), whole)
        if measure < -1e-9:
            raise Fault(f'"{self.fill(value)}" comes to {measure:.1f} mm', "Make it 0 or more.")
        return max(measure, 0)

    def point(self, pair: Sequence[str], box: Box) -> Point:
        x, y = length(self.fill(pair[0]), box.width), length(self.fill(pair[1]), box.height)
        return box.x + x, box.y + y

    def box(self, spec: BoxSpec | None) -> Box:
        frame = self.frame
        if spec is None:
            return frame
        if isinstance(spec, str):
            grown = {"trim": 0, "bleed": self.surface.bleed, "safe": -self.surface.safe_margin}
            box = self.surface.card.trim.grown(grown[spec])
            follows = self.is_sideways or (spec == "bleed" and self.turned != IDENTITY)
            return self._before_turning(box) if follows else box
        if isinstance(spec, Inset):
            inset = length(self.fill(spec.inset), frame.shorter_side)
            if 2 * inset > frame.shorter_side:
                raise Fault(f'an inset of "{spec.inset}" leaves no box', "Make it smaller.")
            return frame.grown(-inset)
        if isinstance(spec, Centred):
            return Box.centred(self.point(spec.center, frame), *self._size(spec.size))
        return Box(*self.point(spec, frame), *self._size(spec[2:]))

    def _before_turning(self, box: Box) -> Box:
        """The box that covers `box` once it has been turned."""
        return self.surface.card.shape.box_covering(box, self.turned.inverse())

    def _size(self, size: str | Pair) -> Point:
        if isinstance(size, str):
            side = self.extent(size, self.frame.shorter_side)
            return side, side
        return self.extent(size[0], self.frame.width), self.extent(size[1], self.frame.height)

    def holds(self, condition: bool | str | Where) -> bool:
        if isinstance(condition, str):
            return self.fill(condition).strip().casefold() not in _NO
        return condition if isinstance(condition, bool) else matches(self.row, condition)
