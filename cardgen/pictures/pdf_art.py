"""Use a page of a PDF as artwork: find where it is to be cut, and rasterize it."""

import math
import re
from collections.abc import Callable, Hashable, Iterator
from functools import cache, cached_property, lru_cache, partial
from typing import Any

from PIL import Image as Pillow

from cardgen.core import limits
from cardgen.core.bitmaps import encode
from cardgen.core.checksums import checksum
from cardgen.core.colors import Color
from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.core.file_kinds import looks_like_pdf
from cardgen.core.geometry import Box, PixelSize, box_to_box
from cardgen.core.scene import Image, Op
from cardgen.core.units import POINT
from cardgen.host.confined_files import ConfinedFile
from cardgen.pictures.cached_pictures import CachedPicture
from cardgen.pictures.pdf_files import DRAWN_ANNOTATIONS, open_pdf
from cardgen.pictures.picture import PixelEffect, size_for_vectors

# What Illustrator puts on the page in place of the art, without "Create PDF Compatible File".
_NO_CONTENT = "saved without PDF Content"
# The families that every reader has, or has a twin of.
_STANDARD_FONTS = ("Helvetica", "Arial", "Times", "Courier", "Symbol", "ZapfDingbats")
# In millimetres: how far two boxes, or two crop marks, may differ and still be the same.
_BOX_TOLERANCE, _MARK_TOLERANCE = 0.01, 0.15

# Crop marks are found in rows of pixels, in which "#" is ink and "." is paper.
_PIXELS_PER_MM = 50
_INK_OR_PAPER = bytes(ord("#" if level < 200 else ".") for level in range(256))
# A mark is at most half a millimetre wide.
_THIN_LINE = re.compile(r"(?<=\.)#{1,25}(?=\.)")
# In millimetres: how far inside the page's edge the marks are looked for, and the cut may lie.
_INSET, _WIDEST_MARGIN = 1, 20


class PdfPage(CachedPicture):
    """The part of a page within its crop and bleed boxes. Its size is in millimetres."""

    lossy = True

    def __init__(self, file: ConfinedFile, stamp: Hashable, fragment: str) -> None:
        super().__init__(file, stamp)
        self.name = f"{file.name}#{fragment}" if fragment else file.name
        with open_pdf(file.path, file.name) as document:
            self._index = _page_index(fragment, len(document), file.name)
            if max(document.get_page_size(self._index)) * POINT > limits.LENGTH_MM:
                raise InputError("pdf-page-too-large", name=self.name, limit=limits.LENGTH_MM)
            page = document[self._index]
            _check_content(page, self.name)
            self._view, self._trim_box = _view_and_trim(page)
            self.warnings = tuple(_missing_fonts(page, file.name))
            if not fragment and len(document) > 1:
                pages = len(document)
                self.warnings += (
                    Diagnostic.warning("pdf-several-pages", name=file.name, pages=pages),
                )
        self.width, self.height = self.physical_size = self._view.size
        # Copies share this cache, so a rehearsal does not make the page be searched twice.
        self._marked_trim = cache(partial(_trim_from_crop_marks, file, self._index, self._view))

    @cached_property
    def trim(self) -> Box | None:
        return self._trim_box or self._marked_trim()

    def draw(self, box: Box, density: float, color: Color) -> Op:
        return self.draw_part(box, box, density, color)

    def draw_part(self, box: Box, window: Box, density: float, color: Color) -> Op:
        """Draw only what shows, so that a page stays sharp however far it is zoomed."""
        part = box.within(window) if box.overlaps(window) else box
        view = Box.around(map(box_to_box(box, self._view).apply, part.corners))
        view, size = Box(*(round(each, 4) for each in view)), size_for_vectors(part, density)
        image = self._cached(view, size, "", lambda pixels: Image(encode(pixels, self.lossy), part))
        return Image(image.bitmap, part)

    def pixels(self, box: Box, density: float, color: Color) -> Pillow.Image:
        return _rasterize(self._file, self._index, self._view, size_for_vectors(box, density))

    def with_effect(self, box: Box, density: float, color: Color, effect: PixelEffect) -> Image:
        return self._cached(self._view, size_for_vectors(box, density), repr(effect), effect)

    def _cached(
        self, view: Box, size: PixelSize, effect_key: str, finish: Callable[[Pillow.Image], Image]
    ) -> Image:
        import pypdfium2

        recipe = f"page {self._index} {view} {size} {effect_key} {pypdfium2.PDFIUM_INFO}"
        rasterize = partial(_rasterize, self._file, self._index, view, size)
        return self._slow_result(recipe, math.prod(size), lambda: finish(rasterize()))

    def _checksum(self) -> str:
        return _checksum_of(self._file, self._stamp)


def is_pdf(file: ConfinedFile) -> bool:
    return looks_like_pdf(file.head(limits.PICTURE_BYTES))


def page_count(file: ConfinedFile) -> int:
    with open_pdf(file.path, file.name) as document:
        return len(document)


def _page_index(fragment: str, pages: int, name: str) -> int:
    """Read "3", or "page=3" as a link to a PDF has it."""
    number = fragment.lower().removeprefix("page=") if fragment else "1"
    if not (number.isdecimal() and len(number) < 9 and 1 <= int(number) <= pages):
        raise InputError("pdf-page-missing", name=name, page=fragment, pages=pages)
    return int(number) - 1


