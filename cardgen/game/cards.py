"""Turn a table's rows into cards: expand `each`, read counts, and give out ids and numbers."""

import math
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, InputError, locate_errors
from cardgen.core.file_names import slug
from cardgen.core.origins import Origin
from cardgen.game.language_codes import split_language
from cardgen.game.model import Card, count_copies
from cardgen.game.rows import Row, fill_template
from cardgen.source.tables import reserved_columns
from cardgen.source.tables.card_rows import CardRows
from cardgen.source.tables.cells import BLANK_CELL, Cell, HeadedRow, column_name, plain_cell
from cardgen.source.tables.reserved_columns import ChosenColumns, copies_in

# The reserved columns that name the layouts of a card's front and back.
_SIDES = ("layout", "back")
# The built-in columns that number a deck's cards.
NUMBER_COLUMNS = frozenset({"card_number", "card_total", "row_number", "row_total"})
# In "1,000" or "1.000" the mark may separate thousands, so three decimals are not taken.
_COUNT = re.compile(r"\+?\d+([.,]\d{1,2})?|\d([.]\d+)?[eE]\+?\d{1,2}")
# A row as the game file gives it.
_InlineRow = Mapping[str, Any]


class DeckDefaults(NamedTuple):
    """What a deck gives to all its rows. `sides` has the layout and the back for blank cells."""

    name: str
    sides: Mapping[str, str]


class _CountedRow(NamedTuple):
    """A row that prints, with what its reserved columns say."""

    record: HeadedRow
    name: Cell
    copies: int
    sides: Mapping[str, str]


def make_cards(
    rows: CardRows,
    chosen: ChosenColumns,
    deck: DeckDefaults,
    earlier: Sequence[Card],
    reference: bool = False,
) -> tuple[tuple[Card, ...], list[Diagnostic]]:
    """Make a card of each row that prints, with an id that no other or `earlier` card has."""
    counted, diagnostics = _count_rows(rows, chosen, deck.sides)
    total = count_copies(earlier) + sum(row.copies for row in counted)
    if total > limits.CARDS:
        raise InputError("cards-too-many", count=total, limit=limits.CARDS).about(rows.header)
    ids = unique_ids((slug(row.name.shown) or "card" for row in counted), [c.id for c in earlier])
    builder, cards = _RowBuilder(rows, chosen), []
    for row, id in zip(counted, ids, strict=True):
        cards.append(
            Card(
                id=id,
                deck=deck.name,
                name=row.name.shown or id,
                count=row.copies,
                layout=row.sides["layout"],
                back=row.sides["back"],
                cells=builder.build(row, id),
                table=rows.label,
                row=row.record.number,
                origin=row.record.origin,
                reference=reference,
            )
        )
    return tuple(cards), diagnostics


def _count_rows(
    rows: CardRows, chosen: ChosenColumns, default_sides: Mapping[str, str]
) -> tuple[list[_CountedRow], list[Diagnostic]]:
    """Return the rows that have any copies, and an error for each that cannot be read."""
    counted, diagnostics = [], []
    meanings_of = cache(lambda present: reserved_columns.meanings(present, chosen, rows.deck))
    copies_of = cache(read_count)
    for record in rows.records:
        with locate_errors(record.origin):
            meanings = meanings_of(tuple(record.cells) if rows.inline else rows.columns)
        name = record.cells.get(meanings.get("name", ""), BLANK_CELL)
        try:
            _check_lengths(cell for name, cell in record.cells.items() if name in rows.used)
            copies = copies_of(record.value(meanings.get("count")))
            sides = {
                side: record.value(meanings.get(side)) or default_sides[side] for side in _SIDES
            }
            counted.append(_CountedRow(record, name, copies, sides))
        except InputError as error:
            card = name.value[:60] or None
            diagnostic = error.as_diagnostic(record.origin)
            diagnostics.append(
                replace(diagnostic, card=card, card_file=rows.label, row=record.number)
            )
    return [row for row in counted if row.copies], diagnostics


