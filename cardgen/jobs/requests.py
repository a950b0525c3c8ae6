"""What a user asks of a job, as it was typed. Importing this loads no stage."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cardgen.problems import Problem
from cardgen.progress import Progress, unwatched
from cardgen.sheets.duplex import Mode

if TYPE_CHECKING:
    from cardgen.game.model import Game
    from cardgen.pictures.library import PictureLibrary

PARTS = ("cards", "rules", "manifest", "preview")
# Takes a job's files by name, and the folder that they would have gone to.
Receiver = Callable[[Iterable[tuple[str, bytes]], Path], None]


class GameChoice(NamedTuple):
    """`game` is a bundled game's name, a folder, a game file, or a game that is loaded already.

    Those of its `pictures` that are open already need not be resampled again.
    """

    game: "Game | str | Path | None" = None
    theme: str | None = None
    art: Path | None = None
    sizes: Sequence[str] = ()
    decks: Sequence[str] = ()
    language: str | None = None
    pictures: "PictureLibrary | None" = None


class PrintChoice(NamedTuple):
    paper: str | None = None
    duplex: Mode | None = None
    bleed: str | None = None
    gap: str | None = None
    offset: str | None = None
    printer: str | None = None
    back_order: str | None = None


class OutputChoice(NamedTuple):
    """`force` writes despite errors. `strict` stops at warnings too.

    With a `receiver`, nothing is written.
    """

    folder: Path | None = None
    replace: bool = False
    force: bool = False
    strict: bool = False
    receiver: Receiver | None = None


class Listener(NamedTuple):
    """Hears of a job as it goes, so that what was found is told even if a later step fails."""

    progress: Progress = unwatched
    report: Callable[[Sequence[Problem]], None] = lambda problems: None
