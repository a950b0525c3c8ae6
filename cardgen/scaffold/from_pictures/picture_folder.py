"""Sort the files that were given into pictures of cards and what is left out."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from cardgen.core.diagnostics import Diagnostic, worded_diagnostic
from cardgen.core.file_kinds import (
    PDF_ENDINGS,
    PICTURE_ENDINGS,
    PICTURE_KINDS,
    UNREAD_ENDINGS,
    unread_kind_fault,
)
from cardgen.core.phrases import listing
from cardgen.host.folder import File, find, visible_files
from cardgen.host.interface import HostPath
from cardgen.pictures.svg.metadata import linked_pictures
from cardgen.scaffold.from_pictures.card_lists import CardList, card_list

# Of files that differ only in their ending, one of these is what the other was exported from.
_WORKING_FILES = (".svg", *PDF_ENDINGS, *UNREAD_ENDINGS)


class PictureFolder(NamedTuple):
    """`pictures` are by their paths, in the order that a file manager shows them."""

    pictures: dict[str, File]
    card_list: CardList | None
    left_out: list[Diagnostic]


def read_pictures(given: HostPath) -> PictureFolder:
    """Read a folder, or a single file such as a PDF."""
    if given.is_file():
        root, paths = given.resolve().parent, [given.resolve().name]
    else:
        root, paths = given.resolve(), [path.as_posix() for path in visible_files(given)]
    paths.sort(key=_natural)
    exports = working_files(paths)
    kinds = {path: _ending(path) for path in paths if path not in exports}
    pictures = {path: find(root, path) for path in kinds if kinds[path] in PICTURE_ENDINGS}
    svgs = (file for path, file in pictures.items() if kinds[path] == ".svg")
    parts = {linked.path for svg in svgs for linked in linked_pictures(svg) if linked != svg}
    pictures = {path: file for path, file in pictures.items() if file.path not in parts}
    lists = {
        path: found
        for path in kinds
        if kinds[path] in (".json", ".xml") and (found := card_list(find(root, path), pictures))
    }
    known = {*lists, *(path.removesuffix(".json") + "-notes.txt" for path in lists)}
    others = [path for path in kinds if kinds[path] not in PICTURE_ENDINGS and path not in known]
    longest = max(
        lists.values(), key=lambda found: (bool(found.size), len(found.pairs)), default=None
    )
    return PictureFolder(pictures, longest, [*map(_left_out, others), *_passed_over(exports)])


def working_files(paths: Sequence[str]) -> dict[str, str]:
    """Find each file that lies beside its own export, such as "a.ai" beside "a.png"."""

    def rank(path: str) -> int:
        return _WORKING_FILES.index(_ending(path)) if _ending(path) in _WORKING_FILES else -1

    pictures = sorted((p for p in paths if _ending(p) in PICTURE_ENDINGS), key=rank, reverse=True)
    best = {_without_ending(path): path for path in pictures}
    pairs = ((path, best.get(_without_ending(path), path)) for path in paths if rank(path) >= 0)
    return {path: export for path, export in pairs if rank(export) < rank(path)}


def _ending(path: str) -> str:
    return PurePosixPath(path).suffix.lower()


def _without_ending(path: str) -> str:
    return unicodedata.normalize("NFC", path.rpartition(".")[0]).casefold()


def _natural(path: str) -> list[str]:
    parts = re.split(r"(\d+)", path.casefold())
    return [part.rjust(12, "0") if part.isdecimal() else part for part in parts]


def _left_out(path: str) -> Diagnostic:
    if fault := unread_kind_fault(path):
        return worded_diagnostic(
            "warning", f"{fault.message.text()}, so it is left out", fault.message.remedy()
        )
    remedy = f"If it is a card, save it as {PICTURE_KINDS}."
    return worded_diagnostic("warning", "this file is left out", remedy, path)


def _passed_over(exports: Mapping[str, str]) -> Iterator[Diagnostic]:
    if exports:
        cause = f"these are left out, since each lies beside its export: {listing(exports, 5)}"
        yield worded_diagnostic("note", cause, "If one is a card of its own, give it another name.")
