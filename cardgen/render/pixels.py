"""Pixels, always from the PDF, so that they show what will be printed."""

from collections.abc import Sequence
from threading import Lock

from PIL import Image as Pillow

from cardgen.render.pdf.document import write_pdf
from cardgen.scene import Scene
from cardgen.units import INCH

Pixels = tuple[int, int]
# PDFium may be used by one thread at a time.
_PDFIUM = Lock()


def pixel_size(scene: Scene, dpi: float) -> Pixels:
    return max(1, round(scene.width / INCH * dpi)), max(1, round(scene.height / INCH * dpi))


def page_image(pdf: bytes, index: int, size: Pixels) -> Pillow.Image:
    """Exactly `size`: PDFium's own scaling rounds up."""
    import pypdfium2
    import pypdfium2.raw

    with _PDFIUM, pypdfium2.PdfDocument(pdf) as document:
        page = document[index]
        bitmap = pypdfium2.PdfBitmap.new_native(*size, pypdfium2.raw.FPDFBitmap_BGRx)
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, *size)
        pypdfium2.raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, *size, 0, 0)
        image = Pillow.frombytes("RGB", size, bitmap.buffer, "raw", "BGRX", bitmap.stride)
        bitmap.close()
        page.close()
    return image


def images(scenes: Sequence[Scene], dpi: float) -> list[Pillow.Image]:
    pdf = write_pdf(scenes)
    return [page_image(pdf, index, pixel_size(scene, dpi)) for index, scene in enumerate(scenes)]
