"""Write a CSV whose cells a spreadsheet program cannot take for formulas."""

import csv
import io
import re
from collections.abc import Iterable

# Apostrophes before the sign count too, so that a text which has its own keeps them all.
_LIKE_A_FORMULA = re.compile(r"[\s']*[=+\-@]|[ ']*[\t\r\n]")
_PLAIN_NUMBER = re.compile(r"[+-](\d+([.,]\d+)*|[.,]\d+)([eE][+-]?\d+|%)?", re.ASCII)


def csv_bytes(rows: Iterable[Iterable[object]], separator: str = ",") -> bytes:
    """Return the rows as a file, in UTF-8 with the byte order mark that Excel needs."""
    writer = csv.writer(text := io.StringIO(), delimiter=separator)
    writer.writerows([escaped(str(cell)) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def escaped(text: str) -> str:
    """Put an apostrophe before a text that looks like a formula."""
    is_risky = _LIKE_A_FORMULA.match(text) and not _PLAIN_NUMBER.fullmatch(text)
    return f"'{text}" if is_risky else text


def unescaped(cell: str) -> str:
    """Drop the apostrophe that `escaped` adds. Any other, as in 'Tis, is part of the text."""
    return cell[1:] if cell[:1] == "'" and _LIKE_A_FORMULA.match(cell, 1) else cell
