"""Draw an SVG: as vectors if it is plain shapes and gradients, and otherwise with resvg."""

import copy
import io
import math
import re
from functools import cache, partial
from xml.etree.ElementTree import Element

from PIL import Image as Pillow

from cardgen.core.bitmaps import encode
from cardgen.core.colors import BLACK, Color
from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.core.geometry import Box, PixelSize, box_to_box
from cardgen.core.scene import Bitmap, Group, Image, Op
from cardgen.host.bundled import FALLBACK_FONT, FIXED_WIDTH_FONT
from cardgen.host.confined_files import ConfinedFile
from cardgen.pictures.picture import DrawSymbol, Picture, most_recent, size_for_vectors
from cardgen.pictures.svg import vectors
from cardgen.pictures.svg.fonts import SvgFonts, has_text, normalize_families
from cardgen.pictures.svg.reading import parse_svg, sanitized
from cardgen.pictures.svg.sprites import extract_sprite
from cardgen.pictures.svg.warnings import svg_warnings
from cardgen.pictures.svg.xml_names import SVG, as_bytes
from cardgen.source.font_files import FolderFonts

# These may draw with fonts or pictures from other files, which may change while the SVG does not.
_NEEDING_FILES = {f"{SVG}{tag}" for tag in ("text", "image", "feImage")}

_PIXELS_PER_UNIT = {
    "": 1,
    "px": 1,
    "pt": 4 / 3,
    "pc": 16,
    "mm": 96 / 25.4,
    "cm": 96 / 2.54,
    "in": 96,
}
# The side, in pixels, of the drawing in which a sprite's ink is found.
_PROBE_SIDE = 1000
_PHYSICAL_LENGTH = re.compile(r"\d{1,6}(?:\.\d+)?(?:mm|cm|in|pt)")


