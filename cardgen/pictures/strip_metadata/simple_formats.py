"""Strip a PNG, a WebP, a GIF or a BMP. Each is a plain row of parts, kept or dropped by kind."""

import struct
import zlib
from collections.abc import Iterable, Iterator

from cardgen.pictures.raster_files import GIF_PROFILE, PNG_SIGNATURE, bmp_profile, png_chunks

_PNG_PIXELS = {b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"acTL", b"fcTL", b"fdAT"}
_PNG_COLORS = {b"iCCP", b"sRGB", b"gAMA", b"cHRM", b"cICP", b"mDCV", b"cLLI", b"sBIT"}
_PNG_KEPT = {*_PNG_PIXELS, *_PNG_COLORS, b"pHYs"}
# Inflated at one time. They may grow a thousandfold.
_STEP_BYTES = 16_384


_WEBP_PIXELS = {b"VP8 ", b"VP8L", b"ALPH"}
_WEBP_KEPT = {*_WEBP_PIXELS, b"ICCP", b"ANIM"}
# In the first byte of the VP8X chunk.
_HAS_EXIF, _HAS_XMP = 0x08, 0x04
_WEBP_FRAME_HEADER_BYTES = 16

_GIF_EXTENSION, _GIF_FRAME, _GIF_END = b"!", b",", b";"
_GIF_HEADER_BYTES, _GIF_FRAME_HEADER_BYTES = 13, 10
# A frame's transparency and delay, the animation's repeats, and a colour profile.
_GIF_KEPT_EXTENSIONS = (b"!\xf9\x04", b"!\xff\x0bNETSCAPE2.0", GIF_PROFILE)

_BMP_FILE_HEADER_BYTES = 14
# The lengths of the oldest header, the usual one, and the one with a colour profile.
_BMP_CORE, _BMP_INFO, _BMP_V5 = 12, 40, 124
_BMP_RUN_LENGTHS, _BMP_BIT_FIELDS = (1, 2), 3
_BMP_COLOR_SPACE, _BMP_PROFILE_PLACE = slice(56, 60), slice(112, 120)


def stripped_png(data: bytes, exif: bytes) -> bytes:
    """Keep the pixels, colour chunks and density, and add `exif`."""
    kept = _to_end_of_pixels(chunk for chunk in png_chunks(data) if chunk[0] in _PNG_KEPT)
    header, *rest = (_png_chunk(kind, body) for kind, body in kept)
    added = _png_chunk(b"eXIf", exif) if exif else b""
    return b"".join((PNG_SIGNATURE, header, added, *rest, _png_chunk(b"IEND", b"")))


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


def _png_chunk(kind: bytes, body: bytes) -> bytes:
    if kind == b"iCCP":  # The profile's label is free text.
        body = b"ICC Profile" + body[body.index(0) :]
    return len(body).to_bytes(4) + kind + body + zlib.crc32(kind + body).to_bytes(4)


def stripped_webp(data: bytes, exif: bytes) -> bytes:
    """Keep the pixels and the colour profile, and add `exif`."""
    _, content = next(_webp_chunks(data))
    kept = [b"WEBP"]
    for kind, body in _webp_chunks(content[4:]):
        if kind == b"VP8X":
            flags = body[0] & ~(_HAS_EXIF | _HAS_XMP) | (_HAS_EXIF if exif else 0)
            kept.append(_webp_chunk(kind, bytes([flags]) + body[1:10]))
        elif kind == b"ANMF":
            inner = _webp_chunks(body[_WEBP_FRAME_HEADER_BYTES:])
            frame = b"".join(_webp_chunk(*chunk) for chunk in inner if chunk[0] in _WEBP_PIXELS)
            kept.append(_webp_chunk(kind, body[:_WEBP_FRAME_HEADER_BYTES] + frame))
        elif kind in _WEBP_KEPT:
            kept.append(_webp_chunk(kind, body))
    return _webp_chunk(b"RIFF", b"".join(kept) + (_webp_chunk(b"EXIF", exif) if exif else b""))


