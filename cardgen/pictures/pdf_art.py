"""A page of a PDF as artwork, which PDFium draws as finely as each use of it needs."""

import math
from collections.abc import Callable, Hashable, Iterator
from functools import cached_property, lru_cache
from typing import Any

from PIL import Image as Pillow

from cardgen.core import limits
from cardgen.core.bitmaps import encode
from cardgen.core.checksums import checksum
from cardgen.core.colors import Color
from cardgen.core.diagnostics import Diagnostic, worded_diagnostic, worded_error
from cardgen.core.file_kinds import looks_like_pdf
from cardgen.core.geometry import Box, Pixels, stretch
from cardgen.core.scene import Image, Op
from cardgen.core.units import POINT
from cardgen.host.folder import File
from cardgen.pictures.crop_marks import marked_trim
from cardgen.pictures.pdf_files import DRAWN_ANNOTATIONS, opened_pdf
from cardgen.pictures.picture import Rework, size_for_vectors
from cardgen.pictures.slow_pictures import SlowPicture

# What Illustrator puts on the page in place of the art, without "Create PDF Compatible File".
_NO_CONTENT = "saved without PDF Content"
# The families that every reader has, or has a twin of.
_STANDARD_FONTS = ("Helvetica", "Arial", "Times", "Courier", "Symbol", "ZapfDingbats")
# Boxes that differ by less than this many millimetres are the same.
_SLACK = 0.01


def is_pdf(file: File) -> bool:
    return looks_like_pdf(file.head(limits.PICTURE_BYTES))


def page_count(file: File) -> int:
    with opened_pdf(file.path, file.name) as document:
        return len(document)


class PdfPage(SlowPicture):
    """The part of a page within its crop and bleed boxes. Its size is in millimetres."""

    lossy = True

    def __init__(self, file: File, stamp: Hashable, fragment: str) -> None:
        super().__init__(file, stamp)
        self.name = f"{file.name}#{fragment}" if fragment else file.name
        with opened_pdf(file.path, file.name) as document:
            self._index = _page_index(fragment, len(document), file.name)
            _check_size(document.get_page_size(self._index), self.name)
            page = document[self._index]
            _check_content(page, self.name)
            self._view, self._trim_box = _view_and_trim(page)
            self.warnings = tuple(_missing_fonts(page, file.name))
            if not fragment and len(document) > 1:
                cause = f"{file.name} has {len(document)} pages, and only the first is used"
                remedy = f'Name the page that you want, as in "{file.name}#1".'
                self.warnings += (worded_diagnostic("warning", cause, remedy),)
        self.width, self.height = self.physical_size = self._view.size

    @cached_property
    def trim(self) -> Box | None:
        if self._trim_box:
            return self._trim_box
        x, y = self._view.x, self._view.y
        return marked_trim(
            self.width, self.height, lambda part, size: self._rendered(part.shifted(x, y), size)
        )

    def draw(self, box: Box, density: float, color: Color) -> Op:
        return self.draw_part(box, box, density, color)

    def draw_part(self, box: Box, window: Box, density: float, color: Color) -> Op:
        """Draw only what shows, so that a page stays sharp however far it is zoomed."""
        part = box.within(window) if box.overlaps(window) else box
        view = Box.around(map(stretch(box, self._view).apply, part.corners))
        view, size = Box(*(round(each, 4) for each in view)), size_for_vectors(part, density)
        made = self._made(view, size, "", lambda pixels: Image(encode(pixels, self.lossy), part))
        return Image(made.bitmap, part)

    def pixels(self, box: Box, density: float, color: Color) -> Pillow.Image:
        return self._rendered(self._view, size_for_vectors(box, density))

    def reworked(self, box: Box, density: float, color: Color, rework: Rework) -> Image:
        return self._made(self._view, size_for_vectors(box, density), repr(rework), rework)

    def _made(
        self, view: Box, size: Pixels, use: str, finish: Callable[[Pillow.Image], Image]
    ) -> Image:
        import pypdfium2

        recipe = f"page {self._index} {view} {size} {use} {pypdfium2.PDFIUM_INFO}"
        pixels = math.prod(size)
        return self._slow_result(recipe, pixels, lambda: finish(self._rendered(view, size)))

    def _checksum(self) -> str:
        return _checksum_of(self._file, self._stamp)

    def _rendered(self, view: Box, size: Pixels) -> Pillow.Image:
        import pypdfium2
        from pypdfium2 import raw

        to_pixels = stretch(Box(*(each / POINT for each in view)), Box(0, 0, *size))
        matrix, clip = raw.FS_MATRIX(*to_pixels), raw.FS_RECTF(0, 0, *size)
        with opened_pdf(self._file.path, self._file.name) as document:
            page = document[self._index]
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


