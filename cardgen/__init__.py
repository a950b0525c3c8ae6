"""Turn a game folder into print-ready cards and rulesheets.

The names in `__all__` are the whole public interface. Each function imports what it needs, so that
importing the package costs nothing.
"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardgen.problems import GameError, Problem, UsageError

if TYPE_CHECKING:
    from cardgen.game.model import Game
    from cardgen.sheets.duplex import Mode

__all__ = ["GameError", "Problem", "UsageError", "build", "check", "load", "odds"]


def load(
    game: str | Path | None = None, *, theme: str | None = None, art: str | Path | None = None
) -> Game:
    """Read a bundled game, a folder or a game file, to pass to the other functions."""
    from cardgen.jobs.load import load_game
    from cardgen.jobs.requests import GameChoice

    return load_game(GameChoice(game, theme, None if art is None else Path(art)))


def check(
    game: Game | str | Path | None = None, *, sizes: Sequence[str] = (), notes: bool = False
) -> list[Problem]:
    """Every error and warning, in the given sizes or the game's own. With `notes`, those too."""
    from cardgen.jobs.check import check
    from cardgen.jobs.requests import GameChoice
    from cardgen.problems import errors_and_warnings

    found = check(GameChoice(game, sizes=sizes))
    return list(found) if notes else errors_and_warnings(found)


def build(
    game: Game | str | Path | None = None,
    *,
    out: str | Path | None = None,
    sizes: Sequence[str] = (),
    paper: str | None = None,
    duplex: Mode = "long",
    force: bool = False,
    replace: bool = False,
) -> list[Path]:
    """Write what `cardgen build` writes, and return the files. Warnings come from `check`."""
    from cardgen.jobs.build import build
    from cardgen.jobs.requests import GameChoice, Listener, OutputChoice, PrintChoice

    output = OutputChoice(None if out is None else Path(out), replace, force)
    built = build(GameChoice(game, sizes=sizes), PrintChoice(paper, duplex), output, Listener())
    return [built.folder / name for name in built.files]


def odds(game: Game | str | Path | None = None) -> dict[str, Any]:
    """What `cardgen odds --json` prints."""
    from cardgen.jobs.odds import odds
    from cardgen.jobs.requests import GameChoice, Listener

    return odds(GameChoice(game), Listener()).record
