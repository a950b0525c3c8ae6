"""Break styled text into lines. Widths are in ems, so shrinking needs no second shaping."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from cardgen.layout.text import bidi
from cardgen.layout.text.fonts import Fonts
from cardgen.layout.text.markup import Span
from cardgen.layout.text.shaping import Setting, missing_glyphs, shape
from cardgen.problems import Problem
from cardgen.scene import Font, Word
from cardgen.units import BLACK, POINT, Color

ICON_WIDTH = 1.15
# A line may end after a space, a dash inside a word, or a slash in a long address.
_TOKEN = re.compile(r" |[^ ]+?[-–—\u200b](?=[^\W\d])|[^ ]{12,}?/(?=[^ /]{3})|[^ ]+")
_WORD, _BREAKS_INSIDE = re.compile(" |[^ ]+"), re.compile("[-–—/\u200b]")
# Chinese and Japanese, which put no spaces between words.
UNSPACED = re.compile("[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]")


@dataclass(frozen=True, slots=True)
class Style:
    font: str = "body"
    size: float = 9 * POINT
    color: Color = BLACK
    bold: bool = False
    italic: bool = False
    align: str = "start"
    line_height: float = 1.2
    tracking: float = 0
    features: tuple[str, ...] = ()
    any_font: bool = False


class Piece(NamedTuple):
    """A shaped word, a space or an icon. A line may end after it if it `breaks`."""

    font: Font
    word: Word
    width: float
    breaks: bool
    space: bool = False
    level: int = 0
    icon: bool = False
    problem: Problem | None = None


class Paragraph(NamedTuple):
    pieces: list[Piece]
    right_to_left: bool


class Line(NamedTuple):
    pieces: Sequence[Piece]
    width: float
    right_to_left: bool
    last: bool


class Typesetter:
    """Shapes each distinct word once."""

    def __init__(self, fonts: Fonts) -> None:
        self.fonts = fonts
        self._words: dict[Setting, dict[str, list[Piece]]] = {}

    def paragraphs(self, spans: Sequence[Span], style: Style) -> list[Paragraph]:
        return [self._paragraph(part, style) for part in _split_at_line_ends(spans)]

    def _paragraph(self, spans: list[Span], style: Style) -> Paragraph:
        right_to_left, runs = _directional(spans)
        pieces: list[Piece] = []
        for span, level in runs:
            bold, italic = style.bold or span.bold, style.italic != span.italic
            chain = self.fonts.chain(style.font, bold, italic, style.any_font)
            if span.icon:
                name = Word(span.text, (), ICON_WIDTH)
                pieces.append(Piece(chain.fonts[0], name, ICON_WIDTH, False, False, level, True))
                continue
            setting = Setting(chain, style.tracking, style.features, level)
            known = self._words.setdefault(setting, {})
            for token in (_TOKEN if _BREAKS_INSIDE.search(span.text) else _WORD).findall(span.text):
                if token not in known:
                    known[token] = list(_pieces(token, setting))
                pieces += known[token]
        return Paragraph(pieces, right_to_left)


def problems_in(paragraphs: Sequence[Paragraph]) -> list[Problem]:
    found = (piece.problem for part in paragraphs for piece in part.pieces if piece.problem)
    return list(dict.fromkeys(found))[:4]


def _split_at_line_ends(spans: Sequence[Span]) -> list[list[Span]]:
    paragraphs: list[list[Span]] = [[]]
    for span in spans:
        for index, text in enumerate(span.text.replace("\t", " ").split("\n")):
            if index:
                paragraphs.append([])
            paragraphs[-1].append(Span(text, span.bold, span.italic, span.icon))
    return paragraphs


def _directional(spans: list[Span]) -> tuple[bool, list[tuple[Span, int]]]:
    """The paragraph's direction, and its spans cut wherever the direction changes."""
    texts = ["\ufffc" if span.icon else span.text for span in spans]
    if not bidi.has_right_to_left("".join(texts)):
        return False, [(span, 0) for span in spans]
    right_to_left, levels = bidi.levels("".join(texts))
    remaining, runs = iter(levels), []
    for span, text in zip(spans, texts, strict=True):
        for level, run in groupby(zip(text, remaining, strict=False), lambda pair: pair[1]):
            part = span.text if span.icon else "".join(char for char, _ in run)
            runs.append((span._replace(text=part), level))
    return right_to_left, runs


def _pieces(token: str, setting: Setting) -> Iterator[Piece]:
    unspaced = bool(UNSPACED.search(token))
    space = token == " "
    breaks = space or unspaced or (len(token) > 1 and token[-1] in "-–—/\u200b")
    for unit in _line_break_units(token) if unspaced else [token]:
        shaped = shape(unit, setting)
        for index, (font, word) in enumerate(shaped, 1):
            problem = None if space else _problem(font, word, setting)
            ends = breaks and index == len(shaped)
            yield Piece(font, word, word.width, ends, space, setting.level, False, problem)


def _line_break_units(token: str) -> list[str]:
    from uniseg.linebreak import line_break_units

    return list(line_break_units(token))


def _problem(font: Font, word: Word, setting: Setting) -> Problem | None:
    if fault := missing_glyphs(font, word):
        return fault.at(None)
    if font in setting.chain.unstyled:
        style = setting.chain.style
        cause = f"the font {font.name} has no {style.replace('_', ' ')}, so a plainer style is used"
        return Problem("warning", cause, f'Give the family a {style} = "FILE" in the theme.')
    return None


def break_lines(paragraphs: Sequence[Paragraph], width: float) -> list[Line]:
    """A word wider than `width` gets a line of its own, which the caller must notice."""
    lines = []
    for pieces, right_to_left in paragraphs:
        start = end = 0
        used = used_to_end = 0.0
        for index, piece in enumerate(pieces):
            used += piece.width
            if used > width + 1e-6 and end > start and not piece.space:
                lines.append(_line(pieces[start:end], used_to_end, right_to_left, False))
                start, used = end, used - used_to_end
            if piece.breaks:
                end, used_to_end = index + 1, used
        lines.append(_line(pieces[start:], used, right_to_left, True))
    return lines


def _line(pieces: list[Piece], width: float, right_to_left: bool, last: bool) -> Line:
    while pieces and pieces[-1].space:
        width -= pieces.pop().width
    return Line(pieces, width, right_to_left, last)
