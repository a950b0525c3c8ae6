"""Shape styled text into paragraphs. Widths are in ems, so shrinking needs no second shaping."""

import re
from bisect import bisect_right
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate, chain, groupby, pairwise
from typing import Literal, NamedTuple
from unicodedata import category, east_asian_width

from cardgen.core.colors import BLACK, Color
from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.core.scene import Font, Word
from cardgen.core.units import POINT
from cardgen.host.bundled import FIXED_WIDTH_FONT
from cardgen.text import bidi
from cardgen.text.fonts import FontLibrary
from cardgen.text.markup import Span, SpanStyle
from cardgen.text.shaping import ShapingOptions, missing_glyphs, shape

# In ems. The margins are those at both sides together.
ICON_HEIGHT, ICON_MARGINS = 1.05, 0.1
# The width of every letter in the fixed-width font.
_CELL = 0.6
_TYPED_BULLET = re.compile(" *[-*•–] +")
_AFTER_BULLET = 0.4
_WORD_OR_SPACE = re.compile(" |[^ ]+")
_SOFT_HYPHEN = "\xad"
# These only say where a line may end.
_INVISIBLE = str.maketrans("", "", _SOFT_HYPHEN + "\u200b")
# For breaking, an icon is a letter, so that it stays with the number before it.
_ICON_LETTER = "x"
# Chinese and Japanese, which put no spaces between words.
_UNSPACED = (0x2E80, 0x9FFF), (0xF900, 0xFAFF), (0xFF00, 0xFFEF), (0x20000, 0x3FFFF)
# Raised and lowered text: its share of the size, and how far each moves up, in ems.
_SCRIPT_SCALE, _RISES = 0.65, {"": 0, "sup": 0.35, "sub": -0.15}
_ICON_MARK = "\ufffc"
_MOST_DIAGNOSTICS = 8
Direction = Literal["auto", "ltr", "rtl"]
# A span's text, cut wherever a line may end, and whether one may also end after its last part.
_Parts = tuple[list[str], bool]
_LINE_END = re.compile("\r\n|[\n\r\v\f\x85\u2028\u2029]")
# Unicode's line breaking algorithm is slow, so text is first cut between plain words, as it allows.
# The middle dot, which every sheet's label has, breaks as a letter does.
_STRETCH = re.compile(r"(?:[^ ]++| )+?(?:(?<=[^\W_]|[.,;:!?·]) +(?=[^\W_]|·)|$)")
_LETTERS_AND_STOPS = r"[0-9A-Za-zÀ-ɏΆ-ԯ'·]++%?[.,;:!?]*+"
_PLAIN_WORD = re.compile(f"{_LETTERS_AND_STOPS} *")
_PLAIN_WORDS = re.compile(f"{_LETTERS_AND_STOPS}(?: {_LETTERS_AND_STOPS})*+")


@dataclass(frozen=True, slots=True)
class TextStyle:
    """The font, size, colour and spacing that a whole text is set in.

    With a `bullet`, a paragraph that is typed as an item of a list gets that mark. `direction` is
    that of every paragraph. With "auto", each goes by most of its own words.
    """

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
    paragraph_gap: float = 0
    bullet: tuple[Span, ...] = ()
    direction: Direction = "auto"

    @property
    def shaping(self) -> Hashable:
        """All of the style that the typesetter reads. The rest matters only to finished lines."""
        face = self.font, self.bold, self.italic, self.any_font
        return face, self.tracking, self.features, self.bullet, self.direction


class PieceStyle(NamedTuple):
    """How a piece is drawn. Neighbours that have the same appearance are drawn together.

    It stands `rise` ems above the baseline. With no `color`, it takes that of the whole text.
    """

    font: Font
    scale: float = 1
    icon: bool = False
    color_sign: bool = False
    color: Color | None = None
    rise: float = 0
    struck: bool = False
    underlined: bool = False
    link: str = ""


@dataclass(frozen=True, slots=True)
class ShapedPiece:
    """A shaped word, a space or an icon.

    A line may end after it if it `breaks`, and must then show its `hyphen`.
    """

    appearance: PieceStyle
    word: Word
    width: float
    level: int
    breaks: bool = False
    space: bool = False
    diagnostics: tuple[Diagnostic, ...] = ()
    hyphen: "ShapedPiece | None" = None