@lru_cache(maxsize=16)
def _checksum_of(file: File, stamp: Hashable) -> str:
    """Read a file once for all its pages. With another `stamp`, it is read again."""
    return checksum(file.read(limits.PICTURE_BYTES))


def _page_index(fragment: str, pages: int, name: str) -> int:
    """Read "3", or "page=3" as a link to a PDF has it."""
    number = fragment.lower().removeprefix("page=") if fragment else "1"
    if not (number.isdecimal() and len(number) < 9 and 1 <= int(number) <= pages):
        remedy = f"After the #, give a number from 1 to {pages}."
        raise worded_error(
            f'{name} has no page "{fragment}"', remedy if pages > 1 else "It has only one."
        )
    return int(number) - 1


def _check_size(points: tuple[float, float], name: str) -> None:
    if max(points) * POINT > limits.LENGTH_MM:
        cause = f"the page of {name} is over {limits.LENGTH_MM:,} mm long"
        raise worded_error(cause, "Export it at the size of the art.")


def _check_content(page: Any, name: str) -> None:
    """Refuse a page that would take too long to draw, or that only stands in for the art."""
    from pypdfium2 import raw

    for count, part in enumerate(page.get_objects(), start=1):
        if count > limits.SVG_ELEMENTS:
            cause = f"{name} has over {limits.SVG_ELEMENTS:,} shapes on a page"
            raise worded_error(cause, "Simplify it, or export it as a PNG.")
        if part.type == raw.FPDF_PAGEOBJ_IMAGE and math.prod(part.get_px_size()) > limits.PIXELS:
            cause = f"a picture in {name} has over {limits.PIXELS // 10**6} megapixels"
            raise worded_error(cause, "Export it at a lower resolution.")
    if _NO_CONTENT in " ".join(page.get_textpage().get_text_bounded().split()):
        remedy = 'Save it again with "Create PDF Compatible File" ticked, or export a PDF.'
        raise worded_error(f"{name} was saved by Illustrator with no PDF of its art", remedy)


def _missing_fonts(page: Any, name: str) -> Iterator[Diagnostic]:
    from pypdfium2 import raw

    fonts = (text.get_font() for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]))
    for font in sorted({font.get_base_name() for font in fonts if not font.is_embedded}):
        if font and not font.startswith(_STANDARD_FONTS):
            cause = f'{name} does not hold its font "{font[:80]}", so another may be drawn'
            yield worded_diagnostic("warning", cause, "Export it again with its fonts embedded.")


def _view_and_trim(page: Any) -> tuple[Box, Box | None]:
    """Give the part of the upright page that is art, and the trim box from that part's corner."""
    whole = Box(0, 0, *(side * POINT for side in page.get_size()))
    view = _part_of(whole, _upright(page.get_bleedbox(fallback_ok=False), page))
    trim = _part_of(view, _upright(page.get_trimbox(fallback_ok=False), page))
    return view, None if trim.grown(_SLACK).holds(view) else trim.shifted(-view.x, -view.y)


def _part_of(whole: Box, part: Box | None) -> Box:
    inside = part.within(whole) if part and part.overlaps(whole) else whole
    return inside if inside.shorter_side > _SLACK else whole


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
