"""Open a raster file safely, and take the packed pixels of one that a PDF can hold unchanged."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image as Pillow
from PIL.ImageFile import ImageFile

from cardgen import limits
from cardgen.problems import Fault
from cardgen.scene import Bitmap

# Where a PNG's header gives the bits of each sample, and where its chunks start.
PNG_BIT_DEPTH, _PNG_CHUNKS = 24, 8
# In a JPEG: the marker that starts a scan, any that ends one, and that which ends the file.
_SCAN, _END_OF_SCAN, _END = b"\xff\xda", re.compile(rb"\xff[^\0\xd0-\xd7]"), b"\xff\xd9"


@contextmanager
def opened(data: bytes, name: str) -> Iterator[ImageFile]:
    """Open a picture, checking its size before any pixel is decoded."""
    too_large = Fault(f"{name} has over {limits.PIXELS // 10**6} megapixels", "Scale it down.")
    formats = ("JPEG", "PNG", "WEBP", "TIFF")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            with Pillow.open(io.BytesIO(data), formats=formats) as image:
                if image.width * image.height > limits.PIXELS:
                    raise too_large
                yield image
    except Pillow.DecompressionBombError:
        raise too_large from None
    except Fault:
        raise
    except Exception:  # Each decoder fails in its own way.
        remedy = "Save it again as PNG, JPEG, WebP, TIFF or SVG."
        raise Fault(f"{name} is corrupt, or of a kind that is not read", remedy) from None


def whole_jpeg(data: bytes, name: str) -> Bitmap:
    """It is decoded all the same, at an eighth of its size, to find any damage."""
    with opened(_without_last_scan(data), name) as image:
        size = image.size
        image.draft(None, (1, 1))
        image.load()
    return Bitmap(*size, data, jpeg=True)


def whole_png(data: bytes, name: str) -> Bitmap | None:
    """Of a picture in RGB, if it is a PNG whose pixels are packed as a PDF can take them."""
    with opened(data, name) as image:
        extras = image.info.keys() & {"interlace", "transparency", "loop"}
        if image.format != "PNG" or data[PNG_BIT_DEPTH] != 8 or extras:
            return None
        image.load()
        return Bitmap(*image.size, b"".join(_pixel_chunks(data)), jpeg=False, filtered=True)


def _without_last_scan(jpeg: bytes) -> bytes:
    """A decoder takes any bytes as a scan, so only what lies round one can make it fail."""
    header = jpeg.rfind(_SCAN) + len(_SCAN)
    start = header + int.from_bytes(jpeg[header : header + 2])
    end = _END_OF_SCAN.search(jpeg, start)
    return jpeg[:start] + jpeg[end.start() :] if end and end[0] == _END else jpeg


def _pixel_chunks(png: bytes) -> Iterator[bytes]:
    """A chunk is its length, its kind, its data and a checksum."""
    at = _PNG_CHUNKS
    while (kind := png[at + 4 : at + 8]) not in (b"IEND", b""):
        end = at + 8 + int.from_bytes(png[at : at + 4])
        if kind == b"IDAT":
            yield png[at + 8 : end]
        at = end + 4