class Paragraph(NamedTuple):
    """A shaped paragraph that is not yet broken into lines.

    Its first line starts with the `bullet`, and the others with a blank as wide. It is `uneven` if
    some of its words may have a size of their own, and `is_bidi` if its lines may need reordering.
    """

    pieces: list[ShapedPiece]
    right_to_left: bool
    bullet: tuple[ShapedPiece, ...] = ()
    uneven: bool = False
    is_bidi: bool = False


class _ShapedParts(dict[str, list[ShapedPiece]]):
    """Maps each unbreakable part of a text to its pieces, shaping it when it is first needed."""

    def __init__(self, fonts: FontLibrary, options: ShapingOptions) -> None:
        self._fonts, self._options = fonts, options
        self._unbroken: dict[str, list[ShapedPiece]] = {}
        # Lines are drawn more quickly where alike pieces have the very same appearance.
        self._appearances: dict[PieceStyle, PieceStyle] = {}

    def __missing__(self, text: str) -> list[ShapedPiece]:
        *tokens, last = _WORD_OR_SPACE.findall(text.translate(_INVISIBLE)) or [""]
        if tokens:
            pieces = [piece for token in tokens for piece in self._shape(token)]
            pieces += self[last]  # Nearly always a space, which is then shaped only once.
        else:
            pieces = self._shape(last, breaks=True)
        if text.endswith(_SOFT_HYPHEN):
            pieces[-1] = replace(pieces[-1], hyphen=self._shape("-")[0])
        self[text] = pieces
        return pieces

    def without_break(self, text: str) -> list[ShapedPiece]:
        """Return the pieces of a text that runs on into the next span."""
        if text not in self._unbroken:
            *pieces, last = self[text]
            self._unbroken[text] = [*pieces, replace(last, breaks=False, hyphen=None)]
        return self._unbroken[text]

    def _shape(self, token: str, breaks: bool = False) -> list[ShapedPiece]:
        options, is_space, pieces = self._options, token == " ", []
        if not token:
            empty = Word("", (), 0)
            return [
                ShapedPiece(PieceStyle(options.chain.fonts[0]), empty, 0, options.level, breaks)
            ]
        runs = shape(token, options)
        for run in runs:
            font, word, color_sign, scale = run
            diagnostics = _font_diagnostics(font, word, options)
            if forbidden := self._fonts.warning_on_use(font):
                diagnostics += (forbidden,)
            appearance = PieceStyle(font, scale, False, color_sign)
            appearance = self._appearances.setdefault(appearance, appearance)
            width, ends = scale * word.width, breaks and run is runs[-1]
            pieces.append(
                ShapedPiece(appearance, word, width, options.level, ends, is_space, diagnostics)
            )
        return pieces


