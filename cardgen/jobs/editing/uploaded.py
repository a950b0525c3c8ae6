"""Check a file that came with an edit, and give it a place in the game folder."""

from collections.abc import Iterator
from itertools import count
from pathlib import PurePath

from cardgen import limits
from cardgen.checksums import checksum, holds
from cardgen.colors import BLACK
from cardgen.game.slugs import slug
from cardgen.geometry import Box
from cardgen.jobs.editing.draft import Draft
from cardgen.pictures.library import open_picture
from cardgen.pictures.picture import Picture
from cardgen.problems import Fault
from cardgen.source.folder import FONT_ENDINGS, PICTURE_ENDINGS, TABLE_ENDINGS
from cardgen.source.font_files import open_font


def limit_for(name: str) -> int:
    """In bytes, by the file's ending."""
    most = dict.fromkeys(PICTURE_ENDINGS, limits.PICTURE_BYTES) | {".svg": limits.SVG_BYTES}
    most |= dict.fromkeys(FONT_ENDINGS, limits.FONT_BYTES)
    most |= dict.fromkeys(TABLE_ENDINGS, limits.TABLE_BYTES) | {".icc": limits.TABLE_BYTES}
    if (ending := PurePath(name).suffix.lower()) not in most:
        remedy = "Use PNG, JPEG, WebP, TIFF or SVG for pictures, and CSV, XLSX or ODS for tables."
        raise Fault(f"{name} is not a kind of file that cardgen reads", remedy)
    return most[ending]


def kept_picture(draft: Draft) -> tuple[str, Picture]:
    """Its name in the game. Some damage shows only when the pixels are read."""
    _check_ending(draft, PICTURE_ENDINGS, "a picture", "PNG, JPEG, WebP, TIFF or SVG")
    picture = open_picture(draft.upload)
    picture.pixels(Box(0, 0, 64, 64), 1, BLACK)
    return _kept(draft, "art"), picture


def kept_font(draft: Draft) -> str:
    _check_ending(draft, FONT_ENDINGS, "a font", "TTF, OTF or WOFF")
    open_font(draft.upload)
    return _kept(draft, "fonts")


def _check_ending(draft: Draft, endings: tuple[str, ...], what: str, kinds: str) -> None:
    if not draft.upload.name.lower().endswith(endings):
        raise Fault(f"{draft.upload.name} is not {what}", f"Choose a {kinds} file.")


def _kept(draft: Draft, folder: str) -> str:
    file = draft.upload
    data, stem = file.read(limit_for(file.name)), slug(file.path.stem) or folder
    name = free_name(draft, f"{folder}/{stem}", file.path.suffix.lower(), data)
    draft.put(name, data)
    return name


def free_name(draft: Draft, stem: str, ending: str, data: bytes) -> str:
    """One that no file has, or that of a file which is just the same."""

    def names() -> Iterator[str]:
        yield stem + ending
        yield from (f"{stem}-{number}{ending}" for number in count(2))

    digest, paths = checksum(data), ((name, draft.file(name).path) for name in names())
    return next(name for name, path in paths if not path.exists() or holds(path, digest))
