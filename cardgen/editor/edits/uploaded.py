"""Check a file that came with an edit, and give it a place in the game folder."""

from collections.abc import Iterator
from itertools import count
from pathlib import PurePath

from cardgen.core import limits
from cardgen.core.checksums import checksum
from cardgen.core.colors import BLACK
from cardgen.core.diagnostics import worded_error
from cardgen.core.file_kinds import (
    FONT_ENDINGS,
    PICTURE_ENDINGS,
    PICTURE_KINDS,
    TABLE_ENDINGS,
    unread_kind_fault,
)
from cardgen.core.file_names import portable_name, slug
from cardgen.core.geometry import Box
from cardgen.editor.edits.pending_edit import PendingEdit
from cardgen.host.folder import is_litter
from cardgen.pictures.library import open_picture
from cardgen.pictures.picture import Picture
from cardgen.pictures.svg.metadata import picture_without_metadata
from cardgen.source.font_files import open_font


def is_ignored(path: str) -> bool:
    """Tell whether a file that came among a new game's pictures is one such as Thumbs.db."""
    return path.startswith("pictures/") and any(map(is_litter, path.split("/")))


def limit_for(name: str) -> int:
    """In bytes, by the file's ending."""
    most = dict.fromkeys(PICTURE_ENDINGS, limits.PICTURE_BYTES) | {".svg": limits.SVG_BYTES}
    most |= dict.fromkeys(FONT_ENDINGS, limits.FONT_BYTES)
    most |= dict.fromkeys(TABLE_ENDINGS, limits.TABLE_BYTES) | {".icc": limits.TABLE_BYTES}
    if (ending := PurePath(name).suffix.lower()) not in most:
        remedy = f"Use {PICTURE_KINDS} for pictures, and CSV, XLSX or ODS for tables."
        unknown = worded_error(f"{name} is not a kind of file that cardgen reads", remedy)
        raise unread_kind_fault(name) or unknown
    return most[ending]


def kept_picture(draft: PendingEdit) -> tuple[str, Picture]:
    """Copy the picture into the game without its metadata, and give its name there."""
    _check_ending(draft, PICTURE_ENDINGS, "a picture", PICTURE_KINDS)
    picture = open_picture(draft.upload)
    # Some damage shows only when the pixels are read.
    picture.pixels(Box(0, 0, 64, 64), 1, BLACK)
    name = draft.upload.name
    data = picture_without_metadata(draft.upload.read(limit_for(name)), name)
    return _kept(draft, "art", data), picture


def kept_font(draft: PendingEdit) -> str:
    _check_ending(draft, FONT_ENDINGS, "a font", "TTF, OTF or WOFF")
    open_font(draft.upload)
    return _kept(draft, "fonts", draft.upload.read(limits.FONT_BYTES))


def _check_ending(draft: PendingEdit, endings: tuple[str, ...], what: str, kinds: str) -> None:
    if not draft.upload.name.lower().endswith(endings):
        raise worded_error(f"{draft.upload.name} is not {what}", f"Choose a {kinds} file.")


def _kept(draft: PendingEdit, folder: str, data: bytes) -> str:
    path = draft.upload.path
    stem = portable_name(slug(path.stem) or folder)
    name = free_name(draft, f"{folder}/{stem}", path.suffix.lower(), data)
    draft.put(name, data)
    return name


def free_name(draft: PendingEdit, stem: str, ending: str, data: bytes) -> str:
    """One that no file has, or that of a file which is just the same."""

    def names() -> Iterator[str]:
        yield stem + ending
        yield from (f"{stem}-{number}{ending}" for number in count(2))

    digest, paths = checksum(data), ((name, draft.file(name).path) for name in names())
    return next(name for name, path in paths if not path.exists() or path.has_checksum(digest))
