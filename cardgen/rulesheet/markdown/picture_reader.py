"""Find the pictures that a rulebook names, and give them their stated size and place."""

import base64
import posixpath
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from urllib.parse import unquote

from cardgen.core.colors import BLACK, Color
from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.core.geometry import Box, translation
from cardgen.core.scene import Group, Scene
from cardgen.core.units import INCH, length
from cardgen.host.confined_files import ConfinedFile
from cardgen.host.interface import HostPath
from cardgen.pictures.library import PictureLibrary, open_picture
from cardgen.pictures.picture import Picture
from cardgen.rulesheet.blocks import Figure, equally_wide
from cardgen.rulesheet.markdown.html_syntax import (
    INLINE_SVG,
    PIXEL,
    HtmlLength,
    stated_alignment,
    stated_size,
)
from cardgen.text.html_tags import HtmlTag
from cardgen.text.markup import Span

_ON_THE_WEB = re.compile(r"(https?:)?//", re.IGNORECASE)
_IN_A_REPOSITORY = re.compile(
    r"https?://(?:github\.com/[^/]+/[^/]+/(?:blob|raw)|raw\.githubusercontent\.com/[^/]+/[^/]+)"
    r"(?:/refs/heads)?/[^/]+(/.+)"
)
_BADGE = re.compile(r"shields\.io|badge|licensebuttons|creativecommons\.org|button", re.IGNORECASE)
_EMBEDDED = re.compile(r"data:image/[^,]*?(;base64)?,(.*)", re.IGNORECASE | re.DOTALL)
# What follows a file's ending is for a web server, unless it names a PDF's page.
_QUERY = re.compile(r"(\.(?:pdf|ai))(?:\?[^#]*)?(#(?:page=)?\d+)$|(\.\w{2,4})[?#].*", re.I)
# A picture stays in its line of text, as a symbol, up to this size in pixels or this stated height.
_SYMBOL_PIXELS, _SYMBOL_HEIGHT = 64, 40 * PIXEL
# As a multiple of the symbol's height.
_WIDEST_SYMBOL = 6

# In millimetres.
_WIDEST, _TALLEST = 130.0, 110.0
# Pictures wrap as they do on a web page of this width, and have this much between them.
_WEB_PAGE, _GAP_IN_ROW = 830 * PIXEL, 1.5
# A picture that takes a share of its room is drawn for a page's whole width.
_WIDEST_ROOM = 190.0


@dataclass(frozen=True)
class _EmbeddedFile(ConfinedFile):
    """A picture whose bytes are written in the Markdown."""

    data: bytes

    def read(self, limit: int) -> bytes:
        return self.data

    def head(self, limit: int) -> bytes:
        return self.data


class PictureReader:
    """Reads the pictures of one Markdown `file`, which is named from the game folder `root`."""

    def __init__(self, pictures: PictureLibrary, ink: Color, root: HostPath, file: str) -> None:
        self._pictures, self._ink, self._root, self._file = pictures, ink, root, file

    def read(
        self, tag: HtmlTag, style: Span, among_words: bool
    ) -> tuple[Span | Figure, list[Diagnostic]]:
        """Read an <img> as a figure or an icon, or as its description if it is on the web."""
        try:
            return self._read(tag, style, among_words)
        except InputError as error:
            if INLINE_SVG not in tag.attributes:
                raise
            # GitHub shows none of these, and a site's may need its other files.
            return Span(""), [Diagnostic.warning("html-svg-left-out", cause=error.message)]

    def _read(
        self, tag: HtmlTag, style: Span, among_words: bool
    ) -> tuple[Span | Figure, list[Diagnostic]]:
        address, alt = tag.attributes.get("src", "").strip(), tag.attributes.get("alt", "")
        source = ""
        if embedded := _EMBEDDED.match(address):
            picture = self._pictures.in_theme(self._embedded(embedded))
        elif source := self._source(address):
            picture = self._pictures.get(source)
        else:
            return style._replace(text=alt), [_not_fetched(address, bool(style.link))]
        size, side = _requested_size(tag, picture), stated_alignment(tag)
        is_titled = _width_in_title(tag.attributes.get("title", "")) is not None
        if source and among_words and not is_titled and _is_symbol(picture, size):
            aspect = min(max(1, picture.width / picture.height), _WIDEST_SYMBOL)
            icon = style._replace(text=source, icon=True, aspect=aspect)
            return icon, list(checked_icon(picture).warnings)
        figure = _figure_of(picture, alt, size, self._pictures.density, self._ink)
        placed = replace(figure, align=side, floats=side in ("left", "right"), link=style.link)
        return placed, list(picture.warnings)

    def _embedded(self, found: re.Match[str]) -> Picture:
        text = unquote(found[2])
        try:
            data = base64.b64decode(text) if found[1] else text.encode()
        except ValueError:
            raise InputError("figure-data-damaged") from None
        path = self._root / self._file
        return open_picture(_EmbeddedFile(path, self._root, "the embedded picture", data))

    def _source(self, address: str) -> str:
        """Return the library's name for a picture, or "" if it is only on the web."""
        if not address:
            raise InputError("figure-no-address")
        path = unquote(_QUERY.sub(r"\1\2\3", address)).replace("\\", "/")
        if _ON_THE_WEB.match(path):
            in_repository = _IN_A_REPOSITORY.match(path)
            return self._find_from_site_root(in_repository[1]) if in_repository else ""
        if "." not in path or ":" in path:
            return path
        if path.startswith("/"):
            found = self._find_from_site_root(path, skips_folder=True)
            return found or self._pictures.source_for(path.lstrip("/"), ".")
        return self._pictures.source_for(path, posixpath.dirname(self._file) or ".")

    def _find_from_site_root(self, path: str, skips_folder: bool = False) -> str:
        """Find the file that a path from a site's root means, or return "".

        The site may be the game folder or the Markdown's, and be served under a name of its own.
        """
        parts = path.strip("/").split("/")
        folders = dict.fromkeys((".", posixpath.dirname(self._file) or "."))
        for start in range(min(2, len(parts)) if skips_folder and parts[0] != ".." else 1):
            for folder in folders:
                with suppress(InputError):  # The caller reports a picture that is nowhere.
                    return self._pictures.source_for("/".join(parts[start:]), folder)
        return ""


