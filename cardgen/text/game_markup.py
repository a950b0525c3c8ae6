"""The markup that a game adds for itself: <named>styles</named>, HTML tags and its keywords."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import Literal, NamedTuple

from cardgen.core.diagnostics import InputError, locate_errors
from cardgen.core.origins import located_text, origin_of
from cardgen.game.schema.game_file import RunStyle
from cardgen.source.tables.cells import Run, Runs
from cardgen.text import markup
from cardgen.text.html_tags import (
    INLINE_TAGS,
    HtmlTag,
    ReadColor,
    apply_tag_color,
    apply_tag_style,
    read_tag,
    without_entities,
)
from cardgen.text.markup import IsArt, Span
from cardgen.text.typesetter import has_unspaced_script

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCK_TAGS = {"p", "div", "center", "ul", "ol", "li", *_HEADINGS}
_EMPTY_TAGS = {"br", "hr", "img"}
# Tags inside more than this many unclosed ones change nothing, or closing would be slow.
_MOST_OPEN_TAGS = 32
Restyle = Callable[[Span, RunStyle], Span]
# A line must not end between an amount and what it is of.
_AFTER_A_FIGURE = re.compile(r"(?<=\d) \Z")
_MARKUP, _CLOSING = re.compile(r"[*\\:<&]"), re.compile(r"</(\w+)")
# Every attribute must have a value, so that "a<b and c>d" is no tag.
_TAG = re.compile(
    r"""<(?P<closing>/?)(?P<name>[\w-]+)"""
    r"""(?P<values>(?:\s+[\w:-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]++))*)\s*/?>"""
)
_HTML = {*INLINE_TAGS, *_BLOCK_TAGS, *_EMPTY_TAGS}
_NEED_NO_END = {"br", "hr", "p", "li"}
_COMMON_HTML = {"b", "strong", "i", "em", "u", "s", "del", "strike", "sub", "sup", "span", "font"}


class _OpenTag(NamedTuple):
    """A tag that has not been closed yet, and the `style` of the words inside it."""

    name: str
    is_html: bool
    restyle: Callable[[Span], Span]
    style: Span


class NameResolver(NamedTuple):
    """Resolves the names in a text: those of icons, styles and colours."""

    is_art: IsArt
    restyle: Restyle
    color: ReadColor


class _SpanBuilder:
    """Builds the spans of a text from its words and its tags.

    HTML is forgiven as a browser forgives it. A game's own style must be closed, in order.
    """

    def __init__(self, outer: Span, read_color: ReadColor) -> None:
        self._read_color = read_color
        self._spans: list[Span] = []
        self._open = [_OpenTag("", True, lambda span: span, outer)]
        # What came last, until some words follow it.
        self._after: Literal["", "br", "block", "list mark"] = ""
        self._next_number = 0

    @property
    def style(self) -> Span:
        return self._open[-1].style

    def add(self, span: Span) -> None:
        """Add words or an icon. The space that lays out HTML source makes no more lines."""
        if self._after and not span.icon:
            text = span.text.lstrip(" \t").removeprefix("\r").removeprefix("\n").lstrip(" ")
            span = span.with_text(text if self._after == "br" else text.lstrip("\r\n\t "))
        if span.text:
            if self._after == "block" and self._spans and self._spans[-1].text[-1] != "\n":
                self._spans.append(self.style._replace(text="\n", icon=False))
            self._spans.append(span)
            self._after = ""

    def open_style(self, name: str, restyle: Callable[[Span], Span]) -> None:
        self._open.append(_OpenTag(name, False, restyle, restyle(self.style)))

    def close_style(self, name: str) -> None:
        own = [index for index, tag in enumerate(self._open) if not tag.is_html]
        if not own or self._open[own[-1]].name != name.casefold():
            raise InputError("style-not-open", name=name)
        self._close(own[-1])

    def add_html(self, tag: HtmlTag) -> None:
        if tag.name == "br":
            self._spans.append(self.style.with_text("\n"))
            self._after = "br"
        elif tag.name == "img":
            self.add(self.style._replace(text=tag.attributes.get("src", ""), icon=True))
        elif tag.name == "hr":
            self._after = "block"
        else:
            (self._close_html if tag.closing else self._open_html)(tag)
            if tag.name in _BLOCK_TAGS:
                self._block(tag)

    def finish(self) -> list[Span]:
        if unclosed := [tag.name for tag in self._open if not tag.is_html]:
            raise InputError("style-not-closed", name=unclosed[-1])
        return self._spans

    def _open_html(self, tag: HtmlTag) -> None:
        if len(self._open) > _MOST_OPEN_TAGS:
            return
        styled_as = tag._replace(name="b") if tag.name in _HEADINGS else tag

        def restyle(span: Span) -> Span:
            return apply_tag_color(tag, apply_tag_style(styled_as, span), self._read_color)

        self._open.append(_OpenTag(tag.name, True, restyle, restyle(self.style)))

    def _close_html(self, tag: HtmlTag) -> None:
        indexes = reversed(range(len(self._open)))
        if index := next((n for n in indexes if self._open[n].name == tag.name), 0):
            self._close(index)

    def _close(self, index: int) -> None:
        """Close one tag. Those that were opened inside it stay open."""
        inner, self._open[index:] = self._open[index + 1 :], []
        for tag in inner:
            self._open.append(tag._replace(style=tag.restyle(self.style)))

    def _block(self, tag: HtmlTag) -> None:
        if self._after != "list mark" or tag.name == "li":
            self._after = "block"
        if tag.name in ("ul", "ol"):
            self._next_number = int(tag.name == "ol" and not tag.closing)
        elif tag.name == "li" and not tag.closing:
            mark = f"{self._next_number}. " if self._next_number else "• "
            self.add(self.style.with_text(mark))
            self._next_number += bool(self._next_number)
            self._after = "list mark"


class _CellFormats:
    """Follows a cell's runs while its markup is read, since a mark may end in another run."""

    def __init__(self, runs: Runs) -> None:
        self._remaining = ((char, run) for run in runs for char in run.text)
        self._is_plain = all(run == Run(run.text) for run in runs)

    def apply(self, span: Span) -> list[Span]:
        """Cut the cell's next span where its format changes. Marks before it are passed over."""
        if self._is_plain:
            return [span]
        chars = [(char, self._run_of(char)) for char in span.text]
        if span.icon:
            return [with_run_format(span, chars[0][1])]
        return [
            with_run_format(span.with_text("".join(char for char, _ in alike)), run)
            for run, alike in groupby(chars, itemgetter(1))
        ]

    def _run_of(self, char: str) -> Run:
        # The Markdown parser turns every line end into a line feed.
        wanted = ("\r", "\n") if char == "\n" else (char,)
        return next((run for typed, run in self._remaining if typed in wanted), Run(""))


