"""Recognise the rows that are not cards: totals, formulas filled down, headings and ruled lines."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from cardgen.core.diagnostics import Severity
from cardgen.core.messages import Message
from cardgen.source.tables.cells import Cell, HeadedRow
from cardgen.source.tables.total_rows import (
    TOTAL_LABEL,
    TotalCertainty,
    find_totals,
    is_only_a_sum,
    number_in,
    uses_a_sum,
)

# The filled cells of a row, in the columns that the game uses.
_Row = Mapping[str, Cell]

_RULED, _DASHES = re.compile(r"[-=]{3,}"), re.compile(r"[-–—]+|={3,}")
# As in "# Weapons", "// old", "--- Weapons ---" and "Weapons:".
_HEADING = re.compile(r"(#+\s|//)\D.*|[-=—]{2,}.*[-=—]{2,}|\w+( \w+)?:")
_ADDRESS = re.compile(r"[A-Z]\$?[0-9]")
_LAST_FEW = 4


class RowVerdict(NamedTuple):
    """Whether a row is a card, and what to tell the user of it."""

    is_card: bool
    remark: Message | None = None
    severity: Severity = "note"
    is_total: bool = False


class _TableProfile(NamedTuple):
    """How the table is mostly filled in, so that a row can stand out.

    The `typed` columns have a typed cell somewhere. The `calculated` ones have a formula in most
    rows, and the `running` ones a sum. `usual_width` is how many cells a row fills.
    """

    name_column: str
    count_column: str
    typed: Collection[str]
    calculated: Collection[str]
    running: Collection[str]
    usual_width: int


class _RowPosition(NamedTuple):
    """Where a row stands. The foot is under the cards and set apart from them."""

    is_last: bool
    in_foot: bool
    past_names: bool


def judge_rows(
    records: Sequence[HeadedRow], used: Collection[str], meanings: Mapping[str, str]
) -> Iterator[RowVerdict]:
    """Judge each record. One is left out only where that is sure, and otherwise gets a remark."""
    rows = [_filled_cells(record, used) for record in records]
    blank = RowVerdict(False, Message("row-blank"))
    if records and records[0].listed:
        yield from (RowVerdict(True) if row else blank for row in rows)
        return
    profile, pairs = _profile(rows, meanings), list(zip(records, rows, strict=True))
    by_formula = {record.number for record, row in pairs if _is_sum_formula(row, profile)}
    totals = find_totals(records, by_formula, used, meanings)
    sums = {number for number, total in totals.items() if total is TotalCertainty.SURE}
    positions = _positions(records, rows, profile, sums)
    for record, row, position in zip(records, rows, positions, strict=True):
        total = totals.get(record.number)
        if not row:
            yield blank
        elif total is TotalCertainty.SURE:
            yield RowVerdict(False, Message("row-total"), is_total=True)
        elif total is TotalCertainty.OUTDATED:
            # With no blank cell to tell it by, it could be a card, so the user must look.
            is_thin = any(len(record.cells) < len(other.cells) for other in records[:3])
            severity: Severity = "note" if is_thin else "warning"
            yield RowVerdict(False, Message("row-outdated-total"), severity, is_total=True)
        elif reason := _why_no_card(row, profile, position):
            yield RowVerdict(False, reason)
        elif verdict := _judge_possible_total(row, total, profile, position):
            yield verdict
        else:
            yield RowVerdict(True, _why_perhaps_no_card(row, profile, position))


def _why_no_card(row: _Row, profile: _TableProfile, position: _RowPosition) -> Message | None:
    if _is_filled_down(row, profile, position):
        return Message("row-filled-down")
    # One dash alone may be a card, such as a minus sign.
    rule = _DASHES if len(row) > 2 else _RULED
    if all(rule.fullmatch(cell.value) for cell in row.values()):
        return Message("row-ruled-line")
    if len(row) == 1 < profile.usual_width:
        [(name, cell)] = row.items()
        if cell.spans:
            return Message("row-banner")
        if name == profile.name_column and _HEADING.fullmatch(cell.value):
            return Message("row-comment")
    return None


def _filled_cells(record: HeadedRow, used: Collection[str]) -> _Row:
    """Return a record's filled cells in the used columns. A sum counts even with no result."""
    return {
        name: cell
        for name, cell in record.cells.items()
        if name in used and (cell.value or (cell.issue and is_only_a_sum(cell)))
    }


