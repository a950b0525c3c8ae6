"""What pages refer to by name: fonts, images, forms, gradients and opacities, each stored once."""

from collections.abc import Callable, Hashable, Iterable
from itertools import pairwise
from typing import Any, NamedTuple

from cardgen.core.colors import Color
from cardgen.core.scene import Bitmap, Font, Gradient, Scene
from cardgen.render.pdf.fonts import EmbeddedFont
from cardgen.render.pdf.reportlab_objects import pdf, stream

Stops = list[tuple[float, tuple[float, ...]]]
_KINDS = {"F": "Font", "X": "XObject", "S": "Shading", "G": "ExtGState"}
_PNG_PREDICTOR = 15
# A form clips to its box, and this one is larger than any page.
_EVERYWHERE = -10000, -10000, 10000, 10000
_Bounds = tuple[int, int, int, int]


class ContentStream(NamedTuple):
    """PDF operators, and the names of the resources that they use."""

    operators: str
    names: frozenset[str] = frozenset()


class PdfColorSpace:
    """Writes a PDF's colours as RGB, unchanged. A PDF for a press overrides this."""

    version: tuple[int, int] = (1, 7)
    space = "/DeviceRGB"
    fill_operator = "rg"
    allows_links = True

    def prepare(self, pages: Iterable[Scene]) -> None:
        """See all the pages before any is written, so that slow work can be done at once."""

    def color(self, color: Color, text: bool = False) -> tuple[float, ...]:
        return color.rgb

    def stops(self, gradient: Gradient) -> Stops:
        return [(at, self.color(color)) for at, color in gradient.stops]

    def bitmap(self, bitmap: Bitmap) -> Bitmap:
        return bitmap

    def catalog(self) -> dict[str, Any]:
        return {}

    def info(self) -> dict[str, Any]:
        return {}


class PdfResources:
    """Gives each resource of one file a name, and stores it when it is first used."""

    def __init__(self, reference: Callable[[Any], Any], color_space: PdfColorSpace) -> None:
        self._reference, self._color_space = reference, color_space
        self._names: dict[Hashable, str] = {}
        self._objects: dict[str, Any] = {}
        self._fonts: dict[Font, tuple[str, EmbeddedFont]] = {}

    def dictionary_for(self, names: Iterable[str]) -> dict[str, Any]:
        """Return the resource dictionary of a page or a form that uses these names."""
        kinds: dict[str, dict[str, Any]] = {}
        for name in names:
            kinds.setdefault(_KINDS[name[0]], {})[name] = self._objects[name]
        return kinds

    def _named(self, kind: str, key: Hashable, make: Callable[[], Any]) -> str:
        if (kind, key) not in self._names:
            reference = self._reference(pdf(make()))
            name = self._names[kind, key] = f"{kind}{len(self._objects)}"
            self._objects[name] = reference
        return self._names[kind, key]

    def font(self, font: Font) -> tuple[str, EmbeddedFont]:
        if font not in self._fonts:
            embedded = EmbeddedFont(font)
            self._fonts[font] = self._named("F", font, lambda: embedded.entry), embedded
        return self._fonts[font]

    def finish(self) -> None:
        for _, embedded in self._fonts.values():
            embedded.finish(self._reference)

    def form(self, content: ContentStream, isolated: bool = False) -> str:
        group = {"Group": {"S": "/Transparency", "I": True}} if isolated else {}
        return self._named("X", (content, isolated), lambda: self._form(content, group))

    def _form(self, content: ContentStream, entries: dict[str, Any]) -> Any:
        form = {"Type": "/XObject", "Subtype": "/Form", "BBox": list(_EVERYWHERE)}
        return stream(
            form | {"Resources": self.dictionary_for(content.names)} | entries,
            content.operators.encode(),
        )

    def image(self, bitmap: Bitmap) -> str:
        key = bitmap.width, bitmap.data, bitmap.alpha
        return self._named("X", key, lambda: self._image(bitmap))

    def _image(self, bitmap: Bitmap) -> Any:
        image: dict[str, Any] = {"Type": "/XObject", "Subtype": "/Image", "BitsPerComponent": 8}
        image |= {"Width": bitmap.width, "Height": bitmap.height}
        if bitmap.alpha:
            grey = {"ColorSpace": "/DeviceGray", "Filter": "/FlateDecode"}
            image["SMask"] = stream(image | grey, bitmap.alpha)
        converted = self._color_space.bitmap(bitmap)
        if converted.filtered:
            image["DecodeParms"] = {
                "Predictor": _PNG_PREDICTOR,
                "Colors": 3,
                "Columns": converted.width,
            }
        encoding = "/DCTDecode" if converted.jpeg else "/FlateDecode"
        return stream(
            image | {"ColorSpace": self._color_space.space, "Filter": encoding}, converted.data
        )

    def opacity(self, fill: float, stroke: float) -> str:
        return self._named("G", (fill, stroke), lambda: {"ca": fill, "CA": stroke})

    def shading(self, gradient: Gradient) -> str:
        def make() -> dict[str, Any]:
            return _shading(gradient, self._color_space.space, self._color_space.stops(gradient))

        return self._named("S", (gradient.radial, gradient.focus, gradient.stops), make)

    def fade(self, gradient: Gradient, place: str = "", bounds: _Bounds = _EVERYWHERE) -> str:
        """Store a gradient's opacity as a soft mask. The operators `place` lead to its space."""
        stops: Stops = [(at, (color.alpha,)) for at, color in gradient.stops]
        key = "fade", gradient.radial, gradient.focus, tuple(stops)
        grey = self._named("S", key, lambda: _shading(gradient, "/DeviceGray", stops))
        group = {"Group": {"S": "/Transparency", "CS": "/DeviceGray"}, "BBox": list(bounds)}
        mask = {
            "S": "/Luminosity",
            "G": self._form(ContentStream(f"{place}/{grey} sh\n", frozenset([grey])), group),
        }
        return self._named("G", (key, place, bounds), lambda: {"SMask": mask})


def _shading(gradient: Gradient, space: str, stops: Stops) -> dict[str, Any]:
    spans = [(start, end) for start, end in pairwise(stops) if end[0] > start[0]]
    ramps = [
        {"FunctionType": 2, "Domain": [0, 1], "N": 1, "C0": a[1], "C1": b[1]} for a, b in spans
    ]
    stitched = {
        "FunctionType": 3,
        "Domain": [0, 1],
        "Functions": ramps,
        "Bounds": [start[0] for start, _ in spans[1:]],
        "Encode": [0, 1] * len(ramps),
    }
    return {
        "ShadingType": 3 if gradient.radial else 2,
        "ColorSpace": space,
        "Coords": [*gradient.focus, 0, 0, 0, 1] if gradient.radial else [0, 0, 1, 0],
        "Function": stitched if len(ramps) > 1 else ramps[0],
        "Extend": [True, True],
    }
