"""Strip a GIF, which is a header and then frames and extensions."""

from cardgen.pictures.raster_files import GIF_PROFILE

_EXTENSION, _FRAME, _END = b"!", b",", b";"
_HEADER_BYTES, _FRAME_HEADER_BYTES = 13, 10
# A frame's transparency and delay, the animation's repeats, and a colour profile.
_KEPT_EXTENSIONS = (b"!\xf9\x04", b"!\xff\x0bNETSCAPE2.0", GIF_PROFILE)


def stripped_gif(data: bytes) -> bytes:
    """Keep the palettes and the frames."""
    at = _HEADER_BYTES + _palette_bytes(data[10])
    kept = [data[:at]]
    while (kind := data[at : at + 1]) not in (_END, b""):
        start, at = at, at + 1
        if kind == _EXTENSION:
            at = _after_blocks(data, start + 2)
        elif kind == _FRAME:
            palette = start + _FRAME_HEADER_BYTES
            at = _after_blocks(data, palette + _palette_bytes(data[palette - 1]) + 1)
        if kind == _FRAME or data.startswith(_KEPT_EXTENSIONS, start):
            kept.append(data[start:at])
    return b"".join((*kept, _END))


def _palette_bytes(flags: int) -> int:
    return 3 * (2 << (flags & 7)) if flags & 0x80 else 0


def _after_blocks(data: bytes, at: int) -> int:
    """Find the end of a run of blocks. Each begins with its length, and the last is empty."""
    while at < len(data) and data[at]:
        at += 1 + data[at]
    return at + 1
