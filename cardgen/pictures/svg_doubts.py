"""What resvg would swap or leave out of an SVG without a word."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from cardgen.pictures.svg_fonts import SvgFonts
from cardgen.pictures.svg_markup import SVG, tag_of
from cardgen.pictures.svg_reading import styles
from cardgen.problems import Problem
from cardgen.scene import Font
from cardgen.source.bundled import ASSETS, font_families

_GENERIC_FONTS = ("serif", "sans-serif", "monospace")
_NOT_DRAWN = ("symbol", "defs", "style", "title", "desc", "metadata")
_TO_PATHS = "the text to paths in your drawing program."


def doubts(root: Element, name: str, fonts: SvgFonts) -> Iterator[Problem]:
    css = ";".join(style for element in root.iter() for style in styles(element))
    if "var(--" in css:
        yield Problem("warning", f"{name} uses CSS variables, which are ignored", "Fill them in.")
    links = (value for part in root.iter() for key, value in part.items() if key.endswith("href"))
    wanted = {
        *re.findall(r"url\(\s*[\"']?#([^\"')\s]+)", css),
        *(v[1:] for v in links if v[:1] == "#"),
    }
    if gone := sorted(wanted - {part.get("id", "") for part in root.iter()}):
        cause = f'{name} refers to "#{gone[0]}", which it does not have'
        yield Problem("warning", cause, "Save it again from your drawing program.")
    symbols = [part.get("id") for part in root.iter(f"{SVG}symbol")]
    if symbols and all(tag_of(child) in _NOT_DRAWN for child in root):
        cause = f"{name} is a sprite sheet, and draws nothing by itself"
        yield Problem("warning", cause, f'Pick one of its pictures, as in "{name}#{symbols[0]}".')
    flowed = (part for tag in ("foreignObject", "flowRoot") for part in root.iter(SVG + tag))
    if any("".join(part.itertext()).strip() for part in flowed):
        yield Problem(
            "warning",
            f"{name} holds flowed or HTML text, which is left out",
            f"Convert {_TO_PATHS}",
        )
    if words := "".join(
        part for text in root.iter(f"{SVG}text") for part in text.itertext()
    ).split():
        yield from _other_fonts(root, css, name, fonts)
        lacking = list("".join(words))
        for font in (
            Font("", (ASSETS / "fonts" / "SourceSans3-Regular.ttf").read_bytes()),
            *fonts.own,
        ):
            lacking = font.lacking(lacking)
        if lacking:
            remedy = f"Put a font that has it in the game folder, or convert {_TO_PATHS}"
            yield Problem("error", f"no font has a glyph for {lacking[0]!r} in {name}", remedy)


def _other_fonts(root: Element, css: str, name: str, fonts: SvgFonts) -> Iterator[Problem]:
    """Drawing programs may name a font twice over, as in "Lato-Bold, Lato"."""
    asked = re.findall(r"(?:font-family\s*:|font\s*:[^;}]*\d\w*\s)([^;}]+)", css)
    asked += [element.get("font-family", "") for element in root.iter()]
    bundled = {family.casefold() for family in (*font_families(), *_GENERIC_FONTS, "")}
    for choices in sorted(set(asked)):
        families = [family.strip(" '\"") for family in choices.split(",")]
        if families[0].casefold() not in bundled and fonts.families.isdisjoint(
            map(str.casefold, families)
        ):
            cause = f'{name} asks for the font "{families[0]}", and gets another'
            yield Problem(
                "warning", cause, f"Put its file in the game folder, or convert {_TO_PATHS}"
            )
