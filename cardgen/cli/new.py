"""`cardgen new`."""

from typing import Annotated

from typer import Argument, Option

from cardgen.cli import options
from cardgen.cli.report import LISTENER, say
from cardgen.core.diagnostics import worded_usage_error
from cardgen.core.phrases import plural
from cardgen.host.interface import HostPath
from cardgen.host.local import THIS_COMPUTER


def new(
    folder: Annotated[
        HostPath,
        Argument(parser=THIS_COMPUTER.path, metavar="DIR", help="The game folder to make."),
    ],
    source: Annotated[
        str | None,
        Option("--from", metavar="GAME", help="adventure, shelldry, duel or blank (the default)."),
    ] = None,
    images: Annotated[
        HostPath | None,
        Option(
            parser=THIS_COMPUTER.path,
            metavar="FOLDER|PDF",
            help="Make a deck of these finished cards.",
        ),
    ] = None,
    size: options.Size = None,
) -> None:
    """Start a game folder of your own. Nothing is ever overwritten."""
    from cardgen.scaffold.new_game import new_copy, new_from_pictures

    if (source and images) or (size and not images):
        raise worded_usage_error("Give either --from, or --images with an optional --size.")
    if images:
        cards, chosen = new_from_pictures(folder, images, size, LISTENER)
        about = f"{plural(cards, 'card')} of size {chosen.name} ({chosen.description})"
    else:
        new_copy(folder, source or "blank", LISTENER)
        about = f"a copy of {source}" if source not in (None, "blank") else "a small game to edit"
    quoted = f'"{folder}"' if " " in str(folder) else folder
    say(f"{folder} has {about}. Its settings are in game.toml.")
    say(f"Edit it:   cardgen studio {quoted}\nPrint it:  cardgen build {quoted}")
