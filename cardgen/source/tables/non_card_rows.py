"""Tell the rows that are no cards: sums, formulas filled down, headings and ruled lines."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from cardgen.problems import Fault, Severity
from cardgen.source.tables import total_rows
from cardgen.source.tables.cells import MERGED, Cell, Record

# The filled cells of a row, in the columns that the game uses.
_Row = Mapping[str, Cell]

_RULED = re.compile(r"[-=]{3,}")
_ADDRESS = re.compile(r"[A-Z]\$?[0-9]")
_LAST_FEW = 4

_BLANK = Fault(
    "this row is blank in every column that the game uses, so it is left out",
    "To print it, give it a name or a count.",
)
_FILLED_DOWN = Fault(
    "this row holds only formulas that were filled down past the cards, so it is left out",
    "To print it, type in its name or its count.",
)
_LINE = Fault("this row is only a ruled line, so it is left out", "Delete it to hear no more.")
_BANNER = Fault(
    "this row is one cell merged across the table, so it is left out", "To print it, unmerge it."
)
_SUM = Fault(
    "this row adds up the rows above, so it is left out",
    "If it is a card, give it a name of its own, and type its numbers in.",
)
_DELETE = "If it is no card, delete the row."
_PERHAPS_SUM = Fault("this looks like a total, and prints as a card", _DELETE)
_PERHAPS_REMARK = Fault("this looks like a heading or a remark, and prints as a card", _DELETE)
_PERHAPS_FILLED_DOWN = Fault("this row has only formulas and no name, and prints", _DELETE)
_ONLY_COUNT = Fault("this row has nothing but a count, so it prints blank cards", _DELETE)


class RowVerdict(NamedTuple):
    prints: bool
    remark: Fault | None = None
    severity: Severity = "note"

    @property
    def is_sum(self) -> bool:
        return self.remark is _SUM


class _Habits(NamedTuple):
    """How the table is mostly filled in, so that a row can stand out.

    `name` and `copies` are those columns, or "". `typed` have a typed cell somewhere. `calculated`
    have a formula in most rows, and `running` a sum. `usual` is how many cells a row fills.
    """

    name: str
    copies: str
    typed: Collection[str]
    calculated: Collection[str]
    running: Collection[str]
    usual: int


class _Place(NamedTuple):
    """`in_foot` is under the cards and set apart. `past_names` is below the last name.

    A row that is `merged` shares a cell with the one above, and so belongs with the cards.
    """

    last: bool
    in_foot: bool
    past_names: bool
    merged: bool


def verdicts(
    records: Sequence[Record], used: Collection[str], meanings: Mapping[str, str]
) -> Iterator[RowVerdict]:
    """One for each record. A row is left out only where that is sure; a doubtful one is named."""
    rows = [_filled(record, used) for record in records]
    habits, above = _habits(rows, meanings), total_rows.RunningSums()
    for row, place in zip(rows, _places(records, rows, habits), strict=True):
        labels = _labels(row)
        if not row:
            yield RowVerdict(False, _BLANK)
        elif _is_sum(row, labels, habits, above):
            above.start_section()
            yield RowVerdict(False, _SUM)
        elif _is_filled_down(row, habits, place):
            yield RowVerdict(False, _FILLED_DOWN)
        elif all(_RULED.fullmatch(cell.value) for cell in row.values()):
            yield RowVerdict(False, _LINE)
        elif len(row) == 1 < habits.usual and all(cell.spans for cell in row.values()):
            yield RowVerdict(False, _BANNER)
        else:
            yield _perhaps_sum(row, labels, habits, above, place) or RowVerdict(
                True, _odd(row, habits, place)
            )
            above.add(row)


def _filled(record: Record, used: Collection[str]) -> _Row:
    """A sum is known by its formula, even where it has no result."""
    return {
        name: cell
        for name, cell in record.cells.items()
        if name in used and (cell.value or (cell.doubt and total_rows.is_only_a_sum(cell)))
    }


def _habits(rows: Sequence[_Row], meanings: Mapping[str, str]) -> _Habits:
    typed = {name for row in rows for name, cell in row.items() if cell.formula is None}
    formulas = [(n, cell) for row in rows for n, cell in row.items() if cell.formula is not None]
    widths = sorted(len(row) for row in rows if row) or [0]

    def in_most_rows(names: Iterator[str]) -> set[str]:
        return {name for name, times in Counter(names).items() if 2 * times > len(rows)}

    return _Habits(
        meanings.get("name", ""),
        meanings.get("count", ""),
        typed,
        in_most_rows(name for name, _ in formulas),
        in_most_rows(name for name, cell in formulas if total_rows.uses_a_sum(cell)),
        widths[len(widths) // 2],
    )


def _places(records: Sequence[Record], rows: Sequence[_Row], habits: _Habits) -> Iterator[_Place]:
    foot = _start_of_foot(records, rows, habits)
    named = (index for index in reversed(range(len(rows))) if habits.name in _said(rows[index]))
    last_named = next(named, len(rows))
    for index, record in enumerate(records):
        merged = any(cell.doubt is MERGED for cell in record.cells.values())
        yield _Place(index == len(rows) - 1, index >= foot, index > last_named, merged)


def _start_of_foot(records: Sequence[Record], rows: Sequence[_Row], habits: _Habits) -> int:
    """Thinly filled last rows are a foot from an empty row on, and any last few from a sum on."""
    start, thin = len(rows), True
    for index in range(len(rows) - 1, 0, -1):
        row = rows[index]
        labels, thin = _labels(row), thin and len(row) < habits.usual
        if len(labels) > 1 or not (thin or len(rows) - index <= _LAST_FEW):
            break
        after_gap = records[index].number > records[index - 1].number + 1
        is_total = any(map(total_rows.IS_TOTAL.fullmatch, labels)) or _summing(row, habits)
        if is_total or (thin and after_gap):
            start = index
    return start


def _labels(row: _Row) -> list[str]:
    return [c.value for c in row.values() if c.formula is None and total_rows.number_in(c) is None]


def _said(row: _Row) -> list[str]:
    """A formula that points at an empty cell gives 0, and an empty tick box FALSE."""
    return [
        name
        for name, cell in row.items()
        if cell.value != "FALSE" and (cell.value != "0" or cell.formula is None)
    ]


def _summing(row: _Row, habits: _Habits) -> list[Cell]:
    return [c for name, c in row.items() if name not in habits.running and total_rows.uses_a_sum(c)]


def _is_sum(row: _Row, labels: list[str], habits: _Habits, above: total_rows.RunningSums) -> bool:
    called_total = bool(labels and total_rows.IS_TOTAL.fullmatch(labels[0]))
    if summing := _summing(row, habits):
        typed = sum(cell.formula is None for cell in row.values())
        if (
            called_total
            or not typed
            or (typed == 1 and any(map(total_rows.is_only_a_sum, summing)))
        ):
            return True
    if labels:
        return called_total and len(labels) == 1 and any(above.are_in(row, name) for name in row)
    unnamed = bool(habits.name) and habits.name not in row
    return unnamed and above.rows > 1 and all(above.are_in(row, name) for name in row)


def _all_formulas(row: _Row) -> bool:
    return all(cell.formula is not None for cell in row.values())


def _is_filled_down(row: _Row, habits: _Habits, place: _Place) -> bool:
    if not _all_formulas(row):
        return False
    if all(cell.value == "0" for cell in row.values()):
        return True
    if place.past_names and habits.copies not in _said(row):
        return True
    return bool(habits.typed) and not any(name in habits.typed for name in row)


def _perhaps_sum(
    row: _Row, labels: list[str], habits: _Habits, above: total_rows.RunningSums, place: _Place
) -> RowVerdict | None:
    if not (above.rows and labels):
        return None
    adds_up, one_label = above.are_in(row, habits.copies), len(labels) == 1
    if place.last and total_rows.IS_TOTAL.fullmatch(labels[0]):
        return RowVerdict(True, _PERHAPS_SUM, "warning" if one_label or adds_up else "note")
    thin = place.last and above.rows > 1 and one_label and len(row) < len(habits.typed)
    # In a column of typed counts, as in =B2+B3.
    formula = row[habits.copies].formula if habits.copies in row else None
    derived = (
        one_label and habits.copies not in habits.calculated and _ADDRESS.search(formula or "")
    )
    if derived or (adds_up and (thin or total_rows.HAS_TOTAL.search(labels[0]))):
        return RowVerdict(True, _PERHAPS_SUM)
    return None


def _odd(row: _Row, habits: _Habits, place: _Place) -> Fault | None:
    if _said(row) == [habits.copies] and len(habits.typed) > 1:
        return _ONLY_COUNT
    if place.past_names and _all_formulas(row):
        return _PERHAPS_FILLED_DOWN
    if place.in_foot or (len(row) == 1 and habits.usual > 2 and not place.merged):
        return _PERHAPS_REMARK
    return None
