"""What an import starts from: a table and perhaps pictures, read once for any number of plans."""

from collections.abc import Mapping
from typing import NamedTuple

from cardgen.core import limits
from cardgen.core.diagnostics import GameError, InputError, UsageError, as_usage_error
from cardgen.core.file_kinds import PICTURE_ENDINGS, TABLE_ENDINGS
from cardgen.core.origins import Origin
from cardgen.host.confined_files import ConfinedFile, find, visible_files
from cardgen.host.interface import HostPath
from cardgen.scaffold.from_table.file_matching import FileIndex
from cardgen.scaffold.from_table.missing_headings import with_headings
from cardgen.scaffold.from_table.sheet_reader import TableSheet, read_sheets


class ImportSource(NamedTuple):
    """A table's bytes and sheets, and the pictures by their paths in their folder.

    `other_files` lie in that folder, but are no pictures.
    """

    table: ConfinedFile
    data: bytes
    sheets: tuple[TableSheet, ...]
    pictures: Mapping[str, ConfinedFile]
    file_index: FileIndex
    other_files: tuple[str, ...] = ()

    @property
    def copy_name(self) -> str:
        """The table's name in the game folder."""
        ending = self.table.path.suffix.lower()
        usual = ".xlsx" if self.sheets[0].name else ".csv"
        return f"cards{ending if ending in TABLE_ENDINGS else usual}"

    def sheet(self, name: str) -> TableSheet:
        return next(sheet for sheet in self.sheets if sheet.name == name)

    def with_pictures(self, folder: HostPath) -> "ImportSource":
        """Return the same table with this folder's pictures, which are listed but not read."""
        paths = [path.as_posix() for path in visible_files(folder)]
        names = (path for path in paths if path.lower().endswith(PICTURE_ENDINGS))
        with as_usage_error():
            pictures = {name: find(folder.resolve(), name) for name in names}
        others = tuple(path for path in paths if path not in pictures)
        index = FileIndex(list(pictures))
        return self._replace(pictures=pictures, file_index=index, other_files=others)


def read_source(table: HostPath, pictures: HostPath | None = None) -> ImportSource:
    if not table.is_file():
        raise UsageError("new-table-not-a-file", path=str(table))
    if pictures and not pictures.is_dir():
        raise UsageError("new-pictures-not-a-folder", path=str(pictures))
    file = ConfinedFile(table, table.parent, table.name)
    try:
        data = file.read(limits.TABLE_BYTES)
        sheets = read_sheets(file, data)
        if len(sheets) == 1:
            data, sheets = with_headings(file, data, sheets[0])
        source = ImportSource(file, data, sheets, {}, FileIndex(()))
    except InputError as error:
        raise GameError(error.as_diagnostic(Origin(file.name))) from None
    return source.with_pictures(pictures) if pictures else source
