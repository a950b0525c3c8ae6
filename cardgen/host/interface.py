"""What cardgen needs of a machine, and a path to a file on one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import BinaryIO, Literal, NamedTuple

from cardgen.core.checksums import checksum
from cardgen.host.workers import Workers


class FileStatus(NamedTuple):
    """What a host knows of a file or a folder.

    `stamp` changes whenever the file does. `identity` is the same under any spelling of its name.
    """

    kind: Literal["file", "folder", "link", "other"]
    size: int
    modified: float
    stamp: Hashable
    identity: Hashable


class FolderEntry(NamedTuple):
    """A name in a folder. `is_folder` is true for a link to a folder too."""

    name: str
    is_folder: bool
    is_link: bool = False


class HttpReply(NamedTuple):
    """A server's whole answer."""

    status: int
    content_type: str
    data: bytes


class Host(ABC):
    """A machine. Its file operations raise OSError, as those of the operating system do.

    They are for `HostPath` and `safe_write` to call. Other code uses those two.
    """

    workers: Workers

    def path(self, name: str | PurePath = ".") -> "HostPath":
        return HostPath(PurePath(name), self)

    @abstractmethod
    def status(self, path: str, follow_links: bool = True) -> FileStatus: ...

    @abstractmethod
    def entries(self, folder: str) -> list[FolderEntry]: ...

    @abstractmethod
    def resolve(self, path: str) -> str:
        """Make a path absolute, and follow the links on it."""

    @abstractmethod
    def open(self, path: str) -> BinaryIO:
        """Open a file to read."""

    @abstractmethod
    def create(self, path: str, data: bytes, durable: bool = False) -> None:
        """Make a file that is not there yet. If `durable`, wait until it is on the disk."""

    @abstractmethod
    def check_writable(self, path: str) -> None:
        """Raise if a file that is there is read-only, or another program has locked it."""

    @abstractmethod
    def rename(self, path: str, target: str) -> None:
        """Put a file in the place of another in one step, with that one's access rights."""

    @abstractmethod
    def remove(self, path: str) -> None:
        """Delete a file, or an empty folder."""

    @abstractmethod
    def make_folder(self, path: str) -> None:
        """Make a folder and those above it, as far as they are not there."""

    @abstractmethod
    def on_disk(self, contents: Sequence[bytes]) -> AbstractContextManager[list[str]]:
        """Give real files with these contents, for a library that reads nothing else."""

    @property
    @abstractmethod
    def settings_folder(self) -> "HostPath": ...

    @property
    @abstractmethod
    def cache_folder(self) -> "HostPath": ...

    @property
    @abstractmethod
    def downloads_folder(self) -> "HostPath":
        """Where the user's browser usually saves files. cardgen writes nothing there."""

    @abstractmethod
    def cached(
        self, kind: str, source: bytes, make: Callable[[], bytes], most_bytes: int = 0
    ) -> bytes:
        """Give what `make` gives for `source`. Change `kind` when `make` changes its result.

        With `most_bytes`, the results of this kind that have lain unused the longest are dropped.
        """

    @abstractmethod
    def region(self) -> str:
        """Give the two-letter code of the country that the machine is set to, or nothing."""

    @abstractmethod
    def download(self, address: str, seconds: float, most_bytes: int) -> HttpReply:
        """Fetch an address, whatever its status. Raise an InputError if no whole reply comes."""


@dataclass(frozen=True, order=True, slots=True)
class HostPath:
    """A path on a host, with the part of pathlib's interface that reads.

    It has no `__fspath__`, so that it cannot reach the operating system by any other way.
    """

    pure: PurePath
    host: Host = field(compare=False, repr=False)

    def __str__(self) -> str:
        return str(self.pure)

    def __truediv__(self, name: str | PurePath) -> "HostPath":
        return HostPath(self.pure / name, self.host)

    @property
    def name(self) -> str:
        return self.pure.name

    @property
    def stem(self) -> str:
        return self.pure.stem

    @property
    def suffix(self) -> str:
        return self.pure.suffix

    @property
    def parent(self) -> "HostPath":
        return HostPath(self.pure.parent, self.host)

    @property
    def parents(self) -> list["HostPath"]:
        return [HostPath(parent, self.host) for parent in self.pure.parents]

    def with_name(self, name: str) -> "HostPath":
        return HostPath(self.pure.with_name(name), self.host)

    def as_posix(self) -> str:
        return self.pure.as_posix()

    def is_relative_to(self, other: "HostPath") -> bool:
        return self.pure.is_relative_to(other.pure)

    def relative_to(self, other: "HostPath") -> PurePath:
        return self.pure.relative_to(other.pure)

    def resolve(self) -> "HostPath":
        return self.host.path(self.host.resolve(str(self)))

    def status(self, follow_links: bool = True) -> FileStatus | None:
        """Give the file's status, or None if it is not there or cannot be reached."""
        try:
            return self.host.status(str(self), follow_links)
        except (OSError, ValueError):
            return None

    def exists(self, follow_links: bool = True) -> bool:
        return self.status(follow_links) is not None

    def is_file(self) -> bool:
        return self._kind() == "file"

    def is_dir(self) -> bool:
        return self._kind() == "folder"

    def is_symlink(self) -> bool:
        return self._kind(follow_links=False) == "link"

    def _kind(self, follow_links: bool = True) -> str:
        status = self.status(follow_links)
        return status.kind if status else ""

    def is_same_file(self, other: "HostPath | None") -> bool:
        mine, theirs = self.status(), other and other.status()
        return bool(mine and theirs and mine.identity == theirs.identity)

    def open(self) -> BinaryIO:
        return self.host.open(str(self))

    def read_bytes(self, count: int = -1) -> bytes:
        with self.open() as file:
            return file.read(count)

    def has_checksum(self, digest: str) -> bool:
        with suppress(OSError):
            return self.is_file() and checksum(self.read_bytes()) == digest
        return False

    def children(self) -> list["HostPath"]:
        """List a folder in the order of its names. One that cannot be read has none."""
        return [self / entry.name for entry in self._entries()]

    def walk(self, skips: Callable[[str], bool] = lambda path: False) -> Iterator[str]:
        """Yield the path from here, with slashes, of each file below. No link is entered.

        A file or folder whose path `skips` is true for is left out.
        """
        waiting = [""]
        while waiting:
            folder = waiting.pop()
            entries = [e for e in (self / folder)._entries() if not skips(folder + e.name)]
            yield from (folder + entry.name for entry in entries if not entry.is_folder)
            subfolders = [entry for entry in entries if entry.is_folder and not entry.is_link]
            waiting += (f"{folder}{entry.name}/" for entry in reversed(subfolders))

    def _entries(self) -> list[FolderEntry]:
        try:
            return sorted(self.host.entries(str(self)))
        except OSError:
            return []
