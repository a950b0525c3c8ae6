"""Put a Google sheet in place of a game's card table, once it is known to hold the cards."""

import csv
import io
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import chain, count
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from cardgen import limits
from cardgen.checksums import checksum, holds
from cardgen.file_names import portable_name
from cardgen.game.deck_settings import WrittenDeck
from cardgen.game.decks import told_of
from cardgen.game.game_files import locate
from cardgen.game.nodes import nodes_in
from cardgen.game.slugs import slug
from cardgen.game.written_game import WrittenGame, read_written
from cardgen.jobs.csv_copy import ColumnUses, column_uses, csv_copy, temporary_table, unsaved_rows
from cardgen.jobs.google_sheets import SheetLink, download, sheet_link
from cardgen.jobs.output.atomic_write import mend, write_all
from cardgen.jobs.requests import Listener
from cardgen.origins import Origin
from cardgen.phrases import listing, suggest
from cardgen.problems import Fault, GameError, UsageError
from cardgen.source import bundled
from cardgen.source.decoding import decode
from cardgen.source.folder import File, place_for
from cardgen.source.tables.csv_writing import csv_bytes

_TEXT_ENDINGS = {".csv": ",", ".tsv": "\t", ".txt": ","}


class Pulled(NamedTuple):
    """`kept` has the table as it was, if it was different. A game may not be `using` it yet."""

    table: Path
    rows: int
    kept: Path | None
    using: bool


def pull(
    url: str, game: str | None, decks: Sequence[str], seconds: float, listener: Listener
) -> Pulled:
    link, written = sheet_link(url), _own_game(game)
    name, readers = _table_of(written, decks, link)
    uses = column_uses(nodes_in(written.layouts.values()), written.rules, "")
    listener.report(mend(written.root))
    try:
        file = place_for(written.root, name)
        data = _in_form_of(file, download(link, seconds), link, readers[0], uses, listener)
        rows = sum(_rows_in(data, file.name, deck, uses.used) for deck in readers)
        old = file.read(limits.TABLE_BYTES) if file.path.exists() else data
    except Fault as fault:
        cause = f"{name} is left as it was, because {fault.cause}"
        raise GameError(*told_of(readers[0], [Fault(cause, fault.remedy).as_problem()])) from None
    kept = _backup_for(file.path, old) if old != data else None
    backup = [(kept.name, old)] if kept and not kept.exists() else []
    write_all(file.path.parent, [(file.path.name, data), *backup])
    return Pulled(file.path, rows, kept, isinstance(readers[0].settings.cards, str))


def _backup_for(table: Path, old: bytes) -> Path:
    """Return a name that no file has, or that of an earlier backup of the same table."""
    numbers = chain([""], (f"-{number}" for number in count(2)))
    paths = (table.with_stem(f"{table.stem}-before-pull{number}") for number in numbers)
    digest = checksum(old)
    return next(
        path
        for path in paths
        if not path.is_symlink() and (not path.exists() or holds(path, digest))
    )


def _own_game(game: str | None) -> WrittenGame:
    if bundled.includes(path := locate(game)):
        remedy = "Name a game folder of your own: `cardgen new DIR` makes one."
        raise UsageError(f"A bundled game cannot be changed. {remedy}")
    return read_written(path)


def _table_of(
    written: WrittenGame, typed: Sequence[str], link: SheetLink
) -> tuple[str, list[WrittenDeck]]:
    """The file to write, and every deck that reads it. Inline cards get a new file."""
    names = [deck.name for deck in written.decks]
    if unknown := [name for name in typed if slug(name) not in names]:
        raise UsageError(f'The game has no deck "{unknown[0]}". {suggest(unknown[0], names)}')
    chosen = [deck for deck in written.decks if not typed or deck.name in map(slug, typed)]
    files = {deck.settings.cards for deck in chosen if isinstance(deck.settings.cards, str)}
    if len(files or chosen) > 1:
        some = listing(deck.name for deck in chosen)
        raise UsageError(f"Say which deck's table this is, with one --deck: {some}.")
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
        raise UsageError(f"This link gives {gives}, which cannot replace {name}. {remedy}")


def _in_form_of(
    file: File,
    data: bytes,
    link: SheetLink,
    deck: WrittenDeck,
    uses: ColumnUses,
    listener: Listener,
) -> bytes:
    """A text table gets the deck's tab, written anew so that no cell passes for a formula."""
    separator = _TEXT_ENDINGS.get(file.path.suffix.lower())
    if not separator:
        return data
    if not link.is_workbook:
        return csv_bytes(_published_rows(data, file.name), separator)
    with TemporaryDirectory() as folder:
        copy = csv_copy(temporary_table(Path(folder), data, file.name), deck, uses, separator)
    losses = (loss.as_problem(Origin(file.name), "note") for loss in copy.losses)
    told = (replace(problem, severity="note") for problem in copy.problems)
    listener.report(told_of(deck, (*told, *losses)))
    return copy.data


def _published_rows(data: bytes, name: str) -> list[list[str]]:
    try:
        return list(csv.reader(io.StringIO(decode(data, name).text), strict=True))
    except csv.Error as error:
        raise Fault(f"the reply is not a CSV ({error})", "Check the link, and try again.") from None


def _rows_in(data: bytes, name: str, deck: WrittenDeck, used: Collection[str]) -> int:
    rows = unsaved_rows(data, name, deck, used)
    if not rows.records:
        raise Fault("the sheet has no cards", "Check the link, and put rows under its headings.")
    return len(rows.records)
