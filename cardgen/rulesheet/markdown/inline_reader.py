"""Read the inline content of a paragraph, heading or table cell into text and figures."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby
from urllib.parse import unquote

from markdown_it.token import Token

from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, InputError, located
from cardgen.core.file_kinds import PICTURE_ENDINGS
from cardgen.core.origins import Origin
from cardgen.core.scene import is_safe_link
from cardgen.layout.cards.text_spans import without_pale_color
from cardgen.layout.resources import Resources
from cardgen.rulesheet.blocks import Figure, TextBlock
from cardgen.rulesheet.directives.dispatch import Directives
from cardgen.rulesheet.markdown.formulas import formula_spans
from cardgen.rulesheet.markdown.html_syntax import is_hidden, stated_alignment, stated_direction
from cardgen.rulesheet.markdown.picture_reader import PictureReader, checked_icon, in_rows
from cardgen.text import markup
from cardgen.text.html_tags import INLINE_TAGS, HtmlTag, apply_tag_color, apply_tag_style
from cardgen.text.markup import Span
from cardgen.text.typesetter import Direction, has_unspaced_script

DIRECTIVE = re.compile(r"\{\{([^{}]*)\}\}")
_BROKEN_IMAGE = re.compile(r"!\[[^]]*\]\(")
_SHORTCODE = re.compile(r"(?<![\w/]):([\w+-]+):(?![^\W_])")
_UNKNOWN_TAG = re.compile(r"</[A-Za-z][\w-]*>")
_SCHEME = re.compile(r"[a-z][a-z\s]*:", re.IGNORECASE)
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_BREAKS = ("softbreak", "hardbreak")
# The text in these does not take the alignment of the elements round them.
_ALIGNS_ITSELF = ("ul", "ol", "table")
# In characters. Longer text in <sub> or <sup> is meant as small print.
_LONGEST_SCRIPT = 12
_BOLD = {"style": "font-weight: bold"}


class InlineReader:
    """Reads inline tokens, keeping track of the open tags and the current `line`.

    It gathers `diagnostics`, and the labels of `footnotes` in order of mention.
    """

    def __init__(
        self, directives: Directives, resources: Resources, pictures: PictureReader, file: Origin
    ) -> None:
        self._directives, self._pictures, self._file = directives, pictures, file
        self._library, self._palette = resources.pictures, resources.palette
        self.line = 1
        self.diagnostics: list[Diagnostic] = []
        self.footnotes: list[str] = []
        # Anchors that wait for the next text.
        self._anchors: list[str] = []
        # The tags that are open, outermost first.
        self._block_tags: list[HtmlTag] = []
        self._inline_tags: list[HtmlTag] = []
        self._link_text, self._has_own_text = "", False

    @property
    def origin(self) -> Origin:
        """The current line. A rulesheet that is made from the game file's rules has no lines."""
        return self._file if self._file.keys else self._file.on_line(self.line)

    @property
    def direction(self) -> Direction:
        stated = map(stated_direction, reversed(self._block_tags))
        return next((each for each in stated if each != "auto"), "auto")

    @property
    def in_table(self) -> bool:
        return any(tag.name == "table" for tag in self._block_tags)

    @property
    def _align(self) -> str:
        for tag in reversed(self._block_tags):
            if tag.name in _ALIGNS_ITSELF:
                break
            if side := stated_alignment(tag):
                return side
        return ""

    def report(self, *diagnostics: Diagnostic) -> None:
        self.diagnostics += [located(diagnostic, self.origin) for diagnostic in diagnostics]

    @contextmanager
    def inside(self, tag: HtmlTag) -> Iterator[None]:
        """Open a block's tag, whose attributes may style and align the text in it."""
        self._add_anchor(tag)
        self._block_tags.append(tag)
        try:
            yield
        finally:
            self._block_tags.pop()

    def read(self, tokens: Sequence[Token]) -> list[TextBlock | Figure]:
        """Read text, split at its pictures. Pictures with no text between them make a row."""
        outer, self._has_own_text = len(self._inline_tags), False
        parts = list(self._parts(tokens))
        floating = [part for part in parts if isinstance(part, Figure) and part.floats]
        if len(floating) > 1:
            floating = []
        found = [*floating, *self._grouped([p for p in parts if not any(p is f for f in floating)])]
        # A tag in a paragraph of its own styles those that follow, if it is ever closed.
        if found or not all(t.meta["is_closed"] for t in tokens if t.type == "html_inline"):
            del self._inline_tags[outer:]
        return found

    def formula(self, tex: str, typed: str, style: Span) -> list[Span]:
        try:
            spans = formula_spans(tex, style, self._palette.color)
            return [without_pale_color(span) for span in spans if span.text]
        except InputError as error:
            self.report(error.as_diagnostic(severity="warning"))
            return [style._replace(text=typed.strip(), code=True)]

    def _grouped(self, parts: Sequence[Span | Figure]) -> Iterator[TextBlock | Figure]:
        row: list[Figure] = []
        for is_text, run in groupby(parts, lambda part: isinstance(part, Span)):
            run_parts = list(run)
            row += (part for part in run_parts if isinstance(part, Figure))
            spans = [part for part in run_parts if isinstance(part, Span)]
            if is_text and any(span.text.strip() or "\n" in span.text for span in spans):
                yield from self._in_rows(row)
                row = []
            if trimmed := _with_small_print(_trimmed(spans)):
                anchors, self._anchors = tuple(self._anchors), []
                is_alt = not self._has_own_text
                yield TextBlock(trimmed, align=self._align, anchors=anchors, is_alt_text=is_alt)
        yield from self._in_rows(row)

    def _in_rows(self, pictures: Sequence[Figure]) -> Iterator[Figure]:
        right_to_left = self.direction == "rtl" or self._directives.right_to_left
        for row in in_rows(pictures, right_to_left and self.direction != "ltr"):
            yield replace(row, align=row.align or self._align)

    def _parts(self, tokens: Sequence[Token]) -> Iterator[Span | Figure]:
        on_text_lines, before = _tokens_on_text_lines(tokens), "\n"
        for token, emphasis in markup.tokens_with_emphasis(tokens):
            try:
                for part in self._token(token, emphasis, before, id(token) in on_text_lines):
                    if isinstance(part, Span) and part.text:
                        before = "x" if part.icon else part.text[-1]
                        self._link_text += "" if part.icon else part.text
                    yield part
            except InputError as error:
                self.report(error.as_diagnostic())
            self.line += (token.type in _BREAKS) + token.content.count("\n")

    def _token(
        self, token: Token, emphasis: Span, before: str, among_words: bool
    ) -> Iterator[Span | Figure]:
        tag = _tag_of(token)
        if tag and tag.name in INLINE_TAGS:
            yield from self._close(tag) if tag.closing else self._open(tag)
        elif not any(map(is_hidden, (*self._inline_tags, *filter(None, [tag])))):
            style = self._style(emphasis)
            if tag and tag.name == "img" and not tag.closing:
                yield from self._image(tag, style, among_words)
            elif tag:
                yield style._replace(text=_text_for(tag))
            elif token.type != "html_inline":
                self._has_own_text |= bool(token.content.strip())
                yield from self._spans(token, style, before)

    def _open(self, tag: HtmlTag) -> Iterator[Span]:
        self._add_anchor(tag)
        if "href" in tag.attributes:
            yield from self._close(tag)
            self._link_text = ""
        if len(self._inline_tags) < limits.NESTING:
            self._inline_tags.append(tag._replace(attributes=_BOLD) if tag.name == "mark" else tag)

    def _close(self, tag: HtmlTag) -> Iterator[Span]:
        """Close an inline tag. A link's address is spelt out after it, for paper."""
        depths = [n for n, each in enumerate(self._inline_tags) if each.name == tag.name]
        opening = self._inline_tags.pop(depths[-1]) if depths else HtmlTag("")
        address = opening.attributes.get("href", "").strip()
        if "auto" not in opening.attributes and self._should_print_address(address):
            link = self._link(address)
            yield from (Span(" ("), Span(unquote(address), link=link), Span(")"))

    def _should_print_address(self, address: str) -> bool:
        """Tell whether a link's address would tell a reader on paper anything new."""
        plain, is_web = unquote(address), is_safe_link(address)
        if not address or self._link(address).startswith("#") or address.startswith("#"):
            return False
        if _SCHEME.match(plain) and not (is_web or plain.startswith(("tel:", "ftp:"))):
            return False
        if not self._link_text.strip():
            return is_web and not plain.lower().partition("?")[0].endswith(PICTURE_ENDINGS)
        return self._link_text.strip() not in (plain, plain.removeprefix("mailto:"))

    def _link(self, address: str) -> str:
        """Return where a click leads: to the web, to a place in these rules, or nowhere."""
        file, _, place = address.partition("#")
        if place and posixpath.normpath(file or ".") in (".", posixpath.basename(self._file.file)):
            return "#" + unquote(place).lower().removeprefix("user-content-")
        return address if is_safe_link(address) else ""

    def _add_anchor(self, tag: HtmlTag) -> None:
        name = tag.attributes.get("id") or (tag.name == "a" and tag.attributes.get("name"))
        self._anchors += [name.lower().removeprefix("user-content-")] if name else []

    def _style(self, style: Span) -> Span:
        styled_blocks = (tag for tag in self._block_tags if "style" in tag.attributes)
        for tag in (*styled_blocks, *self._inline_tags):
            style = apply_tag_style(tag, style)
            try:
                style = without_pale_color(apply_tag_color(tag, style, self._palette.color))
            except InputError as error:
                self.report(error.as_diagnostic(severity="warning"))
        return style._replace(link=self._link(style.link)) if style.link else style

    def _image(self, tag: HtmlTag, style: Span, among_words: bool) -> Iterator[Span | Figure]:
        part, diagnostics = self._pictures.read(tag, style, among_words)
        self.report(*diagnostics)
        yield part

    def _spans(self, token: Token, style: Span, before: str) -> Iterator[Span]:
        """Read a token that is no tag. `before` is the last character that was printed."""
        if token.type == "text" and not any(tag.name == "code" for tag in self._inline_tags):
            text = token.content.lstrip(" ") if before in " \n" else token.content
            yield from self._text(re.sub("&nbsp(?!;)", "\xa0", text), style)
        elif token.type == "softbreak":
            joined = before in " \n" or has_unspaced_script(before)
            yield style._replace(text="" if joined else " ")
        elif token.type == "hardbreak":
            yield Span("\n")
        elif token.type == "formula":
            yield from self.formula(token.meta["tex"], token.content, style)
        elif token.type == "footnote_ref":
            if (label := token.meta["label"]) not in self.footnotes:
                self.footnotes.append(label)
            number = str(self.footnotes.index(label) + 1).translate(_SUPERSCRIPTS)
            yield Span("\u202f" * before.isdigit() + number)
        else:
            yield style._replace(text=token.content, code=style.code or token.type == "code_inline")

    def _text(self, text: str, style: Span) -> Iterator[Span]:
        if tag := _UNKNOWN_TAG.search(text):
            note = InputError("html-tag-unknown", tag=tag[0]).grouped_by("html-tag-unknown")
            self.report(note.as_diagnostic(severity="note"))
        for index, part in enumerate(DIRECTIVE.split(text)):
            if index % 2:
                yield from self._directives.inline(part, style)
                continue
            if _BROKEN_IMAGE.search(part):
                raise InputError("figure-address-unreadable")
            if "{{" in part:
                raise InputError("directive-not-closed")
            part = _SHORTCODE.sub(self._emoji, part)
            for span in markup.with_icons(style._replace(text=part), self._library.is_named):
                if span.icon:
                    self.report(*checked_icon(self._library.get(span.text)).warnings)
                yield span

    def _emoji(self, code: re.Match[str]) -> str:
        """Replace GitHub's name for an emoji, unless the game has artwork of that name."""
        if self._library.is_named(code[1]):
            return code[0]
        from emoji import emojize

        if (emoji := emojize(code[0], language="alias")) != code[0]:
            note = InputError("markdown-emoji-name", name=code[1]).grouped_by("markdown-emoji-name")
            self.report(note.as_diagnostic(severity="note"))
        return emoji