def _webp_chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    at = 0
    while at + 8 <= len(data):
        size = int.from_bytes(data[at + 4 : at + 8], "little")
        yield data[at : at + 4], data[at + 8 : at + 8 + size]
        at += 8 + size + size % 2


def _webp_chunk(kind: bytes, body: bytes) -> bytes:
    return kind + len(body).to_bytes(4, "little") + body + bytes(len(body) % 2)


def stripped_gif(data: bytes) -> bytes:
    """Keep the palettes and the frames."""
    at = _GIF_HEADER_BYTES + _gif_palette_bytes(data[10])
    kept = [data[:at]]
    while (kind := data[at : at + 1]) not in (_GIF_END, b""):
        start, at = at, at + 1
        if kind == _GIF_EXTENSION:
            at = _after_blocks(data, start + 2)
        elif kind == _GIF_FRAME:
            palette = start + _GIF_FRAME_HEADER_BYTES
            at = _after_blocks(data, palette + _gif_palette_bytes(data[palette - 1]) + 1)
        if kind == _GIF_FRAME or data.startswith(_GIF_KEPT_EXTENSIONS, start):
            kept.append(data[start:at])
    return b"".join((*kept, _GIF_END))


def _gif_palette_bytes(flags: int) -> int:
    return 3 * (2 << (flags & 7)) if flags & 0x80 else 0


def _after_blocks(data: bytes, at: int) -> int:
    """Find the end of a run of blocks. Each begins with its length, and the last is empty."""
    while at < len(data) and data[at]:
        at += 1 + data[at]
    return at + 1


def stripped_bmp(data: bytes) -> bytes:
    """Keep the header, the palette, the pixels and any colour profile."""
    start, header_bytes = struct.unpack_from("<II", data, 10)
    table_bytes, pixel_bytes = _bmp_lengths(data[_BMP_FILE_HEADER_BYTES:], header_bytes)
    tables_end = _BMP_FILE_HEADER_BYTES + header_bytes + table_bytes
    if start == _BMP_FILE_HEADER_BYTES + header_bytes:  # Some programs forget to count the palette.
        start = tables_end
    header = bytearray(data[_BMP_FILE_HEADER_BYTES : min(start, tables_end)])
    pixels, profile = data[start:][:pixel_bytes], bmp_profile(data)
    if header_bytes == _BMP_V5:
        place = len(header) + len(pixels) if profile else 0
        header[_BMP_PROFILE_PLACE] = struct.pack("<II", place, len(profile))
        if header[_BMP_COLOR_SPACE] == b"KNIL":  # It gave the path of a profile.
            header[_BMP_COLOR_SPACE] = b"BGRs"
    start = _BMP_FILE_HEADER_BYTES + len(header)
    file_header = struct.pack("<2sI4xI", b"BM", start + len(pixels) + len(profile), start)
    return b"".join((file_header, header, pixels, profile))


def _bmp_lengths(header: bytes, header_bytes: int) -> tuple[int, int | None]:
    """Return the bytes of the palette or masks, and those of the pixels if the header tells."""
    if header_bytes == _BMP_CORE:
        width, height, bits = struct.unpack_from("<HH2xH", header, 4)
        packing, packed_bytes, colors, color_bytes = 0, 0, 0, 3
    else:
        fields = struct.unpack_from("<ii2xHII8xI", header, 4)
        width, height, bits, packing, packed_bytes, colors, color_bytes = *fields, 4
    masks = 12 if packing == _BMP_BIT_FIELDS and header_bytes == _BMP_INFO else 0
    palette = (colors or 1 << bits) * color_bytes if bits <= 8 else 0
    rows = (width * bits + 31) // 32 * 4 * abs(height)
    return masks + palette, (packed_bytes or None) if packing in _BMP_RUN_LENGTHS else rows
