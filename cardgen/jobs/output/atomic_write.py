"""Write a set of files all at once, or not at all."""

import errno
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from cardgen import interrupts
from cardgen.checksums import checksum
from cardgen.jobs.output.staging_folder import Stage, Sums, abandoned_stages
from cardgen.origins import Origin
from cardgen.problems import Fault, GameError, Problem, listing

Files = Iterable[tuple[str, bytes]]


def write_all(folder: Path, files: Files, check: Callable[[Sums], None] | None = None) -> Sums:
    """`check` sees what is about to go into place, and may refuse it by raising."""
    made = [path for path in (folder, *folder.parents) if not os.path.lexists(path)]
    stage, sums = Stage.inside(folder), {}
    try:
        stage.open()
        for index, (name, data) in enumerate(files):
            interrupts.check()
            stage.new(index).write_bytes(data)
            sums[name] = checksum(data)
        if check:
            check(sums)
        with interrupts.put_off() as signals:
            interrupts.check()
            try:
                stage.swap_in(sums, stopped=lambda: bool(signals))
            finally:
                stage.clear()
        return sums
    except OSError as error:
        raise _unwritten(error, stage) from None
    finally:
        with interrupts.put_off():
            _tidy(stage, made)


def is_disk_full(error: OSError) -> bool:
    return error.errno in (errno.ENOSPC, errno.EDQUOT)


def write_fault(error: OSError) -> Fault:
    if is_disk_full(error):
        return Fault("the disk is full", "Free some space, or write to another disk.")
    remedy = "Close any program that has one of them open, or choose a folder that you may use."
    return Fault(f"the files cannot be written ({error.strerror or error})", remedy)


def _unwritten(error: OSError, stage: Stage) -> GameError:
    return GameError(write_fault(error).at(Origin(str(stage.folder))), *_left_behind(stage))


def _left_behind(stage: Stage) -> Iterator[Problem]:
    if stage.last_copies():
        cause = f"some earlier files could not be put back, and are kept in {stage.path.name}"
        yield Problem("note", cause, "The next run puts them back.", str(stage.folder))


def _tidy(stage: Stage, made: list[Path]) -> None:
    stage.clear()
    for path in made:
        with suppress(OSError):
            path.rmdir()


def mend(folder: Path) -> list[Problem]:
    """Undo what runs that were killed have left in the folder, and say so."""
    with interrupts.put_off():
        return [_mended(stage) for stage in abandoned_stages(folder)]


def _mended(stage: Stage) -> Problem:
    done = "the folder is put back as it was" if stage.plan() else "its traces are cleared away"
    stage.undo()
    try:
        rescued = stage.rescue()
    except OSError as error:
        raise _unwritten(error, stage) from None
    stage.clear()
    kept = f"Files that could not go back in place are kept: {listing(rescued, 3)}."
    cause = f"an earlier run was cut short, and {done}"
    return Problem("note", cause, kept if rescued else "Nothing is lost.", str(stage.folder))