class Typesetter:
    """Shapes each distinct word once."""

    def __init__(self, fonts: FontLibrary) -> None:
        self.fonts = fonts
        self._parts: dict[ShapingOptions, _ShapedParts] = {}

    def paragraphs(self, spans: Sequence[Span], style: TextStyle) -> list[Paragraph]:
        make = self._item_or_paragraph if style.bullet else self._paragraph
        return [make(part, style) for part in _split_at_line_ends(spans)]

    def _item_or_paragraph(self, spans: list[Span], style: TextStyle) -> Paragraph:
        if not (spans and (typed := _TYPED_BULLET.match(spans[0].text))):
            return self._paragraph(spans, style)
        first = spans[0].with_text(spans[0].text[typed.end() :])
        item = self._paragraph([span for span in (first, *spans[1:]) if span.text], style)
        mark = self._paragraph([*style.bullet, Span(" ")], style).pieces
        mark[-1] = blank_like(mark[-1], _AFTER_BULLET)
        return item._replace(bullet=tuple(replace(p, level=int(item.right_to_left)) for p in mark))

    def _paragraph(self, spans: list[Span], style: TextStyle) -> Paragraph:
        right_to_left, spans, levels = _split_by_direction(spans, style.direction)
        pieces: list[ShapedPiece] = []
        uneven = False
        for index, parts in enumerate(_split_at_breaks(spans)):
            span, level = spans[index], levels[index]
            bold, italic = style.bold or span.bold, style.italic != span.italic
            font = (span.overrides and span.overrides.font) or style.font
            font, italic = (FIXED_WIDTH_FONT, False) if span.code else (font, italic)
            fonts = self.fonts.chain(font, bold, italic, style.any_font)
            options = ShapingOptions(fonts, style.tracking, style.features, level)
            if span.icon:
                own = [_icon(span, options, parts[1])]
            elif level % 2:
                own = self._shape_joined(parts, options, *_letters_beside(spans, index))
            else:
                own = self._shape_parts(parts, options)
            own = [_fitted_to_cells(piece, fonts.fonts[0]) for piece in own] if span.code else own
            if span.overrides or span.struck or span.underlined or span.script or span.link:
                own = [_styled(piece, span) for piece in own]
            pieces += own
            uneven = uneven or span.overrides is not None
        return Paragraph(pieces, right_to_left, (), uneven, right_to_left or any(levels))

    def _shape_parts(self, parts: _Parts, options: ShapingOptions) -> list[ShapedPiece]:
        if (shaped := self._parts.get(options)) is None:
            shaped = self._parts[options] = _ShapedParts(self.fonts, options)
        texts, breaks = parts
        pieces: list[ShapedPiece] = []
        for text in texts if breaks else texts[:-1]:
            pieces += shaped[text]
        return pieces if breaks or not texts else pieces + shaped.without_break(texts[-1])

    def _shape_joined(
        self, parts: _Parts, options: ShapingOptions, before: str, after: str
    ) -> list[ShapedPiece]:
        """Shape a span whose ends may be within Arabic words, as where a prefix is not bold."""
        (texts, breaks), pieces = parts, []
        for index, text in enumerate(texts):
            is_last = index == len(texts) - 1
            joins_before = index == 0 and not text.startswith(" ")
            joins_after = is_last and not text.endswith(" ")
            own = options._replace(before=before * joins_before, after=after * joins_after)
            pieces += self._shape_parts(([text], breaks or not is_last), own)
        return pieces


def has_unspaced_script(text: str) -> bool:
    return any(first <= ord(char) <= last for char in text for first, last in _UNSPACED)


def diagnostics_in(paragraphs: Sequence[Paragraph]) -> list[Diagnostic]:
    """Return the first few diagnostics. A script that no font has gives one for every letter."""
    pieces = [piece for part in paragraphs for piece in part.pieces if piece.diagnostics]
    pieces += [piece for part in paragraphs for piece in part.bullet]
    if not pieces:
        return []
    found = dict.fromkeys(diagnostic for piece in pieces for diagnostic in piece.diagnostics)
    return list(found)[:_MOST_DIAGNOSTICS]


def _split_at_line_ends(spans: Sequence[Span]) -> list[list[Span]]:
    if all(span.text and span.text.isprintable() for span in spans):
        return [list(spans)]
    paragraphs: list[list[Span]] = [[]]
    for span in spans:
        for index, text in enumerate(_LINE_END.split(span.text.replace("\t", " "))):
            if index:
                paragraphs.append([])
            if text:
                paragraphs[-1].append(span.with_text(text))
    return paragraphs


def _split_at_breaks(spans: Sequence[Span]) -> list[_Parts]:
    """Return the parts of each span. A change of style does not alter where a line may end."""
    texts = [_ICON_LETTER if span.icon else span.text for span in spans]
    units = unbreakable_parts("".join(texts))
    if len(texts) == 1:
        return [(units, True)]
    ends, start, parts = list(accumulate(map(len, units))), 0, []
    for text in texts:
        stop = start + len(text)
        inside = ends[bisect_right(ends, start) : bisect_right(ends, stop)]
        edges = pairwise(dict.fromkeys((start, *inside, stop)))
        parts.append(([text[a - start : b - start] for a, b in edges], stop in inside[-1:]))
        start = stop
    return parts


