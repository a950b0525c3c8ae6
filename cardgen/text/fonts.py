"""Find a game's fonts, and line them up in fallback chains."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from cardgen.game.schema.game_file import Family, FontChoice
from cardgen.phrases import suggest
from cardgen.problems import Fault, blaming
from cardgen.scene import Font
from cardgen.source.bundled import ASSETS, FALLBACK_FONT, FIXED_WIDTH_FONT, font_families
from cardgen.source.folder import FONT_ENDINGS, find
from cardgen.source.font_files import open_font

# For signs and emoji that no font of a chain has. Each is opened only when its turn comes.
_SIGN_FAMILIES = (
    "Noto Emoji",
    "Noto Sans Symbols 2",
    "Noto Sans Symbols",
    FIXED_WIDTH_FONT,
    "Noto Sans Math",
)


@dataclass(frozen=True, eq=False)
class FontChain:
    """Fonts to try in turn. Those in `unstyled` stand in for a `style` that their family lacks."""

    fonts: tuple[Font, ...]
    style: str
    unstyled: frozenset[Font] = field(repr=False)


def sign_fonts() -> Iterator[Font]:
    return map(_bundled_font, _SIGN_FAMILIES)


@cache
def _bundled_font(family: str) -> Font:
    return open_font(find(ASSETS, font_families()[family]["regular"]))


class Fonts:
    """`themed` are the theme's fonts by name, and `in_layouts` all the names that layouts give."""

    def __init__(
        self, root: Path, themed: Mapping[str, FontChoice], in_layouts: Iterable[str]
    ) -> None:
        self._root, self._themed = root, themed
        self._all_names = list(dict.fromkeys((*themed, *in_layouts)))
        self._bundled = {name: Family(**files) for name, files in font_families().items()}
        self._chains: dict[tuple[str, bool, bool, bool], FontChain] = {}
        self._files: dict[str, Font] = {}
        self._instances: dict[tuple[Font, tuple[tuple[str, float], ...]], Font] = {}
        self._paths: set[Path] = set()

    def paths(self) -> set[Path]:
        """The game's own font files that have been read."""
        return self._paths

    def chain(
        self, name: str, bold: bool = False, italic: bool = False, any_font: bool = False
    ) -> FontChain:
        """With `any_font`, it goes on through every other font that the game names."""
        key = name, bold, italic, any_font
        if key not in self._chains:
            faces = self._faces(name, bold, italic)
            faces.append(self._face(self._bundled[FALLBACK_FONT], bold, italic))
            for other in self._all_names if any_font else ():
                with suppress(Fault):  # Preflight reports it where it is used.
                    faces += self._faces(other, bold, italic)
            self._chains[key] = FontChain(
                tuple(dict.fromkeys(font for font, _ in faces)),
                _style(bold, italic),
                frozenset(font for font, exact in faces if not exact),
            )
        return self._chains[key]

    def _faces(self, name: str, bold: bool, italic: bool) -> list[tuple[Font, bool]]:
        choice = self._themed.get(name, name)
        with blaming(name, shared=name in self._themed):
            families = map(self._family, choice if isinstance(choice, tuple) else (choice,))
            return [self._face(family, bold, italic) for family in families]

    def _family(self, choice: str | Family) -> Family:
        if isinstance(choice, Family):
            return choice
        if choice.lower().endswith(FONT_ENDINGS):
            return Family(regular=choice)
        for name, family in self._bundled.items():
            if name.casefold() == choice.casefold():
                return family
        remedy = suggest(choice, [*self._themed, *self._bundled])
        remedy += " Or name a font file in the folder."
        raise Fault(f'there is no font "{choice}"', remedy).about(choice)

    def _face(self, family: Family, bold: bool, italic: bool) -> tuple[Font, bool]:
        """The nearest face, and whether it has the style asked for."""
        styles = ((bold, italic), (False, italic), (bold, False), (False, False))
        has_bold, has_italic = next(style for style in styles if getattr(family, _style(*style)))
        font = self._file(getattr(family, _style(has_bold, has_italic)))
        ranges = {axis.tag: axis for axis in font.harfbuzz.face.axis_infos}
        wanted = {"wght": 700.0 if bold else 400.0} | ({"ital": 1, "slnt": -12} if italic else {})
        axes = tuple(
            (tag, min(max(value, ranges[tag].min_value), ranges[tag].max_value))
            for tag, value in wanted.items()
            if tag in ranges
        )
        exact = (has_bold == bold or "wght" in ranges) and (
            has_italic == italic or bool({"ital", "slnt"} & ranges.keys())
        )
        if axes:
            font = self._instances.setdefault((font, axes), Font(font.name, font.data, axes))
        return font, exact

    def _file(self, name: str) -> Font:
        if name not in self._files:
            file = find(self._root, name)
            with blaming(name):
                self._files[name] = open_font(file)
            self._paths |= set() if file.root == ASSETS else {file.path}
        return self._files[name]


def _style(bold: bool, italic: bool) -> str:
    return "_".join(["bold"] * bold + ["italic"] * italic) or "regular"
