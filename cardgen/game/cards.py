"""Turn the rows of a card table into cards."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from cardgen import limits
from cardgen.game.model import Card, count_of
from cardgen.game.rows import Row
from cardgen.game.slugs import slug
from cardgen.phrases import listing
from cardgen.problems import Fault, Problem, blaming, problem_at
from cardgen.source.tables import reserved_columns
from cardgen.source.tables.card_rows import CardRows
from cardgen.source.tables.cells import BLANK, Cell, Record
from cardgen.source.tables.copies_column import copies_in
from cardgen.source.tables.reserved_columns import ChosenColumns

_SIDES = {"layout": "front", "back": "back"}


class DeckDefaults(NamedTuple):
    """What a deck gives to all its rows. `sides` has the layout and the back for blank cells."""

    name: str
    sides: Mapping[str, str]


class _Counted(NamedTuple):
    """A row that prints. `meanings` has the column that holds its name, its count and so on."""

    record: Record
    meanings: Mapping[str, str]
    copies: int
    sides: Mapping[str, str]

    @property
    def name(self) -> Cell:
        return self.record.cells.get(self.meanings.get("name", ""), BLANK)


def make_cards(
    rows: CardRows,
    chosen: ChosenColumns,
    deck: DeckDefaults,
    earlier: Sequence[Card],
    reference: bool = False,
) -> tuple[tuple[Card, ...], list[Problem]]:
    """No card gets the id of another, or of an `earlier` one."""
    counted, problems = _counted(rows, chosen, deck.sides)
    total = count_of(earlier) + sum(row.copies for row in counted)
    if total > limits.CARDS:
        cause = f"the game has {total:,} cards, over the limit of {limits.CARDS:,}"
        raise Fault(cause, "Lower the counts, or split it into several games.").about(rows.header)
    ids = unique_ids((slug(row.name.shown) or "card" for row in counted), [c.id for c in earlier])
    headings, cards = reserved_columns.headings_for(chosen), []
    for row, id in zip(counted, ids, strict=True):
        cells = _cells(rows, row, id, headings, bool(chosen.get("name")))
        cards.append(
            Card(
                id=id,
                deck=deck.name,
                name=row.name.shown or id,
                count=row.copies,
                layout=row.sides["layout"],
                back=row.sides["back"],
                cells=cells,
                table=rows.label,
                row=row.record.number,
                origin=row.record.origin,
                reference=reference,
            )
        )
    return tuple(cards), problems


def _counted(
    rows: CardRows, chosen: ChosenColumns, usual: Mapping[str, str]
) -> tuple[list[_Counted], list[Problem]]:
    counted, problems = [], []
    meanings_of = cache(lambda present: reserved_columns.meanings(present, chosen))
    for record in rows.records:
        with blaming(record.origin):
            meanings = meanings_of(tuple(record.cells) if rows.inline else rows.columns)
        try:
            _check_lengths(cell for name, cell in record.cells.items() if name in rows.used)
            copies = _count(record.value(meanings.get("count")))
            sides = {side: record.value(meanings.get(side)) or usual[side] for side in _SIDES}
            counted.append(_Counted(record, meanings, copies, sides))
        except Fault as fault:
            name = record.value(meanings.get("name"))[:60] or None
            problem = fault.as_problem(record.origin)
            problems.append(replace(problem, card=name, card_file=rows.label, row=record.number))
    return [row for row in counted if row.copies], problems


def _cells(
    rows: CardRows, row: _Counted, id: str, headings: Mapping[str, tuple[str, ...]], renamed: bool
) -> Row:
    """The table's own columns, over the built-in ones. With `renamed`, `columns` chose the name."""
    cells, settled = row.record.cells, {**row.sides, "count": str(row.copies)}
    built_in = {"id": id, **settled}
    built_in |= dict.fromkeys(
        (n for n in reserved_columns.COUNTS if n in rows.used), settled["count"]
    )
    built_in |= {"name": row.name.value} if renamed else {}
    # Messages list the columns in this order.
    values = dict.fromkeys(rows.columns, "")
    values |= {column: value for column, value in built_in.items() if column not in values}
    values |= {column: cell.value for column, cell in cells.items()}
    for meaning, value in settled.items():
        values |= {heading: value for heading in headings[meaning] if heading in values}
    shown = {column: cell.shown for column, cell in cells.items() if cell.shown != cell.value}
    runs = {column: cell.runs for column, cell in cells.items() if cell.runs}
    if renamed and "name" not in rows.columns:
        shown["name"] = row.name.shown
        runs |= {"name": row.name.runs} if row.name.runs else {}
    return Row(values, shown, runs=runs)


def check_layout_columns(
    rows: CardRows, chosen: ChosenColumns, layouts: Collection[str]
) -> tuple[ChosenColumns, list[Problem]]:
    """A `back` or `layout` column that names no layout at all is surely about something else."""
    problems = []
    for side in _SIDES:
        cells = dict.fromkeys(filter(None, (record.value(side) for record in rows.records)))
        names_none = len(cells) > 1 and not any(cell in layouts for cell in cells)
        if names_none and reserved_columns.headings_for(chosen)[side] == (side,):
            seen = listing((f'"{cell[:30]}"' for cell in cells), 3)
            cause = f'the column "{side}" names the layout of each card\'s {_SIDES[side]}, '
            cause += f"and there are no layouts {seen}"
            freed = reserved_columns.setting(chosen, side, False)
            remedy = f"To use it as a plain column, write {freed}."
            problems.append(problem_at(rows.header, "error", cause, remedy))
            chosen = {**chosen, side: False}
    return chosen, problems


def unique_ids(stems: Iterable[str], taken: Iterable[str]) -> Iterator[str]:
    """A second "iron" is "iron-2"."""
    given = Counter(taken)
    for stem in stems:
        id = stem
        while id in given:
            given[stem] += 1
            id = f"{stem}-{given[stem]}"
        given[id] = 1
        yield id


@lru_cache(maxsize=1024)
def _count(cell: str) -> int:
    """In "1,000" or "1.000" the mark may part thousands, so three decimals are not taken."""
    number = re.fullmatch(
        r"\+?\d+([.,]\d{1,2})?|\d([.]\d+)?[eE]\+?\d{1,2}", copies_in(cell) or cell or "1"
    )
    count = float(number[0].replace(",", ".")) if number else math.nan
    if count > limits.COPIES:
        cause = f"a count of {cell[:40]} is over the limit of {limits.COPIES:,} copies in a row"
        raise Fault(cause, "Lower it, and print the sheets more than once.")
    if not count.is_integer():
        cause = f'the count "{cell[:40]}" is not a whole number of copies'
        raise Fault(cause, "Write 0 or more in digits, or leave it blank for 1.")
    return int(count)


def _check_lengths(cells: Iterable[Cell]) -> None:
    lengths = (sum(len(run.text) for run in cell.runs) or len(cell.value) for cell in cells)
    if max(lengths, default=0) > limits.CELL_CHARACTERS:
        cause = f"a cell holds over {limits.CELL_CHARACTERS:,} characters"
        raise Fault(cause, "Shorten it, or look for a quote that was never closed.")
