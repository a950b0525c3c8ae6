"""Describe a game's card tables for the page's grid."""

from typing import Any

from cardgen.editor.loaded.loaded_game import LoadedGameView
from cardgen.editor.loaded.table_grids import TableGrid, grid_id
from cardgen.editor.remembered.choices import sheet_links


def describe_tables(view: LoadedGameView) -> list[dict[str, Any]]:
    """Describe the tables. A row has the id of the first card that it makes."""
    ids = {(grid_id(card), card.row): card.id for card in reversed(view.cards.values())}
    links = sheet_links(view.source.file)
    return [
        {
            "id": grid.id,
            "kind": grid.kind,
            "file": grid.file,
            "columns": [_describe_column(grid, name) for name in grid.headings],
            "tallied": _tallied_columns(grid),
            "sheetLink": links.get(grid.id, ""),
            "rows": [
                {
                    "key": row.key,
                    "number": row.number,
                    "card": ids.get((grid.id, row.number), ""),
                    "makesManyCards": row.makes_many_cards,
                    "cells": row.cells,
                }
                for row in grid.rows
            ],
        }
        for grid in view.grids.values()
    ]


def _tallied_columns(grid: TableGrid) -> list[tuple[str, str]]:
    """List the headings, and then the columns that only a row of combinations fills."""
    combined = {name for row in grid.rows if row.each for name in row.each_columns}
    return [*grid.headings.items(), *((n, n) for n in sorted(combined - grid.headings.keys()))]


def _describe_column(grid: TableGrid, name: str) -> dict[str, str]:
    return {
        "name": name,
        "heading": grid.headings[name],
        "meaning": grid.meaning_of(name),
        "blank": grid.defaults.get(name, ""),
    }
