"""Write a set of files all at once, or not at all."""

import errno
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from cardgen import interrupts
from cardgen.checksums import checksum
from cardgen.jobs.output.staging_folder import RESCUED, StagingFolder, Sums, abandoned_in
from cardgen.origins import Origin
from cardgen.phrases import listing
from cardgen.problems import Fault, GameError, Problem

Files = Iterable[tuple[str, bytes]]


def write_all(folder: Path, files: Files, finish: Callable[[Sums], Files] = lambda _: ()) -> Sums:
    """Write the files, and give their checksums.

    `finish` sees what is about to go into place. It may refuse that by raising, or add more.
    """
    made = [path for path in (folder, *folder.parents) if not os.path.lexists(path)]
    staging = StagingFolder.inside(folder)
    try:
        staging.open()
        sums = _staged(staging, files, 0)
        refuse_links_out_of(folder, dict.fromkeys(Path(name).parent for name in sums))
        added = _staged(staging, finish(sums), len(sums))
        with interrupts.put_off() as signals:
            interrupts.check()
            try:
                staging.swap_in(sums | added, stopped=lambda: bool(signals))
            finally:
                staging.clear()
        return sums
    except OSError as error:
        raise _unwritten(error, staging) from None
    finally:
        with interrupts.put_off():
            _tidy(staging, made)


def _staged(staging: StagingFolder, files: Files, first: int) -> dict[str, str]:
    sums = {}
    for index, (name, data) in enumerate(files, first):
        interrupts.check()
        staging.new(index).write_bytes(data)
        sums[name] = checksum(data)
    return sums


def refuse_links_out_of(folder: Path, inner: Iterable[Path]) -> None:
    """Refuse `inner` folders that lie elsewhere in truth, as a stranger's link may make them."""
    root = os.path.realpath(folder)
    for path in (folder / each for each in inner):
        if not Path(target := os.path.realpath(path)).is_relative_to(root):
            cause = f"a link on this path leads out of {root}, to {target}"
            remedy = "Delete the link, or name the folder that you mean with --out."
            raise GameError(Problem("error", cause, remedy, str(path)))


def is_disk_full(error: OSError) -> bool:
    return error.errno in (errno.ENOSPC, errno.EDQUOT)


def write_fault(error: OSError) -> Fault:
    if is_disk_full(error):
        return Fault("the disk is full", "Free some space, or write to another disk.")
    remedy = "Close any program that has one of them open, or choose a folder that you may use."
    return Fault(f"the files cannot be written ({error.strerror or error})", remedy)


def _unwritten(error: OSError, staging: StagingFolder) -> GameError:
    path = Path(error.filename or staging.path)
    if path.is_file() and not path.is_relative_to(staging.path) and not is_disk_full(error):
        cause = f"{path.name} cannot be replaced ({error.strerror})"
        fault = Fault(cause, "Close the program that has it open, such as a PDF viewer.")
    else:
        fault = write_fault(error)
    return GameError(fault.as_problem(Origin(str(staging.folder))), *_left_behind(staging))


def _left_behind(staging: StagingFolder) -> Iterator[Problem]:
    if staging.unrestored_originals():
        cause = f"some earlier files could not be put back, and are kept in {staging.path.name}"
        yield Problem("note", cause, "The next run puts them back.", str(staging.folder))


def _tidy(staging: StagingFolder, made: list[Path]) -> None:
    staging.clear()
    for path in made:
        with suppress(OSError):
            path.rmdir()


def mend(folder: Path) -> list[Problem]:
    """Undo what runs that were killed have left in the folder, and say so."""
    with interrupts.put_off():
        return [_mended(staging) for staging in abandoned_in(folder)]


def _mended(staging: StagingFolder) -> Problem:
    done = "the folder is put back as it was" if staging.plan() else "its traces are cleared away"
    refuse_links_out_of(staging.folder, [Path(RESCUED)])
    staging.undo()
    try:
        rescued = staging.rescue()
    except OSError as error:
        raise _unwritten(error, staging) from None
    staging.clear()
    kept = f"Files that could not go back in place are kept: {listing(rescued, 3)}."
    cause = f"an earlier run was cut short, and {done}"
    return Problem("note", cause, kept if rescued else "Nothing is lost.", str(staging.folder))
