"""Strip a BMP, which has no place for notes but may carry bytes before or after its pixels."""

import struct

from cardgen.pictures.raster_files import bmp_profile

_FILE_HEADER_BYTES = 14
# The lengths of the oldest header, the usual one, and the one with a colour profile.
_CORE, _INFO, _V5 = 12, 40, 124
_RUN_LENGTHS, _BIT_FIELDS = (1, 2), 3
_COLOR_SPACE, _PROFILE_PLACE = slice(56, 60), slice(112, 120)


def stripped_bmp(data: bytes) -> bytes:
    """Keep the header, the palette, the pixels and any colour profile."""
    start, header_bytes = struct.unpack_from("<II", data, 10)
    table_bytes, pixel_bytes = _lengths(data[_FILE_HEADER_BYTES:], header_bytes)
    tables_end = _FILE_HEADER_BYTES + header_bytes + table_bytes
    if start == _FILE_HEADER_BYTES + header_bytes:  # Some programs forget to count the palette.
        start = tables_end
    header = bytearray(data[_FILE_HEADER_BYTES : min(start, tables_end)])
    pixels, profile = data[start:][:pixel_bytes], bmp_profile(data)
    if header_bytes == _V5:
        place = len(header) + len(pixels) if profile else 0
        header[_PROFILE_PLACE] = struct.pack("<II", place, len(profile))
        if header[_COLOR_SPACE] == b"KNIL":  # It gave the path of a profile.
            header[_COLOR_SPACE] = b"BGRs"
    start = _FILE_HEADER_BYTES + len(header)
    file_header = struct.pack("<2sI4xI", b"BM", start + len(pixels) + len(profile), start)
    return b"".join((file_header, header, pixels, profile))


def _lengths(header: bytes, header_bytes: int) -> tuple[int, int | None]:
    """Give the bytes of the palette or masks, and those of the pixels if the header tells."""
    if header_bytes == _CORE:
        width, height, bits = struct.unpack_from("<HH2xH", header, 4)
        packing, packed_bytes, colors, color_bytes = 0, 0, 0, 3
    else:
        fields = struct.unpack_from("<ii2xHII8xI", header, 4)
        width, height, bits, packing, packed_bytes, colors, color_bytes = *fields, 4
    masks = 12 if packing == _BIT_FIELDS and header_bytes == _INFO else 0
    palette = (colors or 1 << bits) * color_bytes if bits <= 8 else 0
    rows = (width * bits + 31) // 32 * 4 * abs(height)
    return masks + palette, (packed_bytes or None) if packing in _RUN_LENGTHS else rows
