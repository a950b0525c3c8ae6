"""Embed a font so that any shaped glyph can be drawn, and searched for as its own text.

reportlab's fonts are addressed by character, which cannot reach a script's joined forms.
"""

import hashlib
from collections.abc import Callable
from functools import cache
from typing import Any

from cardgen.render.numbers import short
from cardgen.render.pdf.objects import pdf, stream, string
from cardgen.render.subsets import truetype_subset
from cardgen.scene import Font, Glyph, Word

_TO_UNICODE = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end
"""


class EmbeddedFont:
    """Gives each glyph a code as it is first used. `entry` is complete after `finish`."""

    def __init__(self, font: Font) -> None:
        self._font = font
        self._codes: dict[tuple[int, str], int] = {(0, ""): 0}
        self._widths = [self._width(0)]
        self.show, self.glyph = cache(self._show), cache(self._glyph)
        self.entry = pdf({"Type": "/Font", "Subtype": "/Type0", "Encoding": "/Identity-H"})

    def _show(self, word: Word) -> str:
        """The word as part of a TJ array; nothing if it needs more than one."""
        simple = all(glyph.text and not glyph.dy for glyph in word.glyphs)
        return "".join(map(self.glyph, word.glyphs)).replace("><", "") if simple else ""

    def _glyph(self, glyph: Glyph) -> str:
        code = self._codes.setdefault((glyph.id, glyph.text), len(self._codes))
        if code == len(self._widths):
            self._widths.append(self._width(glyph.id))
        before = -1000 * glyph.dx
        after = self._widths[code] - 1000 * glyph.advance - before
        return f"{_kern(before)}<{code:04x}>{_kern(after)}"

    def _width(self, glyph: int) -> int:
        return round(1000 * int(self._font.harfbuzz.get_glyph_h_advance(glyph)) / self._font.em)

    def finish(self, reference: Callable[[Any], Any]) -> None:
        glyphs = [glyph for glyph, _ in self._codes]
        data = truetype_subset(self._font, glyphs)
        # The tag keeps apart two fonts with one PostScript name.
        tag = "".join(chr(ord("A") + byte % 26) for byte in hashlib.sha256(data).digest()[:6])
        name = f"/{tag}+{self._font.name}"
        descendant = {
            "Type": "/Font",
            "Subtype": "/CIDFontType2",
            "BaseFont": name,
            "CIDSystemInfo": {
                "Registry": string("Adobe"),
                "Ordering": string("Identity"),
                "Supplement": 0,
            },
            "FontDescriptor": reference(pdf(self._descriptor(name, data))),
            "W": [0, self._widths],
            "CIDToGIDMap": stream({}, b"".join(glyph.to_bytes(2) for glyph in glyphs)),
        }
        self.entry["BaseFont"] = name
        self.entry["DescendantFonts"] = pdf([reference(pdf(descendant))])
        self.entry["ToUnicode"] = stream({}, self._to_unicode().encode())

    def _descriptor(self, name: str, data: bytes) -> dict[str, Any]:
        return {
            "Type": "/FontDescriptor",
            "FontName": name,
            "Flags": 4,
            "FontBBox": [-1000, -600, 2500, 1500],
            "ItalicAngle": 0,
            "Ascent": 780,
            "Descent": -220,
            "CapHeight": round(1000 * self._font.cap_height),
            "StemV": 80,
            "FontFile2": stream({"Length1": len(data)}, data),
        }

    def _to_unicode(self) -> str:
        pairs = [
            f"<{code:04x}> <{text.encode('utf-16-be', 'replace').hex()}>"
            for (_, text), code in self._codes.items()
            if code
        ]
        blocks = (pairs[start : start + 100] for start in range(0, len(pairs), 100))
        return _TO_UNICODE.format(
            "\n".join("\n".join((f"{len(b)} beginbfchar", *b, "endbfchar")) for b in blocks)
        )


def _kern(thousandths: float) -> str:
    return f" {short(thousandths, 1)} " if abs(thousandths) >= 0.05 else ""
