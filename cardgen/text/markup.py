"""Bold, italic and inline icons: the little markup that text may carry."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from cardgen.core.colors import Color

# The parser takes 30 ms to import, and most decks have no asterisk for it to read.
if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

_STARS = re.compile(r"\*+")
# Chinese, Japanese and Korean, where emphasis has no space beside it. It takes 5 ms to compile.
_CJK = "[\u2e80-\ud7ff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]"
_OPERAND_BEFORE, _OPERAND_AFTER = re.compile(r"[^\W_]|[)\]}%]"), re.compile(r"[^\W_]|[({]")
_SECOND_STAT = re.compile(r"(?<=/)(?<!\w\*/)\*\W")
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_BETWEEN_COLONS = re.compile(r":((?:[\w-]|\{[^{}]+\})+)(?=:)")
# Standing by itself, a word between colons is surely meant as an icon, even if there is none.
_ALONE = re.compile(r"(?<![\w/}]):(?:[^\W\d_]|\{)[^:]*:(?![^\W_]|[/{])")
_ESCAPED = ("\\*", "\\:", "\\\\")
IsArt = Callable[[str], bool]


class SpanStyle(NamedTuple):
    """How a run of words differs from the text round it. `scale` is a share of that text's size."""

    font: str | None = None
    color: Color | None = None
    scale: float = 1


class Span(NamedTuple):
    """A stretch of text in one style, or with `icon` the name of a picture.

    A `script` is set smaller, and raised or lowered. `link` is the address that a click opens.
    An icon is `aspect` times as wide as it is high.
    """

    text: str
    bold: bool = False
    italic: bool = False
    icon: bool = False
    struck: bool = False
    code: bool = False
    overrides: SpanStyle | None = None
    underlined: bool = False
    script: Literal["", "sup", "sub"] = ""
    link: str = ""
    aspect: float = 1

    def with_text(self, text: str) -> "Span":
        return Span(text, *self[1:])

    def is_styled_like(self, other: "Span") -> bool:
        return self[1:] == other[1:]


def parse(text: str, is_art: IsArt = lambda name: False) -> list[Span]:
    """Split a text into spans of emphasis and icons. `is_art` tells which names are pictures."""
    return [part for span in _split_at_emphasis(text) for part in with_icons(span, is_art)]


@lru_cache(maxsize=1024)  # The parser takes 0.2 ms, and a stack measures its text many times.
def _split_at_emphasis(text: str) -> tuple[Span, ...]:
    """Split a text by its stars. An escaped character is a span apart, so "\\:iron:" is no icon."""
    if "*" not in text and "\\" not in text:
        return (Span(text),)
    tokens = _parser().parseInline(text)[0].children or []
    return tuple(style.with_text(token.content) for token, style in tokens_with_emphasis(tokens))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import escape

    def stars_only(state: "StateInline", silent: bool) -> bool:
        return state.src[state.pos] == "*" and emphasis_rule(state, silent)

    def markup_only(state: "StateInline", silent: bool) -> bool:
        return state.src.startswith(_ESCAPED, state.pos) and escape(state, silent)

    parser = MarkdownIt("zero").enable(["emphasis", "escape"]).disable("text_join")
    parser.inline.ruler.at("emphasis", stars_only)
    parser.inline.ruler.at("escape", markup_only)
    return parser


def tokens_with_emphasis(tokens: Iterable["Token"]) -> Iterator[tuple["Token", Span]]:
    """Yield each Markdown token that is not emphasis, with the emphasis that it stands in."""
    depth = {"strong": 0, "em": 0, "s": 0}
    for token in tokens:
        if token.tag in depth:
            depth[token.tag] += token.nesting
        else:
            yield token, Span("", depth["strong"] > 0, depth["em"] > 0, struck=depth["s"] > 0)


def with_icons(span: Span, is_art: IsArt) -> Iterator[Span]:
    text, done = span.text, 0
    for found in _BETWEEN_COLONS.finditer(text):
        if found.start() >= done and (_ALONE.match(text, found.start()) or is_art(found[1])):
            if found.start() > done:
                yield span.with_text(text[done : found.start()])
            yield span._replace(text=found[1], icon=True)
            done = found.end() + 1
    if text[done:]:
        yield span.with_text(text[done:]) if done else span


def emphasis_rule(state: "StateInline", silent: bool) -> bool:
    """Tell the Markdown parser which asterisks are emphasis, and which are just asterisks.

    CommonMark would take the times signs out of "X*2 or Y*3", and leave the marks in "**Cost:**2".
    """
    from markdown_it.rules_inline import emphasis

    start, first = state.pos, len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    if state.src[start] == "*":
        marks = state.delimiters[first:]
        opens, closes = _roles(state.src, start, state.pos, marks[0].open, marks[0].close)
        for mark in marks:
            mark.open, mark.close = opens, closes
    return True


def _roles(text: str, start: int, end: int, opens: bool, closes: bool) -> tuple[bool, bool]:
    """Tell whether a run of stars may open and may close, given what CommonMark says."""
    before = text[start - 1 : start] or " "
    after = text[end : end + 1] or " "
    single = end - start == 1
    if re.search(_CJK, before + after):
        return not after.isspace(), not before.isspace()
    if single and before.isdigit() and after.isdigit():
        return False, False
    if _between_operands(text, start, end):
        # In "*Deal X*2*", the star that closes is the last.
        closes_later = single and (
            after.isdigit() or (_is_product(before, after) and "*" in text[end:])
        )
        return _opens_in_a_word(text, start, end), not closes_later
    if single:
        return opens and after not in "/)],;" and not _is_second_stat(text, start), closes
    return opens, closes or (before in ":.!?" and after.isalnum())


def _between_operands(text: str, start: int, end: int) -> bool:
    return bool(
        start and _OPERAND_BEFORE.match(text, start - 1) and _OPERAND_AFTER.match(text, end)
    )


def _is_second_stat(text: str, start: int) -> bool:
    """Tell whether a star is a value, as in "*/*+1" and "2/*+1" but not "*fast*/*slow*"."""
    return bool(_SECOND_STAT.match(text, start))


def _is_product(before: str, after: str) -> bool:
    return not after.islower() or before.isdigit() or before == ")"


def _opens_in_a_word(text: str, start: int, end: int) -> bool:
    """Tell whether stars open emphasis, as in "un*believ*able" but not "a*b*c" or "X*Y or A*B"."""
    closer = _STARS.search(text, end)
    if closer is None or text[closer.start() - 1].isspace():
        return False
    inside = text[end : closer.start()]
    if end - start == 1 and (inside[0].isdigit() or any(map(str.isspace, inside))):
        return False
    if not _between_operands(text, *closer.span()):
        return True
    if end - start > 1:
        return not (inside[0].isdigit() and text[closer.end()].isdigit())
    return bool(_LETTERS.fullmatch(inside)) and (inside + text[closer.end()]).islower()
