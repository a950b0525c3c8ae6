"""Find a game's pictures by name, and open each once."""

import copy
from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple, TypeGuard

from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, InputError, locate_errors
from cardgen.core.file_kinds import PDF_ENDINGS, looks_like_pdf, without_fragment
from cardgen.core.file_names import folded_name
from cardgen.core.scene import Scene
from cardgen.core.units import INCH
from cardgen.game.art import art_name
from cardgen.game.model import ArtLocations
from cardgen.game.schema.game_file import ArtSpec
from cardgen.host import bundled
from cardgen.host.confined_files import ConfinedFile, find
from cardgen.host.interface import HostPath
from cardgen.pictures.cached_pictures import CachedPicture, PictureJobs
from cardgen.pictures.credited import CreditedPicture
from cardgen.pictures.grey import GreyFilter, GreyPicture
from cardgen.pictures.picture import Picture, looks_like_svg
from cardgen.pictures.raster import RasterPicture
from cardgen.pictures.scene_picture import ScenePicture
from cardgen.source.font_files import FolderFonts

PRINT_DPI = 400


class _Source(NamedTuple):
    """A file, with the id of one picture in an SVG or the number of a PDF's page."""

    file: ConfinedFile
    fragment: str = ""
    keep_frame: bool = False


class PictureLibrary:
    """A game's open pictures, resampled to `dpi`. It reuses those of an `earlier` library."""

    def __init__(
        self, art: ArtLocations, dpi: float = PRINT_DPI, earlier: "PictureLibrary | None" = None
    ) -> None:
        self._art, self.density = art, dpi / INCH
        self._root, self._replaced = art.root, art.replaced
        self._named = {art_name(name): source for name, source in art.named.items()}
        self._credits = {_file_key(a.src): a.credit for a in art.named.values() if a.credit}
        self._sources: dict[str, _Source] = {}
        self._open: dict[_Source, Picture | InputError] = {
            source: reusable
            for source, picture in (list(earlier._open.items()) if earlier else ())
            if isinstance(picture, Picture) and (reusable := picture.reusable_copy())
        }
        self._slow = [each for each in self._open.values() if _is_slow(each)]
        self._jobs: PictureJobs | None = None
        self._fonts, self._tintable = FolderFonts(art.root), cache(_tintable)
        self._is_icon = cache(_is_icon)
        self._grey = GreyFilter()
        self._drawings: Mapping[str, Callable[[], Scene]] = {}

    def at(self, dpi: float) -> "PictureLibrary":
        """Return a library of the same pictures for `dpi`, which may be this one."""
        return self if dpi / INCH == self.density else PictureLibrary(self._art, dpi, self)

    def with_drawings(self, drawings: Mapping[str, Callable[[], Scene]]) -> "PictureLibrary":
        """Return a library that also has these, by name. A game's own name comes first."""
        library = copy.copy(self)
        library._drawings = {n: draw for n, draw in drawings.items() if self.is_unknown_name(n)}
        return library

    def get(
        self, source: str, tinted: bool = False, keep_colors: bool = False, keep_frame: bool = False
    ) -> Picture:
        """Open the picture that `source` names: a name from [art], or a file.

        If `tinted`, it takes any colour given; with `keep_colors`, only if it has none of its own.
        With `keep_frame`, a part of an SVG is not cropped to its edges.
        """
        if source in self._drawings:
            return ScenePicture(source, self._drawings[source]())
        found, art = self._source_of(source), self._art_named(source)
        if found.fragment and (keep_frame or (art and art.keep_frame)):
            found = found._replace(keep_frame=True)
        picture = self._open_once(found)
        if (tinted or self.tint_of(source)) and not (keep_colors and picture.tinted):
            picture = self._tintable(picture, art_name(source) in self._replaced, keep_colors)
        if self._jobs is not None and _is_slow(picture):
            picture = picture.for_rehearsal(self._jobs)
        picture, credit = self.in_theme(picture), self.credit_of(source)
        return CreditedPicture(picture, credit) if credit else picture

    def is_icon(self, source: str) -> bool:
        """Tell whether a picture is a figure on a clear or plain ground."""
        return source not in self._drawings and self._is_icon(
            self._open_once(self._source_of(source))
        )

    def in_theme(self, picture: Picture) -> Picture:
        """Return a picture as the theme prints it: in grey, or as it is."""
        return GreyPicture(picture, self._grey) if self._art.is_grey else picture

    def for_rehearsal(self, jobs: PictureJobs) -> "PictureLibrary":
        """Return a library whose slow pictures draw stand-ins, and add their work to `jobs`.

        It shares this one's caches, so those must never hold a rehearsing picture.
        """
        rehearsing = copy.copy(self)
        rehearsing._jobs = jobs
        return rehearsing

    def count_slow_results(self) -> int:
        return sum(len(picture.slow_results) for picture in self._slow)

    def tint_of(self, source: str) -> bool | str:
        """Return the `tint` that [art] sets for a picture."""
        art = self._art_named(source)
        return art.tint if art else False

    def credit_of(self, source: str) -> str:
        """Return the `credit` that [art] gives a picture, or its file under any other name."""
        if not self._credits or art_name(source) in self._replaced:
            return ""
        art = self._art_named(source)
        of_file = self._credits.get(_file_key(art.src if art else source), "")
        return " ".join(((art and art.credit) or of_file).split())

    def _art_named(self, source: str) -> ArtSpec | None:
        return None if is_file(source) else self._named.get(art_name(source))

    def source_for(self, path: str, folder: str) -> str:
        """Turn a path from another folder of the game into a source that `get` takes."""
        if art_name(path) in self._replaced:
            return path
        file = without_fragment(path)
        return find(self._root, file, folder).name + path.removeprefix(file)

    def has(self, source: str) -> bool:
        """Tell whether `source` leads to a file, even one that cannot be opened."""
        try:
            self._source_of(source)
        except InputError:
            return False
        return True

    def is_stock(self, source: str) -> bool:
        """Tell whether a picture is one that comes with cardgen, or an unchanged copy of one."""
        file = self._source_of(source).file
        namesakes = (path for path in bundled.pictures() if path.name == file.path.name)
        return any(
            bundled.read_bytes(each) == file.read(limits.PICTURE_BYTES) for each in namesakes
        )

    def is_named(self, name: str) -> bool:
        return art_name(name) in self._named

    def is_unknown_name(self, source: str) -> bool:
        """Tell whether `source` is no file, and neither [art] nor --art gives it."""
        return not (is_file(source) or self.is_named(source) or art_name(source) in self._replaced)

    def paths(self) -> set[HostPath]:
        sources = list(self._sources.values())  # Another thread may be adding to them.
        return {source.file.path for source in sources} | self._fonts.paths

    def _source_of(self, source: str) -> _Source:
        if source not in self._sources:
            replacement = self._replaced.get(art_name(source))
            self._sources[source] = _Source(replacement) if replacement else self._find(source)
        return self._sources[source]

    def _open_once(self, source: _Source) -> Picture:
        if source not in self._open:
            try:
                self._open[source] = open_picture(
                    source.file, self._fonts, source.fragment, source.keep_frame
                )
            except InputError as error:
                self._open[source] = error
            self._slow += filter(_is_slow, [self._open[source]])
        picture = self._open[source]
        if isinstance(picture, InputError):
            raise InputError(picture.message)
        return picture

    def _find(self, source: str) -> _Source:
        if not is_file(source):
            source = self._file_named(source)
        with locate_errors(source):
            file = without_fragment(source)
            fragment = source[len(file) + 1 :].strip()
            if file != source and not fragment:
                is_pdf = file.lower().endswith(PDF_ENDINGS)
                raise InputError("picture-fragment-blank", source=source, is_pdf=is_pdf)
            return _Source(find(self._root, file), fragment)

    def _file_named(self, name: str) -> str:
        if art_name(name) in self._named:
            return self._named[art_name(name)].src
        error = InputError("art-name-unknown", name=name, known=self._named)
        raise error.grouped_by((error.code, art_name(name)))


