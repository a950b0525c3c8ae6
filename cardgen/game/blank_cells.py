"""Fill the blank cells of a deck's cards from its `defaults`."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from cardgen.core.diagnostics import Diagnostic
from cardgen.core.origins import origin_of
from cardgen.game.model import Card
from cardgen.game.rows import Row
from cardgen.source.tables.reserved_columns import ChosenColumns, reserved_headings


def with_defaults(card: Card, defaults: Mapping[str, str]) -> Card:
    given = {column: cell for column, cell in defaults.items() if not card.cells.get(column)}
    if not given:
        return card
    return replace(card, cells=card.cells.updated(Row(given)), defaulted=tuple(given))


def check_defaults(defaults: Mapping[str, str], chosen: ChosenColumns) -> Iterator[Diagnostic]:
    """Warn of defaults for the copies or the layouts, which are settled before these apply."""
    headings = reserved_headings(chosen)
    for meaning in ("count", "layout", "back"):
        for column in (each for each in headings[meaning] if each in defaults):
            yield Diagnostic.warning(
                "default-for-reserved-column",
                origin_of(defaults[column]),
                column=column,
                meaning=meaning,
            )
