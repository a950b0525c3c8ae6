"""Tell when a table begins with a card instead of headings, and give a text file some."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardgen.core.diagnostics import Diagnostic
from cardgen.core.origins import Origin
from cardgen.host.confined_files import ConfinedFile
from cardgen.scaffold.from_table import vocabulary as words
from cardgen.scaffold.from_table.columns import TableColumn
from cardgen.scaffold.from_table.sheet_reader import TableSheet, read_sheets
from cardgen.source.decoding import decode
from cardgen.source.tables.cells import column_name
from cardgen.source.tables.delimited import detect_dialect, parse_rows

_HEADING_WORDS = (*words.NAMES, *words.RULES, *words.LANGUAGES, *words.DEFINITIONS, *words.UNNAMED)


@dataclass(frozen=True)
class _AmendedFile(ConfinedFile):
    data: bytes

    def read(self, limit: int) -> bytes:
        return self.data


def starts_with_a_card(columns: Sequence[TableColumn]) -> bool:
    """Tell whether every heading is written like cells under it, and one as headings seldom are."""
    if any(map(_is_surely_headed, columns)):
        return False
    are_alike = all(_shape(c.heading) in map(_shape, c.filled) for c in columns if c.filled)
    return are_alike and any(_shape(c.heading) or c.heading in c.kinds for c in columns if c.filled)


def with_headings(
    file: ConfinedFile, data: bytes, sheet: TableSheet
) -> tuple[bytes, tuple[TableSheet, ...]]:
    """Put a row of headings above a delimited file that lacks one, and read it again."""
    if sheet.name or sheet.rows[0] != 2 or not starts_with_a_card(sheet.columns):
        return data, (sheet,)
    text, notes = decode(data, file.name)
    dialect = detect_dialect(text, {column_name(column.heading) for column in sheet.columns})
    if dialect.stated:
        return data, (sheet,)
    width = 1 + max(max(row.cells) for row in parse_rows(text, dialect))
    headings = [f"Column {number + 1}" for number in range(width)]
    # Excel needs the byte order mark.
    data = f"{dialect.separator.join(headings)}\n{text}".encode("utf-8-sig")
    (headed,) = read_sheets(_AmendedFile(file.path, file.root, file.name, data), data)
    first = sheet.columns[0].heading[:60]
    added = Diagnostic.note("new-headings-added", Origin(file.name), first=first, headings=headings)
    return data, (headed._replace(diagnostics=(*notes, added, *headed.diagnostics)),)


def _is_surely_headed(column: TableColumn) -> bool:
    is_brief = len(column.words) < 3 and not column.heading.endswith((".", "!"))
    return column.name in words.KNOWN_HEADINGS or (is_brief and column.has(_HEADING_WORDS))


def _shape(text: str) -> str:
    """Say how a text is written. That of a name with a capital, as most headings are, is blank."""
    if text.isdecimal():
        return "0" * len(text)
    if text.endswith((".", "!", "?")) and " " in text:
        return text[-1]
    return "a" if text[0].islower() and "_" not in text else ""
