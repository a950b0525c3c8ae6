"""Write an edit's files, and keep just what is needed to put back their exact bytes."""

import errno
import os
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cardgen.checksums import checksum
from cardgen.jobs.output.atomic_write import is_disk_full, write_fault
from cardgen.problems import Fault

# What files are to hold. None stands for no file.
Contents = Mapping[Path, bytes | None]


class Patch(NamedTuple):
    """For a file whose checksum is `expected`: what goes between its `head` and its `tail`."""

    path: Path
    expected: str | None
    head: int
    middle: bytes | None
    tail: int

    def result(self) -> bytes | None:
        now = _held_by(self.path)
        if (None if now is None else checksum(now)) != self.expected:
            cause = f"{self.path.name} has been changed outside the studio since that edit"
            raise Fault(cause, "It is left as it is, so that nothing is lost.")
        if now is None or self.middle is None:
            return self.middle
        return now[: self.head] + self.middle + now[len(now) - self.tail :]


def results_of(patches: Sequence[Patch]) -> Contents:
    return {patch.path: patch.result() for patch in patches}


def write(contents: Contents) -> list[Patch]:
    """All of them or none. Gives the patches that undo it, for the files that it changed."""
    before = {path: _held_by(path) for path in contents}
    written: list[Path] = []
    try:
        for path in (path for path in contents if contents[path] != before[path]):
            _replace(path, contents[path])
            written.append(path)
    except OSError as error:
        for done in written:
            with suppress(OSError):
                _replace(done, before[done])
        cause = f"{path.name} cannot be written ({error.strerror})"
        remedy = "Close any program that has it open, and check that it is not read-only."
        raise (write_fault(error) if is_disk_full(error) else Fault(cause, remedy)) from None
    return [_patch(path, contents[path], before[path]) for path in reversed(written)]


def _held_by(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _patch(path: Path, now: bytes | None, wanted: bytes | None) -> Patch:
    expected = None if now is None else checksum(now)
    if now is None or wanted is None:
        return Patch(path, expected, 0, wanted, 0)
    head = _length_shared(now, wanted)
    tail = _length_shared(now[head:][::-1], wanted[head:][::-1])
    return Patch(path, expected, head, wanted[head : len(wanted) - tail], tail)


def _length_shared(one: bytes, other: bytes) -> int:
    return len(os.path.commonprefix([one, other]))  # noqa: RUF071 These are no paths.


def _replace(path: Path, data: bytes | None) -> None:
    """A reader finds the old file or the new one, and never half of either, or none."""
    if data is None:
        path.unlink()
        with suppress(OSError):
            path.parent.rmdir()
        return
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "it is read-only")
    path.parent.mkdir(parents=True, exist_ok=True)
    staged = path.with_name(f".{os.urandom(4).hex()}.tmp")
    try:
        staged.write_bytes(data)
        if path.exists():
            shutil.copymode(path, staged)
        staged.replace(path)
    finally:
        staged.unlink(missing_ok=True)
