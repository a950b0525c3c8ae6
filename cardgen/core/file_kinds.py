"""Kinds of file: the endings of those that are read, and the names of pictures that are not."""

import re
from pathlib import PurePath
from typing import NamedTuple

from cardgen.core.diagnostics import InputError
from cardgen.core.messages import Message

PDF_ENDINGS = (".pdf", ".ai")
_JPEG_ENDINGS = (".jpg", ".jpeg", ".jpe", ".jfif")
_OTHER_RASTER_ENDINGS = (".png", ".apng", ".webp", ".avif", ".gif", ".bmp", ".tif", ".tiff")
PICTURE_ENDINGS = (*_OTHER_RASTER_ENDINGS, *_JPEG_ENDINGS, ".svg", *PDF_ENDINGS)
PICTURE_KINDS = Message("picture-kinds")
FONT_ENDINGS = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")
TABLE_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".json", ".jsonl", ".ndjson")
# So many of a file's first bytes tell its kind.
HEAD_BYTES = 1024


class _Kind(NamedTuple):
    """A kind of picture that is not read. Messages know it by the first of its `endings`.

    `signature` matches the start of such a file. It is empty where only the ending tells.
    """

    endings: str
    signature: bytes
    has_vectors: bool = False


_UNREAD = (
    _Kind(".heic .heif .hif", rb"....ftyp(?!(?:....){0,12}avi[fs])(?:he[iv][cxms]|mif1|msf1)"),
    _Kind(".psd .psb", rb"8BPS"),
    _Kind(".jxl", rb"\xff\x0a|\0\0\0\x0cJXL "),
    _Kind(".jp2 .j2k .jpf .jpx", rb"\0\0\0\x0cjP  |\xffO\xffQ"),
    _Kind(".xcf", rb"gimp xcf"),
    _Kind(".kra", rb"PK.{,120}application/x-krita"),
    _Kind(".ora", rb"PK.{,120}image/openraster"),
    _Kind(".procreate", rb"PK.*(?:Document\.archive|\d~\d+\.(?:chunk|lz4))"),
    _Kind(".clip", rb"CSFCHUNK"),
    _Kind(".pdn", rb"PDN3"),
    _Kind(".ase .aseprite", b""),
    _Kind(".tga", b""),
    _Kind(".ico .icns", rb"\0\0\x01\0[^\0]\0|icns"),
    _Kind(
        ".dng .cr2 .cr3 .crw .nef .nrw .arw .raf .orf .rw2 .pef .srw .raw",
        rb"II\*\0....CR\x02|....ftypcrx |II....HEAPCCDR|FUJIFILMCCD-RAW|IIR[OS]|MMOR|IIU\0",
    ),
    _Kind(".eps .ps", rb"%!PS|\xc5\xd0\xd3\xc6", has_vectors=True),
    _Kind(".af .afdesign .afphoto .afpub", rb"\0\xffKA", has_vectors=True),
    _Kind(".cdr", rb"RIFF....(?i:cdr)|PK.{,120}vnd\.corel", has_vectors=True),
    _Kind(".indd", rb"\x06\x06\xed\xf5\xd8\x1d", has_vectors=True),
    _Kind(".wmf .emf", rb"\xd7\xcd\xc6\x9a|\x01\0\0\0.{36} EMF", has_vectors=True),
    _Kind(".svgz", b"", has_vectors=True),
)
UNREAD_ENDINGS = tuple(ending for kind in _UNREAD for ending in kind.endings.split())


def looks_like_pdf(data: bytes) -> bool:
    """Tell whether a file is a PDF. Readers allow a few lines before its header."""
    return re.match(rb"(?:\xef\xbb\xbf)?(?!<|%!)[\s -~]*?%PDF-\d", data[:HEAD_BYTES]) is not None


def unread_kind_error(name: str | Message, data: bytes = b"") -> InputError | None:
    """Name the kind of a picture that is not read: by its first bytes, or else by its ending."""
    head, ending = data[:HEAD_BYTES], PurePath(name).suffix.lower() if isinstance(name, str) else ""
    by_content = (k for k in _UNREAD if k.signature and re.match(k.signature, head, re.DOTALL))
    by_ending = (kind for kind in _UNREAD if ending in kind.endings.split())
    kind = next(by_content, None) or next(by_ending, None)
    if kind is None:
        return None
    usual = kind.endings.split()[0].removeprefix(".")
    return InputError("picture-kind-unread", name=name, kind=usual, has_vectors=kind.has_vectors)


def raw_photo_error(name: str | Message) -> InputError:
    """Refuse a raw photo that is built like a TIFF, as most are."""
    return InputError("picture-kind-unread", name=name, kind="dng", has_vectors=False)


def without_fragment(source: str) -> str:
    """Give the file in "sheet.svg#sword" or "art.pdf#3". Any other # is part of a file's name."""
    file, mark, fragment = source.rpartition("#")
    has_parts = file.lower().endswith((".svg", *PDF_ENDINGS))
    return file if mark and has_parts and not fragment.lower().endswith(PICTURE_ENDINGS) else source
