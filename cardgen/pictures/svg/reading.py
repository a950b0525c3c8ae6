"""Read an SVG safely: within the limits, and with every file it names checked and inlined."""

import base64
import re
from collections.abc import Iterable
from urllib.parse import unquote, unquote_to_bytes
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from PIL import ExifTags

from cardgen.core import limits
from cardgen.core.diagnostics import InputError, worded_error
from cardgen.core.file_kinds import PICTURE_KINDS
from cardgen.host.folder import File
from cardgen.pictures.picture import looks_like_svg
from cardgen.pictures.raster import as_srgb_file
from cardgen.pictures.raster_files import opened
from cardgen.pictures.svg.cascade import with_styles_applied
from cardgen.pictures.svg.css import style_sheets
from cardgen.pictures.svg.filters import settle_filters
from cardgen.pictures.svg.hidden_layers import drop_hidden
from cardgen.pictures.svg.markup import SVG, as_bytes, local_name
from cardgen.pictures.svg.undrawable import refuse_undrawable

_OUTSIDE = re.compile(r"@import|url\(\s*+[\"']?+(?!#|data:)[^)]*", re.IGNORECASE)


def made_safe(written: Element, file: File, depth: int = 0) -> Element:
    """Copy an SVG with its styles applied and its pictures inlined, or refuse it."""
    check_depth(depth, file.name)
    _refuse_outside(style_sheets(written), file.name)
    root = with_styles_applied(written, file.name)
    drop_hidden(root)
    _check_paths(root, file.name)
    for element in root.iter():
        if element.tag.startswith(SVG):
            _refuse_outside((text for key, text in element.items() if "}" not in key), file.name)
        for key in [key for key in element.attrib if local_name(key) == "href"]:
            if element.tag in (f"{SVG}image", f"{SVG}feImage"):
                element.set(key, _inlined(element.attrib[key].strip(), file, depth))
            elif local_name(element.tag) != "a" and not element.attrib[key].strip().startswith("#"):
                raise _outside(file.name, element.attrib[key])
    settle_filters(root)
    refuse_undrawable(root, file.name, is_placed=depth > 0)
    return root


def check_depth(depth: int, name: str) -> None:
    if depth > 2:
        raise worded_error(f"{name} places SVG files inside one another too deeply", "Flatten it.")


def parse_svg(data: bytes, name: str) -> Element:
    if len(data) > limits.SVG_BYTES:
        most = limits.SVG_BYTES // limits.MEGABYTE
        raise worded_error(f"{name} is over the {most} MB limit for an SVG", "Save it as a PNG.")
    if re.search(rb"<!ENTITY[^>]*[&%]", data.replace(b"\0", b"")):
        raise worded_error(f"{name} nests XML entities", "Save it as a plain SVG.")
    try:
        root = ElementTree.fromstring(data.lstrip(b" \t\r\n"))
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise worded_error(
            f"{name} is corrupt ({error})", "Save it again as a plain SVG."
        ) from None
    _check_extent(root, name)
    for element in root.iter():
        element.tag = element.tag if "}" in element.tag else SVG + element.tag
    if root.tag != f"{SVG}svg":
        raise worded_error(f"{name} is not an SVG", f"Save it again as {PICTURE_KINDS}.")
    return root


def _check_extent(root: Element, name: str) -> None:
    level, count = [root], 0
    for _ in range(limits.SVG_NESTING):
        count += len(level)
        level = [child for element in level for child in element]
    if level or count > limits.SVG_ELEMENTS:
        cause = f"{name} has over {limits.SVG_ELEMENTS:,} elements or {limits.SVG_NESTING} levels"
        raise worded_error(cause, "Simplify it, or save it as a PNG.")


def path_bytes(root: Element) -> int:
    return sum(len(part.get("d", "")) + len(part.get("points", "")) for part in root.iter())


def _check_paths(root: Element, name: str) -> None:
    if path_bytes(root) > limits.SVG_PATH_BYTES:
        most = limits.SVG_PATH_BYTES // limits.MEGABYTE
        raise worded_error(
            f"{name} has over {most} MB of path data, the limit",
            "Simplify it, or save it as a PNG.",
        )


def _refuse_outside(styles: Iterable[str], name: str) -> None:
    for style in styles:
        if found := _OUTSIDE.search(style):
            raise _outside(name, found[0])


def _outside(name: str, reference: str) -> InputError:
    cause = f'{name} refers to "{reference[:80]}", which is outside it'
    return worded_error(cause, "Embed that in the SVG, or remove the reference.")


def _inlined(href: str, file: File, depth: int) -> str:
    if href.startswith("#"):
        return href
    if href.lower().startswith("data:"):
        linked, data = file, data_of(href, file.name)
    else:
        try:
            linked = file.neighbour(unquote(href))
        except InputError as fault:
            raise worded_error(
                f"in {file.name}, {fault.message.text()}", fault.message.remedy()
            ) from None
        data = linked.read(limits.SVG_BYTES)
    if not looks_like_svg(data):
        return data_uri(*_for_resvg(data, f"a picture in {file.name}"))
    inner = made_safe(parse_svg(data, linked.name), linked, depth + 1)
    return data_uri("image/svg+xml", as_bytes(inner))


def data_uri(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def data_of(uri: str, name: str) -> bytes:
    head, _, body = uri.partition(",")
    try:
        return base64.b64decode(unquote(body)) if "base64" in head else unquote_to_bytes(body)
    except ValueError:
        raise worded_error(f"a file embedded in {name} is corrupt", "Embed it again.") from None


def _for_resvg(data: bytes, name: str) -> tuple[str, bytes]:
    """resvg reads few kinds of file, and heeds neither an orientation nor a colour profile."""
    with opened(data, name) as image:
        image.load()
        is_plain = (
            "icc_profile" not in image.info
            and image.getexif().get(ExifTags.Base.Orientation, 1) == 1
        )
        if is_plain and image.format in ("PNG", "JPEG") and image.mode != "CMYK":
            return f"image/{image.format.lower()}", data
    return as_srgb_file(data, name)
