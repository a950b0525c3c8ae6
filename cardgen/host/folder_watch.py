"""Notice which of a game's files have changed, and keep who changed each."""

import os
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from cardgen.host.interface import HostPath

# The author of a change that did not come through the studio.
OUTSIDE = ""
_MOST_FILES = 30_000


class FolderWatch:
    """It looks when it is asked to, so that no request can come between a save and its notice."""

    def __init__(self, folders: Sequence[HostPath]) -> None:
        self._folders = folders
        self._stamps = self._stamps_now()
        self._changes: dict[str, dict[str, int]] = {}
        self.version = 0

    def look(self, written: Iterable[HostPath] = (), author: str = OUTSIDE) -> None:
        """`author` has just `written` some files. Any other change is from outside."""
        stamps, own = self._stamps_now(), set(map(str, written))
        changed = own | {path for path, _ in stamps.items() ^ self._stamps.items()}
        self._stamps, self.version = stamps, self.version + bool(changed)
        for path in changed:
            self._changes.setdefault(path, {})[author if path in own else OUTSIDE] = self.version

    def changed_by_another(self, path: HostPath, author: str, since: int) -> bool:
        changes = self._changes.get(str(path), {})
        return any(other != author and version > since for other, version in changes.items())

    def _stamps_now(self) -> dict[str, Hashable]:
        return dict(islice(chain(*map(_stamps_in, self._folders)), _MOST_FILES))


def _stamps_in(root: HostPath) -> Iterator[tuple[str, Hashable]]:
    """Paths are plain strings here, since an object for each file would triple the time."""
    for name in root.walk(lambda path: path == "output" or "/." in f"/{path}"):
        path = str(root) + os.sep + name.replace("/", os.sep)
        with suppress(OSError):
            yield path, root.host.status(path).stamp
