"""Embed a font so that any shaped glyph can be drawn, and searched for as its own text.

reportlab's fonts are addressed by character, which cannot reach a script's joined forms.
"""

import hashlib
from collections.abc import Callable, Iterable
from typing import Any

from cardgen.core.batches import batches
from cardgen.core.scene import Font, Glyph, Word
from cardgen.render.glyphs import truetype_subset
from cardgen.render.number_format import format_number
from cardgen.render.pdf.reportlab_objects import pdf, stream, string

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
        self._font, self._space_glyph = font, font.harfbuzz.get_nominal_glyph(ord(" "))
        # Each code is a glyph, its text and its width in thousandths of an em.
        self._codes: dict[tuple[int, str, int], int] = {(0, "", self._width(0)): 0}
        self._words: dict[Word, str] = {}
        # Glyphs that stand for no text are filled as shapes. Each is listed with its x in the word.
        self.shapes: dict[Word, list[tuple[float, Glyph]]] = {}
        self._glyphs: dict[Glyph, str] = {}
        self.entry = pdf({"Type": "/Font", "Subtype": "/Type0", "Encoding": "/Identity-H"})

    def encode(self, words: Iterable[Word]) -> str:
        """Return the contents of a TJ array that shows the words."""
        known = self._words
        parts = [known.get(word) or known.setdefault(word, self._encode(word)) for word in words]
        return "".join(parts).replace("><", "")

    def _encode(self, word: Word) -> str:
        if not word.right_to_left and all(glyph.text and not glyph.dy for glyph in word.glyphs):
            known = self._glyphs
            codes = [
                known.get(g) or known.setdefault(g, self._encode_glyph(g)) for g in word.glyphs
            ]
            return "".join(codes).replace("><", "")
        array, shapes, x = "", [], 0.0
        for glyph, text in zip(word.glyphs, _characters(word), strict=True):
            if text:
                array += self._by_character(glyph, text)
            else:
                array += _kern(-1000 * glyph.advance)
                shapes.append((x, glyph))
            x += glyph.advance
        if shapes:
            self.shapes[word] = shapes
        return array.replace("><", "")

    def _by_character(self, glyph: Glyph, text: str) -> str:
        """Encode a glyph with a code for each of its characters.

        Readers disagree on which way to turn the text of a code that has several.
        """
        if len(text) == 1 or not self._space_glyph:
            return self._encode_glyph(glyph._replace(text=text))
        share = glyph.advance / len(text)
        rest = (Glyph(self._space_glyph, char, share) for char in text[1:])
        parts = glyph._replace(text=text[0], advance=share), *rest
        return "".join(self._encode_glyph(part, round(1000 * share)) for part in parts)

    def _encode_glyph(self, glyph: Glyph, width: int | None = None) -> str:
        width = self._width(glyph.id) if width is None else width
        code = self._codes.setdefault((glyph.id, glyph.text, width), len(self._codes))
        before = -1000 * glyph.dx
        return f"{_kern(before)}<{code:04x}>{_kern(width - 1000 * glyph.advance - before)}"

    def _width(self, glyph: int) -> int:
        return round(1000 * int(self._font.harfbuzz.get_glyph_h_advance(glyph)) / self._font.em)

    def finish(self, reference: Callable[[Any], Any]) -> None:
        glyphs = [glyph for glyph, _, _ in self._codes]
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
            "W": [0, [width for _, _, width in self._codes]],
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
            for (_, text, _), code in self._codes.items()
            if code
        ]
        blocks = batches(pairs, 100)
        return _TO_UNICODE.format(
            "\n".join("\n".join((f"{len(b)} beginbfchar", *b, "endbfchar")) for b in blocks)
        )


def _characters(word: Word) -> list[str]:
    """Share a word's text, from left to right, among the glyphs that sit on the baseline.

    The others, such as vowel marks, get none. They would break up the word for a reader.
    """
    texts = [""] * len(word.glyphs)
    on_baseline = [
        index for index, glyph in enumerate(word.glyphs) if glyph.advance and not glyph.dy
    ]
    pending = ""
    for index, glyph in enumerate(word.glyphs):
        pending += glyph.text[::-1] if word.right_to_left else glyph.text
        if index in on_baseline:
            following = next((word.glyphs[later] for later in on_baseline if later > index), None)
            taken = 1 if following and not following.text else len(pending)
            texts[index], pending = pending[:taken], pending[taken:]
    if on_baseline:
        texts[on_baseline[-1]] += pending
    return texts


def _kern(thousandths: float) -> str:
    return f" {format_number(thousandths, 1)} " if abs(thousandths) >= 0.05 else ""
