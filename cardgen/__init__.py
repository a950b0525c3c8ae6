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
    from cardgen.game.load import load

    return load(game, theme, None if art is None else Path(art))


def check(
    game: Game | str | Path | None = None, *, sizes: Sequence[str] = (), notes: bool = False
) -> list[Problem]:
    """Every error and warning, in the given sizes or the game's own. With `notes`, those too."""
    from cardgen.game.sizes import chosen_sizes
    from cardgen.problems import faults
    from cardgen.proof.proof import preflight

    found = preflight(lambda: _loaded(game), chosen_sizes(sizes))
    return list(found) if notes else faults(found)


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
    from cardgen.documents.printing import Printing
    from cardgen.game.sizes import chosen_paper, chosen_sizes
    from cardgen.jobs.build import PARTS, Job, chosen_cards, write_build
    from cardgen.jobs.output.delivery import destination_for
    from cardgen.layout.materials import Kit
    from cardgen.proof.proof import make_proof

    loaded, printing = _loaded(game), Printing(chosen_paper(paper), duplex)
    proof = make_proof(Kit(loaded), chosen_sizes(sizes)).approve(force)
    to = destination_for(loaded, None if out is None else Path(out), replace)
    files, _ = write_build(Job(proof, printing, chosen_cards(loaded)), PARTS, to)
    return [to.folder / file.name for file in files]


def odds(game: Game | str | Path | None = None) -> dict[str, Any]:
    """What `cardgen odds --json` prints."""
    from cardgen.proof.rule_answers import asking

    with asking(_loaded(game)) as facts:
        return facts.odds_json()


def _loaded(game: Game | str | Path | None) -> Game:
    return load(game) if game is None or isinstance(game, str | Path) else game
