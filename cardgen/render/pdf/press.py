"""PDF/X-1a:2003: CMYK under an ink limit, with black text in black ink alone."""

import io
import zlib
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from typing import Any

from PIL import Image as Pillow
from PIL import ImageChops, ImageFilter

from cardgen.core.bitmaps import decoded, has_few_colors
from cardgen.core.colors import Color
from cardgen.core.scene import Bitmap, Gradient, Image, Scene, uses_of
from cardgen.host.workers import Workers
from cardgen.render.pdf import ink_limit
from cardgen.render.pdf.inks import ColorSpace, Stops
from cardgen.render.pdf.press_profile import PressProfile
from cardgen.render.pdf.reportlab_objects import string

# A blend that is straight in RGB bends in CMYK, so each is converted in this many parts.
_BLEND_STEPS = 8
# A JPEG comes back a little darker in places. Flat colours keep the same distance from the limit,
# so that they match a picture beside them.
_HEADROOM = 0.08
_JPEG_QUALITIES = 95, 98


class PressColorSpace(ColorSpace):
    """For scenes with no transparency. `limit` is the most ink at any point, where 4 is all."""

    version = (1, 4)
    space = "/DeviceCMYK"
    fill_operator = "k"
    allows_links = False

    def __init__(self, profile: PressProfile, limit: float, workers: Workers) -> None:
        self._workers = workers
        self._profile, self._limit, self._aim = profile, limit, limit - _HEADROOM
        self._colors: dict[Color, tuple[float, ...]] = {}
        self._bitmaps: dict[Bitmap, Bitmap] = {}

    def color(self, color: Color, text: bool = False) -> tuple[float, ...]:
        lightest, darkest = max(color.rgb), min(color.rgb)
        # Four inks never quite register, which blurs small black or grey letters.
        if text and lightest - darkest < 0.06 and lightest < 0.18:
            return 0, 0, 0, 1
        if text and lightest - darkest < 0.01:
            return 0, 0, 0, 1 - lightest
        if color not in self._colors:
            inks = self._profile.separated(Pillow.new("RGB", (1, 1), color.hex)).tobytes()
            self._colors[color] = ink_limit.held_to(tuple(ink / 255 for ink in inks), self._aim)
        return self._colors[color]

    def stops(self, gradient: Gradient) -> Stops:
        shares = [step / _BLEND_STEPS for step in range(_BLEND_STEPS + 1)]
        return [
            (round(start + (end - start) * share, 4), self.color(first.mixed(second, share)))
            for (start, first), (end, second) in pairwise(gradient.stops)
            for share in shares
        ]

    def prepare(self, pages: Iterable[Scene]) -> None:
        def separated(bitmap: Bitmap) -> Bitmap:
            return bitmap if bitmap.cmyk else self.bitmap_of(decoded(bitmap), bitmap.jpeg)

        ops = uses_of(op for page in pages for op in page.ops)
        bitmaps = dict.fromkeys(op.bitmap for op in ops if isinstance(op, Image))
        self._bitmaps = dict(zip(bitmaps, self._workers.map(separated, bitmaps), strict=True))

    def bitmap(self, bitmap: Bitmap) -> Bitmap:
        return self._bitmaps[bitmap]

    def bitmap_of(self, image: Pillow.Image, lossy: bool = True) -> Bitmap:
        """With `lossy`, a JPEG, if it is no flat artwork and its ink is still under the limit."""
        inks = image.filter(self._to_inks)
        if not lossy or has_few_colors(image):
            exact = _lossless(inks)
            # A grey photograph has few colours too, but does not pack as small.
            if not lossy or len(exact.data) < image.width * image.height / 2:
                return exact
        for quality in _JPEG_QUALITIES:
            if data := self._as_jpeg(inks, quality):
                return Bitmap(*image.size, data, jpeg=True, cmyk=True)
        return _lossless(inks)

    @cached_property
    def _to_inks(self) -> ImageFilter.Color3DLUT:
        return ink_limit.lookup_table(self._profile.separated(ink_limit.table_colors()), self._aim)

    def _as_jpeg(self, inks: Pillow.Image, quality: int) -> bytes | None:
        # Pillow stores a CMYK JPEG inverted, and PDF reads it as it is stored.
        file = io.BytesIO()
        ImageChops.invert(inks).save(file, "JPEG", quality=quality, subsampling=0, optimize=True)
        as_read = ImageChops.invert(Pillow.open(file, formats=["JPEG"]))
        return file.getvalue() if ink_limit.heaviest(as_read) <= self._limit else None

    def catalog(self) -> dict[str, Any]:
        return {"OutputIntents": [self._profile.output_intent()]}

    def info(self) -> dict[str, Any]:
        version = string("PDF/X-1a:2003")
        return {"GTS_PDFXVersion": version, "GTS_PDFXConformance": version, "Trapped": "/False"}


def _lossless(inks: Pillow.Image) -> Bitmap:
    return Bitmap(*inks.size, zlib.compress(inks.tobytes(), 4), jpeg=False, cmyk=True)