def read_count(cell: str) -> int:
    """Return the number of copies that a cell asks for. A blank one asks for 1."""
    number = _COUNT.fullmatch(copies_in(cell) or cell or "1")
    count = float(number[0].replace(",", ".")) if number else math.nan
    if count > limits.COPIES:
        raise InputError("count-too-large", value=cell[:40], limit=limits.COPIES)
    if not count.is_integer():
        raise InputError("count-invalid", value=cell[:40])
    return int(count)


def _check_lengths(cells: Iterable[Cell]) -> None:
    for cell in cells:
        length = sum(len(run.text) for run in cell.runs) if cell.runs else len(cell.value)
        if length > limits.CELL_CHARACTERS:
            raise InputError("cell-too-long", limit=limits.CELL_CHARACTERS)


class _RowBuilder:
    """Lays a table's own cells over the built-in columns, such as `id` and `count`."""

    def __init__(self, rows: CardRows, chosen: ChosenColumns) -> None:
        # Each built-in column with its meaning. Messages list the columns in this order.
        built_in = {meaning: meaning for meaning in ("id", *_SIDES, "count")}
        built_in |= {
            column: "count" for column in reserved_columns.COUNT_HEADINGS if column in rows.used
        }
        if chosen.get("name"):
            built_in["name"] = "name"
        self._blank = dict.fromkeys(rows.columns, "")
        self._built_in = {key: value for key, value in built_in.items() if key not in self._blank}
        headings = reserved_columns.reserved_headings(chosen)
        self._reserved = [(each, key) for key in (*_SIDES, "count") for each in headings[key]]

    def build(self, row: _CountedRow, id: str) -> Row:
        by_meaning = {"id": id, "name": row.name.value, "count": str(row.copies), **row.sides}
        values, shown, runs = self._blank.copy(), {}, {}
        for column, meaning in self._built_in.items():
            values[column] = by_meaning[meaning]
        for column, cell in row.record.cells.items():
            values[column] = cell.value
            if cell.shown != cell.value:
                shown[column] = cell.shown
            if cell.runs:
                runs[column] = cell.runs
        # A reserved column holds what its cell has come to mean, such as 1 for a blank count.
        for column, meaning in self._reserved:
            if column in values:
                values[column] = by_meaning[meaning]
        if "name" in self._built_in:
            shown["name"] = row.name.shown
            runs |= {"name": row.name.runs} if row.name.runs else {}
        return Row(values, shown, runs=runs)


def check_layout_columns(
    rows: CardRows, chosen: ChosenColumns, layouts: Collection[str]
) -> tuple[ChosenColumns, list[Diagnostic]]:
    """Report a `back` or `layout` column that names no layout at all, and treat it as plain."""
    diagnostics = []
    for side in _SIDES:
        cells = dict.fromkeys(filter(None, (record.value(side) for record in rows.records)))
        names_none = len(cells) > 1 and not any(cell in layouts for cell in cells)
        if names_none and reserved_columns.reserved_headings(chosen)[side] == (side,):
            error = Diagnostic.error(
                "column-names-no-layout",
                rows.header,
                column=side,
                cells=[cell[:30] for cell in cells],
                setting=reserved_columns.columns_setting(chosen, side, False, rows.deck),
            )
            diagnostics.append(error)
            chosen = {**chosen, side: False}
    return chosen, diagnostics


def unique_ids(stems: Iterable[str], taken: Iterable[str]) -> Iterator[str]:
    """Make each stem an id that is not taken: a second "iron" becomes "iron-2"."""
    given = Counter(taken)
    for stem in stems:
        id = stem
        while id in given:
            given[stem] += 1
            id = f"{stem}-{given[stem]}"
        given[id] = 1
        yield id


