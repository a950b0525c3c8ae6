"""Start a game folder: a copy of a bundled game, a deck of finished pictures, or a table."""

import os
import unicodedata
from pathlib import Path

from cardgen.card_shapes.card_shape import CardSize
from cardgen.file_names import portable_name
from cardgen.jobs import starter_files
from cardgen.jobs.from_images.pictured_deck import pictured_deck
from cardgen.jobs.from_table.table_game import game_of_table
from cardgen.jobs.output.atomic_write import mend, write_all
from cardgen.jobs.requests import Listener
from cardgen.jobs.typed_options import chosen_sizes
from cardgen.phrases import listing
from cardgen.problems import UsageError, as_usage_error


def new_copy(folder: Path, game: str, listener: Listener) -> None:
    _write(folder, starter_files.copy_of(game), listener)


def new_from_pictures(
    folder: Path, pictures: Path, size: str | None, listener: Listener
) -> tuple[int, CardSize]:
    """Make a deck of a folder or a PDF, and give the number of its cards and their size."""
    with as_usage_error():
        cards, chosen, problems = pictured_deck(pictures, chosen_sizes(size)[0] if size else None)
        listener.report(problems)
        _write(folder, starter_files.deck_of(cards, _title(folder), chosen), listener)
    return len(cards), chosen


def new_from_table(
    folder: Path, table: Path, pictures: Path | None, size: str | None, listener: Listener
) -> None:
    """With a first layout that is made from the table's columns."""
    files, notes = game_of_table(table, pictures, _title(folder), size or "standard")
    with as_usage_error():  # A picture is read only as it is copied.
        _write(folder, files, listener)
    listener.report(notes)


def _title(folder: Path) -> str:
    return unicodedata.normalize("NFC", folder.resolve().name)


def _check_new_folders(folder: Path) -> None:
    for path in (folder, *folder.parents):
        name = path.name.lstrip(".")
        if name and not os.path.lexists(path) and portable_name(name) != name:
            cause = f'Windows allows no folder called "{path.name}"'
            raise UsageError(f'{cause}. Choose another name, such as "{portable_name(name)}".')


def _write(folder: Path, files: starter_files.Contents, listener: Listener) -> None:
    _check_new_folders(folder)
    listener.report(mend(folder))
    if taken := [name for name in files if os.path.lexists(folder / name)]:
        raise UsageError(f"{folder} already has {listing(taken, 3)}. Choose another folder.")
    write_all(folder, starter_files.read_out(files))
