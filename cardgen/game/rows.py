"""A card's row of cells: read one, test it against a condition, and fill placeholders from it."""

import operator
import re
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from types import MappingProxyType
from typing import Any, TypeVar

from cardgen.core.diagnostics import InputError
from cardgen.core.units import exact_number
from cardgen.game.schema.base_model import Comparison, Wanted, Where
from cardgen.source.tables.cells import Run, Runs, column_name

T = TypeVar("T")
_NONE: Mapping[str, Any] = MappingProxyType({})
_WHOLE_NUMBER = re.compile(r"([-+]?\d+)\.00?")
_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]+)\}")
_BOUNDS = {
    "above": operator.gt,
    "below": operator.lt,
    "at_least": operator.ge,
    "at_most": operator.le,
}


class Row(dict[str, str]):
    """A card's value in each column.

    `shown` has the cells that a workbook displays in another form, `translated` those that print in
    another language, and `runs` those that print formatted.
    """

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
        """Return a copy in which the columns of `other` replace these, in all their forms."""

        def remaining(texts: Mapping[str, T]) -> dict[str, T]:
            return {column: text for column, text in texts.items() if column not in other}

        return Row(
            {**self, **other},
            {**remaining(self.shown), **other.shown},
            {**remaining(self.translated), **other.translated},
            {**remaining(self.runs), **other.runs},
        )


def cell_value(row: Row, column: str) -> str:
    """Return a cell's plain value, which counts, lengths and rules use."""
    try:
        return row[column_name(column)]
    except KeyError:
        raise InputError("column-unknown", column=column, known=row).about(column) from None


def cell_number(row: Row, column: str) -> Fraction | None:
    """Return a cell's exact number, whatever its format or translation, or None if it has none."""
    return exact_number(cell_value(row, column))


def shown_text(row: Row, column: str) -> str:
    """Return a cell as its spreadsheet shows it."""
    value = cell_value(row, column)
    return row.shown.get(column_name(column), value) if row.shown else value


def printed_text(row: Row, column: str) -> str:
    """Return a cell as it prints: as shown, in the language of the edition."""
    translation = row.translated and row.translated.get(column_name(column))
    return translation or shown_text(row, column)


def printed_runs(row: Row, column: str) -> Runs:
    """Return a cell as it prints, with its formatting. An ordinary cell is one plain run.

    Only this form has the words that are struck out of a cell.
    """
    return row.runs.get(column_name(column)) or (Run(printed_text(row, column)),)


def as_tuple(values: str | tuple[str, ...]) -> tuple[str, ...]:
    return (values,) if isinstance(values, str) else values


def comparison_key(value: str) -> str:
    """Return the form in which values are compared: in any case, and with 3.0 as 3."""
    whole = "." in value and _WHOLE_NUMBER.fullmatch(value)
    return whole[1] if whole else value.casefold()


def cell_key(row: Row, column: str) -> str:
    """Return a cell in the form in which it is compared with others."""
    return comparison_key(cell_value(row, column))


def is_true(text: str) -> bool:
    """Tell whether a text meets a condition, as anything does but a blank, 0, no or false."""
    return comparison_key(text.strip()) not in ("", "0", "no", "false")


def listed_values(wanted: Wanted) -> tuple[str, ...]:
    """Return the values that a condition lists for a column. A comparison lists none."""
    return () if isinstance(wanted, Comparison) else as_tuple(wanted)


def bounds_of(comparison: Comparison) -> dict[str, str]:
    """Return the bounds that a comparison sets, as they are written, by their keys."""
    return {key: bound for key in _BOUNDS if (bound := getattr(comparison, key)) is not None}


def row_matches(row: Row, where: Where) -> bool:
    """Tell whether each named column holds or shows what is wanted of it, in any case."""
    for column, wanted in where.items():
        forms = cell_value(row, column), shown_text(row, column)
        if isinstance(wanted, Comparison):
            if not (_is_within(forms[0], wanted) and _contains(forms, wanted.contains)):
                return False
        elif set(map(comparison_key, forms)).isdisjoint(map(comparison_key, as_tuple(wanted))):
            return False
    return True


