"""Describe each deck's settings for the page, with those that it inherits."""

from collections.abc import Iterator
from typing import Any

from cardgen.core.shapes.card_shape import CardSize, typed_size
from cardgen.editor.loaded.loaded_game import LoadedGameView
from cardgen.editor.loaded.table_grids import TableGrid
from cardgen.game.cards import each_items
from cardgen.game.decks import DeckDefinition
from cardgen.game.model import Deck
from cardgen.source.tables.cells import plain_cell


def describe_decks(view: LoadedGameView) -> list[dict[str, Any]]:
    pairs = zip(view.definition.decks, view.game.decks, strict=True)
    return [_describe(view, *pair) for pair in pairs if pair[1] in view.decks.sizes]


def _describe(view: LoadedGameView, definition: DeckDefinition, deck: Deck) -> dict[str, Any]:
    settings, grid = definition.settings, view.grids[f"{deck.name}/cards"]
    return {
        "name": deck.name,
        "path": definition.origin.keys,
        "sizes": list(map(describe_size, deck.sizes)),
        "drawnFor": list(map(describe_size, deck.drawn_for)),
        "layout": settings.layout,
        "back": settings.back,
        "safeMargin": settings.safe_margin,
        "paper": deck.paper.name if deck.paper else "",
        "kind": grid.kind,
        "file": deck.table.name if deck.table else "",
        "sheet": deck.table.sheet if deck.table else "",
        "sheets": deck.table.sheets if deck.table else (),
        "encoding": settings.encoding or "",
        "combinations": list(_combinations(grid)),
    }


def describe_size(size: CardSize) -> dict[str, Any]:
    return {
        "typed": typed_size(size.name),
        "description": size.description,
        "shape": size.shape.name,
        "width": size.width,
        "height": size.height,
    }


def _combinations(grid: TableGrid) -> Iterator[dict[str, Any]]:
    """Describe each row that has `each`, with every item of a list as the cells that it fills."""
    for row in (row for row in grid.rows if row.each):
        lists = [
            {
                "column": column,
                "items": [
                    {heading: plain_cell(cell).value for heading, cell in item.items()}
                    for item in each_items(column, values)
                ],
            }
            for column, values in row.each.items()
        ]
        yield {"row": row.key, "lists": lists}
