"""A Scene's bitmaps as Pillow images and as files."""

import io
import zlib

from PIL import Image as Pillow

from cardgen.scene import Bitmap


def decoded(bitmap: Bitmap) -> Pillow.Image:
    """The colours, without the alpha."""
    if bitmap.jpeg:
        return Pillow.open(io.BytesIO(bitmap.data)).convert("RGB")
    return Pillow.frombytes("RGB", (bitmap.width, bitmap.height), zlib.decompress(bitmap.data))


def as_file(bitmap: Bitmap) -> tuple[str, bytes]:
    """A media type and the bytes of a file of that type."""
    if bitmap.jpeg:
        return "image/jpeg", bitmap.data
    image = decoded(bitmap)
    if bitmap.alpha:
        image.putalpha(Pillow.frombytes("L", image.size, zlib.decompress(bitmap.alpha)))
    image.save(buffer := io.BytesIO(), "PNG")
    return "image/png", buffer.getvalue()


def from_image(image: Pillow.Image, jpeg: bool) -> Bitmap:
    if not jpeg:
        return Bitmap(*image.size, zlib.compress(image.convert("RGB").tobytes(), 3), jpeg=False)
    image.convert("RGB").save(buffer := io.BytesIO(), "JPEG", quality=80)
    return Bitmap(*image.size, buffer.getvalue(), jpeg=True)
