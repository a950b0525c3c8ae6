"""Follow the links between layouts, and see what they mention, in their tables as written."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from cardgen.core.shapes import VARIANTS
from cardgen.game.rows import template_columns
from cardgen.source.tables.cells import column_name

Table = dict[str, Any]
Tables = Mapping[str, Table]

_LINKS = ("extends", "use", *VARIANTS)
# The settings whose keys are columns, which may be called anything.
_BY_COLUMN = ("when", "unless", "where", "parameters")


def links(table: Table) -> Iterator[tuple[tuple[str, ...], str]]:
    """Yield the layouts that a layout extends, gives way to or uses, each after the keys to it."""
    for key, value in table.items():
        if isinstance(value, str) and key in _LINKS:
            yield (key,), value
        elif isinstance(value, dict) and key not in _BY_COLUMN:
            yield from (((key, *path), name) for path, name in links(value))


def relinked(table: Table, names: Mapping[str, str]) -> Table:
    def new(key: str, value: Any) -> Any:
        if isinstance(value, str) and key in _LINKS:
            return names.get(value, value)
        is_inner = isinstance(value, dict) and key not in _BY_COLUMN
        return relinked(value, names) if is_inner else value

    return {key: new(key, value) for key, value in table.items()}


def reached(names: Iterable[str], layouts: Tables) -> dict[str, Table]:
    """Return those of these layouts that exist, each followed by all that it leads to."""
    found: dict[str, Table] = {}
    waiting = list(names)[::-1]
    while waiting:
        if (name := waiting.pop()) in layouts and name not in found:
            found[name] = layouts[name]
            waiting += [link for _, link in links(found[name])][::-1]
    return found


def ancestors(name: str, layouts: Tables) -> list[str]:
    """Return the layouts that one extends, the nearest first."""
    found = [name]
    while isinstance(base := layouts.get(found[-1], {}).get("extends"), str) and base not in found:
        found.append(base)
    return found[1:]


def texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list | tuple):
        for inner in value.values() if isinstance(value, Mapping) else value:
            yield from texts_in(inner)


def words_in(value: Any) -> Iterator[str]:
    """Yield each word that may be the name of a colour, a font or a picture."""
    return (word for text in texts_in(value) for word in re.findall(r"[\w-]+", text.casefold()))


def key_paths(table: Table) -> Iterator[tuple[str, ...]]:
    """Yield the keys to each table in a table, and so to each of a layout's elements."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from ((key,), *((key, *path) for path in key_paths(value)))


def columns_read(tables: Tables) -> set[str]:
    """Return the names that these layouts have in placeholders, conditions and cases."""
    tested = {column for column, _ in tests_in(dict(tables))}
    return tested.union(*map(template_columns, texts_in(tables)))


def tests_in(table: Table) -> Iterator[tuple[str, Any]]:
    """Yield each column that a condition or a case tests, with what is wanted of it."""
    for key, value in table.items():
        if isinstance(value, dict):
            if key in ("when", "unless", "by"):
                for heading, wanted in value.items():
                    is_cases = key == "by" and isinstance(wanted, dict)
                    yield column_name(heading), list(wanted) if is_cases else wanted
            yield from tests_in(value)
