"""Find the rows that add up other rows.

A card's count may equal the sum above it by chance, as in 1, 1, 2. So a row must also have no text
but a label, and it gets a point for each further clue. Two points make it a total anywhere. One is
enough where totals are expected: at the end of the table, and in a series of subtotals that runs to
the end. Any other such row is a card, and is named if it may well be none.
"""

import math
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from cardgen.source.tables.cells import Record
from cardgen.source.tables.total_labels import HINTS_AT_TOTAL, IS_TOTAL

_FIGURE = re.compile(r"[x×$€£¥]?\s?(-?[0-9]{1,15}(?:[.,][0-9]{1,15})?)\s?[x×$€£¥%]?")
_SAYS_NOTHING = ("", "-", "–", "—", "FALSE")
_SURE = 2
# The points of a row that is called "Total" and adds up, but has text as the cards have.
_NEVER = -1
# From this many rows on, their sum is seldom met by chance.
_MANY_ROWS = 4


class Total(Enum):
    SURE = auto()
    LIKELY = auto()
    POSSIBLE = auto()


class _Row(NamedTuple):
    """A row's cells in every column, used or not. `numbers` leaves out zeros."""

    number: int
    numbers: Mapping[str, float]
    texts: Mapping[str, str]
    filled: Collection[str]
    is_set_apart: bool


class _Columns(NamedTuple):
    """`name` and `copies` are those columns, or ""."""

    used: frozenset[str]
    name: str
    copies: str


class _Match(NamedTuple):
    """A row that is the sum of this many `rows`."""

    points: int
    rows: int


class _Sums:
    """What a stretch of cards comes to in each column, and how many of them go into that."""

    def __init__(self) -> None:
        self._sums, self._rows = dict[str, float](), dict[str, int]()

    def add(self, row: _Row) -> None:
        for name, value in row.numbers.items():
            self._sums[name] = self._sums.get(name, 0) + value
            self._rows[name] = self._rows.get(name, 0) + 1

    def found_in(self, row: _Row) -> dict[str, int]:
        """Return the columns in which the row has this sum, each with its number of rows."""
        return {
            name: self._rows[name]
            for name, value in row.numbers.items()
            if math.isclose(value, self._sums.get(name, 0))
        }


class _CardsSoFar:
    """The cards that a walk through the table has passed: all, and those since the last total."""

    def __init__(self, columns: _Columns) -> None:
        self._columns = columns
        self._all, self._section = _Sums(), _Sums()
        self._count, self._filled = 0, Counter[str]()
        self._last_texts: Mapping[str, str] = {}
        self._sections = 0

    def add(self, row: _Row) -> None:
        self._all.add(row)
        self._section.add(row)
        self._count += 1
        self._filled.update(row.filled)
        self._last_texts = row.texts

    def start_section(self) -> None:
        self._section = _Sums()
        self._sections += 1

    def match(self, row: _Row) -> _Match | None:
        """Judge a row as the total of its section, or else of all the cards."""
        for sums in (self._section, self._all):
            if (summed := sums.found_in(row)) and (match := self._judged(row, summed)):
                return match
        return None

    def _judged(self, row: _Row, summed: Mapping[str, int]) -> _Match | None:
        """Return None for a row that is a card, though it has the sum in the columns `summed`."""
        used, name, copies = self._columns
        rows = max(summed.values())
        labels = {
            column: text
            for column, text in row.texts.items()
            if column in used or 2 * self._filled[column] > self._count
        }
        is_thin = self._lacks_what_cards_have(row, rows)
        if self._is_called_total(labels, is_thin):
            return _Match(_SURE, rows)
        if len(labels) > 1 or not (labels or is_thin):
            is_named_total = copies in summed and IS_TOTAL.fullmatch(labels.get(name, ""))
            return _Match(_NEVER, rows) if is_named_total else None
        is_worded = any(map(HINTS_AT_TOTAL.search, labels.values()))
        unsummed = used.intersection(row.numbers).difference(summed)
        # Beside the sum of the copies, a worded row may give an average or the like.
        if unsummed and not (is_worded and copies in summed):
            return None
        is_lone_subtotal = self._sections and is_thin and max(row.numbers.values()) > 1
        if rows == 1 and not is_lone_subtotal:
            return None
        points = is_thin + is_worded + self._points_for_shape(row, summed)
        if copies not in summed and not is_worded:
            # Costs and strengths often run 1, 2, 3.
            points -= rows < _MANY_ROWS or used.isdisjoint(summed)
        return _Match(points, rows) if points > 0 or is_thin or copies in summed else None

    def _points_for_shape(self, row: _Row, summed: Mapping[str, int]) -> int:
        """Count whether it has no name, has several sums, and stands apart."""
        _, name, copies = self._columns
        is_unnamed = bool(name) and name not in row.filled
        has_several = len({row.numbers[column] for column in summed}) > 1
        is_telling = copies in summed or max(summed.values()) > 2
        return is_unnamed + (has_several and is_telling) + row.is_set_apart

    def _lacks_what_cards_have(self, row: _Row, rows: int) -> bool:
        """Of a few cards, all must fill the column; of many, most."""
        needed = self._count if rows < _MANY_ROWS else self._count // 2 + 1
        return any(
            times >= needed and name not in row.filled for name, times in self._filled.items()
        )

    def _is_called_total(self, labels: Mapping[str, str], is_thin: bool) -> bool:
        """A subtotal may also say which kind of card it counts, as the row before it does."""
        others = {column: text for column, text in labels.items() if not IS_TOTAL.fullmatch(text)}
        if len(others) != len(labels) - 1 or len(others) > 1 or self._columns.name in others:
            return False
        return is_thin or others.items() <= self._last_texts.items()


