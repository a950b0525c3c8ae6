"""Turn the rows of a card table into cards."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from cardgen import limits
from cardgen.game.folder import File
from cardgen.game.model import Card
from cardgen.game.placeholders import column_name
from cardgen.game.schema import GameFile
from cardgen.game.spreadsheet import Grid, find_header, read_text
from cardgen.game.workbook import as_text, is_workbook, read_workbook
from cardgen.problems import Fault, Problem, listing

RESERVED = ("name", "count", "layout", "back")
Rows = list[tuple[int, dict[str, str]]]
_POINT_ZERO, _COMMA_ZERO = re.compile(r"[+-]?[0-9]+\.0"), re.compile(r"[+-]?[0-9]+,0")
_COUNT_LIKE = re.compile(r"(^|_)(count|qty|quantity|copies|amount)($|[^a-z])")


def table_rows(
    file: File, spec: GameFile, wanted: Collection[str], problems: list[Problem]
) -> Rows:
    data = file.read(limits.TABLE_BYTES)
    if is_workbook(data):
        grid, doubts = read_workbook(data, spec.sheet, wanted)
        problems += [Problem("warning", doubt.cause, doubt.remedy, file.name) for doubt in doubts]
    else:
        grid = read_text(data, spec.encoding, wanted)
    return _without_point_zero(_under_header(grid, file.name, wanted, problems))


def inline_rows(tables: Sequence[dict[str, Any]]) -> Rows:
    rows = []
    for number, table in enumerate(tables, 1):
        if nested := [key for key, value in table.items() if isinstance(value, dict | list)]:
            cause = f'"{nested[0]}" in row {number} holds a list or a table'
            raise Fault(cause, "A cell takes text or a number.")
        columns = _columns(list(table), None)
        rows.append(
            (number, dict(zip(columns, map(_tidy, map(as_text, table.values())), strict=True)))
        )
    blank = dict.fromkeys(_columns(list({name: 0 for _, row in rows for name in row}), None), "")
    return [(number, blank | row) for number, row in rows]


def _tidy(cell: str) -> str:
    if cell.isascii() and cell.isprintable():
        return cell.strip()
    return unicodedata.normalize("NFC", re.sub(r"\r\n?|[\v\u2028\u2029]", "\n", cell)).strip()


def _columns(headers: Sequence[str], line: int | None) -> list[str]:
    columns = [column_name(_tidy(header)) for header in headers]
    if sum(map(bool, columns)) > limits.COLUMNS:
        raise Fault(f"the table has over {limits.COLUMNS} columns", "Remove the unused ones.", line)
    for name, times in Counter(filter(None, columns)).items():
        if times > 1:
            twins = listing(f'"{header}"' for header in headers if column_name(header) == name)
            raise Fault(f'the columns {twins} all mean "{name}"', "Rename or remove one.", line)
    return columns


def _under_header(grid: Grid, file: str, wanted: Collection[str], problems: list[Problem]) -> Rows:
    header = find_header(grid, wanted)
    if not header.width:
        return []
    if not header.known:
        cause = f"no row names a column that the game uses ({listing(sorted(wanted), 8)})"
        raise Fault(cause, "Put a header row above the cards.", header.line + 1)
    columns = _columns(grid[header.line], header.line + 1)
    named = {index: name for index, name in enumerate(columns) if name}
    rows = []
    for number, raw in enumerate(grid[header.line + 1 :], header.line + 2):
        cells = [_tidy(cell) for cell in raw]
        # Cells left of the first heading are row numbers, as data tools write them.
        stray = [c for i, c in enumerate(cells) if c and i not in named and i > min(named)]
        if stray:
            cause = f'"{stray[0][:40]}" stands under no heading'
            remedy = "Name its column, or put quotes round a cell that holds the separator."
            problems.append(Problem("error", cause, remedy, card_file=file, row=number))
        row = {name: cells[index] if index < len(cells) else "" for index, name in named.items()}
        repeats_header = len(row) > 1 and all(column_name(row[name]) == name for name in row)
        fence = cells[:1] == ["```"] and not any(cells[1:])
        if any(row.values()) and not (repeats_header or fence):
            rows.append((number, row))
    return rows


def _without_point_zero(rows: Rows) -> Rows:
    """Data tools write 3 as 3.0. With a comma it might be a list, unless all the column is so."""
    for column in rows[0][1] if rows else ():
        commas = all(_COMMA_ZERO.fullmatch(row[column]) for _, row in rows if row[column])
        for _, row in rows:
            if commas or _POINT_ZERO.fullmatch(row[column]):
                row[column] = row[column][:-2]
    return rows


def slug(name: str) -> str:
    """A name made safe for file names, URLs and the command line."""
    kept = (c if c.isalnum() or unicodedata.category(c)[0] == "M" else " " for c in name.casefold())
    return "-".join("".join(kept).split())[:48].rstrip("-")


def make_cards(
    rows: Rows, file: str, reference: bool, ids: Counter[str], problems: list[Problem]
) -> tuple[Card, ...]:
    """`ids` counts the ids given so far, so that no two cards ever share one."""
    cards = []
    for number, row in rows:
        name = row.get("name", "")
        try:
            count = _count(row.get("count", ""))
            _check_lengths(row.values())
        except Fault as fault:
            problems.append(
                replace(fault.at(None), card=name[:60] or None, card_file=file, row=number)
            )
            continue
        if count:
            id = _unique(slug(name) or "card", ids)
            layout, back = row.get("layout") or "face", row.get("back") or "back"
            cells = {"id": id} | row | {"count": str(count), "layout": layout, "back": back}
            cards.append(Card(id, name or id, count, layout, back, cells, file, number, reference))
    if len(cards) > 1 and _is_total(cards[-1], cards[:-1]):
        remedy = "If it is no card, delete the row."
        problems.append(cards[-1].blamed(Problem("warning", "this looks like a total", remedy)))
    return tuple(cards)


def _is_total(last: Card, others: list[Card]) -> bool:
    adds_up = last.count == sum(card.count for card in others) > 1
    return last.id in ("total", "totals", "sum") or (adds_up and not last.cells.get("name"))


def misspelt_columns(rows: Rows, file: str, wanted: Collection[str]) -> list[Problem]:
    """An unused column that is nearly a reserved one would print the wrong deck in silence."""
    present = rows[0][1] if rows else {}
    absent = [
        name for name in (*RESERVED[1:], "quantity", "copies") if column_name(name) not in present
    ]
    found = []
    for name in present.keys() - {*wanted}:
        counts = "count" in absent and _COUNT_LIKE.search(name)
        if near := ["count"] if counts else get_close_matches(name, absent, 1, 0.78):
            remedy = f'Did you mean "{column_name(near[0])}"?'
            found.append(Problem("warning", f'nothing uses the column "{name}"', remedy, file))
    return sorted(found, key=str)


def _unique(stem: str, ids: Counter[str]) -> str:
    id = stem
    while id in ids:
        ids[stem] += 1
        id = f"{stem}-{ids[stem]}"
    ids[id] = 1
    return id


def _count(cell: str) -> int:
    """In "1,000" or "1.000" the mark may part thousands, so three decimals are not taken."""
    number = re.fullmatch(r"\+?\d+([.,]\d{1,2})?|\d([.]\d+)?[eE]\+?\d{1,2}", cell or "1")
    count = float(number[0].replace(",", ".")) if number else math.nan
    if count > limits.COPIES:
        cause = f"a count of {cell[:40]} is over the limit of {limits.COPIES:,} copies in a row"
        raise Fault(cause, "Lower it, and print the sheets more than once.")
    if not count.is_integer():
        cause = f'the count "{cell[:40]}" is not a whole number of copies'
        raise Fault(cause, "Write 0 or more in digits, or leave it blank for 1.")
    return int(count)


def _check_lengths(cells: Iterable[str]) -> None:
    if max(map(len, cells), default=0) > limits.CELL_CHARACTERS:
        cause = f"a cell holds over {limits.CELL_CHARACTERS:,} characters"
        raise Fault(cause, "Shorten it, or look for a quote that was never closed.")
