"""Strip a TIFF, which is a directory of tags that point to values and to strips of pixels."""

import struct
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from cardgen.pictures.strip_metadata.jpeg import stripped_jpeg

_COMPRESSION, _JPEG, _JPEG_TABLES = 259, 7, 347
# The tags of offsets, each with that of their lengths: strips, tiles, and an old-style JPEG.
_PIECES = {273: 279, 324: 325, 513: 514}
_LAYOUT = {256, 257, 258, 259, 266, 274, 277, 278, 284, 292, 293, 317, 322, 323, 338, 339, 512}
_COLORS = {262, 301, 318, 319, 320, 332, 340, 341, 529, 530, 531, 532, 34675}
_DENSITY = {282, 283, 296}
_KEPT = {*_LAYOUT, *_COLORS, *_DENSITY, _JPEG_TABLES, *_PIECES, *_PIECES.values()}
# The struct code of each type of value. A fraction is as long as a 64-bit number.
_CODES = dict(enumerate("BBHIQbBhiqfdI", start=1)) | {16: "Q", 17: "q"}
_LONG, _UNDEFINED = 4, 7
_HEADER_BYTES = 8


class _Field(NamedTuple):
    type: int
    length: int
    value: bytes

    def numbers(self, order: str) -> tuple[int, ...]:
        return struct.unpack(f"{order}{self.length}{_CODES[self.type]}", self.value)


def stripped_tiff(data: bytes) -> bytes:
    """Keep the first image, which is the one that is printed. Later ones may be thumbnails."""
    order = "<" if data.startswith(b"II") else ">"
    fields, pixels = dict(_kept_fields(data, order)), b""
    is_jpeg = _COMPRESSION in fields and fields[_COMPRESSION].numbers(order) == (_JPEG,)
    if _JPEG_TABLES in fields:
        tables = stripped_jpeg(fields[_JPEG_TABLES].value)
        fields[_JPEG_TABLES] = _Field(_UNDEFINED, len(tables), tables)
    for offsets in sorted(_PIECES.keys() & fields.keys()):
        lengths = _PIECES[offsets]
        places = zip(fields[offsets].numbers(order), fields[lengths].numbers(order), strict=True)
        pieces = _pieces(data, list(places))
        pieces = list(map(stripped_jpeg, pieces)) if is_jpeg else pieces
        starts = accumulate(map(len, pieces[:-1]), initial=_HEADER_BYTES + len(pixels))
        fields[offsets] = _longs(list(starts), order)
        fields[lengths] = _longs(list(map(len, pieces)), order)
        pixels += b"".join(pieces)
    pixels += bytes(len(pixels) % 2)
    directory_at = _HEADER_BYTES + len(pixels)
    header = data[:2] + struct.pack(f"{order}HI", 42, directory_at)
    return header + pixels + _directory(fields, directory_at, order)


def _kept_fields(data: bytes, order: str) -> Iterator[tuple[int, _Field]]:
    is_big = 43 in data[2:4]
    count_code, offset_code, room = ("Q", "Q", 8) if is_big else ("H", "I", 4)
    (at,) = struct.unpack_from(order + offset_code, data, room)
    (count,) = struct.unpack_from(order + count_code, data, at)
    entry = struct.Struct(f"{order}HH{offset_code}{room}s")
    entries = data[at + struct.calcsize(count_code) :][: count * entry.size]
    for tag, kind, length, value in entry.iter_unpack(entries):
        if tag in _KEPT and kind in _CODES:
            size = length * struct.calcsize(order + _CODES[kind])
            (start,) = struct.unpack(order + offset_code, value)
            value = value[:size] if size <= room else data[start : start + size]
            yield tag, _Field(kind, length, value)


def _pieces(data: bytes, places: list[tuple[int, int]]) -> list[bytes]:
    if sum(length for _, length in places) > 2 * len(data):
        raise ValueError("the strips overlap, or reach far beyond the file")
    return [data[start : start + length] for start, length in places]


def _longs(numbers: list[int], order: str) -> _Field:
    return _Field(_LONG, len(numbers), struct.pack(f"{order}{len(numbers)}I", *numbers))


def _directory(fields: dict[int, _Field], at: int, order: str) -> bytes:
    """Pack the entries, and after them the values that are too long to lie in an entry."""
    entries, values = struct.pack(f"{order}H", len(fields)), b""
    values_at = at + 2 + 12 * len(fields) + 4
    for tag, (kind, length, value) in sorted(fields.items()):
        held = value if len(value) <= 4 else struct.pack(f"{order}I", values_at + len(values))
        entries += struct.pack(f"{order}HHI4s", tag, kind, length, held)
        values += value + bytes(len(value) % 2) if len(value) > 4 else b""
    return entries + bytes(4) + values
