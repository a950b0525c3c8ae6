"""Strip a WebP, which is a RIFF file: chunks within a chunk."""

from collections.abc import Iterator

_PIXELS = {b"VP8 ", b"VP8L", b"ALPH"}
_KEPT = {*_PIXELS, b"ICCP", b"ANIM"}
# In the first byte of the VP8X chunk.
_HAS_EXIF, _HAS_XMP = 0x08, 0x04
_FRAME_HEADER_BYTES = 16


def stripped_webp(data: bytes, exif: bytes) -> bytes:
    """Keep the pixels and the colour profile, and add `exif`."""
    _, content = next(_chunks(data))
    kept = [b"WEBP"]
    for kind, body in _chunks(content[4:]):
        if kind == b"VP8X":
            flags = body[0] & ~(_HAS_EXIF | _HAS_XMP) | (_HAS_EXIF if exif else 0)
            kept.append(_packed(kind, bytes([flags]) + body[1:10]))
        elif kind == b"ANMF":
            inner = _chunks(body[_FRAME_HEADER_BYTES:])
            frame = b"".join(_packed(*chunk) for chunk in inner if chunk[0] in _PIXELS)
            kept.append(_packed(kind, body[:_FRAME_HEADER_BYTES] + frame))
        elif kind in _KEPT:
            kept.append(_packed(kind, body))
    return _packed(b"RIFF", b"".join(kept) + (_packed(b"EXIF", exif) if exif else b""))


def _chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    at = 0
    while at + 8 <= len(data):
        size = int.from_bytes(data[at + 4 : at + 8], "little")
        yield data[at : at + 4], data[at + 8 : at + 8 + size]
        at += 8 + size + size % 2


def _packed(kind: bytes, body: bytes) -> bytes:
    return kind + len(body).to_bytes(4, "little") + body + bytes(len(body) % 2)
