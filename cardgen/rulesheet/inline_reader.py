"""Read the text of one paragraph, heading or table cell into words and pictures."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from urllib.parse import unquote

from markdown_it.token import Token

from cardgen.colors import BLACK, Color
from cardgen.geometry import Box
from cardgen.origins import Origin
from cardgen.pictures.library import PictureLibrary
from cardgen.pictures.picture import Picture
from cardgen.problems import Fault, Problem, located
from cardgen.rulesheet import figures
from cardgen.rulesheet.blocks import Figure, Words
from cardgen.rulesheet.directives.lookup import Directives
from cardgen.text import markup
from cardgen.text.markup import Span
from cardgen.text.typesetter import has_unspaced

DIRECTIVE = re.compile(r"\{\{([^{}]*)\}\}")
_BROKEN_IMAGE = re.compile(r"!\[[^]]*\]\(")
_BREAK_TAG = re.compile(r"</?br\s*/?>", re.IGNORECASE)
_SHORTCODE = re.compile(r"(?<![\w/]):([\w+-]+):(?![^\W_])")
_ON_THE_WEB = re.compile(r"(https?:)?//", re.IGNORECASE)
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
# A picture of no more pixels than this, with words on its line, is a symbol among them.
_SYMBOL_PIXELS = 64
_BREAKS = ("softbreak", "hardbreak")
_DOWNLOAD = "Download it into the folder, and name that file."
_BADGE = Fault("a link's picture is on the web, so its description prints instead", _DOWNLOAD)


class InlineReader:
    """Gathers `problems`, each with its line, and `footnotes`, by label in order of mention."""

    def __init__(
        self, directives: Directives, pictures: PictureLibrary, ink: Color, file: Origin
    ) -> None:
        self._directives, self._pictures, self._ink, self._file = directives, pictures, ink, file
        self._folder = posixpath.dirname(file.file)
        self.line = 1
        self.problems: list[Problem] = []
        self.footnotes: list[str] = []

    @property
    def origin(self) -> Origin:
        """A rulesheet that is made from a table of the game file has no lines of its own."""
        return self._file if self._file.keys else self._file.on_line(self.line)

    def report(self, *problems: Problem) -> None:
        self.problems += [located(problem, self.origin) for problem in problems]

    def read(self, tokens: Sequence[Token], level: int = 0) -> list[Words | Figure]:
        """Text, broken by any pictures in it."""
        found: list[Words | Figure] = []
        for _, run in groupby(self._parts(tokens), lambda part: isinstance(part, Span)):
            parts = list(run)
            found += [part for part in parts if isinstance(part, Figure)]
            if spans := _trimmed([part for part in parts if isinstance(part, Span)]):
                found.append(Words(spans, level))
        return found

    def _parts(self, tokens: Sequence[Token]) -> Iterator[Span | Figure]:
        address = said = ""
        worded = _on_worded_lines(tokens)
        for token, style in markup.styled(tokens):
            try:
                if token.type == "image" and address and _ON_THE_WEB.match(_address(token, "src")):
                    self.report(_BADGE.as_problem(severity="note"))
                    yield style._replace(text=token.content)
                elif token.type == "image":
                    yield self._image(token, id(token) in worded)
                elif token.type == "link_open":
                    address, said = "" if token.info == "auto" else _address(token, "href"), ""
                elif token.type == "link_close":
                    # Paper has no links, so the address is spelt out.
                    unsaid = address and address[0] != "#" and address != said
                    yield Span(f" ({address})" if unsaid else "")
                    address = ""
                else:
                    spans = list(self._spans(token, style, said[-1:]))
                    said += "".join(span.text for span in spans)
                    yield from spans
            except Fault as fault:
                self.report(fault.as_problem())
            self.line += (token.type in _BREAKS) + token.content.count("\n")

    def _spans(self, token: Token, style: Span, before: str) -> Iterator[Span]:
        if token.type == "text":
            yield from self._text(token.content, style)
        elif token.type == "softbreak":
            joined = before == "\n" or has_unspaced(before)
            yield Span("" if joined else " ", struck=style.struck)
        elif token.type == "hardbreak":
            yield Span("\n")
        elif token.type == "html_inline":
            yield style._replace(text=self._tag(token.content))
        elif token.type == "footnote_ref":
            self.footnotes += {token.meta["label"]} - {*self.footnotes}
            number = str(self.footnotes.index(token.meta["label"]) + 1).translate(_RAISED)
            yield Span("\u202f" * before.isdigit() + number)
        else:
            yield style._replace(text=token.content, code=token.type == "code_inline")

    def _tag(self, tag: str) -> str:
        if tag.startswith("<!--"):
            return ""
        if _BREAK_TAG.fullmatch(tag):
            return "\n"
        tag = " ".join(tag.split())
        remedy = "Write it in Markdown, or put \\ before the < if it is meant as text."
        fault = Fault(f"HTML such as {tag[:40]} prints as typed", remedy, subject="HTML tags")
        self.report(fault.as_problem(severity="note"))
        return tag

    def _text(self, text: str, style: Span) -> Iterator[Span]:
        pictures = self._pictures
        for index, part in enumerate(DIRECTIVE.split(text)):
            if index % 2:
                yield style._replace(text=self._directives.inline(part))
                continue
            if _BROKEN_IMAGE.search(part):
                remedy = "Put a name with spaces in angle brackets: ![A map](<my map.png>)."
                raise Fault("the picture's address cannot be read", remedy)
            if "{{" in part:
                remedy = "End it with }}, or write \\{{ for braces."
                raise Fault("a directive is not closed", remedy)
            part = _SHORTCODE.sub(self._emoji, part)
            for span in markup.with_icons(style._replace(text=part), pictures.is_named):
                if span.icon:
                    self.report(*_sound(pictures.get(span.text)).warnings)
                yield span

    def _emoji(self, code: re.Match[str]) -> str:
        """GitHub's names for emoji. The game's own artwork comes first."""
        if self._pictures.is_named(code[1]):
            return code[0]
        from emoji import emojize

        if (emoji := emojize(code[0], language="alias")) != code[0]:
            remedy = "For a picture of your own, add it there. Or type the emoji itself."
            cause = f"{code[0]} is no name in [art], so it prints as an emoji"
            self.report(Fault(cause, remedy, subject="emoji names").as_problem(severity="note"))
        return emoji

    def _image(self, token: Token, among_words: bool) -> Span | Figure:
        source = self._path(str(token.attrs["src"]))
        picture, title = self._pictures.get(source), str(token.attrs.get("title", ""))
        self.report(*picture.warnings)
        small = max(picture.width, picture.height) <= _SYMBOL_PIXELS
        if small and among_words and figures.stated_width(title) is None:
            _sound(picture)
            return Span(source, icon=True)
        return figures.picture(picture, token.content, title, self._pictures.density, self._ink)

    def _path(self, address: str) -> str:
        """From the game folder, which is what a leading / stands for."""
        source = unquote(re.sub(r"(?<=\.\w{3})[?#].*", "", address)).replace("\\", "/")
        if _ON_THE_WEB.match(source):
            raise Fault(f'"{source[:80]}" lies outside the game folder, on the web', _DOWNLOAD)
        if "." not in source or ":" in source:
            return source
        folder = "." if source[0] == "/" else self._folder or "."
        return self._pictures.source_for(source.lstrip("/"), folder)


def _address(token: Token, key: str) -> str:
    return unquote(str(token.attrs[key]))


def _on_worded_lines(tokens: Sequence[Token]) -> set[int]:
    """The ids of the tokens that share a line with some text."""
    lines = (list(line) for _, line in groupby(tokens, _is_break))
    worded = (line for line in lines if any(t.type == "text" and t.content.strip() for t in line))
    return {id(token) for line in worded for token in line}


def _is_break(token: Token) -> bool:
    return token.type in _BREAKS or bool(_BREAK_TAG.fullmatch(token.content))


def _trimmed(spans: list[Span]) -> tuple[Span, ...]:
    """Without the space that a picture or a comment leaves at either end."""
    while spans and not spans[-1].text.strip():
        spans.pop()
    while spans and not spans[0].text.strip():
        spans.pop(0)
    if spans:
        spans[0] = spans[0]._replace(text=spans[0].text.lstrip(" "))
    return tuple(span for span in spans if span.text)


def _sound(icon: Picture) -> Picture:
    """An icon is drawn only with the pages, and some damage shows only then."""
    if icon.raster:
        icon.draw(icon.fitted(Box(0, 0, _SYMBOL_PIXELS, _SYMBOL_PIXELS)), 1, BLACK)
    return icon