def _not_fetched(address: str, is_link: bool) -> Diagnostic:
    """Report a picture on the web. Nobody misses a badge, but another may be part of the rules."""
    if is_link or _BADGE.search(address):
        return Diagnostic.note("figure-badge-on-the-web")
    return Diagnostic.warning("figure-on-the-web", address=address)


def _requested_size(tag: HtmlTag, picture: Picture) -> HtmlLength:
    """Work out the width from the tag's attributes. A picture is never stretched to a height."""
    width, height = stated_size(tag, "width"), stated_size(tag, "height")
    if titled := _width_in_title(tag.attributes.get("title", "")):
        return HtmlLength(titled)
    widest, tallest = stated_size(tag, "max-width"), stated_size(tag, "max-height")
    aspect = picture.width / picture.height
    lengths = width.length, height.length * aspect, widest.length, tallest.length * aspect
    if width.share or not any(lengths):
        return HtmlLength(share=width.share or widest.share % 1)
    return HtmlLength(max(1, min(filter(None, lengths))))


def _width_in_title(title: str) -> float | None:
    try:
        return max(length(title), 1)
    except InputError:
        return None


def _is_symbol(picture: Picture, size: HtmlLength) -> bool:
    if not any(size):
        return max(picture.width, picture.height) <= _SYMBOL_PIXELS
    return 0 < size.length * picture.height / picture.width <= _SYMBOL_HEIGHT + 1e-6


def checked_icon(icon: Picture) -> Picture:
    """Return an icon after a trial drawing, since some damage shows only then."""
    if icon.raster:
        icon.draw(icon.fitted(Box(0, 0, _SYMBOL_PIXELS, _SYMBOL_PIXELS)), 1, BLACK)
    return icon


def _figure_of(art: Picture, alt: str, size: HtmlLength, density: float, ink: Color) -> Figure:
    """Draw a picture. With no `size`, a raster is at 200 dpi and a PDF's page at its own size."""
    natural = art.width / 200 * INCH if art.raster else 50
    natural = art.physical_size[0] if art.physical_size else natural
    width = size.share * _WIDEST_ROOM or size.length or natural
    widest, tallest = (_WIDEST_ROOM, 2 * _TALLEST) if size.share else (_WIDEST, _TALLEST)
    scale = min(width / art.width, widest / art.width, tallest / art.height)
    box = Box(0, 0, art.width * scale, art.height * scale)
    scene = Scene(box.width, box.height, (art.draw(box, density, ink),))
    return Figure(scene, alt, has_stated_size=any(size), is_picture=True, share=size.share or None)


def in_rows(pictures: Sequence[Figure], right_to_left: bool) -> list[Figure]:
    """Set pictures side by side, as many to a row as a web page would."""
    rows: list[list[Figure]] = []
    for each in pictures:
        if not rows or sum(map(_width_on_the_web, (*rows[-1], each))) > _WEB_PAGE + 1e-6:
            rows.append([])
        rows[-1].append(each)
    if len(rows) == len(pictures):
        return list(pictures)
    joined = equally_wide([_side_by_side(row, right_to_left) for row in rows], 0.5)
    if not all(each.share for each in pictures):
        return joined
    share = max(sum(each.share or 0 for each in row) for row in rows)
    return [replace(row, share=share) for row in joined]


def _width_on_the_web(figure: Figure) -> float:
    return figure.share * _WEB_PAGE if figure.share else figure.scene.width


def _side_by_side(row: Sequence[Figure], right_to_left: bool) -> Figure:
    height, x, ops = max(each.scene.height for each in row), 0.0, []
    for each in reversed(row) if right_to_left else row:
        place = translation(x, height - each.scene.height)
        ops.append(Group(each.scene.ops, place, link=each.link))
        x += each.scene.width + _GAP_IN_ROW
    alt = ", ".join(each.alt for each in row if each.alt)
    scene = Scene(x - _GAP_IN_ROW, height, tuple(ops))
    return Figure(scene, alt, all(each.has_stated_size for each in row), is_picture=True)
