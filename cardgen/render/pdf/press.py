"""PDF/X-1a:2003: CMYK by a colour profile, with black text in black ink alone."""

import io
import zlib
from itertools import pairwise
from typing import Any

from PIL import Image as Pillow
from PIL import ImageChops, ImageCms

from cardgen.bitmaps import decoded
from cardgen.colors import Color
from cardgen.problems import Fault
from cardgen.render.pdf.inks import Inks, Stops
from cardgen.render.pdf.reportlab_objects import stream, string
from cardgen.scene import Bitmap, Gradient

# A blend that is straight in RGB bends in CMYK, so each is converted in this many parts.
_BLEND_STEPS = 8


class _Profile(ImageCms.ImageCmsProfile):
    """Each conversion asks for the profile's bytes, which take 30 ms to write out afresh."""

    def __init__(self, data: bytes) -> None:
        super().__init__(io.BytesIO(data))
        self._data = data

    def tobytes(self) -> bytes:
        return self._data


class PressInks(Inks):
    """For scenes with no transparency. `condition` is the profile's registered name, if any."""

    version = (1, 4)
    space = "/DeviceCMYK"
    fill_operator = "k"

    def __init__(self, profile: bytes, condition: str = "Custom") -> None:
        self._profile, self._condition = profile, condition
        self._known: dict[Color, tuple[float, ...]] = {}
        remedy = "Use a version 2 CMYK printer profile, as print shops supply."
        if profile[12:20] != b"prtrCMYK" or profile[8] > 2:
            raise Fault("this is not a profile that PDF/X-1a can carry", remedy)
        try:
            press = _Profile(profile)
            self._name = ImageCms.getProfileDescription(press).strip()
            self._transform = ImageCms.buildTransform(
                ImageCms.createProfile("sRGB"),
                press,
                "RGB",
                "CMYK",
                ImageCms.Intent.RELATIVE_COLORIMETRIC,
                ImageCms.Flags.BLACKPOINTCOMPENSATION,
            )
        except (OSError, ImageCms.PyCMSError):
            raise Fault("the colour profile is damaged", remedy) from None

    def color(self, color: Color, text: bool = False) -> tuple[float, ...]:
        lightest, darkest = max(color.rgb), min(color.rgb)
        # Four inks never quite register, which blurs small black or grey letters.
        if text and lightest - darkest < 0.06 and lightest < 0.18:
            return 0, 0, 0, 1
        if text and lightest - darkest < 0.01:
            return 0, 0, 0, 1 - lightest
        if color not in self._known:
            inks = self._transform.apply(Pillow.new("RGB", (1, 1), color.hex)).tobytes()
            self._known[color] = tuple(ink / 255 for ink in inks)
        return self._known[color]

    def stops(self, gradient: Gradient) -> Stops:
        shares = [step / _BLEND_STEPS for step in range(_BLEND_STEPS + 1)]
        return [
            (round(start + (end - start) * share, 4), self.color(first.mixed(second, share)))
            for (start, first), (end, second) in pairwise(gradient.stops)
            for share in shares
        ]

    def samples(self, bitmap: Bitmap) -> tuple[str, bytes]:
        image = self._transform.apply(decoded(bitmap))
        if not bitmap.jpeg:
            return "/FlateDecode", zlib.compress(image.tobytes())
        # Pillow stores a CMYK JPEG inverted, and PDF reads it as it is stored.
        ImageChops.invert(image).save(buffer := io.BytesIO(), "JPEG", quality=95, subsampling=0)
        return "/DCTDecode", buffer.getvalue()

    def catalog(self) -> dict[str, Any]:
        intent = {
            "Type": "/OutputIntent",
            "S": "/GTS_PDFX",
            "OutputConditionIdentifier": string(self._condition),
            "Info": string(self._name),
            "DestOutputProfile": stream({"N": 4}, self._profile),
        }
        return {"OutputIntents": [intent]}

    def info(self) -> dict[str, Any]:
        version = string("PDF/X-1a:2003")
        return {"GTS_PDFXVersion": version, "GTS_PDFXConformance": version, "Trapped": "/False"}
