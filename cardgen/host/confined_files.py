"""The folder boundary: every file that a game names is found and read here."""

import posixpath
import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import islice
from pathlib import PurePath, PurePosixPath

from cardgen.core import limits
from cardgen.core.diagnostics import InputError, UsageError, locate_errors
from cardgen.core.file_kinds import (
    FONT_ENDINGS,
    HEAD_BYTES,
    PICTURE_ENDINGS,
    TABLE_ENDINGS,
    UNREAD_ENDINGS,
)
from cardgen.core.file_names import composed, folded_name
from cardgen.host.bundled import ASSETS
from cardgen.host.interface import Host, HostPath

ASSETS_PREFIX = "assets:"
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
class ConfinedFile:
    """A file that may be read, the folder it may not look beyond, and its name for messages."""

    path: HostPath
    root: HostPath
    name: str

    @property
    def host(self) -> Host:
        return self.path.host

    def read(self, limit: int) -> bytes:
        return self._read(limit, -1)

    def head(self, limit: int) -> bytes:
        """Read the first bytes, which tell a file's kind. The whole must be within `limit`."""
        return self._read(limit, HEAD_BYTES)

    def _read(self, limit: int, count: int) -> bytes:
        if (status := self.path.status()) and status.size > limit:
            megabytes, most = status.size / limits.MEGABYTE, limit // limits.MEGABYTE
            raise InputError("file-too-large", name=self.name, megabytes=megabytes, limit=most)
        try:
            return self.path.read_bytes(count)
        except OSError as error:
            raise InputError("file-unreadable", name=self.name, reason=error.strerror) from None

    def stamp(self) -> Hashable:
        """Give a value that changes whenever the file does."""
        return status.stamp if (status := self.path.status()) else None

    def neighbour(self, name: str) -> "ConfinedFile":
        """Find the file that this one names, by a path from its own folder."""
        folder = self.path.parent.relative_to(self.root).as_posix()
        return find(self.root, name, folder)


def file_to_write(root: HostPath, name: str) -> ConfinedFile:
    """Find a game's own file, or else the place where it is to be written."""
    typed = name.strip().replace("\\", "/")
    folder, _, last = typed.rpartition("/")
    parent = None if _ABSOLUTE.match(typed) else (root / folder).resolve()
    # On Windows, a last part such as "D:cards.csv" would lead to another drive.
    if not (parent and parent.is_relative_to(root) and (parent / last).is_relative_to(root)):
        raise InputError("file-outside-folder", name=name, to_write=True)
    if parent.is_dir() and _child(parent, last, name):
        return find(root, name)
    return ConfinedFile(parent / last, root, name)


def find(root: HostPath, name: str, folder: str = ".") -> ConfinedFile:
    """Find `name` under `root`, forgiving backslashes and the wrong case."""
    with locate_errors(name):
        return _find(root, name, folder)


def _find(root: HostPath, name: str, folder: str) -> ConfinedFile:
    typed = name.strip().replace("\\", "/")
    prefix = ASSETS_PREFIX if typed.startswith(ASSETS_PREFIX) else ""
    if prefix:
        root, typed, folder = root.host.path(ASSETS), typed.removeprefix(prefix), "."
    relative = posixpath.normpath(posixpath.join(folder, typed))
    if re.search(r"[\b\t\n\f\r]", typed):
        raise InputError("file-name-escaped", name=typed)
    if _ABSOLUTE.match(typed) or relative.split("/")[0] == "..":
        raise InputError("file-outside-folder", name=name, to_write=False)
    path = root
    try:
        for part in relative.split("/"):
            # Each step is checked, so that not even the names in another folder are read.
            child = _child(path, part, name)
            if child is None:
                nearest = _nearest_file(root, relative, folder)
                raise InputError("file-missing", name=name, nearest=nearest and prefix + nearest)
            path = child.resolve()
            if not path.is_relative_to(root):
                raise InputError("file-outside-folder", name=name, to_write=False)
    except (OSError, ValueError):
        raise InputError("file-unreachable", name=name) from None
    if not path.is_file():
        raise InputError("not-a-file", name=name)
    return ConfinedFile(path, root, prefix + relative)


def _child(folder: HostPath, part: str, name: str) -> HostPath | None:
    """Find one `part` of the path `name` in a folder, whatever its capitals."""
    if (folder / part).exists(follow_links=False):
        return folder / part
    present = sorted(entry.name for entry in folder.host.entries(str(folder)))
    alike = [entry for entry in present if folded_name(entry) == folded_name(part)]
    alike = [entry for entry in alike if composed(entry) == composed(part)][:1] or alike
    if len(alike) > 1:
        raise InputError("file-name-ambiguous", name=name, alike=alike)
    return folder / alike[0] if alike else None


def _nearest_file(root: HostPath, missing: str, folder: str) -> str:
    """Find the file that was most likely meant, as it must be typed from `folder`."""
    wanted = PurePosixPath(folded_name(missing))

    def similarity(path: str) -> tuple[float, bool, bool]:
        other = PurePosixPath(folded_name(path))
        ratio = SequenceMatcher(None, wanted.stem[:80], other.stem).ratio()
        return ratio, other.suffix == wanted.suffix, other.parent == wanted.parent

    # A picture is no stand-in for a table, however alike their names.
    files = _game_files(root)
    alike = (path for path in files if not wanted.suffix or _kind(path) == _kind(wanted.name))
    best = max(alike, key=similarity, default="")
    return posixpath.relpath(best, folder) if similarity(best)[0] >= 0.6 else ""


def _kind(path: str) -> object:
    ending = posixpath.splitext(path)[1].lower()
    return next((kind for kind in _KINDS if ending in kind), ending)


def _game_files(root: HostPath) -> Iterator[str]:
    def is_skipped(path: str) -> bool:
        return is_litter(name := posixpath.basename(path)) or name == "output"

    return islice(root.walk(is_skipped), _MOST_SEARCHED)


def font_files(root: HostPath) -> list[str]:
    """List the fonts in a game folder, by their paths from it."""
    return [path for path in _game_files(root) if _kind(path) == FONT_ENDINGS]


def picture_files(root: HostPath) -> list[str]:
    """List the pictures in a game folder, by their paths from it."""
    return [path for path in _game_files(root) if path.lower().endswith(PICTURE_ENDINGS)]


def visible_files(folder: HostPath) -> list[PurePath]:
    """List the files under a folder, less those that operating systems leave about."""
    if not folder.is_dir():
        raise UsageError("not-a-folder", folder=folder)
    return sorted(map(PurePath, folder.walk(lambda path: is_litter(posixpath.basename(path)))))


def is_litter(name: str) -> bool:
    """Tell whether a file or folder is one that a system or a program leaves about."""
    return _LITTER.fullmatch(name) is not None
