"""Tell what kind of file a card table is, and read its rows. Name a kind that is not read."""

import io
import re
import zipfile
from collections.abc import Collection, Mapping, Sequence
from pathlib import PurePosixPath

from cardgen.core import limits
from cardgen.core.diagnostics import InputError
from cardgen.core.messages import Message
from cardgen.host.confined_files import ConfinedFile
from cardgen.source.decoding import decode
from cardgen.source.tables.cells import (
    ListedCard,
    RawRow,
    RawTable,
    TableRequest,
    column_name,
    plain_cell,
    rows_within_limits,
    settings_place,
)
from cardgen.source.tables.decklist import looks_like_a_decklist, read_decklist
from cardgen.source.tables.delimited import has_headings, is_plainly_a_table, read_delimited
from cardgen.source.tables.json_cards import looks_like_json, read_json_cards
from cardgen.source.tables.workbook import (
    COMPOUND_FILE_START,
    ZIP_START,
    is_workbook,
    read_workbook,
)

_JSON_ENDINGS = (".json", ".jsonl", ".ndjson")

# Each of these tables maps a sign of some other kind of file to the message that refuses it.
_SIGNATURES = {
    rb"%PDF-": Message("table-is-pdf"),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|8BPS\0|\0...ftyp|BM....\0{4}": (
        Message("table-is-picture")
    ),
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a": Message("table-is-archive"),
    rb"SQLite format 3\0": Message("table-is-database"),
    rb"\{\\rtf": Message("table-is-document", kind="rtf"),
}
_ZIP_PARTS = {
    "word/document.xml": Message("table-is-document", kind="docx"),
    "ppt/presentation.xml": Message("table-is-document", kind="ppt"),
    "Index/Document.iwa": Message("table-is-numbers"),
    "Index.zip": Message("table-is-numbers"),
}
_OPEN_DOCUMENT_TYPES = {
    b"opendocument.text": Message("table-is-document", kind="odt"),
    b"opendocument.presentation": Message("table-is-document", kind="odp"),
    b"opendocument.graphics": Message("table-is-document", kind="odg"),
}
_COMPOUND_FILE_STREAMS = {
    "WordDocument": Message("table-is-document", kind="doc"),
    "PowerPoint Document": Message("table-is-document", kind="ppt"),
}
_ENDINGS = {
    ".yml": Message("table-is-yaml"),
    ".yaml": Message("table-is-yaml"),
    ".toml": Message("table-is-toml"),
    ".gsheet": Message("table-is-link"),
}
_YAML_KEY = r"""(?:\w[\w .'-]{0,60}|"[^"\n]{1,60}"):"""
_YAML = (
    rf"%YAML|(--- *\n)?(- +({_YAML_KEY}\s|\{{)|-\n +{_YAML_KEY}"
    rf"|({_YAML_KEY} .*\n)*{_YAML_KEY} *\n( +{_YAML_KEY}\s| *- (?![0-9]+[x×]? ))|{_YAML_KEY} +\{{"
    rf"|(?P<first>{_YAML_KEY} )(?P<value>.*\n)({_YAML_KEY} .*\n|---\n)+?(?P=first)(?!(?P=value)))"
)
_HTML = r"(?i)(<\?xml[^>]*>\s*)?<(!doctype html|html|table|head|meta|body)\b"
# These are matched at the start of the text, less its comments and blank lines.
_OPENINGS = {
    _HTML: Message("table-is-other-format", kind="html"),
    r"<[?!]\w|<([\w:.-]+)(\s[^<>]*)?>\s*<[\w!]": Message("table-is-other-format", kind="xml"),
    r"ID;P\w*(;[NE])*\n[A-Z];|TABLE\n0,1\n": Message("table-is-other-format", kind="sylk"),
    r"""(\[\[?[\w."' -]+\]\]?\n)+[\w."'-]+ ?= ?|\w+ = ["'\[{0-9]""": Message("table-is-toml"),
    _YAML: Message("table-is-yaml"),
}
_OPENING_CHARACTERS = 4_000


