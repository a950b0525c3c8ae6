"""Find a game's pictures by name, and open each once."""

import copy
from functools import cache
from typing import NamedTuple, TypeGuard

from cardgen.core import limits
from cardgen.core.diagnostics import (
    InputError,
    locate_errors,
    worded_diagnostic,
    worded_error,
)
from cardgen.core.file_kinds import PDF_ENDINGS, looks_like_pdf, without_fragment
from cardgen.core.phrases import suggest
from cardgen.core.units import INCH
from cardgen.game.art import art_name
from cardgen.game.model import Artwork
from cardgen.host.folder import File, find
from cardgen.host.interface import HostPath
from cardgen.pictures.picture import Picture, looks_like_svg
from cardgen.pictures.raster import Raster
from cardgen.pictures.slow_pictures import PictureJobs, SlowPicture
from cardgen.pictures.svg.fonts import SvgFonts

PRINT_DPI = 400


class _Source(NamedTuple):
    """`fragment` is the id of one picture in an SVG, or the number of a PDF's page."""

    file: File
    fragment: str = ""


class PictureLibrary:
    """Oversized pictures are resampled to `dpi`. An `earlier` library saves doing that again."""

    def __init__(
        self, art: Artwork, dpi: float = PRINT_DPI, earlier: "PictureLibrary | None" = None
    ) -> None:
        self._art, self.density = art, dpi / INCH
        self._root, self._replaced = art.root, art.replaced
        self._named = {art_name(name): source for name, source in art.named.items()}
        self._sources: dict[str, _Source] = {}
        self._open: dict[_Source, Picture | InputError] = {
            source: again
            for source, picture in (list(earlier._open.items()) if earlier else ())
            if isinstance(picture, Picture) and (again := picture.reusable_copy())
        }
        self._slow = [each for each in self._open.values() if _is_slow(each)]
        self._jobs: PictureJobs | None = None
        self._fonts, self._tintable = SvgFonts(art.root), cache(_tintable)

    def serves(self, art: Artwork, dpi: float) -> bool:
        """Whether it is of that very reading of a game."""
        return art is self._art and dpi / INCH == self.density

    def get(self, source: str, tinted: bool = False, keep_colors: bool = False) -> Picture:
        """`source` is a name from [art], or a file.

        If `tinted`, it takes any colour given; with `keep_colors`, only if it has none of its own.
        """
        picture = self._opened(self._source_of(source))
        if (tinted or self.tint_of(source)) and not (keep_colors and picture.tinted):
            picture = self._tintable(picture, art_name(source) in self._replaced, keep_colors)
        if self._jobs is not None and _is_slow(picture):
            return picture.for_rehearsal(self._jobs)
        return picture

    def for_rehearsal(self, jobs: PictureJobs) -> "PictureLibrary":
        """Give a library of the same pictures, which only add their slow work to `jobs`."""
        rehearsing = copy.copy(self)
        rehearsing._jobs = jobs
        return rehearsing

    def count_slow_results(self) -> int:
        return sum(len(picture.slow_results) for picture in self._slow)

    def tint_of(self, source: str) -> bool | str:
        """As [art] gives it."""
        art = None if _is_file(source) else self._named.get(art_name(source))
        return art.tint if art else False

    def source_for(self, path: str, folder: str) -> str:
        """What `get` takes for a path that starts from another folder of the game."""
        if art_name(path) in self._replaced:
            return path
        file = without_fragment(path)
        return find(self._root, file, folder).name + path.removeprefix(file)

    def has(self, source: str) -> bool:
        """Tell whether `source` leads to a file, be that sound or not."""
        try:
            self._source_of(source)
        except InputError:
            return False
        return True

    def is_named(self, name: str) -> bool:
        return art_name(name) in self._named

    def is_unknown_name(self, source: str) -> bool:
        """Whether it is no file, and neither [art] nor --art gives it."""
        return not (_is_file(source) or self.is_named(source) or art_name(source) in self._replaced)

    def paths(self) -> set[HostPath]:
        return {source.file.path for source in self._sources.values()} | self._fonts.paths

    def _source_of(self, source: str) -> _Source:
        if source not in self._sources:
            own = self._replaced.get(art_name(source))
            self._sources[source] = _Source(own) if own else self._find(source)
        return self._sources[source]

    def _opened(self, source: _Source) -> Picture:
        if source not in self._open:
            try:
                self._open[source] = open_picture(source.file, self._fonts, source.fragment)
            except InputError as fault:
                self._open[source] = fault
            self._slow += filter(_is_slow, [self._open[source]])
        picture = self._open[source]
        if isinstance(picture, InputError):
            raise worded_error(picture.message.text(), picture.message.remedy())
        return picture

    def _find(self, source: str) -> _Source:
        if not _is_file(source):
            source = self._file_named(source)
        with locate_errors(source):
            file = without_fragment(source)
            fragment = source[len(file) + 1 :].strip()
            if file != source and not fragment:
                if file.lower().endswith(PDF_ENDINGS):
                    raise worded_error(
                        f'"{source}" has no page after its #', "Give the page's number."
                    )
                remedy = "Name one of the sheet's pictures."
                raise worded_error(f'"{source}" has no id after its #', remedy)
            return _Source(find(self._root, file), fragment)

    def _file_named(self, name: str) -> str:
        if art_name(name) in self._named:
            return self._named[art_name(name)].src
        remedy = f"Name it under [art]. {suggest(name, self._named) if self._named else ''}"
        cause, subject = f'there is no artwork named "{name}"', f"artwork {art_name(name)}"
        raise worded_error(cause, f"{remedy.strip()} A file needs its ending.", subject=subject)


def _is_slow(picture: object) -> TypeGuard[SlowPicture]:
    return isinstance(picture, SlowPicture) and picture.is_slow


def _is_file(source: str) -> bool:
    return "." in source or "/" in source


def _tintable(picture: Picture, is_replacement: bool, keep_colors: bool) -> Picture:
    """A picture from --art may well have colours of its own."""
    from cardgen.pictures.tinting import tintable

    if (found := tintable(picture.without_credit(), keep_colors)) or is_replacement or keep_colors:
        return found or picture
    cause = f"{picture.name} has several colours, so it is not tinted"
    warned = copy.copy(picture)
    warned.warnings += (
        worded_diagnostic("warning", cause, "Use a picture of one colour, or drop `tint`."),
    )
    return warned


def open_picture(file: File, fonts: SvgFonts | None = None, fragment: str = "") -> Picture:
    """Open a picture of any kind, which its content tells, whatever its ending."""
    stamp = file.stamp()
    if looks_like_pdf(file.head(limits.PICTURE_BYTES)):
        from cardgen.pictures.pdf_art import PdfPage

        return PdfPage(file, stamp, fragment)
    data = file.read(limits.PICTURE_BYTES)
    if not looks_like_svg(data):
        return Raster(file, data, stamp)
    from cardgen.pictures.svg.picture import Svg

    return Svg(file, data, stamp, fonts or SvgFonts(file.root), fragment)
