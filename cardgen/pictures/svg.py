"""SVG artwork: vectors where it is plain shapes, else resvg's pixels at print resolution."""

import copy
import io
import math
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from PIL import Image as Pillow

from cardgen.bitmaps import encode
from cardgen.colors import BLACK, Color
from cardgen.geometry import Box, stretch
from cardgen.pictures import svg_vectors
from cardgen.pictures.picture import Picture, Pixels
from cardgen.pictures.svg_reading import SVG, as_bytes, read_svg, styles
from cardgen.problems import Fault, Problem
from cardgen.scene import Bitmap, Font, Group, Image, Op
from cardgen.source.bundled import ASSETS, FALLBACK_FONT, FIXED_WIDTH_FONT, font_families
from cardgen.source.folder import File

_PIXELS_IN = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_GENERIC_FONTS = ("serif", "sans-serif", "monospace")
_MOST_PIXELS = 30_000_000
# Hard edges show their pixels sooner than a photograph does.
_FINER = 1.5


class Svg(Picture):
    def __init__(self, file: File, data: bytes) -> None:
        self.name = file.name
        self._root = read_svg(file, data)
        self._view = _view_box(self._root) or self._measured()
        self.width, self.height = self._view.width, self._view.height
        self.warnings = tuple(_doubts(self._root, file.name))
        self._vectors = svg_vectors.drawing_of(self._root, self._view)
        self.tinted = b"currentcolor" in data.lower()
        self._shapes: dict[Color, Group] = {}
        self._bitmaps: dict[tuple[Pixels, Color], Bitmap] = {}

    def draw(self, box: Box, density: float, color: Color) -> Op:
        color = color if self.tinted else BLACK
        if self._vectors:
            if color not in self._shapes:
                self._shapes[color] = svg_vectors.tinted(self._vectors, color)
            return Group((self._shapes[color],), stretch(self._vectors.view, box))
        key = _size_for(box, density), color
        if key not in self._bitmaps:
            self._bitmaps[key] = encode(self.pixels(box, density, color), lossy=False)
        return Image(self._bitmaps[key], box)

    def pixels(self, box: Box, density: float, color: Color) -> Pillow.Image:
        width, height = _size_for(box, density)
        root = copy.copy(self._root)
        root.attrib = {"color": color.hex} | root.attrib
        root.attrib |= {"width": str(width), "height": str(height), "preserveAspectRatio": "none"}
        root.set("viewBox", " ".join(map(str, self._view)))
        return self._render(root, None)

    def _measured(self) -> Box:
        """With no size of its own, an SVG reaches as far as its drawing does."""
        small = self._render(self._root, 0.02)
        if max(small.size) > 100:
            return Box(0, 0, small.width * 50, small.height * 50)
        return Box(0, 0, *self._render(self._root, None).size)

    def _render(self, root: Element, zoom: float | None) -> Pillow.Image:
        import resvg_py

        try:
            png = resvg_py.svg_to_bytes(
                svg_string=as_bytes(root).decode(),
                zoom=zoom,
                dpi=96,
                skip_system_fonts=True,
                font_files=[str(path) for path in sorted((ASSETS / "fonts").glob("*.ttf"))],
                font_family=FALLBACK_FONT,
                sans_serif_family=FALLBACK_FONT,
                serif_family="Alegreya",
                monospace_family=FIXED_WIDTH_FONT,
            )
            return Pillow.open(io.BytesIO(png)).convert("RGBA")
        except (ValueError, RuntimeError, OSError, Pillow.DecompressionBombError) as error:
            remedy = "Save it again as a plain SVG with a viewBox, or as a PNG."
            raise Fault(f"{self.name} cannot be drawn ({error})", remedy) from None


def _size_for(box: Box, density: float) -> Pixels:
    density = min(density * _FINER, math.sqrt(_MOST_PIXELS / max(box.width * box.height, 1)))
    return max(1, round(box.width * density)), max(1, round(box.height * density))


def _view_box(root: Element) -> Box | None:
    try:
        if "viewBox" in root.attrib:
            view = Box(*map(float, root.attrib["viewBox"].replace(",", " ").split()))
        else:
            view = Box(0, 0, _pixels(root.attrib["width"]), _pixels(root.attrib["height"]))
    except (KeyError, ValueError, TypeError):
        return None
    return view if view.width > 0 and view.height > 0 and all(map(math.isfinite, view)) else None


def _pixels(text: str) -> float:
    number = text.strip().rstrip("pxtcmin")
    return float(number) * _PIXELS_IN[text.strip()[len(number) :]]


def _doubts(root: Element, name: str) -> Iterator[Problem]:
    """What resvg would swap or leave out without a word."""
    remedy = "Convert the text to paths in your drawing program."
    css = ";".join(style for element in root.iter() for style in styles(element))
    if "var(--" in css:
        yield Problem("warning", f"{name} uses CSS variables, which are ignored", "Fill them in.")
    links = (value for part in root.iter() for key, value in part.items() if key.endswith("href"))
    wanted = {
        *re.findall(r"url\(\s*[\"']?#([^\"')\s]+)", css),
        *(v[1:] for v in links if v[:1] == "#"),
    }
    if gone := sorted(wanted - {part.get("id", "") for part in root.iter()}):
        cause = f'{name} refers to "#{gone[0]}", which it does not have'
        yield Problem("warning", cause, "Save it again from your drawing program.")
    flowed = (part for tag in ("foreignObject", "flowRoot") for part in root.iter(SVG + tag))
    if any("".join(part.itertext()).strip() for part in flowed):
        yield Problem("warning", f"{name} holds flowed or HTML text, which is left out", remedy)
    words = "".join(part for text in root.iter(f"{SVG}text") for part in text.itertext()).split()
    if not words:
        return
    asked = re.findall(r"(?:font-family\s*:|font\s*:[^;}]*\d\w*\s)([^;},]+)", css)
    asked += [element.get("font-family", "").split(",")[0] for element in root.iter()]
    known = {family.casefold() for family in (*font_families(), *_GENERIC_FONTS, "")}
    for family in sorted({family.strip(" '\"") for family in asked}):
        if family.casefold() not in known:
            yield Problem(
                "warning", f'{name} asks for the font "{family}", and gets another', remedy
            )
    font = Font("", (ASSETS / "fonts" / "SourceSans3-Regular.ttf").read_bytes())
    if lacking := font.lacking("".join(words)):
        yield Problem("error", f"no bundled font has a glyph for {lacking[0]!r} in {name}", remedy)