def _tag_of(token: Token) -> HtmlTag | None:
    """Return a token's HTML tag. Markdown's links and pictures count as <a> and <img>."""
    attributes = {name: str(value) for name, value in token.attrs.items()}
    if token.type == "image":
        return HtmlTag("img", attributes | {"alt": token.content})
    if token.type in ("link_open", "link_close"):
        autolink = {"auto": ""} if token.info == "auto" else {}
        return HtmlTag("a", attributes | autolink, token.nesting < 0)
    tag: HtmlTag | None = token.meta.get("tag")
    return tag


def _text_for(tag: HtmlTag) -> str:
    if tag.name == "input" and tag.attributes.get("type") == "checkbox":
        return "☑" if "checked" in tag.attributes else "☐"
    return {"br": "\n", "wbr": "\u200b", "q": "”" if tag.closing else "“"}.get(tag.name, "")


def _tokens_on_text_lines(tokens: Sequence[Token]) -> set[int]:
    """Return the ids of the tokens that share a line with some text."""
    lines = (list(line) for _, line in groupby(tokens, _is_break))
    filled = (line for line in lines if any(t.type == "text" and t.content.strip() for t in line))
    return {id(token) for line in filled for token in line}


def _is_break(token: Token) -> bool:
    tag = token.meta.get("tag")
    return token.type in _BREAKS or bool(tag and tag.name == "br")


def _trimmed(spans: list[Span]) -> tuple[Span, ...]:
    """Strip the space that a picture or a comment leaves at either end."""
    filled = [index for index, span in enumerate(spans) if span.text.strip()]
    spans = spans[filled[0] : filled[-1] + 1] if filled else []
    if spans:
        spans[0] = spans[0]._replace(text=spans[0].text.lstrip(" "))
    return tuple(span for span in spans if span.text)


def _with_small_print(spans: tuple[Span, ...]) -> tuple[Span, ...]:
    """Read a sentence in <sub> or <sup> as small print, since GitHub has no <small>."""
    is_whole = all(span.script for span in spans if span.text.strip())
    return tuple(
        apply_tag_style(HtmlTag("small"), span._replace(script=""))
        if span.script and (is_whole or len(span.text) > _LONGEST_SCRIPT)
        else span
        for span in spans
    )
