"""Describe a game's card tables for the page's grid."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from cardgen.editor.loaded.loaded_game import LoadedGameView
from cardgen.editor.loaded.table_grids import TableGrid, TableGridRow, grid_id
from cardgen.editor.remembered.choices import sheet_links
from cardgen.game.model import Card

# A cell names so many of a list's values. Of a longer list, it has the first and the last.
_MOST_VALUES = 6


def describe_tables(view: LoadedGameView) -> list[dict[str, Any]]:
    """Describe the tables. A row has the id of the first card that it makes."""
    made = defaultdict(list)
    for card in view.cards.values():
        made[grid_id(card), card.row].append(card)
    links = sheet_links(view.source.file)
    return [
        {
            "id": grid.id,
            "kind": grid.kind,
            "file": grid.file,
            "columns": _describe_columns(grid, view.column_uses.holding("picture", grid.headings)),
            "tallied": _tallied_columns(grid),
            "sheetLink": links.get(grid.id, ""),
            "rows": [_describe_row(grid, row, made[grid.id, row.number]) for row in grid.rows],
        }
        for grid in view.grids.values()
    ]


def _describe_row(grid: TableGrid, row: TableGridRow, cards: Sequence[Card]) -> dict[str, Any]:
    described = {
        "key": row.key,
        "number": row.number,
        "card": cards[0].id if cards else "",
        "makesManyCards": row.makes_many_cards,
        "cells": row.cells,
    }
    if not row.makes_many_cards:
        return described
    listed = {column: _values_in(column, cards) for column in grid.listed_columns(row)}
    return described | {"combination": {"cards": len(cards), "lists": [*row.each], "cells": listed}}


def _values_in(column: str, cards: Sequence[Card]) -> str:
    values = [*filter(None, dict.fromkeys(card.cells.get(column) for card in cards))]
    return ", ".join(values) if len(values) <= _MOST_VALUES else f"{values[0]} … {values[-1]}"


def _tallied_columns(grid: TableGrid) -> list[tuple[str, str]]:
    """List the headings, and then the columns that only a row of combinations fills."""
    combined = {name for row in grid.rows if row.each for name in row.each_columns}
    return [*grid.headings.items(), *((n, n) for n in sorted(combined - grid.headings.keys()))]


def _describe_columns(grid: TableGrid, pictures: Sequence[str]) -> list[dict[str, Any]]:
    fixed = grid.combination_headings
    return [
        {
            "name": name,
            "heading": heading,
            "meaning": grid.meaning_of(name),
            "blank": grid.defaults.get(name, ""),
            "isFixed": name in fixed,
            "hasCells": name in grid.headings,
            "holdsPictures": name in pictures,
        }
        for name, heading in grid.shown_headings.items()
    ]
