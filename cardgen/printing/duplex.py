"""Put each back behind its front."""

from typing import Literal, NamedTuple

from cardgen.core.geometry import Box, Matrix, Paper, shift, turn
from cardgen.printing.packing import Axis, Slot

DuplexMode = Literal["long", "short", "manual", "fold", "none"]


class Correction(NamedTuple):
    """Moves the backs, as seen on the back page: clockwise about its centre, right, and down."""

    right: float = 0
    down: float = 0
    degrees: float = 0

    @property
    def description(self) -> str:
        if not any(round(part, 2) for part in self):
            return "its backs need no correction"
        across = f"{abs(self.right):.2f} mm {'right' if self.right > 0 else 'left'}"
        along = f"{abs(self.down):.2f} mm {'down' if self.down > 0 else 'up'}"
        return f"its backs will move {across} and {along}, and turn {abs(self.degrees):.2f}°"

    def matrix(self, page: Paper) -> Matrix:
        return turn(self.degrees, page.box.centre).then(shift(self.right, self.down))


def mirror_axis(page: Paper, mode: DuplexMode) -> Axis:
    """Sheets that are fed again by hand turn on their long edge."""
    return "x" if (page.width <= page.height) == (mode != "short") else "y"


def mirrored(box: Box, page: Paper, axis: Axis) -> Box:
    if axis == "x":
        return box._replace(x=page.width - box.right)
    return box._replace(y=page.height - box.bottom)


def behind(slot: Slot, page: Paper, axis: Axis) -> Slot:
    """So that the cut card, turned over left to right, shows its back upright."""
    return Slot(mirrored(slot.box, page, axis), ((0 if axis == "x" else 180) - slot.angle) % 360)
