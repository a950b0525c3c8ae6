"""Notice which of a game's files have changed, and remember who changed each."""

import os
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from cardgen.core.file_names import folded_name
from cardgen.host.interface import HostPath

# The author of a change that did not come through the studio.
OUTSIDE = ""
_MOST_FILES = 30_000


class FolderWatch:
    """The changes to some folders' files. `version` goes up with each scan that finds any.

    It scans when it is called, and not in the background, so no request can miss a save.
    """

    def __init__(self, folders: Sequence[HostPath]) -> None:
        self._folders = folders
        self._stamps = file_stamps(self._folders)
        # By folded path, since on a Mac a game may spell a file's name otherwise than the disk.
        self._changes: dict[str, dict[str, int]] = {}
        self.version = 0

    def scan(self, written: Iterable[HostPath] = (), author: str = OUTSIDE) -> None:
        """Find what has changed: the files that `author` has just `written`, or from outside."""
        stamps, own = file_stamps(self._folders), {folded_name(str(path)) for path in written}
        changed = own | {folded_name(path) for path, _ in stamps.items() ^ self._stamps.items()}
        self._stamps, self.version = stamps, self.version + bool(changed)
        for path in changed:
            self._changes.setdefault(path, {})[author if path in own else OUTSIDE] = self.version

    def changed_by_another(self, path: HostPath, author: str, since: int) -> bool:
        changes = self._changes.get(folded_name(str(path)), {})
        return any(other != author and version > since for other, version in changes.items())


def file_stamps(folders: Iterable[HostPath]) -> dict[str, Hashable]:
    """Return the stamp of each file that is watched, by its path."""
    return dict(islice(chain(*map(_stamps_in, folders)), _MOST_FILES))


def _stamps_in(root: HostPath) -> Iterator[tuple[str, Hashable]]:
    """Yield each file's path and stamp. A HostPath for each would triple the time."""
    for name in root.walk(lambda path: path == "output" or "/." in f"/{path}"):
        path = str(root) + os.sep + name.replace("/", os.sep)
        with suppress(OSError):
            yield path, root.host.status(path).stamp
