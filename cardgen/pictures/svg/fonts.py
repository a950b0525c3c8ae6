"""Find the fonts for the text in an SVG, and name them as resvg needs."""

import io
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from xml.etree.ElementTree import Element

from cardgen.core import limits
from cardgen.core.diagnostics import InputError
from cardgen.core.scene import Font
from cardgen.host import bundled
from cardgen.host.bundled import font_families
from cardgen.pictures.svg.css import font_faces
from cardgen.pictures.svg.drawn_elements import font_family
from cardgen.pictures.svg.reading import decode_data_uri
from cardgen.pictures.svg.xml_names import SVG
from cardgen.source.font_files import FolderFonts

GENERIC_FONTS = ("serif", "sans-serif", "monospace")
# resvg falls back on a serif font for any that it lacks.
_GENERIC_FOR_NAMES = {
    "monospace": re.compile(r"mono|courier|consolas|menlo", re.IGNORECASE),
    "sans-serif": re.compile(
        r"sans|arial|helvetica|verdana|tahoma|calibri|segoe|roboto|myriad|system-ui", re.IGNORECASE
    ),
}

# Old web fonts come in EOT and SVG too, beside a kind that can be read.
_FONT_DATA_URL = re.compile(r"url\(\s*[\"']?(data:(?![^,]*(?:svg|fontobject))[^\"')]+)")
# Ids in a font's table of names. resvg skips a font that lacks either of the first two.
_FAMILY_NAME, _POSTSCRIPT_NAME, _TYPOGRAPHIC_FAMILY_NAME = 1, 6, 16
_WINDOWS_ENGLISH = (3, 1, 0x409)


class SvgFonts:
    """The fonts that one SVG's text can use: those it embeds, the game's, and the bundled ones."""

    def __init__(self, root: Element, name: str, folder_fonts: FolderFonts) -> None:
        self._host = folder_fonts.root.host
        self._folder_fonts = folder_fonts
        self._embedded = _embedded_fonts(root, name) if has_text(root) else []

    @property
    def _own(self) -> list[Font]:
        return [*self._embedded, *self._folder_fonts.fonts]

    def families(self) -> set[str]:
        faces = (font.harfbuzz.face for font in self._own)
        names = (f.get_name(_TYPOGRAPHIC_FAMILY_NAME) or f.get_name(_FAMILY_NAME) for f in faces)
        return {*filter(None, names), *font_families()}

    def missing_letters(self, letters: Sequence[str]) -> list[str]:
        """Find the letters that no font has. resvg looks through all of them."""
        bundled_fonts = (Font("", bundled.read_bytes(path)) for path in bundled.font_paths())
        for font in chain(self._own, bundled_fonts):
            if not (letters := font.lacking(letters)):
                break
        return list(letters)

    @contextmanager
    def files_for(self, root: Element) -> Iterator[list[str]]:
        """Yield the paths of the fonts as plain files, which are all that resvg reads."""
        bundled_files = list(map(str, bundled.font_paths()))
        if not (has_text(root) and self._own):
            yield bundled_files
            return
        with self._host.on_disk([font.data for font in self._own]) as own_files:
            yield [*own_files, *bundled_files]


def has_text(root: Element) -> bool:
    return root.find(f".//{SVG}text") is not None


def families_in(choices: str) -> list[str]:
    return [family.strip(" '\"") for family in choices.split(",")]


def normalize_families(root: Element, present: Collection[str]) -> None:
    """Spell each family exactly as its font does, for resvg, and add a generic fallback."""
    spellings = {family.casefold(): f'"{family}"' for family in present}
    spellings |= {family: family for family in GENERIC_FONTS}
    for element in root.iter():
        if (choices := font_family(element)) and choices != "inherit":
            known = (spellings.get(family.casefold()) for family in families_in(choices))
            generic_names = (
                generic for generic, names in _GENERIC_FOR_NAMES.items() if names.search(choices)
            )
            families = ", ".join(filter(None, (*known, *generic_names, "serif")))
            style = f"{element.get('style', '')};font-family:{families}"
            element.set("style", style.lstrip(";"))  # resvg stops at an empty declaration.


def _embedded_fonts(root: Element, name: str) -> list[Font]:
    """Unpack the fonts in an SVG's style sheets, each under the name that its text asks for."""
    return [
        _renamed(decode_data_uri(found[1], name), face["font-family"].strip("'\""), name)
        for face in font_faces(root)
        if "font-family" in face and (found := _FONT_DATA_URL.search(face.get("src", "")))
    ]


def _renamed(data: bytes, family: str, name: str) -> Font:
    from fontTools.ttLib import TTFont, newTable

    if data.startswith(b"wOF") and int.from_bytes(data[16:20]) > limits.FONT_BYTES:
        raise InputError("svg-embedded-font-too-large", name=name, family=family)
    try:
        font = TTFont(io.BytesIO(data), recalcBBoxes=False, recalcTimestamp=False)
        font.flavor, font["name"] = None, newTable("name")
        for name_id in (_FAMILY_NAME, _POSTSCRIPT_NAME):
            font["name"].setName(family, name_id, *_WINDOWS_ENGLISH)
        font.save(plain := io.BytesIO())
    except Exception:  # A damaged font fails in many ways.
        raise InputError("svg-embedded-font-damaged", name=name, family=family) from None
    return Font("", plain.getvalue())
