"""Hold the files that the page sends, in batches in cardgen's cache, until they are used."""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath

from cardgen.core import limits
from cardgen.core.diagnostics import InputError
from cardgen.core.file_kinds import (
    FONT_ENDINGS,
    PICTURE_ENDINGS,
    PICTURE_KINDS,
    TABLE_ENDINGS,
    unread_kind_error,
)
from cardgen.core.file_names import portable_name
from cardgen.host.confined_files import is_litter
from cardgen.host.interface import Host, HostPath
from cardgen.host.safe_write import remove_folder, write_files

# The folder of a batch that holds many pictures.
PICTURES = "pictures"
# The folder of a batch that holds an icon pack, as one file of any name.
ICON_PACK = "icon-pack"
_SIZE_LIMITS = {
    **dict.fromkeys(PICTURE_ENDINGS, limits.PICTURE_BYTES),
    ".svg": limits.SVG_BYTES,
    ".toml": limits.TEXT_FILE_BYTES,
    **dict.fromkeys(FONT_ENDINGS, limits.FONT_BYTES),
    **dict.fromkeys((*TABLE_ENDINGS, ".icc"), limits.TABLE_BYTES),
}


class Uploads:
    """The uploads of one run. The page names each batch, and a file's name may have folders."""

    def __init__(self, host: Host) -> None:
        self._folder = host.cache_folder.resolve() / f"uploads-{secrets.token_hex(6)}"

    def room_for(self, name: str) -> int:
        """Return how many bytes `add` takes of a file, so that a caller can stop reading there."""
        return 0 if _is_ignored(name) or _is_only_named(name) else _limit_for(name)

    def add(self, batch: str, name: str, data: bytes) -> None:
        if _is_ignored(name):
            return
        path = self.folder(batch) / _safe_path(name)
        if _is_only_named(name):
            data = b""
        elif len(data) > (limit := _limit_for(name)):
            raise InputError("upload-too-large", name=path.name, megabytes=limit // limits.MEGABYTE)
        write_files([(path, data)], durable=False)

    def single_file(self, batch: str) -> HostPath | None:
        """Return the file of a batch that has just one, as an edit's has."""
        return next((path for path in self.folder(batch).children() if path.is_file()), None)

    @contextmanager
    def consume(self, batch: str) -> Iterator[HostPath]:
        """Give a batch's folder, and delete it afterwards."""
        try:
            yield self.folder(batch)
        finally:
            self.discard(batch)

    def discard(self, batch: str) -> None:
        remove_folder(self.folder(batch))

    def clear(self) -> None:
        remove_folder(self._folder)

    def folder(self, batch: str) -> HostPath:
        return self._folder / re.sub("[^0-9a-f]", "", batch)[:32].rjust(32, "0")


def size_limit(name: str) -> int:
    """Return the most bytes that a file may have, by its ending. An unknown ending is refused."""
    if (ending := PurePath(name).suffix.lower()) not in _SIZE_LIMITS:
        unknown = InputError("upload-ending-unknown", name=name, picture_kinds=PICTURE_KINDS)
        raise unread_kind_error(name) or unknown
    return _SIZE_LIMITS[ending]


def _limit_for(name: str) -> int:
    is_pack = name.startswith(f"{ICON_PACK}/")
    return limits.ICON_PACK_BYTES if is_pack else size_limit(_safe_path(name).name)


def _safe_path(name: str) -> PurePath:
    return PurePath(*map(portable_name, name.split("/")[-limits.NESTING :]))


def _is_ignored(name: str) -> bool:
    """Tell whether a file among pictures is one such as Thumbs.db."""
    return name.startswith(f"{PICTURES}/") and any(map(is_litter, name.split("/")))


def _is_only_named(name: str) -> bool:
    """Tell whether a file among pictures is of an unknown kind, and is kept only to be reported."""
    return name.startswith(f"{PICTURES}/") and PurePath(name).suffix.lower() not in _SIZE_LIMITS
