"""An SVG's gradients as a Scene's. One that might come out differently raises ValueError."""

import math
from collections.abc import Callable, Mapping
from xml.etree.ElementTree import Element

from cardgen.core import limits
from cardgen.core.colors import Color
from cardgen.core.geometry import IDENTITY, Box, Matrix, stretch
from cardgen.core.scene import Gradient
from cardgen.pictures.svg.markup import SVG, local_name

_KINDS = (f"{SVG}linearGradient", f"{SVG}radialGradient")
_UNIT = Box(0, 0, 1, 1)
_KNOWN = {"id", "href", "gradientUnits", "gradientTransform", "spreadMethod"}
_KNOWN |= {"x1", "y1", "x2", "y2", "cx", "cy", "r", "fx", "fy"}


class Gradients:
    """`color` and `transform` read those as they are written."""

    def __init__(
        self,
        root: Element,
        view: Box,
        color: Callable[[str], Color],
        transform: Callable[[str], Matrix],
    ) -> None:
        self._named = {part.get("id"): part for part in root.iter() if part.tag in _KINDS}
        self._view, self._color, self._transform = view, color, transform

    def for_shape(self, id: str, bounds: Box, to_scene: Matrix, opacity: float) -> Gradient:
        """`bounds` are the shape's in its own space, which `to_scene` leads out of."""
        settings, stops = self._inherited(id)
        if settings.get("spreadMethod", "pad") != "pad" or settings.keys() - _KNOWN:
            raise ValueError("the gradient repeats, or has more to it")
        in_user_space = settings.get("gradientUnits") == "userSpaceOnUse"
        whole, radial = self._view if in_user_space else _UNIT, self._named[id].tag == _KINDS[1]
        own, focus = _radial(settings, whole) if radial else (_linear(settings, whole), (0, 0))
        matrix = own.then(self._transform(settings.get("gradientTransform", "")))
        matrix = matrix.then(IDENTITY if in_user_space else stretch(_UNIT, bounds)).then(to_scene)
        if not 1e-4 < abs(matrix.determinant) < 1e8 or math.hypot(*focus) > 0.99:
            raise ValueError("the gradient is flattened, or starts outside itself")
        return Gradient(radial, self._stops(stops, opacity), matrix, focus)

    def _inherited(self, id: str) -> tuple[dict[str, str], list[Element]]:
        settings, stops = dict[str, str](), list[Element]()
        for _ in range(limits.NESTING):
            gradient = self._named[id]
            own = {
                local_name(key): value
                for key, value in gradient.items()
                if "}" not in key or key.endswith("}href")
            }
            settings, stops = own | settings, stops or gradient.findall(f"{SVG}stop")
            if not (id := own.get("href", "")[1:]):
                return settings, stops
        raise ValueError("the gradients refer to one another")

    def _stops(self, written: list[Element], opacity: float) -> tuple[tuple[float, Color], ...]:
        stops, at = [], 0.0
        for stop in written:
            at = min(max(at, _share(stop.get("offset", "0"), 1)), 1)
            alpha = opacity * min(max(_share(stop.get("stop-opacity", "1"), 1), 0), 1)
            stops.append((at, self._color(stop.get("stop-color", "black"))._replace(alpha=alpha)))
        return (0, stops[0][1]), *stops, (1, stops[-1][1])


def _share(text: str, whole: float) -> float:
    value = float(text[:-1]) * whole / 100 if text.endswith("%") else float(text.removesuffix("px"))
    if not math.isfinite(value):
        raise ValueError("not a number")
    return value


def _linear(settings: Mapping[str, str], whole: Box) -> Matrix:
    x, y = (
        _share(settings.get("x1", "0"), whole.width),
        _share(settings.get("y1", "0"), whole.height),
    )
    across = _share(settings.get("x2", "100%"), whole.width) - x
    down = _share(settings.get("y2", "0"), whole.height) - y
    return Matrix(across, down, -down, across, x, y)


def _radial(settings: Mapping[str, str], whole: Box) -> tuple[Matrix, tuple[float, float]]:
    centre = settings.get("cx", "50%"), settings.get("cy", "50%")
    x, y = map(_share, centre, whole.size)
    fx, fy = map(_share, (settings.get("fx", centre[0]), settings.get("fy", centre[1])), whole.size)
    radius = _share(settings.get("r", "50%"), math.hypot(*whole.size) / math.sqrt(2))
    if radius <= 0:
        raise ValueError("the gradient has no size")
    return Matrix(radius, 0, 0, radius, x, y), ((fx - x) / radius, (fy - y) / radius)
