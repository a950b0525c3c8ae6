"""A card's cells by column, and whether they have the values that a condition asks for."""

from collections.abc import Mapping
from types import MappingProxyType

from cardgen.phrases import suggest
from cardgen.problems import Fault
from cardgen.source.tables.column_names import column_name

_NONE: Mapping[str, str] = MappingProxyType({})


class Row(dict[str, str]):
    """Each column's value. `shown` has the cells that a workbook displays in another form, and
    `translated` those that print in another language."""

    __slots__ = ("shown", "translated")

    def __init__(
        self,
        values: Mapping[str, str],
        shown: Mapping[str, str] = _NONE,
        translated: Mapping[str, str] = _NONE,
    ) -> None:
        super().__init__(values)
        self.shown, self.translated = shown, translated

    def updated(self, other: "Row") -> "Row":
        def kept(texts: Mapping[str, str]) -> dict[str, str]:
            return {column: text for column, text in texts.items() if column not in other}

        return Row(
            {**self, **other},
            {**kept(self.shown), **other.shown},
            {**kept(self.translated), **other.translated},
        )


def cell(row: Row, column: str) -> str:
    """The value, for counts, lengths and rules."""
    try:
        return row[column_name(column)]
    except KeyError:
        fault = Fault(f'the cards have no column "{column}"', suggest(column, row))
        raise fault.about(column) from None


def shown(row: Row, column: str) -> str:
    """The cell as its spreadsheet shows it."""
    return row.shown.get(column_name(column), cell(row, column))


def printed(row: Row, column: str) -> str:
    """The cell as it is shown, in the language of the edition."""
    return row.translated.get(column_name(column)) or shown(row, column)


def one_or_more(values: str | tuple[str, ...]) -> tuple[str, ...]:
    return (values,) if isinstance(values, str) else values


def matches(row: Row, wanted: Mapping[str, str | tuple[str, ...]]) -> bool:
    """Whether each named column holds or shows its value, or one of its values, in any case."""
    for column, values in wanted.items():
        forms = {cell(row, column).casefold(), shown(row, column).casefold()}
        if forms.isdisjoint(map(str.casefold, one_or_more(values))):
            return False
    return True
