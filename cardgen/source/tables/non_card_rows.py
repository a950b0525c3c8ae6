"""Tell the rows that are no cards: sums, formulas filled down, headings and ruled lines."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from cardgen.core.diagnostics import InputError, Severity, worded_error
from cardgen.source.tables.cells import Cell, Record
from cardgen.source.tables.total_labels import IS_TOTAL, is_only_a_sum, uses_a_sum
from cardgen.source.tables.total_rows import Total, find_totals, number_in

# The filled cells of a row, in the columns that the game uses.
_Row = Mapping[str, Cell]

_RULED = re.compile(r"[-=]{3,}")
# As in "# Weapons", "// old", "--- Weapons ---" and "Weapons:".
_HEADING = re.compile(r"(#+\s|//)\D.*|[-=—]{2,}.*[-=—]{2,}|\w+( \w+)?:")
_ADDRESS = re.compile(r"[A-Z]\$?[0-9]")
_LAST_FEW = 4

_BLANK = worded_error(
    "this row is blank in every column that the game uses, so it is left out",
    "To print it, give it a name or a count.",
)
_FILLED_DOWN = worded_error(
    "this row holds only formulas that were filled down past the cards, so it is left out",
    "To print it, type in its name or its count.",
)
_LINE = worded_error(
    "this row is only a ruled line, so it is left out", "Delete it to hear no more."
)
_BANNER = worded_error(
    "this row is one cell merged across the table, so it is left out", "To print it, unmerge it."
)
_REMARK = worded_error(
    "this row is only a heading or a comment, so it is left out", "To print it, fill in its row."
)
_SUM = worded_error(
    "this row adds up other rows, so it is left out",
    "If it is a card, fill in its name and its text, or move it up the table.",
)
_OUTDATED_SUM = worded_error(
    "this row looks like a total, so it is left out, though the cards do not add up to it",
    "Bring it up to date. If it is a card, fill in its text, or move it up the table.",
)
_DELETE = "If it is no card, delete the row."
_SETTLE_SUM = 'If it is a total, call it "Total" or delete it. If not, move it up the table.'
_PERHAPS_REMARK = worded_error(
    "this looks like a heading or a remark, and prints as a card", _DELETE
)
_PERHAPS_FILLED_DOWN = worded_error("this row has only formulas and no name, and prints", _DELETE)
_ONLY_COUNT = worded_error("this row has nothing but a count, so it prints blank cards", _DELETE)


class RowVerdict(NamedTuple):
    prints: bool
    remark: InputError | None = None
    severity: Severity = "note"

    @property
    def is_sum(self) -> bool:
        return self.remark in (_SUM, _OUTDATED_SUM)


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
    """`in_foot` is under the cards and set apart. `past_names` is below the last name."""

    last: bool
    in_foot: bool
    past_names: bool


def verdicts(
    records: Sequence[Record], used: Collection[str], meanings: Mapping[str, str]
) -> Iterator[RowVerdict]:
    """One for each record. A row is left out only where that is sure; a doubtful one is named."""
    rows = [_filled(record, used) for record in records]
    if records and records[0].listed:
        yield from (RowVerdict(bool(row), None if row else _BLANK) for row in rows)
        return
    habits, pairs = _habits(rows, meanings), list(zip(records, rows, strict=True))
    by_formula = {record.number for record, row in pairs if _is_sum_formula(row, habits)}
    totals = find_totals(records, by_formula, used, meanings)
    sums = {number for number, total in totals.items() if total is Total.SURE}
    for index, place in enumerate(_places(records, rows, habits, sums)):
        record, row = pairs[index]
        if not row:
            yield RowVerdict(False, _BLANK)
        elif record.number in sums:
            yield RowVerdict(False, _SUM)
        elif totals.get(record.number) is Total.OUTDATED:
            # With no blank cell to tell it by, it could be a card, so the user must look.
            is_thin = any(len(record.cells) < len(other.cells) for other in records[:3])
            yield RowVerdict(False, _OUTDATED_SUM, "note" if is_thin else "warning")
        elif reason := _why_no_card(row, habits, place):
            yield RowVerdict(False, reason)
        elif doubt := _perhaps_sum(row, totals.get(record.number), habits, place):
            yield doubt
        else:
            yield RowVerdict(True, _odd(row, habits, place))


def _why_no_card(row: _Row, habits: _Habits, place: _Place) -> InputError | None:
    if _is_filled_down(row, habits, place):
        return _FILLED_DOWN
    if all(_RULED.fullmatch(cell.value) for cell in row.values()):
        return _LINE
    if len(row) == 1 < habits.usual:
        [(name, cell)] = row.items()
        if cell.spans:
            return _BANNER
        if name == habits.name and _HEADING.fullmatch(cell.value):
            return _REMARK
    return None


def _filled(record: Record, used: Collection[str]) -> _Row:
    """A sum is known by its formula, even where it has no result."""
    return {
        name: cell
        for name, cell in record.cells.items()
        if name in used and (cell.value or (cell.doubt and is_only_a_sum(cell)))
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
        in_most_rows(name for name, cell in formulas if uses_a_sum(cell)),
        widths[len(widths) // 2],
    )


def _places(
    records: Sequence[Record], rows: Sequence[_Row], habits: _Habits, sums: Collection[int]
) -> Iterator[_Place]:
    foot = _start_of_foot(records, rows, habits, sums)
    named = (index for index in reversed(range(len(rows))) if habits.name in _said(rows[index]))
    last_named = next(named, len(rows))
    for index in range(len(rows)):
        yield _Place(0 < index == len(rows) - 1, index >= foot, index > last_named)


def _start_of_foot(
    records: Sequence[Record], rows: Sequence[_Row], habits: _Habits, sums: Collection[int]
) -> int:
    """Thinly filled last rows are a foot from an empty row on, and any last few from a sum on."""
    start, thin = len(rows), True
    for index in range(len(rows) - 1, 0, -1):
        row, number = rows[index], records[index].number
        labels, thin = _labels(row), thin and len(row) < habits.usual
        if len(labels) > 1 or not (thin or len(rows) - index <= _LAST_FEW):
            break
        after_gap = number > records[index - 1].number + 1
        is_total = number in sums or any(map(IS_TOTAL.fullmatch, labels)) or _summing(row, habits)
        if is_total or (thin and after_gap):
            start = index
    return start


def _is_typed(cell: Cell) -> bool:
    """A cell that is merged down was typed in an earlier row."""
    return cell.formula is None and not cell.continued


def _labels(row: _Row) -> list[str]:
    typed = (cell.value for cell in row.values() if _is_typed(cell))
    return [text for text in typed if number_in(text) is None]


def _said(row: _Row) -> list[str]:
    """A formula that points at an empty cell gives 0, and an empty tick box FALSE."""
    return [
        name
        for name, cell in row.items()
        if cell.value != "FALSE" and (cell.value != "0" or cell.formula is None)
    ]


def _summing(row: _Row, habits: _Habits) -> list[Cell]:
    return [c for name, c in row.items() if name not in habits.running and uses_a_sum(c)]


def _is_sum_formula(row: _Row, habits: _Habits) -> bool:
    if not (summing := _summing(row, habits)):
        return False
    typed = sum(map(_is_typed, row.values()))
    is_called_total = any(map(IS_TOTAL.fullmatch, _labels(row)[:1]))
    return is_called_total or not typed or (typed == 1 and any(map(is_only_a_sum, summing)))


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
    row: _Row, total: Total | None, habits: _Habits, place: _Place
) -> RowVerdict | None:
    formula = row[habits.copies].formula if habits.copies in row else None
    if not (total or place.last or formula) or not (labels := _labels(row)):
        return None
    is_called_total = place.last and IS_TOTAL.fullmatch(labels[0])
    # In a column of typed counts, as in =B2+B3.
    is_derived = habits.copies not in habits.calculated and _ADDRESS.search(formula or "")
    if not (total or is_called_total or (is_derived and len(labels) == 1)):
        return None
    cause = f'"{labels[0][:40]}" looks like a total, and prints as a card'
    is_likely = total is Total.LIKELY or (is_called_total and len(labels) == 1)
    fault = worded_error(cause, _SETTLE_SUM if total and not is_called_total else _DELETE)
    return RowVerdict(True, fault, "warning" if is_likely else "note")


def _odd(row: _Row, habits: _Habits, place: _Place) -> InputError | None:
    if _said(row) == [habits.copies] and len(habits.typed) > 1:
        return _ONLY_COUNT
    if place.past_names and _all_formulas(row):
        return _PERHAPS_FILLED_DOWN
    if place.in_foot or (len(row) == 1 and habits.usual > 2):
        return _PERHAPS_REMARK
    return None
