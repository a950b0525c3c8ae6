"""Colours for PDF/X-1a:2003: CMYK under an ink limit, with black text in black ink alone.

An amount of ink is a share from 0 to 1, so all four inks together make at most 4.
"""

import io
import re
import zlib
from array import array
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from typing import Any

from PIL import Image as Pillow
from PIL import ImageChops, ImageCms, ImageFilter

from cardgen.core.bitmaps import decoded, has_few_colors
from cardgen.core.colors import Color
from cardgen.core.diagnostics import InputError
from cardgen.core.scene import Bitmap, Gradient, Image, Scene, count_uses
from cardgen.host.workers import Workers
from cardgen.render.pdf.reportlab_objects import stream, string
from cardgen.render.pdf.resources import PdfColorSpace, Stops

_REGISTRY = "http://www.color.org"
# What a profile's description says, and the name of that printing condition in the registry.
_REGISTERED = {r"CRPC([1-7])": "CGATS21-2-CRPC{}", r"FOGRA ?(\d\d)": "FOGRA{}"}
_VERSION_OFFSET = 8
# A blend that is straight in RGB bends in CMYK, so each is converted in this many parts.
_BLEND_STEPS = 8
# A JPEG comes back a little darker in places. Flat colours keep the same distance from the limit,
# so that they match a picture beside them.
_HEADROOM = 0.08
_JPEG_QUALITIES = 95, 98
_Cmyk = tuple[float, ...]
# Fitted to the bundled profile, so that the colours that change move as little as they can.
_BLACK_FOR_EXCESS, _FULL_BLACK, _SPARED = 0.8, 1.05, 1.4
_TABLE_SIDE = 33


class _ProfileWithBytes(ImageCms.ImageCmsProfile):
    """A profile that keeps its bytes: each conversion needs them, and they take 30 ms to write."""

    def __init__(self, data: bytes) -> None:
        super().__init__(io.BytesIO(data))
        self._data = data

    def tobytes(self) -> bytes:
        return self._data


class PressProfile:
    """A press's colour profile: how it separates RGB into inks, and how a PDF/X file names it.

    `condition` is its name in the ICC's registry, for a profile whose description does not say.
    """

    def __init__(self, data: bytes, condition: str = "") -> None:
        if data[12:20] != b"prtrCMYK":
            raise InputError("press-profile-not-cmyk")
        try:
            press = _ProfileWithBytes(data)
            self.name = ImageCms.getProfileDescription(press).strip()
            self._transform = ImageCms.buildTransform(
                ImageCms.createProfile("sRGB"),
                press,
                "RGB",
                "CMYK",
                ImageCms.Intent.RELATIVE_COLORIMETRIC,
                ImageCms.Flags.BLACKPOINTCOMPENSATION,
            )
        except (OSError, ImageCms.PyCMSError):
            raise InputError("press-profile-damaged") from None
        self._condition = condition or _condition_in(self.name)
        # PDF 1.4 cannot carry a later version, but may name a registered condition in its place.
        self._embedded = data if data[_VERSION_OFFSET] <= 2 else None

    @property
    def is_identified(self) -> bool:
        """Tell whether a file can say to the press what it was made for, as PDF/X requires."""
        return bool(self._embedded or self._condition)

    def separated(self, image: Pillow.Image) -> Pillow.Image:
        return self._transform.apply(image)

    def output_intent(self) -> dict[str, Any]:
        intent: dict[str, Any] = {"Type": "/OutputIntent", "S": "/GTS_PDFX"}
        intent["OutputConditionIdentifier"] = string(self._condition or "Custom")
        intent["OutputCondition"] = intent["Info"] = string(self.name)
        if self._condition:
            intent["RegistryName"] = string(_REGISTRY)
        if self._embedded:
            intent["DestOutputProfile"] = stream({"N": 4}, self._embedded)
        return intent


def _condition_in(description: str) -> str:
    for pattern, name in _REGISTERED.items():
        if found := re.search(pattern, description, re.IGNORECASE):
            return name.format(found[1])
    return ""


