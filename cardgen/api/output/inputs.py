"""Checksums of the files that a game was read from, which tell when its output is out of date."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from cardgen.core.checksums import checksum
from cardgen.core.diagnostics import InputError
from cardgen.host.folder import find
from cardgen.host.interface import HostPath
from cardgen.proof.proof import Proof

_ART = "--art/"


class GameInputs:
    """Each goes by its name in the game folder or in the art folder. Bundled assets are left out.

    An edit of the rules outdates only the rulesheet, so `of_cards` lacks the Markdown.
    """

    def __init__(self, proof: Proof) -> None:
        game, resources = proof.game, proof.resources
        self._root, self._art = game.root, game.edition.art and game.edition.art.resolve()
        drawn = {*resources.pictures.paths(), *resources.typesetter.fonts.paths()}
        markdown = [game.markdown.file.path] if game.markdown and game.markdown.file else []
        self.of_cards = self._checksums({*game.sources, *drawn})
        self.of_rules = self.of_cards | self._checksums(markdown)
        self._known = dict(self.of_rules)

    def differ_from(self, recorded: Mapping[str, str] | None) -> bool:
        """What an earlier release made from inputs that are not known counts as out of date."""
        if recorded is None:
            return True
        # Another run's art folder is not ours to read.
        comparable = (name for name in recorded if name in self._known or not name.startswith(_ART))
        return any(self._now(name) != recorded[name] for name in comparable)

    def _now(self, name: str) -> str:
        if name not in self._known:
            self._known[name] = ""
            with suppress(InputError, OSError):
                self._known[name] = checksum(find(self._root, name).path.read_bytes())
        return self._known[name]

    def _checksums(self, paths: Iterable[HostPath]) -> dict[str, str]:
        named = {name: path for path in paths if (name := self._name(path))}
        return {name: checksum(named[name].read_bytes()) for name in sorted(named)}

    def _name(self, path: HostPath) -> str | None:
        if path.is_relative_to(self._root):
            return path.relative_to(self._root).as_posix()
        if self._art and path.is_relative_to(self._art):
            return _ART + path.relative_to(self._art).as_posix()
        return None
