"""Strip an SVG of what its editor noted about its maker, and its pictures of their metadata.

Layers, ids, titles and licences stay, and it draws just the same.
"""

import re
from collections.abc import Iterator
from typing import cast
from urllib.parse import unquote
from xml.dom import minidom

from cardgen.core import limits
from cardgen.core.diagnostics import InputError
from cardgen.core.messages import Message
from cardgen.host.confined_files import ConfinedFile
from cardgen.pictures.picture import looks_like_svg
from cardgen.pictures.raster_files import open_raster
from cardgen.pictures.strip_metadata import without_metadata
from cardgen.pictures.svg.reading import check_depth, data_uri, decode_data_uri, parse_svg
from cardgen.pictures.svg.xml_names import SVG, href_of

# Elements in any other namespace are an editor's own data, such as Illustrator's whole file.
_KEPT_NAMESPACES = re.compile(
    r"$|https?://(www\.w3\.org/(2000/svg|1999/xhtml)|[^/]*(inkscape|sodipodi))"
)
_METADATA_TAGS = ("metadata", "desc")
# draw.io keeps its whole file in `content`, with the original of each picture.
_PRIVATE_ATTRIBUTES = re.compile(r"export-.*|absref|docname|docbase|.*filename|content")
_LICENCE = re.compile(r"\blicen[cs]e|creativecommons", re.IGNORECASE)
_LONGEST_LICENCE = 2_000
_CSS_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_EMBEDDED_IN_CSS = re.compile(r"data:image/[^,;]+;base64,[\w+/=%\s]+")
_FOLDERS_OF_A_FULL_PATH = re.compile(r"^(?:file:|[/\\]|[A-Za-z]:[/\\])(?:.*[/\\])?")
_PICTURE_TAGS = ("image", "feImage", "img")


def picture_without_metadata(
    data: bytes, name: str | Message, file: ConfinedFile | None = None, depth: int = 0
) -> bytes:
    """Strip a picture of any kind. Given its `file`, an SVG embeds the pictures it links to."""
    if not looks_like_svg(data):
        return without_metadata(data, name)
    check_depth(depth, name)
    parse_svg(data, name)  # For its limits. minidom has none, but it keeps the file's prefixes.
    document = minidom.parseString(data.lstrip(b" \t\r\n"))
    before = document.toxml("utf-8")
    for element in _pruned(document):
        for key, value in element.attributes.items():
            if _PRIVATE_ATTRIBUTES.fullmatch(local := key.rpartition(":")[2]):
                element.removeAttribute(key)
            elif local in ("href", "src") and element.localName in _PICTURE_TAGS:
                element.setAttribute(key, _stripped_href(value.strip(), name, file, depth))
            elif "data:image/" in value:
                element.setAttribute(key, _stripped_css(value, name, depth))
        for text in element.childNodes if element.localName == "style" else ():
            if isinstance(text, minidom.Text):
                text.data = _stripped_css(_CSS_COMMENT.sub(_keep_licence, text.data), name, depth)
    after = document.toxml("utf-8")
    return data if after == before else after


def linked_pictures(file: ConfinedFile) -> list[ConfinedFile]:
    """Find the files that an SVG shows inside itself."""
    root = parse_svg(file.read(limits.SVG_BYTES), file.name)
    links = (_linked_file(href_of(image), file) for image in root.iter(f"{SVG}image"))
    return [link for link in links if link]


def _pruned(parent: minidom.Document | minidom.Element) -> Iterator[minidom.Element]:
    """Remove the private nodes under `parent`, and give each element that stays."""
    for node in list(parent.childNodes):
        if isinstance(node, minidom.Element):
            if node.localName not in _METADATA_TAGS and _KEPT_NAMESPACES.match(
                node.namespaceURI or ""
            ):
                yield node
                yield from _pruned(node)
                continue
            if credit := _credit(node):
                parent.insertBefore(minidom.Comment(credit), node)
        elif isinstance(node, minidom.Text) or (
            isinstance(node, minidom.Comment) and _is_a_licence(node.data)
        ):
            continue
        parent.removeChild(cast(minidom.Element, node))


def _credit(notes: minidom.Element) -> str:
    """Return the text of a comment that keeps the licence and the author in some metadata."""
    licences = notes.getElementsByTagNameNS("*", "license")
    links = [v for each in licences for k, v in each.attributes.items() if k.endswith("resource")]
    if not any(links):
        return ""
    creators = notes.getElementsByTagNameNS("*", "creator")
    author = " ".join(re.sub(r"<[^>]*>", " ", "".join(c.toxml() for c in creators)).split())
    return re.sub("-+", "-", f" Licence: {links[0]} {author} ")


def _is_a_licence(comment: str) -> bool:
    return len(comment) <= _LONGEST_LICENCE and bool(_LICENCE.search(comment))


def _keep_licence(comment: re.Match[str]) -> str:
    return comment[0] if _is_a_licence(comment[0]) else " "


def _stripped_css(css: str, name: str | Message, depth: int) -> str:
    return _EMBEDDED_IN_CSS.sub(lambda found: _stripped_href(found[0], name, None, depth), css)


def _stripped_href(href: str, name: str | Message, file: ConfinedFile | None, depth: int) -> str:
    if href.lower().startswith("data:"):
        if not (data := decode_data_uri(href, name)):
            return href
        inner = Message("picture-in-svg", name=name)
        stripped = picture_without_metadata(data, inner, file, depth + 1)
        media_type = re.split("[;,]", href[5:], maxsplit=1)[0]
        return href if stripped == data else data_uri(media_type, stripped)
    if file and (linked := _linked_file(href, file)):
        data = linked.read(limits.SVG_BYTES)
        data = picture_without_metadata(data, linked.name, linked, depth + 1)
        return data_uri(_media_type(data, linked.name), data)
    return _FOLDERS_OF_A_FULL_PATH.sub("", href)


def _media_type(data: bytes, name: str) -> str:
    if looks_like_svg(data):
        return "image/svg+xml"
    with open_raster(data, name) as image:
        return f"image/{image.format}".lower()


def _linked_file(href: str, file: ConfinedFile) -> ConfinedFile | None:
    if not href or href.lower().startswith(("#", "data:")):
        return None
    try:
        return file.neighbour(unquote(href))
    except InputError:  # The link stays, and is an error wherever the picture would show.
        return None
