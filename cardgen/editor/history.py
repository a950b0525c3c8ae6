"""Write an edit's files, and keep just what is needed to put back their exact bytes."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from cardgen.core.checksums import checksum
from cardgen.core.diagnostics import GameError, InputError
from cardgen.host.interface import HostPath
from cardgen.host.safe_write import remove_quietly, write_files

# What files are to hold. None stands for no file.
Contents = Mapping[HostPath, bytes | None]


class Patch(NamedTuple):
    """A change to one file: keep `head` and `tail` bytes at its ends, and put `middle` between.

    It applies only to a file with the checksum `expected`. None in either stands for no file.
    """

    path: HostPath
    expected: str | None
    head: int
    middle: bytes | None
    tail: int

    @classmethod
    def between(cls, path: HostPath, old: bytes | None, new: bytes | None) -> "Patch":
        if old is None or new is None:
            return cls(path, _checksum(old), 0, new, 0)
        head = _common_prefix_length(old, new)
        tail = _common_prefix_length(old[head:][::-1], new[head:][::-1])
        return cls(path, _checksum(old), head, new[head : len(new) - tail], tail)

    def patched_content(self) -> bytes | None:
        old = _read(self.path)
        if _checksum(old) != self.expected:
            raise InputError("history-file-changed", name=self.path.name)
        if old is None or self.middle is None:
            return self.middle
        return old[: self.head] + self.middle + old[len(old) - self.tail :]


def patched_contents(patches: Sequence[Patch]) -> Contents:
    return {patch.path: patch.patched_content() for patch in patches}


def write(contents: Contents) -> list[Patch]:
    """Write all the files that differ, or none of them. Return the patches that undo that."""
    before = {path: _read(path) for path in contents}
    changed = [path for path in contents if contents[path] != before[path]]
    try:
        write_files((path, contents[path]) for path in changed)
    except GameError as error:
        # On Windows, a program that is only reading a file can stop its rename, after the others'.
        with suppress(GameError, OSError):
            write_files((path, before[path]) for path in changed if _read(path) != before[path])
        raise InputError(error.diagnostics[0].message) from None
    # Undoing the first upload also takes away the folder that was made for it.
    remove_quietly(path.parent for path in changed if contents[path] is None)
    return [Patch.between(path, contents[path], before[path]) for path in reversed(changed)]


def _read(path: HostPath) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _checksum(data: bytes | None) -> str | None:
    return None if data is None else checksum(data)


def _common_prefix_length(one: bytes, other: bytes) -> int:
    last_indexes = range(min(len(one), len(other)))
    return bisect_left(last_indexes, True, key=lambda last: not one.startswith(other[: last + 1]))
