"""The pictures that a game names, which no output may replace."""

from functools import cached_property

from cardgen.api.preflight import Preflight, preflight
from cardgen.core.file_kinds import PICTURE_ENDINGS
from cardgen.core.progress import unwatched
from cardgen.game.art import picture_files
from cardgen.host.interface import HostPath


class ProtectedPictures:
    """At any size, and in the rulesheet too. They are looked for only when that matters."""

    def __init__(self, checked: Preflight) -> None:
        self._checked = checked

    def __contains__(self, path: HostPath) -> bool:
        return path.suffix in PICTURE_ENDINGS and _identity(path) in self._identities

    @cached_property
    def _identities(self) -> set[object]:
        proof, game = self._checked.proof, self._checked.proof.game
        paths = {*proof.resources.pictures.paths(), *picture_files(game)}
        if self._checked.rulesheet is None and game.markdown:
            # The job has left it out. Reading it opens its pictures.
            whole = preflight(game, {}, unwatched, with_rulesheet=True)
            paths |= whole.proof.resources.pictures.paths()
        return set(map(_identity, paths))


def _identity(path: HostPath) -> object:
    """The same under any spelling of its name."""
    return status.identity if (status := path.status()) else path
