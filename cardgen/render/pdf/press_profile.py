"""A press's colour profile: how it separates RGB into inks, and how a PDF/X file names it."""

import io
import re
from typing import Any

from PIL import Image as Pillow
from PIL import ImageCms

from cardgen.core.diagnostics import worded_error
from cardgen.render.pdf.reportlab_objects import stream, string

_REGISTRY = "http://www.color.org"
# What a profile's description says, and the name of that printing condition in the registry.
_REGISTERED = {r"CRPC([1-7])": "CGATS21-2-CRPC{}", r"FOGRA ?(\d\d)": "FOGRA{}"}
_VERSION = 8


class _Profile(ImageCms.ImageCmsProfile):
    """Each conversion asks for the profile's bytes, which take 30 ms to write out afresh."""

    def __init__(self, data: bytes) -> None:
        super().__init__(io.BytesIO(data))
        self._data = data

    def tobytes(self) -> bytes:
        return self._data


class PressProfile:
    """`condition` is its name in the registry, if its description does not tell."""

    def __init__(self, data: bytes, condition: str = "") -> None:
        remedy = "Use a CMYK printer profile, as print shops supply."
        if data[12:20] != b"prtrCMYK":
            raise worded_error("this is not the colour profile of a press", remedy)
        try:
            press = _Profile(data)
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
            raise worded_error("the colour profile is damaged", remedy) from None
        self._condition = condition or _condition_in(self.name)
        # PDF 1.4 cannot carry a later version, but may name a registered condition in its place.
        self._embedded = data if data[_VERSION] <= 2 else None

    @property
    def is_identified(self) -> bool:
        """Whether a file can tell the press what it was made for, as PDF/X requires."""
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
