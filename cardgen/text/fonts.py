"""Find a game's fonts, choose among the faces of a collection, and line up fallback chains."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TypeVar

from uharfbuzz import StyleTag

from cardgen.core.diagnostics import Diagnostic, InputError, locate_errors
from cardgen.core.file_kinds import FONT_ENDINGS
from cardgen.core.messages import Message
from cardgen.core.scene import Font
from cardgen.game.schema.game_file import FontChoice, FontFamily
from cardgen.host import bundled
from cardgen.host.bundled import ASSETS, FALLBACK_FONT, FIXED_WIDTH_FONT, font_families
from cardgen.host.confined_files import ASSETS_PREFIX, find
from cardgen.host.interface import HostPath
from cardgen.source.font_files import (
    embedding_error,
    open_faces,
    require_outlines,
    with_postscript_name,
)

T = TypeVar("T")
_NUMBERED = re.compile(r"(.+)#([0-9]{1,9})")
_EMOJI_FAMILY = "Noto Emoji"
# For signs and emoji that no font of a chain has. Each is opened only when its turn comes.
_SIGN_FAMILIES = (
    _EMOJI_FAMILY,
    "Noto Sans Symbols 2",
    "Noto Sans Symbols",
    FIXED_WIDTH_FONT,
    "Noto Sans Math",
)
_FAMILY_NAME, _WHOLE_FAMILY_NAME = 1, 16
_REGULAR, _SEMIBOLD, _BOLD, _NORMAL_WIDTH = 400, 600, 700, 100
# Chinese characters have other shapes in each of these. A family's name often says whose.
_REGION_WORDS = {
    "ja": {"JP", "J", "JA"},
    "ko": {"KR", "K"},
    "zh-Hans": {"SC", "CN", "GB"},
    "zh-Hant": {"TC", "TW"},
    "zh-HK": {"HK", "HC", "MO"},
}
# A face with no such word may still list its code pages, in these bits of the OS/2 table.
_CODE_PAGE_BITS = {"ja": 17, "zh-Hans": 18, "ko": 19, "zh-Hant": 20, "zh-HK": 20}
_NEXT_BEST = {"zh-Hant": "zh-HK", "zh-HK": "zh-Hant"}
# Such wide ranges are slow to compile, and few games need them.
_KANA, _HANGUL, _HAN = "[\u3041-\u3096\u30a1-\u30fa]", "[\uac00-\ud7a3]", "[\u4e00-\u9fff]"
_NATIONAL_SETS = {"ja": "shift_jis", "zh-Hans": "gb2312", "zh-Hant": "big5"}


@dataclass(frozen=True, eq=False)
class FontChain:
    """Fonts to try in turn. Those in `unstyled` imitate a `style` that their family lacks.

    It `is_own` if any of them is from one of the game's own files.
    """

    fonts: tuple[Font, ...]
    style: str
    unstyled: frozenset[Font] = field(repr=False)
    is_own: bool


def sign_fonts(emoji_last: bool = False) -> Iterator[Font]:
    families = sorted(_SIGN_FAMILIES, key=lambda name: emoji_last and name == _EMOJI_FAMILY)
    return map(_bundled_font, families)


def emoji_font() -> Font:
    return _bundled_font(_EMOJI_FAMILY)


@cache
def _bundled_font(family: str) -> Font:
    path = font_families()[family]["regular"].removeprefix(ASSETS_PREFIX)
    return with_postscript_name(Font("", bundled.read_bytes(ASSETS / path)))


class FontLibrary:
    """The fonts of one game in one theme and language, each opened when it is first used.

    `themed` are the theme's fonts by name, and `in_layouts` all the names that layouts give. The
    game's `texts` are read only if its `language` does not say which face of a collection to take.
    An `earlier` library lends its open fonts, so their files must not have changed since.
    """

    def __init__(
        self,
        root: HostPath,
        themed: Mapping[str, FontChoice],
        in_layouts: Iterable[str],
        language: str = "",
        texts: Callable[[], Iterable[str]] = tuple,
        earlier: "FontLibrary | None" = None,
    ) -> None:
        self._root, self._themed, self._texts = root, themed, texts
        self._region: str | None = None
        self.language = language.strip().replace("_", "-") if language.isascii() else ""
        self._embedding_warnings: dict[Font, Diagnostic] = {}
        self._own: set[Font] = set()
        self._warnings_given: set[Diagnostic] = set()
        self._all_names = list(dict.fromkeys((*themed, *in_layouts)))
        self._bundled = {name: FontFamily(**files) for name, files in font_families().items()}
        self._chains: dict[tuple[str, bool, bool, bool], FontChain] = {}
        self._files: dict[str, list[Font]] = earlier._files if earlier else {}
        self._checked: set[Font] = earlier._checked if earlier else set()
        self._instances: dict[Hashable, Font] = earlier._instances if earlier else {}
        self._paths: set[HostPath] = earlier._paths if earlier else set()

    def paths(self) -> set[HostPath]:
        """Return the game's own font files that have been read."""
        return self._paths

    def is_own(self, font: Font) -> bool:
        """Tell whether a font of a chain is from one of the game's own files."""
        return font in self._own

    def chooses_like(self, earlier: "FontLibrary") -> bool:
        """Tell whether the game's texts lead to the same faces as in an earlier library."""
        return earlier._region is None or earlier._region == self._chosen_region()

    def warning_on_use(self, font: Font) -> Diagnostic | None:
        """Return the warning that text in this font needs, if the font forbids embedding."""
        if warning := self._embedding_warnings.get(font):
            self._warnings_given.add(warning)
        return warning

    def may_embed(self, font: Font) -> bool:
        """Tell whether a font allows embedding, or the user has been warned that it does not."""
        return (
            font not in self._embedding_warnings
            or self._embedding_warnings[font] in self._warnings_given
        )

    def chain(
        self, name: str, bold: bool = False, italic: bool = False, any_font: bool = False
    ) -> FontChain:
        """Return a font and its fallbacks, which with `any_font` are all that the game names."""
        key = name, bold, italic, any_font
        if key not in self._chains:
            faces = self._faces(name, bold, italic)
            faces.append(self._face(self._bundled[FALLBACK_FONT], bold, italic))
            for other in self._all_names if any_font else ():
                with suppress(InputError):  # Preflight reports it where it is used.
                    faces += self._faces(other, bold, italic)
            self._chains[key] = FontChain(
                tuple(dict.fromkeys(font for font, _ in faces)),
                _style_name(bold, italic),
                frozenset(font for font, exact in faces if not exact),
                any(self.is_own(font) for font, _ in faces),
            )
        return self._chains[key]

    def left_to_fallback(self, name: str, characters: Iterable[str]) -> list[str]:
        """Return the characters that a font, with any listed after it, leaves to the fallback."""
        lacking = list(characters)
        for font, _ in self._faces(name, False, False):
            lacking = font.lacking(lacking)
        fallback, _ = self._face(self._bundled[FALLBACK_FONT], False, False)
        nowhere = set(fallback.lacking(lacking))
        return [character for character in lacking if character not in nowhere]

    def _faces(self, name: str, bold: bool, italic: bool) -> list[tuple[Font, bool]]:
        choice = self._themed.get(name, name)
        with locate_errors(name, shared=name in self._themed):
            families = map(self._family, choice if isinstance(choice, tuple) else (choice,))
            return [self._face(family, bold, italic) for family in families]

    def _family(self, choice: str | FontFamily) -> FontFamily:
        if isinstance(choice, FontFamily):
            return choice
        if _path_and_number(choice)[0].lower().endswith(FONT_ENDINGS):
            return FontFamily.model_construct(regular=choice)
        if (file := choice.rpartition("#")[0]).lower().endswith(FONT_ENDINGS):
            raise InputError("font-face-unnumbered", value=choice, file=file).about(choice)
        for name, family in self._bundled.items():
            if name.casefold() == choice.casefold():
                return family
        known = [*self._themed, *self._bundled]
        raise InputError("font-unknown", value=choice, known=known).about(choice)

    def _face(self, family: FontFamily, bold: bool, italic: bool) -> tuple[Font, bool]:
        """Find the nearest face, and whether it has the wanted style. If not, it imitates it."""
        styles = ((bold, italic), (False, italic), (bold, False), (False, False))
        has_bold, has_italic = next(
            style for style in styles if getattr(family, _style_name(*style))
        )
        name = getattr(family, _style_name(has_bold, has_italic))
        with locate_errors(name):
            font = self._face_in_file(name, bold, italic, (has_bold, has_italic) == (bold, italic))
        ranges = {axis.tag: axis for axis in font.harfbuzz.face.axis_infos}
        wanted = {"wght": 700.0 if bold else 400.0} | ({"ital": 1, "slnt": -12} if italic else {})
        axes = tuple(
            (tag, min(max(value, ranges[tag].min_value), ranges[tag].max_value))
            for tag, value in wanted.items()
            if tag in ranges
        )
        thickened = bold and not (has_bold or "wght" in ranges or _is_bold(font))
        slanted = italic and not (has_italic or {"ital", "slnt"} & {*ranges} or _is_italic(font))
        language = self._language_for(name)
        font = self._instances.setdefault(
            (font, axes, language, thickened, slanted),
            replace(font, axes=axes, language=language, thickened=thickened, slanted=slanted),
        )
        if not name.startswith(ASSETS_PREFIX):
            self._own.add(font)
        if error := embedding_error(font):
            self._embedding_warnings.setdefault(
                font, self._warning_for(font, error.about(name, True))
            )
        return font, not (thickened or slanted)

    def _warning_for(self, font: Font, error: InputError) -> Diagnostic:
        """Return one warning for a font, however many places name it."""
        earlier = (
            known for other, known in self._embedding_warnings.items() if other.name == font.name
        )
        return next(earlier, error.as_diagnostic(severity="warning"))

    def _face_in_file(self, name: str, bold: bool, italic: bool, named_for_style: bool) -> Font:
        path, number = _path_and_number(name)
        if path not in self._files:
            file = find(self._root, path)
            self._files[path] = open_faces(file)
            self._paths |= set() if file.root.pure == ASSETS else {file.path}
        faces = self._files[path]
        if number is not None:
            face = _numbered_face(faces, number, path)
        else:
            face = _face_for_region(faces, self._chosen_region()) if len(faces) > 1 else faces[0]
        if len(faces) > 1 and not (named_for_style and number is not None):
            face = _nearest_style(faces, face, bold, italic)
        if face not in self._checked:
            self._checked.add(require_outlines(face, path))
        return face

    def _language_for(self, name: str) -> str:
        """Return the language whose letter forms a font takes.

        A face that is chosen by its number keeps its own shapes of Chinese characters.
        """
        if not _is_han_language(self.language):
            return self.language
        return self._chosen_region() if _path_and_number(name)[1] is None else ""

    def _chosen_region(self) -> str:
        if self._region is None:
            self._region = _han_region(self.language, "".join(self._texts()))
        return self._region


