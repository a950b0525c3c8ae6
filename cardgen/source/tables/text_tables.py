"""Read a card table that is a text file: separated cells, JSON or a decklist."""

from collections.abc import Collection

from cardgen.core.diagnostics import Diagnostic, InputError, worded_error
from cardgen.core.origins import Origin
from cardgen.core.phrases import AT_THE_TOP, listing
from cardgen.source.decoding import decode
from cardgen.source.tables.cells import RawRow, column_name
from cardgen.source.tables.decklist import decklist_cards, looks_like_a_decklist
from cardgen.source.tables.delimited import has_headings, is_plainly_a_table, read_delimited
from cardgen.source.tables.json_cards import json_cards, looks_like_json
from cardgen.source.tables.listed_cards import rows_of
from cardgen.source.tables.other_kinds import other_text_fault

_JSON_ENDINGS = (".json", ".jsonl", ".ndjson")
_ENCODINGS = (
    f'Save it as UTF-8, or name its encoding {AT_THE_TOP}: encoding = "cp1252" for '
    'Western European, "cp1250" for Central European, "cp1251" for Cyrillic, and so on.'
)


def read_text_table(
    data: bytes, file: str, encoding: str | None, wanted: Collection[str]
) -> tuple[list[RawRow], tuple[Diagnostic, ...]]:
    """Return the table's rows, and the notes on what was chosen to read them."""
    text, notes = decode(data, file, encoding, _ENCODINGS)
    if (listed := listed_rows(text, file, wanted)) is None:
        return read_delimited(text, wanted), notes
    rows, choices = listed
    keys = [cell.value for row in rows[:1] for cell in row.cells.values()]
    if keys and set(map(column_name, keys)).isdisjoint(wanted):
        cause = f"no card has a key that the game uses ({listing(sorted(wanted), 12)})"
        raise worded_error(cause, f"Rename its keys, or use them: {listing(keys, 12)}.")
    return rows, (*notes, *(choice.as_diagnostic(Origin(file), "note") for choice in choices))


def listed_rows(
    text: str, file: str, wanted: Collection[str]
) -> tuple[list[RawRow], list[InputError]] | None:
    """Read JSON or a decklist, with the choices that were made. Return None for a plain table."""
    if (fault := other_text_fault(text, file)) and not is_plainly_a_table(text, wanted):
        raise fault
    if looks_like_json(text) or file.lower().endswith(_JSON_ENDINGS):
        cards, choices = json_cards(text, wanted)
    elif looks_like_a_decklist(text, file) and not has_headings(text, wanted):
        # Under a heading, "2 Gold" is a card's name.
        cards, choices = decklist_cards(text)
    else:
        return None
    return rows_of(cards), choices
