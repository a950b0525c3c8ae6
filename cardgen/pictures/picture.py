"""The interface that rasters, PDF pages and SVGs share."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Protocol, TypeVar

from PIL import Image as Pillow

from cardgen.core.colors import Color
from cardgen.core.diagnostics import Diagnostic
from cardgen.core.geometry import Box, PixelSize
from cardgen.core.scene import Image, Op

DrawSymbol = Callable[[Box, Color], Op]
K = TypeVar("K")
V = TypeVar("V")
_RESULTS_KEPT = 8
MOST_DRAWN_PIXELS = 30_000_000
# Hard edges show their pixels sooner than a photograph does.
_VECTOR_OVERSAMPLING = 1.5


class PixelEffect(Protocol):
    """Makes an image from a picture's pixels. Its `repr` is part of the result's cache key."""

    def __call__(self, pixels: Pillow.Image) -> Image: ...


class Picture(ABC):
    """Artwork of any kind.

    A raster's `width` and `height` are in pixels; for others only their ratio counts. A PDF's page
    has a `physical_size` in millimetres, and so may an SVG. A `tinted` one takes any colour.
    """

    name: str
    width: float
    height: float
    raster: bool = False
    lossy: bool = False
    tinted: bool = False
    dpi: float | None = None
    physical_size: tuple[float, float] | None = None
    warnings: tuple[Diagnostic, ...] = ()

    @cached_property
    def trim(self) -> Box | None:
        """Find where a PDF's TrimBox or crop marks say to cut it, in millimetres."""
        return None

    def fitted(self, box: Box, cover: bool = False) -> Box:
        """Centre the picture in a box: as large as fits inside, or as small as will `cover` it."""
        scale = (max if cover else min)(box.width / self.width, box.height / self.height)
        return Box.centred(box.centre, self.width * scale, self.height * scale)

    def reusable_copy(self) -> "Picture | None":
        """Return a copy for a later proof, unless a file that it was made from may have changed."""
        return None

    def without_credit(self) -> "Picture":
        """Leave out the lines that an icon site has written under the picture."""
        return self

    def as_symbol(self) -> DrawSymbol | None:
        """Return a function that draws it in any colour, if it is vectors of one colour."""
        return None

    def with_effect(self, box: Box, density: float, color: Color, effect: PixelEffect) -> Image:
        return effect(self.pixels(box, density, color))

    def draw_part(self, box: Box, window: Box, density: float, color: Color) -> Op:
        """Fill `box`, or at least the part of it that shows through `window`."""
        return self.draw(box, density, color)

    @abstractmethod
    def draw(self, box: Box, density: float, color: Color) -> Op:
        """Fill `box`. `density` is the pixels wanted for each of its millimetres."""

    @abstractmethod
    def pixels(self, box: Box, density: float, color: Color) -> Pillow.Image:
        """Return the picture as RGB or RGBA, fine enough for `box`."""


class PictureWrapper(Picture):
    """A picture that has the size and the kind of another, and changes what that draws."""

    def __init__(self, picture: Picture) -> None:
        self._picture = picture
        self.name, self.width, self.height = picture.name, picture.width, picture.height
        self.raster, self.lossy, self.tinted = picture.raster, picture.lossy, picture.tinted
        self.dpi, self.physical_size = picture.dpi, picture.physical_size
        self.warnings = picture.warnings

    @cached_property
    def trim(self) -> Box | None:
        return self._picture.trim

    def pixels(self, box: Box, density: float, color: Color) -> Pillow.Image:
        return self._picture.pixels(box, density, color)


def size_for_vectors(box: Box, density: float) -> PixelSize:
    """Choose how many pixels vector art is drawn with, to fill `box`."""
    density = min(
        density * _VECTOR_OVERSAMPLING,
        math.sqrt(MOST_DRAWN_PIXELS / max(box.width * box.height, 1)),
    )
    return max(1, round(box.width * density)), max(1, round(box.height * density))


def most_recent(results: Mapping[K, V]) -> dict[K, V]:
    """Keep a picture's latest sizes or colours, since each edit in the studio may add one."""
    return dict(list(results.items())[-_RESULTS_KEPT:])


def looks_like_svg(data: bytes) -> bool:
    return data[:256].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")
