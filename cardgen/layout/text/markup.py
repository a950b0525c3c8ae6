"""Bold, italic and inline icons: the little markup that text may carry."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_ICON = re.compile(r"(?<![\w/]):((?:[^\W\d_]|\{[^{}]+\})(?:[\w-]|\{[^{}]+\})*):(?![^\W_]|/)")
# A times sign, and CJK punctuation, beside which emphasis would need a space.
_MISLEADING = re.compile(r"(?<=\d)\*(?=\d)|[\u3001-\u303f\uff01-\uff65]")
_PRIVATE, _SHIELDED = 0x100000, re.compile("[\U00100000-\U0010ffff]")


class Span(NamedTuple):
    """A stretch of text in one style, or with `icon` the name of a picture."""

    text: str
    bold: bool = False
    italic: bool = False
    icon: bool = False


@lru_cache(maxsize=1024)
def parse(text: str) -> tuple[Span, ...]:
    if "*" not in text and "\\" not in text:
        return tuple(with_icons(Span(text)))
    tokens = _parser().parseInline(shielded(text).replace("_", _shield("_")))[0].children or []
    return tuple(part for token, style in styled(tokens) for part in spans_of(token, style))


def shielded(text: str) -> str:
    """Hide what would mislead Markdown's emphasis. `styled` and `unshielded` bring it back."""
    return _MISLEADING.sub(lambda found: _shield(found[0]), text)


def _shield(char: str) -> str:
    return chr(_PRIVATE + ord(char))


def unshielded(text: str) -> str:
    return _SHIELDED.sub(lambda found: chr(ord(found[0]) - _PRIVATE), text)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(["emphasis", "escape"]).disable("text_join")


def styled(tokens: Iterable["Token"]) -> Iterator[tuple["Token", Span]]:
    """Each Markdown token that is not emphasis, and the emphasis that it stands in."""
    depth = {"strong": 0, "em": 0}
    for token in tokens:
        if token.tag in depth:
            depth[token.tag] += token.nesting
        else:
            yield (
                token.copy(content=unshielded(token.content)),
                Span("", depth["strong"] > 0, depth["em"] > 0),
            )


def spans_of(token: "Token", style: Span) -> Iterator[Span]:
    span = style._replace(text=token.content)
    # An escaped character comes as a token of its own, so "\:iron:" is no icon.
    return with_icons(span) if token.type == "text" else iter([span])


def with_icons(span: Span) -> Iterator[Span]:
    for index, part in enumerate(_ICON.split(span.text)):
        if part:
            yield span._replace(text=part, icon=index % 2 == 1)
