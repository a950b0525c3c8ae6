"""Strip a JPEG, which is a row of segments that each begin with a marker."""

import re
import struct
from collections.abc import Iterator
from typing import NamedTuple

_START, _END, _SCAN = 0xD8, 0xD9, 0xDA
_JFIF, _EXIF, _PROFILE, _ADOBE = 0xE0, 0xE1, 0xE2, 0xEE
_TABLES = {0xC4, 0xCC, 0xDB, 0xDC, 0xDD}
_FRAMES = set(range(0xC0, 0xD0)) - _TABLES - {0xC8}
# Any marker but a restart, which is part of a scan.
_MARKER = re.compile(rb"\xff[^\0\x01\xd0-\xd7\xff]")
# Of a JFIF segment before its thumbnail, and of a whole Adobe one.
_HEADER_BYTES = 12


class _Segment(NamedTuple):
    marker: int
    body: bytes
    scan: bytes = b""

    def packed(self) -> bytes:
        return struct.pack(">BBH", 0xFF, self.marker, len(self.body) + 2) + self.body + self.scan


def stripped_jpeg(data: bytes, exif: bytes = b"", dpi: tuple[float, float] | None = None) -> bytes:
    """Keep the first image's tables, scans, colour markers and density, and add `exif`."""
    segments = list(_segments(data))
    added = [_jfif(segments, dpi), _Segment(_EXIF, b"Exif\0\0" + exif) if exif else None]
    kept = filter(None, (*added, *map(_kept, segments)))
    # One that was cut short must still be seen to be.
    end = b"\xff\xd9" if segments and segments[-1].marker == _END else b""
    return b"".join((b"\xff\xd8", *map(_Segment.packed, kept), end))


def _segments(data: bytes) -> Iterator[_Segment]:
    at = 2
    while (found := _MARKER.search(data, at)) and (marker := found[0][1]) != _START:
        if marker == _END:
            yield _Segment(marker, b"")
            return
        start = found.end()
        at = end = start + max(2, int.from_bytes(data[start : start + 2]))
        if marker == _SCAN:
            at = after.start() if (after := _MARKER.search(data, end)) else len(data)
        yield _Segment(marker, data[start + 2 : end], data[end:at])


def _kept(segment: _Segment) -> _Segment | None:
    marker, body, _ = segment
    if marker == _ADOBE and body.startswith(b"Adobe"):
        return _Segment(marker, body[:_HEADER_BYTES])
    is_profile = marker == _PROFILE and body.startswith(b"ICC_PROFILE\0")
    return segment if is_profile or marker in {*_FRAMES, *_TABLES, _SCAN} else None


def _jfif(segments: list[_Segment], dpi: tuple[float, float] | None) -> _Segment | None:
    """Make a header with no thumbnail. A density that only the EXIF gave moves into it."""
    own = next((s.body for s in segments if s.marker == _JFIF and s.body[:5] == b"JFIF\0"), b"")
    has_density = own[7:8] in (b"\1", b"\2")
    if dpi and not has_density and (own or not _is_rgb(segments)):
        across, down = (min(max(1, round(float(each))), 0xFFFF) for each in dpi)
        own = b"JFIF\0\1\1\1" + struct.pack(">HH", across, down)
    return _Segment(_JFIF, own[:_HEADER_BYTES] + b"\0\0") if own else None


def _is_rgb(segments: list[_Segment]) -> bool:
    """Tell whether the samples may be other than YCbCr, which a JFIF header would declare."""
    return any(
        (marker == _ADOBE and body[11:12] != b"\1") or (marker in _FRAMES and body[6::3] == b"RGB")
        for marker, body, _ in segments
    )
