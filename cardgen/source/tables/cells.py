"""The cells and rows that every table reader gives, and the request that each is given."""

import datetime
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.core.messages import Message
from cardgen.core.origins import Origin

# No spreadsheet program has more columns.
MOST_SHEET_COLUMNS = 16_384


class TableRequest(NamedTuple):
    """What a game wants of a table file.

    `columns` are those that it reads. `deck` is a named deck's key, or blank. `sheet` and
    `encoding` are the deck's settings. A new game has no game file yet to settle anything in, so
    `for_new_game` turns errors that it can live with into notes.
    """

    columns: Collection[str]
    deck: str = ""
    sheet: str | None = None
    encoding: str | None = None
    for_new_game: bool = False


class Run(NamedTuple):
    """A stretch of a cell's text in one format. With no text, it stands for a font."""

    text: str
    bold: bool = False
    italic: bool = False
    struck: bool = False
    underlined: bool = False
    raised: bool = False
    lowered: bool = False


Runs = tuple[Run, ...]
PLAIN_FONT = Run("")


class Cell(NamedTuple):
    """A cell's value, and the text that its sheet shows for it.

    `formula` is None for a typed cell. `issue` says why it cannot print as it is shown. A merged
    cell `spans` that many more columns, and is `continued` in each row after its first. Only
    formatted text has `runs`.
    """

    value: str
    shown: str
    formula: str | None = None
    issue: Message | None = None
    spans: int = 0
    runs: Runs = ()
    continued: bool = False


BLANK_CELL = Cell("", "")


class RawRow(NamedTuple):
    """A row that is not empty, with its cells by position.

    In a delimited file, `width` counts its cells, empty or not, and `text_line` is where it starts.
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


class HeadedRow(NamedTuple):
    """A row under its headings, with its cells by column name."""

    number: int
    cells: Mapping[str, Cell]
    origin: Origin
    hidden: bool = False
    listed: bool = False

    def value(self, column: str | None) -> str:
        return self.cells.get(column or "", BLANK_CELL).value


class ListedCard(NamedTuple):
    """A card of a JSON file or a decklist: its row number in messages, and its texts by heading."""

    number: int
    cells: Mapping[str, str]


class MergedRange(NamedTuple):
    """A block of cells that shows only its first. Rows count from 1, and columns from 0."""

    top: int
    bottom: int
    left: int
    right: int


class SheetPicture(NamedTuple):
    """A picture that floats over a sheet, by the cell of its corner. Row 0 is an unknown place."""

    row: int = 0
    column: int = 0


class HiddenColumns(NamedTuple):
    """A run of columns that the sheet does not show."""

    positions: range


SheetPart = RawRow | MergedRange | SheetPicture | HiddenColumns


class Worksheet(NamedTuple):
    """A workbook's sheet. Each call of `parts` reads it afresh and lazily, its rows in order."""

    name: str
    hidden: bool
    parts: Callable[[], Iterator[SheetPart]]


class RawTable(NamedTuple):
    """A file's filled rows, with notes on the choices that were made to read them."""

    rows: Sequence[RawRow]
    notes: tuple[Diagnostic, ...] = ()
    sheet: str = ""
    pictures: Sequence[SheetPicture] = ()
    # All the sheets of its workbook.
    sheets: Sequence[str] = ()
    hidden_sheets: Sequence[str] = ()
    hidden_columns: Sequence[range] = ()


def settings_place(deck: str) -> Message:
    """Say where in the game file a deck's settings are written, for a remedy."""
    return Message("deck-settings-place", deck=deck)


def rows_within_limits(rows: Iterable[RawRow]) -> list[RawRow]:
    """Collect the rows, and raise an InputError as soon as there are too many."""
    collected, cells = list[RawRow](), 0
    for row in rows:
        collected.append(row)
        cells += len(row.cells)
        if len(collected) > limits.ROWS or cells > limits.CELLS:
            raise InputError("table-too-large", rows=limits.ROWS, cells=limits.CELLS)
    return collected


# This is called for each placeholder of each card, and the cache halves its cost.
@lru_cache(maxsize=4096)
def column_name(heading: str) -> str:
    """Return the one spelling of a column's name, whatever its heading's case and spacing."""
    return "_".join(heading.casefold().replace("\u200b", "").split())


def column_letters(position: int) -> str:
    """Name a column as a spreadsheet does: 0 is A, and 26 is AA."""
    before, last = divmod(position, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def plain_cell(value: object) -> Cell:
    """Make a cell with no format of its own."""
    text = clean_text(value if isinstance(value, str) else _as_text(value))
    return Cell(text, text)


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return str(value)


def clean_text(text: str) -> str:
    """Return a cell's text normalised, and without the white space at its ends."""
    return normalised_cell_text(text).strip()


def normalised_cell_text(text: str) -> str:
    """Return a cell's text with composed letters and one kind of line break."""
    if text.isascii() and text.isprintable():
        return text
    return unicodedata.normalize("NFC", re.sub(r"\r\n?|[\v\u2028\u2029]", "\n", text))