def _profile(rows: Sequence[_Row], meanings: Mapping[str, str]) -> _TableProfile:
    typed = {name for row in rows for name, cell in row.items() if cell.formula is None}
    formulas = [(n, cell) for row in rows for n, cell in row.items() if cell.formula is not None]
    widths = sorted(len(row) for row in rows if row) or [0]

    def in_most_rows(names: Iterator[str]) -> set[str]:
        return {name for name, times in Counter(names).items() if 2 * times > len(rows)}

    return _TableProfile(
        meanings.get("name", ""),
        meanings.get("count", ""),
        typed,
        in_most_rows(name for name, _ in formulas),
        in_most_rows(name for name, cell in formulas if uses_a_sum(cell)),
        widths[len(widths) // 2],
    )


def _positions(
    records: Sequence[HeadedRow],
    rows: Sequence[_Row],
    profile: _TableProfile,
    sums: Collection[int],
) -> Iterator[_RowPosition]:
    foot = _start_of_foot(records, rows, profile, sums)
    backwards = reversed(range(len(rows)))
    named = (n for n in backwards if profile.name_column in _columns_with_content(rows[n]))
    last_named = next(named, len(rows))
    for index in range(len(rows)):
        yield _RowPosition(0 < index == len(rows) - 1, index >= foot, index > last_named)


def _start_of_foot(
    records: Sequence[HeadedRow],
    rows: Sequence[_Row],
    profile: _TableProfile,
    sums: Collection[int],
) -> int:
    """Find where the foot starts: at a gap before thinly filled last rows, or at a late total."""
    start, thin = len(rows), True
    for index in range(len(rows) - 1, 0, -1):
        row, number = rows[index], records[index].number
        labels, thin = _labels(row), thin and len(row) < profile.usual_width
        if len(labels) > 1 or not (thin or len(rows) - index <= _LAST_FEW):
            break
        after_gap = number > records[index - 1].number + 1
        is_total = number in sums or any(map(TOTAL_LABEL.fullmatch, labels))
        if is_total or _sum_cells(row, profile) or (thin and after_gap):
            start = index
    return start


def _is_typed(cell: Cell) -> bool:
    """Tell whether a cell was typed in this row, and is not merged down from an earlier one."""
    return cell.formula is None and not cell.continued


def _labels(row: _Row) -> list[str]:
    typed = (cell.value for cell in row.values() if _is_typed(cell))
    return [text for text in typed if number_in(text) is None]


def _columns_with_content(row: _Row) -> list[str]:
    """List a row's columns, less those with an empty tick box or a formula's 0 for a blank."""
    return [
        name
        for name, cell in row.items()
        if cell.value != "FALSE" and (cell.value != "0" or cell.formula is None)
    ]


def _sum_cells(row: _Row, profile: _TableProfile) -> list[Cell]:
    return [c for name, c in row.items() if name not in profile.running and uses_a_sum(c)]


def _is_sum_formula(row: _Row, profile: _TableProfile) -> bool:
    if not (sum_cells := _sum_cells(row, profile)):
        return False
    typed = sum(map(_is_typed, row.values()))
    is_called_total = any(map(TOTAL_LABEL.fullmatch, _labels(row)[:1]))
    return is_called_total or not typed or (typed == 1 and any(map(is_only_a_sum, sum_cells)))


def _all_formulas(row: _Row) -> bool:
    return all(cell.formula is not None for cell in row.values())


def _is_filled_down(row: _Row, profile: _TableProfile, position: _RowPosition) -> bool:
    if not _all_formulas(row):
        return False
    if all(cell.value == "0" for cell in row.values()):
        return True
    if position.past_names and profile.count_column not in _columns_with_content(row):
        return True
    return bool(profile.typed) and not any(name in profile.typed for name in row)


def _judge_possible_total(
    row: _Row, total: TotalCertainty | None, profile: _TableProfile, position: _RowPosition
) -> RowVerdict | None:
    formula = row[profile.count_column].formula if profile.count_column in row else None
    if not (total or position.is_last or formula) or not (labels := _labels(row)):
        return None
    is_called_total = position.is_last and TOTAL_LABEL.fullmatch(labels[0])
    # In a column of typed counts, as in =B2+B3.
    is_derived = profile.count_column not in profile.calculated and _ADDRESS.search(formula or "")
    if not (total or is_called_total or (is_derived and len(labels) == 1)):
        return None
    is_likely = total is TotalCertainty.LIKELY or (is_called_total and len(labels) == 1)
    only_adds_up = bool(total) and not is_called_total
    remark = Message("row-perhaps-total", label=labels[0][:40], only_adds_up=only_adds_up)
    return RowVerdict(True, remark, "warning" if is_likely else "note")


def _why_perhaps_no_card(
    row: _Row, profile: _TableProfile, position: _RowPosition
) -> Message | None:
    if _columns_with_content(row) == [profile.count_column] and len(profile.typed) > 1:
        return Message("row-only-count")
    if position.past_names and _all_formulas(row):
        return Message("row-perhaps-filled-down")
    if position.in_foot or (len(row) == 1 and profile.usual_width > 2):
        return Message("row-perhaps-comment")
    return None