def number_cards(
    cards: Sequence[Card], columns_of: Callable[[str], Collection[str]]
) -> tuple[Card, ...]:
    """Give cards the columns in NUMBERS, except where their table has its own of that name.

    A card is split into its copies only if a side prints `card_number`. `columns_of` gives the
    columns that a layout reads.
    """
    totals = {"card_total": str(count_copies(cards)), "row_total": str(len(cards))}
    numbered, first = [], 1
    for row, card in enumerate(cards, 1):
        numbers = {**totals, "row_number": str(row)}
        prints_it = any("card_number" in columns_of(side) for side in (card.layout, card.back))
        copies = tuple(
            replace(_with_numbers(card, numbers, first + copy), count=1)
            for copy in range(card.count if prints_it and "card_number" not in card.cells else 0)
        )
        numbered.append(replace(_with_numbers(card, numbers, first), numbered=copies))
        first += card.count
    return tuple(numbered)


def _with_numbers(card: Card, numbers: dict[str, str], copy: int) -> Card:
    given = {**numbers, "card_number": str(copy)}
    added = {column: value for column, value in given.items() if column not in card.cells}
    return replace(card, cells=card.cells.updated(Row(added)))


def expand_each(
    rows: Sequence[_InlineRow], origin: Origin, name_column: str = "name"
) -> list[tuple[int, _InlineRow]]:
    """Replace a row that has `each` by every combination of its lists, such as suits by numbers.

    Each resulting row comes with the number of the written row that it is from.
    """
    expanded: list[tuple[int, _InlineRow]] = []
    for index, row in enumerate(rows):
        if isinstance(row.get("each"), dict):
            room = limits.CARDS - len(expanded)
            combined = _combinations(row, origin.at_subkey(index), room, name_column)
            expanded += ((index + 1, cells) for cells in combined)
        else:
            expanded.append((index + 1, row))
    return expanded


def _combinations(
    row: _InlineRow, origin: Origin, most: int, name_column: str
) -> Iterator[_InlineRow]:
    lists = {}
    for column, values in row["each"].items():
        with locate_errors(origin.at_subkey("each", column)):
            lists[column] = each_items(column, values)
    if (count := math.prod(map(len, lists.values()))) > most:
        error = InputError("each-too-many-cards", count=count, limit=limits.CARDS)
        raise error.about(origin.at_subkey("each"))
    shared = [key for key in row if key != "each"]
    columns = {column_name(column) for each in lists.values() for item in each for column in item}
    originals = {column: split[0] for column in columns if (split := split_language(column))}
    for choices in product(*lists.values()):
        cells = {column: value for choice in choices for column, value in choice.items()}
        texts = Row(
            {column_name(column): plain_cell(value).value for column, value in cells.items()}
        )
        # A choice that has no translation yet is put into translated texts as it is.
        texts |= {c: texts[o] for c, o in originals.items() if o in texts and not texts.get(c)}
        own = {
            key: _fill_from(row[key], texts, origin.at_subkey(key))
            for key in shared
            if column_name(key) not in texts
        }
        named = {"name", name_column} & {*texts, *map(column_name, own)}
        name = " ".join(texts[column_name(column)] for column in lists)
        yield {**({} if named else {"name": name}), **cells, **own}


def _fill_from(value: Any, texts: Row, origin: Origin) -> Any:
    with locate_errors(origin):
        return fill_template(value, texts) if isinstance(value, str) else value


def each_items(column: str, values: Any) -> list[_InlineRow]:
    """Return the cells that each item of a list sets. An item may be a table of several."""
    if isinstance(values, dict):
        values = _read_range(values)
    if not (isinstance(values, list | range) and values):
        raise InputError("each-not-a-list", column=column)
    choices: list[_InlineRow] = [
        value if isinstance(value, dict) else {column: value} for value in values
    ]
    for choice in choices:
        if column not in choice or any(isinstance(cell, dict | list) for cell in choice.values()):
            raise InputError("each-item-invalid", column=column)
    return choices


def _read_range(ends: _InlineRow) -> range:
    if ends.keys() != {"from", "to"} or any(type(end) is not int for end in ends.values()):
        raise InputError("each-range-invalid")
    first, last = ends["from"], ends["to"]
    if abs(last - first) >= limits.CARDS:
        raise InputError("each-range-too-long", limit=limits.CARDS)
    step = 1 if first <= last else -1
    return range(first, last + step, step)
