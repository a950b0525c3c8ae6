"""From a card table to the rows that are cards, with all that the user should hear of it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, Severity, locate_errors, worded_error
from cardgen.core.origins import Origin
from cardgen.core.phrases import suggest
from cardgen.host.folder import File
from cardgen.source.tables import reserved_columns
from cardgen.source.tables.cell_checks import (
    cell_diagnostics,
    meant_as_cards,
    unused_pictures,
    with_pictures,
)
from cardgen.source.tables.cells import Record, TableRequest, column_name
from cardgen.source.tables.headed_table import HeadedTable, from_inline, under_header
from cardgen.source.tables.non_card_rows import verdicts
from cardgen.source.tables.reserved_columns import ChosenColumns, with_reserved
from cardgen.source.tables.table_files import read_raw_table

_HIDDEN = worded_error(
    "this row is hidden or filtered out, and still prints",
    "To leave it out, give it a count of 0. To hear no more, show it again.",
)


class CardRows(NamedTuple):
    """`label` names the table in messages. `used` are the columns that the game reads.

    The rows of an `inline` table may each spell a reserved column their own way.
    """

    label: str
    header: Origin
    columns: tuple[str, ...]
    used: frozenset[str]
    records: Sequence[Record]
    diagnostics: tuple[Diagnostic, ...]
    inline: bool = False
    sheet: str = ""
    deck: str = ""


def file_rows(file: File, request: TableRequest, chosen: ChosenColumns) -> CardRows:
    used, origin = with_reserved(request.columns, chosen), Origin(file.name)
    unreadable: Severity = "note" if request.for_new_game else "error"
    with locate_errors(origin):
        raw = read_raw_table(file, request._replace(columns=used))
        table = under_header(raw.rows, used, origin)
        _check_chosen(table, chosen)
        with locate_errors(table.header):
            meanings = reserved_columns.meanings(table.headings, chosen, request.deck)
        table = with_pictures(table, raw.pictures, used - {*meanings.values()})
        cards, totals, remarks = _cards_among(table.records, used, meanings)
    places = {name: at for name, at in table.places.items() if name in used}
    wanted = (
        record
        for record in meant_as_cards(table.records, cards, (meanings.get("name", ""), *places))
        if record.number not in totals and record.value(meanings.get("count")) != "0"
    )
    diagnostics = (
        *raw.notes,
        *table.diagnostics,
        *remarks,
        *cell_diagnostics(wanted, places, raw.sheet, unreadable),
        *unused_pictures(table, raw.pictures, used),
    )
    table = table._replace(records=cards, diagnostics=diagnostics)
    return _finished(table, used, chosen, file.name, request.deck)._replace(sheet=raw.sheet)


def inline_rows(
    tables: Sequence[tuple[int, Mapping[str, Any]]],
    origin: Origin,
    request: TableRequest,
    chosen: ChosenColumns,
) -> CardRows:
    used, label = with_reserved(request.columns, chosen), f"{origin.file} {origin.key}"
    return _finished(from_inline(tables, used, origin), used, chosen, label, request.deck)._replace(
        inline=True
    )


def _check_chosen(table: HeadedTable, chosen: ChosenColumns) -> None:
    for meaning, heading in chosen.items():
        if heading and table.headings and column_name(heading) not in table.headings:
            cause = f'there is no column "{heading}", which `columns` names as the {meaning}'
            raise worded_error(cause, suggest(heading, table.headings.values())).about(heading)


def _cards_among(
    records: Sequence[Record], used: Collection[str], meanings: Mapping[str, str]
) -> tuple[list[Record], set[int], list[Diagnostic]]:
    """The cards, the numbers of the rows that are sums, and what there is to say of any row."""
    cards, totals, remarks, printed = [], set(), [], 0
    records = [record for record in records if any(cell.value for cell in record.cells.values())]
    for record, verdict in zip(records, verdicts(records, used, meanings), strict=True):
        cards += [record] * verdict.prints
        if verdict.is_sum:
            totals.add(record.number)
        prints = verdict.prints and record.value(meanings.get("count")) != "0"
        if (printed := printed + prints) > limits.CARDS:
            cause = f"the table is over the limit of {limits.CARDS:,} cards"
            raise worded_error(cause, "Split it into several games.").about(record.origin)
        if remark := verdict.remark or (_HIDDEN if prints and record.hidden else None):
            diagnostic = remark.as_diagnostic(record.origin, verdict.severity)
            remarks.append(replace(diagnostic, card_file=diagnostic.file, row=record.number))
    return cards, totals, remarks


def _finished(
    table: HeadedTable, used: frozenset[str], chosen: ChosenColumns, label: str, deck: str
) -> CardRows:
    diagnostics = (*table.diagnostics, *reserved_columns.overlooked(table, used, chosen, deck))
    return CardRows(
        label, table.header, tuple(table.headings), used, table.records, diagnostics, deck=deck
    )
