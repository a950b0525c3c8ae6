"""What a user asks of a job, as it was typed. Importing this loads no stage."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from cardgen.core.diagnostics import Diagnostic
from cardgen.core.progress import Progress, unwatched
from cardgen.host.interface import Host, HostPath
from cardgen.printing.settings import DuplexMode

if TYPE_CHECKING:
    from cardgen.game.model import Game
    from cardgen.pictures.library import PictureLibrary

PARTS = ("cards", "rules", "manifest", "preview")
# Takes a job's files by name, and the folder that they would have gone to.
Receiver = Callable[[Iterable[tuple[str, bytes]], HostPath], None]


class GameRequest(NamedTuple):
    """`game` is a bundled game's name, a folder, a game file, or a game that is loaded already.

    Those of its `pictures` that are open already need not be resampled again.
    """

    host: Host
    game: "Game | str | HostPath | None" = None
    theme: str | None = None
    art: HostPath | None = None
    sizes: Sequence[str] = ()
    decks: Sequence[str] = ()
    language: str | None = None
    pictures: "PictureLibrary | None" = None


class PrintRequest(NamedTuple):
    paper: str | None = None
    duplex: DuplexMode | None = None
    bleed: str | None = None
    gap: str | None = None
    offset: str | None = None
    printer: str | None = None
    back_order: str | None = None


class OutputRequest(NamedTuple):
    """`force` writes despite errors. `strict` stops at warnings too.

    With a `receiver`, nothing is written.
    """

    folder: HostPath | None = None
    replace: bool = False
    force: bool = False
    strict: bool = False
    receiver: Receiver | None = None


class Listener(NamedTuple):
    """Hears of a job as it goes, so that what was found is told even if a later step fails."""

    progress: Progress = unwatched
    report: Callable[[Sequence[Diagnostic]], None] = lambda diagnostics: None
