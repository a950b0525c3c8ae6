"""The bold, struck and other formats that the styles of an ODS workbook give to text."""

from collections.abc import Iterable, Mapping
from typing import Any
from xml.etree.ElementTree import Element

from cardgen.core import limits
from cardgen.source.tables.cells import Run

STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_FO = "{urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0}"
# Each format, with the attributes that set it. LibreOffice may write a line's type alone.
_SWITCHES = {
    "bold": (f"{_FO}font-weight",),
    "italic": (f"{_FO}font-style",),
    "struck": (f"{STYLE}text-line-through-style", f"{STYLE}text-line-through-type"),
    "underlined": (f"{STYLE}text-underline-style", f"{STYLE}text-underline-type"),
}
_OFF = {"none", "normal", "100", "200", "300", "400", "500"}

# By a style's name, the formats that it switches on or off.
TextStyles = Mapping[str | None, Mapping[str, bool]]


def text_styles(elements: Iterable[Element]) -> TextStyles:
    styles = {element.get(f"{STYLE}name", ""): element for element in elements}

    def formats(name: str, depth: int = 0) -> dict[str, bool]:
        if not name or name not in styles or depth > limits.NESTING:
            return {}
        inherited = formats(styles[name].get(f"{STYLE}parent-style-name", ""), depth + 1)
        properties = styles[name].find(f"{STYLE}text-properties")
        return inherited if properties is None else inherited | _formats(properties.attrib)

    return {name: found for name in styles if (found := formats(name))}


def _formats(properties: Mapping[str, str]) -> dict[str, bool]:
    formats = {
        format: _OFF.isdisjoint(values)
        for format, keys in _SWITCHES.items()
        if (values := [properties[key] for key in keys if key in properties])
    }
    if position := properties.get(f"{STYLE}text-position", "").partition(" ")[0]:
        lowered = position == "sub" or position.startswith("-")
        formats |= {"lowered": lowered, "raised": not lowered and position.strip("0.%") != ""}
    return formats


def restyled(font: Run, name: str | None, styles: TextStyles) -> Run:
    """Return the font as the style of that name changes it."""
    changes: Mapping[str, Any] = styles.get(name, {})
    return font._replace(**changes) if changes else font
