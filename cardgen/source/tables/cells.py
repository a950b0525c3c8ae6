"""The filled cells of a table, whichever kind of file they came from."""

import datetime
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from cardgen.core import limits
from cardgen.core.diagnostics import InputError, worded_error
from cardgen.core.origins import Origin

# MERGED: The stretches of a workbook's cell that are formatted differently from one another.


class Run(NamedTuple):
    """A stretch of a cell's text in one format."""

    text: str
    bold: bool = False
    italic: bool = False
    struck: bool = False
    underlined: bool = False
    raised: bool = False
    lowered: bool = False


Runs = tuple[Run, ...]


# No spreadsheet program has more columns.
WIDEST = 16_384


class Cell(NamedTuple):
    """`formula` is None for a typed cell. `doubt` says why it may not read as it looks.

    A merged cell `spans` that many more columns, and is `continued` in each row after its first.
    Only formatted text has `runs`.
    """

    value: str
    shown: str
    formula: str | None = None
    doubt: InputError | None = None
    spans: int = 0
    runs: Runs = ()
    continued: bool = False


BLANK = Cell("", "")


class RawRow(NamedTuple):
    """A row that is not empty, with its cells by position.

    In a text file, `width` counts its cells, empty or not, and `text_line` is where it starts.
    A `listed` row is from a JSON file or a decklist, so after the first it is surely a card.
    """

    number: int
    cells: Mapping[int, Cell]
    hidden: bool = False
    width: int = 0
    text_line: int = 0
    listed: bool = False

    @property
    def line(self) -> int:
        return self.text_line or self.number


class Record(NamedTuple):
    """A row under its headings, with its cells by column name."""

    number: int
    cells: Mapping[str, Cell]
    origin: Origin
    hidden: bool = False
    listed: bool = False

    def value(self, column: str | None) -> str:
        return self.cells.get(column or "", BLANK).value


class Merge(NamedTuple):
    """A block of cells that shows only its first. Rows count from 1, and columns from 0."""

    top: int
    bottom: int
    left: int
    right: int


class SheetPicture(NamedTuple):
    """A picture that floats over a sheet, by the cell of its corner. Row 0 is an unknown place."""

    row: int = 0
    place: int = 0


SheetPart = RawRow | Merge | SheetPicture


class Worksheet(NamedTuple):
    """`parts` reads the sheet afresh, as far as it is asked to. Its rows come in order."""

    name: str
    hidden: bool
    parts: Callable[[], Iterator[SheetPart]]


def limited(lines: Iterable[RawRow]) -> list[RawRow]:
    """All the lines. The reading stops as soon as there are too many."""
    kept, cells = list[RawRow](), 0
    for line in lines:
        kept.append(line)
        cells += len(line.cells)
        if len(kept) > limits.ROWS or cells > limits.CELLS:
            cause = f"the table has over {limits.ROWS:,} rows or {limits.CELLS:,} filled cells"
            raise worded_error(cause, "Delete what is not used, or split it into several games.")
    return kept


def column_letters(place: int) -> str:
    """A column as a spreadsheet names it: 0 is A, and 26 is AA."""
    before, last = divmod(place, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def tidy(text: str) -> str:
    return normalised(text).strip()


def normalised(text: str) -> str:
    """Return the text with composed letters and one kind of line break."""
    if text.isascii() and text.isprintable():
        return text
    return unicodedata.normalize("NFC", re.sub(r"\r\n?|[\v\u2028\u2029]", "\n", text))


@lru_cache(maxsize=4096, typed=True)
def plain(value: object) -> Cell:
    """A cell with no format of its own."""
    text = tidy(_as_text(value))
    return Cell(text, text)


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return str(value)


# MERGED: The name that a heading gives its column.


@lru_cache(maxsize=4096)
def column_name(header: str) -> str:
    """The one spelling of a column, whatever its case and spacing."""
    return "_".join(header.casefold().replace("\u200b", "").split())
