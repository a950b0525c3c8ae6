"""Bold, italic and inline icons: the little markup that text may carry."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from cardgen.colors import Color

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

_BETWEEN_COLONS = re.compile(r":((?:[\w-]|\{[^{}]+\})+)(?=:)")
# Standing by itself, a word between colons is surely meant as an icon, even if there is none.
_ALONE = re.compile(r"(?<![\w/}]):(?:[^\W\d_]|\{)[^:]*:(?![^\W_]|[/{])")
_ESCAPED = ("\\*", "\\:", "\\\\")


class Look(NamedTuple):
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
    look: Look | None = None
    underlined: bool = False
    script: Literal["", "sup", "sub"] = ""
    link: str = ""
    aspect: float = 1

    def is_styled_like(self, other: "Span") -> bool:
        return self._replace(text=other.text) == other


IsArt = Callable[[str], bool]


def parse(text: str, is_art: IsArt = lambda name: False) -> list[Span]:
    """`is_art` says whether a name is that of a picture."""
    return [part for span in _emphasised(text) for part in with_icons(span, is_art)]


@lru_cache(maxsize=1024)
def _emphasised(text: str) -> tuple[Span, ...]:
    """An escaped character is a span of its own, so "\\:iron:" is no icon."""
    if "*" not in text and "\\" not in text:
        return (Span(text),)
    tokens = _parser().parseInline(text)[0].children or []
    return tuple(style._replace(text=token.content) for token, style in styled(tokens))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import escape

    from cardgen.text.asterisks import emphasis_rule

    def stars_only(state: "StateInline", silent: bool) -> bool:
        return state.src[state.pos] == "*" and emphasis_rule(state, silent)

    def markup_only(state: "StateInline", silent: bool) -> bool:
        return state.src.startswith(_ESCAPED, state.pos) and escape(state, silent)

    parser = MarkdownIt("zero").enable(["emphasis", "escape"]).disable("text_join")
    parser.inline.ruler.at("emphasis", stars_only)
    parser.inline.ruler.at("escape", markup_only)
    return parser


def styled(tokens: Iterable["Token"]) -> Iterator[tuple["Token", Span]]:
    """Each Markdown token that is not emphasis, and the emphasis that it stands in."""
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
                yield span._replace(text=text[done : found.start()])
            yield span._replace(text=found[1], icon=True)
            done = found.end() + 1
    if text[done:]:
        yield span._replace(text=text[done:]) if done else span
