"""Start a game folder: a copy of a bundled game, a deck of finished pictures, or a table."""

import unicodedata
from collections.abc import Iterable, Iterator

from cardgen.api.options import chosen_sizes
from cardgen.api.requests import Listener
from cardgen.core.diagnostics import as_usage_error, worded_usage_error
from cardgen.core.file_names import portable_name
from cardgen.core.phrases import listing
from cardgen.core.shapes.card_shape import CardSize
from cardgen.host.interface import HostPath
from cardgen.host.safe_write import refuse_links_out_of, write_files
from cardgen.scaffold import starters as starter_files
from cardgen.scaffold.from_pictures.pictured_deck import pictured_deck
from cardgen.scaffold.from_table.table_game import game_of_table


def new_copy(folder: HostPath, game: str, listener: Listener) -> None:
    _write(folder, starter_files.copy_of(folder.host, game), listener)


def new_from_pictures(
    folder: HostPath, pictures: HostPath, size: str | None, listener: Listener
) -> tuple[int, CardSize]:
    """Make a deck of a folder or a PDF, and give the number of its cards and their size."""
    with as_usage_error():
        cards, chosen, diagnostics = pictured_deck(
            pictures, chosen_sizes(size)[0] if size else None
        )
        listener.report(diagnostics)
        _write(folder, starter_files.deck_of(cards, _title(folder), chosen), listener)
    return len(cards), chosen


def new_from_table(
    folder: HostPath,
    table: HostPath,
    pictures: HostPath | None,
    size: str | None,
    listener: Listener,
) -> None:
    """With a first layout that is made from the table's columns."""
    files, notes = game_of_table(table, pictures, _title(folder), size or "standard")
    with as_usage_error():  # A picture is read only as it is copied.
        _write(folder, files, listener)
    listener.report(notes)


def _title(folder: HostPath) -> str:
    return unicodedata.normalize("NFC", folder.resolve().name)


def _check_new_folders(folder: HostPath) -> None:
    for path in (folder, *folder.parents):
        name = path.name.lstrip(".")
        if name and not path.exists(follow_links=False) and portable_name(name) != name:
            cause = f'Windows allows no folder called "{path.name}"'
            raise worded_usage_error(
                f'{cause}. Choose another name, such as "{portable_name(name)}".'
            )


def _write(folder: HostPath, files: starter_files.Contents, listener: Listener) -> None:
    _check_new_folders(folder)
    if taken := [name for name in files if (folder / name).exists(follow_links=False)]:
        raise worded_usage_error(
            f"{folder} already has {listing(taken, 3)}. Choose another folder."
        )
    write_files(_inside(folder, starter_files.read_out(files)))


def _inside(
    folder: HostPath, files: Iterable[tuple[str, bytes]]
) -> Iterator[tuple[HostPath, bytes]]:
    for name, data in files:
        refuse_links_out_of(folder, [(folder / name).parent])
        yield folder / name, data
