"""What every kind of artwork can do."""

import io
import zlib
from abc import ABC, abstractmethod

from PIL import Image as Pillow

from cardgen.geometry import Box
from cardgen.problems import Problem
from cardgen.scene import Bitmap, Op
from cardgen.units import Color

Pixels = tuple[int, int]


class Picture(ABC):
    """Only a raster's `width` and `height` are pixels; an SVG's give just its proportions."""

    name: str
    width: float
    height: float
    raster: bool = False
    lossy: bool = False
    dpi: float | None = None
    warnings: tuple[Problem, ...] = ()

    @abstractmethod
    def draw(self, box: Box, density: float, color: Color) -> Op:
        """Fill `box`. `density` is the pixels wanted for each of its millimetres."""

    @abstractmethod
    def pixels(self, box: Box, density: float, color: Color) -> Pillow.Image:
        """The picture as RGB or RGBA, fine enough for `box`."""


def looks_like_svg(data: bytes) -> bool:
    return data[:256].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")


def encode(image: Pillow.Image, lossy: bool) -> Bitmap:
    """With `lossy`, an opaque photograph becomes a fine JPEG; flat artwork never does."""
    alpha = None
    if image.mode == "RGBA":
        mask = image.getchannel("A")
        alpha = None if mask.getextrema() == (255, 255) else zlib.compress(mask.tobytes())
        image = image.convert("RGB")
    if lossy and not alpha and image.getcolors(4096) is None:
        image.save(buffer := io.BytesIO(), "JPEG", quality=92, subsampling=0)
        return Bitmap(*image.size, buffer.getvalue(), jpeg=True)
    return Bitmap(*image.size, zlib.compress(image.tobytes(), 5), False, alpha)
