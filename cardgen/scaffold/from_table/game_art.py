"""Name an import's pictures and icons as its layouts will ask for them, and give them files."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from cardgen.core.file_names import composed, numbered_names, portable_name, slug
from cardgen.game.art import art_name
from cardgen.game.cards import unique_ids
from cardgen.game.schema.places import Place
from cardgen.host.confined_files import ConfinedFile
from cardgen.icons.library import IconLibrary
from cardgen.scaffold.from_table.card_pictures import (
    CardPicture,
    PictureMatches,
    Shown,
    printed_indexes,
)
from cardgen.scaffold.from_table.columns import TableColumn
from cardgen.scaffold.from_table.file_matching import Wanted
from cardgen.scaffold.from_table.fillings import heading_icon_name, inline_icons, placed_columns
from cardgen.scaffold.from_table.heading_icons import heading_icon, subject_of
from cardgen.scaffold.from_table.plan import DeckPlan, card_key
from cardgen.scaffold.from_table.sheet_reader import TableSheet
from cardgen.scaffold.from_table.source import ImportSource

_OWN_SUFFIX = "-picture"
_TEXTS: tuple[Place, ...] = ("name", "text", "flavour", "answer")


class CardIds(NamedTuple):
    """A template that differs for each card of a deck, and by card key the names that it gives."""

    template: str
    art_names: Mapping[str, str]


class ArtFiles(NamedTuple):
    """A game's [art], and the files by their paths in it."""

    entries: dict[str, Any]
    files: dict[str, bytes | ConfinedFile]


def card_ids(decks: Sequence[tuple[TableSheet, DeckPlan]], names: Sequence[str]) -> list[CardIds]:
    """Choose for each deck what its cards' own pictures go by: best, what outlasts a new row."""
    built_in: list[str] = []
    chosen: list[CardIds] = []
    for (sheet, deck), deck_name in zip(decks, names, strict=True):
        indexes, title = printed_indexes(sheet, deck), sheet.column(deck.named_by)
        stems = (slug(title.cells[index] if title else "") or "card" for index in indexes)
        ids = list(unique_ids(stems, built_in))
        built_in += ids
        taken = {name for each in chosen for name in each.art_names.values()}
        *choices, last = _id_choices(sheet, deck, deck_name, ids)
        template, cells = next((each for each in choices if _tell_apart(each[1], taken)), last)
        art_names = (art_name(cell + _OWN_SUFFIX) for cell in cells)
        keys = (card_key(sheet.name, sheet.rows[index]) for index in indexes)
        chosen.append(CardIds(template, dict(zip(keys, art_names, strict=True))))
    return chosen


def _tell_apart(ids: Sequence[str], taken: set[str]) -> bool:
    """Tell whether each id makes a name of its own for a picture, which is not read as a path."""
    are_plain = all(each and not {".", "/", "\\", "#"} & {*each} for each in ids)
    return are_plain and len({art_name(each + _OWN_SUFFIX) for each in ids} - taken) == len(ids)


def _id_choices(
    sheet: TableSheet, deck: DeckPlan, deck_name: str, built_in: Sequence[str]
) -> Iterator[tuple[str, Sequence[str]]]:
    indexes = printed_indexes(sheet, deck)
    numbers = [str(number) for number in range(1, len(indexes) + 1)]

    def by(column: TableColumn) -> Iterator[tuple[str, Sequence[str]]]:
        for prefix in dict.fromkeys(("", deck_name and f"{deck_name}-")):
            yield f"{prefix}{{{column.name}}}", [prefix + column.cells[i] for i in indexes]

    placed = placed_columns(deck.places, sheet.columns)
    # Cards get numbered anew, and their pictures would slip. So a number serves only where names
    # do not, and never a plain 1, 2, 3.
    names = {slug(column.cells[i]) for column in placed.get("name", ()) for i in indexes} - {""}
    for serial in placed.get("serial", ()) if len(names) < len(indexes) else ():
        if serial.formula is None and serial.cells[:3] != ("1", "2", "3"):
            yield from by(serial)
    # A column called "id" stands in for the built-in one.
    if all(column.name != "id" for column in sheet.columns):
        yield "{id}", built_in
    for column in (*placed.get("name", ()), *placed.get("serial", ())):
        yield from by(column)
    prefix = f"{deck_name[:24]}-row-" if deck_name else "row-"
    yield f"{prefix}{{row_number}}", [prefix + number for number in numbers]


