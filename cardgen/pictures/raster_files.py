"""Open a raster file safely, and take the packed pixels of one that a PDF can hold unchanged."""

import io
import re
import struct
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image as Pillow
from PIL.ExifTags import Base as Tag
from PIL.ImageFile import ImageFile

from cardgen.core import limits
from cardgen.core.diagnostics import InputError
from cardgen.core.file_kinds import PICTURE_KINDS, raw_photo_error, unread_kind_error
from cardgen.core.messages import Message
from cardgen.core.scene import Bitmap

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
# Where a PNG's header gives the bits of each sample.
PNG_BIT_DEPTH = 24
GIF_PROFILE = b"!\xff\x0bICCRGBG1012"
# A row of a PNG begins with the number of one of these.
_PNG_FILTERS = 5
_PNG_METADATA = re.compile(rb"eXIf|tEXt|zTXt|iTXt")
# Pillow loads every reader that it has before it tries one that is not among its first few.
_FORMATS = ("JPEG", "PNG", "GIF", "BMP", "WEBP", "TIFF", "AVIF")
# In a JPEG: the marker that starts a scan, any that ends one, and that which ends the file.
_SCAN, _END_OF_SCAN, _END = b"\xff\xda", re.compile(rb"\xff[^\0\xd0-\xd7]"), b"\xff\xd9"


@contextmanager
def open_raster(data: bytes, name: str | Message) -> Iterator[ImageFile]:
    """Open a picture, checking its size before any pixel is decoded."""
    too_large = InputError("picture-too-many-pixels", name=name, megapixels=limits.PIXELS // 10**6)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            with Pillow.open(io.BytesIO(data), formats=_FORMATS) as image:
                if image.width * image.height > limits.PIXELS:
                    raise too_large
                if image.format == "TIFF" and _is_raw_photo(image, data):
                    raise raw_photo_error(name)
                yield image
    except Pillow.DecompressionBombError:
        raise too_large from None
    except InputError:
        raise
    except Exception:  # Each decoder fails in its own way.
        corrupt = InputError("picture-corrupt", name=name, kinds=PICTURE_KINDS)
        raise unread_kind_error(name, data) or corrupt from None


def _is_raw_photo(tiff: ImageFile, data: bytes) -> bool:
    """Pillow would take the small preview at the start of a raw photo for the picture."""
    tags = tiff.getexif()
    is_preview = Tag.SubIFDs in tags and tags.get(Tag.NewSubfileType) == 1
    return is_preview or Tag.DNGVersion in tags or data[8:11] == b"CR\2"


def exif_of(image: ImageFile, data: bytes) -> Pillow.Exif:
    """Read the EXIF. Pillow would decode a whole PNG, only to see if any follows its pixels."""
    has_none_after_pixels = image.format == "PNG" and not _PNG_METADATA.search(
        data, data.rfind(b"IDAT")
    )
    return Pillow.Image.getexif(image) if has_none_after_pixels else image.getexif()


def viewing_exif(image: ImageFile, data: bytes) -> Pillow.Exif:
    """Make a new EXIF that holds only the orientation, and is empty for an upright picture."""
    exif, orientation = Pillow.Exif(), exif_of(image, data).get(Tag.Orientation)
    if orientation in range(2, 9):
        exif[Tag.Orientation] = orientation
    return exif


def bmp_profile(bmp: bytes) -> bytes:
    """Read the colour profile that a BMP may hold, which Pillow passes over."""
    if bmp[14] != 124 or bmp[70:74] != b"DEBM":
        return b""
    start, length = struct.unpack_from("<II", bmp, 126)
    return bmp[14 + start :][:length]


def gif_profile(gif: bytes) -> bytes:
    """Read the colour profile that a GIF may hold, in blocks that each begin with their length."""
    blocks, parts = io.BytesIO(gif.partition(GIF_PROFILE)[2]), []
    while length := int.from_bytes(blocks.read(1)):
        parts.append(blocks.read(length))
    return b"".join(parts)


def whole_jpeg(data: bytes, name: str) -> Bitmap:
    """Take a JPEG as it is, after decoding it at an eighth of its size to find any damage."""
    with open_raster(_without_last_scan(data), name) as image:
        size = image.size
        image.draft(None, (1, 1))
        image.load()
    return Bitmap(*size, data, jpeg=True)


def whole_png(data: bytes, name: str) -> Bitmap | None:
    """Take an RGB picture's packed pixels as they are, if it is a PNG that a PDF can hold."""
    with open_raster(data, name) as image:
        extras = image.info.keys() & {"interlace", "transparency", "loop"}
        if image.format != "PNG" or data[PNG_BIT_DEPTH] != 8 or extras:
            return None
        packed = b"".join(body for kind, body in png_chunks(data) if kind == b"IDAT")
        is_intact = _holds_only_rows(packed, 1 + 3 * image.width, image.height)
        return Bitmap(*image.size, packed, jpeg=False, filtered=True) if is_intact else None


def _holds_only_rows(packed: bytes, row_bytes: int, count: int) -> bool:
    """Tell whether a PNG's pixels are all there, with nothing after them."""
    stream = zlib.decompressobj()
    try:
        rows = stream.decompress(packed, row_bytes * count + 1)
    except zlib.error:
        return False
    is_exact = len(rows) == row_bytes * count and stream.eof and not stream.unused_data
    return is_exact and max(rows[::row_bytes]) < _PNG_FILTERS


def _without_last_scan(jpeg: bytes) -> bytes:
    """Cut out the last scan, for a quicker check. A decoder takes any bytes as a scan."""
    header = jpeg.rfind(_SCAN) + len(_SCAN)
    start = header + int.from_bytes(jpeg[header : header + 2])
    end = _END_OF_SCAN.search(jpeg, start)
    return jpeg[:start] + jpeg[end.start() :] if end and end[0] == _END else jpeg


def png_chunks(png: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Yield each chunk's kind and data, which lie between its length and its checksum."""
    at = len(PNG_SIGNATURE)
    while (kind := png[at + 4 : at + 8]) not in (b"IEND", b""):
        end = at + 8 + int.from_bytes(png[at : at + 4])
        yield kind, png[at + 8 : end]
        at = end + 4
