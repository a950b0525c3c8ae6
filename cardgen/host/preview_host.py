"""A Host that shows a folder which has not been written anywhere."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import PurePath
from typing import BinaryIO

from cardgen.host.interface import FileStatus, Host, HostPath
from cardgen.host.memory import MemoryHost


class PreviewHost(MemoryHost):
    """A host with `files` in its `folder`, and with the cores and the cache of a `real` one.

    A file that is given as a path stays where it is, so that large pictures take no memory.
    """

    def __init__(self, real: Host, files: Mapping[str, bytes | HostPath]) -> None:
        super().__init__()
        self._real, self.workers = real, real.workers
        self.folder = self.path("game").resolve()
        self._elsewhere: dict[PurePath, HostPath] = {}
        for name, content in files.items():
            path = self.folder / name
            self.make_folder(str(path.parent))
            self.create(str(path), content if isinstance(content, bytes) else b"")
            if isinstance(content, HostPath):
                self._elsewhere[path.pure] = content

    def status(self, path: str, follow_links: bool = True) -> FileStatus:
        if file := self._elsewhere.get(self._absolute(path)):
            return file.host.status(str(file))
        return super().status(path, follow_links)

    def open(self, path: str) -> BinaryIO:
        file = self._elsewhere.get(self._absolute(path))
        return file.open() if file else super().open(path)

    def on_disk(self, contents: Sequence[bytes]) -> AbstractContextManager[list[str]]:
        return self._real.on_disk(contents)

    def cached(
        self, kind: str, source: bytes, make: Callable[[], bytes], most_bytes: int = 0
    ) -> bytes:
        return self._real.cached(kind, source, make, most_bytes)

    def region(self) -> str:
        return self._real.region()
