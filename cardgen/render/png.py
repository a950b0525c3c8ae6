"""PNG files, made quickly: one from an image, or many from scenes on every core."""

import os
import struct
import zlib
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache

from PIL import Image as Pillow
from PIL import ImageChops, ImageDraw

from cardgen.render.pixels import Pixels, page_image, pdf_for_pixels, pixel_size
from cardgen.scene import Scene
from cardgen.units import INCH

_PAGES_AT_ONCE = 64
_PIXELS_AT_ONCE = 4_000_000
_FILTER_UP = 2
_COLOR_TYPES = {"RGB": 2, "RGBA": 6}


def png_bytes(image: Pillow.Image, dpi: float | None = None) -> bytes:
    """For RGB or RGBA."""
    return _file([image], dpi)


def _filtered(band: Pillow.Image, before: Pillow.Image | None) -> bytes:
    """Each row less the one above. Pillow tries five filters on each, which takes twice as long."""
    width, height = band.size
    above, stride = band.crop((0, -1, width, height - 1)), width * len(band.mode)
    if before:
        above.paste(before.crop((0, before.height - 1, width, before.height)))
    changes = ImageChops.subtract_modulo(band, above).tobytes()
    rows = Pillow.new("L", (stride + 1, height), _FILTER_UP)
    rows.paste(Pillow.frombuffer("L", (stride, height), changes, "raw", "L", 0, 1), (1, 0))
    return rows.tobytes()


def _file(bands: Iterable[Pillow.Image], dpi: float | None) -> bytes:
    """`bands` make up the picture from the top down."""
    packer, packed = zlib.compressobj(1, strategy=zlib.Z_RLE), []
    height, before = 0, None
    for band in bands:
        packed.append(packer.compress(_filtered(band, before)))
        height, before = height + band.height, band
    chunks = [(b"IHDR", struct.pack(">IIBB3x", band.width, height, 8, _COLOR_TYPES[band.mode]))]
    if dpi:
        per_metre = round(dpi / INCH * 1000)
        chunks.append((b"pHYs", struct.pack(">IIB", per_metre, per_metre, 1)))
    chunks += [(b"IDAT", b"".join((*packed, packer.flush()))), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)
        for kind, data in chunks
    )


def png_files(scenes: Sequence[Scene], dpi: float, round: bool = False) -> Iterator[bytes]:
    """With `round`, clear outside the circle. Threads suffice: drawing and encoding are C code."""

    def bands(pdf: bytes, index: int, size: Pixels) -> Iterator[Pillow.Image]:
        step = max(1, _PIXELS_AT_ONCE // size[0])
        for rows in (range(size[1])[top : top + step] for top in range(0, size[1], step)):
            band = page_image(pdf, index, size, rows)
            if round:
                band.putalpha(_disc(size, rows))
            yield band

    workers = min(os.cpu_count() or 1, 6)
    pool, waiting = ThreadPoolExecutor(workers), deque[Future[bytes]]()
    try:
        for start in range(0, len(scenes), _PAGES_AT_ONCE):
            pages = scenes[start : start + _PAGES_AT_ONCE]
            pdf = pdf_for_pixels(pages, dpi)
            for index, scene in enumerate(pages):
                waiting.append(pool.submit(_file, bands(pdf, index, pixel_size(scene, dpi)), dpi))
                if len(waiting) > 2 * workers:
                    yield waiting.popleft().result()
        yield from (future.result() for future in waiting)
    finally:
        pool.shutdown(cancel_futures=True)


@lru_cache(maxsize=2)
def _disc(size: Pixels, rows: range) -> Pillow.Image:
    """Some rows of a smooth-edged mask."""
    finer = 4 if max(size) < 3000 else 1
    mask, top = Pillow.new("L", (size[0] * finer, len(rows) * finer)), -rows.start * finer
    ImageDraw.Draw(mask).ellipse((0, top, mask.width - 1, top + size[1] * finer - 1), fill=255)
    return mask.reduce(finer)
