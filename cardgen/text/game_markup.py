"""The markup that a game adds for itself: <named>styles</named>, HTML tags and its keywords."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from cardgen.game.schema.game_file import RunStyle
from cardgen.origins import located_text, origin_of
from cardgen.phrases import suggest
from cardgen.problems import Fault, blaming
from cardgen.source.tables.runs import Run, Runs
from cardgen.text import markup
from cardgen.text.cell_formats import CellFormats
from cardgen.text.html_tags import INLINE_TAGS, ReadColor, Tag, read_tag, without_entities
from cardgen.text.markup import IsArt, Span
from cardgen.text.tagged_text import BLOCK_TAGS, EMPTY_TAGS, TaggedText
from cardgen.text.typesetter import has_unspaced

Restyle = Callable[[Span, RunStyle], Span]
# A line must not end between an amount and what it is of.
_AFTER_A_FIGURE = re.compile(r"(?<=\d) \Z")
_MARKUP, _CLOSING = re.compile(r"[*\\:<&]"), re.compile(r"</(\w+)")
# Every attribute must have a value, so that "a<b and c>d" is no tag.
_TAG = re.compile(
    r"""<(?P<closing>/?)(?P<name>[\w-]+)"""
    r"""(?P<values>(?:\s+[\w:-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]++))*)\s*/?>"""
)
_HTML = {*INLINE_TAGS, *BLOCK_TAGS, *EMPTY_TAGS}
_NEED_NO_END = {"br", "hr", "p", "li"}
_COMMON_HTML = {"b", "strong", "i", "em", "u", "s", "del", "strike", "sub", "sup", "span", "font"}


class Names(NamedTuple):
    """Resolves the names in a text: those of icons, styles and colours."""

    is_art: IsArt
    restyle: Restyle
    color: ReadColor


class GameMarkup:
    def __init__(self, styles: Mapping[str, RunStyle], keywords: Mapping[str, str]) -> None:
        self._styles = {name.casefold(): style for name, style in styles.items()}
        self._keywords = {word: text for word, text in keywords.items() if word.strip()}

    def read(self, text: str, outer: Span, names: Names) -> list[Span]:
        """Read one text from a layout or a keyword, which closes every style that it opens."""
        return self.read_cell((Run(str(text)),), outer, names)

    def read_cell(self, runs: Runs, outer: Span, names: Names) -> list[Span]:
        """Read a cell likewise. Its words keep the formats of their runs."""
        text, formats = "".join(run.text for run in runs), CellFormats(runs)
        if not _MARKUP.search(text):
            return formats.next(outer._replace(text=text)) if text else []
        tagged = TaggedText(outer, names.color)
        ends = Counter(_CLOSING.findall(text.casefold()))
        for span in markup.parse(text, names.is_art):
            for part in self._split_at_tags(span.text, ends):
                if isinstance(part, str):
                    for words in formats.next(_within(tagged.style, span, part)):
                        if "&" in words.text:
                            words = words._replace(text=without_entities(words.text))
                        tagged.add(words)
                else:
                    formats.next(Span(part[0]))
                    self._follow(part, tagged, names.restyle)
        return tagged.finished()

    def _follow(self, found: re.Match[str], tagged: TaggedText, restyle: Restyle) -> None:
        name = found["name"].casefold()
        if name not in self._styles:
            tagged.html(read_tag(found[0]) or Tag(name))
        elif found["closing"]:
            tagged.close_style(found["name"])
        else:
            tagged.open_style(name, lambda span: restyle(span, self._styles[name]))

    def _split_at_tags(self, text: str, ends: Counter[str]) -> Iterator[str | re.Match[str]]:
        """Other words in angle brackets are just text, unless they are closed as a style is.

        `ends` counts the closing tags that are still to come.
        """
        done = 0
        for tag in _TAG.finditer(text):
            name = tag["name"].casefold()
            if name in self._styles or _is_html(tag, name, ends[name] > 0):
                ends[name] -= bool(tag["closing"])
                yield from filter(None, (text[done : tag.start()], tag))
                done = tag.end()
            elif tag["closing"] and self._styles:
                cause = f'there is no style "{tag["name"]}"'
                raise Fault(cause, suggest(tag["name"], self._styles))
        yield from filter(None, [text[done:]])

    def with_keywords(self, span: Span, names: Names) -> Iterator[Span]:
        """In one pass, so a keyword may stand in its own markup. A backslash keeps one plain."""
        done = 0
        for found in self._pattern.finditer(span.text) if self._keywords and not span.icon else ():
            before = span.text[done : found.start()]
            yield span._replace(text=_AFTER_A_FIGURE.sub("\xa0", before))
            if found[1]:
                yield span._replace(text=found[2])
            else:
                yield from self._keyword(self._keywords[found[2]], span, names)
            done = found.end()
        yield span._replace(text=span.text[done:]) if done else span

    def _keyword(self, written: str, outer: Span, names: Names) -> Iterator[Span]:
        """An icon's name keeps the keyword's origin, in case there is no such picture."""
        with blaming(written, shared=True):
            spans, origin = self.read(written, outer, names), origin_of(written)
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


def _is_html(tag: re.Match[str], name: str, is_closed: bool) -> bool:
    """A tag that is never closed may be the game's own word, as in "Press <B> to jump"."""
    if is_closed or tag["values"] or name in _NEED_NO_END:
        return name in _HTML
    text = f" {tag.string} "
    stands_alone = text[tag.start()] in " \n(" and text[tag.end() + 1] in " \n).,:;!?"
    return name in _COMMON_HTML and not stands_alone


def _within(outer: Span, span: Span, text: str) -> Span:
    bold, italic = outer.bold or span.bold, outer.italic or span.italic
    return outer._replace(text=text, bold=bold, italic=italic, icon=span.icon)


def _whole(word: str) -> str:
    """Chinese and Japanese have no spaces to tell where a word ends."""
    start, end = (re.match(r"\w", char) and not has_unspaced(char) for char in (word[0], word[-1]))
    return (r"(?<![\w\xad])" if start else "") + re.escape(word) + (r"(?![\w\xad])" if end else "")
