"""Bold, italic and inline icons: the little markup that text may carry."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_ICON = re.compile(r"(?<![\w/]):((?:[^\W\d_]|\{[^{}]+\})(?:[\w-]|\{[^{}]+\})*):(?![^\W_]|/)")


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
    tokens = _parser().parseInline(text)[0].children or []
    return tuple(part for token, style in styled(tokens) for part in spans_of(token, style))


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
            yield token, Span("", depth["strong"] > 0, depth["em"] > 0)


def spans_of(token: "Token", style: Span) -> Iterator[Span]:
    span = style._replace(text=token.content)
    # An escaped character comes as a token of its own, so "\:iron:" is no icon.
    return with_icons(span) if token.type == "text" else iter([span])


def with_icons(span: Span) -> Iterator[Span]:
    for index, part in enumerate(_ICON.split(span.text)):
        if part:
            yield span._replace(text=part, icon=index % 2 == 1)