def find_totals(
    records: Sequence[Record],
    by_formula: Collection[int],
    used: Collection[str],
    meanings: Mapping[str, str],
) -> dict[int, Total]:
    """Return the totals by row number. Those known `by_formula` are among them."""
    columns = _Columns(frozenset(used), meanings.get("name", ""), meanings.get("count", ""))
    if not by_formula and all(_is_plainly_a_card(record, columns.used) for record in records):
        return {}
    rows = [row for row in _rows(records) if row.numbers or row.number in by_formula]
    below = _totals(rows, by_formula, columns, closing_points=1)
    cards = [row for row in rows if below.get(row.number) is not Total.SURE]
    above = {}
    if cards and len(cards[0].texts) < 2:
        # The commonest card often comes first, so a total above the cards needs more to show it.
        found = _totals(cards[::-1], (), columns, closing_points=_SURE)
        above = {number: total for number, total in found.items() if total is Total.SURE}
    return below | above


@lru_cache(maxsize=4096)
def number_in(text: str) -> float | None:
    """Read a figure, with any unit of money or sign of copies."""
    found = _FIGURE.fullmatch(text)
    return float(re.sub(r",(?=\d{3}$)", "", found[1]).replace(",", ".")) if found else None


def _is_plainly_a_card(record: Record, used: Collection[str]) -> bool:
    """A quick test, which spares most tables the adding up."""
    values = (
        cell.value for name, cell in record.cells.items() if name in used and not cell.continued
    )
    texts = [text for text in values if text[:2].isalpha() and text not in _SAYS_NOTHING]
    return len(texts) > 1 and not any(map(IS_TOTAL.fullmatch, texts))


def _rows(records: Sequence[Record]) -> list[_Row]:
    present, rows = {record.number for record in records}, []
    for record in records:
        numbers, texts = dict[str, float](), dict[str, str]()
        for name, cell in record.cells.items():
            if value := number_in(cell.value):
                numbers[name] = value
            elif value is None and cell.value not in _SAYS_NOTHING and not cell.continued:
                texts[name] = cell.value
        at = record.number
        alone = at - 1 not in present and at + 1 not in present
        is_set_apart = alone and at - 2 in present and at - 3 in present
        filled = [name for name, cell in record.cells.items() if cell.value]
        rows.append(_Row(at, numbers, texts, filled, is_set_apart))
    return rows


def _totals(
    rows: Sequence[_Row], by_formula: Collection[int], columns: _Columns, closing_points: int
) -> dict[int, Total]:
    """`closing_points` make the last row a total, where it is the only one."""
    found = dict.fromkeys(by_formula, Total.SURE)
    hopeful = _walk(rows, by_formula, columns, least=0)
    if not (hopeful or any(IS_TOTAL.fullmatch(row.texts.get(columns.name, "")) for row in rows)):
        return found
    last = rows[-1].number
    for series in (hopeful, _walk(rows, by_formula, columns, least=1)):
        needed = 1 if len(series) > 1 else closing_points
        is_closed = last in series and series[last].points >= needed
        if is_closed and _leaves_no_total_out(series, rows, by_formula):
            return found | dict.fromkeys(series, Total.SURE)
    # A series of what may be subtotals, with no clue to tell by.
    if len(hopeful) > 1 and last in hopeful and rows[-2].number not in hopeful:
        found = dict.fromkeys(hopeful, Total.POSSIBLE) | found
    for number, match in _walk(rows, by_formula, columns, least=_SURE).items():
        if match.points >= (closing_points if number == last else _SURE):
            found[number] = Total.SURE
        elif number not in by_formula and (match.points or number == last):
            is_likely = number == last and (match.rows >= _MANY_ROWS or match.points == _NEVER)
            found[number] = Total.LIKELY if is_likely else Total.POSSIBLE
    return found


def _walk(
    rows: Sequence[_Row], by_formula: Collection[int], columns: _Columns, least: int
) -> dict[int, _Match]:
    """Return the rows that add up, if every one with `least` points is taken for a total.

    Only the surest walk also returns the rows that it took for cards.
    """
    cards, matches = _CardsSoFar(columns), {}
    for row in rows:
        match = cards.match(row)
        is_total = row.number in by_formula or (match is not None and match.points >= least)
        if match and (is_total or least == _SURE):
            matches[row.number] = match
        if is_total:
            cards.start_section()
        else:
            cards.add(row)
    return matches


def _leaves_no_total_out(
    series: Collection[int], rows: Sequence[_Row], by_formula: Collection[int]
) -> bool:
    """A card that was taken for a subtotal shows itself: the true total no longer adds up."""
    return all(
        row.number in series
        for row in rows
        if row.number in by_formula or any(map(IS_TOTAL.fullmatch, row.texts.values()))
    )
