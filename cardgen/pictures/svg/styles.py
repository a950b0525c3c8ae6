"""Write what is left of an SVG's styles as attributes, less those that change nothing."""

import re
from xml.etree.ElementTree import Element

from cardgen.pictures.svg.css import declarations

# These change nothing in a drawing that has no text, filter or clip.
_IDLE = re.compile(
    r"version|baseProfile|class|role|focusable|overflow|enable-background|isolation|clip-rule"
    r"|preserveAspectRatio|line-height|(aria|data|font|text|-inkscape)-.*|.*-(spacing|rendering)"
)
_USUAL = {
    "display": "inline",
    "visibility": "visible",
    "paint-order": "normal",
    "vector-effect": "none",
}
# In a style these are for a web page, and an SVG renderer goes by the attributes.
_FOR_THE_PAGE = ("width", "height", "vertical-align")


def with_plain_attributes(element: Element) -> Element:
    """Copy an element whose style sheets are applied, with no classes or styles."""
    settings = dict(element.attrib)
    style = declarations(settings.pop("style", ""))
    settings |= {name: value for name, value, _ in style if name not in _FOR_THE_PAGE}
    kept = {
        key: value
        for key, value in settings.items()
        if not _IDLE.fullmatch(key) and _USUAL.get(key) != value
    }
    copy = Element(element.tag, kept)
    copy.extend([with_plain_attributes(child) for child in element])
    return copy