class PressColorSpace(PdfColorSpace):
    """Writes the colours of opaque scenes as CMYK, with at most `limit` of ink at any point."""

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
            self._colors[color] = _limit_ink(tuple(ink / 255 for ink in inks), self._aim)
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

        ops = count_uses(op for page in pages for op in page.ops)
        bitmaps = dict.fromkeys(op.bitmap for op in ops if isinstance(op, Image))
        self._bitmaps = dict(zip(bitmaps, self._workers.map(separated, bitmaps), strict=True))

    def bitmap(self, bitmap: Bitmap) -> Bitmap:
        return self._bitmaps[bitmap]

    def bitmap_of(self, image: Pillow.Image, lossy: bool = True) -> Bitmap:
        """Separate an image into inks.

        With `lossy` it becomes a JPEG, unless it is flat artwork or that would break the ink limit.
        """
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
        return _lookup_table(self._profile.separated(_table_colors()), self._aim)

    def _as_jpeg(self, inks: Pillow.Image, quality: int) -> bytes | None:
        # Pillow stores a CMYK JPEG inverted, and PDF reads it as it is stored.
        file = io.BytesIO()
        ImageChops.invert(inks).save(file, "JPEG", quality=quality, subsampling=0, optimize=True)
        as_read = ImageChops.invert(Pillow.open(file, formats=["JPEG"]))
        return file.getvalue() if _highest_ink_total(as_read) <= self._limit else None

    def catalog(self) -> dict[str, Any]:
        return {"OutputIntents": [self._profile.output_intent()]}

    def info(self) -> dict[str, Any]:
        version = string("PDF/X-1a:2003")
        return {"GTS_PDFXVersion": version, "GTS_PDFXConformance": version, "Trapped": "/False"}


def _lossless(inks: Pillow.Image) -> Bitmap:
    return Bitmap(*inks.size, zlib.compress(inks.tobytes(), 4), jpeg=False, cmyk=True)


def _limit_ink(inks: _Cmyk, limit: float) -> _Cmyk:
    """Bring a colour's total ink under the limit.

    Black takes over some of the grey that the other three make. The strongest gives up least.
    """
    *colors, black = inks
    if (excess := sum(inks) - limit) <= 0:
        return inks
    black = min(1, limit, black + _BLACK_FOR_EXCESS * excess * (_FULL_BLACK - black))
    weights = [_SPARED - ink for ink in colors]
    step = (sum(colors) + black - limit) / sum(weights)
    colors = [max(0, ink - step * weight) for ink, weight in zip(colors, weights, strict=True)]
    # An ink that has run out could not give its whole share.
    share = (limit - black) / (sum(colors) or 1)
    return *(ink * share for ink in colors), black


def _highest_ink_total(image: Pillow.Image) -> float:
    """Return the most ink at any pixel. Rounding adds up to 0.016, and never takes any away."""
    inks = Pillow.frombytes("L", (4 * image.width, image.height), image.tobytes())
    _, mean = inks.reduce((4, 1)).getextrema()
    assert isinstance(mean, int)
    return (4 * mean + 2) / 255


def _table_colors() -> Pillow.Image:
    """Return the RGB colours whose inks `_lookup_table` takes, in its order."""
    steps = [round(255 * step / (_TABLE_SIDE - 1)) for step in range(_TABLE_SIDE)]
    data = bytes(part for b in steps for g in steps for r in steps for part in (r, g, b))
    return Pillow.frombytes("RGB", (_TABLE_SIDE**3, 1), data)


def _lookup_table(separated: Pillow.Image, limit: float) -> ImageFilter.Color3DLUT:
    """Make a table from RGB to inks under the limit, as all that it interpolates then is too."""
    parts = iter([part / 255 for part in separated.tobytes()])
    colors = zip(parts, parts, parts, parts, strict=True)
    limited = [ink for inks in colors for ink in _limit_ink(inks, limit)]
    lookup = ImageFilter.Color3DLUT(_TABLE_SIDE, limited, channels=4, target_mode="CMYK")
    lookup.table = array("f", limited)  # Pillow would read a list anew, item by item, at each use.
    return lookup
