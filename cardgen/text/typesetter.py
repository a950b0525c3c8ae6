"""Shape styled text into paragraphs. Widths are in ems, so shrinking needs no second shaping."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, chain, groupby, pairwise, repeat
from typing import Literal, NamedTuple
from unicodedata import category, east_asian_width

from cardgen.core.colors import BLACK, Color
from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.core.scene import Font, Word
from cardgen.core.units import POINT
from cardgen.host.bundled import FIXED_WIDTH_FONT
from cardgen.text import bidi
from cardgen.text.fonts import Fonts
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
_LINE_END = re.compile("\r\n|[\n\r\v\f\x85\u2028\u2029]")
# Unicode's line breaking algorithm is slow, so text is first cut between plain words, as it allows.
# The middle dot, which every sheet's label has, breaks as a letter does.
_STRETCH = re.compile(r"(?:[^ ]++| )+?(?:(?<=[^\W_]|[.,;:!?·]) +(?=[^\W_]|·)|$)")
_PLAIN_WORD = re.compile(r"[0-9A-Za-zÀ-ɏΆ-ԯ'·]+%?[.,;:!?]* *")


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


class Piece(NamedTuple):
    """A shaped word, a space or an icon.

    A line may end after it if it `breaks`, and must then show its `hyphen`. It stands `rise`
    ems above the baseline.
    """

    font: Font
    word: Word
    width: float
    breaks: bool
    space: bool = False
    level: int = 0
    icon: bool = False
    diagnostics: tuple[Diagnostic, ...] = ()
    hyphen: "Piece | None" = None
    struck: bool = False
    scale: float = 1
    color: Color | None = None
    underlined: bool = False
    rise: float = 0
    link: str = ""
    color_sign: bool = False


class Paragraph(NamedTuple):
    """A shaped paragraph that is not yet broken into lines.

    Its first line starts with the `bullet`, and the others with a blank as wide. It is `uneven` if
    some of its words may have a size of their own.
    """

    pieces: list[Piece]
    right_to_left: bool
    bullet: tuple[Piece, ...] = ()
    uneven: bool = False


class Typesetter:
    """Shapes each distinct word once."""

    def __init__(self, fonts: Fonts) -> None:
        self.fonts = fonts
        self._words: dict[ShapingOptions, dict[tuple[str, bool], list[Piece]]] = {}

    def paragraphs(self, spans: Sequence[Span], style: TextStyle) -> list[Paragraph]:
        make = self._item_or_paragraph if style.bullet else self._paragraph
        return [make(part, style) for part in _split_at_line_ends(spans)]

    def _item_or_paragraph(self, spans: list[Span], style: TextStyle) -> Paragraph:
        if not (spans and (typed := _TYPED_BULLET.match(spans[0].text))):
            return self._paragraph(spans, style)
        first = spans[0]._replace(text=spans[0].text[typed.end() :])
        item = self._paragraph([span for span in (first, *spans[1:]) if span.text], style)
        mark = self._paragraph([*style.bullet, Span(" ")], style).pieces
        mark[-1] = blank_like(mark[-1], _AFTER_BULLET)
        return item._replace(bullet=tuple(p._replace(level=int(item.right_to_left)) for p in mark))

    def _paragraph(self, spans: list[Span], style: TextStyle) -> Paragraph:
        right_to_left, runs = _split_by_direction(spans, style.direction)
        pieces, uneven = list[Piece](), False
        spans = [span for span, _ in runs]
        for index, ((span, level), parts) in enumerate(
            zip(runs, _split_at_breaks(spans), strict=True)
        ):
            bold, italic = style.bold or span.bold, style.italic != span.italic
            font = (span.look and span.look.font) or style.font
            font, italic = (FIXED_WIDTH_FONT, False) if span.code else (font, italic)
            chain = self.fonts.chain(font, bold, italic, style.any_font)
            options = ShapingOptions(chain, style.tracking, style.features, level)
            if span.icon:
                own = [_icon(span, options, parts[0][1])]
            elif level % 2:
                own = self._shape_joined(parts, options, *_letters_beside(spans, index))
            else:
                own = self._shape_parts(parts, options)
            own = [_fitted_to_cells(piece, chain.fonts[0]) for piece in own] if span.code else own
            if span.look or span.struck or span.underlined or span.script or span.link:
                own = [_styled(piece, span) for piece in own]
            pieces += own
            uneven = uneven or span.look is not None
        return Paragraph(pieces, right_to_left, (), uneven)

    def _shape_parts(
        self, parts: Sequence[tuple[str, bool]], options: ShapingOptions
    ) -> list[Piece]:
        known, pieces = self._words.setdefault(options, {}), list[Piece]()
        for part in parts:
            pieces += known.get(part) or known.setdefault(part, self._shape_part(*part, options))
        return pieces

    def _shape_joined(
        self, parts: Sequence[tuple[str, bool]], options: ShapingOptions, before: str, after: str
    ) -> list[Piece]:
        """Set a span whose ends may be within Arabic words, as where a prefix is not bold."""
        pieces = list[Piece]()
        for index, part in enumerate(parts):
            joins_before = index == 0 and not part[0].startswith(" ")
            joins_after = index == len(parts) - 1 and not part[0].endswith(" ")
            own = options._replace(before=before * joins_before, after=after * joins_after)
            pieces += self._shape_parts([part], own)
        return pieces

    def _shape_part(self, text: str, breaks: bool, options: ShapingOptions) -> list[Piece]:
        *pieces, last = [
            piece
            for token in _WORD_OR_SPACE.findall(text.translate(_INVISIBLE)) or [""]
            for piece in self._shape_token(token, options)
        ]
        hyphen = (
            self._shape_token("-", options)[0] if breaks and text.endswith(_SOFT_HYPHEN) else None
        )
        return [*pieces, last._replace(breaks=breaks, hyphen=hyphen)]

    def _shape_token(self, token: str, options: ShapingOptions) -> list[Piece]:
        space, level, pieces = token == " ", options.level, []
        if not token:
            return [Piece(options.chain.fonts[0], Word("", (), 0), 0, False, level=level)]
        for font, word, color_sign, scale in shape(token, options):
            diagnostics = _font_diagnostics(font, word, options)
            if forbidden := self.fonts.warning_on_use(font):
                diagnostics += (forbidden,)
            piece = Piece(font, word, word.width, False, space, level, False, diagnostics)
            if color_sign or scale != 1:
                piece = piece._replace(color_sign=color_sign, scale=scale, width=scale * word.width)
            pieces.append(piece)
        return pieces


def has_unspaced(text: str) -> bool:
    return any(first <= ord(char) <= last for char in text for first, last in _UNSPACED)


def diagnostics_in(paragraphs: Sequence[Paragraph]) -> list[Diagnostic]:
    """Return the first few: a script that no font has would give one for every letter."""
    pieces = [piece for part in paragraphs for piece in part.pieces if piece.diagnostics]
    pieces += [piece for part in paragraphs for piece in part.bullet]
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
                paragraphs[-1].append(span._replace(text=text))
    return paragraphs


def _split_at_breaks(spans: Sequence[Span]) -> Iterator[list[tuple[str, bool]]]:
    """Yield each span's text in parts, with whether a line may end after each.

    A change of style makes no difference to where a line may end.
    """
    texts = [_ICON_LETTER if span.icon else span.text for span in spans]
    units = unbreakable("".join(texts))
    if len(texts) == 1:
        yield list(zip(units, repeat(True)))
        return
    ends, start = list(accumulate(map(len, units))), 0
    for text in texts:
        stop = start + len(text)
        inside = ends[bisect_right(ends, start) : bisect_right(ends, stop)]
        edges = pairwise(dict.fromkeys((start, *inside, stop)))
        yield [(text[a - start : b - start], b != stop or stop in inside[-1:]) for a, b in edges]
        start = stop


def _split_by_direction(
    spans: list[Span], direction: Direction
) -> tuple[bool, list[tuple[Span, int]]]:
    """Return whether a paragraph runs right to left, and its spans cut into runs of one level."""
    texts = [_ICON_MARK if span.icon else span.text for span in spans]
    whole = "".join(texts)
    right_to_left = bidi.runs_right_to_left(whole) if direction == "auto" else direction == "rtl"
    only_icons = right_to_left and _ICON_MARK in whole and not any(map(str.isalpha, whole))
    if not (only_icons or bidi.has_right_to_left(whole)):
        # A Latin sentence, or a figure such as +2, keeps its own order at the right-hand side.
        return right_to_left, [(span, 2 * right_to_left) for span in spans]
    _, levels = bidi.levels(whole, right_to_left)
    remaining, runs = iter(levels), []
    for span, text in zip(spans, texts, strict=True):
        for level, run in groupby(zip(text, remaining, strict=False), lambda pair: pair[1]):
            part = span.text if span.icon else "".join(char for char, _ in run)
            runs.append((span._replace(text=part), level))
    return right_to_left, runs


def _icon(span: Span, options: ShapingOptions, breaks: bool) -> Piece:
    width = ICON_HEIGHT * span.aspect + ICON_MARGINS
    name, font = Word(span.text, (), width), options.chain.fonts[0]
    return Piece(font, name, width, breaks, level=options.level, icon=True)


def _styled(piece: Piece, span: Span) -> Piece:
    look = span.look or SpanStyle()
    scale = look.scale * (_SCRIPT_SCALE if span.script else 1)
    return piece._replace(
        width=piece.width * scale,
        scale=piece.scale * scale,
        color=look.color,
        hyphen=piece.hyphen and _styled(piece.hyphen, span),
        struck=span.struck,
        underlined=span.underlined,
        rise=look.scale * _RISES[span.script],
        link=span.link,
    )


def blank_like(space: Piece, width: float) -> Piece:
    """Return a space of that many ems, which neither stretches nor ends a line."""
    glyph = space.word.glyphs[0]._replace(advance=width)
    return space._replace(word=Word(" ", (glyph,), width), width=width, space=False, breaks=False)


def _fitted_to_cells(piece: Piece, fixed: Font) -> Piece:
    """Scale a sign from another font to its room in fixed-width text, so that columns hold."""
    if piece.font is fixed or not piece.width:
        return piece
    width = _CELL * cells_for(piece.word.text)
    return piece._replace(width=width, scale=width / piece.word.width)


def cells_for(text: str) -> int:
    """Count the places that a text takes in a fixed-width font."""
    visible = (char for char in text if category(char) not in ("Mn", "Cf"))
    return sum(1 + (east_asian_width(char) in ("W", "F")) for char in visible)


def _letters_beside(spans: Sequence[Span], index: int) -> tuple[str, str]:
    """Give the ends of a span's neighbours, long enough to reach a letter past its vowel marks."""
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
    return (error.as_diagnostic(severity="warning"),)


def unbreakable(text: str) -> list[str]:
    """Split a paragraph into the parts that a line may end after, each with its trailing spaces."""
    return list(chain.from_iterable(map(_break_units, _STRETCH.findall(text))))


@lru_cache(maxsize=16384)
def _break_units(stretch: str) -> tuple[str, ...]:
    if _PLAIN_WORD.fullmatch(stretch):
        return (stretch,)
    from uniseg.linebreak import line_break_units

    return tuple(line_break_units(stretch))
