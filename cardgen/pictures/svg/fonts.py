"""The fonts that text in an SVG can have: the bundled ones, the game's, and those it carries."""

import io
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import chain
from xml.etree.ElementTree import Element

from cardgen.core import limits
from cardgen.core.diagnostics import InputError
from cardgen.core.scene import Font
from cardgen.host import bundled
from cardgen.host.bundled import font_families
from cardgen.host.folder import find, font_files
from cardgen.host.interface import HostPath
from cardgen.pictures.svg.css import font_faces
from cardgen.pictures.svg.drawn_elements import font_family
from cardgen.pictures.svg.markup import SVG
from cardgen.pictures.svg.reading import data_of
from cardgen.source.font_files import open_font

_FAMILY_NAME, _WHOLE_FAMILY_NAME = 1, 16


GENERIC_FONTS = ("serif", "sans-serif", "monospace")
# resvg falls back on a serif font for any that it lacks.
_LIKE = {
    "monospace": re.compile(r"mono|courier|consolas|menlo", re.IGNORECASE),
    "sans-serif": re.compile(
        r"sans|arial|helvetica|verdana|tahoma|calibri|segoe|roboto|myriad|system-ui", re.IGNORECASE
    ),
}

# Old web fonts come in EOT and SVG too, beside a kind that can be read.
_DATA = re.compile(r"url\(\s*[\"']?(data:(?![^,]*(?:svg|fontobject))[^\"')]+)")
# The family name and the PostScript name, without either of which resvg skips a font.
_NAMES = (1, 6)
_WINDOWS_ENGLISH = (3, 1, 0x409)


class SvgFonts:
    """The fonts for a game's SVGs. Its folder is searched only when one turns out to have text."""

    def __init__(self, root: HostPath) -> None:
        self._root = root
        self.paths: set[HostPath] = set()

    @cached_property
    def own(self) -> list[Font]:
        fonts = []
        for name in font_files(self._root):
            with suppress(InputError):  # An SVG that asks for it is then told that it gets another.
                file = find(self._root, name)
                fonts.append(open_font(file))
                self.paths.add(file.path)
        return fonts

    def families(self, embedded: Sequence[Font]) -> set[str]:
        faces = (font.harfbuzz.face for font in (*embedded, *self.own))
        names = (f.get_name(_WHOLE_FAMILY_NAME) or f.get_name(_FAMILY_NAME) or "" for f in faces)
        return {*filter(None, names), *font_families()}

    def lacking(self, letters: Sequence[str], embedded: Sequence[Font]) -> list[str]:
        """Find the letters that no font has. resvg looks through all of them."""
        bundled_fonts = (Font("", bundled.read_bytes(path)) for path in bundled.font_paths())
        for font in chain(embedded, self.own, bundled_fonts):
            if not (letters := font.lacking(letters)):
                break
        return list(letters)

    @contextmanager
    def files(self, embedded: Sequence[Font], with_own: bool) -> Iterator[list[str]]:
        """Give the paths of the fonts as plain files, which are all that resvg reads."""
        bundled_files = list(map(str, bundled.font_paths()))
        if not (fonts := [*embedded, *self.own] if with_own else []):
            yield bundled_files
            return
        with self._root.host.on_disk([font.data for font in fonts]) as own:
            yield [*own, *bundled_files]


def families_in(choices: str) -> list[str]:
    return [family.strip(" '\"") for family in choices.split(",")]


def respell_fonts(root: Element, present: Collection[str]) -> None:
    """Spell each family as resvg needs it, which minds capitals, and add a like font after it."""
    spellings = {family.casefold(): f'"{family}"' for family in present}
    spellings |= {family: family for family in GENERIC_FONTS}
    for element in root.iter():
        if (choices := font_family(element)) and choices != "inherit":
            known = (spellings.get(family.casefold()) for family in families_in(choices))
            like = (generic for generic, names in _LIKE.items() if names.search(choices))
            families = ", ".join(filter(None, (*known, *like, "serif")))
            style = f"{element.get('style', '')};font-family:{families}"
            element.set("style", style.lstrip(";"))  # resvg stops at an empty declaration.


def embedded_fonts(root: Element, name: str) -> list[Font]:
    """Unpack the fonts in an SVG's style sheets, each under the name that its text asks for."""
    if root.find(f".//{SVG}text") is None:
        return []
    return [
        _renamed(data_of(found[1], name), face["font-family"].strip("'\""), name)
        for face in font_faces(root)
        if "font-family" in face and (found := _DATA.search(face.get("src", "")))
    ]


def _renamed(data: bytes, family: str, name: str) -> Font:
    from fontTools.ttLib import TTFont, newTable

    if data.startswith(b"wOF") and int.from_bytes(data[16:20]) > limits.FONT_BYTES:
        raise InputError("svg-embedded-font-too-large", name=name, family=family)
    try:
        font = TTFont(io.BytesIO(data), recalcBBoxes=False, recalcTimestamp=False)
        font.flavor, font["name"] = None, newTable("name")
        for name_id in _NAMES:
            font["name"].setName(family, name_id, *_WINDOWS_ENGLISH)
        font.save(plain := io.BytesIO())
    except Exception:  # A damaged font fails in many ways.
        raise InputError("svg-embedded-font-damaged", name=name, family=family) from None
    return Font("", plain.getvalue())
