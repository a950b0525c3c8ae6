"""Describe a game's card tables for the page's grid."""

from typing import Any

from cardgen.editor.loaded.loaded_game import LoadedGameView
from cardgen.editor.loaded.table_grids import grid_id


def describe_tables(view: LoadedGameView) -> list[dict[str, Any]]:
    """Describe the tables. A row has the id of the first card that it makes."""
    ids = {(grid_id(card), card.row): card.id for card in reversed(view.cards.values())}
    return [
        {
            "id": grid.id,
            "kind": grid.kind,
            "file": grid.file,
            "columns": [{"name": name, "heading": text} for name, text in grid.headings.items()],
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