def _is_within(text: str, comparison: Comparison) -> bool:
    """Tell whether a text is within a comparison's bounds. It takes two numbers to compare."""
    number = exact_number(text)
    bounds = ((_BOUNDS[key], exact_number(bound)) for key, bound in bounds_of(comparison).items())
    return all(number is not None and to is not None and holds(number, to) for holds, to in bounds)


def _contains(texts: tuple[str, ...], parts: str | tuple[str, ...] | None) -> bool:
    return parts is None or any(
        part and part.casefold() in text.casefold() for part in as_tuple(parts) for text in texts
    )


def condition_holds(row: Row, condition: bool | str | Where) -> bool:
    """Test a `when` or an `unless`. Its comparisons may read other cells of the row."""
    if isinstance(condition, bool):
        return condition
    if isinstance(condition, str):
        return is_true(fill_template(condition, row))
    filled = {
        column: filled_in(wanted, row) if isinstance(wanted, Comparison) else wanted
        for column, wanted in condition.items()
    }
    return row_matches(row, filled)


def filled_in(wanted: Wanted, row: Row) -> Wanted:
    """Fill the placeholders in what is wanted of a column from a row."""
    if isinstance(wanted, Comparison):
        tests = {key: filled_in(test, row) for key, test in wanted if test is not None}
        return wanted.model_copy(update=tests)
    if isinstance(wanted, str):
        return fill_template(wanted, row)
    return tuple(fill_template(value, row) for value in wanted)


def template_columns(template: str) -> set[str]:
    """Return the columns that a template's placeholders name."""
    return {column_name(name) for name in _PLACEHOLDER.findall(template) if name}


def rename_placeholders(template: str, headings: Mapping[str, str]) -> str:
    """Return a template in which some columns go by new headings, and all else is as it was."""

    def renamed(found: re.Match[str]) -> str:
        heading = headings.get(column_name(found[1] or ""))
        return f"{{{column_name(heading)}}}" if heading else found[0]

    return _PLACEHOLDER.sub(renamed, template)


def fill_template(template: str, row: Row, read: Callable[[Row, str], str] = cell_value) -> str:
    """Fill a template's placeholders from a row. A doubled brace is a brace.

    There is one pass, so what a cell holds is never expanded.
    """
    if "{" not in template and "}" not in template:
        return template
    try:
        # Most templates are one placeholder, which is quicker to read than to substitute.
        if (whole := _PLACEHOLDER.fullmatch(template)) and whole[1]:
            return read(row, whole[1])
        return _PLACEHOLDER.sub(
            lambda found: read(row, found[1]) if found[1] else found[0][0], template
        )
    except InputError as error:
        raise error.about(template) from None


def filled_runs(template: str, row: Row) -> Runs:
    """Fill a template with its cells' formatting. It has no runs if none of them is formatted."""
    if not row.runs or row.runs.keys().isdisjoint(template_columns(template)):
        return ()
    pieces = (
        printed_runs(row, text) if is_cell else (Run(text),)
        for text, is_cell in split_template(template)
    )
    return tuple(run for runs in pieces for run in runs if run.text)


def parse_setting(template: str, row: Row | None, parse: Callable[..., T], *limits: Any) -> T:
    """Fill a setting from a row and parse it. Any error is located at the setting."""
    try:
        return parse(template if row is None else fill_template(template, row), *limits)
    except InputError as error:
        raise error.about(template) from None


def split_template(template: str) -> Iterator[tuple[str, bool]]:
    """Split a template into its own text and the columns that it names. True marks a column."""
    position = 0
    for found in _PLACEHOLDER.finditer(template):
        yield template[position : found.start()], False
        yield (found[1], True) if found[1] else (found[0][0], False)
        position = found.end()
    yield template[position:], False
