"""Read an element's `by`: the settings that it has on just one kind of card, such as the spells."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from cardgen.core.origins import Origin
from cardgen.game.rows import Row, comparison_key, shown_text
from cardgen.source.tables.cells import column_name

CASES_KEY = "by"
# These make the tree of elements, which is the same on every card.
SAME_FOR_ALL_KINDS = ("type", "use", "before", "after")


class CardKind(NamedTuple):
    """The cards that have one value in a column."""

    column: str
    value: str

    @property
    def key(self) -> tuple[str, str]:
        """The form that all its spellings share."""
        return column_name(self.column), comparison_key(self.value)

    def includes(self, row: Row) -> bool:
        return self.key in kinds_of(row, [column_name(self.column)])


class Case(NamedTuple):
    """An element's settings for one kind of card, and the table that gave each."""

    kind: CardKind
    settings: dict[str, Any]
    set_by: dict[str, Origin]


def kinds_of(row: Row, columns: Collection[str]) -> set[tuple[str, str]]:
    """Return the keys of a row's kinds. It has none in a column that its deck lacks."""
    return {
        (column, comparison_key(text))
        for column in columns
        if column in row
        for text in (row[column], shown_text(row, column))
    }


def are_cases(value: Any) -> bool:
    """Tell whether a value has a table of settings for each value of each column."""
    return isinstance(value, dict) and all(
        isinstance(values, dict) and all(isinstance(each, dict) for each in values.values())
        for values in value.values()
    )


def merged_cases(
    inherited: tuple[Case, ...], replaced: Collection[str], own: Mapping[str, Any], origin: Origin
) -> tuple[Case, ...]:
    """Lay a table's `own` cases over those that it inherits, in the order of their columns.

    A setting that the table has `replaced` for all its cards is no longer inherited by any kind.
    """
    cases = {
        kind.key: Case(kind, _without(settings, replaced), _without(set_by, replaced))
        for kind, settings, set_by in inherited
    }
    for column, values in own.items():
        for value, settings in values.items():
            kind, table = CardKind(column, value), origin.joined(column, value)
            old = cases.get(kind.key, Case(kind, {}, {}))
            set_by = old.set_by | dict.fromkeys(settings, table)
            cases[kind.key] = Case(kind, old.settings | settings, set_by)
    places = {column: at for at, column in enumerate(dict.fromkeys(key[0] for key in cases))}
    used = (case for case in cases.values() if case.settings)
    return tuple(sorted(used, key=lambda case: places[case.kind.key[0]]))


def _without(values: Mapping[str, Any], keys: Collection[str]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if key not in keys}
