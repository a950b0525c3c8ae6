"""The four columns with a meaning of their own, and which heading holds each."""

from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from typing import Literal

from cardgen.phrases import AT_THE_TOP, listing
from cardgen.problems import Fault, Problem, problem_at
from cardgen.source.editing.toml_writing import value_text
from cardgen.source.tables.column_names import column_name
from cardgen.source.tables.copies_column import looks_like_copies
from cardgen.source.tables.headed_table import HeadedTable
from cardgen.source.tables.unheaded_columns import unheaded_columns

COUNTS = ("count", "qty", "qty.", "quantity", "copies")
_SPELLINGS = {"name": ("name",), "count": COUNTS, "layout": ("layout",), "back": ("back",)}

# The game file's `columns`: the heading that it chooses for a meaning, or False to have none.
ChosenColumns = Mapping[str, str | Literal[False]]


def headings_for(chosen: ChosenColumns) -> dict[str, tuple[str, ...]]:
    """Each meaning, and the headings that may hold it. One that is freed has none."""
    claimed = {column_name(heading) for heading in chosen.values() if heading}
    usual = {
        meaning: tuple(name for name in names if name not in claimed)
        for meaning, names in _SPELLINGS.items()
    }
    return usual | {meaning: (column_name(own),) if own else () for meaning, own in chosen.items()}


def meanings(present: Collection[str], chosen: ChosenColumns) -> dict[str, str]:
    """The column that holds each meaning. Where the chosen one is absent, the usual one serves."""
    found: dict[str, str] = {}
    for meaning, headings in headings_for(chosen).items():
        usual = _SPELLINGS[meaning] if chosen.get(meaning) else ()
        held = [name for name in headings if name in present]
        held = held or [name for name in usual if name in present]
        if len(held) > 1:
            twins = listing(f'"{name}"' for name in held)
            remedy = f"Rename one, or choose with {setting(chosen, meaning, held[0])}."
            raise Fault(f'the columns {twins} all mean "{meaning}"', remedy)
        found |= {meaning: held[0]} if held else {}
    return found


def setting(chosen: ChosenColumns, meaning: str, heading: str | bool) -> str:
    """The whole line to write, since a game file may have only one."""
    return f"columns = {value_text({**chosen, meaning: heading})} {AT_THE_TOP}"


def overlooked(
    table: HeadedTable, used: Collection[str], chosen: ChosenColumns
) -> Iterator[Problem]:
    """Point out unused columns that seem meant as reserved ones, or that have no heading."""
    held = {meaning for meaning, names in _SPELLINGS.items() if table.headings.keys() & names}
    unused = {name: heading for name, heading in table.headings.items() if name not in used}
    free = _SPELLINGS.keys() - chosen.keys() - held - {"name"}
    spellings = {name: meaning for meaning in sorted(free) for name in _SPELLINGS[meaning]}
    yield from unheaded_columns(table, lacks_count="count" in free)
    for name, heading in unused.items():
        if "count" in free and looks_like_copies(name, [r.value(name) for r in table.records]):
            cause = f'the column "{heading}" looks like copies, but each card prints once'
            remedy = f"To use it, write {setting(chosen, 'count', heading)}."
            remedy += " If once is right, write count = false in it."
            yield problem_at(table.header, "note", cause, remedy)
        elif near := get_close_matches(name, spellings, 1, 0.78):
            meaning = spellings[near[0]]
            remedy = f'Did you mean "{meaning}"? Or write {setting(chosen, meaning, heading)}.'
            yield problem_at(table.header, "warning", f'nothing uses the column "{name}"', remedy)
