"""The CSS that embeds a rulesheet's fonts, cut down to its characters."""

import base64
from collections.abc import Iterator, Sequence
from itertools import product

from cardgen.core.scene import Font
from cardgen.host.bundled import FIXED_WIDTH_FONT
from cardgen.render.glyphs import web_subset
from cardgen.rulesheet.styles import FONTS
from cardgen.text.color_signs import is_color_sign, is_hatched
from cardgen.text.fonts import Fonts, emoji_font, sign_fonts
from cardgen.text.markup import Span

_EMOJI_JOINERS = {"\u200d", "\ufe0f"}


def font_rules(fonts: Fonts, spans: Sequence[Span]) -> Iterator[str]:
    """Each font of a chain is a family, holding only the characters that no earlier one has."""
    prose = {char for span in spans if not span.code for char in span.text} | {*"0123456789.•"}
    code = {char for span in spans if span.code for char in span.text}
    roles = [*((role, role, prose) for role in FONTS), ("code", FIXED_WIDTH_FONT, code)]
    lacking, families = set[str](), dict[str, dict[str, None]]()
    for (role, name, text), (bold, italic) in product(roles, product((False, True), repeat=2)):
        chain, left = fonts.chain(name, bold, italic, True), text - {"\n"}
        for index, font in enumerate(chain.fonts):
            has, left = _split(left, font)
            families.setdefault(role, {})[f"{role}-{index}"] = None
            if has and font not in chain.unstyled and fonts.may_embed(font):
                yield _font_face(f"{role}-{index}", font, has, bold, italic)
        lacking |= set() if bold or italic else {char for char in left if char.isprintable()}
    signs = []
    for index, font in enumerate(sign_fonts() if lacking else ()):
        has, lacking = _split(lacking, font)
        if font is emoji_font():
            # Plain signs, such as a black square, are solid in a later font.
            plain = {char for char in has if is_hatched(char) and not is_color_sign(char)}
            has, lacking = has - plain, lacking | plain
        if has:
            signs.append(f"signs-{index}")
            yield _font_face(signs[-1], font, has | _EMOJI_JOINERS, False, False)
        if not lacking:
            break
    for role, names in families.items():
        last = "monospace" if role == "code" else "sans-serif"
        yield f":root{{--{role}:{','.join((*names, *signs, last))}}}\n"


def _split(text: set[str], font: Font) -> tuple[set[str], set[str]]:
    """The characters that the font has, and the rest."""
    left = set(font.lacking(text))
    return text - left, left


def _font_face(family: str, font: Font, text: set[str], bold: bool, italic: bool) -> str:
    data = base64.b64encode(web_subset(font, "".join(text) + " ")).decode()
    face = f"font-weight:{700 if bold else 400};{'font-style:italic;' * italic}"
    return f"@font-face{{font-family:{family};{face}src:url(data:font/woff;base64,{data})}}\n"
