"""PNG files, made quickly: one from an image, or many from scenes on every core."""

import os
import struct
import zlib
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache

from PIL import Image as Pillow
from PIL import ImageChops, ImageDraw

from cardgen.render.pdf.document import write_pdf
from cardgen.render.pixels import Pixels, page_image, pixel_size
from cardgen.scene import Scene
from cardgen.units import INCH

_PAGES_AT_ONCE = 64
_FILTER_UP = 2
_COLOR_TYPES = {"RGB": 2, "RGBA": 6}


def png_bytes(image: Pillow.Image, dpi: float | None = None) -> bytes:
    """For RGB or RGBA. Pillow tries five filters on each row, which takes twice as long as this."""
    width, height = image.size
    above, stride = image.crop((0, -1, width, height - 1)), width * len(image.mode)
    changes = ImageChops.subtract_modulo(image, above).tobytes()
    rows = Pillow.new("L", (stride + 1, height), _FILTER_UP)
    rows.paste(Pillow.frombuffer("L", (stride, height), changes, "raw", "L", 0, 1), (1, 0))
    packer = zlib.compressobj(1, strategy=zlib.Z_RLE)
    chunks = [(b"IHDR", struct.pack(">IIBB3x", width, height, 8, _COLOR_TYPES[image.mode]))]
    if dpi:
        per_metre = round(dpi / INCH * 1000)
        chunks.append((b"pHYs", struct.pack(">IIB", per_metre, per_metre, 1)))
    chunks += [(b"IDAT", packer.compress(rows.tobytes()) + packer.flush()), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)
        for kind, data in chunks
    )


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
