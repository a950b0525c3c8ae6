"""Add a deck: a simple new one, one of every combination, or a copy of another."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import Any

from cardgen.api.csv_conversion import column_uses, csv_copy
from cardgen.core.diagnostics import InputError
from cardgen.core.file_names import portable_name, slug
from cardgen.core.messages import Message
from cardgen.core.shapes import SHAPES
from cardgen.core.shapes.card_shape import CardSize
from cardgen.editor.edits.decks.combinations import ValueList, written_lists
from cardgen.editor.edits.decks.definitions import (
    Settings,
    add_definition,
    find,
    usable_name,
    whole_settings,
)
from cardgen.editor.edits.decks.new_layouts import add_design, blank_layout, copy_layouts
from cardgen.editor.edits.designs.design_draft import SIDES
from cardgen.editor.edits.designs.place_edits import give_design
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit, unused_name
from cardgen.editor.loaded.placed_decks import design_of
from cardgen.game.cards import expand_each
from cardgen.game.decks import DeckDefinition
from cardgen.game.element_tree import nodes_in
from cardgen.game.game_files import markdown_text
from cardgen.game.model import Card, Deck
from cardgen.game.sizes import card_size
from cardgen.host import confined_files
from cardgen.scaffold.from_table.guessing import guess_plan
from cardgen.scaffold.from_table.source import read_source
from cardgen.source.tables import reserved_columns
from cardgen.source.tables.cells import column_name
from cardgen.source.tables.delimited import csv_bytes, unescape_formula

_Row = dict[str, Any]

# A piece whose shorter side is under this many millimetres has room only for its name.
_ROOM_FOR_TEXT = 38
_ADVICE = "Write this under **Cards**."
_FIRST_ROWS: dict[str, list[_Row]] = {
    "card": [
        {"name": name, "count": 3, "picture": "", "text": _ADVICE}
        for name in ("First", "Second", "Third")
    ],
    "token": [{"name": "1", "count": 12}, {"name": "5", "count": 6}],
    "mat": [{"name": "Play area", "count": 1, "text": _ADVICE}],
}


def add_deck(
    edit: PendingEdit, name: str, size: str, lists: Sequence[ValueList] = ()
) -> EditResult:
    """Add a deck with a simple design: of a few cards, or of every combination of `lists`."""
    name, measures = usable_name(edit, name), card_size(size)
    stem, design, short = slug(name), _design_for(measures), measures.trim.shorter_side
    if design == "card" and design_of(edit.view) and not lists:
        rows = [{key: row[key] for key in row if key != "picture"} for row in _FIRST_ROWS[design]]
        result = _add(edit, name, {"cards": _add_table(edit, stem, rows), "sizes": [size]})
        give_design(edit, stem)
        return result
    if lists:
        each = written_lists(lists, with_colors=True)
        *firsts, last = (f"{{{column}}}" for column in each)
        texts = {"FIRST_LISTS": " ".join(firsts), "LAST_LIST": last, "LAST_COLUMN": [*each][-1]}
        texts["FIRST_LIST"] = firsts[0] if firsts else last
        settings: Settings = {"cards": [{"each": each}], "defaults": {"color": "ink"}}
        settings["layout"] = add_design(edit, "combination", stem, measures, texts)
    else:
        settings = {"cards": _add_table(edit, stem, _FIRST_ROWS[design])}
        settings["layout"] = add_design(edit, design, stem, measures)
    if design == "card":
        texts = {"DECK_TITLE": name.replace("{", "{{").replace("}", "}}")}
        settings["back"] = add_design(edit, "back", f"{stem}-back", measures, texts)
    else:
        settings["back"] = settings["layout"] if design == "token" else blank_layout(edit)
    settings["sizes"], settings["drawn_for"] = [size], [size, *_in_other_shapes(measures)]
    settings["safe_margin"] = f"{min(3, round(short / 21, 1)):g}mm"
    return _add(edit, name, settings)


def add_sheet_deck(edit: PendingEdit, deck: str, sheet: str) -> EditResult:
    """Make a deck, in the game's design, of another sheet of a deck's workbook."""
    definition, found = find(edit, deck)
    if not (found.table and design_of(edit.view)):
        raise InputError("design-not-in-deck")
    source = read_source(edit.file(found.table.name).path)
    plan = next((each for each in guess_plan(source).decks if each.sheet == sheet), None)
    if not (plan and plan.uses):
        raise InputError("sheet-has-no-cards", sheet=sheet)
    name = unused_name(slug(sheet) or "deck", (each.name for each in edit.game.decks))
    settings: Settings = {"cards": found.table.name, "sheet": sheet}
    settings["columns"] = {
        "name": plan.named_by or next(iter(plan.uses)),
        "count": plan.copies or False,
    }
    settings["columns"] |= {side: False for side in SIDES if side in map(column_name, plan.uses)}
    if definition.settings.sizes != edit.view.definition.spec.sizes:
        settings["sizes"] = definition.settings.sizes
    result = _add(edit, name, settings)
    give_design(edit, name)
    return result._replace(message=Message("edited-deck-added", deck=sheet))


def _design_for(size: CardSize) -> str:
    if size.is_oversized:
        return "mat"
    return "token" if size.trim.shorter_side < _ROOM_FOR_TEXT else "card"


def _in_other_shapes(size: CardSize) -> list[str]:
    """Return a size as wide in each other shape, from which the design scales to that shape."""
    side = size.trim.shorter_side
    return [
        shape.format_size(side, side * (1 if shape.fills_box else 2))
        for shape in SHAPES
        if shape is not size.shape
    ]


def copy_deck(edit: PendingEdit, deck: str, name: str, every_card: bool = True) -> EditResult:
    """Add a deck that prints like another, but shares neither its table nor its layouts."""
    (definition, found), name = find(edit, deck), usable_name(edit, name)
    settings = whole_settings(edit, definition)
    cards = found.printed if every_card else found.cards[:1]
    sides = [settings["layout"], settings.get("back", "")]
    sides += (side for card in cards for side in (card.layout, card.back))
    # A mat that names no back borrows the cards', and so does its copy.
    copies = copy_layouts(edit, (s for s in sides if s != found.borrowed_back), slug(name))
    reads_id = any("id" in node.own_columns for node in nodes_in(edit.game.layouts.values(), sides))

    def copied(rows: Sequence[_Row], originals: Sequence[Card]) -> list[_Row]:
        if reads_id or not every_card:
            rows = [dict(row) for _, row in expand_each(rows, definition.origin)]
        rows = _with_ids(rows, originals, definition) if reads_id else rows
        return [_with_layouts(row, copies, definition) for row in rows]

    rows = copied(_rows_of(edit, definition, found), found.cards)
    if not every_card:
        rows = [next((row for row in rows if _is_row_of(row, cards[0], definition)), rows[0])]
    settings["cards"] = _add_table(edit, slug(name), rows) if found.table else rows
    if (reference := settings.pop("reference", None)) and every_card:
        settings["reference"] = copied(reference, found.reference)
    for key in settings.keys() & {"layout", "back"}:
        settings[key] = copies.get(settings[key], settings[key])
    settings = {key: settings[key] for key in settings if key not in ("sheet", "encoding")}
    return _add(edit, name, settings)


def _rows_of(edit: PendingEdit, definition: DeckDefinition, deck: Deck) -> list[_Row]:
    if not deck.table:
        return list(edit.written(definition.origin / "cards"))
    game = edit.game
    uses = column_uses(game.nodes, game.rules, markdown_text(game.markdown))
    data = csv_copy(confined_files.find(game.root, deck.table.name), definition, uses).data
    rows = csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""))
    return [{heading: unescape_formula(cell) for heading, cell in row.items()} for row in rows]


def _headings(row: _Row, deck: DeckDefinition) -> dict[str, str]:
    """Return the row's own heading for each reserved meaning that it has."""
    by_column = {column_name(heading): heading for heading in row}
    meanings = reserved_columns.meanings(by_column, deck.columns)
    return {meaning: by_column[column] for meaning, column in meanings.items()}


