"""Put a column's values in order, for runs and for ties."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

from cardgen.game.model import Card
from cardgen.game.rows import cell_key, cell_number, cell_value, comparison_key
from cardgen.source.tables.cells import column_name

# Each column's values, from low to high.
Order = Mapping[str, Sequence[str]]
Number = int | Fraction


def exact(number: Decimal | Fraction) -> Number:
    """Return a number exactly. A whole one becomes an int, which is much quicker to add."""
    return int(number) if number == int(number) else Fraction(number)


def number_in(card: Card, column: str) -> Number | None:
    number = cell_number(card.cells, column)
    return None if number is None else exact(number)


class Scale:
    """The order of a column's values: as they are `listed` in the ranking, or else as numbers."""

    def __init__(self, column: str, order: Order) -> None:
        by_name = {column_name(name): values for name, values in order.items()}
        self.column, self.listed = column, by_name.get(column_name(column), ())
        self._places: dict[str, tuple[Number, ...]] = {}
        for place, value in enumerate(map(comparison_key, self.listed)):
            self._places[value] = (*self._places.get(value, ()), place)

    def places(self, card: Card) -> tuple[Number, ...]:
        """Return where a card stands, lowest first. An ace has two places, and a blank none."""
        if self.listed:
            return self._places.get(cell_key(card.cells, self.column), ())
        number = number_in(card, self.column)
        return () if number is None else (number,)

    def unplaced(self, cards: Sequence[Card]) -> list[str]:
        """Return the values that the cards have and the scale lacks."""
        values = {cell_value(card.cells, self.column) for card in cards if not self.places(card)}
        return sorted(values - {""}, key=lambda value: (value.isdecimal(), value))
