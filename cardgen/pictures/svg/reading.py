"""Read an SVG safely: within the limits, and with every file it names checked and inlined."""

import base64
import re
from collections.abc import Iterable
from urllib.parse import unquote, unquote_to_bytes
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from PIL import ExifTags

from cardgen.core import limits
from cardgen.core.diagnostics import InputError
from cardgen.core.file_kinds import PICTURE_KINDS
from cardgen.core.messages import Message
from cardgen.host.confined_files import ConfinedFile
from cardgen.pictures.picture import looks_like_svg
from cardgen.pictures.raster import as_srgb_file
from cardgen.pictures.raster_files import open_raster
from cardgen.pictures.svg.css import style_sheets, with_styles_applied
from cardgen.pictures.svg.undrawable import refuse_undrawable
from cardgen.pictures.svg.xml_names import (
    REFERENCE,
    SVG,
    URL,
    as_bytes,
    by_id,
    href_of,
    local_name,
    tag_of,
)

_DRAWN = ("g", "image", "use", "text", "flowRoot", "path", "rect", "circle", "ellipse", "svg")
# draw.io writes a link to this page across a drawing, for readers that draw no HTML.
_DRAW_IO_NOTICE = "/svg-export-text-problems"

_EXTERNAL_REFERENCE = re.compile(r"@import|url\(\s*+[\"']?+(?!#|data:)[^)]*", re.IGNORECASE)


