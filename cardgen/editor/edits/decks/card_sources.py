"""Give a deck another table of cards, or a reference card."""

from pathlib import PurePath
from typing import Any

from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.core.file_names import portable_name, slug
from cardgen.core.messages import Message
from cardgen.editor.edits.decks.definitions import Settings, find, whole_settings, write_setting
from cardgen.editor.edits.decks.new_layouts import add_design
from cardgen.editor.edits.decks.newer_saves import use_newer_save
from cardgen.editor.edits.designs.place_edits import fit_to_table
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.edits.tables import cells
from cardgen.editor.loaded.placed_decks import has_places
from cardgen.editor.loaded.table_grids import inline_grid
from cardgen.game.cards import NUMBER_COLUMNS
from cardgen.game.decks import DeckDefinition
from cardgen.game.element_tree import nodes_in
from cardgen.game.model import Deck
from cardgen.game.used_columns import rule_columns
from cardgen.host.confined_files import ConfinedFile
from cardgen.scaffold.from_table.sheet_reader import read_sheets
from cardgen.source.tables.card_rows import read_card_rows
from cardgen.source.tables.cells import TableRequest, column_name

# The settings that belong to one table of cards.
_TABLE_KEYS = ("cards", "sheet", "encoding", "columns", "defaults", "defaults_by", "places")
_BUILT_IN = {"id", "count", "layout", "back"}


def replace_deck_table(edit: PendingEdit, deck: str) -> EditResult:
    """Read a deck's cards from the uploaded table. A column that this lacks is left blank.

    A workbook, or a table in a design, is replaced for all its decks if the upload is a newer save.
    """
    definition, found = find(edit, deck)
    is_source = definition.settings.places or edit.grid(f"{found.name}/cards").kind == "workbook"
    if is_source and (result := use_newer_save(edit, found.name, edit.upload)):
        return result
    needed, file = _columns_read(edit, found), edit.upload
    request = TableRequest({*needed, "name"}, for_new_game=True)
    rows = read_card_rows(
        file, _as_imported(file) if has_places(edit.view, definition) else request, {}
    )
    if not (rows.records and rows.file):
        raise InputError("edit-table-empty", file=file.name)
    chosen = {
        meaning: heading
        for meaning, heading in definition.columns.items()
        if not heading or column_name(heading) in rows.columns
    }
    if "name" not in (*chosen, *rows.columns):
        chosen["name"] = next(iter(rows.file.table.headings.values()))
    missing = sorted(needed - {*rows.columns, *_BUILT_IN, "name", *definition.defaults})
    path = PurePath(file.name)
    stem, data = portable_name(slug(path.stem) or found.name), file.read(limits.TABLE_BYTES)
    settings: Settings = {
        "cards": edit.add_separate_file(stem, path.suffix.lower(), data),
        "sheet": rows.sheet if len(rows.file.sheets) > 1 else None,
        "columns": chosen,
        "defaults": definition.settings.defaults | dict.fromkeys(missing, ""),
    }
    if has_places(edit.view, definition):  # The design is fitted to the new columns instead.
        missing, settings["defaults"] = [], {}
    elif all(column_name(key) in rows.columns for key in definition.settings.defaults_by):
        settings["defaults_by"] = definition.settings.defaults_by
    notes = _swap_table(edit, definition, settings)
    message = Message("edited-deck-table", deck=definition.title, file=file.name, missing=missing)
    return EditResult(message, diagnostics=notes)


def _as_imported(file: ConfinedFile) -> TableRequest:
    """Ask for the fullest sheet, under the headings that an import would find."""
    sheets = read_sheets(file, file.read(limits.TABLE_BYTES))
    sheet = max(
        sheets, key=lambda each: (bool(each.columns), not each.is_hidden, len(each.columns))
    )
    names = {column.name for column in sheet.columns}
    return TableRequest(names, sheet=sheet.name or None, for_new_game=True)


def _columns_read(edit: PendingEdit, deck: Deck) -> set[str]:
    """Return those of a deck's columns that its layouts or the rules read."""
    sides = {side for card in deck.cards for side in (card.layout, card.back)}
    nodes = nodes_in(edit.game.layouts.values(), sides)
    read = rule_columns(edit.game.rules).union(*(node.own_columns for node in nodes))
    return (read & deck.cards[0].cells.keys()) - NUMBER_COLUMNS


def restore_deck_table(edit: PendingEdit, deck: str, settings: dict[str, Any]) -> EditResult:
    definition, _ = find(edit, deck)
    notes = _swap_table(edit, definition, settings)
    return EditResult(Message("edited-deck", deck=definition.title, key="cards"), None, notes)


def _swap_table(
    edit: PendingEdit, deck: DeckDefinition, settings: Settings
) -> tuple[Diagnostic, ...]:
    """Give a deck the settings of another table, and put those of its present one in the bin."""
    old = {key: value for key, value in whole_settings(edit, deck).items() if key in _TABLE_KEYS}
    file = old["cards"] if isinstance(old["cards"], str) else ""
    label = Message("bin-deck-table", deck=deck.title, file=file)
    edit.put_in_bin(label, "restore_deck_table", deck=deck.name, settings=old)
    for key in _TABLE_KEYS:
        # No choice of columns has to be said, where the top level's would apply.
        value = settings.get(key) or ({} if key == "columns" and deck.named else None)
        if (value or None) != old.get(key):
            write_setting(edit, deck, key, value)
    return fit_to_table(edit, deck.name) if has_places(edit.view, deck) else ()


def add_reference_card(edit: PendingEdit, deck: str, name: str, text: str) -> EditResult:
    """Add a card that is printed with a deck but is no part of it, with a layout for its text."""
    definition, found = find(edit, deck)
    if not name.strip():
        raise InputError("edit-reference-unnamed")
    layout = f"{found.name}-reference"
    nodes = nodes_in(edit.game.layouts.values(), [layout])
    if set[str]().union(*(node.own_columns for node in nodes)) != {"name", "text"}:
        size = found.sizes[0]
        base = size.drawn_from(found.drawn_for)
        layout = add_design(edit, "reference", layout, base)
    grid = edit.view.grids.get(f"{found.name}/reference") or inline_grid(
        definition, "reference", ()
    )
    if not grid.column_for("layout"):
        raise InputError("edit-reference-without-layouts")
    by_meaning = {"layout": layout}
    # The deck's back may read columns that only its cards have.
    back = nodes_in(edit.game.layouts.values(), [definition.settings.back])
    if any(node.own_columns & found.cards[0].cells.keys() for node in back):
        by_meaning["back"] = layout
    # The text is next to the name, so that the two can be typed or pasted together.
    row = {grid.column_for("name") or "name": name.strip(), "text": text}
    row |= {grid.column_for(meaning) or meaning: cell for meaning, cell in by_meaning.items()}
    cells.add_written_row(edit, grid, grid.last_number, row)
    return EditResult(Message("edited-reference-added", card=name.strip()))
