"""Render scenes as pixels and PNG files, always from a PDF, so that they show what will print."""

import io
import math
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from PIL import Image as Pillow

from cardgen.core.batches import batches
from cardgen.core.geometry import Box, Outline, PixelSize
from cardgen.core.scene import Group, Op, Scene, Shape, Stroke
from cardgen.core.shapes.card_shape import CardShape
from cardgen.core.units import INCH
from cardgen.host.workers import Workers, new_lock
from cardgen.render.pdf.document import write_pdf

# PDFium may be used by one thread at a time.
PDFIUM_LOCK = new_lock()
_PIXELS_IN_A_BAND = 20_000_000
_PAGES_AT_ONCE = 32
# PDFium draws one page at a time in a process, and that is a quarter of the work.
_CORES_PER_PROCESS = 4
# A process hands back all its files at once, so they must not be large.
_MOST_PIXELS_IN_A_PROCESS = 5_000_000
# PDFium moves an upright rectangle's sides out to whole pixels, which shows in one this small.
_SMALL_RECTANGLE = 12
_FEW_SIDES = re.compile("ML{3,8}Z?")


class _Page(NamedTuple):
    pdf: bytes
    number: int
    size: PixelSize
    dpi: float
    mask: Pillow.Image | None


def pixel_size(scene: Scene, dpi: float) -> PixelSize:
    return max(1, round(scene.width / INCH * dpi)), max(1, round(scene.height / INCH * dpi))


def pdf_for_pixels(scenes: Sequence[Scene], dpi: float) -> bytes:
    hairlines = _HairlineAdjuster()
    return write_pdf([hairlines.adjust(scene, dpi / INCH) for scene in scenes])


def page_sizes(pdf: bytes) -> list[tuple[float, float]]:
    import pypdfium2

    with PDFIUM_LOCK, pypdfium2.PdfDocument(pdf) as document:
        return [document.get_page_size(index) for index in range(len(document))]


def page_image(pdf: bytes, index: int, size: PixelSize) -> Pillow.Image:
    """Render a page of a PDF. A large one is drawn in bands, so as not to be in memory twice."""
    width, height = size
    rows = max(1, _PIXELS_IN_A_BAND // width)
    if rows >= height:
        return page_rows(pdf, index, size, range(height))
    image = Pillow.new("RGB", size)
    for top in range(0, height, rows):
        image.paste(page_rows(pdf, index, size, range(top, min(top + rows, height))), (0, top))
    return image


def page_rows(pdf: bytes, index: int, size: PixelSize, rows: range) -> Pillow.Image:
    """Render some rows of a page at exactly `size`, which PDFium's own scaling would round up."""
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


def rasterize(scenes: Sequence[Scene], dpi: float) -> list[Pillow.Image]:
    pdf = pdf_for_pixels(scenes, dpi)
    return [page_image(pdf, index, pixel_size(scene, dpi)) for index, scene in enumerate(scenes)]


def png_bytes(image: Pillow.Image, dpi: float | None = None) -> bytes:
    """Encode an image as a PNG, lightly: Pillow's usual compression is several times slower."""
    density = {"dpi": (dpi, dpi)} if dpi else {}
    image.save(file := io.BytesIO(), "PNG", compress_level=1, compress_type=zlib.Z_RLE, **density)
    return file.getvalue()


def png_files(
    scenes: Sequence[Scene], dpi: float, workers: Workers, cut_out: CardShape | None = None
) -> Iterator[bytes]:
    """Render scenes as PNG files, on every core. They are transparent outside `cut_out`."""
    sizes = {scene: pixel_size(scene, dpi) for scene in scenes}
    masks = {size: _mask(cut_out, size) for size in set(sizes.values())} if cut_out else {}

    def pages(batch: Sequence[Scene]) -> list[_Page]:
        pdf = pdf_for_pixels(batch, dpi)
        return [
            _Page(pdf, number, sizes[scene], dpi, masks.get(sizes[scene]))
            for number, scene in enumerate(batch)
        ]

    parts = batches(scenes, _PAGES_AT_ONCE)
    largest = max(map(math.prod, sizes.values()))
    threads = workers.threads_for(largest)
    if min(threads, len(parts)) > _CORES_PER_PROCESS and largest <= _MOST_PIXELS_IN_A_PROCESS:
        return chain.from_iterable(
            workers.map_in_processes(_encode_all, map(pages, parts), threads)
        )
    return workers.map(_encode, chain.from_iterable(map(pages, parts)), threads)


def _encode_all(pages: list[_Page]) -> list[bytes]:
    return list(map(_encode, pages))


def _encode(page: _Page) -> bytes:
    image = page_image(page.pdf, page.number, page.size)
    if page.mask:
        image.putalpha(page.mask)
    return png_bytes(image, page.dpi)


def _mask(shape: CardShape, size: PixelSize) -> Pillow.Image:
    """Draw a card's shape as an alpha mask. It is drawn large and reduced, for a smooth edge."""
    from PIL import ImageDraw

    finer = 4 if max(size) < 3000 else 1
    mask = Pillow.new("L", (size[0] * finer, size[1] * finer))
    shape.fill_pixels(ImageDraw.Draw(mask), (0, 0, mask.width - 1, mask.height - 1))
    return mask.reduce(finer)


class _HairlineAdjuster:
    """Prepares scenes for PDFium, which draws nothing thinner than a whole pixel.

    Thin strokes become fainter by as much as they will be widened. Shared operations stay shared.
    """

    def __init__(self) -> None:
        self._known: dict[tuple[Op, float], Op] = {}

    def adjust(self, scene: Scene, pixels_per_mm: float) -> Scene:
        return replace(scene, ops=tuple(self._op(op, pixels_per_mm) for op in scene.ops))

    def _op(self, op: Op, scale: float) -> Op:
        if not isinstance(op, Group | Shape):
            return op
        key = op, float(f"{scale:.3g}")
        if key not in self._known:
            self._known[key] = (
                self._group(op, scale) if isinstance(op, Group) else _adjusted_shape(op, scale)
            )
        return self._known[key]

    def _group(self, group: Group, scale: float) -> Group:
        a, b, c, d = group.matrix.linear
        scale *= (math.hypot(a, b) + math.hypot(c, d)) / 2
        ops = tuple(self._op(op, scale) for op in group.ops)
        return group if ops == group.ops else replace(group, ops=ops)


def _adjusted_shape(shape: Shape, scale: float) -> Op:
    stroke = shape.stroke
    if stroke and stroke.width * scale < 1:
        line = Shape(shape.outline, None, _faint(stroke, stroke.width * scale))
        return (
            Group((_adjusted_shape(replace(shape, stroke=None), scale), line))
            if shape.fill
            else line
        )
    if stroke is None and _is_small_rectangle(shape.outline, scale):
        # With one side written as a curve, it is no longer taken for a rectangle.
        move, (_, end), *rest = shape.outline
        return replace(shape, outline=(move, ("C", (*move[1], *end, *end)), *rest))
    return shape


def _faint(stroke: Stroke, share: float) -> Stroke:
    return stroke._replace(color=stroke.color._replace(alpha=round(stroke.color.alpha * share, 3)))


def _is_small_rectangle(outline: Outline, scale: float) -> bool:
    if not _FEW_SIDES.fullmatch("".join(verb for verb, _ in outline[:12])):
        return False
    box = Box.around(point for _, points in outline for point in points)
    return box.shorter_side * scale < _SMALL_RECTANGLE
