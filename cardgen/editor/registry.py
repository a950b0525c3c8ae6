"""The games that the page may open. It asks for them by key, and never by path."""

from collections.abc import Iterator
from dataclasses import replace

from cardgen.api.requests import GameRequest, Listener
from cardgen.core.diagnostics import Diagnostic, worded_usage_error
from cardgen.core.file_names import portable_name
from cardgen.editor.session import GameSession
from cardgen.editor.views.capabilities import games_in
from cardgen.editor.views.game_view import GameSource
from cardgen.host.interface import Host, HostPath
from cardgen.host.workers import new_lock
from cardgen.scaffold.new_game import new_copy, new_from_pictures, new_from_table
from cardgen.scaffold.starters import starting_points

GIVEN = "given"


class GameRegistry:
    """`given` is the command's own game. With a `home`, it has others, and new ones go there."""

    def __init__(self, host: Host, given: GameSource | None, home: HostPath | None) -> None:
        self.host, self.given, self.home = host, given, home
        self._open: dict[HostPath, GameSession] = {}
        self._keys: dict[str, GameSession] = {}
        self._lock = new_lock()

    def game(self, key: str) -> GameSession:
        with self._lock:
            if key not in self._keys:
                source = self._source(key)
                if source.file not in self._open:
                    self._open[source.file] = GameSession(source)
                self._keys[key] = self._open[source.file]
            return self._keys[key]

    def _source(self, key: str) -> GameSource:
        if key == GIVEN and self.given:
            return self.given
        if folder := dict(self.folders()).get(key):
            return GameSource.of(GameRequest(self.host, folder))
        raise worded_usage_error("That game is not here. Choose one from the gallery.")

    def folders(self) -> Iterator[tuple[str, HostPath]]:
        if self.home:
            for folder in games_in(self.home):
                yield f"mine:{'.' if folder == self.home else folder.name}", folder
            yield from (
                (f"bundled:{name}", self.host.path(folder))
                for name, folder in starting_points().items()
            )

    def changes(self) -> int:
        """Grows whenever an open game changes."""
        return sum(game.look() for game in list(self._open.values()) if not game.source.is_bundled)

    def close(self) -> None:
        for game in list(self._open.values()):
            game.close()

    def create(
        self, name: str, start: str, source: str, size: str | None, uploads: HostPath
    ) -> tuple[str, list[Diagnostic]]:
        """Its key. It starts as a "copy" of `source`, or from the uploaded "pictures" or table."""
        folder, diagnostics = self._new_folder(name), list[Diagnostic]()
        listener, pictures = Listener(report=diagnostics.extend), uploads / "pictures"
        if start == "copy":
            new_copy(folder, source, listener)
        elif start == "pictures":
            new_from_pictures(folder, pictures, size, listener)
        elif table := next(iter((uploads / "table").children()), None):
            new_from_table(folder, table, pictures if pictures.is_dir() else None, size, listener)
        else:
            raise worded_usage_error("No spreadsheet came with this. Choose one.")
        # Where the uploads waited means nothing to the user.
        told = [replace(p, file=None) if p.file == str(pictures) else p for p in diagnostics]
        return f"mine:{folder.name}", told

    def _new_folder(self, name: str) -> HostPath:
        assert self.home
        if portable_name(name) != name or len(name) > 60 or name.casefold() == "output":
            remedy = "Use up to 60 letters, digits, spaces and hyphens."
            raise worded_usage_error(f"“{name}” will not do as the name of a folder. {remedy}")
        if (self.home / name).exists():
            raise worded_usage_error(
                f"There is already something called “{name}” there. Choose another name."
            )
        return self.home / name
