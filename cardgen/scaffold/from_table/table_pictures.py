"""Give each card of a table its picture from a folder: by a cell, or else by the card's name."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, count
from pathlib import PurePath
from typing import NamedTuple

from cardgen.core.diagnostics import Diagnostic, as_usage_error, worded_diagnostic
from cardgen.core.file_kinds import PICTURE_ENDINGS, PICTURE_KINDS
from cardgen.core.file_names import portable_name, slug
from cardgen.core.phrases import listing
from cardgen.game.art import art_name
from cardgen.game.cards import unique_ids
from cardgen.host.folder import File, find, visible_files
from cardgen.host.interface import HostPath
from cardgen.scaffold.from_pictures.picture_folder import working_files
from cardgen.scaffold.from_table.column_roles import Roles
from cardgen.scaffold.from_table.table_survey import Column
from cardgen.source.tables.reserved_columns import copies_in

_ENDING = "-picture"


class TablePictures(NamedTuple):
    """`files` are by their place in the game folder, and `art` names some of those places.

    `by_cell` is the `src` that reads the picture column, if that is sure to find every picture.
    `by_card` is the `src` for the cards that it leaves without one, if there are any.
    """

    files: Mapping[str, File]
    art: Mapping[str, str]
    by_cell: str | None
    by_card: str | None
    notes: tuple[Diagnostic, ...]


def pictures_for(folder: HostPath | None, roles: Roles, columns: Sequence[Column]) -> TablePictures:
    paths = visible_files(folder) if folder else []
    given = _given(folder, paths) if folder else {}
    column, blanks = roles.one("picture"), ("",) * len(columns[0].cells)
    cells, names = (each.cells if each else blanks for each in (column, roles.name))
    match = _Matcher(given)
    named = {cell: match(cell) for cell in cells if cell}
    by_cell, files, art = _by_cell(column, named, given) or (None, _in_art(given), {})
    places = {file: place for place, file in files.items()}
    by_card, own_names = _own_names(roles, columns, names)
    for row, own_name in own_names.items():
        file = named.get(cells[row]) or match(names[row]) or match(own_name.removesuffix(_ENDING))
        if file and file in places and not (by_cell and cells[row]):
            art[own_name] = places[file]
    used = {*named.values(), *(files[place] for place in art.values())}
    notes = _notes(
        [cell for cell, file in named.items() if file is None],
        [name for name, file in given.items() if file not in used],
        [path.as_posix() for path in paths if path.as_posix() not in given],
    )
    return TablePictures(
        files, art, by_cell, None if by_cell and all(cells) else by_card, tuple(notes)
    )


def _given(folder: HostPath, paths: Sequence[PurePath]) -> dict[str, File]:
    names = (path.as_posix() for path in paths if path.suffix.lower() in PICTURE_ENDINGS)
    with as_usage_error():
        return {name: find(folder.resolve(), name) for name in names}


def _in_art(given: Mapping[str, File]) -> dict[str, File]:
    return _placed((f"art/{name}", file) for name, file in given.items())


def _placed(wanted: Iterable[tuple[str, File]]) -> dict[str, File]:
    """Put each file at its path or near it, so that Windows and macOS tell all of them apart."""
    places: dict[str, File] = {}
    spellings: dict[str, str] = {}
    for path, file in wanted:
        *folders, last = map(portable_name, _composed(path).split("/"))
        parent = ""
        for folder in folders:
            parent = spellings.setdefault(f"{parent}{folder}/".casefold(), f"{parent}{folder}/")
        stem, dot, ending = last.rpartition(".")
        for suffix in chain([""], (f"-{number}" for number in count(2))):
            place = f"{parent}{stem}{suffix}{dot}{ending}"
            if places.setdefault(spellings.setdefault(place.casefold(), place), file) == file:
                break
    return places


def _composed(text: str) -> str:
    """A Mac's Finder writes "ä" as two characters, and a spreadsheet as one."""
    return unicodedata.normalize("NFC", text)


