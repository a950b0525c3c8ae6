"""Turn a game folder into print-ready cards and rulesheets.

The names in `__all__` are the whole public interface. Each function imports the heavy parts that
it needs, so that importing the package costs little.
"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardgen.api.requests import GameRequest, Listener, OutputRequest, PrintRequest
from cardgen.core.diagnostics import Diagnostic, GameError, UsageError, errors_and_warnings
from cardgen.host.interface import HostPath
from cardgen.host.local import THIS_COMPUTER
from cardgen.host.output_folder import PendingOutput, write_output

if TYPE_CHECKING:
    from cardgen.game.model import Game
    from cardgen.printing.settings import DuplexMode

Problem = Diagnostic

__all__ = ["GameError", "Problem", "UsageError", "build", "check", "export", "load", "odds"]


def load(
    game: str | Path | None = None,
    *,
    theme: str | None = None,
    art: str | Path | None = None,
    language: str | None = None,
) -> Game:
    """Read a bundled game, a folder or a game file, to pass to the other functions."""
    from cardgen.api.load import load_game

    request = _game_request(game, (), (), language)
    return load_game(request._replace(theme=theme, art=_on_this_computer(art)))


def check(
    game: Game | str | Path | None = None,
    *,
    sizes: Sequence[str] = (),
    notes: bool = False,
    decks: Sequence[str] = (),
    language: str | None = None,
) -> list[Problem]:
    """Return every error and warning, in these sizes or the game's own, and `notes` if wanted."""
    from cardgen.api.check import check

    diagnostics = check(_game_request(game, sizes, decks, language))
    return list(diagnostics) if notes else errors_and_warnings(diagnostics)


def build(
    game: Game | str | Path | None = None,
    *,
    out: str | Path | None = None,
    sizes: Sequence[str] = (),
    paper: str | None = None,
    duplex: DuplexMode = "long",
    force: bool = False,
    replace: bool = False,
    decks: Sequence[str] = (),
    language: str | None = None,
    cards: str | None = None,
    changed: bool = False,
) -> list[Path]:
    """Write what `cardgen build` writes, and return the files. Warnings come from `check`."""
    from cardgen.api.build import build
    from cardgen.api.playtest import build_changed

    requests = (
        _game_request(game, sizes, decks, language),
        PrintRequest(paper, duplex),
        OutputRequest(_on_this_computer(out), replace, force),
    )
    built = (build_changed if changed else build)(*requests, Listener(), cards=cards)
    return _write(built.output)


def export(
    target: str,
    game: Game | str | Path | None = None,
    *,
    out: str | Path | None = None,
    size: str | None = None,
    decks: Sequence[str] = (),
    language: str | None = None,
    force: bool = False,
    replace: bool = False,
    **options: str | int | Path,
) -> list[Path]:
    """Write what `cardgen export` writes, and return the files.

    `options` are the target's own, named and written as on the command line: dpi=600, bleed="3mm".
    """
    from cardgen.api.export import export

    request = _game_request(game, size or (), decks, language)
    output = OutputRequest(_on_this_computer(out), replace, force)
    return _write(export(target, options, request, output, Listener()).output)


def odds(game: Game | str | Path | None = None, *, decks: Sequence[str] = ()) -> dict[str, Any]:
    """Return what `cardgen odds --json` prints."""
    from cardgen.api.odds import odds

    return odds(_game_request(game, (), decks, None), Listener()).record


def _game_request(
    game: Game | str | Path | None, sizes: Sequence[str], decks: Sequence[str], language: str | None
) -> GameRequest:
    named = str(game) if isinstance(game, Path) else game
    return GameRequest(THIS_COMPUTER, named, sizes=sizes, decks=decks, language=language)


def _on_this_computer(path: str | Path | None) -> HostPath | None:
    return None if path is None else THIS_COMPUTER.path(path)


def _write(output: PendingOutput) -> list[Path]:
    return [Path(path.pure) for path in write_output(output).paths]
