"""A Host with no disk, no threads and no network, which keeps its files in memory."""

import errno
import io
import os
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from itertools import count
from pathlib import PurePath
from typing import BinaryIO, NamedTuple

from cardgen.core.diagnostics import InputError
from cardgen.host import bundled
from cardgen.host.confined_files import ConfinedFile
from cardgen.host.interface import FileStatus, FolderEntry, Host, HostPath, HttpReply
from cardgen.host.local import THIS_COMPUTER
from cardgen.host.workers import Workers

_WORKING_FOLDER = PurePath("/home")


class _StoredFile(NamedTuple):
    data: bytes
    version: int


class MemoryHost(Host):
    """A host whose files are in a dict. It also shows the bundled games and assets, read-only."""

    def __init__(self) -> None:
        self.workers = Workers()
        self._files: dict[PurePath, _StoredFile] = {}
        self._folders = {_WORKING_FOLDER, *_WORKING_FOLDER.parents}
        self._versions = count(1)

    def status(self, path: str, follow_links: bool = True) -> FileStatus:
        if bundled.is_package_data(absolute := self._absolute(path)):
            return THIS_COMPUTER.status(str(absolute), follow_links)
        if absolute in self._folders:
            return FileStatus("folder", 0, 0, 0, absolute)
        data, version = self._file(path)
        return FileStatus("file", len(data), version, version, absolute)

    def entries(self, folder: str) -> list[FolderEntry]:
        if bundled.is_package_data(absolute := self._absolute(folder)):
            return THIS_COMPUTER.entries(str(absolute))
        if absolute not in self._folders:
            raise _os_error(errno.ENOTDIR if absolute in self._files else errno.ENOENT, folder)
        inside = (
            path for path in (*self._folders, *self._files) if path.parent == absolute != path
        )
        return [FolderEntry(path.name, path in self._folders) for path in inside]

    def resolve(self, path: str) -> str:
        return str(self._absolute(path))

    def open(self, path: str) -> BinaryIO:
        if bundled.is_package_data(absolute := self._absolute(path)):
            return THIS_COMPUTER.open(str(absolute))
        return io.BytesIO(self._file(path).data)

    def create(self, path: str, data: bytes, durable: bool = False) -> None:
        if (absolute := self._place_for_file(path)) in self._files:
            raise _os_error(errno.EEXIST, path)
        self._files[absolute] = _StoredFile(data, next(self._versions))

    def check_writable(self, path: str) -> None:
        self._place_for_file(path)

    def rename(self, path: str, target: str) -> None:
        file, place = self._file(path), self._place_for_file(target)
        del self._files[self._absolute(path)]
        self._files[place] = file

    def remove(self, path: str) -> None:
        if (absolute := self._absolute(path)) not in self._folders:
            self._file(path)
            del self._files[absolute]
        elif self.entries(path):
            raise _os_error(errno.ENOTEMPTY, path)
        else:
            self._folders.remove(absolute)

    def make_folder(self, path: str) -> None:
        folders = {absolute := self._absolute(path), *absolute.parents}
        if bundled.is_package_data(absolute):
            raise _os_error(errno.EROFS, path)
        if not folders.isdisjoint(self._files):
            raise _os_error(errno.ENOTDIR, path)
        self._folders |= folders

    def on_disk(self, contents: Sequence[bytes]) -> AbstractContextManager[list[str]]:
        raise InputError("no-disk")

    @property
    def settings_folder(self) -> HostPath:
        return self.path("/settings")

    @property
    def cache_folder(self) -> HostPath:
        return self.path("/cache")

    @property
    def downloads_folder(self) -> HostPath:
        return self.path("/downloads")

    def cached(
        self, kind: str, source: bytes, make: Callable[[], bytes], most_bytes: int = 0
    ) -> bytes:
        """Keep nothing, since memory is what such a host is short of."""
        return make()

    def region(self) -> str:
        return ""

    def download(self, address: str, seconds: float, most_bytes: int) -> HttpReply:
        raise InputError("no-network")

    def _absolute(self, path: str) -> PurePath:
        return PurePath(os.path.normpath(_WORKING_FOLDER / path))

    def _file(self, path: str) -> _StoredFile:
        if (absolute := self._absolute(path)) not in self._files:
            raise _os_error(errno.EISDIR if absolute in self._folders else errno.ENOENT, path)
        return self._files[absolute]

    def _place_for_file(self, path: str) -> PurePath:
        if (absolute := self._absolute(path)) in self._folders:
            raise _os_error(errno.EISDIR, path)
        if bundled.is_package_data(absolute):
            raise _os_error(errno.EROFS, path)
        if absolute.parent not in self._folders:
            raise _os_error(errno.ENOENT, path)
        return absolute


def file_in_memory(name: str, data: bytes) -> ConfinedFile:
    """Return a file that is stored nowhere, for code that reads only Files."""
    host = MemoryHost()
    path = host.path("file").resolve()
    host.create(str(path), data)
    return ConfinedFile(path, path.parent, name)


def _os_error(number: int, path: str) -> OSError:
    return OSError(number, os.strerror(number), path)