def read_raw_table(file: ConfinedFile, request: TableRequest) -> RawTable:
    """Read the filled rows of a workbook, a delimited file, a JSON file or a decklist."""
    data = file.read(limits.TABLE_BYTES)
    refuse_unsupported_binary(data)
    read = read_workbook if is_workbook(data) else read_text_table
    return read(data, file.name, request)


def read_text_table(data: bytes, file: str, request: TableRequest) -> RawTable:
    advice = Message("encoding-advice-for-table", place=settings_place(request.deck))
    text, notes = decode(data, file, request.encoding, advice)
    if (table := read_card_list(text, file, request.columns)) is None:
        return RawTable(read_delimited(text, request.columns), notes)
    keys = [cell.value for row in table.rows[:1] for cell in row.cells.values()]
    if keys and set(map(column_name, keys)).isdisjoint(request.columns):
        raise InputError("table-no-used-key", used=sorted(request.columns), keys=keys)
    return table._replace(notes=(*notes, *table.notes))


def read_card_list(text: str, file: str, wanted: Collection[str]) -> RawTable | None:
    """Read JSON or a decklist. Return None for a delimited table."""
    if (refusal := _unsupported_text(text, file)) and not is_plainly_a_table(text, wanted):
        raise InputError(refusal)
    if looks_like_json(text) or file.lower().endswith(_JSON_ENDINGS):
        cards, notes = read_json_cards(text, file, wanted)
    elif looks_like_a_decklist(text, file) and not has_headings(text, wanted):
        # Under a heading, "2 Gold" is a card's name.
        cards, notes = read_decklist(text, file)
    else:
        return None
    return RawTable(_as_rows(cards), notes)


def _as_rows(cards: Sequence[ListedCard]) -> list[RawRow]:
    """Return a row 0 with every heading that any card has, and then a row for each card."""
    headings = dict[str, str]()
    for card in cards:
        for heading in card.cells:
            headings.setdefault(column_name(heading), heading)
    headings.pop("", None)
    places = {name: at for at, name in enumerate(headings)}

    def as_row(number: int, texts: Mapping[str, str]) -> RawRow:
        filled = ((column_name(heading), text) for heading, text in texts.items() if text)
        cells = {places[name]: plain_cell(text) for name, text in filled if name}
        return RawRow(number, cells, text_line=number or 1, listed=True)

    rows = (as_row(*card) for card in (ListedCard(0, headings), *cards))
    return rows_within_limits(row for row in rows if row.cells)


def refuse_unsupported_binary(data: bytes) -> None:
    """Raise an InputError if the bytes are those of a document, a picture or the like."""
    if data.startswith(ZIP_START):
        refusals = _unsupported_zip(data)
    elif data.startswith(COMPOUND_FILE_START) and not _has_stream(data, "Workbook"):
        refusals = [why for name, why in _COMPOUND_FILE_STREAMS.items() if _has_stream(data, name)]
    else:
        refusals = [why for start, why in _SIGNATURES.items() if re.match(start, data, re.DOTALL)]
    if refusals:
        raise InputError(refusals[0])


def _unsupported_zip(data: bytes) -> list[Message]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = set(archive.namelist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return []  # The workbook's reader says that it is damaged.
    # An OpenDocument file states its type, unpacked, in its first bytes.
    refusals = [why for mark, why in _OPEN_DOCUMENT_TYPES.items() if mark in data[:128]]
    refusals += [why for part, why in _ZIP_PARTS.items() if part in parts]
    may_be_workbook = any(
        part in ("content.xml", "[Content_Types].xml") or part.startswith("xl/") for part in parts
    )
    return refusals if may_be_workbook else [*refusals, Message("table-is-archive")]


def _has_stream(compound_file: bytes, name: str) -> bool:
    return f"{name}\0".encode("utf-16-le") in compound_file


def _unsupported_text(text: str, file: str) -> Message | None:
    """Say what the text is, if it seems to be data or a page in a language that is not read."""
    opening = re.sub(r"(?m)^[ \t]*(#.*)?\n", "", text[:_OPENING_CHARACTERS] + "\n").lstrip()
    refusals = (why for pattern, why in _OPENINGS.items() if re.match(pattern, opening))
    return _ENDINGS.get(PurePosixPath(file).suffix.lower()) or next(refusals, None)
