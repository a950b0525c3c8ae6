"""Keep a game's steps to undo and redo, and its bin, from one run of the studio to the next.

A step is recorded before its files are written, and the step that it reverses is dropped after. So
a kill leaves at worst a step with nothing to do, which is skipped.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import PurePath
from typing import Any, Literal, NamedTuple

from cardgen.core import limits
from cardgen.core.diagnostics import InputError
from cardgen.editor.remembered.folder_identity import remember_folder
from cardgen.editor.remembered.patches import Contents, Patch, checksum_of, patched_contents, read
from cardgen.editor.remembered.records import Record, RecordStack
from cardgen.host.confined_files import file_to_write
from cardgen.host.game_settings import game_settings_folder
from cardgen.host.interface import HostPath

Direction = Literal["undo", "redo"]
_IN_GAME, _IN_SETTINGS = "game/", "settings/"


class BinItem(Record, frozen=True):
    """Something that was removed or replaced, and the edit that brings it back.

    `options` are the size, theme and language that were in view.
    """

    id: str
    label: str
    edit: str
    arguments: dict[str, Any]
    options: dict[str, str]


class Step(Record, frozen=True):
    """What reverses a change: patches by their files' names, and what enters or leaves the bin.

    `label` is stored in words, since a later release may give a message other arguments.
    """

    label: str
    patches: dict[str, Patch]
    to_bin: list[BinItem]
    from_bin: list[str]
    series: str


class Change(NamedTuple):
    """New contents for files. Changes of one `series`, one after another, make one step."""

    label: str
    contents: Contents
    to_bin: Sequence[BinItem] = ()
    from_bin: Sequence[str] = ()
    series: str = ""


class NextStep(NamedTuple):
    """The newest step that can be taken, or else the newest that cannot.

    `passed_over` counts the newer steps that cannot, because `changed_files` were edited elsewhere.
    """

    id: str
    step: Step
    passed_over: int
    changed_files: list[str]
    is_possible: bool = True


class HistoryState(NamedTuple):
    """What Undo and Redo would do, and whether they will outlast this run."""

    undo: NextStep | None
    redo: NextStep | None
    is_stored: bool


class History:
    """The steps and the bin of one game. Its caller writes the files, and holds the lock."""

    def __init__(self, game_file: HostPath) -> None:
        self._game_file, self._root = game_file, game_file.parent
        folder = game_settings_folder(game_file)
        self._steps = {
            name: RecordStack(folder / name, Step, limits.HISTORY_STEPS, limits.HISTORY_BYTES)
            for name in ("undo", "redo")
        }
        self._bin = RecordStack(folder / "bin", BinItem, limits.BIN_ITEMS, limits.BIN_BYTES)
        self._checksums: dict[HostPath, tuple[Hashable, str | None]] = {}

    def state(self) -> HistoryState:
        is_stored = self._bin.is_stored and all(steps.is_stored for steps in self._steps.values())
        return HistoryState(self.next_step("undo"), self.next_step("redo"), is_stored)

    def bin_items(self) -> list[BinItem]:
        return [item for _, item in self._bin]

    def next_step(self, direction: Direction) -> NextStep | None:
        blocked: list[tuple[str, Step]] = []
        now: dict[str, str | None] = {}
        changed: list[str] = []
        for id, step in self._steps[direction]:
            first_seen = [name for name in step.patches if name not in now]
            now |= {name: self._checksum(name) for name in first_seen}
            to_do = {name: p for name, p in step.patches.items() if now[name] != p.result}
            if misfits := [name for name, patch in to_do.items() if now[name] != patch.expected]:
                blocked.append((id, step))
                # Older steps in a file may misfit only because a newer one cannot be taken.
                changed += (PurePath(name).name for name in misfits if name in first_seen)
            elif to_do:
                return NextStep(id, step, len(blocked), changed)
        return NextStep(*blocked[0], 0, changed, is_possible=False) if blocked else None

    @contextmanager
    def recording(self, change: Change) -> Iterator[dict[HostPath, Patch]]:
        """Record the change that the block writes, unless it raises. Give what takes it back."""
        before = {path: read(path) for path in change.contents}
        if not (reversal := _reversal(change.contents, before)):
            yield reversal
            self._bin.remove(self._in_bin(change.from_bin))
            return
        continued = self._step_continued_by(change)
        if continued:
            before |= patched_contents(self._patches(continued.step))
        whole = _reversal(change.contents, before) if continued else reversal
        with self._pushing("undo", change, whole):
            yield reversal
        self._steps["undo"].remove([continued.id] if continued else [])
        self._steps["redo"].remove(self._steps["redo"].names())

    @contextmanager
    def taking(self, direction: Direction, found: NextStep) -> Iterator[Contents]:
        """Give a step's contents for the block to write, and then move it to the other stack."""
        if not found.is_possible:
            raise InputError("history-file-changed", names=found.changed_files)
        step, contents = found.step, patched_contents(self._patches(found.step))
        reversal = _reversal(contents, {path: read(path) for path in contents})
        change = Change(step.label, contents, step.to_bin, step.from_bin)
        with self._pushing("redo" if direction == "undo" else "undo", change, reversal):
            yield contents
        self._steps[direction].remove([found.id])

    def _step_continued_by(self, change: Change) -> NextStep | None:
        last = self.next_step("undo") if change.series else None
        if not last or last.passed_over or not last.is_possible:
            return None
        is_same_files = last.step.patches.keys() == set(map(self._name, change.contents))
        return last if last.step.series == change.series and is_same_files else None

    @contextmanager
    def _pushing(
        self, direction: Direction, change: Change, reversal: Mapping[HostPath, Patch]
    ) -> Iterator[None]:
        """Push the step that reverses a change, and follow the change in the bin."""
        leaving = self._in_bin(change.from_bin)
        step = Step(
            label=change.label,
            patches={self._name(path): patch for path, patch in reversal.items()},
            to_bin=list(reversed(leaving.values())),
            from_bin=[item.id for item in change.to_bin],
            series=change.series,
        )
        steps = self._steps[direction]
        pushed = [steps.push(step)] if reversal else []
        binned = [self._bin.push(item) for item in change.to_bin]
        try:
            yield
        except Exception:
            steps.remove(pushed)
            self._bin.remove(binned)
            raise
        self._bin.remove(leaving)
        steps.trim()
        if binned:
            self._bin.trim()
        remember_folder(self._game_file)

    def _in_bin(self, ids: Sequence[str]) -> dict[str, BinItem]:
        return {name: item for name, item in self._bin if item.id in ids} if ids else {}

    def _name(self, path: HostPath) -> str:
        if path.parent == path.host.settings_folder:
            return _IN_SETTINGS + path.name
        return _IN_GAME + path.relative_to(self._root).as_posix()

    def _path(self, name: str) -> HostPath:
        """Find a step's file. Raise an InputError if a link now leads it out of the game."""
        if name.startswith(_IN_SETTINGS):
            return self._root.host.settings_folder / PurePath(name).name
        return file_to_write(self._root, name.removeprefix(_IN_GAME)).path

    def _patches(self, step: Step) -> dict[HostPath, Patch]:
        return {self._path(name): patch for name, patch in step.patches.items()}

    def _checksum(self, name: str) -> str | None:
        """Return a file's checksum, which is blank if it cannot be read, and None if it is gone."""
        try:
            path = self._path(name)
            stamp = status.stamp if (status := path.status()) else None
            if path not in self._checksums or self._checksums[path][0] != stamp:
                self._checksums[path] = stamp, checksum_of(read(path))
        except (InputError, OSError):
            return ""
        return self._checksums[path][1]


def _reversal(contents: Contents, before: Contents) -> dict[HostPath, Patch]:
    """Return the patches that lead back from `contents`, the last file first."""
    changed = [path for path in contents if contents[path] != before[path]]
    return {path: Patch.between(contents[path], before[path]) for path in reversed(changed)}
