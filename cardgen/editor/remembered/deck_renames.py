"""Remember what decks were renamed to, since items in the bin name their decks and never change."""

from collections.abc import Collection, Mapping
from typing import Any

from cardgen.editor.remembered.records import Record, read_record, write_record
from cardgen.host.game_settings import game_settings_folder
from cardgen.host.interface import HostPath


class _Renames(Record, frozen=True):
    new_names: dict[str, str]


def remember_renames(game_file: HostPath, new_names: Mapping[str, str]) -> None:
    write_record(_path(game_file), _Renames(new_names={**_read(game_file), **new_names}))


def with_present_names(
    game_file: HostPath, arguments: Mapping[str, Any], decks: Collection[str]
) -> dict[str, Any]:
    """Return a bin item's arguments, with its `deck` or its `table` under one of the `decks`."""
    new_names, present = _read(game_file), dict(arguments)
    for key in arguments.keys() & {"deck", "table"}:
        if isinstance(arguments[key], str):
            deck, slash, part = arguments[key].partition("/")
            while deck not in decks and deck in new_names:
                deck = new_names.pop(deck)
            present[key] = deck + slash + part if deck in decks else arguments[key]
    return present


def _read(game_file: HostPath) -> dict[str, str]:
    record = read_record(_path(game_file), _Renames)
    return dict(record.new_names) if record else {}


def _path(game_file: HostPath) -> HostPath:
    return game_settings_folder(game_file) / "deck-renames.json"
