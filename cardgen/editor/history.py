"""Write an edit's files, and keep just what is needed to put back their exact bytes."""

import os
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cardgen.core.checksums import checksum
from cardgen.core.diagnostics import GameError, InputError, worded_error
from cardgen.host.interface import HostPath
from cardgen.host.safe_write import remove_quietly, write_files

# What files are to hold. None stands for no file.
Contents = Mapping[HostPath, bytes | None]


class Patch(NamedTuple):
    """For a file whose checksum is `expected`: what goes between its `head` and its `tail`."""

    path: HostPath
    expected: str | None
    head: int
    middle: bytes | None
    tail: int

    def result(self) -> bytes | None:
        now = _held_by(self.path)
        if (None if now is None else checksum(now)) != self.expected:
            cause = f"{self.path.name} has been changed outside the studio since that edit"
            raise worded_error(cause, "It is left as it is, so that nothing is lost.")
        if now is None or self.middle is None:
            return self.middle
        return now[: self.head] + self.middle + now[len(now) - self.tail :]


def results_of(patches: Sequence[Patch]) -> Contents:
    return {patch.path: patch.result() for patch in patches}


def write(contents: Contents) -> list[Patch]:
    """All of them or none. Gives the patches that undo it, for the files that it changed."""
    before = {path: _held_by(path) for path in contents}
    written = [path for path in contents if contents[path] != before[path]]
    try:
        write_files((path, contents[path]) for path in written)
    except GameError as error:
        raise InputError(error.diagnostics[0].message) from None
    remove_quietly(path.parent for path in written if contents[path] is None)
    return [_patch(path, contents[path], before[path]) for path in reversed(written)]


def _held_by(path: HostPath) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _patch(path: HostPath, now: bytes | None, wanted: bytes | None) -> Patch:
    expected = None if now is None else checksum(now)
    if now is None or wanted is None:
        return Patch(path, expected, 0, wanted, 0)
    head = _length_shared(now, wanted)
    tail = _length_shared(now[head:][::-1], wanted[head:][::-1])
    return Patch(path, expected, head, wanted[head : len(wanted) - tail], tail)


def _length_shared(one: bytes, other: bytes) -> int:
    return len(os.path.commonprefix([one, other]))  # noqa: RUF071 These are no paths.
