"""`cardgen pull`."""

from typing import Annotated

from typer import Argument, Option

from cardgen.cli import options
from cardgen.cli.report import LISTENER, say
from cardgen.core.phrases import plural
from cardgen.host.local import THIS_COMPUTER
from cardgen.host.safe_write import write_files


def pull(
    url: Annotated[str, Argument(metavar="URL", help="A shared or published sheet, in quotes.")],
    game: Annotated[
        str | None, Argument(metavar="GAME", help="A folder or a game.toml. Default: this folder.")
    ] = None,
    deck: options.Decks = None,
    timeout: Annotated[
        float, Option(min=0.1, max=3600, metavar="SECONDS", help="How long to wait.")
    ] = 30,
) -> None:
    """Download a Google sheet as the game's card table."""
    from cardgen.api.pull import pull

    pulled = pull(THIS_COMPUTER, url, game, deck or (), timeout, LISTENER)
    write_files(pulled.files)
    say(f"Wrote {pulled.table}, with {plural(pulled.rows, 'row')} of cards.")
    if pulled.backup:
        say(f"The table as it was is kept as {pulled.backup.name}.")
    if not pulled.is_in_use:
        say(
            f'To use it, write cards = "{pulled.table.name}" in place of the rows in the game file.'
        )
