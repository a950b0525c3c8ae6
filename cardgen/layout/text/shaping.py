"""Turn a word into glyphs, from the first fonts of a chain that have them."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import uharfbuzz

from cardgen.layout.text.fonts import Chain
from cardgen.problems import Fault
from cardgen.scene import Font, Glyph, Word

_EMOJI = range(0x1F000, 0x1FB00)


class Setting(NamedTuple):
    """All that decides a word's glyphs, apart from its text. Size does not."""

    chain: Chain
    tracking: float = 0
    features: tuple[str, ...] = ()
    level: int = 0


def shape(text: str, setting: Setting) -> list[tuple[Font, Word]]:
    """A character that no font has comes out as glyph 0."""
    for font in setting.chain.fonts:
        word = _shape(text, font, setting)
        if all(glyph.id for glyph in word.glyphs):
            return [(font, word)]
        # A word moves to the next font whole for the sake of a letter, but not for a sign.
        if not any(char.isalpha() for char in _lacking(font, text)):
            break
    runs = groupby(_clusters(text), lambda cluster: _font_for(cluster, setting))
    return [(font, _shape("".join(run), font, setting)) for font, run in runs]


def _clusters(text: str) -> Iterator[str]:
    """Letters with their marks and joiners, which must come from one font."""
    start = 0
    for index, char in enumerate(text):
        if index and unicodedata.category(char) not in ("Mn", "Mc", "Me", "Cf"):
            yield text[start:index]
            start = index
    yield text[start:]


def _font_for(cluster: str, setting: Setting) -> Font:
    fonts = setting.chain.fonts
    covering = (f for f in fonts if all(glyph.id for glyph in _shape(cluster, f, setting).glyphs))
    return next(covering, fonts[-1])


def _shape(text: str, font: Font, setting: Setting) -> Word:
    buffer = uharfbuzz.Buffer()
    buffer.add_codepoints([ord(char) for char in text])
    buffer.direction = "rtl" if setting.level % 2 else "ltr"
    # Left unset, the language would come from the machine's locale.
    buffer.language = "und"
    buffer.guess_segment_properties()
    uharfbuzz.shape(font.harfbuzz, buffer, _features(setting))
    starts = sorted({info.cluster for info in buffer.glyph_infos})
    unclaimed = {a: text[a:b] for a, b in zip(starts, [*starts[1:], None], strict=True)}
    # Spacing would tear apart the letters of a joined script.
    tracking = 0 if buffer.script in ("Arab", "Deva") else setting.tracking
    glyphs = []
    for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        advance = at.x_advance / font.em + (tracking if at.x_advance else 0)
        chars = (
            unclaimed.pop(info.cluster, "") if at.x_advance or len(starts) == len(buffer) else ""
        )
        dx = at.x_offset / font.em + (tracking / 2 if at.x_advance else -tracking / 2)
        glyphs.append(Glyph(info.codepoint, chars, advance, dx, at.y_offset / font.em))
    return Word(text, tuple(glyphs), sum(glyph.advance for glyph in glyphs), setting.level % 2 == 1)


def _features(setting: Setting) -> dict[str, bool]:
    features = {"liga": False} if setting.tracking else {}
    for feature in setting.features:
        if not re.fullmatch(r"-?[a-z0-9]{4}", feature):
            remedy = 'Use its four-letter tag, as in "lnum", or "-liga" to switch one off.'
            raise Fault(f'"{feature}" is not an OpenType feature', remedy)
        features[feature.lstrip("-")] = feature[0] != "-"
    return features


def _lacking(font: Font, text: str) -> list[str]:
    return [char for char in dict.fromkeys(text) if not font.harfbuzz.get_nominal_glyph(ord(char))]


def missing_glyphs(font: Font, word: Word) -> Fault | None:
    if all(glyph.id for glyph in word.glyphs):
        return None
    lacking = _lacking(font, word.text)
    named = ", ".join(f"{char!r} (U+{ord(char):04X})" for char in lacking[:4])
    remedy = "Put a font that has it in the game folder, and add it to the theme's font list."
    if lacking and ord(lacking[0]) in _EMOJI:
        remedy = "Use an inline picture from [art], or a font of black-and-white emoji."
    return Fault(f"no font has a glyph for {named}", remedy)
