"""Sort a folder's files into pictures of cards, a list that pairs them, and what is left out."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple
from xml.etree import ElementTree

from pydantic import BaseModel, Field, ValidationError

from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic
from cardgen.core.file_kinds import (
    PDF_ENDINGS,
    PICTURE_ENDINGS,
    PICTURE_KINDS,
    UNREAD_ENDINGS,
    unread_kind_error,
)
from cardgen.core.file_names import folded_name
from cardgen.core.origins import Origin
from cardgen.core.shapes.card_shape import typed_size
from cardgen.host.confined_files import ConfinedFile, find, visible_files
from cardgen.host.interface import HostPath
from cardgen.pictures.svg.strip_metadata import linked_pictures
from cardgen.scaffold.from_pictures.back_pairing import PicturePair, parse_picture_name

# Of files that differ only in their ending, one of these is what the other was exported from.
_SOURCE_ENDINGS = (".svg", *PDF_ENDINGS, *UNREAD_ENDINGS)


class ImportedCardList(NamedTuple):
    """The cards in an export's index or an MPC Autofill order. `size` is as it would be typed."""

    pairs: list[PicturePair]
    size: str | None = None


class PictureFolder(NamedTuple):
    """The files that were given. `pictures` are by path, in a file manager's order."""

    pictures: dict[str, ConfinedFile]
    card_list: ImportedCardList | None
    left_out: list[Diagnostic]


class _ExportedCard(BaseModel):
    name: str
    front: str
    back: str | None = None
    count: int = Field(ge=0)


class _ExportIndex(BaseModel):
    size: str
    cards: list[_ExportedCard]


def scan_pictures(location: HostPath) -> PictureFolder:
    """Read a folder, or a single file such as a PDF."""
    if location.is_file():
        root, paths = location.resolve().parent, [location.resolve().name]
    else:
        root, paths = location.resolve(), [path.as_posix() for path in visible_files(location)]
    paths.sort(key=_natural_key)
    sources = source_files(paths)
    skipped = set(sources)
    endings = {path: _ending(path) for path in paths if path not in skipped}
    pictures = {path: find(root, path) for path in endings if endings[path] in PICTURE_ENDINGS}
    svgs = (file for path, file in pictures.items() if endings[path] == ".svg")
    linked_paths = {linked.path for svg in svgs for linked in linked_pictures(svg) if linked != svg}
    pictures = {path: file for path, file in pictures.items() if file.path not in linked_paths}
    lists = {
        path: found
        for path in endings
        if endings[path] in (".json", ".xml")
        and (found := _read_card_list(find(root, path), pictures))
    }
    known = {*lists, *(path.removesuffix(".json") + "-notes.txt" for path in lists)}
    best_list = max(lists.values(), key=lambda it: (bool(it.size), len(it.pairs)), default=None)
    left_out = [
        _report_unused(path)
        for path, ending in endings.items()
        if ending not in PICTURE_ENDINGS and path not in known
    ]
    if sources:
        left_out.append(Diagnostic.note("new-source-files-skipped", paths=sources))
    return PictureFolder(pictures, best_list, left_out)


def source_files(paths: Sequence[str]) -> list[str]:
    """Find each file that lies beside its own export, such as "a.ai" beside "a.png"."""

    def rank(path: str) -> int:
        return _SOURCE_ENDINGS.index(_ending(path)) if _ending(path) in _SOURCE_ENDINGS else -1

    pictures = sorted((p for p in paths if _ending(p) in PICTURE_ENDINGS), key=rank, reverse=True)
    best = {_without_ending(path): path for path in pictures}
    pairs = ((path, best.get(_without_ending(path), path)) for path in paths if rank(path) >= 0)
    return [path for path, export in pairs if rank(export) < rank(path)]


def _ending(path: str) -> str:
    return PurePosixPath(path).suffix.lower()


def _without_ending(path: str) -> str:
    return folded_name(path.rpartition(".")[0])


def _natural_key(path: str) -> list[str]:
    parts = re.split(r"(\d+)", path.casefold())
    return [part.rjust(12, "0") if part.isdecimal() else part for part in parts]


def _report_unused(path: str) -> Diagnostic:
    if error := unread_kind_error(path):
        return Diagnostic.warning("new-file-unusable", cause=error.message)
    return Diagnostic.warning("new-file-not-a-picture", Origin(path), kinds=PICTURE_KINDS)


def _read_card_list(
    file: ConfinedFile, pictures: Mapping[str, ConfinedFile]
) -> ImportedCardList | None:
    """Read a JSON or XML file, if it is a list of cards and all their pictures are there."""
    if (status := file.path.status()) and status.size > limits.TABLE_BYTES:
        return None
    data = file.read(limits.TABLE_BYTES)
    is_json = file.name.lower().endswith(".json")
    found = _read_export_index(data) if is_json else _read_autofill_order(data, pictures)
    if not (found and found.pairs):
        return None
    named = {path for pair in found.pairs for path in (pair.front, pair.back) if path is not None}
    return found if named <= pictures.keys() else None


def _read_export_index(data: bytes) -> ImportedCardList | None:
    try:
        export = _ExportIndex.model_validate_json(data)
    except ValidationError:
        return None
    pairs = [PicturePair(card.name, card.front, card.back, card.count) for card in export.cards]
    return ImportedCardList(pairs, typed_size(export.size))


def _read_autofill_order(
    data: bytes, pictures: Mapping[str, ConfinedFile]
) -> ImportedCardList | None:
    """Read an order, which puts a front and perhaps a back in each numbered slot."""
    try:
        order = ElementTree.fromstring(data)
    except (ElementTree.ParseError, ValueError, LookupError):
        return None
    common = _find_picture(order.findtext("cardback", ""), "", pictures) or None
    backs = dict(_slots(order, "backs", pictures))
    fronts = sorted(_slots(order, "fronts", pictures))
    copies = Counter((front, backs.get(slot, common)) for slot, front in fronts)
    return ImportedCardList(
        [PicturePair(_card_name(front), front, back, n) for (front, back), n in copies.items()]
    )


def _slots(
    order: ElementTree.Element, side: str, pictures: Mapping[str, ConfinedFile]
) -> Iterator[tuple[int, str]]:
    for card in order.findall(f"{side}/card"):
        path = _find_picture(card.findtext("id", ""), card.findtext("name", ""), pictures)
        for slot in re.findall(r"\d{1,6}", card.findtext("slots", "")):
            yield int(slot), path


def _find_picture(id: str, name: str, pictures: Mapping[str, ConfinedFile]) -> str:
    """Find an order's picture. Its id is a full path, or a Google Drive id in the file's name."""
    id = id.strip().replace("\\", "/")
    by_id = (
        p
        for p in pictures
        if f"/{id}".endswith(f"/{p}") or f"({id})" in p or p.startswith(f"{id}.")
    )
    by_name = (path for path in pictures if path.rpartition("/")[2] == name)
    return max(by_id, key=len, default="") or next(by_name, "")


def _card_name(path: str) -> str:
    """Name a card after its picture, less any Google Drive id."""
    return re.sub(r" \([\w-]{25,}\)$", "", parse_picture_name(path).stem) if path else ""
