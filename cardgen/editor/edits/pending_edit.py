"""The changes that one edit makes to a game's files, gathered before any is written."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from cardgen.core import limits
from cardgen.core.diagnostics import worded_error, worded_usage_error
from cardgen.core.origins import Origin
from cardgen.editor.views.game_view import GameView
from cardgen.editor.views.grids import Grid, grid_id, grids_of
from cardgen.game.cards import unique_ids
from cardgen.game.model import Card
from cardgen.host.folder import ASSETS_PREFIX, File, place_for
from cardgen.host.interface import HostPath
from cardgen.source.writing.csv_edits import TableChange, edited_table
from cardgen.source.writing.stored_text import OtherEncodingGuessed
from cardgen.source.writing.toml_edits import Remove, Set, TomlChange, edited_toml


def unused_name(stem: str, taken: Iterable[str]) -> str:
    """`stem` itself, or else with a number."""
    return next(unique_ids([stem], set(taken)))


class EditResult(NamedTuple):
    """`told` says what was changed, and how far that reaches. The page may go to `element`."""

    told: str
    element: str | None = None


class PendingEdit:
    """Files go by their names in the game. `upload` is a file that came with the edit."""

    def __init__(self, live: GameView, upload: HostPath | None) -> None:
        self.live, self.game, self._upload = live, live.game, upload
        self._toml: dict[str, list[TomlChange]] = defaultdict(list)
        self._tables: dict[str, tuple[Grid, list[TableChange]]] = {}
        self._whole: dict[str, bytes] = {}
        # The place of each column that this edit adds to a file.
        self.new_places: dict[str, dict[str, int]] = defaultdict(dict)

    @cached_property
    def grids(self) -> dict[str, Grid]:
        return {grid.id: grid for grid in grids_of(self.live)}

    def grid(self, id: str) -> Grid:
        if id not in self.grids:
            raise worded_usage_error("That table is no longer in the game. Choose another.")
        return self.grids[id]

    def grid_of(self, card: Card) -> Grid:
        return self.grid(grid_id(card))

    @property
    def upload(self) -> File:
        if self._upload is None:
            raise worded_usage_error("No file came with this change. Choose one, and try again.")
        return File(self._upload, self._upload.parent, self._upload.name)

    def toml(self, file: str, *changes: TomlChange) -> None:
        self._toml[file] += changes

    def set(self, at: Origin, value: Any) -> None:
        self.toml(at.file, Set(at.keys, value))

    def remove(self, at: Origin) -> None:
        self.toml(at.file, Remove(at.keys))

    def in_game_file(self, *changes: TomlChange) -> None:
        self.toml(self.game.origin.file, *changes)

    def table(self, grid: Grid, *changes: TableChange) -> None:
        self._tables.setdefault(grid.file, (grid, []))[1].extend(changes)

    def put(self, file: str, data: bytes) -> None:
        self._whole[file] = data

    def file(self, name: str) -> File:
        if name.startswith(ASSETS_PREFIX):
            cause = f"{name} is part of cardgen, and cannot be changed"
            raise worded_error(cause, "Copy it into the game folder, or change just this card.")
        return place_for(self.game.root, name)

    def contents(self) -> dict[HostPath, bytes]:
        return {self.file(name).path: data for name, data in self._edited()}

    def _edited(self) -> Iterator[tuple[str, bytes]]:
        yield from self._whole.items()
        # Tables come first, since one may add a setting to the game file.
        for name, (grid, cells) in self._tables.items():
            yield name, self._edited_table(grid, cells)
        for name, changes in self._toml.items():
            yield name, edited_toml(self.file(name).read(limits.TEXT_FILE_BYTES), name, changes)

    def _edited_table(self, grid: Grid, changes: list[TableChange]) -> bytes:
        """If the new text would be taken for another encoding, the game file names the old one."""
        data = self.file(grid.file).read(limits.TABLE_BYTES)
        try:
            return edited_table(data, grid.file, grid.deck.settings.encoding, grid.wanted, changes)
        except OtherEncodingGuessed as guess:
            for deck in self.live.written.decks:
                if deck.settings.cards == grid.deck.settings.cards and not deck.settings.encoding:
                    self.set(deck.origin / "encoding", guess.codec)
            return edited_table(data, grid.file, guess.codec, grid.wanted, changes)
