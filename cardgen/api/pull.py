"""Download a Google sheet as a game's card table, once it is known to hold the cards."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import replace
from http import HTTPStatus
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import SplitResult, urlsplit

from cardgen.api.csv_conversion import ColumnUses, column_uses, csv_copy
from cardgen.api.requests import Listener
from cardgen.core import limits
from cardgen.core.checksums import checksum
from cardgen.core.diagnostics import Diagnostic, GameError, InputError, UsageError
from cardgen.core.file_names import numbered_names, portable_name, slug
from cardgen.core.origins import Origin
from cardgen.game.decks import DeckDefinition, read_deck_table
from cardgen.game.element_tree import all_nodes
from cardgen.game.game_files import find_game_file
from cardgen.game.load import GameDefinition, read_definition
from cardgen.host import bundled
from cardgen.host.confined_files import ConfinedFile, file_to_write
from cardgen.host.interface import Host, HostPath
from cardgen.host.memory import file_in_memory
from cardgen.layout.elements.registry import ELEMENTS
from cardgen.source.decoding import decode
from cardgen.source.tables.delimited import csv_bytes
from cardgen.source.tables.workbook import is_workbook

_GOOGLE = "docs.google.com"
# These let a server of one's own stand in for Google's.
_LOOPBACK = ("127.0.0.1", "localhost")
_PATH = re.compile(r"/spreadsheets(?:/u/\d+)?/d/(?P<published>e/)?(?P<id>[\w-]+)(?:/.*)?", re.ASCII)
_TAB = re.compile(r"\bgid=([0-9]+)")
_HTML = re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype|html)", re.IGNORECASE)
_SEPARATORS = {".csv": ",", ".tsv": "\t", ".txt": ","}


class SheetLink(NamedTuple):
    """An address to download. A shared link gives a workbook, and a published one a tab as CSV."""

    address: str
    is_workbook: bool


class PullResult(NamedTuple):
    """The `files` to write: the table, and before it a `backup` of the old one if that differs.

    The table is not in use if the game file lists its cards inline.
    """

    files: list[tuple[HostPath, bytes]]
    table: HostPath
    rows: int
    backup: HostPath | None
    is_in_use: bool


def pull(
    host: Host, url: str, game: str | None, decks: Sequence[str], seconds: float, listener: Listener
) -> PullResult:
    link = sheet_link(url)
    if bundled.is_bundled_game(game_file := find_game_file(host, game)):
        raise UsageError("pull-into-bundled-game")
    definition = read_definition(game_file, ELEMENTS)
    name, readers = _table_to_replace(definition, decks, link)
    try:
        file = file_to_write(definition.root, name)
        data, rows = download_table(definition, link, file.name, readers, seconds, listener)
        old = file.read(limits.TABLE_BYTES) if file.path.exists() else data
    except InputError as error:
        raise GameError(Diagnostic.error("pull-failed", name=name, cause=error.message)) from None
    backup = _backup_path(file.path, old) if old != data else None
    files = [(backup, old)] if backup and not backup.exists() else []
    is_in_use = isinstance(readers[0].settings.cards, str)
    return PullResult([*files, (file.path, data)], file.path, rows, backup, is_in_use)


def download_table(
    definition: GameDefinition,
    link: SheetLink,
    name: str,
    readers: Sequence[DeckDefinition],
    seconds: float,
    listener: Listener,
) -> tuple[bytes, int]:
    """Return a sheet as the kind of file that `name` is, and how many rows its `readers` find."""
    uses = column_uses(all_nodes(definition.layouts.values()), definition.rules, "")
    data = _download(definition.root.host, link, seconds)
    data = _converted(data, link, name, readers[0], uses, listener)
    return data, sum(_count_rows(file_in_memory(name, data), deck, uses) for deck in readers)


def can_replace(link: SheetLink, name: str) -> bool:
    """Tell whether a link gives what a file of this name holds."""
    ending = PurePosixPath(name).suffix.lower()
    return ending in _SEPARATORS or (ending == ".xlsx" and link.is_workbook)


def sheet_link(pasted: str) -> SheetLink:
    """Turn a link, as the browser shows it, into the address of its download."""
    url = _allowed_url(pasted.strip())
    if not (url and (path := _PATH.fullmatch(url.path))):
        raise UsageError("pull-link-invalid", link=pasted)
    server = f"https://{_GOOGLE}" if url.hostname == _GOOGLE else f"{url.scheme}://{url.netloc}"
    if not path["published"]:
        return SheetLink(f"{server}/spreadsheets/d/{path['id']}/export?format=xlsx", True)
    tab = _TAB.search(f"{url.fragment} {url.query}")
    query = f"gid={tab[1]}&single=true&output=csv" if tab else "output=csv"
    return SheetLink(f"{server}/spreadsheets/d/e/{path['id']}/pub?{query}", False)


def _allowed_url(pasted: str) -> SplitResult | None:
    try:
        url = urlsplit(pasted if "://" in pasted else f"https://{pasted}")
    except ValueError:
        return None
    is_allowed = url.scheme in ("http", "https") and url.hostname in (_GOOGLE, *_LOOPBACK)
    return url if is_allowed else None


def _table_to_replace(
    definition: GameDefinition, deck_names: Sequence[str], link: SheetLink
) -> tuple[str, list[DeckDefinition]]:
    """Return the file's name, and every deck that reads it. Inline cards get a new file."""
    known = [deck.name for deck in definition.decks]
    if unknown := [name for name in deck_names if slug(name) not in known]:
        raise UsageError("pull-deck-unknown", name=unknown[0], known=known)
    decks = [d for d in definition.decks if not deck_names or d.name in map(slug, deck_names)]
    files = {deck.settings.cards for deck in decks if isinstance(deck.settings.cards, str)}
    if len(files or decks) > 1:
        raise UsageError("pull-deck-needed", decks=[deck.name for deck in decks])
    if not files:
        stem = portable_name(decks[0].name) if decks[0].named else "cards"
        return f"{stem}.{'xlsx' if link.is_workbook else 'csv'}", decks
    (name,) = files
    if not can_replace(link, name):
        is_xlsx = name.lower().endswith(".xlsx")
        raise UsageError(
            "pull-wrong-kind-of-table", name=name, is_xlsx=is_xlsx, is_workbook=link.is_workbook
        )
    return name, [deck for deck in definition.decks if deck.settings.cards == name]


