"""From a card table to the rows that are cards, with all that the user should hear of it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from cardgen import limits
from cardgen.game.placeholders import column_name
from cardgen.game.schema.game_file import Columns, GameFile
from cardgen.problems import Fault, Problem, listing, suggest
from cardgen.source.decoding import decode
from cardgen.source.folder import File
from cardgen.source.tables import reserved_columns
from cardgen.source.tables.cells import LOCAL_DATE, Record, column_letters
from cardgen.source.tables.delimited import read_delimited
from cardgen.source.tables.headings import HeadedTable, from_inline, under_header
from cardgen.source.tables.non_card_rows import verdicts
from cardgen.source.tables.workbook import is_workbook, read_workbook

_ENCODINGS = (
    'Save it as UTF-8, or name its encoding at the top of the game file: encoding = "cp1252" for '
    'Western European, "cp1250" for Central European, "cp1251" for Cyrillic, and so on.'
)
_HIDDEN = Fault(
    "this row is hidden or filtered out, and still prints",
    "To leave it out, give it a count of 0. To hear no more, show it again.",
)


class CardRows(NamedTuple):
    """`source` names the table in messages. `used` are the columns that the game reads.

    The rows of an `inline` table may each spell a reserved column their own way.
    """

    source: str
    columns: tuple[str, ...]
    used: frozenset[str]
    records: Sequence[Record]
    problems: tuple[Problem, ...]
    inline: bool = False


def file_rows(file: File, spec: GameFile, read: Collection[str]) -> CardRows:
    """`read` are the columns that the layouts, the rules and the rulesheet name."""
    used, data = _with_reserved(read, spec.columns), file.read(limits.TABLE_BYTES)
    if is_workbook(data):
        sheet, lines, choices = read_workbook(data, spec.sheet, used)
        notes = tuple(choice.at(file.name, severity="note") for choice in choices)
    else:
        text, notes = decode(data, file.name, spec.encoding, _ENCODINGS)
        sheet, lines = "", read_delimited(text, used)
    table = under_header(lines, used, file.name)
    _check_chosen(table, spec.columns)
    meanings = reserved_columns.meanings(table.headings, spec.columns)
    cards, totals, remarks = _cards_among(table.records, used, meanings, file.name)
    wanted = [
        record
        for record in table.records
        if record.number not in totals and record.value(meanings.get("count")) != "0"
    ]
    doubts = _doubts(wanted, {name: table.places[name] for name in used & {*table.places}}, sheet)
    problems = (*notes, *table.problems, *remarks, *(replace(p, file=file.name) for p in doubts))
    return _finished(
        table._replace(records=cards, problems=problems), used, spec.columns, file.name
    )


def inline_rows(
    tables: Sequence[Mapping[str, Any]], columns: Columns, read: Collection[str], source: str
) -> CardRows:
    used = _with_reserved(read, columns)
    return _finished(from_inline(tables, used), used, columns, source)._replace(inline=True)


def _with_reserved(read: Collection[str], columns: Columns) -> frozenset[str]:
    return frozenset(read).union(*reserved_columns.headings_for(columns).values())


def _check_chosen(table: HeadedTable, columns: Columns) -> None:
    for meaning, heading in columns:
        if heading and table.headings and column_name(heading) not in table.headings:
            cause = f'there is no column "{heading}", which `columns` names as the {meaning}'
            raise Fault(cause, suggest(heading, table.headings.values()))


def _cards_among(
    records: Sequence[Record], used: Collection[str], meanings: Mapping[str, str], file: str
) -> tuple[list[Record], set[int], list[Problem]]:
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
            raise Fault(cause, "Split it into several games.")
        if remark := verdict.remark or (_HIDDEN if prints and record.hidden else None):
            problem = remark.at(None, severity=verdict.severity)
            remarks.append(replace(problem, card_file=file, row=record.number))
    return cards, totals, remarks


def _doubts(records: Sequence[Record], places: Mapping[str, int], sheet: str) -> Iterator[Problem]:
    """Cells of a workbook that may not read as they look, told once for each cause."""
    found: dict[Fault, list[str]] = {}
    for record in records:
        doubted = ((places[n], c.doubt) for n, c in record.cells.items() if c.doubt and n in places)
        for at, doubt in sorted(doubted, key=lambda pair: pair[0]):
            found.setdefault(doubt, []).append(f"{column_letters(at)}{record.number}")
    for doubt, cells in found.items():
        cause = f'{doubt.cause}: {listing(cells, 5)} on sheet "{sheet}"'
        yield Problem("note" if doubt is LOCAL_DATE else "warning", cause, doubt.remedy)


def _finished(table: HeadedTable, used: frozenset[str], columns: Columns, source: str) -> CardRows:
    problems = (*table.problems, *reserved_columns.overlooked(table, used, columns, source))
    return CardRows(source, tuple(table.headings), used, table.records, problems)
