"""Read a card table that is a text file."""

from collections.abc import Collection

from cardgen.phrases import AT_THE_TOP
from cardgen.problems import Problem
from cardgen.source.decoding import decode
from cardgen.source.tables.cells import RawRow
from cardgen.source.tables.delimited import read_delimited

_ENCODINGS = (
    f'Save it as UTF-8, or name its encoding {AT_THE_TOP}: encoding = "cp1252" for '
    'Western European, "cp1250" for Central European, "cp1251" for Cyrillic, and so on.'
)


def read_text_table(
    data: bytes, file: str, encoding: str | None, wanted: Collection[str]
) -> tuple[list[RawRow], tuple[Problem, ...]]:
    """Return the table's rows, and the notes on what was chosen to read them."""
    text, notes = decode(data, file, encoding, _ENCODINGS)
    return read_delimited(text, wanted), notes