def _check_content(page: Any, name: str) -> None:
    """Refuse a page that would take too long to draw, or that only stands in for the art."""
    from pypdfium2 import raw

    for count, part in enumerate(page.get_objects(), start=1):
        if count > limits.SVG_ELEMENTS:
            raise InputError("pdf-too-many-shapes", name=name, limit=limits.SVG_ELEMENTS)
        if part.type == raw.FPDF_PAGEOBJ_IMAGE and math.prod(part.get_px_size()) > limits.PIXELS:
            raise InputError("pdf-too-many-pixels", name=name, megapixels=limits.PIXELS // 10**6)
    if _NO_CONTENT in " ".join(page.get_textpage().get_text_bounded().split()):
        raise InputError("pdf-without-art", name=name)


def _missing_fonts(page: Any, name: str) -> Iterator[Diagnostic]:
    from pypdfium2 import raw

    fonts = (text.get_font() for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]))
    for font in sorted({font.get_base_name() for font in fonts if not font.is_embedded}):
        if font and not font.startswith(_STANDARD_FONTS):
            yield Diagnostic.warning("pdf-font-missing", name=name, font=font)


def _view_and_trim(page: Any) -> tuple[Box, Box | None]:
    """Return the part of the upright page that is art, and the trim box from that part's corner."""
    whole = Box(0, 0, *(side * POINT for side in page.get_size()))
    view = _clipped_to(whole, _upright(page.get_bleedbox(fallback_ok=False), page))
    trim = _clipped_to(view, _upright(page.get_trimbox(fallback_ok=False), page))
    return view, None if trim.grown(_BOX_TOLERANCE).holds(view) else trim.shifted(-view.x, -view.y)


def _clipped_to(whole: Box, part: Box | None) -> Box:
    inside = part.within(whole) if part and part.overlaps(whole) else whole
    return inside if inside.shorter_side > _BOX_TOLERANCE else whole


def _upright(edges: tuple[float, float, float, float] | None, page: Any) -> Box | None:
    """Convert a box of the PDF's to millimetres from the top left of the page as it is shown."""
    if edges is None:
        return None
    left, bottom, right, top = page.get_bbox()

    def shown(x: float, y: float) -> tuple[float, float]:
        margins = x - left, top - y, right - x, y - bottom
        turns = page.get_rotation() // 90
        return margins[-turns] * POINT, margins[1 - turns] * POINT

    return Box.around((shown(*edges[:2]), shown(*edges[2:])))


@lru_cache(maxsize=16)
def _checksum_of(file: ConfinedFile, stamp: Hashable) -> str:
    """Read a file once for all its pages. With another `stamp`, it is read again."""
    return checksum(file.read(limits.PICTURE_BYTES))


def _rasterize(file: ConfinedFile, index: int, view: Box, size: PixelSize) -> Pillow.Image:
    """Draw the part `view` of a page, which is given in millimetres."""
    import pypdfium2
    from pypdfium2 import raw

    to_pixels = box_to_box(Box(*(each / POINT for each in view)), Box(0, 0, *size))
    matrix, clip = raw.FS_MATRIX(*to_pixels), raw.FS_RECTF(0, 0, *size)
    with open_pdf(file.path, file.name) as document:
        page = document[index]
        _remove_notes(page)
        bitmap = pypdfium2.PdfBitmap.new_native(*size, raw.FPDFBitmap_BGRA)
        bitmap.fill_rect((255, 255, 255, 0), 0, 0, *size)
        flags = raw.FPDF_ANNOT | raw.FPDF_PRINTING
        raw.FPDF_RenderPageBitmapWithMatrix(bitmap, page, matrix, clip, flags)
        image = Pillow.frombytes("RGBA", size, bitmap.buffer, "raw", "BGRA", bitmap.stride)
        bitmap.close()
    return image


def _remove_notes(page: Any) -> None:
    from pypdfium2 import raw

    drawn = [getattr(raw, f"FPDF_ANNOT_{kind.upper()}") for kind in DRAWN_ANNOTATIONS]
    for index in reversed(range(raw.FPDFPage_GetAnnotCount(page))):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        raw.FPDFPage_CloseAnnot(annotation)
        if kind not in drawn:
            raw.FPDFPage_RemoveAnnot(page, index)


def _trim_from_crop_marks(file: ConfinedFile, index: int, view: Box) -> Box | None:
    """Return the box that two thin lines mark at each edge of an otherwise bare margin."""
    (width, height), thin = view.size, 1 / _PIXELS_PER_MM

    def scan(strip: Box) -> str:
        size = round(strip.width * _PIXELS_PER_MM), round(strip.height * _PIXELS_PER_MM)
        paper = Pillow.new("RGBA", size, "white")
        paper.alpha_composite(_rasterize(file, index, strip.shifted(view.x, view.y), size))
        return paper.convert("L").tobytes().translate(_INK_OR_PAPER).decode()

    across = _cut_positions(width, height, lambda y: scan(Box(0, y, width, thin)))
    down = across and _cut_positions(height, width, lambda x: scan(Box(x, 0, thin, height)))
    return Box.around(zip(across, down, strict=True)) if across and down else None


def _cut_positions(
    length: float, depth: float, row_at: Callable[[float], str]
) -> list[float] | None:
    """Read the two marks that opposite edges share. Lines that cross the page are its design."""
    near = row_at(_INSET)
    cuts = _thin_lines(near)
    if len(cuts) != 2 or "#" in _THIN_LINE.sub("", near) or row_at(depth - _INSET) != near:
        return None
    if max(cuts[0], length - cuts[1]) > min(_WIDEST_MARGIN, length / 3):
        return None
    crossing = _thin_lines(row_at(depth / 2))
    return None if any(abs(line - cuts[0]) < _MARK_TOLERANCE for line in crossing) else cuts


def _thin_lines(row: str) -> list[float]:
    return [sum(line.span()) / 2 / _PIXELS_PER_MM for line in _THIN_LINE.finditer(row)]
