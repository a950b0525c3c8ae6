"""Fill {column} placeholders from a card's row."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from cardgen.problems import Fault, suggest
from cardgen.source.tables.column_names import column_name

T = TypeVar("T")
_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]+)\}")


class Row(dict[str, str]):
    """Each column's value. `shown` has the cells that a workbook displays in another form."""

    def __init__(self, values: Mapping[str, str], shown: Mapping[str, str] | None = None) -> None:
        super().__init__(values)
        self.shown = shown or {}

    def updated(self, other: "Row") -> "Row":
        kept = {column: text for column, text in self.shown.items() if column not in other}
        return Row({**self, **other}, {**kept, **other.shown})


def columns_in(template: str) -> set[str]:
    return {column_name(name) for name in _PLACEHOLDER.findall(template) if name}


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


def fill(template: str, row: Row, read: Callable[[Row, str], str] = cell) -> str:
    """One pass, so what a cell holds is never expanded. A doubled brace is a brace."""
    if "{" not in template and "}" not in template:
        return template
    try:
        return _PLACEHOLDER.sub(
            lambda found: read(row, found[1]) if found[1] else found[0][0], template
        )
    except Fault as fault:
        raise fault.about(template) from None


def read_value(template: str, row: Row | None, parse: Callable[..., T], *limits: Any) -> T:
    """A setting as `parse` reads it, once a row has filled it. A fault is about the setting."""
    try:
        return parse(template if row is None else fill(template, row), *limits)
    except Fault as fault:
        raise fault.about(template) from None


def parts(template: str) -> Iterator[tuple[str, bool]]:
    """The template's own text and the columns that it names, in order. True marks a column."""
    done = 0
    for found in _PLACEHOLDER.finditer(template):
        yield template[done : found.start()], False
        yield (found[1], True) if found[1] else (found[0][0], False)
        done = found.end()
    yield template[done:], False


def one_or_more(values: str | tuple[str, ...]) -> tuple[str, ...]:
    return (values,) if isinstance(values, str) else values


def matches(row: Row, wanted: Mapping[str, str | tuple[str, ...]]) -> bool:
    """Whether each named column holds or shows its value, or one of its values, in any case."""
    for column, values in wanted.items():
        forms = {cell(row, column).casefold(), shown(row, column).casefold()}
        if forms.isdisjoint(map(str.casefold, one_or_more(values))):
            return False
    return True
