"""The games that the page may open. It asks for them by key, and never by path."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from threading import Lock

from cardgen.file_names import portable_name
from cardgen.jobs.live.live_view import GameSource
from cardgen.jobs.live.offerings import games_in
from cardgen.jobs.new import new_copy, new_from_pictures, new_from_table
from cardgen.jobs.requests import GameChoice, Listener
from cardgen.jobs.starter_files import starting_points
from cardgen.problems import Problem, UsageError
from cardgen.studio.live_game import LiveGame

GIVEN = "given"


class Shelf:
    """`given` is the command's own game. With a `home`, it has others, and new ones go there."""

    def __init__(self, given: GameSource | None, home: Path | None) -> None:
        self.given, self.home = given, home
        self._open: dict[Path, LiveGame] = {}
        self._keys: dict[str, LiveGame] = {}
        self._lock = Lock()

    def game(self, key: str) -> LiveGame:
        with self._lock:
            if key not in self._keys:
                source = self._source(key)
                if source.file not in self._open:
                    self._open[source.file] = LiveGame(source)
                self._keys[key] = self._open[source.file]
            return self._keys[key]

    def _source(self, key: str) -> GameSource:
        if key == GIVEN and self.given:
            return self.given
        if folder := dict(self.folders()).get(key):
            return GameSource.of(GameChoice(folder))
        raise UsageError("That game is not here. Choose one from the gallery.")

    def folders(self) -> Iterator[tuple[str, Path]]:
        if self.home:
            for folder in games_in(self.home):
                yield f"mine:{'.' if folder == self.home else folder.name}", folder
            yield from ((f"bundled:{name}", folder) for name, folder in starting_points().items())

    def changes(self) -> int:
        """Grows whenever an open game changes."""
        return sum(game.look() for game in list(self._open.values()) if not game.source.is_bundled)

    def close(self) -> None:
        for game in list(self._open.values()):
            game.close()

    def create(
        self, name: str, start: str, source: str, size: str | None, uploads: Path
    ) -> tuple[str, list[Problem]]:
        """Its key. It starts as a "copy" of `source`, or from the uploaded "pictures" or table."""
        folder, problems = self._new_folder(name), list[Problem]()
        listener, pictures = Listener(report=problems.extend), uploads / "pictures"
        if start == "copy":
            new_copy(folder, source, listener)
        elif start == "pictures":
            new_from_pictures(folder, pictures, size, listener)
        elif table := next(uploads.glob("table/*"), None):
            new_from_table(folder, table, pictures if pictures.is_dir() else None, size, listener)
        else:
            raise UsageError("No spreadsheet came with this. Choose one.")
        # Where the uploads waited means nothing to the user.
        told = [replace(p, file=None) if p.file == str(pictures) else p for p in problems]
        return f"mine:{folder.name}", told

    def _new_folder(self, name: str) -> Path:
        assert self.home
        if portable_name(name) != name or len(name) > 60 or name.casefold() == "output":
            remedy = "Use up to 60 letters, digits, spaces and hyphens."
            raise UsageError(f"“{name}” will not do as the name of a folder. {remedy}")
        if (self.home / name).exists():
            raise UsageError(
                f"There is already something called “{name}” there. Choose another name."
            )
        return self.home / name
