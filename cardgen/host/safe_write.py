"""The one way that files are written: all are made before any is renamed into its place."""

import errno
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from cardgen.core.diagnostics import Diagnostic, GameError
from cardgen.core.origins import Origin
from cardgen.host import signals
from cardgen.host.interface import HostPath

_PREFIX, _SUFFIX = ".cardgen-", ".tmp"
# A run that is still going has made its files more lately than this.
_ABANDONED_AFTER_SECONDS = 3600


def write_files(files: Iterable[tuple[HostPath, bytes | None]]) -> None:
    """Write each file, or delete it for None. No reader ever finds one half written.

    Nothing has changed if `files` raises, the disk is full, a file is locked or Ctrl-C comes.
    Only a kill or a failing disk in the instant of the renames can leave some old and some new.
    """
    staged: dict[HostPath, HostPath | None] = {}
    new_folders: list[HostPath] = []
    try:
        for path, data in files:
            signals.check()
            with _reporting(path):
                if data is not None:
                    new_folders += _missing_folders(path)
                    temporary = path.with_name(f"{_PREFIX}{secrets.token_hex(6)}{_SUFFIX}")
                    staged[path] = temporary
                    path.host.make_folder(str(path.parent))
                    path.host.append(str(temporary), data)
                elif path.exists(follow_links=False):
                    staged[path] = None
        for path in staged:
            with _reporting(path):
                _check_replaceable(path)
        with signals.defer_signals():
            signals.check()
            _put_in_place(staged)
    except BaseException:
        with signals.defer_signals():
            remove_quietly([*filter(None, staged.values()), *sorted(new_folders, reverse=True)])
        raise


def _missing_folders(path: HostPath) -> list[HostPath]:
    if path.parent.is_dir():
        return []
    return [folder for folder in path.parents if not folder.exists(follow_links=False)]


def _check_replaceable(path: HostPath) -> None:
    """Find out now what would stop a rename. A link is replaced, and never followed."""
    status = path.status(follow_links=False)
    if status and status.kind == "folder":
        raise GameError(Diagnostic.error("folder-in-the-way", _folder_of(path), name=path.name))
    if status and status.kind == "file":
        path.host.check_writable(str(path))


def _put_in_place(staged: dict[HostPath, HostPath | None]) -> None:
    for path, temporary in staged.items():
        with _reporting(path):
            if temporary:
                path.host.rename(str(temporary), str(path))
            else:
                path.host.remove(str(path))


def remove_abandoned_files(beside: HostPath) -> None:
    """Delete what killed runs left in the folder of a file that has just been written."""
    if now := beside.status():
        oldest = now.modified - _ABANDONED_AFTER_SECONDS
        names = (path for path in beside.parent.children() if path.name.startswith(_PREFIX))
        ours = ((path, path.status(False)) for path in names if path.suffix == _SUFFIX)
        remove_quietly(path for path, status in ours if status and status.modified < oldest)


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
def _reporting(path: HostPath) -> Iterator[None]:
    """Report an OSError under the name that the user knows, and never a temporary file's."""
    try:
        yield
    except OSError as error:
        folder, reason = _folder_of(path), error.strerror or str(error)
        if is_disk_full(error):
            found = Diagnostic.error("disk-full", folder)
        elif path.is_file():
            found = Diagnostic.error("file-not-replaced", folder, name=path.name, reason=reason)
        else:
            found = Diagnostic.error("files-not-written", folder, reason=reason)
        raise GameError(found) from None


def _folder_of(path: HostPath) -> Origin:
    return Origin(str(path.parent))
