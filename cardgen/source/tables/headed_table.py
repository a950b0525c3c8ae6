"""Put a table's rows under its headings."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from cardgen import limits
from cardgen.origins import Origin
from cardgen.phrases import listing
from cardgen.problems import Fault, Problem, problem_at
from cardgen.source.tables.cells import Cell, RawRow, Record, column_letters, plain
from cardgen.source.tables.column_names import column_name
from cardgen.source.tables.header_row import find_header

_POINT_ZERO, _COMMA_ZERO = re.compile(r"[+-]?[0-9]+\.0"), re.compile(r"[+-]?[0-9]+,0")
_MARKDOWN_RULE = re.compile(r":?-+:?")


class HeadedTable(NamedTuple):
    """`headings` has each column's heading as typed, and `places` its position."""

    header: Origin
    headings: Mapping[str, str]
    places: Mapping[str, int]
    records: Sequence[Record]
    problems: tuple[Problem, ...] = ()


def under_header(rows: Sequence[RawRow], used: Collection[str], file: Origin) -> HeadedTable:
    header = find_header(rows, used)
    if header is None:
        return HeadedTable(file, {}, {}, ())
    top, origin = header.row, file.on_line(header.row.line)
    if not header.known:
        cause = f"no row names a column that the game uses ({listing(sorted(used), 12)})"
        raise Fault(cause, "Put a header row above the cards.", top.line)
    typed = {at: cell.value for at, cell in sorted(top.cells.items()) if cell.value}
    aside = _repeated_aside(typed, used)
    places = _places({at: typed[at] for at in typed if at not in aside}, used, origin)
    body = [row for row in rows if row.number > top.number and not _is_filler(row, top)]
    names = {at: name for name, at in places.items()}
    records = [
        Record(
            row.number,
            {names[at]: cell for at, cell in row.cells.items() if at in names},
            file.on_line(row.line),
            row.hidden,
            row.listed,
        )
        for row in body
    ]
    headings = {name: typed[at] for name, at in places.items()}
    strays = tuple(_strays(body, top, file)) if top.width else ()
    notes = tuple(_passed_over(typed[at], at, origin) for at in aside)
    return HeadedTable(
        origin, headings, places, _whole_numbers(records, used, bool(top.width)), notes + strays
    )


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
            raise Fault(cause, remedy).about(row.at_subkey(nested[0]))
        keys = dict(enumerate(table))
        named = {name: keys[at] for name, at in _places(keys, used, row).items()}
        records.append(
            Record(number, {name: plain(table[key]) for name, key in named.items()}, row)
        )
        headings |= named
    _check_width(headings, origin)
    return HeadedTable(origin, headings, {}, records)


def _repeated_aside(headings: Mapping[int, str], used: Collection[str]) -> list[int]:
    """Used headings that a lesser table, beyond an empty column, has too."""
    blocks: list[dict[int, str]] = []
    for at, heading in headings.items():
        if at - 1 not in headings:
            blocks.append({})
        if (name := column_name(heading)) in used:
            blocks[-1][at] = name
    main, *others = sorted(blocks, key=len, reverse=True)
    lesser = (block for block in others if len(block) < len(main))
    return [at for block in lesser for at, name in block.items() if name in main.values()]


def _passed_over(heading: str, at: int, header: Origin) -> Problem:
    cause = f'the second "{heading}", in column {column_letters(at)} beside the cards, is not read'
    return problem_at(header, "note", cause, "Rename it to hear no more.")


def _places(headings: Mapping[int, str], used: Collection[str], header: Origin) -> dict[str, int]:
    _check_width(headings, header)
    names = {at: column_name(plain(heading).value) for at, heading in headings.items()}
    for name, times in Counter(names.values()).items():
        if times > 1 and name in used:
            twins = listing(f'"{headings[at]}"' for at in names if names[at] == name)
            raise Fault(f'the columns {twins} all mean "{name}"', "Rename or remove one.").about(
                header
            )
    return {name: at for at, name in names.items() if name}


def _check_width(headings: Collection[object], header: Origin) -> None:
    if len(headings) > limits.COLUMNS:
        raise Fault(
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


def _strays(body: Sequence[RawRow], header: RawRow, file: Origin) -> Iterator[Problem]:
    """A spreadsheet program pads every line alike. Otherwise, a separator has split a cell."""
    padded, first = all(row.width == header.width for row in body), min(header.cells)
    for row in body:
        # Cells left of the first heading are row numbers, as data tools write them.
        stray = (cell for at, cell in row.cells.items() if at not in header.cells and at > first)
        if (cell := next(stray, None)) is None:
            continue
        cause = f'"{cell.value[:40]}" stands under no heading'
        remedy = "Name its column, or put quotes round a cell that holds the separator."
        fault = Fault(cause + ", and is not used" * padded, remedy, subject="no heading")
        problem = fault.as_problem(file.on_line(row.line), "note" if padded else "error")
        yield replace(problem, card_file=file.file, row=row.number)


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
