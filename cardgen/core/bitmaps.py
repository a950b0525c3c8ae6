"""A Scene's bitmaps, to and from Pillow images."""

import io
import zlib

from PIL import Image as Pillow

from cardgen.core.colors import Color
from cardgen.core.scene import Bitmap


def decoded(bitmap: Bitmap) -> Pillow.Image:
    """Return a bitmap's colours, without its alpha."""
    if bitmap.jpeg:
        return Pillow.open(io.BytesIO(bitmap.data)).convert("RGB")
    if bitmap.filtered:
        return Pillow.frombytes("RGB", (bitmap.width, bitmap.height), bitmap.data, "zip", "RGB")
    return Pillow.frombytes("RGB", (bitmap.width, bitmap.height), zlib.decompress(bitmap.data))


def as_file(bitmap: Bitmap) -> tuple[str, bytes]:
    """Return a media type, and the bitmap as a file of that type."""
    if bitmap.jpeg:
        return "image/jpeg", bitmap.data
    image = decoded(bitmap)
    if bitmap.alpha:
        image.putalpha(Pillow.frombytes("L", image.size, zlib.decompress(bitmap.alpha)))
    image.save(buffer := io.BytesIO(), "PNG")
    return "image/png", buffer.getvalue()


def encode(image: Pillow.Image, lossy: bool) -> Bitmap:
    """Compress an image. With `lossy`, an opaque photograph becomes a fine JPEG."""
    alpha = None
    if image.mode == "RGBA":
        mask = image.getchannel("A")
        alpha = None if mask.getextrema() == (255, 255) else zlib.compress(mask.tobytes())
        image = image.convert("RGB")
    if lossy and not alpha and not has_few_colors(image):
        return as_jpeg(image)
    return Bitmap(*image.size, zlib.compress(image.tobytes(), 5), False, alpha)


def as_jpeg(image: Pillow.Image) -> Bitmap:
    image.save(buffer := io.BytesIO(), "JPEG", quality=92, subsampling=0)
    return Bitmap(*image.size, buffer.getvalue(), jpeg=True)


def has_few_colors(image: Pillow.Image) -> bool:
    """Tell whether an image is flat artwork, which a JPEG would smudge."""
    return image.getcolors(4096) is not None


def painted(cover: Pillow.Image, color: Color) -> Pillow.Image:
    """Return an image of one colour, whose alpha is the grey image `cover`."""
    image = Pillow.new("RGBA", cover.size, color.hex)
    image.putalpha(cover if color.alpha == 1 else cover.point(lambda value: value * color.alpha))
    return image
