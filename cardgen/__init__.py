"""Turn a game folder into print-ready cards and rulesheets.

The names in `__all__` are the whole public interface. Each function imports what it needs, so that
importing the package costs nothing.
"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardgen.core.diagnostics import Diagnostic, GameError, UsageError
from cardgen.host.interface import HostPath
from cardgen.host.local import THIS_COMPUTER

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
    from cardgen.api.requests import GameRequest

    return load_game(
        GameRequest(
            THIS_COMPUTER, _as_given(game), theme, _on_this_computer(art), language=language
        )
    )


def check(
    game: Game | str | Path | None = None,
    *,
    sizes: Sequence[str] = (),
    notes: bool = False,
    decks: Sequence[str] = (),
    language: str | None = None,
) -> list[Problem]:
    """Every error and warning, in the given sizes or the game's own. With `notes`, those too."""
    from cardgen.api.check import check
    from cardgen.api.requests import GameRequest
    from cardgen.core.diagnostics import errors_and_warnings

    found = check(
        GameRequest(THIS_COMPUTER, _as_given(game), sizes=sizes, decks=decks, language=language)
    )
    return list(found) if notes else errors_and_warnings(found)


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
    from cardgen.api.requests import GameRequest, Listener, OutputRequest, PrintRequest

    output = OutputRequest(_on_this_computer(out), replace, force)
    choice = GameRequest(
        THIS_COMPUTER, _as_given(game), sizes=sizes, decks=decks, language=language
    )
    if changed:
        from cardgen.api.playtest import build_changed

        built = build_changed(choice, PrintRequest(paper, duplex), output, Listener(), cards)
    else:
        built = build(choice, PrintRequest(paper, duplex), output, Listener(), cards=cards)
    return [Path(built.folder.pure, name) for name in built.files]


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
    """Write what `cardgen export` writes, and return the files. `options` are the target's own,
    named and written as on the command line: dpi=600, bleed="3mm"."""
    from cardgen.api.export import export
    from cardgen.api.requests import GameRequest, Listener, OutputRequest

    choice = GameRequest(
        THIS_COMPUTER, _as_given(game), sizes=size or (), decks=decks, language=language
    )
    output = OutputRequest(_on_this_computer(out), replace, force)
    return [Path(path.pure) for path in export(target, options, choice, output, Listener())[1]]


def odds(game: Game | str | Path | None = None, *, decks: Sequence[str] = ()) -> dict[str, Any]:
    """What `cardgen odds --json` prints."""
    from cardgen.api.odds import odds
    from cardgen.api.requests import GameRequest, Listener

    return odds(GameRequest(THIS_COMPUTER, _as_given(game), decks=decks), Listener()).record


def _as_given(game: Game | str | Path | None) -> Game | str | None:
    return str(game) if isinstance(game, Path) else game


def _on_this_computer(path: str | Path | None) -> HostPath | None:
    return None if path is None else THIS_COMPUTER.path(path)