class _Matcher:
    """Finds the file that shares most of the end of a path, or failing that its bare name."""

    def __init__(self, given: Mapping[str, File]) -> None:
        exports = working_files(list(given))
        # Of those that match, the last counts: an export, and the nearest to the top.
        pairs = sorted(given.items(), key=lambda p: (p[0] not in exports, -p[0].count("/")))
        self._by_tail = {tail: file for name, file in pairs for tail in _tails(name)}
        self._by_name = {art_name(_composed(name)): file for name, file in pairs}
        self._by_name.pop("", None)
        self._by_tail = {t.casefold(): file for t, file in self._by_tail.items()} | self._by_tail

    def __call__(self, text: str) -> File | None:
        text = _composed(text)
        tails = (form for tail in _tails(text) for form in (tail, tail.casefold()))
        exact = (self._by_tail[tail] for tail in tails if tail in self._by_tail)
        return next(exact, None) or self._by_name.get(slug(text), self._by_name.get(art_name(text)))


def _tails(path: str) -> list[str]:
    parts = re.split(r"[\\/]", _composed(path))
    return ["/".join(parts[start:]) for start in range(len(parts))]


def _by_cell(
    column: Column | None, named: Mapping[str, File | None], given: Mapping[str, File]
) -> tuple[str, dict[str, File], dict[str, str]] | None:
    """The `src`, the files and the [art] with which cells find their pictures as they are typed."""
    if column is None or not given:
        return None
    found = {cell: file for cell, file in named.items() if file}
    if found and not any("." in cell or "/" in cell for cell in named):
        files = _in_art(given)
        places = {file: place for place, file in files.items()}
        art = {art_name(cell): places[file] for cell, file in found.items()}
        return (f"{{{column.name}}}", files, art) if found == named else None
    if found != named or not all(_can_be_called(cell, file) for cell, file in found.items()):
        return None
    prefix = "" if all(re.search(r"[\\/]", cell) for cell in found) else "art/"
    typed = [(prefix + cell.replace("\\", "/"), file) for cell, file in found.items()]
    # Two spellings that differ only in case would be one file on Windows and macOS.
    once = {_composed(place).casefold(): file for place, file in typed}
    if any(once[_composed(place).casefold()] != file for place, file in typed):
        return None
    rest = ((f"art/{name}", file) for name, file in given.items() if file not in found.values())
    return f"{prefix}{{{column.name}}}", _placed((*typed, *rest)), {}


def _can_be_called(cell: str, file: File) -> bool:
    """Whether the cell is a path inside the game folder that any system allows, for such a file."""
    parts = re.split(r"[\\/]", cell)
    is_plain = all(portable_name(part) == part for part in parts)
    return is_plain and cell.lower().endswith(file.path.suffix.lower())


def _own_names(
    roles: Roles, columns: Sequence[Column], names: Sequence[str]
) -> tuple[str, dict[int, str]]:
    """A `src` that differs for each card, and the name that it gives in each row that prints."""
    counts = roles.copies.cells if roles.copies else ("",) * len(names)
    rows = [row for row, copies in enumerate(counts) if int(copies_in(copies) or 1)]
    src, ids = "{id}", list(unique_ids((slug(names[row]) or "card" for row in rows), ()))
    # A column called "id" stands in for the built-in one, and need not make a name for a picture.
    if own := next((column for column in columns if column.name == "id"), None):
        ids = [own.cells[row] for row in rows]
        if len({*map(slug, ids)} - {""}) < len(ids) or re.search(r"[./\\]", "".join(ids)):
            src, ids = "{row_number}", [str(at) for at in range(1, len(rows) + 1)]
    return src + _ENDING, {row: art_name(id + _ENDING) for row, id in zip(rows, ids, strict=True)}


def _notes(missing: list[str], unused: list[str], others: list[str]) -> Iterator[Diagnostic]:
    kinds = (
        (missing, "the table names pictures that were not given", "Add them to their cards."),
        (unused, "these pictures are copied, but match no card", "Put them on their cards."),
        (others, "these files are left out", f"Save pictures as {PICTURE_KINDS}."),
    )
    for names, cause, remedy in kinds:
        if names:
            yield worded_diagnostic("note", f"{cause}: {listing(names, 5)}", remedy)
