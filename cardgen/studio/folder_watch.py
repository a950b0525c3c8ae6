"""Notice which of a game's files have changed, and keep who changed each."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

# The author of a change that did not come through the studio.
OUTSIDE = ""
_MOST_FILES = 30_000


class FolderWatch:
    """It looks when it is asked to, so that no request can come between a save and its notice."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self._folders = folders
        self._stamps = self._stamps_now()
        self._changes: dict[str, dict[str, int]] = {}
        self.version = 0

    def look(self, written: Iterable[Path] = (), author: str = OUTSIDE) -> None:
        """`author` has just `written` some files. Any other change is from outside."""
        stamps, own = self._stamps_now(), set(map(str, written))
        changed = own | {path for path, _ in stamps.items() ^ self._stamps.items()}
        self._stamps, self.version = stamps, self.version + bool(changed)
        for path in changed:
            self._changes.setdefault(path, {})[author if path in own else OUTSIDE] = self.version

    def changed_by_another(self, path: Path, author: str, since: int) -> bool:
        changes = self._changes.get(str(path), {})
        return any(other != author and version > since for other, version in changes.items())

    def _stamps_now(self) -> dict[str, tuple[int, ...]]:
        stamps: dict[str, tuple[int, ...]] = {}
        for path in islice(
            (path for each in self._folders for path in _files_in(each)), _MOST_FILES
        ):
            with suppress(OSError):
                status = os.stat(path)  # noqa: PTH116 A Path for each file would triple the time.
                stamps[path] = status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
        return stamps


def _files_in(root: Path) -> Iterator[str]:
    for folder, inner, names in os.walk(root):
        skipped = ("output",) if folder == str(root) else ()
        inner[:] = (name for name in inner if name[0] != "." and name not in skipped)
        yield from (folder + os.sep + name for name in names if name[0] != ".")
