"""Which game a file was made from, and in which language, theme and artwork."""

from collections.abc import Iterator
from typing import NamedTuple

from cardgen.game.model import Game
from cardgen.host import bundled
from cardgen.host.interface import HostPath
from cardgen.printing.manifest import edition_of


class Variant(NamedTuple):
    """A game in one edition. What it does not have, or what is not known of it, is blank.

    `language` is that of a translation, or None where an earlier release did not say.
    `game_path` and `art_path` tell namesakes apart, for as long as those paths exist.
    """

    game: str = ""
    title: str = ""
    game_file: str = ""
    game_path: HostPath | None = None
    is_bundled: bool = False
    language: str | None = ""
    theme: str = ""
    art: str = ""
    art_path: HostPath | None = None

    @classmethod
    def of(cls, game: Game) -> "Variant":
        is_bundled, edition, art = (
            bundled.is_bundled_game(game.root),
            edition_of(game),
            game.edition.art,
        )
        return cls(
            game.name,
            game.title,
            game.origin.file,
            None if is_bundled else game.root / game.origin.file,
            is_bundled,
            game.language.code.casefold() if game.language.is_translation else "",
            edition["theme"] or "",
            edition["art"] or "",
            art and art.resolve(),
        )

    def is_same_game(self, now: "Variant") -> bool:
        """If the recorded game file is gone, the game may have moved: go by name or title."""
        if self.game_file and self.game_file != now.game_file:
            return False
        if self.is_bundled:
            return now.is_bundled and self.game == now.game
        if not self.game_path:
            return self.game == now.game
        if self.game_path.exists():
            return _is_same_file(self.game_path, now.game_path)
        return self.game == now.game or self.title == now.title

    def is_same(self, now: "Variant") -> bool:
        """Whether this recorded variant is the one that is being made `now`."""
        return self.is_same_game(now) and not any(self._differences(now))

    def described_beside(self, now: "Variant") -> str:
        """Say what this variant is, to someone who is making another."""
        if not self.is_same_game(now):
            return f"another game ({self.game_path or self.title or self.game})"
        return f"this game {' and '.join(self._differences(now))}"

    def _differences(self, now: "Variant") -> Iterator[str]:
        if self.language not in (None, now.language):
            yield f'in the language "{self.language}"' if self.language else "in its own language"
        if self.theme != now.theme:
            yield f'in the theme "{self.theme}"' if self.theme else "in its default theme"
        if not self._has_same_art(now):
            yield f"with the art in {self.art_path or self.art}" if self.art else "with its own art"

    def _has_same_art(self, now: "Variant") -> bool:
        if self.art_path and self.art_path.exists():
            return _is_same_file(self.art_path, now.art_path)
        return self.art == now.art


def _is_same_file(first: HostPath, second: HostPath | None) -> bool:
    return second is not None and first.is_same_file(second)
