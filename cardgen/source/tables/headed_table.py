"""Put a table's rows under its headings."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, InputError, locate_errors, worded_error
from cardgen.core.origins import Origin
from cardgen.core.phrases import listing
from cardgen.source.tables.cells import (
    BLANK,
    Cell,
    RawRow,
    Record,
    column_letters,
    column_name,
    plain,
)
from cardgen.source.tables.formatted_text import without_styling
from cardgen.source.tables.header_row import find_header
from cardgen.source.tables.merged_cells import only_continues, spread_across
from cardgen.source.tables.unreadable_cells import exported

# MERGED: Tell apart columns that have the same heading: the second "Power" is "Power 2".


def distinct_headings(
    typed: Mapping[int, str], body: Sequence[RawRow], used: Collection[str]
) -> tuple[dict[int, str], list[InputError]]:
    """Return the headings by position, no two alike, and notes on the twins that are not read.

    Raise a Fault if the game uses a heading that could mean either of two different columns.
    """
    places = _alike(typed)
    headings, notes, weights = dict(typed), list[InputError](), _table_weights(typed, used)
    for name, twins in places.items():
        if len(twins) == 1:
            continue
        numbered = _numbered(name, typed, places)
        named = [at for at in twins if column_name(numbered[at]) in used]
        most = max(weights[at] for at in twins)
        in_main = [at for at in twins if weights[at] == most]
        keeps_heading = in_main[0]
        if name in used and not named:
            keeps_heading = _fullest(in_main, body)
            if not all(_repeats(twin, keeps_heading, body) for twin in in_main):
                raise _ambiguous(name, {at: numbered[at] for at in in_main}, typed)
            notes += (_passed_over(typed[at], at) for at in twins if at not in in_main)
        headings |= {at: numbered[at] for at in twins if at != keeps_heading or at in named}
    return headings, notes


def headings_to_print(typed: Mapping[int, str], body: Sequence[RawRow]) -> dict[int, str]:
    """Head the columns so that a new game can name each. A twin that only repeats gets ""."""
    headings = dict(typed)
    for table in _tables(typed):
        for twins in _alike({at: typed[at] for at in table}).values():
            fullest = _fullest(twins, body)
            differing = [at for at in twins if at == fullest or not _repeats(at, fullest, body)]
            headings |= {at: "" for at in twins if at not in differing}
            if len(differing) > 1:
                numbered = _numbered(column_name(typed[fullest]), typed, _alike(typed))
                headings |= {at: numbered[at] for at in differing}
    return headings


def _alike(typed: Mapping[int, str]) -> dict[str, list[int]]:
    places: dict[str, list[int]] = {}
    for at, heading in typed.items():
        places.setdefault(column_name(heading), []).append(at)
    return places


def _numbered(
    name: str, typed: Mapping[int, str], places: Mapping[str, list[int]]
) -> dict[int, str]:
    free = (n for n in count(1) if f"{name}_{n}" not in places)
    return {at: f"{typed[at]} {n}" for at, n in zip(places[name], free, strict=False)}


def _fullest(twins: Sequence[int], body: Sequence[RawRow]) -> int:
    return max(twins, key=lambda at: sum(at in row.cells for row in body))


def _tables(typed: Mapping[int, str]) -> list[list[int]]:
    """Group the positions by table. A column with no heading parts two tables."""
    tables: list[list[int]] = []
    for at in typed:
        if at - 1 not in typed:
            tables.append([])
        tables[-1].append(at)
    return tables


def _table_weights(typed: Mapping[int, str], used: Collection[str]) -> dict[int, int]:
    """Count for each column the used headings in its table."""
    weights: dict[int, int] = {}
    for table in _tables(typed):
        weights |= dict.fromkeys(table, sum(column_name(typed[at]) in used for at in table))
    return weights


def _repeats(twin: int, original: int, body: Sequence[RawRow]) -> bool:
    """Tell whether a column shows what another does, wherever it is filled."""
    filled = (row.cells for row in body if twin in row.cells)
    return all(cells[twin].shown == cells.get(original, BLANK).shown for cells in filled)


def _ambiguous(name: str, numbered: Mapping[int, str], typed: Mapping[int, str]) -> InputError:
    twins = listing(f'"{typed[at]}"' for at in numbered)
    letters = listing(map(column_letters, numbered))
    names = " or ".join(f"{{{column_name(heading)}}}" for heading in numbered.values())
    cause = f'the columns {twins} all mean "{name}", and their cells differ'
    return worded_error(
        cause, f"They are columns {letters}. Rename one, or name it by number: {names}."
    )


def _passed_over(heading: str, at: int) -> InputError:
    cause = f'the second "{heading}", in column {column_letters(at)} beside the cards, is not read'
    return worded_error(cause, "Rename it to hear no more.")


_POINT_ZERO, _COMMA_ZERO = re.compile(r"[+-]?[0-9]+\.0"), re.compile(r"[+-]?[0-9]+,0")
_UNIT = re.compile(r"[-–$€£¥%#]|\(\D+\)|\[\D+\]|mm|cm|kg|pcs|pts?")
_MARKDOWN_RULE = re.compile(r":?-+:?")


class HeadedTable(NamedTuple):
    """`headings` has each column's heading as typed, and `places` its position.

    `unheaded` has the text in columns with no heading, by position and then by row.
    """

    header: Origin
    headings: Mapping[str, str]
    places: Mapping[str, int]
    records: Sequence[Record]
    diagnostics: tuple[Diagnostic, ...] = ()
    unheaded: Mapping[int, Mapping[int, str]] = {}


def under_header(rows: Sequence[RawRow], used: Collection[str], file: Origin) -> HeadedTable:
    header = find_header(rows, used)
    if header is None:
        return HeadedTable(file, {}, {}, ())
    top, origin = header.row, file.on_line(header.row.line)
    if not header.known:
        cause = f"no row names a column that the game uses ({listing(sorted(used), 12)})"
        raise worded_error(cause, "Put a header row above the cards.", top.line)
    typed = {at: cell.value for at, cell in sorted(top.cells.items()) if column_name(cell.value)}
    body = [row for row in rows if row.number > top.number and not _is_filler(row, top)]
    if len(body) > 1 and _gives_units(body[0], body[1], top):
        del body[0]
    _check_width(typed, origin)
    with locate_errors(origin):
        distinct, notes = distinct_headings(typed, body, used)
    places = {column_name(heading): at for at, heading in distinct.items()}
    records = _whole_numbers(list(_records(body, places, used, file)), used, bool(top.width))
    strays = tuple(_strays(body, top, file))
    return HeadedTable(
        origin,
        {name: distinct[at] for name, at in places.items()},
        places,
        without_styling(records),
        (*(note.as_diagnostic(origin, "note") for note in notes), *strays),
        {} if strays else _unheaded(body, typed),
    )


def _records(
    body: Sequence[RawRow], places: Mapping[str, int], used: Collection[str], file: Origin
) -> Iterator[Record]:
    names = {at: name for name, at in places.items()}
    read = {at for at, name in names.items() if name in used}
    for row in body:
        cells = spread_across(row.cells, read)
        if not only_continues(cells, read):
            named = {
                names[at]: exported(cell) if row.width else cell
                for at, cell in cells.items()
                if at in names
            }
            yield Record(row.number, named, file.on_line(row.line), row.hidden, row.listed)


def _unheaded(body: Sequence[RawRow], headed: Collection[int]) -> dict[int, dict[int, str]]:
    columns: dict[int, dict[int, str]] = {}
    for row in body:
        for at in row.cells.keys() - headed:
            if not row.cells[at].spans:
                columns.setdefault(at, {})[row.number] = row.cells[at].shown
    return columns


def from_inline(
    tables: Sequence[tuple[int, Mapping[str, Any]]], used: Collection[str], origin: Origin
) -> HeadedTable:
    """The rows that a game file lists itself, each with its number."""
    headings, records = dict[str, str](), []
    for number, table in tables:
        row = origin.at_subkey(number - 1)
        if nested := [key for key, value in table.items() if isinstance(value, dict | list)]:
            cause = f'"{nested[0]}" in row {number} holds a list or a table'
            remedy = "A cell takes text or a number. For a card of each, put the list under `each`."
            raise worded_error(cause, remedy).about(row.at_subkey(nested[0]))
        keys = dict(enumerate(table))
        named = {name: keys[at] for name, at in _places(keys, used, row).items()}
        records.append(
            Record(number, {name: plain(table[key]) for name, key in named.items()}, row)
        )
        headings |= named
    _check_width(headings, origin)
    return HeadedTable(origin, headings, {}, records)


def _places(headings: Mapping[int, str], used: Collection[str], header: Origin) -> dict[str, int]:
    _check_width(headings, header)
    names = {at: column_name(plain(heading).value) for at, heading in headings.items()}
    for name, times in Counter(names.values()).items():
        if times > 1 and name in used:
            twins = listing(f'"{headings[at]}"' for at in names if names[at] == name)
            raise worded_error(
                f'the columns {twins} all mean "{name}"', "Rename or remove one."
            ).about(header)
    return {name: at for at, name in names.items() if name}


def _check_width(headings: Collection[object], header: Origin) -> None:
    if len(headings) > limits.COLUMNS:
        raise worded_error(
            f"the table has over {limits.COLUMNS} columns", "Remove the unused ones."
        ).about(header)


def _is_filler(row: RawRow, header: RawRow) -> bool:
    """The header again, or part of the Markdown that the table was written in."""
    if row.listed:
        return False
    texts = [cell.value for cell in row.cells.values()]
    if texts == ["```"]:
        return True
    if len(texts) != len(header.cells) or row.cells.keys() != header.cells.keys():
        return False
    if row.number == header.number + 1 and all(map(_MARKDOWN_RULE.fullmatch, texts)):
        return texts != ["-"]
    same = (
        column_name(cell.value) == column_name(header.cells[at].value)
        for at, cell in row.cells.items()
    )
    return len(texts) > 1 and all(same)


def _gives_units(row: RawRow, first_card: RawRow, header: RawRow) -> bool:
    """Tell whether a row only says what the figures under it measure, such as $ or (mm)."""
    is_dashes = all(cell.value in "-–" for cell in row.cells.values())
    return not (row.listed or is_dashes or min(header.cells) in row.cells) and all(
        _UNIT.fullmatch(cell.value) and first_card.cells.get(at, BLANK).value[:1].isdecimal()
        for at, cell in row.cells.items()
    )


def _strays(body: Sequence[RawRow], header: RawRow, file: Origin) -> Iterator[Diagnostic]:
    """A spreadsheet program pads every line alike. Otherwise, a separator has split a cell."""
    if not header.width or all(row.width == header.width for row in body):
        return
    first = min(header.cells)
    for row in body:
        # Cells left of the first heading are row numbers, as data tools write them.
        stray = (cell for at, cell in row.cells.items() if at not in header.cells and at > first)
        if (cell := next(stray, None)) is None:
            continue
        cause = f'"{cell.value[:40]}" stands under no heading'
        remedy = "Name its column, or put quotes round a cell that holds the separator."
        diagnostic = worded_error(cause, remedy, subject="no heading").as_diagnostic(
            file.on_line(row.line)
        )
        yield replace(diagnostic, card_file=file.file, row=row.number)


def _whole_numbers(records: list[Record], used: Collection[str], text: bool) -> list[Record]:
    """Data tools write 3 as 3.0. With a comma it might be a list, unless all the column is so."""
    lists = {
        name
        for record in records
        for name, cell in record.cells.items()
        if name in used and not _COMMA_ZERO.fullmatch(cell.value)
    }

    def whole(name: str, cell: Cell) -> Cell:
        if name not in used or (name in lists and not _POINT_ZERO.fullmatch(cell.value)):
            return cell
        return plain(cell.value[:-2]) if text else cell._replace(value=cell.value[:-2])

    return [
        record._replace(cells={name: whole(name, cell) for name, cell in record.cells.items()})
        for record in records
    ]
