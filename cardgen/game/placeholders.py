"""Fill {column} placeholders from a card's row."""

import re
from collections.abc import Mapping
from functools import lru_cache

from cardgen.problems import Fault, suggest

Row = Mapping[str, str]
_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]+)\}")
_SYNONYMS = {"qty": "count", "qty.": "count", "quantity": "count", "copies": "count"}


@lru_cache(maxsize=4096)
def column_name(header: str) -> str:
    """The one spelling of a column, whatever its case and spacing."""
    name = "_".join(header.casefold().replace("\u200b", "").split())
    return _SYNONYMS.get(name, name)


def columns_in(template: str) -> set[str]:
    return {column_name(name) for name in _PLACEHOLDER.findall(template) if name}


def cell(row: Row, column: str) -> str:
    try:
        return row[column_name(column)]
    except KeyError:
        raise Fault(f'the cards have no column "{column}"', suggest(column, row)) from None


def fill(template: str, row: Row) -> str:
    """One pass, so what a cell holds is never expanded. A doubled brace is a brace."""
    if "{" not in template and "}" not in template:
        return template
    return _PLACEHOLDER.sub(
        lambda found: cell(row, found[1]) if found[1] else found[0][0], template
    )


def one_or_more(values: str | tuple[str, ...]) -> tuple[str, ...]:
    return (values,) if isinstance(values, str) else values


def matches(row: Row, wanted: Mapping[str, str | tuple[str, ...]]) -> bool:
    """Whether each named column holds its value, or one of its values, in any case."""
    for column, values in wanted.items():
        if cell(row, column).casefold() not in map(str.casefold, one_or_more(values)):
            return False
    return True