def _is_row_of(row: _Row, card: Card, deck: DeckDefinition) -> bool:
    name = str(row.get(_headings(row, deck).get("name", ""), ""))
    return name.strip() in ("", card.untranslated_name or card.name)


def _with_ids(rows: Sequence[_Row], cards: Sequence[Card], deck: DeckDefinition) -> list[_Row]:
    """Give rows their cards' ids as a column, since the copies' own ids would find no pictures."""
    waiting, with_ids = list(reversed(cards)), []
    for row in rows:
        id = waiting.pop().id if waiting and _is_row_of(row, waiting[-1], deck) else ""
        with_ids.append(row if "id" in map(column_name, row) else row | {"id": id})
    return with_ids


def _with_layouts(row: _Row, copies: Mapping[str, str], deck: DeckDefinition) -> _Row:
    headings = _headings(row, deck)
    sides = (headings[side] for side in ("layout", "back") if side in headings)
    return row | {heading: copies.get(row[heading], row[heading]) for heading in sides}


def _add_table(edit: PendingEdit, stem: str, rows: Sequence[_Row]) -> str:
    data = csv_bytes([rows[0].keys(), *(row.values() for row in rows)])
    return edit.add_separate_file(portable_name(stem), ".csv", data)


def _add(edit: PendingEdit, name: str, settings: Settings) -> EditResult:
    """Add a deck at the end. The rules stay with the deck that they are about."""
    add_definition(edit, name, settings)
    rules = edit.game.rules
    tables = {"ranking": rules.ranking, "tricks": rules.tricks}
    if not any(table.deck for table in tables.values() if table):
        for key in (key for key, table in tables.items() if table):
            edit.set(rules.origin / key / "deck", edit.game.dealt_deck.name)
    return EditResult(Message("edited-deck-added", deck=name), slug(name))
