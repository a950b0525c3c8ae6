"""Fill the blank cells of a deck's cards from its `defaults` and `defaults_by`."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from cardgen.core.diagnostics import Diagnostic
from cardgen.core.origins import Origin, origin_of
from cardgen.game.cases import CardKind, kinds_of
from cardgen.game.model import Card
from cardgen.game.rows import Row
from cardgen.source.tables.cells import column_name
from cardgen.source.tables.reserved_columns import ChosenColumns, reserved_headings

Cells = Mapping[str, str]


class KindDefaults:
    """A deck's `defaults_by`: the cells for each kind of card."""

    def __init__(self, written: Mapping[str, Mapping[str, Cells]]) -> None:
        self._headings = list(written)
        self.cells = {
            CardKind(heading, value).key: by_column_name(cells)
            for heading, values in written.items()
            for value, cells in values.items()
        }
        # A card of no listed kind has these columns too, so that a layout can read them.
        self.blanks = {column: "" for cells in self.cells.values() for column in cells}

    def on(self, row: Row) -> dict[str, str]:
        """Return a row's defaults. Where its kinds differ, the column written last wins."""
        kinds = (kind for each in self._headings for kind in kinds_of(row, [column_name(each)]))
        return {column: cell for kind in kinds for column, cell in self.cells.get(kind, {}).items()}

    def check_columns(self, row: Row, origin: Origin) -> Iterator[Diagnostic]:
        for heading in (each for each in self._headings if column_name(each) not in row):
            yield Diagnostic.error("column-unknown", origin / heading, column=heading, known=row)


def by_column_name(cells: Cells) -> dict[str, str]:
    return {column_name(heading): cell for heading, cell in cells.items()}


def with_defaults(card: Card, defaults: Cells, by_kind: KindDefaults) -> Card:
    """Fill a card's blank cells. A default may itself make the card one of a kind."""
    own = by_kind.on(card.cells.updated(Row(_missing(card, defaults)))) if by_kind.cells else {}
    if not (given := _missing(card, {**defaults, **own})):
        return card
    return replace(card, cells=card.cells.updated(Row(given)), defaulted=tuple(given))


def _missing(card: Card, defaults: Cells) -> dict[str, str]:
    return {column: cell for column, cell in defaults.items() if not card.cells.get(column)}


def check_defaults(tables: Iterable[Cells], chosen: ChosenColumns) -> Iterator[Diagnostic]:
    """Warn of defaults for the copies or the layouts, which are settled before these apply."""
    headings = reserved_headings(chosen)
    for defaults in tables:
        for meaning in ("count", "layout", "back"):
            for column in (each for each in headings[meaning] if each in defaults):
                yield Diagnostic.warning(
                    "default-for-reserved-column",
                    origin_of(defaults[column]),
                    column=column,
                    meaning=meaning,
                )
