"""Make the files of a new game from a table, by a plan."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from cardgen.api.options import parse_sizes
from cardgen.core.diagnostics import Diagnostic, UsageError
from cardgen.core.file_names import slug
from cardgen.core.origins import Origin
from cardgen.game.cards import unique_ids
from cardgen.host.confined_files import ConfinedFile
from cardgen.icons.library import IconLibrary
from cardgen.scaffold.designs.binding import bind_design
from cardgen.scaffold.designs.catalogue import read_design
from cardgen.scaffold.designs.places import DeckPlaces
from cardgen.scaffold.from_table.card_pictures import (
    PictureMatches,
    Shown,
    match_pictures,
    used_sheets,
)
from cardgen.scaffold.from_table.columns import TableColumn
from cardgen.scaffold.from_table.deck_colors import DeckColors, deck_colors, sheet_colors
from cardgen.scaffold.from_table.fillings import deck_fillings, placed_columns
from cardgen.scaffold.from_table.game_art import art_files, card_art, card_ids, column_art
from cardgen.scaffold.from_table.game_text import NewDeck, designed_game
from cardgen.scaffold.from_table.import_notes import deck_notes, picture_notes
from cardgen.scaffold.from_table.plan import DeckPlan, ImportPlan
from cardgen.scaffold.from_table.sheet_reader import TableSheet
from cardgen.scaffold.from_table.source import ImportSource
from cardgen.source.tables.cells import HeadedRow, column_name, plain_cell
from cardgen.source.tables.headed_table import HeadedTable
from cardgen.source.tables.reserved_columns import COUNT_HEADINGS, overlooked_columns

_RESERVED = {"count": COUNT_HEADINGS, "layout": ("layout",), "back": ("back",)}


class TableGame(NamedTuple):
    """A game's files by their paths. A picture stays a file, to be read only when it is needed.

    `deck_names` are the keys of the decks, by sheet: blank for a game's only deck. `unused_files`
    are those of the user's pictures that nothing shows.
    """

    files: Mapping[str, bytes | ConfinedFile]
    notes: Sequence[Diagnostic]
    matches: PictureMatches
    deck_names: Mapping[str, str]
    unused_files: Sequence[str]


def table_game(source: ImportSource, plan: ImportPlan, title: str, icons: IconLibrary) -> TableGame:
    """Carry out a plan in memory. Neither the table nor any picture is read again."""
    parse_sizes(plan.size)
    design, decks = read_design(plan.design), used_sheets(source, plan)
    _check(decks)
    stems = (slug(sheet.name) or "deck" for sheet, _ in decks)
    names = list(unique_ids(stems, ())) if len(decks) > 1 else [""]
    matches, ids = match_pictures(source, plan, icons), card_ids(decks, names)
    art: dict[str, Shown] = {}
    for sheet, deck in decks:
        art |= column_art(source, sheet, deck, matches.unused_files, icons)
    art |= card_art(matches, ids)
    places, settings, notes, kinds = [], [], list[Diagnostic](), dict[str, str]()
    own_colors = sheet_colors([sheet.name for sheet, _ in decks])
    for index, ((sheet, deck), name) in enumerate(zip(decks, names, strict=True)):
        own_color = own_colors[index]
        (column,) = placed_columns(deck.places, sheet.columns).get("color") or (None,)
        colors = deck_colors(column, sheet.columns, own_color, kinds)
        kinds |= colors.kinds
        fillings = deck_fillings(deck.places, sheet.columns, art, colors.filling)
        back = (name, sheet.name.strip(), own_color) if name else ("", "", "accent")
        places.append(DeckPlaces(fillings, *back, card_id=ids[index].template))
        settings.append(NewDeck(name, _deck_settings(source, sheet, deck, colors)))
        notes += deck_notes(sheet, deck, art, source.copy_name)
    bound = bind_design(design, places)
    entries, pictures = art_files(art, source, icons, bound.files)
    files = designed_game(title, plan.size, settings, entries, bound)
    shown = {each.file for each in art.values()}
    unused = [file for file in matches.unused_files if file not in shown]
    notes += picture_notes(matches, unused, source.other_files)
    deck_names = {deck.sheet: name for (_, deck), name in zip(decks, names, strict=True)}
    all_files = {**pictures, **files, source.copy_name: source.data}
    return TableGame(all_files, notes, matches, deck_names, unused)


def _check(decks: Sequence[tuple[TableSheet, DeckPlan]]) -> None:
    if not decks:
        raise UsageError("new-no-deck-chosen")
    for sheet, _ in decks:
        if not sheet.columns:
            raise UsageError("new-sheet-unusable", sheet=sheet.name, cause=sheet.problem)


def _deck_settings(
    source: ImportSource, sheet: TableSheet, deck: DeckPlan, colors: DeckColors
) -> dict[str, Any]:
    placed = placed_columns(deck.places, sheet.columns)
    headings = {place: [column.heading for column in columns] for place, columns in placed.items()}
    return {
        "cards": source.copy_name,
        "sheet": sheet.name,
        "columns": _reserved_columns(sheet, deck),
        "places": {place: each if each[1:] else each[0] for place, each in headings.items()},
        **colors.settings,
    }


def _reserved_columns(sheet: TableSheet, deck: DeckPlan) -> dict[str, str | bool]:
    """Return the `columns` setting, with any meaning off that a column could be mistaken for."""
    chosen: dict[str, str | bool] = {}
    if deck.named_by and column_name(deck.named_by) != "name":
        chosen["name"] = deck.named_by
    printed = {deck.copies}.union(*deck.places.values())
    unused = [column for column in sheet.columns if column.heading not in printed]
    for meaning, spellings in _RESERVED.items():
        matching = [column.heading for column in sheet.columns if column.name in spellings]
        if meaning == "count" and deck.copies:
            chosen |= {} if matching == [deck.copies] else {meaning: deck.copies}
        elif matching or any(_could_be_mistaken_for(column, meaning) for column in unused):
            chosen[meaning] = False
    return chosen


def _could_be_mistaken_for(column: TableColumn, meaning: str) -> bool:
    """Tell whether a build would ask if this column, left unused, was meant as a reserved one."""
    origin = Origin("")
    records = [HeadedRow(0, {column.name: plain_cell(cell)}, origin) for cell in column.cells]
    table = HeadedTable(origin, {column.name: column.heading}, {}, records)
    others = (other for other in _RESERVED if other != meaning)
    return any(overlooked_columns(table, (), dict.fromkeys(others, False)))
