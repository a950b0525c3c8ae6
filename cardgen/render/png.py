"""PNG files: one from an image, or many from scenes on every core."""

import io
import math
import os
import zlib
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache

from PIL import Image as Pillow
from PIL import ImageDraw

from cardgen import limits
from cardgen.card_shapes.card_shape import CardShape
from cardgen.geometry import Pixels
from cardgen.render.pixels import page_image, pdf_for_pixels, pixel_size
from cardgen.scene import Scene

_PAGES_AT_ONCE = 64
_MOST_THREADS = 6


def png_bytes(image: Pillow.Image, dpi: float | None = None) -> bytes:
    """Compressed for speed: Pillow's usual level is several times slower."""
    density = {"dpi": (dpi, dpi)} if dpi else {}
    image.save(file := io.BytesIO(), "PNG", compress_level=1, compress_type=zlib.Z_RLE, **density)
    return file.getvalue()


def png_files(
    scenes: Sequence[Scene], dpi: float, cut_out: CardShape | None = None
) -> Iterator[bytes]:
    """Clear outside `cut_out`. Threads suffice: drawing and encoding are C code."""

    def encoded(pdf: bytes, index: int, size: Pixels) -> bytes:
        image = page_image(pdf, index, size)
        if cut_out:
            image.putalpha(_mask(cut_out, size))
        return png_bytes(image, dpi)

    threads = _threads_for(max(math.prod(pixel_size(scene, dpi)) for scene in scenes))
    pool, waiting = ThreadPoolExecutor(threads), deque[Future[bytes]]()
    try:
        for start in range(0, len(scenes), _PAGES_AT_ONCE):
            pages = scenes[start : start + _PAGES_AT_ONCE]
            pdf = pdf_for_pixels(pages, dpi)
            for index, scene in enumerate(pages):
                waiting.append(pool.submit(encoded, pdf, index, pixel_size(scene, dpi)))
                if len(waiting) > 2 * threads:
                    yield waiting.popleft().result()
        yield from (future.result() for future in waiting)
    finally:
        pool.shutdown(cancel_futures=True)


def _threads_for(pixels: int) -> int:
    """Each holds a whole picture, and together they may hold no more than the largest allowed."""
    return max(1, min(os.cpu_count() or 1, _MOST_THREADS, limits.PIXELS // pixels))


@lru_cache(maxsize=1)
def _mask(shape: CardShape, size: Pixels) -> Pillow.Image:
    """Drawn large and reduced so that its edge is smooth."""
    finer = 4 if max(size) < 3000 else 1
    mask = Pillow.new("L", (size[0] * finer, size[1] * finer))
    shape.fill_pixels(ImageDraw.Draw(mask), (0, 0, mask.width - 1, mask.height - 1))
    return mask.reduce(finer)
