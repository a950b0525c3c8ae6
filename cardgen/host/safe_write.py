"""The one way that files are written: all are made before any is renamed into its place."""

import errno
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from cardgen.core.diagnostics import Diagnostic, GameError
from cardgen.core.origins import Origin
from cardgen.host.interface import HostPath
from cardgen.host.signals import defer_signals, raise_if_interrupted

_PREFIX, _SUFFIX = ".cardgen-", ".tmp"
# A run that is still going has made its files more lately than this.
_ABANDONED_AFTER_SECONDS = 3600


class FileBatch:
    """Files that are written together, so that no reader ever finds one half written.

    Each goes to a temporary file beside its place, until `commit` renames them all. Leaving the
    `with` block takes away what has not been committed, so a full disk, a locked file or Ctrl-C
    changes nothing. Only a kill or a failing disk during the renames leaves some old and some new.

    `durable` files are on the disk before they are renamed, so a power cut cannot leave one empty.
    That is slow, and is not needed for what cardgen can make again.
    """

    def __init__(self, durable: bool) -> None:
        self._durable = durable
        # Each file's place and its temporary file, which is None if the file is to be deleted.
        self._staged: list[tuple[HostPath, HostPath | None]] = []
        self._new_folders: list[HostPath] = []

    def __enter__(self) -> "FileBatch":
        return self

    def __exit__(self, *exception: object) -> None:
        if self._staged or self._new_folders:
            with defer_signals():
                remove_quietly(temporary for _, temporary in self._staged if temporary)
                # A path with ".." in it may turn out to name a file that was there all along.
                remove_quietly(filter(HostPath.is_dir, sorted(self._new_folders, reverse=True)))

    def add(self, path: HostPath, data: bytes, *, first: bool = False) -> None:
        """Stage a file. Files are renamed in the order of adding, unless one is to be `first`."""
        raise_if_interrupted()
        temporary = path.with_name(f"{_PREFIX}{secrets.token_hex(6)}{_SUFFIX}")
        self._staged.insert(0 if first else len(self._staged), (path, temporary))
        with reporting_write_errors(path):
            if not path.parent.is_dir():
                self._new_folders += (p for p in path.parents if not p.exists(follow_links=False))
                path.host.make_folder(str(path.parent))
            path.host.create(str(temporary), data, self._durable)

    def delete(self, path: HostPath) -> None:
        if path.exists(follow_links=False):
            self._staged.append((path, None))

    def commit(self, then_remove: Iterable[HostPath] = ()) -> None:
        """Put every file in its place, once it is known that none is locked.

        The files in `then_remove` are deleted in the same step, as far as that is possible.
        """
        for path, _ in self._staged:
            with reporting_write_errors(path):
                _check_replaceable(path)
        with defer_signals():
            raise_if_interrupted()
            for path, temporary in self._staged:
                with reporting_write_errors(path):
                    if temporary:
                        path.host.rename(str(temporary), str(path))
                    else:
                        path.host.remove(str(path))
            self._staged, self._new_folders = [], []
            remove_quietly(then_remove)


def write_files(files: Iterable[tuple[HostPath, bytes | None]], durable: bool = True) -> None:
    """Write each file, or delete it for None, in one batch. Nothing changes if `files` raises."""
    with FileBatch(durable) as batch:
        for path, data in files:
            if data is None:
                batch.delete(path)
            else:
                batch.add(path, data)
        batch.commit()


def _check_replaceable(path: HostPath) -> None:
    """Find out now what would stop a rename. A link is replaced, and never followed."""
    status = path.status(follow_links=False)
    if status and status.kind == "folder":
        origin = Origin(str(path.parent))
        raise GameError(Diagnostic.error("folder-in-the-way", origin, name=path.name))
    if status and status.kind == "file":
        path.host.check_writable(str(path))


def remove_abandoned_files(beside: HostPath) -> None:
    """Delete the temporary files that killed runs left beside a file that has just been written.

    That file tells the time, since a network drive's clock may differ from this computer's.
    """
    if just_written := beside.status():
        oldest = just_written.modified - _ABANDONED_AFTER_SECONDS
        for path in beside.parent.children():
            is_temporary = path.name.startswith(_PREFIX) and path.suffix == _SUFFIX
            if is_temporary and (status := path.status(False)) and status.modified < oldest:
                remove_quietly([path])


def remove_quietly(paths: Iterable[HostPath]) -> None:
    """Delete files and empty folders, as far as that is possible."""
    for path in paths:
        with suppress(OSError):
            path.host.remove(str(path))


def remove_folder(folder: HostPath) -> None:
    """Delete one of cardgen's own folders with all that is in it, as far as that is possible."""
    if folder.is_dir() and not folder.is_symlink():
        for child in folder.children():
            remove_folder(child)
    remove_quietly([folder])


def refuse_links_out_of(folder: HostPath, inner: Iterable[HostPath]) -> None:
    """Refuse `inner` folders that really lie outside `folder`, as a stranger's link can cause."""
    root = folder.resolve()
    for path in inner:
        if not (target := path.resolve()).is_relative_to(root):
            origin = Origin(str(path))
            raise GameError(Diagnostic.error("link-leads-out", origin, root=root, target=target))


def is_disk_full(error: OSError) -> bool:
    return error.errno in (errno.ENOSPC, errno.EDQUOT)


@contextmanager
def reporting_write_errors(path: HostPath) -> Iterator[None]:
    """Report an OSError under the name that the user knows, and never a temporary file's."""
    try:
        yield
    except OSError as error:
        origin, reason = Origin(str(path.parent)), error.strerror or str(error)
        if is_disk_full(error):
            diagnostic = Diagnostic.error("disk-full", origin)
        elif path.is_file():
            name = path.name
            diagnostic = Diagnostic.error("file-not-replaced", origin, name=name, reason=reason)
        else:
            diagnostic = Diagnostic.error("files-not-written", origin, reason=reason)
        raise GameError(diagnostic) from None
