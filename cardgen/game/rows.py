"""A card's cells by column, and whether they have the values that a condition asks for."""

from collections.abc import Mapping

from cardgen.phrases import suggest
from cardgen.problems import Fault
from cardgen.source.tables.column_names import column_name


class Row(dict[str, str]):
    """Each column's value. `shown` has the cells that a workbook displays in another form."""

    def __init__(self, values: Mapping[str, str], shown: Mapping[str, str] | None = None) -> None:
        super().__init__(values)
        self.shown = shown or {}

    def updated(self, other: "Row") -> "Row":
        kept = {column: text for column, text in self.shown.items() if column not in other}
        return Row({**self, **other}, {**kept, **other.shown})


def cell(row: Row, column: str) -> str:
    """The value, for counts, lengths and rules."""
    try:
        return row[column_name(column)]
    except KeyError:
        fault = Fault(f'the cards have no column "{column}"', suggest(column, row))
        raise fault.about(column) from None


def shown(row: Row, column: str) -> str:
    """The cell as its spreadsheet shows it, for printing."""
    return row.shown.get(column_name(column), cell(row, column))


def one_or_more(values: str | tuple[str, ...]) -> tuple[str, ...]:
    return (values,) if isinstance(values, str) else values


def matches(row: Row, wanted: Mapping[str, str | tuple[str, ...]]) -> bool:
    """Whether each named column holds or shows its value, or one of its values, in any case."""
    for column, values in wanted.items():
        forms = {cell(row, column).casefold(), shown(row, column).casefold()}
        if forms.isdisjoint(map(str.casefold, one_or_more(values))):
            return False
    return True
