"""Fill {column} placeholders from a card's row."""

import re
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from cardgen.game.rows import Row, cell, printed_runs
from cardgen.problems import Fault
from cardgen.source.tables.column_names import column_name
from cardgen.source.tables.runs import Run, Runs

T = TypeVar("T")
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
    except Fault as fault:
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
