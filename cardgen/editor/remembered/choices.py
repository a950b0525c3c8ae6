"""Remember what the user last chose for each game, and which games are copies of bundled ones."""

from collections.abc import Mapping
from typing import Any

from cardgen.editor.remembered.records import Record, read_record, write_record
from cardgen.host.game_settings import game_settings_folder
from cardgen.host.interface import HostPath

_CHOICES, _ORIGIN = "choices.json", "origin.json"
_MOST_CHARACTERS = 200
_SHEET = "sheet "
# The page's parameters that are remembered.
_REMEMBERED = ("size", "theme", "language", "paper", "duplex", "backs_reversed", "printer")


class _Choices(Record, frozen=True):
    choices: dict[str, str]


class _Origin(Record, frozen=True):
    copy_of: str


def read_choices(game_file: HostPath) -> dict[str, str]:
    """Return a game's choices. One with no paper of its own has the last that was chosen."""
    stored = _read(game_file.host.settings_folder) | _read(game_settings_folder(game_file))
    return {name: stored.get(name, "") for name in _REMEMBERED}


def remember_choices(game_file: HostPath, changes: Mapping[str, Any]) -> None:
    chosen = {
        name: str(changes[name])[:_MOST_CHARACTERS] for name in _REMEMBERED if name in changes
    }
    folder = game_settings_folder(game_file)
    set_choices = {name: value for name, value in (_read(folder) | chosen).items() if value}
    write_record(folder / _CHOICES, _Choices(choices=set_choices))
    if paper := chosen.get("paper"):
        write_record(game_file.host.settings_folder / _CHOICES, _Choices(choices={"paper": paper}))


def sheet_links(game_file: HostPath) -> dict[str, str]:
    """Return the link that each table was last fetched from, by the table's id."""
    stored = _read(game_settings_folder(game_file)).items()
    return {key.removeprefix(_SHEET): link for key, link in stored if key.startswith(_SHEET)}


def remember_sheet_link(game_file: HostPath, table: str, link: str) -> None:
    """Keep a link with the user's settings, so that a stranger's folder cannot supply one."""
    folder = game_settings_folder(game_file)
    write_record(folder / _CHOICES, _Choices(choices=_read(folder) | {_SHEET + table: link}))


def _read(folder: HostPath) -> dict[str, str]:
    record = read_record(folder / _CHOICES, _Choices)
    return record.choices if record else {}


def remember_copy(game_file: HostPath, original: HostPath) -> None:
    """Note that a game is a copy of a bundled one, and give it that one's choices."""
    folder = game_settings_folder(game_file)
    write_record(folder / _ORIGIN, _Origin(copy_of=original.parent.name))
    write_record(folder / _CHOICES, _Choices(choices=_read(game_settings_folder(original))))


def original_of(game_file: HostPath) -> str:
    """Return the name of the bundled game that the studio copied to make this one, if it did."""
    record = read_record(game_settings_folder(game_file) / _ORIGIN, _Origin)
    return record.copy_of if record else ""
