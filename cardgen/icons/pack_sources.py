"""The files that a pack comes in: a folder, a ZIP or uploads, all held to the limits."""

import io
import zlib
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import islice
from pathlib import PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from cardgen.core import limits
from cardgen.core.diagnostics import InputError
from cardgen.host.interface import HostPath

_ZIP_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


class SourceFile(NamedTuple):
    """A file that is not read until it is wanted."""

    path: PurePosixPath
    size: int
    read: Callable[[], bytes]


class PackSource(NamedTuple):
    """`name` is that of the file or folder that the user gave."""

    name: str
    files: list[SourceFile]


def source_at(path: HostPath) -> PackSource:
    if path.is_dir():
        names = list(islice(path.walk(_is_hidden), limits.ICON_PACK_FILES + 1))
        _check_file_count(path.name, len(names))
        return PackSource(path.resolve().name, _on_disk(path, names))
    if not path.is_file():
        raise InputError("icon-pack-missing", path=str(path))
    file = path.resolve()
    beside = ["info.json"] if file.suffix.lower() == ".json" else []
    return _opened(PackSource(path.name, _on_disk(file.parent, [file.name, *beside])))


def source_of(uploads: Mapping[str, bytes]) -> PackSource:
    """Take files by their paths, as a browser gives those of a chosen folder."""
    paths = {path.replace("\\", "/"): data for path, data in uploads.items()}
    files = [
        SourceFile(PurePosixPath(path), len(data), partial(bytes, data))
        for path, data in sorted(paths.items())
        if not _is_hidden(path)
    ]
    tops = {file.path.parts[0] for file in files}
    return _opened(PackSource(tops.pop() if len(tops) == 1 else "icons", files))


def check_size(name: str, size: int) -> None:
    if size > limits.ICON_PACK_BYTES:
        megabytes = limits.ICON_PACK_BYTES // limits.MEGABYTE
        raise InputError("icon-pack-too-large", name=name, megabytes=megabytes)


def check_icon_count(name: str, count: int) -> None:
    if count > limits.ICONS_IN_A_PACK:
        raise InputError("icon-pack-too-many", name=name, most=limits.ICONS_IN_A_PACK)


def _check_file_count(name: str, count: int) -> None:
    if count > limits.ICON_PACK_FILES:
        raise InputError("icon-pack-too-many-files", name=name, most=limits.ICON_PACK_FILES)


def _is_hidden(path: str) -> bool:
    parts = PurePosixPath(path).parts
    return not parts or any(part.startswith(".") or part == "__MACOSX" for part in parts)


def _on_disk(folder: HostPath, names: Iterable[str]) -> list[SourceFile]:
    """Leave out links, which could lead from a stranger's folder to any file of the user's."""
    found = ((name, (folder / name).status(follow_links=False)) for name in dict.fromkeys(names))
    return [
        SourceFile(PurePosixPath(name), status.size, partial(_read_file, folder / name))
        for name, status in found
        if status and status.kind == "file"
    ]


def _read_file(path: HostPath) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        raise InputError("icon-file-unreadable", name=path.name) from None


def _opened(source: PackSource) -> PackSource:
    """Look inside a source that is one ZIP."""
    if [file.path.suffix.lower() for file in source.files] != [".zip"]:
        return source
    check_size(source.name, source.files[0].size)
    data = source.files[0].read()
    # Listing a million entries would take seconds, and each begins with this mark.
    _check_file_count(source.name, data.count(b"PK\x01\x02"))
    try:
        archive = ZipFile(io.BytesIO(data))
    except _ZIP_DAMAGE:
        raise InputError("icon-pack-not-a-zip", name=source.name) from None
    members = {member.filename.replace("\\", "/"): member for member in archive.infolist()}
    files = [
        SourceFile(PurePosixPath(path), member.file_size, partial(_unpacked, archive, member))
        for path, member in sorted(members.items())
        if not path.endswith("/") and not _is_hidden(path)
    ]
    return PackSource(source.name, files)


def _unpacked(archive: ZipFile, member: ZipInfo) -> bytes:
    """Unpack no more than the ZIP declared. Only these two methods can be stopped there."""
    unreadable = InputError("icon-file-unreadable", name=member.filename)
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise unreadable
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except _ZIP_DAMAGE:
        raise unreadable from None
