"""The pictures that a game names, which no output may replace."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path

from cardgen.game.replaceable_art import picture_files
from cardgen.jobs.preflight import Preflight, preflight
from cardgen.progress import unwatched
from cardgen.source.folder import PICTURE_ENDINGS


class ProtectedPictures:
    """At any size, and in the rulesheet too. They are looked for only when that matters."""

    def __init__(self, checked: Preflight) -> None:
        self._checked = checked

    def __contains__(self, path: Path) -> bool:
        return path.suffix in PICTURE_ENDINGS and _identity(path) in self._identities

    @cached_property
    def _identities(self) -> set[object]:
        proof, game = self._checked.proof, self._checked.proof.game
        paths = {*proof.materials.pictures.paths(), *picture_files(game)}
        if self._checked.rulesheet is None and game.markdown:
            # The job has left it out. Reading it opens its pictures.
            whole = preflight(game, {}, unwatched, with_rulesheet=True)
            paths |= whole.proof.materials.pictures.paths()
        return set(map(_identity, paths))


def _identity(path: Path) -> object:
    """The same under any spelling of its name."""
    with suppress(OSError):
        status = path.stat()
        return (status.st_dev, status.st_ino) if status.st_ino else path.resolve()
    return path
