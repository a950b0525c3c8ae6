"""What every kind of artwork can do."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Protocol, TypeVar

from PIL import Image as Pillow

from cardgen.colors import Color
from cardgen.geometry import Box
from cardgen.problems import Problem
from cardgen.scene import Image, Op

DrawSymbol = Callable[[Box, Color], Op]
K = TypeVar("K")
V = TypeVar("V")
_FORMS_KEPT = 8


class Rework(Protocol):
    """Makes something of a picture's pixels. Its `repr` tells all that decides the result."""

    def __call__(self, pixels: Pillow.Image) -> Image: ...


class Picture(ABC):
    """Only a raster's `width` and `height` are pixels; an SVG's give just its proportions."""

    name: str
    width: float
    height: float
    raster: bool = False
    lossy: bool = False
    tinted: bool = False
    dpi: float | None = None
    warnings: tuple[Problem, ...] = ()

    def fitted(self, box: Box, cover: bool = False) -> Box:
        """Centred in the box and in proportion: the largest inside it, or the smallest over it."""
        scale = (max if cover else min)(box.width / self.width, box.height / self.height)
        return Box.centred(box.centre, self.width * scale, self.height * scale)

    def to_use_again(self) -> "Picture | None":
        """A copy for a later proof, unless a file that it was made from may have changed."""
        return None

    def without_credit(self) -> "Picture":
        """Without the lines that an icon site has written under it."""
        return self

    def as_symbol(self) -> DrawSymbol | None:
        """What draws it as vectors in any one colour, if it is vectors of one colour."""
        return None

    def reworked(self, box: Box, density: float, color: Color, rework: Rework) -> Image:
        return rework(self.pixels(box, density, color))

    @abstractmethod
    def draw(self, box: Box, density: float, color: Color) -> Op:
        """Fill `box`. `density` is the pixels wanted for each of its millimetres."""

    @abstractmethod
    def pixels(self, box: Box, density: float, color: Color) -> Pillow.Image:
        """The picture as RGB or RGBA, fine enough for `box`."""


def newest(forms: Mapping[K, V]) -> dict[K, V]:
    """Of a picture's sizes or colours. Each edit in the studio may add one."""
    return dict(list(forms.items())[-_FORMS_KEPT:])


def looks_like_svg(data: bytes) -> bool:
    return data[:256].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")
