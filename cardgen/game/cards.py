"""Turn the rows of a card table into cards."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import cache, lru_cache

from cardgen import limits
from cardgen.game.model import Card
from cardgen.game.placeholders import Row
from cardgen.game.schema.game_file import Columns
from cardgen.problems import Fault, Problem, listing
from cardgen.source.tables import reserved_columns
from cardgen.source.tables.card_rows import CardRows
from cardgen.source.tables.cells import BLANK, Record

_DEFAULTS = {"layout": "face", "back": "back"}
_SIDES = {"layout": "front", "back": "back"}


def slug(name: str) -> str:
    """A name made safe for file names, URLs and the command line."""
    kept = (c if c.isalnum() or unicodedata.category(c)[0] == "M" else " " for c in name.casefold())
    return "-".join("".join(kept).split())[:48].rstrip("-")


def make_cards(
    rows: CardRows, columns: Columns, reference: bool, ids: Counter[str]
) -> tuple[tuple[Card, ...], list[Problem]]:
    """`ids` counts the ids given so far, so that no two cards ever share one."""
    counted, problems = [], []
    meanings_of = cache(lambda present: reserved_columns.meanings(present, columns))
    for record in rows.records:
        meanings = meanings_of(tuple(record.cells) if rows.inline else rows.columns)
        try:
            _check_lengths(record.value(name) for name in record.cells if name in rows.used)
            counted.append((record, meanings, _count(record.value(meanings.get("count")))))
        except Fault as fault:
            name, place = record.value(meanings.get("name"))[:60] or None, record.number
            problems.append(replace(fault.at(None), card=name, card_file=rows.source, row=place))
    check_total(sum(count for _, _, count in counted))
    cards = (_card(rows, *entry, columns, reference, ids) for entry in counted if entry[2])
    return tuple(cards), problems


def check_total(total: int) -> None:
    if total > limits.CARDS:
        cause = f"the deck has {total:,} cards, over the limit of {limits.CARDS:,}"
        raise Fault(cause, "Lower the counts, or split it into several games.")


def _card(
    rows: CardRows,
    record: Record,
    meanings: Mapping[str, str],
    count: int,
    columns: Columns,
    reference: bool,
    ids: Counter[str],
) -> Card:
    """A placeholder reads the game's own column, or else what is built in under that name."""
    name = record.cells.get(meanings.get("name", ""), BLANK)
    id = _unique(slug(name.shown) or "card", ids)
    sides = {side: record.value(meanings.get(side)) or usual for side, usual in _DEFAULTS.items()}
    settled = {**sides, "count": str(count)}
    built_in = {"id": id, **settled} | dict.fromkeys(
        rows.used & {*reserved_columns.COUNTS}, str(count)
    )
    built_in |= {"name": name.value} if columns.name else {}
    values = built_in | dict.fromkeys(rows.columns, "")
    values |= {column: cell.value for column, cell in record.cells.items()}
    for meaning, headings in reserved_columns.headings_for(columns).items():
        values |= {h: settled[meaning] for h in headings if meaning in settled and h in values}
    shown = {
        column: cell.shown for column, cell in record.cells.items() if cell.shown != cell.value
    }
    shown |= {"name": name.shown} if columns.name and "name" not in rows.columns else {}
    (layout, back), row = sides.values(), Row(values, shown)
    return Card(
        id, name.shown or id, count, layout, back, row, rows.source, record.number, reference
    )


def freed_sides(
    rows: CardRows, columns: Columns, layouts: Collection[str]
) -> tuple[Columns, list[Problem]]:
    """A `back` or `layout` column that names no layout at all is surely about something else."""
    problems = []
    for side in _DEFAULTS:
        cells = dict.fromkeys(filter(None, (record.value(side) for record in rows.records)))
        names_none = len(cells) > 1 and not any(cell in layouts for cell in cells)
        if names_none and reserved_columns.headings_for(columns)[side] == (side,):
            seen = listing((f'"{cell[:30]}"' for cell in cells), 3)
            cause = f'the column "{side}" names the layout of each card\'s {_SIDES[side]}, '
            cause += f"and there are no layouts {seen}"
            freed = reserved_columns.setting(columns, side, False)
            remedy = f"To use it as a plain column, write {freed}."
            problems.append(Problem("error", cause, remedy, rows.source))
            columns = columns.model_copy(update={side: False})
    return columns, problems


def _unique(stem: str, ids: Counter[str]) -> str:
    id = stem
    while id in ids:
        ids[stem] += 1
        id = f"{stem}-{ids[stem]}"
    ids[id] = 1
    return id


@lru_cache(maxsize=1024)
def _count(cell: str) -> int:
    """In "1,000" or "1.000" the mark may part thousands, so three decimals are not taken."""
    number = re.fullmatch(r"\+?\d+([.,]\d{1,2})?|\d([.]\d+)?[eE]\+?\d{1,2}", cell or "1")
    count = float(number[0].replace(",", ".")) if number else math.nan
    if count > limits.COPIES:
        cause = f"a count of {cell[:40]} is over the limit of {limits.COPIES:,} copies in a row"
        raise Fault(cause, "Lower it, and print the sheets more than once.")
    if not count.is_integer():
        cause = f'the count "{cell[:40]}" is not a whole number of copies'
        raise Fault(cause, "Write 0 or more in digits, or leave it blank for 1.")
    return int(count)


def _check_lengths(cells: Iterable[str]) -> None:
    if max(map(len, cells), default=0) > limits.CELL_CHARACTERS:
        cause = f"a cell holds over {limits.CELL_CHARACTERS:,} characters"
        raise Fault(cause, "Shorten it, or look for a quote that was never closed.")
