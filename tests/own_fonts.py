"""Make a font such as users bring: one weight, with no bold, italic or small capitals."""

import io
import string

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen

LATIN = string.ascii_letters + string.digits + string.punctuation + "–’“”·×"


def own_font(kind="ttf", characters=LATIN, width=520):
    """Each character is a block, `width` thousandths of an em wide. Capitals are wider."""
    widths = {".notdef": width, "space": width // 2, "small": width, "capital": width * 5 // 4}
    builder = FontBuilder(1000, isTTF=kind != "otf")
    builder.setupGlyphOrder(list(widths))
    names = {ord(each): "capital" if each.isupper() else "small" for each in characters}
    builder.setupCharacterMap(names | {0x20: "space", 0xA0: "space"})
    pens = {
        n: T2CharStringPen(widths[n], None) if kind == "otf" else TTGlyphPen(None) for n in widths
    }
    for name in ("small", "capital"):
        pens[name].moveTo((40, 0))
        for point in ((40, 680), (widths[name] - 40, 680), (widths[name] - 40, 0)):
            pens[name].lineTo(point)
        pens[name].closePath()
    if kind == "otf":
        builder.setupCFF("Mine", {}, {name: pen.getCharString() for name, pen in pens.items()}, {})
    else:
        builder.setupGlyf({name: pen.glyph() for name, pen in pens.items()})
    builder.setupHorizontalMetrics({name: (each, 40) for name, each in widths.items()})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Mine", "psName": "Mine"})
    builder.setupOS2(fsType=0, sCapHeight=680)
    builder.setupPost()
    builder.font.flavor = "woff2" if kind == "woff2" else None
    builder.save(data := io.BytesIO())
    return data.getvalue()
