"""Build the spans of a text from its words and its tags: the game's own styles, and HTML."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from cardgen.problems import Fault
from cardgen.text.html_tags import ReadColor, Tag, colored_by, styled_by
from cardgen.text.markup import Span

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
BLOCK_TAGS = {"p", "div", "center", "ul", "ol", "li", *_HEADINGS}
EMPTY_TAGS = {"br", "hr", "img"}
# Tags inside more than this many unclosed ones change nothing, or closing would be slow.
_DEEPEST = 32


class _Open(NamedTuple):
    """A tag that has not been closed yet, and the `style` of the words inside it."""

    name: str
    is_html: bool
    restyle: Callable[[Span], Span]
    style: Span


class TaggedText:
    """HTML is forgiven as a browser forgives it. A game's own style must be closed, in order."""

    def __init__(self, outer: Span, read_color: ReadColor) -> None:
        self._read_color = read_color
        self._spans: list[Span] = []
        self._open = [_Open("", True, lambda span: span, outer)]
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
            span = span._replace(text=text if self._after == "br" else text.lstrip("\r\n\t "))
        if span.text:
            if self._after == "block" and self._spans and self._spans[-1].text[-1] != "\n":
                self._spans.append(self.style._replace(text="\n", icon=False))
            self._spans.append(span)
            self._after = ""

    def open_style(self, name: str, restyle: Callable[[Span], Span]) -> None:
        self._open.append(_Open(name, False, restyle, restyle(self.style)))

    def close_style(self, name: str) -> None:
        own = [index for index, tag in enumerate(self._open) if not tag.is_html]
        if not own or self._open[own[-1]].name != name.casefold():
            raise Fault(f"</{name}> closes a style that is not open there", _pair(name))
        self._close(own[-1])

    def html(self, tag: Tag) -> None:
        if tag.name == "br":
            self._spans.append(self.style._replace(text="\n"))
            self._after = "br"
        elif tag.name == "img":
            self.add(self.style._replace(text=tag.attributes.get("src", ""), icon=True))
        elif tag.name == "hr":
            self._after = "block"
        else:
            (self._close_html if tag.closing else self._open_html)(tag)
            if tag.name in BLOCK_TAGS:
                self._block(tag)

    def finished(self) -> list[Span]:
        if unclosed := [tag.name for tag in self._open if not tag.is_html]:
            raise Fault(f"the style <{unclosed[-1]}> is never closed", _pair(unclosed[-1]))
        return self._spans

    def _open_html(self, tag: Tag) -> None:
        if len(self._open) > _DEEPEST:
            return
        like = tag._replace(name="b") if tag.name in _HEADINGS else tag

        def restyle(span: Span) -> Span:
            return colored_by(tag, styled_by(like, span), self._read_color)

        self._open.append(_Open(tag.name, True, restyle, restyle(self.style)))

    def _close_html(self, tag: Tag) -> None:
        indexes = reversed(range(len(self._open)))
        if index := next((n for n in indexes if self._open[n].name == tag.name), 0):
            self._close(index)

    def _close(self, index: int) -> None:
        """Tags that were opened inside it stay open."""
        inner, self._open[index:] = self._open[index + 1 :], []
        for tag in inner:
            self._open.append(tag._replace(style=tag.restyle(self.style)))

    def _block(self, tag: Tag) -> None:
        if self._after != "list mark" or tag.name == "li":
            self._after = "block"
        if tag.name in ("ul", "ol"):
            self._next_number = int(tag.name == "ol" and not tag.closing)
        elif tag.name == "li" and not tag.closing:
            mark = f"{self._next_number}. " if self._next_number else "• "
            self.add(self.style._replace(text=mark))
            self._next_number += bool(self._next_number)
            self._after = "list mark"


def _pair(name: str) -> str:
    return f"Write it as <{name}>some words</{name}>."
