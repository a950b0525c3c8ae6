"""The names and patterns that the readers of an SVG share."""

import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

SVG = "{http://www.w3.org/2000/svg}"
VIEWPORT = ("x", "y", "width", "height", "viewBox")
# Finds hex colours too, which does no harm where the ids are looked up.
REFERENCE = re.compile(r"#([^\s\"');,{]+)")
URL = re.compile(r"url\(\s*[\"']?#([^\"')]*[^\"')\s])[\"']?\s*\)")
PAINTS = ("fill", "stroke")
COLORS = ("color", "stop-color", "flood-color", "lighting-color", "background-color")
MARKERS = ("marker-start", "marker-mid", "marker-end")
EFFECTS = ("clip-path", "mask", "filter", *MARKERS)
# The elements that resvg can paint with.
PAINT_SERVERS = ("linearGradient", "radialGradient", "pattern")
_XLINK_HREF = "{http://www.w3.org/1999/xlink}href"


def tag_of(element: Element) -> str:
    return element.tag.removeprefix(SVG)


def local_name(name: str) -> str:
    """Strip any namespace from a tag or an attribute, where `tag_of` strips only that of SVG."""
    return name.rpartition("}")[2]


def by_id(root: Element) -> dict[str, Element]:
    """Index the elements. Of two with one id, the first counts."""
    named = [part for part in root.iter() if "id" in part.attrib]
    return {part.attrib["id"]: part for part in reversed(named)}


def as_bytes(root: Element) -> bytes:
    ElementTree.register_namespace("", SVG.strip("{}"))
    ElementTree.register_namespace("xlink", "http://www.w3.org/1999/xlink")
    return bytes(ElementTree.tostring(root, encoding="utf-8"))


def href_of(element: Element) -> str:
    return element.get("href", element.get(_XLINK_HREF, "")).strip()
