"""Unpack the fonts that an SVG carries in its style sheets, which resvg does not look at."""

import io
import re
from xml.etree.ElementTree import Element

from cardgen.core import limits
from cardgen.core.diagnostics import worded_error
from cardgen.core.scene import Font
from cardgen.pictures.svg.css import font_faces
from cardgen.pictures.svg.markup import SVG
from cardgen.pictures.svg.reading import data_of

# Old web fonts come in EOT and SVG too, beside a kind that can be read.
_DATA = re.compile(r"url\(\s*[\"']?(data:(?![^,]*(?:svg|fontobject))[^\"')]+)")
# The family name and the PostScript name, without either of which resvg skips a font.
_NAMES = (1, 6)
_WINDOWS_ENGLISH = (3, 1, 0x409)


def embedded_fonts(root: Element, name: str) -> list[Font]:
    """Give each font under the family name by which the SVG's text asks for it."""
    if root.find(f".//{SVG}text") is None:
        return []
    return [
        _renamed(data_of(found[1], name), face["font-family"].strip("'\""), name)
        for face in font_faces(root)
        if "font-family" in face and (found := _DATA.search(face.get("src", "")))
    ]


def _renamed(data: bytes, family: str, name: str) -> Font:
    from fontTools.ttLib import TTFont, newTable

    remedy = "Convert the text to paths in your drawing program."
    if data.startswith(b"wOF") and int.from_bytes(data[16:20]) > limits.FONT_BYTES:
        raise worded_error(f'the font "{family}" in {name} is over the limit for a font', remedy)
    try:
        font = TTFont(io.BytesIO(data), recalcBBoxes=False, recalcTimestamp=False)
        font.flavor, font["name"] = None, newTable("name")
        for name_id in _NAMES:
            font["name"].setName(family, name_id, *_WINDOWS_ENGLISH)
        font.save(plain := io.BytesIO())
    except Exception:  # A damaged font fails in many ways.
        raise worded_error(f'the font "{family}" in {name} is damaged', remedy) from None
    return Font("", plain.getvalue())
