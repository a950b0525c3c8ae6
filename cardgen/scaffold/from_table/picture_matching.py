"""Give each card of a table its picture from a folder: by a cell, or else by the card's name."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePath
from typing import NamedTuple

from cardgen.core.diagnostics import Diagnostic, as_usage_error
from cardgen.core.file_kinds import PICTURE_ENDINGS, PICTURE_KINDS
from cardgen.core.file_names import composed, folded_name, numbered_names, portable_name, slug
from cardgen.game.art import art_name
from cardgen.game.cards import unique_ids
from cardgen.host.confined_files import ConfinedFile, find, visible_files
from cardgen.host.interface import HostPath
from cardgen.scaffold.from_pictures.folder_scan import source_files
from cardgen.scaffold.from_table.column_roles import GuessedRoles, TableColumn
from cardgen.source.tables.reserved_columns import copies_in

_ART_SUFFIX = "-picture"


class TablePictures(NamedTuple):
    """The pictures to copy, and how the layout finds them.

    `files` are by their paths in the game folder, and `art` names some of those paths.
    `by_cell` is the `src` that reads the picture column, if that is sure to find every picture.
    `by_card` is the `src` for the cards that it leaves without one, if there are any.
    """

    files: Mapping[str, ConfinedFile]
    art: Mapping[str, str]
    by_cell: str | None
    by_card: str | None
    notes: Sequence[Diagnostic]


def match_pictures(
    folder: HostPath | None, roles: GuessedRoles, columns: Sequence[TableColumn]
) -> TablePictures:
    paths = visible_files(folder) if folder else []
    pictures = _find_pictures(folder, paths) if folder else {}
    column, blanks = roles.first_of("picture"), ("",) * len(columns[0].cells)
    cells, names = (each.cells if each else blanks for each in (column, roles.name))
    match = _Matcher(pictures)
    named = {cell: match(cell) for cell in cells if cell}
    as_typed = _match_by_cell(column, named, pictures)
    by_cell, files, art = as_typed or (None, _in_art(pictures), {})
    places = {file: place for place, file in files.items()}
    by_card, art_names = _art_names(roles, columns, names)
    for row, name in art_names.items():
        file = named.get(cells[row]) or match(names[row]) or match(name.removesuffix(_ART_SUFFIX))
        if file and file in places and not (by_cell and cells[row]):
            art[name] = places[file]
    used = {*named.values(), *(files[place] for place in art.values())}
    notes = []
    if missing := [cell for cell, file in named.items() if file is None]:
        notes.append(Diagnostic.note("new-pictures-missing", names=missing))
    if unmatched := [name for name, file in pictures.items() if file not in used]:
        notes.append(Diagnostic.note("new-pictures-unmatched", names=unmatched))
    if others := [path.as_posix() for path in paths if path.as_posix() not in pictures]:
        notes.append(Diagnostic.note("new-files-not-pictures", names=others, kinds=PICTURE_KINDS))
    return TablePictures(files, art, by_cell, None if by_cell and all(cells) else by_card, notes)


def _find_pictures(folder: HostPath, paths: Sequence[PurePath]) -> dict[str, ConfinedFile]:
    names = (path.as_posix() for path in paths if path.suffix.lower() in PICTURE_ENDINGS)
    with as_usage_error():
        return {name: find(folder.resolve(), name) for name in names}


def _in_art(pictures: Mapping[str, ConfinedFile]) -> dict[str, ConfinedFile]:
    return _with_portable_paths((f"art/{name}", file) for name, file in pictures.items())


def _with_portable_paths(wanted: Iterable[tuple[str, ConfinedFile]]) -> dict[str, ConfinedFile]:
    """Put each file at its path or near it, so that Windows and macOS tell all of them apart."""
    places: dict[str, ConfinedFile] = {}
    spellings: dict[str, str] = {}
    for path, file in wanted:
        *folders, last = map(portable_name, composed(path).split("/"))
        parent = ""
        for folder in folders:
            parent = spellings.setdefault(f"{parent}{folder}/".casefold(), f"{parent}{folder}/")
        stem, dot, ending = last.rpartition(".")
        for place in (f"{parent}{name}{dot}{ending}" for name in numbered_names(stem)):
            if places.setdefault(spellings.setdefault(place.casefold(), place), file) == file:
                break
    return places


class _Matcher:
    """A search for the file that shares most of the end of a path, or else its bare name."""

    def __init__(self, pictures: Mapping[str, ConfinedFile]) -> None:
        sources = set(source_files(list(pictures)))
        # Of those that match, the last counts: an export, and the nearest to the top.
        pairs = sorted(pictures.items(), key=lambda p: (p[0] not in sources, -p[0].count("/")))
        self._by_tail = {tail: file for name, file in pairs for tail in _tails(name)}
        self._by_name = {art_name(composed(name)): file for name, file in pairs}
        self._by_name.pop("", None)
        self._by_tail = {t.casefold(): file for t, file in self._by_tail.items()} | self._by_tail

    def __call__(self, text: str) -> ConfinedFile | None:
        text = composed(text)
        tails = (form for tail in _tails(text) for form in (tail, tail.casefold()))
        exact = (self._by_tail[tail] for tail in tails if tail in self._by_tail)
        return next(exact, None) or self._by_name.get(slug(text), self._by_name.get(art_name(text)))


def _tails(path: str) -> list[str]:
    parts = re.split(r"[\\/]", composed(path))
    return ["/".join(parts[start:]) for start in range(len(parts))]


def _match_by_cell(
    column: TableColumn | None,
    named: Mapping[str, ConfinedFile | None],
    pictures: Mapping[str, ConfinedFile],
) -> tuple[str, dict[str, ConfinedFile], dict[str, str]] | None:
    """Return the `src`, the files and the [art] with which cells find their pictures as typed."""
    if column is None or not pictures:
        return None
    found = {cell: file for cell, file in named.items() if file}
    if found and not any("." in cell or "/" in cell for cell in named):
        files = _in_art(pictures)
        places = {file: place for place, file in files.items()}
        art = {art_name(cell): places[file] for cell, file in found.items()}
        return (f"{{{column.name}}}", files, art) if found == named else None
    if found != named or not all(_is_usable_path(cell, file) for cell, file in found.items()):
        return None
    prefix = "" if all(re.search(r"[\\/]", cell) for cell in found) else "art/"
    typed = [(prefix + cell.replace("\\", "/"), file) for cell, file in found.items()]
    # Two spellings that differ only in case would be one file on Windows and macOS.
    once = {folded_name(place): file for place, file in typed}
    if any(once[folded_name(place)] != file for place, file in typed):
        return None
    rest = ((f"art/{name}", file) for name, file in pictures.items() if file not in found.values())
    return f"{prefix}{{{column.name}}}", _with_portable_paths((*typed, *rest)), {}


def _is_usable_path(cell: str, file: ConfinedFile) -> bool:
    """Tell whether the cell is a relative path that any system allows, with the file's ending."""
    parts = re.split(r"[\\/]", cell)
    is_plain = all(portable_name(part) == part for part in parts)
    return is_plain and cell.lower().endswith(file.path.suffix.lower())


def _art_names(
    roles: GuessedRoles, columns: Sequence[TableColumn], names: Sequence[str]
) -> tuple[str, dict[int, str]]:
    """Return a `src` that differs for each card, and the name it gives in each row that prints."""
    counts = roles.copies.cells if roles.copies else ("",) * len(names)
    rows = [row for row, copies in enumerate(counts) if int(copies_in(copies) or 1)]
    src, ids = "{id}", list(unique_ids((slug(names[row]) or "card" for row in rows), ()))
    # A column called "id" stands in for the built-in one, and need not make a name for a picture.
    if id_column := next((column for column in columns if column.name == "id"), None):
        ids = [id_column.cells[row] for row in rows]
        if len({*map(slug, ids)} - {""}) < len(ids) or re.search(r"[./\\]", "".join(ids)):
            src, ids = "{row_number}", [str(number) for number in range(1, len(rows) + 1)]
    art_names = (art_name(card_id + _ART_SUFFIX) for card_id in ids)
    return src + _ART_SUFFIX, dict(zip(rows, art_names, strict=True))
