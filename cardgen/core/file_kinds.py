"""Kinds of file: the endings of those that are read, and the names of pictures that are not."""

import re
from pathlib import PurePath
from typing import NamedTuple

from cardgen.core.diagnostics import InputError, worded_error

PDF_ENDINGS = (".pdf", ".ai")
_JPEG_ENDINGS = (".jpg", ".jpeg", ".jpe", ".jfif")
_OTHER_RASTER_ENDINGS = (".png", ".apng", ".webp", ".avif", ".gif", ".bmp", ".tif", ".tiff")
PICTURE_ENDINGS = (*_OTHER_RASTER_ENDINGS, *_JPEG_ENDINGS, ".svg", *PDF_ENDINGS)
PICTURE_KINDS = "PNG, JPEG, WebP, AVIF, GIF, BMP, TIFF, SVG or PDF"
FONT_ENDINGS = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")
TABLE_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".json", ".jsonl", ".ndjson")
# So many of a file's first bytes tell its kind.
HEAD_BYTES = 1024


class _Kind(NamedTuple):
    """`signature` matches the start of such a file. It is empty where only the ending tells."""

    name: str
    endings: str
    signature: bytes
    remedy: str


_AS_PIXELS, _AS_VECTORS = "Export it as PNG or JPEG.", "Export it as PDF, SVG or PNG."
_UNREAD = (
    _Kind(
        "a HEIC photo",
        ".heic .heif .hif",
        rb"....ftyp(?!(?:....){0,12}avi[fs])(?:he[iv][cxms]|mif1|msf1)",
        "Export it as JPEG. An iPhone takes JPEGs with Settings > Camera > Formats > "
        "Most Compatible.",
    ),
    _Kind("a Photoshop file (PSD)", ".psd .psb", rb"8BPS", _AS_PIXELS),
    _Kind("a JPEG XL picture (JXL)", ".jxl", rb"\xff\x0a|\0\0\0\x0cJXL ", _AS_PIXELS),
    _Kind("a JPEG 2000 picture", ".jp2 .j2k .jpf .jpx", rb"\0\0\0\x0cjP  |\xffO\xffQ", _AS_PIXELS),
    _Kind("a GIMP file (XCF)", ".xcf", rb"gimp xcf", _AS_PIXELS),
    _Kind("a Krita file", ".kra", rb"PK.{,120}application/x-krita", _AS_PIXELS),
    _Kind("an OpenRaster file", ".ora", rb"PK.{,120}image/openraster", _AS_PIXELS),
    _Kind(
        "a Procreate file",
        ".procreate",
        rb"PK.*(?:Document\.archive|\d~\d+\.(?:chunk|lz4))",
        _AS_PIXELS,
    ),
    _Kind("a Clip Studio file", ".clip", rb"CSFCHUNK", _AS_PIXELS),
    _Kind("a Paint.NET file", ".pdn", rb"PDN3", _AS_PIXELS),
    _Kind("an Aseprite file", ".ase .aseprite", b"", _AS_PIXELS),
    _Kind("a Targa picture (TGA)", ".tga", b"", _AS_PIXELS),
    _Kind("an icon file", ".ico .icns", rb"\0\0\x01\0[^\0]\0|icns", _AS_PIXELS),
    _Kind(
        "a camera's raw photo",
        ".dng .cr2 .cr3 .crw .nef .nrw .arw .raf .orf .rw2 .pef .srw .raw",
        rb"II\*\0....CR\x02|....ftypcrx |II....HEAPCCDR|FUJIFILMCCD-RAW|IIR[OS]|MMOR|IIU\0",
        "Export it as JPEG from your photo program.",
    ),
    _Kind("a PostScript file (EPS)", ".eps .ps", rb"%!PS|\xc5\xd0\xd3\xc6", _AS_VECTORS),
    _Kind("an Affinity file", ".af .afdesign .afphoto .afpub", rb"\0\xffKA", _AS_VECTORS),
    _Kind("a CorelDRAW file", ".cdr", rb"RIFF....(?i:cdr)|PK.{,120}vnd\.corel", _AS_VECTORS),
    _Kind("an InDesign file", ".indd", rb"\x06\x06\xed\xf5\xd8\x1d", _AS_VECTORS),
    _Kind("a Windows metafile", ".wmf .emf", rb"\xd7\xcd\xc6\x9a|\x01\0\0\0.{36} EMF", _AS_VECTORS),
    _Kind("a compressed SVG", ".svgz", b"", "Save it as a plain SVG."),
)
UNREAD_ENDINGS = tuple(ending for kind in _UNREAD for ending in kind.endings.split())


def looks_like_pdf(data: bytes) -> bool:
    """Tell whether a file is a PDF. Readers allow a few lines before its header."""
    return re.match(rb"(?:\xef\xbb\xbf)?(?!<|%!)[\s -~]*?%PDF-\d", data[:HEAD_BYTES]) is not None


def unread_kind_fault(name: str, data: bytes = b"") -> InputError | None:
    """Name the kind of a picture that is not read: by its first bytes, or else by its ending."""
    head, ending = data[:HEAD_BYTES], PurePath(name).suffix.lower()
    by_content = (k for k in _UNREAD if k.signature and re.match(k.signature, head, re.DOTALL))
    by_ending = (kind for kind in _UNREAD if ending in kind.endings.split())
    kind = next(by_content, None) or next(by_ending, None)
    return kind and worded_error(f"{name} is {kind.name}, which is not read", kind.remedy)


def raw_photo_fault(name: str) -> InputError:
    """Refuse a raw photo that is built like a TIFF, as most are."""
    kind = next(kind for kind in _UNREAD if ".dng" in kind.endings)
    return worded_error(f"{name} is {kind.name}, which is not read", kind.remedy)


def without_fragment(source: str) -> str:
    """Give the file in "sheet.svg#sword" or "art.pdf#3". Any other # is part of a file's name."""
    file, mark, fragment = source.rpartition("#")
    has_parts = file.lower().endswith((".svg", *PDF_ENDINGS))
    return file if mark and has_parts and not fragment.lower().endswith(PICTURE_ENDINGS) else source
