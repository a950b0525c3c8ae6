"""Keep an open game in step with its files, apply edits to it, and undo and redo them."""

import secrets
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import Any, NamedTuple

from cardgen.core.diagnostics import GameError, InputError, UsageError, errors
from cardgen.core.messages import Message
from cardgen.editor.edits.dispatch import plan_edit
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.loaded.backs import telltale_notes
from cardgen.editor.loaded.loaded_game import GameLoadRequest, LoadedGameView, ViewOptions
from cardgen.editor.loaded.row_keys import Revision
from cardgen.editor.loaded.saved_over import SavedOver, SaveWatch
from cardgen.editor.remembered.deck_renames import remember_renames, with_present_names
from cardgen.editor.remembered.history import BinItem, Change, Direction, History, HistoryState
from cardgen.editor.remembered.patches import Contents, patched_contents, write_contents
from cardgen.host.folder_watch import FolderWatch
from cardgen.host.interface import HostPath
from cardgen.host.workers import new_lock

_SNAPSHOTS_KEPT = 4


class StaleRequest(Exception):
    """A request that was made for an earlier state of the files, or of the studio."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class Snapshot(NamedTuple):
    """One version of a game. If it has an `error`, `view` is the last that could be read."""

    version: int
    view: LoadedGameView | None
    error: GameError | UsageError | None = None

    def last_valid(self) -> LoadedGameView:
        """Return the view, even an older one. Raise the error only if there has never been one."""
        if self.view is None:
            assert self.error
            raise self.error
        return self.view

    def require_valid(self) -> LoadedGameView:
        """Return the view of this very version, or raise its error."""
        if self.error:
            raise self.error
        return self.last_valid()


class Author(NamedTuple):
    """The browser tab that makes an edit, and the last version of the files that it has seen."""

    tab: str
    seen: int


class GameSession:
    """An open game, which all tabs share. Any thread may call it."""

    def __init__(self, source: GameLoadRequest) -> None:
        self.source, self._watch, self._lock = source, FolderWatch(source.folders), new_lock()
        self._snapshots: dict[ViewOptions, Snapshot] = {}
        self._latest_view: LoadedGameView | None = None
        self._history = History(source.file)
        self._saves = SaveWatch(self._watch)
        self._is_closed = False

    @property
    def version(self) -> int:
        return self._watch.version

    def history_state(self) -> HistoryState:
        with self._lock:
            return self._history.state()

    def bin_items(self) -> list[BinItem]:
        with self._lock:
            return self._history.bin_items()

    def saved_over(self) -> SavedOver | None:
        with self._lock:
            return self._saves.saved_over()

    def poll(self) -> int:
        """Look for changed files, and return the version."""
        with self._lock:
            self._watch.scan()
            return self.version

    def close(self) -> None:
        """Wait until any edit has written all its files, and refuse later edits."""
        with self._lock:
            self._is_closed = True

    def snapshot(self, options: ViewOptions) -> Snapshot:
        """Return the game as it was at the last poll."""
        with self._lock:
            return self._snapshot(options, Revision(self.version))

    def _snapshot(self, options: ViewOptions, revision: Revision) -> Snapshot:
        snapshot = self._snapshots.pop(options, None)
        if snapshot is None or snapshot.version != self.version:
            snapshot = self._load(options, revision, snapshot and snapshot.view)
        newest_last = [*self._snapshots.items(), (options, snapshot)]
        self._snapshots = dict(newest_last[-_SNAPSHOTS_KEPT:])
        return snapshot

    def _load(
        self, options: ViewOptions, revision: Revision, last_valid: LoadedGameView | None
    ) -> Snapshot:
        try:
            self._latest_view = LoadedGameView(self.source, options, self._latest_view, revision)
        except (GameError, UsageError) as error:
            return Snapshot(self.version, last_valid or self._latest_view, error)
        self._saves.note(self._latest_view)
        return Snapshot(self.version, self._latest_view)

    def edit(
        self,
        options: ViewOptions,
        author: Author,
        name: str,
        arguments: Mapping[str, Any],
        upload: HostPath | None,
        *,
        series: str = "",
        from_bin: Sequence[str] = (),
    ) -> EditResult:
        """Apply an edit, unless it would overwrite another's change or break the game.

        Edits of one `series`, such as the autosaves of a text, are undone together.
        """
        if self.source.is_bundled:
            raise UsageError("game-read-only")
        with self._lock:
            self.poll()
            snapshot, planned_for = self.snapshot(options), self.version
            # Only the game as it was can tell what was renamed, and the present one may not load.
            if name == "catch_up" and (saved := self.saved_over()):
                before, name, arguments = saved.view, "follow_saves", {"files": saved.files}
            else:
                before = snapshot.require_valid()
            result, edit = plan_edit(before, name, arguments, upload)
            contents = edit.new_contents()
            self._check_not_stale(edit, contents, author, planned_for)
            label, to_bin = result.message.text("studio"), _bin_items(edit, options)
            change = Change(label, contents, to_bin, from_bin, series)
            with self._history.recording(change) as reversal:
                self._write(contents, author)
                after = self._snapshot(options, Revision(self.version, author.tab, edit.moves))
                if error := _new_error(before, after):
                    self._latest_view = before
                    self._write(patched_contents(reversal), author)
                    raise error
            if self.poll() != after.version:  # What was loaded may not be what was written.
                self._latest_view = before
            if edit.renamed_decks:
                remember_renames(self.source.file, edit.renamed_decks)
            notes = telltale_notes(before, after.last_valid())
            return result._replace(diagnostics=(*result.diagnostics, *notes))

    def bring_back(self, tab: str, id: str) -> EditResult:
        """Run the edit of an item in the bin, on the game as it is now."""
        with self._lock:
            if not (item := next((item for item in self.bin_items() if item.id == id), None)):
                raise UsageError("bin-item-gone")
            options = ViewOptions(*(item.options.get(name, "") for name in ViewOptions._fields))
            author = Author(tab, self.poll())
            decks = [deck.name for deck in self.snapshot(options).require_valid().game.decks]
            arguments = with_present_names(self.source.file, item.arguments, decks)
            return self.edit(options, author, item.edit, arguments, None, from_bin=[id])

    def save(self, author: Author, message: Message, contents: Contents) -> None:
        """Write files that are no part of the design, such as a record of printing, as a step."""
        with self._lock, self._history.recording(Change(message.text("studio"), contents)):
            self.poll()
            self._write(contents, author)

    def _check_not_stale(
        self, edit: PendingEdit, contents: Contents, author: Author, planned_for: int
    ) -> None:
        """Refuse an edit that would overwrite a change which its author has not seen."""
        for row, column in edit.changed_cells:
            if row.changed_by_another(column, author.tab, author.seen):
                raise StaleRequest(Message("stale-cell", text=row.cells.get(column, "")[:60]))
        self.poll()
        for path in contents:
            since = planned_for if edit.changes_only_rows_of(path) else author.seen
            if self._watch.changed_by_another(path, author.tab, since):
                raise StaleRequest(Message("stale-file", name=path.name))

    def undo(self, author: Author, step: str = "") -> Message:
        """Undo the newest step that can be undone. If a `step` is named, it must be that one."""
        return self._take_step("undo", author, step)

    def redo(self, author: Author, step: str = "") -> Message:
        return self._take_step("redo", author, step)

    def _take_step(self, direction: Direction, author: Author, wanted: str) -> Message:
        is_redo = direction == "redo"
        with self._lock:
            self.poll()
            if not (found := self._history.next_step(direction)):
                raise UsageError("history-empty", is_redo=is_redo)
            label = found.step.label
            if wanted and found.is_possible and found.id != wanted:
                raise StaleRequest(Message("stale-step", is_redo=is_redo, edit=label))
            with self._history.taking(direction, found) as contents:
                self._write_step(contents, author)
        done = Message("edit-redone" if is_redo else "edit-undone", edit=label)
        if steps := found.passed_over:
            return Message("history-passed-over", done=done, steps=steps, names=found.changed_files)
        return done

    def _write_step(self, contents: Contents, author: Author) -> None:
        """Write an undo or a redo, and load it while it is known to be the only change."""
        current = [(o, s) for o, s in self._snapshots.items() if s.version == self.version]
        self._write(contents, author)
        for options, (_, view, error) in current[-1:]:
            if view and not error:
                names = {path.name for path in contents}
                ids = {id for id, grid in view.grids.items() if PurePath(grid.file).name in names}
                self._snapshot(options, Revision(self.version, author.tab, undone=ids))

    def _write(self, contents: Contents, author: Author) -> None:
        if self._is_closed:
            raise StaleRequest(Message("studio-stopping"))
        self._saves.forget()
        self._watch.scan(write_contents(contents), author.tab)


def _bin_items(edit: PendingEdit, options: ViewOptions) -> list[BinItem]:
    return [
        BinItem(
            id=secrets.token_hex(8),
            label=removal.label.text("studio"),
            edit=removal.edit,
            arguments=dict(removal.arguments),
            options=options._asdict(),
        )
        for removal in edit.removals
    ]


def _new_error(before: LoadedGameView, after: Snapshot) -> Exception | None:
    """Return the reason to take an edit back: the game, or a setting of it, no longer loads."""
    if isinstance(after.error, UsageError):
        return after.error
    known = {(error.key, error.code) for error in before.setting_errors}
    found = errors(after.error.diagnostics) if after.error else after.last_valid().setting_errors
    new = [error for error in found if (error.key, error.code) not in known]
    return InputError("edit-would-break-game", cause=new[-1].message) if new else None
