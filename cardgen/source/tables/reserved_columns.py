"""The four columns with a meaning of their own, and which heading holds each."""

import json
import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from functools import cache

from cardgen.game.placeholders import column_name
from cardgen.game.schema.game_file import Columns
from cardgen.problems import Fault, Problem, listing
from cardgen.source.tables.headings import HeadedTable

COUNTS = ("count", "qty", "qty.", "quantity", "copies")
_SPELLINGS = {"name": ("name",), "count": COUNTS, "layout": ("layout",), "back": ("back",)}
_LIKE_COPIES = re.compile(
    r"(^|_)(count|qty|quantity|copies|amount|freq|frequency|in_deck|to_print|how_many)($|[^a-z])"
    r"|^(#|[x×n]|no\.?|nr\.?|num\.?|number|amt\.?|copy|print|cards|pcs\.?|total)(_?(of_)?cards)?$"
    r"|^(anzahl|menge|stück|nombre|quantité|qté|cantidad|copias|quantità|quantidade|aantal|antal"
    r"|ilość|počet|количество|кол-во|数量|枚数)$"
)


@cache
def headings_for(columns: Columns) -> dict[str, tuple[str, ...]]:
    """Each meaning, and the headings that may hold it. One that is freed has none."""
    claimed = {column_name(heading) for _, heading in columns if heading}
    return {
        meaning: (column_name(heading),)
        if heading
        else tuple(name for name in _SPELLINGS[meaning] if name not in claimed and heading is None)
        for meaning, heading in columns
    }


def meanings(present: Collection[str], columns: Columns) -> dict[str, str]:
    """The column that holds each meaning. A row may have the usual one for the chosen."""
    found: dict[str, str] = {}
    for meaning, headings in headings_for(columns).items():
        usual = _SPELLINGS[meaning] if getattr(columns, meaning) else ()
        held = [name for name in headings if name in present]
        held = held or [name for name in usual if name in present]
        if len(held) > 1:
            twins = listing(f'"{name}"' for name in held)
            remedy = f"Rename one, or choose with {setting(columns, meaning, held[0])}."
            raise Fault(f'the columns {twins} all mean "{meaning}"', remedy)
        found |= {meaning: held[0]} if held else {}
    return found


def setting(columns: Columns, meaning: str, heading: str | bool) -> str:
    """The whole line to write, since a game file may have only one."""
    values = columns.model_dump(exclude_none=True) | {meaning: heading}
    pairs = (f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in values.items())
    return f"columns = {{ {', '.join(pairs)} }} at the top of the game file"


def overlooked(
    table: HeadedTable, used: Collection[str], columns: Columns, file: str
) -> Iterator[Problem]:
    """Unused columns that seem meant as reserved ones."""
    held = {meaning for meaning, names in _SPELLINGS.items() if table.headings.keys() & names}
    unused = {name: heading for name, heading in table.headings.items() if name not in used}
    free = {meaning for meaning, heading in columns if heading is None} - held - {"name"}
    spellings = {name: meaning for meaning in sorted(free) for name in _SPELLINGS[meaning]}
    for name, heading in unused.items():
        if "count" in free and _LIKE_COPIES.search(name):
            if _could_be_copies([record.value(name) for record in table.records]):
                cause = f'the column "{heading}" looks like copies, but each card prints once'
                remedy = f"To use it, write {setting(columns, 'count', heading)}."
                remedy += " If once is right, write count = false in it."
                yield Problem("note", cause, remedy, file)
        elif near := get_close_matches(name, spellings, 1, 0.78):
            meaning = spellings[near[0]]
            remedy = f'Did you mean "{meaning}"? Or write {setting(columns, meaning, heading)}.'
            yield Problem("warning", f'nothing uses the column "{name}"', remedy, file)


def _could_be_copies(values: list[str]) -> bool:
    """Mostly whole numbers, and not ones that merely number the rows."""
    numbers = [value for value in values if re.fullmatch(r"[x×]?\s?\d+\s?[x×]?", value)]
    serial = len(values) > 2 and values == [str(row) for row in range(1, len(values) + 1)]
    return 2 * len(numbers) > sum(map(bool, values)) and not serial
