"""Many scenes as PNG files, on every core."""

import io
import os
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache

from PIL import Image as Pillow
from PIL import ImageDraw

from cardgen.render.pdf.document import write_pdf
from cardgen.render.pixels import Pixels, page_image, pixel_size
from cardgen.scene import Scene

_PAGES_AT_ONCE = 64


def png_bytes(image: Pillow.Image, dpi: float | None = None, effort: int = 1) -> bytes:
    """Encoding costs more than drawing, and higher efforts save little on pictures."""
    resolution = {"dpi": (dpi, dpi)} if dpi else {}
    image.save(buffer := io.BytesIO(), "PNG", compress_level=effort, **resolution)
    return buffer.getvalue()


def png_files(scenes: Sequence[Scene], dpi: float, round: bool = False) -> Iterator[bytes]:
    """With `round`, clear outside the circle. Threads suffice: drawing and encoding are C code."""

    def finish(pdf: bytes, index: int, size: Pixels) -> bytes:
        image = page_image(pdf, index, size)
        if round:
            image.putalpha(disc(size))
        return png_bytes(image, dpi)

    workers = os.cpu_count() or 1
    pool, waiting = ThreadPoolExecutor(workers), deque[Future[bytes]]()
    try:
        for start in range(0, len(scenes), _PAGES_AT_ONCE):
            pages = scenes[start : start + _PAGES_AT_ONCE]
            pdf = write_pdf(pages)
            for index, scene in enumerate(pages):
                waiting.append(pool.submit(finish, pdf, index, pixel_size(scene, dpi)))
                if len(waiting) > 2 * workers:
                    yield waiting.popleft().result()
        yield from (future.result() for future in waiting)
    finally:
        pool.shutdown(cancel_futures=True)


@lru_cache(maxsize=2)
def disc(size: Pixels) -> Pillow.Image:
    """A smooth-edged mask."""
    finer = 4 if max(size) < 3000 else 1
    mask = Pillow.new("L", (size[0] * finer, size[1] * finer))
    ImageDraw.Draw(mask).ellipse((0, 0, mask.width - 1, mask.height - 1), fill=255)
    return mask.reduce(finer)
