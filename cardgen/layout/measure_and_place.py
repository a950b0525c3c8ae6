"""The two steps of all layout: a thing is measured, and then placed in a box.

Measuring draws nothing, so a layout may be tried many times over. Placing draws, and what it gives
keeps the box and the origin of every part.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from cardgen.core.diagnostics import Diagnostic
from cardgen.core.geometry import IDENTITY, Box, Matrix, Point, scaling, translation
from cardgen.core.origins import Origin
from cardgen.core.scene import Group, Op


class InkBounds(NamedTuple):
    """Where some text or some solid artwork lies, and the setting that put it there."""

    corners: Sequence[Point]
    is_text: bool
    origin: Origin


class PlacedBox(NamedTuple):
    """Something that has been drawn in a box, with the parts that it is made of.

    `ops` and `diagnostics` are those of the whole, with its children. `matrix` takes `box`, `ink`
    and `children` into the parent's space, where `ops` are already. A card's element has a `trace`
    only when it is laid out for the editor.
    """

    box: Box
    ops: tuple[Op, ...] = ()
    children: tuple["PlacedBox", ...] = ()
    origin: Origin | None = None
    matrix: Matrix = IDENTITY
    clipped: bool = False
    ink: InkBounds | None = None
    diagnostics: tuple[Diagnostic, ...] = ()
    trace: object = None

    def moved(self, matrix: Matrix) -> "PlacedBox":
        ops = (Group(self.ops, matrix),) if self.ops else ()
        return PlacedBox(self.box, ops, (self,), matrix=matrix, diagnostics=self.diagnostics)


class MeasuredBox(NamedTuple):
    """The room that something needs. `place` may be given a box of another size to align it in."""

    width: float
    height: float
    place: Callable[[Box], PlacedBox]

    def at(self, x: float, y: float) -> PlacedBox:
        return self.place(Box(x, y, self.width, self.height))

    def with_origin(self, origin: Origin | None) -> "MeasuredBox":
        return self._replace(place=lambda box: self.place(box)._replace(origin=origin))

    def with_diagnostics(self, diagnostics: Sequence[Diagnostic]) -> "MeasuredBox":
        """Return a copy that gives these diagnostics when it is placed, in place of its own."""
        return self._replace(
            place=lambda box: self.place(box)._replace(diagnostics=tuple(diagnostics))
        )

    def scaled(self, factor: float) -> "MeasuredBox":
        def place(box: Box) -> PlacedBox:
            return self.at(0, 0).moved(scaling(factor).then(translation(box.x, box.y)))

        return MeasuredBox(self.width * factor, self.height * factor, place)


NOTHING = MeasuredBox(0, 0, PlacedBox)


def combine(box: Box, children: Iterable[PlacedBox]) -> PlacedBox:
    """Combine placed parts into one, which has all their operations and diagnostics."""
    parts = tuple(children)
    ops: list[Op] = []
    diagnostics: list[Diagnostic] = []
    for part in parts:
        ops += part.ops
        diagnostics += part.diagnostics
    return PlacedBox(box, tuple(ops), parts, diagnostics=tuple(diagnostics))


def arrange(width: float, height: float, parts: Sequence[tuple[MeasuredBox, Point]]) -> MeasuredBox:
    """Put each part at its offset from the top left corner. Later ones lie over earlier ones."""

    def place(box: Box) -> PlacedBox:
        return combine(box, (part.at(box.x + x, box.y + y) for part, (x, y) in parts))

    return MeasuredBox(width, height, place)


def drawn(width: float, height: float, draw: Callable[[Box], Iterable[Op]]) -> MeasuredBox:
    """Make something with no parts, which `draw` draws in the box that it is given."""
    return MeasuredBox(width, height, lambda box: PlacedBox(box, tuple(draw(box))))
