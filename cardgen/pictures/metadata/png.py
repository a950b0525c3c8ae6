"""Strip a PNG, which is a row of chunks."""

import zlib

from cardgen.pictures.raster_files import PNG_SIGNATURE, png_chunks

_PIXELS = {b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"acTL", b"fcTL", b"fdAT"}
_COLORS = {b"iCCP", b"sRGB", b"gAMA", b"cHRM", b"cICP", b"mDCV", b"cLLI", b"sBIT"}
_KEPT = {*_PIXELS, *_COLORS, b"pHYs"}


def stripped_png(data: bytes, exif: bytes) -> bytes:
    """Keep the pixels, colour chunks and density, and add `exif`."""
    header, *rest = (_packed(kind, body) for kind, body in png_chunks(data) if kind in _KEPT)
    added = _packed(b"eXIf", exif) if exif else b""
    return b"".join((PNG_SIGNATURE, header, added, *rest, _packed(b"IEND", b"")))


def _packed(kind: bytes, body: bytes) -> bytes:
    if kind == b"iCCP":  # The profile's label is free text.
        body = b"ICC Profile" + body[body.index(0) :]
    return len(body).to_bytes(4) + kind + body + zlib.crc32(kind + body).to_bytes(4)
