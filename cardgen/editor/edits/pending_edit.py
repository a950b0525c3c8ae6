"""Gather the changes that one edit makes to a game's files, before any is written."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from functools import reduce
from operator import getitem
from pathlib import PurePath
from typing import Any, NamedTuple

from cardgen.core import limits
from cardgen.core.checksums import checksum
from cardgen.core.diagnostics import Diagnostic, GameError, InputError, UsageError, errors
from cardgen.core.file_names import numbered_names, portable_name, slug
from cardgen.core.messages import Message
from cardgen.core.origins import KeyPath, Origin
from cardgen.editor.loaded.faces import Face
from cardgen.editor.loaded.loaded_game import LoadedGameView, ViewOptions
from cardgen.editor.loaded.row_keys import RowMoves
from cardgen.editor.loaded.table_grids import TableGrid, TableGridRow, grid_id
from cardgen.editor.loaded.trial_view import trial_view
from cardgen.game.cards import unique_ids
from cardgen.game.model import Card
from cardgen.host.confined_files import ASSETS_PREFIX, ConfinedFile, file_to_write
from cardgen.host.interface import HostPath
from cardgen.source.tables.cells import column_name
from cardgen.source.toml_file import read_toml
from cardgen.source.writing.csv_edits import TableChange, edited_table
from cardgen.source.writing.editable_text import guessed_encoding, is_detected_as, replace_text
from cardgen.source.writing.moved_comments import with_moved_comments
from cardgen.source.writing.table_blocks import TableBlocks, with_table_blocks
from cardgen.source.writing.toml_edits import Remove, Set, TomlChange, edited_toml


class EditResult(NamedTuple):
    """What an edit changed and on which cards, and the element that the page is to select."""

    message: Message
    element: str | None = None
    diagnostics: tuple[Diagnostic, ...] = ()
    # The elements to select along with that one.
    others: tuple[str, ...] = ()


class Removal(NamedTuple):
    """Something that an edit took away, and the edit that brings it back."""

    label: Message
    edit: str
    arguments: Mapping[str, Any]


class TypedText(NamedTuple):
    """A new text for a column of a table, in the row with a number, which is 0 for a new row.

    A group's parameter has no table and no row.
    """

    column: str
    old: str
    new: str
    table: str = ""
    row: int = 0


class PendingEdit:
    """The changes of one edit so far. Files go by their names in the game folder."""

    def __init__(self, view: LoadedGameView, upload: HostPath | None) -> None:
        self.view, self.game, self._upload = view, view.game, upload
        self._toml_changes: dict[str, list[TomlChange]] = defaultdict(list)
        self._table_changes: dict[str, tuple[TableGrid, list[TableChange]]] = {}
        self._whole_files: dict[str, bytes] = {}
        self._removed_files: set[str] = set()
        # For each TOML file, the whole tables that are written anew after its other changes.
        self.table_blocks: dict[str, TableBlocks] = {}
        # For each table's file, the place of each column that this edit adds.
        self.added_columns: dict[str, dict[str, int]] = defaultdict(dict)
        # For each TOML file, the tables that are written anew elsewhere, whose comments follow.
        self.moved_tables: dict[str, dict[KeyPath, KeyPath]] = defaultdict(dict)
        self.removals: list[Removal] = []
        self.renamed_decks: dict[str, str] = {}
        self.moves: dict[str, RowMoves] = defaultdict(RowMoves)
        self.changed_cells: list[tuple[TableGridRow, str]] = []
        self.typed_texts: list[TypedText] = []
        # Whether a file changes only in rows named by key, so that a stale view of it is harmless.
        self._keyed_files: dict[str, bool] = {}

    def note_typed(self, new: Any, old: Any, table: str = "", row: int = 0) -> None:
        """Note cells or parameters by their names, so that any markup that they gain will show."""
        before = {column_name(name): str(text) for name, text in (old or {}).items()}
        for name, text in (new or {}).items():
            column = column_name(name)
            self.typed_texts.append(
                TypedText(column, before.get(column, ""), str(text), table, row)
            )

    def grid(self, id: str) -> TableGrid:
        if id not in self.view.grids:
            raise UsageError("edit-table-gone")
        return self.view.grids[id]

    def grid_of(self, card: Card) -> TableGrid:
        if isinstance(card, Face):
            raise InputError("edit-face-has-no-row")
        return self.grid(grid_id(card))

    @property
    def upload(self) -> ConfinedFile:
        """The file that came with the edit."""
        if self._upload is None or not self._upload.is_file():
            raise UsageError("edit-upload-missing")
        return ConfinedFile(self._upload, self._upload.parent, self._upload.name)

    @property
    def uploads(self) -> list[ConfinedFile]:
        """The file that came with the edit, or the several."""
        folder = self._upload
        paths = sorted(folder.children(), key=str) if folder and folder.is_dir() else []
        return [ConfinedFile(path, path.parent, path.name) for path in paths] or [self.upload]

    @property
    def upload_folder(self) -> HostPath:
        """The folder of the many files that came with the edit."""
        if self._upload is None or not self._upload.is_dir():
            raise UsageError("edit-upload-missing")
        return self._upload

    def file(self, name: str) -> ConfinedFile:
        """Return a file that may be written, whether or not it exists."""
        if name.startswith(ASSETS_PREFIX):
            raise InputError("edit-bundled-file", file=name)
        return file_to_write(self.game.root, name)

    def written(self, origin: Origin) -> Any:
        """Return a copy of a TOML value as its file had it before this edit, or else None."""
        value: Any = read_toml(self.file(origin.file)).data
        try:
            return deepcopy(reduce(getitem, origin.keys, value))
        except (LookupError, TypeError):
            return None

    def set(self, origin: Origin, value: Any) -> None:
        self.change_toml(origin.file, Set(origin.keys, value))

    def remove(self, origin: Origin) -> None:
        self.change_toml(origin.file, Remove(origin.keys))

    def change_toml(self, file: str, *changes: TomlChange) -> None:
        self._toml_changes[file] += changes
        self._keyed_files[file] = False

    def drop_repeated_sets(self) -> None:
        """Set no value twice. A layout that is made again would lose what was put in it since."""
        for changes in self._toml_changes.values():
            changes[:] = (
                each
                for index, each in enumerate(changes)
                if not (isinstance(each, Set) and each in changes[:index])
            )

    def change_game_file(self, *changes: TomlChange) -> None:
        self.change_toml(self.game.origin.file, *changes)

    def change_table(self, grid: TableGrid, *changes: TableChange) -> None:
        self._table_changes.setdefault(grid.file, (grid, []))[1].extend(changes)
        self._note_rows_changed(grid)

    def change_inline_table(self, grid: TableGrid, change: TomlChange) -> None:
        self._toml_changes[grid.file].append(change)
        self._note_rows_changed(grid)

    def _note_rows_changed(self, grid: TableGrid) -> None:
        self.moves.setdefault(grid.id, RowMoves())
        self._keyed_files.setdefault(grid.file, True)

    def changes_only_rows_of(self, path: HostPath) -> bool:
        return any(
            only and self.file(name).path == path for name, only in self._keyed_files.items()
        )

    def write_rules(self, name: str, text: str) -> None:
        """Give a rulesheet's file, old or new, a text. It keeps its encoding and its line ends."""
        file, most = self.file(name), limits.TEXT_FILE_BYTES
        data = replace_text(file.read(most) if file.path.exists() else b"", name, text)
        if len(data) > most:
            raise InputError("edit-rules-too-long", megabytes=most // limits.MEGABYTE)
        self._whole_files[name] = data

    def add_file(self, stem: str, ending: str, data: bytes) -> str:
        """Add a file and return its name: a free one, or that of a file with the same bytes."""
        digest = checksum(data)

        def is_free(name: str) -> bool:
            path, added = self.file(name).path, self._whole_files.get(name, data)
            return added == data and (not path.exists() or path.has_checksum(digest))

        name = next(filter(is_free, (each + ending for each in numbered_names(stem))))
        self._whole_files[name] = data
        return name

    def add_separate_file(self, stem: str, ending: str, data: bytes) -> str:
        """Add a file that will be edited, and so may not be shared, and return its name."""
        names = (each + ending for each in numbered_names(stem))
        name = next(name for name in names if not self.file(name).path.exists())
        self.replace_file(name, data)
        return name

    def replace_file(self, name: str, data: bytes) -> None:
        self._whole_files[name] = data

    def remove_file(self, name: str) -> None:
        """Remove a file, unless this edit writes it too."""
        self._removed_files.add(name)

    def add_upload(self, folder: str, data: bytes, name: str = "") -> str:
        """Add a file that is named after the upload, or after `name`, and return its name."""
        path = PurePath(name or self.upload.name)
        stem = portable_name(slug(path.stem) or folder)
        return self.add_file(f"{folder}/{stem}", path.suffix.lower(), data)

    def put_in_bin(self, label: Message, edit: str, /, **arguments: Any) -> None:
        """List in the bin something that this edit removes or replaces.

        Choosing it there runs `edit` with `arguments`, which are stored as JSON. So they must still
        mean the same after other edits, in another run and in a later release.
        """
        self.removals.append(Removal(label, edit, arguments))

    @property
    def has_changes(self) -> bool:
        changes = self._whole_files, self._removed_files, self._table_changes, self.table_blocks
        return any(changes) or any(self._toml_changes.values())

    def new_contents(self) -> dict[HostPath, bytes | None]:
        """Return what each changed file is to hold. None stands for no file."""
        files = dict(self._edited_files())
        for name, blocks in self.table_blocks.items():
            data = files.get(name) or self.file(name).read(limits.TEXT_FILE_BYTES)
            files[name] = with_table_blocks(data, name, blocks)
        contents = dict.fromkeys(self._removed_files) | files
        return {self.file(name).path: data for name, data in contents.items()}

    def trial_view(self) -> LoadedGameView:
        """Load the game with the changes so far, or refuse them if it would not load."""
        try:
            return trial_view(self.view, self.new_contents(), ViewOptions())
        except GameError as error:
            cause = errors(error.diagnostics)[-1].message
            raise InputError("edit-would-break-game", cause=cause) from None

    def _edited_files(self) -> Iterator[tuple[str, bytes]]:
        yield from self._whole_files.items()
        # Tables come before TOML, since one may add a setting to the game file.
        for name, (grid, table_changes) in self._table_changes.items():
            yield name, self._edited_table(grid, table_changes)
        for name, changes in self._toml_changes.items():
            new = edited_toml(old := self.file(name).read(limits.TEXT_FILE_BYTES), name, changes)
            moves = self.moved_tables[name]
            yield name, with_moved_comments(old, new, name, moves) if moves else new

    def _edited_table(self, grid: TableGrid, changes: list[TableChange]) -> bytes:
        """Edit a table. If its encoding could no longer be guessed, state it in the game file."""
        data, stated = self.file(grid.file).read(limits.TABLE_BYTES), grid.deck.settings.encoding
        guessed = None if stated else guessed_encoding(data)
        data = edited_table(data, grid.file, stated or guessed, grid.wanted, changes)
        if guessed and not is_detected_as(data, guessed):
            for deck in self.view.definition.decks:
                if deck.settings.cards == grid.deck.settings.cards and not deck.settings.encoding:
                    self.set(deck.origin / "encoding", guessed)
        return data


def unused_name(stem: str, taken: Iterable[str]) -> str:
    """Return `stem`, with a number after it if it is taken."""
    return next(unique_ids([stem], set(taken)))
