"""The markup that a game adds for itself: <named>styles</named>, and its keywords."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property

from cardgen.game.schema.game_file import RunStyle
from cardgen.origins import located_text, origin_of
from cardgen.phrases import suggest
from cardgen.problems import Fault, blaming
from cardgen.text import markup
from cardgen.text.markup import IsArt, Span
from cardgen.text.typesetter import has_unspaced

Restyle = Callable[[Span, RunStyle], Span]
# A line must not end between an amount and what it is of.
_AFTER_A_FIGURE = re.compile(r"(?<=\d) \Z")
_MARKUP, _NO_STYLE = re.compile(r"[*\\:<]"), Span("")
_TAG = re.compile(r"<(/?)([\w-]+)>")


class GameMarkup:
    def __init__(self, styles: Mapping[str, RunStyle], keywords: Mapping[str, str]) -> None:
        self._styles = {name.casefold(): style for name, style in styles.items()}
        self._keywords = {word: text for word, text in keywords.items() if word.strip()}

    def read(self, text: str, outer: Span, is_art: IsArt, restyle: Restyle) -> list[Span]:
        """One text from a layout, a cell or a keyword, which closes every style that it opens."""
        if not _MARKUP.search(text):
            return [_within(outer, _NO_STYLE, str(text))] if text else []
        spans, opened = [], [("", outer)]
        # As a plain str, since parsed texts are cached for all elements that have the same.
        for span in markup.parse(str(text), is_art):
            for part in self._split_at_tags(span.text) if self._styles else (span.text,):
                if isinstance(part, str):
                    spans.append(_within(opened[-1][1], span, part))
                elif not part[1]:
                    name = part[2].casefold()
                    opened.append((name, restyle(opened[-1][1], self._styles[name])))
                elif opened.pop()[0] != part[2].casefold():
                    raise Fault(f"{part[0]} closes a style that is not open there", _pair(part[2]))
        if name := opened[-1][0]:
            raise Fault(f"the style <{name}> is never closed", _pair(name))
        return spans

    def _split_at_tags(self, text: str) -> Iterator[str | re.Match[str]]:
        """Other words in angle brackets are just text, unless they are closed as a style is."""
        done = 0
        for tag in _TAG.finditer(text):
            if tag[2].casefold() in self._styles:
                yield from filter(None, (text[done : tag.start()], tag))
                done = tag.end()
            elif tag[1]:
                raise Fault(f'there is no style "{tag[2]}"', suggest(tag[2], self._styles))
        yield from filter(None, [text[done:]])

    def with_keywords(self, span: Span, is_art: IsArt, restyle: Restyle) -> Iterator[Span]:
        """In one pass, so a keyword may stand in its own markup. A backslash keeps one plain."""
        done = 0
        for found in self._pattern.finditer(span.text) if self._keywords and not span.icon else ():
            before = span.text[done : found.start()]
            yield span._replace(text=_AFTER_A_FIGURE.sub("\xa0", before))
            if found[1]:
                yield span._replace(text=found[2])
            else:
                yield from self._keyword(self._keywords[found[2]], span, is_art, restyle)
            done = found.end()
        yield span._replace(text=span.text[done:]) if done else span

    def _keyword(
        self, written: str, outer: Span, is_art: IsArt, restyle: Restyle
    ) -> Iterator[Span]:
        """An icon's name keeps the keyword's origin, in case there is no such picture."""
        with blaming(written, shared=True):
            spans, origin = self.read(written, outer, is_art, restyle), origin_of(written)
        for span in spans:
            yield (
                span._replace(text=located_text(span.text, origin))
                if span.icon and origin
                else span
            )

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        longest_first = sorted(self._keywords, key=len, reverse=True)
        return re.compile(rf"(\\)?({'|'.join(map(_whole, longest_first))})")


def _within(outer: Span, span: Span, text: str) -> Span:
    bold, italic = outer.bold or span.bold, outer.italic or span.italic
    return outer._replace(text=text, bold=bold, italic=italic, icon=span.icon)


def _pair(name: str) -> str:
    return f"Write it as <{name}>some words</{name}>."


def _whole(word: str) -> str:
    """Chinese and Japanese have no spaces to tell where a word ends."""
    start, end = (re.match(r"\w", char) and not has_unspaced(char) for char in (word[0], word[-1]))
    return (r"(?<![\w\xad])" if start else "") + re.escape(word) + (r"(?![\w\xad])" if end else "")
