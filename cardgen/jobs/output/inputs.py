"""Checksums of the files that a game was read from, which tell when its output is out of date."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from cardgen.checksums import file_checksum
from cardgen.problems import Fault
from cardgen.proof.draw_and_check import Proof
from cardgen.source.folder import find

_ART = "--art/"


class GameInputs:
    """Each goes by its name in the game folder or in the art folder. Bundled assets are left out.

    An edit of the rules outdates only the rulesheet, so `of_cards` lacks the Markdown.
    """

    def __init__(self, proof: Proof) -> None:
        game, materials = proof.game, proof.materials
        self._root, self._art = game.root, game.edition.art and game.edition.art.resolve()
        drawn = {*materials.pictures.paths(), *materials.typesetter.fonts.paths()}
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
            with suppress(Fault, OSError):
                self._known[name] = file_checksum(find(self._root, name).path)
        return self._known[name]

    def _checksums(self, paths: Iterable[Path]) -> dict[str, str]:
        named = {name: path for path in paths if (name := self._name(path))}
        return {name: file_checksum(named[name]) for name in sorted(named)}

    def _name(self, path: Path) -> str | None:
        if path.is_relative_to(self._root):
            return path.relative_to(self._root).as_posix()
        if self._art and path.is_relative_to(self._art):
            return _ART + path.relative_to(self._art).as_posix()
        return None