def parse_svg(data: bytes, name: str | Message) -> Element:
    if len(data) > limits.SVG_BYTES:
        raise InputError("svg-too-large", name=name, megabytes=limits.SVG_BYTES // limits.MEGABYTE)
    if re.search(rb"<!ENTITY[^>]*[&%]", data.replace(b"\0", b"")):
        raise InputError("svg-nested-entities", name=name)
    try:
        root = ElementTree.fromstring(data.lstrip(b" \t\r\n"))
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise InputError("svg-corrupt", name=name, reason=str(error)) from None
    _check_element_count(root, name)
    for element in root.iter():
        element.tag = element.tag if "}" in element.tag else SVG + element.tag
    if root.tag != f"{SVG}svg":
        raise InputError("svg-other-xml", name=name, kinds=PICTURE_KINDS)
    return root


def _check_element_count(root: Element, name: str | Message) -> None:
    level, count = [root], 0
    for _ in range(limits.SVG_NESTING):
        count += len(level)
        level = [child for element in level for child in element]
    if level or count > limits.SVG_ELEMENTS:
        elements, levels = limits.SVG_ELEMENTS, limits.SVG_NESTING
        raise InputError("svg-too-many-elements", name=name, elements=elements, levels=levels)


def sanitized(original: Element, file: ConfinedFile, depth: int = 0) -> Element:
    """Copy an SVG with its styles applied and its pictures inlined, or refuse it."""
    check_depth(depth, file.name)
    _refuse_external_references(style_sheets(original), file.name)
    root = with_styles_applied(original, file.name)
    _drop_hidden(root)
    if path_bytes(root) > limits.SVG_PATH_BYTES:
        megabytes = limits.SVG_PATH_BYTES // limits.MEGABYTE
        raise InputError("svg-too-much-path-data", name=file.name, megabytes=megabytes)
    for element in root.iter():
        if element.tag.startswith(SVG):
            _refuse_external_references(
                (text for key, text in element.items() if "}" not in key), file.name
            )
        for key, href in [pair for pair in element.items() if local_name(pair[0]) == "href"]:
            if element.tag in (f"{SVG}image", f"{SVG}feImage"):
                element.set(key, _inlined(href.strip(), file, depth))
            elif _local_tag(element) != "a" and not href.strip().startswith("#"):
                raise InputError("svg-refers-outside", name=file.name, reference=href)
    _fix_filters(root)
    refuse_undrawable(root, file.name, is_placed=depth > 0)
    return root


def check_depth(depth: int, name: str | Message) -> None:
    """Refuse an SVG that lies too deep inside other SVG files."""
    if depth > 2:
        raise InputError("svg-nested-files", name=name)


def path_bytes(root: Element) -> int:
    return sum(len(part.get("d", "")) + len(part.get("points", "")) for part in root.iter())


def _refuse_external_references(styles: Iterable[str], name: str) -> None:
    for style in styles:
        if found := _EXTERNAL_REFERENCE.search(style):
            raise InputError("svg-refers-outside", name=name, reference=found[0])


def _drop_hidden(root: Element) -> None:
    """Drop hidden layers, where sketches and dead links lie, unless something refers to them."""
    attributes = (pair for part in root.iter() for pair in part.items())
    values = (value for key, value in attributes if key != "d" and not value.startswith("data:"))
    _prune(root, {*REFERENCE.findall(" ".join(values))})


def _prune(parent: Element, referenced: set[str]) -> None:
    kept = []
    for child in parent:
        is_unseen = _is_hidden(child) or (_local_tag(parent), _local_tag(child)) == (
            "defs",
            "image",
        )
        if not is_unseen or any(part.get("id") in referenced for part in child.iter()):
            kept.append(child)
            _prune(child, referenced)
    parent[:] = kept


def _is_hidden(element: Element) -> bool:
    if _local_tag(element) not in _DRAWN:
        return _local_tag(element) == "a" and _DRAW_IO_NOTICE in href_of(element)
    if element.get("display") == "none" or element.get("opacity") == "0":
        return True
    return element.get("visibility") == "hidden" and all(
        part.get("visibility", "hidden") == "hidden" for part in element.iter()
    )


def _local_tag(element: Element) -> str:
    return local_name(element.tag)


def _fix_filters(root: Element) -> None:
    """Rewrite, in place, the filters that drawing programs show one way and resvg another."""
    named = by_id(root)
    for element in root.iter():
        if not (url := URL.fullmatch(element.get("filter", ""))):
            continue
        if url[1] not in named:  # resvg would leave the whole element out.
            del element.attrib["filter"]
        elif mode := _blend_mode(named[url[1]]):
            del element.attrib["filter"]
            element.set("style", f"mix-blend-mode:{mode};{element.get('style', '')}")


def _blend_mode(filter: Element) -> str | None:
    """Read a layer's blend mode, which Inkscape wrote as a filter before its version 1.0."""
    if [(tag_of(step), step.get("in2")) for step in filter] == [("feBlend", "BackgroundImage")]:
        return filter[0].get("mode", "normal")
    return None


def _inlined(href: str, file: ConfinedFile, depth: int) -> str:
    if href.startswith("#"):
        return href
    if href.lower().startswith("data:"):
        linked, data = file, decode_data_uri(href, file.name)
    else:
        try:
            linked = file.neighbour(unquote(href))
        except InputError as error:
            raise InputError("svg-link-unusable", name=file.name, cause=error.message) from None
        data = linked.read(limits.SVG_BYTES)
    if not looks_like_svg(data):
        return data_uri(*_for_resvg(data, Message("picture-in-svg", name=file.name)))
    inner = sanitized(parse_svg(data, linked.name), linked, depth + 1)
    return data_uri("image/svg+xml", as_bytes(inner))


def _for_resvg(data: bytes, name: Message) -> tuple[str, bytes]:
    """Convert a picture if need be: resvg reads few kinds, and no orientation or colour profile."""
    with open_raster(data, name) as image:
        image.load()
        is_srgb = "icc_profile" not in image.info and image.mode != "CMYK"
        is_plain = is_srgb and image.getexif().get(ExifTags.Base.Orientation, 1) == 1
        if is_plain and image.format in ("PNG", "JPEG"):
            return f"image/{image.format.lower()}", data
    return as_srgb_file(data, name)


def data_uri(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def decode_data_uri(uri: str, name: str | Message) -> bytes:
    head, _, body = uri.partition(",")
    try:
        return base64.b64decode(unquote(body)) if "base64" in head else unquote_to_bytes(body)
    except ValueError:
        raise InputError("svg-embedded-file-corrupt", name=name) from None
