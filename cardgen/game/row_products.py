"""A row with `each` stands for every combination of its lists: four suits by ten numbers."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from cardgen import limits
from cardgen.game.placeholders import fill
from cardgen.game.rows import Row
from cardgen.origins import Origin
from cardgen.problems import Fault, blaming
from cardgen.source.tables.cells import plain
from cardgen.source.tables.column_names import column_name

Cells = Mapping[str, Any]
_NOT_A_LIST = 'Give a list such as ["red", "blue"], or a range such as { from = 1, to = 10 }.'


def multiplied_out(rows: Sequence[Cells], origin: Origin) -> list[tuple[int, Cells]]:
    """Each row that results, with the number of the written one that it comes from."""
    made: list[tuple[int, Cells]] = []
    for index, row in enumerate(rows):
        if isinstance(row.get("each"), dict):
            combined = _combinations(row, origin.at_subkey(index), limits.CARDS - len(made))
            made += ((index + 1, cells) for cells in combined)
        else:
            made.append((index + 1, row))
    return made


def _combinations(row: Cells, origin: Origin, most: int) -> Iterator[Cells]:
    lists = {}
    for column, values in row["each"].items():
        with blaming(origin.at_subkey("each", column)):
            lists[column] = _choices(column, values)
    if (count := math.prod(map(len, lists.values()))) > most:
        cause = f"`each` makes {count:,} cards, which takes the deck over {limits.CARDS:,}"
        raise Fault(cause, "Shorten its lists.").about(origin.at_subkey("each"))
    shared = [key for key in row if key != "each"]
    for choices in product(*lists.values()):
        cells = {column: value for choice in choices for column, value in choice.items()}
        texts = Row({column_name(column): plain(value).value for column, value in cells.items()})
        own = {
            key: _filled(row[key], texts, origin.at_subkey(key))
            for key in shared
            if column_name(key) not in texts
        }
        named = "name" in texts or "name" in map(column_name, own)
        name = " ".join(texts[column_name(column)] for column in lists)
        yield {**({} if named else {"name": name}), **cells, **own}


def _filled(value: Any, texts: Row, origin: Origin) -> Any:
    with blaming(origin):
        return fill(value, texts) if isinstance(value, str) else value


def _choices(column: str, values: Any) -> list[Cells]:
    """An item is a value for the column, or a table that fills further columns along with it."""
    if isinstance(values, dict):
        values = _range(values)
    if not (isinstance(values, list | range) and values):
        raise Fault(f'`each` has no list for "{column}"', _NOT_A_LIST)
    choices: list[Cells] = [
        value if isinstance(value, dict) else {column: value} for value in values
    ]
    for choice in choices:
        if column not in choice or any(isinstance(cell, dict | list) for cell in choice.values()):
            remedy = f'Give text, a number, or a table such as {{ {column} = "red", cost = 2 }}.'
            raise Fault(f'an item of "{column}" will not do', remedy)
    return choices


def _range(ends: Cells) -> range:
    if ends.keys() != {"from", "to"} or any(type(end) is not int for end in ends.values()):
        raise Fault("this is not a range of whole numbers", _NOT_A_LIST)
    first, last = ends["from"], ends["to"]
    if abs(last - first) >= limits.CARDS:
        raise Fault(f"the range has over {limits.CARDS:,} numbers", "Shorten it.")
    step = 1 if first <= last else -1
    return range(first, last + step, step)
