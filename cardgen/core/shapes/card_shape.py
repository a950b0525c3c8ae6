"""The interface of a card's shape, and a shape at a size."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from cardgen.core.geometry import Box, Matrix, Outline, Point

if TYPE_CHECKING:
    from PIL.ImageDraw import ImageDraw

# Cards are drawn with at least the 1/8 in that print shops ask for.
BLEED = 3.175
SAFE_MARGIN = 3.0
# A card that fits its room exactly must not be lost to rounding.
FIT_TOLERANCE = 1e-6
# The shorter and the longer side of the largest card. Its tuck box still fits on A4.
_LARGEST_CARD = 150, 180
# Regular expressions for the parts of a typed size.
NUMBER_PATTERN, UNIT_PATTERN = r"([0-9]+(?:\.[0-9]+)?)", "(mm|cm|in|pt|px)"

# Gives ways to fill a room with cards of a size, with a gap between them.
Packer = Callable[["CardSize", Box, float], Iterator[list[Box]]]


class BleedAndGap(NamedTuple):
    """The bleed round each card on a sheet, and the gap between cards."""

    bleed: float
    gap: float


class CircularCut(NamedTuple):
    """A cut that is a whole circle."""

    centre: Point
    radius: float


class CutVertex(NamedTuple):
    """A point on a cut. The way on to the next is an arc of `bend` degrees, or straight."""

    point: Point
    bend: float = 0


# A cut as a machine follows it: in true arcs, not curves that come close to them.
CutPath = CircularCut | Sequence[CutVertex]


class CardShape(ABC):
    """The geometry of one shape of card: its outline, its cut, and how it packs on a sheet."""

    name: str
    # The key of a layout that holds its changes for this shape.
    variant: str | None = None
    # The type of element that follows this shape's edge when it has the card's box.
    element: str
    # Cards that fill their box share straight cuts, and leave no paper between them.
    fills_box: bool = False
    # What a piece of this shape is called.
    noun: str = "card"
    # Added to the name of a size, this turns it by a quarter.
    turned_suffix: str = ""

    def __repr__(self) -> str:
        return self.name

    @abstractmethod
    def parse_size(self, typed: str) -> tuple[str, str] | None:
        """Return the width and the height in a size, if it is typed in this shape's way."""

    @abstractmethod
    def format_size(self, width: float, height: float) -> str:
        """Write the largest size that fits a width and a height, as a user would type it."""

    @abstractmethod
    def described(self, width: float, height: float) -> str: ...

    def is_turned(self, box: Box) -> bool:
        """Tell whether the shape lies a quarter turn from its usual way in this box."""
        return False

    def for_layouts(self, box: Box) -> "CardShape":
        """Return the shape whose version of the layouts is drawn in this box."""
        return self

    @abstractmethod
    def outline(self, box: Box) -> Outline: ...

    def finished_outline(self, trim: Box, grown: float) -> Outline:
        """Return the outline with any corners rounded off, `grown` outside the cut."""
        return self.outline(trim.grown(grown))

    @abstractmethod
    def cut_path(self, box: Box) -> CutPath: ...

    @abstractmethod
    def fill_pixels(self, canvas: "ImageDraw", corners: Sequence[int]) -> None:
        """Paint the shape white, between its top left and bottom right pixels."""

    @abstractmethod
    def inset_of(self, points: Sequence[Point], trim: Box) -> float:
        """Return how far inside the cut the outermost point lies. Negative is outside it."""

    @abstractmethod
    def point_inset(self, trim: Box, radians: float, inset: float) -> Point:
        """Return the point `inset` inside the cut, in a direction from the centre."""

    def box_within(self, trim: Box, inset: float) -> Box:
        """Return a roomy box whose corners keep `inset` inside the cut."""
        corners = (self.point_inset(trim, math.pi * turn / 4, inset) for turn in (1, 5))
        return Box.around(corners)

    def box_covering(self, box: Box, turned: Matrix) -> Box:
        """Return the smallest box that covers this shape in `box`, once it has been turned."""
        return Box.around(map(turned.apply, box.corners))

    @abstractmethod
    def spacing(self, bleed: float | None, gap: float | None) -> BleedAndGap:
        """Return the spacing on a sheet, with defaults for what the user has not chosen."""

    @property
    def packers(self) -> tuple[Packer, ...]:
        """The ways to arrange these cards on a sheet, the plainest first."""
        return (in_rows_and_columns,)


@dataclass(frozen=True)
class CardSize:
    """The shape and the measurements of a trimmed card."""

    name: str
    width: float
    height: float
    shape: CardShape

    @cached_property
    def trim(self) -> Box:
        return Box(0, 0, self.width, self.height)

    @property
    def description(self) -> str:
        return self.shape.described(round(self.width, 2), round(self.height, 2))

    @property
    def is_landscape(self) -> bool:
        return self.shape.fills_box and self.width > self.height

    @property
    def layout_shape(self) -> CardShape:
        return self.shape.for_layouts(self.trim)

    @property
    def is_turned(self) -> bool:
        return self.shape.is_turned(self.trim)

    @property
    def is_oversized(self) -> bool:
        """Tell whether it is larger than any card, as a mat or a board is."""
        short, long = _LARGEST_CARD
        return self.trim.shorter_side > short or max(self.trim.size) > long

    def outline(self, grown: float = 0) -> Outline:
        """Return the edge of the finished card, or a line parallel to it."""
        return self.shape.finished_outline(self.trim, grown)

    def resized(self, width: float, height: float) -> "CardSize":
        return replace(self, width=width, height=height)

    def drawn_from(self, drawn_for: Iterable["CardSize"]) -> "CardSize":
        """Return the first size of its shape, and if possible one that lies the same way."""
        alike = [base for base in drawn_for if base.shape is self.shape] or [self]
        return next((base for base in alike if base.layout_shape is self.layout_shape), alike[0])

    def is_cut_like(self, other: "CardSize") -> bool:
        return self.shape is other.shape and self.trim == other.trim


def typed_size(name: str) -> str:
    """Turn a size's name, such as "round-70mm", into what a user types: "round:70mm"."""
    return re.sub(r"^([a-z]+)-(?=\d)", r"\1:", name)


def spaced_apart(bleed: float | None, gap: float | None, usual_bleed: float) -> BleedAndGap:
    """Return the spacing of cards that share no cut, so that each needs a bleed of its own."""
    if gap is None:
        gap = 2 * (usual_bleed if bleed is None else bleed)
    return BleedAndGap(min(BLEED if bleed is None else bleed, gap / 2), gap)


def how_many_fit(room: float, side: float, pitch: float) -> int:
    return max(0, math.floor((room - side + FIT_TOLERANCE) / pitch) + 1)


def in_rows_and_columns(size: CardSize, room: Box, gap: float) -> Iterator[list[Box]]:
    across, down = size.width + gap, size.height + gap
    yield [
        Box(column * across, row * down, size.width, size.height)
        for row in range(how_many_fit(room.height, size.height, down))
        for column in range(how_many_fit(room.width, size.width, across))
    ]
