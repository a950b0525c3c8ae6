"""Write an edit's files, and keep just what is needed to put back their exact bytes."""

from bisect import bisect_left
from collections.abc import Mapping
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

    It turns a file with the checksum `expected` into one with the checksum `result`. None stands
    for no file.
    """

    expected: str | None
    result: str | None
    head: int
    middle: bytes | None
    tail: int

    @classmethod
    def between(cls, old: bytes | None, new: bytes | None) -> "Patch":
        checksums = checksum_of(old), checksum_of(new)
        if old is None or new is None:
            return cls(*checksums, 0, new, 0)
        head = _common_prefix_length(old, new)
        tail = _common_prefix_length(old[head:][::-1], new[head:][::-1])
        return cls(*checksums, head, new[head : len(new) - tail], tail)

    def applied_to(self, path: HostPath) -> bytes | None:
        """Return what a file is to hold. It may hold that already, as after a kill in mid-edit."""
        content = read(path)
        if checksum_of(content) == self.expected:
            if content is None or self.middle is None:
                content = self.middle
            else:
                content = content[: self.head] + self.middle + content[len(content) - self.tail :]
        if checksum_of(content) != self.result:
            raise InputError("history-file-changed", names=[path.name])
        return content


def patched_contents(patches: Mapping[HostPath, Patch]) -> Contents:
    return {path: patch.applied_to(path) for path, patch in patches.items()}


def write_contents(contents: Contents) -> list[HostPath]:
    """Write all the files that differ, or none of them. Return those that were written."""
    before = {path: read(path) for path in contents}
    changed = [path for path in contents if contents[path] != before[path]]
    try:
        write_files((path, contents[path]) for path in changed)
    except GameError as error:
        # On Windows, a program that is only reading a file can stop its rename, after the others'.
        with suppress(GameError, OSError):
            write_files((path, before[path]) for path in changed if read(path) != before[path])
        raise InputError(error.diagnostics[0].message) from None
    # Undoing the first upload also takes away the folder that was made for it.
    remove_quietly(path.parent for path in changed if contents[path] is None)
    return changed


def read(path: HostPath) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def checksum_of(data: bytes | None) -> str | None:
    return None if data is None else checksum(data)


def _common_prefix_length(one: bytes, other: bytes) -> int:
    last_indexes = range(min(len(one), len(other)))
    return bisect_left(last_indexes, True, key=lambda last: not one.startswith(other[: last + 1]))