def _path_and_number(name: str) -> tuple[str, int | None]:
    numbered = _NUMBERED.fullmatch(name.strip())
    return (numbered[1], int(numbered[2])) if numbered else (name, None)


def _style_name(bold: bool, italic: bool) -> str:
    return "_".join(["bold"] * bold + ["italic"] * italic) or "regular"


def _is_han_language(language: str) -> bool:
    return language.casefold().partition("-")[0] in ("ja", "ko", "zh", "yue")


def _han_region(language: str, text: str) -> str:
    """Tell whose shapes Chinese characters should have. `text` settles what `language` does not."""
    first, *subtags = language.casefold().split("-")
    if first in ("ja", "ko"):
        return first
    if first in ("zh", "yue"):
        if "hans" in subtags or subtags in (["cn"], ["sg"]):
            return "zh-Hans"
        if first == "yue" or {"hk", "mo"} & {*subtags}:
            return "zh-HK"
        if {"hant", "tw"} & {*subtags}:
            return "zh-Hant"
        return _best_covering_region(text, ("zh-Hans", "zh-Hant"))
    if re.search(_KANA, text):
        return "ja"
    if re.search(_HANGUL, text):
        return "ko"
    return _best_covering_region(text, tuple(_NATIONAL_SETS)) if re.search(_HAN, text) else ""


