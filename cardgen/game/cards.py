"""Turn the rows of a card table into cards."""

import math
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import product
from typing import Any, NamedTuple

from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, InputError, locate_errors, worded_at, worded_error
from cardgen.core.file_names import slug
from cardgen.core.origins import Origin
from cardgen.core.phrases import listing
from cardgen.game.model import Card, count_of
from cardgen.game.rows import Row, fill
from cardgen.source.tables import reserved_columns
from cardgen.source.tables.card_rows import CardRows
from cardgen.source.tables.cells import BLANK, Cell, Record, column_name, plain
from cardgen.source.tables.reserved_columns import ChosenColumns, copies_in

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
) -> tuple[tuple[Card, ...], list[Diagnostic]]:
    """No card gets the id of another, or of an `earlier` one."""
    counted, diagnostics = _counted(rows, chosen, deck.sides)
    total = count_of(earlier) + sum(row.copies for row in counted)
    if total > limits.CARDS:
        cause = f"the game has {total:,} cards, over the limit of {limits.CARDS:,}"
        raise worded_error(cause, "Lower the counts, or split it into several games.").about(
            rows.header
        )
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
    return tuple(cards), diagnostics


def _counted(
    rows: CardRows, chosen: ChosenColumns, usual: Mapping[str, str]
) -> tuple[list[_Counted], list[Diagnostic]]:
    counted, diagnostics = [], []
    meanings_of = cache(lambda present: reserved_columns.meanings(present, chosen, rows.deck))
    for record in rows.records:
        with locate_errors(record.origin):
            meanings = meanings_of(tuple(record.cells) if rows.inline else rows.columns)
        try:
            _check_lengths(cell for name, cell in record.cells.items() if name in rows.used)
            copies = _count(record.value(meanings.get("count")))
            sides = {side: record.value(meanings.get(side)) or usual[side] for side in _SIDES}
            counted.append(_Counted(record, meanings, copies, sides))
        except InputError as fault:
            name = record.value(meanings.get("name"))[:60] or None
            diagnostic = fault.as_diagnostic(record.origin)
            diagnostics.append(
                replace(diagnostic, card=name, card_file=rows.label, row=record.number)
            )
    return [row for row in counted if row.copies], diagnostics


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
) -> tuple[ChosenColumns, list[Diagnostic]]:
    """A `back` or `layout` column that names no layout at all is surely about something else."""
    diagnostics = []
    for side in _SIDES:
        cells = dict.fromkeys(filter(None, (record.value(side) for record in rows.records)))
        names_none = len(cells) > 1 and not any(cell in layouts for cell in cells)
        if names_none and reserved_columns.headings_for(chosen)[side] == (side,):
            seen = listing((f'"{cell[:30]}"' for cell in cells), 3)
            cause = f'the column "{side}" names the layout of each card\'s {_SIDES[side]}, '
            cause += f"and there are no layouts {seen}"
            freed = reserved_columns.columns_setting(chosen, side, False, rows.deck)
            remedy = f"To use it as a plain column, write {freed}."
            diagnostics.append(worded_at(rows.header, "error", cause, remedy))
            chosen = {**chosen, side: False}
    return chosen, diagnostics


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
        raise worded_error(cause, "Lower it, and print the sheets more than once.")
    if not count.is_integer():
        cause = f'the count "{cell[:40]}" is not a whole number of copies'
        raise worded_error(cause, "Write 0 or more in digits, or leave it blank for 1.")
    return int(count)


def _check_lengths(cells: Iterable[Cell]) -> None:
    lengths = (sum(len(run.text) for run in cell.runs) or len(cell.value) for cell in cells)
    if max(lengths, default=0) > limits.CELL_CHARACTERS:
        cause = f"a cell holds over {limits.CELL_CHARACTERS:,} characters"
        raise worded_error(cause, "Shorten it, or look for a quote that was never closed.")


# MERGED: Number a deck's cards, for layouts that print {card_number} or {row_number}.

NUMBERS = frozenset({"card_number", "card_total", "row_number", "row_total"})


def with_numbers(
    cards: Sequence[Card], read_by: Callable[[str], Collection[str]]
) -> tuple[Card, ...]:
    """`read_by` gives the columns that a layout reads. A table's own column of that name wins."""
    totals = {"card_total": str(count_of(cards)), "row_total": str(len(cards))}
    numbered, first = [], 1
    for row, card in enumerate(cards, 1):
        numbers = {**totals, "row_number": str(row)}
        prints_it = any("card_number" in read_by(side) for side in (card.layout, card.back))
        copies = tuple(
            replace(_numbered(card, numbers, first + copy), count=1)
            for copy in range(card.count if prints_it and "card_number" not in card.cells else 0)
        )
        numbered.append(replace(_numbered(card, numbers, first), numbered=copies))
        first += card.count
    return tuple(numbered)


def _numbered(card: Card, numbers: dict[str, str], copy: int) -> Card:
    given = {**numbers, "card_number": str(copy)}
    added = {column: value for column, value in given.items() if column not in card.cells}
    return replace(card, cells=card.cells.updated(Row(added)))


# MERGED: A row with `each` stands for every combination of its lists: four suits by ten numbers.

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
        with locate_errors(origin.at_subkey("each", column)):
            lists[column] = _choices(column, values)
    if (count := math.prod(map(len, lists.values()))) > most:
        cause = f"`each` makes {count:,} cards, which takes the deck over {limits.CARDS:,}"
        raise worded_error(cause, "Shorten its lists.").about(origin.at_subkey("each"))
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
    with locate_errors(origin):
        return fill(value, texts) if isinstance(value, str) else value


def _choices(column: str, values: Any) -> list[Cells]:
    """An item is a value for the column, or a table that fills further columns along with it."""
    if isinstance(values, dict):
        values = _range(values)
    if not (isinstance(values, list | range) and values):
        raise worded_error(f'`each` has no list for "{column}"', _NOT_A_LIST)
    choices: list[Cells] = [
        value if isinstance(value, dict) else {column: value} for value in values
    ]
    for choice in choices:
        if column not in choice or any(isinstance(cell, dict | list) for cell in choice.values()):
            remedy = f'Give text, a number, or a table such as {{ {column} = "red", cost = 2 }}.'
            raise worded_error(f'an item of "{column}" will not do', remedy)
    return choices


def _range(ends: Cells) -> range:
    if ends.keys() != {"from", "to"} or any(type(end) is not int for end in ends.values()):
        raise worded_error("this is not a range of whole numbers", _NOT_A_LIST)
    first, last = ends["from"], ends["to"]
    if abs(last - first) >= limits.CARDS:
        raise worded_error(f"the range has over {limits.CARDS:,} numbers", "Shorten it.")
    step = 1 if first <= last else -1
    return range(first, last + step, step)
