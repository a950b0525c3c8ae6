"""Open a font file, and refuse one that would not print whole."""

import io
import re
from dataclasses import replace

from cardgen.core import limits
from cardgen.core.diagnostics import InputError, worded_error
from cardgen.core.scene import Embedding, Font
from cardgen.host.folder import File

_POSTSCRIPT_NAME = 6
_MOST_FACES = 500


def open_font(file: File) -> Font:
    """Open a font, or the first face of a collection."""
    return checked(open_faces(file)[0], file.name)


def open_faces(file: File) -> list[Font]:
    """Open every face in a file. Each must be `checked` before it is drawn with."""
    data, name = file.read(limits.FONT_BYTES), file.name
    if data.startswith((b"wOFF", b"wOF2")):
        packed = data
        data = file.host.cached("font-1", packed, lambda: _unpacked(packed, name))
    count = Font("", data).harfbuzz.face.count
    if not 0 < count <= _MOST_FACES or not all(_is_whole(data, n) for n in range(count)):
        raise _damaged(name)
    return [named(Font("", data, index=index)) for index in range(count)]


def checked(font: Font, file: str) -> Font:
    face = font.harfbuzz.face
    if face.has_color_layers or face.has_color_paint or face.has_color_png or face.has_color_svg:
        remedy = "Use a plain font. Emoji print without one, and inline icons can be any picture."
        raise worded_error(f"{file} is a colour font", remedy)
    has_outlines = not {"glyf", "CFF ", "CFF2"}.isdisjoint(face.table_tags)
    if not (has_outlines and face.unicodes):
        raise _damaged(file)
    return font


def embedding_fault(font: Font) -> InputError | None:
    """Say why a font's licence forbids what a PDF or a web page does with it, if it does."""
    bits, remedy = font.embedding, "Check its licence before you share the files, or use another."
    # Old fonts may set several of these bits, and then the least strict one holds.
    if Embedding.RESTRICTED in bits and not bits & (Embedding.PRINT | Embedding.EDIT):
        forbidden = "embedding"
    elif Embedding.BITMAPS_ONLY in bits:
        forbidden = "embedding its outlines"
    elif Embedding.WHOLE_ONLY in bits and not font.is_plain_truetype:
        forbidden = "embedding only a part of it"
    else:
        return None
    cause = f"the font {font.name} forbids {forbidden} (by its fsType), but is embedded"
    return worded_error(cause, remedy)


def named(font: Font) -> Font:
    """Give a font its PostScript name."""
    name = font.harfbuzz.face.get_name(_POSTSCRIPT_NAME) or ""
    return replace(font, name=re.sub(r"[^\w-]", "", name, flags=re.A) or "Font")


def _is_whole(data: bytes, index: int) -> bool:
    """HarfBuzz reads a cut-off file without complaint, and its glyphs then print blank."""
    listed_at = 12 + 4 * index
    start = int.from_bytes(data[listed_at : listed_at + 4]) if data.startswith(b"ttcf") else 0
    first, count = start + 12, int.from_bytes(data[start + 4 : start + 6])
    entries = [data[at : at + 16] for at in range(first, first + 16 * count, 16)]
    return all(int.from_bytes(e[8:12]) + int.from_bytes(e[12:]) <= len(data) for e in entries)


def _unpacked(data: bytes, name: str) -> bytes:
    from fontTools.ttLib import TTFont

    if int.from_bytes(data[16:20]) > limits.FONT_BYTES:
        raise worded_error(
            f"{name} unpacks to more than the limit for a font", "Use a smaller font."
        )
    try:
        font = TTFont(io.BytesIO(data), recalcBBoxes=False, recalcTimestamp=False)
        font.flavor = None
        font.save(plain := io.BytesIO())
    except Exception:  # A damaged font fails in many ways.
        raise _damaged(name) from None
    return plain.getvalue()


def _damaged(name: str) -> InputError:
    return worded_error(
        f"{name} is damaged or is not a font", "Use a whole TTF, OTF or WOFF2 file."
    )