def _download(host: Host, link: SheetLink, seconds: float) -> bytes:
    status, content_type, data = host.download(link.address, seconds, limits.TABLE_BYTES)
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        raise InputError("pull-sheet-private")
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        raise InputError("pull-sheet-missing", status=status)
    if status >= HTTPStatus.MULTIPLE_CHOICES:
        raise InputError("pull-server-error", status=status)
    if content_type == "text/html" or _HTML.match(data):
        raise InputError("pull-sheet-private")
    if not data or is_workbook(data) != link.is_workbook:
        raise InputError("pull-not-a-spreadsheet")
    return data


def _converted(
    data: bytes,
    link: SheetLink,
    name: str,
    deck: DeckDefinition,
    uses: ColumnUses,
    listener: Listener,
) -> bytes:
    """Put a download in the table's format. Text is written anew, so that no cell is a formula."""
    separator = _SEPARATORS.get(PurePosixPath(name).suffix.lower())
    if not separator:
        return data
    if not link.is_workbook:
        try:
            rows = list(csv.reader(io.StringIO(decode(data, name).text), strict=True))
        except csv.Error as error:
            raise InputError("pull-not-a-csv", reason=str(error)) from None
        return csv_bytes(rows, separator)
    copy = csv_copy(file_in_memory(name, data), deck, uses, separator)
    notes = [replace(diagnostic, severity="note") for diagnostic in copy.diagnostics]
    notes += (loss.as_diagnostic(Origin(name), "note") for loss in copy.losses)
    listener.report(notes)
    return copy.data


def _count_rows(table: ConfinedFile, deck: DeckDefinition, uses: ColumnUses) -> int:
    if not (records := read_deck_table(deck, table, uses.used).records):
        raise InputError("pull-no-cards")
    return len(records)


def _backup_path(table: HostPath, old: bytes) -> HostPath:
    """Return a name that no file has, or that of an earlier backup of the same table."""
    stems = numbered_names(f"{table.stem}-before-pull")
    paths = (table.with_name(stem + table.suffix) for stem in stems)
    digest = checksum(old)
    return next(
        path
        for path in paths
        if not path.is_symlink() and (not path.exists() or path.has_checksum(digest))
    )
