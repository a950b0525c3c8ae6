"""Find a game's fonts, and line them up in fallback chains."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from cardgen.core.diagnostics import Diagnostic, InputError, locate_errors, worded_error
from cardgen.core.file_kinds import FONT_ENDINGS
from cardgen.core.phrases import suggest
from cardgen.core.scene import Font
from cardgen.game.schema.game_file import Family, FontChoice
from cardgen.host import bundled
from cardgen.host.bundled import ASSETS, FALLBACK_FONT, FIXED_WIDTH_FONT, font_families
from cardgen.host.folder import ASSETS_PREFIX, find
from cardgen.host.interface import HostPath
from cardgen.source.font_files import checked, embedding_fault, named, open_faces
from cardgen.text.font_collections import (
    face_for_region,
    han_region,
    is_bold,
    is_han_language,
    is_italic,
    nearest_style,
    numbered_face,
)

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


@dataclass(frozen=True, eq=False)
class FontChain:
    """Fonts to try in turn. Those in `unstyled` imitate a `style` that their family lacks."""

    fonts: tuple[Font, ...]
    style: str
    unstyled: frozenset[Font] = field(repr=False)


def sign_fonts(emoji_last: bool = False) -> Iterator[Font]:
    families = sorted(_SIGN_FAMILIES, key=lambda name: emoji_last and name == _EMOJI_FAMILY)
    return map(_bundled_font, families)


def emoji_font() -> Font:
    return _bundled_font(_EMOJI_FAMILY)


@cache
def _bundled_font(family: str) -> Font:
    path = font_families()[family]["regular"].removeprefix(ASSETS_PREFIX)
    return named(Font("", bundled.read_bytes(ASSETS / path)))


class Fonts:
    """`themed` are the theme's fonts by name, and `in_layouts` all the names that layouts give.

    The game's `texts` are read only if its `language` does not say which face of a collection to
    take.
    """

    def __init__(
        self,
        root: HostPath,
        themed: Mapping[str, FontChoice],
        in_layouts: Iterable[str],
        language: str = "",
        texts: Iterable[str] = (),
    ) -> None:
        self._root, self._themed, self._texts = root, themed, texts
        self.language = language.strip().replace("_", "-") if language.isascii() else ""
        # The warning for each font that forbids embedding, and which of those have been given.
        self._forbidden: dict[Font, Diagnostic] = {}
        self._warned: set[Diagnostic] = set()
        self._all_names = list(dict.fromkeys((*themed, *in_layouts)))
        self._bundled = {name: Family(**files) for name, files in font_families().items()}
        self._chains: dict[tuple[str, bool, bool, bool], FontChain] = {}
        self._files: dict[str, list[Font]] = {}
        self._sound: set[Font] = set()
        self._instances: dict[Hashable, Font] = {}
        self._paths: set[HostPath] = set()

    def paths(self) -> set[HostPath]:
        """The game's own font files that have been read."""
        return self._paths

    def warning_on_use(self, font: Font) -> Diagnostic | None:
        """Give the warning that some text in this font needs, if it forbids embedding."""
        if warning := self._forbidden.get(font):
            self._warned.add(warning)
        return warning

    def may_embed(self, font: Font) -> bool:
        """A font that forbids it is not embedded without a warning, which only its use gives."""
        return font not in self._forbidden or self._forbidden[font] in self._warned

    def chain(
        self, name: str, bold: bool = False, italic: bool = False, any_font: bool = False
    ) -> FontChain:
        """With `any_font`, it goes on through every other font that the game names."""
        key = name, bold, italic, any_font
        if key not in self._chains:
            faces = self._faces(name, bold, italic)
            faces.append(self._face(self._bundled[FALLBACK_FONT], bold, italic))
            for other in self._all_names if any_font else ():
                with suppress(InputError):  # Preflight reports it where it is used.
                    faces += self._faces(other, bold, italic)
            self._chains[key] = FontChain(
                tuple(dict.fromkeys(font for font, _ in faces)),
                _style(bold, italic),
                frozenset(font for font, exact in faces if not exact),
            )
        return self._chains[key]

    def _faces(self, name: str, bold: bool, italic: bool) -> list[tuple[Font, bool]]:
        choice = self._themed.get(name, name)
        with locate_errors(name, shared=name in self._themed):
            families = map(self._family, choice if isinstance(choice, tuple) else (choice,))
            return [self._face(family, bold, italic) for family in families]

    def _family(self, choice: str | Family) -> Family:
        if isinstance(choice, Family):
            return choice
        if _path_and_number(choice)[0].lower().endswith(FONT_ENDINGS):
            return Family.model_construct(regular=choice)
        if (file := choice.rpartition("#")[0]).lower().endswith(FONT_ENDINGS):
            cause = f'"{choice}" has no number after its #'
            raise worded_error(cause, f'Write "{file}#0" for its first face.').about(choice)
        for name, family in self._bundled.items():
            if name.casefold() == choice.casefold():
                return family
        remedy = suggest(choice, [*self._themed, *self._bundled])
        remedy += " Or name a font file in the folder."
        raise worded_error(f'there is no font "{choice}"', remedy).about(choice)

    def _face(self, family: Family, bold: bool, italic: bool) -> tuple[Font, bool]:
        """Find the nearest face, and whether it has the style asked for. If not, it imitates it."""
        styles = ((bold, italic), (False, italic), (bold, False), (False, False))
        has_bold, has_italic = next(style for style in styles if getattr(family, _style(*style)))
        name = getattr(family, _style(has_bold, has_italic))
        with locate_errors(name):
            font = self._face_in_file(name, bold, italic, (has_bold, has_italic) == (bold, italic))
        ranges = {axis.tag: axis for axis in font.harfbuzz.face.axis_infos}
        wanted = {"wght": 700.0 if bold else 400.0} | ({"ital": 1, "slnt": -12} if italic else {})
        axes = tuple(
            (tag, min(max(value, ranges[tag].min_value), ranges[tag].max_value))
            for tag, value in wanted.items()
            if tag in ranges
        )
        thickened = bold and not (has_bold or "wght" in ranges or is_bold(font))
        slanted = italic and not (has_italic or {"ital", "slnt"} & {*ranges} or is_italic(font))
        language = self._language_for(name)
        font = self._instances.setdefault(
            (font, axes, language, thickened, slanted),
            replace(font, axes=axes, language=language, thickened=thickened, slanted=slanted),
        )
        if fault := embedding_fault(font):
            self._forbidden.setdefault(font, self._first_warning(font, fault.about(name, True)))
        return font, not (thickened or slanted)

    def _first_warning(self, font: Font, fault: InputError) -> Diagnostic:
        """A font that is named in several places is told of at one."""
        earlier = (known for other, known in self._forbidden.items() if other.name == font.name)
        return next(earlier, fault.as_diagnostic(severity="warning"))

    def _face_in_file(self, name: str, bold: bool, italic: bool, named_for_style: bool) -> Font:
        path, number = _path_and_number(name)
        if path not in self._files:
            file = find(self._root, path)
            self._files[path] = open_faces(file)
            self._paths |= set() if file.root.pure == ASSETS else {file.path}
        faces = self._files[path]
        if number is not None:
            face = numbered_face(faces, number, path)
        else:
            face = face_for_region(faces, self._han_region) if len(faces) > 1 else faces[0]
        if len(faces) > 1 and not (named_for_style and number is not None):
            face = nearest_style(faces, face, bold, italic)
        if face not in self._sound:
            self._sound.add(checked(face, path))
        return face

    def _language_for(self, name: str) -> str:
        """A face that is chosen by its number keeps its own shapes of Chinese characters."""
        if not is_han_language(self.language):
            return self.language
        return self._han_region if _path_and_number(name)[1] is None else ""

    @cached_property
    def _han_region(self) -> str:
        return han_region(self.language, "".join(self._texts))


def _path_and_number(name: str) -> tuple[str, int | None]:
    numbered = _NUMBERED.fullmatch(name.strip())
    return (numbered[1], int(numbered[2])) if numbered else (name, None)


def _style(bold: bool, italic: bool) -> str:
    return "_".join(["bold"] * bold + ["italic"] * italic) or "regular"
