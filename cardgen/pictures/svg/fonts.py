"""The fonts that text in an SVG can have: the bundled ones, and every one in the game folder."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import chain

from cardgen.core.diagnostics import InputError
from cardgen.core.scene import Font
from cardgen.host import bundled
from cardgen.host.bundled import font_families
from cardgen.host.folder import find, font_files
from cardgen.host.interface import HostPath
from cardgen.source.font_files import open_font

_FAMILY_NAME, _WHOLE_FAMILY_NAME = 1, 16


class SvgFonts:
    """The folder is searched only when an SVG turns out to have text."""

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
        """resvg reads only plain font files, so the game's are written out unpacked."""
        bundled_files = list(map(str, bundled.font_paths()))
        if not (fonts := [*embedded, *self.own] if with_own else []):
            yield bundled_files
            return
        with self._root.host.on_disk([font.data for font in fonts]) as own:
            yield [*own, *bundled_files]
