"""Open a font file, and refuse one that would not print whole."""

import io
import re
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from cardgen.core import limits
from cardgen.core.diagnostics import InputError
from cardgen.core.scene import EmbeddingRights, Font
from cardgen.host.confined_files import ConfinedFile, find, font_files
from cardgen.host.interface import HostPath

_POSTSCRIPT_NAME = 6
_MOST_FACES = 500


class FolderFonts:
    """The usable fonts in a game's folder. It is searched only when they are first needed."""

    def __init__(self, root: HostPath) -> None:
        self.root = root
        self.paths: set[HostPath] = set()

    @cached_property
    def fonts(self) -> list[Font]:
        fonts = []
        for name in font_files(self.root):
            with suppress(InputError):  # An SVG that names it gets a warning of a missing font.
                file = find(self.root, name)
                fonts.append(open_font(file))
                self.paths.add(file.path)
        return fonts


def open_font(file: ConfinedFile) -> Font:
    """Open a font, or the first face of a collection."""
    return require_outlines(open_faces(file)[0], file.name)


def open_faces(file: ConfinedFile) -> list[Font]:
    """Open every face in a file. A face is not checked for outlines until it is used."""
    data, name = file.read(limits.FONT_BYTES), file.name
    if data.startswith((b"wOFF", b"wOF2")):
        packed = data
        data = file.host.cached("font-1", packed, lambda: _unpack_woff(packed, name))
    count = Font("", data).harfbuzz.face.count
    if not 0 < count <= _MOST_FACES or not all(_is_whole(data, n) for n in range(count)):
        raise InputError("font-file-damaged", file=name)
    return [with_postscript_name(Font("", data, index=index)) for index in range(count)]


def require_outlines(font: Font, file: str) -> Font:
    """Return the font if it has plain outlines to print, and otherwise raise an InputError."""
    face = font.harfbuzz.face
    if face.has_color_layers or face.has_color_paint or face.has_color_png or face.has_color_svg:
        raise InputError("font-file-in-color", file=file)
    has_outlines = not {"glyf", "CFF ", "CFF2"}.isdisjoint(face.table_tags)
    if not (has_outlines and face.unicodes):
        raise InputError("font-file-damaged", file=file)
    return font


def embedding_error(font: Font) -> InputError | None:
    """Say why a font's licence forbids what a PDF or a web page does with it, if it does."""
    bits = font.embedding
    # Old fonts may set several of these bits, and then the least strict one holds.
    allows_embedding = bits & (EmbeddingRights.PRINT | EmbeddingRights.EDIT)
    if EmbeddingRights.RESTRICTED in bits and not allows_embedding:
        part = "any"
    elif EmbeddingRights.BITMAPS_ONLY in bits:
        part = "outlines"
    elif EmbeddingRights.WHOLE_ONLY in bits and not font.is_plain_truetype:
        part = "subset"
    else:
        return None
    return InputError("font-embedding-forbidden", font=font.name, part=part)


def with_postscript_name(font: Font) -> Font:
    """Give a font its PostScript name."""
    name = font.harfbuzz.face.get_name(_POSTSCRIPT_NAME) or ""
    return replace(font, name=re.sub(r"[^\w-]", "", name, flags=re.A) or "Font")


def _is_whole(data: bytes, index: int) -> bool:
    """Tell whether all of a face's tables are there. HarfBuzz would draw a cut-off font blank."""
    listed_at = 12 + 4 * index
    start = int.from_bytes(data[listed_at : listed_at + 4]) if data.startswith(b"ttcf") else 0
    first, count = start + 12, int.from_bytes(data[start + 4 : start + 6])
    entries = [data[at : at + 16] for at in range(first, first + 16 * count, 16)]
    return all(int.from_bytes(e[8:12]) + int.from_bytes(e[12:]) <= len(data) for e in entries)


def _unpack_woff(data: bytes, name: str) -> bytes:
    from fontTools.ttLib import TTFont

    if int.from_bytes(data[16:20]) > limits.FONT_BYTES:
        raise InputError("font-file-too-large", file=name)
    try:
        font = TTFont(io.BytesIO(data), recalcBBoxes=False, recalcTimestamp=False)
        font.flavor = None
        font.save(plain := io.BytesIO())
    except Exception:  # A damaged font fails in many ways.
        raise InputError("font-file-damaged", file=name) from None
    return plain.getvalue()
