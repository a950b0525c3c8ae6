"""Write an SVG's styles out as plain attributes, where they are simple enough to be sure of."""

import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from cardgen.pictures.svg_markup import CSS_COMMENT, CSS_RULE, SVG

_CLASSES = re.compile(r"\s*\.[\w-]+\s*(,\s*\.[\w-]+\s*)*")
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

_Rule = tuple[set[str], str]


def with_plain_attributes(root: Element) -> Element | None:
    """A copy with no classes or styles. None if a style sheet does more than name classes."""
    css = "".join(text for sheet in root.iter(f"{SVG}style") for text in sheet.itertext())
    css = CSS_COMMENT.sub("", css)
    found = CSS_RULE.findall(css)
    if CSS_RULE.sub("", css).strip() or not all(_CLASSES.fullmatch(names) for names, _ in found):
        return None
    return _copied(root, [({*re.findall(r"[\w-]+", names)}, body) for names, body in found])


def _copied(element: Element, rules: Sequence[_Rule]) -> Element:
    classes, settings = element.get("class", "").split(), dict(element.attrib)
    styles = (
        *(body for names, body in rules if not names.isdisjoint(classes)),
        settings.pop("style", ""),
    )
    settings |= _declared(";".join(styles))
    kept = {
        key: value
        for key, value in settings.items()
        if not _IDLE.fullmatch(key) and _USUAL.get(key) != value
    }
    copy = Element(element.tag, kept)
    copy.extend([_copied(child, rules) for child in element])
    return copy


def _declared(style: str) -> Iterator[tuple[str, str]]:
    for declaration in filter(str.strip, style.split(";")):
        key, _, value = map(str.strip, declaration.partition(":"))
        if key not in _FOR_THE_PAGE:
            yield key, value