def card_art(matches: PictureMatches, ids: Sequence[CardIds]) -> dict[str, Shown]:
    """Name each picture after the cell that finds it, or else after its card."""
    own_names = {key: name for each in ids for key, name in each.art_names.items()}
    meanings = defaultdict[str, set[Shown]](set)
    for cell, shown in matches.symbols.items():
        meanings[art_name(cell)].add(shown)
    for card in matches.cards:
        if card.by_cell or not any(_shown(card)):
            meanings[art_name(card.cell)].add(_shown(card))
    # Cells that differ but share a name, as a/x.png and b/x.png do, must not share a picture.
    art = {name: shown.pop() for name, shown in meanings.items() if name and len(shown) == 1}
    for card in matches.cards:
        if not (card.by_cell and art_name(card.cell) in art):
            art[own_names[card.key]] = _shown(card)
    return {name: shown for name, shown in art.items() if any(shown)}


def _shown(card: CardPicture) -> Shown:
    return Shown(card.file, card.icon)


def column_art(
    source: ImportSource,
    sheet: TableSheet,
    deck: DeckPlan,
    spare: Collection[str],
    icons: IconLibrary,
) -> dict[str, Shown]:
    """Find the icons of a deck's costs and numbers, and those that its texts have as :words:.

    The user's own files come first: for a heading, only those that are `spare` of the cards.
    """
    placed = placed_columns(deck.places, sheet.columns)

    def own_file(name: str) -> str:
        (files,) = source.file_index.find([Wanted(name)]).values()
        return files[0] if len(files) == 1 else ""

    art: dict[str, Shown] = {}
    for columns in (costs := placed.get("cost", []), placed.get("number", [])):
        found = [
            Shown(file)
            if (file := own_file(subject_of(column.heading))) in spare
            else Shown(icon=heading_icon(column.heading, icons))
            for column in columns
        ]
        # Several costs are small, so they keep their words unless the user has brought pictures
        # for them. A mixture of icons and words is hard to read.
        suits_a_row = all(map(any, found)) and any(each.file for each in found)
        if columns is costs and costs[1:] and not suits_a_row:
            continue
        pairs = zip(columns, found, strict=True)
        art |= {heading_icon_name(column): each for column, each in pairs if found.count(each) == 1}
    texts = (column for place in _TEXTS for column in placed.get(place, ()))
    for word in dict.fromkeys(word for column in texts for word in inline_icons(column)):
        named = icons.named(word)
        icon = heading_icon(word, icons) or (named.id if named else "")
        art[art_name(word)] = Shown(file) if (file := own_file(word)) else Shown(icon=icon)
    return {name: shown for name, shown in art.items() if any(shown)}


def art_files(
    art: Mapping[str, Shown], source: ImportSource, icons: IconLibrary, taken: Collection[str]
) -> ArtFiles:
    """Put all of the user's pictures in art/, used or not, and the icons that are used."""
    paths = _portable_paths(source.pictures, taken)
    files: dict[str, bytes | ConfinedFile] = {paths[f]: file for f, file in source.pictures.items()}
    icon_entries = {}
    for icon_id in dict.fromkeys(shown.icon for shown in art.values() if not shown.file):
        icon = icons.for_game(icon_id, (*taken, *files))
        files[icon.path], icon_entries[icon_id] = icon.data, icon.entry
    entries = {
        name: paths[shown.file] if shown.file else icon_entries[shown.icon]
        for name, shown in art.items()
    }
    return ArtFiles(entries, files)


def _portable_paths(files: Iterable[str], taken: Collection[str]) -> dict[str, str]:
    """Put each file at its path in art/ or near it, so that Windows and macOS tell all apart."""
    paths, folders_as = dict[str, str](), dict[str, str]()
    used = {path.casefold() for path in taken}
    for file in files:
        # In a game file, "#" begins a part of a picture, and a brace a placeholder.
        plain = composed(file).translate(str.maketrans("#{}", "-()"))
        *folders, last = map(portable_name, plain.split("/"))
        parent = "art/"
        for folder in folders:
            parent = folders_as.setdefault(f"{parent}{folder}/".casefold(), f"{parent}{folder}/")
        stem, dot, ending = last.rpartition(".")
        choices = (f"{parent}{name}{dot}{ending}" for name in numbered_names(stem))
        paths[file] = next(path for path in choices if path.casefold() not in used)
        used.add(paths[file].casefold())
    return paths
