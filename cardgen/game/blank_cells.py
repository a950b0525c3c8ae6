"""Fill the blank cells of a deck's cards from its `defaults`."""

from collections.abc import Mapping
from dataclasses import replace

from cardgen.game.model import Card
from cardgen.game.rows import Row


def with_defaults(card: Card, defaults: Mapping[str, str]) -> Card:
    given = {column: cell for column, cell in defaults.items() if not card.cells.get(column)}
    if not given:
        return card
    return replace(card, cells=card.cells.updated(Row(given)), defaulted=tuple(given))
