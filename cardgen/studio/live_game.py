"""A game that is open: always as its files are now, with the history of the studio's edits."""

from collections.abc import Mapping
from pathlib import Path
from threading import RLock
from typing import Any, NamedTuple

from cardgen.jobs.editing import patches
from cardgen.jobs.editing.draft import Done
from cardgen.jobs.editing.edits import plan_edit
from cardgen.jobs.editing.patches import Patch
from cardgen.jobs.live.live_view import GameSource, LiveView, View
from cardgen.problems import Fault, GameError, UsageError, errors
from cardgen.studio.folder_watch import FolderWatch

_VIEWS_KEPT = 4


class Outdated(Exception):
    """The files have changed since the page asked, or since what it last saw."""


class Reading(NamedTuple):
    """If the game cannot be read, `error` says why, and `live` is the last that could be."""

    version: int
    live: LiveView | None
    error: GameError | UsageError | None = None

    def shown(self) -> LiveView:
        if self.live is None:
            assert self.error
            raise self.error
        return self.live

    def sound(self) -> LiveView:
        if self.error:
            raise self.error
        return self.shown()


class Author(NamedTuple):
    """A tab, and the version of the files that it has `seen`."""

    tab: str
    seen: int


class Step(NamedTuple):
    told: str
    patches: list[Patch]


class LiveGame:
    def __init__(self, source: GameSource) -> None:
        self.source, self._watch, self._lock = source, FolderWatch(source.folders), RLock()
        self._readings: dict[View, Reading] = {}
        self._latest: LiveView | None = None
        self._history: dict[str, list[Step]] = {"undo": [], "redo": []}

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
        self._lock.acquire()

    def reading(self, view: View) -> Reading:
        with self._lock:
            reading = self._readings.pop(view, None)
            if reading is None or reading.version != self.version:
                reading = self._read(view, reading and reading.live)
            self._readings = dict([*self._readings.items(), (view, reading)][-_VIEWS_KEPT:])
            return reading

    def _read(self, view: View, last_good: LiveView | None) -> Reading:
        try:
            self._latest = LiveView(self.source, view, self._latest)
        except (GameError, UsageError) as error:
            return Reading(self.version, last_good or self._latest, error)
        return Reading(self.version, self._latest)

    def edit(
        self,
        view: View,
        author: Author,
        name: str,
        arguments: Mapping[str, Any],
        upload: Path | None,
    ) -> Done:
        if self.source.is_bundled:
            raise UsageError("This game comes with cardgen. Make a copy of it to edit.")
        with self._lock:
            self.look()
            before = self.reading(view).sound()
            done, contents = plan_edit(before, name, arguments, upload)
            self.look()
            if stale := [p.name for p in contents if self._watch.changed_by_another(p, *author)]:
                raise Outdated(
                    f"{stale[0]} has just been changed elsewhere, so this was not saved."
                )
            undoing = self._write(contents, author)
            if refusal := _refusal(before, self.reading(view)):
                self._write(patches.results_of(undoing), author)
                raise refusal
            if undoing:
                self._history["undo"].append(Step(done.told.strip(), undoing))
                self._history["redo"].clear()
            return done

    def retrace(self, way: str, author: Author) -> Done:
        """`way` is "undo" or "redo"."""
        with self._lock:
            self.look()
            steps, other = (
                self._history[each] for each in (way, "redo" if way == "undo" else "undo")
            )
            if not steps:
                raise UsageError(f"There is nothing to {way}. Make a change first.")
            told = steps[-1].told
            other.append(Step(told, self._write(patches.results_of(steps[-1].patches), author)))
            steps.pop()
            return Done(f"{'Undone' if way == 'undo' else 'Redone'}: {told}")

    def _write(self, contents: patches.Contents, author: Author) -> list[Patch]:
        undoing = patches.write(contents)
        self._watch.look((patch.path for patch in undoing), author.tab)
        return undoing


def _refusal(before: LiveView, after: Reading) -> Exception | None:
    """If an edit has cost the game an element, in any shape, or has left no game at all."""
    if isinstance(after.error, UsageError):
        return after.error
    known = {(problem.key, problem.cause) for problem in before.layout_errors}
    problems = errors(after.error.problems) if after.error else after.shown().layout_errors
    new = [problem for problem in problems if (problem.key, problem.cause) not in known]
    return Fault(f"that was not saved, since then {new[-1].cause}", new[-1].remedy) if new else None
