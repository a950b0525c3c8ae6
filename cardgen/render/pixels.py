"""Pixels, always from the PDF, so that they show what will be printed."""

from collections.abc import Sequence

from PIL import Image as Pillow

from cardgen.core.geometry import Pixels
from cardgen.core.scene import Scene
from cardgen.core.units import INCH
from cardgen.host.workers import new_lock
from cardgen.render.hairlines import Hairlines
from cardgen.render.pdf.document import write_pdf

# PDFium may be used by one thread at a time.
PDFIUM_LOCK = new_lock()
_PIXELS_IN_A_BAND = 20_000_000


def pixel_size(scene: Scene, dpi: float) -> Pixels:
    return max(1, round(scene.width / INCH * dpi)), max(1, round(scene.height / INCH * dpi))


def pdf_for_pixels(scenes: Sequence[Scene], dpi: float) -> bytes:
    hairlines = Hairlines()
    return write_pdf([hairlines.evened(scene, dpi / INCH) for scene in scenes])


def page_sizes(pdf: bytes) -> list[tuple[float, float]]:
    import pypdfium2

    with PDFIUM_LOCK, pypdfium2.PdfDocument(pdf) as document:
        return [document.get_page_size(index) for index in range(len(document))]


def page_image(pdf: bytes, index: int, size: Pixels) -> Pillow.Image:
    """A large page is drawn in bands, so that it is never in memory twice."""
    width, height = size
    rows = max(1, _PIXELS_IN_A_BAND // width)
    if rows >= height:
        return page_rows(pdf, index, size, range(height))
    image = Pillow.new("RGB", size)
    for top in range(0, height, rows):
        image.paste(page_rows(pdf, index, size, range(top, min(top + rows, height))), (0, top))
    return image


def page_rows(pdf: bytes, index: int, size: Pixels, rows: range) -> Pillow.Image:
    """Some rows of the page at exactly `size`. PDFium's own scaling would round it up."""
    import pypdfium2
    import pypdfium2.raw

    part = size[0], len(rows)
    with PDFIUM_LOCK, pypdfium2.PdfDocument(pdf) as document:
        page = document[index]
        bitmap = pypdfium2.PdfBitmap.new_native(*part, pypdfium2.raw.FPDFBitmap_BGRx)
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, *part)
        pypdfium2.raw.FPDF_RenderPageBitmap(bitmap, page, 0, -rows.start, *size, 0, 0)
        image = Pillow.frombytes("RGB", part, bitmap.buffer, "raw", "BGRX", bitmap.stride)
        bitmap.close()
        page.close()
    return image


def images(scenes: Sequence[Scene], dpi: float) -> list[Pillow.Image]:
    pdf = pdf_for_pixels(scenes, dpi)
    return [page_image(pdf, index, pixel_size(scene, dpi)) for index, scene in enumerate(scenes)]