def _split_by_direction(
    spans: list[Span], direction: Direction
) -> tuple[bool, list[Span], list[int]]:
    """Return whether a paragraph runs leftward, its spans cut by level, and their levels."""
    texts = [_ICON_MARK if span.icon else span.text for span in spans]
    whole = "".join(texts)
    right_to_left = bidi.runs_right_to_left(whole) if direction == "auto" else direction == "rtl"
    only_icons = right_to_left and _ICON_MARK in whole and not any(map(str.isalpha, whole))
    if not (only_icons or bidi.has_right_to_left(whole)):
        # A Latin sentence, or a figure such as +2, keeps its own order at the right-hand side.
        return right_to_left, spans, [2 * right_to_left] * len(spans)
    _, levels = bidi.levels(whole, right_to_left)
    remaining, runs, run_levels = iter(levels), [], []
    for span, text in zip(spans, texts, strict=True):
        for level, run in groupby(zip(text, remaining, strict=False), lambda pair: pair[1]):
            part = span.text if span.icon else "".join(char for char, _ in run)
            runs.append(span.with_text(part))
            run_levels.append(level)
    return right_to_left, runs, run_levels


def _icon(span: Span, options: ShapingOptions, breaks: bool) -> ShapedPiece:
    width = ICON_HEIGHT * span.aspect + ICON_MARGINS
    name, font = Word(span.text, (), width), options.chain.fonts[0]
    return ShapedPiece(PieceStyle(font, icon=True), name, width, options.level, breaks)


def _styled(piece: ShapedPiece, span: Span) -> ShapedPiece:
    overrides = span.overrides or SpanStyle()
    scale = overrides.scale * (_SCRIPT_SCALE if span.script else 1)
    appearance = piece.appearance._replace(
        scale=piece.appearance.scale * scale,
        color=overrides.color,
        rise=overrides.scale * _RISES[span.script],
        struck=span.struck,
        underlined=span.underlined,
        link=span.link,
    )
    hyphen = piece.hyphen and _styled(piece.hyphen, span)
    return replace(piece, appearance=appearance, width=piece.width * scale, hyphen=hyphen)


def blank_like(space: ShapedPiece, width: float) -> ShapedPiece:
    """Return a space of that many ems, which neither stretches nor ends a line."""
    glyph = space.word.glyphs[0]._replace(advance=width)
    return replace(space, word=Word(" ", (glyph,), width), width=width, space=False, breaks=False)


def _fitted_to_cells(piece: ShapedPiece, fixed: Font) -> ShapedPiece:
    """Scale a sign from another font to its room in fixed-width text, so that columns hold."""
    if piece.appearance.font is fixed or not piece.width:
        return piece
    width = _CELL * fixed_width_of(piece.word.text)
    appearance = piece.appearance._replace(scale=width / piece.word.width)
    return replace(piece, width=width, appearance=appearance)


def fixed_width_of(text: str) -> int:
    """Count the places that a text takes in a fixed-width font."""
    visible = (char for char in text if category(char) not in ("Mn", "Cf"))
    return sum(1 + (east_asian_width(char) in ("W", "F")) for char in visible)


def _letters_beside(spans: Sequence[Span], index: int) -> tuple[str, str]:
    """Return the ends of a span's neighbours, long enough to reach past a letter's vowel marks."""
    before, after = spans[index - 1 : index] if index else (), spans[index + 1 : index + 2]
    return (
        "".join(span.text[-3:] for span in before if not span.icon),
        "".join(span.text[:3] for span in after if not span.icon),
    )


def _font_diagnostics(font: Font, word: Word, options: ShapingOptions) -> tuple[Diagnostic, ...]:
    if missing := missing_glyphs(font, word):
        return tuple(error.as_diagnostic() for error in missing)
    if font not in options.chain.unstyled or word.text == " ":
        return ()
    style = options.chain.style
    error = InputError("font-style-imitated", font=font.name, style=style)
    # A font of one's own often comes in one style only, and then there is nothing to mend.
    return (error.as_diagnostic(severity="note" if options.chain.is_own else "warning"),)


def unbreakable_parts(text: str) -> list[str]:
    """Split a paragraph into the parts that a line may end after, each with its trailing spaces."""
    if _PLAIN_WORDS.fullmatch(text):
        return text.replace(" ", " \n").split("\n")
    return list(chain.from_iterable(map(_break_units, _STRETCH.findall(text))))


@lru_cache(maxsize=16384)  # The algorithm takes 0.2 ms for a word.
def _break_units(stretch: str) -> tuple[str, ...]:
    if _PLAIN_WORD.fullmatch(stretch):
        return (stretch,)
    from uniseg.linebreak import line_break_units

    return tuple(line_break_units(stretch))
