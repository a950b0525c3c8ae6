"""Open a font file, and refuse one that would not print whole."""

import io
import re

from cardgen import limits
from cardgen.disk_cache import cached
from cardgen.problems import Fault
from cardgen.scene import Font
from cardgen.source.folder import File

_POSTSCRIPT_NAME = 6


def open_font(file: File) -> Font:
    data, name = file.read(limits.FONT_BYTES), file.name
    if data.startswith((b"wOFF", b"wOF2")):
        packed = data
        data = cached("font-1", packed, lambda: _unpacked(packed, name))
    face = Font("", data).harfbuzz.face
    tables = set(face.table_tags)
    if face.has_color_layers or face.has_color_paint or face.has_color_png or face.has_color_svg:
        raise Fault(f"{name} is a colour font", "Use a plain font, or inline icons for emoji.")
    outlines = [tag for tag in ("glyf", "CFF ", "CFF2") if tag in tables]
    if not (outlines and _is_whole(data) and face.unicodes):
        raise _damaged(name)
    return Font(re.sub(r"[^\w-]", "", face.get_name(_POSTSCRIPT_NAME) or "Font", flags=re.A), data)


def _is_whole(data: bytes) -> bool:
    """HarfBuzz reads a cut-off file without complaint, and its glyphs then print blank."""
    if data.startswith(b"ttcf"):
        return True
    entries = [data[at : at + 16] for at in range(12, 12 + 16 * int.from_bytes(data[4:6]), 16)]
    return all(int.from_bytes(e[8:12]) + int.from_bytes(e[12:]) <= len(data) for e in entries)


def _unpacked(data: bytes, name: str) -> bytes:
    from fontTools.ttLib import TTFont

    if int.from_bytes(data[16:20]) > limits.FONT_BYTES:
        raise Fault(f"{name} unpacks to more than the limit for a font", "Use a smaller font.")
    try:
        font = TTFont(io.BytesIO(data), recalcBBoxes=False, recalcTimestamp=False)
        font.flavor = None
        font.save(plain := io.BytesIO())
    except Exception:  # A damaged font fails in many ways.
        raise _damaged(name) from None
    return plain.getvalue()


def _damaged(name: str) -> Fault:
    return Fault(f"{name} is damaged or is not a font", "Use a whole TTF, OTF or WOFF2 file.")
