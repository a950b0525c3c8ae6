"""Report the cells of cards that cannot be printed, or may not print as they look."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from cardgen.core.diagnostics import Diagnostic, Severity, worded_at, worded_error
from cardgen.core.origins import Origin
from cardgen.core.phrases import listing, plural
from cardgen.source.tables.cells import Record, SheetPicture, column_letters
from cardgen.source.tables.formatted_text import whole_formats
from cardgen.source.tables.headed_table import HeadedTable
from cardgen.source.tables.unreadable_cells import LOCAL_DATE, PICTURE, PICTURE_CELL

_STRUCK = worded_error(
    "a cell that is struck through as a whole still counts, and prints so",
    "To leave a card out, give it a count of 0.",
)


class _Doubt(NamedTuple):
    severity: Severity
    cause: str
    remedy: str


def cell_diagnostics(
    records: Iterable[Record], used: Mapping[str, int], sheet: str, unreadable: Severity
) -> Iterator[Diagnostic]:
    """Give one problem for each cause. `used` has the position of each column that is read."""
    cells, first = dict[_Doubt, list[str]](), dict[_Doubt, Origin]()
    for record in records:
        for at, doubt in sorted(_warnings(record, used, unreadable)):
            cells.setdefault(doubt, []).append(f"{column_letters(at)}{record.number}")
            first.setdefault(doubt, record.origin)
    for doubt, origin in first.items():
        cause = f"{doubt.cause}: {listing(cells[doubt], 5)}" + f' on sheet "{sheet}"' * bool(sheet)
        yield worded_at(origin, doubt.severity, cause, doubt.remedy)


def _warnings(
    record: Record, used: Mapping[str, int], unreadable: Severity
) -> Iterator[tuple[int, _Doubt]]:
    for name, cell in record.cells.items():
        if cell.doubt and name in used:
            severity: Severity = "note" if cell.doubt is LOCAL_DATE else "warning"
            severity = severity if cell.value else unreadable
            yield (
                used[name],
                _Doubt(severity, cell.doubt.message.text(), cell.doubt.message.remedy()),
            )
        if cell.runs and name in used and "struck" in whole_formats(cell.runs):
            yield used[name], _Doubt("note", _STRUCK.message.text(), _STRUCK.message.remedy())


def meant_as_cards(
    records: Sequence[Record], cards: Sequence[Record], columns: Iterable[str]
) -> Sequence[Record]:
    """Return the cards, and the rows that would be cards but for their errors.

    The first of `columns` that is typed in on every card tells them from formulas filled down.
    """

    def is_always_typed(name: str) -> bool:
        return all(name in card.cells and card.cells[name].formula is None for card in cards)

    key = next(filter(is_always_typed, columns), None) if cards else None
    return [record for record in records if key is None or key in record.cells]


def with_pictures(
    table: HeadedTable, pictures: Sequence[SheetPicture], content: Collection[str]
) -> HeadedTable:
    """Put each floating picture in the blank cell that it stands for, among the `content` columns.

    A column that is blank throughout claims the pictures whose corner just misses it, and those
    whose place is not known, if there are enough of them for most cards.
    """
    if not pictures:
        return table
    corners, claimed = set(pictures), dict[int, set[str]]()
    for name, at in table.places.items():
        blank = [r.number for r in table.records if name not in r.cells] if name in content else []
        near = sum(not picture.row or picture.column == at - 1 for picture in pictures)
        claims_all = len(blank) == len(table.records) and near > max(1, len(blank) / 2)
        if claims_all and not _is_picture_column(table, at - 1):
            corners |= {SheetPicture(number, at) for number in blank}
        for number in (number for number in blank if SheetPicture(number, at) in corners):
            claimed.setdefault(number, set()).add(name)
    records = [
        r._replace(cells={**r.cells, **dict.fromkeys(claimed.get(r.number, ()), PICTURE_CELL)})
        for r in table.records
    ]
    return table._replace(records=records)


def _is_picture_column(table: HeadedTable, at: int) -> bool:
    """A headed column with nothing typed in it is where its pictures belong."""
    names = [name for name, place in table.places.items() if place == at]
    return any(not any(record.value(name) for record in table.records) for name in names)


def unused_pictures(
    table: HeadedTable, pictures: Sequence[SheetPicture], used: Collection[str]
) -> Iterator[Diagnostic]:
    """Note the pictures of a sheet whose cards ask for none of them, such as a logo."""
    holders = [n for r in table.records for n, cell in r.cells.items() if cell.doubt is PICTURE]
    if (total := len(holders) + len(pictures)) and not any(name in used for name in holders):
        cause = f"the workbook holds {plural(total, 'picture')}, which no card prints"
        remedy = "To print one, save it as a file in the game's folder, and name that in its row."
        yield worded_at(Origin(table.header.file), "note", cause, remedy)
