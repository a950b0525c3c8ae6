"""Remember a game as it was before a spreadsheet app saved over its tables."""

from typing import NamedTuple

from cardgen.editor.loaded.loaded_game import LoadedGameView
from cardgen.editor.loaded.placed_decks import has_places
from cardgen.host.folder_watch import FolderWatch


class SavedOver(NamedTuple):
    """The game as it was, and the names of the tables that have been saved since."""

    view: LoadedGameView
    files: list[str]


class SaveWatch:
    """Keeps the first view of a game's present settings, which only its tables may outdate."""

    def __init__(self, watch: FolderWatch) -> None:
        self._watch, self._version = watch, 0
        self._view: LoadedGameView | None = None

    def note(self, view: LoadedGameView) -> None:
        if not self.saved_over():
            self._view, self._version = view, self._watch.version

    def forget(self) -> None:
        self._view = None

    def saved_over(self) -> SavedOver | None:
        if not (view := self._view):
            return None

        def has_changed(name: str) -> bool:
            return self._watch.changed_by_another(view.game.root / name, "\0", self._version)

        if any(has_changed(file.origin.file) for file in view.definition.files):
            return None
        # Without its stated encoding, a table might be read as other words.
        tables = {
            deck.table.name
            for each, deck in zip(view.definition.decks, view.game.decks, strict=True)
            if deck.table and has_places(view, each) and not each.settings.encoding
        }
        files = sorted(filter(has_changed, tables))
        return SavedOver(view, files) if files else None
