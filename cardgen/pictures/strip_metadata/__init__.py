"""Strip a picture file of all but its pixels and what is needed to show them rightly.

Each kind is rebuilt from a list of the parts to keep, so an unknown part is always dropped.
The packed pixels are copied, never encoded again.
"""

from PIL.ImageFile import ImageFile

from cardgen.core.file_kinds import looks_like_pdf
from cardgen.core.messages import Message
from cardgen.pictures.raster_files import open_raster, viewing_exif
from cardgen.pictures.strip_metadata.avif import stripped_avif
from cardgen.pictures.strip_metadata.jpeg import viewable_jpeg
from cardgen.pictures.strip_metadata.simple_formats import (
    stripped_bmp,
    stripped_gif,
    stripped_png,
    stripped_webp,
)
from cardgen.pictures.strip_metadata.tiff import stripped_tiff


def without_metadata(data: bytes, name: str | Message) -> bytes:
    """Strip a raster picture or a PDF, keeping its orientation, colours and density."""
    if looks_like_pdf(data):
        from cardgen.pictures.strip_metadata.pdf import stripped_pdf

        return stripped_pdf(data, name)
    with open_raster(data, name) as image:
        match image.format:
            case "JPEG" | "MPO":
                return viewable_jpeg(image, data)
            case "PNG":
                return stripped_png(data, _exif_chunk(image, data))
            case "WEBP":
                return stripped_webp(data, _exif_chunk(image, data))
            case "AVIF":
                return stripped_avif(data)
            case "GIF":
                return stripped_gif(data)
            case "BMP":
                return stripped_bmp(data)
            case _:
                return stripped_tiff(data)


def _exif_chunk(image: ImageFile, data: bytes) -> bytes:
    exif = viewing_exif(image, data)
    return exif.tobytes().removeprefix(b"Exif\0\0") if exif else b""
