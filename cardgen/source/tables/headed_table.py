"""Put a table's rows under its headings, and tell apart columns that have the same heading."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.core.origins import Origin
from cardgen.source.tables.cells import (
    BLANK_CELL,
    Cell,
    HeadedRow,
    RawRow,
    column_letters,
    column_name,
    plain_cell,
)
from cardgen.source.tables.formatted_text import without_styling
from cardgen.source.tables.header_row import find_header
from cardgen.source.tables.unreadable_cells import exported_cell

_POINT_ZERO, _COMMA_ZERO = re.compile(r"[+-]?[0-9]+\.0"), re.compile(r"[+-]?[0-9]+,0")
_UNIT = re.compile(r"[-–$€£¥%#]|\(\D+\)|\[\D+\]|mm|cm|kg|pcs|pts?")
_MARKDOWN_RULE = re.compile(r":?-+:?")

# The headings of a table, by position.
_Headings = Mapping[int, str]


class HeadedTable(NamedTuple):
    """A table whose cells are known by their columns' names.

    `headings` has each column's heading as typed, and `places` its position. `unheaded` has the
    text in columns with no heading, by position and then by row.
    """

    header: Origin
    headings: Mapping[str, str]
    places: Mapping[str, int]
    records: Sequence[HeadedRow]
    diagnostics: tuple[Diagnostic, ...] = ()
    unheaded: Mapping[int, Mapping[int, str]] = {}


def apply_header(rows: Sequence[RawRow], used: Collection[str], file: Origin) -> HeadedTable:
    """Find the row that names the `used` columns, and make records of the rows below it."""
    header = find_header(rows, used)
    if header is None:
        return HeadedTable(file, {}, {}, ())
    top, origin = header.row, file.on_line(header.row.line)
    if not header.known:
        raise InputError("table-no-header", used=sorted(used)).on_line(top.line)
    typed = {at: cell.value for at, cell in sorted(top.cells.items()) if column_name(cell.value)}
    body = [row for row in rows if row.number > top.number and not _is_filler(row, top)]
    if len(body) > 1 and _gives_units(body[0], body[1], top):
        del body[0]
    _check_width(typed, origin)
    distinct, notes = _distinct_headings(typed, body, used, origin)
    places = {column_name(heading): at for at, heading in distinct.items()}
    records = _trim_whole_numbers(list(_records(body, places, used, file)), used, bool(top.width))
    strays = tuple(_stray_cells(body, top, file))
    return HeadedTable(
        origin,
        {name: distinct[at] for name, at in places.items()},
        places,
        without_styling(records),
        (*notes, *strays),
        {} if strays else _unheaded_texts(body, typed),
    )


def inline_table(
    tables: Sequence[tuple[int, Mapping[str, Any]]], used: Collection[str], origin: Origin
) -> HeadedTable:
    """Make a table of the rows that a game file lists itself, each after its number."""
    headings, records = dict[str, str](), []
    for number, table in tables:
        row = origin.at_subkey(number - 1)
        if nested := [key for key, value in table.items() if isinstance(value, dict | list)]:
            error = InputError("row-nested-value", key=nested[0], row=number)
            raise error.about(row.at_subkey(nested[0]))
        keys = _keys_by_column(table, used, row)
        cells = {name: plain_cell(table[key]) for name, key in keys.items()}
        records.append(HeadedRow(number, cells, row))
        headings |= keys
    _check_width(headings, origin)
    return HeadedTable(origin, headings, {}, records)


def _keys_by_column(keys: Collection[str], used: Collection[str], row: Origin) -> dict[str, str]:
    _check_width(keys, row)
    spellings: dict[str, list[str]] = {}
    for key in keys:
        spellings.setdefault(column_name(plain_cell(key).value), []).append(key)
    for name, alike in spellings.items():
        if len(alike) > 1 and name in used:
            raise InputError("column-keys-alike", keys=alike, name=name).about(row)
    return {name: alike[-1] for name, alike in spellings.items() if name}


def _check_width(headings: Collection[object], origin: Origin) -> None:
    if len(headings) > limits.COLUMNS:
        raise InputError("table-too-many-columns", limit=limits.COLUMNS).about(origin)


def _is_filler(row: RawRow, header: RawRow) -> bool:
    """Tell whether a row repeats the header, or is part of the Markdown round the table."""
    if row.listed:
        return False
    texts = [cell.value for cell in row.cells.values()]
    if texts == ["```"]:
        return True
    if len(texts) != len(header.cells) or row.cells.keys() != header.cells.keys():
        return False
    if row.number == header.number + 1 and all(map(_MARKDOWN_RULE.fullmatch, texts)):
        return texts != ["-"]
    pairs = ((cell.value, header.cells[at].value) for at, cell in row.cells.items())
    return len(texts) > 1 and all(column_name(a) == column_name(b) for a, b in pairs)


def _gives_units(row: RawRow, first_card: RawRow, header: RawRow) -> bool:
    """Tell whether a row only says what the figures under it measure, such as $ or (mm)."""
    is_dashes = all(cell.value in "-–" for cell in row.cells.values())
    return not (row.listed or is_dashes or min(header.cells) in row.cells) and all(
        _UNIT.fullmatch(cell.value) and first_card.cells.get(at, BLANK_CELL).value[:1].isdecimal()
        for at, cell in row.cells.items()
    )


def _records(
    body: Sequence[RawRow], places: Mapping[str, int], used: Collection[str], file: Origin
) -> Iterator[HeadedRow]:
    names = {at: name for name, at in places.items()}
    used_places = {at for at, name in names.items() if name in used}
    for row in body:
        # A delimited file, whose rows have a width, has no merged cells.
        cells = row.cells if row.width else _spread_merged_cells(row.cells, used_places)
        if row.width or not _continues_card_above(cells, used_places):
            named = {
                names[at]: exported_cell(cell) if row.width else cell
                for at, cell in cells.items()
                if at in names
            }
            yield HeadedRow(row.number, named, file.on_line(row.line), row.hidden, row.listed)


def _spread_merged_cells(cells: Mapping[int, Cell], used: Collection[int]) -> Mapping[int, Cell]:
    """Put each cell that is merged across into the `used` columns that it lies under.

    A figure counts for each of them. Words go in the first, so that they print once. A cell that
    has the row to itself is a banner, and takes nothing from cells that are merged down past it.
    """
    if not any(cell.spans for cell in cells.values()):
        return cells
    own = {at: cell for at, cell in cells.items() if not cell.continued}
    if len(own) == 1 and all(cell.spans for cell in own.values()):
        [(start, cell)] = own.items()
        if sum(start <= at <= start + cell.spans for at in used) > 1 or len(cells) == 1:
            return own
    spread = dict(cells)
    for start, cell in cells.items():
        under = sorted(at for at in used if start <= at <= start + cell.spans) if cell.spans else []
        is_words = any(map(str.isalpha, cell.shown))
        spread |= dict.fromkeys(under[:1] if is_words else under, cell)
    return spread


def _continues_card_above(cells: Mapping[int, Cell], used: Collection[int]) -> bool:
    """Tell whether a row is the lower part of merged cells, with at most a remark beside them."""
    read = [cell for at, cell in cells.items() if at in used]
    return len(used) > 1 and bool(read) and all(cell.continued for cell in read)


def _trim_whole_numbers(
    records: list[HeadedRow], used: Collection[str], is_delimited: bool
) -> list[HeadedRow]:
    """Read as 3 the 3.0 that data tools write. 3,0 may be a list, unless all its column is so."""
    cells = (cell for record in records for cell in record.cells.values())
    if not any(cell.value.endswith((".0", ",0")) for cell in cells):
        return records
    may_hold_lists = {
        name
        for record in records
        for name, cell in record.cells.items()
        if name in used and not _COMMA_ZERO.fullmatch(cell.value)
    }

    def trimmed(name: str, cell: Cell) -> Cell:
        if name not in used or (name in may_hold_lists and not _POINT_ZERO.fullmatch(cell.value)):
            return cell
        return plain_cell(cell.value[:-2]) if is_delimited else cell._replace(value=cell.value[:-2])

    return [
        record._replace(cells={name: trimmed(name, cell) for name, cell in record.cells.items()})
        for record in records
    ]


def _stray_cells(body: Sequence[RawRow], header: RawRow, file: Origin) -> Iterator[Diagnostic]:
    """Report cells that a separator has split. A spreadsheet program would pad every line alike."""
    if not header.width or all(row.width == header.width for row in body):
        return
    first = min(header.cells)
    for row in body:
        # Cells left of the first heading are row numbers, as data tools write them.
        if strays := [c for at, c in row.cells.items() if at not in header.cells and at > first]:
            origin = file.on_line(row.line)
            error = Diagnostic.error("cell-under-no-heading", origin, text=strays[0].value[:40])
            yield replace(error, card_file=file.file, row=row.number, subject=error.code)


def _unheaded_texts(body: Sequence[RawRow], headed: Collection[int]) -> dict[int, dict[int, str]]:
    columns: dict[int, dict[int, str]] = {}
    for row in body:
        for at in row.cells.keys() - headed:
            if not row.cells[at].spans:
                columns.setdefault(at, {})[row.number] = row.cells[at].shown
    return columns


def _distinct_headings(
    typed: _Headings, body: Sequence[RawRow], used: Collection[str], origin: Origin
) -> tuple[dict[int, str], list[Diagnostic]]:
    """Number the headings that are alike, as in "Power 2", with notes on any that are not read.

    Raise an InputError if the game uses a heading that could mean either of two different columns.
    """
    headings, notes, weights = dict(typed), list[Diagnostic](), _used_in_block(typed, used)
    for name, twins in _places_by_name(typed).items():
        if len(twins) == 1:
            continue
        numbered = _numbered_headings(name, typed)
        used_by_number = [at for at in twins if column_name(numbered[at]) in used]
        most = max(weights[at] for at in twins)
        in_main_block = [at for at in twins if weights[at] == most]
        keeps_heading = in_main_block[0]
        if name in used and not used_by_number:
            keeps_heading = _fullest(in_main_block, body)
            if not all(_repeats(twin, keeps_heading, body) for twin in in_main_block):
                raise InputError(
                    "column-headings-alike",
                    name=name,
                    headings=[typed[at] for at in in_main_block],
                    letters=map(column_letters, in_main_block),
                    placeholders=[f"{{{column_name(numbered[at])}}}" for at in in_main_block],
                ).about(origin)
            notes += (
                Diagnostic.note(
                    "column-duplicate-unread", origin, heading=typed[at], letters=column_letters(at)
                )
                for at in twins
                if at not in in_main_block
            )
        headings |= {
            at: numbered[at] for at in twins if at != keeps_heading or at in used_by_number
        }
    return headings, notes


def headings_to_print(typed: _Headings, body: Sequence[RawRow]) -> dict[int, str]:
    """Head the columns so that a new game can name each. A twin that only repeats gets ""."""
    headings = dict(typed)
    for block in _blocks(typed):
        for name, twins in _places_by_name({at: typed[at] for at in block}).items():
            fullest = _fullest(twins, body)
            differing = [at for at in twins if at == fullest or not _repeats(at, fullest, body)]
            headings |= {at: "" for at in twins if at not in differing}
            if len(differing) > 1:
                numbered = _numbered_headings(name, typed)
                headings |= {at: numbered[at] for at in differing}
    return headings


def _places_by_name(typed: _Headings) -> dict[str, list[int]]:
    places: dict[str, list[int]] = {}
    for at, heading in typed.items():
        places.setdefault(column_name(heading), []).append(at)
    return places


def _numbered_headings(name: str, typed: _Headings) -> dict[int, str]:
    """Return each column of this name a number that no other column's heading has."""
    places = _places_by_name(typed)
    free = (n for n in count(1) if f"{name}_{n}" not in places)
    return {at: f"{typed[at]} {n}" for at, n in zip(places[name], free, strict=False)}


def _blocks(typed: _Headings) -> list[list[int]]:
    """Group the positions into tables that stand side by side, with an unheaded column between."""
    blocks: list[list[int]] = []
    for at in typed:
        if at - 1 not in typed:
            blocks.append([])
        blocks[-1].append(at)
    return blocks


def _used_in_block(typed: _Headings, used: Collection[str]) -> dict[int, int]:
    """Count for each column the used headings in its block."""
    counts: dict[int, int] = {}
    for block in _blocks(typed):
        counts |= dict.fromkeys(block, sum(column_name(typed[at]) in used for at in block))
    return counts


def _fullest(twins: Sequence[int], body: Sequence[RawRow]) -> int:
    return max(twins, key=lambda at: sum(at in row.cells for row in body))


def _repeats(twin: int, original: int, body: Sequence[RawRow]) -> bool:
    """Tell whether a column shows what another does, wherever it is filled."""
    filled = (row.cells for row in body if twin in row.cells)
    return all(cells[twin].shown == cells.get(original, BLANK_CELL).shown for cells in filled)
