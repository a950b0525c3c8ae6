"""`cardgen new`."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cardgen.cli import options
from cardgen.cli.report import report, say
from cardgen.problems import Problem, UsageError, listing, plural


def new(
    folder: Annotated[Path, Argument(metavar="DIR", help="The game folder to make.")],
    source: Annotated[
        str | None, Option("--from", metavar="GAME", help="shelldry, duel or blank (the default).")
    ] = None,
    images: Annotated[
        Path | None, Option(metavar="FOLDER", help="Make a deck of these finished card pictures.")
    ] = None,
    size: options.Size = None,
) -> None:
    """Start a game folder of your own. Nothing is ever overwritten."""
    from cardgen.game.sizes import chosen_sizes
    from cardgen.jobs import starter_files
    from cardgen.jobs.output.atomic_write import mend, write_all

    if (source and images) or (size and not images):
        raise UsageError("Give either --from, or --images with an optional --size.")
    if images:
        from cardgen.jobs.picture_folder import cards_in
        from cardgen.pictures.library import open_picture
        from cardgen.pictures.whole_card import likeliest_size

        problems: list[Problem] = []
        cards = cards_in(images, problems)
        shape = chosen_sizes(size)[0] if size else likeliest_size(open_picture(cards[0].front))
        files = starter_files.deck_of(cards, folder.resolve().name, shape)
        report(problems)
        about = f"{plural(len(cards), 'card')} of size {shape.name} ({shape.description})"
    else:
        files = starter_files.copy_of(source or "blank")
        about = f"a copy of {source}" if source not in (None, "blank") else "a small game to edit"
    report(mend(folder))
    if taken := [name for name in files if os.path.lexists(folder / name)]:
        raise UsageError(f"{folder} already has {listing(taken, 3)}. Choose another folder.")
    write_all(folder, starter_files.read_out(files))
    quoted = f'"{folder}"' if " " in str(folder) else folder
    say(f"{folder} has {about}. Its settings are in game.toml.")
    say(f"See it:    cardgen preview {quoted}\nPrint it:  cardgen build {quoted}")