def _best_covering_region(text: str, regions: Sequence[str]) -> str:
    """Find the region whose national character set has most of the text."""
    han = "".join(set(re.findall(_HAN, text)))
    return max(regions, key=lambda region: len(han.encode(_NATIONAL_SETS[region], "ignore")))


def _numbered_face(faces: Sequence[Font], number: int, file: str) -> Font:
    if number >= len(faces):
        known = [Message("font-face", number=face.index, name=face.name) for face in faces]
        raise InputError("font-face-unknown", file=file, number=number, known=known)
    return faces[number]


def _face_for_region(faces: Sequence[Font], region: str) -> Font:
    """Find the first face that is made for the region, or else the first of all."""
    if not region:
        return faces[0]

    def fitness(face: Font) -> tuple[bool, bool, bool]:
        words = set(re.split(r"[\s_-]", family_name(face)))
        code_pages = int.from_bytes(face.table("OS/2")[78:82])
        return (
            bool(words & _REGION_WORDS[region]),
            bool(words & _REGION_WORDS[_NEXT_BEST.get(region, region)]),
            bool(code_pages >> _CODE_PAGE_BITS[region] & 1),
        )

    return max(faces, key=fitness)


def _nearest_style(faces: Sequence[Font], sibling: Font, bold: bool, italic: bool) -> Font:
    """Find the face in the family of `sibling` that is nearest to a style."""
    family = (face for face in faces if family_name(face) == family_name(sibling))
    return min(family, key=lambda face: _distance(face, bold, italic))


def sort_into_styles(faces: Mapping[T, Font]) -> dict[str, T]:
    """Return the best of some faces for each style that any of them has, such as "bold_italic"."""
    styles = {}
    for bold, italic in ((False, False), (True, False), (False, True), (True, True)):
        distances = {
            key: _distance(face, bold, italic)
            for key, face in faces.items()
            if (_is_bold(face), _is_italic(face)) == (bold, italic)
        }
        if distances:
            styles[_style_name(bold, italic)] = min(distances, key=distances.__getitem__)
    return styles


def _distance(face: Font, bold: bool, italic: bool) -> tuple[bool, float, float]:
    width, weight = map(face.harfbuzz.get_style_value, (StyleTag.WIDTH, StyleTag.WEIGHT))
    wanted = _BOLD if bold else _REGULAR
    return _is_italic(face) != italic, abs(width - _NORMAL_WIDTH), abs(weight - wanted)


def _is_bold(face: Font) -> bool:
    return bool(face.harfbuzz.get_style_value(StyleTag.WEIGHT) >= _SEMIBOLD)


def _is_italic(face: Font) -> bool:
    return any(map(face.harfbuzz.get_style_value, (StyleTag.ITALIC, StyleTag.SLANT_ANGLE)))


def family_name(face: Font) -> str:
    name = face.harfbuzz.face.get_name
    return str(name(_WHOLE_FAMILY_NAME) or name(_FAMILY_NAME) or "")
