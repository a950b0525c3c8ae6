"""What a text element says on one card: its cells filled in, with markup, styles and keywords."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import partial

from cardgen.core.diagnostics import InputError, locate_errors
from cardgen.core.units import length
from cardgen.game.rows import (
    Row,
    fill_template,
    filled_runs,
    parse_setting,
    printed_runs,
    printed_text,
    split_template,
)
from cardgen.game.schema.game_file import RunStyle
from cardgen.layout.cards.setting_reader import SettingReader
from cardgen.layout.resources import Resources
from cardgen.text.game_markup import NameResolver, may_have_markup, with_run_format
from cardgen.text.markup import Span, SpanStyle
from cardgen.text.shaping import clusters
from cardgen.text.typesetter import TextStyle

_PLAIN, _PLAIN_STYLE = Span(""), SpanStyle()
_PALEST = 0.7
# A column's heading is no markup, so its signs pass the parser as Unicode's noncharacters.
_IN_BRACES = re.compile(r"\{\{|\}\}|\{[^{}]+\}")
_MASK = str.maketrans("*:\\<", "\ufdd0\ufdd1\ufdd2\ufdd3")
_UNMASK = {masked: sign for sign, masked in _MASK.items()}
_DOTTED_I_LANGUAGES = ("tr", "az")
# Greek capitals lose their accent. Where it parted two vowels, a diaeresis does that instead.
_PARTED_VOWELS = re.compile("(?:([ΑΕΟ])\u0301([ΙΥ]))(?![\u0301\u0308])")
_GREEK_ACCENT = re.compile("(?<=[Α-Ω])(\u0308?)\u0301")
_GREEK = re.compile("[Ά-Ω]")


def spans_of(
    text: str, size: float, reader: SettingReader, markup: bool, uppercase: bool
) -> list[Span]:
    """Return what a text element says on one card.

    The layout's own markup is read before cells are filled in, so no cell can upset it.
    """
    resources = reader.resources
    spans: list[Span] = []
    for span in _layout_spans(resources.translator.text(text), size, reader):
        if span.icon:
            spans.append(span)
        elif markup:
            spans += _with_cell_markup(span, size, reader.row, resources)
        else:
            spans += _without_markup(span, reader.row)
    if uppercase:
        language = resources.translator.language.code
        spans = [s if s.icon else s.with_text(_in_capitals(s.text, language)) for s in spans]
    return _merged(spans)


def with_ends_scaled(spans: Iterable[Span], scale: float) -> list[Span]:
    """Scale the first and the last letter of one word, or the first letter of each of several.

    Only letters of a script that has capitals are scaled.
    """
    letters = [
        span.with_text(letter)
        for span in spans
        for letter in ([span.text] if span.icon else clusters(span.text))
    ]
    starts = [at + 1 for at, span in enumerate(letters[:-1]) if span.text.isspace()]
    for index in {0, *(starts or [len(letters) - 1])} if letters else ():
        span = letters[index]
        if not span.icon and span.text.upper() != span.text.lower():
            own = span.overrides or _PLAIN_STYLE
            letters[index] = span._replace(overrides=own._replace(scale=own.scale * scale))
    return _merged(letters)


def cell_spans(row: Row, column: str, resources: Resources, markup: bool) -> list[Span]:
    """Return a cell as a card shows it, for a table on white paper."""
    whole = Span(f"{{{column}}}")
    if not markup:
        return _without_markup(whole, row)
    spans = _with_cell_markup(whole, TextStyle().size, row, resources)
    return _merged(map(without_pale_color, spans))


def without_pale_color(span: Span) -> Span:
    """Drop a colour that was chosen for a dark card, and would not show on paper."""
    if span.overrides and span.overrides.color and min(span.overrides.color.rgb) > _PALEST:
        return span._replace(overrides=span.overrides._replace(color=None))
    return span


def bullet_of(bullets: bool | str, size: float, reader: SettingReader) -> tuple[Span, ...]:
    if isinstance(bullets, bool):
        return (Span("•"),)
    with locate_errors(bullets):
        spans = _layout_spans(bullets, size, reader)
        return tuple(
            span.with_text(fill_template(span.text, reader.row, printed_text)) for span in spans
        )


def _layout_spans(text: str, size: float, reader: SettingReader) -> list[Span]:
    """Read a layout's markup. An icon's name takes the original cells, in any language."""
    if not may_have_markup(text):
        return [Span(str(text))]
    name, names = reader.with_shown_values, _name_resolver(size, reader.resources)
    filled = names._replace(is_art=lambda icon: names.is_art(name(icon.translate(_UNMASK))))
    masked = _IN_BRACES.sub(lambda found: found[0].translate(_MASK), text)
    read = reader.resources.markup.read(masked, _PLAIN, filled)
    spans = (span.with_text(span.text.translate(_UNMASK)) for span in read)
    return [span.with_text(name(span.text)) if span.icon else span for span in spans]


def _without_markup(outer: Span, row: Row) -> list[Span]:
    """Fill in the cells with no markup, but with the formats that a workbook gives them."""
    if runs := filled_runs(outer.text, row):
        return [with_run_format(outer.with_text(run.text), run) for run in runs]
    return [outer.with_text(fill_template(outer.text, row, printed_text))]


def _with_cell_markup(outer: Span, size: float, row: Row, resources: Resources) -> Iterator[Span]:
    markup, names = resources.markup, _name_resolver(size, resources)
    for text, is_cell in split_template(outer.text):
        if is_cell:
            spans = markup.read_cell(printed_runs(row, text), outer, names)
        else:
            spans = [outer.with_text(text)]
        for span in spans:
            yield from markup.with_keywords(span, names)


def _name_resolver(size: float, resources: Resources) -> NameResolver:
    restyle = partial(_restyled, size, resources)
    return NameResolver(resources.pictures.is_named, restyle, resources.palette.color)


def _restyled(size: float, resources: Resources, span: Span, style: RunStyle) -> Span:
    """Apply one of the game's styles to a span. `size` is the element's, before any shrinking."""
    overrides = span.overrides or _PLAIN_STYLE
    with locate_errors(None, shared=True):
        if style.font is not None:
            resources.typesetter.fonts.chain(style.font)
            overrides = overrides._replace(font=style.font)
        if style.color is not None:
            overrides = overrides._replace(
                color=parse_setting(style.color, None, resources.palette.color)
            )
        if style.size is not None:
            overrides = overrides._replace(
                scale=parse_setting(style.size, None, _size, size * overrides.scale) / size
            )
    return span._replace(
        bold=span.bold or style.bold, italic=span.italic or style.italic, overrides=overrides
    )


def _size(text: str, whole: float) -> float:
    if (size := length(text, whole)) <= 0:
        raise InputError("text-size-invisible", value=text, is_style=True)
    return size


def _merged(spans: Iterable[Span]) -> list[Span]:
    """Drop empty spans, and join neighbours of one style so that they kern when they are shaped."""
    merged: list[Span] = []
    for span in spans:
        if not span.text:
            continue
        if merged and not span.icon and span.is_styled_like(merged[-1]):
            span = span.with_text(merged.pop().text + span.text)
        merged.append(span)
    return merged


def _in_capitals(text: str, language: str) -> str:
    """Put text in capitals, as its language writes them."""
    if language.casefold().replace("_", "-").partition("-")[0] in _DOTTED_I_LANGUAGES:
        text = text.replace("i", "İ")
    text = text.upper()
    if not _GREEK.search(text):
        return text
    parted = _PARTED_VOWELS.sub("\\1\\2\u0308", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", _GREEK_ACCENT.sub(r"\1", parted))
