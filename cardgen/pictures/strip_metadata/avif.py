"""Strip an AVIF, or find its crop. Its boxes list items: images, EXIF, XMP and thumbnails."""

import io
import struct
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from cardgen.core.geometry import PixelSize

_IMAGE_TYPES = {b"av01", b"grid", b"iovl", b"iden"}
_CODING = {b"av1C", b"a1op", b"a1lx", b"lsel", b"ispe", b"pixi", b"auxC"}
_VIEWING = {b"colr", b"clli", b"mdcv", b"irot", b"imir", b"clap", b"pasp"}
# From an image to its tiles, from its alpha to it, and from it to an alpha that it is scaled by.
_TILES, _ALPHA, _PREMULTIPLIED = b"dimg", b"auxl", b"prem"
_BRANDS = b"avif\0\0\0\0avifmif1miaf"
_HANDLER = bytes(8) + b"pict" + bytes(13)


class _Reference(NamedTuple):
    kind: bytes
    source: int
    targets: tuple[int, ...]


class _Property(NamedTuple):
    box: bytes
    essential: bool


class _Fields(io.BytesIO):
    """Reads the numbers in a box that begins with a version and flags."""

    def __init__(self, body: bytes) -> None:
        super().__init__(body)
        self.version, self.flags = self.number(1), self.number(3)

    def number(self, size: int) -> int:
        if len(data := self.read(size)) < size:
            raise ValueError("a box is cut short")
        return int.from_bytes(data)

    def id(self, wide_from_version: int = 1) -> int:
        return self.number(4 if self.version >= wide_from_version else 2)


def stripped_avif(data: bytes) -> bytes:
    """Keep the primary image, with its tiles and alpha. Of an animation, that is one frame."""
    meta = _meta(data)
    primary, types = _Fields(meta[b"pitm"]).id(), dict(_item_types(meta[b"iinf"]))
    properties = dict(_properties(meta[b"iprp"]))
    references = list(_references(meta[b"iref"])) if b"iref" in meta else []
    items = [i for i in _parts_of(primary, references, properties) if types[i] in _IMAGE_TYPES]
    contents = dict(_contents(meta[b"iloc"], items, data, meta.get(b"idat", b"")))
    described = (
        packed_box(b"hdlr", _HANDLER)
        + packed_box(b"pitm", struct.pack(">4xH", primary))
        + _item_list({item: types[item] for item in items})
        + _reference_list([r for r in references if {r.source, *r.targets} <= {*items}])
        + _property_list({item: properties.get(item, []) for item in items})
    )

    def head(start: int) -> bytes:
        located = bytes(4) + described + _location_list(contents, start)
        return packed_box(b"ftyp", _BRANDS) + packed_box(b"meta", located)

    return head(len(head(0)) + 8) + packed_box(b"mdat", b"".join(contents.values()))


def avif_crop(data: bytes, size: PixelSize) -> tuple[int, int, int, int] | None:
    """Return the edges of the part that is to be shown, if the file marks one. Pillow shows all."""
    if b"clap" not in data:
        return None
    meta = _meta(data)
    own = dict(_properties(meta[b"iprp"])).get(_Fields(meta[b"pitm"]).id(), ())
    for box in (each.box for each in own if each.box[4:8] == b"clap"):
        width, height, across, down = (n / d for n, d in struct.iter_unpack(">iI", box[8:]))
        left, top = round((size[0] - width) / 2 + across), round((size[1] - height) / 2 + down)
        right, bottom = left + round(width), top + round(height)
        if 0 <= left < right <= size[0] and 0 <= top < bottom <= size[1]:
            return left, top, right, bottom
    return None


def _meta(data: bytes) -> dict[bytes, bytes]:
    return dict(boxes(dict(boxes(data))[b"meta"][4:]))


def _parts_of(
    primary: int, references: list[_Reference], properties: Mapping[int, list[_Property]]
) -> list[int]:
    def is_alpha(item: int) -> bool:
        return any(b"auxiliary:alpha" in each.box for each in properties.get(item, ()))

    items = {primary}
    for _ in range(2):  # The second pass finds the alpha's tiles, or the tiles' alphas.
        for kind, source, targets in references:
            if kind == _TILES and source in items:
                items.update(targets)
            elif kind == _ALPHA and items & {*targets} and is_alpha(source):
                items.add(source)
    return sorted(items)


