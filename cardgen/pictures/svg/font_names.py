"""Spell the font families in an SVG as resvg needs them, with a like font to fall back on."""

import re
from collections.abc import Collection
from xml.etree.ElementTree import Element

from cardgen.pictures.svg.drawn_parts import font_family

GENERIC_FONTS = ("serif", "sans-serif", "monospace")
# resvg falls back on a serif font for any that it lacks.
_LIKE = {
    "monospace": re.compile(r"mono|courier|consolas|menlo", re.IGNORECASE),
    "sans-serif": re.compile(
        r"sans|arial|helvetica|verdana|tahoma|calibri|segoe|roboto|myriad|system-ui", re.IGNORECASE
    ),
}


def families_in(choices: str) -> list[str]:
    return [family.strip(" '\"") for family in choices.split(",")]


def respell_fonts(root: Element, present: Collection[str]) -> None:
    """CSS ignores the capitals in a family's name, and resvg does not."""
    spellings = {family.casefold(): f'"{family}"' for family in present}
    spellings |= {family: family for family in GENERIC_FONTS}
    for element in root.iter():
        if (choices := font_family(element)) and choices != "inherit":
            known = (spellings.get(family.casefold()) for family in families_in(choices))
            like = (generic for generic, names in _LIKE.items() if names.search(choices))
            families = ", ".join(filter(None, (*known, *like, "serif")))
            style = f"{element.get('style', '')};font-family:{families}"
            element.set("style", style.lstrip(";"))  # resvg stops at an empty declaration.
