"""Turn a word into glyphs, from the first fonts of a chain that have them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, compress, groupby, pairwise
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

import uharfbuzz

from cardgen.core.diagnostics import InputError
from cardgen.core.scene import Font, Glyph, Word
from cardgen.text.color_emoji import AS_TEXT, is_color_sign, is_hatched
from cardgen.text.fonts import FontChain, emoji_font, sign_fonts

_GLYPH_ID = attrgetter("id")
_JOINER = "\u200d"
_SKIN_TONES = range(0x1F3FB, 0x1F400)
# Spacing would tear their letters apart.
_JOINED_SCRIPTS = {"Adlm", "Arab", "Beng", "Deva", "Guru", "Mong", "Nkoo", "Syrc"}
# No sign in colour comes before the enclosing marks.
_FIRST_SIGN = "\u20dd"
# In ems: the space on each side of an enclosing mark, and the height that keeps it in its line.
_ROUND_A_MARK, _TALLEST_MARK = 0.05, 1.12


class ShapingOptions(NamedTuple):
    """All that decides a word's glyphs, apart from its text. Size does not.

    `before` and `after` are letters in another style that it must join.
    """

    chain: FontChain
    tracking: float = 0
    features: tuple[str, ...] = ()
    level: int = 0
    before: str = ""
    after: str = ""


class ShapedRun(NamedTuple):
    """A word or a part of one, in one font. A `color_sign` is drawn in place of its glyph."""

    font: Font
    word: Word
    color_sign: bool = False
    scale: float = 1


def shape(text: str, options: ShapingOptions) -> list[ShapedRun]:
    """Shape a word. A character that no font has comes out as glyph 0."""
    if max(text) < _FIRST_SIGN:
        return _shape_with_fallback(text, options)
    return [
        shaped
        for part, is_sign in split_at_signs(text)
        for shaped in (_shape_sign if is_sign else _shape_with_fallback)(part, options)
    ]


def split_at_signs(text: str) -> Iterator[tuple[str, bool]]:
    """Cut text into plain stretches, and single signs in colour or enclosed. True marks a sign."""
    for is_sign, alike in groupby(filter(None, clusters(text)), _stands_apart):
        if not is_sign:
            yield "".join(alike), False
            continue
        for cluster in alike:
            # A mark after a space stands by itself.
            if cluster[0] in " \n":
                yield cluster[0], False
            yield cluster.lstrip(" \n"), True


def _stands_apart(cluster: str) -> bool:
    kinds = list(map(unicodedata.category, cluster))
    is_enclosed = kinds[-1] == "Me" and kinds.count("Me") == 1
    return is_enclosed or is_color_sign(cluster)


def _shape_sign(cluster: str, options: ShapingOptions) -> list[ShapedRun]:
    """Shape a sign in colour, or a character in an enclosing mark such as a ring or a keycap."""
    if is_color_sign(cluster):
        return [ShapedRun(emoji_font(), _shape_in_font(cluster, emoji_font(), options), True)]
    for font in (*options.chain.fonts, emoji_font()):
        word = _shape_in_font(cluster, font, options)
        # A font may have a glyph for the whole, as for a keycap, but few place the mark itself.
        mark = font.harfbuzz.get_nominal_glyph(ord(cluster[-1]))
        if _is_complete(word) and all(glyph.id != mark for glyph in word.glyphs):
            return [ShapedRun(font, word)]
    return _overprinted(cluster[:-1], cluster[-1], options)


def _shape_with_fallback(text: str, options: ShapingOptions) -> list[ShapedRun]:
    for font in options.chain.fonts:
        word = _shape_in_font(text, font, options)
        if _is_complete(word):
            return [ShapedRun(font, word)]
        # A word moves to the next font whole for the sake of a letter, but not for a sign.
        if not any(char.isalpha() for char in font.lacking(text)):
            break
    runs = groupby((_choose_font(cluster, options) for cluster in clusters(text)), itemgetter(0))
    return [
        ShapedRun(font, _shape_in_font("".join(part for _, part in run), font, options))
        for font, run in runs
    ]


def _is_complete(word: Word) -> bool:
    return all(map(_GLYPH_ID, word.glyphs))


def _overprinted(base: str, mark: str, options: ShapingOptions) -> list[ShapedRun]:
    """Centre an enclosing mark on a base from another font, with room for the wider of the two."""
    font = next((font for font in sign_fonts() if not font.lacking(mark)), None)
    if font is None:
        return _shape_with_fallback(base + mark, options)
    glyph = font.harfbuzz.get_nominal_glyph(ord(mark))
    ink = font.harfbuzz.get_glyph_extents(glyph)
    inside = shape(base, options) if base else []
    inner = sum(part.word.width for part in inside)
    width = max(inner, ink.width / font.em + 2 * _ROUND_A_MARK)
    margin = (width - inner) / 2
    dx = margin - width / 2 - (ink.x_bearing + ink.width / 2) / font.em
    if inside:
        inside[0] = inside[0]._replace(word=_indented(inside[0].word, margin))
    else:
        dx, margin = dx + margin, width
    ring = Word(mark, (Glyph(glyph, mark, margin, dx),), margin, options.level % 2 == 1)
    scale = min(1, _TALLEST_MARK * font.em / abs(ink.height))
    parts = [part._replace(scale=scale) for part in (*inside, ShapedRun(font, ring))]
    # A line turns round whatever runs from right to left.
    return parts[::-1] if ring.right_to_left else parts


def _indented(word: Word, by: float) -> Word:
    if not word.glyphs:
        return word
    first, *rest = word.glyphs
    glyphs = first._replace(advance=first.advance + by, dx=first.dx + by), *rest
    return replace(word, glyphs=glyphs, width=word.width + by)


def clusters(text: str) -> Iterator[str]:
    """Yield letters with their marks and joiners, which must come from one font."""
    start = 0
    for index, char in enumerate(text):
        joins = unicodedata.category(char) in ("Mn", "Mc", "Me", "Cf") or ord(char) in _SKIN_TONES
        if index and not joins and text[index - 1] != _JOINER:
            yield text[start:index]
            start = index
    yield text[start:]


def _choose_font(cluster: str, options: ShapingOptions) -> tuple[Font, str]:
    """Find a font for a cluster, and the text to shape in it.

    A sign that no font has may be spelt with ones that they do have, as ℃ is °C.
    """
    own, sign = options.chain.fonts, _is_sign(cluster[0])
    # Symbols have marks of their own, such as the arrow over a letter.
    has_symbol_mark = any("\u20d0" <= char <= "\u20ff" for char in cluster)
    tries_sign_fonts = sign or has_symbol_mark
    emoji_last = AS_TEXT in cluster or (len(cluster) == 1 and is_hatched(cluster))
    for text in (cluster, _decomposed(cluster)) if sign else (cluster,):
        for font in chain(own, sign_fonts(emoji_last) if tries_sign_fonts else ()):
            if _is_complete(_shape_in_font(text, font, options)):
                return font, text
    return own[-1], cluster


def _decomposed(sign: str) -> str:
    """Decompose a sign by one step only: NFKC would go on from m² to m2."""
    codes = [code for code in unicodedata.decomposition(sign[0]).split() if code[0] != "<"]
    return ("".join(chr(int(code, 16)) for code in codes) or sign[0]) + sign[1:]


def _is_sign(char: str) -> bool:
    """Tell whether the fonts of signs may supply a character.

    They have some Arabic letters too, but cannot set a word in them.
    """
    kind = unicodedata.category(char)[0]
    return kind in "SPNZ" or (kind == "L" and char >= "\u2100")


def _shape_in_font(text: str, font: Font, options: ShapingOptions) -> Word:
    buffer = uharfbuzz.Buffer()
    around = options.before + text + options.after
    buffer.add_codepoints(list(map(ord, around)), len(options.before), len(text))
    buffer.direction = "rtl" if options.level % 2 else "ltr"
    # Left unset, the language would come from the machine's locale.
    buffer.language = font.language or "und"
    buffer.guess_segment_properties()
    uharfbuzz.shape(font.harfbuzz, buffer, _features(options))
    tracking = 0 if buffer.script in _JOINED_SCRIPTS else options.tracking
    glyphs = tuple(_glyphs(options.before + text, buffer, font.em, tracking))
    return Word(text, glyphs, sum([glyph.advance for glyph in glyphs]), options.level % 2 == 1)


def _glyphs(text: str, buffer: Any, em: int, tracking: float) -> Iterator[Glyph]:
    infos, positions = buffer.glyph_infos, buffer.glyph_positions
    texts = _glyph_texts(text, [info.cluster for info in infos], positions)
    for info, at, chars in zip(infos, positions, texts, strict=True):
        width = at.x_advance
        advance, dx = (width / em + tracking, tracking / 2) if width else (0.0, -tracking / 2)
        yield Glyph(info.codepoint, chars, advance, at.x_offset / em + dx, at.y_offset / em)


def _glyph_texts(text: str, clusters: list[int], positions: Sequence[Any]) -> Sequence[str]:
    """Give a cluster's characters to the first of its glyphs that has a width, if any has."""
    if clusters == [*range(len(text))]:
        return text
    widths = [at.x_advance for at in positions]
    starts, has_width = sorted({*clusters}), {*compress(clusters, widths)}
    unclaimed = {a: text[a:b] for a, b in pairwise([*starts, len(text)])}
    return [
        unclaimed.pop(cluster, "") if width or cluster not in has_width else ""
        for cluster, width in zip(clusters, widths, strict=True)
    ]


def _features(options: ShapingOptions) -> dict[str, bool]:
    features = {"liga": False} if options.tracking else {}
    for feature in options.features:
        if not re.fullmatch(r"-?[a-z0-9]{4}", feature):
            raise InputError("font-feature-invalid", value=feature).about(feature)
        features[feature.lstrip("-")] = feature[0] != "-"
    return features


def missing_glyphs(font: Font, word: Word) -> list[InputError]:
    if _is_complete(word):
        return []
    lacking = font.lacking(word.text)
    visible = [char for char in lacking if unicodedata.category(char) not in ("Cf", "Mn")]
    return list(map(_no_glyph, visible or lacking))


def _no_glyph(char: str) -> InputError:
    """Make the error for a character. A script's letters are grouped, as one font has them all."""
    script = unicodedata.name(char, "").partition(" ")[0] if char.isalpha() else ""
    is_control = unicodedata.category(char) == "Cc"
    error = InputError("glyph-missing", character=char, number=ord(char), is_control=is_control)
    return error.grouped_by(("letters", script)) if script else error
