"""A card's cells by column, and whether they have the values that a condition asks for."""

import re
from collections.abc import Callable, Iterator, Mapping
from types import MappingProxyType
from typing import Any, TypeVar

from cardgen.core.diagnostics import InputError, worded_error
from cardgen.core.phrases import suggest
from cardgen.source.tables.cells import Run, Runs, column_name

T = TypeVar("T")
_NONE: Mapping[str, Any] = MappingProxyType({})
_WHOLE_NUMBER = re.compile(r"([-+]?\d+)\.00?")


class Row(dict[str, str]):
    """Each column's value. `shown` has the cells that a workbook displays in another form,
    `translated` those that print in another language, and `runs` those that print formatted."""

    __slots__ = ("runs", "shown", "translated")

    def __init__(
        self,
        values: Mapping[str, str],
        shown: Mapping[str, str] = _NONE,
        translated: Mapping[str, str] = _NONE,
        runs: Mapping[str, Runs] = _NONE,
    ) -> None:
        super().__init__(values)
        self.shown, self.translated, self.runs = shown, translated, runs

    def updated(self, other: "Row") -> "Row":
        def kept(texts: Mapping[str, T]) -> dict[str, T]:
            return {column: text for column, text in texts.items() if column not in other}

        return Row(
            {**self, **other},
            {**kept(self.shown), **other.shown},
            {**kept(self.translated), **other.translated},
            {**kept(self.runs), **other.runs},
        )


def cell(row: Row, column: str) -> str:
    """The value, for counts, lengths and rules."""
    try:
        return row[column_name(column)]
    except KeyError:
        fault = worded_error(f'the cards have no column "{column}"', suggest(column, row))
        raise fault.about(column) from None


def shown(row: Row, column: str) -> str:
    """The cell as its spreadsheet shows it."""
    return row.shown.get(column_name(column), cell(row, column))


def printed(row: Row, column: str) -> str:
    """The cell as it is shown, in the language of the edition."""
    return row.translated.get(column_name(column)) or shown(row, column)


def printed_runs(row: Row, column: str) -> Runs:
    """The cell as it prints, with its formatting. An ordinary cell is one plain run.

    Words that are struck out of a cell are here alone: its other forms leave them out.
    """
    return row.runs.get(column_name(column)) or (Run(printed(row, column)),)


def one_or_more(values: str | tuple[str, ...]) -> tuple[str, ...]:
    return (values,) if isinstance(values, str) else values


def comparable(value: str) -> str:
    """Return the form in which values are compared: in any case, and with 3.0 as 3."""
    whole = "." in value and _WHOLE_NUMBER.fullmatch(value)
    return whole[1] if whole else value.casefold()


def matches(row: Row, wanted: Mapping[str, str | tuple[str, ...]]) -> bool:
    """Whether each named column holds or shows its value, or one of its values, in any case."""
    for column, values in wanted.items():
        forms = {comparable(cell(row, column)), comparable(shown(row, column))}
        if forms.isdisjoint(map(comparable, one_or_more(values))):
            return False
    return True


# MERGED: Fill {column} placeholders from a card's row.

_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]+)\}")


def columns_in(template: str) -> set[str]:
    return {column_name(name) for name in _PLACEHOLDER.findall(template) if name}


def fill(template: str, row: Row, read: Callable[[Row, str], str] = cell) -> str:
    """One pass, so what a cell holds is never expanded. A doubled brace is a brace."""
    if "{" not in template and "}" not in template:
        return template
    try:
        return _PLACEHOLDER.sub(
            lambda found: read(row, found[1]) if found[1] else found[0][0], template
        )
    except InputError as fault:
        raise fault.about(template) from None


def filled_runs(template: str, row: Row) -> Runs:
    """Fill a template with its cells' formatting. It has no runs if none of them is formatted."""
    if not row.runs or row.runs.keys().isdisjoint(columns_in(template)):
        return ()
    pieces = (
        printed_runs(row, text) if is_cell else (Run(text),) for text, is_cell in parts(template)
    )
    return tuple(run for runs in pieces for run in runs if run.text)


def read_value(template: str, row: Row | None, parse: Callable[..., T], *limits: Any) -> T:
    """A setting as `parse` reads it, once a row has filled it. A fault is about the setting."""
    try:
        return parse(template if row is None else fill(template, row), *limits)
    except InputError as fault:
        raise fault.about(template) from None


def parts(template: str) -> Iterator[tuple[str, bool]]:
    """The template's own text and the columns that it names, in order. True marks a column."""
    done = 0
    for found in _PLACEHOLDER.finditer(template):
        yield template[done : found.start()], False
        yield (found[1], True) if found[1] else (found[0][0], False)
        done = found.end()
    yield template[done:], False
