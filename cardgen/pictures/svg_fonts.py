"""The fonts that text in an SVG can have: the bundled ones, and every one in the game folder."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from cardgen.problems import Fault
from cardgen.scene import Font
from cardgen.source.bundled import ASSETS, font_families
from cardgen.source.folder import find, font_files
from cardgen.source.font_files import open_font

_FAMILY_NAME, _WHOLE_FAMILY_NAME = 1, 16


class SvgFonts:
    """The folder is searched only when an SVG turns out to have text."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self.paths: set[Path] = set()

    @cached_property
    def own(self) -> list[Font]:
        fonts = []
        for name in font_files(self._root):
            with suppress(Fault):  # An SVG that asks for it is then told that it gets another.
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
        bundled = (Font("", path.read_bytes()) for path in _bundled_files())
        for font in chain(embedded, self.own, bundled):
            if not (letters := font.lacking(letters)):
                break
        return list(letters)

    @contextmanager
    def files(self, embedded: Sequence[Font], with_own: bool) -> Iterator[list[str]]:
        """resvg reads only plain font files, so the game's are written out unpacked."""
        bundled = list(map(str, _bundled_files()))
        if not (fonts := [*embedded, *self.own] if with_own else []):
            yield bundled
            return
        with TemporaryDirectory() as folder:
            own = [Path(folder, f"{number}.ttf") for number in range(len(fonts))]
            for path, font in zip(own, fonts, strict=True):
                path.write_bytes(font.data)
            yield [*map(str, own), *bundled]


def _bundled_files() -> list[Path]:
    return sorted((ASSETS / "fonts").glob("*.ttf"))
