"""A game that is open: always as its files are now, with the history of the studio's edits."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from cardgen.core.diagnostics import (
    GameError,
    UsageError,
    errors,
    worded_error,
    worded_usage_error,
)
from cardgen.editor import history as patches
from cardgen.editor.edits.catalogue import plan_edit
from cardgen.editor.edits.pending_edit import EditResult
from cardgen.editor.history import Patch
from cardgen.editor.views.game_view import GameSource, GameView, ViewOptions
from cardgen.host.folder_watch import FolderWatch
from cardgen.host.interface import HostPath
from cardgen.host.workers import new_lock

_VIEWS_KEPT = 4


class StaleRequest(Exception):
    """The files have changed since the page asked, or since what it last saw."""


class Snapshot(NamedTuple):
    """If the game cannot be read, `error` says why, and `live` is the last that could be."""

    version: int
    live: GameView | None
    error: GameError | UsageError | None = None

    def shown(self) -> GameView:
        if self.live is None:
            assert self.error
            raise self.error
        return self.live

    def sound(self) -> GameView:
        if self.error:
            raise self.error
        return self.shown()


class Author(NamedTuple):
    """A tab, and the version of the files that it has `seen`."""

    tab: str
    seen: int


class HistoryEntry(NamedTuple):
    told: str
    patches: list[Patch]


class GameSession:
    def __init__(self, source: GameSource) -> None:
        self.source, self._watch, self._lock = source, FolderWatch(source.folders), new_lock()
        self._readings: dict[ViewOptions, Snapshot] = {}
        self._latest: GameView | None = None
        self._history: dict[str, list[HistoryEntry]] = {"undo": [], "redo": []}

    @property
    def version(self) -> int:
        return self._watch.version

    @property
    def next_steps(self) -> dict[str, str]:
        return {way: steps[-1].told if steps else "" for way, steps in self._history.items()}

    def look(self) -> int:
        with self._lock:
            self._watch.look()
            return self.version

    def close(self) -> None:
        """Once any edit has written all its files. No other can begin."""
        self._lock.__enter__()

    def reading(self, view: ViewOptions) -> Snapshot:
        with self._lock:
            reading = self._readings.pop(view, None)
            if reading is None or reading.version != self.version:
                reading = self._read(view, reading and reading.live)
            self._readings = dict([*self._readings.items(), (view, reading)][-_VIEWS_KEPT:])
            return reading

    def _read(self, view: ViewOptions, last_good: GameView | None) -> Snapshot:
        try:
            self._latest = GameView(self.source, view, self._latest)
        except (GameError, UsageError) as error:
            return Snapshot(self.version, last_good or self._latest, error)
        return Snapshot(self.version, self._latest)

    def edit(
        self,
        view: ViewOptions,
        author: Author,
        name: str,
        arguments: Mapping[str, Any],
        upload: HostPath | None,
    ) -> EditResult:
        if self.source.is_bundled:
            raise worded_usage_error("This game comes with cardgen. Make a copy of it to edit.")
        with self._lock:
            self.look()
            before = self.reading(view).sound()
            done, contents = plan_edit(before, name, arguments, upload)
            self.look()
            if stale := [p.name for p in contents if self._watch.changed_by_another(p, *author)]:
                raise StaleRequest(
                    f"{stale[0]} has just been changed elsewhere, so this was not saved."
                )
            undoing = self._write(contents, author)
            if refusal := _refusal(before, self.reading(view)):
                self._write(patches.results_of(undoing), author)
                raise refusal
            if undoing:
                self._history["undo"].append(HistoryEntry(done.told.strip(), undoing))
                self._history["redo"].clear()
            return done

    def retrace(self, way: str, author: Author) -> EditResult:
        """`way` is "undo" or "redo"."""
        with self._lock:
            self.look()
            steps, other = (
                self._history[each] for each in (way, "redo" if way == "undo" else "undo")
            )
            if not steps:
                raise worded_usage_error(f"There is nothing to {way}. Make a change first.")
            told = steps[-1].told
            other.append(
                HistoryEntry(told, self._write(patches.results_of(steps[-1].patches), author))
            )
            steps.pop()
            return EditResult(f"{'Undone' if way == 'undo' else 'Redone'}: {told}")

    def _write(self, contents: patches.Contents, author: Author) -> list[Patch]:
        undoing = patches.write(contents)
        self._watch.look((patch.path for patch in undoing), author.tab)
        return undoing


def _refusal(before: GameView, after: Snapshot) -> Exception | None:
    """If an edit has cost the game an element, in any shape, or has left no game at all."""
    if isinstance(after.error, UsageError):
        return after.error
    known = {(diagnostic.key, diagnostic.cause) for diagnostic in before.layout_errors}
    diagnostics = errors(after.error.diagnostics) if after.error else after.shown().layout_errors
    new = [
        diagnostic for diagnostic in diagnostics if (diagnostic.key, diagnostic.cause) not in known
    ]
    return (
        worded_error(f"that was not saved, since then {new[-1].cause}", new[-1].remedy)
        if new
        else None
    )
