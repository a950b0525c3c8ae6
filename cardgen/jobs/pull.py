"""Put a Google sheet in place of a game's card table, once it is known to hold the cards."""

from collections.abc import Collection, Sequence
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from cardgen import limits
from cardgen.game.deck_settings import WrittenDeck
from cardgen.game.decks import table_rows, told_of
from cardgen.game.game_files import locate
from cardgen.game.nodes import nodes_in
from cardgen.game.slugs import slug
from cardgen.game.used_columns import used_columns
from cardgen.game.written_game import WrittenGame, read_written
from cardgen.jobs.google_sheets import SheetLink, download, sheet_link
from cardgen.jobs.output.atomic_write import mend, write_all
from cardgen.jobs.requests import Listener
from cardgen.origins import Origin
from cardgen.phrases import listing, suggest
from cardgen.problems import Fault, GameError, UsageError
from cardgen.source import bundled
from cardgen.source.folder import File, place_for
from cardgen.source.tables.cells import BLANK
from cardgen.source.tables.csv_writing import csv_bytes
from cardgen.source.tables.workbook import read_workbook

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
    used = used_columns(nodes_in(written.layouts.values()), written.rules, "")
    listener.report(mend(written.root))
    try:
        file = place_for(written.root, name)
        data = _in_form_of(file, download(link, seconds), link, readers[0], used, listener)
        rows = sum(_rows_in(data, file.name, deck, used) for deck in readers)
        old = file.read(limits.TABLE_BYTES) if file.path.exists() else data
    except Fault as fault:
        cause = f"{name} is left as it was, because {fault.cause}"
        raise GameError(*told_of(readers[0], [Fault(cause, fault.remedy).as_problem()])) from None
    kept = file.path.with_stem(f"{file.path.stem}-before-pull") if old != data else None
    write_all(file.path.parent, [(file.path.name, data), *([(kept.name, old)] if kept else [])])
    return Pulled(file.path, rows, kept, isinstance(readers[0].settings.cards, str))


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
        stem = chosen[0].name if chosen[0].named else "cards"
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
    used: Collection[str],
    listener: Listener,
) -> bytes:
    """A text table gets the deck's tab of a workbook, with each cell as it is shown."""
    separator = _TEXT_ENDINGS.get(file.path.suffix.lower())
    if not (link.is_workbook and separator):
        return data
    sheet = read_workbook(data, deck.sheet_with({*used, "name", "count"}))
    lines, choices = sheet.lines, sheet.choices
    notes = (choice.as_problem(Origin(file.name), "note") for choice in choices)
    listener.report(told_of(deck, notes))
    width = 1 + max((at for line in lines for at in line.cells), default=0)
    if width * len(lines) > limits.CELLS:
        raise Fault(f"the tab spans over {limits.CELLS:,} cells", "Delete what is not used.")
    rows = ([line.cells.get(at, BLANK).shown for at in range(width)] for line in lines)
    return csv_bytes(rows, separator)


def _rows_in(data: bytes, name: str, deck: WrittenDeck, used: Collection[str]) -> int:
    with TemporaryDirectory() as folder:
        Path(folder, "table").write_bytes(data)
        rows = table_rows(deck, File(Path(folder, "table"), Path(folder), name), used)
    if not rows.records:
        raise Fault("the sheet has no cards", "Check the link, and put rows under its headings.")
    return len(rows.records)
