"""Get glyphs out of a font: as outlines, or as a subset of the font to embed."""

import io
from collections.abc import Collection, Iterator
from typing import Any

import uharfbuzz

from cardgen.core.geometry import Matrix, Outline, Point, Segment, transform_outline
from cardgen.core.scene import EmbeddingRights, Font, Text
from cardgen.host.signals import defer_signals


class _OutlinePen:
    """Collects what HarfBuzz draws, by the pen protocol of fontTools."""

    def __init__(self) -> None:
        self.segments: list[Segment] = []

    def moveTo(self, point: Point) -> None:
        self.segments.append(("M", (point,)))

    def lineTo(self, point: Point) -> None:
        self.segments.append(("L", (point,)))

    def curveTo(self, *points: Point) -> None:
        self.segments.append(("C", points))

    def qCurveTo(self, control: Point, end: Point) -> None:
        start, (cx, cy) = self.segments[-1][1][-1], control
        self.curveTo(*((x + 2 / 3 * (cx - x), y + 2 / 3 * (cy - y)) for x, y in (start, end)), end)

    def closePath(self) -> None:
        self.segments.append(("Z", ()))


def draw_glyph(font: Font, glyph: int, pen: Any) -> None:
    # HarfBuzz drops whatever its callbacks raise, so a Ctrl-C in one would only cost a curve.
    with defer_signals():
        font.harfbuzz.draw_glyph_with_pen(glyph, pen)


def glyph_outline(font: Font, glyph: int) -> Outline:
    """Return a glyph's outline in the font's own units, with y pointing up."""
    draw_glyph(font, glyph, pen := _OutlinePen())
    return tuple(pen.segments)


def placed_glyphs(text: Text) -> Iterator[tuple[int, Point]]:
    """Yield the id of each glyph of a text, and its origin."""
    x, y = text.origin
    for glyph in (glyph for word in text.words for glyph in word.glyphs):
        yield glyph.id, (x + glyph.dx * text.size, y - glyph.dy * text.size)
        x += glyph.advance * text.size


def letter_outline(font: Font, glyph: int, size: float) -> Outline:
    """Return a glyph's outline at a size, with y pointing down."""
    return transform_outline(
        glyph_outline(font, glyph), Matrix(size / font.em, 0, 0, -size / font.em)
    )


def truetype_subset(font: Font, glyphs: Collection[int]) -> bytes:
    """Cut a font down to some glyphs, as plain TrueType with the same glyph ids."""
    if not font.is_plain_truetype:
        return _redrawn(font, {0, *glyphs})
    face, request = font.harfbuzz.face, uharfbuzz.SubsetInput()
    whole = EmbeddingRights.WHOLE_ONLY in font.embedding
    request.glyph_set.update(set(range(face.glyph_count) if whole else glyphs))
    flags = uharfbuzz.SubsetFlags
    request.flags = (
        flags.RETAIN_GIDS | flags.NO_HINTING | flags.NOTDEF_OUTLINE | flags.NO_LAYOUT_CLOSURE
    )
    request.drop_table_tag_set.update({int.from_bytes(tag) for tag in (b"GSUB", b"GPOS", b"GDEF")})
    return bytes(uharfbuzz.subset(face, request).blob.data)


def web_subset(font: Font, text: str) -> bytes:
    """Return a WOFF that keeps what a browser needs to shape `text`."""
    from fontTools.ttLib import TTFont

    request = uharfbuzz.SubsetInput()
    request.unicode_set.update({ord(char) for char in text + text.upper()})
    if EmbeddingRights.WHOLE_ONLY in font.embedding:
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
    """Redraw some glyphs of a CFF, variable or imitated font as a plain TrueType font."""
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
