"""Read a card table as people save it: find its separator and its header."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from cardgen import limits
from cardgen.game.folder import decode
from cardgen.game.placeholders import column_name
from cardgen.problems import Fault

Grid = Sequence[Sequence[str]]
_SEPARATORS = ",;\t|:"
_HEADER_WITHIN = 50
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_NEEDED_QUOTES = re.compile(r'(?:^|\t)"[^"\t\n,]*+(?:[\t\n,]|"")', re.MULTILINE)
# Blank rows and notes count too, so there is room for more rows than cards.
MOST_ROWS = 5 * limits.CARDS


class Header(NamedTuple):
    """The likeliest header row, and how many of the wanted columns it names."""

    known: int
    width: int
    line: int


def read_text(data: bytes, encoding: str | None, wanted: Collection[str]) -> Grid:
    """The rows of a CSV, TSV or text file. `wanted` are the columns that the game asks for."""
    text = decode(data, encoding)
    if stated := _SEP_LINE.match(text):
        return _parse(text[stated.end() :], stated[1])
    separator = max(_SEPARATORS, key=lambda mark: _likelihood(text, mark, wanted))
    if separator == "\t" and '"' in text and not _is_quoted(text):
        return _limited(line.split("\t") for line in io.StringIO(text))
    return _parse(text, separator)


def _is_quoted(text: str) -> bool:
    """Many programs never quote tab-separated cells, and then a quotation mark is just text."""
    try:
        cells = [cell for row in _parse(text, "\t") for cell in row]
    except Fault:
        return False
    if any("\t" in cell and "\n" in cell for cell in cells):
        return False
    heading = text.partition("\n")[0]
    return '"' in heading or bool(_NEEDED_QUOTES.search(text))


def _limited(rows: Iterable[list[str]]) -> Grid:
    grid = list(islice(rows, MOST_ROWS + 1))
    if len(grid) > MOST_ROWS:
        raise Fault(f"the table has over {MOST_ROWS:,} rows", "Split it into several games.")
    return grid


def find_header(grid: Grid, wanted: Collection[str]) -> Header:
    """The row that names most wanted columns; failing that, the first of the widest."""
    rows = (
        Header(len({*map(column_name, row)} & {*wanted}), sum(map(_filled, row)), line)
        for line, row in enumerate(grid[:_HEADER_WITHIN])
    )
    best = max(rows, key=lambda row: (row.known, row.known or row.width), default=None)
    return best or Header(0, 0, 0)


def _filled(cell: str) -> bool:
    return bool(cell.strip())


def _likelihood(text: str, separator: str, wanted: Collection[str]) -> tuple[int, int, int]:
    """The header decides, so a separator inside a cell cannot outvote the real one."""
    try:
        grid = list(islice(_reader(text[:100_000], separator, strict=False), 4 * _HEADER_WITHIN))
    except csv.Error:
        return -1, 0, 0
    header = find_header(grid, wanted)
    overflowing = sum(any(row[len(grid[header.line]) :]) for row in grid[header.line + 1 :])
    return header.known, header.width, -overflowing


def _reader(text: str, separator: str, strict: bool) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _parse(text: str, separator: str) -> Grid:
    # The csv module allows no space between a closing quote and the separator; people do.
    mark = re.escape(separator)
    padded = rf'((?:^|(?<={mark})) *"(?:[^"]|"")*+") *(?={mark}|$)'
    if '" ' in text:
        text = re.sub(padded, r"\1", text, flags=re.MULTILINE)
    rows: list[list[str]] = []
    try:
        rows.extend(islice(_reader(text, separator, strict=True), MOST_ROWS + 1))
    except (csv.Error, ValueError, TypeError) as error:
        cause = f"a cell cannot be read ({error})"
        remedy = 'Put quotes round the whole cell, and double any inside it: "Say ""go""".'
        raise Fault(cause, remedy, len(rows) + 1) from None
    return _limited(rows)