def _file_key(source: str) -> str:
    return folded_name(source.replace("\\", "/").removeprefix("./"))


def _is_slow(picture: object) -> TypeGuard[CachedPicture]:
    return isinstance(picture, CachedPicture) and picture.is_slow


def is_file(source: str) -> bool:
    """Tell a file's path from a name in [art]."""
    return "." in source or "/" in source


def _is_icon(picture: Picture) -> bool:
    from cardgen.pictures.tinting import is_icon

    return is_icon(picture)


def _tintable(picture: Picture, is_replacement: bool, keep_colors: bool) -> Picture:
    """Make a picture take any colour, or warn that it cannot. One from --art gets no warning."""
    from cardgen.pictures.tinting import tintable

    if (found := tintable(picture.without_credit(), keep_colors)) or is_replacement or keep_colors:
        return found or picture
    warned = copy.copy(picture)
    warned.warnings += (Diagnostic.warning("picture-not-tinted", name=picture.name),)
    return warned


def open_picture(
    file: ConfinedFile,
    fonts: FolderFonts | None = None,
    fragment: str = "",
    keep_frame: bool = False,
) -> Picture:
    """Open a picture of any kind. Its content decides the kind, whatever its ending."""
    stamp = file.stamp()
    if looks_like_pdf(file.head(limits.PICTURE_BYTES)):
        from cardgen.pictures.pdf_art import PdfPage

        return PdfPage(file, stamp, fragment)
    data = file.read(limits.PICTURE_BYTES)
    if not looks_like_svg(data):
        return RasterPicture(file, data, stamp)
    from cardgen.pictures.svg.picture import SvgPicture

    return SvgPicture(file, data, stamp, fonts or FolderFonts(file.root), fragment, keep_frame)