class SvgPicture(Picture):
    """An SVG file, or the one sprite in it that `sprite_id` names."""

    def __init__(
        self,
        file: ConfinedFile,
        data: bytes,
        stamp: object,
        fonts: FolderFonts,
        sprite_id: str,
        keep_frame: bool,
    ) -> None:
        self._file, self._stamp = file, stamp
        self.name = f"{file.name}#{sprite_id}" if sprite_id else file.name
        root, has_frame = parse_svg(data, file.name), True
        if sprite_id:
            root, has_frame = extract_sprite(root, sprite_id, file.name, keep_frame)
        self.physical_size = None if sprite_id and not keep_frame else _physical_size(root)
        self._fonts = SvgFonts(root, file.name, fonts)
        self._load(sanitized(root, file), has_frame)
        self.tinted = b"currentcolor" in (as_bytes(root) if sprite_id else data).lower()

    def _load(self, root: Element, has_frame: bool) -> None:
        self._root = root
        self._view = _view_box(self._root) or self._natural_bounds()
        if not has_frame:
            self._view = self._ink_bounds(self._ink_bounds(self._view))
        self.width, self.height = self._view.width, self._view.height
        self.warnings = tuple(svg_warnings(self._root, self._file.name, self._fonts))
        self._vectors = vectors.read_vectors(self._root, self._view)
        self._stands_alone = not any(part.tag in _NEEDING_FILES for part in self._root.iter())
        self._shapes: dict[Color, Group] = {}
        self._bitmaps: dict[tuple[PixelSize, Color], Bitmap] = {}

    def reusable_copy(self) -> Picture | None:
        if not (self._stands_alone and self._stamp == self._file.stamp()):
            return None
        reusable = copy.copy(self)
        reusable._shapes, reusable._bitmaps = most_recent(self._shapes), most_recent(self._bitmaps)
        return reusable

    def draw(self, box: Box, density: float, color: Color) -> Op:
        color = color if self.tinted else BLACK
        if self._vectors:
            if color not in self._shapes:
                self._shapes[color] = vectors.tinted(self._vectors, color)
            return Group((self._shapes[color],), box_to_box(self._vectors.view, box))
        key = size_for_vectors(box, density), color
        if key not in self._bitmaps:
            self._bitmaps[key] = encode(self.pixels(box, density, color), lossy=False)
        return Image(self._bitmaps[key], box)

    def pixels(self, box: Box, density: float, color: Color) -> Pillow.Image:
        return self._render_view(self._view, size_for_vectors(box, density), color)

    def without_credit(self) -> Picture:
        lines = self._root.findall(f"{SVG}text")
        credit = " ".join(" ".join(text for line in lines for text in line.itertext()).split())
        if "Noun Project" not in credit:
            return self
        icon, root = copy.copy(self), copy.copy(self._root)
        root[:] = [child for child in root if child not in lines]
        icon._load(root, has_frame=False)
        icon.warnings += (Diagnostic.note("svg-credit-left-out", name=self.name, credit=credit),)
        return icon

    def as_symbol(self) -> DrawSymbol | None:
        if not (self._vectors and (symbol := vectors.as_symbol(self._vectors))):
            return None
        shapes = cache(partial(vectors.tinted, symbol))
        return lambda box, color: Group((shapes(color),), box_to_box(symbol.view, box))

    def _ink_bounds(self, view: Box) -> Box:
        """Find the box round the ink, to within a pixel. A second pass refines it."""
        ink = self._render_view(view, (_PROBE_SIDE, _PROBE_SIDE), BLACK).getchannel("A").getbbox()
        if ink is None:
            raise InputError("svg-sprite-empty", name=self.name)
        to_view = box_to_box(Box(0, 0, _PROBE_SIDE, _PROBE_SIDE), view)
        return Box.around(map(to_view.apply, (ink[:2], ink[2:])))

    def _render_view(self, view: Box, size: PixelSize, color: Color) -> Pillow.Image:
        width, height = size
        root = copy.copy(self._root)
        root.attrib = {"color": color.hex} | root.attrib
        root.attrib |= {"width": str(width), "height": str(height), "preserveAspectRatio": "none"}
        root.set("viewBox", " ".join(map(str, view)))
        return self._render(root, None)

    def _natural_bounds(self) -> Box:
        """Find how far the drawing reaches, for an SVG with no size of its own."""
        small = self._render(self._root, 0.02)
        if max(small.size) > 100:
            return Box(0, 0, small.width * 50, small.height * 50)
        return Box(0, 0, *self._render(self._root, None).size)

    def _render(self, root: Element, zoom: float | None) -> Pillow.Image:
        import resvg_py

        if has_text(root):
            root = copy.deepcopy(root)
            normalize_families(root, self._fonts.families())
        try:
            with self._fonts.files_for(root) as font_files:
                png = resvg_py.svg_to_bytes(
                    svg_string=as_bytes(root).decode(),
                    zoom=zoom,
                    dpi=96,
                    skip_system_fonts=True,
                    font_files=font_files,
                    font_family=FALLBACK_FONT,
                    sans_serif_family=FALLBACK_FONT,
                    serif_family="Alegreya",
                    monospace_family=FIXED_WIDTH_FONT,
                )
            return Pillow.open(io.BytesIO(png)).convert("RGBA")
        except (ValueError, RuntimeError, OSError, Pillow.DecompressionBombError) as error:
            raise InputError("svg-not-drawn", name=self.name, reason=str(error)) from None


def _physical_size(root: Element) -> tuple[float, float] | None:
    """Return the size in millimetres, if the SVG states one in a unit of length."""
    sides = [_PHYSICAL_LENGTH.fullmatch(root.get(key, "").strip()) for key in ("width", "height")]
    lengths = [_in_pixels(side[0]) / _PIXELS_PER_UNIT["mm"] for side in sides if side]
    return (lengths[0], lengths[1]) if len(lengths) == 2 and all(lengths) else None


def _view_box(root: Element) -> Box | None:
    try:
        if "viewBox" in root.attrib:
            view = Box(*map(float, root.attrib["viewBox"].replace(",", " ").split()))
        else:
            view = Box(0, 0, _in_pixels(root.attrib["width"]), _in_pixels(root.attrib["height"]))
    except (KeyError, ValueError, TypeError):
        return None
    return view if view.width > 0 and view.height > 0 and all(map(math.isfinite, view)) else None


def _in_pixels(text: str) -> float:
    number = text.strip().rstrip("pxtcmin")
    return float(number) * _PIXELS_PER_UNIT[text.strip()[len(number) :]]
