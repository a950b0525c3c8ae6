"""Find a game's fonts, and line them up in fallback chains."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from cardgen import limits
from cardgen.disk_cache import cached
from cardgen.game.model import Game
from cardgen.game.schema.elements import TextSpec
from cardgen.game.schema.game_file import Family
from cardgen.problems import Fault, suggest
from cardgen.scene import Font
from cardgen.source.bundled import ASSETS, table
from cardgen.source.folder import find

# Every chain ends in this family, which covers Latin, Greek and Cyrillic.
LAST_RESORT = "Source Sans 3"
FIXED_WIDTH = "Source Code Pro"
# For signs and emoji that no font of a chain has. Each is opened only when its turn comes.
_SIGN_FAMILIES = (
    "Noto Emoji",
    "Noto Sans Symbols 2",
    "Noto Sans Symbols",
    FIXED_WIDTH,
    "Noto Sans Math",
)
_FONT_FILE = re.compile(r"\.(ttf|otf|ttc|woff2?)$", re.IGNORECASE)
_POSTSCRIPT_NAME = 6


@dataclass(frozen=True, eq=False)
class FontChain:
    """Fonts to try in turn. Those in `unstyled` stand in for a `style` that their family lacks."""

    fonts: tuple[Font, ...]
    style: str
    unstyled: frozenset[Font] = field(repr=False)


def bundled_families() -> dict[str, Family]:
    families = table(ASSETS / "fonts" / "families.toml")
    return {name: Family.model_construct(**files) for name, files in families.items()}


def sign_fonts() -> Iterator[Font]:
    return map(_bundled_font, _SIGN_FAMILIES)


@cache
def _bundled_font(family: str) -> Font:
    file = find(ASSETS, bundled_families()[family].regular)
    return _load(file.read(limits.FONT_BYTES), file.name)


def font_names(game: Game) -> list[str]:
    in_layouts = (spec.font for spec in game.elements() if isinstance(spec, TextSpec))
    return list(dict.fromkeys((*game.theme.fonts, *in_layouts)))


class Fonts:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._bundled = bundled_families()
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
            choices = (*self._choices(name), LAST_RESORT)
            faces = [self._face(self._family(choice), bold, italic) for choice in choices]
            for other in font_names(self._game) if any_font else ():
                with suppress(Fault):  # Preflight reports it where it is used.
                    families = map(self._family, self._choices(other))
                    faces += [self._face(family, bold, italic) for family in families]
            self._chains[key] = FontChain(
                tuple(dict.fromkeys(font for font, _ in faces)),
                _style(bold, italic),
                frozenset(font for font, exact in faces if not exact),
            )
        return self._chains[key]

    def _choices(self, name: str) -> tuple[str | Family, ...]:
        choice = self._game.theme.fonts.get(name, name)
        return choice if isinstance(choice, tuple) else (choice,)

    def _family(self, choice: str | Family) -> Family:
        if isinstance(choice, Family):
            return choice
        if _FONT_FILE.search(choice):
            return Family(regular=choice)
        for name, family in self._bundled.items():
            if name.casefold() == choice.casefold():
                return family
        remedy = suggest(choice, [*self._game.theme.fonts, *self._bundled])
        raise Fault(f'there is no font "{choice}"', f"{remedy} Or name a font file in the folder.")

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
            file = find(self._game.root, name)
            self._files[name] = _load(file.read(limits.FONT_BYTES), file.name)
            self._paths |= set() if file.root == ASSETS else {file.path}
        return self._files[name]


def _style(bold: bool, italic: bool) -> str:
    return "_".join(["bold"] * bold + ["italic"] * italic) or "regular"


def _load(data: bytes, name: str) -> Font:
    if data.startswith((b"wOFF", b"wOF2")):
        packed = data
        data = cached("font-1", packed, lambda: _unpacked(packed, name))
    face = Font("", data).harfbuzz.face
    tables = set(face.table_tags)
    if face.has_color_layers or face.has_color_paint or face.has_color_png or face.has_color_svg:
        raise Fault(f"{name} is a colour font", "Use a plain font, or inline icons for emoji.")
    outlines = [tag for tag in ("glyf", "CFF ", "CFF2") if tag in tables]
    if not (outlines and _whole(data) and face.unicodes):
        raise _damaged(name)
    return Font(re.sub(r"[^\w-]", "", face.get_name(_POSTSCRIPT_NAME) or "Font", flags=re.A), data)


def _whole(data: bytes) -> bool:
    """HarfBuzz reads a cut-off file without complaint, and its glyphs then print blank."""
    if data.startswith(b"ttcf"):
        return True
    entries = [data[at : at + 16] for at in range(12, 12 + 16 * int.from_bytes(data[4:6]), 16)]
    return all(int.from_bytes(e[8:12]) + int.from_bytes(e[12:]) <= len(data) for e in entries)


def _unpacked(data: bytes, name: str) -> bytes:
    from fontTools.ttLib import TTFont

    if int.from_bytes(data[16:20]) > limits.FONT_BYTES:
        raise Fault(f"{name} unpacks to more than the limit for a font", "Use a smaller font.")
    try:
        font = TTFont(io.BytesIO(data), recalcBBoxes=False, recalcTimestamp=False)
        font.flavor = None
        font.save(plain := io.BytesIO())
    except Exception:  # A damaged font fails in many ways.
        raise _damaged(name) from None
    return plain.getvalue()


def _damaged(name: str) -> Fault:
    return Fault(f"{name} is damaged or is not a font", "Use a whole TTF, OTF or WOFF2 file.")
