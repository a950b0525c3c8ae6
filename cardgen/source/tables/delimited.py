"""Read a delimited table with whichever separator it has, and write one safe from formulas."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from cardgen.core.diagnostics import InputError
from cardgen.source.tables.cells import RawRow, plain_cell, rows_within_limits
from cardgen.source.tables.header_row import HEADER_SEARCH_ROWS, Header, find_header

SEPARATORS = ",;\t|:"
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_NEEDED_QUOTES = re.compile(r'(?:^|\t)"[^"\t\n,]*+(?:[\t\n,]|"")', re.MULTILINE)
# Apostrophes before the sign count too, so that a text which has its own keeps them all.
_LIKE_A_FORMULA = re.compile(r"[\s']*[=+\-@]|[ ']*[\t\r\n]")
_PLAIN_NUMBER = re.compile(r"[+-](\d+([.,]\d+)*|[.,]\d+)([eE][+-]?\d+|%)?", re.ASCII)


class Dialect(NamedTuple):
    """How a file separates its cells.

    Unless `quoted`, a quotation mark is just text. A `stated` separator is on a `sep=` line.
    """

    separator: str
    quoted: bool = True
    stated: bool = False


def read_delimited(text: str, wanted: Collection[str]) -> Sequence[RawRow]:
    """Read the filled rows, with the separator that finds most of the `wanted` columns."""
    return parse_rows(text, detect_dialect(text, wanted))


def has_headings(text: str, wanted: Collection[str]) -> bool:
    """Tell whether a row names wanted columns. "Name: Elves" or "Deck" may head a decklist."""
    separator, (known, header), body = _sample(text, wanted)
    if known != 1:
        return known > 1
    if len(header.cells) == 1:
        return [cell.value.casefold() for cell in header.cells.values()] != ["deck"]
    return separator != ":" or 2 * sum(len(line.cells) > 1 for line in body) > len(body)


def is_plainly_a_table(text: str, wanted: Collection[str]) -> bool:
    """Tell whether most rows are as wide as the headings, whatever titles stand above those."""
    separator, (known, header), body = _sample(text, wanted)
    as_wide = sum(line.width == header.width for line in body)
    return bool(known) and separator != ":" and header.width > 1 and 2 * as_wide > len(body)


def _sample(text: str, wanted: Collection[str]) -> tuple[str, Header, list[RawRow]]:
    """Return the separator, the heading row, and the first rows under it."""
    separator = detect_dialect(text, wanted).separator
    lines = _first_rows(text, separator) or []
    header = find_header(lines, wanted) or Header(0, RawRow(0, {}))
    return separator, header, [line for line in lines if line.number > header.row.number]


def detect_dialect(text: str, wanted: Collection[str]) -> Dialect:
    return _detect_dialect(text, frozenset(wanted))


# An edit reads a table before and after, and so does the studio: 15 ms each for a long one.
@lru_cache(maxsize=2)
def _detect_dialect(text: str, wanted: frozenset[str]) -> Dialect:
    if stated := _SEP_LINE.match(text):
        return Dialect(stated[1], stated=True)
    separator = max(SEPARATORS, key=lambda mark: _likelihood(text, mark, wanted))
    return Dialect(separator, quoted=separator != "\t" or '"' not in text or _is_quoted(text))


# Likewise: 0.1 s each for 5,000 cards.
@lru_cache(maxsize=2)
def parse_rows(text: str, dialect: Dialect) -> Sequence[RawRow]:
    rows: Iterable[tuple[int, list[str]]]
    if dialect.stated:
        rows = _parse(text.partition("\n")[2], dialect.separator, first_line=2)
    elif dialect.quoted:
        rows = _parse(text, dialect.separator)
    else:
        rows = enumerate((line.split("\t") for line in io.StringIO(text)), 1)
    return rows_within_limits(_filled_rows(rows))


def _filled_rows(rows: Iterable[tuple[int, list[str]]]) -> Iterator[RawRow]:
    # Cells that repeat are one object, which saves 220 MiB in a table at the limit.
    cell_of = lru_cache(maxsize=4096)(plain_cell)
    for number, (line, row) in enumerate(rows, 1):
        texts = enumerate(map(unescape_formula, row)) if any(row) else ()
        if cells := {at: cell_of(text) for at, text in texts if text.strip()}:
            yield RawRow(number, cells, width=len(row), text_line=line)


def _is_quoted(text: str) -> bool:
    """Tell whether tab-separated cells are quoted. Many programs never quote them."""
    try:
        if any("\t" in cell and "\n" in cell for _, row in _parse(text, "\t") for cell in row):
            return False
    except InputError:
        return False
    heading = text.partition("\n")[0]
    return '"' in heading or bool(_NEEDED_QUOTES.search(text))


def _likelihood(text: str, separator: str, wanted: Collection[str]) -> tuple[int, int, int]:
    """Rank a separator by the header that it gives, so that marks in cells cannot outvote it."""
    if (lines := _first_rows(text, separator)) is None:
        return -1, 0, 0
    known, header = find_header(lines, wanted) or (0, RawRow(0, {}))
    body = (line for line in lines if line.number > header.number)
    return known, len(header.cells), -sum(max(line.cells) >= header.width for line in body)


def _first_rows(text: str, separator: str) -> list[RawRow] | None:
    """Read the first rows leniently. Return None if this separator does not serve at all."""
    try:
        rows = _reader(text[:100_000], separator, strict=False)
        return list(islice(_filled_rows(enumerate(rows, 1)), 4 * HEADER_SEARCH_ROWS))
    except csv.Error:
        return None


def _reader(text: str, separator: str, strict: bool) -> Any:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _parse(text: str, separator: str, first_line: int = 1) -> Iterator[tuple[int, list[str]]]:
    """Yield each row, after the number of the line that it starts on."""
    # The csv module allows no space between a closing quote and the separator; people do.
    mark = re.escape(separator)
    padded = rf'((?:^|(?<={mark})) *"(?:[^"]|"")*+") *(?={mark}|$)'
    if '" ' in text:
        text = re.sub(padded, r"\1", text, flags=re.MULTILINE)
    reader, line = _reader(text, separator, strict=True), first_line
    try:
        for row in reader:
            yield line, row
            line = first_line + reader.line_num
    except (csv.Error, ValueError, TypeError) as error:
        raise InputError("cell-bad-quotes", reason=str(error)).on_line(line) from None


def csv_bytes(rows: Iterable[Iterable[object]], separator: str = ",") -> bytes:
    """Return the rows as a file, in UTF-8 with the byte order mark that Excel needs."""
    writer = csv.writer(text := io.StringIO(), delimiter=separator)
    writer.writerows([escape_formula(str(cell)) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def escape_formula(text: str) -> str:
    """Put an apostrophe before a text that looks like a formula."""
    is_risky = _LIKE_A_FORMULA.match(text) and not _PLAIN_NUMBER.fullmatch(text)
    return f"'{text}" if is_risky else text


def unescape_formula(cell: str) -> str:
    """Undo `escape_formula`. Any other apostrophe, as in 'Tis, is part of the text."""
    return cell[1:] if cell[:1] == "'" and _LIKE_A_FORMULA.match(cell, 1) else cell
