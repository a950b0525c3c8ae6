"""Read a game's card tables as they are written, with every row and column, used or not."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from cardgen.core import limits
from cardgen.core.origins import KeyPath, Origin
from cardgen.editor.views.loaded_game import LoadedGameView
from cardgen.game.decks import DeckDefinition
from cardgen.game.game_files import markdown_text
from cardgen.game.model import Card
from cardgen.game.schema.game_file import InlineRows
from cardgen.game.used_columns import used_columns
from cardgen.host.confined_files import find
from cardgen.source.tables import reserved_columns
from cardgen.source.tables.cells import column_name, plain_cell
from cardgen.source.tables.headed_table import apply_header
from cardgen.source.tables.header_row import find_header
from cardgen.source.tables.table_files import read_raw_table
from cardgen.source.tables.workbook import is_workbook


class TableGridRow(NamedTuple):
    """A row of a card table, numbered as in diagnostics, with its cells as a workbook shows them.

    For a row that stands in the game file, `written` is its TOML table.
    """

    number: int
    cells: Mapping[str, str]
    written: Mapping[str, Any] | None = None

    @property
    def makes_many_cards(self) -> bool:
        """Tell whether the row makes a card for each combination of some values."""
        return isinstance((self.written or {}).get("each"), dict)


class TableGrid(NamedTuple):
    """A card table that the page shows as a grid. The kind "list" is a JSON file or a decklist.

    `keys` lead to its rows in the game file, or to the name of its file. `headings` and `places`
    give each column's heading and index. A new column of a file would go at the index `width`.
    """

    id: str
    kind: Literal["text", "workbook", "list", "inline"]
    deck: DeckDefinition
    file: str
    keys: KeyPath
    headings: Mapping[str, str]
    rows: Sequence[TableGridRow]
    places: Mapping[str, int] = {}
    header_row: int = 0
    width: int = 0
    wanted: frozenset[str] = frozenset()

    @property
    def is_read_only(self) -> bool:
        return self.kind in ("workbook", "list")

    def column_for(self, meaning: str) -> str | None:
        """Return the column for a reserved meaning, or None if the game has freed its heading."""
        defaults = reserved_columns.reserved_headings(self.deck.columns)[meaning]
        present = reserved_columns.meanings(self.headings, self.deck.columns)
        return present.get(meaning) or next(iter(defaults), None)


def list_grids(view: LoadedGameView) -> list[TableGrid]:
    """Return the tables of the decks in view."""
    game, shown = view.game, {deck.name for deck in view.decks.sizes}
    used = used_columns(game.nodes, game.rules, markdown_text(game.markdown))
    decks = (deck for deck in view.definition.decks if deck.name in shown)
    return [grid for deck in decks for grid in _deck_grids(view, deck, used)]


def grid_id(card: Card) -> str:
    return f"{card.deck}/{'reference' if card.reference else 'cards'}"


def _deck_grids(view: LoadedGameView, deck: DeckDefinition, used: set[str]) -> Iterator[TableGrid]:
    cards, reference = deck.settings.cards, deck.settings.reference
    if isinstance(cards, str):
        yield _file_grid(view, deck, cards, reserved_columns.with_reserved(used, deck.columns))
    else:
        yield _inline_grid(deck, "cards", cards or ())
    if reference:
        yield _inline_grid(deck, "reference", reference)


def _file_grid(
    view: LoadedGameView, deck: DeckDefinition, name: str, wanted: frozenset[str]
) -> TableGrid:
    file = find(view.game.root, name)
    lines = read_raw_table(file, deck.table_request(wanted)).rows
    table, header = apply_header(lines, wanted, Origin(file.name)), find_header(lines, wanted)
    by_number = {line.number: line.cells for line in lines}

    def row(number: int) -> TableGridRow:
        cells = by_number[number]
        return TableGridRow(
            number, {n: cells[at].shown for n, at in table.places.items() if at in cells}
        )

    kind: Literal["text", "workbook", "list"] = "list" if lines and lines[0].listed else "text"
    return TableGrid(
        id=f"{deck.name}/cards",
        kind="workbook" if is_workbook(file.read(limits.TABLE_BYTES)) else kind,
        deck=deck,
        file=file.name,
        keys=(*deck.origin.keys, "cards"),
        headings=table.headings,
        rows=[row(record.number) for record in table.records],
        places=table.places,
        header_row=header.row.number if header else 1,
        width=max((max(line.cells) + 1 for line in lines), default=0),
        wanted=wanted,
    )


def _inline_grid(deck: DeckDefinition, key: str, tables: InlineRows) -> TableGrid:
    def cells(table: Mapping[str, Any]) -> dict[str, Any]:
        return {name: cell for name, cell in table.items() if not isinstance(cell, dict | list)}

    headings = {column_name(name): name for table in tables for name in cells(table)}
    rows = [
        TableGridRow(
            number, {column_name(n): plain_cell(c).value for n, c in cells(table).items()}, table
        )
        for number, table in enumerate(tables, 1)
    ]
    keys = *deck.origin.keys, key
    return TableGrid(f"{deck.name}/{key}", "inline", deck, deck.origin.file, keys, headings, rows)


def describe_tables(view: LoadedGameView) -> list[dict[str, Any]]:
    """Describe the tables for the page. A row has the id of the first card that it makes."""
    ids = {(grid_id(card), card.row): card.id for card in reversed(view.cards.values())}
    return [
        {
            "id": grid.id,
            "kind": grid.kind,
            "file": grid.file,
            "columns": [{"name": name, "heading": text} for name, text in grid.headings.items()],
            "rows": [
                {
                    "number": row.number,
                    "card": ids.get((grid.id, row.number), ""),
                    "makesManyCards": row.makes_many_cards,
                    "cells": row.cells,
                }
                for row in grid.rows
            ],
        }
        for grid in list_grids(view)
    ]
