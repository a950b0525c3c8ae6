"""Start a game folder: a copy of a bundled game, a deck of finished pictures, or a table."""

import os
from pathlib import Path

from cardgen.card_shapes.card_shape import CardSize
from cardgen.jobs import starter_files
from cardgen.jobs.from_table.table_game import game_of_table
from cardgen.jobs.fronts_and_backs import cards_in
from cardgen.jobs.output.atomic_write import mend, write_all
from cardgen.jobs.requests import Listener
from cardgen.jobs.typed_options import chosen_sizes
from cardgen.phrases import listing
from cardgen.pictures.library import open_picture
from cardgen.pictures.picture_bleed import likeliest_size
from cardgen.problems import UsageError, as_usage_error


def new_copy(folder: Path, game: str, listener: Listener) -> None:
    _write(folder, starter_files.copy_of(game), listener)


def new_from_pictures(
    folder: Path, pictures: Path, size: str | None, listener: Listener
) -> tuple[int, CardSize]:
    """How many cards there are, and their size."""
    cards, warnings = cards_in(pictures)
    chosen = chosen_sizes(size)[0] if size else likeliest_size(open_picture(cards[0].front))
    listener.report(warnings)
    _write(folder, starter_files.deck_of(cards, folder.resolve().name, chosen), listener)
    return len(cards), chosen


def new_from_table(
    folder: Path, table: Path, pictures: Path | None, size: str | None, listener: Listener
) -> None:
    """With a first layout that is made from the table's columns."""
    files, notes = game_of_table(table, pictures, folder.resolve().name, size or "standard")
    with as_usage_error():  # A picture is read only as it is copied.
        _write(folder, files, listener)
    listener.report(notes)


def _write(folder: Path, files: starter_files.Contents, listener: Listener) -> None:
    listener.report(mend(folder))
    if taken := [name for name in files if os.path.lexists(folder / name)]:
        raise UsageError(f"{folder} already has {listing(taken, 3)}. Choose another folder.")
    write_all(folder, starter_files.read_out(files))
