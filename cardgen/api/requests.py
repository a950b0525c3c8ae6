"""What a user asks of a command, as it was typed. Importing this loads no heavy library."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from cardgen.core.diagnostics import Diagnostic
from cardgen.core.progress import Progress, unwatched
from cardgen.host.interface import Host, HostPath

if TYPE_CHECKING:
    from cardgen.game.model import Game
    from cardgen.printing.settings import DuplexMode
    from cardgen.proof.drawing_cache import DrawingCache


class GameRequest(NamedTuple):
    """Which game to load, in which edition, and which of its decks and sizes to use.

    `game` is a bundled game's name, a folder, a game file, or a game that is loaded already.
    Such a game may come with the `cache` of what has been drawn of it.
    """

    host: Host
    game: "Game | str | HostPath | None" = None
    theme: str | None = None
    art: HostPath | None = None
    sizes: Sequence[str] = ()
    decks: Sequence[str] = ()
    language: str | None = None
    cache: "DrawingCache | None" = None


class PrintRequest(NamedTuple):
    """The options for printed sheets."""

    paper: str | None = None
    duplex: "DuplexMode | None" = None
    bleed: str | None = None
    gap: str | None = None
    offset: str | None = None
    printer: str | None = None
    back_order: str | None = None


class OutputRequest(NamedTuple):
    """Where files are to go. `force` makes them despite errors, and `strict` stops at warnings."""

    folder: HostPath | None = None
    replace: bool = False
    force: bool = False
    strict: bool = False


class Listener(NamedTuple):
    """Callbacks that follow a command, so that a warning is shown even if a later step fails."""

    progress: Progress = unwatched
    report: Callable[[Sequence[Diagnostic]], None] = lambda diagnostics: None
