"""The folder boundary: every file that a game names is found and read here."""

import os
import posixpath
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import islice
from pathlib import Path, PurePosixPath

from cardgen import limits
from cardgen.phrases import listing
from cardgen.problems import Fault, UsageError, blaming
from cardgen.source.bundled import ASSETS
from cardgen.source.decoding import Decoded, decode
from cardgen.source.picture_kinds import HEAD_BYTES, UNREAD_ENDINGS

ASSETS_PREFIX = "assets:"
PDF_ENDINGS = (".pdf", ".ai")
_JPEG_ENDINGS = (".jpg", ".jpeg", ".jpe", ".jfif")
_OTHER_RASTER_ENDINGS = (".png", ".apng", ".webp", ".avif", ".gif", ".bmp", ".tif", ".tiff")
PICTURE_ENDINGS = (*_OTHER_RASTER_ENDINGS, *_JPEG_ENDINGS, ".svg", *PDF_ENDINGS)
PICTURE_KINDS = "PNG, JPEG, WebP, AVIF, GIF, BMP, TIFF, SVG or PDF"
FONT_ENDINGS = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")
TABLE_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".json", ".jsonl", ".ndjson")
_KINDS = ((*PICTURE_ENDINGS, *UNREAD_ENDINGS), TABLE_ENDINGS, FONT_ENDINGS)
_MOST_SEARCHED = 2_000
_ABSOLUTE = re.compile(r"/|[A-Za-z][\w+.-]*:")
_LITTER = re.compile(
    r"""
    \..* | __MACOSX | Icon[\r\uf00d]                                    # hidden, and macOS
    | (eh)?thumbs(_vista)?\.db(.encryptable)? | desktop\.ini            # Windows
    | \$RECYCLE\.BIN | System\ Volume\ Information | .*Zone\.Identifier
    | @eaDir | \#recycle | .*@Syno\w+ | lost\+found                     # network drives
    | ~\$.* | .*~ | \#.*\# | .*\.(bak|swp|tmp|crdownload|part)          # backups and unfinished
    | .*\.(xmp|aae|pp3|dop|thm) | Picasa\.ini | pspbrwse\.jbf           # photo programs' sidecars
    | ZbThumbnail\.info
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)


@dataclass(frozen=True)
class File:
    """A file that may be read, the folder it may not look beyond, and its name for messages."""

    path: Path
    root: Path
    name: str

    def read(self, limit: int) -> bytes:
        return self._read(limit, -1)

    def head(self, limit: int) -> bytes:
        """Read the first bytes, which tell a file's kind. The whole must be within `limit`."""
        return self._read(limit, HEAD_BYTES)

    def _read(self, limit: int, count: int) -> bytes:
        try:
            size = self.path.stat().st_size
            if size > limit:
                most = limit // limits.MEGABYTE
                cause = f"{self.name} is {size / limits.MEGABYTE:,.1f} MB, over the {most} MB limit"
                raise Fault(cause, "Make it smaller.")
            with self.path.open("rb") as stream:
                return stream.read(count)
        except OSError as error:
            cause = f"{self.name} cannot be read ({error.strerror})"
            raise Fault(cause, "Close any program that holds it, and check its rights.") from None

    def stamp(self) -> tuple[int, ...]:
        """Changes when the file does."""
        try:
            status = self.path.stat()
        except OSError:
            return ()
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size

    def text(self) -> Decoded:
        return decode(self.read(limits.TEXT_FILE_BYTES), self.name)

    def neighbour(self, name: str) -> "File":
        """The file that this one names, by a path from its own folder."""
        folder = self.path.parent.relative_to(self.root).as_posix()
        return find(self.root, name, folder)


def find(root: Path, name: str, folder: str = ".") -> File:
    """Find `name` under `root`, forgiving backslashes and the wrong case."""
    with blaming(name):
        return _found(root, name, folder)


def place_for(root: Path, name: str) -> File:
    """Where a game's own file is, or is to be written."""
    folder, _, last = name.strip().replace("\\", "/").rpartition("/")
    parent = (root / folder).resolve()
    if _ABSOLUTE.match(name.strip().replace("\\", "/")) or not parent.is_relative_to(root):
        raise Fault(f'"{name}" lies outside the game folder', "Name a file in the folder.")
    if parent.is_dir() and _child(parent, last, name):
        return find(root, name)
    return File(parent / last, root, name)


def _found(root: Path, name: str, folder: str) -> File:
    typed = name.strip().replace("\\", "/")
    prefix = ASSETS_PREFIX if typed.startswith(ASSETS_PREFIX) else ""
    if prefix:
        root, typed, folder = ASSETS, typed.removeprefix(prefix), "."
    relative = posixpath.normpath(posixpath.join(folder, typed))
    if re.search(r"[\b\t\n\f\r]", typed):
        remedy = "In TOML, write a path with / or in 'single quotes'."
        raise Fault(f"a backslash in the file name {typed!r} was read as an escape", remedy)
    outside = Fault(f'"{name}" lies outside the game folder', "Copy the file into the folder.")
    if _ABSOLUTE.match(typed) or relative.split("/")[0] == "..":
        raise outside
    path = root
    try:
        for part in relative.split("/"):
            # Checked at each step, so that not even the names in another folder are read.
            child = _child(path, part, name)
            if child is None:
                remedy = _remedy_for_missing(root, relative, folder, prefix)
                raise Fault(f'the file "{name}" is missing', remedy)
            path = child.resolve()
            if not path.is_relative_to(root):
                raise outside
        if not path.is_file():
            raise Fault(f'"{name}" is not a file', "Name a file, with its ending.")
    except (OSError, ValueError, RuntimeError):
        raise Fault(f'the file "{name}" cannot be reached', "Check its path.") from None
    return File(path, root, prefix + relative)


def _child(folder: Path, part: str, name: str) -> Path | None:
    if os.path.lexists(folder / part):
        return folder / part
    present = sorted(entry.name for entry in folder.iterdir())
    alike = [entry for entry in present if _folded(entry) == _folded(part)]
    # A Mac's Finder gives names in decomposed Unicode, and a keyboard gives them composed.
    alike = [entry for entry in alike if _composed(entry) == _composed(part)][:1] or alike
    if len(alike) > 1:
        raise Fault(f'"{name}" could be any of {listing(alike)}', "Type its capitals exactly.")
    return folder / alike[0] if alike else None


def _remedy_for_missing(root: Path, missing: str, folder: str, prefix: str) -> str:
    """A remedy with the likeliest file, written as it must be typed from `folder`."""
    wanted = PurePosixPath(_folded(missing))

    def likeness(path: str) -> tuple[float, bool, bool]:
        other = PurePosixPath(_folded(path))
        named = SequenceMatcher(None, wanted.stem[:80], other.stem).ratio()
        return named, other.suffix == wanted.suffix, other.parent == wanted.parent

    # A picture is no stand-in for a table, however alike their names.
    files = islice(_files_in(root), _MOST_SEARCHED)
    alike = (path for path in files if not wanted.suffix or _kind(path) == _kind(wanted.name))
    best = max(alike, key=likeness, default="")
    if likeness(best)[0] < 0.6:
        return "Put it in the game folder, or correct its name."
    return f'Did you mean "{prefix}{posixpath.relpath(best, folder)}"?'


def _kind(path: str) -> object:
    ending = posixpath.splitext(path)[1].lower()
    return next((kind for kind in _KINDS if ending in kind), ending)


def _files_in(root: Path) -> Iterator[str]:
    for folder, inner, names in os.walk(root):
        inner[:] = sorted(name for name in inner if not is_litter(name) and name != "output")
        own = sorted(name for name in names if not is_litter(name))
        yield from (Path(folder, name).relative_to(root).as_posix() for name in own)


def _folded(name: str) -> str:
    return _composed(name).casefold()


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def without_fragment(source: str) -> str:
    """Give the file in "sheet.svg#sword" or "art.pdf#3". Any other # is part of a file's name."""
    file, mark, fragment = source.rpartition("#")
    has_parts = file.lower().endswith((".svg", *PDF_ENDINGS))
    return file if mark and has_parts and not fragment.lower().endswith(PICTURE_ENDINGS) else source


def font_files(root: Path) -> list[str]:
    return [path for path in islice(_files_in(root), _MOST_SEARCHED) if _kind(path) == FONT_ENDINGS]


def visible_files(folder: Path) -> list[Path]:
    """The files under a folder, less those that operating systems leave about."""
    if not folder.is_dir():
        raise UsageError(f"{folder} is not a folder. Name the folder that holds your pictures.")
    paths = (path.relative_to(folder) for path in folder.rglob("*") if not path.is_dir())
    return sorted(path for path in paths if not any(map(is_litter, path.parts)))


def is_litter(name: str) -> bool:
    """Tell whether a file or folder is one that a system or a program leaves about."""
    return _LITTER.fullmatch(name) is not None
