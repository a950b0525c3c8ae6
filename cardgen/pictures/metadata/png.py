"""Strip a PNG, which is a row of chunks."""

import zlib
from collections.abc import Iterable, Iterator

from cardgen.pictures.raster_files import PNG_SIGNATURE, png_chunks

_PIXELS = {b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"acTL", b"fcTL", b"fdAT"}
_COLORS = {b"iCCP", b"sRGB", b"gAMA", b"cHRM", b"cICP", b"mDCV", b"cLLI", b"sBIT"}
_KEPT = {*_PIXELS, *_COLORS, b"pHYs"}
# Inflated at one time. They may grow a thousandfold.
_STEP_BYTES = 16_384


def stripped_png(data: bytes, exif: bytes) -> bytes:
    """Keep the pixels, colour chunks and density, and add `exif`."""
    kept = _to_end_of_pixels(chunk for chunk in png_chunks(data) if chunk[0] in _KEPT)
    header, *rest = (_packed(kind, body) for kind, body in kept)
    added = _packed(b"eXIf", exif) if exif else b""
    return b"".join((PNG_SIGNATURE, header, added, *rest, _packed(b"IEND", b"")))


def _to_end_of_pixels(chunks: Iterable[tuple[bytes, bytes]]) -> Iterator[tuple[bytes, bytes]]:
    """Drop any bytes that the IDAT chunks hold after their one deflated stream."""
    stream = zlib.decompressobj()
    for kind, body in chunks:
        if kind != b"IDAT":
            yield kind, body
        elif not stream.eof:
            at = 0
            while at < len(body) and not stream.eof:
                stream.decompress(body[at : (at := at + _STEP_BYTES)])
            yield kind, body[: min(at, len(body)) - len(stream.unused_data)]


def _packed(kind: bytes, body: bytes) -> bytes:
    if kind == b"iCCP":  # The profile's label is free text.
        body = b"ICC Profile" + body[body.index(0) :]
    return len(body).to_bytes(4) + kind + body + zlib.crc32(kind + body).to_bytes(4)
