"""Keep the renders of a game up to date as its files change."""

import secrets
import time
from contextlib import suppress
from pathlib import Path
from threading import Condition, Lock
from typing import Any

from watchfiles import Change, watch

from cardgen.documents.printing import Printing
from cardgen.game.load import load, locate
from cardgen.game.sizes import card_size, card_sizes
from cardgen.geometry import Paper
from cardgen.layout.materials import Kit
from cardgen.problems import GameError, UsageError, summarise
from cardgen.proof.proof import make_proof
from cardgen.studio.page_state import View

# Older renders are kept only for requests that are already on their way.
_KEPT = 4


class Studio:
    def __init__(self, game: str | None, theme: str | None, art: Path | None, paper: Paper) -> None:
        self._file, self._theme, self._art = locate(game), theme or "default", art
        self._printing = Printing(paper)
        self._views: dict[str, View] = {}
        self._fresh_for: tuple[str, str] | None = None
        self._last_good: dict[str, Any] = {}
        self._lock, self._changed = Lock(), Condition()
        self.version = 0
        with suppress(GameError):  # The page shows a fault in the game, but not a wrong call.
            load(self._file, theme, art)

    def follow(self) -> None:
        """Until interrupted. A folder that is deleted or swapped must be watched afresh."""
        folders = [folder.resolve() for folder in (self._file.parent, self._art) if folder]
        while True:
            with suppress(FileNotFoundError):
                self._watch(folders)
            self._refresh()
            while not all(folder.is_dir() for folder in folders):
                time.sleep(0.2)

    def _watch(self, folders: list[Path]) -> None:
        """Until one of the folders is no longer the same."""
        before = [folder.stat().st_ino for folder in folders]
        watcher = watch(
            *folders,
            debounce=400,
            step=40,
            rust_timeout=300,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        for turn, changes in enumerate(watcher):
            gone = any((Change.deleted, str(folder)) in changes for folder in folders)
            if gone or before != [folder.stat().st_ino for folder in folders]:
                return
            # After a break in the watch, anything may have changed.
            if changes or (self.version and not turn):
                self._refresh()

    def _refresh(self) -> None:
        with self._lock:
            self._fresh_for = None
        with self._changed:
            self.version += 1
            self._changed.notify_all()

    def next_version(self, seen: int | None, timeout: float) -> int:
        with self._changed:
            self._changed.wait_for(lambda: self.version != seen, timeout)
            return self.version

    def state(self, size: str, theme: str) -> dict[str, Any]:
        """If the game cannot be read, the last good render with the reason."""
        with self._lock:
            try:
                if (size, theme) != self._fresh_for:
                    self._last_good, self._fresh_for = self._render(size, theme), (size, theme)
            except GameError as error:
                return self._last_good | {"broken": summarise(error.problems + error.notes)}
            except UsageError as error:
                return self._last_good | {"broken": [f"error: {error}"]}
            return self._last_good

    def _render(self, size: str, theme: str) -> dict[str, Any]:
        game = load(self._file, None, self._art)
        theme = next(name for name in (theme, self._theme, "default") if name in game.themes)
        game = game if theme == "default" else load(self._file, theme, self._art)
        sizes = {each.name: each for each in (*game.sizes, *map(card_size, card_sizes()))}
        earlier = next((view.kit for view in reversed(self._views.values())), None)
        proof = make_proof(Kit(game, earlier=earlier), [sizes.get(size, game.sizes[0])])
        key = secrets.token_hex(6)
        self._views = dict(list(self._views.items())[1 - _KEPT :])
        view = self._views[key] = View(proof, self._printing, key)
        return view.state | {"sizes": list(sizes), "themes": game.themes, "theme": theme}

    def file(self, key: str, name: str) -> bytes | None:
        view = self._views.get(key)
        return view.files[name]() if view and name in view.files else None
