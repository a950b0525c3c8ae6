"""The names and patterns that the readers of an SVG share."""

import re
from xml.etree.ElementTree import Element

SVG = "{http://www.w3.org/2000/svg}"
VIEWPORT = ("x", "y", "width", "height", "viewBox")
# Finds hex colours too, which does no harm where the ids are looked up.
REFERENCE = re.compile(r"#([^\s\"');,{]+)")
CSS_RULE = re.compile(r"([^{}]*)\{([^{}]*)\}")
CSS_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)


def tag_of(element: Element) -> str:
    return element.tag.removeprefix(SVG)


def local_name(name: str) -> str:
    """Of a tag or an attribute in any namespace, where `tag_of` strips only that of SVG."""
    return name.rpartition("}")[2]