def boxes(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Yield the kind and the content of each box in a row of them."""
    at = 0
    while at + 8 <= len(data):
        (size, kind), header = struct.unpack_from(">I4s", data, at), 8
        if size == 1:
            size, header = int.from_bytes(data[at + 8 : at + 16]), 16
        end = at + size if size >= header else len(data)
        yield kind, data[at + header : end]
        at = end


def _item_types(body: bytes) -> Iterator[tuple[int, bytes]]:
    listed = _Fields(body)
    listed.id()
    for _, entry in boxes(listed.read()):
        fields = _Fields(entry)
        yield fields.id(wide_from_version=3), fields.read(6)[2:]


def _references(body: bytes) -> Iterator[_Reference]:
    for kind, entry in boxes(body[4:]):
        if kind in (_TILES, _ALPHA, _PREMULTIPLIED):
            fields = _Fields(body[:4] + entry)
            yield _Reference(kind, fields.id(), tuple(fields.id() for _ in range(fields.number(2))))


def _properties(body: bytes) -> Iterator[tuple[int, list[_Property]]]:
    listed = list(boxes(dict(boxes(body))[b"ipco"]))
    kept = {n: packed_box(*box) for n, box in enumerate(listed, 1) if box[0] in _CODING | _VIEWING}
    for fields in (_Fields(entry) for kind, entry in boxes(body) if kind == b"ipma"):
        size, essential = (2, 0x8000) if fields.flags & 1 else (1, 0x80)
        for _ in range(fields.number(4)):
            item = fields.id()
            marks = [divmod(fields.number(size), essential) for _ in range(fields.number(1))]
            yield item, [_Property(kept[n], bool(flag)) for flag, n in marks if n in kept]


def _contents(
    body: bytes, items: list[int], file: bytes, inline: bytes
) -> Iterator[tuple[int, bytes]]:
    """Gather each item's bytes, which lie in the file at large or `inline` in the meta box."""
    fields, room = _Fields(body), 2 * len(file)
    offset_size, length_size = divmod(fields.number(1), 16)
    base_size, index_size = divmod(fields.number(1), 16)
    for _ in range(fields.id(wide_from_version=2)):
        item = fields.id(wide_from_version=2)
        source = inline if fields.version and fields.number(2) & 15 else file
        fields.number(2)
        base, pieces = fields.number(base_size), []
        for _ in range(fields.number(2)):
            fields.number(index_size if fields.version else 0)
            start, length = base + fields.number(offset_size), fields.number(length_size)
            pieces.append(source[start : start + length if length else None])
            if (room := room - len(pieces[-1])) < 0:
                raise ValueError("the items overlap")
        if item in items:
            yield item, b"".join(pieces)


def packed_box(kind: bytes, body: bytes) -> bytes:
    return (len(body) + 8).to_bytes(4) + kind + body


def _item_list(types: Mapping[int, bytes]) -> bytes:
    entries = (packed_box(b"infe", struct.pack(">B3xH2x4sx", 2, *entry)) for entry in types.items())
    return packed_box(b"iinf", struct.pack(">4xH", len(types)) + b"".join(entries))


def _reference_list(references: list[_Reference]) -> bytes:
    entries = (
        packed_box(kind, struct.pack(f">HH{len(targets)}H", source, len(targets), *targets))
        for kind, source, targets in references
    )
    return packed_box(b"iref", bytes(4) + b"".join(entries)) if references else b""


def _property_list(properties: Mapping[int, list[_Property]]) -> bytes:
    listed = list(dict.fromkeys(each.box for own in properties.values() for each in own))
    entries = struct.pack(">II", 1, len(properties))
    for item, own in properties.items():
        marks = (listed.index(box) + 1 | essential << 15 for box, essential in own)
        entries += struct.pack(f">HB{len(own)}H", item, len(own), *marks)
    return packed_box(b"iprp", packed_box(b"ipco", b"".join(listed)) + packed_box(b"ipma", entries))


def _location_list(contents: Mapping[int, bytes], start: int) -> bytes:
    entries = struct.pack(">4xBxH", 0x44, len(contents))
    for item, content in contents.items():
        entries += struct.pack(">H2xHII", item, 1, start, len(content))
        start += len(content)
    return packed_box(b"iloc", entries)
