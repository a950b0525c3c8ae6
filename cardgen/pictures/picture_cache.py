"""Keep on disk what is made of a large picture. It is found by the file's bytes, not its name."""

import json
from collections.abc import Callable

import PIL

from cardgen.core import limits
from cardgen.core.geometry import Box
from cardgen.core.scene import Bitmap, Image
from cardgen.host.interface import Host

# Count this up whenever the same recipe comes to give other pixels.
_VERSION = 2


def kept(host: Host, digest: str, recipe: str, make: Callable[[], Image]) -> Image:
    """`recipe` tells all that decides the result, apart from the file with that `digest`."""
    source = f"{_VERSION} {digest} {recipe} {PIL.__version__}".encode()
    stored = host.cached("picture", source, lambda: _packed(make()), limits.PICTURE_CACHE_BYTES)
    return _unpacked(stored)


def _packed(image: Image) -> bytes:
    bitmap = image.bitmap
    about = bitmap.width, bitmap.height, bitmap.jpeg, bitmap.filtered, len(bitmap.data), image.box
    return b"".join((json.dumps(about).encode(), b"\n", bitmap.data, bitmap.alpha or b""))


def _unpacked(stored: bytes) -> Image:
    about, _, pixels = stored.partition(b"\n")
    width, height, jpeg, filtered, length, box = json.loads(about)
    bitmap = Bitmap(width, height, pixels[:length], jpeg, pixels[length:] or None, filtered)
    return Image(bitmap, Box(*box))
