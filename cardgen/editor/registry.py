"""List, open and create the games of the studio. The page names one by key, and never by path."""

from collections.abc import Iterator
from dataclasses import replace

from cardgen.api.playtest import copied_record
from cardgen.api.requests import GameRequest, Listener
from cardgen.core.diagnostics import Diagnostic, UsageError
from cardgen.core.file_names import folded_name, numbered_names, portable_name
from cardgen.editor.loaded.loaded_game import GameLoadRequest
from cardgen.editor.remembered.choices import original_of, remember_copy
from cardgen.editor.remembered.folder_identity import forget_if_replaced
from cardgen.editor.session import GameSession
from cardgen.editor.uploads import PICTURES
from cardgen.host import bundled
from cardgen.host.game_settings import forget_old_games, game_settings_folder, last_used
from cardgen.host.interface import Host, HostPath
from cardgen.host.safe_write import write_files
from cardgen.host.workers import new_lock
from cardgen.scaffold.new_game import (
    new_from_design,
    new_from_pictures,
    new_from_starter,
    starting_points,
)

# The key of the game that the command named.
GIVEN = "given"


class GameRegistry:
    """The games that the page may open: `given` and, with a `home`, those in it and the bundled."""

    def __init__(self, host: Host, given: GameLoadRequest | None, home: HostPath | None) -> None:
        self._host, self.given, self.home = host, given, home
        # The given game may have a second key, and both must lead to one session.
        self._by_file: dict[HostPath, GameSession] = {}
        self._by_key: dict[str, GameSession] = {}
        self._lock = new_lock()
        if home:
            forget_old_games(host)

    def session(self, key: str) -> GameSession:
        """Return a game's session, which is opened when it is first needed."""
        with self._lock:
            if key not in self._by_key:
                source = self._source(key)
                if source.file not in self._by_file:
                    if self.home:
                        forget_if_replaced(source.file)
                    self._by_file[source.file] = GameSession(source)
                self._by_key[key] = self._by_file[source.file]
            return self._by_key[key]

    def _source(self, key: str) -> GameLoadRequest:
        if key == GIVEN and self.given:
            return self.given
        if folder := dict(self.folders()).get(key):
            return GameLoadRequest.of(GameRequest(self._host, folder))
        raise UsageError("game-not-listed")

    def folders(self) -> Iterator[tuple[str, HostPath]]:
        """Yield the key and the folder of each game in the gallery."""
        if self.home:
            for folder in _game_folders(self.home):
                yield f"mine:{'.' if folder == self.home else folder.name}", folder
            for name, path in starting_points().items():
                yield f"bundled:{name}", self._host.path(path)

    def own_copy(self, key: str) -> str | None:
        """Return the key of the copy of a bundled game that was used last, if there is one."""
        source = self.session(key).source
        if not source.is_bundled:
            return None
        files = {key: folder / bundled.GAME_FILE for key, folder in self.folders()}
        copies = [key for key in files if original_of(files[key]) == source.file.parent.name]
        return max(
            copies, key=lambda key: last_used(game_settings_folder(files[key])), default=None
        )

    @property
    def version(self) -> int:
        """A number that grows whenever an open game is found to have changed."""
        return sum(session.version for session in list(self._by_file.values()))

    def poll(self) -> None:
        """Look for changed files."""
        for session in list(self._by_file.values()):
            if not session.source.is_bundled:
                session.poll()

    def close(self) -> None:
        for session in list(self._by_file.values()):
            session.close()

    def create(
        self,
        name: str,
        start: str,
        source: str,
        size: str | None,
        uploads: HostPath,
        title: str = "",
    ) -> tuple[str, list[Diagnostic]]:
        """Make a game folder, and return its key and what was noted on the way.

        `start` is "copy" for a copy of `source`, "design" for that design, or else "pictures".
        A copy keeps its title unless it is given one.
        """
        folder, diagnostics = self.new_folder(name), list[Diagnostic]()
        listener, pictures = Listener(report=diagnostics.extend), uploads / PICTURES
        if start == "copy":
            self._copy(source, folder, title)
        elif start == "design":
            new_from_design(folder, source, size, title)
        else:
            new_from_pictures(folder, pictures, size, listener)
        # The folder of the uploads means nothing to the user.
        return f"mine:{folder.name}", [
            replace(diagnostic, file=None) if diagnostic.file == str(pictures) else diagnostic
            for diagnostic in diagnostics
        ]

    def _copy(self, source: str, folder: HostPath, title: str) -> None:
        """Copy a starter. A bundled game brings along its printed mark and its choices."""
        new_from_starter(folder, source, title)
        if original := bundled.games().get(source):
            write_files(copied_record(source, folder))
            remember_copy(folder / bundled.GAME_FILE, self._host.path(original) / bundled.GAME_FILE)

    def free_name(self, stem: str) -> str:
        """Return a name for a new game's folder, as like `stem` as every system allows."""
        assert self.home
        taken = {"output", *(folded_name(path.name) for path in self.home.children())}
        names = numbered_names(folder_name(stem))
        return next(name for name in names if folded_name(name) not in taken)

    def new_folder(self, name: str) -> HostPath:
        """Return the place for a new game, unless its name is taken or will not do."""
        assert self.home
        if portable_name(name) != name or len(name) > 60 or name.casefold() == "output":
            raise UsageError("new-folder-name-invalid", name=name)
        if (self.home / name).exists():
            raise UsageError("new-folder-name-taken", name=name)
        return self.home / name


def folder_name(title: str) -> str:
    """Return a name that is as like a game's title as every system allows."""
    return portable_name(portable_name(title[:50]).strip("-. ") or "game")


def _game_folders(home: HostPath) -> list[HostPath]:
    """Return `home` if it is a game, and the games directly in it."""
    files = (folder / bundled.GAME_FILE for folder in (home, *home.children()))
    folders = (file.parent.resolve() for file in files if file.is_file())
    return [folder for folder in folders if not bundled.is_bundled_game(folder)]
