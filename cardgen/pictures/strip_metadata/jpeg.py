"""Strip a JPEG, which is a row of segments that each begin with a marker."""

import re
import struct
from collections.abc import Iterator
from typing import NamedTuple

from PIL.ExifTags import Base as Tag
from PIL.ImageFile import ImageFile

from cardgen.pictures.color_profiles import profile_of
from cardgen.pictures.raster_files import viewing_exif

_START, _END, _SCAN = 0xD8, 0xD9, 0xDA
_JFIF, _EXIF, _PROFILE, _ADOBE = 0xE0, 0xE1, 0xE2, 0xEE
_TABLES = {0xC4, 0xCC, 0xDB, 0xDC, 0xDD}
_FRAMES = set(range(0xC0, 0xD0)) - _TABLES - {0xC8}
_CODING = {*_FRAMES, *_TABLES, _SCAN, _END}
# Any marker but a restart, which is part of a scan.
_MARKER = re.compile(rb"\xff[^\0\x01\xd0-\xd7\xff]")
# Of a JFIF segment before its thumbnail, and of a whole Adobe one.
_HEADER_BYTES = 12
_NO_THUMBNAIL = b"\0\0"
# So much of a colour profile fits in one segment.
_PROFILE_BYTES = 65_519


class _Segment(NamedTuple):
    marker: int
    body: bytes
    scan: bytes = b""

    def packed(self) -> bytes:
        if self.marker == _END:
            return bytes((0xFF, _END))
        return struct.pack(">BBH", 0xFF, self.marker, len(self.body) + 2) + self.body + self.scan


def stripped_jpeg(data: bytes) -> bytes:
    """Keep only what decodes the first image: its tables, its scans and its colour markers."""
    return _packed(_kept_segments(data))


def viewable_jpeg(image: ImageFile, data: bytes) -> bytes:
    """Strip it, and then state its orientation, colour profile and density anew."""
    segments, exif = _kept_segments(data), viewing_exif(image, data)
    header = [segment for segment in segments if segment.marker == _JFIF][:1]
    if dpi := _density_outside_jfif(image):
        if header or _is_ycbcr(image, segments):
            header = [_Segment(_JFIF, b"JFIF\0\1\1\1" + struct.pack(">HH2x", dpi, dpi))]
        else:
            exif.update({Tag.XResolution: dpi, Tag.YResolution: dpi, Tag.ResolutionUnit: 2})
    header += [_Segment(_EXIF, exif.tobytes())] if exif else []
    rest = (segment for segment in segments if segment.marker != _JFIF)
    return _packed([*header, *_profile_segments(profile_of(image, data)), *rest])


def _packed(segments: list[_Segment]) -> bytes:
    return b"\xff\xd8" + b"".join(map(_Segment.packed, segments))


def _kept_segments(data: bytes) -> list[_Segment]:
    kept = []
    for segment in _segments(data):
        marker, body, _ = segment
        if marker == _JFIF and body.startswith(b"JFIF\0"):
            kept.append(_Segment(marker, body[:_HEADER_BYTES] + _NO_THUMBNAIL))
        elif marker == _ADOBE and body.startswith(b"Adobe"):
            kept.append(_Segment(marker, body[:_HEADER_BYTES]))
        elif marker in _CODING:
            kept.append(segment)
    return kept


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


def _profile_segments(profile: bytes) -> Iterator[_Segment]:
    starts = range(0, len(profile), _PROFILE_BYTES)
    for number, start in enumerate(starts, start=1):
        part = profile[start : start + _PROFILE_BYTES]
        yield _Segment(_PROFILE, b"ICC_PROFILE\0" + bytes((number, len(starts))) + part)


def _density_outside_jfif(image: ImageFile) -> int | None:
    """Return the dpi that only the EXIF states. Pillow says 72 where that states none."""
    dpi = round(float(image.info.get("dpi", (0,))[0]))
    is_in_jfif = image.info.get("jfif_unit") in (1, 2)
    return dpi if not is_in_jfif and dpi != 72 and 0 < dpi <= 0xFFFF else None


def _is_ycbcr(image: ImageFile, segments: list[_Segment]) -> bool:
    """Tell whether the samples are of the kind that a JFIF header would declare them to be."""
    is_named_rgb = any(s.marker in _FRAMES and s.body[6::3] == b"RGB" for s in segments)
    return image.mode != "CMYK" and image.info.get("adobe_transform", 1) == 1 and not is_named_rgb
