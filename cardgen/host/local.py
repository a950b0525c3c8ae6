"""The computer that cardgen runs on, as a Host."""

import errno
import hashlib
import os
import re
import shutil
import stat
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Literal

from cardgen.core.checksums import checksum
from cardgen.core.diagnostics import GameError
from cardgen.host.interface import FileStatus, FolderEntry, Host, HostPath, HttpReply
from cardgen.host.safe_write import remove_quietly, write_files
from cardgen.host.workers import ParallelWorkers

_KINDS: dict[int, Literal["file", "folder", "link"]] = {
    stat.S_IFREG: "file",
    stat.S_IFDIR: "folder",
    stat.S_IFLNK: "link",
}


class LocalHost(Host):
    """The real disk, cores, locale and network."""

    def __init__(self) -> None:
        self.workers = ParallelWorkers()
        self._trimmed: set[tuple[HostPath, str, int]] = set()

    def status(self, path: str, follow_links: bool = True) -> FileStatus:
        info = os.stat(path, follow_symlinks=follow_links)
        stamp = info.st_mtime_ns, info.st_ctime_ns, info.st_size, info.st_ino
        # Some file systems give no file a number.
        identity = (info.st_dev, info.st_ino) if info.st_ino else os.path.realpath(path)
        kind = _KINDS.get(stat.S_IFMT(info.st_mode))
        return FileStatus(kind or "other", info.st_size, info.st_mtime, stamp, identity)

    def entries(self, folder: str) -> list[FolderEntry]:
        with os.scandir(folder) as entries:
            return [FolderEntry(e.name, _is_folder(e), e.is_symlink()) for e in entries]

    def resolve(self, path: str) -> str:
        return os.path.realpath(path)

    def open(self, path: str) -> BinaryIO:
        return open(path, "rb")

    def create(self, path: str, data: bytes, durable: bool = False) -> None:
        with open(path, "xb") as file:
            file.write(data)
            if durable:
                file.flush()
                try:
                    os.fsync(file.fileno())
                except OSError as error:  # Some network drives cannot do it.
                    if error.errno not in (errno.EINVAL, errno.ENOTSUP):
                        raise

    def check_writable(self, path: str) -> None:
        if not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, "it is read-only", path)
        # Windows refuses this while a PDF viewer or a spreadsheet program has the file open.
        open(path, "r+b").close()

    def rename(self, path: str, target: str) -> None:
        if os.path.isfile(target) and not os.path.islink(target):
            with suppress(OSError):  # Not every file system has access rights.
                shutil.copymode(target, path)
        os.replace(path, target)

    def remove(self, path: str) -> None:
        (os.rmdir if self.status(path, follow_links=False).kind == "folder" else os.remove)(path)

    def make_folder(self, path: str) -> None:
        os.makedirs(path, exist_ok=True)

    @contextmanager
    def on_disk(self, contents: Sequence[bytes]) -> Iterator[list[str]]:
        from tempfile import TemporaryDirectory

        with TemporaryDirectory() as folder:
            paths = [Path(folder, str(number)) for number in range(len(contents))]
            for path, data in zip(paths, contents, strict=True):
                path.write_bytes(data)
            yield list(map(str, paths))

    @property
    def settings_folder(self) -> HostPath:
        from platformdirs import user_config_path

        home = os.environ.get("CARDGEN_HOME")
        return self.path(home or user_config_path("cardgen", appauthor=False))

    @property
    def cache_folder(self) -> HostPath:
        from platformdirs import user_cache_path

        home = os.environ.get("CARDGEN_HOME")
        return self.path(Path(home, "cache") if home else user_cache_path("cardgen", False))

    @property
    def downloads_folder(self) -> HostPath:
        from platformdirs import user_downloads_path

        return self.path(user_downloads_path())

    def cached(
        self, kind: str, source: bytes, make: Callable[[], bytes], most_bytes: int = 0
    ) -> bytes:
        """Store each result with its checksum in front, so a damaged one is only made again."""
        path = self.cache_folder / f"{kind}-{checksum(source)}"
        with suppress(OSError):
            stored = path.read_bytes()
            if hashlib.sha256(result := stored[32:]).digest() == stored[:32]:
                with suppress(OSError):
                    os.utime(str(path))
                return result
        result = make()
        if most_bytes and (path.parent, kind, most_bytes) not in self._trimmed:
            self._trimmed.add((path.parent, kind, most_bytes))
            self._trim_cache(path.parent, kind, most_bytes)
        with suppress(GameError):
            write_files([(path, hashlib.sha256(result).digest() + result)], durable=False)
        return result

    def _trim_cache(self, folder: HostPath, kind: str, most_bytes: int) -> None:
        of_kind = (path for path in folder.children() if path.name.startswith(f"{kind}-"))
        files = [(status, path) for path in of_kind if (status := path.status())]
        for status, path in sorted(files, key=lambda file: -file[0].modified):
            if (most_bytes := most_bytes - status.size) < 0:
                remove_quietly([path])

    def region(self) -> str:
        name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG"))), "")
        if not name and sys.platform == "win32":
            import ctypes

            buffer = ctypes.create_unicode_buffer(85)
            ctypes.windll.kernel32.GetUserDefaultLocaleName(buffer, len(buffer))
            name = buffer.value
        match = re.search(r"[_-]([A-Z]{2})\b", name)
        return match[1] if match else ""

    def download(self, address: str, seconds: float, most_bytes: int) -> HttpReply:
        from cardgen.host.network import download

        return download(address, seconds, most_bytes)


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # A link that leads round in a ring.
        return False


THIS_COMPUTER = LocalHost()
