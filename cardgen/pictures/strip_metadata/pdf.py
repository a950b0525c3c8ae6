"""Strip a PDF, which is a graph of objects: only those that draw its pages are written again."""

import io
import logging
from typing import Any

import pypdfium2.raw
from pypdf import PdfReader, PdfWriter
from pypdf.generic import NameObject, StreamObject

from cardgen.core.diagnostics import InputError
from cardgen.core.messages import Message
from cardgen.pictures.pdf_files import DRAWN_ANNOTATIONS, open_pdf
from cardgen.pictures.strip_metadata.avif import boxes, packed_box
from cardgen.pictures.strip_metadata.jpeg import stripped_jpeg

# pypdf would print a line for each oddity that it forgives.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def _names(words: str) -> frozenset[str]:
    return frozenset(f"/{word}" for word in words.split())


_CATALOG = _names("Type Pages OCProperties AcroForm")
_PAGE = _names(
    "Type Kids Count Parent Contents Resources Annots Group Rotate UserUnit "
    "MediaBox CropBox BleedBox TrimBox ArtBox"
)
_FORM = _names("Fields NeedAppearances DR DA Q")
_ANNOTATION = _names(
    "Type Subtype Rect F AP AS OC CA BM C IC BS Border RD QuadPoints InkList L LE Vertices "
    "Parent Kids FT Ff V DA Q MK MaxLen Opt"
)
_LAYER = _names("Type Name Intent Usage OCGs P VE")
_LAYER_USE = _names("View Print Export Zoom")
_STREAM = _names(
    "Type Subtype Length Filter DecodeParms OC "
    # Images and forms.
    "Width Height ColorSpace BitsPerComponent Intent ImageMask Mask SMask SMaskInData Matte "
    "Decode Interpolate FormType BBox Matrix Resources Group "
    # Fonts and colour profiles.
    "Length1 Length2 Length3 CMapName CIDSystemInfo WMode UseCMap N Alternate "
    # Functions, patterns and shadings.
    "FunctionType Domain Range Size BitsPerSample Order Encode PatternType PaintType TilingType "
    "XStep YStep ShadingType Background AntiAlias BitsPerCoordinate BitsPerFlag VerticesPerRow "
    "Function"
)
# What is kept of the dictionaries that lie under each key.
_KEPT_UNDER = {"/AcroForm": _FORM, "/Usage": _LAYER_USE, "/OCGs": _LAYER, "/OC": _LAYER}
_KEPT_UNDER |= {"/Pages": _PAGE, "/Annots": _ANNOTATION, "/Fields": _ANNOTATION}
# The other dictionaries, such as lists of fonts, have keys of any name. The format gives them
# only these places for notes.
_NOTES = _names("Metadata PieceInfo AF LastModified")
_JPEG_2000_BOXES = (b"jP  ", b"ftyp", b"rreq", b"jp2h", b"jp2c")


def stripped_pdf(data: bytes, name: str | Message) -> bytes:
    """Keep every page, with its boxes and layers."""
    # PDFium repairs and decrypts the file just as it does to draw it.
    with open_pdf(data, name) as document:
        document.save(repaired := io.BytesIO(), flags=pypdfium2.raw.FPDF_REMOVE_SECURITY)
    try:
        reader, writer = PdfReader(repaired), PdfWriter()
        _prune(reader.root_object)
        writer.clone_reader_document_root(reader)
        writer.pdf_header, writer.metadata = reader.pdf_header, None
        writer.write(stripped := io.BytesIO())
    except Exception:  # pypdf fails in many ways on a broken object.
        raise InputError("pdf-corrupt", name=name) from None
    return stripped.getvalue()


def _prune(catalog: Any) -> None:
    """Delete, in place, the keys that are not kept in each object that the catalog leads to."""
    waiting: list[tuple[Any, frozenset[str] | None]] = [(catalog, _CATALOG)]
    seen = set[tuple[int, frozenset[str] | None]]()
    while waiting:
        reference, kept = waiting.pop()
        part = reference.get_object()
        if not isinstance(part, list | dict) or (id(part), kept) in seen:
            continue
        seen.add((id(part), kept))
        if isinstance(part, list):
            waiting += ((each, kept) for each in part)
            continue
        _prune_dictionary(part, _STREAM if isinstance(part, StreamObject) else kept)
        for key, value in part.items():
            if key == "/Properties" and isinstance(layers := value.get_object(), dict):
                waiting += ((each, _LAYER) for each in layers.values())
            else:
                is_kin = key in ("/Kids", "/Parent")
                waiting.append((value, kept if is_kin else _KEPT_UNDER.get(key)))


def _prune_dictionary(part: Any, kept: frozenset[str] | None) -> None:
    for key in part.keys() - kept if kept else part.keys() & _NOTES:
        del part[key]
    if kept is _PAGE and "/Annots" in part and isinstance(notes := part["/Annots"], list):
        notes[:] = filter(_is_drawn, notes)
    if kept is _STREAM and "/Filter" in part:
        _strip_picture(part)


def _is_drawn(annotation: Any) -> bool:
    found = annotation.get_object()
    return isinstance(found, dict) and str(found.get("/Subtype"))[1:] in DRAWN_ANNOTATIONS


def _strip_picture(stream: Any) -> None:
    """Strip the JPEG that a stream may hold, perhaps under further filters."""
    last = _last(stream["/Filter"])
    if last in ("/DCTDecode", "/JPXDecode"):
        data = stream.get_data()
        strip = stripped_jpeg if last == "/DCTDecode" else _stripped_jpeg_2000
        StreamObject.set_data(stream, strip(data))
        stream[NameObject("/Filter")] = last
        if "/DecodeParms" in stream and (parameters := _last(stream["/DecodeParms"])) is not None:
            stream[NameObject("/DecodeParms")] = parameters


def _last(value: Any) -> Any:
    if isinstance(value, list):
        return value[-1].get_object() if value else None
    return value


def _stripped_jpeg_2000(data: bytes) -> bytes:
    if data[4:8] not in _JPEG_2000_BOXES:  # It is the bare pixels.
        return data
    return b"".join(packed_box(*box) for box in boxes(data) if box[0] in _JPEG_2000_BOXES)
