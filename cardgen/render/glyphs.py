"""A glyph's shape, as HarfBuzz draws it."""

import io
from collections.abc import Collection
from typing import Any

import uharfbuzz

from cardgen.core.geometry import Outline, Point, Segment
from cardgen.core.scene import Embedding, Font
from cardgen.host import signals as interrupts


def draw_glyph(font: Font, glyph: int, pen: Any) -> None:
    # HarfBuzz drops whatever its callbacks raise, so a Ctrl-C in one would only cost a curve.
    with interrupts.defer_signals():
        font.harfbuzz.draw_glyph_with_pen(glyph, pen)


def glyph_outline(font: Font, glyph: int) -> Outline:
    """In the font's own units, with y pointing up."""
    from fontTools.pens.basePen import BasePen

    segments: list[Segment] = []

    class Pen(BasePen):  # type: ignore[misc]
        def _moveTo(self, point: Point) -> None:
            segments.append(("M", (point,)))

        def _lineTo(self, point: Point) -> None:
            segments.append(("L", (point,)))

        def _curveToOne(self, *points: Point) -> None:
            segments.append(("C", points))

        def _closePath(self) -> None:
            segments.append(("Z", ()))

    draw_glyph(font, glyph, Pen())
    return tuple(segments)


# MERGED: A font cut down to the glyphs in use, as plain TrueType with its glyph numbers kept.


def truetype_subset(font: Font, glyphs: Collection[int]) -> bytes:
    if not font.is_plain_truetype:
        return _redrawn(font, {0, *glyphs})
    face, request = font.harfbuzz.face, uharfbuzz.SubsetInput()
    whole = Embedding.WHOLE_ONLY in font.embedding
    request.glyph_set.update(set(range(face.glyph_count) if whole else glyphs))
    flags = uharfbuzz.SubsetFlags
    request.flags = (
        flags.RETAIN_GIDS | flags.NO_HINTING | flags.NOTDEF_OUTLINE | flags.NO_LAYOUT_CLOSURE
    )
    request.drop_table_tag_set.update({int.from_bytes(tag) for tag in (b"GSUB", b"GPOS", b"GDEF")})
    return bytes(uharfbuzz.subset(face, request).blob.data)


def web_subset(font: Font, text: str) -> bytes:
    """A WOFF that keeps what a browser needs to shape `text`."""
    from fontTools.ttLib import TTFont

    request = uharfbuzz.SubsetInput()
    request.unicode_set.update({ord(char) for char in text + text.upper()})
    if Embedding.WHOLE_ONLY in font.embedding:
        request.unicode_set.update(font.harfbuzz.face.unicodes)
    if not font.language and font.harfbuzz.face.count > 1:
        # The page's language must not undo the choice of a face.
        request.layout_feature_tag_set.discard(int.from_bytes(b"locl"))
    request.layout_feature_tag_set.update({int.from_bytes(b"lnum")})
    request.flags = uharfbuzz.SubsetFlags.NO_HINTING
    data = uharfbuzz.subset(font.harfbuzz.face, request).blob.data
    packed = TTFont(io.BytesIO(data), recalcBBoxes=False, recalcTimestamp=False)
    packed.flavor = "woff"
    packed.save(buffer := io.BytesIO())
    return buffer.getvalue()


def _redrawn(font: Font, glyphs: set[int]) -> bytes:
    """CFF and variable fonts: converting only the glyphs in use takes no time worth caching."""
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.cu2quPen import Cu2QuPen
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    names = [".notdef", *(f"g{glyph}" for glyph in range(1, max(glyphs) + 1))]
    outlines = dict.fromkeys(names, TTGlyphPen(None).glyph())
    for glyph in glyphs:
        pen = TTGlyphPen(None)
        draw_glyph(font, glyph, Cu2QuPen(pen, font.em / 2000))
        outlines[names[glyph]] = pen.glyph()
    builder = FontBuilder(font.em, isTTF=True)
    builder.font.recalcTimestamp = False
    builder.updateHead(created=0, modified=0)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({})
    builder.setupGlyf(outlines)
    advance = font.harfbuzz.get_glyph_h_advance
    builder.setupHorizontalMetrics(
        {name: (advance(i), getattr(outlines[name], "xMin", 0)) for i, name in enumerate(names)}
    )
    builder.setupHorizontalHeader(ascent=font.em, descent=-font.em // 4)
    builder.setupNameTable({"psName": font.name})
    builder.setupPost(keepGlyphNames=False)
    builder.save(buffer := io.BytesIO())
    return buffer.getvalue()
