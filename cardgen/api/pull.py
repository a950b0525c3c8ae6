"""Put a Google sheet in place of a game's card table, once it is known to hold the cards."""

import csv
import io
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import chain, count
from pathlib import PurePosixPath
from typing import NamedTuple

from cardgen.api.csv_copy import ColumnUses, column_uses, csv_copy, unsaved_file, unsaved_rows
from cardgen.api.google_sheets import SheetLink, download, sheet_link
from cardgen.api.requests import Listener
from cardgen.core import limits
from cardgen.core.checksums import checksum
from cardgen.core.diagnostics import (
    GameError,
    InputError,
    worded_error,
    worded_usage_error,
)
from cardgen.core.file_names import portable_name, slug
from cardgen.core.origins import Origin
from cardgen.core.phrases import listing, suggest
from cardgen.game.deck_settings import DeckDefinition
from cardgen.game.definition import GameDefinition, read_written
from cardgen.game.game_files import locate
from cardgen.game.nodes import nodes_in
from cardgen.host import bundled
from cardgen.host.folder import File, place_for
from cardgen.host.interface import Host, HostPath
from cardgen.host.safe_write import (
    write_files,
)
from cardgen.source.decoding import decode
from cardgen.source.tables.csv_writing import csv_bytes

_TEXT_ENDINGS = {".csv": ",", ".tsv": "\t", ".txt": ","}


class PullResult(NamedTuple):
    """`kept` has the table as it was, if it was different. A game may not be `using` it yet."""

    table: HostPath
    rows: int
    kept: HostPath | None
    using: bool


def pull(
    host: Host, url: str, game: str | None, decks: Sequence[str], seconds: float, listener: Listener
) -> PullResult:
    link, written = sheet_link(url), _own_game(host, game)
    name, readers = _table_of(written, decks, link)
    uses = column_uses(nodes_in(written.layouts.values()), written.rules, "")
    try:
        file = place_for(written.root, name)
        data = _in_form_of(file, download(host, link, seconds), link, readers[0], uses, listener)
        rows = sum(_rows_in(data, file.name, deck, uses.used) for deck in readers)
        old = file.read(limits.TABLE_BYTES) if file.path.exists() else data
    except InputError as fault:
        cause = f"{name} is left as it was, because {fault.message.text()}"
        raise GameError(worded_error(cause, fault.message.remedy()).as_diagnostic()) from None
    kept = _backup_for(file.path, old) if old != data else None
    backup = [(kept, old)] if kept and not kept.exists() else []
    write_files([*backup, (file.path, data)])
    return PullResult(file.path, rows, kept, isinstance(readers[0].settings.cards, str))


def _backup_for(table: HostPath, old: bytes) -> HostPath:
    """Return a name that no file has, or that of an earlier backup of the same table."""
    numbers = chain([""], (f"-{number}" for number in count(2)))
    paths = (
        table.with_name(f"{table.stem}-before-pull{number}{table.suffix}") for number in numbers
    )
    digest = checksum(old)
    return next(
        path
        for path in paths
        if not path.is_symlink() and (not path.exists() or path.has_checksum(digest))
    )


def _own_game(host: Host, game: str | None) -> GameDefinition:
    if bundled.is_bundled_game(path := locate(host, game)):
        remedy = "Name a game folder of your own: `cardgen new DIR` makes one."
        raise worded_usage_error(f"A bundled game cannot be changed. {remedy}")
    return read_written(path)


def _table_of(
    written: GameDefinition, typed: Sequence[str], link: SheetLink
) -> tuple[str, list[DeckDefinition]]:
    """The file to write, and every deck that reads it. Inline cards get a new file."""
    names = [deck.name for deck in written.decks]
    if unknown := [name for name in typed if slug(name) not in names]:
        raise worded_usage_error(
            f'The game has no deck "{unknown[0]}". {suggest(unknown[0], names)}'
        )
    chosen = [deck for deck in written.decks if not typed or deck.name in map(slug, typed)]
    files = {deck.settings.cards for deck in chosen if isinstance(deck.settings.cards, str)}
    if len(files or chosen) > 1:
        some = listing(deck.name for deck in chosen)
        raise worded_usage_error(f"Say which deck's table this is, with one --deck: {some}.")
    if not files:
        stem = portable_name(chosen[0].name) if chosen[0].named else "cards"
        return f"{stem}.{'xlsx' if link.is_workbook else 'csv'}", chosen
    (name,) = files
    _check_ending(name, link)
    return name, [deck for deck in written.decks if deck.settings.cards == name]


def _check_ending(name: str, link: SheetLink) -> None:
    ending = PurePosixPath(name).suffix.lower()
    if ending not in _TEXT_ENDINGS and not (ending == ".xlsx" and link.is_workbook):
        gives = "a workbook" if link.is_workbook else "one tab as CSV"
        remedy = "Use the sheet's shared link, or" if ending == ".xlsx" else "To use it,"
        remedy += f" name a {'.xlsx or ' * link.is_workbook}.csv file as `cards` in the game file."
        raise worded_usage_error(f"This link gives {gives}, which cannot replace {name}. {remedy}")


def _in_form_of(
    file: File,
    data: bytes,
    link: SheetLink,
    deck: DeckDefinition,
    uses: ColumnUses,
    listener: Listener,
) -> bytes:
    """A text table gets the deck's tab, written anew so that no cell passes for a formula."""
    separator = _TEXT_ENDINGS.get(file.path.suffix.lower())
    if not separator:
        return data
    if not link.is_workbook:
        return csv_bytes(_published_rows(data, file.name), separator)
    copy = csv_copy(unsaved_file(data, file.name), deck, uses, separator)
    losses = (loss.as_diagnostic(Origin(file.name), "note") for loss in copy.losses)
    told = (replace(diagnostic, severity="note") for diagnostic in copy.diagnostics)
    listener.report((*told, *losses))
    return copy.data


def _published_rows(data: bytes, name: str) -> list[list[str]]:
    try:
        return list(csv.reader(io.StringIO(decode(data, name).text), strict=True))
    except csv.Error as error:
        raise worded_error(
            f"the reply is not a CSV ({error})", "Check the link, and try again."
        ) from None


def _rows_in(data: bytes, name: str, deck: DeckDefinition, used: Collection[str]) -> int:
    rows = unsaved_rows(data, name, deck, used)
    if not rows.records:
        raise worded_error(
            "the sheet has no cards", "Check the link, and put rows under its headings."
        )
    return len(rows.records)
