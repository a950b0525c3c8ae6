"""Find a game's pictures by name, and open each once."""

from pathlib import Path

from cardgen import limits
from cardgen.game.model import Artwork
from cardgen.game.replaceable_art import art_name
from cardgen.phrases import suggest
from cardgen.pictures.picture import Picture, looks_like_svg
from cardgen.pictures.raster import Raster
from cardgen.problems import Fault
from cardgen.source.folder import File, find
from cardgen.units import INCH

PRINT_DPI = 400


class PictureLibrary:
    """Oversized pictures are resampled to `dpi`. An `earlier` library saves doing that again."""

    def __init__(
        self, art: Artwork, dpi: float = PRINT_DPI, earlier: "PictureLibrary | None" = None
    ) -> None:
        self.density = dpi / INCH
        self._root, self._replaced = art.root, art.replaced
        self._named = {art_name(name): source for name, source in art.named.items()}
        self._files: dict[str, File] = {}
        self._open: dict[File, Picture | Fault] = {
            file: picture
            for file, picture in (earlier._open.items() if earlier else ())
            if isinstance(picture, Raster) and picture.stamp == file.stamp()
        }

    def get(self, source: str) -> Picture:
        """`source` is a name from [art], or a file."""
        if source not in self._files:
            self._files[source] = self._replaced.get(art_name(source)) or self._find(source)
        return self._opened(self._files[source])

    def source_for(self, path: str, folder: str) -> str:
        """What `get` takes for a path that starts from another folder of the game."""
        return path if art_name(path) in self._replaced else find(self._root, path, folder).name

    def is_named(self, name: str) -> bool:
        return art_name(name) in self._named

    def paths(self) -> set[Path]:
        return {file.path for file in self._files.values()}

    def _opened(self, file: File) -> Picture:
        if file not in self._open:
            try:
                self._open[file] = open_picture(file)
            except Fault as fault:
                self._open[file] = fault
        picture = self._open[file]
        if isinstance(picture, Fault):
            raise Fault(picture.cause, picture.remedy)
        return picture

    def _find(self, source: str) -> File:
        if "." in source or "/" in source:
            return find(self._root, source)
        if art_name(source) in self._named:
            return find(self._root, self._named[art_name(source)])
        remedy = f"Name it under [art]. {suggest(source, self._named) if self._named else ''}"
        cause, subject = f'there is no artwork named "{source}"', f"artwork {art_name(source)}"
        raise Fault(cause, f"{remedy.strip()} A file needs its ending.", subject=subject)


def open_picture(file: File) -> Picture:
    stamp, data = file.stamp(), file.read(limits.PICTURE_BYTES)
    if not looks_like_svg(data):
        return Raster(file, data, stamp)
    from cardgen.pictures.svg import Svg

    return Svg(file, data)
