"""Tell a game from another that is later put at its path, which must not inherit its history."""

from cardgen.editor.remembered.records import Record, read_record, write_record
from cardgen.host.game_settings import forget_game, game_settings_folder
from cardgen.host.interface import HostPath

_FILE = "folder.json"


class _FolderMarks(Record, frozen=True):
    """A folder's number on its disk, and when each of the files directly in it was changed."""

    identity: str
    file_times: dict[str, float]

    @classmethod
    def of(cls, folder: HostPath) -> "_FolderMarks":
        files = {p.name: s for p in folder.children() if (s := p.status()) and s.kind == "file"}
        times = {ascii(name): status.modified for name, status in files.items()}
        status = folder.status()
        return cls(identity=ascii(status and status.identity), file_times=times)

    def is_same_folder(self, now: "_FolderMarks") -> bool:
        """Go by any untouched file, since a disk may renumber a folder, or reuse its number."""
        if self.file_times.items() & now.file_times.items():
            return True
        # A game of one or two files may have had them all edited by hand.
        return len(self.file_times) <= 2 and self.identity == now.identity


def remember_folder(game_file: HostPath) -> None:
    write_record(game_settings_folder(game_file) / _FILE, _FolderMarks.of(game_file.parent))


def forget_if_replaced(game_file: HostPath) -> None:
    marks = read_record(game_settings_folder(game_file) / _FILE, _FolderMarks)
    if marks and not marks.is_same_folder(_FolderMarks.of(game_file.parent)):
        forget_game(game_file)
