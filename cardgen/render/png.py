"""PNG files: one from an image, or many from scenes on every core."""

import io
import math
import zlib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from PIL import Image as Pillow
from PIL import ImageDraw

from cardgen.core.batches import batches
from cardgen.core.geometry import Pixels
from cardgen.core.scene import Scene
from cardgen.core.shapes.card_shape import CardShape
from cardgen.host.workers import Workers
from cardgen.render.pixels import page_image, pdf_for_pixels, pixel_size

_PAGES_AT_ONCE = 32
# PDFium draws one page at a time in a process, and that is a quarter of the work.
_CORES_A_PROCESS = 4
# A process hands back all its files at once, so they must not be large.
_MOST_PIXELS_ELSEWHERE = 5_000_000


class _Page(NamedTuple):
    pdf: bytes
    number: int
    size: Pixels
    dpi: float
    cut_out: CardShape | None


def png_bytes(image: Pillow.Image, dpi: float | None = None) -> bytes:
    """Compressed for speed: Pillow's usual level is several times slower."""
    density = {"dpi": (dpi, dpi)} if dpi else {}
    image.save(file := io.BytesIO(), "PNG", compress_level=1, compress_type=zlib.Z_RLE, **density)
    return file.getvalue()


def png_files(
    scenes: Sequence[Scene], dpi: float, workers: Workers, cut_out: CardShape | None = None
) -> Iterator[bytes]:
    """Clear outside `cut_out`."""

    def pages(some: Sequence[Scene]) -> list[_Page]:
        pdf = pdf_for_pixels(some, dpi)
        return [_Page(pdf, n, pixel_size(scene, dpi), dpi, cut_out) for n, scene in enumerate(some)]

    parts = batches(scenes, _PAGES_AT_ONCE)
    largest = max(math.prod(pixel_size(scene, dpi)) for scene in scenes)
    threads = workers.threads_for(largest)
    if min(threads, len(parts)) > _CORES_A_PROCESS and largest <= _MOST_PIXELS_ELSEWHERE:
        return chain.from_iterable(
            workers.map_in_processes(_all_encoded, map(pages, parts), threads)
        )
    return workers.map(_encoded, chain.from_iterable(map(pages, parts)), threads)


def _all_encoded(pages: list[_Page]) -> list[bytes]:
    return list(map(_encoded, pages))


def _encoded(page: _Page) -> bytes:
    image = page_image(page.pdf, page.number, page.size)
    if page.cut_out:
        image.putalpha(_mask(page.cut_out, page.size))
    return png_bytes(image, page.dpi)


@lru_cache(maxsize=1)
def _mask(shape: CardShape, size: Pixels) -> Pillow.Image:
    """Drawn large and reduced so that its edge is smooth."""
    finer = 4 if max(size) < 3000 else 1
    mask = Pillow.new("L", (size[0] * finer, size[1] * finer))
    shape.fill_pixels(ImageDraw.Draw(mask), (0, 0, mask.width - 1, mask.height - 1))
    return mask.reduce(finer)
