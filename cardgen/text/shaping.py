"""Turn a word into glyphs, from the first fonts of a chain that have them."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain, compress, groupby, pairwise
from operator import itemgetter
from typing import Any, NamedTuple

import uharfbuzz

from cardgen.problems import Fault
from cardgen.scene import Font, Glyph, Word
from cardgen.text.fonts import FontChain, sign_fonts

_JOINER = "\u200d"
_SKIN_TONES = range(0x1F3FB, 0x1F400)


class Shaping(NamedTuple):
    """All that decides a word's glyphs, apart from its text. Size does not."""

    chain: FontChain
    tracking: float = 0
    features: tuple[str, ...] = ()
    level: int = 0


def shape(text: str, shaping: Shaping) -> list[tuple[Font, Word]]:
    """A character that no font has comes out as glyph 0."""
    for font in shaping.chain.fonts:
        word = _shape(text, font, shaping)
        if all(glyph.id for glyph in word.glyphs):
            return [(font, word)]
        # A word moves to the next font whole for the sake of a letter, but not for a sign.
        if not any(char.isalpha() for char in font.lacking(text)):
            break
    runs = groupby((_with_font(cluster, shaping) for cluster in _clusters(text)), itemgetter(0))
    return [(font, _shape("".join(part for _, part in run), font, shaping)) for font, run in runs]


def _clusters(text: str) -> Iterator[str]:
    """Letters with their marks and joiners, which must come from one font."""
    start = 0
    for index, char in enumerate(text):
        joins = unicodedata.category(char) in ("Mn", "Mc", "Me", "Cf") or ord(char) in _SKIN_TONES
        if index and not joins and text[index - 1] != _JOINER:
            yield text[start:index]
            start = index
    yield text[start:]


def _with_font(cluster: str, shaping: Shaping) -> tuple[Font, str]:
    """A sign that no font has may be spelt with ones that they do have, as ℃ is °C."""
    own, sign = shaping.chain.fonts, _is_sign(cluster[0])
    for text in (cluster, _spelt_out(cluster)) if sign else (cluster,):
        for font in chain(own, sign_fonts() if sign else ()):
            if all(glyph.id for glyph in _shape(text, font, shaping).glyphs):
                return font, text
    return own[-1], cluster


def _spelt_out(sign: str) -> str:
    """One step only: NFKC would go on from m² to m2."""
    codes = [code for code in unicodedata.decomposition(sign[0]).split() if code[0] != "<"]
    return ("".join(chr(int(code, 16)) for code in codes) or sign[0]) + sign[1:]


def _is_sign(char: str) -> bool:
    """The fonts of signs have some Arabic letters too, but cannot set a word in them."""
    kind = unicodedata.category(char)[0]
    return kind in "SPNZ" or (kind == "L" and char >= "\u2100")


def _shape(text: str, font: Font, shaping: Shaping) -> Word:
    buffer = uharfbuzz.Buffer()
    buffer.add_codepoints(list(map(ord, text)))
    buffer.direction = "rtl" if shaping.level % 2 else "ltr"
    # Left unset, the language would come from the machine's locale.
    buffer.language = "und"
    buffer.guess_segment_properties()
    uharfbuzz.shape(font.harfbuzz, buffer, _features(shaping))
    # Spacing would tear apart the letters of a joined script.
    tracking = 0 if buffer.script in ("Arab", "Deva") else shaping.tracking
    glyphs = tuple(_glyphs(text, buffer, font.em, tracking))
    return Word(text, glyphs, sum([glyph.advance for glyph in glyphs]), shaping.level % 2 == 1)


def _glyphs(text: str, buffer: Any, em: int, tracking: float) -> Iterator[Glyph]:
    """The characters of a cluster go to the first of its glyphs that has a width, if any has."""
    infos, positions = buffer.glyph_infos, buffer.glyph_positions
    clusters, widths = [info.cluster for info in infos], [at.x_advance for at in positions]
    starts, has_width = sorted({*clusters}), {*compress(clusters, widths)}
    unclaimed = {a: text[a:b] for a, b in pairwise([*starts, len(text)])}
    for info, at, cluster, width in zip(infos, positions, clusters, widths, strict=True):
        chars = unclaimed.pop(cluster, "") if width or cluster not in has_width else ""
        advance, dx = (width / em + tracking, tracking / 2) if width else (0.0, -tracking / 2)
        yield Glyph(info.codepoint, chars, advance, at.x_offset / em + dx, at.y_offset / em)


def _features(shaping: Shaping) -> dict[str, bool]:
    features = {"liga": False} if shaping.tracking else {}
    for feature in shaping.features:
        if not re.fullmatch(r"-?[a-z0-9]{4}", feature):
            remedy = 'Use its four-letter tag, as in "lnum", or "-liga" to switch one off.'
            raise Fault(f'"{feature}" is not an OpenType feature', remedy).about(feature)
        features[feature.lstrip("-")] = feature[0] != "-"
    return features


def missing_glyphs(font: Font, word: Word) -> list[Fault]:
    if all(glyph.id for glyph in word.glyphs):
        return []
    lacking = font.lacking(word.text)
    seen = [char for char in lacking if unicodedata.category(char) not in ("Cf", "Mn")]
    return list(map(_no_glyph, seen or lacking))


def _no_glyph(char: str) -> Fault:
    """All the letters of a script have one cause, since one font mends them."""
    script = unicodedata.name(char, "").partition(" ")[0] if char.isalpha() else ""
    remedy = "Put a font that has it in the game folder, and add it to the theme's font list."
    if unicodedata.category(char) == "Cc":
        remedy = "It is an invisible control character: type that part of the text again."
    cause = f"no font has a glyph for {char!r} (U+{ord(char):04X})"
    return Fault(cause, remedy, subject=script and f"{script} letters")