class GameMarkup:
    """Reads text into spans, by one game's styles and keywords."""

    def __init__(self, styles: Mapping[str, RunStyle], keywords: Mapping[str, str]) -> None:
        self._styles = {name.casefold(): style for name, style in styles.items()}
        self._keywords = {word: text for word, text in keywords.items() if word.strip()}

    def read(self, text: str, outer: Span, names: NameResolver) -> list[Span]:
        """Read one text from a layout or a keyword, which closes every style that it opens."""
        return self.read_cell((Run(str(text)),), outer, names)

    def read_cell(self, runs: Runs, outer: Span, names: NameResolver) -> list[Span]:
        """Read a cell of the card table. Its words keep the formats of their runs."""
        text, formats = "".join(run.text for run in runs), _CellFormats(runs)
        if not may_have_markup(text):
            return formats.apply(outer.with_text(text)) if text else []
        builder = _SpanBuilder(outer, names.color)
        ends = Counter(_CLOSING.findall(text.casefold()))
        for span in markup.parse(text, names.is_art):
            for part in self._split_at_tags(span.text, ends):
                if isinstance(part, str):
                    for words in formats.apply(_nested_span(builder.style, span, part)):
                        if "&" in words.text:
                            words = words.with_text(without_entities(words.text))
                        builder.add(words)
                else:
                    formats.apply(Span(part[0]))
                    self._apply_tag(part, builder, names.restyle)
        return builder.finish()

    def _apply_tag(self, found: re.Match[str], builder: _SpanBuilder, restyle: Restyle) -> None:
        name = found["name"].casefold()
        if name not in self._styles:
            builder.add_html(read_tag(found[0]) or HtmlTag(name))
        elif found["closing"]:
            builder.close_style(found["name"])
        else:
            builder.open_style(name, lambda span: restyle(span, self._styles[name]))

    def _split_at_tags(self, text: str, ends: Counter[str]) -> Iterator[str | re.Match[str]]:
        """Yield the stretches of a text and the tags between them.

        Other words in angle brackets are just text, unless they are closed as a style is. `ends`
        counts the closing tags that are still to come.
        """
        done = 0
        for tag in _TAG.finditer(text):
            name = tag["name"].casefold()
            if name in self._styles or _is_html(tag, name, ends[name] > 0):
                ends[name] -= bool(tag["closing"])
                yield from filter(None, (text[done : tag.start()], tag))
                done = tag.end()
            elif tag["closing"] and self._styles:
                raise InputError("style-unknown", name=tag["name"], known=self._styles)
        yield from filter(None, [text[done:]])

    def with_keywords(self, span: Span, names: NameResolver) -> Iterator[Span]:
        """Replace the keywords in a span, apart from one that follows a backslash.

        It is done in one pass, so a keyword may stand in its own replacement.
        """
        done = 0
        for found in self._pattern.finditer(span.text) if self._keywords and not span.icon else ():
            before = span.text[done : found.start()]
            yield span.with_text(_AFTER_A_FIGURE.sub("\xa0", before))
            if found[1]:
                yield span.with_text(found[2])
            else:
                yield from self._keyword(self._keywords[found[2]], span, names)
            done = found.end()
        yield span.with_text(span.text[done:]) if done else span

    def with_keyword_renamed(self, word: str, new: str, text: str) -> str:
        """Put a new word wherever a keyword applies. An escaped one needs its backslash no more."""
        changes = {word: new, f"\\{word}": word}
        return self._pattern.sub(lambda found: changes.get(found[0], found[0]), text)

    def _keyword(self, replacement: str, outer: Span, names: NameResolver) -> Iterator[Span]:
        """Read a replacement. An icon's name keeps its origin, in case no picture has it."""
        with locate_errors(replacement, shared=True):
            spans, origin = self.read(replacement, outer, names), origin_of(replacement)
        for span in spans:
            yield (
                span.with_text(located_text(span.text, origin)) if span.icon and origin else span
            )

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        longest_first = sorted(self._keywords, key=len, reverse=True)
        return re.compile(rf"(\\)?({'|'.join(map(_whole_word_pattern, longest_first))})")


