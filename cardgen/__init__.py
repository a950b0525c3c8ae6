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

__all__ = ["GameError", "Problem", "UsageError", "build", "check", "export", "load", "odds"]


def load(
    game: str | Path | None = None,
    *,
    theme: str | None = None,
    art: str | Path | None = None,
    language: str | None = None,
) -> Game:
    """Read a bundled game, a folder or a game file, to pass to the other functions."""
    from cardgen.jobs.load import load_game
    from cardgen.jobs.requests import GameChoice

    return load_game(GameChoice(game, theme, None if art is None else Path(art), language=language))


def check(
    game: Game | str | Path | None = None,
    *,
    sizes: Sequence[str] = (),
    notes: bool = False,
    decks: Sequence[str] = (),
    language: str | None = None,
) -> list[Problem]:
    """Every error and warning, in the given sizes or the game's own. With `notes`, those too."""
    from cardgen.jobs.check import check
    from cardgen.jobs.requests import GameChoice
    from cardgen.problems import errors_and_warnings

    found = check(GameChoice(game, sizes=sizes, decks=decks, language=language))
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
    decks: Sequence[str] = (),
    language: str | None = None,
    cards: str | None = None,
    changed: bool = False,
) -> list[Path]:
    """Write what `cardgen build` writes, and return the files. Warnings come from `check`."""
    from cardgen.jobs.build import build
    from cardgen.jobs.requests import GameChoice, Listener, OutputChoice, PrintChoice

    output = OutputChoice(None if out is None else Path(out), replace, force)
    choice = GameChoice(game, sizes=sizes, decks=decks, language=language)
    if changed:
        from cardgen.jobs.playtest import build_changed

        built = build_changed(choice, PrintChoice(paper, duplex), output, Listener(), cards)
    else:
        built = build(choice, PrintChoice(paper, duplex), output, Listener(), cards=cards)
    return [built.folder / name for name in built.files]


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
    from cardgen.jobs.export import export
    from cardgen.jobs.requests import GameChoice, Listener, OutputChoice

    choice = GameChoice(game, sizes=size or (), decks=decks, language=language)
    output = OutputChoice(None if out is None else Path(out), replace, force)
    return export(target, options, choice, output, Listener())[1]


def odds(game: Game | str | Path | None = None, *, decks: Sequence[str] = ()) -> dict[str, Any]:
    """What `cardgen odds --json` prints."""
    from cardgen.jobs.odds import odds
    from cardgen.jobs.requests import GameChoice, Listener

    return odds(GameChoice(game, decks=decks), Listener()).record
