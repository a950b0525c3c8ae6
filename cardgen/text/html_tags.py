"""The inline HTML tags that cells and rules may hold, and what each does to the words inside it."""

import re
from collections.abc import Callable, Mapping
from html import unescape
from html.entities import html5
from html.parser import HTMLParser
from types import MappingProxyType
from typing import Any, NamedTuple

from cardgen.core.colors import Color
from cardgen.text.markup import Span, SpanStyle

_BOLD, _ITALIC, _CODE = {"bold": True}, {"italic": True}, {"code": True}
_UNDERLINED, _STRUCK = {"underlined": True}, {"struck": True}
_UNCHANGED: Mapping[str, Any] = {}
# The fields of a Span that each tag sets. Some do nothing but through their attributes.
INLINE_TAGS: Mapping[str, Mapping[str, Any]] = {
    **dict.fromkeys(("b", "strong"), _BOLD),
    **dict.fromkeys(("i", "em", "cite", "dfn", "var"), _ITALIC),
    **dict.fromkeys(("u", "ins"), _UNDERLINED),
    **dict.fromkeys(("s", "del", "strike"), _STRUCK),
    **dict.fromkeys(("code", "kbd", "samp", "tt"), _CODE),
    "sup": {"script": "sup"},
    "sub": {"script": "sub"},
    **dict.fromkeys(("a", "abbr", "big", "font", "mark", "nobr", "small", "span"), _UNCHANGED),
}
_SCALES = {"small": 0.85, "big": 1.2}
_LEAST_SCALE, _MOST_SCALE = 0.3, 10
_CSS_WORDS: Mapping[str, Mapping[str, Mapping[str, Any]]] = {
    "font-weight": {
        **dict.fromkeys(("bold", "bolder", "600", "700", "800", "900"), _BOLD),
        "normal": {"bold": False},
    },
    "font-style": {"italic": _ITALIC, "oblique": _ITALIC},
    "text-decoration": {"underline": _UNDERLINED, "line-through": _STRUCK},
    "vertical-align": {"super": INLINE_TAGS["sup"], "sub": INLINE_TAGS["sub"]},
}
_ENTITY = re.compile(r"&(#\d{1,7};|#[xX][0-9a-fA-F]{1,6};|\w+;)")
_BARE_HEX = re.compile(r"[0-9a-fA-F]{6}")
# With these, words keep the colour that they have. Word writes the last two.
_SAME_COLOR = ("", "inherit", "initial", "unset", "currentcolor", "auto", "windowtext")

ReadColor = Callable[[str], Color]


class HtmlTag(NamedTuple):
    """An HTML tag. Its name, and those of its attributes, are in lower case."""

    name: str
    attributes: Mapping[str, str] = MappingProxyType({})
    closing: bool = False


class _TagReader(HTMLParser):
    tag: HtmlTag | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tag = HtmlTag(tag, {name: value or "" for name, value in attrs})

    def handle_endtag(self, tag: str) -> None:
        self.tag = self.tag or HtmlTag(tag, closing=True)


def read_tag(text: str) -> HtmlTag | None:
    """Read one tag, such as <FONT color=red> or </b>. A comment gives None."""
    reader = _TagReader()
    if not text.startswith("<!"):
        reader.feed(text)
    return reader.tag


def without_entities(text: str) -> str:
    """Turn &amp; and its like into characters. One with no semicolon, as in "R&D", stays."""

    def character(entity: re.Match[str]) -> str:
        return unescape(entity[0]) if entity[1][0] == "#" else html5.get(entity[1], entity[0])

    return _ENTITY.sub(character, text)


def apply_tag_style(tag: HtmlTag, span: Span) -> Span:
    """Style a span as it is inside the tag, apart from its colour."""
    span = span._replace(**INLINE_TAGS.get(tag.name, {}))
    if tag.name in _SCALES:
        overrides = span.overrides or SpanStyle()
        scale = min(max(overrides.scale * _SCALES[tag.name], _LEAST_SCALE), _MOST_SCALE)
        span = span._replace(overrides=overrides._replace(scale=scale))
    if tag.name == "a":
        span = span._replace(link=tag.attributes.get("href", "").strip())
    css = css_declarations(tag.attributes.get("style", ""))
    for name, meanings in _CSS_WORDS.items():
        for word in css.get(name, "").split():
            span = span._replace(**meanings.get(word, {}))
    return span


def apply_tag_color(tag: HtmlTag, span: Span, read_color: ReadColor) -> Span:
    css = css_declarations(tag.attributes.get("style", ""))
    name = css.get("color") or tag.attributes.get("color", "").strip()
    if name.lower() in _SAME_COLOR:
        return span
    color = read_color(f"#{name}" if _BARE_HEX.fullmatch(name) else name)
    return span._replace(overrides=(span.overrides or SpanStyle())._replace(color=color))


def css_declarations(style: str) -> dict[str, str]:
    """Read the CSS declarations of a style attribute."""
    pairs = (part.partition(":") for part in style.lower().replace("!important", "").split(";"))
    return {name.strip().removesuffix("-line"): value.strip() for name, _, value in pairs}
