"""Turn a card table into the rows that are cards, with diagnostics of its rows and cells."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, InputError, Severity, locate_errors
from cardgen.core.messages import Message
from cardgen.core.origins import Origin
from cardgen.host.confined_files import ConfinedFile
from cardgen.source.tables import reserved_columns
from cardgen.source.tables.cells import (
    Cell,
    HeadedRow,
    RawRow,
    SheetPicture,
    TableRequest,
    column_letters,
    column_name,
)
from cardgen.source.tables.formatted_text import whole_formats
from cardgen.source.tables.headed_table import HeadedTable, apply_header, inline_table
from cardgen.source.tables.non_card_rows import judge_rows
from cardgen.source.tables.reserved_columns import ChosenColumns, overlooked_columns, with_reserved
from cardgen.source.tables.table_files import read_raw_table
from cardgen.source.tables.unreadable_cells import PICTURE_CELL


class TableFile(NamedTuple):
    """A table file as it was read for the `used` columns, with the rows that are no cards too."""

    name: str
    used: frozenset[str]
    lines: Sequence[RawRow]
    table: HeadedTable
    # Of a workbook: the sheet that was read, and all that it has.
    sheet: str = ""
    sheets: Sequence[str] = ()


class CardRows(NamedTuple):
    """The rows of a table that are cards.

    `label` names the table in messages, and `used` are the columns that the game reads. The rows of
    an `inline` table may each spell a reserved column their own way. `deck` is the request's.
    """

    label: str
    header: Origin
    columns: tuple[str, ...]
    used: frozenset[str]
    records: Sequence[HeadedRow]
    diagnostics: tuple[Diagnostic, ...]
    deck: str
    inline: bool = False
    sheet: str = ""
    file: TableFile | None = None


def read_card_rows(file: ConfinedFile, request: TableRequest, chosen: ChosenColumns) -> CardRows:
    """Read the cards of a table file."""
    used, origin = with_reserved(request.columns, chosen), Origin(file.name)
    with locate_errors(origin):
        raw = read_raw_table(file, request._replace(columns=used))
        table = apply_header(raw.rows, used, origin)
        _check_chosen_columns(table, chosen)
        with locate_errors(table.header):
            meanings = reserved_columns.meanings(table.headings, chosen, request.deck)
        table = _place_pictures(table, raw.pictures, used - {*meanings.values()})
        cards, totals, row_diagnostics = _pick_cards(table.records, used, meanings)
    places = {name: at for name, at in table.places.items() if name in used}
    to_check = (
        record
        for record in _meant_as_cards(table.records, cards, (meanings.get("name", ""), *places))
        if record.number not in totals and record.value(meanings.get("count")) != "0"
    )
    if_unreadable: Severity = "note" if request.for_new_game else "error"
    diagnostics = (
        *raw.notes,
        *table.diagnostics,
        *row_diagnostics,
        *_cell_diagnostics(to_check, places, raw.sheet, if_unreadable),
        *_unused_pictures(table, raw.pictures, used),
        *overlooked_columns(table._replace(records=cards), used, chosen, request.deck),
    )
    columns = tuple(table.headings)
    whole = TableFile(file.name, used, raw.rows, table, raw.sheet, raw.sheets)
    return CardRows(
        file.name,
        table.header,
        columns,
        used,
        cards,
        diagnostics,
        request.deck,
        sheet=raw.sheet,
        file=whole,
    )


def inline_card_rows(
    tables: Sequence[tuple[int, Mapping[str, Any]]],
    origin: Origin,
    request: TableRequest,
    chosen: ChosenColumns,
) -> CardRows:
    """Read the cards that a game file lists itself. Each table comes after its row number."""
    used, label = with_reserved(request.columns, chosen), f"{origin.file} {origin.key}"
    table = inline_table(tables, used, origin)
    diagnostics = tuple(overlooked_columns(table, used, chosen, request.deck))
    columns = tuple(table.headings)
    return CardRows(
        label, origin, columns, used, table.records, diagnostics, request.deck, inline=True
    )


def _check_chosen_columns(table: HeadedTable, chosen: ChosenColumns) -> None:
    for meaning, heading in chosen.items():
        if heading and table.headings and column_name(heading) not in table.headings:
            known = table.headings.values()
            error = InputError(
                "column-chosen-missing", heading=heading, meaning=meaning, known=known
            )
            raise error.about(heading)


def _pick_cards(
    records: Sequence[HeadedRow], used: Collection[str], meanings: Mapping[str, str]
) -> tuple[list[HeadedRow], set[int], list[Diagnostic]]:
    """Return the cards, the numbers of the rows that are totals, and the diagnostics of rows."""
    cards, totals, diagnostics, printed = [], set(), [], 0
    records = [record for record in records if any(cell.value for cell in record.cells.values())]
    for record, verdict in zip(records, judge_rows(records, used, meanings), strict=True):
        if verdict.is_card:
            cards.append(record)
        elif verdict.is_total:
            totals.add(record.number)
        prints = verdict.is_card and record.value(meanings.get("count")) != "0"
        if (printed := printed + prints) > limits.CARDS:
            raise InputError("table-too-many-cards", limit=limits.CARDS).about(record.origin)
        if message := verdict.remark or (prints and record.hidden and Message("row-hidden")):
            found = Diagnostic.of(verdict.severity, message, record.origin)
            found = replace(found, card_file=found.file, row=record.number, subject=message)
            diagnostics.append(found)
    return cards, totals, diagnostics


def _meant_as_cards(
    records: Sequence[HeadedRow], cards: Sequence[HeadedRow], columns: Iterable[str]
) -> Sequence[HeadedRow]:
    """Return the cards, and the rows that would be cards but for their errors.

    The first of `columns` that is typed in on every card tells them from formulas filled down.
    """

    def is_always_typed(name: str) -> bool:
        return all(name in card.cells and card.cells[name].formula is None for card in cards)

    key = next(filter(is_always_typed, columns), None) if cards else None
    return [record for record in records if key is None or key in record.cells]


def _cell_diagnostics(
    records: Iterable[HeadedRow], places: Mapping[str, int], sheet: str, if_unreadable: Severity
) -> Iterator[Diagnostic]:
    """Report each issue once, with all its cells. `places` has the position of each used column."""
    affected: dict[tuple[Severity, Message], list[tuple[HeadedRow, int]]] = {}
    for record in records:
        found = [
            (places[name], issue)
            for name, cell in record.cells.items()
            if (cell.issue or cell.runs) and name in places
            for issue in _issues(cell, if_unreadable)
        ]
        for at, issue in sorted(found, key=lambda pair: pair[0]):
            affected.setdefault(issue, []).append((record, at))
    for (severity, message), cells in affected.items():
        addresses = [f"{column_letters(at)}{record.number}" for record, at in cells]
        arguments = dict(message.arguments)
        arguments["cells"] = Message("cell-addresses", addresses=addresses, sheet=sheet)
        first_record, _ = cells[0]
        yield Diagnostic.of(severity, Message(message.code, **arguments), first_record.origin)


def _issues(cell: Cell, if_unreadable: Severity) -> Iterator[tuple[Severity, Message]]:
    if cell.issue and not cell.value:
        yield if_unreadable, cell.issue
    elif cell.issue:
        yield "note" if cell.issue.code == "cell-date-local" else "warning", cell.issue
    if "struck" in whole_formats(cell.runs):
        yield "note", Message("cell-struck-through", cells="")


def _place_pictures(
    table: HeadedTable, pictures: Sequence[SheetPicture], columns: Collection[str]
) -> HeadedTable:
    """Put each floating picture in the blank cell that it stands for, in one of `columns`.

    A column that is blank throughout claims the pictures whose corner just misses it, and those
    whose place is not known, if there are enough of them for most cards.
    """
    if not pictures:
        return table
    corners, claimed = set(pictures), dict[int, set[str]]()
    for name, at in table.places.items():
        blank = [r.number for r in table.records if name not in r.cells] if name in columns else []
        near = sum(not picture.row or picture.column == at - 1 for picture in pictures)
        claims_all = len(blank) == len(table.records) and near > max(1, len(blank) / 2)
        if claims_all and not _is_blank_column(table, at - 1):
            corners |= {SheetPicture(number, at) for number in blank}
        for number in (number for number in blank if SheetPicture(number, at) in corners):
            claimed.setdefault(number, set()).add(name)
    records = [
        r._replace(cells={**r.cells, **dict.fromkeys(claimed.get(r.number, ()), PICTURE_CELL)})
        for r in table.records
    ]
    return table._replace(records=records)


def _is_blank_column(table: HeadedTable, at: int) -> bool:
    """Tell whether a column has a heading and no text, so that pictures over it are its own."""
    names = [name for name, place in table.places.items() if place == at]
    return any(not any(record.value(name) for record in table.records) for name in names)


def _unused_pictures(
    table: HeadedTable, pictures: Sequence[SheetPicture], used: Collection[str]
) -> Iterator[Diagnostic]:
    """Note the pictures of a sheet whose cards ask for none of them, such as a logo."""
    cells = (pair for record in table.records for pair in record.cells.items())
    holders = [name for name, cell in cells if cell.issue and cell.issue.code == "cell-picture"]
    if (count := len(holders) + len(pictures)) and not any(name in used for name in holders):
        yield Diagnostic.note("workbook-pictures-unused", Origin(table.header.file), count=count)