def with_run_format(span: Span, run: Run) -> Span:
    """Add the format that some words have in a workbook's cell to the span's own."""
    return span._replace(
        bold=span.bold or run.bold,
        italic=span.italic or run.italic,
        struck=span.struck or run.struck,
        underlined=span.underlined or run.underlined,
        script="sup" if run.raised else "sub" if run.lowered else span.script,
    )


def may_have_markup(text: str) -> bool:
    return _MARKUP.search(text) is not None


def _is_html(tag: re.Match[str], name: str, is_closed: bool) -> bool:
    """Tell whether a tag is HTML. An unclosed one may be a word, as in "Press <B> to jump"."""
    if is_closed or tag["values"] or name in _NEED_NO_END:
        return name in _HTML
    text = f" {tag.string} "
    stands_alone = text[tag.start()] in " \n(" and text[tag.end() + 1] in " \n).,:;!?"
    return name in _COMMON_HTML and not stands_alone


def _nested_span(outer: Span, span: Span, text: str) -> Span:
    bold, italic = outer.bold or span.bold, outer.italic or span.italic
    return outer._replace(text=text, bold=bold, italic=italic, icon=span.icon)


def _whole_word_pattern(word: str) -> str:
    """Return a pattern for a whole word. Chinese and Japanese have no spaces to end one."""
    start, end = (
        re.match(r"\w", char) and not has_unspaced_script(char) for char in (word[0], word[-1])
    )
    return (r"(?<![\w\xad])" if start else "") + re.escape(word) + (r"(?![\w\xad])" if end else "")
