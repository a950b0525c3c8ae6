"""Write new TOML as a person would: a table's values are inline, each on its own line.

tomlrt is imported where it is used, since it takes 30 ms and most commands write no TOML.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from cardgen.core.origins import KeyPath

if TYPE_CHECKING:
    from tomlrt import Table


def value_text(value: Any) -> str:
    """Return a value as TOML, on one line."""
    return pair_text("key", value).removeprefix("key = ")


def pair_text(key: str, value: Any) -> str:
    """Return a key and its value, on one line with no line end."""
    from tomlrt import dumps

    return dumps({key: as_inline(value)}).removesuffix("\n")


def blocks_text(path: KeyPath, table: Mapping[str, Any]) -> str:
    """Return a table under its [header]."""
    from tomlrt import Document

    document = Document()
    document.install([str(step) for step in path], as_section(table))
    return document.render()


def as_section(table: Mapping[str, Any]) -> "Table":
    """Return a table that goes under a [header]."""
    from tomlrt import Table

    return Table.section({key: as_inline(value, on_own_line=True) for key, value in table.items()})


def as_inline(value: Any, on_own_line: bool = False) -> Any:
    """Return a value in brackets. A list of tables with room for it gets a line for each."""
    from tomlrt import Array, Table

    if isinstance(value, dict):
        return Table.inline({key: as_inline(inner) for key, inner in value.items()})
    if isinstance(value, list | tuple):
        multiline = on_own_line and is_list_of_tables(value) and len(value) > 1
        return Array(map(as_inline, value), multiline=multiline, indent=2)
    return value


def is_list_of_tables(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, dict) for v in value)
