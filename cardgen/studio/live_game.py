"""Keep the renders of a game up to date as its files change."""

import secrets
import time
from contextlib import suppress
from pathlib import Path
from threading import Condition, Lock
from typing import Any

from watchfiles import Change, watch

from cardgen.jobs.preview import Previewer
from cardgen.problems import GameError, UsageError, summarise
from cardgen.studio.page_state import PageState

# Older renders are kept only for requests that are already on their way.
_KEPT = 4


class LiveGame:
    def __init__(self, previewer: Previewer) -> None:
        self._previewer = previewer
        self._states: dict[str, PageState] = {}
        self._fresh_for: tuple[str, str] | None = None
        self._last_good: dict[str, Any] = {}
        self._lock, self._changed = Lock(), Condition()
        self.version = 0

    def follow(self) -> None:
        """Until interrupted. A folder that is deleted or swapped must be watched afresh."""
        folders = self._previewer.folders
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
        preview, key = self._previewer.preview(size, theme), secrets.token_hex(6)
        self._states = dict(list(self._states.items())[1 - _KEPT :])
        self._states[key] = PageState(preview, key)
        return self._states[key].json

    def file(self, key: str, name: str) -> bytes | None:
        state = self._states.get(key)
        return state.files[name]() if state and name in state.files else None
