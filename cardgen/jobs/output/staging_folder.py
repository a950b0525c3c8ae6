"""The hidden folder where new files wait, and where those that they replace wait until the end.

It lies inside the output folder, so that each move is only a rename. Its plan says which file is
which, so that a later run can undo what a killed one left half done.
"""

import json
import os
import shutil
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from cardgen.checksums import holds

# Each file's name in the folder, and its SHA-256.
Sums = Mapping[str, str]

RESCUED = "recovered"
_PREFIX, _PLAN, _DONE = ".cardgen-", "plan.json", "done"
_open_here: set[str] = set()


@dataclass(frozen=True)
class StagingFolder:
    path: Path

    @classmethod
    def inside(cls, folder: Path) -> "StagingFolder":
        # Not a tempfile folder: on Windows, files would keep its private access rights.
        return cls(folder / f"{_PREFIX}{os.getpid()}-{os.urandom(4).hex()}")

    @property
    def folder(self) -> Path:
        return self.path.parent

    def new(self, index: int) -> Path:
        return self.path / f"new-{index}"

    def old(self, index: int) -> Path:
        return self.path / f"old-{index}"

    def open(self) -> None:
        _open_here.add(self.path.name)
        self.path.mkdir(parents=True)

    def swap_in(self, sums: Sums, stopped: Callable[[], bool]) -> None:
        if taken := [name for name in sums if (self.folder / name).is_dir()]:
            raise OSError(f"{taken[0]} is a folder")
        (self.path / _PLAN).write_text(json.dumps(sums), encoding="utf-8")
        try:
            for index, path in enumerate(self.folder / name for name in sums):
                path.parent.mkdir(parents=True, exist_ok=True)
                self._swap(index, path)
                if stopped():
                    raise KeyboardInterrupt
            (self.path / _PLAN).rename(self.path / _DONE)
        except BaseException:
            self.undo()
            raise

    def _swap(self, index: int, path: Path) -> None:
        try:
            if os.path.lexists(path):
                path.replace(self.old(index))
            self.new(index).replace(path)
        except OSError as error:
            # Whichever move failed, this is the file that the user knows.
            raise OSError(error.errno, error.strerror or str(error), str(path)) from error

    def plan(self) -> Sums:
        """A folder may come from a stranger, so a plan that reaches outside it is no plan."""
        with suppress(OSError, ValueError, TypeError):
            plan, root = dict(json.loads((self.path / _PLAN).read_bytes())), self.folder.resolve()
            if all((root / name).parent.resolve().is_relative_to(root) for name in plan):
                return plan
        return {}

    def undo(self) -> None:
        """As far as it can. It may be stopped at any point, and run again."""
        for index, (name, digest) in enumerate(self.plan().items()):
            path, old, new = self.folder / name, self.old(index), self.new(index)
            with suppress(OSError):
                if not new.exists() and holds(path, digest):
                    path.replace(new)
                if os.path.lexists(old) and not os.path.lexists(path):
                    old.replace(path)
                if path.parent != self.folder:
                    path.parent.rmdir()

    def unrestored_originals(self) -> list[Path]:
        """The earlier files in it that nothing has finally replaced."""
        return [] if (self.path / _DONE).exists() else sorted(self.path.glob("old-*"))

    def rescue(self) -> list[str]:
        """Move files whose places are taken, or not known, to where the user can see them."""
        names = {self.old(index): Path(name).name for index, name in enumerate(self.plan())}
        rescued = []
        for old in self.unrestored_originals():
            places = (f"{RESCUED}/{number}-{names.get(old, old.name)}" for number in count(1))
            rescued.append(next(name for name in places if not os.path.lexists(self.folder / name)))
            (self.folder / RESCUED).mkdir(exist_ok=True)
            old.replace(self.folder / rescued[-1])
        return rescued

    def clear(self) -> None:
        """Delete it, unless it holds originals. The plan goes first, so none is half followed."""
        _open_here.discard(self.path.name)
        with suppress(OSError):
            if not self.unrestored_originals():
                (self.path / _PLAN).unlink(missing_ok=True)
                for old in self.path.glob("old-*"):
                    old.unlink()
                shutil.rmtree(self.path)


def abandoned_in(folder: Path) -> list[StagingFolder]:
    found = (path for path in sorted(folder.glob(f"{_PREFIX}*")) if not path.is_symlink())
    return [StagingFolder(path) for path in found if path.is_dir() and _is_abandoned(path)]


def _is_abandoned(staging: Path) -> bool:
    """Its run has ended, though a younger process may have that run's number by now."""
    import psutil

    number = staging.name.removeprefix(_PREFIX).rpartition("-")[0]
    if not number.isdecimal() or int(number) == os.getpid():
        return staging.name not in _open_here
    try:
        process = psutil.Process(int(number))
        ended = process.status() == psutil.STATUS_ZOMBIE
        return bool(ended or process.create_time() > staging.stat().st_mtime + 2)
    except (psutil.Error, OSError, OverflowError):
        return True
